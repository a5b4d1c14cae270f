"""Trying a function on tic-tac-toe boards. Start at `trial.py`.

1. `probing` finds out how to call it for each side, and `result_formats` how to read its answer.
2. `trial` runs it on the boards in `cases/boards.py`.
3. If its moves are right, `returned_scores` and `pruning` check the rest.
4. If not, `diagnosis` names the mistake, and `faults` and `wrong_values` put it into words.
"""
