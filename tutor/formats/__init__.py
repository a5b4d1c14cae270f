"""Text to Tree and back, one form a file."""
