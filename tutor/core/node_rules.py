"""How each kind of node gets its value from its children, and how that is written.

At a player's node one child is chosen, so a value so far is a bound and α and β pass through. At
any other node the children are combined, so each needs its exact value. A `NamedRule`, such as
`median`, is given to a single node. Those are in `core/rules/`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from tutor.core.steps import Bound, Step
from tutor.core.tree import CHANCE, MAX, MIN, NO_NODE, RULED, Kind, Tree
from tutor.core.values import INF, Value, is_finite, show, show_as_factor, simplify
from tutor.system.errors import TutorError
from tutor.system.text import listed

# Exact sums can grow without end in a deep tree of chance nodes.
_LARGEST_DENOMINATOR = 10**1000
_MOST_VALUES_SHOWN = 9  # of those that a node has collected

RULE_SEAT = -1  # the seat of a node whose children a named rule combines


class NodeRule:
    """What all rules state."""

    name: str  # as the screen shows it
    seat: int | None  # gives the node its shape and colour: 0 and 1 are the players'
    start: Value  # v before any child has returned
    partial_bound: Bound  # what v can prove about the node while children are still to come
    has_running_v = True  # False if v means nothing until the last child has returned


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

    seat: int | None = None
    partial_bound = Bound.NONE

    # These finish sentences. The comments show chance's.
    definition: str  # "Nobody chooses at B: its value is ..."
    decider: str  # "From B on, ... decides."
    result_noun: str  # "Any child can move ..., so there is no cut here."
    origin: str  # "B is worth 4, ..."

    @abstractmethod
    def combine(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> Value:
        """Return the new v once `child` has returned. Its value is the last of `values`."""

    @abstractmethod
    def takes_an_average(self, child_count: int) -> bool:
        """Return whether it does arithmetic on so many values, and does not only compare them."""

    @abstractmethod
    def code(self, call: str) -> tuple[str, str, str]:
        """Return its lines of pseudo-code: before the loop, for a `call` on child c, and after."""

    @abstractmethod
    def step_formula(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> str:
        """Return the line that takes in a child, with its numbers but without a new v."""

    @abstractmethod
    def whole_formula(self, tree: Tree, values: dict[int, Value], has_more: bool) -> str:
        """Return a node's value as a formula over its first children's values, by child."""

    @abstractmethod
    def describe_child(self, tree: Tree, child: int, is_last: bool) -> str:
        """Return the words that follow "C is worth 3" when a child is taken in."""

    @abstractmethod
    def describe_return(self, values: Sequence[Value]) -> str:
        """Return the words that follow "B is worth 4" as the node returns."""


class ChanceRule(CombiningRule):
    """A chance node is worth the average of its children, weighted by their probabilities."""

    name = "CHANCE"
    start = 0
    definition = "its children's weighted average"
    decider = "chance"
    result_noun = "an average"
    origin = "the weighted average of its children"

    def combine(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> Value:
        return add_weighted(tree, v, child, values[-1])

    def takes_an_average(self, child_count: int) -> bool:
        return child_count > 1

    def code(self, call: str) -> tuple[str, str, str]:
        return "v = 0", f"v = v + p(c)×{call}", "return v"

    def step_formula(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> str:
        return f"v = {show(v)} + {weighted_term(tree, child, values[-1])}"

    def whole_formula(self, tree: Tree, values: dict[int, Value], has_more: bool) -> str:
        terms = [weighted_term(tree, child, value) for child, value in values.items()]
        if has_more:
            terms.append("…")
        return " + ".join(terms)

    def describe_child(self, tree: Tree, child: int, is_last: bool) -> str:
        progress = "The sum is complete." if is_last else "v is only part of the sum so far."
        probability = tree.probability_text(child)
        if child in tree.unknown_probabilities:
            probability += f", which is {show(tree.probability(child))} here"
        return f" and has probability {probability}. {progress}"

    def describe_return(self, values: Sequence[Value]) -> str:
        return " on average."


class NamedRule(ABC):
    """A rule that one node follows on its player's turn, in place of choosing the best child.

    A direct subclass leaves the node to its player, and limits the `permitted_children`. To work
    out a value from all the children, derive from `CollectingRule`.
    """

    keyword: ClassVar[str]  # its key in the catalogue's `NAMED_RULES`
    argument_name: ClassVar[str] = ""  # the K of `rank=K`, if it takes an argument
    summary: ClassVar[str]  # it finishes "The node is worth ..."

    child = NO_NODE  # the child that its argument names, if it names one; edits keep track of it

    def __init__(self, tree: Tree, node: int, player: Kind, argument: str) -> None:
        """Raise TutorError if the argument does not suit the node."""
        self.node = node
        self.player = player
        if argument and not self.argument_name:
            raise TutorError(f"{self.keyword} stands alone, with no = after it.")
        if self.argument_name and not argument:
            raise TutorError(f"Write {self.usage()}: the node is worth {self.summary}.")

    @classmethod
    def usage(cls) -> str:
        """Return how the rule is written, as `median` or `rank=K`."""
        return f"{cls.keyword}={cls.argument_name}" if cls.argument_name else cls.keyword

    @property
    def kind(self) -> Kind:
        """The kind of a node that has this rule."""
        return self.player

    def argument(self, tree: Tree) -> str:
        """Return its argument as it is typed, or nothing if it takes none."""
        return ""

    def text(self, tree: Tree) -> str:
        """Return the rule as it is typed: `median`, `rank=2` or `fixed=E`."""
        return f"{self.keyword}={self.argument(tree)}" if self.argument_name else self.keyword

    def description(self, tree: Tree) -> str:
        """Return its `summary` for its own argument, in words that would suit any node."""
        return self.summary

    def label(self, tree: Tree) -> str:
        """Return what a picture says beside the node, so that its value can be worked out."""
        return self.text(tree)

    def permitted_children(self, children: Sequence[int]) -> Sequence[int]:
        """Return those of the node's children that a search may visit, from the left."""
        return children

    @abstractmethod
    def premise(self, tree: Tree) -> str:
        """Return a sentence that states the rule at its node."""


