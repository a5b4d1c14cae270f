"""What depth-first searches share: the values that they need, a leaf, and a chance node."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from tutor.model.tree import Tree
from tutor.model.values import INF, Value, is_finite, simplest
from tutor.search.recorder import Recorder
from tutor.search.steps import GUESS, INFINITE_GUESS
from tutor.system.errors import TutorError
from tutor.system.text import counted, in_a_sentence

# Exact sums can grow without end in a deep tree of chance nodes.
_LARGEST_DENOMINATOR = 10**1000


def max(a: Value, b: Value) -> Value:
    """Python's own takes any number of values, and so would slow a search by a tenth."""
    return b if b > a else a


def min(a: Value, b: Value) -> Value:
    return b if b < a else a


class Search(ABC):
    def __init__(self, record: Recorder) -> None:
        self.record, self.tree = record, record.route.tree
        self.route = record.route.quickest
        self.value: Callable[..., Value] = self.search  # a table puts its own look-up here
        self._may_guess = record.route.limit is not None

    @abstractmethod
    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value: ...

    def leaf_value(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        record, value = self.record, self.tree.value(node)
        assert value is not None, "require_values runs before any search"
        is_news = self._may_guess and (not record.guesses or type(value) is float)
        if is_news and not self.tree.is_leaf(node):
            record.guesses |= GUESS if is_finite(value) else INFINITE_GUESS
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
        self.record.enter(node, children, v, alpha, beta)
        for child in children:
            v = self._add(v, child, exact_value(child))
            self.record.fold(child, v)
        return self.record.leave(v)

    def _add(self, total: Value, child: int, value: Value) -> Value:
        probability = self.tree.probability(child)
        if probability == 0:  # 0 × ∞ is 0 here: the outcome never happens
            return total
        if not is_finite(value) and total == -value:
            problem = "can lead to both ∞ and -∞, which have no average. Use finite values"
        else:
            total = simplest(total + probability * value)
            if isinstance(total, float) or total.denominator < _LARGEST_DENOMINATOR:
                return total
            problem = "has an exact average of over 1,000 digits, which is the limit"
        raise TutorError(f"The chance node {self.tree.name(self.tree.parents[child])} {problem}.")


def require_values(tree: Tree, limit: int | None) -> None:
    """Refuse a tree that lacks a value which the search might read, and say which."""
    if tree.grows or (limit is None and not tree.stored().has_blank_leaves):
        return
    blanks, unevaluated = [], []
    for depth, level in enumerate(tree.stored().levels()):
        missing = [node for node in level if tree.value(node) is None]
        blanks += list(filter(tree.is_leaf, missing))
        if depth == limit:
            unevaluated = [node for node in missing if not tree.is_leaf(node)]
            break
    if blanks:
        count = counted(len(blanks), "leaf is", "leaves are")
        raise TutorError(f"{count} blank: {some_names(tree, blanks)}.")
    if unevaluated:
        raise TutorError(
            f"At the depth limit of {limit}, {some_names(tree, unevaluated)} "
            f"{'has' if len(unevaluated) == 1 else 'have'} no evaluation. "
            "Give each node there one, or change the depth."
        )


def some_names(tree: Tree, nodes: list[int]) -> str:
    return in_a_sentence([tree.name(node) for node in nodes[:16]], len(nodes))
