"""Which of alpha-beta's mistakes, or which other convention, would give an answer."""

from collections.abc import Iterator

from tutor.algorithms.alphabeta.habits import Habit
from tutor.algorithms.alphabeta.mistakes import MISTAKES, Mistake
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation, uses_window
from tutor.model.tree import CHANCE
from tutor.practice.diagnosis import Diagnoser
from tutor.search.settings import Settings


def _predictions(situation: Situation) -> Iterator[tuple[Mistake, Habit, Answer]]:
    if situation.player is not CHANCE:
        for mistake in MISTAKES:
            for habit in mistake.habits:
                if (answer := habit(situation)) is not None:
                    yield mistake, habit, answer


def diagnoser() -> Diagnoser[Situation, Mistake]:
    return Diagnoser(_predictions, lambda situation: situation.ask)


def other_conventions(settings: Settings) -> Iterator[tuple[str, Settings]]:
    """Settings that change one switch, then two, each with words for the change."""
    if not uses_window(settings):
        return
    is_equal, is_soft = settings.prune == "equal", settings.fail == "soft"
    prune = {"prune": "strict" if is_equal else "equal"}
    fail = {"fail": "hard" if is_soft else "soft"}
    rule = "strict pruning" if is_equal else "cutting on equality"
    style = f"fail-{fail['fail']}"
    yield rule, settings.changed(**prune)
    yield style, settings.changed(**fail)
    yield f"{style} with {rule}", settings.changed(**prune, **fail)


def convention_for(situation: Situation, given: Answer) -> str | None:
    """Words for another convention under which this answer follows from the same facts."""
    if situation.player is CHANCE:
        return None
    if situation.ask is Ask.BOUNDS:
        is_skipped = situation.passes and given == situation.window
        return "updating after the cut test, which never gets that far" if is_skipped else None
    for words, settings in other_conventions(situation.settings):
        if situation._replace(settings=settings).by_the_rules() == given:
            return words
    return None
