"""Reading users' files as they really save them, and writing files without ever losing one."""

import os
import stat
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import BinaryIO

from tutor.system.errors import TutorError, reason
from tutor.system.jobs import checkpoint
from tutor.system.text import printable

MAX_BYTES = 64 * 1024 * 1024

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_INVISIBLE = "\ufeff\u200b\u2060\u00ad"


def user_path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def state_folder() -> Path:
    from platformdirs import user_state_path

    return user_state_path("minimax-tutor", appauthor=False)


def read_file(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), limit)
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot read {printable(str(path))}: {reason(error)}.") from None


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_BYTES) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise TutorError(f"{printable(name)} is larger than {limit >> 20} MB, which is the limit.")
    from charset_normalizer import from_bytes

    # Its own ranking is made for prose, and would turn the ├ of an outline into â”œ.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    text = max(map(str, readings), key=_plainness, default="\0")
    if "\0" in text:
        raise TutorError(f"{printable(name)} is a binary file, not text. Save it as plain text.")
    return tidy(text.rstrip("\x1a"))  # DOS ends a file with Ctrl+Z


def _plainness(text: str) -> tuple[bool, int, int]:
    return "\0" not in text, len(text.encode("ascii", "ignore")), -len(text)


def tidy(text: str) -> str:
    """Give text one kind of line ending, and drop characters that nobody can see."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        for character in _INVISIBLE:
            text = text.replace(character, "")
    return text


def write_file(path: Path, text: str, private: bool = False) -> None:
    """Replace a file all at once: a reader sees the old text or the new, even after a crash."""
    temporary = None
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_text(text, encoding="utf-8")
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("The file is read-only")
        temporary = target.with_name(f".{os.urandom(6).hex()}.tmp")
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        with open(os.open(temporary, flags, 0o600 if private else 0o666), "wb") as stream:
            stream.write(text.encode("utf-8", "replace"))
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        checkpoint()  # the last moment at which cancelling leaves the old file
        temporary.replace(target)
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot write {printable(str(path))}: {reason(error)}.") from None
    finally:
        if temporary:
            with suppress(OSError):
                temporary.unlink()
