"""The rows that say what to do next, and by what rule a skill is mastered."""

from tutor.learning.course.mastery import BRIEF_RULE
from tutor.learning.course.recommendation import Recommendation
from tutor.learning.course.report import RULES
from tutor.render.terminal.buttons import Button, buttons_width, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.prose import TextLines
from tutor.tui.host import host_of, layout_size
from tutor.tui.widgets.canvas_view import CanvasView

START = Button("Start", "recommended")

_KEY_NOTE = "press c"
_BAR_WIDTH = 10
_FEWEST_ROWS_FOR_THE_BRIEF_RULE = 20
_FEWEST_ROWS_FOR_ALL_RULES = 40


def skill_bar(share: float) -> str:
    """Return a bar that is filled to this share, and is full only at 1."""
    return ("▆" * int(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, "▁")


def recommendation_lines(canvas: Canvas, recommendation: Recommendation, width: int) -> TextLines:
    """Return what to do next, and under that the reason, as lines of at most this width."""
    what = canvas.wrap(f"Next: {recommendation.what}.", width)
    reason = canvas.wrap(recommendation.reason, width)
    return [(line, Style.BEST) for line in what] + [(line, Style.PLAIN) for line in reason]


def draw_lines(canvas: Canvas, box: Box, lines: TextLines) -> None:
    """Write as many lines as fit in a box, a column in from its left."""
    for y, (line, style) in enumerate(lines[: box.height], box.y):
        canvas.put(box.x + 1, y, line, style)


class _WrappedRows(CanvasView):
    """Some text across the window, which takes as many rows as it needs."""

    def __init__(self) -> None:
        super().__init__(self._draw_rows)

    def _lines(self, canvas: Canvas) -> TextLines:
        raise NotImplementedError

    def _draw_rows(self, canvas: Canvas) -> None:
        draw_lines(canvas, Box(0, 0, canvas.width, canvas.height), self._lines(canvas))

    def fit_and_redraw(self) -> None:
        """Take the rows that the text needs at the window's width, and draw it again."""
        blank = Canvas(layout_size(self).width, 0, host_of(self).glyphs)
        self.styles.height = len(self._lines(blank))
        self.redraw()


class NextBar(_WrappedRows):
    """The recommendation with its reason, and a button that starts it."""

    recommendation: Recommendation | None = None

    def _lines(self, canvas: Canvas) -> TextLines:
        if self.recommendation is None:
            return []
        width = canvas.width - buttons_width(canvas, [START]) - len(_KEY_NOTE) - 5
        return recommendation_lines(canvas, self.recommendation, width)

    def _draw_rows(self, canvas: Canvas) -> None:
        super()._draw_rows(canvas)
        widest = max((len(line) for line, _ in self._lines(canvas)), default=0)
        x = draw_buttons(canvas, widest + 3, 0, [START], canvas.width)
        canvas.put(x, 0, _KEY_NOTE, Style.FAINT)


class RuleBar(_WrappedRows):
    """The rule for mastery: in full in a tall window, and otherwise in brief."""

    def _lines(self, canvas: Canvas) -> TextLines:
        height = layout_size(self).height
        if height < _FEWEST_ROWS_FOR_THE_BRIEF_RULE:
            return []
        text = RULES
        if height < _FEWEST_ROWS_FOR_ALL_RULES:
            text = f"{BRIEF_RULE} Press r for the whole rule."
        return [(line, Style.FAINT) for line in canvas.wrap(text, canvas.width - 2)]
