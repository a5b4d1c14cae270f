"""A game's tree for a search that nobody will replay. It holds only the path that is being
searched, so its memory does not grow.

A node's number says its depth and its place among its siblings, and is used again under the next
parent. So it means something only while the search is at or above it.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NoReturn

from tutor.core.tree import MAX_LEVELS, NO_NODE, ROOT, Kind, Tree
from tutor.games.position import Position
from tutor.games.position_tree import TOO_DEEP, PositionTree
from tutor.system.errors import TutorError

_STRIDE = 256  # more than there are levels: a node is its place × this + its depth


class _Level:
    """The node of the path at one depth."""

    __slots__ = ("above", "below", "children", "families", "moves", "node", "state")

    def __init__(self, state: Any) -> None:
        self.node, self.state = NO_NODE, state
        self.moves: Sequence[Any] = ()
        self.children: Sequence[int] | None = None
        self.families: dict[int, Sequence[int]] = {0: ()}  # by size; tuples are the quickest
        self.above = self.below = self


class _Parents:
    def __init__(self, levels: list[_Level]) -> None:
        self._levels = levels

    def __getitem__(self, node: int) -> int:
        return self._levels[node % _STRIDE].above.node if node else NO_NODE


class PassingTree(PositionTree):
    is_lazy = True
    value = PositionTree.score

    def __init__(self, position: Position, whole: Tree) -> None:
        super().__init__(position)
        self._whole = whole
        self._levels = [_Level(position.state) for _ in range(MAX_LEVELS + 2)]
        self._levels[0].node = ROOT
        for above, below in pairwise(self._levels):
            above.below, below.above = below, above
        self.parents = _Parents(self._levels)  # type: ignore[assignment]
        self.depths = bytearray(range(_STRIDE))
        self.kinds = [whole.kinds[ROOT], whole.kinds[ROOT].opponent] * (_STRIDE // 2)

    def state(self, node: int) -> Any:
        level = self._levels[node % _STRIDE]
        if level.node != node:
            level.state = self.game.play(level.above.state, level.above.moves[node // _STRIDE])
            level.node, level.below.node, level.children = node, NO_NODE, None
        return level.state

    def children(self, node: int) -> Sequence[int]:
        level = self._levels[node % _STRIDE]
        if level.node != node:  # as in `state`: a call would slow a search by a twentieth
            level.state = self.game.play(level.above.state, level.above.moves[node // _STRIDE])
            level.node = node
            level.below.node = NO_NODE
        elif level.children is not None:
            return level.children
        level.moves = self.game.moves(level.state)
        try:
            level.children = level.families[len(level.moves)]
        except KeyError:
            level.children = self._make_room(level)
        return level.children

    def _make_room(self, level: _Level) -> Sequence[int]:
        depth, count = level.node % _STRIDE, len(level.moves)
        if depth == MAX_LEVELS:
            raise TutorError(TOO_DEEP)
        while len(self.depths) < count * _STRIDE:
            self.depths += self.depths[:_STRIDE]
            self.kinds += self.kinds[:_STRIDE]
        level.families[count] = tuple(range(depth + 1, count * _STRIDE, _STRIDE))
        return level.families[count]

    def last_move(self, node: int) -> Any:
        moves = self._levels[node % _STRIDE].above.moves
        return moves[node // _STRIDE] if node else self.position.last

    def matching_child(self, parent: int, child: int) -> int:
        return self.children(parent)[child // _STRIDE]

    def permanent_id(self, node: int) -> int:
        return self._whole.node_at([each // _STRIDE for each in self.lineage(node)[1:]])

    def is_leaf(self, node: int) -> bool:
        return self.result(node) is not None

    def name(self, node: int) -> str:
        return self._whole.name(self.permanent_id(node))

    def move(self, node: int) -> str | None:
        return self._whole.move(self.permanent_id(node))

    def stored(self) -> NoReturn:
        raise NotImplementedError

    def with_first_player(self, player: Kind) -> NoReturn:
        raise NotImplementedError
