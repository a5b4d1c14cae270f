"""A recorder that keeps the result and no steps, for when nobody will replay the search."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from tutor.core.move_order import MoveOrder
from tutor.core.recorder import Counts, Recorder, SearchResult
from tutor.core.settings import Settings
from tutor.core.steps import BestLine, TableEntry
from tutor.core.tree import CHANCE, NO_NODE, Tree
from tutor.core.values import Value

_CALLS_PER_CHECK = 128


class CountingRecorder(Recorder):
    # With this many attributes, calls of its methods are slow unless it has slots.
    __slots__ = (
        "_best", "_callers", "_cut_off", "_cuts", "_entered", "_hits", "_last", "_lists_nodes",
        "_next_check", "_other_steps", "_read", "_v", "evaluated", "visited",
    )  # fmt: skip

    def __init__(
        self,
        tree: Tree,
        settings: Settings,
        move_order: MoveOrder | None = None,
        lists_nodes: bool = True,
    ) -> None:
        """Without `lists_nodes` it only counts them, and a game need not keep its tree."""
        if not (lists_nodes or move_order or settings.implementation.needs_permanent_ids(settings)):
            move_order = MoveOrder(tree.transient_copy(), settings)
        super().__init__(tree, settings, move_order)
        self.visited: list[int] = []
        self.evaluated: list[int] = []
        self._cut_off: list[Sequence[int]] = []
        self._lists_nodes = lists_nodes or not tree.is_lazy
        self._entered = self._read = self._cuts = self._hits = 0
        self._other_steps = self._next_check = 0
        self._last = NO_NODE  # of the open node's children
        self._v: Value = 0
        self._best: BestLine = None
        self._callers: Any = None  # the open node, what its caller held, and so on up

    def __len__(self) -> int:
        """Each call but a root's ends in a fold."""
        calls = self._entered + self._read + self._hits
        folds = calls - (len(self.passes) or min(calls, 1))
        return calls + self._entered + folds + self._cuts + self._other_steps

    def pruned(self) -> list[int]:
        """The top node of each skipped subtree, in the order of the cuts."""
        return [top for tops in self._cut_off for top in tops]

    def skipped_by_cut(self, number: int) -> Sequence[int]:
        return self._cut_off[number]

    def enter(
        self, node: int, children: Sequence[int], v: Value, alpha: Value, beta: Value
    ) -> None:
        self._entered += 1
        if self._entered + self._read > self._next_check:
            self._check_in(node)
        if self._lists_nodes:
            self.visited.append(node)
        self._callers = node, self._last, self._v, self._best, self._callers
        self._last, self._best = children[-1], None

    def _check_in(self, node: int) -> None:
        self._next_check = self._entered + self._read + _CALLS_PER_CHECK
        super()._check_in(node)

    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        self._read += 1
        self.returned_line = None
        if self._lists_nodes:
            self.visited.append(node)
            self.evaluated.append(node)
            if self._entered + self._read > self._next_check:  # one node may have a million leaves
                self._check_in(node)
        if self.on_return:
            self.on_return(node, value, NO_NODE)

    def fold(self, child: int, v: Value) -> None:
        if v != self._v or self._best is None:
            self._v, self._best = v, (child, self.returned_line)

    def update(self, alpha: Value, beta: Value) -> None:
        self._other_steps += 1

    def test(self, child: int, passed: bool, tied: bool) -> None:
        self._other_steps += 1
        if (passed or tied) and child != self._last:
            self._cuts += 1 if passed else 0
            is_news = self._lists_nodes or (tied and self._first_tie == NO_NODE)
            if is_news and (skipped := self._skipped(child, passed, tied)):
                self._cut_off.append(skipped)

    def leave(self, value: Value) -> Value:
        line = self.returned_line = self._best
        node, self._last, self._v, self._best, self._callers = self._callers
        if self.on_return:
            is_chosen = line and self.move_order.tree.kinds[node] is not CHANCE
            self.on_return(node, value, line[0] if line and is_chosen else NO_NODE)
        return value

    def table_hit(self, node: int, entry: TableEntry, v: Value, alpha: Value, beta: Value) -> Value:
        self._hits += 1
        self.returned_line = entry.line
        if self._lists_nodes:
            self.visited.append(node)
        if self.on_return:
            self.on_return(node, v, NO_NODE)
        return v

    def table_skip(self, node: int, entry: TableEntry, alpha: Value, beta: Value) -> None:
        self._other_steps += 1

    def table_store(self, key: Hashable, entry: TableEntry) -> None:
        self._other_steps += 1
        self.table[key] = entry

    def begin_pass(self, move_order: MoveOrder) -> None:
        super().begin_pass(move_order)
        self._other_steps += 1

    def end_pass(self, value: Value, verdict: Callable[[SearchResult], str]) -> str:
        self._other_steps += 1
        return super().end_pass(value, verdict)

    def finish(self, value: Value) -> None:
        super().finish(value)
        self._other_steps += 1
        columns: tuple[list[Any], ...] = self.visited, self.evaluated, self._cut_off
        for column, count in zip(columns, self.result.counts, strict=False):
            del column[count:]  # a pass that was given up does not count

    def _counts(self) -> Counts:
        return Counts(self._entered + self._read + self._hits, self._read, self._cuts, self._hits)
