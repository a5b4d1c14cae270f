"""The tutor as a line-by-line dialogue, for screen readers and the simplest terminals."""
