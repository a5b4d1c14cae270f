"""The file that a command's result goes to, whether -o names it or the shell redirects to it."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from tutor.system.errors import TutorError
from tutor.system.files import PRIVATE_FILE, require_writable, user_path
from tutor.system.text import printable


def output_file(name: str | None, may_overwrite: bool) -> Path | None:
    """Return the file that -o names, or None for standard output.

    Raises TutorError if it could not be written, so call it before the work begins.
    """
    if name is None or name == "-":
        return None
    path = user_path(name)
    if os.path.isfile(path) and not may_overwrite:
        raise TutorError(f"{printable(name)} exists. Add --force to overwrite it.")
    require_writable(path)
    return path


def make_redirected_output_private() -> None:
    """If the shell has just made a file for standard output, let only its owner read it."""
    if sys.stdout and sys.platform != "win32":
        with suppress(OSError, ValueError):  # it is no real file, or it is someone else's
            status = os.fstat(sys.stdout.fileno())
            if stat.S_ISREG(status.st_mode) and status.st_size == 0:
                os.fchmod(sys.stdout.fileno(), PRIVATE_FILE)
