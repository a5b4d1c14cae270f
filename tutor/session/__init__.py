"""What the user has open (a tree, a lesson, a lecture or a match), and the actions on it.

Nothing here draws or reads keys. The full screen and plain mode are both built on this package.
"""
