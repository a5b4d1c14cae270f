"""Finding a tree in a Python script from its syntax alone. `reader` is the place to start."""
