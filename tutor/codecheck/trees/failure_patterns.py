"""What all the trees on which a function fails have in common."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.codecheck.analysis.source import Scope
from tutor.codecheck.cases.trees import Case
from tutor.codecheck.trees.suspicious_code import starting_numbers

_BY_CHANCE = 0.001
_ORDINARY = 20  # the largest value on most trees


class Circumstance(NamedTuple):
    holds: Callable[[Case], bool]
    words: str  # that follow "It failed only on trees"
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
        f"with a value of {bound:g} or more, or of {-bound:g} or less",
        f"It is right with values between {-bound:g} and {bound:g}, but goes wrong with some "
        "larger ones, as when a number stands for ∞.",
    )


RAGGED = Circumstance(
    lambda case: len(_levels(case)) > 1,
    "whose leaves lie at different depths",
    "It goes wrong where the leaves lie at different depths.",
)
_OTHERS = (
    Circumstance(
        lambda case: any(value % 1 for value in case.values),
        "with a value that is not a whole number",
        "It goes wrong on values that are not whole numbers.",
    ),
    RAGGED,
    Circumstance(
        lambda case: min(_levels(case)) < case.depth, "where a game ends before the depth runs out"
    ),
    Circumstance(lambda case: case.limit is not None, "that are deeper than the depth limit"),
    Circumstance(lambda case: not case.maximizing, "where MIN moves first"),
    Circumstance(lambda case: case.turns[2:3] == case.turns[1:2], "with more than one ghost"),
    Circumstance(lambda case: max(_widths(case)) > 2, "where a node has more than two children"),
    Circumstance(lambda case: min(case.values) < 0, "with a negative value"),
)


def shared(scope: Scope, tried: Sequence[Case], failed: Sequence[Case]) -> Circumstance | None:
    """Return the rarest that all the failures have, unless they might well have it by chance."""
    starts = starting_numbers(scope)
    bounds = {start for start in starts if start >= 5 and -start in starts}
    possible = [*map(_beyond, sorted({*bounds, _ORDINARY + 1}, reverse=True)), *_OTHERS]
    common = [circumstance for circumstance in possible if all(map(circumstance.holds, failed))]
    counts = [(sum(map(circumstance.holds, tried)), circumstance) for circumstance in common]
    # One that is common among the trees must also make many of them fail.
    telling = [
        (count, circumstance)
        for count, circumstance in counts
        if (count / len(tried)) ** len(failed) < _BY_CHANCE and 5 * len(failed) >= count
    ]
    return min(telling, key=lambda pair: pair[0], default=(0, None))[1]
