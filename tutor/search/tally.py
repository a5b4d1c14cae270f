"""A recorder that keeps the result and no steps, for when nobody will replay the search."""

from collections.abc import Sequence
from typing import Any

from tutor.model.tree import CHANCE, NO_NODE, Tree
from tutor.model.values import Value
from tutor.search.recorder import Counts, Recorder
from tutor.search.route import Route
from tutor.search.settings import Settings

# Best play from a node on: its best child, and best play from there.
_Line = tuple[int, "_Line"] | None
_STEPS_PER_CHECK = 500


class Tally(Recorder):
    def __init__(self, tree: Tree, settings: Settings, route: Route | None = None) -> None:
        super().__init__(tree, settings, route)
        self.visited: list[int] = []
        self.evaluated: list[int] = []
        self._cut_off: list[Sequence[int]] = []
        self._steps = self._next_check = 0
        self._v: Value = 0
        self._best: _Line = None
        self._callers: list[tuple[int, Value, _Line]] = []
        self._returned_line: _Line = None

    def __len__(self) -> int:
        return self._steps

    def pruned(self) -> list[int]:
        """The top node of each skipped subtree, in the order of the cuts."""
        return [top for tops in self._cut_off for top in tops]

    def cut_off(self, number: int) -> Sequence[int]:
        return self._cut_off[number]

    def enter(self, node: int, v: Value, alpha: Value, beta: Value) -> None:
        self._steps += 2  # with its return
        self.visited.append(node)
        self._callers.append((node, self._v, self._best))
        self._v, self._best = v, None

    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        self._steps += 1
        if self._steps > self._next_check:
            self._next_check = self._steps + _STEPS_PER_CHECK
            self._check_in(node)
        self.visited.append(node)
        self.evaluated.append(node)
        self._returned_line = None
        if self.on_return:
            self.on_return(node, value, NO_NODE)

    def fold(self, child: int, v: Value) -> None:
        self._steps += 1
        if self._best is None or v != self._v:
            self._v, self._best = v, (child, self._returned_line)

    def update(self, alpha: Value, beta: Value) -> None:
        self._steps += 1

    def test(self, child: int, passed: bool, tied: bool) -> None:
        self._steps += 1
        if (passed or tied) and (skipped := self._skipped(child, passed, tied)):
            self._steps += 1
            self._cut_off.append(skipped)

    def leave(self, value: Value) -> Value:
        line = self._returned_line = self._best
        node, self._v, self._best = self._callers.pop()
        if self.on_return:
            is_chosen = line and self.tree.kinds[node] is not CHANCE
            self.on_return(node, value, line[0] if line and is_chosen else NO_NODE)
        return value

    def finish(self, value: Value) -> None:
        super().finish(value)
        columns: tuple[list[Any], ...] = self.visited, self.evaluated, self._cut_off
        for column, count in zip(columns, self.result.counts, strict=True):
            del column[count:]  # a pass that was given up does not count

    def _counts(self) -> Counts:
        return Counts(len(self.visited), len(self.evaluated), len(self._cut_off))

    def _line(self) -> list[int]:
        line, rest = [], self._returned_line
        while rest and self.tree.kinds[self.tree.parents[rest[0]]] is not CHANCE:
            node, rest = rest
            line.append(node)
        return line
