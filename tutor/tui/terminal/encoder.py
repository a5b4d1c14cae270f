"""Writes the escape sequences and the text that turn one row of cells into another."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import compress, count, repeat
from operator import attrgetter, is_not, ne, or_
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.style import Style

_ERASE_TO_END_OF_ROW = "\x1b[K"
# These two keep the column, and scroll at the edge of the scrolling region.
_LINE_FEED = "\v"  # unlike a newline, it is sent without a carriage return
_REVERSE_LINE_FEED = "\x1bM"
_NOWHERE = (-1, -1)  # the cursor's place, when that is not known


class Pen(NamedTuple):
    """A style as the terminal's SGR codes. `_make_pen` keeps one object for each pen."""

    attributes: tuple[str, ...]  # bold, reverse and the like
    foreground: str
    background: str
    on_a_space: str  # the codes that make a difference to a space


@cache
def _make_pen(attributes: tuple[str, ...], foreground: str, background: str) -> Pen:
    marks_a_space = not {"4", "7", "9"}.isdisjoint(attributes)  # underline, reverse or strike
    on_a_space = ";".join((*attributes, foreground, background)) if marks_a_space else background
    return Pen(attributes, foreground, background, on_a_space)


PLAIN_PEN = _make_pen((), "", "")


def _colour_code(colour: Color | None, colours: ColorSystem | None, is_foreground: bool) -> str:
    """Return a colour's SGR code, or nothing for the default colour or a terminal without any."""
    if colours is None or colour is None or colour.is_default:
        return ""
    return ";".join(colour.downgrade(colours).get_ansi_codes(is_foreground))


@lru_cache(maxsize=1024)
def pen_for(style: Style | None, colours: ColorSystem | None) -> Pen:
    """Return the pen that draws a style on a terminal with these colours."""
    if style is None:
        return PLAIN_PEN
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
def _pen_change(old: Pen, new: Pen) -> str:
    """Return the escape sequence that changes one pen for another.

    It resets the terminal's style first only if something has to be switched off.
    """
    if new is PLAIN_PEN:
        return "\x1b[m"
    loses_an_attribute = not set(old.attributes) <= set(new.attributes)
    loses_foreground = bool(old.foreground) and not new.foreground
    loses_background = bool(old.background) and not new.background
    codes = []
    if loses_an_attribute or loses_foreground or loses_background:
        codes.append("")  # an empty code is a reset, as 0 is
        old = PLAIN_PEN
    codes += [code for code in new.attributes if code not in old.attributes]
    if new.foreground != old.foreground:
        codes.append(new.foreground)
    if new.background != old.background:
        codes.append(new.background)
    return f"\x1b[{';'.join(codes)}m"


class CellRow(NamedTuple):
    """One row of the screen, which is never changed. A wide character is followed by `""`."""

    cells: list[str]
    pens: list[Pen]


def blank_row(width: int) -> CellRow:
    return CellRow([" "] * width, [PLAIN_PEN] * width)


def rough_cost(old: CellRow, new: CellRow) -> int:
    """Return the bytes of the characters in which the new row differs from the old one."""
    return len("".join(compress(new.cells, map(ne, old.cells, new.cells))).encode())


def _changed_columns(old: CellRow, new: CellRow) -> list[int]:
    """Return the columns in which two rows look different."""
    differs = map(or_, map(ne, old.cells, new.cells), map(is_not, old.pens, new.pens))
    return [
        x
        for x in compress(count(), differs)
        if new.cells[x] != " "
        or old.cells[x] != " "
        or new.pens[x].on_a_space != old.pens[x].on_a_space
    ]


def _end_of_spaces(row: CellRow, start: int) -> int:
    """Return the first column from `start` on that does not hold a space, or the row's width."""
    others = compress(count(start), map(ne, row.cells[start:], repeat(" ")))
    return next(others, len(row.cells))


