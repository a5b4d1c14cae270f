"""A grid of character cells. Whatever is put on it is plain text: no markup, no controls."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size

from tutor.render.terminal.glyphs import Glyphs, as_shown

# Joiners and variation selectors change a neighbour's width on some terminals and not on others.
_UNSTABLE = frozenset("\u200d\ufe0e\ufe0f")


class Style(IntEnum):
    """What a cell means. The terminal decides what that looks like."""

    PLAIN = 0
    FAINT = 1
    STRONG = 2
    MAX = 3
    MIN = 4
    CHANCE = 5
    CURRENT = 6
    SELECTED = 7
    CUT = 8
    BEST = 9
    ERROR = 10
    KEY = 11
    CHOSEN = 12
    SKIPPED = 13
    NEW_MAX = 14  # an α that this step changed
    NEW_MIN = 15
    # A chequered board's squares: light, dark or picked out; each bare, or under a player's piece.
    LIGHT, LIGHT_MAX, LIGHT_MIN = 16, 17, 18
    DARK, DARK_MAX, DARK_MIN = 19, 20, 21
    LIT, LIT_MAX, LIT_MIN = 22, 23, 24


Pieces = list[tuple[str, Style]]

_INKS = list(Style)
_INK_BYTES = [bytes([ink]) for ink in Style]
_RUN = re.compile(rb"(.)\1*", re.DOTALL)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height


class Target(NamedTuple):
    """The cells of one row that stand for something."""

    y: int
    columns: range
    number: int  # of a node, unless the part is something else's
    part: str = ""


@lru_cache(maxsize=2048)  # most of a screen is the same as the last one
def cells(text: str) -> tuple[str, ...]:
    """One string a cell; the cell after a wide character is empty."""
    if text.isascii() or (max(text) < "\u2600" and not _has_odd_widths(text)):
        return tuple(text)
    found: list[str] = []
    for character in text:
        size = 0 if character in _UNSTABLE else get_character_cell_size(character)
        if size:
            found += [character, ""][:size]
        elif found and character not in _UNSTABLE and character < "\U0001f000":
            found[-1 if found[-1] else -2] += character
    return tuple(found)


@lru_cache(maxsize=2048)
def _shown_cells(text: str, is_ascii: bool) -> tuple[str, ...]:
    return cells(as_shown(text, is_ascii))


def _has_odd_widths(text: str) -> bool:
    return any(get_character_cell_size(character) != 1 for character in set(text))


@lru_cache(maxsize=4096)
def width_of(text: str) -> int:
    return len(text) if text.isascii() else len(cells(text))


def wrap(text: str, width: int, measure: Callable[[str], int] = width_of) -> list[str]:
    """Break at spaces, and inside a word only where it is longer than a line."""
    lines, line, used = [], "", 0
    for word in text.split(" "):
        size = measure(word)
        if line and used + 1 + size > width:
            lines.append(line.rstrip())
            line, used = "", 0
        while size > width:
            pieces = cells(word)
            cut = max(1, width - (pieces[width] == ""))
            lines.append("".join(pieces[:cut]))
            word = "".join(pieces[cut:])
            size = measure(word)
        line, used = (f"{line} {word}", used + 1 + size) if line else (word, size)
    return [*lines, line.rstrip()] if line or not lines else lines


_wrapped = lru_cache(maxsize=64)(wrap)  # a panel tries its words in several arrangements


def measure(pieces: Pieces) -> int:
    width = 0
    for text, _ in pieces:
        width += width_of(text)
    return width


def _clipped(pieces: Sequence[str], start: int, end: int) -> list[str]:
    kept = list(pieces[max(start, 0) : max(end, 0)])
    if kept and kept[0] == "":
        kept[0] = " "
    if kept and end < len(pieces) and pieces[end] == "":
        kept[-1] = " "
    return kept


class Canvas:
    def __init__(self, width: int, height: int, glyphs: Glyphs) -> None:
        self.width, self.height, self.glyphs = width, height, glyphs
        self.rows = [[" "] * width for _ in range(height)]
        self.inks = [bytearray(width) for _ in range(height)]
        self.targets: list[Target] = []

    def put(self, x: int, y: int, text: str, ink: Style = Style.PLAIN) -> int:
        """Write text, clipped to the canvas, and return the column after it."""
        pieces = _shown_cells(text, self.glyphs.is_ascii)
        self._set(x, y, pieces, ink)
        return x + len(pieces)

    def write(self, x: int, y: int, pieces: Pieces) -> int:
        is_ascii = self.glyphs.is_ascii
        for text, ink in pieces:
            if shown := _shown_cells(text, is_ascii):
                self._set(x, y, shown, ink)
                x += len(shown)
        return x

    def repeat(self, x: int, y: int, character: str, count: int, ink: Style = Style.PLAIN) -> None:
        start = max(x, 0)
        self._set(start, y, [character] * (min(x + count, self.width) - start), ink)

    def column(self, x: int, rows: range, character: str, ink: Style = Style.PLAIN) -> None:
        for y in rows:
            self._set(x, y, (character,), ink)

    def _set(self, x: int, y: int, pieces: Sequence[str], ink: Style) -> None:
        if not 0 <= y < self.height:
            return
        row, end = self.rows[y], x + len(pieces)
        if x < 0 or end > self.width:
            pieces, x = _clipped(pieces, -x, self.width - x), max(x, 0)
            end = x + len(pieces)
        if not pieces:
            return
        if row[x] == "":  # half of a wide character is never left behind
            row[x - 1] = " "
        if end < self.width and row[end] == "":
            row[end] = " "
        row[x:end] = pieces
        self.inks[y][x:end] = _INK_BYTES[ink] * len(pieces)

    def fit(self, text: str, width: int) -> str:
        """Text as it will be shown, ending in an ellipsis if it is wider than `width`."""
        text = self.glyphs.text(text)
        if width_of(text) <= width:
            return text
        dots = self.glyphs.text("…")[: max(width, 0)]
        pieces, keep = cells(text), max(width - len(dots), 0)
        return "".join(pieces[: max(keep - (pieces[keep] == ""), 0)]) + dots

    def fitted(self, pieces: Pieces, width: int) -> Pieces:
        """Whole words only, because part of a number is a wrong number."""
        pieces = [(self.glyphs.text(text), ink) for text, ink in pieces]
        if measure(pieces) <= width:
            return pieces
        dots, kept = self.glyphs.text("…"), []
        left = len(wrap("".join(text for text, _ in pieces), max(width - len(dots) - 1, 1))[0])
        for text, ink in pieces:
            kept.append((text[:left], ink))
            left = max(0, left - len(text))
        return [*kept, (f" {dots}", Style.FAINT)]

    def wrap(self, text: str, width: int) -> list[str]:
        return [*_wrapped(self.glyphs.text(text), width)]

    def centre(self, box: Box, y: int, text: str, ink: Style = Style.PLAIN) -> None:
        text = self.fit(text, box.width)
        self.put(box.x + (box.width - width_of(text)) // 2, y, text, ink)

    def clear(self, box: Box) -> None:
        for y in range(box.y, box.bottom):
            self.repeat(box.x, y, " ", box.width)

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        """Lay a smaller canvas that fits on this one."""
        for number, (row, inks) in enumerate(zip(other.rows, other.inks, strict=True)):
            self.rows[y + number][x : x + other.width] = row
            self.inks[y + number][x : x + other.width] = inks
        self.targets += [
            Target(row + y, range(columns.start + x, columns.stop + x), number, part)
            for row, columns, number, part in other.targets
        ]

    def row(self, y: int) -> "Canvas":
        """A copy of one row."""
        copy = Canvas(self.width, 1, self.glyphs)
        copy.rows, copy.inks = [self.rows[y][:]], [self.inks[y][:]]
        copy.targets = [each._replace(y=0) for each in self.targets if each.y == y]
        return copy

    def targets_at(self, x: int, y: int) -> list[Target]:
        """The topmost first."""
        return [each for each in reversed(self.targets) if each.y == y and x in each.columns]

    def runs(self, y: int) -> Pieces:
        """A row as stretches of one ink."""
        row, inks = self.rows[y], self.inks[y]
        spans = map(re.Match.span, _RUN.finditer(inks))
        return [("".join(row[start:end]), _INKS[inks[start]]) for start, end in spans]

    def lines(self) -> list[str]:
        return ["".join(row).rstrip() for row in self.rows]
