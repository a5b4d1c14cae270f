"""A student's own sheet. Nothing on it is marked, and it leads nowhere else in the tutor."""

from collections.abc import Iterable

from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static, TextArea

from tutor.classroom.assignments.answer_book import AnswerBook, WrittenAnswer
from tutor.classroom.assignments.exercise import TreeExercise, marks_in_words
from tutor.classroom.assignments.form import exercise_in_words
from tutor.core.presenter import Explanation
from tutor.explain import phrases
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.question import MOVE_KEY, SKIPPED_KEY, Key
from tutor.render.terminal import boxes, chrome, prose
from tutor.render.terminal.canvas import Canvas, Style
from tutor.render.terminal.keypad import Button
from tutor.session.actions.action import Action
from tutor.session.actions.table import SHEET, WRITTEN_ANSWER
from tutor.system.errors import TutorError
from tutor.system.text import printable
from tutor.tui.screens.page import FIXED_ROWS, MaybeAwaitable, Page
from tutor.tui.screens.writing import WritingPage


def screen_for(book: AnswerBook) -> Page:
    """Return the screen for the exercise at which the book is open."""
    return (
        WrittenAnswerScreen(book) if isinstance(book.paper, WrittenAnswer) else AnswerScreen(book)
    )


class _BookPage(Page):
    """What the two kinds of exercise share: saving, turning the page, and finishing."""

    digits_are_typed = True

    def __init__(self, book: AnswerBook) -> None:
        super().__init__()
        self.book = book
        if self.session.answers is not book:
            self.session.answers = book
            self.say(book.take_notice() or f"Your answers are saved in {book.path} as you go.")

    def save(self) -> None:
        self.book.save()
        if notice := self.book.take_notice():
            self.say(notice)

    def page_facts(self) -> list[str]:
        count = len(self.book.papers)
        return [f"question {self.book.number + 1}/{count}"] if count > 1 else []

    def do_read(self, _: str) -> None:
        self.read(self.book.sheet.heading, exercise_in_words(self.book.sheet, self.book.number))

    def leave_the_answer(self) -> None:
        """Take in what is being typed. Raise TutorError if it must be mended first."""

    def show_the_page(self) -> None:
        self.app.switch_screen(screen_for(self.book))

    def _turn(self, by: int) -> None:
        self.leave_the_answer()
        self.book.turn(by)
        self.show_the_page()

    def do_previous_question(self, _: str) -> None:
        self._turn(-1)

    def do_next_question(self, _: str) -> None:
        self._turn(1)

    async def do_hand_in(self, _: str) -> None:
        try:
            self.book.validate()
        except TutorError:
            self.show_the_page()
            raise
        missing = self.book.missing()
        if not missing or await self.confirm(f"Finish without {missing}?"):
            self.book.finish()
            self.app.exit()


