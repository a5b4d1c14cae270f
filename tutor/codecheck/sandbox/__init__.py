"""The tutor's side of the child process: starting it, confining it, and limiting its work."""
