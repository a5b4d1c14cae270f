"""From a function's source, the ways in which it might expect to be called.

A strategy says what to pass for each parameter, and in what format to build the tree or the board.
Each family of programs has a module that lists its strategies, the likeliest first: `berkeley`,
`aima`, `leaf_row`, `nodes` and `tictactoe`. To support a new form of program, add a strategy.
Nothing here runs the program: `trees/probing.py` and `boards/probing.py` try the strategies out.
"""
