"""A bar that shows where the step on show lies in the search."""

from typing import NamedTuple

from textual import events
from textual.message import Message

from tutor.core.frame import Frame
from tutor.render.terminal import bars
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.session.workspace import Cursor
from tutor.system.jobs import PATIENCE
from tutor.tui.widgets.canvas_view import CanvasView


class _Shown(NamedTuple):
    cursor: Cursor
    frame: Frame
    status: str


class Timeline(CanvasView):
    """The search's progress bar, which can be clicked and dragged."""

    class StepChosen(Message):
        """The bar was clicked at, or dragged to, the step that has this index."""

        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self) -> None:
        super().__init__(self._draw_timeline)
        self._shown: _Shown | None = None
        self._is_dragging = False

    def show(self, cursor: Cursor, frame: Frame, status: str) -> None:
        """Show a frame's place in the cursor's search, with a short status after the bar."""
        self._shown = _Shown(cursor, frame, status)
        self.redraw()

    def _draw_timeline(self, canvas: Canvas) -> None:
        """Draw a long recording's progress, or why the search stopped, or else the bar."""
        if self._shown is None:
            return
        cursor, frame, status = self._shown
        if cursor.recording.is_running and cursor.recording.seconds > PATIENCE:
            share = cursor.recording.share or 0
            x = canvas.put(1, 0, f"Recording, about {share:.0%} (X stops) ")
            bars.draw_progress_bar(canvas, Box(x, 0, canvas.width - 1 - x, 1), share)
        elif cursor.problem and frame.started:
            canvas.put(1, 0, canvas.fit(cursor.problem, canvas.width - 1), Style.ERROR)
        elif frame.started:
            width = canvas.width - 2 - len(status)
            _draw_bar(canvas, cursor, frame.index, width)
            canvas.put(1 + width, 0, status)

    def _choose_step_at(self, x: int) -> None:
        """Post the step that lies at a column of the bar."""
        if self._shown and self._shown.frame.started:
            share = max(0, min((x - 1) / max(self.size.width - 3, 1), 1))
            last_step = len(self._shown.cursor.trace) - 1
            self.post_message(self.StepChosen(round(share * last_step)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._is_dragging = True
        self.capture_mouse()
        self._choose_step_at(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._is_dragging:
            self._choose_step_at(event.x)

    def on_mouse_up(self) -> None:
        self._is_dragging = False
        self.release_mouse()


def _draw_bar(canvas: Canvas, cursor: Cursor, step: int, width: int) -> None:
    """Draw the bar filled up to a step. It marks the cuts so far; those to come are a surprise."""
    last_step = max(len(cursor.trace) - 1, 1)
    bars.draw_progress_bar(canvas, Box(1, 0, width, 1), step / last_step)
    cuts = cursor.trace.cut_steps
    if len(cuts) > width // 4:
        return
    step_x = round(step / last_step * (width - 1))
    for cut in cuts:
        x = round(cut / last_step * (width - 1))
        if x < step_x:
            canvas.put(1 + x, 0, canvas.glyphs.cut, Style.ERROR)
