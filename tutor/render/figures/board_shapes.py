"""A node's board in a figure, as a few plain shapes in black, white and grey."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.games.game import EMPTY, Board, BoardStyle
from tutor.render.figures.figure import PlacedBoard
from tutor.render.terminal.canvas import width_of

# Fills, as percentages of black.
_WHITE = 0
_LIGHT_GREY = 18
_MID_GREY = 38
_BLACK = 100

_MAX_STICKS = 12  # a longer heap is written as a number
_CHARACTER_WIDTH = 7
_ROW_HEIGHT = 14  # of a row of text or of sticks
_STICK_PITCH = 6


class BoardShape(NamedTuple):
    """A rectangle or a disc, which may have text in it."""

    x: float  # of its centre
    y: float
    width: float
    height: float
    fill: int | None  # a percentage of black; with None, only the text is drawn
    is_round: bool = False
    has_outline: bool = False
    text: str = ""

    @property
    def text_colour(self) -> str:
        return "white" if self.fill == _BLACK else "black"


def cell_size(board: Board) -> int:
    """Return the side of a cell. A small grid, such as tic-tac-toe's, has larger ones."""
    return 18 if board.style is BoardStyle.GRID and board.width <= 4 else 12


def is_dark_square(board: Board, row: int, column: int) -> bool:
    """Return whether a cell is one of the dark squares of a chequered board."""
    return board.style in (BoardStyle.CHESS, BoardStyle.CHECKERS) and (row + column) % 2 == 1


def is_drawn_as_text(board: Board) -> bool:
    """Return whether a board is drawn as the lines of `text_rows`, and not piece by piece."""
    return board.style is BoardStyle.TEXT or (
        board.style is BoardStyle.HEAPS and board.width > _MAX_STICKS
    )


def text_rows(board: Board) -> list[str]:
    """Return a text board's own lines, or the name and the size of each heap."""
    if board.style is BoardStyle.TEXT:
        return ["".join(row) for row in board.rows]
    sizes = (len(row) - row.count(EMPTY) for row in board.rows)
    return [f"{name} {size}" for name, size in zip(board.row_names, sizes, strict=True)]


def board_size(board: Board) -> tuple[int, int]:
    """Return the width and the height that a board needs."""
    rows_height = _ROW_HEIGHT * len(board.rows) + 6
    if is_drawn_as_text(board):
        return _CHARACTER_WIDTH * max(map(width_of, text_rows(board))) + 8, rows_height
    if board.style is BoardStyle.HEAPS:
        return _STICK_PITCH * board.width + 20, rows_height
    return cell_size(board) * board.width, cell_size(board) * len(board.rows)


def board_shapes(placed: PlacedBoard) -> Iterator[BoardShape]:
    """Yield what lies inside a board's border, from the back to the front."""
    if is_drawn_as_text(placed.board):
        return _text_shapes(placed)
    if placed.board.style is BoardStyle.HEAPS:
        return _heap_shapes(placed)
    return _cell_shapes(placed)


def _row_y(placed: PlacedBoard, row: int) -> float:
    """Return the y of the centre of a row of text or of sticks."""
    first_y = placed.y - _ROW_HEIGHT // 2 * (len(placed.board.rows) - 1)
    return first_y + _ROW_HEIGHT * row


def _text_shapes(placed: PlacedBoard) -> Iterator[BoardShape]:
    for row, text in enumerate(text_rows(placed.board)):
        width = _CHARACTER_WIDTH * width_of(text)
        yield BoardShape(placed.x, _row_y(placed, row), width, _ROW_HEIGHT, fill=None, text=text)


def _heap_shapes(placed: PlacedBoard) -> Iterator[BoardShape]:
    """Yield each heap's name and its sticks. Those that have been taken are grey."""
    board = placed.board
    left = placed.x - placed.width / 2
    for row, (name, sticks) in enumerate(zip(board.row_names, board.rows, strict=True)):
        y = _row_y(placed, row)
        yield BoardShape(left + 8, y, width=10, height=12, fill=None, text=name)
        for column, stick in enumerate(sticks):
            fill = _LIGHT_GREY if stick == EMPTY else _BLACK
            yield BoardShape(left + 19 + _STICK_PITCH * column, y, width=2.4, height=10, fill=fill)


def _cell_shapes(placed: PlacedBoard) -> Iterator[BoardShape]:
    """Yield the squares and the pieces. The squares that the last move changed are shaded."""
    board = placed.board
    side = cell_size(board)
    first_x = placed.x - side * (board.width - 1) / 2
    first_y = placed.y - side * (len(board.rows) - 1) / 2
    for row, pieces in enumerate(board.rows):
        for column, piece in enumerate(pieces):
            x = first_x + side * column
            y = first_y + side * row
            is_changed = (row, column) in board.marked
            if board.style is BoardStyle.GRID:
                fill = _LIGHT_GREY if is_changed else _WHITE
                yield BoardShape(x, y, side, side, fill, has_outline=True, text=piece.strip(EMPTY))
                continue
            if is_changed or is_dark_square(board, row, column):
                yield BoardShape(x, y, side, side, _MID_GREY if is_changed else _LIGHT_GREY)
            if piece != EMPTY:
                yield _disc(board.style, piece, x, y, diameter=side - 1)


def _disc(look: BoardStyle, piece: str, x: float, y: float, diameter: int) -> BoardShape:
    """Return a piece as a black or a white disc, with any letter that tells its kind."""
    if look is BoardStyle.CHESS:
        is_black = piece.islower()
        letter = piece.upper()
    elif look is BoardStyle.CHECKERS:
        is_black = piece.lower() == "b"
        letter = "K" if piece.isupper() else ""
    else:
        is_black = piece == "X"
        letter = piece
    fill = _BLACK if is_black else _WHITE
    return BoardShape(x, y, diameter, diameter, fill, is_round=True, has_outline=True, text=letter)
