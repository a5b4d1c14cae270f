"""A student's end of a live lab, line by line. The teacher's steps are printed as they come."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tutor.classroom.live.messages import ActivityPhase
from tutor.classroom.live.work import LabExam, LabPoll, LabRound
from tutor.explain import phrases
from tutor.plain.dialogue import CommandHandler, Dialogue
from tutor.plain.exam import ExamDialogue
from tutor.plain.lecture import ShownLectureDialogue
from tutor.plain.live_console import LiveConsole
from tutor.plain.practice import PracticeDialogue
from tutor.render.terminal.outline import outline
from tutor.session import joined_poll
from tutor.session.actions.following import joined_lab
from tutor.session.actions.table import FOLLOWED_LECTURE, LAB_EXAM, LAB_POLL, LAB_ROUND
from tutor.session.joined_lab import JoinedLab
from tutor.session.session import Session
from tutor.system.errors import TutorError

_ADVICE = (
    "The teacher's steps are printed as they come. b looks at the one before, `why NODE` at a "
    "node, and r returns to the teacher. q leaves, and ? lists the rest."
)


class _SceneChanged(Exception):
    """Raised at a prompt, to end a dialogue that the lab has moved on from."""


class LabFollower:
    """Runs the dialogue that a lab calls for, and prints its news at that dialogue's prompts."""

    def __init__(self, console: LiveConsole, session: Session, lab: JoinedLab) -> None:
        self._console = console
        self._session = session
        self._lab = lab
        self._lecture_dialogue = _FollowedLectureDialogue(console, session, lab)
        self._printed_status = ""
        lab.listen(console.wake)

    def run(self) -> None:
        """Follow the lab until the student leaves, or the input ends."""
        self._console.say(self._lab.greeting, _ADVICE)
        while not (self._lecture_dialogue.is_closed or self._console.has_input_ended):
            with suppress(_SceneChanged):
                self._run_scene()

    def _run_scene(self) -> None:
        lab = self._lab
        scene = lab.scene
        console = self._console
        console.print_news = partial(self._print_news, scene, lambda: None)
        if isinstance(scene, LabPoll):
            poll_dialogue = _PollDialogue(console, self._session, lab, scene)
            console.print_news = partial(self._print_news, scene, poll_dialogue.show_news)
            poll_dialogue.run()
        elif isinstance(scene, LabRound):
            console.say("", "The teacher has set a round.")
            PracticeDialogue(console, self._session, scene, LAB_ROUND).run()
        elif isinstance(scene, LabExam):
            console.say("", "Your marks:" if scene.is_over else "The teacher has set an exam.")
            _LabExamDialogue(console, self._session, scene, LAB_EXAM).run()
        else:
            console.print_news = partial(
                self._print_news, scene, self._lecture_dialogue.show_new_step
            )
            self._lecture_dialogue.run()
        lab.is_at_work = False

    def _print_news(self, scene: object, show_own_news: Callable[[], None]) -> None:
        """Print what has changed. Raise _SceneChanged if this scene is no longer the one."""
        lab = self._lab
        lab.catch_up()
        if lab.scene is not scene:
            if lab.scene is lab.lecture:
                advice = " Type `answer` to open your work again." if lab.has_work else ""
                self._console.say(f"Back to the lecture.{advice}")
            raise _SceneChanged
        self._console.warn_once(self._session.warning)
        status = lab.status()
        if status.text != self._printed_status:
            self._printed_status = status.text
            self._console.say(status.text)
            if lab.seat.needs_name and scene is lab.lecture:
                self._console.say("Type `name` and then your name.")
        show_own_news()


class _FollowedLectureDialogue(ShownLectureDialogue):
    """Takes a student's commands during the lecture."""

    def __init__(self, console: LiveConsole, session: Session, lab: JoinedLab) -> None:
        super().__init__(console, session, FOLLOWED_LECTURE, lab.lecture)

    def run(self) -> None:
        while (line := self.ask()) is not None:
            if line.strip():
                with self.printing_errors():
                    self.run_command(line)


class _LabExamDialogue(ExamDialogue):
    """An exam whose marks wait until the teacher has ended it."""

    def show_marks(self) -> None:
        if not joined_lab(self).is_awaiting_marks:
            super().show_marks()


class _PollDialogue(Dialogue):
    """Asks the teacher's question, takes answers until it is revealed, and prints the verdict."""

    def __init__(
        self, console: LiveConsole, session: Session, lab: JoinedLab, poll: LabPoll
    ) -> None:
        super().__init__(console, session, LAB_POLL)
        self._lab = lab
        self._live_console = console
        self._poll = poll
        self._printed_news: list[str] = []

    @property
    def is_asking(self) -> bool:
        """Whether the teacher is still taking answers."""
        return self._lab.phase is ActivityPhase.OPEN

    @property
    def _prompt(self) -> str:
        return self._poll.question.answer_type.field_label if self.is_asking else ">"

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {"tree": self._show_tree}

    def run(self) -> None:
        context = self._poll.context
        question = self._poll.question
        tree = context.before.tree
        path = phrases.path_text(tree, tree.lineage(context.node))
        self.console.say("", f"The teacher asks, at {path}. `tree` lists the tree.")
        self.console.say_nonempty(context.situation, context.spoken, question.prompt)
        while (line := self.ask(self._prompt)) is not None:
            if line.strip():
                with self.printing_errors():
                    self._handle(line)

    def _handle(self, line: str) -> None:
        """Take a line as the answer; or if it is none, as a command."""
        try:
            if not self.is_asking:
                raise TutorError("This question is closed. The lecture will go on in a moment.")
            self._poll.answer(line)  # first, because a node may have a command's name
        except TutorError:
            if not self.find_action(line):
                raise
            self.run_command(line)

    def show_news(self) -> None:
        """Print what has become of the answer, or the verdict, if that is new."""
        lab = self._lab
        self._live_console.prompt = self._prompt
        if lab.phase is ActivityPhase.REVEALED:
            verdict = joined_poll.verdict(lab, self._poll)
            news = [*verdict.working, verdict.why]
        elif lab.is_work_saved or not lab.client.is_connected:
            news = [joined_poll.receipt(lab, self._poll)]
        else:
            return  # the receipt comes in a moment
        if news != self._printed_news:
            self._printed_news = news
            self.console.say_nonempty(*news)

    def _show_tree(self, _: str) -> None:
        frame, _highlights = self._poll.picture(self._lab.phase is ActivityPhase.REVEALED)
        self.console.say(*outline(frame))
