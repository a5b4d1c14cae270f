"""Which modules a program imports, read from its text so that it need not parse."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from tutor.classroom.submissions import MOST_FILE_BYTES
from tutor.system.errors import TutorError
from tutor.system.text_files import read_file

_IMPORT = re.compile(r"\b(?:from +([\w.]+) +)?import +(\([\w\s,]*|[\w., ]*)")
_MAX_NAME_PARTS = 10  # of a dotted name


def imported_modules(text: str) -> set[str]:
    """Return the dotted names that may be modules: `a`, `a.b` and `a.b.c` for `from a.b import c`.

    The dots that begin a relative import are dropped.
    """
    found = set()
    for package, names in _IMPORT.findall(text):
        first_words = [name.split()[0] for name in names.lstrip("(").split(",") if name.strip()]
        for name in first_words or [""]:
            parts = [part for part in f"{package}.{name}".split(".") if part][:_MAX_NAME_PARTS]
            found |= {".".join(parts[:end]) for end in range(1, len(parts) + 1)}
    return found


def _possible_files(module: str, importer: PurePosixPath) -> Iterator[PurePosixPath]:
    """Yield the files that a module may be in: from the top folder, or from its importer's."""
    for folder in dict.fromkeys([PurePosixPath(), importer.parent]):
        path = folder.joinpath(*module.split("."))
        yield path.with_suffix(".py")
        yield path / "__init__.py"


def modules_needed(
    source: str, read: Callable[[PurePosixPath], str | None]
) -> dict[PurePosixPath, str]:
    """Return the text of each module that the source imports, directly or through another.

    `read` gives the text at a path from the program's folder, or None if there is none to give.
    """
    found: dict[PurePosixPath, str] = {}
    tried: set[PurePosixPath] = set()
    pending = [(PurePosixPath("program.py"), source)]
    while pending:
        importer, code = pending.pop()
        modules = imported_modules(code)
        paths = {path for module in modules for path in _possible_files(module, importer)}
        for path in sorted(paths - tried):
            if (text := read(path)) is not None:
                found[path] = text
                pending.append((path, text))
        tried |= paths
    return found


def read_module(folder: Path, path: PurePosixPath) -> str | None:
    """Return the text of a file under the folder, unless it is reached through a link."""
    location = Path(os.path.realpath(folder), path)
    if not os.path.isfile(location) or os.path.realpath(location) != str(location):
        return None
    try:
        return read_file(location, MOST_FILE_BYTES)
    except TutorError:
        return None
