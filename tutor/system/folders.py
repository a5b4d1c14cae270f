"""Writing many files so that either all of them appear, or none."""

import os
import shutil
import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from tutor.system.errors import TutorError, reason
from tutor.system.files import PRIVATE_FOLDER, create_empty_file
from tutor.system.signals import handling_termination
from tutor.system.text import counted, printable
from tutor.system.text_files import as_bytes

WHOLE_FOLDER = "."  # as the `private` argument of `write_folder`


def require_no_overwrite(folder: Path, names: Iterable[str], option: str) -> None:
    """Raise TutorError if any of these files exists. `option` is the folder's flag."""
    if existing := [folder / name for name in names if os.path.lexists(folder / name)]:
        raise TutorError(
            f"This would overwrite {counted(len(existing), 'file')}, such as "
            f"{printable(str(existing[0]))}. Choose another {option}, or add --force."
        )


def require_writable_folder(folder: Path, names: Iterable[str]) -> None:
    """Raise TutorError if `write_folder` could not put these files in the folder.

    Call it before slow work, so that a mistyped path does not waste that work.
    """
    with _as_tutor_error(folder):
        _require_no_obstacles(folder, names)
        _create_staging_folder(folder).rmdir()


def write_folder(
    folder: Path,
    files: Iterable[tuple[str, str | bytes]],
    outdated: Iterable[str] = (),
    private: str | None = None,
) -> None:
    """Write the files, which are pairs of a relative name and its contents.

    They may be slow to come, so they wait in a hidden folder until the last has. The files named
    in `outdated` are then deleted. Only the owner can open the subfolder `private`, or read the
    files in it. With WHOLE_FOLDER that holds for every file; but a `folder` that already exists
    keeps its own permissions, since it may be a home or a shared folder.
    """
    staging = None
    try:
        with _as_tutor_error(folder):
            with handling_termination(signal.default_int_handler):
                staging = _create_staging_folder(folder)
                names = _write_staged_files(staging / "new", files, private)
            with handling_termination(signal.SIG_IGN):
                # A refusal half-way through the moves would leave old keys with new sheets.
                _require_no_obstacles(folder, names)
                folder.parent.mkdir(parents=True, exist_ok=True)
                if private and private != WHOLE_FOLDER:
                    with suppress(OSError):  # it is new, or not ours; its files are still private
                        (folder / private).chmod(PRIVATE_FOLDER)
                for name in outdated:
                    (folder / name).unlink(missing_ok=True)
                _merge_into(staging / "new", folder)
    finally:
        if staging:
            shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def _as_tutor_error(folder: Path) -> Iterator[None]:
    """Turn a failure to write in this folder into a TutorError that names it."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot write in {printable(str(folder))}: {reason(error)}.") from None


def _create_staging_folder(folder: Path) -> Path:
    """Create a hidden, private folder on the disk where `folder` is, or will be."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    return Path(mkdtemp(prefix=".unfinished-", dir=nearest))


def _write_staged_files(
    root: Path, files: Iterable[tuple[str, str | bytes]], private: str | None
) -> list[str]:
    """Create the folder `root` with the files in it, and return their names."""
    if private is None:
        root.mkdir()
    else:
        (root / private).mkdir(parents=True, mode=PRIVATE_FOLDER)
    names = []
    for name, contents in files:
        path = root / name
        path.parent.mkdir(exist_ok=True)
        create_empty_file(path, private is not None and path.is_relative_to(root / private))
        path.write_bytes(as_bytes(contents))
        names.append(name)
    return names


def _require_no_obstacles(folder: Path, names: Iterable[str]) -> None:
    """Raise OSError if something is in the way of these files, or cannot be replaced."""
    files = {Path(name) for name in names}
    folders = {parent for file in files for parent in file.parents}
    for relative in sorted(folders | files):
        target = folder / relative
        if not os.path.lexists(target):
            continue
        if target.is_dir() != (relative in folders):
            raise OSError(f"{printable(target.name)} is in the way")
        if not os.access(target, os.W_OK):
            raise OSError(f"{printable(target.name)} is read-only")


def _merge_into(source: Path, target: Path) -> None:
    """Move a file or folder to `target`, keeping the other contents of folders that exist."""
    if target.is_dir():
        for entry in sorted(source.iterdir()):
            _merge_into(entry, target / entry.name)
    else:
        shutil.move(source, target)
