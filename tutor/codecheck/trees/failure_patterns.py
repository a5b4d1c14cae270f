"""What all the trees on which a function fails have in common."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.cases.trees import TreeCase
from tutor.codecheck.trees.suspicious_code import starting_numbers

_MAX_PROBABILITY_BY_CHANCE = 0.001
_LARGEST_ORDINARY_VALUE = 20  # on most trees


class FailurePattern(NamedTuple):
    """A feature that a tree may have."""

    matches: Callable[[TreeCase], bool]
    description: str  # words that follow "It failed only on trees"
    limitation: str = ""  # a remark, if a program may fairly be meant only for trees without it


def _has_value_beyond(bound: float) -> FailurePattern:
    return FailurePattern(
        lambda case: max(map(abs, case.values)) >= bound,
        f"with a value of {bound:g} or more, or of {-bound:g} or less",
        f"It is right with values between {-bound:g} and {bound:g}, but goes wrong with some "
        "larger ones. It may use a finite number for ∞.",
    )


RAGGED_TREE = FailurePattern(
    lambda case: len(case.leaf_depths) > 1,
    "whose leaves lie at different depths",
    "It goes wrong where the leaves lie at different depths.",
)
_FIXED_PATTERNS = (
    FailurePattern(
        lambda case: any(value % 1 for value in case.values),
        "with a value that is not a whole number",
        "It goes wrong on values that are not whole numbers.",
    ),
    RAGGED_TREE,
    FailurePattern(
        lambda case: min(case.leaf_depths) < case.depth,
        "where a game ends before the depth runs out",
    ),
    FailurePattern(
        lambda case: case.depth_limit is not None, "that are deeper than the depth limit"
    ),
    FailurePattern(lambda case: not case.maximizing, "where MIN moves first"),
    FailurePattern(
        lambda case: len(case.turn_order) > 2 and case.turn_order[1] is case.turn_order[2],
        "with more than one ghost",
    ),
    FailurePattern(
        lambda case: max(case.child_counts) > 2, "where a node has more than two children"
    ),
    FailurePattern(lambda case: min(case.values) < 0, "with a negative value"),
)


def shared_pattern(
    scope: FunctionScope, tried: Sequence[TreeCase], failed: Sequence[TreeCase]
) -> FailurePattern | None:
    """Return the rarest pattern that all the failures have, unless they may have it by chance."""
    numbers = starting_numbers(scope)
    stand_ins_for_infinity = {number for number in numbers if number >= 5 and -number in numbers}
    bounds = sorted({*stand_ins_for_infinity, _LARGEST_ORDINARY_VALUE + 1}, reverse=True)
    match_counts = {}
    for pattern in (*map(_has_value_beyond, bounds), *_FIXED_PATTERNS):
        if all(map(pattern.matches, failed)):
            count = sum(map(pattern.matches, tried))
            is_unlikely = (count / len(tried)) ** len(failed) < _MAX_PROBABILITY_BY_CHANCE
            # A pattern that is common among the trees must also make many of them fail.
            if is_unlikely and 5 * len(failed) >= count:
                match_counts[pattern] = count
    return min(match_counts, key=lambda pattern: match_counts[pattern], default=None)
