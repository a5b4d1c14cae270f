"""What a class handed in: a folder or a zip, as Canvas and Moodle export them."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from functools import partial
from html.parser import HTMLParser
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from tutor.classroom.assignments.web_pages import GENERATOR
from tutor.system.errors import TutorError, reason
from tutor.system.jobs import tracked
from tutor.system.text import printable
from tutor.system.text_files import read_stream, tidy

MOST_FILES, MOST_ZIP_BYTES = 20_000, 500 << 20
MOST_FILE_BYTES, MOST_TEXT_BYTES = 1 << 20, 100 << 20
NOTEBOOK, MOST_NOTEBOOK_BYTES = ".ipynb", 64 << 20  # its pictures are inside it
_NOT_TEXT = (
    ".pdf",
    ".doc",
    ".docx",
    ".odt",
    ".pages",
    ".rtf",
    ".png",
    ".jpg",
    ".jpeg",
    ".heic",
    ".zip",
    ".svg",
)
_WEB_PAGES = (".html", ".htm")
_INDENT = re.compile(r"(?:padding|margin)-left: ?(\d{1,3})px")  # from an editor's indent button
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_MOST_LEVELS = 50  # of folders within folders
PRINTED_SHEET = "it is the printed sheet"
LINK = "it is a symbolic link, which is never followed"


class Submission(NamedTuple):
    path: PurePosixPath  # within the folder or the zip
    text: str
    problem: str = ""  # why there is no text

    @property
    def is_link(self) -> bool:
        return self.problem.endswith(LINK)


class _File(NamedTuple):
    path: PurePosixPath
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    refusal: str = ""  # why it is not to be opened


class _HtmlText(HTMLParser):
    """Collects what was typed into a text box. A table's row becomes a line, with bars in it."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = ""
        self._row: list[list[str]] | None = None  # the pieces of each cell, inside a table's row

    def _write(self, text: str) -> None:
        if self._row is None:
            self.pieces.append(text)
        elif self._row:
            self._row[-1].append(text)

    def end_row(self) -> None:
        cells = ["".join(cell).strip() for cell in self._row or ()]
        self._row = None
        if any("\n" in cell for cell in cells) or len(cells) == 1:  # it only lays out the page
            self.pieces += [f"\n{cell}" for cell in cells]
        elif cells:
            self.pieces.append(f"\n| {' | '.join(cells)} |\n")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("title", "style", "script"):
            self._hidden = tag
        elif tag == "tr":
            self.end_row()
            self._row = []
        elif tag in ("td", "th") and self._row is not None:
            self._row.append([])
        elif tag in ("p", "div", "br", "li", "pre", "h1", "h2", "h3", "h4"):
            self._write("\n")
        if tag == "p" and (indent := _INDENT.search(dict(attrs).get("style") or "")):
            self._write(" " * (int(indent[1]) // 10))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden:
            self._hidden = ""
        elif tag in ("tr", "table"):
            self.end_row()

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self._write(data.replace("\u00a0", " "))


def text_of_page(html: str) -> str:
    """Return the text that a web page shows."""
    parser = _HtmlText()
    parser.feed(re.sub(r"<!\[", "<!", html))  # the parser raises on Word's marked sections
    parser.close()
    parser.end_row()
    return tidy("".join(parser.pieces))


def _text_of(file: _File, most_bytes: int = MOST_FILE_BYTES) -> str:
    if file.open is None:
        raise TutorError(file.refusal)
    if file.path.suffix.lower() in _NOT_TEXT:
        raise TutorError(f"it is a {file.path.suffix.lower()} file, not plain text")
    if file.size > most_bytes:
        raise TutorError(f"it is larger than {most_bytes >> 20} MB, which is the limit.")
    try:
        with file.open() as stream:
            data = stream.read(most_bytes + 1)
    except Exception as error:  # each decompressor has its own, and Python may lack any of them
        is_locked = "encrypted" in str(error)
        raise TutorError(
            "it needs a password" if is_locked else f"it cannot be opened: {error}"
        ) from None
    text = read_stream(io.BytesIO(data), "it", most_bytes)
    if text.startswith("{\\rtf"):
        raise TutorError("it is rich text, not plain text")
    if file.path.suffix.lower() not in _WEB_PAGES:
        return text
    if GENERATOR in text:
        raise TutorError(PRINTED_SHEET)
    return text_of_page(text)


def _notebook_text(file: _File, shrink: Callable[[str], str]) -> str:
    text = shrink(_text_of(file, MOST_NOTEBOOK_BYTES))
    if len(text) > MOST_FILE_BYTES:
        raise TutorError(
            f"it has more than {MOST_FILE_BYTES >> 20} MB of code, which is the limit."
        )
    return text


def _is_litter(path: PurePosixPath) -> bool:
    is_hidden = any(each.startswith(".") and each != ".." for each in path.parts)
    return (
        is_hidden or any(each.lower() in _LITTER for each in path.parts) or path.suffix == ".tree"
    )


def is_marked_as_plain_text(name: str) -> bool:
    """Return whether a file of this name would be read, as it is, when it is handed in."""
    path = PurePosixPath(name)
    return not _is_litter(path) and path.suffix.lower() not in (*_NOT_TEXT, *_WEB_PAGES)


def _open_without_following(path: str) -> IO[bytes]:
    """Open a file safely, in case it was swapped for a link or a pipe after it was listed."""
    guards = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)  # Windows has neither
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | guards))


