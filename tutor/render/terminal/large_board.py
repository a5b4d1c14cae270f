"""A board that is drawn as large as its space allows, looks like its game, and can be clicked."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from tutor.games.game import EMPTY, Board, BoardStyle, Cell
from tutor.render.terminal import sprites
from tutor.render.terminal.board import (
    CHEQUERED,
    MARKED_PLAYER_STYLES,
    PLAYER_STYLES,
    cell_symbol,
    draw_small_board,
    is_dark_square,
    is_white,
    piece_at,
    small_board_size,
    solid_ink,
    square_style,
    symbol_ink,
)
from tutor.render.terminal.canvas import Box, Canvas, Style, Target
from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.render.terminal.highlights import CELL

_ROW_STRIDE = 256  # a cell's Target has the number row × _ROW_STRIDE + column
_MAX_CELL_ROWS = 9
_MAX_LETTER_CELL_ROWS = 3  # on a grid whose pieces are plain letters
_HEAP_LABEL_WIDTH = 7  # for a heap's name and size
_MAX_STICK_PITCH = 6  # the columns from one stick of a heap to the next


class CellValue(NamedTuple):
    """The value of the move that is played on a cell."""

    text: str
    style: Style
    abbreviations: Sequence[str] = ()  # from the longest to the shortest

    def shortened(self, width: int) -> str:
        """Return the text if it leaves a gap in `width`, or else the longest form that fits."""
        if len(self.text) < width:
            return self.text
        forms = self.abbreviations or [self.text]
        return next((form for form in forms if len(form) <= width), "")


class Overlay(NamedTuple):
    """What is drawn on a board besides its position."""

    cursor: Cell | None = None
    chosen: Collection[Cell] = ()  # the cells picked so far, of a move that takes several
    next_cells: Collection[Cell] = ()  # the cells that could be picked next
    values: Mapping[Cell, CellValue] = {}
    is_turned: bool = False  # whether the first row is at the bottom


class _BoardSize(NamedTuple):
    """The size of one cell, and of the whole board with its lines and names."""

    cell_width: int
    cell_rows: int
    width: int
    height: int


def cell_of(target: Target) -> Cell:
    """Return the cell of the board that a target stands for."""
    return divmod(target.number, _ROW_STRIDE)


def _add_cell_target(canvas: Canvas, box: Box, cell: Cell) -> None:
    row, column = cell
    canvas.add_target(box, row * _ROW_STRIDE + column, CELL)


def _board_size(board: Board, cell_rows: int) -> _BoardSize:
    """Return the size of a board whose cells are this tall, and look about square."""
    if board.style is BoardStyle.GRID:  # there are lines between its cells
        cell_width = 2 * cell_rows + (3 if cell_rows <= 2 else 2)
        width = board.width * (cell_width + 1) - 1
        height = len(board.rows) * (cell_rows + 1) - 1
        return _BoardSize(cell_width, cell_rows, width, height)
    cell_width = 2 * cell_rows + 1
    width = board.width * cell_width
    height = len(board.rows) * cell_rows
    if board.style is BoardStyle.DISCS:  # it has sides, and rows for values, a base and names
        width += 2
        height += 3
    elif board.row_names:
        width += 2
        height += 1
    return _BoardSize(cell_width, cell_rows, width, height)


def _largest_size(board: Board, max_width: int, max_height: int) -> _BoardSize | None:
    """Return the largest size that fits, or None if none does or the board has no cells to draw."""
    if board.style in (BoardStyle.HEAPS, BoardStyle.TEXT):
        return None
    first_pieces, second_pieces = board.pieces
    has_noughts_and_crosses = first_pieces.startswith("X") and second_pieces.startswith("O")
    has_sprites = board.style is not BoardStyle.GRID or has_noughts_and_crosses
    for cell_rows in range(_MAX_CELL_ROWS if has_sprites else _MAX_LETTER_CELL_ROWS, 0, -1):
        size = _board_size(board, cell_rows)
        if size.width <= max_width and size.height <= max_height:
            return size
    return None


def large_board_width(board: Board, max_width: int, max_height: int) -> int:
    """Return the width of the largest picture that fits, or 0 if a small board would do as well."""
    size = _largest_size(board, max_width, max_height)
    return size.width if size else 0


def draw_large_board(canvas: Canvas, box: Box, board: Board, overlay: Overlay) -> None:
    """Draw a board in the middle of a box. If no large one fits, draw it small."""
    if board.style is BoardStyle.HEAPS:
        _draw_heaps(canvas, box, board, overlay.cursor)
        return
    size = _largest_size(board, box.width, box.height)
    if size:
        width = size.width
        height = size.height
    else:
        width, height = small_board_size(board, canvas.glyphs, is_spaced=True)
    x = box.x + max(0, box.width - width) // 2
    y = box.y + max(0, box.height - height) // 2
    if size:
        _BoardPainter(canvas, Box(x, y, width, height), board, overlay, size).draw()
    else:
        draw_small_board(canvas, Box(x, y, box.right - x, box.bottom - y), board, is_spaced=True)


class _BoardPainter:
    """Draws a board that has cells: a grid, a stand of discs, or chequered squares."""

    def __init__(
        self, canvas: Canvas, box: Box, board: Board, overlay: Overlay, size: _BoardSize
    ) -> None:
        self._canvas = canvas
        self._glyphs = canvas.glyphs
        self._box = box
        self._board = board
        self._overlay = overlay
        self._size = size

    def draw(self) -> None:
        board = self._board
        if board.style is BoardStyle.GRID:
            self._draw_grid_lines()
        elif board.style is BoardStyle.DISCS:
            self._draw_stand()
        for row, cells in enumerate(board.rows):
            for column in range(len(cells)):
                self._draw_cell((row, column))
        for row, name in enumerate(board.row_names):
            self._canvas.put(self._box.x, _middle_row(self._cell_box((row, 0))), name, Style.FAINT)
        for column, name in enumerate(board.column_names):
            box = self._cell_box((0, column))
            self._canvas.centre(box, self._box.bottom - 1, name, Style.FAINT)

    def _cell_box(self, cell: Cell) -> Box:
        """Return the part of the canvas in which a cell is drawn."""
        board = self._board
        size = self._size
        row, column = cell
        if self._overlay.is_turned:
            row = len(board.rows) - 1 - row
            column = board.width - 1 - column
        line_width = 1 if board.style is BoardStyle.GRID else 0
        x = self._box.x + column * (size.cell_width + line_width)
        y = self._box.y + row * (size.cell_rows + line_width)
        if board.style is BoardStyle.DISCS:
            x += 1
            y += 1
        elif board.row_names:
            x += 2
        return Box(x, y, size.cell_width, size.cell_rows)

    def _draw_grid_lines(self) -> None:
        glyphs = self._glyphs
        size = self._size
        columns = self._board.width
        sides = glyphs.down[Line.PLAIN].join([" " * size.cell_width] * columns)
        rule = glyphs.crossing.join([glyphs.across[Line.PLAIN] * size.cell_width] * columns)
        for y in range(size.height):
            is_rule = y % (size.cell_rows + 1) == size.cell_rows
            self._canvas.put(self._box.x, self._box.y + y, rule if is_rule else sides, Style.FAINT)

    def _draw_stand(self) -> None:
        """Draw the stand that holds the discs, with the value of each column's move above it."""
        canvas = self._canvas
        glyphs = self._glyphs
        box = self._box
        base_y = box.bottom - 2
        for x in (box.x, box.right - 1):
            canvas.fill_column(x, range(box.y + 1, base_y), glyphs.down[Line.PLAIN], Style.FAINT)
        _, _, bottom_right, bottom_left = glyphs.corners
        base = bottom_left + glyphs.across[Line.PLAIN] * (box.width - 2) + bottom_right
        canvas.put(box.x, base_y, base, Style.FAINT)
        for column in range(self._board.width):
            whole_column = self._cell_box((0, column))._replace(y=box.y, height=box.height)
            _add_cell_target(canvas, whole_column, (0, column))
        for cell, value in self._overlay.values.items():
            cell_box = self._cell_box(cell)
            canvas.centre(cell_box, box.y, value.shortened(cell_box.width), value.style)

    def _draw_cell(self, cell: Cell) -> None:
        box = self._cell_box(cell)
        if self._board.style in CHEQUERED:
            self._draw_square(box, cell)
        else:
            if piece_at(self._board, cell) == EMPTY:
                self._draw_empty_cell(box, cell)
            else:
                self._draw_piece(box, cell)
            if cell in self._board.marked and cell != self._overlay.cursor:
                self._canvas.put(box.right - 1, box.y, "*", Style.STRONG)
        if cell == self._overlay.cursor:
            self._canvas.put(box.x, _middle_row(box), "[", Style.CURRENT)
            self._canvas.put(box.right - 1, _middle_row(box), "]", Style.CURRENT)
        _add_cell_target(self._canvas, box, cell)

    def _draw_empty_cell(self, box: Box, cell: Cell) -> None:
        """Write a cell's name in its corner, and the value of playing there in its middle.

        A cell of one row has room for only one of them.
        """
        board = self._board
        name = board.cell_names.get(cell, "")
        value = self._overlay.values.get(cell)
        if box.height > 1:
            self._canvas.put(box.x + 1, box.y, name, Style.FAINT)
        if value and board.style is BoardStyle.GRID and len(value.text) <= box.width:
            self._write_in_middle(box, value.text, value.style)
        elif not board.cell_names:
            self._write_in_middle(box, cell_symbol(board, cell, self._glyphs), Style.FAINT)
        elif box.height == 1:
            self._write_in_middle(box, name, Style.FAINT)

    def _draw_piece(self, box: Box, cell: Cell) -> None:
        """Draw a piece on a board that is not chequered."""
        piece = piece_at(self._board, cell)
        style = PLAYER_STYLES[self._board.owner(cell)]
        if self._board.style is BoardStyle.DISCS:
            self._draw_disc(box, cell, style)
        elif box.height > 2 and piece in "XO" and not self._glyphs.is_ascii:
            self._draw_sprite(box, sprites.nought_or_cross(piece, box.width, box.height), style)
        else:
            self._write_in_middle(box, piece, style)

    def _draw_disc(self, box: Box, cell: Cell, style: Style) -> None:
        """Draw a disc with its letter in it, so that it can be told apart without colour."""
        piece = piece_at(self._board, cell)
        if self._glyphs.is_ascii or box.height == 1:
            self._write_in_middle(box, f"({piece})", style)
            return
        if box.height > 2:
            rows = sprites.disc(box.width, box.height)
        elif self._board.style is BoardStyle.DISCS:  # stacked discs need a gap between them
            rows = ["▗▆▆▆▖", "▝███▘"]
        else:
            rows = ["▗███▖", "▝███▘"]
        self._draw_sprite(box, rows, style)
        self._write_in_middle(box, piece, self._style_on_disc(cell))

    def _draw_square(self, box: Box, cell: Cell) -> None:
        """Draw one square of a chequered board, with any piece that is on it."""
        board = self._board
        overlay = self._overlay
        is_ascii = self._glyphs.is_ascii
        if overlay.chosen:
            is_lit = cell in overlay.chosen or cell in overlay.next_cells
        else:
            is_lit = cell in board.marked
        bare_style = square_style(cell, is_lit)
        shade = EMPTY if is_ascii and is_dark_square(cell) else " "
        self._draw_sprite(box, [shade * box.width] * box.height, bare_style)
        name = board.cell_names.get(cell)
        is_empty = piece_at(board, cell) == EMPTY
        if is_empty:
            self._write_in_middle(box, name or cell_symbol(board, cell, self._glyphs), bare_style)
        elif board.style is BoardStyle.CHECKERS:
            self._draw_disc(box, cell, square_style(cell, is_lit, solid_ink(board, cell)))
        else:
            self._draw_chessman(box, cell, is_lit)
        if is_lit:
            self._canvas.put(box.right - 1, box.y, "*", bare_style)
        if name and not is_empty and box.height > 1:  # a move is typed by the names of its squares
            style = bare_style if is_ascii else self._style_on_disc(cell)
            self._canvas.centre(box, _middle_row(box) - 1, name, style)

    def _draw_chessman(self, box: Box, cell: Cell, is_lit: bool) -> None:
        """Draw a chess piece as a picture that fills its square, or else as one character."""
        board = self._board
        if box.height > 2 and not self._glyphs.is_ascii:
            picture = sprites.chessman(piece_at(board, cell), box.width, box.height)
            self._draw_sprite(box, picture, square_style(cell, is_lit, solid_ink(board, cell)))
        else:
            style = square_style(cell, is_lit, symbol_ink(board, cell, self._glyphs))
            self._write_in_middle(box, f" {cell_symbol(board, cell, self._glyphs)} ", style)

    def _style_on_disc(self, cell: Cell) -> Style:
        """Return the style of the writing on a disc."""
        board = self._board
        if board.style is BoardStyle.CHECKERS:
            return Style.ON_WHITE if is_white(board, cell) else Style.ON_BLACK
        return MARKED_PLAYER_STYLES[board.owner(cell)]

    def _write_in_middle(self, box: Box, text: str, style: Style) -> None:
        self._canvas.centre(box, _middle_row(box), text, style)

    def _draw_sprite(self, box: Box, rows: Sequence[str], style: Style) -> None:
        for y, row in enumerate(rows, box.y):
            self._canvas.put(box.x, y, row, style)


