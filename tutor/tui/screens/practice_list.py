"""Practise: choosing what to practise, and seeing how it has gone."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from tutor.core.settings import Settings
from tutor.formats.document import Document
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.history import History
from tutor.learning.practice.levels import BASIC_LEVELS, lesson_for, level_for, levels
from tutor.learning.practice.session import PracticeSession
from tutor.learning.practice.step_practice import StepPractice
from tutor.render.terminal import bars
from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.table import LIST
from tutor.system.errors import TutorError
from tutor.system.text import counted
from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.practice_levels import SETTING_QUESTIONS, choose_level
from tutor.tui.widgets.choice_list import ChoiceList, ListChoice

# It sets the first questions of a round or an exam, at a level.
_Starter = Callable[[PracticeSession, str], None]

_SKILL_BAR_WIDTH = 20
_MOST_MISTAKES = 4
_OTHER_LEVELS = "Negamax, max^n, MCTS, chance, a window or an unknown leaf."


class PracticeListScreen(BaseScreen):
    """Lists the rounds and exams that can be begun, and then the learner's mistakes and skills."""

    SECTIONS = LIST

    view: ChoiceList

    def __init__(self) -> None:
        super().__init__()
        self.view = ChoiceList()
        self._suggestion: tuple[Document, str] | None = None
        self._has_progress = False

    def suggest(self, document: Document, level: str) -> None:
        """Have the next listing offer this tree as the open one, and highlight this level of it."""
        self._suggestion = document, level

    def draw_heading(self, canvas: Canvas) -> None:
        facts = ["End: your progress"] if self._has_progress else []
        bars.draw_heading(canvas, "Practise: predict each step, or sit an exam", "", facts)

    def arrive(self) -> None:
        """List everything afresh."""
        document, suggested_level = self._suggestion or (self.session.workspace.document, None)
        self._suggestion = None
        rules = document.settings._replace(extras=())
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

        progress = [*self._progress_choices(rounds)]
        self._has_progress = bool(progress)
        self.say_all(list(dict.fromkeys(rounds.notices + exams.notices)))
        self.view.set_choices(choices + progress, highlighted)

    def _resume_choices(self, practices: Iterable[PracticeSession]) -> Iterator[ListChoice]:
        """Yield a row for each kind of practice that was left unfinished."""
        for practice in practices:
            if description := practice.unfinished():
                resume = partial(self._begin, type(practice), _resume)
                yield ListChoice("go on", description, resume, f"Your last {practice.NOUN}")

    def _round_choices(
        self, level_names: Iterable[str], start: _Starter, heading: str
    ) -> Iterator[ListChoice]:
        """Yield a row for each of these levels, which begins a round at that level."""
        for level in level_names:
            begin = partial(self._begin_at_level, StepPractice, start, level)
            yield ListChoice(level, levels()[level].level.about, begin, heading)

    def _progress_choices(self, history: History) -> Iterator[ListChoice]:
        """Yield a row for each recent mistake and for each skill, which opens its lesson."""
        heading = "Your mistakes on the last few trees. Enter opens the lesson"
        for mistake, count in history.misconceptions()[:_MOST_MISTAKES]:
            learn = partial(self.host.begin_lesson, mistake.lesson)
            yield ListChoice(counted(count, "time"), mistake.name, learn, heading)
        heading = "Your skills. Enter opens the lesson"
        for skill, (right, asked) in history.skills().items():
            bar = ("▆" * (right * _SKILL_BAR_WIDTH // asked)).ljust(_SKILL_BAR_WIDTH, "▁")
            learn = partial(self.host.begin_lesson, lesson_for(skill))
            yield ListChoice(skill, f"{bar} {right} of the last {asked}", learn, heading)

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
        await self._begin(kind, lambda practice: start(practice, level))

    async def _begin(
        self, kind: type[PracticeSession], prepare: Callable[[PracticeSession], None]
    ) -> None:
        """Make a round or an exam, have `prepare` set its questions, and show it."""
        practice = kind()
        await self.run_with_progress(SETTING_QUESTIONS, lambda: prepare(practice))
        self.host.begin("practise", practice)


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


def _resume(practice: PracticeSession) -> None:
    """Take up the unfinished round or exam. Raise TutorError if there is none."""
    if not practice.resume():
        raise TutorError(practice.take_notice() or f"There is no unfinished {practice.NOUN}.")
