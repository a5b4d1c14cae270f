"""A round of practice, line by line."""

from tutor.core.frame import BEFORE_START, Frame
from tutor.explain import phrases
from tutor.learning.practice.rounds import feedback_on
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.result import Result
from tutor.plain.console import Console
from tutor.plain.front import PlainFront
from tutor.render.terminal.outline import outline
from tutor.session.actions.table import PRACTICE
from tutor.session.session import Session
from tutor.system.errors import TutorError


class Quizzer(PlainFront):
    SECTIONS = PRACTICE
    is_asking = True

    def __init__(self, console: Console, session: Session, practice: StepPractice) -> None:
        super().__init__(console, session)
        self._practice = practice
        session.add_practice(practice)
        self._round = practice.round

    def run(self) -> None:
        """Ask until the round or the input ends, then give the score."""
        practice, current = self._practice, self._round
        self.console.say(
            *filter(None, [practice.take_notice()]),
            f"Practice: {current.level}, {current.document.settings.describe()}",
            "Type ? for a hint, tree to hear the tree again, or q to stop.",
        )
        self.do_tree("")
        while not current.is_over and (result := self._put_question()):
            practice.save()
            feedback = feedback_on(result)
            self.console.say(*filter(None, [*feedback.working, feedback.why]))
        self.console.say(f"Score {current.score}", *practice.report(), *practice.recurring())

    def _put_question(self) -> Result | None:
        current, tree = self._round, self._round.trace.tree
        number, question, context = len(current.results), current.question, current.context
        way = phrases.path_text(tree, tree.lineage(context.node))
        self.console.say("", f"Question {number + 1} of {len(current.questions)}, at {way}")
        self.console.say(*filter(None, [context.situation, context.spoken, question.prompt]))
        prompt = question.answer_type.field_label
        while len(current.results) == number and (line := self.ask(prompt)) is not None:
            try:
                current.answer(line)  # first, because a node may have a command's name
            except TutorError as error:
                if self.action_for(line):
                    self.perform(line)
                else:
                    self.say(str(error) if line.strip() else "Type an answer, or ? for a hint.")
        return current.results[-1] if len(current.results) > number else None

    def do_tree(self, _: str) -> None:
        current = self._round
        trace = current.trace if current.is_over else current.context.before.trace
        self.console.say(*outline(Frame.at(trace, BEFORE_START)))

    def do_hint(self, _: str) -> None:
        if not self._round.hint():
            self.say(f"Hint: {self._round.context.hints[self._round.hints_given - 1]}")
