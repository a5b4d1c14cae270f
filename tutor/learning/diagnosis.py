"""Works out which misconception lies behind a wrong answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from tutor.learning.question import Evidence, Misconception, Prediction
from tutor.learning.result import Outcome, Result

ONE_ANSWER = Misconception(
    "writing one answer everywhere",
    "Each answer comes from its own place in the search.",
    "minimax",
    Evidence.SHORTCUT,
)

_FEWEST_REPEATS = 3  # of one answer, before it is taken for a shortcut


def _gives(prediction: Prediction, result: Result) -> bool:
    return result.question.answer_type.same(result.given, prediction.answer)


class Diagnoser:
    """Several misconceptions can give one answer, so it weighs all of a learner's answers."""

    def __init__(self, results: Sequence[Result]) -> None:
        self._hits: Counter[Hashable] = Counter()
        self._telling_hits: Counter[Hashable] = Counter()
        self._misses: Counter[tuple[Hashable, Hashable]] = Counter()  # by habit and topic
        for result in results:
            if result.response and not result.response.problem:
                self._observe(result)

    def _observe(self, result: Result) -> None:
        for prediction in result.expected.predictions:
            if prediction.answer == result.expected.answer:
                continue
            if result.outcome is Outcome.WRONG and _gives(prediction, result):
                self._hits[prediction.habit] += 1
                if prediction.is_telling:
                    self._telling_hits[prediction.habit] += 1
            else:
                self._misses[prediction.habit, prediction.topic] += 1

    def _support(self, prediction: Prediction) -> int:
        """Return how many more answers a habit explains than it is at odds with."""
        return self._hits[prediction.habit] - self._misses[prediction.habit, prediction.topic]

    def diagnose(self, result: Result) -> Prediction | None:
        """Return the likeliest prediction that gives this wrong answer, if any does."""
        matches = [p for p in result.expected.predictions if _gives(p, result)]
        plain = next((p for p in matches if p.misconception.evidence is Evidence.PLAIN), None)
        habits = [
            prediction
            for prediction in matches
            if prediction.misconception.evidence is Evidence.HABIT
            and self._telling_hits[prediction.habit] > 0
            and (plain is None or self._support(prediction) > 0)
        ]
        return max(habits, key=self._support, default=plain)


def find_shortcut(results: Sequence[Result]) -> Misconception | None:
    """Return the shortcut that gives all of one part's answers, if they are wrong and one does."""
    answered = [r for r in results if r.outcome in (Outcome.RIGHT, Outcome.WRONG)]
    if all(result.outcome is Outcome.RIGHT for result in answered):
        return None
    if _is_one_answer(answered):
        return ONE_ANSWER

    cases: dict[Misconception, list[tuple[Prediction, Result]]] = defaultdict(list)
    for result in answered:
        for prediction in result.question.predictions:
            if prediction.misconception.evidence is Evidence.SHORTCUT:
                cases[prediction.misconception].append((prediction, result))
    for shortcut, pairs in cases.items():
        errors = sum(result.is_error for _, result in pairs)
        is_more_than_a_slip = errors >= _errors_to_show(len(pairs), pairs[0][1])
        if is_more_than_a_slip and all(_gives(*pair) for pair in pairs):
            return shortcut
    return None


def _errors_to_show(count: int, example: Result) -> int:
    """Return how many of `count` answers must be wrong, for that to be more than one slip.

    One wrong value can make every value above it wrong, but one missed cut is one error.
    """
    if count == 1 and not example.question.slot:
        return 1
    return 2 if example.is_one_cut else 3


def _is_one_answer(answered: Sequence[Result]) -> bool:
    """Return whether each slot has one answer in all its blanks, and at least half are wrong."""
    by_slot = defaultdict(list)
    for result in answered:
        if not result.is_one_cut:
            by_slot[result.question.slot].append(result.given)
    errors = sum(result.is_error for result in answered)
    return (
        bool(by_slot)
        and errors >= max(_FEWEST_REPEATS, len(answered) / 2)
        and all(
            len(given) >= _FEWEST_REPEATS and len(set(given)) == 1 for given in by_slot.values()
        )
    )
