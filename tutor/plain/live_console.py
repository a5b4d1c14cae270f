"""A console that can print news while it is waiting for a line."""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import BinaryIO, TextIO

from tutor.plain.console import Console


class LiveConsole(Console):
    """Reads its input in a thread, so that another thread can wake it at a prompt."""

    def __init__(
        self, source: BinaryIO | None, is_ascii: bool, output: TextIO | None = None
    ) -> None:
        # Python cannot exit cleanly while a thread is waiting in a buffered read.
        super().__init__(getattr(source, "raw", source), is_ascii, output)
        # It is called before each prompt, and on waking. It may print, or raise to end the wait.
        self.print_news: Callable[[], None] = lambda: None
        self.has_input_ended = False
        self._arrivals: SimpleQueue[bytes | None] = SimpleQueue()  # None only wakes
        self.prompt = ""  # it is printed again after any news
        self._is_at_prompt = False
        threading.Thread(target=self._read_lines, daemon=True).start()

    def _read_lines(self) -> None:
        while line := super()._wait_for_line():
            self._arrivals.put(line)
        self._arrivals.put(b"")

    def wake(self) -> None:
        """Have `print_news` called soon. Any thread may ask for that."""
        self._arrivals.put(None)

    def say(self, *lines: str) -> None:
        if lines and self._is_at_prompt:
            self._is_at_prompt = False
            self._write("\n")
        super().say(*lines)

    def ask(self, prompt: str = ">") -> str | None:
        self.prompt = prompt
        self.print_news()
        return super().ask(self.prompt)

    def _wait_for_line(self) -> bytes:
        self._is_at_prompt = True
        while not self.has_input_ended:
            line = self._arrivals.get()
            if line:
                self._is_at_prompt = False
                return line
            self.has_input_ended = line is not None
            self.print_news()
            if not self._is_at_prompt:
                self._write(f"{self.prompt} ")
                self._output.flush()
                self._is_at_prompt = True
        self._is_at_prompt = False
        return b""
