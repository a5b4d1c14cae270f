"""Alpha-beta, as the screen lists it. The `record` calls are the steps that you see."""

import operator
from collections.abc import Callable, Sequence

from tutor.core.depth_first import DepthFirstSearch, max, min
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN
from tutor.core.values import INF, Value


def reaches(settings: Settings) -> Callable[[Value, Value], bool]:
    """The cut test: ≥, or > where pruning is strict."""
    return operator.ge if settings.prune == "equal" else operator.gt


class AlphaBetaSearch(DepthFirstSearch):
    def __init__(self, record: Recorder) -> None:
        super().__init__(record)
        self.reaches = reaches(record.settings)
        self.update_first = record.settings.update == "before"
        self.fail_hard = record.settings.fail == "hard"

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        children = self.move_order.children(node)
        if not children:
            return self.leaf_value(node, alpha, beta)
        kind = self.tree.kinds[node]
        if kind is MAX:
            return self.max_value(node, children, alpha, beta)
        if kind is MIN:
            return self.min_value(node, children, alpha, beta)
        # An average of bounds is no bound, so each outcome is searched with the widest window.
        return self.chance_value(node, children, self.value, alpha, beta)

    def max_value(self, node: int, children: Sequence[int], alpha: Value, beta: Value) -> Value:
        record, value, reaches = self.recorder, self.value, self.reaches
        v: Value = -INF
        record.enter(node, children, v, alpha, beta)
        for child in children:
            v = max(v, value(child, alpha, beta))
            record.fold(child, v)
            if self.update_first:
                alpha = max(alpha, v)
                record.update(alpha, beta)
            cut = reaches(v, beta)
            record.test(child, cut, v == beta)
            if cut:
                return record.leave(beta if self.fail_hard else v)
            if not self.update_first:
                alpha = max(alpha, v)
                record.update(alpha, beta)
        return record.leave(alpha if self.fail_hard else v)

    def min_value(self, node: int, children: Sequence[int], alpha: Value, beta: Value) -> Value:
        record, value, reaches = self.recorder, self.value, self.reaches
        v: Value = INF
        record.enter(node, children, v, alpha, beta)
        for child in children:
            v = min(v, value(child, alpha, beta))
            record.fold(child, v)
            if self.update_first:
                beta = min(beta, v)
                record.update(alpha, beta)
            cut = reaches(alpha, v)
            record.test(child, cut, v == alpha)
            if cut:
                return record.leave(alpha if self.fail_hard else v)
            if not self.update_first:
                beta = min(beta, v)
                record.update(alpha, beta)
        return record.leave(beta if self.fail_hard else v)