def _identity(path: str | Path) -> tuple[int, int]:
    """Return numbers that are the same for every name of one file."""
    status = os.stat(path)
    return status.st_dev, status.st_ino


def _in_folder(
    folder: Path, inside: PurePosixPath, keys: Container[tuple[int, int]]
) -> Iterator[_File]:
    try:
        entries = sorted(os.scandir(folder / inside), key=lambda entry: entry.name)
    except OSError as error:
        if not inside.parts:
            raise
        yield _File(inside, refusal=f"it cannot be opened: {reason(error)}")
        return
    if not entries and inside.parts:
        yield _File(inside, refusal="it is not a file")
    for entry in entries:
        if _is_litter(path := inside / entry.name):
            continue
        if entry.is_dir(follow_symlinks=False) and len(path.parts) < _MOST_LEVELS:
            yield from _in_folder(folder, path, keys)
        else:
            yield _folder_file(entry, path, keys)


def _folder_file(
    entry: os.DirEntry[str], path: PurePosixPath, keys: Container[tuple[int, int]]
) -> _File:
    try:
        if entry.is_symlink():
            return _File(path, refusal=LINK)
        if not entry.is_file():
            return _File(path, refusal="it is not a file")
        if _identity(entry.path) in keys:
            return _File(path, refusal="it is one of the keys")
        return _File(path, entry.stat().st_size, partial(_open_without_following, entry.path))
    except OSError as error:
        return _File(path, refusal=f"it cannot be opened: {reason(error)}")


def _in_zip(archive: zipfile.ZipFile) -> Iterator[_File]:
    """Nothing is unpacked, so no name in it can lead anywhere."""
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if member.is_dir() or _is_litter(path):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):  # the upper half is the Unix mode
            yield _File(path, refusal=LINK)
        else:
            yield _File(path, member.file_size, partial(archive.open, member))


def _read_all(
    found: Iterator[_File], place: str, shrink_notebook: Callable[[str], str] | None
) -> list[Submission]:
    files = [*islice(found, MOST_FILES + 1)]
    if len(files) > MOST_FILES:
        raise TutorError(f"{place} holds more than {MOST_FILES:,} files, which is the limit.")
    texts = (
        f for f in files if f.size <= MOST_FILE_BYTES and f.path.suffix.lower() not in _NOT_TEXT
    )
    if sum(file.size for file in texts) > MOST_TEXT_BYTES:
        raise TutorError(
            f"{place} holds more than {MOST_TEXT_BYTES >> 20} MB of text, which is the limit."
        )
    notebooks = [f for f in files if shrink_notebook and f.path.suffix.lower() == NOTEBOOK]
    if sum(file.size for file in notebooks if file.size <= MOST_NOTEBOOK_BYTES) > MOST_ZIP_BYTES:
        raise TutorError(
            f"{place} holds more than {MOST_ZIP_BYTES >> 20} MB of notebooks, which is the limit."
        )
    submissions = []
    for file in tracked(files):
        try:
            if shrink_notebook and file.path.suffix.lower() == NOTEBOOK:
                text = _notebook_text(file, shrink_notebook)
            else:
                text = _text_of(file)
            submissions.append(Submission(file.path, text))
        except TutorError as error:
            submissions.append(Submission(file.path, "", f"unreadable: {error}"))
    return submissions


def read_submissions(
    path: Path, keys: Iterable[Path] = (), shrink_notebook: Callable[[str], str] | None = None
) -> list[Submission]:
    """Read every file in a folder or a zip. One that is refused has a `problem` and no text.

    Symbolic links are refused, and so are the files in `keys`, under whatever name they are found.
    With `shrink_notebook`, a notebook may be large, and only what that returns is kept of it.
    """
    place = printable(str(path))
    key_identities = set()
    for key in keys:
        with suppress(OSError):
            key_identities.add(_identity(key))
    try:
        if path.is_dir():
            return _read_all(
                _in_folder(path, PurePosixPath(), key_identities), place, shrink_notebook
            )
        if path.stat().st_size > MOST_ZIP_BYTES:
            raise TutorError(
                f"{place} is larger than {MOST_ZIP_BYTES >> 20} MB, which is the limit."
            )
        if not path.is_file():
            raise zipfile.BadZipFile
        with zipfile.ZipFile(path) as archive:
            return _read_all(_in_zip(archive), place, shrink_notebook)
    except (zipfile.BadZipFile, NotImplementedError):
        raise TutorError(f"{place} is neither a folder nor a whole zip file.") from None
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot read {place}: {reason(error)}.") from None
