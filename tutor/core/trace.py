"""The replayable record of a search. Any step is found in constant time."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from struct import Struct

from tutor.core.algorithm import Algorithm
from tutor.core.calls import NO_CALL, CallIndex
from tutor.core.counting import CountingRecorder
from tutor.core.move_order import MoveOrder
from tutor.core.options import BOUNDS
from tutor.core.recorder import Counts, Pass, Recorder, SearchResult
from tutor.core.settings import Settings
from tutor.core.steps import BestLine, Bound, Event, Step, TableEntry
from tutor.core.tree import CHANCE, MAX, NO_NODE, ROOT, Kind, Tree
from tutor.core.values import INF, Value

_FACTS = Struct("=BiiiB??")  # event, call, child, best, bound, passed, capped
_EVENTS, _BOUNDS = tuple(Event), tuple(Bound)
_ENTER, _LEAF, _FOLD, _UPDATE, _TEST, _CUT, _RETURN = range(7)  # plain ints pack faster
_LOWER, _UPPER, _EXACT = 1, 2, 3
_CALLS_PER_CHECK = 64


class OpenCall:
    """The state of one open call."""

    __slots__ = (
        "alpha",
        "best",
        "beta",
        "bound",
        "capped",
        "child",
        "last",
        "line",
        "node",
        "number",
        "passed",
        "v",
    )

    def __init__(self, number: int, node: int, v: Value, alpha: Value, beta: Value) -> None:
        self.number, self.node, self.v, self.alpha, self.beta = number, node, v, alpha, beta
        self.child = self.best = self.last = NO_NODE
        self.line: BestLine = None
        self.bound = 0
        self.passed = False
        self.capped = True


class Trace(Recorder):
    """Steps in packed columns. It may be read by one thread while another records."""

    def __init__(self, tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> None:
        super().__init__(tree, settings, move_order)
        self.calls = CallIndex()
        self.enter_steps, self.cut_steps = array("i"), array("i")
        self._facts = bytearray()
        self._numbers: list[Value] = []  # v, α and β of each step
        self._length = 0
        self._leaf_steps, self._hit_steps = array("i"), array("i")
        self.entries: dict[int, TableEntry] = {}  # by the step that stored or found each
        self.store_steps = array("i")
        self.replaced: dict[int, int] = {}  # the step at which each stored entry gave way
        self.new_entry_steps = array("i")
        self._passed_over: OpenCall | None = None
        self._open: list[OpenCall] = []
        self.lowest_leaf, self.highest_leaf = settings.option_range(BOUNDS)  # that a leaf can be
        self._returned = self._answer = OpenCall(NO_CALL, ROOT, 0, -INF, INF)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Step:
        if not 0 <= index < self._length:
            raise IndexError(index)
        start = index * _FACTS.size
        # A slice is a copy; a view would stop the recording thread from growing the buffer.
        event, call, child, best, bound, passed, capped = _FACTS.unpack(
            self._facts[start : start + _FACTS.size]
        )
        node = ROOT if call == NO_CALL else self.calls.nodes[call]
        v, alpha, beta = self._numbers[3 * index : 3 * index + 3]
        return Step(
            _EVENTS[event], call, node, child, best, v, alpha, beta, _BOUNDS[bound], passed, capped
        )

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(self._length))

    def check_blank_leaves(self, algorithm: Algorithm) -> None:
        if not self.tree.is_lazy and self.tree.stored().has_blank_leaves:
            algorithm.search(CountingRecorder(self.tree, self.settings, self.move_order), ROOT)

    def counts(self, index: int) -> Counts:
        """The counters up to and including a step."""
        columns = self.calls.entered, self._leaf_steps, self.cut_steps, self._hit_steps
        return Counts(*(bisect_right(column, index) for column in columns))

    def pass_at(self, index: int) -> Pass:
        count = bisect_right(self.passes, index, key=lambda each: each.first_step)
        return self.passes[count - 1] if count else self.whole_search

    def skipped_by_cut(self, number: int) -> Sequence[int]:
        index = self.cut_steps[number]
        return self.pass_at(index).move_order.siblings_after(self[index].child)

    def enter(
        self, node: int, children: Sequence[int], v: Value, alpha: Value, beta: Value
    ) -> None:
        call, self._passed_over = self._passed_over or self._call(node, v, alpha, beta), None
        call.last = children[-1]
        self._open.append(call)
        self.enter_steps.append(self._length)
        self._write(_ENTER, call)

    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        call = self._call(node, value, alpha, beta)
        call.bound = _EXACT
        self._leaf_steps.append(self._length)
        self._close(_LEAF, call)

    def fold(self, child: int, v: Value) -> None:
        call = self._open[-1]
        kind = self.tree.kinds[call.node]
        is_last = child == call.last
        if kind is CHANCE:
            self._weigh_sum(call, child, is_last)
        else:
            if v != call.v or call.best == NO_NODE:
                call.best, call.bound, call.line = child, 0, (child, self.returned_line)
            self._weigh_proof(call, kind, v, is_last)
        call.child, call.v = child, v
        self._write(_FOLD, call)

    def _weigh_sum(self, call: OpenCall, child: int, is_last: bool) -> None:
        call.bound = _EXACT if is_last else 0

    def _weigh_proof(self, call: OpenCall, kind: Kind, v: Value, is_last: bool) -> None:
        """Work out what v proves. For MAX, the node is at least v if some child is at least v,
        and at most v only once every child is known to be at most v."""
        own, other = (_LOWER, _UPPER) if kind is MAX else (_UPPER, _LOWER)
        ideal = self.highest_leaf if kind is MAX else self.lowest_leaf
        child = self._returned
        if child.v == v:
            call.bound |= child.bound & own
        if not child.bound & other:
            call.capped = False
        if (is_last and call.capped) or (v == ideal and call.bound):
            call.bound |= other

    def update(self, alpha: Value, beta: Value) -> None:
        call = self._open[-1]
        call.alpha, call.beta = alpha, beta
        self._write(_UPDATE, call)

    def test(self, child: int, passed: bool, tied: bool) -> None:
        call = self._open[-1]
        call.passed = passed
        self._write(_TEST, call)
        if (passed or tied) and self._skipped(child, passed, tied):
            self.cut_steps.append(self._length)
            self._write(_CUT, call)

    def leave(self, value: Value) -> Value:
        call = self._open.pop()
        if value != call.v:  # fail-hard moved it to the edge of the window
            call.bound &= _UPPER if value > call.v else _LOWER
            call.v = value
        self._close(_RETURN, call)
        return value

    def table_hit(self, node: int, entry: TableEntry, v: Value, alpha: Value, beta: Value) -> Value:
        call = self._call(node, v, alpha, beta)
        call.bound, call.line, self.entries[self._length] = entry.bound, entry.line, entry
        self._hit_steps.append(self._length)
        self._close(Event.TABLE_HIT, call)
        return v

    def table_skip(self, node: int, entry: TableEntry, alpha: Value, beta: Value) -> None:
        kind = self.tree.kinds[node]
        first_v = 0 if kind is CHANCE else -INF if kind is MAX else INF
        self._passed_over = self._call(node, first_v, alpha, beta)
        self.entries[self._length] = entry
        self._write(Event.TABLE_NO_USE, self._passed_over)

    def table_store(self, key: Hashable, entry: TableEntry) -> None:
        if key in self.table:
            self.replaced[self.table[key].step] = self._length
        else:
            self.new_entry_steps.append(self._length)
        self.table[key] = self.entries[self._length] = entry
        self.store_steps.append(self._length)
        self._write(Event.TABLE_STORE, self._returned)

    def begin_pass(self, move_order: MoveOrder) -> None:
        super().begin_pass(move_order)
        self._write(Event.BEGIN_PASS, OpenCall(NO_CALL, ROOT, 0, -INF, INF))

    def end_pass(self, value: Value, verdict: Callable[[SearchResult], str]) -> str:
        found = super().end_pass(value, verdict)
        self._answer = self._returned
        self._write(Event.END_PASS, self._answer)
        return found

    def finish(self, value: Value) -> None:
        super().finish(value)
        self._write(Event.DONE, self._answer if self.passes else self._returned)

    def _counts(self) -> Counts:
        return self.counts(self._length)

    def _call(self, node: int, v: Value, alpha: Value, beta: Value) -> OpenCall:
        if len(self.calls.nodes) % _CALLS_PER_CHECK == _CALLS_PER_CHECK - 1:
            self._check_in(node)
        return OpenCall(self.calls.open(node, self._length), node, v, alpha, beta)

    def _close(self, event: int, call: OpenCall) -> None:
        self._returned, self.returned_line = call, call.line
        self.calls.left[call.number] = self._length
        self._write(event, call)
        if self.on_return:
            self.on_return(call.node, call.v, call.best)

    def _write(self, event: int, call: OpenCall) -> None:
        self._facts += _FACTS.pack(
            event, call.number, call.child, call.best, call.bound, call.passed, call.capped
        )
        self._numbers += (call.v, call.alpha, call.beta)
        self._length += 1  # last, so that a reader never sees half a step
