"""Running one learner's program, and judging each search in it. Start at `check.py`.

The stages, in order:

1. `sandbox/` starts a confined child process, in which `harness/` loads the program.
2. `analysis/` reads the program's syntax tree, and picks the functions that are searches.
3. `call_strategies/` lists the ways in which each search might expect to be called.
4. `trees/` or `boards/` probes those strategies, runs the best one on the inputs in `cases/`, and
   explains any failure.
5. `findings.py` holds the result for each search.

`tutor.classroom.programs` turns the findings into reports and scores.
"""
