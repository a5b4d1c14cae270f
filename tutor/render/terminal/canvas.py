"""A grid of character cells. Whatever is put on it is plain text: no markup, no controls."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size

from tutor.render.terminal.glyphs import Glyphs, as_shown

# Joiners and variation selectors change a neighbour's width on some terminals and not on others.
_UNSTABLE_CHARACTERS = frozenset("\u200d\ufe0e\ufe0f")
_FIRST_SYMBOL = "\u2600"
_FIRST_EMOJI = "\U0001f000"


class Style(IntEnum):
    """What a cell means. The theme decides what that looks like."""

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
    # A chequered board's squares are light, dark or lit up. Each kind has a style for a bare
    # square, and for one under a solid white piece, a black piece, and a hollow white figurine.
    LIGHT = 16
    LIGHT_WHITE = 17
    LIGHT_BLACK = 18
    LIGHT_HOLLOW = 19
    DARK = 20
    DARK_WHITE = 21
    DARK_BLACK = 22
    DARK_HOLLOW = 23
    LIT = 24
    LIT_WHITE = 25
    LIT_BLACK = 26
    LIT_HOLLOW = 27
    ON_WHITE = 28  # writing on a white piece
    ON_BLACK = 29


Pieces = list[tuple[str, Style]]  # one line of text, in pieces that each have a style
SPACE = (" ", Style.PLAIN)

_STYLES = list(Style)
_STYLE_BYTES = [bytes([style]) for style in Style]
_RUN_OF_ONE_BYTE = re.compile(rb"(.)\1*", re.DOTALL)


class Box(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are just outside it."""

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
    """The cells of one row that can be clicked, and what they stand for."""

    y: int
    columns: range
    number: int  # a node, unless `part` names another kind of thing, such as a step or a tab
    part: str = ""
    action: str = ""  # the name of the action that a button performs


class SavedRow(NamedTuple):
    """A copy of one row of a canvas."""

    cells: list[str]
    styles: bytes
    targets: list[Target]


@lru_cache(maxsize=2048)  # most of a screen is the same as the last one
def cells(text: str) -> tuple[str, ...]:
    """Split text into one string for each cell. The cell after a wide character is empty."""
    if text.isascii() or (max(text) < _FIRST_SYMBOL and _has_only_single_cells(text)):
        return tuple(text)
    result: list[str] = []
    for character in text:
        if character in _UNSTABLE_CHARACTERS:
            continue
        size = get_character_cell_size(character)
        if size:
            result += [character, ""][:size]
        elif result and character < _FIRST_EMOJI:  # an accent joins the letter before it
            letter = -1 if result[-1] else -2
            result[letter] += character
    return tuple(result)


def _has_only_single_cells(text: str) -> bool:
    return all(get_character_cell_size(character) == 1 for character in set(text))


@lru_cache(maxsize=2048)
def _cells_and_styles(
    pieces: tuple[tuple[str, Style], ...], is_ascii: bool
) -> tuple[list[str], bytes]:
    """Return the cells that styled text fills, and the style of each."""
    characters: list[str] = []
    styles = b""
    for text, style in pieces:
        shown = cells(as_shown(text, is_ascii))
        characters += shown
        styles += _STYLE_BYTES[style] * len(shown)
    return characters, styles


@lru_cache(maxsize=4096)
def width_of(text: str) -> int:
    """Return how many cells the text fills."""
    return len(text) if text.isascii() else len(cells(text))


def measure(pieces: Pieces) -> int:
    """Return how many cells the styled text fills."""
    width = 0
    for text, _ in pieces:
        width += width_of(text)
    return width


