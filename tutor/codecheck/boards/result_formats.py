"""Finding the move in whatever a search of a board returns, or does to the board."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Any, NamedTuple

from tutor.codecheck.cases.boards import after_move, empty_cells
from tutor.codecheck.harness.protocol import JsonObject
from tutor.codecheck.results import WHOLE_RESULT, PartKey, number_at, part_keys, result_parts

_NO_CELL = -1


class BoardNotation(Enum):
    """How a program may give its choice, the likeliest first. The values are for reports."""

    ROW_COLUMN = "a row and a column"
    CELL_FROM_0 = "a cell numbered from 0"
    CELL_FROM_1 = "a cell numbered from 1"
    COLUMN_ROW = "a column and a row"
    ROW_COLUMN_FROM_1 = "a row and a column numbered from 1"
    SCORE_ROW_COLUMN = "a score, a row and a column"
    SCORE_COLUMN_ROW = "a score, a column and a row"
    PLAYED_ON_BOARD = "the move that it plays"
    SCORE_ONLY = "each move's score"


class _Coordinates(NamedTuple):
    """The places of the row and the column among a result's items."""

    row_index: int
    column_index: int
    counts_from: int = 0


_COORDINATES = {
    BoardNotation.ROW_COLUMN: _Coordinates(0, 1),
    BoardNotation.COLUMN_ROW: _Coordinates(1, 0),
    BoardNotation.ROW_COLUMN_FROM_1: _Coordinates(0, 1, counts_from=1),
    BoardNotation.SCORE_ROW_COLUMN: _Coordinates(1, 2),
    BoardNotation.SCORE_COLUMN_ROW: _Coordinates(2, 1),
}
_RETURNED_MOVE_NOTATIONS = [
    notation
    for notation in BoardNotation
    if notation not in (BoardNotation.PLAYED_ON_BOARD, BoardNotation.SCORE_ONLY)
]


def _as_integer(part: Any) -> int:
    """Return an int or a string of digits as an int, and anything else as a negative number."""
    if isinstance(part, str) and part.isdecimal():
        return int(part)
    return part if type(part) is int else _NO_CELL


def _read_cell(part: Any, notation: BoardNotation) -> int:
    """Return the cell that a part of a result names in this notation. It may be off the board."""
    if notation is BoardNotation.CELL_FROM_0:
        return _as_integer(part)
    if notation is BoardNotation.CELL_FROM_1:
        return _as_integer(part) - 1
    row_index, column_index, counts_from = _COORDINATES[notation]
    items = [item for key, item in result_parts(part).items() if key != WHOLE_RESULT]
    if len(items) <= max(row_index, column_index):
        return _NO_CELL
    row = _as_integer(items[row_index]) - counts_from
    column = _as_integer(items[column_index]) - counts_from
    return 3 * row + column if 0 <= row < 3 and 0 <= column < 3 else _NO_CELL


class BoardResultFormat(NamedTuple):
    """The place of the move in a function's result, or of the score if it gives no move."""

    notation: BoardNotation
    key: PartKey = WHOLE_RESULT
    score_sign: int = 1  # 1 if the player who chooses wants a high score, and -1 for a low one

    @property
    def is_score_only(self) -> bool:
        """Whether the function only scores a board, so it must be asked about each move in turn."""
        return self.notation is BoardNotation.SCORE_ONLY

    def read_move(self, cells: str, reply: JsonObject) -> int | None:
        """Return the move that the function made on this board, or None if it made no legal one."""
        legal_moves = empty_cells(cells)
        if self.notation is BoardNotation.PLAYED_ON_BOARD:
            board_after = reply.get("board_after")
            return next((m for m in legal_moves if after_move(cells, m) == board_after), None)
        move = _read_cell(result_parts(reply.get("result")).get(self.key), self.notation)
        return move if move in legal_moves else None

    def keys_of_move(self, keys: Sequence[PartKey]) -> Sequence[PartKey]:
        """Return those of a result's own keys under which the move lies."""
        if self.notation is BoardNotation.PLAYED_ON_BOARD:
            return []
        if self.key != WHOLE_RESULT:
            return [self.key]
        if self.notation in (BoardNotation.SCORE_ROW_COLUMN, BoardNotation.SCORE_COLUMN_ROW):
            return keys[1:3]
        return keys[:2]

    def read_score(self, reply: JsonObject) -> float | None:
        """Return the score in the reply, signed so that higher is better for the chooser."""
        score = number_at(reply.get("result"), self.key)
        return None if score is None else self.score_sign * score


def possible_move_formats(replies: Sequence[JsonObject]) -> Iterator[BoardResultFormat]:
    """Yield each format in which these replies might give a move."""
    for key in part_keys(reply.get("result") for reply in replies):
        for notation in _RETURNED_MOVE_NOTATIONS:
            yield BoardResultFormat(notation, key)
    yield BoardResultFormat(BoardNotation.PLAYED_ON_BOARD)


def possible_score_formats(replies: Sequence[JsonObject]) -> Iterator[BoardResultFormat]:
    """Yield each format in which these replies might give only a score."""
    for key in part_keys(reply.get("result") for reply in replies):
        for sign in (1, -1):
            yield BoardResultFormat(BoardNotation.SCORE_ONLY, key, sign)
