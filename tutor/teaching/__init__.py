"""Practice, diagnosis, lessons, class sets and checking code."""
