"""Learn: the list of lessons, and a lesson on the live tree."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from textual.widget import Widget

from tutor.core.panels import table_panels
from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE
from tutor.learning.lessons.loader import bundled, find_lesson, title_of
from tutor.render.terminal import boxes, panel, panes, prose
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.prose import TextLines
from tutor.session.actions.action import Action, sentence
from tutor.session.actions.table import LESSON
from tutor.session.lesson import LessonProgress, finished_lessons, places_reached
from tutor.tui.screens.list_page import ListPage
from tutor.tui.screens.page import MaybeAwaitable
from tutor.tui.screens.stepping import SteppingPage
from tutor.tui.widgets.asking_panel import AskingPanel
from tutor.tui.widgets.fields import Field
from tutor.tui.widgets.row_list import Row
from tutor.tui.widgets.timeline import Timeline

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

_STEP_WIDTH, _TABLE_WIDTH = 33, 31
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
    panel: AskingPanel

    def __init__(self, progress: LessonProgress) -> None:
        super().__init__(progress.workspace)
        self.progress = self.session.lesson = progress
        field = Field(starts_text=lambda character: character not in "q?")
        self.panel = AskingPanel(self.draw_panel, field)
        self.say(" ".join(progress.notices))

    @property
    def is_asking(self) -> bool:
        return self.progress.is_asking

    @property
    def has_task(self) -> bool:
        return self.progress.has_task

    @property
    def heading(self) -> str:
        return self.progress.lesson.title

    def has(self, action: Action) -> bool:
        """While a question is open, stepping on would give its answer away."""
        is_barred = self.is_asking and action.name not in _WHILE_ASKING
        return super().has(action) and (not is_barred or action.name.startswith("to_"))

    def body(self) -> Iterable[Widget]:
        yield from (*super().body(), self.timeline)

    def editing_task(self) -> str:
        return self.progress.screen.told if self.has_task and not self.progress.is_over else ""

    def update(self) -> None:
        if self.progress.check():  # here, because an editor or a form may have done the task
            self.autoplay.stop()
        self.workspace = self.progress.workspace
        tree = self.workspace.tree
        self.liked_rows = range(7 if tree.is_lazy or tree.stored().height >= 4 else 8, 11)
        super().update()
        if self.is_asking:
            self.panel.ask(*self._question(self.blank_panel())[1:])
        else:
            self.panel.ask(None)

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

    def _table_width(self, canvas: Canvas) -> int:
        """A search's table stands beside the words, if they still fit."""
        if self.progress.is_over or not table_panels(self.frame.presenter.panels()):
            return 0
        asking = len(canvas.wrap(self.progress.screen.ask, canvas.width - _TABLE_WIDTH - 4)) + 1
        rows = boxes.rows_inside(canvas) - asking * self.is_asking
        lines = prose.text_lines(
            canvas, self._lesson_words(), canvas.width - _TABLE_WIDTH - 4, rows
        )
        return _TABLE_WIDTH if len(lines) <= rows else 0

    def _question(self, canvas: Canvas) -> tuple[TextLines, str, Box]:
        box = boxes.inside(canvas)
        box = box._replace(width=box.width - self._table_width(canvas))
        lines = prose.lines_in(canvas, box, self._lesson_words())
        return prose.with_question(canvas, box, lines, self.progress.screen.ask, "Your answer:")

    def draw_panel(self, canvas: Canvas) -> None:
        progress, words, rows = self.progress, self._lesson_words(), boxes.rows_inside(canvas)
        width = canvas.width - max(_STEP_WIDTH, canvas.width * 2 // 5)
        is_stepping = not progress.is_over and (
            progress.screen.goal or self.frame.index != progress.opening_step
        )
        if beside := self._table_width(canvas):
            width, name = canvas.width - beside, table_panels(self.frame.presenter.panels())[0].name
            side = boxes.titled(canvas, width, beside, rows, [(name, Style.PLAIN)])
            panes.draw_pane(canvas, side, panes.Sight(self.frame, NO_NODE), name)
        elif is_stepping and len(prose.text_lines(canvas, words, width - 4, rows)) <= rows:
            side = boxes.titled(
                canvas, width, canvas.width - width, rows, [("This step", Style.PLAIN)]
            )
            window = panel.window_of(self.frame, self.workspace.cursor.selected)
            panel.draw_words(canvas, side, self.frame, super().in_full(), window)
        else:
            width = canvas.width
        count = len(progress.lesson.screens)
        place = "The end" if progress.is_over else f"{progress.number + 1} of {count}"
        title = [(place, Style.BEST if progress.result else Style.KEY)]
        if progress.is_over == self.has_task:
            title.append(
                (" · Tab shows an answer" if self.has_task else " · Enter goes on", Style.PLAIN)
            )
        box = boxes.titled(canvas, 0, width, rows, title)
        lines = self._question(canvas)[0] if self.is_asking else prose.lines_in(canvas, box, words)
        prose.draw_text(canvas, box, lines)

    def click(self, node: int) -> MaybeAwaitable:
        return None if self.is_asking else super().click(node)

    def on_timeline_sought(self, message: Timeline.Sought) -> None:
        if self.is_asking:
            message.prevent_default()

    def wheel(self, direction: int) -> MaybeAwaitable:
        return None if self.is_asking else super().wheel(direction)

    def do_answer(self, text: str) -> None:
        if typed := self.panel.field.take():
            self.progress.answer(typed)
        else:
            self.do_go_on(text)

    def do_go_on(self, _: str) -> None:
        if self.progress.is_over:
            self.tutor.go_to_start_of("learn")
        elif not self.has_task:
            self.progress.go(self.progress.number + 1)
        else:
            self.say("There is something to do first. Tab shows you.")

    def do_show(self, _: str) -> None:
        self.panel.field.take()
        self.progress.show()

    def do_previous_screen(self, _: str) -> None:
        self.progress.go(self.progress.number - 1)


FIRST_SCREEN, ACTIVITY_SCREEN = LessonList, LessonScreen