class CollectingRule(NamedRule, CombiningRule):
    """A named rule that collects its children's values, and then works out the node's from them.

    A subclass gives the words that `CombiningRule` lists, `function`, `value_of` and
    `describe_result`. Its value must never fall when a child's rises.
    """

    seat = RULE_SEAT
    start = 0
    has_running_v = False
    function: str  # its name in a formula, as in `median(2, 9, 4)`

    @abstractmethod
    def value_of(self, values: Sequence[Value]) -> Value:
        """Return the value of a node whose children have these values, or raise TutorError."""

    @abstractmethod
    def describe_result(self, values: Sequence[Value]) -> str:
        """Return a clause on which of these values, once sorted, gives the result."""

    @property
    def kind(self) -> Kind:
        return RULED

    @property
    def origin(self) -> str:  # type: ignore[override]
        return self.definition

    def takes_an_average(self, child_count: int) -> bool:
        return False

    def premise(self, tree: Tree) -> str:
        return f"The value of {tree.name(self.node)} is {self.definition}."

    def combine(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> Value:
        if len(values) < len(tree.children(self.node)):
            return v
        try:
            return self.value_of(values)
        except TutorError as error:
            raise TutorError(f"{tree.name(self.node)} has no value. {error}") from None

    def code(self, call: str) -> tuple[str, str, str]:
        return "values = []", f"add {call} to values", f"return {self.function}(values)"

    def step_formula(self, tree: Tree, v: Value, child: int, values: Sequence[Value]) -> str:
        first_shown = max(0, len(values) - _MOST_VALUES_SHOWN)
        terms = [show(values[index]) for index in range(first_shown, len(values))]
        if first_shown:
            terms.insert(0, "…")
        return f"values = [{', '.join(terms)}]"

    def whole_formula(self, tree: Tree, values: dict[int, Value], has_more: bool) -> str:
        terms = [show(value) for value in values.values()]
        if has_more:
            terms.append("…")
        return f"{self.function}({', '.join(terms)})"

    def describe_child(self, tree: Tree, child: int, is_last: bool) -> str:
        if is_last:
            return f". That is the last value, so {self.result_noun} can now be worked out."
        return f". It is kept, since {self.result_noun} is worked out from all the children."

    def describe_return(self, values: Sequence[Value]) -> str:
        result = self.describe_result(values)
        if len(values) > _MOST_VALUES_SHOWN:
            return f": of its children's values, {result}."
        return f". In order, the values are {listed(list(map(show, sorted(values))))}: {result}."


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
    kind = tree.kinds[node]
    if kind is not RULED:
        return NODE_RULES[kind]
    rule = tree.rules[node]
    assert isinstance(rule, CombiningRule)
    return rule


def has_v(tree: Tree, step: Step) -> bool:
    """Return whether a step's v means anything. A median has none until its last child is in."""
    return step.bound is Bound.EXACT or rule_at(tree, step.node).has_running_v


def is_player_node(tree: Tree, node: int) -> bool:
    """Return whether a player chooses among this node's children."""
    kind = tree.kinds[node]
    return kind is MAX or kind is MIN


def player_rule(player: Kind) -> PlayerRule:
    """Return the rule of MAX or of MIN."""
    return _MAX_RULE if player is MAX else _MIN_RULE
