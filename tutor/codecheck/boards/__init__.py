"""Trying a function on tic-tac-toe boards. A board is nine cells of `X`, `O` or `.`; X began."""
