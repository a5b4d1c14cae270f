"""The interval that a chance node's value is known to lie in, which shrinks as it reads on."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.algorithms.star1.search import with_the_rest
from tutor.core.frame import Frame
from tutor.core.steps import Bound
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE
from tutor.core.values import Value, is_finite, show, simplify

_MOST_MEASURED = 200  # nodes


class Interval(NamedTuple):
    low: Value
    high: Value
    rest: Value  # the probability of the outcomes that are unread

    def written(self, comma: str = ", ") -> str:
        return f"[{show(self.low)}{comma}{show(self.high)}]"


def _plus(total: Value, share: Value, value: Value, limit: Value) -> Value:
    """An infinite limit outweighs all else."""
    if not share or (total == limit and not is_finite(limit)):
        return total
    return simplify(total + share * value) if is_finite(value) else value


def intervals(frame: Frame, node: int) -> Iterator[Interval]:
    """At the start, and after each outcome that it has taken in."""
    least, most, state = frame.trace.lowest_leaf, frame.trace.highest_leaf, frame.state(node)
    low: Value = 0
    high: Value = 0
    rest: Value = 1
    yield Interval(least, most, rest)
    for step in frame.returned_children(node):
        if state is None or frame.return_index(step.node) == frame.index:
            return
        share = frame.tree.probability(step.node)
        low = _plus(low, share, step.v if step.bound & Bound.LOWER else least, least)
        high = _plus(high, share, step.v if step.bound & Bound.UPPER else most, most)
        rest = simplify(rest - share)
        yield Interval(with_the_rest(low, rest, least), with_the_rest(high, rest, most), rest)


def interval(frame: Frame, node: int) -> Interval:
    return [*intervals(frame, node)][-1]


def widest_label(trace: Trace, node: int) -> str:
    if trace.tree.kinds[node] is not CHANCE or not len(trace) or len(trace.tree) > _MOST_MEASURED:
        return ""
    return max((each.written(",") for each in intervals(Frame.last(trace), node)), key=len)
