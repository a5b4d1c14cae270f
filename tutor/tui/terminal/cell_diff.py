"""Finds few bytes that turn the last screen into the next one. Textual repaints whole rows."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress, count
from operator import is_not, ne, or_
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.style import Style
from textual.strip import Strip

from tutor.render.terminal.canvas import cells

_CLEAR_SCREEN = "\x1b[m\x1b[2J"
_ERASE_TO_END_OF_ROW = "\x1b[K"
_NOWHERE = (-1, -1)  # the cursor's place, when that is not known


class CellGrid(NamedTuple):
    """A rectangle of cells. The cell after a wide character holds an empty string."""

    rows: Sequence[Sequence[str]]
    style_indexes: Sequence[Sequence[int]]  # for each cell, the index of its style in `styles`
    styles: Sequence[Style]


class _Pen(NamedTuple):
    """A style as the terminal's SGR codes. `_make_pen` keeps one object for each pen."""

    attributes: tuple[str, ...]  # bold, reverse and the like
    foreground: str
    background: str
    on_a_space: str  # the codes that make a difference to a space


class _Row(NamedTuple):
    cells: list[str]
    pens: list[_Pen]


@cache
def _make_pen(attributes: tuple[str, ...], foreground: str, background: str) -> _Pen:
    marks_a_space = not {"4", "7", "9"}.isdisjoint(attributes)  # underline, reverse or strike
    on_a_space = ";".join((*attributes, foreground, background)) if marks_a_space else background
    return _Pen(attributes, foreground, background, on_a_space)


_PLAIN = _make_pen((), "", "")


def _colour_code(colour: Color | None, colours: ColorSystem | None, is_foreground: bool) -> str:
    """Return a colour's SGR code, or nothing for the default colour or a terminal without any."""
    if colours is None or colour is None or colour.is_default:
        return ""
    return ";".join(colour.downgrade(colours).get_ansi_codes(is_foreground))


@lru_cache(maxsize=1024)
def _pen_for(style: Style | None, colours: ColorSystem | None) -> _Pen:
    """Return the pen that draws a style on a terminal with these colours."""
    if style is None:
        return _PLAIN
    attributes = {
        "1": style.bold,
        "2": style.dim,
        "3": style.italic,
        "4": style.underline,
        "7": style.reverse,
        "9": style.strike,
    }
    return _make_pen(
        tuple(code for code, is_on in attributes.items() if is_on),
        _colour_code(style.color, colours, is_foreground=True),
        _colour_code(style.bgcolor, colours, is_foreground=False),
    )


@lru_cache(maxsize=1024)
def _pen_change(old: _Pen, new: _Pen) -> str:
    """Return the escape sequence that changes one pen for another.

    It resets the terminal's style first only if something has to be switched off.
    """
    if new is _PLAIN:
        return "\x1b[m"
    loses_an_attribute = not set(old.attributes) <= set(new.attributes)
    loses_foreground = bool(old.foreground) and not new.foreground
    loses_background = bool(old.background) and not new.background
    codes = []
    if loses_an_attribute or loses_foreground or loses_background:
        codes.append("")  # an empty code is a reset, as 0 is
        old = _PLAIN
    codes += [code for code in new.attributes if code not in old.attributes]
    if new.foreground != old.foreground:
        codes.append(new.foreground)
    if new.background != old.background:
        codes.append(new.background)
    return f"\x1b[{';'.join(codes)}m"


def _changed_columns(old: _Row, new: _Row) -> list[int]:
    """Return the columns in which two rows look different."""
    differs = map(or_, map(ne, old.cells, new.cells), map(is_not, old.pens, new.pens))
    return [
        x
        for x in compress(count(), differs)
        if new.cells[x] != " "
        or old.cells[x] != " "
        or new.pens[x].on_a_space != old.pens[x].on_a_space
    ]


def _end_of_blanks(row: _Row, start: int) -> int:
    """Return the first column from `start` on that an erased cell cannot stand for."""
    end = start
    while end < len(row.cells) and row.cells[end] == " " and not row.pens[end].on_a_space:
        end += 1
    return end


def _move_right(columns: int) -> str:
    if columns < 2:
        return "\x1b[C" * columns
    return f"\x1b[{columns}C"


