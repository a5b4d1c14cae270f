"""Writing a game out as a stored tree."""

from tutor.core.move_order import MoveOrder
from tutor.core.settings import Settings
from tutor.core.stored_tree import Draft, StoredTree
from tutor.core.tree import ROOT, Tree
from tutor.games.tree import GameTree
from tutor.games.unfolded import UnfoldedGame
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint


def require_at_most(tree: Tree, settings: Settings, most: int, purpose: str) -> None:
    """A game is counted down to the depth limit."""
    too_large = f"{purpose} takes a tree of up to {most:,} nodes."
    if not tree.is_lazy:
        if len(tree) > most:
            raise TutorError(f"{too_large} Use a smaller one.")
        return
    move_order = MoveOrder(tree, settings)
    for made, node in enumerate(move_order.postorder(), 1):
        if made > most:
            raise TutorError(f"{too_large} Lower the depth, or play some moves first.")
        if not made % 64:
            checkpoint(lambda: max(move_order.progress_before(node), made / most))  # noqa: B023


def unfolded(tree: Tree, settings: Settings, most: int, purpose: str) -> StoredTree:
    """A stored tree of at most `most` nodes. A game's is written out to the depth limit."""
    require_at_most(tree, settings, most, purpose)
    if not isinstance(tree, GameTree):
        return tree.stored()
    move_order, levels = MoveOrder(tree, settings._replace(order="left")), dict[int, list[int]]()
    keeps_evaluations = settings.implementation.needs_inner_evaluations

    def draft(node: int) -> Draft:
        levels.setdefault(tree.depths[node], []).append(node)
        if not node % 64:
            checkpoint(lambda: move_order.progress_before(node))
        within = move_order.children(node)
        value = tree.value(node) if keeps_evaluations or not within else None
        name, move = tree.name(node), tree.move(node)
        return Draft([draft(child) for child in within], value, name, tree.kinds[node], move)

    return UnfoldedGame(draft(ROOT), tree, [node for level in levels.values() for node in level])
