"""The teacher's review, line by line."""

from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.review import Review
from tutor.core.values import show
from tutor.plain.console import Console
from tutor.plain.front import PlainFront
from tutor.render.terminal.outline import outline
from tutor.session.actions.table import REVIEW
from tutor.session.session import Session
from tutor.system.errors import TutorError


class Reviewer(PlainFront):
    SECTIONS = REVIEW

    def __init__(self, console: Console, session: Session, review: Review) -> None:
        super().__init__(console, session)
        self._review = review

    def run(self) -> None:
        if self._review.began_with_none_held:
            self.say("Nothing is held, so this goes through every question.")
        self.say(
            "Type a score, and after it any comment. Or type next, open ID, quit, or ? for more."
        )
        self.do_read("")
        while (line := self.ask(self._prompt())) is not None:
            try:
                if self.action_for(line):
                    self.perform(line)
                else:
                    self._decide(line)
            except TutorError as error:
                self.say(str(error))

    def _prompt(self) -> str:
        item = self._review.item
        usual = f" (Enter gives {item.suggested_score})" if item.suggested_score else ""
        return f"Score out of {show(item.marked.exercise.out_of)}{usual}:"

    def _decide(self, line: str) -> None:
        review, item = self._review, self._review.item
        score, _, comment = line.strip().partition(" ")
        review.decide(score.rstrip(",;:") or item.suggested_score, comment or item.comment)
        self.say(f"Saved {item.suggested_score} for {item.title}.")
        if review.advance():
            self.do_read("")
        else:
            self.say("None is left. Type quit to finish, or open ID for any other.")

    def do_read(self, _: str) -> None:
        review, item = self._review, self._review.item
        self.say("")
        self.say(
            f"Review {review.index + 1} of {len(review.items)} · {item.title} · {review.progress()}"
        )
        self.console.say(*item.in_full())
        if item.comment:
            self.say(f"Your comment: {item.comment}")

    def do_tree(self, _: str) -> None:
        exercise = self._review.item.marked.exercise
        if not isinstance(exercise, TreeExercise):
            raise TutorError("This question has no tree.")
        self.console.say(*outline(exercise.questions.solved_frame))

    def do_previous(self, _: str) -> None:
        self._review.move(-1)
        self.do_read("")

    def do_next(self, _: str) -> None:
        self._review.move(1)
        self.do_read("")

    def do_open(self, text: str) -> None:
        self._review.open(text)
        self.do_read("")
