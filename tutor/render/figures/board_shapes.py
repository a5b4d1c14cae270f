"""A node's board in a figure, as a few plain shapes in black, white and grey."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.games.game import EMPTY, Board, Look
from tutor.render.terminal.canvas import width_of

WHITE, SHADE, NEW, BLACK = 0, 18, 38, 100  # percentages of black
_LONGEST_HEAP = 12
_LETTER = 7


class Shape(NamedTuple):
    """A box or a disc, by its middle; with no fill, only its text."""

    x: float
    y: float
    width: float
    height: float
    fill: int | None
    is_round: bool = False
    has_edge: bool = False
    text: str = ""


def cell_size(board: Board) -> int:
    return 18 if board.look is Look.GRID and board.width <= 4 else 12


def text_rows(board: Board) -> list[str]:
    """Of a board that is not drawn cell by cell."""
    if board.look is Look.TEXT:
        return [*map("".join, board.rows)]
    sizes = (len(row) - row.count(EMPTY) for row in board.rows)
    return [f"{name} {size}" for name, size in zip(board.row_names, sizes, strict=True)]


def is_text(board: Board) -> bool:
    return board.look is Look.TEXT or (board.look is Look.HEAPS and board.width > _LONGEST_HEAP)


def board_size(board: Board) -> tuple[int, int]:
    if is_text(board):
        return _LETTER * max(map(width_of, text_rows(board))) + 8, 14 * len(board.rows) + 6
    if board.look is Look.HEAPS:
        return 6 * board.width + 20, 14 * len(board.rows) + 6
    return cell_size(board) * board.width, cell_size(board) * len(board.rows)


def shapes(board: Board, x: float, y: float, size: tuple[int, int]) -> Iterator[Shape]:
    """What lies inside the board's frame, which has this middle and this size."""
    if is_text(board) or board.look is Look.HEAPS:
        yield from _rows(board, x, y - 7 * (len(board.rows) - 1), size[0])
        return
    side = cell_size(board)
    left, top = x - side * (board.width - 1) / 2, y - side * (len(board.rows) - 1) / 2
    for row, cells in enumerate(board.rows):
        for column, piece in enumerate(cells):
            at, is_new = (left + side * column, top + side * row), (row, column) in board.marked
            is_dark = board.look in (Look.CHESS, Look.CHECKERS) and (row + column) % 2
            if board.look is Look.GRID:
                fill = SHADE if is_new else WHITE
                yield Shape(*at, side, side, fill, has_edge=True, text=piece.strip(EMPTY))
                continue
            if is_new or is_dark:
                yield Shape(*at, side, side, NEW if is_new else SHADE)
            if piece != EMPTY:
                is_black = piece in "XbB" if board.look is not Look.CHESS else piece.islower()
                letter = {Look.CHESS: piece.upper(), Look.CHECKERS: "K" * piece.isupper()}.get(
                    board.look, piece
                )
                yield Shape(
                    *at, side - 1, side - 1, BLACK if is_black else WHITE, True, True, letter
                )


def _rows(board: Board, x: float, top: float, width: int) -> Iterator[Shape]:
    for number, text in enumerate(text_rows(board)):
        y = top + 14 * number
        if is_text(board):
            yield Shape(x, y, _LETTER * width_of(text), 14, None, text=text)
            continue
        yield Shape(x - width / 2 + 8, y, 10, 12, None, text=board.row_names[number])
        for place, stick in enumerate(board.rows[number]):
            yield Shape(
                x - width / 2 + 19 + 6 * place, y, 2.4, 10, SHADE if stick == EMPTY else BLACK
            )
