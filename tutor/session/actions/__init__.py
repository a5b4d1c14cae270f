"""The one table of actions.

The screen's bindings, footer, palette and help, plain mode's commands and `docs/keys.md` all come
from `table.py`. The modules beside it hold the handlers.
"""
