"""Shows how a tree is read, before it is opened."""

from collections.abc import Callable

from tutor.core.node_rules import rule_at
from tutor.core.run import unsearched_frame
from tutor.core.tree import ROOT, Tree
from tutor.formats.document import Document
from tutor.render.terminal.canvas import Canvas, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.view import draw_tree, is_folded
from tutor.system.jobs import PATIENCE, Job
from tutor.system.text import counted
from tutor.tui.widgets.canvas_view import CanvasView

_FEWEST_TREE_ROWS = 5


class TreePreview(CanvasView):
    """A tree's title, size, notes and picture; or why it cannot be read."""

    def __init__(self) -> None:
        super().__init__(self._draw_preview)
        self.job: Job[Document] | None = None
        self._description = ""

    def show(self, read: Callable[[], Document] | None, description: str = "") -> None:
        """Show a description and, if there is a `read`, what that reads in the background."""
        self._cancel_reading()
        self._description = description
        self.job = None
        if read:
            self.job = Job(read, "Reading").start()
            self.job.wait(0.05)
        self.redraw()

    def on_unmount(self) -> None:
        self._cancel_reading()

    def _cancel_reading(self) -> None:
        if self.job:
            self.job.cancel()

    def _draw_preview(self, canvas: Canvas) -> None:
        """Draw the description with the job's progress, error or facts; and the tree if it fits."""
        job = self.job
        document = None
        paragraphs = [(self._description, Style.PLAIN)]
        if job and job.is_running:
            if job.seconds > PATIENCE:
                paragraphs.append((job.progress(), Style.FAINT))
        elif job and job.problem:
            paragraphs.append((job.problem, Style.ERROR))
        elif job:
            document = job.result()
            paragraphs = [(document.title, Style.STRONG), *paragraphs, *_facts_about(document)]
        top = _draw_paragraphs(canvas, paragraphs)
        if document and canvas.height - top >= _FEWEST_TREE_ROWS:
            picture = Canvas(canvas.width, canvas.height - top, canvas.glyphs)
            frame = unsearched_frame(document.tree, document.settings)
            draw_tree(picture, frame, Highlights(), is_folded(document.tree))
            canvas.paste(picture, 0, top)


def _facts_about(document: Document) -> list[tuple[str, Style]]:
    """Return paragraphs on a document's shape and settings, and on what its reader assumed."""
    summary = f"{describe_shape(document.tree)} · {document.settings.describe()}"
    paragraphs = [(summary, Style.FAINT)]
    paragraphs += [(line, Style.KEY) for line in document.note_lines()]
    mentions_a_flag = any(" --" in note for note in document.notes)
    if mentions_a_flag:
        paragraphs.append(("Here, type a flag after the tree or the file's name.", Style.FAINT))
    return paragraphs


def describe_shape(tree: Tree) -> str:
    """Return a phrase such as `8 leaves, 3 levels deep, MAX at the root`."""
    root = f"{rule_at(tree, ROOT).name} at the root"
    if tree.is_lazy:
        return f"A game, with {root}"
    leaves = counted(tree.leaf_count() or 0, "leaf", "leaves")
    return f"{leaves}, {counted(tree.stored().height, 'level')} deep, {root}"


def _draw_paragraphs(canvas: Canvas, paragraphs: list[tuple[str, Style]]) -> int:
    """Draw paragraphs from the top of the canvas, and return the number of rows that they take."""
    y = 0
    for text, style in paragraphs:
        for line in filter(None, text.split("\n")):
            is_excerpt = line.startswith("  ")  # it has a caret under it, so it must not wrap
            rows = [line] if is_excerpt else canvas.wrap(line, canvas.width - 2)
            for row in rows:
                canvas.put(1, y, row, style)
                y += 1
    return y
