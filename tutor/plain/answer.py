"""A student's own sheet, line by line. Answers are typed as on its form."""

from tutor.classroom.assignments.answer_book import AnswerBook, WrittenAnswer
from tutor.classroom.assignments.form import exercise_in_words
from tutor.learning.answer_sheet import AnswerSheet
from tutor.plain.console import Console
from tutor.plain.writing import SheetFront
from tutor.session.actions.table import SHEET
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.system.text import listed

_ERASE = "erase"


class Answerer(SheetFront):
    SECTIONS = SHEET

    def __init__(self, console: Console, session: Session, book: AnswerBook) -> None:
        super().__init__(console, session)
        self.book = session.answers = book

    @property
    def paper(self) -> AnswerSheet:
        if not isinstance(self.book.paper, AnswerSheet):
            raise TutorError("This question has no tree. Type your answer in words.")
        return self.book.paper

    def run(self) -> None:
        book = self.book
        self.console.say(
            *filter(None, [book.take_notice()]),
            f"{book.sheet.heading}. Your answers are saved in {book.path} as you go.",
            "Type them as label = answer. Type answers to hear yours, hand to finish, or ? for "
            "more.",
        )
        self._introduce()
        while (line := self.ask()) is not None:
            self._save()  # the file may have changed during the wait
            try:
                if line.strip() and isinstance(book.paper, WrittenAnswer):
                    self._take_words(book.paper, line.strip())
                elif line.strip():
                    self.take(line.strip())
            except TutorError as error:
                self.say(str(error))
            self._save()

    def _save(self) -> None:
        self.book.save()
        if notice := self.book.take_notice():
            self.say(notice)

    def _take_words(self, answer: WrittenAnswer, line: str) -> None:
        """Add a line to a written answer, unless it is a command and nothing more."""
        if line.lower() == _ERASE:
            answer.text, _, erased = answer.text.rpartition("\n")
            self.say(f"Erased: {erased}" if erased else "There is nothing to erase.")
        elif self.action_for(line) and " " not in line:
            self.perform(line)
        else:
            answer.text = f"{answer.text}\n{line}".strip()

    def _introduce(self) -> None:
        self.do_read("")
        if isinstance(self.book.paper, WrittenAnswer):
            self.say(f"Each line is added to your answer. Type {_ERASE} to take the last one back.")
            return
        self.do_tree("")
        self.say(f"The labels are: {listed([q.label for q in self.paper.questions.questions])}.")

    def do_read(self, _: str) -> None:
        self.console.say(*exercise_in_words(self.book.sheet, self.book.number))

    def do_answers(self, text: str) -> None:
        if isinstance(self.book.paper, WrittenAnswer):
            self.say(self.book.paper.text or "blank")
        else:
            super().do_answers(text)

    def do_previous_question(self, _: str) -> None:
        self.book.turn(-1)
        self._introduce()

    def do_next_question(self, _: str) -> None:
        self.book.turn(1)
        self._introduce()

    async def do_hand_in(self, _: str) -> None:
        self.book.validate()
        if not (missing := self.book.missing()) or await self.confirm(f"Finish without {missing}?"):
            self.book.finish()
            self.is_closed = True
