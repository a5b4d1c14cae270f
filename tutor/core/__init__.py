"""Trees, their values, and edits that make new trees."""
