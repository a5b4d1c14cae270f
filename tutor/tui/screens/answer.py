"""A student's own sheet. Nothing on it is marked, and it leads nowhere else in the tutor."""

from textual import events
from textual.widgets import Input

from tutor.drawing import boxes, chrome, prose
from tutor.drawing.canvas import Box, Canvas, Ink
from tutor.drawing.keypad import Button
from tutor.drawing.marks import EDGE, Marks
from tutor.drawing.prose import TextLines
from tutor.explain import phrases
from tutor.model.tree import NO_NODE, ROOT
from tutor.practice.script import MOVE
from tutor.search.words import Explanation
from tutor.session.actions.action import Action
from tutor.session.actions.table import SHEET
from tutor.system.errors import TutorError
from tutor.tui.screens.page import FIXED_ROWS, Doing
from tutor.tui.screens.writing import WritingPage
from tutor.tui.widgets.asking_panel import AskingPanel
from tutor.tui.widgets.fields import Field
from tutor.worksheets.answer_book import AnswerBook
from tutor.worksheets.form import lettered_parts, marks_in_words, question_in_words
from tutor.worksheets.paper import SheetPaper


class AnswerScreen(WritingPage):
    SECTIONS = SHEET
    digits_are_typed = True
    fixed_rows = FIXED_ROWS - 2  # it has no places and no timeline
    panel: AskingPanel

    def __init__(self, book: AnswerBook) -> None:
        super().__init__()
        self.book = self.session.answers = book
        self.panel = AskingPanel(self.draw_panel, Field(starts_text=lambda key: key != "?"))
        self._line: tuple[int, object] | None = None  # whose text the field holds
        self.start_writing()
        self.say(book.take_notice() or f"Your answers are saved in {book.path} as you go.")

    @property
    def paper(self) -> SheetPaper:
        return self.book.paper

    @property
    def is_on_a_line(self) -> bool:
        return self.cursor in self.paper.lines

    @property
    def _is_drawn_on(self) -> bool:
        return bool(self.paper.parts or self.paper.can_strike or self.paper.moves)

    @property
    def _is_choosing(self) -> bool:
        paper = self.paper
        return (
            self.cursor[0] in paper.moves and paper.best == NO_NODE and not paper.missing_blanks()
        )

    @property
    def _ask(self) -> str:
        """That of the blank at the cursor; or else of what can be done at its node."""
        paper = self.paper
        places = [(ROOT, MOVE)] * self._is_choosing + [self.cursor, (ROOT, EDGE), *paper.items]
        return next(paper.items[each].ask for each in places if each in paper.items)

    def save(self) -> None:
        self.book.save()
        if notice := self.book.take_notice():
            self.say(notice)

    def _catch_up_with_the_file(self) -> None:
        """Take in outside changes first, so that an action builds on them."""
        self._take_the_line()
        paper = self.paper
        self.save()
        if self.paper is not paper:
            self._line = None  # the field is filled again, since its own answer may have changed

    def perform(self, action: Action) -> Doing:
        self._catch_up_with_the_file()
        return super().perform(action)

    # What is shown

    def update(self) -> None:
        super().update()
        self.liked_rows = range(7, 12) if self.is_on_a_line else range(5, 9)
        if self._is_drawn_on:
            self.show_paper()
        else:
            self.show_tree(self.paper.frame, Marks(), is_folded=False)
        line = (self.book.number, self.cursor) if self.is_on_a_line else None
        if line != self._line:
            self._line, field = line, self.panel.field
            with field.prevent(Input.Changed):
                field.value = self.paper.written.get(self.cursor, "") if line else ""
            field.action_end()
        self.panel.ask(*(self._line_asked(self.blank_panel())[1:] if line else (None,)))

    def draw_heading(self, canvas: Canvas) -> None:
        book, paper, blanks = self.book, self.paper, self.paper.blanks()
        facts = [f"question {book.number + 1}/{len(book.papers)}"] * (len(book.papers) > 1)
        filled = len(blanks) - paper.missing_blanks()
        facts += [f"{filled} of {len(blanks)} filled" if blanks else f"{len(paper.struck)} struck"]
        title, method = (
            paper.question.title or book.sheet.heading,
            paper.frame.trace.algorithm.title,
        )
        chrome.header(canvas, title, "" if method.lower() in title.lower() else method, facts)

    def in_full(self) -> Explanation:
        return Explanation([], "\n".join(question_in_words(self.book.sheet, self.book.number)))

    def _told(self, canvas: Canvas, box: Box) -> TextLines:
        """What to do here, and then the rules."""
        question = self.paper.question
        words = [question.text, question.task.wording[self._ask], question.rules]
        told = Explanation([], " ".join(filter(None, words)))
        return prose.lines_in(canvas, box, told)

    def _line_asked(self, canvas: Canvas) -> tuple[TextLines, str, Box]:
        box, prompt = boxes.inside(canvas), self.paper.items[self.cursor].prompt
        return prose.with_question(canvas, box, self._told(canvas, box), prompt, "")

    def _title(self) -> str:
        paper, (node, _) = self.paper, self.cursor
        if self.is_on_a_line:
            return f"Answer {paper.lines.index(self.cursor) + 1} of {len(paper.lines)}"
        if self._is_choosing and not self.is_typing:
            return f"Is {phrases.name(paper.tree, node)} the best move? Then press b"
        if self.cursor in paper.blanks():
            return f"Type {paper.called(self.cursor)}"
        name = phrases.subject(paper.tree, node)
        if node in paper.skipped:
            return f"{name} is struck out"
        return f"At {name}: the arrows move" + ", and x strikes out its edge" * paper.can_strike

    def draw_panel(self, canvas: Canvas) -> None:
        question, ask = self.paper.question, self._ask
        letter = {ask: letter for letter, ask in lettered_parts(question)}.get(ask, "")
        marks = (f" · part {letter}, {marks_in_words(question.marks[ask])}", Ink.PLAIN)
        box = boxes.titled(
            canvas, 0, canvas.width, boxes.rows_inside(canvas), [(self._title(), Ink.STRONG), marks]
        )
        if self.is_on_a_line:
            prose.draw_text(canvas, box, self._line_asked(canvas)[0], "F2")
            return
        above = box._replace(height=box.height - 1)
        prose.draw_text(canvas, above, self._told(canvas, above), "F2")
        self.draw_deeds(canvas, box, [Button("next", "next_empty"), Button("finish", "hand_in")])

    def do_read(self, _: str) -> None:
        self.read(self.book.sheet.heading, [self.in_full().why])

    # Writing

    def on_input_changed(self, event: Input.Changed) -> None:
        self._take_the_line()

    def _take_the_line(self) -> None:
        text = self.panel.field.value.strip()
        is_shown = self._line == (self.book.number, self.cursor)
        if is_shown and text != self.paper.written.get(self.cursor, ""):
            self.paper.write(self.cursor, text)
            self.is_typing = True
            self.save()

    def go(self, node: int, part: str | None = None) -> None:
        self._take_the_line()
        super().go(node, part)

    def on_key(self, event: events.Key) -> None:
        if self.is_on_a_line:
            event.prevent_default()

    def do_up(self, text: str) -> None:
        if self.is_on_a_line and self._is_drawn_on and self.cursor == self.paper.lines[0]:
            self.go(self.paper.nodes[0])
        else:
            (self.do_previous_blank if self.is_on_a_line else super().do_up)(text)

    def do_down(self, text: str) -> None:
        is_at_a_leaf = not self.paper.route.children(self.cursor[0])
        if self.is_on_a_line:
            self.do_next_blank(text)
        elif is_at_a_leaf and self.paper.lines:
            self.go(*self.paper.lines[0])
        else:
            super().do_down(text)

    def click_on(self, blank: tuple[int, str]) -> None:
        if self._is_drawn_on:
            self._catch_up_with_the_file()
            super().click_on(blank)

    def when_all_is_filled(self) -> None:
        paper, is_last = self.paper, self.book.number == len(self.book.papers) - 1
        onward = "F3 finishes" if is_last else "PgDn goes to the next question"
        if paper.lacks_strokes:
            if self.is_on_a_line:
                self.go(paper.nodes[0])
            self.say(
                "Strike out any pruned edges: go to the node below one, and press x. Then "
                f"{onward}."
            )
        else:
            self.say(f"This question is filled in. {onward}.")

    def _turn(self, by: int) -> None:
        self.go(*self.cursor)
        self.book.turn(by)
        self.start_writing()

    def do_previous_question(self, _: str) -> None:
        self._turn(-1)

    def do_next_question(self, _: str) -> None:
        self._turn(1)

    async def do_hand_in(self, _: str) -> None:
        self._take_the_line()
        try:
            self.book.check()
        except TutorError:
            self.cursor, self.is_typing = self.paper.unreadable()[0], False
            raise
        if not (missing := self.book.missing()) or await self.confirm(f"Finish without {missing}?"):
            self.book.finish()
            self.app.exit()
