"""Works out which misconception lies behind a wrong answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import inf

from tutor.core.move_order import MoveOrder
from tutor.learning.answers.answer_type import Response
from tutor.learning.question import (
    MOVE,
    NODE_SLOTS,
    Evidence,
    Key,
    Misconception,
    Prediction,
    QuestionSet,
)
from tutor.learning.result import Outcome, Result
from tutor.render.terminal.highlights import VALUE

ONE_ANSWER = Misconception(
    "writing one answer everywhere",
    "Each answer comes from its own place in the search.",
    "minimax",
    Evidence.SHORTCUT,
)

_FEWEST_REPEATS = 3  # of one answer, before it is taken for a shortcut


def _matches(prediction: Prediction, result: Result) -> bool:
    """Return whether a learner gave the very answer that a misconception predicts."""
    return result.question.answer_type.same(result.given, prediction.answer)


def _habit_of(prediction: Prediction) -> Hashable:
    """Return what the evidence for a prediction is counted under."""
    return prediction.misconception if prediction.habit is None else prediction.habit


class Working:
    """The places on a tree that a learner has filled in. A blank part shows no misconception."""

    def __init__(self, questions: QuestionSet, responses: Mapping[Key, Response]) -> None:
        self._tree = questions.document.tree
        self._move_order = MoveOrder(self._tree, questions.document.settings)
        self._asked = {question.key for question in questions.in_slots(*NODE_SLOTS)}
        self._written = {  # a node that is only marked as skipped has no working
            key
            for key, response in responses.items()
            if key in self._asked and (response.problem or response.value is not None)
        }
        self._begun = {above for node, _slot in self._written for above in self._tree.lineage(node)}

    def leads_to(self, result: Result) -> bool:
        """Return whether the learner wrote the working that an answer rests on, if any is asked."""
        node, slot = result.question.key
        if result.is_one_cut:
            return self._reaches_cut(node, is_made=bool(result.given))
        if slot not in (VALUE, MOVE):
            return True
        children = [child for child in self._move_order.children(node) if self._blanks_at(child)]
        return not children or not self._begun.isdisjoint(children)

    def _blanks_at(self, node: int) -> set[Key]:
        return {(node, slot) for slot in NODE_SLOTS} & self._asked

    def _reaches_cut(self, child: int, is_made: bool) -> bool:
        """Return whether the working gets as far as deciding whether to skip this child.

        An edge that is not struck out is a decision only once the learner has gone past it.
        """
        parent = self._tree.parents[child]
        blanks = self._blanks_at(parent)
        if not blanks:
            return True
        if is_made:
            return parent in self._begun
        if (parent, VALUE) in blanks:
            blanks = {(parent, VALUE)}  # α and β may be written on the way down
        rest = [child, *self._move_order.siblings_after(child)]
        return not (self._written.isdisjoint(blanks) and self._begun.isdisjoint(rest))


class Diagnoser:
    """Chooses among the misconceptions that could give a wrong answer.

    Several can give the same one, so it weighs all of a learner's answers.
    """

    def __init__(self, results: Sequence[Result]) -> None:
        self._hits: Counter[Hashable] = Counter()
        self._telling_hits: Counter[Hashable] = Counter()
        self._misses: Counter[tuple[Hashable, Hashable]] = Counter()  # by habit and topic
        for result in results:
            if result.response and not result.response.problem:
                self._observe(result)

    def _observe(self, result: Result) -> None:
        """Count this answer for or against each habit that would have got it wrong."""
        for prediction in result.expected.predictions:
            if result.question.answer_type.same(prediction.answer, result.expected.answer):
                continue
            if result.outcome is Outcome.WRONG and _matches(prediction, result):
                self._hits[_habit_of(prediction)] += 1
                if prediction.is_telling:
                    self._telling_hits[_habit_of(prediction)] += 1
            else:
                self._misses[_habit_of(prediction), prediction.topic] += 1

    def _support(self, prediction: Prediction) -> int:
        """Return how many more answers a habit explains than it is at odds with."""
        return (
            self._hits[_habit_of(prediction)]
            - self._misses[_habit_of(prediction), prediction.topic]
        )

    def diagnose(self, result: Result) -> Prediction | None:
        """Return the likeliest prediction that gives this wrong answer, if any does."""
        matches = [
            prediction for prediction in result.expected.predictions if _matches(prediction, result)
        ]
        plain = next(
            (
                prediction
                for prediction in matches
                if prediction.misconception.evidence is Evidence.PLAIN
            ),
            None,
        )
        # A habit is named in place of the plain error only if it fits the answers no worse.
        least_support = -inf if plain is None else max(1, self._support(plain))
        habits = [
            prediction
            for prediction in matches
            if prediction.misconception.evidence is Evidence.HABIT
            and self._telling_hits[_habit_of(prediction)] > 0
            and self._support(prediction) >= least_support
        ]
        return max(habits, key=self._support, default=plain)


def find_shortcut(as_worked: Sequence[Result]) -> Misconception | None:
    """Return the shortcut that gives all of one part's answers, if they are wrong and one does.

    One error, carried through, can look like a shortcut on a small tree. It is never taken for one.
    """
    answered = [
        result
        for result in as_worked
        if result.outcome not in (Outcome.BLANK, Outcome.NOT_UNDERSTOOD)
    ]
    uncarried_errors = sum(result.outcome is Outcome.WRONG for result in answered)
    if uncarried_errors == 0:
        return None
    if uncarried_errors > 1 and _is_one_answer(answered):
        return ONE_ANSWER

    for shortcut, pairs in _shortcut_predictions(answered).items():
        results = [result for _, result in pairs]
        if _has_enough_errors(results, uncarried_errors) and all(_matches(*pair) for pair in pairs):
            return shortcut
    return None


def _shortcut_predictions(
    results: Sequence[Result],
) -> dict[Misconception, list[tuple[Prediction, Result]]]:
    """Return, for each shortcut, the answers that it predicts, each with the learner's result."""
    pairs: dict[Misconception, list[tuple[Prediction, Result]]] = defaultdict(list)
    for result in results:
        for prediction in result.question.predictions:
            if prediction.misconception.evidence is Evidence.SHORTCUT:
                pairs[prediction.misconception].append((prediction, result))
    return pairs


def _has_enough_errors(results: Sequence[Result], uncarried_errors: int) -> bool:
    """Return whether enough of the answers that a shortcut would give are wrong to show it."""
    errors = sum(result.outcome is not Outcome.RIGHT for result in results)
    if len(results) == 1 and not results[0].question.slot:  # one answer holds the whole method
        return errors == 1
    fewest_errors = 2 if results[0].is_one_cut else 3
    return uncarried_errors > 1 and errors >= fewest_errors


def _is_one_answer(answered: Sequence[Result]) -> bool:
    """Return whether each slot has one answer in all its blanks, and at least half are wrong."""
    by_slot = defaultdict(list)
    for result in answered:
        if not result.is_one_cut:
            by_slot[result.question.slot].append(result.given)
    errors = sum(result.outcome is not Outcome.RIGHT for result in answered)
    return (
        bool(by_slot)
        and errors >= max(_FEWEST_REPEATS, len(answered) / 2)
        and all(
            len(given) >= _FEWEST_REPEATS and len(set(given)) == 1 for given in by_slot.values()
        )
    )
