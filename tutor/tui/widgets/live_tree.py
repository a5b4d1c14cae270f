"""Shows a tree as it is being typed."""

from collections.abc import Callable

from textual import events
from textual.message import Message

from tutor.core.frame import Frame
from tutor.core.run import unsearched_frame
from tutor.formats.document import Document
from tutor.render.terminal.canvas import Canvas, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.view import draw_tree, is_folded
from tutor.system.jobs import PATIENCE, Job
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.tree_preview import describe_shape

_STATUS_ROWS = 2


class LiveTree(CanvasView):
    """The last tree that could be read, over its size or why the text is now unreadable."""

    class NodeClicked(Message):
        """A node of the picture was clicked."""

        def __init__(self, depth: int, is_leaf: bool) -> None:
            super().__init__()
            self.depth = depth
            self.is_leaf = is_leaf

    def __init__(self) -> None:
        super().__init__(self._draw_live_tree)
        self.job: Job[Document] | None = None
        self._document: Document | None = None
        self._frame: Frame | None = None

    def show(self, read: Callable[[], Document]) -> None:
        """Start to read a tree in the background, and show it once it has been read."""
        if self.job:
            self._take_result()
            self.job.cancel()
        self.job = Job(read, "Reading").start()
        self.job.wait(0.05)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        target = self.target_at(event, "")
        if target and self._frame:
            tree = self._frame.tree
            node = target.number
            self.post_message(self.NodeClicked(tree.depths[node], tree.is_leaf(node)))

    def on_unmount(self) -> None:
        if self.job:
            self.job.cancel()

    @property
    def document(self) -> Document | None:
        """The latest tree that has been read."""
        self._take_result()
        return self._document

    @property
    def problem(self) -> str:
        """Why the latest text cannot be read, without the excerpt and the advice for a file."""
        if not (self.job and self.job.problem):
            return ""
        first_line = self.job.problem.partition("\n")[0]
        return first_line.replace("line 1, column", "At character", 1)

    def _take_result(self) -> None:
        job = self.job
        if job and not (job.is_running or job.problem) and job.result() is not self._document:
            self._document = job.result()
            self._frame = None

    def _draw_live_tree(self, canvas: Canvas) -> None:
        document = self.document
        tree_rows = canvas.height - _STATUS_ROWS
        if document:
            self._frame = self._frame or unsearched_frame(document.tree, document.settings)
            picture = Canvas(canvas.width, max(tree_rows, 0), canvas.glyphs)
            draw_tree(picture, self._frame, Highlights(), is_folded(document.tree))
            if self.problem:  # so that it is not taken for a picture of the present text
                for y, line in enumerate(picture.lines()):
                    canvas.put(0, y, line, Style.FAINT)
            else:
                canvas.paste(picture, 0, 0)
        text, style = self._status()
        rows = canvas.wrap(text, canvas.width - 2)
        for y, row in enumerate(rows, canvas.height - len(rows)):
            canvas.put(0, y, " " * canvas.width)
            canvas.put(1, y, row, style)

    def _status(self) -> tuple[str, Style]:
        """Return a sentence on how the text was read, and its style."""
        job = self.job
        document = self.document
        if job and job.is_running and job.seconds > PATIENCE:
            return job.progress(), Style.FAINT
        if self.problem:
            return self.problem, Style.ERROR
        if document is None:
            return "", Style.PLAIN
        summary = f"{describe_shape(document.tree)} · {document.settings.describe(is_brief=True)}"
        if document.notes:
            return f"{summary}. {document.notes[0]}", Style.PLAIN
        return summary, Style.FAINT
