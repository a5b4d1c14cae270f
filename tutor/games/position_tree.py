"""The base of every tree whose nodes are a game's positions, however it holds them."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any

from tutor.core.tree import MAX_LEVELS, ROOT, Tree
from tutor.core.values import Value
from tutor.games.game import Board
from tutor.games.position import Position

TOO_DEEP = f"The search passed {MAX_LEVELS} plies and stopped. Set a lower depth limit."


class PositionTree(Tree):
    """A tree of the states that follow from `position`, with their scores and boards."""

    is_game = True
    keeps_board_in_sight = True  # whether the current board is worth more than larger nodes

    def __init__(self, position: Position) -> None:
        self.position = position
        self.game = position.game
        self._evaluation_terms = position.terms

    @abstractmethod
    def state(self, node: int) -> Any:
        """Return the game's state at a node."""

    @abstractmethod
    def last_move(self, node: int) -> Any:
        """Return the game's own move object that led to a node, or None."""

    @property
    def has_estimates(self) -> bool:
        """Whether it has leaves whose values prove nothing. A lazy tree has none."""
        return False

    def result(self, node: int) -> int | None:
        """Return 1 if the first player has won, -1 if the second has, 0 for a draw, else None."""
        return self.game.result(self.state(node))

    def is_win(self, leaf: int) -> bool:
        return bool(self.result(leaf))

    def score(self, node: int) -> Value:
        """Return the score of a finished game, or else the evaluation, from MAX's side."""
        state = self.state(node)
        result = self.game.result(state)
        if result is None:
            return sum(self._evaluation_terms(state).values())
        if self.position.quick_wins:
            return result * (self.game.win - self.depths[node])
        return result * self.game.win

    def winner(self, value: Value) -> int | None:
        """Return 0 if a value is a win for the first player, 1 if for the second, or None."""
        if max(value, -value) < self.game.win - self.game.longest:
            return None
        return 1 if value < 0 else 0

    def winning_ply(self, value: Value) -> int | None:
        """Return how many plies away the win is that a value stands for.

        Return None if it is no win, or if all wins score alike.
        """
        ply = self.game.win - max(value, -value)
        return int(ply) if self.position.quick_wins and 0 <= ply <= self.game.longest else None

    def value_plies_later(self, value: Value, plies: int) -> Value:
        if not self.position.quick_wins or self.winner(value) is None:
            return value
        return value - plies if value > 0 else value + plies

    def position_key(self, node: int, plies_left: int | None) -> Hashable:
        return self.game.key(self.state(node), plies_left)

    def board(self, node: int) -> Board:
        """Return the board at a node, with the last move highlighted.

        If the game does not highlight its moves, the cells that differ from the parent's are.
        """
        board = self.game.board(self.state(node), self.last_move(node))
        if board.marked or node == ROOT or board.row_names:
            return board
        return board.changed_from(self.game.board(self.state(self.parents[node]), None))
