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

_SIGHUP = 1  # Windows has no such signal, but the exit status is the same there
# Windows's CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.
_CONSOLE_CLOSING_EVENTS = (2, 5, 6)
_console_handlers: list[object] = []  # Windows holds only their addresses, so they are kept here


class HangUpGuard:
    """Saves the user's work and ends the process, on a hang-up or a signal to terminate.

    `restore` puts the terminal back as it was, and `farewell` prints a last message. Either may
    block on a dead terminal, so only `save` is waited for without a time limit.
    """

    def __init__(
        self,
        save: Callable[[], None],
        restore: Callable[[], None] = lambda: None,
        farewell: Callable[[], None] = lambda: None,
    ) -> None:
        self._save = save
        self._restore = restore
        self._farewell = farewell
        self._exit_lock = threading.Lock()

    def start(self, terminal: int | None) -> None:
        """Watch for signals and, even where SIGHUP is ignored, for a hang-up on `terminal`."""
        if sys.platform == "win32":
            _call_when_console_closes(self.hang_up)
            return
        pipe_reader, pipe_writer = os.pipe()

        def forward_to_watcher(signal_number: int, frame: object) -> None:
            os.write(pipe_writer, bytes([signal_number]))

        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, forward_to_watcher)
        threading.Thread(target=self._watch, args=(pipe_reader, terminal), daemon=True).start()

    def _watch(self, signal_pipe: int, terminal: int | None) -> None:
        """Wait for a signal's number on the pipe, or a hang-up of the terminal, and then exit."""
        poller = select.poll()
        poller.register(signal_pipe, select.POLLIN)
        if terminal is not None:
            poller.register(terminal, 0)  # a hang-up is reported whatever is asked for
        while True:
            for descriptor, events in poller.poll():
                if descriptor == signal_pipe:
                    self._save_and_exit(os.read(signal_pipe, 1)[0])
                if not events & select.POLLNVAL:
                    self.hang_up()
                poller.unregister(descriptor)  # macOS cannot poll a terminal; SIGHUP remains

    def hang_up(self) -> NoReturn:
        """Save the work and end the process, as SIGHUP would."""
        self._save_and_exit(_SIGHUP)

    def _save_and_exit(self, signal_number: int) -> NoReturn:
        """Restore the terminal, save, say farewell, and exit with this signal's status."""
        with self._exit_lock:
            try:
                release_jobs()
                restoring = _start_in_thread(self._restore)
                deadline = time.monotonic() + 0.5
                self._save()
                restoring.join(max(0.05, deadline - time.monotonic()))
                _start_in_thread(self._farewell).join(0.5)
            finally:
                os._exit(128 + signal_number)


def _call_when_console_closes(callback: Callable[[], object]) -> None:
    """Have Windows run the callback, in a thread of its own, before it ends this process."""
    if sys.platform == "win32":
        import ctypes  # only Windows needs it

        def handle(event: int) -> bool:
            if event not in _CONSOLE_CLOSING_EVENTS:
                return False  # Ctrl+C goes on to Python's own handler
            callback()
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def _start_in_thread(write: Callable[[], None]) -> threading.Thread:
    """Call `write` in a thread of its own, because the terminal may never take another byte."""

    def write_ignoring_errors() -> None:
        with suppress(Exception):
            write()

    thread = threading.Thread(target=write_ignoring_errors, daemon=True)
    thread.start()
    return thread
