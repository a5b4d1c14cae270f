"""A student's own sheet of an assignment, line by line."""

from tutor.classroom.assignments.answer_book import AnswerBook, WrittenAnswer
from tutor.classroom.assignments.form import exercise_in_words
from tutor.learning.answer_sheet import AnswerSheet
from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler
from tutor.plain.sheet import SheetDialogue
from tutor.session.actions.table import SHEET
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.system.text import listed

_ERASE = "erase"


class AnswerDialogue(SheetDialogue):
    """The dialogue of the `answer` command, which goes through a student's questions."""

    def __init__(self, console: Console, session: Session, book: AnswerBook) -> None:
        super().__init__(console, session, SHEET)
        self.book = book
        session.answers = book

    @property
    def answer_sheet(self) -> AnswerSheet:
        """The current question's sheet. It raises TutorError if the answer is to be in words."""
        if not isinstance(self.book.current_answer, AnswerSheet):
            raise TutorError("This question has no tree. Type your answer in words.")
        return self.book.current_answer

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "read": self._show_question_text,
            "previous_question": self._previous_question,
            "next_question": self._next_question,
            "hand_in": self._finish,
        }

    def run(self) -> None:
        """Print the first question, and take lines until the student finishes or quits."""
        book = self.book
        self.console.say_nonempty(
            book.take_notice(),
            f"{book.sheet.heading}. Your answers are saved in {book.path} as you go.",
            "Type them as `LABEL = ANSWER`. Type `answers` to list yours, `hand` to finish, "
            "or ? for more.",
        )
        self._show_question()
        while (line := self.ask()) is not None:
            self._save()  # the file may have changed during the wait
            if line.strip():
                with self.printing_errors():
                    self.handle(line.strip())
            self._save()

    def handle(self, line: str) -> None:
        """Take a line as an answer or a command.

        If the answer is in words, the line is added to it, unless it is a command and no more.
        """
        answer = self.book.current_answer
        if not isinstance(answer, WrittenAnswer):
            super().handle(line)
        elif line.lower() == _ERASE:
            answer.text, _, erased = answer.text.rpartition("\n")
            self.say(f"Erased: {erased}" if erased else "There is nothing to erase.")
        elif self.find_action(line) and " " not in line:
            self.run_command(line)
        else:
            answer.text = f"{answer.text}\n{line}".strip()

    def _save(self) -> None:
        """Save the answers to the student's file, and print any notice about it."""
        self.book.save()
        self.console.say_nonempty(self.book.take_notice())

    def _show_question(self) -> None:
        """Print the current question, with its tree and its labels if it has them."""
        self._show_question_text()
        if isinstance(self.book.current_answer, WrittenAnswer):
            self.say(f"Each line is added to your answer. Type {_ERASE} to take the last one back.")
            return
        self.show_blank_tree()
        labels = [question.label for question in self.answer_sheet.questions.questions]
        self.say(f"The labels are: {listed(labels)}.")

    def _show_question_text(self, _: str = "") -> None:
        self.console.say(*exercise_in_words(self.book.sheet, self.book.number))

    def show_answers(self, _: str = "") -> None:
        """Print what the student has written for the current question."""
        if isinstance(self.book.current_answer, WrittenAnswer):
            self.say(self.book.current_answer.text or "blank")
        else:
            super().show_answers()

    def _previous_question(self, _: str) -> None:
        self.book.turn_page(-1)
        self._show_question()

    def _next_question(self, _: str) -> None:
        self.book.turn_page(1)
        self._show_question()

    async def _finish(self, _: str) -> None:
        """Mark the answers as finished, and end the dialogue. If any is missing, ask first."""
        self.book.validate()
        if await self.book.finish(self.confirm):
            self.is_closed = True
