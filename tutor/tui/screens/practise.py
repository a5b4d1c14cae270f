"""Practise: choosing a tree and a level, and a round in which the learner says what comes next."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from textual.widget import Widget

from tutor.drawing import boxes, chrome, prose, view
from tutor.drawing.canvas import Canvas, Ink
from tutor.drawing.marks import Marks
from tutor.formats.document import Document
from tutor.practice.levels import level_for, levels
from tutor.practice.progress import Practice
from tutor.practice.protocol import Verdict
from tutor.practice.rounds import Mark
from tutor.search.algorithm import Explanation
from tutor.search.frame import Frame
from tutor.session.actions.table import PRACTICE
from tutor.system.errors import TutorError
from tutor.tui.screens.list_page import ListPage
from tutor.tui.screens.tree_page import TreePage
from tutor.tui.widgets.fields import Field, FieldRow
from tutor.tui.widgets.row_list import Row

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

_SETTING_UP = "Setting the questions"
_VERDICTS = {
    Verdict.RIGHT: ("Right", Ink.BEST),
    Verdict.OTHER_CONVENTION: ("Another convention", Ink.BEST),
    Verdict.WRONG: ("Not quite", Ink.ERROR),
    Verdict.SHOWN: ("The answer", Ink.STRONG),
}


def offer_practice_on(app: TutorApp, document: Document) -> None:
    level = level_for(None, document.settings)
    app.go_to_start_of("practise")
    assert isinstance(app.screen, LevelList)
    app.screen.offer = document, level


class LevelList(ListPage):
    heading = "Practise: predict each step, and learn what went wrong"
    offer: tuple[Document, str] | None = None  # the tree that led here, and its level

    def rows(self) -> tuple[list[Row], int]:
        document = self.offer[0] if self.offer else self.session.workspace.document
        rules, earlier = document.settings._replace(extras=()), Practice()
        rows = []
        if unfinished := earlier.unfinished():
            rows.append(Row("go on", unfinished, partial(self._begin, _resume), "Your last round"))
        self.tell(earlier.notices)
        for level, offer in levels().items():
            start = partial(Practice.start_generated, level=level, settings=rules)
            rows.append(Row(level, offer.about, partial(self._begin, start), "On a new tree"))
        first_own, heading = len(rows), f"On the open tree: {document.title or 'untitled'}"
        for level, offer in levels().items():
            start = partial(Practice.start, document=document, level=level)
            rows.append(Row(level, offer.about, partial(self._begin, start), heading))
        chosen = first_own + list(levels()).index(self.offer[1]) if self.offer else 0
        self.offer = None
        return rows, chosen

    async def _begin(self, start: Callable[[Practice], None]) -> None:
        practice = Practice()
        await self.work(_SETTING_UP, lambda: start(practice))
        self.tutor.begin("practise", practice)


def _resume(practice: Practice) -> None:
    if not practice.resume():
        raise TutorError(practice.take_notice() or "There is no unfinished round.")


class RoundScreen(TreePage):
    SECTIONS = PRACTICE
    digits_are_typed = True

    def __init__(self, practice: Practice) -> None:
        super().__init__()
        self.practice = self.session.practice = practice
        self._row = FieldRow("", Field(starts_text=self._starts_an_answer))
        self._review: Mark | None = None
        self.say(practice.take_notice())

    @property
    def is_reviewing(self) -> bool:
        return self._review is not None

    @property
    def is_over(self) -> bool:
        return self.practice.round.is_over and not self.is_reviewing

    @property
    def is_asking(self) -> bool:
        return not (self.is_reviewing or self.is_over)

    def _starts_an_answer(self, character: str) -> bool:
        """A letter is a command only where it cannot be part of an answer."""
        names = self.practice.round.question.wording.names() if self.is_asking else []
        return any(name[0].lower() == character.lower() for name in names)

    def body(self) -> Iterable[Widget]:
        yield from (*super().body(), self._row)

    def update(self) -> None:
        super().update()
        current = self.practice.round
        frame, marks = Frame.last(current.trace), Marks()
        if self._review:
            frame = self._review.question.after
        elif self.is_asking:
            frame, marks = current.question.before, current.question.wording.marks()
        self.show_tree(frame, marks, view.is_folded(frame.tree))
        self._row.show(current.question.wording.label() if self.is_asking else None)

    def in_full(self) -> Explanation:
        current = self.practice.round
        if self._review:
            return self._review.feedback
        if current.is_over:
            return Explanation([f"Score {current.score}"], "\n".join(self.practice.report()))
        wording = current.question.wording
        hints = [f"Hint: {hint}" for hint in wording.hints()[: current.hints_given]]
        return Explanation([wording.asking()], "\n".join([wording.setting(), *hints]))

    def draw_heading(self, canvas: Canvas) -> None:
        current = self.practice.round
        method = current.document.settings.describe()
        chrome.header(canvas, f"Practice: {current.level}", method, [f"score {current.score}"])

    def draw_panel(self, canvas: Canvas) -> None:
        box = boxes.titled(canvas, 0, canvas.width, boxes.rows_inside(canvas), [])
        prose.draw_text(
            canvas, box, prose.text_lines(canvas, self.in_full(), box.width - 2, box.height), "Tab"
        )

    def _marked(self, mark: Mark) -> None:
        self._row.field.take()
        self.practice.save()
        self._review = mark if mark.feedback.why else None

    def do_answer(self, _: str) -> None:
        if text := self._row.field.take():
            self._marked(self.practice.round.answer(text))

    def do_hint(self, _: str) -> None:
        if mark := self.practice.round.hint():
            self._marked(mark)

    def do_go_on(self, _: str) -> None:
        self._review = None

    async def _start(self, level: str) -> None:
        await self.work(_SETTING_UP, lambda: self.practice.start_next(level))
        self._row.field.take()
        self._review = None
        self.say(self.practice.take_notice())

    async def do_again(self, _: str) -> None:
        await self._start(self.practice.round.level)

    async def do_level(self, _: str) -> None:
        from tutor.tui.dialogs.menu import Menu

        choices = {name: offer.about for name, offer in levels().items()}
        if level := await self.app.push_screen_wait(
            Menu("Level", choices, self.practice.round.level)
        ):
            await self._start(level)


FIRST_SCREEN, ACTIVITY_SCREEN = LevelList, RoundScreen
