"""A trace in which a node is known only once all its children are."""

from tutor.model.tree import Kind
from tutor.model.values import Value
from tutor.search.trace import Call, Trace


class MaxNTrace(Trace):
    def _weigh_proof(self, call: Call, kind: Kind, v: Value, is_last: bool) -> None:
        self._weigh_sum(call, call.child, is_last)
