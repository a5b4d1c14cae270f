"""Stepping by the clock."""

from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget

from tutor.session.cursor import Cursor
from tutor.tui.host import host

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 30)  # steps a second


class Autoplay:
    def __init__(self, owner: Widget, cursor: Callable[[], Cursor]) -> None:
        self._owner, self._cursor = owner, cursor
        self._timer: Timer | None = None
        self.speed = 1.0

    @property
    def is_on(self) -> bool:
        return self._timer is not None

    def toggle(self) -> None:
        if self.is_on:
            self.stop()
            return
        cursor = self._cursor()
        cursor.go(0 if cursor.frame.is_done else cursor.index)
        self._start()

    def _start(self) -> None:
        self._timer = self._owner.set_interval(1 / self.speed, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def change_speed(self, by: int) -> None:
        self.speed = _SPEEDS[max(0, min(_SPEEDS.index(self.speed) + by, len(_SPEEDS) - 1))]
        if self.is_on:
            self.stop()
            self._start()

    def _tick(self) -> None:
        if not self.is_on:
            return
        cursor, app = self._cursor(), host(self._owner)
        app.attempt(lambda: cursor.step(1))
        if cursor.index >= len(cursor.trace) - 1 and not cursor.recording.is_running:
            self.stop()
        app.update_views()
