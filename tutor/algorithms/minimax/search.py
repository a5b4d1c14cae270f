"""Minimax, as the screen lists it. The `record` calls are the steps that you see."""

from collections.abc import Sequence

from tutor.model.tree import MAX, MIN
from tutor.model.values import INF, Value
from tutor.search.recursion import Search, max, min


class MinimaxSearch(Search):
    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        children = self.route.children(node)
        if not children:
            return self.leaf_value(node)
        kind = self.tree.kinds[node]
        if kind is MAX:
            return self.max_value(node, children)
        if kind is MIN:
            return self.min_value(node, children)
        return self.chance_value(node, children, self.value)

    def max_value(self, node: int, children: Sequence[int]) -> Value:
        v: Value = -INF
        self.record.enter(node, children, v, -INF, INF)
        for child in children:
            v = max(v, self.value(child))
            self.record.fold(child, v)
        return self.record.leave(v)

    def min_value(self, node: int, children: Sequence[int]) -> Value:
        v: Value = INF
        self.record.enter(node, children, v, -INF, INF)
        for child in children:
            v = min(v, self.value(child))
            self.record.fold(child, v)
        return self.record.leave(v)
