"""Textual's driver, with our own reading of the keyboard and without its wasteful modes."""

import os
import select
import string
import sys
from collections.abc import Callable

from textual import events
from textual.driver import Driver
from textual.keys import _character_to_key

from tutor.system.jobs import hold_jobs
from tutor.tui.terminal.keyboard import Keyboard, Mouse, Pasted, Press

# Reports of focus waste a slow link. The rest are queries and modes that older terminals print as
# text, and that the tutor has no use for.
_UNWANTED = (
    "\x1b[?1015h",
    "\x1b[?1004h",
    "\x1b[?2026$",
    "\x1b[?2048$",
    "\x1b[>",
    "\x1b[<",
    "\x1b]22;",
)
# The mouse's moves are reported only during a drag.
_REPLACED = {"\x1b[?1003h": "\x1b[?1002h", "\x1b[?1003l": "\x1b[?1002l"}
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


def character_of(key: str) -> str | None:
    """Textual's own look-up misses some, such as `slash`."""
    return _PUNCTUATION.get(key)


def event_for(unit: Press | Mouse | Pasted) -> events.Event | None:
    if isinstance(unit, Pasted):
        return events.Paste(unit.text)
    if isinstance(unit, Press):
        if len(unit.key) == 1:
            return events.Key(_character_to_key(unit.key), unit.key)
        return events.Key(unit.key, " " if unit.key == "space" else None)
    kind = _MOUSE_EVENTS.get(unit.button & ~_MODIFIER_BITS)
    if kind and unit.is_release:
        kind = events.MouseUp
    return kind(None, unit.x, unit.y, 0, 0, 1, False, False, False) if kind else None


def driver_class(on_hang_up: Callable[[], None]) -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from textual.drivers.linux_driver import LinuxDriver

    class QuietDriver(LinuxDriver):
        def write(self, data: str) -> None:
            if not data.startswith(_UNWANTED):
                super().write(_REPLACED.get(data, data))

        def run_input_thread(self) -> None:
            keyboard = Keyboard()
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], keyboard.patience or 0.1)[0]:
                    try:
                        data = os.read(self.fileno, 65536)
                    except OSError:
                        data = b""
                    if not data:
                        on_hang_up()
                        return
                    units = keyboard.feed(data)
                else:
                    units = keyboard.give_up()
                for event in filter(None, map(event_for, units)):
                    hold_jobs()  # until the app has painted its answer
                    event.set_sender(self._app)
                    self._loop.call_soon_threadsafe(self._app.post_message, event)

    return QuietDriver
