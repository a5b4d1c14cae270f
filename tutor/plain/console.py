"""Lines out and lines in. Nothing here moves the cursor or sends colour."""

import sys
from contextlib import suppress
from typing import BinaryIO, TextIO

from tutor.system.text import printable, to_ascii
from tutor.system.text_files import tidy

_LONGEST_LINE = 1 << 20  # bytes
_LONGEST_ECHO = 200  # characters


class Console:
    """The input and the output of plain mode."""

    def __init__(
        self, source: BinaryIO | None, is_ascii: bool, output: TextIO | None = None
    ) -> None:
        self._source = source
        self._output = output or sys.stdout
        self._last_warning = ""
        self.is_ascii = is_ascii
        self.is_interactive = bool(source and source.isatty() and self._output.isatty())

    def _write(self, text: str) -> None:
        """Write text with its control characters made harmless, in ASCII if that is asked for."""
        text = "\n".join(map(printable, text.split("\n")))
        self._output.buffer.write((to_ascii(text) if self.is_ascii else text).encode())

    def say(self, *lines: str) -> None:
        """Print each of the lines."""
        self._write("".join(f"{line}\n" for line in lines))

    def say_nonempty(self, *lines: str | None) -> None:
        """Print each of the lines that is not empty."""
        self.say(*filter(None, lines))

    def warn_once(self, warning: str) -> None:
        """Print a warning, unless it is empty or the same as the last one."""
        if warning and warning != self._last_warning:
            self.say(warning)
        self._last_warning = warning

    def ask(self, prompt: str = ">") -> str | None:
        """Print a prompt, and return the next line of input, or None at the end of the input.

        A line that no terminal has echoed is printed, so that the output reads as a dialogue.
        """
        self._write(f"{prompt} ")
        self._output.flush()
        data = self._wait_for_line()
        if b"\0" in data and len(data) == _LONGEST_LINE:  # it comes from a device, not a person
            data = b""
        line = tidy(data.decode("utf-8", "ignore")).rstrip("\n")
        if not self.is_interactive or not data:
            self.say(line[:_LONGEST_ECHO])
        return line if data else None

    def _wait_for_line(self) -> bytes:
        """Return the next line of input, or nothing at its end."""
        with suppress(OSError):  # nohup leaves a standard input that cannot be read
            return self._source.readline(_LONGEST_LINE) if self._source else b""
        return b""
