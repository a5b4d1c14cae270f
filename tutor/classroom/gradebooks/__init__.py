"""Class lists, and the files that gradebooks export and import."""
