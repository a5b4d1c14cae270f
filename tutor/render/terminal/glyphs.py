"""The characters that pictures are made of, in Unicode and in ASCII."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tutor.system.text import printable, to_ascii


class Line(IntEnum):
    NONE = 0
    PLAIN = 1
    PATH = 2  # to the current node
    CHOSEN = 3  # from a finished node to its chosen child
    SKIPPED = 4
    BEST = 5  # the line of best play, at the end


_WEIGHTS = "012113"  # by Line


# Keyed by the arms up, down, left and right: 0 none, 1 light, 2 heavy, 3 double.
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
_SHORT_SPELLINGS = str.maketrans({"α": "a", "β": "b"})


@lru_cache(maxsize=2048)
def as_shown(text: str, is_ascii: bool) -> str:
    return to_ascii(printable(text)) if is_ascii else printable(text)


class Glyphs(NamedTuple):
    is_ascii: bool
    across: str  # by Line
    down: str
    reached: str  # a shape for each seat in turn, and the last for chance
    unreached: str
    cut: str
    pointer: str
    left: str
    right: str
    knob: str
    horizon: str
    corners: str  # of a box, clockwise from the top left
    heavy_corners: str
    right_mark: str
    wrong_mark: str

    def text(self, text: str) -> str:
        """Text as it will be shown, so that it can be measured."""
        return as_shown(text, self.is_ascii)

    def shape(self, seat: int | None, is_reached: bool = True) -> str:
        shapes = self.reached if is_reached else self.unreached
        return shapes[-1 if seat is None else seat % (len(shapes) - 1)]

    def tight(self, text: str) -> str:
        """The same where room is short: ASCII writes α and β as a and b."""
        return self.text(text.translate(_SHORT_SPELLINGS) if self.is_ascii else text)

    def junction(self, *arms: Line) -> str:
        """Where lines meet; the arms are up, down, left and right."""
        if self.is_ascii:
            if arms[2] or arms[3]:
                return "#" if Line.PATH in arms or Line.BEST in arms else "+"
            return self.down[arms[1]]
        key = "".join(_WEIGHTS[arm] for arm in arms)
        # Few junctions mix double with light, so show the double arms alone, or else all light.
        options = key, key.replace("1", "0"), key.replace("2", "1").replace("3", "1")
        return next((_JUNCTIONS[option] for option in options if option in _JUNCTIONS), " ")


UNICODE = Glyphs(
    is_ascii=False,
    across=" ─━─╌═",
    down=" │┃│╎║",
    reached="▲▼■◆●",
    unreached="△▽□◇○",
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
    across=" -#-.=",
    down=" |#|:#",
    reached="^v@%o",
    unreached="^v@%o",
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
