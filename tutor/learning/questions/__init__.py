"""Each algorithm's questions, in one module each. `catalogue` finds the one for a search."""
