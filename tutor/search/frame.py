"""The whole tree as of one step. Every view is drawn from a Frame."""

from enum import Enum
from typing import NamedTuple

from tutor.model.tree import CHANCE, MAX, MIN, NO_NODE, ROOT, Kind
from tutor.model.values import Value
from tutor.search.steps import Bound, Event, Step
from tutor.search.trace import Trace

BEFORE_START = -1


class Status(Enum):
    WAITING = "waiting"
    OPEN = "open"
    FINISHED = "finished"
    PRUNED = "pruned"
    BEYOND = "beyond"  # below the depth limit


class Guarantee(NamedTuple):
    """Where a bound comes from: at `node`, its player gets `value` by moving to `via`."""

    node: int
    via: int
    value: Value


class Frame:
    """Costs time in line with the depth of the tree, never its size."""

    def __init__(self, trace: Trace, index: int) -> None:
        self.trace = trace
        self.tree = trace.tree
        self.settings = trace.settings
        self.index = index
        self.started = index != BEFORE_START
        self.current = trace[index].node if self.started else NO_NODE
        self.stack = self.tree.lineage(self.current)
        self.is_done = self.started and self.step.event is Event.DONE
        self._called = dict(zip(self.stack, self.stack[1:], strict=False))

    @property
    def step(self) -> Step:
        return self.trace[self.index]

    @property
    def best_line(self) -> list[int]:
        """Best play below the root, once the search is done."""
        return self.trace.outcome.line if self.is_done and self.trace.outcome else []

    def state(self, node: int) -> Step | None:
        """The node's latest step, if the search has reached it."""
        if node == self.current:
            return self.step
        if node in self._called:  # a caller's last step comes just before its callee's first
            return self.trace[self.trace.entered(self._called[node]) - 1]
        left = self.trace.left(node)
        return self.trace[left] if left <= self.index else None

    def status(self, node: int) -> Status:
        if self.trace.entered(node) <= self.index:
            return Status.FINISHED if self.trace.left(node) <= self.index else Status.OPEN
        if self.settings.depth is not None and self.tree.depths[node] > self.settings.depth:
            return Status.BEYOND
        return Status.WAITING if self.cut_above(node) is None else Status.PRUNED

    def cut_above(self, node: int) -> int | None:
        """The step of the cut that skipped this node, if one has."""
        above = node
        while above != NO_NODE and self.trace.entered(above) > self.index:
            above = self.tree.parents[above]
        state = self.state(above) if above not in (node, NO_NODE) else None
        if state is None or not state.passed or state.event is Event.TEST:
            return None
        if not self.settings.after(self.tree, state.child):
            return None
        return self.index if state.event is Event.CUT else self.trace.left(above) - 1

    def chosen(self, node: int) -> int:
        """The child by which a finished node's player is sure of its value, or NO_NODE.

        Where every child was only shown to be too poor to matter, none is known to be best.
        """
        if self.trace.left(node) > self.index:
            return NO_NODE
        state = self.trace[self.trace.left(node)]
        if state.best == NO_NODE:
            return NO_NODE
        own = Bound.LOWER if self.tree.kinds[node] is MAX else Bound.UPPER
        proven = state.bound & self.trace[self.trace.left(state.best)].bound & own
        return state.best if proven else NO_NODE

    def guarantee(self, player: Kind, node: int) -> Guarantee | None:
        """Which open node, from this one up, set α (for MAX) or β (for MIN)."""
        while node != NO_NODE:
            state, first = self.state(node), self.trace[self.trace.entered(node)]
            assert state is not None
            if player is MAX and state.alpha != first.alpha:
                return Guarantee(node, state.best, state.alpha)
            if player is MIN and state.beta != first.beta:
                return Guarantee(node, state.best, state.beta)
            node = self.tree.parents[node]
            if node != NO_NODE and self.tree.kinds[node] is CHANCE:
                break
        return None

    def cut_cause(self) -> Guarantee | None:
        """The guarantee that the current node's cut test compares v with."""
        return self.guarantee(self.tree.kinds[self.current].opponent, self.current)

    def is_deep_cut(self) -> bool:
        """Whether this step is a cut that the parent's own v would not have been enough for."""
        if self.step.event is not Event.CUT or self.cut_cause() is None:
            return False
        kind, parent = self.tree.kinds[self.current], self.state(self.stack[-2])
        assert parent is not None
        is_enough = self.settings.passes(kind, self.step.v, parent.v)
        return self.tree.kinds[parent.node] is kind or not is_enough

    def returned(self, node: int) -> list[Step]:
        """What this node's finished children returned, in search order."""
        children = self.settings.children(self.tree, node)
        return [self.trace[at] for at in map(self.trace.left, children) if at <= self.index]

    def progress(self) -> float:
        """A rough share of the tree that lies behind the current node, from 0 to 1."""
        done, share = 0.0, 1.0
        for node in self.stack:
            if node != ROOT:
                count = len(self.tree.siblings(node))
                share /= count
                done += share * (count - 1 - len(self.settings.after(self.tree, node)))
        return 1.0 if self.is_done else done
