"""A lecture on the screen of a student who has joined its lab."""

from collections.abc import Sequence

from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.following import joined_lab
from tutor.session.actions.table import FOLLOWED_LECTURE
from tutor.session.followed_lecture import FollowedLecture
from tutor.session.workspace import Workspace
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.lecture import LectureView
from tutor.tui.widgets.action_view import Handlers


class FollowedLectureScreen(BaseScreen):
    """Shows the teacher's step, or an earlier one that the student has gone to look at."""

    SECTIONS = FOLLOWED_LECTURE
    HAS_PLACE_BAR = False
    WHEEL_ACTIONS = ("back", "next")

    view: LectureView

    def __init__(self, lecture: FollowedLecture) -> None:
        super().__init__()
        self._lecture = lecture
        self.view = LectureView(self, lecture)
        self._name_request: str | None = None  # the last that the student was asked to answer

    @property
    def workspace(self) -> Workspace:
        return self._lecture.workspace

    def open_nodes(self) -> Sequence[int] | None:
        """Return the nodes whose children are on show, or None if the tree has no folds."""
        return self.view.open_nodes()

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that an action is meant for, which is the selected one, and its text."""
        return self.workspace.cursor.selected, text

    def handlers(self) -> Handlers:
        return {"read": lambda: self.read_panel(self._lecture.explanation())}

    def update_view(self) -> None:
        self.view.workspace = self._lecture.workspace
        super().update_view()
        self.view.show_lecture()
        self._ask_for_any_name()

    def _ask_for_any_name(self) -> None:
        """Ask for a name once the account turns out to be shared, and again if that is refused."""
        seat = joined_lab(self).seat
        if seat.needs_name and seat.name_problem != self._name_request and self.is_active:
            self._name_request = seat.name_problem
            self.host.attempt(lambda: self.perform_by_name("give_name"))

    def draw_heading(self, canvas: Canvas) -> None:
        self.view.draw_lecture_heading(canvas)
