"""A trace that knows what a chance node's sum proves, when its outcomes may be only bounds."""

from tutor.algorithms.star1.search import with_the_rest
from tutor.core.move_order import MoveOrder
from tutor.core.settings import Settings
from tutor.core.steps import Bound
from tutor.core.trace import OpenCall, Trace
from tutor.core.tree import CHANCE, NO_NODE, Tree
from tutor.core.values import Value


class Star1Trace(Trace):
    """A trace that also works out what a cut at a chance node proves."""

    def __init__(self, tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> None:
        super().__init__(tree, settings, move_order)
        self._shared_bounds: dict[int, int] = {}  # by chance node, what all its outcomes prove

    def _set_bound_after_combining(self, call: OpenCall, child: int, is_last: bool) -> None:
        shared = Bound.EXACT if call.child == NO_NODE else self._shared_bounds[call.node]
        if self.tree.probability(child):
            shared &= self._last_returned.bound
        self._shared_bounds[call.node] = shared
        call.bound = shared if is_last else Bound.NONE

    def leave(self, value: Value) -> Value:
        call = self._open_calls[-1]
        if self.tree.kinds[call.node] is CHANCE and call.test_passed:
            call.bound = self._bound_proven_by_cut(call, value)
            call.v = value
        return super().leave(value)

    def _bound_proven_by_cut(self, call: OpenCall, value: Value) -> int:
        """Return the bound that `value` is on a chance node whose test has passed.

        The side comes from the outcomes. The window cannot tell it, since α may equal β.
        """
        shared = self._shared_bounds[call.node]
        rest = sum(map(self.tree.probability, self.move_order.siblings_after(call.child)))
        bound = 0
        if shared & Bound.UPPER and with_the_rest(call.v, rest, self.highest_leaf) <= value:
            bound |= Bound.UPPER
        if shared & Bound.LOWER and with_the_rest(call.v, rest, self.lowest_leaf) >= value:
            bound |= Bound.LOWER
        return bound

    def _end_call(self, event: int, call: OpenCall) -> None:
        if call.v >= self.highest_leaf:
            call.bound |= Bound.UPPER
        if call.v <= self.lowest_leaf:
            call.bound |= Bound.LOWER
        super()._end_call(event, call)
