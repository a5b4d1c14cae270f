"""A game's board, drawn small with one character for each cell."""

from enum import IntEnum

from tutor.core.frame import Frame
from tutor.core.panels import Playout, find_panel
from tutor.core.tree import NO_NODE, ROOT
from tutor.games.game import EMPTY, Board, BoardStyle, Cell
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.canvas import SPACE, Box, Canvas, Pieces, Style, measure
from tutor.render.terminal.glyphs import Glyphs

CHEQUERED = (BoardStyle.CHESS, BoardStyle.CHECKERS)
# The keys of these tables are the owner of a piece: 0, 1, or None for neither player.
PLAYER_STYLES = {0: Style.MAX, 1: Style.MIN, None: Style.STRONG}
MARKED_PLAYER_STYLES = {0: Style.NEW_MAX, 1: Style.NEW_MIN, None: Style.CURRENT}
_FIGURINES = str.maketrans("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟")
_MAX_DRAWN_HEAP = 12  # a larger heap is given as a number


class PieceInk(IntEnum):
    """What is on a square. Each is how far its style comes after that of the bare square."""

    NONE = 0
    WHITE = 1
    BLACK = 2
    HOLLOW = 3  # a white figurine, which is only an outline


def position_in_focus(
    frame: Frame, chosen: int, played: int | None = None
) -> tuple[PositionTree, int]:
    """Return the tree and the node of the position to draw.

    That is the chosen node, if there is one. Otherwise it is the step's playout after `played`
    moves (or all of them), or else the current node.
    """
    assert isinstance(frame.tree, PositionTree)
    if chosen != NO_NODE:
        return frame.tree, chosen
    if playout := find_panel(frame.presenter.panels(), Playout):
        position = playout.position_after(playout.length if played is None else played)
        assert isinstance(position, PositionTree)
        return position, ROOT
    return frame.tree, ROOT if frame.current == NO_NODE else frame.current


def is_dark_square(cell: Cell) -> bool:
    row, column = cell
    return (row + column) % 2 == 1


def is_white(board: Board, cell: Cell) -> bool:
    """Return whether a square's piece is White's, who is first in chess but not in checkers."""
    return board.owner(cell) == (0 if board.style is BoardStyle.CHESS else 1)


def square_style(cell: Cell, is_lit: bool, ink: PieceInk = PieceInk.NONE) -> Style:
    """Return the style of a chequered board's square, bare or under a piece."""
    if is_lit:
        return Style(Style.LIT + ink)
    return Style((Style.DARK if is_dark_square(cell) else Style.LIGHT) + ink)


def solid_ink(board: Board, cell: Cell) -> PieceInk:
    """Return how to colour a square whose piece, if it has one, is a solid shape or a letter."""
    if board.owner(cell) is None:
        return PieceInk.NONE
    return PieceInk.WHITE if is_white(board, cell) else PieceInk.BLACK


def symbol_ink(board: Board, cell: Cell, glyphs: Glyphs) -> PieceInk:
    """Return how to colour a square that has its `cell_symbol` on it."""
    ink = solid_ink(board, cell)
    is_figurine = board.style is BoardStyle.CHESS and not glyphs.is_ascii
    return PieceInk.HOLLOW if is_figurine and ink is PieceInk.WHITE else ink


def piece_at(board: Board, cell: Cell) -> str:
    row, column = cell
    return board.rows[row][column]


def cell_symbol(board: Board, cell: Cell, glyphs: Glyphs) -> str:
    """Return the character that is drawn for a cell."""
    piece = piece_at(board, cell)
    if piece == EMPTY and board.style is not BoardStyle.TEXT:
        if board.style in CHEQUERED and not is_dark_square(cell):
            return " "
        return EMPTY if glyphs.is_ascii else "·"
    if board.style is BoardStyle.CHESS and not glyphs.is_ascii:
        return piece.translate(_FIGURINES)
    return piece


def _cell_style(board: Board, cell: Cell, glyphs: Glyphs) -> Style:
    owner = board.owner(cell)
    is_marked = cell in board.marked
    if board.style in CHEQUERED:
        return square_style(cell, is_marked, symbol_ink(board, cell, glyphs))
    if piece_at(board, cell) in (EMPTY, " "):
        return Style.SKIPPED if is_marked and board.style is BoardStyle.HEAPS else Style.FAINT
    return MARKED_PLAYER_STYLES[owner] if is_marked else PLAYER_STYLES[owner]


def _row_text(board: Board, row: int, glyphs: Glyphs, is_spaced: bool) -> Pieces:
    """Return one row of a small board."""
    cells = board.rows[row]
    pieces = []
    if board.style is BoardStyle.HEAPS:
        pieces.append((board.row_names[row], Style.FAINT))
        if len(cells) > _MAX_DRAWN_HEAP:
            return [*pieces, (f" {len(cells) - cells.count(EMPTY)}", Style.STRONG)]
    for column in range(len(cells)):
        cell = row, column
        symbol = glyphs.text(cell_symbol(board, cell, glyphs))
        pieces.append((symbol, _cell_style(board, cell, glyphs)))
        if is_spaced and board.style in CHEQUERED:
            pieces.append((" ", square_style(cell, cell in board.marked)))
        elif (
            is_spaced
            and board.style in (BoardStyle.GRID, BoardStyle.DISCS)
            and column < len(cells) - 1
        ):
            pieces.append(SPACE)
    return pieces


def small_board_size(board: Board, glyphs: Glyphs, is_spaced: bool) -> tuple[int, int]:
    """Return the width and the height of a small board, with or without spaces between cells."""
    height = len(board.rows)
    if board.style is BoardStyle.HEAPS:
        return min(board.width, _MAX_DRAWN_HEAP) + 1, height
    widths = (measure(_row_text(board, row, glyphs, is_spaced)) for row in range(height))
    return max(widths, default=1), height


def draw_small_board(
    canvas: Canvas, box: Box, board: Board, is_spaced: bool, is_faded: bool = False
) -> None:
    """Draw as much of a small board as fits in a box."""
    for row in range(min(len(board.rows), box.height)):
        pieces = _row_text(board, row, canvas.glyphs, is_spaced)
        if measure(pieces) > box.width:
            pieces = pieces[: box.width]
        if is_faded:
            pieces = [(text, Style.FAINT) for text, _ in pieces]
        canvas.write(box.x, box.y + row, pieces)