def _end_of_blanks(row: CellRow, start: int) -> int:
    """Return the first column from `start` on that an erased cell cannot stand for."""
    end = _end_of_spaces(row, start)
    coloured = compress(count(start), map(attrgetter("on_a_space"), row.pens[start:end]))
    return next(coloured, end)


def _trailing_spaces(row: CellRow) -> int:
    text = "".join(row.cells)
    return len(text) - len(text.rstrip(" "))


def _shifted(row: CellRow, x: int, distance: int) -> CellRow:
    """Return a row with all from column `x` on moved to the right, or to the left if negative."""
    cells, pens = row
    blank = blank_row(abs(distance))
    if distance > 0:
        return CellRow(
            cells[:x] + blank.cells + cells[x:-distance], pens[:x] + blank.pens + pens[x:-distance]
        )
    return CellRow(
        cells[:x] + cells[x - distance :] + blank.cells,
        pens[:x] + pens[x - distance :] + blank.pens,
    )


def _row_edits(old: CellRow, new: CellRow, x: int) -> Iterator[tuple[str, CellRow]]:
    """Yield the edits at column `x` that may help, each as its sequence and the row that it leaves.

    One erases the rest of the row. The others slide it, to line up its start or its end.
    """
    room = len(old.cells) - x
    yield _ERASE_TO_END_OF_ROW, _shifted(old, x, -room)
    spare_columns = _trailing_spaces(old)
    by_start = _end_of_spaces(new, x) - _end_of_spaces(old, x)
    by_end = spare_columns - _trailing_spaces(new)
    for distance in {by_start, by_end}:
        if 0 < distance < min(room, spare_columns):
            yield _counted(distance, "@"), _shifted(old, x, distance)
        elif 0 < -distance < room and old.cells[x - distance] != "":
            yield _counted(-distance, "P"), _shifted(old, x, distance)


def _counted(number: int, command: str) -> str:
    """Return the escape sequence that does a command some number of times."""
    return f"\x1b[{command}" if number == 1 else f"\x1b[{number}{command}"


