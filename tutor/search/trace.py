"""The replayable record of a search. Any step is found in constant time."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from struct import Struct

from tutor.model.tree import CHANCE, MAX, NO_NODE, ROOT, Kind, Tree
from tutor.model.values import INF, Value
from tutor.search.recorder import Counts, Outcome, Recorder
from tutor.search.settings import Settings
from tutor.search.steps import Bound, Event, Step

NEVER = 2**31 - 1
_FACTS = Struct("=BiiiB?")  # event, node, child, best, bound, passed
_EVENTS, _BOUNDS = tuple(Event), tuple(Bound)
_ENTER, _LEAF, _FOLD, _UPDATE, _TEST, _CUT, _RETURN, _DONE = range(8)
_LOWER, _UPPER, _EXACT = 1, 2, 3
_NODES_PER_PAUSE = 64


class _Call:
    """The state of one open node."""

    __slots__ = ("alpha", "best", "beta", "bound", "capped", "child", "node", "passed", "v")

    def __init__(self, node: int, v: Value, alpha: Value, beta: Value, bound: int = 0) -> None:
        self.node, self.v, self.alpha, self.beta, self.bound = node, v, alpha, beta, bound
        self.child = self.best = NO_NODE
        self.passed = False
        self.capped = True  # no child so far can be better for the player than it reported


class Trace(Recorder):
    """Steps in packed columns. It may be read by one thread while another records."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        super().__init__(tree, settings)
        self.outcome: Outcome | None = None
        self.cut_steps = array("i")
        self._facts = bytearray()
        self._numbers: list[Value] = []  # v, α and β of each step
        self._length = 0
        self._visit_steps = array("i")
        self._leaf_steps = array("i")
        self._entered = array("i")
        self._left = array("i")
        self._calls: list[_Call] = []
        self._returned = _Call(NO_NODE, 0, 0, 0)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Step:
        if not 0 <= index < self._length:
            raise IndexError(index)
        start = index * _FACTS.size
        # A slice is a copy; a view would stop the recording thread from growing the buffer.
        facts = self._facts[start : start + _FACTS.size]
        event, node, child, best, bound, passed = _FACTS.unpack(facts)
        v, alpha, beta = self._numbers[3 * index : 3 * index + 3]
        return Step(_EVENTS[event], node, child, best, v, alpha, beta, _BOUNDS[bound], passed)

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(self._length))

    def entered(self, node: int) -> int:
        """The node's first step, or NEVER."""
        return self._entered[node] if node < len(self._entered) else NEVER

    def left(self, node: int) -> int:
        """The step at which the node's value goes up, or NEVER."""
        return self._left[node] if node < len(self._left) else NEVER

    def counts(self, index: int) -> Counts:
        """The counters up to and including a step."""
        columns = self._visit_steps, self._leaf_steps, self.cut_steps
        return Counts(*(bisect_right(column, index) for column in columns))

    def visited_below(self, node: int) -> int:
        """How many nodes under a finished node the search reached."""
        steps = self._visit_steps
        return bisect_right(steps, self.left(node)) - bisect_left(steps, self.entered(node)) - 1

    def enter(self, node: int, v: Value, alpha: Value, beta: Value) -> None:
        call = _Call(node, v, alpha, beta)
        self._calls.append(call)
        self._visit(node)
        self._write(_ENTER, call)

    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        self._returned = _Call(node, value, alpha, beta, _EXACT)
        self._visit(node)
        self._left[node] = self._length
        self._leaf_steps.append(self._length)
        self._write(_LEAF, self._returned)

    def fold(self, child: int, v: Value) -> None:
        call = self._calls[-1]
        kind = self.tree.kinds[call.node]
        is_last = not self.settings.after(self.tree, child)
        if kind is CHANCE:
            call.bound = _EXACT if is_last else 0
        else:
            if v != call.v or call.best == NO_NODE:
                call.best, call.bound = child, 0
            self._weigh_proof(call, kind, v, is_last)
        call.child, call.v = child, v
        self._write(_FOLD, call)

    def _weigh_proof(self, call: _Call, kind: Kind, v: Value, is_last: bool) -> None:
        """Work out what v proves. For MAX, the node is at least v if some child is at least v,
        and at most v only once every child is known to be at most v."""
        own, other, ideal = (_LOWER, _UPPER, INF) if kind is MAX else (_UPPER, _LOWER, -INF)
        child = self._returned
        if child.v == v:
            call.bound |= child.bound & own
        if not child.bound & other:
            call.capped = False
        if (is_last and call.capped) or (v == ideal and call.bound):
            call.bound |= other

    def update(self, alpha: Value, beta: Value) -> None:
        call = self._calls[-1]
        call.alpha, call.beta = alpha, beta
        self._write(_UPDATE, call)

    def test(self, child: int, passed: bool, tied: bool) -> None:
        call = self._calls[-1]
        call.passed = passed
        self._write(_TEST, call)
        if (passed or tied) and self._skips(child, passed, tied):
            self.cut_steps.append(self._length)
            self._write(_CUT, call)

    def leave(self, value: Value) -> Value:
        call = self._returned = self._calls.pop()
        if value != call.v:  # fail-hard moved it to the edge of the window
            call.bound &= _UPPER if value > call.v else _LOWER
            call.v = value
        self._left[call.node] = self._length
        self._write(_RETURN, call)
        return value

    def finish(self, value: Value) -> None:
        line = []
        node = ROOT
        while (node := self[self.left(node)].best) != NO_NODE:
            line.append(node)
        self.outcome = Outcome(value, line, self.counts(self._length), self.first_tie)
        self._write(_DONE, self._returned)

    def _visit(self, node: int) -> None:
        if len(self._visit_steps) % _NODES_PER_PAUSE == _NODES_PER_PAUSE - 1:
            self._check_in(self._length)
        if node >= len(self._entered):
            room = array("i", [NEVER]) * (len(self.tree) * 9 // 8 + 1 - len(self._entered))
            self._entered += room
            self._left += room
        self._entered[node] = self._length
        self._visit_steps.append(self._length)

    def _write(self, event: int, call: _Call) -> None:
        self._facts += _FACTS.pack(event, call.node, call.child, call.best, call.bound, call.passed)
        self._numbers += (call.v, call.alpha, call.beta)
        self._length += 1  # last, so that a reader never sees half a step
