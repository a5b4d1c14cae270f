"""A position that is being set up on the board."""

from collections.abc import Sequence

from tutor.games.game import EMPTY, Board, Look
from tutor.games.position import Position
from tutor.session.pointer import moved
from tutor.system.errors import TutorError


class SetUp:
    def __init__(self, position: Position) -> None:
        self.piece = position.game.palette[1]
        self.take(position)

    def take(self, position: Position) -> None:
        self.origin = position  # the board as it was before any piece was put down
        self.game = position.game
        self._taken = self.game.to_set_up(position.state), position.is_first_players_turn
        self.rows, self.is_first_players_turn = self.game.to_set_up(position.state), self._taken[1]
        self._look = self.game.board(position.state, None)
        self.cursor = (0, 0) if self._look.look is Look.HEAPS else (len(self.rows) - 1, 0)

    def take_text(self, text: str) -> None:
        self.take(self.origin.begun_at(text))

    def restore(self, start: str, rows: Sequence[object], is_first_players_turn: bool) -> None:
        """Put up a saved board. If it is not one of this game's, raise TutorError instead."""
        position = self.origin.begun_at(start)
        board = [list(str(row)) for row in rows]
        if not _is_like(board, position):
            raise TutorError("The saved board is damaged.")
        self.take(position)
        self.rows = board
        self.cursor = moved(self.rows, self.cursor, 0, 0)
        self.is_first_players_turn = is_first_players_turn

    @property
    def board(self) -> Board:
        names = (
            "ABCDEFGH"[: len(self.rows)] if self._look.look is Look.HEAPS else self._look.row_names
        )
        return self._look._replace(rows=self.rows, row_names=names)

    @property
    def _is_untouched(self) -> bool:
        return (self.rows, self.is_first_players_turn) == self._taken

    @property
    def text(self) -> str:
        if self._is_untouched and self.origin.start and not self.origin.moves:
            return self.origin.start
        return self.game.spelled(self.rows, self.is_first_players_turn)

    def position(self) -> Position:
        """Raises TutorError, with the reason, while it is not a legal one."""
        return self.origin if self._is_untouched else self.origin.begun_at(self.text)

    def move(self, down: int, across: int) -> None:
        self.cursor = moved(self.rows, self.cursor, down, across)

    def put(self, piece: str) -> None:
        self.game.put(self.rows, self.cursor, piece)
        self.piece = self.piece if piece == EMPTY else piece

    def toggle(self) -> None:
        """Put down the piece that is in hand; or take it up, if it is there already."""
        row, column = self.cursor
        self.put(EMPTY if self.rows[row][column] == self.piece else self.piece)

    def clear(self) -> None:
        self.rows = [[EMPTY] * len(row) for row in self.rows]

    def switch_mover(self) -> None:
        self.is_first_players_turn = not self.is_first_players_turn
        try:
            position = self.position()
        except TutorError:
            return
        if position.is_first_players_turn != self.is_first_players_turn:
            self.is_first_players_turn = position.is_first_players_turn
            raise TutorError(f"{position.mover} has fewer marks, so it is {position.mover}'s turn.")


def _is_like(board: list[list[str]], position: Position) -> bool:
    """Return whether the board holds only this game's pieces, and has a shape that it allows."""
    game = position.game
    usual = game.to_set_up(position.state)
    pieces = {EMPTY, *game.palette}.union(*usual)
    if not board or not all(row and set(row) <= pieces for row in board):
        return False
    if game.board(position.state, None).look is Look.HEAPS:  # moves since the start shorten them
        return len(board) <= len(usual)
    return [len(row) for row in board] == [len(row) for row in usual]
