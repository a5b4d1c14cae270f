"""A round of practice, line by line."""

from tutor.drawing.outline import outline
from tutor.explain import phrases
from tutor.plain.console import Console
from tutor.plain.front import PlainFront
from tutor.practice.progress import Practice
from tutor.practice.rounds import Mark
from tutor.search.frame import BEFORE_START, Frame
from tutor.session.actions.table import PRACTICE
from tutor.session.session import Session
from tutor.system.errors import TutorError


class Quizzer(PlainFront):
    SECTIONS = PRACTICE
    is_asking = True

    def __init__(self, console: Console, session: Session, practice: Practice) -> None:
        super().__init__(console, session)
        self._practice = practice
        session.add_sitting(practice)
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
        while not current.is_over and (mark := self._put_question()):
            practice.save()
            self.console.say(*filter(None, [*mark.feedback.working, mark.feedback.why]))
        self.console.say(f"Score {current.score}", *practice.report(), *practice.recurring())

    def _put_question(self) -> Mark | None:
        current, tree = self._round, self._round.trace.tree
        number, wording = len(current.marks), current.question.wording
        way = phrases.trail(tree, tree.lineage(current.question.node))
        self.console.say("", f"Question {number + 1} of {len(current.questions)}, at {way}")
        self.console.say(*filter(None, [wording.setting(), wording.unseen(), wording.asking()]))
        while len(current.marks) == number and (line := self.ask(wording.label())) is not None:
            try:
                current.answer(line)  # first, because a node may have a command's name
            except TutorError as error:
                if self.action_for(line):
                    self.perform(line)
                else:
                    self.say(str(error) if line.strip() else "Type an answer, or ? for a hint.")
        return current.marks[-1] if len(current.marks) > number else None

    def do_tree(self, _: str) -> None:
        current = self._round
        trace = current.trace if current.is_over else current.question.before.trace
        self.console.say(*outline(Frame.at(trace, BEFORE_START)))

    def do_hint(self, _: str) -> None:
        if not self._round.hint():
            self.say(f"Hint: {self._round.question.wording.hints()[self._round.hints_given - 1]}")
