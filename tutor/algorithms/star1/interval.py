"""The interval that a chance node's value is known to lie in, which shrinks as it reads on."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.algorithms.star1.search import with_the_rest
from tutor.model.tree import CHANCE
from tutor.model.values import Value, is_finite, show, simplest
from tutor.search.frame import Frame
from tutor.search.steps import Bound
from tutor.search.trace import Trace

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
    return simplest(total + share * value) if is_finite(value) else value


def intervals(frame: Frame, node: int) -> Iterator[Interval]:
    """At the start, and after each outcome that it has taken in."""
    least, most, state = frame.trace.lowest, frame.trace.highest, frame.state(node)
    low: Value = 0
    high: Value = 0
    rest: Value = 1
    yield Interval(least, most, rest)
    for step in frame.returned(node):
        if state is None or frame.left(step.node) == frame.index:
            return
        share = frame.tree.probability(step.node)
        low = _plus(low, share, step.v if step.bound & Bound.LOWER else least, least)
        high = _plus(high, share, step.v if step.bound & Bound.UPPER else most, most)
        rest = simplest(rest - share)
        yield Interval(with_the_rest(low, rest, least), with_the_rest(high, rest, most), rest)


def interval(frame: Frame, node: int) -> Interval:
    return [*intervals(frame, node)][-1]


def widest_label(trace: Trace, node: int) -> str:
    if trace.tree.kinds[node] is not CHANCE or not len(trace) or len(trace.tree) > _MOST_MEASURED:
        return ""
    return max((each.written(",") for each in intervals(Frame.last(trace), node)), key=len)