class _Encoder:
    """Writes the changes of one frame, and keeps track of the terminal's cursor and pen."""

    def __init__(self, can_erase_cells: bool) -> None:
        self._can_erase_cells = can_erase_cells
        self._output: list[str] = []
        self._pen = _PLAIN
        self._y, self._x = _NOWHERE

    def finish(self) -> str:
        """Return all that was written. It leaves the terminal with the plain pen."""
        self._use_pen(_PLAIN)
        return "".join(self._output)

    def write_row(self, y: int, old: _Row, new: _Row) -> None:
        """Write what turns the old row into the new one."""
        changed = _changed_columns(old, new)
        row, pens = new
        done = 0  # the columns before this one are right
        for x in changed:
            if x < done:
                continue
            if x and row[x] == "":  # the second half of a wide character
                x -= 1
            if x != self._x or y != self._y:
                self._move_to(y, x, new)
            if row[x] == " ":
                if (done := self._erase(x, new, changed)) > x:
                    continue
                if pens[x].on_a_space != self._pen.on_a_space:
                    self._use_pen(pens[x])
            elif pens[x] is not self._pen:
                self._use_pen(pens[x])
            self._output.append(row[x] or " ")
            is_wide = x + 1 < len(row) and row[x + 1] == ""
            self._x = done = x + 2 if is_wide else x + 1

    def _erase(self, x: int, row: _Row, changed: list[int]) -> int:
        """Erase the blanks from column `x` on, if that is shorter than writing spaces.

        Return the column after the erased cells, which is `x` if none was erased.
        """
        end = _end_of_blanks(row, x)
        if end - x <= len(_ERASE_TO_END_OF_ROW):
            return x
        place = bisect_left(changed, end)
        spaces = changed[place - 1] + 1 - x
        if end == len(row.cells):
            sequence = _ERASE_TO_END_OF_ROW
        elif self._can_erase_cells:
            sequence = f"\x1b[{spaces}X"
        else:
            return x
        cost = len(sequence)
        if place < len(changed) and changed[place] - (x + spaces) < len("\x1b[9C"):
            cost += len("\x1b[9C")  # erasing leaves the cursor behind, where spaces would not
        if cost >= spaces:
            return x
        if self._pen.on_a_space:  # some terminals erase in the pen's background colour
            self._use_pen(_PLAIN)
        self._output.append(sequence)
        return end

    def _move_to(self, y: int, x: int, row: _Row) -> None:
        """Move the cursor by the shortest way.

        The column is given afresh in each row, so that a character whose width the terminal
        measures otherwise spoils only its own row.
        """
        if y == self._y:
            move = _move_right(x - self._x)
            if x - self._x < len(move) and self._can_retype(row, range(self._x, x)):
                move = "".join(row.cells[self._x : x])
        else:
            move = f"\x1b[{y + 1};{x + 1}H"
            if self._y >= 0 and y == self._y + 1:
                by_newline = "\n" + _move_right(x)  # the terminal's driver adds a carriage return
                if len(by_newline) + 1 < len(move):
                    move = by_newline
        self._output.append(move)
        self._y = y
        self._x = x

    def _can_retype(self, row: _Row, columns: range) -> bool:
        """Return whether the present pen draws these cells rightly, at one byte a cell."""
        for x in columns:
            cell = row.cells[x]
            if cell == " ":
                if row.pens[x].on_a_space != self._pen.on_a_space:
                    return False
            elif len(cell) != 1 or not cell.isascii() or row.pens[x] is not self._pen:
                return False
        return True

    def _use_pen(self, pen: _Pen) -> None:
        if pen is not self._pen:
            self._output.append(_pen_change(self._pen, pen))
            self._pen = pen


class CellDiff:
    """Holds the screen that is wanted and the one that the terminal shows."""

    def __init__(self, colours: ColorSystem | None, can_erase_cells: bool) -> None:
        """`can_erase_cells` says whether the terminal has ECH, which a VT100 lacks."""
        self.colours = colours
        self._can_erase_cells = can_erase_cells
        self._width = 0
        self._height = 0
        self._wanted: list[_Row] = []
        self._shown: list[_Row] | None = None  # None while that is not known
        self._touched_rows: set[int] = set()
        self._pen_table: tuple[Sequence[Style], ColorSystem | None, list[_Pen]] = (), None, []

    def _blank_rows(self) -> list[_Row]:
        return [_Row([" "] * self._width, [_PLAIN] * self._width) for _ in range(self._height)]

    def resize(self, width: int, height: int) -> None:
        """Start again with a blank screen, if the size has changed."""
        if (width, height) != (self._width, self._height):
            self._width = width
            self._height = height
            self._wanted = self._blank_rows()
            self.invalidate()

    def invalidate(self) -> None:
        """Forget what the terminal shows, so that the next screen is sent whole."""
        self._shown = None

    def put_strip(self, x: int, y: int, strip: Strip) -> None:
        """Lay one of Textual's strips on the wanted screen."""
        row: list[str] = []
        pens: list[_Pen] = []
        for text, style, _ in strip:
            text_cells = cells(text)
            row += text_cells
            pens += [_pen_for(style, self.colours)] * len(text_cells)
        width = strip.cell_length
        missing = width - len(row)  # Textual and the terminal may measure emoji differently
        self._put(x, y, row[:width] + [" "] * missing, pens[:width] + [_PLAIN] * missing)

    def put_grid(self, x: int, top: int, grid: CellGrid) -> None:
        """Lay a rectangle of cells on the wanted screen."""
        styles, colours, pens = self._pen_table
        if grid.styles is not styles or self.colours != colours:
            pens = [_pen_for(style, self.colours) for style in grid.styles]
            self._pen_table = grid.styles, self.colours, pens
        for y, row, indexes in zip(count(top), grid.rows, grid.style_indexes):
            self._put(x, y, row, [pens[index] for index in indexes])

    def _put(self, x: int, y: int, row: Sequence[str], pens: Sequence[_Pen]) -> None:
        """Lay cells on part of one row, and drop those that lie off the screen."""
        if y < self._height and x < self._width:
            width = min(len(row), self._width - x)
            self._wanted[y].cells[x : x + width] = row[:width]
            self._wanted[y].pens[x : x + width] = pens[:width]
            self._touched_rows.add(y)

    def take_changes(self) -> str:
        """Return the text that makes the terminal show the wanted screen, and take it as sent."""
        prefix = ""
        if self._shown is None:
            prefix = _CLEAR_SCREEN
            self._shown = self._blank_rows()
            self._touched_rows = set(range(self._height))
        encoder = _Encoder(self._can_erase_cells)
        for y in sorted(self._touched_rows):
            wanted = self._wanted[y]
            if wanted != self._shown[y]:
                encoder.write_row(y, self._shown[y], wanted)
                self._shown[y] = _Row(wanted.cells[:], wanted.pens[:])
        self._touched_rows.clear()
        return prefix + encoder.finish()
