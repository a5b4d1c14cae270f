"""A node rule that the tutor does not have, to show what adding one takes."""

from fractions import Fraction

from tutor.core.node_rules import CollectingRule
from tutor.core.values import show, simplify


class MidrangeRule(CollectingRule):
    keyword = "midrange"
    summary = "the mean of its lowest and highest children"
    name = "MIDRANGE"
    function = "midrange"
    definition = summary
    decider = "the midrange"
    result_noun = "a midrange"

    def value_of(self, values):
        return simplify((min(values) + max(values)) * Fraction(1, 2))

    def describe_result(self, values):
        return f"the ends are {show(min(values))} and {show(max(values))}"

    def takes_an_average(self, child_count):
        return child_count > 1


RULE = MidrangeRule
