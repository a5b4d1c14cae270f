"""A recorder that keeps the result and no steps, for when nobody will replay the search."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import is_player_node
from tutor.core.recorder import Counts, Recorder, SearchResult
from tutor.core.settings import Settings
from tutor.core.steps import BestLine, TableEntry
from tutor.core.tree import NO_NODE, Tree
from tutor.core.values import Value

_CALLS_PER_CHECK = 128


class CountingRecorder(Recorder):
    """Counts a search's work, and lists the nodes that it visited, read and skipped."""

    # With this many attributes, calls of its methods are slow unless it has slots.
    __slots__ = (
        "_best_line", "_callers", "_cut_count", "_enter_count", "_hit_count", "_last_child",
        "_leaf_count", "_lists_nodes", "_next_check", "_other_step_count", "_skipped", "_v",
        "evaluated", "visited",
    )  # fmt: skip

    def __init__(
        self,
        tree: Tree,
        settings: Settings,
        move_order: MoveOrder | None = None,
        lists_nodes: bool = True,
    ) -> None:
        """If `lists_nodes` is False, nodes are only counted, and a game need not keep its tree."""
        if not (lists_nodes or move_order or settings.implementation.needs_permanent_ids(settings)):
            move_order = MoveOrder(tree.transient_copy(), settings)
        super().__init__(tree, settings, move_order)
        self._lists_nodes = lists_nodes or not tree.is_lazy
        self.visited: list[int] = []
        self.evaluated: list[int] = []
        self._skipped: list[Sequence[int]] = []  # by cut

        self._enter_count = 0
        self._leaf_count = 0
        self._cut_count = 0
        self._hit_count = 0
        self._other_step_count = 0
        self._next_check = 0

        # The state of the open call.
        self._last_child = NO_NODE
        self._v: Value = 0
        self._best_line: BestLine = None
        # A linked stack: the open node, those three of its caller, and the rest of the stack.
        self._callers: Any = None

    def __len__(self) -> int:
        calls = self._enter_count + self._leaf_count + self._hit_count
        root_calls = len(self.passes) or min(calls, 1)
        folds = calls - root_calls
        returns = self._enter_count
        return calls + folds + returns + self._cut_count + self._other_step_count

    def pruned(self) -> list[int]:
        """Return the top node of each skipped subtree, in the order of the cuts."""
        return [node for nodes in self._skipped for node in nodes]

    def skipped_by_cut(self, number: int) -> Sequence[int]:
        return self._skipped[number]

    def enter(
        self, node: int, children: Sequence[int], v: Value, alpha: Value, beta: Value
    ) -> None:
        self._enter_count += 1
        if self._enter_count + self._leaf_count > self._next_check:
            self._check_limits(node)
        if self._lists_nodes:
            self.visited.append(node)
        self._callers = node, self._last_child, self._v, self._best_line, self._callers
        self._last_child = children[-1]
        self._best_line = None

    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        self._leaf_count += 1
        self.returned_line = None
        if self._lists_nodes:
            self.visited.append(node)
            self.evaluated.append(node)
            # One node may have a million leaves.
            if self._enter_count + self._leaf_count > self._next_check:
                self._check_limits(node)
        if self.on_return:
            self.on_return(node, value, NO_NODE)

    def fold(self, child: int, v: Value) -> None:
        if v != self._v or self._best_line is None:
            self._v = v
            self._best_line = (child, self.returned_line)

    def update(self, alpha: Value, beta: Value) -> None:
        self._other_step_count += 1

    def test(self, child: int, passed: bool, tied: bool = False) -> None:
        self._other_step_count += 1
        if (passed or tied) and child != self._last_child:
            if passed:
                self._cut_count += 1
            needs_the_nodes = self._lists_nodes or (tied and self._first_tie == NO_NODE)
            if needs_the_nodes and (skipped := self._note_test(child, passed, tied)):
                self._skipped.append(skipped)

    def leave(self, value: Value) -> Value:
        line = self.returned_line = self._best_line
        node, self._last_child, self._v, self._best_line, self._callers = self._callers
        if self.on_return:
            best_child = NO_NODE
            if line and is_player_node(self.move_order.tree, node):
                best_child = line[0]
            self.on_return(node, value, best_child)
        return value

    def table_hit(self, node: int, entry: TableEntry, v: Value, alpha: Value, beta: Value) -> Value:
        self._hit_count += 1
        self.returned_line = entry.line
        if self._lists_nodes:
            self.visited.append(node)
        if self.on_return:
            self.on_return(node, v, NO_NODE)
        return v

    def table_skip(self, node: int, entry: TableEntry, alpha: Value, beta: Value) -> None:
        self._other_step_count += 1

    def table_store(self, key: Hashable, entry: TableEntry) -> None:
        self._other_step_count += 1
        self.table[key] = entry

    def begin_pass(self, move_order: MoveOrder) -> None:
        super().begin_pass(move_order)
        self._other_step_count += 1

    def end_pass(self, value: Value, reason_to_stop: Callable[[SearchResult], str]) -> str:
        self._other_step_count += 1
        return super().end_pass(value, reason_to_stop)

    def finish(self, value: Value) -> None:
        super().finish(value)
        self._other_step_count += 1
        # A pass that was given up does not count.
        counts = self.result.counts
        del self.visited[counts.visited :]
        del self.evaluated[counts.evaluated :]
        del self._skipped[counts.cuts :]

    def _check_limits(self, node: int) -> None:
        self._next_check = self._enter_count + self._leaf_count + _CALLS_PER_CHECK
        super()._check_limits(node)

    def _counts_so_far(self) -> Counts:
        return Counts(
            visited=self._enter_count + self._leaf_count + self._hit_count,
            evaluated=self._leaf_count,
            cuts=self._cut_count,
            table_hits=self._hit_count,
        )
