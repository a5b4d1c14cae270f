"""Which mistake, or which other convention, would give an answer."""

from collections import Counter
from collections.abc import Iterator

from tutor.algorithms.alphabeta.habits import Habit
from tutor.algorithms.alphabeta.mistakes import MISTAKES, Mistake
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation
from tutor.model.tree import CHANCE
from tutor.model.values import INF
from tutor.search.settings import Settings


class Diagnoser:
    """Several mistakes can give one answer, so it weighs all of a learner's answers together."""

    def __init__(self) -> None:
        self._hits: Counter[Habit] = Counter()
        # Getting one kind of question right says little about a habit in another kind.
        self._misses: Counter[tuple[Habit, Ask]] = Counter()

    def observe(self, situation: Situation, right: Answer, given: Answer) -> None:
        for _, habit, answer in _predictions(situation):
            if answer != right:
                self._hits[habit] += answer == given
                self._misses[habit, situation.ask] += answer != given

    def diagnose(self, situation: Situation, given: Answer, least: float = -INF) -> Mistake | None:
        """The likeliest mistake that gives this wrong answer, if any does. It must explain
        `least` more of the answers than it is at odds with."""
        matches = [
            (self._hits[habit] - self._misses[habit, situation.ask], mistake)
            for mistake, habit, answer in _predictions(situation)
            if answer == given
        ]
        likely = [match for match in matches if match[0] >= least]
        return max(likely, key=lambda match: match[0])[1] if likely else None


def _predictions(situation: Situation) -> Iterator[tuple[Mistake, Habit, Answer]]:
    if situation.player is not CHANCE:
        for mistake in MISTAKES:
            for habit in mistake.habits:
                if (answer := habit(situation)) is not None:
                    yield mistake, habit, answer


def other_conventions(settings: Settings) -> Iterator[tuple[str, Settings]]:
    """Settings that change one switch, then two, each with words for the change."""
    if not settings.prunes:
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
