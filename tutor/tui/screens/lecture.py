"""A lecture: the tree as large as it will go, and one box of text."""

from collections.abc import Sequence

from tutor.render.terminal import boxes, panel
from tutor.render.terminal.canvas import Canvas, Pieces, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.panes import Panes
from tutor.session.actions.table import LECTURE
from tutor.session.lecture import Lecture
from tutor.session.workspace import Workspace
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.stepping import SteppingView
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView


class LectureScreen(BaseScreen):
    """Presents trees and lessons to a class, step by step, with a clicker's few keys."""

    SECTIONS = LECTURE
    HAS_PLACE_BAR = False
    WHEEL_ACTIONS = ("back", "next")

    view: SteppingView

    def __init__(self, lecture: Lecture) -> None:
        super().__init__()
        self._lecture = lecture
        panel_view = CanvasView(self._draw_panel, id="panel")
        self.view = SteppingView(
            self, lecture.workspace, panel_view, get_highlights=self._highlights
        )
        self.view.other_rows = 3  # the heading, the timeline and the footer
        self.view.preferred_rows = range(6, 8)
        self.say("\n".join(lecture.notes))

    @property
    def workspace(self) -> Workspace:
        return self.view.workspace

    def open_nodes(self) -> Sequence[int] | None:
        """Return the nodes whose children are on show, or None if the tree has no folds."""
        return self.view.open_nodes()

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that an action is meant for, which is the selected one, and its text."""
        return self.workspace.cursor.selected, text

    def handlers(self) -> Handlers:
        lecture = self._lecture
        return {
            "next": lecture.forward,
            "back": lecture.back,
            "next_slide": lambda: lecture.turn_to(lecture.number + 1),
            "previous_slide": lambda: lecture.turn_to(max(lecture.number - 1, 0)),
            "predict": lambda: self.say(lecture.toggle_predicting()),
            "read": lambda: self.read_panel(lecture.explanation()),
        }

    def _highlights(self) -> Highlights:
        _, highlights = self._lecture.picture()
        return highlights

    def update_view(self) -> None:
        super().update_view()
        self.view.workspace = self._lecture.workspace
        self.view.click_selects = not self._lecture.question  # it would give the answer away
        frame, _ = self._lecture.picture()
        self.view.show_step(self.place_bar, frame)

    def draw_heading(self, canvas: Canvas) -> None:
        lecture = self._lecture
        facts = []
        if len(lecture.slides) > 1:
            facts.append(f"{lecture.number + 1} of {len(lecture.slides)}")
        if lecture.predicts:
            facts.append("predicting")
        if not lecture.slide.caption:
            facts.append(self.view.step_count)
        self.view.draw_heading(canvas, lecture.slide.title, facts)

    def _draw_panel(self, canvas: Canvas) -> None:
        """Draw a question for the class, or a lesson's text, or else the step's explanation."""
        lecture = self._lecture
        frame = self.view.frame
        title: Pieces = []
        window = None
        if lecture.question:
            title = [("Predict", Style.CURRENT)]
        elif not lecture.slide.caption:
            if frame.tree.is_lazy:  # a game's board is worth more than a wide box of text
                self.view.draw_panel(canvas, lecture.explanation())
                return
            selected = self.workspace.cursor.selected
            panes = Panes(frame, selected)
            title = panel.explanation_title(canvas, panes, canvas.width - 6)
            window = panes.number_line
        box = boxes.draw_box(canvas, 0, canvas.width, canvas.height - 2, title)
        panel.draw_explanation(canvas, box, frame, lecture.explanation(), window)
