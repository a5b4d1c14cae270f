"""A tree whose nodes are a game's positions, however it holds them."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any

from tutor.core.tree import MAX_LEVELS, Tree
from tutor.core.values import Value
from tutor.games.game import Board
from tutor.games.position import Position

TOO_DEEP = f"The search passed {MAX_LEVELS} plies and stopped. Set a lower depth limit."


class PositionTree(Tree):
    def __init__(self, position: Position) -> None:
        self.position, self.game = position, position.game
        self._terms = position.terms

    @abstractmethod
    def state(self, node: int) -> Any: ...

    @abstractmethod
    def last_move(self, node: int) -> Any:
        """The game's own move that led to this node, or None."""

    def result(self, node: int) -> int | None:
        return self.game.result(self.state(node))

    def is_win(self, leaf: int) -> bool:
        return bool(self.result(leaf))

    def score(self, node: int) -> Value:
        state = self.state(node)
        result = self.game.result(state)
        if result is None:
            return sum(self._terms(state).values())
        return result * (self.game.win - self.depths[node] * self.position.quick_wins)

    def winner(self, value: Value) -> int | None:
        """0 if this value is a win for the first player, and 1 for the second."""
        return int(value < 0) if max(value, -value) >= self.game.win - self.game.longest else None

    def winning_ply(self, value: Value) -> int | None:
        """Where quicker wins score more, the ply that a win's value stands for."""
        if (
            not self.position.quick_wins
            or not 0 <= (ply := self.game.win - max(value, -value)) <= self.game.longest
        ):
            return None
        return int(ply)

    def value_plies_later(self, value: Value, plies: int) -> Value:
        if not self.position.quick_wins or self.winner(value) is None:
            return value
        return value - plies if value > 0 else value + plies

    def position_key(self, node: int, plies_left: int | None) -> Hashable:
        return self.game.key(self.state(node), plies_left)

    def board(self, node: int) -> Board:
        board = self.game.board(self.state(node), self.last_move(node))
        if board.marked or not node or board.row_names:
            return board
        return board.changed_from(self.game.board(self.state(self.parents[node]), None))
