"""The record of a run, from which any step can be worked out.

A run has too many steps to store. So each node lists the iterations that went through it, and its
counts at any moment are found by bisection. Iterations are numbered from 1.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import MutableSequence, Sequence
from typing import Any, NamedTuple

from tutor.algorithms.mcts.open_tree import asks_only_for_selection, tree_to_search
from tutor.algorithms.mcts.options import exploration_constant, given_results
from tutor.algorithms.mcts.rewards import PlayoutResult, Rewards
from tutor.core.calls import NEVER
from tutor.core.move_order import MoveOrder
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.steps import Event, StepKind
from tutor.core.tree import NO_NODE, ROOT, Tree
from tutor.core.values import Value
from tutor.games.tree import GameTree

_ITERATIONS_ON_A_STORED_TREE = 100


class Phase(StepKind):
    """The kinds of step in MCTS: its start, and the four phases of an iteration."""

    START = 0
    SELECT = 1
    EXPAND = 2
    SIMULATE = 3
    BACK_UP = 4


# Selection takes a step for each level that it goes down. Each of these then takes one.
_AFTER_SELECTION = (Phase.EXPAND, Phase.SIMULATE, Phase.BACK_UP)


class SearchNode:
    """A node that the search has visited, with its counts. Totals are in the units of `Rewards`."""

    __slots__ = (
        "children", "id", "iterations", "mean", "seat", "total", "totals", "untried", "unvisited",
        "visits",
    )  # fmt: skip

    def __init__(self, node_id: int, seat: int) -> None:
        self.id = node_id  # its number in the game tree
        self.seat = seat  # of the player who moved into it, whose rewards it holds
        self.total = 0
        self.visits = 0
        self.mean = 0.0

        # Each child is in one of these three, in search order.
        self.untried: Sequence[int] | None = None  # not in the search's tree; None until listed
        self.unvisited: Sequence[int] = ()  # in the search's tree, but with no visit yet
        self.children: Sequence[SearchNode] = ()  # visited

        # Its history: the iterations that went through it, and its total after each.
        self.iterations = array("i")
        self.totals: list[int] = []


class Iteration(NamedTuple):
    """What one iteration did."""

    selected: int  # the node at which selection stopped
    playout_start: int  # the child that was added; or if none was, the selected node
    result: PlayoutResult


class Journal:
    """All that a run has done so far. One thread may read it while another records."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.tree = tree_to_search(tree, settings)
        self.settings = settings
        self.move_order = MoveOrder(self.tree, settings)
        self.rewards = Rewards(tree, settings)
        self.exploration = exploration_constant(settings)
        self.only_selects = asks_only_for_selection(tree, settings)
        self.planned_iterations = 0 if self.only_selects else planned_iterations(tree, settings)
        self.lone_selection = NO_NODE  # where selection ended, in a run that only selects
        self.minimax_values: dict[int, Value] = {}  # of the root's children, if they are known

        # The search's own tree. Both kinds of iteration number are by node.
        self.nodes: dict[int, SearchNode] = {}
        self.added_in: dict[int, int] = {}  # when a node was added alone
        self.children_added_in: dict[int, int] = {}  # when its children were added together

        # The moves of all playouts, end to end. On a stored tree each is a node. In a game it is an
        # index among the legal moves, or the move itself if their order may change.
        self.stores_move_indexes = isinstance(tree, GameTree) and tree.game.is_steady
        self.playout_moves: MutableSequence[Any] = array("H") if self.stores_move_indexes else []

        # These have an item for each iteration.
        self.playout_starts = array("i")
        self.results: list[PlayoutResult] = []
        self._selected = array("i")
        # So do these, after a first item for the start.
        self._playout_ends = array("q", [0])
        self.last_steps = array("i", [0])

    def __len__(self) -> int:
        """Return the number of iterations that are finished."""
        return len(self.last_steps) - 1

    def record(self, selected: int, playout_start: int, result: PlayoutResult) -> None:
        """Add an iteration that has just finished."""
        self._selected.append(selected)
        self.playout_starts.append(playout_start)
        self.results.append(result)
        self._playout_ends.append(len(self.playout_moves))
        last_step = self.last_steps[-1] + self._selection_steps(selected) + len(_AFTER_SELECTION)
        self.last_steps.append(last_step)  # last, so that a reader never sees half an iteration

    # Iterations and steps

    @property
    def last_step(self) -> int:
        """The index of the last step so far, before the one that gives the result."""
        if self.lone_selection != NO_NODE:
            return self._selection_steps(self.lone_selection)
        return self.last_steps[-1]

    def _selection_steps(self, selected: int) -> int:
        return self.tree.depths[selected] or 1

    def selected_in(self, number: int) -> int:
        """Return the node at which an iteration's selection ended."""
        return self.lone_selection if self.only_selects else self._selected[number - 1]

    def iteration(self, number: int) -> Iteration:
        index = number - 1
        return Iteration(self._selected[index], self.playout_starts[index], self.results[index])

    def playout(self, iteration: int) -> Sequence[Any]:
        """Return the moves of an iteration's playout, in the form that `playout_moves` has."""
        return self.playout_moves[self._playout_ends[iteration - 1] : self._playout_ends[iteration]]

    def shown_number(self, iteration: int) -> int:
        """Return an iteration's number on screen, which goes on from the root's given visits."""
        _, given_visits = self.counts(ROOT, 0)
        return given_visits + iteration

    def steps_of(self, iteration: int) -> range:
        """Return the indexes of an iteration's steps."""
        return range(self.last_steps[iteration - 1] + 1, self.last_steps[iteration] + 1)

    def locate(self, index: int) -> tuple[int, StepKind, int]:
        """Return the iteration, the kind and the node of the step with this index."""
        if index == 0:
            return 0, Phase.START, ROOT
        if index > self.last_step:
            return len(self), Event.DONE, ROOT
        if self.only_selects:
            steps_left = self.last_step - index
            return 1, Phase.SELECT, self.tree.lineage(self.lone_selection)[-1 - steps_left]
        number = bisect_left(self.last_steps, index)
        iteration = self.iteration(number)
        expansion_step = self.last_steps[number] - len(_AFTER_SELECTION) + 1
        if index >= expansion_step:
            return number, _AFTER_SELECTION[index - expansion_step], iteration.playout_start
        steps_to_expansion = expansion_step - index
        return number, Phase.SELECT, self.tree.lineage(iteration.selected)[-steps_to_expansion]

    # Nodes

    def counts(self, node: int, iterations: int) -> tuple[int, int]:
        """Return a node's total, in units, and its visits after this many iterations."""
        given = self.tree.playout_counts.get(node)
        given_visits = given.visits if given else 0
        visited = self.nodes.get(node)
        if visited and (new_visits := bisect_right(visited.iterations, iterations)):
            return visited.totals[new_visits - 1], given_visits + new_visits
        given_total = self.rewards.to_units(given.total) if given else 0
        return given_total, given_visits

    def joined_in(self, node: int) -> int:
        """Return the iteration that added a node to the search's tree, or NEVER.

        It is 0 for the root, and for a node whose counts were given.
        """
        if node == ROOT or node in self.tree.playout_counts:
            return 0
        if node in self.added_in:
            return self.added_in[node]
        return self.children_added_in.get(self.tree.parents[node], NEVER)


def planned_iterations(tree: Tree, settings: Settings) -> int:
    """Return the number of iterations that was asked for, or else the default for this tree."""
    if asked := settings.choice("iterations"):
        return int(asked)
    if results := given_results(settings):
        return len(results)
    return tree.game.playouts if isinstance(tree, GameTree) else _ITERATIONS_ON_A_STORED_TREE


def journal_of(recorder: Recorder) -> Journal:
    """Return the journal of a run that has begun."""
    journal: Journal = recorder.algorithm_state[Journal]
    return journal
