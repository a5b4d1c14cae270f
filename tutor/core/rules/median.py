"""The rule `median`."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.core.node_rules import CollectingRule
from tutor.core.values import INF, Value, is_finite, show, simplify
from tutor.system.errors import TutorError


class MedianRule(CollectingRule):
    """The node is worth its middle child, or the mean of the middle two."""

    keyword = "median"
    summary = "the middle child, or the mean of the middle two"
    name = "MEDIAN"
    function = "median"
    definition = "the median of its children"
    decider = "the median"
    result_noun = "a median"

    def value_of(self, values: Sequence[Value]) -> Value:
        low, high = _middle_two(values)
        if (low, high) == (-INF, INF):
            raise TutorError("The middle two are -∞ and ∞, which have no mean. Use finite values.")
        if is_finite(low) and is_finite(high):
            return simplify((low + high) * Fraction(1, 2))
        return low + high

    def describe_result(self, values: Sequence[Value]) -> str:
        low, high = _middle_two(values)
        if len(values) % 2:
            return f"the middle one is {show(low)}"
        return f"the middle two are {show(low)} and {show(high)}, and the median is their mean"

    def takes_an_average(self, child_count: int) -> bool:
        return child_count % 2 == 0


def _middle_two(values: Sequence[Value]) -> tuple[Value, Value]:
    """Return the two middle values, which are the same one if the number of values is odd."""
    ordered = sorted(values)
    return ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]


RULE = MedianRule
