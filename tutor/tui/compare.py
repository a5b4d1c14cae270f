"""The comparison of the open tree, worked out in the background."""

from tutor.drawing.canvas import Canvas, Ink
from tutor.explain.chart import chart
from tutor.formats.document import Document
from tutor.search.comparison import compare
from tutor.system.jobs import Job, Pause
from tutor.tui.dialogs import Reader, Styled
from tutor.tui.shell import Shell


class ComparePage(Reader):
    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, "Compare", self._table)
        self._chart: list[str] = []
        self._is_waiting = True

        def work(pause: Pause) -> None:
            self._chart = chart(compare(document.tree, document.settings, pause), document.title)

        self._job = Job(work).start()
        self._job.wait(0.05)

    def _table(self, canvas: Canvas) -> list[Styled]:
        self._is_waiting = self._job.is_running
        if not self._chart:
            news = self._job.problem or "Searching in every order… (q stops)"
            return [[(line, Ink.PLAIN)] for line in canvas.wrap(news, canvas.width - 2)]
        advice = "Back on the tree, b reorders it best first and B worst first."
        lines = [*self._chart, "", advice]
        return [[(canvas.fit(line, canvas.width - 1), Ink.PLAIN)] for line in lines]

    def wake_after(self) -> float | None:
        return 0.1 if self._is_waiting else None

    def do_close(self) -> None:
        self._job.cancel()
        super().do_close()
