"""A student's own sheet. Nothing on it is marked, and it leads nowhere else in the tutor."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import events
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static, TextArea

from tutor.classroom.assignments.answer_book import AnswerBook, WrittenAnswer
from tutor.classroom.assignments.exercise import TreeExercise, marks_in_words
from tutor.classroom.assignments.form import exercise_in_words
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.question import MOVE_KEY, SKIPPED_KEY, Key
from tutor.render.terminal import bars
from tutor.render.terminal.buttons import Button
from tutor.render.terminal.canvas import Canvas, Style
from tutor.render.terminal.highlights import VALUE
from tutor.session.actions.action import Action
from tutor.session.actions.table import SHEET, WRITTEN_ANSWER
from tutor.system.errors import TutorError
from tutor.system.text import printable
from tutor.tui.dialogs.base import with_title
from tutor.tui.host import MaybeAwaitable
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.answer_sheet import AnswerSheetView
from tutor.tui.widgets.action_view import Handlers

_OTHER_ROWS = 2  # the heading and the footer


def screen_for_open_page(book: AnswerBook) -> BaseScreen:
    """Return a new screen for the exercise at which the book is open."""
    if isinstance(book.current_answer, WrittenAnswer):
        return WrittenAnswerScreen(book)
    return TreeAnswerScreen(book)


class _BookControls:
    """What the screens for both kinds of exercise do: save, turn the page, and finish."""

    def __init__(
        self,
        screen: BaseScreen,
        book: AnswerBook,
        finish_answer: Callable[[], None],
        show_open_page: Callable[[], object],
    ) -> None:
        """Give the book to the session, and say where it is saved, unless that has been done.

        `finish_answer` takes in what is being typed, or raises TutorError if it must be mended.
        `show_open_page` is called whenever the book may have been opened at another exercise.
        """
        self._screen = screen
        self._book = book
        self._finish_answer = finish_answer
        self._show_open_page = show_open_page
        if screen.session.answers is not book:
            screen.session.answers = book
            screen.say(book.take_notice() or f"Your answers are saved in {book.path} as you go.")

    def handlers(self) -> Handlers:
        return {
            "previous_question": partial(self._turn_page, -1),
            "next_question": partial(self._turn_page, 1),
            "read": self._read_exercise,
            "hand_in": self._finish,
        }

    def save(self) -> None:
        """Save the answers, which merges in any change to their file, and show any notice."""
        self._book.save()
        if notice := self._book.take_notice():
            self._screen.say(notice)

    def heading_facts(self) -> list[str]:
        """Return the question's number for the heading, if the sheet has several."""
        count = len(self._book.pages)
        return [f"question {self._book.number + 1}/{count}"] if count > 1 else []

    def _read_exercise(self) -> None:
        sheet = self._book.sheet
        self._screen.show_text(sheet.heading, exercise_in_words(sheet, self._book.number))

    def _turn_page(self, direction: int) -> None:
        """Go to the next exercise (1) or the one before (-1)."""
        self._finish_answer()
        self._book.turn_page(direction)
        self._show_open_page()

    async def _finish(self) -> None:
        """Finish the sheet and quit, after asking if it has gaps.

        Raise TutorError, and show the exercise, if an answer cannot be read.
        """
        self._finish_answer()
        try:
            self._book.validate()
        except TutorError:
            self._show_open_page()
            raise
        if await self._book.finish(self._screen.confirm):
            self._screen.app.exit()


