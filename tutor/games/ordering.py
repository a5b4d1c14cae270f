"""Putting each player's best, or worst, move first."""

from collections.abc import Callable, Sequence

from tutor.core.depth_first import require_values
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import is_player_node
from tutor.core.run import true_values
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import MAX, ROOT, Tree
from tutor.core.unknowns import substitute_unknowns
from tutor.core.values import Value
from tutor.games.tree import GameTree, Sorting
from tutor.games.unfolding import require_at_most
from tutor.system.jobs import with_checkpoints

MOST_REORDERED = 150_000  # the nodes in the largest tree that may be reordered


class RankedMoveOrder(MoveOrder):
    """A move order that sorts children by their true values, so that no tree need be rebuilt."""

    def __init__(
        self, tree: Tree, settings: Settings, value_of: Callable[[int], Value], best_first: bool
    ) -> None:
        super().__init__(tree, settings)
        self._value_of = value_of
        self._best_first = best_first

    def children(self, node: int) -> Sequence[int]:
        """Return the children, sorted if a player chooses among them within the depth limit."""
        children = super().children(node)
        if not is_player_node(self.tree, node) or self.is_past_the_limit(node):
            return children
        is_largest_first = (self.tree.kinds[node] is MAX) == self._best_first
        return sorted(children, key=self._value_of, reverse=is_largest_first)


def reordered(tree: StoredTree, settings: Settings, best_first: bool) -> StoredTree:
    """Return a copy of a tree in which the search meets each player's best, or worst, move first.

    Raises TutorError if a value that it needs is blank.
    """
    numeric_tree, numeric_settings = substitute_unknowns(tree, settings)
    require_values(numeric_tree, numeric_settings.depth_limit)
    value_of = true_values(numeric_tree, numeric_settings)
    move_order = RankedMoveOrder(tree, settings, value_of, best_first)
    drafts = tree.drafts()
    queue = [ROOT]
    for node in with_checkpoints(queue, len(tree)):
        children = move_order.children(node)
        queue += children
        if children and not move_order.is_limited(node):  # a fixed move keeps all its siblings
            from_left = children if settings.order == "left" else children[::-1]
            drafts[node].children = [drafts[child] for child in from_left]
    return StoredTree(drafts[ROOT])


def sorted_game(tree: GameTree, sorting: Sorting) -> GameTree:
    """Return the same game with its moves in order of their values, as far as the depth limit.

    Raises TutorError if that is too many nodes.
    """
    unsorted_tree = GameTree(tree.position)
    sorted_tree = GameTree(tree.position, sorting)
    settings = Settings(order="left" if sorting.is_from_left else "right", depth=sorting.depth)
    require_at_most(unsorted_tree, settings, MOST_REORDERED, "Reordering")
    value_of = true_values(unsorted_tree, settings)
    move_order = RankedMoveOrder(unsorted_tree, settings, value_of, sorting.best_first)
    queue = [(ROOT, ROOT)]  # each node in the unsorted tree, with its twin in the sorted one
    for node, twin in with_checkpoints(queue, len(unsorted_tree)):
        if children := move_order.reachable_children(node):
            moves = [unsorted_tree.last_move(child) for child in children]
            queue += zip(children, sorted_tree.expand(twin, moves), strict=True)
    return sorted_tree
