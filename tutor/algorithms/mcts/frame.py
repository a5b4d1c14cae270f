"""A run as a trace of steps, and the search's own tree as of one of them."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property

from tutor.algorithms.mcts.given import OpenEnded
from tutor.algorithms.mcts.journal import Journal, Phase, journal_of
from tutor.algorithms.mcts.run import empty_journal, most_visited_line
from tutor.core.frame import BEFORE_START, Frame, Status
from tutor.core.move_order import MoveOrder
from tutor.core.steps import Bound, Event, Step, StepKind
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import INF


def _step(event: StepKind, node: int) -> Step:
    return Step(event, 0, node, NO_NODE, NO_NODE, 0, -INF, INF, Bound.NONE, False, False)


class IterationTrace(Trace):
    def __len__(self) -> int:
        journal: Journal | None = self.algorithm_state.get(Journal)
        return 0 if journal is None else journal.last_steps[-1] + 1 + (self.outcome is not None)

    def __getitem__(self, index: int) -> Step:
        if not 0 <= index < len(self):
            raise IndexError(index)
        return _step(*self.algorithm_state[Journal].locate(index)[1:])

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def before_the_start(self) -> Journal:
        return empty_journal(self.tree, self.settings)


class GrownRoute(MoveOrder):
    """A stored tree is all there. Of a game, there is only what the search has added."""

    is_growing = True

    def __init__(self, frame: "IterationFrame") -> None:
        super().__init__(frame.tree, frame.settings)
        self._journal, self._added, self._path = (
            frame.journal,
            frame.added,
            [*frame.stack, *frame.best_line],
        )
        self._opened: frozenset[int] | None = None
        self._known: dict[int, Sequence[int]] = {}

    def _is_there(self, node: int) -> bool:
        tree = self.tree
        is_given = tree.is_drawn(node) if isinstance(tree, OpenEnded) else not tree.is_lazy
        return is_given or self._journal.joined_at(node) <= self._added

    def children(self, node: int) -> Sequence[int]:
        if node not in self._known:
            kept = self._journal.nodes.get(node)
            is_unseen = self.tree.is_lazy and (kept is None or kept.untried is None)
            self._known[node] = (
                [] if is_unseen else [*filter(self._is_there, super().children(node))]
            )
        return self._known[node]

    def children_from_left(self, node: int) -> Sequence[int]:
        return self.reachable_children(node)

    def drawn_children(self, node: int) -> Sequence[int]:
        return self.reachable_children(node) if self._opened is None or node in self._opened else ()

    def stops_at(self, node: int) -> bool:
        return not self.children(node)

    def abridged(self, most: int, kept: Sequence[int] = (), opened: int = NO_NODE) -> MoveOrder:
        """Whole levels while they fit, and the families along the path."""
        ends = [*self._path, *kept]
        families = {ROOT, opened, *self.tree.lineage(opened)}
        families |= {above for node in ends for above in self.tree.lineage(node)[:-1]}
        level, count = [ROOT], 1
        while level and (count := count + sum(len(self.children(node)) for node in level)) <= most:
            families.update(level)
            level = [child for node in level for child in self.children(node)]
        made = copy(self)
        made._opened = frozenset(
            node for node in families if node != NO_NODE and self.children(node)
        )
        return made


class IterationFrame(Frame):
    def __init__(self, trace: Trace, index: int) -> None:
        assert isinstance(trace, IterationTrace)
        self.trace, self.settings, self.index, self.current_pass = (
            trace,
            trace.settings,
            index,
            trace.whole_search,
        )
        self.started = index != BEFORE_START
        self.journal = journal_of(trace) if len(trace) else trace.before_the_start
        self.tree = self.journal.tree
        self.iteration: int
        self.iteration, self.event, self.current = (
            self.journal.locate(index) if self.started else (0, None, NO_NODE)
        )
        self.is_done = self.shows_result = self.event is Event.DONE
        self.stack = self.tree.lineage(self.current)
        # The iterations whose expansion, and whose back-up, have been done.
        self.added = self.iteration - (self.event is Phase.SELECT)
        self.counted = self.iteration - (self.event in (Phase.SELECT, Phase.EXPAND, Phase.SIMULATE))
        self._step = None if self.event is None else _step(self.event, self.current)
        self.move_order = GrownRoute(self)

    @property
    def best_line(self) -> list[int]:
        """At the end, the most visited moves; and on a stored tree, a playout's way down."""
        if self.is_done:
            return most_visited_line(self.journal, self.counted, self.settings)[
                : 1 if self.tree.is_lazy else None
            ]
        return (
            [*self.journal.playout(self.iteration)]
            if self.event is Phase.SIMULATE and not self.tree.is_lazy
            else []
        )

    def iteration_end(self, offset: int) -> int:
        ends = self.journal.last_steps
        number = self.counted + offset if offset > 0 else self.iteration + offset + self.is_done
        return ends[max(number, 0)] if number < len(ends) else len(self.trace) - 1

    def state(self, node: int) -> Step | None:
        return _step(Phase.BACK_UP, node) if self.journal.joined_at(node) <= self.added else None

    def status(self, node: int) -> Status:
        if node in self.stack and not self.is_done:
            return Status.OPEN
        return Status.FINISHED if self.state(node) else Status.WAITING

    def best_child(self, node: int) -> int:
        return NO_NODE

    def cut_above(self, node: int) -> int | None:
        return None

    def visited_below(self, node: int) -> int:
        return 0
