"""What depth-first searches share: the values that they need, a leaf, and a chance node."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import islice

from tutor.core.recorder import Recorder
from tutor.core.steps import GUESS, INFINITE_GUESS
from tutor.core.tree import Tree
from tutor.core.values import INF, Value, is_finite, simplify
from tutor.system.errors import TutorError
from tutor.system.text import counted, in_a_sentence

# Exact sums can grow without end in a deep tree of chance nodes.
_LARGEST_DENOMINATOR = 10**1000


def max(a: Value, b: Value) -> Value:
    """Python's own takes any number of values, and so would slow a search by a tenth."""
    return b if b > a else a


def min(a: Value, b: Value) -> Value:
    return b if b < a else a


class DepthFirstSearch(ABC):
    def __init__(self, record: Recorder) -> None:
        self.recorder, self.tree = record, record.move_order.tree
        self.move_order = record.move_order.child_source
        self.value: Callable[..., Value] = self.search  # a table puts its own look-up here
        self._may_guess = record.move_order.depth_limit is not None

    @abstractmethod
    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value: ...

    def leaf_value(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        record, value = self.recorder, self.tree.value(node)
        if value is None:
            raise BlankLeafError(self.tree, node)
        is_news = self._may_guess and (not record.guess_flags or type(value) is float)
        if is_news and not self.tree.is_leaf(node):
            record.guess_flags |= GUESS if is_finite(value) else INFINITE_GUESS
        record.leaf(node, value, alpha, beta)
        return value

    def chance_value(
        self,
        node: int,
        children: Sequence[int],
        exact_value: Callable[[int], Value],
        alpha: Value = -INF,
        beta: Value = INF,
    ) -> Value:
        v: Value = 0
        self.recorder.enter(node, children, v, alpha, beta)
        for child in children:
            v = self.add_weighted(v, child, exact_value(child))
            self.recorder.fold(child, v)
        return self.recorder.leave(v)

    def add_weighted(self, total: Value, child: int, value: Value) -> Value:
        probability = self.tree.probability(child)
        if probability == 0:  # 0 × ∞ is 0 here: the outcome never happens
            return total
        if not is_finite(value) and total == -value:
            problem = "can lead to both ∞ and -∞, which have no average. Use finite values"
        else:
            total = simplify(total + probability * value)
            if isinstance(total, float) or total.denominator < _LARGEST_DENOMINATOR:
                return total
            problem = "has an exact average of over 1,000 digits, which is the limit"
        raise TutorError(f"The chance node {self.tree.name(self.tree.parents[child])} {problem}.")


def require_values(tree: Tree, limit: int | None, may_skip: bool = False) -> None:
    """Refuse a tree that lacks a value which the search would read, and say which.

    A search that `may_skip` leaves is let go as far as the first blank that it does read.
    """
    if tree.is_lazy or (limit is None and not tree.stored().has_blank_leaves):
        return
    if tree.utilities:
        raise TutorError(
            "These leaves hold a number for each player, so the algorithm must be maxn."
        )
    missing = _missing(tree, limit)
    if (blanks := list(filter(tree.is_leaf, missing))) and (tree.playout_counts or not may_skip):
        raise TutorError(_lacking(tree, blanks))
    if unevaluated := [node for node in missing if not tree.is_leaf(node)]:
        raise TutorError(
            f"At the depth limit of {limit}, {list_node_names(tree, unevaluated)} "
            f"{'has' if len(unevaluated) == 1 else 'have'} no evaluation. "
            "Give each node there one, or change the depth."
        )


def _missing(tree: Tree, limit: int | None) -> list[int]:
    return [
        node
        for depth, level in enumerate(
            islice(tree.stored().levels(), None if limit is None else limit + 1)
        )
        for node in level
        if tree.value(node) is None and (depth == limit or tree.is_leaf(node))
    ]


def _lacking(tree: Tree, leaves: list[int]) -> str:
    if letter := tree.unknowns.get(leaves[0]):
        return (
            f"The leaf {tree.name(leaves[0])} is {letter}, which needs a value: "
            f"add --let {letter}=3, or press V in the tutor."
        )
    blanks = [leaf for leaf in leaves if leaf not in tree.unknowns]
    advice = " Counts of wins and visits are for the algorithm mcts." if tree.playout_counts else ""
    return (
        f"{counted(len(blanks), 'leaf is', 'leaves are')} blank: "
        f"{list_node_names(tree, blanks)}.{advice}"
    )


class BlankLeafError(TutorError):
    """The search has come to a leaf that has no value."""

    def __init__(self, tree: Tree, leaf: int) -> None:
        self.leaf = leaf
        others = [] if leaf in tree.unknowns else _missing(tree, None)
        others = [each for each in others if each not in tree.unknowns]
        reads = f" The search reads {list_node_names(tree, [leaf])}." if others[1:] else ""
        super().__init__(_lacking(tree, others or [leaf]) + reads)


def list_node_names(tree: Tree, nodes: list[int]) -> str:
    return in_a_sentence([tree.name(node) for node in nodes[:16]], len(nodes))
