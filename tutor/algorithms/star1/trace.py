"""A trace that knows what a chance node's sum proves, now that its outcomes may be bounds."""

from tutor.algorithms.star1.search import with_the_rest
from tutor.core.steps import Bound
from tutor.core.trace import OpenCall, Trace
from tutor.core.tree import CHANCE, NO_NODE
from tutor.core.values import Value


class Star1Trace(Trace):
    def _weigh_sum(self, call: OpenCall, child: int, is_last: bool) -> None:
        """`proof` is what all its outcomes so far prove."""
        proofs = self.algorithm_state.setdefault(Bound, {})
        proof = Bound.EXACT if call.child == NO_NODE else proofs[call.node]
        proofs[call.node] = proof & self._returned.bound if self.tree.probability(child) else proof
        call.bound = proofs[call.node] if is_last else 0

    def leave(self, value: Value) -> Value:
        call = self._open[-1]
        if self.tree.kinds[call.node] is CHANCE and call.passed:
            call.bound = self._proved_by_cut(call, value)
            call.v = value
        return super().leave(value)

    def _proved_by_cut(self, call: OpenCall, value: Value) -> int:
        """Return the bound that `value` is on a chance node whose test has passed.

        The side comes from the outcomes. The window cannot tell it, since α may equal β.
        """
        proof: int = self.algorithm_state[Bound][call.node]
        rest = sum(map(self.tree.probability, self.move_order.siblings_after(call.child)))
        bound = 0
        if proof & Bound.UPPER and with_the_rest(call.v, rest, self.highest_leaf) <= value:
            bound |= Bound.UPPER
        if proof & Bound.LOWER and with_the_rest(call.v, rest, self.lowest_leaf) >= value:
            bound |= Bound.LOWER
        return bound

    def _close(self, event: int, call: OpenCall) -> None:
        call.bound |= Bound.UPPER if call.v >= self.highest_leaf else 0
        call.bound |= Bound.LOWER if call.v <= self.lowest_leaf else 0
        super()._close(event, call)
