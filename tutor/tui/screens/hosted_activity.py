"""The projected screen while a class answers: the tree, and totals with no names."""

from tutor.classroom.live.work import LabPoll
from tutor.core.presenter import Explanation
from tutor.render.terminal import bars, boxes, chart, prose
from tutor.render.terminal.buttons import Button, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.prose import TextLines
from tutor.render.terminal.view import is_folded
from tutor.session.actions.hosting import hosted_lab
from tutor.session.actions.table import HOSTED_ACTIVITY
from tutor.session.hosted_activity import HostedActivity
from tutor.tui.dialogs.class_table import show_class_table
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.tree_and_panel import TreeAndPanel
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView

_OTHER_ROWS = 2  # the heading and the footer
_FEWEST_BARS = 3  # they come before the sentences
_BUTTONS = (Button("Reveal", "reveal"), Button("Go on", "go_on"))


class HostedActivityScreen(BaseScreen):
    """Shows how many have answered and, once that is revealed, what they answered."""

    SECTIONS = HOSTED_ACTIVITY
    HAS_PLACE_BAR = False

    view: TreeAndPanel

    def __init__(self, activity: HostedActivity) -> None:
        super().__init__()
        self._activity = activity
        panel = CanvasView(self._draw_panel, id="panel")
        self.view = TreeAndPanel(panel, _OTHER_ROWS, preferred_rows=range(7, 11))
        self.say("\n".join(hosted_lab(self).lecture.take_notes()))

    def handlers(self) -> Handlers:
        return {
            "class_table": lambda: show_class_table(self.app, hosted_lab(self)),
            "read": lambda: self.show_text("The totals", self._activity.lines()),
        }

    def update_view(self) -> None:
        super().update_view()
        frame, highlights = self._activity.picture()
        self.view.show_tree(frame, highlights, is_folded(frame.tree))

    def draw_heading(self, canvas: Canvas) -> None:
        work = self._activity.work
        title = "The class predicts" if isinstance(work, LabPoll) else self._activity.title
        settings = work.document.settings
        bars.draw_heading(canvas, title, settings.describe(), [], settings.describe(is_brief=True))

    def _draw_panel(self, canvas: Canvas) -> None:
        """Draw a poll's question, the chart, and as many of the remarks as fit."""
        activity = self._activity
        title = [(activity.headline, Style.STRONG)]
        box = boxes.draw_box(canvas, 0, canvas.width, boxes.rows_inside(canvas), title)
        draw_buttons(canvas, box.x + 1, box.bottom, self.available_buttons(_BUTTONS), box.right)
        question: TextLines = []
        if isinstance(activity.work, LabPoll):
            question = [(line, Style.STRONG) for line in canvas.wrap(activity.title, box.width - 2)]
        prose.draw_text(canvas, box, question)
        box = _below(box, len(question))
        if box.height < 1:
            return
        remarks = prose.lines_in(canvas, box, Explanation([], "\n".join(activity.remarks())))
        rows = min(box.height, max(_FEWEST_BARS, box.height - len(remarks)))
        shown_bars = chart.at_most(activity.bars(), rows)
        chart.draw_chart(canvas, box, shown_bars, activity.bar_total)
        has_room_for_a_gap = len(shown_bars) + len(remarks) < box.height
        box = _below(box, len(shown_bars) + 1 if has_room_for_a_gap else len(shown_bars))
        if box.height > 0:
            prose.draw_text(canvas, box, remarks)


def _below(box: Box, rows: int) -> Box:
    """Return what is left of a box under its first rows."""
    return box._replace(y=box.y + rows, height=box.height - rows)
