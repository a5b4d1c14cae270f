"""Choosing the few questions of a long round that show the most."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import ceil

from tutor.learning.question import Question

_MOST_CANDIDATES = 40  # of one skill; working out predictions is slow
# A topic's weight halves with each chosen question that has it. Integers keep the choice exact.
_WEIGHT = 2**24
_WEIGHT_OF_A_FORM = _WEIGHT // 8


def most_telling(questions: Sequence[Question], count: int) -> set[int]:
    """Return the indexes of at most `count` questions, spread over the skills and the mistakes.

    The last question is always among them.
    """
    if len(questions) <= count:
        return set(range(len(questions)))
    last = len(questions) - 1
    topics = {index: _topics(questions[index]) for index in [*_candidates(questions), last]}
    chosen = {last}
    times_asked = Counter(topics.pop(last).keys())

    def gain(index: int) -> int:
        return sum(weight // 2 ** times_asked[topic] for topic, weight in topics[index].items())

    while topics and len(chosen) < count:
        best = max(topics, key=gain)
        chosen.add(best)
        times_asked.update(topics.pop(best).keys())
    return chosen


def _candidates(questions: Sequence[Question]) -> list[int]:
    """Return the indexes of an even sample of each skill's questions, in order."""
    by_skill = defaultdict(list)
    for index, question in enumerate(questions):
        by_skill[question.skill].append(index)
    candidates = []
    for indexes in by_skill.values():
        candidates += indexes[:: ceil(len(indexes) / _MOST_CANDIDATES)]
    return sorted(candidates)


def _topics(question: Question) -> dict[Hashable, int]:
    """Return what a question tests, with the weight of each thing.

    That is its skill, each mistake that gets it wrong, and less so each form of those. So is the
    very set of mistakes, since only questions with different sets can tell two mistakes apart.
    """
    topics: dict[Hashable, int] = {question.skill: _WEIGHT}
    wrong = question.wrong_predictions
    for prediction in wrong:
        topics[question.skill, prediction.misconception] = _WEIGHT
        topics[question.skill, prediction.misconception, prediction.habit] = _WEIGHT_OF_A_FORM
    topics[frozenset(prediction.misconception for prediction in wrong)] = _WEIGHT
    return topics
