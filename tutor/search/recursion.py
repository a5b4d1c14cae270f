"""What minimax and alpha-beta share: reading a leaf, and averaging at a chance node."""

from collections.abc import Callable, Sequence

from tutor.model.values import INF, Value, is_finite, simplest
from tutor.search.recorder import Recorder
from tutor.system.errors import TutorError

# Exact sums can grow without end in a deep tree of chance nodes.
_LARGEST_DENOMINATOR = 10**1000


class Search:
    def __init__(self, record: Recorder) -> None:
        self.record = record
        self.tree = record.tree
        self.settings = record.settings

    def leaf_value(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        value = self.tree.value(node)
        assert value is not None, "require_values runs before any search"
        self.record.leaf(node, value, alpha, beta)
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
        self.record.enter(node, v, alpha, beta)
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
