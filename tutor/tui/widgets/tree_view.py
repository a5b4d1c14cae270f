"""The tree. It can be panned, and tells its screen of a click on a node."""

from textual import events
from textual.geometry import Offset
from textual.message import Message

from tutor.core.frame import Frame
from tutor.core.tree import NO_NODE, ROOT
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.painter import Panning
from tutor.render.terminal.view import draw_tree
from tutor.system.errors import TutorError
from tutor.tui.widgets.canvas_view import CanvasView

_ROWS_PER_LEVEL = 3
_WHEEL_COLUMNS = 8


class TreeView(CanvasView):
    class NodeClicked(Message):
        def __init__(self, node: int, part: str) -> None:
            super().__init__()
            self.node, self.part = node, part

    def __init__(self) -> None:
        super().__init__(self._draw_tree)
        self._shown: tuple[Frame, Highlights, bool] | None = None
        self._panning = Panning()
        self._pan, self._anchor, self._clicked = (0, 0), NO_NODE, NO_NODE
        self._drag: tuple[Offset, tuple[int, int]] | None = None

    def show(self, frame: Frame, marks: Highlights, is_folded: bool) -> None:
        """A step or a new selection brings the view back to it. A click leaves it where it is."""
        if self._shown:
            old, old_marks, was_folded = self._shown
            is_same_step = (old.trace, old.index, was_folded) == (
                frame.trace,
                frame.index,
                is_folded,
            )
            if not is_same_step or marks.selected not in (old_marks.selected, self._clicked):
                self._pan, self._anchor, self._clicked = (0, 0), NO_NODE, NO_NODE
        self._shown = frame, marks, is_folded
        self.redraw()

    def _draw_tree(self, canvas: Canvas) -> None:
        if self._shown:
            frame, marks, is_folded = self._shown
            marks = marks._replace(pan=self._pan, anchor=self._anchor)
            self._panning = draw_tree(canvas, frame, marks, is_folded)

    @property
    def panning(self) -> Panning:
        return self._panning if self.canvas else Panning()

    def pan(self, across: int, down: int) -> None:
        """By a third of the view, or by a level."""
        if not (self.panning.is_wide if across else self.panning.is_tall):
            is_folded = self._shown and self._shown[2]
            raise TutorError(
                f"There is no more of this {'folded ' if is_folded else ''}tree that way."
            )
        self._pan_from(self.panning.taken, across * (self.size.width // 3), down)

    def _pan_from(self, start: tuple[int, int], columns: int, levels: int) -> None:
        self._pan = start[0] + columns, start[1] + levels
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._drag = event.screen_offset, self.panning.taken
        self.capture_mouse()
        if self._shown and (target := self.target_at(event)):
            frame, marks, is_folded = self._shown
            if self._anchor == NO_NODE:
                placed_by = marks.selected, marks.asked, frame.current, ROOT
                self._anchor = next(each for each in placed_by if each != NO_NODE)
            if is_folded:  # its page follows the selection
                self._pan = (0, 0)
            self._clicked = target.number
            self.post_message(self.NodeClicked(target.number, target.part))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._drag:
            columns, rows = self._drag[0] - event.screen_offset
            self._pan_from(self._drag[1], columns, int(rows / _ROWS_PER_LEVEL))

    def on_mouse_up(self) -> None:
        self._drag = None
        self.release_mouse()

    def _wheel(self, event: events.MouseEvent, direction: int) -> None:
        """A tree that is all in sight leaves the wheel to its screen."""
        taken, is_wide, is_tall = self.panning
        if is_wide or is_tall:
            event.stop()
            self._pan_from(taken, *((direction * _WHEEL_COLUMNS, 0) if is_wide else (0, direction)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._wheel(event, -1)
