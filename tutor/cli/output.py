"""Writing to standard output and standard error."""

import os
import sys
from contextlib import suppress

from tutor.system.environment import can_show_unicode
from tutor.system.jobs import Job
from tutor.system.text import printable, to_ascii
from tutor.system.text_files import as_bytes


class _ProgressLine:
    """A progress bar on standard error, if that is a terminal. Any other output erases it first."""

    def __init__(self) -> None:
        self._shown = ""
        self._is_enabled = os.isatty(2)

    def show(self, job: Job[None]) -> None:
        """Write the job's progress over what the line showed before."""
        if not self._is_enabled:
            return
        line = for_terminal(job.progress(), "--ascii" in sys.argv)
        if line != self._shown:
            _write_to_stderr(f"\r{line:<{len(self._shown)}}")
            self._shown = line

    def clear(self) -> None:
        if self._shown:
            _write_to_stderr(f"\r{' ' * len(self._shown)}\r")
            self._shown = ""

    def disable(self) -> None:
        """Erase the line, and never show it again."""
        self.clear()
        self._is_enabled = False


PROGRESS = _ProgressLine()


def for_terminal(text: str, is_ascii: bool = False) -> str:
    """Return the text without control characters, and in ASCII if that is asked for or needed."""
    text = "\n".join(map(printable, text.split("\n")))
    return to_ascii(text) if is_ascii or not can_show_unicode() else text


def say(text: str, is_ascii: bool = False) -> None:
    """Print text for a person on standard output, in characters that the terminal can show."""
    emit(for_terminal(text, is_ascii) + "\n")


def emit(contents: str | bytes) -> None:
    """Write a file's contents to standard output unchanged: in UTF-8, whatever the locale."""
    PROGRESS.clear()
    if sys.stdout:
        sys.stdout.buffer.write(as_bytes(contents))


def emit_json(data: object) -> None:
    """Print the data as one line of JSON on standard output."""
    import json  # a plain `solve` starts sooner without it

    emit(json.dumps(data) + "\n")


def warn(text: str) -> None:
    """Print a warning, an error or a note on standard error."""
    PROGRESS.clear()
    _write_to_stderr(for_terminal(text, "--ascii" in sys.argv) + "\n")


def _write_to_stderr(text: str) -> None:
    """Write to standard error as text, since a Windows console would garble raw UTF-8."""
    if sys.stderr:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()
