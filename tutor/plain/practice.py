"""A round of practice or a drill, line by line."""

from tutor.core.frame import BEFORE_START, Frame
from tutor.explain import phrases
from tutor.learning.course.progress import Progress
from tutor.learning.course.report import skills_line
from tutor.learning.practice.drill import Drill
from tutor.learning.practice.rounds import feedback_on
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.result import Result
from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler, Dialogue
from tutor.render.terminal.outline import outline
from tutor.session.actions.table import PRACTICE, Sections
from tutor.session.session import Session
from tutor.system.errors import TutorError


class PracticeDialogue(Dialogue):
    """The dialogue of step practice, which asks one question at a time."""

    is_asking = True  # feedback is printed at once, so every prompt is a question

    def __init__(
        self,
        console: Console,
        session: Session,
        practice: StepPractice | Drill,
        sections: Sections = PRACTICE,
    ) -> None:
        super().__init__(console, session, sections)
        self._practice = practice
        session.add_practice(practice)
        self._round = practice.round
        self._last_outline: list[str] = []  # the tree that was printed last

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {"hint": self._give_hint, "tree": self._show_tree}

    def run(self) -> None:
        """Ask until the round or the input ends, and then print the score."""
        practice = self._practice
        self.console.say_nonempty(
            practice.take_notice(),
            practice.title,
            "Type ? for a hint, `tree` to list the tree again, or q to stop.",
        )
        while not self._round.is_over:
            self._show_question()
            result = self._take_answer()
            if not result:
                break
            practice.save()
            feedback = feedback_on(result)
            self.console.say_nonempty(*feedback.working, feedback.why)
        skills = (result.question.skill for result in self._round.results)
        self.console.say_nonempty(
            f"Score {self._round.score}",
            *self._round.summary(),
            skills_line(Progress(), skills),
        )

    def _show_question(self) -> None:
        """Print the current question, with its number and place, after its tree if that is new."""
        question = self._round.question
        outline_now = self._outline()
        if outline_now != self._last_outline:
            self._last_outline = outline_now
            settings = self._practice.settings_to_show(question)
            heading = f"The tree, under {settings.describe()}:" if settings else "The tree:"
            self.console.say("", heading, *outline_now)
        tree = self._round.trace.tree
        context = self._round.context
        number = len(self._round.results) + 1
        path = phrases.path_text(tree, tree.lineage(context.node))
        self.console.say("", f"Question {number} of {len(self._round.questions)}, at {path}")
        self.console.say_nonempty(context.situation, context.spoken, question.prompt)

    def _take_answer(self) -> Result | None:
        """Take lines until the current question has a result, and return it; or None on a quit."""
        answered_before = len(self._round.results)
        prompt = self._round.question.answer_type.field_label
        while len(self._round.results) == answered_before:
            line = self.ask(prompt)
            if line is None:
                return None
            try:
                self._round.answer(line)  # first, because a node may have a command's name
            except TutorError as error:
                if self.find_action(line):
                    self.run_command(line)
                else:
                    self.say(str(error) if line.strip() else "Type an answer, or ? for a hint.")
        return self._round.results[-1]

    def _outline(self) -> list[str]:
        """Return the current question's tree, without the search's progress on it.

        A tree that the search grows is given as it now stands, since its counts are the question.
        """
        frame = self._round.context.before
        if not frame.move_order.is_growing:
            frame = Frame.at(frame.trace, BEFORE_START)
        return list(outline(frame))

    def _show_tree(self, _: str) -> None:
        self.console.say(*self._outline())

    def _give_hint(self, _: str) -> None:
        """Print the next hint. After the last one, the round answers the question itself."""
        has_given_answer = self._round.hint()
        if not has_given_answer:
            self.say(f"Hint: {self._round.context.hints[self._round.hints_given - 1]}")
