"""A learner's run, beside the right one."""

from collections.abc import Iterable

from textual.widget import Widget

from tutor.codecheck.own_run import Beside
from tutor.core.presenter import Explanation
from tutor.render.terminal import two_runs
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.highlights import Highlights
from tutor.tui.screens.explore import ExploreScreen
from tutor.tui.screens.page import FIXED_ROWS
from tutor.tui.widgets.canvas_view import CanvasView

_ROOMY = 26  # rows


class BesideScreen(ExploreScreen):
    """The run belongs to one tree and its settings. On any other this is plain Explore."""

    def __init__(self, beside: Beside) -> None:
        super().__init__()
        self._beside, self._strip = beside, CanvasView(self._draw_strip, id="runs")

    def body(self) -> Iterable[Widget]:
        tree, *rest = super().body()
        yield from (tree, self._strip, *rest)

    @property
    def _applies(self) -> bool:
        return self.workspace.document is self._beside.document

    @property
    def marks(self) -> Highlights:
        return super().marks._replace(starred=self._beside.own.read or () if self._applies else ())

    def in_full(self) -> Explanation:
        cursor, difference = self.workspace.cursor, self._beside.difference
        if not self._applies or (cursor.index, cursor.selected) != difference[:2]:
            return super().in_full()
        why = difference.why or f"In the right run: {super().in_full().why}"
        return Explanation([difference.deed], why)

    @property
    def _is_cramped(self) -> bool:
        """Then the strip takes the rows of the places and the timeline, so that the smallest tree
        with a deep cut is still whole at 80x24."""
        return self._applies and self.app.size.height < _ROOMY

    @property
    def _counts_beside_places(self) -> bool:
        return super()._counts_beside_places and not self._is_cramped

    def update(self) -> None:
        is_roomy = not self._is_cramped
        shown = (self._strip, self._applies), (self.place_bar, is_roomy), (self.timeline, is_roomy)
        for widget, is_shown in shown:
            if widget.display != is_shown:
                widget.display = is_shown
        self.fixed_rows = FIXED_ROWS + (two_runs.ROWS if self._applies and is_roomy else 0)
        super().update()
        self._strip.redraw()

    def _draw_strip(self, canvas: Canvas) -> None:
        two_runs.draw(canvas, self._beside.document.tree, self._beside.own, self._beside.right)
