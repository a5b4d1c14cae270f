"""What all the trees on which a function fails have in common."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.codecheck.cases import Case
from tutor.codecheck.crashes import NO_END_TEST
from tutor.codecheck.diagnosis import LIMIT_RULE
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.slips import starting_numbers, starts_v_at_a_number
from tutor.codecheck.source import Scope

_BY_CHANCE = 0.001
_ORDINARY = 20  # the largest value on most trees


class Circumstance(NamedTuple):
    holds: Callable[[Case], bool]
    mistake: Mistake
    excuse: str = ""  # where a program may fairly be meant only for trees without it


def _levels(case: Case) -> set[int]:
    tree = case.tree()
    return {tree.depths[leaf] for leaf in tree.leaves()}


def _widths(case: Case) -> set[int]:
    tree = case.tree()
    return {len(tree.children(node)) for node in range(len(tree))}


def _beyond(bound: float) -> Circumstance:
    return Circumstance(
        lambda case: max(map(abs, case.values)) >= bound,
        Mistake("a number too small to stand for ∞", "Start from -math.inf and math.inf."),
        f"It is right only between {-bound:g} and {bound:g}, as when a number stands for ∞.",
    )


_FRACTIONS = Circumstance(
    lambda case: any(value % 1 for value in case.values),
    Mistake("rounding the values", "A value need not be a whole number."),
    "It goes wrong on values that are not whole numbers.",
)
RAGGED = Circumstance(
    lambda case: len(_levels(case)) > 1,
    NO_END_TEST,
    "It goes wrong where the leaves lie at different depths.",
)
_NEGATIVE = Circumstance(
    lambda case: min(case.values) < 0,
    Mistake("starting v at a number", "v starts at -∞ for MAX and at ∞ for MIN."),
)
GHOSTS = Circumstance(
    lambda case: case.turns[2:3] == case.turns[1:2],
    Mistake("allowing for only one ghost", "Every ghost has a level of its own, in turn."),
)
_ALWAYS_POSSIBLE = (
    _FRACTIONS,
    RAGGED,
    Circumstance(lambda case: min(_levels(case)) < case.depth, NO_END_TEST),
    Circumstance(lambda case: case.limit is not None, Mistake("a wrong depth limit", LIMIT_RULE)),
    Circumstance(
        lambda case: not case.maximizing,
        Mistake("taking the root to be MAX", "Either player may be the one to move."),
    ),
    GHOSTS,
    Circumstance(
        lambda case: max(_widths(case)) > 2,
        Mistake("skipping some children", "A node may have any number of children."),
    ),
)


def shared(scope: Scope, tried: Sequence[Case], failed: Sequence[Case]) -> Circumstance | None:
    """The rarest that all the failures have, unless they might well have it by chance."""
    starts = starting_numbers(scope)
    bounds = sorted({each for each in starts if each >= 5 and -each in starts} | {_ORDINARY + 1})
    possible = [
        *map(_beyond, bounds),
        *_ALWAYS_POSSIBLE,
        *([_NEGATIVE] if starts_v_at_a_number(scope) else []),
    ]
    common = [each for each in possible if all(map(each.holds, failed))]
    counts = [(sum(map(each.holds, tried)), each) for each in common]
    # One that is common among the trees must also make many of them fail.
    telling = [
        (count, each)
        for count, each in counts
        if (count / len(tried)) ** len(failed) < _BY_CHANCE and 5 * len(failed) >= count
    ]
    return min(telling, key=lambda each: each[0], default=(0, None))[1]
