"""Putting each player's best, or worst, move first."""

from collections.abc import Callable, Sequence

from tutor.core.depth_first import require_values
from tutor.core.move_order import MoveOrder
from tutor.core.run import true_values
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, ROOT, Tree
from tutor.core.unknowns import substitute_unknowns
from tutor.core.values import Value
from tutor.games.tree import GameTree, Sorting
from tutor.games.unfolding import require_at_most
from tutor.system.jobs import tracked

MOST_REORDERED = 150_000  # nodes


class RankedMoveOrder(MoveOrder):
    """Visits children by their true values, so that no tree need be rebuilt."""

    def __init__(
        self, tree: Tree, settings: Settings, value: Callable[[int], Value], best_first: bool
    ) -> None:
        super().__init__(tree, settings)
        self._value, self._best_first = value, best_first

    def children(self, node: int) -> Sequence[int]:
        children, kind = super().children(node), self.tree.kinds[node]
        if kind is CHANCE or self.is_past_the_limit(node):
            return children
        return sorted(children, key=self._value, reverse=(kind is MAX) == self._best_first)


def reordered(tree: StoredTree, settings: Settings, best_first: bool) -> StoredTree:
    known, rules = substitute_unknowns(tree, settings)
    require_values(known, rules.depth_limit)
    move_order = RankedMoveOrder(tree, settings, true_values(known, rules), best_first)
    drafts, waiting = tree.drafts(), [ROOT]
    for node in tracked(waiting, len(tree)):
        if order := move_order.children(node):
            waiting += order
            from_left = order if settings.order == "left" else order[::-1]
            drafts[node].children = [drafts[child] for child in from_left]
    return StoredTree(drafts[ROOT])


def sorted_game(tree: GameTree, sorting: Sorting) -> GameTree:
    """The same game with its moves in order of their values, as far as the depth limit."""
    source, made = GameTree(tree.position), GameTree(tree.position, sorting)
    settings = Settings(order="left" if sorting.is_from_left else "right", depth=sorting.depth)
    require_at_most(source, settings, MOST_REORDERED, "Reordering")
    move_order = RankedMoveOrder(
        source, settings, true_values(source, settings), sorting.best_first
    )
    waiting = [(ROOT, ROOT)]
    for old, new in tracked(waiting, len(source)):
        if order := move_order.reachable_children(old):
            waiting += zip(order, made.grow(new, [*map(source.last_move, order)]), strict=True)
    return made
