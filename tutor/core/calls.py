"""The index of a trace: every call of a node, in the order of entry, with its first and last step.

A node may be called any number of times. Nothing here depends on what an algorithm keeps in a call.
"""

from array import array
from bisect import bisect_left

NEVER = 2**31 - 1  # in place of a step or a call that has not happened; it is later than any
NO_CALL = -1


class CallIndex:
    """Finds the calls of a node, and the steps of a call."""

    def __init__(self) -> None:
        # By call:
        self.nodes = array("i")
        self.entered = array("i")  # its first step
        self.left = array("i")  # its last step, or NEVER while it is open
        # By node. Most nodes are called once, so only the others pay for a list.
        self._first_call = array("i")
        self._later_calls: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return len(self.entered)

    def open(self, node: int, step: int) -> int:
        """Add a call of `node` that begins at `step`, and return the call's number."""
        call = len(self.entered)
        if node >= len(self._first_call):
            room = node * 9 // 8 + 64
            self._first_call += array("i", [NEVER]) * (room - len(self._first_call))
        if self._first_call[node] == NEVER:
            self._first_call[node] = call
        else:
            self._later_calls.setdefault(node, []).append(call)
        self.nodes.append(node)
        self.left.append(NEVER)
        self.entered.append(step)
        return call

    def latest(self, node: int, before: int) -> int:
        """Return the node's last call that is numbered below `before`, or NO_CALL."""
        if not 0 <= node < len(self._first_call) or self._first_call[node] >= before:
            return NO_CALL
        later_calls = self._later_calls.get(node)
        if later_calls and (count := bisect_left(later_calls, before)):
            return later_calls[count - 1]
        return self._first_call[node]
