"""Where the step on show lies in the search. It can be clicked and dragged."""

from textual import events
from textual.message import Message

from tutor.core.frame import Frame
from tutor.render.terminal import chrome
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.session.cursor import Cursor
from tutor.system.jobs import PATIENCE
from tutor.tui.widgets.canvas_view import CanvasView


class Timeline(CanvasView):
    class Sought(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self) -> None:
        super().__init__(self._draw_bar)
        self._shown: tuple[Cursor, Frame, str] | None = None
        self._is_held = False

    def show(self, cursor: Cursor, frame: Frame, remark: str) -> None:
        self._shown = cursor, frame, remark
        self.redraw()

    def _draw_bar(self, canvas: Canvas) -> None:
        if self._shown is None:
            return
        cursor, frame, remark = self._shown
        if cursor.recording.is_running and cursor.recording.seconds > PATIENCE:
            share = cursor.recording.share or 0
            x = canvas.put(1, 0, f"Recording, about {share:.0%} (X stops) ")
            chrome.bar(canvas, Box(x, 0, canvas.width - 1 - x, 1), share)
        elif cursor.problem and frame.started:
            canvas.put(1, 0, canvas.fit(cursor.problem, canvas.width - 1), Style.ERROR)
        elif frame.started:
            width = canvas.width - 2 - len(remark)
            last, cuts = max(len(cursor.trace) - 1, 1), cursor.trace.cut_steps
            chrome.bar(canvas, Box(1, 0, width, 1), frame.index / last)
            for index in cuts if len(cuts) <= width // 4 else ():
                x = round(index / last * (width - 1))
                if x < round(frame.index / last * (width - 1)):  # those to come are a surprise
                    canvas.put(1 + x, 0, canvas.glyphs.cut, Style.ERROR)
            canvas.put(1 + width, 0, remark)

    def _seek(self, x: int) -> None:
        if self._shown and self._shown[1].started:
            share = max(0, min((x - 1) / max(self.size.width - 3, 1), 1))
            self.post_message(self.Sought(round(share * (len(self._shown[0].trace) - 1))))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._is_held = True
        self.capture_mouse()
        self._seek(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._is_held:
            self._seek(event.x)

    def on_mouse_up(self) -> None:
        self._is_held = False
        self.release_mouse()
