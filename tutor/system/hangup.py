"""Ending cleanly when the terminal goes away or a signal says stop.

A thread of its own does the work, because the main one may be stuck writing to a dead link.
"""

import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from tutor.system.jobs import release_jobs

_SIGNALS = ("SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT")
_HANG_UP = 1
_CONSOLE_ENDINGS = (2, 5, 6)  # Windows's CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT
_console_handlers: list[object] = []  # Windows holds only their addresses, so they are kept here


class HangUpGuard:
    def __init__(
        self,
        save: Callable[[], None],
        restore: Callable[[], None] = lambda: None,
        farewell: Callable[[], None] = lambda: None,
    ) -> None:
        self._save, self._restore, self._farewell = save, restore, farewell
        self._ending = threading.Lock()

    def start(self, terminal: int | None) -> None:
        """Watch for signals and, even where SIGHUP is ignored, for a hang-up on `terminal`."""
        if sys.platform == "win32":
            _call_when_console_closes(self.hang_up)
            return
        alarm, ring = os.pipe()
        for name in _SIGNALS:
            number = getattr(signal, name)
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda number, frame: self._ring(ring, number))
        threading.Thread(target=self._watch, args=(alarm, terminal), daemon=True).start()

    def _ring(self, ring: int, number: int) -> None:
        os.write(ring, bytes([number]))

    def _watch(self, alarm: int, terminal: int | None) -> None:
        watched = select.poll()
        watched.register(alarm, select.POLLIN)
        if terminal is not None:
            watched.register(terminal, 0)  # a hang-up is reported whatever is asked for
        while True:
            for source, news in watched.poll():
                if source == alarm:
                    self.end(os.read(alarm, 1)[0])
                if not news & select.POLLNVAL:
                    self.end(_HANG_UP)
                watched.unregister(source)  # macOS cannot poll a terminal; SIGHUP remains

    def hang_up(self) -> NoReturn:
        self.end(_HANG_UP)

    def end(self, signal_number: int) -> NoReturn:
        with self._ending:
            try:
                release_jobs()
                restoring = _attempt(self._restore)
                deadline = time.monotonic() + 0.5
                self._save()
                restoring.join(max(0.05, deadline - time.monotonic()))
                _attempt(self._farewell).join(0.5)
            finally:
                os._exit(128 + signal_number)


def _call_when_console_closes(callback: Callable[[], object]) -> None:
    """Have Windows run the callback, in a thread of its own, before it ends this process."""
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event not in _CONSOLE_ENDINGS:
                return False  # Ctrl+C goes on to Python's own handler
            callback()
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def _attempt(write: Callable[[], None]) -> threading.Thread:
    """In a thread of its own, because the terminal may never take another byte."""

    def quietly() -> None:
        with suppress(Exception):
            write()

    thread = threading.Thread(target=quietly, daemon=True)
    thread.start()
    return thread
