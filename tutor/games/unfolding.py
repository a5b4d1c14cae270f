"""Unfolding a game: writing its tree out in full, as a stored tree that still knows its boards."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from tutor.core.draft import Draft, NodeContent
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.move_order import MoveOrder
from tutor.core.run import empty_trace
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT, Kind, Tree
from tutor.core.values import Value
from tutor.games.position_tree import PositionTree
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

_NODES_PER_CHECKPOINT = 64


class StoredGame(PositionTree, StoredTree):
    """A stored tree whose nodes lead back to a game's states in `source`."""

    def __init__(self, root: Draft, source: GameTree, source_nodes: list[int]) -> None:
        """Build the tree. `source_nodes` holds each node's number in `source`, level by level."""
        PositionTree.__init__(self, source.position)
        StoredTree.__init__(self, root)
        self.source = source
        self._source_nodes = source_nodes

    def state(self, node: int) -> Any:
        return self.source.state(self._source_nodes[node])

    def last_move(self, node: int) -> Any:
        return self.source.last_move(self._source_nodes[node])

    def identifier(self, node: int) -> str:
        """Return the game's identifier for a node, unless the nodes have been given letters."""
        if not self.given_names:
            return self.name(node)
        return self.source.identifier(self._source_nodes[node])

    def is_stand_pat(self, node: int) -> bool:
        return self.source.is_stand_pat(self._source_nodes[node])

    @property
    def has_estimates(self) -> bool:
        """Whether the value of some leaf proves nothing."""
        return self._has_unfinished_leaves

    @cached_property
    def _has_unfinished_leaves(self) -> bool:
        return any(self.result(leaf) is None for leaf in self.leaves())

    def with_first_player(self, player: Kind) -> StoredTree:
        """Return the tree with this player at the root. A changed tree is no longer a game."""
        if player is self.first_player:
            return self
        return self.with_values({}).with_first_player(player)

    def with_values(self, values: Mapping[int, Value | NodeContent | None]) -> StoredTree:
        """Return a plain stored tree with these values, since they are no longer the game's."""
        return StoredTree(self.drafts()[ROOT]).with_values(values)


class UnfoldedGame(StoredGame):
    """A stored copy of a game's tree, with every move as far as a search would go."""

    keeps_board_in_sight = False  # questions on it need the room


def require_at_most(tree: Tree, settings: Settings, max_nodes: int, purpose: str) -> None:
    """Raise TutorError if a tree has more than `max_nodes` nodes.

    A game is counted down to the depth limit. `purpose` begins the message, as `Reordering` does.
    """
    too_large = f"{purpose} takes a tree of up to {max_nodes:,} nodes."
    if not tree.is_lazy:
        if len(tree) > max_nodes:
            raise TutorError(f"{too_large} Use a smaller one.")
        return
    move_order = MoveOrder(tree, settings)
    for count, node in enumerate(move_order.postorder(), 1):
        if count > max_nodes:
            raise TutorError(f"{too_large} Lower the depth, or play some moves first.")
        if count % _NODES_PER_CHECKPOINT == 0:
            checkpoint(lambda: max(move_order.progress_before(node), count / max_nodes))  # noqa: B023


def require_drawable(tree: Tree, settings: Settings, max_nodes: int, purpose: str) -> None:
    """Raise TutorError as `require_at_most` does, unless the search builds a tree of its own.

    Such a tree is abridged when it is drawn, so the size of the whole does not matter.
    """
    start = Frame.at(empty_trace(tree, settings), BEFORE_START)
    if not start.move_order.is_growing:
        require_at_most(tree, settings, max_nodes, purpose)


def unfolded(tree: Tree, settings: Settings, max_nodes: int, purpose: str) -> StoredTree:
    """Return any tree as a stored tree. A game is written out as far as the search would go.

    Raises TutorError, in a message that `purpose` begins, if it has more than `max_nodes` nodes.
    """
    require_at_most(tree, settings, max_nodes, purpose)
    if not isinstance(tree, GameTree):
        return tree.stored()
    move_order = MoveOrder(tree, settings._replace(order="left"))
    keeps_evaluations = settings.implementation.needs_inner_evaluations
    nodes_by_depth: dict[int, list[int]] = {}

    def copy_subtree(node: int) -> Draft:
        nodes_by_depth.setdefault(tree.depths[node], []).append(node)
        if node % _NODES_PER_CHECKPOINT == 0:
            checkpoint(lambda: move_order.progress_before(node))
        children = move_order.children(node)
        # These come before the children, while the game's tree still has this state to hand.
        value = tree.value(node) if keeps_evaluations or not children else None
        name = tree.name(node)
        move = tree.move(node)
        return Draft(
            [copy_subtree(child) for child in children], value, name, tree.kinds[node], move
        )

    root = copy_subtree(ROOT)
    return UnfoldedGame(root, tree, [node for level in nodes_by_depth.values() for node in level])
