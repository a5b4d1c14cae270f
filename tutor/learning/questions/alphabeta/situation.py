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
    WINDOW = "window"  # what the node hands down to `child`
    V = "v"  # v, now that `child` has returned
    BOUNDS = "bounds"  # α and β, now that v has taken `child` in
    CUT = "cut"
    RETURN = "return"
    MOVE = "move"


class Returned(NamedTuple):
    node: int
    value: Value
    first: Value  # its v after its own first child
    window: Window | None  # its last window; a leaf has none


class Situation(NamedTuple):
    decision: Decision
    tree: Tree
    settings: Settings
    node: int
    player: Kind
    child: int
    v: Value
    window: Window
    returned: tuple[Returned, ...]
    above: tuple[tuple[int, Value], ...]  # each caller and its v, as far up as a chance node

    @property
    def pick(self) -> Callable[[Iterable[Value]], Value]:
        return max if self.player is MAX else min

    @property
    def own(self) -> Value:
        """α at a MAX node, β at a MIN node."""
        return self.window[self.player is MIN]

    @property
    def limit(self) -> Value:
        """The bound that the cut test compares v with."""
        return self.window[self.player is MAX]

    @property
    def has_window(self) -> bool:
        return self.settings.algorithm != EXHAUSTIVE and self.player is not CHANCE

    @property
    def passes(self) -> bool:
        return self.has_window and passes(self.settings, self.player, self.v, self.limit)

    @property
    def fails_hard(self) -> bool:
        return self.has_window and self.settings.fail == "hard"

    @property
    def remaining(self) -> Sequence[int]:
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

    def by_the_rules(self) -> Answer:
        """Return the answer that follows from these facts, even if they rest on earlier slips."""
        match self.decision:
            case Decision.WINDOW if self.player is CHANCE:
                return OPEN_WINDOW
            case Decision.V if self.player is CHANCE:
                shares = [(self.tree.probability(c.node), c.value) for c in self.returned]
                certain = (value for share, value in shares if share and not is_finite(value))
                return next(certain, None) or simplify(sum(p * v for p, v in shares if p))
            case Decision.WINDOW:
                return self.window
            case Decision.V:
                return self.pick(child.value for child in self.returned)
            case Decision.BOUNDS:
                own = self.pick([self.own, self.v])
                return (own, self.limit) if self.player is MAX else (self.limit, own)
            case Decision.CUT:
                return self.passes and bool(self.remaining)
            case Decision.RETURN if self.fails_hard:
                return self.limit if self.passes else self.own
            case Decision.RETURN:
                return self.v
            case _:
                best = self.pick(child.value for child in self.returned)
                return next(child.node for child in self.returned if child.value == best)
