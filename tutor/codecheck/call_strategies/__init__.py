"""One adapter for each family of programs: from a function's source, the ways to call it."""
