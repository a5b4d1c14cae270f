"""A page with a tree above a panel, which can be panned."""

from collections.abc import Iterable

from textual.widget import Widget

from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.view import panel_rows
from tutor.system.errors import TutorError
from tutor.tui.host import layout_size
from tutor.tui.screens.page import FIXED_ROWS, Page
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.tree_view import TreeView


class TreePage(Page):
    has_legend = True
    fixed_rows = FIXED_ROWS
    liked_rows = range(7, 15)  # inside the panel

    def __init__(self) -> None:
        super().__init__()
        self.tree_view, self.panel = TreeView(), CanvasView(self.draw_panel, id="panel")
        self._panel_rows = 0

    def body(self) -> Iterable[Widget]:
        yield from (self.tree_view, self.panel)

    def draw_panel(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def in_full(self) -> Explanation:
        """The panel's words."""
        raise NotImplementedError

    def show_tree(self, frame: Frame, marks: Highlights, is_folded: bool) -> None:
        room = self.app.size.width, self.app.size.height - self.fixed_rows
        try:
            rows = max(
                2, panel_rows(frame, marks, is_folded, room, self.tutor.glyphs, self.liked_rows)
            )
        except TutorError:  # in a user's own game; the drawing meets it too, and shows it
            rows = self._panel_rows or self.liked_rows.start
        self.tree_view.show(frame, marks, is_folded)
        self._show_panel(rows)

    def fill_with_the_panel(self) -> None:
        """Give the panel all the rows, where there is no tree to show."""
        self._show_panel(max(2, self.app.size.height - self.fixed_rows))

    def _show_panel(self, rows: int) -> None:
        if rows != self._panel_rows:  # only then, because it costs a layout
            self._panel_rows, self.panel.styles.height = rows, rows
        self.panel.redraw()

    @property
    def tree_room(self) -> tuple[int, int]:
        return self.app.size.width, self.app.size.height - self.fixed_rows - self._panel_rows

    def blank_panel(self) -> Canvas:
        """Of the size that the panel is about to have, to measure things by."""
        return Canvas(layout_size(self).width, self._panel_rows, self.tutor.glyphs)

    def do_read(self, _: str) -> None:
        working, why, _follows = self.in_full()
        self.read("The panel in full", [*working, "", why] if working else [why])

    def do_pan_left(self, _: str) -> None:
        self.tree_view.pan(-1, 0)

    def do_pan_right(self, _: str) -> None:
        self.tree_view.pan(1, 0)

    def do_pan_up(self, _: str) -> None:
        self.tree_view.pan(0, -1)

    def do_pan_down(self, _: str) -> None:
        self.tree_view.pan(0, 1)
