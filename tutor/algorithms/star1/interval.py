"""The interval that a chance node's value is known to lie in, which shrinks as it reads on."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.algorithms.star1.search import with_the_rest
from tutor.core.frame import Frame
from tutor.core.steps import Bound
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE
from tutor.core.values import Value, is_finite, show, simplify

_MOST_MEASURED = 200  # nodes of a tree whose layout leaves room for its intervals


class ChanceInterval(NamedTuple):
    """The least and the most that a chance node can still be worth."""

    low: Value
    high: Value
    rest: Value  # the probability of the outcomes that are unread

    def as_text(self, comma: str = ", ") -> str:
        """Return the interval as `[-2, 4]`."""
        return f"[{show(self.low)}{comma}{show(self.high)}]"


def _add_outcome(total: Value, probability: Value, value: Value, limit: Value) -> Value:
    """Return one end of the sum with an outcome added. Once at an infinite `limit`, it stays."""
    if not probability or (total == limit and not is_finite(limit)):
        return total
    return simplify(total + probability * value) if is_finite(value) else value


def intervals(frame: Frame, node: int) -> Iterator[ChanceInterval]:
    """Yield a chance node's interval at its start, and after each outcome that it has taken in."""
    lowest = frame.trace.lowest_leaf
    highest = frame.trace.highest_leaf
    yield ChanceInterval(lowest, highest, rest=1)
    if frame.state(node) is None:
        return
    low_sum: Value = 0
    high_sum: Value = 0
    rest: Value = 1
    for outcome in frame.returned_children(node):
        if frame.return_index(outcome.node) == frame.index:  # it is taken in at the next step
            return
        probability = frame.tree.probability(outcome.node)
        least = outcome.v if outcome.bound & Bound.LOWER else lowest
        most = outcome.v if outcome.bound & Bound.UPPER else highest
        low_sum = _add_outcome(low_sum, probability, least, lowest)
        high_sum = _add_outcome(high_sum, probability, most, highest)
        rest = simplify(rest - probability)
        yield ChanceInterval(
            with_the_rest(low_sum, rest, lowest), with_the_rest(high_sum, rest, highest), rest
        )


def interval(frame: Frame, node: int) -> ChanceInterval:
    """Return the interval that a chance node is known to lie in at this step."""
    return list(intervals(frame, node))[-1]


def widest_label(trace: Trace, node: int) -> str:
    """Return the widest interval that is ever written on a chance node, or nothing for others."""
    if trace.tree.kinds[node] is not CHANCE or not len(trace) or len(trace.tree) > _MOST_MEASURED:
        return ""
    return max((known.as_text(",") for known in intervals(Frame.last(trace), node)), key=len)
