"""Star1: alpha-beta with every window kept within the bounds, and cuts at chance nodes."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import islice

from tutor.algorithms.alphabeta.search import AlphaBetaSearch
from tutor.core.depth_first import max, min
from tutor.core.options import BOUNDS
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import INF, Value, is_finite, show, simplify
from tutor.system.errors import TutorError


def is_strict(settings: Settings) -> bool:
    """Fail-hard returns the window's edge for all beyond it, so there equality must cut."""
    return settings.prune == "strict" and settings.fail == "soft"


def with_the_rest(total: Value, rest: Value, each: Value) -> Value:
    """The sum, if the outcomes that are left, of probability `rest`, are all worth `each`."""
    return total if not rest else each if not is_finite(each) else simplify(total + rest * each)


def needed(edge: Value, total: Value, share: Value, rest: Value, each: Value) -> Value | None:
    """The value of the next outcome that brings the sum to `edge`; None if none can."""
    others = with_the_rest(total, rest, each)
    if not (share and is_finite(edge) and is_finite(others)):
        return None
    return simplify((edge - others) / Fraction(share))


class Star1Search(AlphaBetaSearch):
    def __init__(self, record: Recorder) -> None:
        super().__init__(record)
        self.low, self.high = record.settings.option_range(BOUNDS)
        self.passes = operator.gt if is_strict(record.settings) else operator.ge

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        """Search a node in the part of the window that lies within the bounds.

        A window that lies beyond the bounds is left as it is. Narrowed, it would be empty, and a
        node would cut on a value that proves nothing.
        """
        narrow_alpha = max(alpha, self.low)
        narrow_beta = min(beta, self.high)
        if narrow_alpha >= narrow_beta:
            return super().search(node, alpha, beta)
        return super().search(node, narrow_alpha, narrow_beta)

    def chance_value(
        self,
        node: int,
        children: Sequence[int],
        exact_value: Callable[[int], Value],
        alpha: Value = -INF,
        beta: Value = INF,
    ) -> Value:
        record, low, high = self.recorder, self.low, self.high
        v: Value = 0
        rest: Value = 1
        record.enter(node, children, v, alpha, beta)
        for child in children:
            share = self.tree.probability(child)
            rest -= share
            a, b = needed(alpha, v, share, rest, high), needed(beta, v, share, rest, low)
            outcome = self.value(child, -INF if a is None else a, INF if b is None else b)
            v = self.add_weighted(v, child, outcome)
            record.fold(child, v)
            least = with_the_rest(v, rest, low)
            most = with_the_rest(v, rest, high)
            is_low = self.passes(alpha, most)
            is_high = self.passes(least, beta)
            is_tied = not self.fail_hard and (most == alpha or least == beta)
            record.test(child, is_low or is_high, is_tied)
            if is_low:
                return record.leave(alpha if self.fail_hard else most)
            if is_high:
                return record.leave(beta if self.fail_hard else least)
        return record.leave(v)


def require_within_bounds(tree: Tree, settings: Settings) -> None:
    if tree.is_lazy:
        raise TutorError("Bounds are for pruning under chance, and a game has no chance nodes.")
    if settings.is_on("table"):
        raise TutorError(
            "The table takes a chance node's value to be exact, and with bounds it may not be. "
            "Turn one of them off."
        )
    (low, high), limit = settings.option_range(BOUNDS), settings.depth
    for depth, level in enumerate(
        islice(tree.stored().levels(), None if limit is None else limit + 1)
    ):
        is_read = depth == limit or (depth and settings.is_on("deepen"))
        for node in level if is_read else filter(tree.is_leaf, level):
            if (value := tree.value(node)) is not None and not low <= value <= high:
                what = "The leaf" if tree.is_leaf(node) else "The evaluation at"
                raise TutorError(
                    f"{what} {tree.name(node)} is {show(value)}, outside the bounds {show(low)} "
                    f"to {show(high)}. Change it, or widen them."
                )
