"""The replayable record of a search. Any step is found in constant time."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from struct import Struct
from typing import TYPE_CHECKING

from tutor.core.calls import NO_CALL, CallIndex
from tutor.core.counting import CountingRecorder
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import rule_at
from tutor.core.options import BOUNDS
from tutor.core.recorder import Counts, Pass, Recorder, SearchResult
from tutor.core.settings import Settings
from tutor.core.steps import BestLine, Bound, Event, Step, TableEntry
from tutor.core.tree import NO_NODE, ROOT, Tree
from tutor.core.values import INF, Value

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm

# All of a step but its values: event, call, child, best, bound, test_passed, children_bounded.
_PACKED_STEP = Struct("=BiiiB??")
_EVENTS = tuple(Event)
_BOUNDS = tuple(Bound)
_CALLS_PER_CHECK = 64

# The commonest events and the bounds as plain ints, which are much faster to record.
_ENTER = Event.ENTER.value
_LEAF = Event.LEAF.value
_FOLD = Event.FOLD.value
_UPDATE = Event.UPDATE.value
_TEST = Event.TEST.value
_CUT = Event.CUT.value
_RETURN = Event.RETURN.value
_NO_BOUND = Bound.NONE.value
_LOWER = Bound.LOWER.value
_UPPER = Bound.UPPER.value
_EXACT = Bound.EXACT.value


class OpenCall:
    """The changing state of one call while it is recorded. Each `Step` is a snapshot of one."""

    __slots__ = (
        "alpha", "best", "beta", "bound", "child", "children_bounded", "last_child", "line", "node",
        "number", "partial_bound", "test_passed", "v",
    )  # fmt: skip

    def __init__(self, number: int, node: int, v: Value, alpha: Value, beta: Value) -> None:
        self.number = number
        self.node = node
        self.v = v
        self.alpha = alpha
        self.beta = beta
        self.child = NO_NODE
        self.best = NO_NODE
        self.last_child = NO_NODE
        self.line: BestLine = None
        self.bound = _NO_BOUND
        self.partial_bound = _NO_BOUND  # from the node's rule
        self.test_passed = False
        self.children_bounded = True


class Trace(Recorder):
    """Every step of a search, in packed columns. One thread may read it while another records."""

    def __init__(self, tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> None:
        super().__init__(tree, settings, move_order)
        self.lowest_leaf, self.highest_leaf = settings.option_range(BOUNDS)  # that there can be
        self.new_presenter = self.algorithm.presenter  # a lesson may replace it, to hide things
        self.calls = CallIndex()
        self._length = 0
        self._packed_steps = bytearray()
        self._values: list[Value] = []  # v, α and β of each step

        # The indexes of the steps of each kind, in order.
        self.enter_steps = array("i")
        self.cut_steps = array("i")
        self.store_steps = array("i")
        self.new_entry_steps = array("i")  # the stores that replaced no entry
        self._leaf_steps = array("i")
        self._hit_steps = array("i")

        self.entries: dict[int, TableEntry] = {}  # by the step that stored or found each
        self.replaced: dict[int, int] = {}  # by an entry's step, the step that replaced it

        self._open_calls: list[OpenCall] = []
        self._skipped_entry_call: OpenCall | None = None  # begun by `table_skip`, not yet entered
        self._last_returned = OpenCall(NO_CALL, ROOT, 0, -INF, INF)
        self._last_finished_root = self._last_returned

    # Reading

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Step:
        if not 0 <= index < self._length:
            raise IndexError(index)
        start = index * _PACKED_STEP.size
        # A slice is a copy; a view would stop the recording thread from growing the buffer.
        packed = self._packed_steps[start : start + _PACKED_STEP.size]
        event, call, child, best, bound, test_passed, children_bounded = _PACKED_STEP.unpack(packed)
        v, alpha, beta = self._values[3 * index : 3 * index + 3]
        return Step(
            event=_EVENTS[event],
            call=call,
            node=ROOT if call == NO_CALL else self.calls.nodes[call],
            child=child,
            best=best,
            v=v,
            alpha=alpha,
            beta=beta,
            bound=_BOUNDS[bound],
            test_passed=test_passed,
            children_bounded=children_bounded,
        )

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(self._length))

    def counts(self, index: int) -> Counts:
        """Return the work done up to and including a step."""
        return Counts(
            visited=bisect_right(self.calls.entered, index),
            evaluated=bisect_right(self._leaf_steps, index),
            cuts=bisect_right(self.cut_steps, index),
            table_hits=bisect_right(self._hit_steps, index),
        )

    def pass_at(self, index: int) -> Pass:
        """Return the pass that a step belongs to."""
        begun = bisect_right(self.passes, index, key=lambda search_pass: search_pass.first_step)
        return self.passes[begun - 1] if begun else self.whole_search

    def skipped_by_cut(self, number: int) -> Sequence[int]:
        index = self.cut_steps[number]
        return self.pass_at(index).move_order.siblings_after(self[index].child)

    # Recording

    def check_blank_leaves(self, algorithm: Algorithm) -> None:
        if not self.tree.is_lazy and self.tree.stored().has_blank_leaves:
            algorithm.search(CountingRecorder(self.tree, self.settings, self.move_order), ROOT)

    def enter(
        self, node: int, children: Sequence[int], v: Value, alpha: Value, beta: Value
    ) -> None:
        call = self._skipped_entry_call or self._new_call(node, v, alpha, beta)
        self._skipped_entry_call = None
        call.last_child = children[-1]
        call.partial_bound = int(rule_at(self.tree, node).partial_bound)
        self._open_calls.append(call)
        self.enter_steps.append(self._length)
        self._write(_ENTER, call)

    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        call = self._new_call(node, value, alpha, beta)
        call.bound = _EXACT
        self._leaf_steps.append(self._length)
        self._end_call(_LEAF, call)

    def fold(self, child: int, v: Value) -> None:
        call = self._open_calls[-1]
        is_last = child == call.last_child
        if call.partial_bound == _NO_BOUND:
            self._set_bound_after_combining(call, child, is_last)
        else:
            if v != call.v or call.best == NO_NODE:
                call.best = child
                call.bound = _NO_BOUND
                call.line = (child, self.returned_line)
            self._set_bound_after_choosing(call, v, is_last)
        call.child = child
        call.v = v
        self._write(_FOLD, call)

    def _set_bound_after_combining(self, call: OpenCall, child: int, is_last: bool) -> None:
        """Work out what v proves where nobody chooses: nothing until the last child is in it."""
        call.bound = _EXACT if is_last else _NO_BOUND

    def _set_bound_after_choosing(self, call: OpenCall, v: Value, is_last: bool) -> None:
        """Work out what v proves at a player's node.

        For MAX, the node is at least v if some child is at least v. It is at most v only once
        every child is known to be at most v, or if no leaf can be higher.
        """
        own_side = call.partial_bound
        other_side = _EXACT - own_side
        best_possible = self.highest_leaf if own_side == _LOWER else self.lowest_leaf
        child = self._last_returned
        if child.v == v:
            call.bound |= child.bound & own_side
        if not child.bound & other_side:
            call.children_bounded = False
        if (is_last and call.children_bounded) or (v == best_possible and call.bound):
            call.bound |= other_side

    def update(self, alpha: Value, beta: Value) -> None:
        call = self._open_calls[-1]
        call.alpha = alpha
        call.beta = beta
        self._write(_UPDATE, call)

    def test(self, child: int, passed: bool, tied: bool = False) -> None:
        call = self._open_calls[-1]
        call.test_passed = passed
        self._write(_TEST, call)
        if (passed or tied) and self._note_test(child, passed, tied):
            self.cut_steps.append(self._length)
            self._write(_CUT, call)

    def leave(self, value: Value) -> Value:
        call = self._open_calls.pop()
        if value != call.v:  # fail-hard moved it to the edge of the window
            call.bound &= _UPPER if value > call.v else _LOWER
            call.v = value
        self._end_call(_RETURN, call)
        return value

    def table_hit(self, node: int, entry: TableEntry, v: Value, alpha: Value, beta: Value) -> Value:
        call = self._new_call(node, v, alpha, beta)
        call.bound = entry.bound
        call.line = entry.line
        self.entries[self._length] = entry
        self._hit_steps.append(self._length)
        self._end_call(Event.TABLE_HIT.value, call)
        return v

    def table_skip(self, node: int, entry: TableEntry, alpha: Value, beta: Value) -> None:
        call = self._new_call(node, rule_at(self.tree, node).start, alpha, beta)
        self._skipped_entry_call = call
        self.entries[self._length] = entry
        self._write(Event.TABLE_NO_USE.value, call)

    def table_store(self, key: Hashable, entry: TableEntry) -> None:
        if key in self.table:
            self.replaced[self.table[key].step] = self._length
        else:
            self.new_entry_steps.append(self._length)
        self.table[key] = entry
        self.entries[self._length] = entry
        self.store_steps.append(self._length)
        self._write(Event.TABLE_STORE.value, self._last_returned)

    def begin_pass(self, move_order: MoveOrder) -> None:
        super().begin_pass(move_order)
        self._write(Event.BEGIN_PASS.value, OpenCall(NO_CALL, ROOT, 0, -INF, INF))

    def end_pass(self, value: Value, reason_to_stop: Callable[[SearchResult], str]) -> str:
        reason = super().end_pass(value, reason_to_stop)
        self._last_finished_root = self._last_returned
        self._write(Event.END_PASS.value, self._last_finished_root)
        return reason

    def finish(self, value: Value) -> None:
        super().finish(value)
        root_call = self._last_finished_root if self.passes else self._last_returned
        self._write(Event.DONE.value, root_call)

    def _counts_so_far(self) -> Counts:
        return self.counts(self._length)

    def _new_call(self, node: int, v: Value, alpha: Value, beta: Value) -> OpenCall:
        """Return a call of this node that begins at the next step."""
        if len(self.calls.nodes) % _CALLS_PER_CHECK == _CALLS_PER_CHECK - 1:
            self._check_limits(node)
        return OpenCall(self.calls.open(node, self._length), node, v, alpha, beta)

    def _end_call(self, event: int, call: OpenCall) -> None:
        """Write a call's last step, at which its value goes up."""
        self._last_returned = call
        self.returned_line = call.line
        self.calls.left[call.number] = self._length
        self._write(event, call)
        if self.on_return:
            self.on_return(call.node, call.v, call.best)

    def _write(self, event: int, call: OpenCall) -> None:
        """Append a step that holds the call's present state."""
        self._packed_steps += _PACKED_STEP.pack(
            event,
            call.number,
            call.child,
            call.best,
            call.bound,
            call.test_passed,
            call.children_bounded,
        )
        self._values += (call.v, call.alpha, call.beta)
        self._length += 1  # last, so that a reader never sees half a step