def wrap(text: str, width: int, measure: Callable[[str], int] = width_of) -> list[str]:
    """Break text into lines at spaces, and inside a word only if it is longer than a line."""
    lines = []
    line = ""
    line_width = 0
    for word in text.split(" "):
        word_width = measure(word)
        if line and line_width + 1 + word_width > width:
            lines.append(line.rstrip())
            line = ""
        while word_width > width:
            word_cells = cells(word)
            splits_wide_character = word_cells[width] == ""
            end = max(1, width - 1 if splits_wide_character else width)
            lines.append("".join(word_cells[:end]))
            word = "".join(word_cells[end:])
            word_width = measure(word)
        if line:
            line = f"{line} {word}"
            line_width += 1 + word_width
        else:
            line = word
            line_width = word_width
    if line or not lines:
        lines.append(line.rstrip())
    return lines


@lru_cache(maxsize=256)  # a panel tries its text in several arrangements
def _wrap_as_shown(text: str, width: int, is_ascii: bool) -> list[str]:
    return wrap(as_shown(text, is_ascii), width)


def _clip(characters: Sequence[str], start: int, end: int) -> list[str]:
    """Return the cells from `start` up to `end`, with a space for any half of a wide character."""
    kept = list(characters[start:end])
    if kept and kept[0] == "":
        kept[0] = " "
    if kept and end < len(characters) and characters[end] == "":
        kept[-1] = " "
    return kept


