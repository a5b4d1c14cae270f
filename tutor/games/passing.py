"""A game's tree for a search that nobody will replay. It holds only the path that is being
searched, so its memory does not grow.

A node's number says its depth and its place among its siblings, and is used again under the next
parent. So it means something only while the search is at or above it.
"""

from typing import Any, NoReturn

from tutor.games.played import TOO_DEEP, Played
from tutor.games.position import Position
from tutor.model.tree import MAX_LEVELS, NO_NODE, ROOT, Kind, Tree
from tutor.system.errors import TutorError

_STRIDE = 256  # more than there are levels: a node is its place × this + its depth


class _Parents:
    def __init__(self, path: list[int]) -> None:
        self._path = path

    def __getitem__(self, node: int) -> int:
        return self._path[node % _STRIDE - 1] if node else NO_NODE


class PassingTree(Played):
    grows = True
    value = Played.score

    def __init__(self, position: Position, whole: Tree) -> None:
        super().__init__(position)
        self._whole, self._play, self._legal_moves = whole, self.game.play, self.game.moves
        self._path = [ROOT] + [NO_NODE] * _STRIDE
        self._states: list[Any] = [position.state] * _STRIDE
        self._moves: list[Any] = [self.game.moves(position.state)] * _STRIDE
        self._children: list[range | None] = [None] * _STRIDE
        self.parents = _Parents(self._path)  # type: ignore[assignment]
        self.depths = bytearray(range(_STRIDE))
        self.kinds = [whole.kinds[ROOT], whole.kinds[ROOT].opponent] * (_STRIDE // 2)
        self._families: list[list[range]] = [[range(0)] * _STRIDE]  # by their size, then depth

    def state(self, node: int) -> Any:
        depth, path, states = node % _STRIDE, self._path, self._states
        if path[depth] != node:
            path[depth], path[depth + 1], self._children[depth] = node, NO_NODE, None
            states[depth] = self._play(states[depth - 1], self._moves[depth - 1][node // _STRIDE])
        return states[depth]

    def children(self, node: int) -> range:
        state, depth = self.state(node), node % _STRIDE
        children = self._children[depth]
        if children is None:
            moves = self._moves[depth] = self._legal_moves(state)
            if len(moves) >= len(self._families) or depth == MAX_LEVELS:
                self._make_room(len(moves), depth)
            children = self._children[depth] = self._families[len(moves)][depth]
        return children

    def _make_room(self, count: int, depth: int) -> None:
        if count and depth == MAX_LEVELS:
            raise TutorError(TOO_DEEP)
        for size in range(len(self._families), count + 1):
            self.depths += self.depths[:_STRIDE]
            self.kinds += self.kinds[:_STRIDE]
            levels = range(1, MAX_LEVELS + 1)
            self._families.append([range(below, size * _STRIDE, _STRIDE) for below in levels])

    def last_move(self, node: int) -> Any:
        return self._moves[node % _STRIDE - 1][node // _STRIDE] if node else self.position.last

    def counterpart(self, parent: int, child: int) -> int:
        return self.children(parent)[child // _STRIDE]

    def lasting(self, node: int) -> int:
        return self._whole.follow([each // _STRIDE for each in self.lineage(node)[1:]])

    def is_leaf(self, node: int) -> bool:
        return self.result(node) is not None

    def name(self, node: int) -> str:
        return self._whole.name(self.lasting(node))

    def move(self, node: int) -> str | None:
        return self._whole.move(self.lasting(node))

    def stored(self) -> NoReturn:
        raise NotImplementedError

    def with_first_player(self, player: Kind) -> NoReturn:
        raise NotImplementedError
