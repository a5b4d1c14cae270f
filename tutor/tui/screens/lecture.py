"""A lecture: the tree as large as it will go, and one box of text."""

from collections.abc import Sequence
from functools import partial

from tutor.core.tree import NO_NODE
from tutor.explain.phrases import node_name
from tutor.render.terminal import boxes, panel
from tutor.render.terminal.canvas import Canvas, Pieces, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.panes import CODE, Panes
from tutor.session.actions import lecturing
from tutor.session.actions.table import LECTURE
from tutor.session.lecture import Lecture
from tutor.session.workspace import Workspace
from tutor.tui.host import MaybeAwaitable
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
        self.lecture = lecture
        panel_view = CanvasView(self._draw_panel, id="panel")
        self.view = SteppingView(
            self, lecture.workspace, panel_view, get_highlights=self._highlights
        )
        self.view.other_rows = 3  # the heading, the timeline and the footer
        self.view.preferred_rows = range(6, 8)
        self.say("\n".join(lecturing.opening_notes(self)))

    @property
    def workspace(self) -> Workspace:
        return self.lecture.workspace

    def open_nodes(self) -> Sequence[int] | None:
        """Return the nodes whose children are on show, or None if the tree has no folds."""
        return self.view.open_nodes()

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that an action is meant for, which is the selected one, and its text."""
        return self.workspace.cursor.selected, text

    def handlers(self) -> Handlers:
        return {
            "change_leaf": self._ask_for_a_leaf,
            "read": lambda: self.read_panel(self.lecture.explanation()),
            "close": self._close,
        }

    def _ask_for_a_leaf(self) -> MaybeAwaitable:
        """Ask for a leaf's new value. Its name is not needed if it is selected."""
        cursor = self.workspace.cursor
        tree = self.workspace.tree
        example = tree.name(next(tree.leaves()))
        question = f"A leaf and its new value, such as {example}=1:"
        if NO_NODE < cursor.selected < len(tree) and tree.is_leaf(cursor.selected):
            question = f"A new value for {node_name(tree, cursor.selected)}, or NAME=VALUE:"
        return self.ask(question, partial(lecturing.change_leaf, self))

    def _close(self) -> None:
        """Go back from a changed search to the lecture, as from any other screen; or else quit."""
        if self.lecture.is_on_detour:
            self.lecture.return_to_prepared()
        else:
            lecturing.finish(self)
            self.host.go_back()

    def _highlights(self) -> Highlights:
        _, highlights = self.lecture.picture()
        return highlights

    def update_view(self) -> None:
        lecturing.after_action(self)
        self.view.workspace = self.lecture.workspace
        super().update_view()
        self.view.click_selects = not self.lecture.question  # it would give the answer away
        frame, _ = self.lecture.picture()
        self.view.show_step(self.place_bar, frame)

    def draw_heading(self, canvas: Canvas) -> None:
        lecture = self.lecture
        facts = []
        if lecture.is_on_detour:
            facts.append("what if?")
        elif len(lecture.slides) > 1:
            facts.append(f"{lecture.number + 1} of {len(lecture.slides)}")
        if lecture.predicts:
            facts.append("predicting")
        if not lecture.caption:
            facts.append(self.view.step_count)
        self.view.draw_heading(canvas, lecture.slide.title, facts)

    def _draw_panel(self, canvas: Canvas) -> None:
        """Draw a question, a lesson's text or the step's explanation, beside any pseudo-code."""
        lecture = self.lecture
        frame = self.view.frame
        panes = Panes(frame, self.workspace.cursor.selected)
        is_narrating = not (lecture.question or lecture.caption)
        if is_narrating and frame.tree.is_lazy and not lecture.shows_code:
            self.view.draw_panel(canvas, lecture.explanation())  # with the game's board
            return
        rows = canvas.height - 2
        width = canvas.width
        if lecture.shows_code:
            code_width = min(panes.width_needed(CODE, canvas.glyphs), canvas.width * 3 // 5)
            width -= code_width
            listing = frame.presenter.listing()
            has_room_for_call = len(listing.lines) < rows
            code_title = CODE if has_room_for_call else canvas.fit(listing.heading, code_width - 6)
            code_box = boxes.draw_box(canvas, width, code_width, rows, [(code_title, Style.STRONG)])
            panes.draw(canvas, code_box, CODE)
        title: Pieces = []
        if lecture.question:
            title = [("Predict", Style.CURRENT)]
        elif is_narrating:
            title = panel.explanation_title(canvas, panes, width - 6)
        box = boxes.draw_box(canvas, 0, width, rows, title)
        window = panes.number_line if is_narrating else None
        panel.draw_explanation(canvas, box, frame, lecture.explanation(), window)
