"""Which of the user's Python files may run: those that they have named, or confirmed."""

import os

from tutor.system.errors import TutorError
from tutor.system.text import printable

_allowed: set[str] = set()


class Unconfirmed(TutorError):
    def __init__(self, path: str) -> None:
        self.path = path
        self.question = f"This runs the Python file {printable(path)}. Do you trust it?"
        super().__init__(
            f"This needs the Python file {printable(path)}, which has not been run. If you trust "
            "it, name it with --allow, or open this from the Library and confirm."
        )


def allow(path: str) -> str:
    """Until the program ends. Returns the file's whole path."""
    whole = os.path.abspath(os.path.expanduser(path))
    if "\0" not in whole:
        _allowed.add(os.path.realpath(whole))
    return whole


def require_consent(path: str) -> None:
    if os.path.realpath(path) not in _allowed:
        raise Unconfirmed(path)
