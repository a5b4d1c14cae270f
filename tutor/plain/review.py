"""The teacher's review of marked answers, line by line."""

from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.review import Review
from tutor.core.values import show
from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler, Dialogue
from tutor.render.terminal.outline import outline
from tutor.session.actions.table import REVIEW
from tutor.session.session import Session
from tutor.system.errors import TutorError


class ReviewDialogue(Dialogue):
    """The dialogue of `mark --review`. Each line is a score with any comment, or a command."""

    def __init__(self, console: Console, session: Session, review: Review) -> None:
        super().__init__(console, session, REVIEW)
        self._review = review

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "read": self._show_answer,
            "tree": self._show_solved_tree,
            "previous": self._previous_answer,
            "next": self._next_answer,
            "open": self._open_answer,
        }

    def run(self) -> None:
        """Print the first answer, and take lines until the teacher quits or the input ends."""
        if self._review.began_with_none_held:
            self.say("No answer is waiting for a review, so this goes through every question.")
        self.say(
            "Type a score, and after it any comment. Or type `next`, `open ID`, `quit` or `?`."
        )
        self._show_answer()
        while (line := self.ask(self._score_prompt())) is not None:
            with self.printing_errors():
                if self.find_action(line):
                    self.run_command(line)
                else:
                    self._save_score(line)

    def _score_prompt(self) -> str:
        item = self._review.item
        default = f" (Enter gives {item.suggested_score})" if item.suggested_score else ""
        return f"Score out of {show(item.marked.exercise.out_of)}{default}:"

    def _save_score(self, line: str) -> None:
        """Save the score and comment in a line, and go on. What is left out keeps its value."""
        item = self._review.item
        score, _, comment = line.strip().partition(" ")
        self._review.decide(score.rstrip(",;:") or item.suggested_score, comment or item.comment)
        self.say(f"Saved {item.suggested_score} for {item.title}.")
        if self._review.advance():
            self._show_answer()
        else:
            self.say("Nothing is left to review. Type `quit` to finish, or `open ID` to see more.")

    def _show_answer(self, _: str = "") -> None:
        """Print in full the student's answer that is under review."""
        review = self._review
        item = review.item
        place = f"Review {review.index + 1} of {len(review.items)}"
        self.console.say("", f"{place} · {item.title} · {review.progress()}", *item.full_account())
        if item.comment:
            self.say(f"Your comment: {item.comment}")

    def _show_solved_tree(self, _: str) -> None:
        """Print the question's tree with the right values. Raise TutorError if it has no tree."""
        exercise = self._review.item.marked.exercise
        if not isinstance(exercise, TreeExercise):
            raise TutorError("This question has no tree.")
        self.console.say(*outline(exercise.questions.solved_frame))

    def _previous_answer(self, _: str) -> None:
        self._review.move(-1)
        self._show_answer()

    def _next_answer(self, _: str) -> None:
        self._review.move(1)
        self._show_answer()

    def _open_answer(self, text: str) -> None:
        """Go to the answer that the text names, by a student's id and a question's number."""
        self._review.open(text)
        self._show_answer()
