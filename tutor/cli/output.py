"""Writing to standard output and standard error."""

import os
import sys
from contextlib import suppress

from tutor.formats.document import Document
from tutor.system.environment import can_show_unicode
from tutor.system.jobs import Job
from tutor.system.text import listed, printable, to_ascii
from tutor.system.text_files import as_bytes


class _ProgressLine:
    """One line on a terminal's standard error, which goes before anything else is written."""

    def __init__(self) -> None:
        self._shown = ""
        self._is_on = os.isatty(2)

    def show(self, job: Job[None]) -> None:
        if self._is_on and (line := fitted(job.progress(), "--ascii" in sys.argv)) != self._shown:
            self._write(f"\r{line:<{len(self._shown)}}")
            self._shown = line

    def clear(self) -> None:
        if self._shown:
            self._write(f"\r{' ' * len(self._shown)}\r")
            self._shown = ""

    def switch_off(self) -> None:
        self.clear()
        self._is_on = False

    def _write(self, text: str) -> None:
        _write_error_stream(text)


PROGRESS = _ProgressLine()


def fitted(text: str, is_ascii: bool) -> str:
    text = "\n".join(map(printable, text.split("\n")))
    return to_ascii(text) if is_ascii or not can_show_unicode() else text


def say(text: str, is_ascii: bool = False) -> None:
    """Words for a person, in characters that the terminal can show."""
    emit(fitted(text, is_ascii) + "\n")


def emit(contents: str | bytes) -> None:
    """The contents of a file: always UTF-8, whatever the locale."""
    PROGRESS.clear()
    if sys.stdout:
        sys.stdout.buffer.write(as_bytes(contents))


def emit_json(data: object) -> None:
    import json

    emit(json.dumps(data) + "\n")


def emit_tree(document: Document, form: str) -> None:
    from tutor.formats.writing import dropped, too_large_to_read, write_text

    text = write_text(document, form)
    if lost := dropped(document, form):
        warn(f"Warning: the {form} form drops {listed(lost)}. --to tree keeps everything.")
    if problem := too_large_to_read(text):
        warn(f"Warning: {problem}")
    emit(text)


def warn(text: str) -> None:
    PROGRESS.clear()
    _write_error_stream(fitted(text, "--ascii" in sys.argv) + "\n")


def _write_error_stream(text: str) -> None:
    """Write to standard error as text, since a Windows console would garble raw UTF-8."""
    if sys.stderr:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()
