"""Learn: the list of lessons, and a lesson on the live tree."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from textual.widget import Widget

from tutor.drawing import panel
from tutor.drawing.canvas import Canvas, Ink
from tutor.lessons.loader import bundled, find_lesson, title_of
from tutor.search.algorithm import Explanation
from tutor.session.actions.action import Action, sentence
from tutor.session.actions.table import LESSON
from tutor.session.lesson import LessonProgress, finished_lessons, places_reached
from tutor.tui.screens.list_page import ListPage
from tutor.tui.screens.page import Doing
from tutor.tui.screens.stepping import SteppingPage
from tutor.tui.widgets.fields import Field, FieldRow
from tutor.tui.widgets.row_list import Row

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

_STEP_WIDTH = 31
_WHILE_ASKING = ("answer", "show", "previous_screen", "read", "help", "close", "palette", "theme")


def begin_lesson(app: TutorApp, name: str) -> None:
    app.begin("learn", LessonProgress(find_lesson(name)))


class LessonList(ListPage):
    heading = "Lessons, five minutes each"

    def rows(self) -> tuple[list[Row], int]:
        notices: list[str] = []
        names, done, reached = list(bundled()), finished_lessons(notices), places_reached(notices)
        self.tell(notices)
        rows = []
        for number, (name, path) in enumerate(bundled().items(), 1):
            state = (
                f"at screen {reached[name] + 1}"
                if reached.get(name)
                else "done"
                if name in done
                else ""
            )
            rows.append(
                Row(f"{number:2}  {title_of(path)}", state, partial(begin_lesson, self.tutor, name))
            )
        last = self.session.lesson
        if last is None and (
            begun := [name for name in reached if reached[name] and name in names]
        ):
            return rows, names.index(begun[0])
        first = names.index(last.lesson.name) if last and last.lesson.name in names else 0
        return rows, next((n for n, name in enumerate(names) if n >= first and name not in done), 0)


class LessonScreen(SteppingPage):
    SECTIONS = LESSON
    digits_are_typed = True
    heading = "Lesson"

    def __init__(self, progress: LessonProgress) -> None:
        super().__init__(progress.workspace)
        self.progress = self.session.lesson = progress
        self._row = FieldRow("", Field(starts_text=lambda character: character not in "q?"))
        self.say(" ".join(progress.notices))

    @property
    def is_asking(self) -> bool:
        return self.progress.is_asking

    @property
    def has_task(self) -> bool:
        return not (self.progress.result or self.progress.is_over)

    def has(self, action: Action) -> bool:
        """While a question is open, stepping on would give its answer away."""
        is_barred = self.is_asking and action.name not in _WHILE_ASKING
        return super().has(action) and (not is_barred or action.name.startswith("to_"))

    def body(self) -> Iterable[Widget]:
        yield from (*super().body(), self.timeline, self._row)

    def editing_task(self) -> str:
        return self.progress.screen.say if self.has_task else ""

    def update(self) -> None:
        if self.progress.check():  # here, because an editor or a form may have done the task
            self.autoplay.stop()
        self.workspace = self.progress.workspace
        self.liked_rows = 9 if self.workspace.tree.stored().height < 4 else 7
        super().update()
        self._row.show("Your answer:" if self.is_asking else None)
        if self.timeline.display == self.is_asking:
            self.timeline.display = not self.is_asking
            self.set_class(self.is_asking, "-typing")

    def _lesson_words(self) -> Explanation:
        words = self.progress.words
        if self.progress.has_strayed:
            advice = sentence(
                f"the task needs the tree and settings as they were: {self.how('undo')} to undo"
            )
            return words._replace(why=f"{words.why}\n{advice}")
        return words

    def in_full(self) -> Explanation:
        words, step = self._lesson_words(), super().in_full()
        rest = [self.progress.screen.ask] if self.is_asking else [*step.working, step.why]
        return words._replace(why="\n".join([words.why, "", *rest]))

    def draw_panel(self, canvas: Canvas) -> None:
        progress, box, words = self.progress, panel.body(canvas), self._lesson_words()
        width = max(_STEP_WIDTH, box.width * 2 // 5 - 1)
        beside = panel.text_lines(canvas, words, box.width - width - 3, box.height)
        if progress.screen.goal and not progress.is_over and len(beside) <= box.height:
            box, side = panel.column(canvas, box, width, "this step")
            panel.draw_text(
                canvas, side, panel.text_lines(canvas, super().in_full(), width - 2, side.height)
            )
        count = len(progress.lesson.screens)
        place = "The end" if progress.is_over else f"{progress.number + 1} of {count}"
        heading = canvas.fit(progress.lesson.title, box.width - len(place) - 7)
        canvas.put(1, 0, f" {heading} · {place} ", Ink.BEST if progress.result else Ink.KEY)
        width = min(box.width - 2, 90)
        lines = panel.text_lines(canvas, words, width, box.height)
        if self.is_asking:
            question = [(line, Ink.STRONG) for line in canvas.wrap(progress.screen.ask, width)]
            lines += (
                [("", Ink.PLAIN), *question] if len(lines + question) < box.height else question
            )
        panel.draw_text(canvas, box, lines)

    def click(self, node: int) -> Doing:
        return None if self.is_asking else super().click(node)

    def wheel(self, direction: int) -> Doing:
        return None if self.is_asking else super().wheel(direction)

    def do_answer(self, text: str) -> None:
        if typed := self._row.field.take():
            self.progress.answer(typed)
        else:
            self.do_go_on(text)

    def do_go_on(self, _: str) -> None:
        if self.progress.is_over:
            self.tutor.go_to_start_of("learn")
        elif self.progress.result:
            self.progress.go(self.progress.number + 1)
        else:
            self.say("There is something to do first. Tab shows you.")

    def do_show(self, _: str) -> None:
        self._row.field.take()
        self.progress.show()

    def do_previous_screen(self, _: str) -> None:
        self.progress.go(self.progress.number - 1)


FIRST_SCREEN, ACTIVITY_SCREEN = LessonList, LessonScreen
