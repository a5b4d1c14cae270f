"""Alpha-beta, as the screen lists it. The calls on `recorder` are the steps that you see."""

import operator
from collections.abc import Callable, Sequence

from tutor.core.depth_first import DepthFirstSearch, max, min
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN
from tutor.core.values import INF, Value


def cut_test(settings: Settings) -> Callable[[Value, Value], bool]:
    """Return the comparison that makes a cut: ≥, or > if pruning is strict."""
    return operator.ge if settings.prune == "equal" else operator.gt


class AlphaBetaSearch(DepthFirstSearch):
    """One run of alpha-beta, under the convention that the settings give."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        self.reaches = cut_test(recorder.settings)
        self.update_first = recorder.settings.update == "before"
        self.fail_hard = recorder.settings.fail == "hard"

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        children = self.move_order.children(node)
        if not children:
            return self.leaf_value(node, alpha, beta)
        kind = self.tree.kinds[node]
        if kind is MAX:
            return self.max_value(node, children, alpha, beta)
        if kind is MIN:
            return self.min_value(node, children, alpha, beta)
        return self.combined_value(node, children, alpha, beta)

    def max_value(self, node: int, children: Sequence[int], alpha: Value, beta: Value) -> Value:
        """Return the value of a MAX node, or a bound on it if that lies outside the window."""
        recorder = self.recorder
        value = self.value
        reaches = self.reaches
        v: Value = -INF
        recorder.enter(node, children, v, alpha, beta)
        for child in children:
            v = max(v, value(child, alpha, beta))
            recorder.fold(child, v)
            if self.update_first:
                alpha = max(alpha, v)
                recorder.update(alpha, beta)
            cut = reaches(v, beta)
            recorder.test(child, cut, v == beta)
            if cut:
                return recorder.leave(beta if self.fail_hard else v)
            if not self.update_first:
                alpha = max(alpha, v)
                recorder.update(alpha, beta)
        return recorder.leave(alpha if self.fail_hard else v)

    def min_value(self, node: int, children: Sequence[int], alpha: Value, beta: Value) -> Value:
        """Return the value of a MIN node, or a bound on it if that lies outside the window."""
        recorder = self.recorder
        value = self.value
        reaches = self.reaches
        v: Value = INF
        recorder.enter(node, children, v, alpha, beta)
        for child in children:
            v = min(v, value(child, alpha, beta))
            recorder.fold(child, v)
            if self.update_first:
                beta = min(beta, v)
                recorder.update(alpha, beta)
            cut = reaches(alpha, v)
            recorder.test(child, cut, v == alpha)
            if cut:
                return recorder.leave(alpha if self.fail_hard else v)
            if not self.update_first:
                beta = min(beta, v)
                recorder.update(alpha, beta)
        return recorder.leave(beta if self.fail_hard else v)
