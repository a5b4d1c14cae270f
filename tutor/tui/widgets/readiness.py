"""A box that says whether the learner is ready, and which tricky cases are left."""

from tutor.learning.course.progress import Progress
from tutor.learning.course.report import mock_scores_line, verdict
from tutor.render.terminal import boxes, prose
from tutor.render.terminal.canvas import Canvas, Style
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.course_bars import draw_lines


class Readiness(CanvasView):
    """The verdict on the learner's units, with the details behind it."""

    def __init__(self) -> None:
        super().__init__(self._draw_box)
        self._progress: Progress | None = None

    def show(self, progress: Progress) -> None:
        """Show this progress."""
        self._progress = progress
        self.redraw()

    def _draw_box(self, canvas: Canvas) -> None:
        title = [("Are you ready?", Style.STRONG)]
        box = boxes.draw_box(canvas, 0, canvas.width, boxes.rows_inside(canvas), title)
        if self._progress is None:
            return
        paragraphs = [(verdict(self._progress), Style.STRONG)]
        if scores := mock_scores_line(self._progress):
            paragraphs.append((scores, Style.PLAIN))
        for status in self._progress.course_skills:
            if status.attempts and status.missing_cases:
                heading = f"A drill on {status.skill.name} will test for:"
                paragraphs += [prose.BLANK_LINE, (heading, Style.KEY)]
                paragraphs += [(f"- {case.name}", Style.PLAIN) for case in status.missing_cases]
        lines = [
            (line, style)
            for text, style in paragraphs
            for line in canvas.wrap(text, prose.text_width(box)) or [""]
        ]
        if len(lines) > box.height:
            lines[box.height - 1 :] = [("… press r to read it all", Style.FAINT)]
        draw_lines(canvas, box, lines)
