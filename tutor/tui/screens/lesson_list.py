"""Learn: the course's units and lessons, and what to do next."""

from collections.abc import Iterable
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget

from tutor.learning.course.progress import Progress
from tutor.learning.course.recommendation import Activity, Recommendation, recommend
from tutor.learning.course.report import standing, unit_text
from tutor.learning.course.units import UNITS, course_lessons
from tutor.learning.lessons.loader import summary_of
from tutor.learning.practice.skills import find_skills
from tutor.render.terminal import bars
from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.table import COURSE
from tutor.tui.dialogs.syllabus import syllabus_form
from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.following import begin_recommended
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.choice_list import ChoiceList, ListChoice
from tutor.tui.widgets.course_bars import NextBar, RuleBar
from tutor.tui.widgets.lesson_preview import LessonPreview

_HEADING_WIDTH = 39  # of a unit's title and its state; tutor.tcss gives the list its width
_NARROWEST_FOR_A_PREVIEW = 72  # columns of the window


class LessonListScreen(BaseScreen):
    """Lists the lessons by unit, with the recommendation above and a preview beside."""

    SECTIONS = COURSE

    view: ChoiceList

    def __init__(self) -> None:
        super().__init__()
        self.view = ChoiceList()
        self._next_bar = NextBar()
        self._preview = LessonPreview()
        self._rule_bar = RuleBar()
        self._progress: Progress | None = None  # until the screen is first shown
        self._lesson_at: dict[ListChoice, str] = {}

    def compose_body(self) -> Iterable[Widget]:
        yield self._next_bar
        yield Horizontal(self.view, self._preview, id="course")
        yield self._rule_bar

    def handlers(self) -> Handlers:
        return {
            "recommended": lambda: begin_recommended(self, self._progress or Progress()),
            "syllabus": self._choose_units,
        }

    def draw_heading(self, canvas: Canvas) -> None:
        facts = [standing(self._progress)] if self._progress else []
        bars.draw_heading(canvas, "Your course", "lessons of about five minutes", facts)

    def arrive(self) -> None:
        """List the lessons afresh, and highlight the one that the recommendation is about."""
        progress = self._progress = Progress()
        self.say_all(progress.notices)
        self._lesson_at = {}
        for unit in UNITS.values():
            state = unit_text(progress, unit)
            heading = f"{unit.title:{_HEADING_WIDTH - len(state)}}{state}"
            for name in unit.lessons:
                summary = summary_of(name)
                row = f"{_mark(progress, name)} {summary.number:2} {summary.title}"
                choice = ListChoice(row, "", partial(self.host.begin_lesson, name), heading)
                self._lesson_at[choice] = name
        self._next_bar.recommendation = recommend(progress)
        self.view.set_choices(
            list(self._lesson_at), _index_of_lesson(self._next_bar.recommendation)
        )

    def update_view(self) -> None:
        super().update_view()
        self._next_bar.fit_and_redraw()
        self._rule_bar.fit_and_redraw()
        self._preview.display = self.app.size.width >= _NARROWEST_FOR_A_PREVIEW
        if self._progress and (choice := self.view.highlighted_choice):
            self._preview.show(self._lesson_at[choice], self._progress)

    def _choose_units(self) -> None:
        progress = self._progress or Progress()
        self.app.push_screen(syllabus_form(progress.syllabus, on_change=self.arrive))


def _mark(progress: Progress, lesson: str) -> str:
    """Return the sign that says whether a lesson is half done or finished; or else a space."""
    if progress.screen_reached(lesson):
        return "◐"
    return "✓" if lesson in progress.finished else " "


def _index_of_lesson(recommendation: Recommendation) -> int:
    """Return the place in the course of the lesson that is recommended, or that teaches a drill."""
    if recommendation.activity is Activity.LESSON:
        return course_lessons().index(recommendation.subjects[0])
    if recommendation.activity is Activity.DRILL:
        return course_lessons().index(find_skills(recommendation.subjects)[0].lesson)
    return 0
