"""Negamax, as the screen lists it.

Every trace is from MAX's side. So each number is turned to that side as it is recorded, and turned
back when it is shown.
"""

from tutor.algorithms.alphabeta.search import cut_test
from tutor.core.depth_first import DepthFirstSearch, max
from tutor.core.recorder import Recorder
from tutor.core.steps import Bound, Step
from tutor.core.tree import MAX, ROOT, Tree
from tutor.core.values import INF, Value

_OPPOSITE_BOUND = {Bound.LOWER: Bound.UPPER, Bound.UPPER: Bound.LOWER}


def sign_at(tree: Tree, node: int) -> int:
    """Return 1 if it is MAX's turn at a node, and -1 if it is MIN's."""
    is_roots_turn = tree.depths[node] % 2 == 0
    return 1 if (tree.kinds[ROOT] is MAX) == is_roots_turn else -1


def signed_window(sign: int, alpha: Value, beta: Value) -> tuple[Value, Value]:
    """Return a window unchanged if the sign is 1, and negated and swapped if it is -1."""
    return (alpha, beta) if sign > 0 else (-beta, -alpha)


def signed_step(sign: int, step: Step) -> Step:
    """Return a recorded step as MAX sees it if the sign is 1, and as MIN does if it is -1."""
    if sign > 0:
        return step
    bound = _OPPOSITE_BOUND.get(step.bound, step.bound)
    return step._replace(v=-step.v, alpha=-step.beta, beta=-step.alpha, bound=bound)


class NegamaxSearch(DepthFirstSearch):
    """One run of negamax. Its steps are recorded with values for MAX, as all steps are."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        self.reaches = cut_test(recorder.settings)
        self.update_first = recorder.settings.update == "before"
        self.fail_hard = recorder.settings.fail == "hard"

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        sign = sign_at(self.tree, node)
        return sign * self.negamax(node, sign, *signed_window(sign, alpha, beta))

    def negamax(self, node: int, sign: int, alpha: Value, beta: Value) -> Value:
        """Return a node's value for the player who moves there. The window is that player's too."""
        recorder = self.recorder
        children = self.move_order.children(node)
        if not children:
            return sign * self.leaf_value(node, *signed_window(sign, alpha, beta))
        v: Value = -INF
        recorder.enter(node, children, sign * v, *signed_window(sign, alpha, beta))
        for child in children:
            v = max(v, -self.negamax(child, -sign, -beta, -alpha))
            recorder.fold(child, sign * v)
            if self.update_first:
                alpha = max(alpha, v)
                recorder.update(*signed_window(sign, alpha, beta))
            cut = self.reaches(v, beta)
            recorder.test(child, cut, v == beta)
            if cut:
                return sign * recorder.leave(sign * (beta if self.fail_hard else v))
            if not self.update_first:
                alpha = max(alpha, v)
                recorder.update(*signed_window(sign, alpha, beta))
        return sign * recorder.leave(sign * (alpha if self.fail_hard else v))
