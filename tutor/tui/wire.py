"""Everything that reaches under Textual's public surface.

Stock Textual repaints whole rows at its next timer tick. `ThriftyApp` sends only the cells that
changed, at once, by overriding the private `App._display`; where that hook is missing it draws
as stock Textual does. `QuietDriver` replaces the reading of the keyboard.
"""

import os
import select
import sys
from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver

from tutor.drawing.canvas import Canvas
from tutor.system.jobs import hold_jobs
from tutor.tui.changes import Changes
from tutor.tui.keyboard import Keyboard, Mouse, Pasted, Press

# Reports of mouse movement and focus waste a slow link. The rest are queries and modes that
# older terminals print as text, and that the tutor has no use for.
_UNWANTED = (
    "\x1b[?1003h",
    "\x1b[?1015h",
    "\x1b[?1004h",
    "\x1b[?2026$",
    "\x1b[?2048$",
    "\x1b[>",
    "\x1b[<",
)
_MOUSE_EVENTS = {0: events.MouseDown, 64: events.MouseScrollUp, 65: events.MouseScrollDown}


def has_display_hook() -> bool:
    return callable(getattr(App, "_display", None)) and not os.environ.get("MINIMAX_TUTOR_STOCK")


class ThriftyApp(App[None]):
    def __init__(self, has_colour: bool) -> None:
        super().__init__(driver_class=_driver_class(), ansi_color=True)
        self.changes = Changes(has_colour)
        self._is_hooked = False
        self.on_hang_up: Callable[[], None] = self.exit

    def picture(self) -> Canvas:
        raise NotImplementedError

    def send_changes(self) -> bool:
        """Bring the terminal up to date, or return False if stock drawing has to."""
        driver = getattr(self, "_driver", None)
        if not self._is_hooked or driver is None:
            return False
        if text := self.changes.to(self.picture()):
            driver.write(text)
            driver.flush()
        return True

    def _display(self, screen: Any, renderable: Any) -> None:
        # Only a call from Textual proves that the hook is there.
        self._is_hooked = has_display_hook() and not self.is_headless
        if renderable is not None and self.is_running and not self.send_changes():
            super()._display(screen, renderable)


def _event(unit: Press | Mouse | Pasted) -> events.Event | None:
    if isinstance(unit, Press):
        return events.Key(unit.key, unit.key if len(unit.key) == 1 else None)
    if isinstance(unit, Pasted):
        return events.Paste(unit.text)
    kind = _MOUSE_EVENTS.get(unit.button)
    return kind(None, unit.x, unit.y, 0, 0, 1, False, False, False) if kind else None


def _driver_class() -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from textual.drivers.linux_driver import LinuxDriver

    class QuietDriver(LinuxDriver):
        def write(self, data: str) -> None:
            if not data.startswith(_UNWANTED):
                super().write(data)

        def run_input_thread(self) -> None:
            keyboard = Keyboard()
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], keyboard.patience or 0.1)[0]:
                    try:
                        data = os.read(self.fileno, 65536)
                    except OSError:
                        data = b""
                    if not data:
                        assert isinstance(self._app, ThriftyApp)
                        self._app.on_hang_up()
                        return
                    units = keyboard.feed(data)
                else:
                    units = keyboard.give_up()
                for event in filter(None, map(_event, units)):
                    if isinstance(event, events.Key):
                        hold_jobs()  # until the app has painted its answer
                    self.send_message(event)

    return QuietDriver
