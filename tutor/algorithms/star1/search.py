"""Star1: alpha-beta with every window kept within the bounds, and cuts at chance nodes."""

import operator
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from tutor.algorithms.alphabeta.search import AlphaBetaSearch
from tutor.core.depth_first import max, min
from tutor.core.node_rules import add_weighted
from tutor.core.options import BOUNDS
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, Tree
from tutor.core.values import INF, Value, is_finite, show, simplify
from tutor.system.errors import TutorError


def is_strict(settings: Settings) -> bool:
    """Return whether a chance node needs more than equality to cut.

    Fail-hard returns the window's edge for all beyond it, so there equality must always cut.
    """
    return settings.prune == "strict" and settings.fail == "soft"


def with_the_rest(total: Value, rest: Value, value: Value) -> Value:
    """Return the sum if the unread outcomes, whose probability is `rest`, are all worth `value`."""
    if not rest:
        return total
    if not is_finite(value):
        return value
    return simplify(total + rest * value)


def outcome_needed(
    edge: Value, total: Value, probability: Value, rest: Value, value_of_rest: Value
) -> Value | None:
    """Return the value of the next outcome that brings the sum to `edge`, or None if none can."""
    others = with_the_rest(total, rest, value_of_rest)
    if not (probability and is_finite(edge) and is_finite(others)):
        return None
    return simplify((edge - others) / Fraction(probability))


class Star1Search(AlphaBetaSearch):
    """One run of alpha-beta in which a chance node may cut too."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        self.lowest, self.highest = recorder.settings.option_range(BOUNDS)
        self.chance_reaches = operator.gt if is_strict(recorder.settings) else operator.ge

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        """Search a node in the part of the window that lies within the bounds.

        A window that lies beyond the bounds is left as it is. Narrowed, it would be empty, and a
        node would cut on a value that proves nothing.
        """
        narrow_alpha = max(alpha, self.lowest)
        narrow_beta = min(beta, self.highest)
        if narrow_alpha >= narrow_beta:
            return super().search(node, alpha, beta)
        return super().search(node, narrow_alpha, narrow_beta)

    def combined_value(
        self, node: int, children: Sequence[int], alpha: Value = -INF, beta: Value = INF
    ) -> Value:
        """Return a chance node's value, or a bound once its interval has left the window."""
        if self.tree.kinds[node] is not CHANCE:
            return super().combined_value(node, children, alpha, beta)
        recorder = self.recorder
        v: Value = 0
        rest: Value = 1
        recorder.enter(node, children, v, alpha, beta)
        for child in children:
            probability = self.tree.probability(child)
            rest -= probability
            child_alpha = outcome_needed(alpha, v, probability, rest, self.highest)
            child_beta = outcome_needed(beta, v, probability, rest, self.lowest)
            outcome = self.value(
                child,
                -INF if child_alpha is None else child_alpha,
                INF if child_beta is None else child_beta,
            )
            v = add_weighted(self.tree, v, child, outcome)
            recorder.fold(child, v)
            least = with_the_rest(v, rest, self.lowest)
            most = with_the_rest(v, rest, self.highest)
            is_too_low = self.chance_reaches(alpha, most)
            is_too_high = self.chance_reaches(least, beta)
            is_tied = not self.fail_hard and (most == alpha or least == beta)
            recorder.test(child, is_too_low or is_too_high, is_tied)
            if is_too_low:
                return recorder.leave(alpha if self.fail_hard else most)
            if is_too_high:
                return recorder.leave(beta if self.fail_hard else least)
        return recorder.leave(v)


def require_within_bounds(tree: Tree, settings: Settings) -> None:
    """Raise TutorError if bounds do not suit this search, or a value to be read is outside them."""
    if tree.is_lazy:
        raise TutorError("Bounds are for pruning under chance, and a game has no chance nodes.")
    if settings.is_on("table"):
        raise TutorError(
            "The table takes a chance node's value to be exact, and with bounds it may not be. "
            "Turn one of them off."
        )
    low, high = settings.option_range(BOUNDS)
    level_count = None if settings.depth is None else settings.depth + 1
    for depth, level in enumerate(islice(tree.stored().levels(), level_count)):
        is_all_read = depth == settings.depth or (depth > 0 and settings.is_on("deepen"))
        for node in level if is_all_read else filter(tree.is_leaf, level):
            value = tree.value(node)
            if value is not None and not low <= value <= high:
                what = "The leaf" if tree.is_leaf(node) else "The evaluation at"
                raise TutorError(
                    f"{what} {tree.name(node)} is {show(value)}, outside the bounds {show(low)} "
                    f"to {show(high)}. Change it, or widen them."
                )
