"""A learner's run of a search, drawn beside the right one."""

from tutor.codecheck.own_run import ComparedRuns
from tutor.core.presenter import Explanation
from tutor.render.terminal import two_runs
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.highlights import Highlights
from tutor.session.workspace import Workspace
from tutor.tui.widgets.canvas_view import CanvasView


class RunComparison(CanvasView):
    """A strip that compares the leaves that a learner's program read with the right ones."""

    ROWS = two_runs.ROWS

    def __init__(self, runs: ComparedRuns) -> None:
        super().__init__(self._draw_runs, id="runs")
        self._runs = runs

    def applies_to(self, workspace: Workspace) -> bool:
        """Return whether the workspace still has the tree and settings that the runs were on."""
        return workspace.document is self._runs.document

    def with_leaves_starred(self, highlights: Highlights) -> Highlights:
        """Return the highlights with a star on each leaf that the learner's program read."""
        return highlights._replace(starred=self._runs.own.read or ())

    def explain(self, workspace: Workspace, usual: Explanation) -> Explanation:
        """Return how the runs differ, if the cursor is at that point; or else the usual text."""
        cursor = workspace.cursor
        difference = self._runs.difference
        if (cursor.index, cursor.selected) != difference[:2]:
            return usual
        return Explanation(
            [difference.sentence], difference.why or f"In the right run: {usual.why}"
        )

    def _draw_runs(self, canvas: Canvas) -> None:
        two_runs.draw_two_runs(canvas, self._runs.document.tree, self._runs.own, self._runs.right)
