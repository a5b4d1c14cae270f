"""A learner's run, beside the right one."""

from collections.abc import Iterable

from textual.widget import Widget

from tutor.codecheck.own_run import Beside
from tutor.drawing import two_runs
from tutor.drawing.canvas import Canvas
from tutor.drawing.marks import Marks
from tutor.search.words import Explanation
from tutor.tui.screens.explore import ExploreScreen
from tutor.tui.screens.page import FIXED_ROWS
from tutor.tui.widgets.canvas_view import CanvasView


class BesideScreen(ExploreScreen):
    """The run belongs to one tree and its settings. On any other this is plain Explore."""

    liked_rows = range(5, 15)  # the strip's rows come from the panel, not from the tree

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
    def marks(self) -> Marks:
        return super().marks._replace(starred=self._beside.own.read or () if self._applies else ())

    def in_full(self) -> Explanation:
        cursor, difference = self.workspace.cursor, self._beside.difference
        if not self._applies or (cursor.index, cursor.selected) != difference[:2]:
            return super().in_full()
        why = difference.why or f"In the right run: {super().in_full().why}"
        return Explanation([difference.deed], why)

    def update(self) -> None:
        if self._strip.display != self._applies:
            self._strip.display = self._applies
        self.fixed_rows = FIXED_ROWS + two_runs.ROWS * self._applies
        super().update()
        self._strip.redraw()

    def _draw_strip(self, canvas: Canvas) -> None:
        two_runs.draw(canvas, self._beside.document.tree, self._beside.own, self._beside.right)
