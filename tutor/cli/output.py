"""Writing to standard output and standard error."""

import sys
from contextlib import suppress

from tutor.system.environment import can_show_unicode
from tutor.system.text import printable, to_ascii


def _fit(text: str, is_ascii: bool) -> str:
    text = "\n".join(map(printable, text.split("\n")))
    return to_ascii(text) if is_ascii or not can_show_unicode() else text


def say(text: str, is_ascii: bool = False) -> None:
    """Words for a person, in characters that the terminal can show."""
    emit(_fit(text, is_ascii) + "\n")


def emit(text: str) -> None:
    """The contents of a file: always UTF-8, whatever the locale."""
    if sys.stdout:
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))


def emit_json(data: object) -> None:
    import json

    emit(json.dumps(data) + "\n")


def warn(text: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            sys.stderr.write(_fit(text, "--ascii" in sys.argv) + "\n")
