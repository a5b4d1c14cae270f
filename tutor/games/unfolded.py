"""A game written out as a stored tree, which still knows its boards."""

from collections.abc import Mapping
from typing import Any

from tutor.games.played import Played
from tutor.games.tree import GameTree
from tutor.model.stored import Draft, Extra, StoredTree
from tutor.model.tree import Kind
from tutor.model.values import Value


class UnfoldedGame(Played, StoredTree):
    def __init__(self, root: Draft, source: GameTree, nodes: list[int]) -> None:
        """`nodes` are the source's, level by level."""
        Played.__init__(self, source.position)
        StoredTree.__init__(self, root)
        self.source, self._nodes = source, nodes

    def state(self, node: int) -> Any:
        return self.source.state(self._nodes[node])

    def last_move(self, node: int) -> Any:
        return self.source.last_move(self._nodes[node])

    def is_standing(self, node: int) -> bool:
        return self.source.is_standing(self._nodes[node])

    def with_first_player(self, player: Kind) -> StoredTree:
        return (
            self if player is self.first_player else self.with_values({}).with_first_player(player)
        )

    def with_values(self, values: Mapping[int, Value | Extra | None]) -> StoredTree:
        """They are no longer the game's."""
        return StoredTree(self.drafts()[0]).with_values(values)
