"""A student's own sheet, line by line. Answers are typed as on its form."""

from tutor.drawing.marks import EDGE
from tutor.drawing.outline import outline
from tutor.plain.console import Console
from tutor.plain.front import PlainFront
from tutor.practice.answers import read_nodes
from tutor.session.actions.table import SHEET
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted
from tutor.worksheets.answer_book import AnswerBook
from tutor.worksheets.form import question_in_words
from tutor.worksheets.handed_in import read_form
from tutor.worksheets.paper import SheetPaper


class Answerer(PlainFront):
    SECTIONS = SHEET
    is_on_a_line = False

    def __init__(self, console: Console, session: Session, book: AnswerBook) -> None:
        super().__init__(console, session)
        self.book = session.answers = book

    @property
    def paper(self) -> SheetPaper:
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
                if line.strip():
                    self._take(line.strip())
            except TutorError as error:
                self.say(str(error))
            self._save()

    def _save(self) -> None:
        self.book.save()
        if notice := self.book.take_notice():
            self.say(notice)

    def _introduce(self) -> None:
        self.do_read("")
        self.do_tree("")
        self.say(f"The labels are: {listed([item.label for item in self.paper.items.values()])}.")

    def _take(self, line: str) -> None:
        paper, task = self.paper, self.paper.question.task
        typed = {} if self.action_for(line) and "=" not in line else read_form(line, [task])[0]
        if not (written := task.as_written(typed)):
            if "=" in line:
                raise TutorError(
                    f"{quoted(line)} is not a label with an answer. Type answers for the labels."
                )
            self.perform(line)
            return
        items = [item for item in task.items if item.label in written]
        for item in items:
            item.form.read(written[item.label])
        for item in items:
            if item.slot == EDGE and item.label in typed:
                paper.struck.clear()
            paper.struck -= {item.node} if item.blank not in paper.lines else set()
            paper.take(item, written[item.label])
        now = paper.texts()
        self.console.say(*(f"{item.label} = {now.get(item.label, '')}" for item in items))

    def do_strike(self, names: str) -> None:
        if not (nodes := read_nodes(self.paper.tree, names)):
            raise TutorError(f"No node is called {quoted(names)}.")
        for node in nodes:
            self.paper.strike(node)
        struck = listed([self.paper.tree.name(node) for node in sorted(self.paper.struck)])
        self.say(f"Struck out: {struck or 'nothing'}.")

    def do_read(self, _: str) -> None:
        self.console.say(*question_in_words(self.book.sheet, self.book.number))

    def do_tree(self, _: str) -> None:
        self.console.say(*outline(self.paper.frame))

    def do_answers(self, _: str) -> None:
        texts = self.paper.texts()
        labels = (item.label for item in self.paper.items.values())
        self.console.say(*(f"{label} = {texts.get(label, 'blank')}" for label in labels))

    def do_previous_question(self, _: str) -> None:
        self.book.turn(-1)
        self._introduce()

    def do_next_question(self, _: str) -> None:
        self.book.turn(1)
        self._introduce()

    async def do_hand_in(self, _: str) -> None:
        self.book.check()
        if not (missing := self.book.missing()) or await self.confirm(f"Finish without {missing}?"):
            self.book.finish()
            self.is_closed = True
