"""Alpha-beta."""
