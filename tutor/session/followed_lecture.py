"""A lecture on a student's screen: the teacher's step, or an earlier one."""

from tutor.classroom.lectures import HiddenResult, hidden_result_at
from tutor.classroom.live.messages import SlideText, StepShown, Update
from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE
from tutor.explain.hiding import ScreenPart
from tutor.formats.reading import read_received_text
from tutor.session.lecture import ShownLecture
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError


class FollowedLecture(ShownLecture):
    """Replays the teacher's lecture from its tree and its step's number.

    A student who moves the cursor is away, and stays where they are until they rejoin. They can go
    no further than the teacher's step.
    """

    def __init__(self, update: Update) -> None:
        """Start at the teacher's step. Raise TutorError if the tree cannot be opened here."""
        self.is_away = False
        self.shows_code = False
        self.problem = ""  # why the teacher's tree is not the one on show
        self._latest = update
        self._tree_text: str | None = None
        self._slide = SlideText()
        self._step = StepShown(0)  # the teacher's, on the tree on show
        self._noted_place = (0, NO_NODE)  # the cursor's step and node, when they were last seen
        self.rejoin()

    @property
    def title(self) -> str:
        return self._slide.title

    @property
    def place_text(self) -> str:
        return self._slide.place

    @property
    def caption(self) -> Explanation | None:
        slide = self._slide
        if self.is_away or not slide.has_caption:
            return None
        return Explanation(list(slide.working), slide.why)

    @property
    def _hidden_result(self) -> HiddenResult | None:
        trace = self.workspace.cursor.trace
        step = self._step.step
        if self.is_away or not self._step.is_result_hidden or step >= len(trace):
            return None
        return hidden_result_at(Frame.at(trace, step))

    @property
    def _visible_step(self) -> int:
        """The teacher's step; or while its result is hidden, the one before."""
        step = self._step
        return max(0, step.step - 1) if step.is_result_hidden else step.step

    def hear(self, update: Update) -> bool:
        """Take the host's latest update, and return whether the teacher has moved.

        A student who is not away goes there too.
        """
        old = self._latest
        self._latest = update
        if (update.tree, update.slide, update.step) == (old.tree, old.slide, old.step):
            return False
        if not self.is_away:
            self.try_to_rejoin()
        elif update.tree == self._tree_text:
            self._note_teachers_place()
        return True

    def try_to_rejoin(self) -> None:
        """Go to where the teacher is. A failure shows in `problem`."""
        try:
            self.rejoin()
        except TutorError as error:
            self.problem = str(error)

    def rejoin(self) -> None:
        """Go to where the teacher is. Raise TutorError if that tree cannot be opened here."""
        latest = self._latest
        hidden = frozenset(latest.slide.hidden if latest.slide else ())
        if latest.tree != self._tree_text or hidden != self.workspace.hidden:
            self._open(latest.tree or "", hidden)
        self._note_teachers_place()
        self.problem = ""
        self.is_away = False
        self.shows_code = self._step.shows_code
        cursor = self.workspace.cursor
        cursor.wanted_step = self._visible_step
        cursor.opened = NO_NODE
        path = self._step.selected
        cursor.selected = NO_NODE if path is None else cursor.trace.tree.node_at(path)
        self._noted_place = cursor.wanted_step, cursor.selected

    def _open(self, text: str, hidden: frozenset[ScreenPart]) -> None:
        try:
            workspace = Workspace(read_received_text(text), hidden=hidden)
        except TutorError as error:
            raise TutorError(f"The teacher's tree cannot be opened here. {error}") from None
        if self._tree_text is not None:
            self.workspace.cursor.recording.cancel()
        self.workspace = workspace
        self._tree_text = text

    def _note_teachers_place(self) -> None:
        self._slide = self._latest.slide or self._slide
        self._step = self._latest.step or self._step

    def step(self, by: int) -> None:
        """Move a step on or back. Raise TutorError at the first, or at the teacher's."""
        cursor = self.workspace.cursor
        if by < 0 and cursor.index <= 0:
            raise TutorError("This is the first step.")
        if by > 0 and cursor.wanted_step >= self._limit():
            raise TutorError("The teacher has not gone any further yet.")
        cursor.step(by)

    def _limit(self) -> int:
        """Return the last step that may be shown. Once the lab is over, that is any."""
        if self._latest.is_over:
            return len(self.workspace.cursor.trace)
        noted_step, _node = self._noted_place
        return max(self._visible_step, noted_step)  # the teacher may since have gone back

    def follow_workspace(self) -> None:
        """Take account of what the student has done. Call this after every action."""
        cursor = self.workspace.cursor
        if (cursor.wanted_step, cursor.selected) == self._noted_place:
            return
        cursor.wanted_step = min(cursor.wanted_step, self._limit())
        self._noted_place = cursor.wanted_step, cursor.selected
        is_same_tree = self._latest.tree == self._tree_text
        if is_same_tree and self._noted_place == (self._visible_step, NO_NODE):
            self.rejoin()
        else:
            self.is_away = True
