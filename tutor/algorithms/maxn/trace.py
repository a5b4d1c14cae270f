"""A trace in which a node is known only once all its children are."""

from tutor.core.trace import OpenCall, Trace
from tutor.core.tree import Kind
from tutor.core.values import Value


class MaxNTrace(Trace):
    def _weigh_proof(self, call: OpenCall, kind: Kind, v: Value, is_last: bool) -> None:
        self._weigh_sum(call, call.child, is_last)
