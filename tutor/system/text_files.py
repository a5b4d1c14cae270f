"""Reading users' files as they really save them."""

import os
from math import inf
from typing import BinaryIO, NamedTuple

from tutor.system.errors import TutorError, reason
from tutor.system.text import printable, quoted

MAX_BYTES = 64 * 1024 * 1024

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_DOCUMENTS = (b"%PDF-", b"PK\x03\x04")  # PDF; and Word, Excel or zip. A small one may decode
_INVISIBLE = "\ufeff\u200b\u2060\u00ad"


class DecodedText(NamedTuple):
    text: str
    assumed_encoding: str  # empty if the bytes are Unicode, or their encoding was given


def read_file(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> str:
    return tidy(decode_file(path, limit).text)


def decode_file(
    path: str | os.PathLike[str], limit: int, encoding: str | None = None, option: str = ""
) -> DecodedText:
    """Return a file's text untidied. `option` is the flag by which a user can name its encoding."""
    try:
        with open(path, "rb") as stream:
            data = _read_bytes(stream, str(path), limit)
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot read {printable(str(path))}: {reason(error)}.") from None
    if encoding is None:
        return _decode(data, str(path), option)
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
    return tidy(_decode(_read_bytes(stream, name, limit), name).text)


def _read_bytes(stream: BinaryIO, name: str, limit: int) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise TutorError(f"{printable(name)} is larger than {limit >> 20} MB, which is the limit.")
    return data


def _decode(data: bytes, name: str, option: str = "") -> DecodedText:
    from charset_normalizer import from_bytes

    # Its own ranking is made for prose, and would turn the ├ of an outline into â”œ.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    reading = max(readings, key=lambda each: _plainness(str(each)), default=None)
    text = "\0" if reading is None else str(reading)
    is_readable = reading is not None and reading.encoding in ("utf_8", "cp1252")
    if option and not is_readable and b"\0" not in data:  # UTF-16 has a zero in each line's end
        raise TutorError(
            f"{printable(name)} is neither Unicode nor Windows-1252. Name its encoding, as in "
            f"{option} windows-1251 or {option} gbk."
        )
    if reading is None or "\0" in text or data.startswith(_DOCUMENTS):
        raise TutorError(f"{printable(name)} is a binary file, not text. Save it as plain text.")
    is_assumed = reading.encoding == "cp1252" and not text.isascii()
    text = text.rstrip("\x1a")  # DOS ends a file with Ctrl+Z
    return DecodedText(text, "Windows-1252" if is_assumed else "")


def _plainness(text: str) -> tuple[bool, int, int]:
    return "\0" not in text, len(text.encode("ascii", "ignore")), -len(text)


def as_bytes(contents: str | bytes) -> bytes:
    return contents if isinstance(contents, bytes) else contents.encode("utf-8", "replace")


def tidy(text: str) -> str:
    """Give text one kind of line ending, and drop characters that nobody can see."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        for character in _INVISIBLE:
            text = text.replace(character, "")
    return text
