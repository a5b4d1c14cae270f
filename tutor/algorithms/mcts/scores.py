"""Counts and scores as they are written."""

from math import inf, log, sqrt
from typing import NamedTuple

from tutor.algorithms.mcts.given import side_into
from tutor.algorithms.mcts.journal import Journal
from tutor.algorithms.mcts.search import exploration
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import show
from tutor.explain.games import outcome_text
from tutor.games.position_tree import PositionTree
from tutor.system.text import shorten


class Terms(NamedTuple):
    mean: float
    bonus: float  # ∞ before the first visit

    @property
    def score(self) -> float:
        return self.mean + self.bonus


def terms(journal: Journal, settings: Settings, node: int, iterations: int) -> Terms:
    """Computed as the search computes them. The bonus means nothing unless `has_scores`."""
    (total, visits), above = (
        journal.counts(node, iterations),
        journal.counts(journal.tree.parents[node], iterations)[1],
    )
    if not visits:
        return Terms(0, inf)
    return Terms(
        total / (visits * journal.rewards.parts),
        exploration(settings) * sqrt(log(above or 1) / visits),
    )


def has_scores(journal: Journal, parent: int, iterations: int) -> bool:
    """Half-way through an edit, a node may have fewer visits than a child of its own."""
    below = (journal.counts(child, 0)[1] for child in journal.tree.children(parent))
    return not journal.tree.playout_counts or journal.counts(parent, iterations)[1] >= sum(below)


def rounded(number: float, places: int = 2) -> str:
    return "∞" if number == inf else f"{number:z.{places}f}"


def places_to_tell(scores: list[float]) -> int:
    """Enough for the highest to look higher than any that is lower."""
    top = max(scores, default=0)
    rest = [score for score in scores if score < top]
    return next((n for n in range(2, 6) if not rest or rounded(top, n) != rounded(max(rest), n)), 6)


def amount(journal: Journal, parts: int) -> str:
    """Exact if that is short, and else to two decimals."""
    whole, rest = divmod(parts, journal.rewards.parts)
    if whole >= 0 and 2 * rest in (0, journal.rewards.parts):  # nearly always, and much quicker
        return f"{whole}.5" if rest else str(whole)
    text = show(journal.rewards.exact(parts))
    is_short = "/" not in text and len(text.partition(".")[2]) <= 2
    return text if is_short else rounded(parts / journal.rewards.parts)


def counts_text(journal: Journal, node: int, iterations: int) -> str:
    """`27/35`"""
    total, visits = journal.counts(node, iterations)
    return f"{amount(journal, total)}/{visits}"


def player(tree: Tree, side: int) -> str:
    return tree.game.players[side] if isinstance(tree, PositionTree) else ("MAX", "MIN")[side]


def owner(tree: Tree, node: int) -> str:
    return player(tree, side_into(tree, node))


def move_word(tree: Tree, node: int, most: int = 7) -> str:
    return shorten(tree.move(node) or tree.name(node), most)


def minimax_word(journal: Journal, node: int) -> str:
    tree, value = journal.tree, journal.exact[node]
    return (
        outcome_text(tree, value, True) or show(value)
        if isinstance(tree, PositionTree) and tree.is_lazy
        else show(value)
    )
