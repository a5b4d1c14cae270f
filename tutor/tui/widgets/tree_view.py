"""The picture of the tree."""

from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message

from tutor.core.frame import Frame
from tutor.core.tree import NO_NODE, ROOT
from tutor.render.terminal.canvas import Canvas, Target
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.painter import Panning
from tutor.render.terminal.view import draw_tree
from tutor.system.errors import TutorError
from tutor.tui.host import host_of
from tutor.tui.widgets.canvas_view import CanvasView

_ROWS_PER_LEVEL = 3
_WHEEL_COLUMNS = 8
_DOUBLE_CLICK_SECONDS = 0.5

_Pan = tuple[int, int]  # columns to the right, and levels down


class _Shown(NamedTuple):
    frame: Frame
    highlights: Highlights
    is_folded: bool


class _Drag(NamedTuple):
    """The start of a drag: the mouse's place, and how far the tree was panned then."""

    start: Offset
    pan: _Pan


class _Click(NamedTuple):
    """A click on a node, which the next one may make a double click."""

    time: float
    cell: Offset
    node: int


class TreeView(CanvasView):
    """Draws one frame's tree, which can be panned by keys, by dragging and by the wheel.

    It is not a `ScrollView`, because a tree is drawn afresh for each offset, with the levels' names
    and the ancestors kept in sight. Painting it through the compositor made a step 45% slower.
    """

    class NodeClicked(Message):
        """A node was clicked. `part` names the piece of its drawing, such as its edge.

        `is_double` says that this is the second click of a double click.
        """

        def __init__(self, node: int, part: str, is_double: bool = False) -> None:
            super().__init__()
            self.node = node
            self.part = part
            self.is_double = is_double

    def __init__(self) -> None:
        super().__init__(self._draw_tree)
        self._last_click: _Click | None = None
        self._shown: _Shown | None = None
        self._last_panning = Panning()
        self._drag: _Drag | None = None
        self._reset_pan()

    def _reset_pan(self) -> None:
        """Let the view follow the search and the selection again."""
        self._pan: _Pan = (0, 0)
        self._anchor_node = NO_NODE  # after a click, the node that the view stays placed by
        self._clicked_node = NO_NODE
        self._is_panned = False

    def show(self, frame: Frame, highlights: Highlights, is_folded: bool) -> None:
        """Show a frame. A step or a new selection undoes any panning, but a click does not."""
        if old := self._shown:
            is_same_step = old.frame.trace is frame.trace and old.frame.index == frame.index
            is_same_selection = highlights.selected in (old.highlights.selected, self._clicked_node)
            if is_same_step and highlights.exam:  # a sheet stays where it is, if it can
                if highlights != old.highlights:
                    self._pan = self.panning.taken
                    self._is_panned = False
            elif not (is_same_step and is_same_selection and old.is_folded == is_folded):
                self._reset_pan()
        self._shown = _Shown(frame, highlights, is_folded)
        self.redraw()

    def _draw_tree(self, canvas: Canvas) -> None:
        if self._shown:
            frame, highlights, is_folded = self._shown
            highlights = highlights._replace(
                pan=self._pan, anchor=self._anchor_node, is_panned=self._is_panned
            )
            self._last_panning = draw_tree(canvas, frame, highlights, is_folded)

    @property
    def panning(self) -> Panning:
        """How far the picture is panned, and in which directions it can be."""
        self.ensure_drawn()
        return self._last_panning

    def region_of(self, node: int) -> Region:
        """Return where on the screen a node is drawn, or the view's first row if it is not."""
        rows = [
            Region(target.columns.start, target.y, len(target.columns), 1)
            for target in self.canvas.targets
            if target.number == node and not target.part
        ]
        region = Region.from_union(rows) if rows else Region(0, 0, self.size.width, 1)
        return region.translate(self.region.offset)

    def pan(self, across: int = 0, down: int = 0) -> None:
        """Pan by thirds of the view's width, or by levels.

        Raise TutorError if the whole tree is in sight in that direction.
        """
        can_pan = self.panning.is_wide if across else self.panning.is_tall
        if not can_pan:
            tree = "folded tree" if self._shown and self._shown.is_folded else "tree"
            raise TutorError(f"There is no more of this {tree} that way.")
        self._pan_from(self.panning.taken, columns=across * (self.size.width // 3), levels=down)

    def _pan_from(self, start: _Pan, columns: int = 0, levels: int = 0) -> None:
        """Pan to so many columns and levels from a starting offset."""
        self._pan = start[0] + columns, start[1] + levels
        self._is_panned = True
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Start a drag. If a node is under the mouse, post it and hold the view still."""
        target = self.target_at(event)
        first_click = self._last_click
        self._last_click = None
        if first_click and self._is_second_click(first_click, event, target):
            self.post_message(self.NodeClicked(first_click.node, "", is_double=True))
            return
        self._drag = _Drag(event.screen_offset, self.panning.taken)
        self.capture_mouse()
        if self._shown is None or target is None:
            return
        if not target.part:
            self._last_click = _Click(host_of(self).input_time, event.screen_offset, target.number)
        frame, highlights, is_folded = self._shown
        if self._anchor_node == NO_NODE:
            candidates = highlights.selected, highlights.asked, frame.current, ROOT
            self._anchor_node = next(node for node in candidates if node != NO_NODE)
        if is_folded:  # a folded tree's page follows the selection
            self._pan = (0, 0)
        self._clicked_node = target.number
        self.post_message(self.NodeClicked(target.number, target.part))

    def _is_second_click(
        self, first: _Click, event: events.MouseDown, target: Target | None
    ) -> bool:
        """Return whether a click soon follows another, on the same node or in the same cell.

        The cell counts because selecting a node may turn a folded tree's page.
        """
        is_on_the_node = target is not None and not target.part and target.number == first.node
        is_soon = host_of(self).input_time - first.time <= _DOUBLE_CLICK_SECONDS
        return is_soon and (is_on_the_node or event.screen_offset == first.cell)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._drag:
            columns, rows = self._drag.start - event.screen_offset
            self._pan_from(self._drag.pan, columns, levels=int(rows / _ROWS_PER_LEVEL))

    def on_mouse_up(self) -> None:
        self._drag = None
        self.release_mouse()

    def _pan_by_wheel(self, event: events.MouseEvent, direction: int) -> None:
        """Pan one notch. A tree that is all in sight leaves the event to its screen."""
        panning = self.panning
        if panning.is_wide:
            event.stop()
            self._pan_from(panning.taken, columns=direction * _WHEEL_COLUMNS)
        elif panning.is_tall:
            event.stop()
            self._pan_from(panning.taken, levels=direction)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._pan_by_wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._pan_by_wheel(event, -1)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._pan_by_wheel(event, 1)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._pan_by_wheel(event, -1)
