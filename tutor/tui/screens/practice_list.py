"""Practise: choosing what to practise, and seeing how it has gone."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from random import Random

from textual.containers import Horizontal
from textual.widget import Widget

from tutor.core.settings import Settings
from tutor.formats.document import Document
from tutor.learning.course.progress import Progress
from tutor.learning.course.recommendation import recommend
from tutor.learning.course.report import skill_text, standing
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.levels import BASIC_LEVELS, level_for, levels
from tutor.learning.practice.session import PracticeSession, SavedPractice
from tutor.learning.practice.step_practice import StepPractice
from tutor.render.terminal import bars
from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.table import COURSE
from tutor.system.errors import TutorError
from tutor.system.text import counted
from tutor.tui.dialogs.syllabus import syllabus_form
from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.following import begin_recommended
from tutor.tui.screens.practice_levels import SETTING_QUESTIONS, choose_level
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.choice_list import ChoiceList, ListChoice
from tutor.tui.widgets.course_bars import NextBar, RuleBar, skill_bar
from tutor.tui.widgets.readiness import Readiness

# It sets the first questions of a round or an exam, at a level.
_Starter = Callable[[PracticeSession, str], None]

_NARROWEST_FOR_TWO_PANES = 116  # columns
_MOST_MISTAKES = 4
_OTHER_LEVELS = "Negamax, max^n, MCTS, chance, unknowns, node rules and more."


class PracticeListScreen(BaseScreen):
    """Lists the rounds and exams, and then the learner's mistakes and skills."""

    SECTIONS = COURSE

    view: ChoiceList

    def __init__(self) -> None:
        super().__init__()
        self.view = ChoiceList()
        self._suggestion: tuple[Document, str] | None = None
        self._next_bar = NextBar()
        self._readiness = Readiness()
        self._rule_bar = RuleBar()
        self._progress: Progress | None = None  # until the screen is first shown

    def compose_body(self) -> Iterable[Widget]:
        return [
            self._next_bar,
            Horizontal(self.view, self._readiness, id="practice"),
            self._rule_bar,
        ]

    def handlers(self) -> Handlers:
        return {
            "recommended": lambda: begin_recommended(self, self._progress or Progress()),
            "syllabus": self._choose_units,
        }

    def suggest(self, document: Document, level: str) -> None:
        """Have the next listing offer this tree as the open one, and highlight this level of it."""
        self._suggestion = document, level

    def draw_heading(self, canvas: Canvas) -> None:
        facts = [standing(self._progress)] if self._progress else []
        bars.draw_heading(canvas, "Practise: predict each step, or sit an exam", "", facts)

    def arrive(self) -> None:
        """List everything afresh."""
        document, suggested_level = self._suggestion or (self.session.workspace.document, None)
        self._suggestion = None
        progress = self._progress = Progress()
        rules = document.settings._replace(extras=())
        if rules.convention == Settings().convention:
            rules = rules.with_changes(convention=progress.syllabus.convention)
        name = document.title or "untitled"
        own_levels = _levels_that_suit(document)
        rounds = StepPractice()
        exams = Exam()

        def on_new_tree(practice: PracticeSession, level: str) -> None:
            practice.start_generated(level, rules)

        def on_open_tree(practice: PracticeSession, level: str) -> None:
            practice.start(document, level)

        choices = [*self._resume_choices([rounds, exams])]
        heading = "Step by step, on a new tree"
        choices += self._round_choices(BASIC_LEVELS, on_new_tree, heading)
        more = partial(self._begin_round_at_other_level, on_new_tree)
        choices.append(ListChoice("more", _OTHER_LEVELS, more, heading))

        highlighted = len(choices) + own_levels.index(suggested_level) if suggested_level else 0
        heading = f"Step by step, on the open tree: {name}"
        choices += self._round_choices(own_levels, on_open_tree, heading)

        heading = "Exam: fill in a blank tree, and hand it in"
        level = rounds.last_level() or level_for(None, Settings())
        exam = partial(self._begin_exam, on_new_tree, level)
        choices.append(ListChoice("new tree", "A new one each time.", exam, heading))
        level = _usual_level(rules) if len(own_levels) > 1 else own_levels[0]
        exam = partial(self._begin_exam, on_open_tree, level)
        choices.append(ListChoice("open tree", name, exam, heading))

        mock = partial(self._begin, partial(progress.mock_exam, Random()))
        choices.append(ListChoice("mock exam", "On your units. Are you ready?", mock, heading))

        choices += self._progress_choices(progress)
        self.say_all(progress.notices)
        self._next_bar.recommendation = recommend(progress)
        self.view.set_choices(choices, highlighted)

    def update_view(self) -> None:
        super().update_view()
        self._next_bar.fit_and_redraw()
        self._rule_bar.fit_and_redraw()
        self._readiness.display = self.app.size.width >= _NARROWEST_FOR_TWO_PANES
        if self._progress:
            self._readiness.show(self._progress)

    def _resume_choices(self, practices: Iterable[PracticeSession]) -> Iterator[ListChoice]:
        """Yield a row for each kind of practice that was left unfinished."""
        for practice in practices:
            if description := practice.unfinished():
                resume = partial(self._begin, partial(_resumed, type(practice)))
                yield ListChoice("go on", description, resume, f"Your last {practice.NOUN}")

    def _round_choices(
        self, level_names: Iterable[str], start: _Starter, heading: str
    ) -> Iterator[ListChoice]:
        """Yield a row for each of these levels, which begins a round at that level."""
        for level in level_names:
            begin = partial(self._begin_at_level, StepPractice, start, level)
            yield ListChoice(level, levels()[level].level.about, begin, heading)

    def _progress_choices(self, progress: Progress) -> Iterator[ListChoice]:
        """Yield a row for each recent mistake, and for each skill that is chosen or begun."""
        heading = "Your recent mistakes. Enter opens the lesson"
        for mistake in progress.recent_mistakes()[:_MOST_MISTAKES]:
            misconception = mistake.misconception
            learn = partial(self.host.begin_lesson, misconception.lesson)
            yield ListChoice(counted(mistake.times, "time"), misconception.name, learn, heading)
        heading = "Your skills. Enter starts a drill of about five questions"
        for name, status in progress.skills.items():
            if status.attempts or status in progress.course_skills:
                drill = partial(self._begin, partial(progress.drill, [status.skill], Random()))
                description = f"{skill_bar(status.share)} {skill_text(progress, status)}"
                yield ListChoice(name, description, drill, heading)

    def _choose_units(self) -> None:
        progress = self._progress or Progress()
        self.app.push_screen(syllabus_form(progress.syllabus, on_change=self.arrive))

    async def _begin_round_at_other_level(self, start: _Starter) -> None:
        """Ask for a level, starting from the first that the list leaves out, and begin a round."""
        first_other = next(level for level in levels() if level not in BASIC_LEVELS)
        if level := await choose_level(self, first_other, is_exam=False):
            await self._begin_at_level(StepPractice, start, level)

    async def _begin_exam(self, start: _Starter, suggested_level: str) -> None:
        """Ask for a level, and begin an exam."""
        if level := await choose_level(self, suggested_level, is_exam=True):
            await self._begin_at_level(Exam, start, level)

    async def _begin_at_level(
        self, kind: type[PracticeSession], start: _Starter, level: str
    ) -> None:
        def make() -> PracticeSession:
            practice = kind()
            start(practice, level)
            return practice

        await self._begin(make)

    async def _begin(self, make: Callable[[], SavedPractice]) -> None:
        """Have a round, a drill or an exam made, and show it."""
        self.host.begin("practise", await self.run_with_progress(SETTING_QUESTIONS, make))


def _levels_that_suit(document: Document) -> list[str]:
    """Return the one special level that a document's search needs, or else the basic levels."""
    with suppress(TutorError):
        level = level_for(None, document.settings, document.tree)
        if level not in BASIC_LEVELS:
            return [level]
    return list(BASIC_LEVELS)


def _usual_level(settings: Settings) -> str:
    """Return the first level of this algorithm; or of the default one, if it has no questions."""
    try:
        return level_for(None, settings)
    except TutorError:
        return level_for(None, Settings())


def _resumed(kind: type[PracticeSession]) -> PracticeSession:
    """Return the unfinished round or exam. Raise TutorError if there is none."""
    practice = kind()
    if not practice.resume():
        raise TutorError(practice.take_notice() or f"There is no unfinished {practice.NOUN}.")
    return practice
