"""Lines out and lines in. Nothing here moves the cursor or sends colour."""

import sys
from contextlib import suppress
from typing import BinaryIO, TextIO

from tutor.system.text import printable, to_ascii
from tutor.system.text_files import tidy

_LONGEST_LINE = 1 << 20


class Console:
    def __init__(
        self, source: BinaryIO | None, is_ascii: bool, output: TextIO | None = None
    ) -> None:
        self._output = output or sys.stdout
        self._source, self.is_ascii = source, is_ascii
        self.is_live = bool(source and source.isatty() and self._output.isatty())
        self._warning = ""

    def _write(self, text: str) -> None:
        text = "\n".join(map(printable, text.split("\n")))
        self._output.buffer.write((to_ascii(text) if self.is_ascii else text).encode())

    def say(self, *lines: str) -> None:
        self._write("".join(f"{line}\n" for line in lines))

    def warn_once(self, warning: str) -> None:
        if warning and warning != self._warning:
            self.say(warning)
        self._warning = warning

    def ask(self, prompt: str = ">") -> str | None:
        """The next line, or None at the end of the input."""
        self._write(f"{prompt} ")
        self._output.flush()
        data = b""
        with suppress(OSError):  # nohup leaves a standard input that cannot be read
            data = self._source.readline(_LONGEST_LINE) if self._source else b""
        if b"\0" in data and len(data) == _LONGEST_LINE:  # a device, not a person
            data = b""
        line = tidy(data.decode("utf-8", "ignore")).rstrip("\n")
        if not self.is_live or not data:
            self.say(line[:200])
        return line if data else None
