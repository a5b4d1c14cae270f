"""A game as a Tree. A position is made only when something asks about it."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from tutor.core.tree import MAX, MAX_LEVELS, MIN, NO_NODE, ROOT, Kind, Tree
from tutor.games.passing import PassingTree
from tutor.games.position import Position
from tutor.games.position_tree import TOO_DEEP, PositionTree
from tutor.system.errors import TutorError

STAND = "stand"
_STANDING = object()  # in place of a move
_CHILDLESS = range(0)
_DEPTHS = [bytes([depth]) for depth in range(MAX_LEVELS + 1)]


class Sorting(NamedTuple):
    """How a game's moves were put in order: by their values under this search."""

    best_first: bool
    depth: int | None
    is_from_left: bool


class GameTree(PositionTree):
    is_lazy = True
    value = PositionTree.score

    def __init__(self, position: Position, sorting: Sorting | None = None) -> None:
        super().__init__(position)
        self.sorting, self.step_budget = sorting, self.game.step_budget
        self.has_captures = self.game.has_captures
        first = MAX if position.is_first_players_turn else MIN
        self._turns = (first, first.opponent)
        self.parents = [NO_NODE]
        self.depths = bytearray(1)
        self.kinds = [first]
        self._children: list[range | None] = [None]
        self._moves: list[Any] = [position.last]
        self._unsettled: dict[int, Sequence[int]] = {}
        # One state for each level is all that a depth-first search needs.
        self._states: list[tuple[int, Any]] = [(ROOT, position.state)]
        self._states += [(NO_NODE, None)] * MAX_LEVELS
        self._growing = threading.RLock()  # the screen may open a fold while the search runs

    def state(self, node: int) -> Any:
        depth, states = self.depths[node], self._states
        known, state = states[depth]
        if known != node:
            known, state = states[depth - 1]
            if known != self.parents[node]:
                state = self.state(self.parents[node])
            if (move := self._moves[node]) is not _STANDING:
                state = self.game.play(state, move)
            states[depth] = node, state
        return state

    def last_move(self, node: int) -> Any:
        return None if self.is_stand_pat(node) else self._moves[node]

    def children(self, node: int) -> range:
        children = self._children[node]
        return self.grow(node, self.game.moves(self.state(node))) if children is None else children

    def grow(self, node: int, moves: Sequence[Any]) -> range:
        """Give a node its children in this order, unless it has them already."""
        with self._growing:
            if (children := self._children[node]) is None:
                children = self._children[node] = self._add(node, moves) if moves else _CHILDLESS
        return children

    def _add(self, node: int, moves: Sequence[Any]) -> range:
        first, count, depth = len(self.parents), len(moves), self.depths[node] + 1
        if depth > MAX_LEVELS:
            raise TutorError(TOO_DEEP)
        self.depths += _DEPTHS[depth] * count
        self.kinds += [self._turns[depth & 1]] * count
        self._moves += moves
        self._children += [None] * count
        self.parents += [node] * count
        return range(first, first + count)

    def quiescence_children(self, node: int) -> Sequence[int]:
        if node not in self._unsettled:
            self._unsettled.setdefault(node, self._find_unsettled(node))
        return self._unsettled[node]

    def _find_unsettled(self, node: int) -> Sequence[int]:
        """Return every move if the mover cannot stand; otherwise standing, and the captures."""
        game, moves = self.game, self._moves
        children, state = self.children(node), self.state(node)
        if not children or game.is_forced(state):
            return children
        captures = [child for child in children if game.is_capture(state, moves[child])]
        if not captures:
            return []
        captures.sort(key=lambda child: game.capture_rank(state, moves[child]), reverse=True)
        with self._growing:
            (standing,) = self._add(node, [_STANDING])
            self._children[standing] = _CHILDLESS
        return [standing, *captures]

    def is_stand_pat(self, node: int) -> bool:
        return self._moves[node] is _STANDING

    def path(self, node: int) -> list[int]:
        if not self.is_stand_pat(node):
            return super().path(node)
        return [*self.path(self.parents[node]), len(self.siblings(node))]

    def matching_child(self, parent: int, child: int) -> int:
        if self.is_stand_pat(child):
            return NO_NODE
        if self.parents[child] == parent:
            return child
        children = self.children(parent)
        move = self._moves[child]
        return next((each for each in children if self._moves[each] == move), NO_NODE)

    def transient_copy(self) -> Tree:
        return (
            PassingTree(self.position, self) if self.game.is_steady and not self.sorting else self
        )

    def is_leaf(self, node: int) -> bool:
        return self.result(node) is not None

    def move(self, node: int) -> str | None:
        if node == ROOT or self.is_stand_pat(node):
            return STAND if node else None
        return self.game.label(self.state(self.parents[node]), self._moves[node])

    def name(self, node: int) -> str:
        """The ply and the move: `2:O5`, `1:e4`."""
        if node == ROOT or self.is_stand_pat(node):
            return f"{self.depths[node]}:{STAND}" if node else "start"
        move = self.game.short_name(self.state(self.parents[node]), self._moves[node])
        return f"{self.depths[node]}:{move}"

    def stored(self) -> NoReturn:
        raise TutorError("A game's tree follows from its rules, so it cannot be edited.")

    def with_first_player(self, player: Kind) -> Tree:
        return self if player is self.first_player else GameTree(self.position.begun_by_the_other())
