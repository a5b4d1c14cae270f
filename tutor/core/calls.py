"""The index of a trace: every call of a node, in the order of entry, with its first and last step.

A node may be called any number of times. Nothing here depends on what an algorithm keeps in a call.
"""

from array import array
from bisect import bisect_left

NEVER = 2**31 - 1
NO_CALL = -1


class CallIndex:
    def __init__(self) -> None:
        self.nodes = array("i")
        self.entered = array("i")
        self.left = array("i")  # NEVER while a call is open
        self._first = array("i")  # by node
        self._later: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return len(self.entered)

    def open(self, node: int, step: int) -> int:
        call = len(self.entered)
        if node >= len(self._first):
            self._first += array("i", [NEVER]) * (node * 9 // 8 + 64 - len(self._first))
        if self._first[node] == NEVER:
            self._first[node] = call
        else:
            self._later.setdefault(node, []).append(call)
        self.nodes.append(node)
        self.left.append(NEVER)
        self.entered.append(step)
        return call

    def latest(self, node: int, before: int) -> int:
        """The node's last call that is numbered below `before`, or NO_CALL."""
        if not 0 <= node < len(self._first) or self._first[node] >= before:
            return NO_CALL
        if (later := self._later.get(node)) and (count := bisect_left(later, before)):
            return later[count - 1]
        return self._first[node]
