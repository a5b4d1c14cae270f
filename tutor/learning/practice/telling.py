"""Choosing the few questions of a long round that show the most."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import ceil

from tutor.learning.question import Question

_MOST_CANDIDATES = 40  # of one skill; working out predictions is slow
_FIRST_GAIN = 1 << 20  # from a topic that no chosen question has; it halves with each that does


def most_telling(questions: Sequence[Question], count: int) -> set[int]:
    """Return the indexes of at most `count` questions, spread over the skills and the mistakes.

    The last question is always among them.
    """
    if len(questions) <= count:
        return set(range(len(questions)))
    last = len(questions) - 1
    topics = {index: _topics(questions[index]) for index in [*_candidates(questions), last]}
    chosen = {last}
    times_asked = Counter(topics.pop(last))

    def gain(index: int) -> int:
        return sum(_FIRST_GAIN >> times_asked[topic] for topic in topics[index])

    while topics and len(chosen) < count:
        best = max(topics, key=gain)
        chosen.add(best)
        times_asked.update(topics.pop(best))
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


def _topics(question: Question) -> set[Hashable]:
    """Return what a question tests: its skill, and each form of a mistake that gets it wrong."""
    mistakes = {
        (question.skill, prediction.misconception, prediction.habit)
        for prediction in question.wrong_predictions
    }
    return {question.skill, *mistakes}
