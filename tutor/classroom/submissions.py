"""What a class handed in: a folder or a zip, as Canvas and Moodle export them."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from html.parser import HTMLParser
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from tutor.classroom.assignments.web_pages import GENERATOR
from tutor.system.errors import TutorError, reason
from tutor.system.jobs import with_checkpoints
from tutor.system.text import printable
from tutor.system.text_files import read_stream, tidy

MOST_FILES = 20_000
MOST_ZIP_BYTES = 500 << 20
MOST_FILE_BYTES = 1 << 20
MOST_TEXT_BYTES = 100 << 20
NOTEBOOK = ".ipynb"
MOST_NOTEBOOK_BYTES = 64 << 20  # its pictures are inside it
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
LINK = "it is a symbolic link, which is never followed"


class Submission(NamedTuple):
    """One file that was handed in: its text, or the reason why it has none."""

    path: PurePosixPath  # within the folder or the zip
    text: str
    problem: str = ""  # why there is no text
    is_link: bool = False  # whether it was refused as a symbolic link
    is_printed_sheet: bool = False  # whether it was refused as the web page that was handed out


class _PrintedSheet(TutorError):
    """The file is the web page of a sheet, as the tutor wrote it."""


class _File(NamedTuple):
    """A file in a folder or a zip, which has been listed but not yet read."""

    path: PurePosixPath
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    refusal: str = ""  # why it is not to be opened
    is_link: bool = False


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
        """Finish any table row that is open, and write its cells out."""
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
    """Return a file's text, or what a web page shows. Raise TutorError if it has none."""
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
        raise _PrintedSheet("it is the printed sheet")
    return text_of_page(text)


def _notebook_text(file: _File, shrink: Callable[[str], str]) -> str:
    """Return what `shrink` keeps of a notebook. Raise TutorError if that is still too large."""
    text = shrink(_text_of(file, MOST_NOTEBOOK_BYTES))
    if len(text) > MOST_FILE_BYTES:
        raise TutorError(
            f"it has more than {MOST_FILE_BYTES >> 20} MB of code, which is the limit."
        )
    return text


def _is_litter(path: PurePosixPath) -> bool:
    """Return whether a file is hidden, or made by a file manager or the tutor, and so no answer."""
    is_hidden = any(part.startswith(".") and part != ".." for part in path.parts)
    is_system_file = any(part.lower() in _LITTER for part in path.parts)
    return is_hidden or is_system_file or path.suffix == ".tree"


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


def _list_folder(
    folder: Path, inside: PurePosixPath, keys: Container[tuple[int, int]]
) -> Iterator[_File]:
    """Yield the files under `inside`, a path within `folder`, in the order of their names.

    `keys` holds the `_identity` of each file that must not be opened.
    """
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
            yield from _list_folder(folder, path, keys)
        else:
            yield _folder_file(entry, path, keys)


def _folder_file(
    entry: os.DirEntry[str], path: PurePosixPath, keys: Container[tuple[int, int]]
) -> _File:
    """Return one entry of a folder, with a refusal if it is a link, a key or no plain file."""
    try:
        if entry.is_symlink():
            return _File(path, refusal=LINK, is_link=True)
        if not entry.is_file():
            return _File(path, refusal="it is not a file")
        if _identity(entry.path) in keys:
            return _File(path, refusal="it is one of the keys")
        return _File(path, entry.stat().st_size, partial(_open_without_following, entry.path))
    except OSError as error:
        return _File(path, refusal=f"it cannot be opened: {reason(error)}")


def _list_zip(archive: zipfile.ZipFile) -> Iterator[_File]:
    """Yield the files in a zip. Nothing is unpacked, so no name in it can lead anywhere."""
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if member.is_dir() or _is_litter(path):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):  # the upper half is the Unix mode
            yield _File(path, refusal=LINK, is_link=True)
        else:
            yield _File(path, member.file_size, partial(archive.open, member))


def _validate_sizes(files: Sequence[_File], place: str, reads_notebooks: bool) -> None:
    """Raise TutorError if there are too many files, or too much in those that would be read."""
    if len(files) > MOST_FILES:
        raise TutorError(f"{place} holds more than {MOST_FILES:,} files, which is the limit.")
    text_bytes = 0
    notebook_bytes = 0
    for file in files:
        suffix = file.path.suffix.lower()
        if suffix not in _NOT_TEXT and file.size <= MOST_FILE_BYTES:
            text_bytes += file.size
        if reads_notebooks and suffix == NOTEBOOK and file.size <= MOST_NOTEBOOK_BYTES:
            notebook_bytes += file.size
    if text_bytes > MOST_TEXT_BYTES:
        raise TutorError(
            f"{place} holds more than {MOST_TEXT_BYTES >> 20} MB of text, which is the limit."
        )
    if notebook_bytes > MOST_ZIP_BYTES:
        raise TutorError(
            f"{place} holds more than {MOST_ZIP_BYTES >> 20} MB of notebooks, which is the limit."
        )


def _read_submission(file: _File, shrink_notebook: Callable[[str], str] | None) -> Submission:
    """Read one file. If it cannot be read, the submission holds the reason and no text."""
    try:
        if shrink_notebook and file.path.suffix.lower() == NOTEBOOK:
            return Submission(file.path, _notebook_text(file, shrink_notebook))
        return Submission(file.path, _text_of(file))
    except TutorError as error:
        return Submission(
            file.path,
            text="",
            problem=f"unreadable: {error}",
            is_link=file.is_link,
            is_printed_sheet=isinstance(error, _PrintedSheet),
        )


def _read_all(
    listing: Iterator[_File], place: str, shrink_notebook: Callable[[str], str] | None
) -> list[Submission]:
    """Read each file of a listing. Raise TutorError, naming `place`, if it holds too much."""
    files = list(islice(listing, MOST_FILES + 1))
    _validate_sizes(files, place, reads_notebooks=shrink_notebook is not None)
    return [_read_submission(file, shrink_notebook) for file in with_checkpoints(files)]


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
                _list_folder(path, PurePosixPath(), key_identities), place, shrink_notebook
            )
        if path.stat().st_size > MOST_ZIP_BYTES:
            raise TutorError(
                f"{place} is larger than {MOST_ZIP_BYTES >> 20} MB, which is the limit."
            )
        if not path.is_file():
            raise zipfile.BadZipFile
        with zipfile.ZipFile(path) as archive:
            return _read_all(_list_zip(archive), place, shrink_notebook)
    except (zipfile.BadZipFile, NotImplementedError):
        raise TutorError(f"{place} is neither a folder nor a whole zip file.") from None
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot read {place}: {reason(error)}.") from None
