"""Where files go, and writing them without ever losing one."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tutor.system.errors import TutorError, reason
from tutor.system.jobs import checkpoint
from tutor.system.text import printable
from tutor.system.text_files import as_bytes

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


def user_path(text: str) -> Path:
    """Return the path that a user typed, with `~` expanded."""
    return Path(os.path.expanduser(text))


def state_folder() -> Path:
    """Return the folder that holds the user's saved work and progress."""
    from platformdirs import user_state_path  # slow to import, and many commands save nothing

    return user_state_path("minimax-tutor", appauthor=False)


def require_writable(path: Path) -> None:
    """Raise the error that `write_file` would raise, without changing anything.

    Call it before slow work, so that a mistyped path does not waste that work.
    """
    with _as_tutor_error(path):
        if not is_special_file(path):
            with _temporary_file_beside(_replaceable_file(path)):
                pass


def write_file(path: Path, contents: str | bytes, private: bool = False) -> None:
    """Replace a file all at once: a reader sees the old text or the new, even after a crash.

    Only its owner can read a private file, whatever the permissions of the file that it replaces.
    Any other file keeps the permissions that it had. Raises TutorError if it cannot be written.
    """
    with _as_tutor_error(path):
        if is_special_file(path):
            path.write_bytes(as_bytes(contents))
            return
        target = _replaceable_file(path)
        keeps_mode = target.exists() and not private
        with _temporary_file_beside(target, private or keeps_mode) as temporary:
            with temporary.open("wb") as stream:
                stream.write(as_bytes(contents))
                stream.flush()
                os.fsync(stream.fileno())
            if keeps_mode:
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            checkpoint()  # the last moment at which cancelling leaves the old file
            temporary.replace(target)


def is_special_file(path: Path) -> bool:
    """Return whether the path is a device or a pipe, which is written to but never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def create_empty_file(path: Path, private: bool) -> None:
    """Create a file that does not exist yet. A private one is private from its first moment."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
    os.close(os.open(path, flags, PRIVATE_FILE if private else 0o666))


@contextmanager
def _as_tutor_error(path: Path) -> Iterator[None]:
    """Turn a failure to write this path into a TutorError that names it."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot write {printable(str(path))}: {reason(error)}.") from None


def _replaceable_file(path: Path) -> Path:
    """Return the file that the path leads to. Raise OSError if it must not be replaced."""
    target = Path(os.path.realpath(path))
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return target
    if stat.S_ISDIR(mode):
        raise IsADirectoryError("Is a directory")
    if not os.access(target, os.W_OK):
        raise PermissionError("The file is read-only")
    return target


@contextmanager
def _temporary_file_beside(target: Path, private: bool = True) -> Iterator[Path]:
    """Yield an empty hidden file in the target's folder, and remove it if it is left there."""
    temporary = target.with_name(f".{os.urandom(6).hex()}.tmp")
    create_empty_file(temporary, private)
    try:
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()
