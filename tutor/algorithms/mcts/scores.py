"""Each node's counts and UCT score at one moment of a run, as numbers and as text."""

from collections.abc import Iterable
from math import inf, log, sqrt
from typing import NamedTuple

from tutor.algorithms.mcts.journal import Journal
from tutor.algorithms.mcts.options import exploration_text
from tutor.algorithms.mcts.rewards import Rewards, owner_seat
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.core.values import Value, show
from tutor.explain.games import outcome_text
from tutor.games.position_tree import PositionTree

_USUAL_DECIMALS = 2
_MOST_DECIMALS = 6


class Scoreboard(NamedTuple):
    """The counts of every node after some number of iterations, and all that follows from them."""

    journal: Journal
    iterations: int

    def visits(self, node: int) -> int:
        _, visits = self.journal.counts(node, self.iterations)
        return visits

    def total(self, node: int) -> Value:
        """Return the sum of a node's rewards."""
        units, _ = self.journal.counts(node, self.iterations)
        return self.journal.rewards.from_units(units)

    def mean(self, node: int) -> float:
        """Return a node's mean reward, or 0 before its first visit."""
        units, visits = self.journal.counts(node, self.iterations)
        return units / (visits * self.journal.rewards.units_per_point) if visits else 0

    def bonus(self, node: int) -> float:
        """Return what UCT adds to a node's mean for having few visits, or ∞ if it has none."""
        visits = self.visits(node)
        if not visits:
            return inf
        parent_visits = self.visits(self.journal.tree.parents[node])
        return self.journal.exploration * sqrt(log(parent_visits or 1) / visits)

    def score(self, node: int) -> float:
        """Return a node's UCT score, exactly as the search computes it."""
        return self.mean(node) + self.bonus(node)

    def can_score_children(self, parent: int) -> bool:
        """Return whether a node has at least the visits that were given to its children.

        Half-way through an edit it may have fewer, and then their scores mean nothing.
        """
        tree = self.journal.tree
        if not tree.playout_counts:
            return True
        at_start = Scoreboard(self.journal, 0)
        return self.visits(parent) >= sum(map(at_start.visits, tree.children(parent)))

    def has_score(self, node: int) -> bool:
        """Return whether a player chooses between this node and its siblings by their scores."""
        tree = self.journal.tree
        parent = tree.parents[node]
        return node != ROOT and tree.kinds[parent] is not CHANCE and self.can_score_children(parent)

    def most_visited_child(self, node: int) -> int:
        """Return the first child with the most visits.

        Return NO_NODE if nobody chooses at the node, or none of its children has been visited.
        """
        if self.journal.tree.kinds[node] is CHANCE or not self.visits(node):
            return NO_NODE
        visited = filter(self.visits, self.journal.move_order.children(node))
        return max(visited, key=self.visits, default=NO_NODE)

    def most_visited_line(self) -> list[int]:
        """Return the nodes below the root that are reached by always taking the most visited."""
        line = []
        node = self.most_visited_child(ROOT)
        while node != NO_NODE:
            line.append(node)
            node = self.most_visited_child(node)
        return line

    # As text

    def counts_text(self, node: int) -> str:
        """Return a node's total and visits, as `27/35`."""
        units, visits = self.journal.counts(node, self.iterations)
        return f"{reward_text(self.journal.rewards, units)}/{visits}"

    def score_formula(self, node: int) -> str:
        """Return a node's score before it is worked out, as `60/79 + 1.4×√(ln 100 / 79)`."""
        constant = exploration_text(self.journal.settings)
        parent_visits = self.visits(self.journal.tree.parents[node])
        return f"{self.counts_text(node)} + {constant}×√(ln {parent_visits} / {self.visits(node)})"

    def score_sum(self, node: int, decimals: int = _USUAL_DECIMALS) -> str:
        """Return a node's mean, bonus and score, as `≈ 0.76 + 0.34 ≈ 1.10`."""
        mean = rounded(self.mean(node), decimals)
        bonus = rounded(self.bonus(node), decimals)
        return f"≈ {mean} + {bonus} ≈ {rounded(self.score(node), decimals)}"


def rounded(number: float, decimals: int = _USUAL_DECIMALS) -> str:
    """Return a number as text with this many decimals, or `∞`."""
    return "∞" if number == inf else f"{number:z.{decimals}f}"


def decimals_needed(scores: Iterable[float]) -> int:
    """Return how many decimals it takes for the top score to look higher than the next."""
    distinct = sorted(set(scores), reverse=True)
    if len(distinct) < 2:
        return _USUAL_DECIMALS
    for decimals in range(_USUAL_DECIMALS, _MOST_DECIMALS):
        if rounded(distinct[0], decimals) != rounded(distinct[1], decimals):
            return decimals
    return _MOST_DECIMALS


def reward_text(rewards: Rewards, units: int) -> str:
    """Return an amount of reward as text: exact if that is short, and otherwise to two decimals."""
    whole, remainder = divmod(units, rewards.units_per_point)
    # Nearly every total is a whole number or a half, and these two tests are much the quickest.
    if remainder == 0:
        return str(whole)
    if 2 * remainder == rewards.units_per_point and whole >= 0:
        return f"{whole}.5"
    exact = rewards.from_units(units)
    is_short = (exact * 10**_USUAL_DECIMALS) % 1 == 0
    return show(exact) if is_short else rounded(units / rewards.units_per_point)


def player_name(tree: Tree, seat: int) -> str:
    """Return a game's name for the player in this seat, or else `MAX` or `MIN`."""
    names = tree.game.players if isinstance(tree, PositionTree) else ("MAX", "MIN")
    return names[seat]


def owner_name(tree: Tree, node: int) -> str:
    """Return the name of the player whose rewards a node holds."""
    return player_name(tree, owner_seat(tree, node))


def minimax_text(journal: Journal, move: int) -> str:
    """Return the minimax value of a child of the root: a number, or in a game `X wins`."""
    tree = journal.tree
    value = journal.minimax_values[move]
    if isinstance(tree, PositionTree) and tree.is_lazy:
        return outcome_text(tree, value, is_sure=True) or show(value)
    return show(value)
