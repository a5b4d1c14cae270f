"""Textual's driver, with our own input parser and without its wasteful terminal modes."""

import os
import select
import string
import sys
from collections.abc import Callable
from contextvars import copy_context

from textual import events
from textual.driver import Driver
from textual.keys import _character_to_key

from tutor.system.jobs import hold_jobs
from tutor.tui.terminal.input_parser import InputParser, KeyPress, PastedText, TerminalInput

# Reports of focus waste a slow link. The rest are queries and modes that older terminals print as
# text, and that the tutor has no use for.
_DROPPED_SEQUENCES = (
    "\x1b[?1015h",
    "\x1b[?1004h",
    "\x1b[?2026$",
    "\x1b[?2048$",
    "\x1b[>",
    "\x1b[<",
    "\x1b]22;",
)
# With these replacements, the mouse's moves are reported only during a drag.
_REPLACED_SEQUENCES = {"\x1b[?1003h": "\x1b[?1002h", "\x1b[?1003l": "\x1b[?1002l"}
_MOUSE_EVENTS: dict[int, type[events.MouseEvent]] = {
    0: events.MouseDown,
    32: events.MouseMove,
    64: events.MouseScrollUp,
    65: events.MouseScrollDown,
    66: events.MouseScrollLeft,
    67: events.MouseScrollRight,
}
_MODIFIER_BITS = 4 | 8 | 16
_PUNCTUATION = {_character_to_key(character): character for character in string.punctuation}


def punctuation_for_key(key: str) -> str | None:
    """Return the punctuation mark that a key's name stands for, or None.

    Textual's own look-up misses some, such as `slash`.
    """
    return _PUNCTUATION.get(key)


def to_event(received: TerminalInput) -> events.Event | None:
    """Return Textual's event for some input, or None for a mouse button that we do not use."""
    if isinstance(received, PastedText):
        return events.Paste(received.text)
    if isinstance(received, KeyPress):
        if len(received.key) == 1:
            return events.Key(_character_to_key(received.key), received.key)
        return events.Key(received.key, " " if received.key == "space" else None)
    event_type = _MOUSE_EVENTS.get(received.button & ~_MODIFIER_BITS)
    if event_type is None:
        return None
    if received.is_release:
        event_type = events.MouseUp
    return event_type(
        widget=None,
        x=received.x,
        y=received.y,
        delta_x=0,
        delta_y=0,
        button=1,
        shift=False,
        meta=False,
        ctrl=False,
    )


def make_driver_class(
    on_input: Callable[[events.Event], None], on_hang_up: Callable[[], None]
) -> type[Driver] | None:
    """Return a driver class; or None on Windows, where Textual's own driver is used.

    It calls `on_input` in the app's event loop for each key, click or paste. It calls `on_hang_up`
    when the terminal goes away.
    """
    if sys.platform == "win32":
        return None
    from textual.drivers.linux_driver import LinuxDriver  # it cannot be imported on Windows

    class QuietDriver(LinuxDriver):
        def start_application_mode(self) -> None:
            self._app_context = copy_context()  # the input thread's own has no active app
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def write(self, data: str) -> None:
            """Send text to the terminal, unless it switches on a mode that we do not want.

            Textual would hand it to another thread, which delays every frame.
            """
            if self._file is None or data.startswith(_DROPPED_SEQUENCES):
                return
            try:
                self._file.write(_REPLACED_SEQUENCES.get(data, data))
                self._file.flush()
            except OSError:
                on_hang_up()

        def run_input_thread(self) -> None:
            """Read the terminal and pass its input to the app, until either of them ends."""
            parser = InputParser()
            while not self.exit_event.is_set():
                is_readable = select.select([self.fileno], [], [], parser.timeout or 0.1)[0]
                if is_readable:
                    try:
                        data = os.read(self.fileno, 65536)
                    except OSError:
                        data = b""
                    if not data:
                        on_hang_up()
                        return
                    received = parser.feed(data)
                else:
                    received = parser.flush()
                for event in filter(None, map(to_event, received)):
                    hold_jobs()  # until the app has painted its answer
                    event.set_sender(self._app)
                    self._loop.call_soon_threadsafe(on_input, event, context=self._app_context)

    return QuietDriver
