"""What depth-first searches share: reading a leaf, combining children, and checking for blanks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import islice

from tutor.core.node_rules import CombiningRule, rule_at
from tutor.core.recorder import Recorder
from tutor.core.steps import GUESS, INFINITE_GUESS
from tutor.core.tree import Tree
from tutor.core.values import INF, Value, is_finite
from tutor.system.errors import TutorError
from tutor.system.text import counted, listed_nodes

_MOST_NAMED = 16  # nodes, in one message


def max(a: Value, b: Value) -> Value:
    """Return the larger of two values. Python's own `max` would slow a search by a tenth."""
    return b if b > a else a


def min(a: Value, b: Value) -> Value:
    """Return the smaller of two values."""
    return b if b < a else a


class DepthFirstSearch(ABC):
    """One run of a recursive search. A subclass writes `search`, and calls `value` on children."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.tree = recorder.move_order.tree
        self.move_order = recorder.move_order.child_source
        # A transposition table puts its look-up here, in front of `search`.
        self.value: Callable[..., Value] = self.search
        self._has_depth_limit = recorder.move_order.depth_limit is not None

    @abstractmethod
    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        """Return a node's value, and report each step to the recorder."""

    def leaf_value(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        """Read and return a leaf's value, or the evaluation of a node at the depth limit.

        Raise BlankLeafError if it has none.
        """
        recorder = self.recorder
        value = self.tree.value(node)
        if value is None:
            raise BlankLeafError(self.tree, node)
        # `is_leaf` is costly in a game, so it is asked only while it can add a flag.
        may_add_flag = self._has_depth_limit and (not recorder.guess_flags or type(value) is float)
        if may_add_flag and not self.tree.is_leaf(node):
            recorder.guess_flags |= GUESS if is_finite(value) else INFINITE_GUESS
        recorder.leaf(node, value, alpha, beta)
        return value

    def combined_value(
        self, node: int, children: Sequence[int], alpha: Value = -INF, beta: Value = INF
    ) -> Value:
        """Return the value of a node where nobody chooses, such as a chance node.

        An average of bounds is no bound, so each child is searched with the widest window.
        """
        rule = rule_at(self.tree, node)
        assert isinstance(rule, CombiningRule)
        v = rule.start
        self.recorder.enter(node, children, v, alpha, beta)
        values = []
        for child in children:
            values.append(self.value(child))
            v = rule.combine(self.tree, v, child, values)
            self.recorder.fold(child, v)
        return self.recorder.leave(v)


class BlankLeafError(TutorError):
    """The search has come to a leaf that has no value."""

    def __init__(self, tree: Tree, leaf: int) -> None:
        self.leaf = leaf
        blanks = []
        if leaf not in tree.unknowns:
            blanks = [
                node for node in _nodes_without_value(tree, None) if node not in tree.unknowns
            ]
        message = _blank_leaves_message(tree, blanks or [leaf])
        if len(blanks) > 1:
            message += f" The search reads {list_node_names(tree, [leaf])}."
        super().__init__(message)


def require_values(tree: Tree, depth_limit: int | None, may_skip: bool = False) -> None:
    """Raise TutorError, naming the nodes, if the tree lacks a value that the search would read.

    A search that `may_skip` leaves is let go as far as the first blank that it does read.
    """
    if tree.is_lazy or (depth_limit is None and not tree.stored().has_blank_leaves):
        return
    if tree.utilities:
        raise TutorError(
            "These leaves hold a number for each player, so the algorithm must be maxn."
        )
    missing = _nodes_without_value(tree, depth_limit)
    blank_leaves = [node for node in missing if tree.is_leaf(node)]
    if blank_leaves and (tree.playout_counts or not may_skip):
        raise TutorError(_blank_leaves_message(tree, blank_leaves))
    unevaluated = [node for node in missing if not tree.is_leaf(node)]
    if unevaluated:
        verb = "has" if len(unevaluated) == 1 else "have"
        raise TutorError(
            f"At the depth limit of {depth_limit}, {list_node_names(tree, unevaluated)} "
            f"{verb} no evaluation. Give each node there one, or change the depth."
        )


def _nodes_without_value(tree: Tree, depth_limit: int | None) -> list[int]:
    """Return the blank nodes that minimax would have to read under this depth limit."""
    level_count = None if depth_limit is None else depth_limit + 1
    return [
        node
        for depth, level in enumerate(islice(tree.stored().levels(), level_count))
        for node in level
        if tree.value(node) is None and (depth == depth_limit or tree.is_leaf(node))
    ]


def _blank_leaves_message(tree: Tree, leaves: list[int]) -> str:
    """Return the error message for leaves that are blank, or are unknowns with no value."""
    if letter := tree.unknowns.get(leaves[0]):
        name = tree.name(leaves[0])
        subject = (
            f"The unknown {letter}" if name == letter else f"The leaf {name} is {letter}, which"
        )
        return f"{subject} needs a value: add --let {letter}=3, or press V in the tutor."
    blanks = [leaf for leaf in leaves if leaf not in tree.unknowns]
    how_many = counted(len(blanks), "leaf is", "leaves are")
    message = f"{how_many} blank: {list_node_names(tree, blanks)}."
    if tree.playout_counts:
        message += " Counts of wins and visits are for the algorithm mcts."
    return message


def list_node_names(tree: Tree, nodes: list[int]) -> str:
    """Return the nodes' names for an error message: `D, E and F`, or `D, E and 20 more`."""
    return listed_nodes([tree.name(node) for node in nodes[:_MOST_NAMED]], len(nodes))
