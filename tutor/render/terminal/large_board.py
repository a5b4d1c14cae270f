"""A board as large as its room allows, that looks like its game and can be pointed at."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from tutor.games.game import EMPTY, Board, Cell, Look
from tutor.render.terminal import sprites
from tutor.render.terminal.board import (
    CHEQUERED,
    NEW_INKS,
    PLAYER_STYLES,
    draw_small_board,
    on_square,
    small_board_size,
    symbol,
)
from tutor.render.terminal.canvas import Box, Canvas, Style, Target
from tutor.render.terminal.glyphs import Line

CELL = "cell"  # the part of a Target whose number is a row × 256 + a column
_TALLEST = 9  # rows to a cell


class Overlay(NamedTuple):
    cursor: Cell | None = None
    chosen: Collection[Cell] = ()  # so far, of a move
    next_cells: Collection[Cell] = ()  # that could follow those
    values: Mapping[Cell, tuple[str, Style]] = {}
    is_turned: bool = False  # whether the first row is at the bottom


def cell_of(target: Target) -> Cell:
    return divmod(target.number, 256)


class _Fit(NamedTuple):
    columns: int  # of one cell
    rows: int
    width: int  # of it all, with lines and names
    height: int


def _fit(board: Board, rows: int) -> _Fit:
    across, down = board.width, len(board.rows)
    if board.look is Look.GRID:
        columns = 5 if rows == 1 else 2 * rows + 2 + (rows == 2)
        return _Fit(columns, rows, across * (columns + 1) - 1, down * (rows + 1) - 1)
    if board.look is Look.DISCS:
        columns = 3 if rows == 1 else 2 * rows + 1
        return _Fit(columns, rows, across * columns + 2, down * rows + 3)
    columns = 3 if rows == 1 else 2 * rows + 1
    names = bool(board.row_names)
    return _Fit(columns, rows, across * columns + 2 * names, down * rows + names)


def _largest(board: Board, width: int, height: int) -> _Fit | None:
    has_sprites = board.look is not Look.GRID or board.pieces[0][:1] + board.pieces[1][:1] == "XO"
    fits = (_fit(board, rows) for rows in range(_TALLEST if has_sprites else 3, 0, -1))
    return next((fit for fit in fits if fit.width <= width and fit.height <= height), None)


def large_board_width(board: Board, width: int, height: int) -> int:
    """Of the largest picture that fits; 0 if it would be no more than the small one."""
    if board.look in (Look.HEAPS, Look.TEXT):
        return 0
    fit = _largest(board, width, height)
    return fit.width if fit else 0


def draw_large(canvas: Canvas, box: Box, board: Board, overlay: Overlay) -> None:
    """In the middle of the box."""
    if board.look is Look.HEAPS:
        _draw_heaps(canvas, box, board, overlay)
        return
    fit = None if board.look is Look.TEXT else _largest(board, box.width, box.height)
    width, height = fit[2:] if fit else small_board_size(board, canvas.glyphs, True)
    x, y = box.x + max(0, box.width - width) // 2, box.y + max(0, box.height - height) // 2
    if fit:
        _Picture(canvas, Box(x, y, width, height), board, overlay, fit).draw()
    else:
        draw_small_board(canvas, Box(x, y, box.right - x, box.bottom - y), board, True, False)


def _aim(canvas: Canvas, box: Box, cell: Cell) -> None:
    columns, number = range(box.x, box.right), cell[0] * 256 + cell[1]
    canvas.targets += [Target(y, columns, number, CELL) for y in range(box.y, box.bottom)]


class _Picture:
    def __init__(self, canvas: Canvas, box: Box, board: Board, overlay: Overlay, fit: _Fit) -> None:
        self.canvas, self.box, self.board, self.overlay, self.fit = canvas, box, board, overlay, fit
        self.glyphs, self.look = canvas.glyphs, board.look

    def _room(self, cell: Cell) -> Box:
        (row, column), fit, board = cell, self.fit, self.board
        if self.overlay.is_turned:
            row, column = len(board.rows) - 1 - row, board.width - 1 - column
        line = self.look is Look.GRID
        x = self.box.x + (1 if self.look is Look.DISCS else 2 * bool(board.row_names))
        y = self.box.y + (self.look is Look.DISCS)
        return Box(x + column * (fit.columns + line), y + row * (fit.rows + line), *fit[:2])

    def draw(self) -> None:
        if self.look is Look.GRID:
            self._grid_lines()
        elif self.look is Look.DISCS:
            self._stand()
        for row, cells in enumerate(self.board.rows):
            for column in range(len(cells)):
                cell = row, column
                room = self._room(cell)
                (self._square if self.look in CHEQUERED else self._cell)(room, cell)
                _aim(self.canvas, room, cell)
        for row, name in enumerate(self.board.row_names):
            room = self._room((row, 0))
            self.canvas.put(self.box.x, room.y + room.height // 2, name, Style.FAINT)
        for column, name in enumerate(self.board.column_names):
            self.canvas.centre(self._room((0, column)), self.box.bottom - 1, name, Style.FAINT)

    def _grid_lines(self) -> None:
        box, glyphs, fit = self.box, self.glyphs, self.fit
        bars = glyphs.down[Line.PLAIN].join([" " * fit.columns] * self.board.width)
        rule = glyphs.junction(*[Line.PLAIN] * 4).join(
            [glyphs.across[Line.PLAIN] * fit.columns] * self.board.width
        )
        for y in range(box.height):
            is_rule = y % (fit.rows + 1) == fit.rows
            self.canvas.put(box.x, box.y + y, rule if is_rule else bars, Style.FAINT)

    def _stand(self) -> None:
        """Open at the top, where each column's value goes."""
        canvas, box, glyphs = self.canvas, self.box, self.glyphs
        for x in (box.x, box.right - 1):
            canvas.fill_column(
                x, range(box.y + 1, box.bottom - 2), glyphs.down[Line.PLAIN], Style.FAINT
            )
        base = glyphs.corners[3] + glyphs.across[Line.PLAIN] * (box.width - 2) + glyphs.corners[2]
        canvas.put(box.x, box.bottom - 2, base, Style.FAINT)
        for column in range(self.board.width):
            room = self._room((0, column))
            _aim(canvas, room._replace(y=box.y, height=box.height), (0, column))
        for cell, (text, ink) in self.overlay.values.items():
            room = self._room(cell)
            text = (
                text if len(text) < room.width else text.removesuffix("s").replace("lose", "loss")
            )
            canvas.centre(
                room,
                box.y,
                text if len(text) <= room.width else text[0].upper() * text.isalpha(),
                ink,
            )

    def _middle(self, room: Box, text: str, ink: Style) -> None:
        self.canvas.centre(room, room.y + room.height // 2, text, ink)

    def _sprite(self, room: Box, rows: list[str], ink: Style) -> None:
        for y, row in enumerate(rows, room.y):
            self.canvas.put(room.x, y, row, ink)

    def _brackets(self, room: Box, pair: str, ink: Style) -> None:
        for x, bracket in zip((room.x, room.right - 1), pair, strict=True):
            self.canvas.put(x, room.y + room.height // 2, bracket, ink)

    def _disc(self, room: Box, cell: Cell, ink: Style) -> None:
        """Its letter is in it, so that it needs no colour."""
        piece, owner = self.board.rows[cell[0]][cell[1]], self.board.owner(cell)
        if self.glyphs.is_ascii or room.height == 1:
            self._middle(room, f"({piece})", ink)
            return
        top = "▗▆▆▆▖" if self.look is Look.DISCS else "▗███▖"  # stacked discs need a gap
        rows = sprites.round_piece("disc", room.width, room.height)
        self._sprite(room, [top, "▝███▘"] if room.height == 2 else rows, ink)
        self._middle(room, piece, NEW_INKS[owner])

    def _cell(self, room: Box, cell: Cell) -> None:
        board, overlay = self.board, self.overlay
        piece, owner = board.rows[cell[0]][cell[1]], board.owner(cell)
        if piece == EMPTY:
            value, name = overlay.values.get(cell), board.cell_names.get(cell, "")
            if room.height > 1:
                self.canvas.put(room.x + 1, room.y, name, Style.FAINT)
                name = ""
            if value and self.look is Look.GRID and len(value[0]) <= room.width:
                self._middle(room, *value)
            else:
                self._middle(
                    room,
                    name or ("" if board.cell_names else symbol(board, cell, self.glyphs)),
                    Style.FAINT,
                )
        elif self.look is Look.DISCS:
            self._disc(room, cell, PLAYER_STYLES[owner])
        elif room.height > 2 and piece in "XO" and not self.glyphs.is_ascii:
            self._sprite(
                room, sprites.round_piece(piece, room.width, room.height), PLAYER_STYLES[owner]
            )
        else:
            self._middle(room, piece, PLAYER_STYLES[owner])
        if cell == overlay.cursor:
            self._brackets(room, "[]", Style.CURRENT)
        elif cell in board.marked:
            self.canvas.put(room.right - 1, room.y, "*", Style.STRONG)

    def _square(self, room: Box, cell: Cell) -> None:
        canvas, board, overlay, is_ascii = (
            self.canvas,
            self.board,
            self.overlay,
            self.glyphs.is_ascii,
        )
        piece, owner = board.rows[cell[0]][cell[1]], board.owner(cell)
        lit = [*overlay.chosen, *overlay.next_cells] if overlay.chosen else board.marked
        bare, ink = (on_square(board, cell, cell in lit, each) for each in (None, owner))
        shade = EMPTY if is_ascii and sum(cell) % 2 else " "
        self._sprite(room, [shade * room.width] * room.height, bare)
        if piece == EMPTY:
            self._middle(room, board.cell_names.get(cell) or symbol(board, cell, self.glyphs), bare)
        elif self.look is Look.CHECKERS:
            self._disc(room, cell, ink)
        elif room.height > 2 and not is_ascii:
            self._sprite(room, sprites.chessman(piece, room.width, room.height), ink)
            canvas.put(room.x, room.y, piece, bare)
        elif room.height == 2 and not is_ascii:  # a figurine alone is hard to make out
            canvas.centre(room, room.y, symbol(board, cell, self.glyphs), ink)
            self._middle(room, piece, ink)
        else:
            self._middle(room, f" {symbol(board, cell, self.glyphs)} ", ink)
        if cell in lit:
            canvas.put(room.right - 1, room.y, "*", bare)
        if piece != EMPTY and room.height > 1 and cell in board.cell_names:  # to type a move by
            number = bare if is_ascii else NEW_INKS[owner]
            canvas.centre(room, room.y + room.height // 2 - 1, board.cell_names[cell], number)
        if cell == overlay.cursor:
            self._brackets(room, "[]", Style.CURRENT)


def _draw_heaps(canvas: Canvas, box: Box, board: Board, overlay: Overlay) -> None:
    """The cursor picks out all that it would take."""
    label = 7  # columns, for a heap's name and size
    room, longest = max(1, box.width - label - 1), max(board.width, 1)
    pitch = max(1, min(room // longest, 6))
    abreast = room // pitch
    lines = [max(1, -(-len(row) // abreast)) for row in board.rows]
    rows = max(
        1, min(box.height // sum(lines), 5 if box.height < 30 else 8)
    )  # to a line of sticks, with its gap
    height, thickness = max(1, rows - 1), 2 if pitch > 4 else 1
    x = box.x + (room - min(longest, abreast) * pitch) // 2 + 1
    y = box.y + max(0, box.height - sum(lines) * rows + 1) // 2
    stroke = "|" if canvas.glyphs.is_ascii else "█" if pitch > 2 and height > 1 else "┃"
    for heap, sticks in enumerate(board.rows):
        size, cursor = len(sticks) - sticks.count(EMPTY), overlay.cursor
        canvas.put(x, y + height // 2, f"{board.row_names[heap]} {size:>2}", Style.STRONG)
        for place, stick in enumerate(sticks):
            line, column = divmod(place, abreast)
            at = Box(x + label + column * pitch, y + line * rows, pitch, height)
            is_taken = cursor is not None and cursor[0] == heap and cursor[1] <= place
            if stick == EMPTY:
                mark = symbol(board, (heap, place), canvas.glyphs)
                ink = Style.CURRENT if cursor == (heap, place) else Style.FAINT
                canvas.put(at.x, at.y + height // 2, mark, ink)
            else:
                drawn = ("x" if canvas.glyphs.is_ascii else "▒") if is_taken else stroke
                for row in range(at.y, at.bottom):
                    canvas.put(at.x, row, drawn * thickness, Style.KEY if is_taken else Style.PLAIN)
            _aim(canvas, at, (heap, place))
        y += lines[heap] * rows
