"""Answers that take no search earn no more than guessing would."""

from collections import defaultdict
from functools import cache
from math import sqrt
from random import Random
from statistics import mean, variance

import pytest

from tests.support.sampling import sampled
from tests.support.students import Right, form, sheets
from tutor.classroom.assignments.assignment import bundled_assignments
from tutor.classroom.assignments.marking import mark_text

CLASS = 30


class Cheap(Right):
    """It writes 0 for each number, prunes nothing, and takes the first move."""

    skipped = "none"

    def value_at(self, path):
        return 0

    def bounds(self):
        return 0, 0

    def move(self):
        return self.name((0,))

    def answer_to(self, label):
        paths = {self.name(path): path for path in self.inner}
        number = self.value_at(())
        if label in paths:
            return self.value_at(paths[label])
        cheap = {
            "alpha": self.bounds()[0],
            "beta": self.bounds()[1],
            "skipped": self.skipped,
            "best": self.move() if label == "best move" else "always",
            "selected": self.name(self.leaves[0]),
            "order": self.names(self.leaves),
            "read": self.names(self.leaves),
            "leaves": len(self.leaves),
            "pruned": "never" if self.skipped == "none" else "always",
            "interval": "[{}, {}]".format(*self.bounds()),
            "depth": f"{number}, {self.move()}",
        }
        return "1/1" if label.endswith("counts") else cheap.get(label.split()[0], number)

    def lines(self):
        players = len(next(iter(self.tree.utilities.values()), ()))
        answers = {label: self.answer_to(label) for label in self.labels}
        if players:
            answers = {k: v if isinstance(v, tuple) else (v,) * players for k, v in answers.items()}
        return [f"{label} = {answer}" for label, answer in answers.items()]


class WideOpen(Cheap):
    def value_at(self, path):
        return 5

    def bounds(self):
        return "-inf", "inf"

    def move(self):
        return self.name((len(self.root.children) - 1,))


class LeftmostLeaf(WideOpen):
    def value_at(self, path):
        leaf = next(leaf for leaf in self.leaves if leaf[: len(path)] == path)
        value = self.root.at(leaf).value
        return value if isinstance(value, int | tuple) else 0


class StrikesOutEverything(Cheap):
    @property
    def skipped(self):
        return self.names(self.leaves)

    def value_at(self, path):
        return "x" if path and "pruned" in self.asks else 0

    def bounds(self):
        return ("x", "x") if "alpha-beta" in self.asks else (0, 0)


class StrikesEverySecondLeaf(Cheap):
    @property
    def skipped(self):
        return self.names(leaf for leaf in self.leaves if leaf[-1])


class StrikesTheRightHalf(Cheap):
    @property
    def skipped(self):
        return self.names(self.leaves[len(self.leaves) // 2 :])


STRATEGIES = [
    Cheap,
    WideOpen,
    LeftmostLeaf,
    StrikesOutEverything,
    StrikesEverySecondLeaf,
    StrikesTheRightHalf,
]


class Guesser(Cheap):
    """It picks each answer at random from those that look possible."""

    random = Random(0)

    @property
    def skipped(self):
        cuts = [path for path in (*self.inner, *self.leaves) if path[-1:] > (0,)]
        cuts = [path for path in cuts if len(path) > 1 and self.random.random() < 0.25]
        return self.names(
            leaf
            for leaf in self.leaves
            if any(leaf[: len(cut) - 1] == cut[:-1] and leaf >= cut for cut in cuts)
        )

    def value_at(self, path):
        below = [leaf for leaf in self.leaves if leaf[: len(path)] == path]
        value = self.root.at(self.random.choice(below)).value
        return value if isinstance(value, int | tuple) else 0

    def move(self):
        return self.name((self.random.randrange(len(self.root.children)),))

    def answer_to(self, label):
        if label == "selected":
            return self.name(self.random.choice(self.leaves))
        return super().answer_to(label)


@cache
def shares_earned(name, student, tries=1):
    """Return the shares of the marks that a class earns, by question and part, and in all."""
    shares = defaultdict(list)
    for sheet in sheets(name, CLASS) * tries:
        exercises = mark_text(sheet, form(sheet, student)).exercises
        shares["all"].append(sum(marked.automatic_score for marked in exercises) / sheet.out_of)
        for marked in exercises:
            for part, score in marked.part_scores.items():
                shares[marked.number, part].append(score / marked.exercise.marks[part])
    return shares


@pytest.mark.parametrize("strategy", sampled(STRATEGIES, every=3))
@pytest.mark.parametrize("name", sampled(bundled_assignments(), every=4))
def test_a_cheap_strategy_earns_no_more_than_guessing(name, strategy):
    guessed = shares_earned(name, Guesser, tries=4)
    shares = shares_earned(name, strategy)
    assert mean(shares["all"]) <= 1 / 4
    for part, earned in shares.items():
        error = sqrt(variance(earned) / CLASS + variance(guessed[part]) / len(guessed[part]))
        assert mean(earned) <= mean(guessed[part]) + 3 * error, part


class ZeroBounds(Right):
    """It has the values and the cuts right, and writes 0 for every α and β."""

    def alphabeta(self):
        answers = super().alphabeta()
        return answers | {label: 0 for label in answers if label.startswith(("alpha", "beta"))}


def test_bounds_that_contradict_the_cuts_get_no_follow_through():
    for sheet in sheets("alphabeta", 10):
        first = mark_text(sheet, form(sheet, ZeroBounds)).exercises[0]
        assert first.part_scores == {**first.exercise.marks, "alpha-beta": 0}