class FrameEncoder:
    """Writes the changes of one frame, and keeps track of the terminal's cursor and pen."""

    def __init__(self, is_vt100: bool) -> None:
        """If `is_vt100` is set, only the escape sequences that a VT100 has are used."""
        self._is_vt100 = is_vt100
        self._output: list[str] = []
        self._pen = PLAIN_PEN
        self._y, self._x = _NOWHERE
        self._has_text_in_row = False

    def finish(self) -> str:
        """Return all that was written. It leaves the terminal with the plain pen."""
        self._use_pen(PLAIN_PEN)
        return "".join(self._output)

    def scroll(self, region: range, distance: int) -> None:
        """Scroll only these rows down, or up if the distance is negative."""
        top = region.start + 1
        if distance > 0:
            feeds = f"\x1b[{top}H" + _REVERSE_LINE_FEED * distance
        else:
            feeds = f"\x1b[{region.stop}H" + _LINE_FEED * -distance
        self._use_pen_for_blanks()
        self._output.append(f"\x1b[{top};{region.stop}r{feeds}\x1b[r")
        self._y, self._x = _NOWHERE

    def write_row(self, y: int, old: CellRow, new: CellRow) -> None:
        """Write what turns the old row into the new one. Rows must come from top to bottom."""
        changed = _changed_columns(old, new)
        if changed and (edited := self._edit_row(y, changed[0], old, new)):
            changed = _changed_columns(edited, new)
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
            self._has_text_in_row = True
            is_wide = x + 1 < len(row) and row[x + 1] == ""
            self._x = done = x + 2 if is_wide else x + 1

    def _edit_row(self, y: int, x: int, old: CellRow, new: CellRow) -> CellRow | None:
        """Erase or slide the row's text from column `x` on, if that leaves less to be written.

        Return the row that the terminal then shows, or None if nothing was done. Only a row that
        ends in a blank is tried, because a border at its end would move too.
        """
        ends_in_a_blank = old.cells[-1] == " " and not old.pens[-1].on_a_space
        if self._is_vt100 or not ends_in_a_blank or "" in (old.cells[x], new.cells[x]):
            return None
        best = None
        least_cost = rough_cost(old, new)
        if least_cost <= len(_ERASE_TO_END_OF_ROW):
            return None
        for sequence, edited in _row_edits(old, new, x):
            cost = len(sequence) + rough_cost(edited, new)
            if cost <= least_cost:
                best = sequence, edited
                least_cost = cost
        if best is None:
            return None
        sequence, edited = best
        self._move_to(y, x, new)
        self._use_pen_for_blanks()
        self._output.append(sequence)
        return edited

    def _erase(self, x: int, row: CellRow, changed: list[int]) -> int:
        """Erase the blanks from column `x` on, if that is shorter than writing spaces.

        Return the column after the erased cells, which is `x` if none was erased.
        """
        if row.cells[x + 1 : x + 2] != [" "]:  # most spaces stand alone, between words
            return x
        end = _end_of_blanks(row, x)
        if end - x <= len(_ERASE_TO_END_OF_ROW):
            return x
        place = bisect_left(changed, end)
        spaces = changed[place - 1] + 1 - x
        if end == len(row.cells):
            sequence = _ERASE_TO_END_OF_ROW
        elif not self._is_vt100:
            sequence = f"\x1b[{spaces}X"
        else:
            return x
        cost = len(sequence)
        if place < len(changed) and changed[place] - (x + spaces) < len("\x1b[9C"):
            cost += len("\x1b[9C")  # erasing leaves the cursor behind, where spaces would not
        if cost >= spaces:
            return x
        self._use_pen_for_blanks()
        self._output.append(sequence)
        return end

    def _move_to(self, y: int, x: int, row: CellRow) -> None:
        """Move the cursor by the shortest way."""
        if y == self._y:
            self._output.append(self._move_along(row, self._x, x))
        else:
            self._output.append(self._move_down(y, x, row))
            self._has_text_in_row = False
        self._y = y
        self._x = x

    def _move_down(self, y: int, x: int, row: CellRow) -> str:
        """Return the shortest way to a cell of a later row.

        The column is given afresh after any text, so that a character whose width the terminal
        measures otherwise spoils only its own row.
        """
        direct = f"\x1b[{y + 1};{x + 1}H" if y else f"\x1b[;{x + 1}H"
        if (self._y, self._x) == _NOWHERE:
            return direct
        if x > 1 and not self._is_vt100:
            relative = _LINE_FEED * (y - self._y)
            if x != self._x or self._has_text_in_row:
                relative += f"\x1b[{x + 1}G"
            return min(relative, direct, key=len)
        relative = "\n" * (y - self._y) + self._move_along(row, 0, x)
        # The terminal's driver adds a carriage return to each newline.
        return relative if len(relative) + y - self._y < len(direct) else direct

    def _move_along(self, row: CellRow, start: int, end: int) -> str:
        """Return the shorter way from one column to a later one: a move, or the cells between."""
        if start == end:
            return ""
        move = _counted(end - start, "C")
        if end - start < len(move) and self._can_retype(row, range(start, end)):
            return "".join(row.cells[start:end])
        return move

    def _can_retype(self, row: CellRow, columns: range) -> bool:
        """Return whether the present pen draws these cells rightly, at one byte a cell."""
        for x in columns:
            cell = row.cells[x]
            if cell == " ":
                if row.pens[x].on_a_space != self._pen.on_a_space:
                    return False
            elif len(cell) != 1 or not cell.isascii() or row.pens[x] is not self._pen:
                return False
        return True

    def _use_pen(self, pen: Pen) -> None:
        if pen is not self._pen:
            self._output.append(_pen_change(self._pen, pen))
            self._pen = pen

    def _use_pen_for_blanks(self) -> None:
        """Drop any background colour, in which some terminals would erase and insert cells."""
        if self._pen.on_a_space:
            self._use_pen(PLAIN_PEN)
