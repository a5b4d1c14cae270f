"""Finds few bytes that turn the last screen into the next one. Textual repaints whole rows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from rich.color import ColorSystem
from rich.style import Style
from textual.strip import Strip

from tutor.render.terminal.canvas import cells
from tutor.tui.terminal.encoder import (
    PLAIN_PEN,
    CellRow,
    FrameEncoder,
    Pen,
    blank_row,
    pen_for,
    rough_cost,
)

_CLEAR_SCREEN = "\x1b[m\x1b[2J"
_SCROLL_COST = 18  # bytes, roughly


class CellGrid(NamedTuple):
    """A rectangle of cells. The diff keeps its rows, so they must not be changed afterwards."""

    rows: Sequence[list[str]]
    style_indexes: Sequence[Sequence[int]]  # for each cell, the index of its style in `styles`
    styles: Sequence[Style]


class _PenTable:
    """The pens for a grid's styles. Most rows have a pattern of styles that was seen lately."""

    def __init__(self, styles: Sequence[Style], colours: ColorSystem | None) -> None:
        self.styles = styles
        self.colours = colours
        pens = [pen_for(style, colours) for style in styles]

        @lru_cache(maxsize=256)
        def pens_for(style_indexes: bytes) -> list[Pen]:
            return [pens[index] for index in style_indexes]

        self.pens_for = pens_for


class _Scroll(NamedTuple):
    """Neighbouring rows that are scrolled together."""

    region: range
    distance: int  # rows down; negative for up

    def applied_to(self, rows: list[CellRow]) -> list[CellRow]:
        """Return what the region of a screen holds after this scroll."""
        blank = blank_row(len(rows[0].cells))
        sources = (y - self.distance for y in self.region)
        return [rows[y] if y in self.region else blank for y in sources]

    def bytes_saved(self, shown: list[CellRow], wanted: list[CellRow]) -> int:
        """Return roughly how many fewer bytes are sent if this scroll is done first."""
        saved = -_SCROLL_COST
        for y, scrolled in zip(self.region, self.applied_to(shown), strict=True):
            saved += rough_cost(shown[y], wanted[y]) - rough_cost(scrolled, wanted[y])
        return saved


def _moved_rows(
    shown: list[CellRow], wanted: list[CellRow], changed: list[int]
) -> dict[int, list[int]]:
    """Return the changed rows whose text is shown at another height, by how far down they move."""
    old_places = {"".join(shown[y].cells): y for y in changed}
    moved: dict[int, list[int]] = {}
    for y in changed:
        text = "".join(wanted[y].cells)
        distance = y - old_places.get(text, y)
        if distance and not text.isspace():
            moved.setdefault(distance, []).append(y)
    return moved


def _find_scroll(shown: list[CellRow], wanted: list[CellRow], changed: list[int]) -> _Scroll | None:
    """Return a scroll that brings moved rows into place, or None if none would save any bytes.

    It takes in the row above them, the row below or both, where those have moved and changed too.
    """
    moved = _moved_rows(shown, wanted, changed)
    if not moved:
        return None
    distance, rows = max(moved.items(), key=lambda item: len(item[1]))
    start = min(rows[0], rows[0] - distance)
    stop = max(rows[-1], rows[-1] - distance) + 1
    scrolls = [
        _Scroll(range(top, bottom), distance)
        for top in (start, max(start - 1, 0))
        for bottom in (stop, min(stop + 1, len(shown)))
    ]
    savings = {scroll: scroll.bytes_saved(shown, wanted) for scroll in scrolls}
    best = max(savings, key=savings.__getitem__)
    return best if savings[best] > 0 else None


class CellDiff:
    """Holds the screen that is wanted and the one that the terminal shows."""

    def __init__(self, colours: ColorSystem | None, is_vt100: bool) -> None:
        """If `is_vt100` is set, only the escape sequences that a VT100 has are used."""
        self.colours = colours
        self._is_vt100 = is_vt100
        self._width = 0
        self._height = 0
        self._wanted: list[CellRow] = []
        self._shown: list[CellRow] | None = None  # None while that is not known
        self._touched_rows: set[int] = set()
        self._pen_table = _PenTable((), colours)

    def _blank_rows(self) -> list[CellRow]:
        return [blank_row(self._width) for _ in range(self._height)]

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
        pens: list[Pen] = []
        for text, style, _ in strip:
            text_cells = cells(text)
            row += text_cells
            pens += [pen_for(style, self.colours)] * len(text_cells)
        width = strip.cell_length
        missing = width - len(row)  # Textual and the terminal may measure emoji differently
        self._put(x, y, row[:width] + [" "] * missing, pens[:width] + [PLAIN_PEN] * missing)

    def put_grid(self, x: int, top: int, grid: CellGrid) -> None:
        """Lay a rectangle of cells on the wanted screen."""
        if grid.styles is not self._pen_table.styles or self.colours != self._pen_table.colours:
            self._pen_table = _PenTable(grid.styles, self.colours)
        for y, row, indexes in zip(count(top), grid.rows, grid.style_indexes):
            self._put(x, y, row, self._pen_table.pens_for(bytes(indexes)))

    def _put(self, x: int, y: int, row: list[str], pens: list[Pen]) -> None:
        """Lay cells on part of one row, and drop those that lie off the screen."""
        if y >= self._height or x >= self._width:
            return
        if len(row) == self._width and x == 0:
            self._wanted[y] = CellRow(row, pens)
        else:
            old = self._wanted[y]
            end = x + len(row)
            self._wanted[y] = CellRow(
                (old.cells[:x] + row + old.cells[end:])[: self._width],
                (old.pens[:x] + pens + old.pens[end:])[: self._width],
            )
        self._touched_rows.add(y)

    def take_changes(self) -> str:
        """Return the text that makes the terminal show the wanted screen, and take it as sent."""
        prefix = ""
        if self._shown is None:
            prefix = _CLEAR_SCREEN
            self._shown = self._blank_rows()
            self._touched_rows = set(range(self._height))
        shown = self._shown
        changed_rows = [y for y in sorted(self._touched_rows) if self._wanted[y] != shown[y]]
        self._touched_rows.clear()
        encoder = FrameEncoder(self._is_vt100)
        if scroll := _find_scroll(shown, self._wanted, changed_rows):
            encoder.scroll(scroll.region, scroll.distance)
            shown[scroll.region.start : scroll.region.stop] = scroll.applied_to(shown)
            changed_rows = sorted({*changed_rows, *scroll.region})
        for y in changed_rows:
            encoder.write_row(y, shown[y], self._wanted[y])
            shown[y] = self._wanted[y]
        return prefix + encoder.finish()
