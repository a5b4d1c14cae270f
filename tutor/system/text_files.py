"""Reading users' text files, whatever encoding and line endings they were saved with."""

import os
from math import inf
from typing import BinaryIO, NamedTuple

from tutor.system.errors import TutorError, reason
from tutor.system.text import printable, quoted

MAX_BYTES = 64 * 1024 * 1024

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# A PDF, and a Word, Excel or zip file. A small one of these might otherwise decode as text.
_DOCUMENT_SIGNATURES = (b"%PDF-", b"PK\x03\x04")
_INVISIBLE_CHARACTERS = "\ufeff\u200b\u2060\u00ad"


class DecodedText(NamedTuple):
    """A file's text, and the encoding that was guessed for it."""

    text: str
    assumed_encoding: str  # empty if the bytes are Unicode, or their encoding was given


def read_file(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> str:
    """Return a file's text, with uniform line endings and no invisible characters.

    Raises TutorError if it cannot be read, is binary, or has more than `limit` bytes.
    """
    return tidy(decode_file(path, limit).text)


def decode_file(
    path: str | os.PathLike[str], limit: int, encoding: str | None = None, option: str = ""
) -> DecodedText:
    """Return a file's text as it stands, in the given encoding or else in a guessed one.

    `option` is the flag by which a user can name the encoding, for an error to suggest. Raises
    TutorError if the file cannot be read or decoded, or has more than `limit` bytes.
    """
    try:
        with open(path, "rb") as stream:
            data = _read_at_most(stream, str(path), limit)
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot read {printable(str(path))}: {reason(error)}.") from None
    if encoding is None:
        return _guess_and_decode(data, str(path), option)
    try:
        return DecodedText(data.decode(encoding).removeprefix("\ufeff"), "")
    except (LookupError, ValueError) as error:
        if isinstance(error, UnicodeDecodeError):
            line = data.count(b"\n", 0, error.start) + 1
            problem = f"{printable(str(path))}, line {line}: this is not {printable(encoding)}."
        else:
            problem = f"No encoding is called {quoted(encoding)}."
        raise TutorError(f"{problem} Try one such as utf-8, windows-1251 or gbk.") from None


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_BYTES) -> str:
    """Return a stream's text, as `read_file` does a file's. Errors call the stream `name`."""
    return tidy(_guess_and_decode(_read_at_most(stream, name, limit), name).text)


def _read_at_most(stream: BinaryIO, name: str, limit: int) -> bytes:
    """Return all of a stream's bytes. Raises TutorError if there are more than `limit`."""
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise TutorError(f"{printable(name)} is larger than {limit >> 20} MB, which is the limit.")
    return data


def _guess_and_decode(data: bytes, name: str, option: str = "") -> DecodedText:
    """Decode bytes as UTF-8, UTF-16, UTF-32 or Windows-1252, whichever fits them best.

    Raises TutorError if they are binary, or in another encoding that the flag `option` could name.
    """
    from charset_normalizer import from_bytes  # slow to import, and inline trees need no decoding

    # Its own ranking is made for prose, and would turn the ├ of an outline into â”œ.
    candidates = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False
    )
    best = max(candidates, key=lambda candidate: _plausibility(str(candidate)), default=None)
    text = "\0" if best is None else str(best)
    is_readable = best is not None and best.encoding in ("utf_8", "cp1252")
    if option and not is_readable and b"\0" not in data:  # UTF-16 has a zero in each line's end
        raise TutorError(
            f"{printable(name)} is neither Unicode nor Windows-1252. Name its encoding, as in "
            f"{option} windows-1251 or {option} gbk."
        )
    if best is None or "\0" in text or data.startswith(_DOCUMENT_SIGNATURES):
        raise TutorError(f"{printable(name)} is a binary file, not text. Save it as plain text.")
    is_assumed = best.encoding == "cp1252" and not text.isascii()
    text = text.rstrip("\x1a")  # DOS ends a file with Ctrl+Z
    return DecodedText(text, "Windows-1252" if is_assumed else "")


def _plausibility(text: str) -> tuple[bool, int, int]:
    """Rank a decoding: first by having no NUL, then by most ASCII, then by being shortest."""
    return "\0" not in text, len(text.encode("ascii", "ignore")), -len(text)


def as_bytes(contents: str | bytes) -> bytes:
    """Return text encoded as UTF-8, or bytes as they are."""
    return contents if isinstance(contents, bytes) else contents.encode("utf-8", "replace")


def tidy(text: str) -> str:
    """Return the text with only LF line endings, and without characters that nobody can see."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        for character in _INVISIBLE_CHARACTERS:
            text = text.replace(character, "")
    return text
