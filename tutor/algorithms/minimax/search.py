"""Minimax, as the screen lists it. The calls on `recorder` are the steps that you see."""

from collections.abc import Sequence

from tutor.core.depth_first import DepthFirstSearch, max, min
from tutor.core.tree import MAX, MIN
from tutor.core.values import INF, Value


class MinimaxSearch(DepthFirstSearch):
    """One run of minimax."""

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        children = self.move_order.children(node)
        if not children:
            return self.leaf_value(node)
        kind = self.tree.kinds[node]
        if kind is MAX:
            return self.max_value(node, children)
        if kind is MIN:
            return self.min_value(node, children)
        return self.combined_value(node, children)

    def max_value(self, node: int, children: Sequence[int]) -> Value:
        """Return the largest of the children's values."""
        v: Value = -INF
        self.recorder.enter(node, children, v, -INF, INF)
        for child in children:
            v = max(v, self.value(child))
            self.recorder.fold(child, v)
        return self.recorder.leave(v)

    def min_value(self, node: int, children: Sequence[int]) -> Value:
        """Return the smallest of the children's values."""
        v: Value = INF
        self.recorder.enter(node, children, v, -INF, INF)
        for child in children:
            v = min(v, self.value(child))
            self.recorder.fold(child, v)
        return self.recorder.leave(v)
