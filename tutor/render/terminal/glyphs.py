"""The characters that pictures are made of, in Unicode and in ASCII."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tutor.core.node_rules import RULE_SEAT
from tutor.system.text import printable, to_ascii


class Line(IntEnum):
    """The kind of a drawn line. On an edge it shows what the search has done there."""

    NONE = 0
    PLAIN = 1
    PATH = 2  # to the current node
    CHOSEN = 3  # from a finished node to its chosen child
    SKIPPED = 4
    BEST = 5  # the line of best play, at the end
    NEVER_PLAYED = 6  # a node's rule, such as a fixed move, rules it out


_WEIGHTS = "0121131"  # indexed by Line: 0 is no line, 1 light, 2 heavy and 3 double

# Each key holds the weights of the arms that go up, down, left and right.
_JUNCTIONS = {
    entry[:4]: entry[4]
    for entry in """
    0101┌ 0110┐ 1001└ 1010┘ 0111┬ 1011┴ 1101├ 1110┤ 1111┼ 1100│ 0011─
    0202┏ 0220┓ 2002┗ 2020┛ 0122┯ 0221┱ 0212┲ 2021┹ 2012┺ 2011┸ 2200┃ 2100╿
    2211╂ 2111╀ 2121╃ 2112╄ 2201┠ 2210┨ 2102┡ 2120┩ 2101┞ 2110┦ 0022━
    2222╋ 2022┻ 0222┳ 1022┷ 0211┰ 1200╽
    0303╔ 0330╗ 3003╚ 3030╝ 0133╤ 3300║ 3311╫ 3301╟ 3310╢ 0033═
    """.split()  # noqa: SIM905
}
_DIAMOND = 3  # its index among the shapes; a tree with rules never has a fourth player
_SHORT_SPELLINGS = str.maketrans({"α": "a", "β": "b"})


@lru_cache(maxsize=2048)
def as_shown(text: str, is_ascii: bool) -> str:
    """Return text without control characters, and with symbols spelled out if `is_ascii`."""
    return to_ascii(printable(text)) if is_ascii else printable(text)


class Glyphs(NamedTuple):
    """One set of drawing characters: `UNICODE` or `ASCII`."""

    is_ascii: bool
    across: str  # horizontal lines, indexed by Line
    down: str  # vertical lines, indexed by Line
    solid_shapes: str  # a node's shape for each seat in turn, and the last for chance
    hollow_shapes: str  # the same, for a node that the search has not reached
    cut: str
    pointer: str
    left: str
    right: str
    knob: str
    horizon: str  # the line of the depth limit
    corners: Sequence[str]  # of a box, clockwise from the top left
    heavy_corners: Sequence[str]
    right_mark: str
    wrong_mark: str

    def text(self, text: str) -> str:
        """Return text as it will be shown, so that it can be measured."""
        return as_shown(text, self.is_ascii)

    def shape(self, seat: int | None, is_reached: bool = True) -> str:
        """Return the shape of a node at which this seat moves. A seat of None is chance."""
        shapes = self.solid_shapes if is_reached else self.hollow_shapes
        if seat == RULE_SEAT:
            return shapes[_DIAMOND]
        return shapes[-1 if seat is None else seat % (len(shapes) - 1)]

    def tight(self, text: str) -> str:
        """Return text as it will be shown where room is short: ASCII has a and b for α and β."""
        if self.is_ascii:
            text = text.translate(_SHORT_SPELLINGS)
        return as_shown(text, self.is_ascii)

    def junction(self, up: Line, down: Line, left: Line, right: Line) -> str:
        """Return the character in which these four lines meet."""
        arms = up, down, left, right
        if self.is_ascii:
            if left or right:
                return "#" if Line.PATH in arms or Line.BEST in arms else "+"
            return self.down[down]
        key = "".join(_WEIGHTS[arm] for arm in arms)
        # Few junctions mix double with light, so show the double arms alone, or else all light.
        options = key, key.replace("1", "0"), key.replace("2", "1").replace("3", "1")
        return next((_JUNCTIONS[option] for option in options if option in _JUNCTIONS), " ")

    @property
    def crossing(self) -> str:
        """The character in which two plain lines cross."""
        return self.junction(Line.PLAIN, Line.PLAIN, Line.PLAIN, Line.PLAIN)

    @property
    def heavy_bar(self) -> str:
        """The character for the filled part of a progress bar or a number line."""
        return "=" if self.is_ascii else self.across[Line.PATH]


UNICODE = Glyphs(
    is_ascii=False,
    across=" ─━─╌═·",
    down=" │┃│╎║┊",
    solid_shapes="▲▼■◆●",
    hollow_shapes="△▽□◇○",
    cut="╳",
    pointer="▶",
    left="◂",
    right="▸",
    knob="●",
    horizon="┈",
    corners="╭╮╯╰",
    heavy_corners="┏┓┛┗",
    right_mark="✓",
    wrong_mark="✗",
)
ASCII = Glyphs(
    is_ascii=True,
    across=" -#-.=`",
    down=" |#|:#`",
    solid_shapes="^v@%o",
    hollow_shapes="^v@%o",
    cut="X",
    pointer=">",
    left="<",
    right=">",
    knob="O",
    horizon="~",
    corners="++++",
    heavy_corners="####",
    right_mark="+",
    wrong_mark="!",
)
