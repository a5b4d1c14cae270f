"""Which mistake would give an answer."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from tutor.model.values import INF

Asked = TypeVar("Asked")
Mistake = TypeVar("Mistake")


class Diagnoser(Generic[Asked, Mistake]):
    """Several mistakes can give one answer, so it weighs all of a learner's answers together."""

    def __init__(
        self,
        predictions: Callable[[Asked], Iterable[tuple[Mistake, Hashable, object]]],
        kind: Callable[[Asked], Hashable],
    ) -> None:
        """`predictions` gives each mistake, a habit that it shows as, and that habit's answer."""
        self._predictions, self._kind = predictions, kind
        self._hits: Counter[Hashable] = Counter()
        # Getting one kind of question right says little about a habit in another kind.
        self._misses: Counter[tuple[Hashable, Hashable]] = Counter()

    def observe(self, asked: Asked, right: object, given: object) -> None:
        for _, habit, answer in self._predictions(asked):
            if answer != right:
                self._hits[habit] += answer == given
                self._misses[habit, self._kind(asked)] += answer != given

    def diagnose(self, asked: Asked, given: object, least: float = -INF) -> Mistake | None:
        """The likeliest mistake that gives this wrong answer, if any does. It must explain
        `least` more of the answers than it is at odds with."""
        matches = [
            (self._hits[habit] - self._misses[habit, self._kind(asked)], mistake)
            for mistake, habit, answer in self._predictions(asked)
            if answer == given
        ]
        likely = [match for match in matches if match[0] >= least]
        return max(likely, key=lambda match: match[0])[1] if likely else None
