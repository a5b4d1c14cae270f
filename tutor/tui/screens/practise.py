"""Practise: choosing what to practise, and seeing how it has gone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING

from tutor.core.settings import Settings
from tutor.formats.document import Document
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.history import History
from tutor.learning.practice.levels import BASIC_LEVELS, lesson_for, level_for, levels
from tutor.learning.practice.session import PracticeSession
from tutor.learning.practice.step_practice import StepPractice
from tutor.render.terminal import chrome
from tutor.render.terminal.canvas import Canvas
from tutor.system.errors import TutorError
from tutor.system.text import counted
from tutor.tui.screens.exam import ExamScreen
from tutor.tui.screens.list_page import ListPage
from tutor.tui.screens.page import Page
from tutor.tui.screens.practice_page import SETTING_UP, choose_level
from tutor.tui.screens.round import RoundScreen
from tutor.tui.widgets.row_list import Row

if TYPE_CHECKING:
    from tutor.classroom.assignments.answer_book import AnswerBook
    from tutor.classroom.assignments.review import Review
    from tutor.tui.app import TutorApp

# Given a level, it says how to start a round or an exam, each by its own method.
_Starter = Callable[..., Callable[[PracticeSession], None]]

_BAR = 20  # cells
_MOST_MISTAKES = 4
_MORE = "Negamax, max^n, MCTS, chance, a window or an unknown leaf."


def offer_practice_on(app: TutorApp, document: Document) -> None:
    level = level_for(None, document.settings, document.tree)
    app.go_to_start_of("practise")
    assert isinstance(app.screen, LevelList)
    app.screen.offer = document, level


def _levels_for(document: Document) -> list[str]:
    with suppress(TutorError):
        if (own := level_for(None, document.settings, document.tree)) not in BASIC_LEVELS:
            return [own]
    return list(BASIC_LEVELS)


class LevelList(ListPage):
    heading = "Practise: predict each step, or sit an exam"
    offer: tuple[Document, str] | None = None  # the tree that led here, and its level

    _has_progress = False

    def draw_heading(self, canvas: Canvas) -> None:
        chrome.header(canvas, self.heading, "", ["End: your progress"] * self._has_progress)

    def rows(self) -> tuple[list[Row], int]:
        document = self.offer[0] if self.offer else self.session.workspace.document
        rules, rows, earlier = document.settings._replace(extras=()), [], (StepPractice(), Exam())
        suited = _levels_for(document)
        for each in earlier:
            if unfinished := each.unfinished():
                resume = partial(self._begin, type(each), _resume)
                rows.append(Row("go on", unfinished, resume, f"Your last {each.NOUN}"))
        heading = "Step by step, on a new tree"
        generated = partial(methodcaller, "start_generated", settings=rules)
        rows += self._levels(BASIC_LEVELS, generated, heading)
        rows.append(Row("more", _MORE, partial(self._more, generated), heading))
        first_own, name = len(rows), document.title or "untitled"
        own = partial(methodcaller, "start", document=document)
        rows += self._levels(suited, own, f"Step by step, on the open tree: {name}")
        heading = "Exam: fill in a blank tree, and hand it in"
        usual = earlier[0].last_level() or level_for(None, Settings())
        level = level_for(None, rules) if len(suited) > 1 else suited[0]
        rows += [
            Row("new tree", "A new one each time.", partial(self._exam, generated, usual), heading),
            Row("open tree", name, partial(self._exam, own, level), heading),
        ]
        progress = [*self._progress(earlier[0])]
        rows, self._has_progress = rows + progress, bool(progress)
        self.tell(list(dict.fromkeys(earlier[0].notices + earlier[1].notices)))
        chosen = first_own + suited.index(self.offer[1]) if self.offer else 0
        self.offer = None
        return rows, chosen

    def _levels(self, names: Iterable[str], start: _Starter, heading: str) -> Iterator[Row]:
        for level in names:
            begin = partial(self._begin, StepPractice, start(level=level))
            yield Row(level, levels()[level].level.about, begin, heading)

    def _progress(self, history: History) -> Iterator[Row]:
        for mistake, count in history.misconceptions()[:_MOST_MISTAKES]:
            lesson = partial(self._learn, mistake.lesson)
            heading = "Your mistakes on the last few trees. Enter opens the lesson"
            yield Row(counted(count, "time"), mistake.name, lesson, heading)
        for skill, (right, count) in history.skills().items():
            filled = right * _BAR // count
            about = f"{'▆' * filled}{'▁' * (_BAR - filled)} {right} of the last {count}"
            heading = "Your skills. Enter opens the lesson"
            yield Row(skill, about, partial(self._learn, lesson_for(skill)), heading)

    def _learn(self, lesson: str) -> None:
        from tutor.tui.screens.learn import begin_lesson

        begin_lesson(self.tutor, lesson)

    async def _more(self, start: _Starter) -> None:
        first = next(level for level in levels() if level not in BASIC_LEVELS)
        if level := await choose_level(self, first, is_exam=False):
            await self._begin(StepPractice, start(level=level))

    async def _exam(self, start: _Starter, usual: str) -> None:
        if level := await choose_level(self, usual, is_exam=True):
            await self._begin(Exam, start(level=level))

    async def _begin(
        self, kind: type[PracticeSession], start: Callable[[PracticeSession], None]
    ) -> None:
        practice = kind()
        await self.work(SETTING_UP, lambda: start(practice))
        self.tutor.begin("practise", practice)


def _resume(practice: PracticeSession) -> None:
    if not practice.resume():
        raise TutorError(practice.take_notice() or f"There is no unfinished {practice.NOUN}.")


def _screen_for(work: StepPractice | Exam | AnswerBook | Review) -> Page:
    if isinstance(work, PracticeSession):
        return ExamScreen(work) if isinstance(work, Exam) else RoundScreen(work)
    from tutor.classroom.assignments.answer_book import AnswerBook
    from tutor.tui.screens.answer import screen_for
    from tutor.tui.screens.review import ReviewScreen

    return screen_for(work) if isinstance(work, AnswerBook) else ReviewScreen(work)


FIRST_SCREEN, ACTIVITY_SCREEN = LevelList, _screen_for
