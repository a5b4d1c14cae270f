"""The row under the panel: buttons, and a bar that shows where the step lies in the search."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.message import Message

from tutor.core.frame import Frame
from tutor.render.terminal import bars
from tutor.render.terminal.buttons import Button, buttons_width, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.session.workspace import Cursor
from tutor.system.jobs import PATIENCE
from tutor.tui.widgets.canvas_view import CanvasView

_SPEED_BUTTONS = (Button("-", "slower"), Button("+", "faster"))
_NARROWEST_BAR = 4  # columns


class _Shown(NamedTuple):
    cursor: Cursor
    frame: Frame
    buttons: Sequence[Button]
    speed: float | None


class Timeline(CanvasView):
    """The buttons that step, and the search's progress bar, which can be clicked and dragged."""

    class StepChosen(Message):
        """The bar was clicked at, or dragged to, the step that has this index."""

        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self) -> None:
        super().__init__(self._draw_timeline)
        self._shown: _Shown | None = None
        self._bar_columns = range(0)  # empty while no bar is drawn
        self._is_drawn_complete = False  # whether the search had ended when the bar was drawn
        self._is_dragging = False

    def show(
        self, cursor: Cursor, frame: Frame, buttons: Sequence[Button], speed: float | None
    ) -> None:
        """Show some buttons, and a frame's place in the cursor's search.

        `speed` is the autoplay's, in steps a second, or None while it is not playing.
        """
        before = self._shown
        self._shown = _Shown(cursor, frame, buttons, speed)
        if before is None or not self._looks_the_same(before, self._shown):
            self.redraw()

    def _looks_the_same(self, before: _Shown, now: _Shown) -> bool:
        """Return whether only the step has changed, by too little to move the bar's knob."""
        has_same_parts = before._replace(frame=now.frame) == now
        if not (has_same_parts and self._bar_columns and self._is_drawn_complete):
            return False
        width = len(self._bar_columns)
        knob_before = _column_of(before.frame.index, now.cursor, width)
        return now.frame.started and knob_before == _column_of(now.frame.index, now.cursor, width)

    def _draw_timeline(self, canvas: Canvas) -> None:
        """Draw the buttons; then a long recording's progress, or why it stopped, or the bar."""
        self._bar_columns = range(0)
        if self._shown is None:
            return
        cursor, frame, buttons, speed = self._shown
        left = draw_buttons(canvas, 1, 0, buttons, canvas.width)
        if buttons:
            left += 1
        right = canvas.width - 1 if speed is None else _draw_speed(canvas, left, speed)
        if right - left < _NARROWEST_BAR:
            return
        if cursor.recording.is_running and cursor.recording.seconds > PATIENCE:
            _draw_recording(canvas, range(left, right), cursor.recording.share or 0)
        elif cursor.problem and frame.started:
            canvas.put(left, 0, canvas.fit(cursor.problem, right - left), Style.ERROR)
        elif frame.started:
            self._bar_columns = range(left, right)
            self._is_drawn_complete = cursor.trace.outcome is not None
            _draw_bar(canvas, self._bar_columns, cursor, frame.index)

    def _choose_step_at(self, x: int) -> None:
        """Post the step that lies at a column of the bar, or at its nearer end."""
        bar = self._bar_columns
        if self._shown and bar:
            share = max(0, min((x - bar.start) / (len(bar) - 1), 1))
            last_step = len(self._shown.cursor.trace) - 1
            self.post_message(self.StepChosen(round(share * last_step)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Start a drag, if the mouse is on the bar or just beside it."""
        self.ensure_drawn()
        bar = self._bar_columns
        if bar and bar.start - 1 <= event.x <= bar.stop:
            self._is_dragging = True
            self.capture_mouse()
            self._choose_step_at(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._is_dragging:
            self._choose_step_at(event.x)

    def on_mouse_up(self) -> None:
        self._is_dragging = False
        self.release_mouse()


def _draw_speed(canvas: Canvas, left: int, speed: float) -> int:
    """Draw the autoplay's speed and its buttons at the right, and return the column before them.

    There they stay under the mouse as the speed changes, and no other button takes their place
    when the autoplay ends.
    """
    buttons_x = canvas.width - 1 - buttons_width(canvas, _SPEED_BUTTONS)
    draw_buttons(canvas, buttons_x, 0, _SPEED_BUTTONS, canvas.width)
    text = f"playing, {speed:g}/s "
    if buttons_x - len(text) < left:
        text = f"{speed:g}/s "
    canvas.put(buttons_x - len(text), 0, text, Style.STRONG)
    return buttons_x - len(text) - 1


def _draw_recording(canvas: Canvas, columns: range, share: float) -> None:
    """Say how much of a long search has been recorded, with a bar if there is room."""
    text = canvas.fit(f"Recording, about {share:.0%} (X stops) ", len(columns))
    x = canvas.put(columns.start, 0, text)
    if columns.stop - x >= _NARROWEST_BAR:
        bars.draw_progress_bar(canvas, Box(x, 0, columns.stop - x, 1), share)


def _column_of(step: int, cursor: Cursor, width: int) -> int:
    """Return the column of a bar of this width at which a step lies."""
    return round(step / max(len(cursor.trace) - 1, 1) * (width - 1))


def _draw_bar(canvas: Canvas, columns: range, cursor: Cursor, step: int) -> None:
    """Draw the bar filled up to a step. It marks the cuts so far; those to come are a surprise."""
    width = len(columns)
    last_step = max(len(cursor.trace) - 1, 1)
    bars.draw_progress_bar(canvas, Box(columns.start, 0, width, 1), step / last_step)
    cuts = cursor.trace.cut_steps
    if len(cuts) > width // 4:
        return
    step_x = _column_of(step, cursor, width)
    for cut in cuts:
        x = _column_of(cut, cursor, width)
        if x < step_x:
            canvas.put(columns.start + x, 0, canvas.glyphs.cut, Style.ERROR)
