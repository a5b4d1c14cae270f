"""A game written out as a stored tree, which still knows its boards."""

from collections.abc import Mapping
from typing import Any

from tutor.core.stored_tree import Draft, NodeContent, StoredTree
from tutor.core.tree import Kind
from tutor.core.values import Value
from tutor.games.position_tree import PositionTree
from tutor.games.tree import GameTree


class UnfoldedGame(PositionTree, StoredTree):
    def __init__(self, root: Draft, source: GameTree, nodes: list[int]) -> None:
        """`nodes` are the source's, level by level."""
        PositionTree.__init__(self, source.position)
        StoredTree.__init__(self, root)
        self.source, self._nodes = source, nodes

    def state(self, node: int) -> Any:
        return self.source.state(self._nodes[node])

    def last_move(self, node: int) -> Any:
        return self.source.last_move(self._nodes[node])

    def is_stand_pat(self, node: int) -> bool:
        return self.source.is_stand_pat(self._nodes[node])

    def with_first_player(self, player: Kind) -> StoredTree:
        return (
            self if player is self.first_player else self.with_values({}).with_first_player(player)
        )

    def with_values(self, values: Mapping[int, Value | NodeContent | None]) -> StoredTree:
        """They are no longer the game's."""
        return StoredTree(self.drafts()[0]).with_values(values)
