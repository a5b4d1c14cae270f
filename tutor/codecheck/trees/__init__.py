"""Trying a function on trees. Start at `trial.py`.

1. `probing` finds the call strategy that works best, and `result_formats` how to read its answer.
2. `trial` runs it on every case, `judging` says whether each run is right, and a failure is shrunk.
3. `attribution` decides whether the failure is the program's own, with `failure_patterns` and
   `suspicious_code`.
4. `diagnosis` names a mistake if one of the `mistake_models` gives the program's answers.
5. `faults`, `differences` and `wrong_values` put the failure into words.
"""
