"""Everything that a user can ask for, as one table.

The screen's bindings, footer, palette and help, plain mode's commands and the page of keys all come
from `table.py`. `action.py` says what a row holds, and `conditions.py` when a row applies. The
other modules hold the handlers. Each handler takes the front end and the text that the user gave.
"""
