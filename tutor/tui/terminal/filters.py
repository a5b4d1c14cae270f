"""Makes what Textual's own widgets draw fit for the terminal, without changing its width."""

from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tutor.system.text import printable, to_ascii

_ASCII_LOOKALIKES = str.maketrans("─━╌▔▁▀▄│┃▏▕▊▎▌▐…αβ", "-------||||||||.ab")


@lru_cache(maxsize=512)
def _ascii_character(character: str) -> str:
    """Return ASCII that stands for a character and takes as many cells."""
    character = character.translate(_ASCII_LOOKALIKES)
    if "\u2500" <= character < "\u2580":  # box drawing
        return "+"
    if "\u2580" <= character <= "\u259f":  # blocks
        return "#"
    width = cell_len(character)
    spelling = to_ascii(character)
    return spelling if len(spelling) == width else "?" * width


def _printable_character(character: str) -> str:
    return character if printable(character) == character else "?" * cell_len(character)


class SafeTextFilter(LineFilter):
    """Replaces control characters, which a text field may hold; and, if asked, all non-ASCII."""

    def __init__(self, is_ascii: bool) -> None:
        super().__init__()
        self._is_ascii = is_ascii

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        """Return the segments with every unsafe character replaced."""
        return [Segment(self._make_safe(text), style) for text, style, _ in segments]

    def _make_safe(self, text: str) -> str:
        if not text.isprintable():
            text = "".join(map(_printable_character, text))
        if self._is_ascii and not text.isascii():
            text = "".join(map(_ascii_character, text))
        return text
