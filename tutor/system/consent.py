"""Which of the user's Python files may run: those that they have named, or confirmed."""

import os

from tutor.system.errors import TutorError
from tutor.system.text import printable

_allowed: set[str] = set()


class ConsentNeeded(TutorError):
    """A Python file is needed that the user has not allowed. `question` asks them about it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.question = f"This runs the Python file {printable(path)}. Do you trust it?"
        super().__init__(
            f"This needs the Python file {printable(path)}, which has not been run. If you trust "
            "it, name it with --allow, or open this from the Library and confirm."
        )


def allow(path: str) -> str:
    """Let a Python file run for the rest of this process, and return its absolute path."""
    absolute_path = os.path.abspath(os.path.expanduser(path))
    if "\0" not in absolute_path:
        _allowed.add(os.path.realpath(absolute_path))
    return absolute_path


def require_consent(path: str) -> None:
    """Raise the error that asks for consent, unless the user has allowed this file to run."""
    if os.path.realpath(path) not in _allowed:
        raise ConsentNeeded(path)
