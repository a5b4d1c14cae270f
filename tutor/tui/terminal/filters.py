"""What Textual's own widgets draw, made fit for the terminal, cell for cell."""

from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tutor.system.text import printable, to_ascii

_LINES = str.maketrans("─━╌▔▁▀▄│┃▏▕▊▎▌▐…αβ", "-------||||||||.ab")


@lru_cache(maxsize=512)
def _in_ascii(character: str) -> str:
    if "\u2500" <= (character := character.translate(_LINES)) <= "\u259f":
        return "+" if character < "\u2580" else "#"
    width, spelled = cell_len(character), to_ascii(character)
    return spelled if len(spelled) == width else "?" * width


class SafeText(LineFilter):
    """No control characters, which a text field may hold; and only ASCII, if that is asked for."""

    def __init__(self, is_ascii: bool) -> None:
        super().__init__()
        self._is_ascii = is_ascii

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self._safe(text), style) for text, style, _ in segments]

    def _safe(self, text: str) -> str:
        if not text.isprintable():
            text = "".join(c if printable(c) == c else "?" * cell_len(c) for c in text)
        return "".join(map(_in_ascii, text)) if self._is_ascii and not text.isascii() else text
