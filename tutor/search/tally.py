"""A recorder that keeps the result and no steps, for when nobody will replay the search."""

from tutor.model.tree import CHANCE, Tree
from tutor.model.values import Value
from tutor.search.recorder import Counts, Outcome, Recorder
from tutor.search.settings import Settings

# Best play from a node on: its best child, and best play from there.
_Line = tuple[int, "_Line"] | None


class Tally(Recorder):
    outcome: Outcome

    def __init__(self, tree: Tree, settings: Settings) -> None:
        super().__init__(tree, settings)
        self.visited: list[int] = []
        self.evaluated: list[int] = []
        self._cut_after: list[int] = []
        self._steps = 0  # near enough for the budget
        self._steps_per_child = 3 if settings.prunes else 1
        self._next_check = 0
        self._v: Value = 0
        self._line: _Line = None
        self._callers: list[tuple[Value, _Line]] = []
        self._returned_line: _Line = None

    def pruned(self) -> list[int]:
        """The top node of each skipped subtree, in the order of the cuts."""
        return [top for child in self._cut_after for top in self.settings.after(self.tree, child)]

    def enter(self, node: int, v: Value, alpha: Value, beta: Value) -> None:
        self._steps += 2  # with its return
        if self._steps > self._next_check:
            self._next_check = self._steps + 500
            self._check_in(self._steps)
        self.visited.append(node)
        self._callers.append((self._v, self._line))
        self._v, self._line = v, None

    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        self._steps += 1
        self.visited.append(node)
        self.evaluated.append(node)
        self._returned_line = None

    def fold(self, child: int, v: Value) -> None:
        self._steps += self._steps_per_child
        if self._line is None or v != self._v:
            self._v, self._line = v, (child, self._returned_line)

    def update(self, alpha: Value, beta: Value) -> None:
        pass

    def test(self, child: int, passed: bool, tied: bool) -> None:
        if (passed or tied) and self._skips(child, passed, tied):
            self._steps += 1
            self._cut_after.append(child)

    def leave(self, value: Value) -> Value:
        self._returned_line = self._line
        self._v, self._line = self._callers.pop()
        return value

    def finish(self, value: Value) -> None:
        line, rest = [], self._returned_line
        while rest and self.tree.kinds[self.tree.parents[rest[0]]] is not CHANCE:
            node, rest = rest
            line.append(node)
        counts = Counts(len(self.visited), len(self.evaluated), len(self._cut_after))
        self.outcome = Outcome(value, line, counts, self.first_tie)


class Valuer(Tally):
    """For a search that never cuts, and keeps every node's exact value."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        super().__init__(tree, settings._replace(algorithm="minimax"))
        self._values: dict[int, Value] = {}
        self._open: list[int] = []
        self.value_of = self._values.__getitem__

    def enter(self, node: int, v: Value, alpha: Value, beta: Value) -> None:
        super().enter(node, v, alpha, beta)
        self._open.append(node)

    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        super().leaf(node, value, alpha, beta)
        self._values[node] = value

    def leave(self, value: Value) -> Value:
        self._values[self._open.pop()] = value
        return super().leave(value)
