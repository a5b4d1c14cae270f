"""How a tree was read, before it is opened. The reading goes on in the background."""

from collections.abc import Callable

from tutor.core.frame import BEFORE_START, Frame
from tutor.core.run import empty_trace
from tutor.core.tree import ROOT
from tutor.formats.document import Document
from tutor.render.terminal.canvas import Canvas, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.view import draw_tree, is_folded
from tutor.system.jobs import PATIENCE, Job
from tutor.system.text import counted
from tutor.tui.widgets.canvas_view import CanvasView

_FEWEST_ROWS = 5


def _shape(document: Document) -> str:
    tree, start = document.tree, f"{document.tree.kinds[ROOT].name} at the root"
    if tree.is_lazy:
        return f"A game, with {start}"
    leaves = counted(tree.leaf_count() or 0, "leaf", "leaves")
    return f"{leaves}, {counted(tree.stored().height, 'level')} deep, {start}"


class Preview(CanvasView):
    def __init__(self) -> None:
        super().__init__(self._draw_preview)
        self.job: Job[Document] | None = None
        self._about = ""

    def show(self, read: Callable[[], Document] | None, about: str = "") -> None:
        if self.job:
            self.job.cancel()
        self.job, self._about = Job(read, "Reading").start() if read else None, about
        if self.job:
            self.job.wait(0.05)
        self.redraw()

    def on_unmount(self) -> None:
        if self.job:
            self.job.cancel()

    def _draw_preview(self, canvas: Canvas) -> None:
        job, document = self.job, None
        texts = [(self._about, Style.PLAIN)]
        if job and job.is_running:
            texts.append((job.progress() if job.seconds > PATIENCE else "", Style.FAINT))
        elif job and job.problem:
            texts.append((job.problem, Style.ERROR))
        elif job:
            document = job.result()
            facts = f"{_shape(document)} · {document.settings.describe()}"
            texts = [(document.title, Style.STRONG), *texts, (facts, Style.FAINT)]
            texts += [(line, Style.KEY) for line in document.note_lines()]
            if any(" --" in note for note in document.notes):
                texts.append(("Here, type a flag after the tree or the file's name.", Style.FAINT))
        y = 0
        for text, ink in texts:
            for line in filter(None, text.split("\n")):
                is_excerpt = line.startswith("  ")  # with a caret under it
                for part in [line] if is_excerpt else canvas.wrap(line, canvas.width - 2):
                    canvas.put(1, y, part, ink)
                    y += 1
        if document and canvas.height - y >= _FEWEST_ROWS:
            picture = Canvas(canvas.width, canvas.height - y, canvas.glyphs)
            frame = Frame.at(empty_trace(document.tree, document.settings), BEFORE_START)
            draw_tree(picture, frame, Highlights(), is_folded(document.tree))
            canvas.paste(picture, 0, y)