def _middle_row(box: Box) -> int:
    return box.y + box.height // 2


def _draw_heaps(canvas: Canvas, box: Box, board: Board, cursor: Cell | None) -> None:
    """Draw each heap as one or more lines of sticks, and shade those that the cursor would take."""
    available = max(1, box.width - _HEAP_LABEL_WIDTH - 1)
    longest = max(board.width, 1)
    pitch = max(1, min(available // longest, _MAX_STICK_PITCH))
    sticks_per_line = available // pitch
    line_counts = [max(1, ceil(len(sticks) / sticks_per_line)) for sticks in board.rows]
    max_line_rows = 5 if box.height < 30 else 8
    line_rows = max(1, min(box.height // sum(line_counts), max_line_rows))  # with a gap under it
    stick_rows = max(1, line_rows - 1)
    x = box.x + (available - min(longest, sticks_per_line) * pitch) // 2 + 1
    y = box.y + max(0, box.height - sum(line_counts) * line_rows + 1) // 2
    for heap, sticks in enumerate(board.rows):
        size = len(sticks) - sticks.count(EMPTY)
        canvas.put(x, y + stick_rows // 2, f"{board.row_names[heap]} {size:>2}", Style.STRONG)
        for place in range(len(sticks)):
            line, column = divmod(place, sticks_per_line)
            stick_x = x + _HEAP_LABEL_WIDTH + column * pitch
            stick_box = Box(stick_x, y + line * line_rows, pitch, stick_rows)
            _draw_stick(canvas, stick_box, board, (heap, place), cursor)
        y += line_counts[heap] * line_rows


def _draw_stick(canvas: Canvas, box: Box, board: Board, cell: Cell, cursor: Cell | None) -> None:
    """Draw a stick at the left of its box, or a dot where one has been taken."""
    _add_cell_target(canvas, box, cell)
    if piece_at(board, cell) == EMPTY:
        style = Style.CURRENT if cell == cursor else Style.FAINT
        canvas.put(box.x, _middle_row(box), cell_symbol(board, cell, canvas.glyphs), style)
        return
    heap, place = cell
    is_picked = False
    if cursor:  # a move takes the stick at the cursor, and all those after it
        cursor_heap, cursor_place = cursor
        is_picked = heap == cursor_heap and place >= cursor_place
    thickness = 2 if box.width > 4 else 1
    stroke = _stick_character(box, is_picked, canvas.glyphs) * thickness
    for y in range(box.y, box.bottom):
        canvas.put(box.x, y, stroke, Style.KEY if is_picked else Style.PLAIN)


def _stick_character(box: Box, is_picked: bool, glyphs: Glyphs) -> str:
    if glyphs.is_ascii:
        return "x" if is_picked else "|"
    if is_picked:
        return "▒"
    return "█" if box.width > 2 and box.height > 1 else "┃"
