"""How each kind of node gets its value from its children, and how that is written.

At a player's node one child is chosen, so a value so far is a bound and α and β pass through. At
any other node the children are combined, so each needs its exact value. To add such a kind,
derive a class from `CombiningRule`, and give it a row in `NODE_RULES`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tutor.core.steps import Bound
from tutor.core.tree import CHANCE, MAX, MIN, Kind, Tree
from tutor.core.values import INF, Value, is_finite, show, show_as_factor, simplify
from tutor.system.errors import TutorError

# Exact sums can grow without end in a deep tree of chance nodes.
_LARGEST_DENOMINATOR = 10**1000


class NodeRule:
    """What all rules state."""

    name: str  # as the screen shows it
    seat: int | None  # gives the node its shape and colour: 0 and 1 are the players'
    start: Value  # v before any child has returned
    partial_bound: Bound  # what v can prove about the node while children are still to come


class PlayerRule(NodeRule):
    """The rule of a player, who chooses one child. It holds the words that differ between them."""

    kind: Kind
    function: str  # max
    worst: str  # -∞
    own_bound: str  # α
    other_bound: str  # β
    cut_sign: str  # ≥
    strict_cut_sign: str  # >
    best: str  # largest
    at_least: str
    or_better: str  # or more

    def relation(self, prune: str) -> str:
        """Return the sign of this player's cut test under the `prune` setting."""
        return self.cut_sign if prune == "equal" else self.strict_cut_sign


class MaxRule(PlayerRule):
    """MAX chooses the child with the largest value."""

    name = "MAX"
    seat = 0
    start = -INF
    partial_bound = Bound.LOWER
    kind = MAX
    function = "max"
    worst = "-∞"
    own_bound = "α"
    other_bound = "β"
    cut_sign = "≥"
    strict_cut_sign = ">"
    best = "largest"
    at_least = "at least"
    or_better = "or more"


class MinRule(PlayerRule):
    """MIN chooses the child with the smallest value."""

    name = "MIN"
    seat = 1
    start = INF
    partial_bound = Bound.UPPER
    kind = MIN
    function = "min"
    worst = "∞"
    own_bound = "β"
    other_bound = "α"
    cut_sign = "≤"
    strict_cut_sign = "<"
    best = "smallest"
    at_least = "at most"
    or_better = "or less"


class CombiningRule(NodeRule, ABC):
    """The rule of a node whose value is worked out from all of its children."""

    seat = None
    partial_bound = Bound.NONE

    # These finish sentences. The comments show chance's.
    definition: str  # "Nobody chooses at B: its value is ..."
    result_noun: str  # "Any child can move ..., so there is no cut here."
    result_qualifier: str  # "B is worth 4 ..."
    origin: str  # "B is worth 4, ..."

    @abstractmethod
    def combine(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> Value:
        """Return the new v once `child` has returned. Its value is the last of `values`."""

    @abstractmethod
    def code(self, call: str) -> str:
        """Return the pseudo-code for the new v, given the text of the call on child c."""

    @abstractmethod
    def step_formula(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> str:
        """Return what `combine` works out, written with its numbers."""

    @abstractmethod
    def whole_formula(self, tree: Tree, values: dict[int, Value], has_more: bool) -> str:
        """Return a node's value as a formula over its first children's values, by child."""

    @abstractmethod
    def describe_child(self, tree: Tree, child: int, is_last: bool) -> str:
        """Return the words that follow "C is worth 3" when a child is combined into v."""


class ChanceRule(CombiningRule):
    """A chance node is worth the average of its children, weighted by their probabilities."""

    name = "CHANCE"
    start = 0
    definition = "its children's weighted average"
    result_noun = "an average"
    result_qualifier = "on average"
    origin = "the weighted average of its children"

    def combine(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> Value:
        return add_weighted(tree, v, child, values[-1])

    def code(self, call: str) -> str:
        return f"v + p(c)×{call}"

    def step_formula(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> str:
        return f"{show(v)} + {weighted_term(tree, child, values[-1])}"

    def whole_formula(self, tree: Tree, values: dict[int, Value], has_more: bool) -> str:
        terms = [weighted_term(tree, child, value) for child, value in values.items()]
        if has_more:
            terms.append("…")
        return " + ".join(terms)

    def describe_child(self, tree: Tree, child: int, is_last: bool) -> str:
        progress = "The sum is complete." if is_last else "v is only part of the sum so far."
        return f"and has probability {show(tree.probability(child))}. {progress}"


def add_weighted(tree: Tree, total: Value, child: int, value: Value) -> Value:
    """Return `total` plus a child's value times its probability.

    Raise TutorError if the sum mixes ∞ with -∞, or grows too long to hold exactly.
    """
    probability = tree.probability(child)
    if probability == 0:  # 0 × ∞ is 0 here: the outcome never happens
        return total
    if not is_finite(value) and total == -value:
        problem = "can lead to both ∞ and -∞, which have no average. Use finite values"
    else:
        total = simplify(total + probability * value)
        if isinstance(total, float) or total.denominator < _LARGEST_DENOMINATOR:
            return total
        problem = "has an exact average of over 1,000 digits, which is the limit"
    raise TutorError(f"The chance node {tree.name(tree.parents[child])} {problem}.")


def weighted_term(tree: Tree, child: int, value: Value) -> str:
    """Return a child's probability times its value, as in `0.5×(-3)`."""
    return f"{show(tree.probability(child))}×{show_as_factor(value)}"


_MAX_RULE = MaxRule()
_MIN_RULE = MinRule()
NODE_RULES: dict[Kind, PlayerRule | CombiningRule] = {
    MAX: _MAX_RULE,
    MIN: _MIN_RULE,
    CHANCE: ChanceRule(),
}


def rule_at(tree: Tree, node: int) -> PlayerRule | CombiningRule:
    """Return the rule by which a node gets its value."""
    return NODE_RULES[tree.kinds[node]]


def is_player_node(tree: Tree, node: int) -> bool:
    """Return whether a player chooses among this node's children."""
    kind = tree.kinds[node]
    return kind is MAX or kind is MIN


def player_rule(player: Kind) -> PlayerRule:
    """Return the rule of MAX or of MIN."""
    return _MAX_RULE if player is MAX else _MIN_RULE