class AnswerScreen(_BookPage, WritingPage):
    SECTIONS = SHEET
    fixed_rows = FIXED_ROWS - 2  # it has no places and no timeline

    def __init__(self, book: AnswerBook) -> None:
        super().__init__(book)
        self._open_at(book.number)

    def _open_at(self, number: int) -> None:
        self._number = number
        self.start_writing()
        self.cursor = next(iter(self.paper.unreadable()), self.cursor)

    @property
    def paper(self) -> AnswerSheet:
        paper = self.book.papers[self._number]
        assert isinstance(paper, AnswerSheet)
        return paper

    @property
    def _exercise(self) -> TreeExercise:
        exercise = self.book.sheet.exercises[self._number]
        assert isinstance(exercise, TreeExercise)
        return exercise

    @property
    def _is_choosing(self) -> bool:
        paper = self.paper
        is_at_a_move = self.cursor[0] in paper.moves and not self.is_on_a_line
        return is_at_a_move and paper.lacks_a_move and not paper.count_empty()

    @property
    def _part(self) -> str:
        """That of the blank at the cursor; or else of what can be done at its node."""
        questions = self.paper.questions.by_key
        if self._is_choosing:
            return questions[MOVE_KEY].part
        return next(
            questions[k].part for k in (self.cursor, SKIPPED_KEY, *questions) if k in questions
        )

    def _catch_up_with_the_file(self) -> None:
        """Take in outside changes first, so that an action builds on them."""
        self.take_the_line()
        self.save()

    def perform(self, action: Action) -> MaybeAwaitable:
        self._catch_up_with_the_file()
        return super().perform(action)

    def click_on(self, key: Key) -> None:
        self._catch_up_with_the_file()
        super().click_on(key)

    def leave_the_answer(self) -> None:
        self.go(*self.cursor)

    def show_the_page(self) -> None:
        if isinstance(self.book.paper, AnswerSheet):
            self._open_at(self.book.number)
        else:
            super().show_the_page()

    def when_all_is_filled(self) -> None:
        paper, is_last = self.paper, self.book.number == len(self.book.papers) - 1
        onward = "F3 finishes" if is_last else "PgDn goes to the next question"
        if not paper.lacks_strokes:
            self.say(f"This question is filled in. {onward}.")
            return
        if self.is_on_a_line:
            self.go(paper.nodes[0])
        self.say(
            f"Strike out any pruned edges: go to the node below one, and press x. Then {onward}."
        )

    # What is shown

    def update(self) -> None:
        super().update()
        self.liked_rows = range(7, 12) if self.is_on_a_line else range(5, 9)
        self.show_paper()

    def draw_heading(self, canvas: Canvas) -> None:
        paper, blanks = self.paper, len(self.paper.blanks())
        progress = f"{len(paper.struck)} struck"
        if blanks:
            progress = f"{blanks - paper.count_empty()} of {blanks} filled"
        title = self._exercise.title or self.book.sheet.heading
        method = paper.questions.blank_frame.trace.algorithm.title
        if method.lower() in title.lower():
            method = ""
        chrome.header(canvas, title, method, [*self.page_facts(), progress])

    def instructions(self) -> str:
        exercise = self._exercise
        words = [exercise.text, exercise.questions.instructions[self._part], exercise.rules]
        return " ".join(filter(None, words))

    def _title(self) -> str:
        paper, node = self.paper, self.cursor[0]
        if self.is_on_a_line:
            return self.line_title()
        if self._is_choosing and not self.is_typing:
            return f"Is {phrases.node_name(paper.tree, node)} the best move? Then press b"
        if self.cursor in paper.blanks():
            return f"Type {paper.name_of(self.cursor)}"
        name = phrases.node_subject(paper.tree, node)
        if node in paper.skipped:
            return f"{name} is struck out"
        striking = ", and x strikes out its edge" if paper.can_strike else ""
        return f"At {name}: the arrows move{striking}"

    def draw_panel(self, canvas: Canvas) -> None:
        exercise, part = self._exercise, self._part
        letter = next(letter for letter, each in exercise.lettered_parts() if each == part)
        marks = f" · part {letter}, {marks_in_words(exercise.marks[part])}"
        title = [(self._title(), Style.STRONG), (marks, Style.PLAIN)]
        box = boxes.titled(canvas, 0, canvas.width, boxes.rows_inside(canvas), title)
        if self.is_on_a_line:
            prose.draw_text(canvas, box, self.line_question(canvas)[0], "F2")
            return
        above = box._replace(height=box.height - 1)
        lines = prose.lines_in(canvas, above, Explanation([], self.instructions()))
        prose.draw_text(canvas, above, lines, "F2")
        self.draw_buttons_row(
            canvas, box, [Button("next", "next_empty"), Button("finish", "hand_in")]
        )


class WrittenAnswerScreen(_BookPage):
    """A question that is answered in words."""

    SECTIONS = WRITTEN_ANSWER
    AUTO_FOCUS = "TextArea"

    def __init__(self, book: AnswerBook) -> None:
        super().__init__(book)
        self._number = book.number
        self._exercise = book.exercise
        self._area = TextArea(self._answer.text, compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False

    @property
    def _answer(self) -> WrittenAnswer:
        answer = self.book.papers[self._number]
        assert isinstance(answer, WrittenAnswer)
        return answer

    def body(self) -> Iterable[Widget]:
        text = "\n".join(map(printable, self.tutor.glyphs.text(self._exercise.text).split("\n")))
        question = VerticalScroll(Static(Content(text)), classes="box", id="written-question")
        question.can_focus = False
        question.border_title = Content(f"Question {self._number + 1}")
        answer = Vertical(self._area, classes="box", id="written-answer")
        answer.border_title = Content("Type your answer")
        return question, answer

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def draw_heading(self, canvas: Canvas) -> None:
        title = self._exercise.title or self.book.sheet.heading
        chrome.header(
            canvas, title, "", [*self.page_facts(), marks_in_words(self._exercise.out_of)]
        )

    def leave_the_answer(self) -> None:
        self._answer.text = self._area.text
        self.save()
        if self._answer.text != self._area.text:  # the file's own changes were merged in
            self._area.text = self._answer.text

    def perform(self, action: Action) -> MaybeAwaitable:
        self.leave_the_answer()
        return super().perform(action)

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        self.leave_the_answer()
