"""The record of a run. A node's counts at any iteration are found by bisection."""

from array import array
from bisect import bisect_right
from collections.abc import MutableSequence, Sequence
from typing import Any

from tutor.algorithms.mcts.rewards import Result, Rewards
from tutor.core.calls import NEVER
from tutor.core.recorder import Recorder
from tutor.core.steps import Event, StepKind
from tutor.core.tree import ROOT, Tree
from tutor.core.values import Value


class Phase(StepKind):
    """The kinds of step in MCTS: its start, and the four phases of an iteration."""

    START = 0
    SELECT = 1
    EXPAND = 2
    SIMULATE = 3
    BACK_UP = 4


PHASES = (Phase.SELECT, Phase.EXPAND, Phase.SIMULATE, Phase.BACK_UP)


class Node:
    """A node of the search's own tree that has been visited."""

    __slots__ = (
        "children",
        "mean",
        "number",
        "side",
        "stamps",
        "total",
        "totals",
        "untried",
        "unvisited",
        "visits",
    )

    def __init__(
        self, number: int, side: int, total: int = 0, visits: int = 0, mean: float = 0
    ) -> None:
        self.number, self.side = number, side
        self.total, self.visits, self.mean = total, visits, mean
        self.children: Sequence[Node] = ()  # those that have been visited, in search order
        self.unvisited: Sequence[int] = ()  # children that are in the tree, with no visit yet
        self.untried: Sequence[int] | None = None  # those that are not in it; None until needed
        self.stamps = array("i")  # the iterations that went through it
        self.totals: list[int] = []  # after each


class Journal:
    """Iterations are numbered from 1. It may be read by one thread while another records."""

    def __init__(self, tree: Tree, rewards: Rewards, planned: int) -> None:
        self.tree, self.rewards, self.planned = tree, rewards, planned
        self.nodes: dict[int, Node] = {}
        self.added_at: dict[int, int] = {}  # the iteration at which a node joined the tree alone
        self.opened_at: dict[int, int] = {}  # that at which all a node's children did
        self.selected, self.simulated = array("i"), array("i")
        self.results: list[Result] = []
        self.moves: MutableSequence[Any] = array("H")  # of all the playouts, end to end
        self.playout_ends = array("q", [0])
        self.last_steps = array("i", [0])  # of each iteration; step 0 is the start
        self.exact: dict[int, Value] = {}  # the minimax values of the root's children, if known
        self.first_number = 1 + (
            tree.playout_counts[ROOT].visits if ROOT in tree.playout_counts else 0
        )

    def __len__(self) -> int:
        return len(self.last_steps) - 1

    def note(self, selected: int, simulated: int, result: Result) -> None:
        """Selection takes a step for each level, and each other phase takes one."""
        self.selected.append(selected)
        self.simulated.append(simulated)
        self.results.append(result)
        self.playout_ends.append(len(self.moves))
        self.last_steps.append(self.last_steps[-1] + (self.tree.depths[selected] or 1) + 3)

    def locate(self, index: int) -> tuple[int, StepKind, int]:
        """A step's iteration, its phase, and its node."""
        if index == 0:
            return 0, Phase.START, ROOT
        if index > self.last_steps[-1]:
            return len(self), Event.DONE, ROOT
        iteration = bisect_right(self.last_steps, index - 1)
        if (to_go := self.last_steps[iteration] - index) < 3:
            return iteration, PHASES[-1 - to_go], self.simulated[iteration - 1]
        way = self.tree.lineage(self.selected[iteration - 1])
        return iteration, Phase.SELECT, way[2 - to_go]

    def counts(self, node: int, iterations: int) -> tuple[int, int]:
        """Its total, in parts, and its visits, after so many iterations."""
        score, kept = self.tree.playout_counts.get(node), self.nodes.get(node)
        visits = bisect_right(kept.stamps, iterations) if kept else 0
        if kept and visits:
            return kept.totals[visits - 1], visits + (score.visits if score else 0)
        return (self.rewards.in_parts(score.total), score.visits) if score else (0, 0)

    def joined_at(self, node: int) -> int:
        if node == ROOT or node in self.tree.playout_counts:
            return 0
        return self.added_at.get(node) or self.opened_at.get(self.tree.parents[node], NEVER)

    def playout(self, iteration: int) -> Sequence[Any]:
        return self.moves[self.playout_ends[iteration - 1] : self.playout_ends[iteration]]


def journal_of(recorder: Recorder) -> Journal:
    found: Journal = recorder.algorithm_state[Journal]
    return found