class TreeAnswerScreen(BaseScreen):
    """Shows an exercise that is answered on a tree."""

    SECTIONS = SHEET
    DIGITS_ARE_TYPED = True
    HAS_PLACE_BAR = False

    view: AnswerSheetView

    def __init__(self, book: AnswerBook) -> None:
        super().__init__()
        self.book = book
        self._page = book.number  # of the exercise on show, which the book may have left
        self.view = AnswerSheetView(self, _OTHER_ROWS)
        self._controls = _BookControls(self, book, self.view.finish_answer, self._show_open_page)
        self._show_open_page()

    def _show_open_page(self) -> None:
        """Show the exercise at which the book is open, on this screen if it is about a tree."""
        if not isinstance(self.book.current_answer, AnswerSheet):
            self.app.switch_screen(screen_for_open_page(self.book))
            return
        self._page = self.book.number
        self.view.reset_cursor()
        if unreadable := self.answer_sheet.unreadable():
            self.view.cursor = unreadable[0]

    @property
    def answer_sheet(self) -> AnswerSheet:
        sheet = self.book.pages[self._page]
        assert isinstance(sheet, AnswerSheet)
        return sheet

    @property
    def _exercise(self) -> TreeExercise:
        exercise = self.book.sheet.exercises[self._page]
        assert isinstance(exercise, TreeExercise)
        return exercise

    @property
    def cursor(self) -> Key:
        """The node that the cursor is at, and which of its blanks."""
        return self.view.cursor

    @property
    def is_on_a_line(self) -> bool:
        """Whether the cursor is in the field, to answer a question under the tree."""
        return self.view.is_on_a_line

    @property
    def is_marked(self) -> bool:
        return False

    @property
    def _part(self) -> str:
        """The part of the exercise that can be answered at the cursor."""
        questions = self.answer_sheet.questions.by_key
        if self.view.is_choosing_move:
            return questions[MOVE_KEY].part
        candidates = [self.cursor, SKIPPED_KEY, *questions]
        node = self.cursor[0]
        if node in self.answer_sheet.skipped and not self.is_on_a_line:
            candidates = [SKIPPED_KEY, (node, VALUE), *candidates]
        return next(questions[key].part for key in candidates if key in questions)

    def save(self) -> None:
        self._controls.save()

    def task_at_cursor(self) -> str:
        """Return the exercise's text, and what to do at the cursor."""
        return self._task_of(self._part)

    def all_tasks(self) -> list[str]:
        return [self._task_of(part) for _, part in self._exercise.lettered_parts()]

    def _task_of(self, part: str) -> str:
        exercise = self._exercise
        return " ".join(filter(None, [exercise.text, exercise.questions.instructions[part]]))

    def handlers(self) -> Handlers:
        return self._controls.handlers()

    # Input

    def _merge_outside_changes(self) -> None:
        """Take in changes that were made to the file elsewhere, so an action builds on them."""
        self.view.copy_field_to_sheet()
        self.save()

    def perform(self, action: Action) -> MaybeAwaitable:
        self._merge_outside_changes()
        return super().perform(action)

    def takes_as_text(self, key: str) -> bool:
        return self.view.takes_as_text(key) or super().takes_as_text(key)

    def on_key(self, event: events.Key) -> None:
        self.view.type_key(event)

    def on_paste(self, event: events.Paste) -> None:
        self.view.type_paste(event)

    def press_button(self, action_name: str, number: int) -> MaybeAwaitable:
        self._merge_outside_changes()
        return self.view.press_button(action_name, number)

    def on_answer_sheet_view_place_clicked(self, message: AnswerSheetView.PlaceClicked) -> None:
        def merge_and_move() -> None:
            self._merge_outside_changes()
            self.view.move_or_strike(message.place)

        self.host.attempt(merge_and_move)

    def on_answer_sheet_view_filled(self) -> None:
        self.host.attempt(self._say_what_is_left)

    def _say_what_is_left(self) -> None:
        """Say how to go on from an exercise whose blanks are all filled."""
        is_last = self.book.number == len(self.book.pages) - 1
        onward = "F3 finishes" if is_last else "PgDn goes to the next question"
        if not self.answer_sheet.lacks_pruning:
            self.host.add_notice(f"This question is filled in. {onward}.")
            return
        if self.is_on_a_line:
            self.view.move_to(self.answer_sheet.nodes[0])
        self.host.add_notice(f"Press x to strike out any pruned edges. Then {onward}.")

    # What is shown

    def update_view(self) -> None:
        self.view.show_sheet()
        super().update_view()  # last, because the footer depends on the field

    def draw_heading(self, canvas: Canvas) -> None:
        sheet = self.answer_sheet
        if blanks := len(sheet.blanks()):
            progress = f"{blanks - sheet.count_empty()} of {blanks} filled"
        else:
            progress = f"{len(sheet.struck)} struck"
        title = self._exercise.title or self.book.sheet.heading
        settings = sheet.document.settings
        facts = [*self._controls.heading_facts(), progress]
        bars.draw_heading(
            canvas, title, settings.describe(), facts, settings.describe(is_brief=True)
        )

    def draw_panel(self, canvas: Canvas) -> None:
        exercise = self._exercise
        part = self._part
        letter = next(letter for letter, other in exercise.lettered_parts() if other == part)
        worth = f" · part {letter}, {marks_in_words(exercise.marks[part])}"
        title = [*self.view.title(), (worth, Style.PLAIN)]
        self.view.draw_writing_panel(canvas, title, Button("Finish", "hand_in"))


class WrittenAnswerScreen(BaseScreen):
    """Shows an exercise that is answered in words."""

    SECTIONS = WRITTEN_ANSWER
    DIGITS_ARE_TYPED = True
    HAS_PLACE_BAR = False
    AUTO_FOCUS = "TextArea"

    def __init__(self, book: AnswerBook) -> None:
        super().__init__()
        self.book = book
        self._page = book.number  # of the exercise on show, which the book may have left
        self._exercise = book.exercise
        self._controls = _BookControls(self, book, self._save_text, self._show_open_page)
        self._area = TextArea(self._answer.text, compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False

    @property
    def _answer(self) -> WrittenAnswer:
        answer = self.book.pages[self._page]
        assert isinstance(answer, WrittenAnswer)
        return answer

    def handlers(self) -> Handlers:
        return self._controls.handlers()

    def compose_body(self) -> Iterable[Widget]:
        lines = self.host.glyphs.text(self._exercise.text).split("\n")
        text = Static(Content("\n".join(map(printable, lines))))
        question = VerticalScroll(text, id="written-question", can_focus=False)
        yield with_title(question, f"Question {self._page + 1}")
        yield with_title(Vertical(self._area, id="written-answer"), "Type your answer")

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def draw_heading(self, canvas: Canvas) -> None:
        title = self._exercise.title or self.book.sheet.heading
        facts = [*self._controls.heading_facts(), marks_in_words(self._exercise.out_of)]
        bars.draw_heading(canvas, title, "", facts)

    def _show_open_page(self) -> None:
        self.app.switch_screen(screen_for_open_page(self.book))

    def _save_text(self) -> None:
        """Save the typed answer, and show any changes to it that were merged in from the file."""
        self._answer.text = self._area.text
        self._controls.save()
        if self._answer.text != self._area.text:
            self._area.text = self._answer.text

    def perform(self, action: Action) -> MaybeAwaitable:
        self._save_text()
        return super().perform(action)

    def on_text_area_changed(self) -> None:
        self._save_text()
