"""Negamax, as the screen lists it.

Every trace is from MAX's side, so each number is turned as it is recorded, and back to be shown.
"""

from tutor.algorithms.alphabeta.search import reaches
from tutor.core.depth_first import DepthFirstSearch, max
from tutor.core.recorder import Recorder
from tutor.core.steps import Bound, Step
from tutor.core.tree import MAX, ROOT, Tree
from tutor.core.values import INF, Value

_OPPOSITE = {Bound.LOWER: Bound.UPPER, Bound.UPPER: Bound.LOWER}


def sign_at(tree: Tree, node: int) -> int:
    """1 where it is MAX's turn, and -1 where it is MIN's."""
    return 1 if (tree.kinds[ROOT] is MAX) == (tree.depths[node] % 2 == 0) else -1


def turned(sign: int, alpha: Value, beta: Value) -> tuple[Value, Value]:
    return (alpha, beta) if sign > 0 else (-beta, -alpha)


def seen_by(sign: int, step: Step) -> Step:
    """A step from MAX's side, as that player sees it."""
    if sign > 0:
        return step
    return step._replace(
        v=-step.v, alpha=-step.beta, beta=-step.alpha, bound=_OPPOSITE.get(step.bound, step.bound)
    )


class NegamaxSearch(DepthFirstSearch):
    def __init__(self, record: Recorder) -> None:
        super().__init__(record)
        self.reaches = reaches(record.settings)
        self.update_first = record.settings.update == "before"
        self.fail_hard = record.settings.fail == "hard"

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        sign = sign_at(self.tree, node)
        return sign * self.negamax(node, sign, *turned(sign, alpha, beta))

    def negamax(self, node: int, sign: int, alpha: Value, beta: Value) -> Value:
        record, children = self.recorder, self.move_order.children(node)
        if not children:
            return sign * self.leaf_value(node, *turned(sign, alpha, beta))
        v: Value = -INF
        record.enter(node, children, sign * v, *turned(sign, alpha, beta))
        for child in children:
            v = max(v, -self.negamax(child, -sign, -beta, -alpha))
            record.fold(child, sign * v)
            if self.update_first:
                alpha = max(alpha, v)
                record.update(*turned(sign, alpha, beta))
            cut = self.reaches(v, beta)
            record.test(child, cut, v == beta)
            if cut:
                return sign * record.leave(sign * (beta if self.fail_hard else v))
            if not self.update_first:
                alpha = max(alpha, v)
                record.update(*turned(sign, alpha, beta))
        return sign * record.leave(sign * (alpha if self.fail_hard else v))
