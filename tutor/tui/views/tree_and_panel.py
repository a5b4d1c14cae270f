"""A tree and a panel of text, which share the window's rows between them."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget

from tutor.core.frame import Frame
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.view import panel_rows
from tutor.system.errors import TutorError
from tutor.tui.host import host_of, layout_size
from tutor.tui.widgets.action_view import ActionView, Handlers
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.tree_view import TreeView

_FEWEST_PANEL_ROWS = 2


class TreeAndPanel(Widget, ActionView):
    """Shows a tree that can be panned, with a panel that its screen draws."""

    def __init__(
        self,
        panel: CanvasView,
        other_rows: int,
        preferred_rows: range = range(7, 15),
        is_panel_first: bool = False,
    ) -> None:
        """Make the view.

        `other_rows` is how many of the window's rows go to neither the tree nor the panel. Inside
        its border, the panel wants the first of `preferred_rows`, and can use up to the last.
        """
        super().__init__()
        self.tree_view = TreeView()
        self.panel = panel
        self.other_rows = other_rows
        self.borrowed_rows = 0  # more of them, which a live lab's bar takes for a time
        self.preferred_rows = preferred_rows
        self.is_panel_first = is_panel_first
        self._panel_height = 0

    def compose(self) -> ComposeResult:
        if self.is_panel_first:
            return [self.panel, self.tree_view]
        return [self.tree_view, self.panel]

    def handlers(self) -> Handlers:
        return {
            "pan_left": partial(self.tree_view.pan, across=-1),
            "pan_right": partial(self.tree_view.pan, across=1),
            "pan_up": partial(self.tree_view.pan, down=-1),
            "pan_down": partial(self.tree_view.pan, down=1),
        }

    @property
    def _shared_size(self) -> tuple[int, int]:
        """The columns and rows that the tree and the panel have between them."""
        width, height = self.app.size
        return width, height - self.other_rows - self.borrowed_rows

    @property
    def tree_size(self) -> tuple[int, int]:
        """The columns and rows that the tree is about to have."""
        width, height = self._shared_size
        return width, height - self._panel_height

    def show_tree(self, frame: Frame, highlights: Highlights, is_folded: bool) -> None:
        """Show a frame's tree, and redraw the panel in the rows that the tree can spare."""
        glyphs = host_of(self).glyphs
        try:
            height = panel_rows(
                frame, highlights, is_folded, self._shared_size, glyphs, self.preferred_rows
            )
        except TutorError:  # a user's own game failed; the drawing meets that too, and shows it
            height = self._panel_height or self.preferred_rows.start
        if not self.tree_view.display:
            self.tree_view.display = True
        self.tree_view.show(frame, highlights, is_folded)
        self._show_panel(height)

    def show_only_panel(self) -> None:
        """Hide the tree, and redraw the panel in all the rows."""
        self.tree_view.display = False
        self._show_panel(self._shared_size[1])

    def _show_panel(self, height: int) -> None:
        height = max(_FEWEST_PANEL_ROWS, height)
        if height != self._panel_height:  # only then, because it costs a layout
            self._panel_height = height
            self.panel.styles.height = height
        self.panel.redraw()

    def blank_panel(self) -> Canvas:
        """Return an empty canvas of the size that the panel is about to have, to measure text."""
        return Canvas(layout_size(self).width, self._panel_height, host_of(self).glyphs)
