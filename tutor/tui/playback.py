"""Showing a playout's moves one after another, when its step is reached."""

from textual.timer import Timer
from textual.widget import Widget

from tutor.core.frame import Frame
from tutor.core.panels import Playout, find_panel
from tutor.tui.host import host

_BEAT = 0.15  # seconds
_MOST_BEATS = 14


class Playback:
    def __init__(self, owner: Widget) -> None:
        self._owner, self._length = owner, 0
        self._timer: Timer | None = None
        self.played: int | None = None  # None: all of them

    def follow(self, old: Frame, new: Frame) -> None:
        """Only a step forwards plays it; any other way there shows its end."""
        if (old.trace, old.index) == (new.trace, new.index):
            return
        self._stop()
        if (
            new.trace is old.trace
            and new.index == old.index + 1
            and (playout := find_panel(new.presenter.panels(), Playout))
        ):
            self._length, self.played = playout.length, 0
            self._timer = self._owner.set_interval(_BEAT, self._tick)

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.played = None

    def _tick(self) -> None:
        if self.played is not None:
            self.played += -(-self._length // _MOST_BEATS)
            if self.played >= self._length:
                self._stop()
            host(self._owner).update_views()
