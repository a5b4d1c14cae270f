"""The live lab: a lecture that a class follows, with questions and practice that it answers.

Read it in this order:

- `messages.py`: all that crosses the wire. `json_lines.py` writes and checks it.
- `work.py`: a student's answers to one activity, which the host marks with the same classes.
- `lab.py`: who has joined and what they have answered, replayed from `journal.py`.
- `server.py` and `client.py`: the two ends. `admission.py` decides who is who, and
  `marker.py` which answers count.
- `report.py`: the totals and the table of names, which `report_files.py` writes at the end.
"""
