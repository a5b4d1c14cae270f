"""A game's tree for a search that nobody will replay.

It holds only the path that is being searched, so its memory does not grow. A node's number encodes
its depth and its index among its siblings, and is used again under the next parent. So a number
means something only while the search is at or above that node.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NoReturn

from tutor.core.tree import MAX_LEVELS, NO_NODE, ROOT, Kind, Tree
from tutor.games.position import Position
from tutor.games.position_tree import TOO_DEEP, PositionTree
from tutor.system.errors import TutorError

_STRIDE = 256  # a node's number is its index × _STRIDE + its depth, so this exceeds any depth


class _PathLevel:
    """The node that the search's path has at one depth, with its state and its moves."""

    __slots__ = ("above", "below", "children", "children_by_count", "moves", "node", "state")

    def __init__(self, state: Any) -> None:
        self.node = NO_NODE
        self.state = state
        self.moves: Sequence[Any] = ()
        self.children: Sequence[int] | None = None
        # The children's numbers depend only on how many there are. Tuples are the quickest.
        self.children_by_count: dict[int, Sequence[int]] = {0: ()}
        self.above = self
        self.below = self


class _ParentLookup:
    """Stands in for a tree's list of parents, by looking one level up the open path."""

    def __init__(self, levels: list[_PathLevel]) -> None:
        self._levels = levels

    def __getitem__(self, node: int) -> int:
        return self._levels[node % _STRIDE].above.node if node else NO_NODE


class TransientGameTree(PositionTree):
    """A game's tree that forgets a node once the search has left it.

    Names and lasting numbers come from `permanent_tree`, which grows only where they are asked for.
    """

    is_lazy = True
    value = PositionTree.score

    def __init__(self, position: Position, permanent_tree: Tree) -> None:
        super().__init__(position)
        self._permanent_tree = permanent_tree
        self._levels = [_PathLevel(position.state) for _ in range(MAX_LEVELS + 2)]
        self._levels[0].node = ROOT
        for above, below in pairwise(self._levels):
            above.below = below
            below.above = above
        self.parents = _ParentLookup(self._levels)  # type: ignore[assignment]
        self.depths = bytearray(range(_STRIDE))
        root_kind = permanent_tree.kinds[ROOT]
        self.kinds = [root_kind, root_kind.opponent] * (_STRIDE // 2)

    def state(self, node: int) -> Any:
        """Return the game's state at a node, moving the open path to that node if need be."""
        level = self._levels[node % _STRIDE]
        if level.node != node:
            level.state = self.game.play(level.above.state, level.above.moves[node // _STRIDE])
            level.node = node
            level.below.node = NO_NODE
            level.children = None
        return level.state

    def children(self, node: int) -> Sequence[int]:
        level = self._levels[node % _STRIDE]
        if level.node != node:  # this repeats `state`, because a call would slow a search by 5%
            level.state = self.game.play(level.above.state, level.above.moves[node // _STRIDE])
            level.node = node
            level.below.node = NO_NODE
        elif level.children is not None:
            return level.children
        level.moves = self.game.moves(level.state)
        try:
            level.children = level.children_by_count[len(level.moves)]
        except KeyError:
            level.children = self._number_children(level)
        return level.children

    def _number_children(self, level: _PathLevel) -> Sequence[int]:
        """Make and cache the numbers of a level's children. Raises TutorError if it is too deep."""
        depth = level.node % _STRIDE
        count = len(level.moves)
        if depth == MAX_LEVELS:
            raise TutorError(TOO_DEEP)
        while len(self.depths) < count * _STRIDE:
            self.depths += self.depths[:_STRIDE]
            self.kinds += self.kinds[:_STRIDE]
        level.children_by_count[count] = tuple(range(depth + 1, count * _STRIDE, _STRIDE))
        return level.children_by_count[count]

    def last_move(self, node: int) -> Any:
        moves = self._levels[node % _STRIDE].above.moves
        return moves[node // _STRIDE] if node else self.position.last

    def matching_child(self, parent: int, child: int) -> int:
        """Return the child of `parent` by the same move as `child`, whose parent may be another."""
        move_index = child // _STRIDE
        return self.children(parent)[move_index]

    def permanent_id(self, node: int) -> int:
        path = [ancestor // _STRIDE for ancestor in self.lineage(node)[1:]]
        return self._permanent_tree.node_at(path)

    def is_leaf(self, node: int) -> bool:
        return self.result(node) is not None

    def name(self, node: int) -> str:
        return self._permanent_tree.name(self.permanent_id(node))

    def identifier(self, node: int) -> str:
        return self._permanent_tree.identifier(self.permanent_id(node))

    def move(self, node: int) -> str | None:
        return self._permanent_tree.move(self.permanent_id(node))

    def stored(self) -> NoReturn:
        raise NotImplementedError

    def with_first_player(self, player: Kind) -> NoReturn:
        raise NotImplementedError