class Canvas:
    """A grid of characters with a style for each cell, and a list of what can be clicked.

    Whatever is drawn outside the grid is clipped.
    """

    def __init__(self, width: int, height: int, glyphs: Glyphs) -> None:
        self.width = width
        self.height = height
        self.glyphs = glyphs
        self.rows = [[" "] * width for _ in range(height)]
        self.styles = [bytearray(width) for _ in range(height)]  # the Style of each cell
        self.targets: list[Target] = []

    def put(self, x: int, y: int, text: str, style: Style = Style.PLAIN) -> int:
        """Write text in one style, and return the column after it."""
        characters, styles = _cells_and_styles(((text, style),), self.glyphs.is_ascii)
        self._set_cells(x, y, characters, styles)
        return x + len(characters)

    def write(self, x: int, y: int, pieces: Pieces) -> int:
        """Write text whose pieces each have a style, and return the column after it."""
        characters, styles = _cells_and_styles(tuple(pieces), self.glyphs.is_ascii)
        self._set_cells(x, y, characters, styles)
        return x + len(characters)

    def fill_row(
        self, x: int, y: int, character: str, count: int, style: Style = Style.PLAIN
    ) -> None:
        """Fill `count` cells with a character, from (x, y) to the right."""
        self._set_cells(x, y, [character] * count, _STYLE_BYTES[style] * count)

    def fill_column(self, x: int, rows: range, character: str, style: Style = Style.PLAIN) -> None:
        """Fill these rows of column x with a character."""
        if not 0 <= x < self.width:
            return
        for y in range(max(rows.start, 0), min(rows.stop, self.height)):
            row = self.rows[y]
            if row[x] == " ":  # the usual case, which cannot split a wide character
                row[x] = character
                self.styles[y][x] = style
            else:
                self._set_cells(x, y, [character], _STYLE_BYTES[style])

    def _set_cells(self, x: int, y: int, characters: list[str], styles: bytes) -> None:
        if not 0 <= y < self.height:
            return
        end = x + len(characters)
        if x < 0 or end > self.width:
            first = max(-x, 0)
            last = max(self.width - x, 0)
            characters = _clip(characters, first, last)
            styles = styles[first:last]
            x = max(x, 0)
            end = x + len(characters)
        if not characters:
            return
        row = self.rows[y]
        if row[x] == "":  # half of a wide character is never left behind
            row[x - 1] = " "
        if end < self.width and row[end] == "":
            row[end] = " "
        row[x:end] = characters
        self.styles[y][x:end] = styles

    def fit(self, text: str, width: int) -> str:
        """Return text as it will be shown, ending in an ellipsis if it is wider than `width`."""
        text = self.glyphs.text(text)
        if width_of(text) <= width:
            return text
        ellipsis = self.glyphs.text("…")[: max(width, 0)]
        characters = cells(text)
        end = max(width - len(ellipsis), 0)
        if end and characters[end] == "":  # the second half of a wide character
            end -= 1
        return "".join(characters[:end]) + ellipsis

    def fitted(self, pieces: Pieces, width: int) -> Pieces:
        """Return styled text as it will be shown, cut short after a word if it is too wide.

        Only whole words are kept, because part of a number is a wrong number.
        """
        return list(_fit_words(tuple(pieces), width, self.glyphs.is_ascii))

    def wrap(self, text: str, width: int) -> list[str]:
        """Return text as it will be shown, broken into lines of at most `width` cells."""
        return list(_wrap_as_shown(text, width, self.glyphs.is_ascii))

    def centre(self, box: Box, y: int, text: str, style: Style = Style.PLAIN) -> None:
        """Write text on row y, in the middle of the box's columns and cut to fit them."""
        text = self.fit(text, box.width)
        self.put(box.x + (box.width - width_of(text)) // 2, y, text, style)

    def clear(self, box: Box) -> None:
        for y in range(box.y, box.bottom):
            self.fill_row(box.x, y, " ", box.width)

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        """Copy a smaller canvas and its targets onto this one. It must fit."""
        columns = slice(x, x + other.width)
        for number in range(other.height):
            self.rows[y + number][columns] = other.rows[number]
            self.styles[y + number][columns] = other.styles[number]
        self.targets += [
            Target(row + y, range(span.start + x, span.stop + x), number, part, action)
            for row, span, number, part, action in other.targets
        ]

    def save_row(self, y: int) -> SavedRow:
        """Return a copy of row y, with its targets."""
        targets = [target for target in self.targets if target.y == y]
        return SavedRow(self.rows[y].copy(), bytes(self.styles[y]), targets)

    def restore_row(self, y: int, saved: SavedRow) -> None:
        """Put back a row that was saved from row y of a canvas of the same width."""
        self.rows[y][:] = saved.cells
        self.styles[y][:] = saved.styles
        self.targets += saved.targets

    def add_target(self, box: Box, number: int, part: str = "") -> None:
        """Make every cell of a box a target for clicks."""
        columns = range(box.x, box.right)
        self.targets += [Target(y, columns, number, part) for y in range(box.y, box.bottom)]

    def targets_at(self, x: int, y: int) -> list[Target]:
        """Return the targets that cover a cell, the topmost first."""
        return [
            target for target in reversed(self.targets) if target.y == y and x in target.columns
        ]

    def runs(self, y: int) -> Pieces:
        """Return row y as runs of text that each have one style."""
        row = self.rows[y]
        styles = self.styles[y]
        spans = map(re.Match.span, _RUN_OF_ONE_BYTE.finditer(styles))
        return [("".join(row[start:end]), _STYLES[styles[start]]) for start, end in spans]

    def lines(self) -> list[str]:
        """Return the rows as plain text, without trailing spaces."""
        return ["".join(row).rstrip() for row in self.rows]


@lru_cache(maxsize=512)  # most lines of a pane are the same as at the last step
def _fit_words(pieces: tuple[tuple[str, Style], ...], width: int, is_ascii: bool) -> Pieces:
    """Return the whole words of styled text that fit in `width`, and an ellipsis for any rest."""
    shown = [(as_shown(text, is_ascii), style) for text, style in pieces]
    if measure(shown) <= width:
        return shown
    ellipsis = as_shown("…", is_ascii)
    whole_text = "".join(text for text, _ in shown)
    remaining = len(wrap(whole_text, max(width - len(ellipsis) - 1, 1))[0])
    kept = []
    for text, style in shown:
        kept.append((text[:remaining], style))
        remaining = max(0, remaining - len(text))
    return [*kept, (f" {ellipsis}", Style.FAINT)]
