"""What moves by the clock: stepping automatically, and showing a playout move by move."""

from collections.abc import Callable
from math import ceil

from textual.timer import Timer
from textual.widget import Widget

from tutor.core.frame import Frame
from tutor.core.panels import Playout, find_panel
from tutor.session.workspace import Cursor
from tutor.tui.host import host_of

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 30)  # steps a second
_PLAYOUT_TICK = 0.15  # seconds
_MOST_PLAYOUT_TICKS = 14  # a longer playout shows several moves at each tick


class Autoplay:
    """Steps forward through a search at a steady speed, until its end."""

    def __init__(self, owner: Widget, get_cursor: Callable[[], Cursor]) -> None:
        self._owner = owner
        self._get_cursor = get_cursor
        self._timer: Timer | None = None
        self.speed = 1.0

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def toggle(self) -> None:
        """Play or pause. At the search's end, play it again from the start."""
        if self.is_playing:
            self.stop()
            return
        cursor = self._get_cursor()
        cursor.go(0 if cursor.frame.is_done else cursor.index)
        self._start()

    def _start(self) -> None:
        self._timer = self._owner.set_interval(1 / self.speed, self._step)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def change_speed(self, direction: int) -> None:
        """Take the next faster speed (1) or the next slower (-1), if there is one."""
        index = _SPEEDS.index(self.speed) + direction
        self.speed = _SPEEDS[max(0, min(index, len(_SPEEDS) - 1))]
        if self.is_playing:
            self.stop()
            self._start()

    def _step(self) -> None:
        """Take one step and show it, and stop if it is the last."""
        if not self.is_playing:
            return
        cursor = self._get_cursor()
        app = host_of(self._owner)
        app.attempt(lambda: cursor.step(1))
        if cursor.index >= len(cursor.trace) - 1 and not cursor.recording.is_running:
            self.stop()
        app.update_screens()


class PlayoutAnimation:
    """Shows the moves of an MCTS playout one after another, when its step is reached."""

    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._timer: Timer | None = None
        self._length = 0
        self.moves_shown: int | None = None  # None means all of them

    def follow(self, old: Frame, new: Frame) -> None:
        """Start or stop as the frame changes. Only a single step forward animates a playout."""
        is_same_search = new.trace is old.trace
        if is_same_search and new.index == old.index:
            return
        self._stop()
        if not is_same_search or new.index != old.index + 1:
            return
        if playout := find_panel(new.presenter.panels(), Playout):
            self._length = playout.length
            self.moves_shown = 0
            self._timer = self._owner.set_interval(_PLAYOUT_TICK, self._show_more_moves)

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None
        self.moves_shown = None

    def _show_more_moves(self) -> None:
        if self.moves_shown is None:
            return
        self.moves_shown += ceil(self._length / _MOST_PLAYOUT_TICKS)
        if self.moves_shown >= self._length:
            self._stop()
        host_of(self._owner).update_screens()
