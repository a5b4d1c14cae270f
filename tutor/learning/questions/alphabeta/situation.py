"""One decision in a search, as a learner faces it: all that is known, and nothing of the answer."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from tutor.algorithms.alphabeta.cuts import passes
from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.move_order import MoveOrder
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MAX, MIN, Kind, Tree
from tutor.core.values import INF, Value, is_finite, simplify

Window = tuple[Value, Value]
Answer = Value | Window | bool  # a move is answered with a node
OPEN_WINDOW: Window = (-INF, INF)


class Decision(Enum):
    """The kinds of thing that a search decides at a node, each of which can be asked."""

    WINDOW = "window"  # what the node hands down to `child`
    V = "v"  # v, now that `child` has returned
    BOUNDS = "bounds"  # α and β, now that v has taken `child` in
    CUT = "cut"
    RETURN = "return"
    MOVE = "move"


class FinishedChild(NamedTuple):
    """What a finished child gave its parent, and what could be seen of it on the way."""

    node: int
    value: Value
    first: Value  # its v after its own first child
    window: Window | None  # its last window; a leaf has none


class Situation(NamedTuple):
    """All that is known at a node just before the search makes one decision there."""

    decision: Decision
    tree: Tree
    settings: Settings
    node: int
    player: Kind
    child: int  # the child that is about to be searched, or has just returned
    v: Value
    window: Window
    returned: tuple[FinishedChild, ...]  # the children that have returned so far
    callers: tuple[tuple[int, Value], ...]  # each caller and its v, as far up as a chance node

    @property
    def pick(self) -> Callable[[Iterable[Value]], Value]:
        """The function by which the player chooses among values: `max` or `min`."""
        return max if self.player is MAX else min

    @property
    def own_bound(self) -> Value:
        """The bound that this node's player updates: α at a MAX node, and β at a MIN node."""
        alpha, beta = self.window
        return beta if self.player is MIN else alpha

    @property
    def limit(self) -> Value:
        """The bound that the cut test compares v with."""
        alpha, beta = self.window
        return beta if self.player is MAX else alpha

    @property
    def has_window(self) -> bool:
        """Whether this node keeps α and β. Those of minimax, and chance nodes, do not."""
        return self.settings.algorithm != EXHAUSTIVE and self.player is not CHANCE

    @property
    def passes(self) -> bool:
        """Whether the cut test is true, even if no child is left to skip."""
        return self.has_window and passes(self.settings, self.player, self.v, self.limit)

    @property
    def fails_hard(self) -> bool:
        """Whether the value that this node returns is kept within its window."""
        return self.has_window and self.settings.fail == "hard"

    @property
    def remaining(self) -> Sequence[int]:
        """The children that come after `child` in the order of the search."""
        return MoveOrder(self.tree, self.settings).siblings_after(self.child)

    def window_from(self, promises: Iterable[tuple[int, Value]]) -> Window:
        """Return the window that these nodes, each with its v, would give by themselves."""
        alpha, beta = OPEN_WINDOW
        for node, v in promises:
            if self.tree.kinds[node] is MAX:
                alpha = max(alpha, v)
            else:
                beta = min(beta, v)
        return alpha, beta

    def right_answer(self) -> Answer:
        """Return the right answer to the decision, even if these facts rest on earlier errors."""
        match self.decision:
            case Decision.WINDOW:
                return OPEN_WINDOW if self.player is CHANCE else self.window
            case Decision.V:
                return self._average() if self.player is CHANCE else self._best_value()
            case Decision.BOUNDS:
                updated = self.pick([self.own_bound, self.v])
                return (updated, self.limit) if self.player is MAX else (self.limit, updated)
            case Decision.CUT:
                return self.passes and bool(self.remaining)
            case Decision.RETURN:
                return self._value_returned()
            case Decision.MOVE:
                return self.best_child()

    def best_child(self) -> int:
        """Return the first child that returned the best value for this node's player."""
        best = self._best_value()
        return next(child.node for child in self.returned if child.value == best)

    def _best_value(self) -> Value:
        return self.pick(child.value for child in self.returned)

    def _average(self) -> Value:
        """Return the weighted sum of the outcomes so far. An infinite one decides it."""
        total: Value = 0
        for child in self.returned:
            probability = self.tree.probability(child.node)
            if not probability:
                continue
            if not is_finite(child.value):
                return child.value
            total += probability * child.value
        return simplify(total)

    def _value_returned(self) -> Value:
        """Return v; or under fail-hard, the bound that the node returns in its place."""
        if not self.fails_hard:
            return self.v
        return self.limit if self.passes else self.own_bound
