"""What each ink looks like.

Only the terminal's own colours and background are used, so the screen suits light and dark themes
and 16-colour terminals alike. Blue and yellow are left out: each is unreadable on one of the two.
"""

from rich.style import Style

from tutor.drawing.canvas import Ink

_LOOKS = {
    Ink.PLAIN: "",
    Ink.FAINT: "dim",
    Ink.STRONG: "bold",
    Ink.MAX: "cyan",
    Ink.MIN: "magenta",
    Ink.CHANCE: "green",
    Ink.CURRENT: "bold reverse",
    Ink.SELECTED: "bold reverse magenta",
    Ink.CUT: "bold reverse red",
    Ink.BEST: "bold green",
    Ink.ERROR: "bold red",
    Ink.KEY: "bold cyan",
}
_CODES = {"bold": 1, "dim": 2, "reverse": 7, "red": 31, "green": 32, "magenta": 35, "cyan": 36}


def _words(ink: Ink, has_colour: bool) -> list[str]:
    return [word for word in _LOOKS[ink].split() if has_colour or _CODES[word] < 30]


def styles(has_colour: bool) -> list[Style]:
    return [Style.parse(" ".join(_words(ink, has_colour)) or "none") for ink in Ink]


def sequences(has_colour: bool) -> list[str]:
    """The escape sequence that switches to each ink from any other."""
    codes = [[str(_CODES[word]) for word in _words(ink, has_colour)] for ink in Ink]
    return [f"\x1b[{';'.join(['0', *code]) if code else ''}m" for code in codes]
