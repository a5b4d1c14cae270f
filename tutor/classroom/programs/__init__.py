"""Checking and scoring the programs that a class handed in.

1. `collection` sorts the files into programs, with `extraction` for notebooks and `imports` for
   the modules that go with each.
2. `batch` has `tutor.codecheck` check each program.
3. `rubric` turns the findings into scores.
4. `program_report` and `class_report` write the results.
"""
