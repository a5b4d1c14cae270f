"""A run as a trace of steps, and the search's own tree as it stands at one of them."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property

from tutor.algorithms.mcts.journal import Journal, Phase, journal_of
from tutor.algorithms.mcts.open_tree import OpenEndedTree
from tutor.algorithms.mcts.scores import Scoreboard
from tutor.core.frame import BEFORE_START, Frame, Status
from tutor.core.move_order import MoveOrder
from tutor.core.steps import Bound, Event, Step, StepKind
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import INF


def _step(kind: StepKind, node: int) -> Step:
    """Return a step of this kind at a node. Its other fields are for depth-first searches."""
    return Step(
        event=kind,
        call=0,
        node=node,
        child=NO_NODE,
        best=NO_NODE,
        v=0,
        alpha=-INF,
        beta=INF,
        bound=Bound.NONE,
        test_passed=False,
        children_bounded=False,
    )


class MonteCarloTrace(Trace):
    """A trace that stores no steps, and works each one out from the run's journal."""

    def __len__(self) -> int:
        if Journal not in self.algorithm_state:
            return 0
        length = journal_of(self).last_step + 1
        return length if self.outcome is None else length + 1  # a last step gives the result

    def __getitem__(self, index: int) -> Step:
        if not 0 <= index < len(self):
            raise IndexError(index)
        _, kind, node = journal_of(self).locate(index)
        return _step(kind, node)

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(len(self)))

    @property
    def journal(self) -> Journal:
        """The run's journal, or an empty one if the run has not begun."""
        return journal_of(self) if len(self) else self._empty_journal

    @cached_property
    def _empty_journal(self) -> Journal:
        return Journal(self.tree, self.settings)


class GrowingMoveOrder(MoveOrder):
    """The tree to draw at one step: all of a stored tree, but only what was added of a game."""

    is_growing = True

    def __init__(self, journal: Journal, expansions: int, marked: Sequence[int]) -> None:
        """`expansions` is how many have been done. `marked` nodes are drawn even when abridged."""
        super().__init__(journal.tree, journal.settings)
        self._journal = journal
        self._expansions = expansions
        self._marked = marked
        self._unfolded: frozenset[int] | None = None  # the nodes whose children are drawn, or all
        self._children: dict[int, Sequence[int]] = {}

    def children(self, node: int) -> Sequence[int]:
        if node not in self._children:
            candidates = super().children(node) if self._has_known_children(node) else ()
            self._children[node] = [child for child in candidates if self._is_shown(child)]
        return self._children[node]

    def _has_known_children(self, node: int) -> bool:
        """Return whether a node's children can be asked for without making a game's tree grow."""
        if not self.tree.is_lazy:
            return True
        visited = self._journal.nodes.get(node)
        return visited is not None and visited.untried is not None

    def _is_shown(self, node: int) -> bool:
        """Return whether a node was in the tree as it was written, or has been added by now."""
        tree = self.tree
        is_written = tree.is_original(node) if isinstance(tree, OpenEndedTree) else not tree.is_lazy
        return is_written or self._journal.joined_in(node) <= self._expansions

    def children_from_left(self, node: int) -> Sequence[int]:
        return self.reachable_children(node)

    def drawn_children(self, node: int) -> Sequence[int]:
        if self._unfolded is None or node in self._unfolded:
            return self.reachable_children(node)
        return ()

    def stops_at(self, node: int) -> bool:
        return not self.children(node)

    def abridged(self, most: int, kept: Sequence[int] = (), opened: int = NO_NODE) -> MoveOrder:
        """Return a copy that draws whole levels while they fit, and the way to each marked node."""
        unfolded = {ROOT, *self.tree.lineage(opened), *self._parents_of_whole_levels(most)}
        for node in [*self._marked, *kept]:
            unfolded.update(self.tree.lineage(node)[:-1])
        result = copy(self)
        result._unfolded = frozenset(unfolded)
        return result

    def _parents_of_whole_levels(self, most: int) -> Iterator[int]:
        """Yield the nodes of each level from the top, while the next fits within `most` nodes."""
        level = [ROOT]
        count = 1
        while level:
            next_level = [child for node in level for child in self.children(node)]
            count += len(next_level)
            if count > most:
                return
            yield from level
            level = next_level


class MonteCarloFrame(Frame):
    """A run at one step. A node counts as reached once it is in the search's tree."""

    def __init__(self, trace: Trace, index: int) -> None:
        # Frame's own constructor reads an index of calls, which this trace does not have.
        assert isinstance(trace, MonteCarloTrace)
        self.trace = trace
        self.journal = trace.journal
        self.tree = self.journal.tree
        self.settings = trace.settings
        self.current_pass = trace.whole_search
        self.index = index
        self.started = index != BEFORE_START

        self.iteration = 0
        self.event = None
        self.current = NO_NODE
        self._step = None
        if self.started:
            self.iteration, self.event, self.current = self.journal.locate(index)
            self._step = _step(self.event, self.current)
        self.is_done = self.event is Event.DONE
        self.shows_result = self.is_done
        self.stack = self.tree.lineage(self.current)

        # An iteration adds its nodes at its expansion, but changes counts only at its back-up.
        awaits_expansion = self.event is Phase.SELECT
        awaits_back_up = self.event in (Phase.SELECT, Phase.EXPAND, Phase.SIMULATE)
        self._expansions = self.iteration - 1 if awaits_expansion else self.iteration
        self.back_ups = self.iteration - 1 if awaits_back_up else self.iteration
        self.scoreboard = Scoreboard(self.journal, self.back_ups)
        marked = [*self.stack, *self.best_line]
        self.move_order = GrowingMoveOrder(self.journal, self._expansions, marked)

    def is_in_search_tree(self, node: int) -> bool:
        """Return whether the search has added a node by this step, or was given its counts."""
        return self.journal.joined_in(node) <= self._expansions

    @property
    def best_line(self) -> list[int]:
        """The nodes to highlight: the answer at the end, or else those of a playout.

        A game shows only the move to play, and its playouts pass through no nodes.
        """
        if self.is_done and self.journal.only_selects:
            return self.tree.lineage(self.journal.lone_selection)[1:]
        if self.is_done:
            line = self.scoreboard.most_visited_line()
            return line[:1] if self.tree.is_lazy else line
        if self.event is Phase.SIMULATE and not self.tree.is_lazy:
            return list(self.journal.playout(self.iteration))
        return []

    def iteration_end(self, offset: int) -> int | None:
        if self.journal.only_selects:
            return None
        if offset > 0:
            target = self.back_ups + offset  # the first end ahead may be this iteration's own
        elif self.is_done:
            target = self.iteration + 1 + offset  # the result comes after the last iteration
        else:
            target = self.iteration + offset
        if target > len(self.journal):
            return len(self.trace) - 1
        return self.journal.last_steps[max(target, 0)]

    def state(self, node: int) -> Step | None:
        return _step(Phase.BACK_UP, node) if self.is_in_search_tree(node) else None

    def status(self, node: int) -> Status:
        if node in self.stack and not self.is_done:
            return Status.OPEN
        return Status.FINISHED if self.is_in_search_tree(node) else Status.WAITING

    def best_child(self, node: int) -> int:
        return NO_NODE

    def cut_above(self, node: int) -> int | None:
        return None

    def visited_below(self, node: int) -> int:
        return 0
