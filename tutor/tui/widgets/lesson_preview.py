"""What a lesson teaches, its first tree, and where the learner stands with its skills."""

from tutor.core.run import unsearched_frame
from tutor.learning.course.mastery import State
from tutor.learning.course.progress import Progress
from tutor.learning.course.report import lesson_text, skill_detail
from tutor.learning.lessons.loader import first_tree_of, summary_of
from tutor.render.terminal import boxes, prose
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, measure
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.view import draw_tree, is_folded
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.course_bars import draw_lines, skill_bar

_FEWEST_TREE_ROWS = 6
_STATE_STYLES = {State.NEW: Style.FAINT, State.LEARNING: Style.KEY, State.MASTERED: Style.BEST}


class LessonPreview(CanvasView):
    """A box about one bundled lesson."""

    def __init__(self) -> None:
        super().__init__(self._draw_preview)
        self._shown: tuple[str, Progress] | None = None

    def show(self, lesson: str, progress: Progress) -> None:
        """Show the lesson that has this name, with a learner's progress in it."""
        self._shown = lesson, progress
        self.redraw()

    def _draw_preview(self, canvas: Canvas) -> None:
        if self._shown is None:
            return
        name, progress = self._shown
        summary = summary_of(name)
        title = [(f"{summary.number}. {summary.title}", Style.STRONG)]
        box = boxes.draw_box(canvas, 0, canvas.width, boxes.rows_inside(canvas), title)
        if note := lesson_text(progress, name):
            boxes.draw_footnote(canvas, box, [(note, Style.PLAIN)])
        about = [(line, Style.PLAIN) for line in canvas.wrap(summary.about, prose.text_width(box))]
        draw_lines(canvas, box, about)

        skill_rows = _skill_rows(name, progress, box.width - 2)[: max(0, box.height - len(about))]
        for y, row in enumerate(skill_rows, box.bottom - len(skill_rows)):
            canvas.write(box.x + 1, y, canvas.fitted(row, box.width - 2))
        tree_rows = box.height - len(about) - len(skill_rows) - 2
        if tree_rows >= _FEWEST_TREE_ROWS:
            _draw_first_tree(canvas, Box(box.x, box.y + len(about) + 1, box.width, tree_rows), name)


def _skill_rows(lesson: str, progress: Progress, width: int) -> list[Pieces]:
    """Return a row for each skill of a lesson, with what it still needs if there is room."""
    statuses = progress.fed_by(lesson)
    name_width = max(len(status.skill.name) for status in statuses)
    rows = []
    for status in statuses:
        style = _STATE_STYLES[status.state]
        name = (f"{status.skill.name:{name_width}} ", Style.PLAIN)
        row = [name, (f"{skill_bar(status.share)} ", style), (status.state.value, style)]
        detail = (f"  {skill_detail(progress, status)}", Style.FAINT)
        if measure([*row, detail]) <= width:
            row.append(detail)
        elif measure(row) > width:
            del row[1]
        rows.append(row)
    return rows


def _draw_first_tree(canvas: Canvas, box: Box, lesson: str) -> None:
    document = first_tree_of(lesson)
    picture = Canvas(box.width, box.height, canvas.glyphs)
    frame = unsearched_frame(document.tree, document.settings)
    draw_tree(picture, frame, Highlights(), is_folded(document.tree))
    canvas.paste(picture, box.x, box.y)
