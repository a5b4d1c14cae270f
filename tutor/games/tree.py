"""A game as a Tree. A position is made only when something asks about it."""

import threading
from typing import Any, NoReturn

from tutor.games.game import Board
from tutor.games.position import Position
from tutor.model.tree import MAX, MAX_LEVELS, MIN, NO_NODE, ROOT, Kind, Tree
from tutor.system.errors import TutorError

_CHILDLESS = range(0)
_DEPTHS = [bytes([depth]) for depth in range(MAX_LEVELS + 1)]


class GameTree(Tree):
    grows = True

    def __init__(self, position: Position) -> None:
        self.position, self.game = position, position.game
        self.step_budget = self.game.step_budget
        first = MAX if self.game.is_first_players_turn(position.state) else MIN
        self._turns = (first, first.opponent)
        self.parents = [NO_NODE]
        self.depths = bytearray(1)
        self.kinds = [first]
        self._children: list[range | None] = [None]
        self._moves: list[Any] = [position.last]
        # One state for each level is all that a depth-first search needs.
        self._states: list[tuple[int, Any]] = [(ROOT, position.state)]
        self._states += [(NO_NODE, None)] * MAX_LEVELS
        self._growing = threading.Lock()  # the screen may open a fold while the search runs

    def state(self, node: int) -> Any:
        depth, states = self.depths[node], self._states
        known, state = states[depth]
        if known != node:
            known, state = states[depth - 1]
            if known != self.parents[node]:
                state = self.state(self.parents[node])
            state = self.game.play(state, self._moves[node])
            states[depth] = node, state
        return state

    def children(self, node: int) -> range:
        children = self._children[node]
        if children is not None:
            return children
        moves = self.game.moves(self.state(node))
        if not moves:
            self._children[node] = _CHILDLESS
            return _CHILDLESS
        count, depth = len(moves), self.depths[node] + 1
        if depth > MAX_LEVELS:
            raise TutorError(f"The search passed {MAX_LEVELS} plies and stopped. Lower the depth.")
        with self._growing:
            if (children := self._children[node]) is None:
                first = len(self.parents)
                self.parents += [node] * count
                self.depths += _DEPTHS[depth] * count
                self.kinds += [self._turns[depth & 1]] * count
                self._moves += moves
                self._children += [None] * count
                children = self._children[node] = range(first, first + count)
        return children

    def result(self, node: int) -> int | None:
        return self.game.result(self.state(node))

    def is_leaf(self, node: int) -> bool:
        return self.result(node) is not None

    def is_win(self, leaf: int) -> bool:
        return bool(self.result(leaf))

    def value(self, node: int) -> int:
        state = self.state(node)
        result = self.game.result(state)
        if result is None:
            return sum(self.game.terms(state).values())
        return result * (self.game.win - self.depths[node] * self.position.quick_wins)

    def move(self, node: int) -> str | None:
        if node == ROOT:
            return None
        return self.game.label(self.state(self.parents[node]), self._moves[node])

    def name(self, node: int) -> str:
        """The ply and the move, with the player's mark before a bare number: `2:O5`, `1:e4`."""
        if (move := self.move(node)) is None:
            return "start"
        mark = self.game.players[self.kinds[node] is MAX] if move.isdigit() else ""
        return f"{self.depths[node]}:{mark}{move}"

    def board(self, node: int) -> Board:
        return self.game.board(self.state(node), self._moves[node])

    def stored(self) -> NoReturn:
        raise TutorError("A game's tree follows from its rules, so it cannot be edited.")

    def with_first_player(self, player: Kind) -> Tree:
        return self if player is self.first_player else GameTree(self.position.begun_by_the_other())
