"""The themes, and what each ink looks like in them."""

from functools import cache

from rich.style import Style as RichStyle
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from tutor.render.terminal.canvas import Style

# Only the terminal's own colours and background, so it suits light and dark terminals and those of
# 16 colours alike. Blue and yellow are left out: each is unreadable on one of the two.
TERMINAL = Theme(
    name="terminal",
    ansi=True,
    primary="ansi_cyan",
    secondary="ansi_magenta",
    accent="ansi_cyan",
    warning="ansi_red",
    error="ansi_red",
    success="ansi_green",
    foreground="ansi_default",
    background="ansi_default",
    surface="ansi_default",
    panel="ansi_default",
    boost="ansi_default",
    variables={"ansi-background": "ansi_default", "ansi-foreground": "ansi_default"},
)
PROJECTOR = Theme(
    name="projector",
    dark=False,
    primary="#005f87",
    secondary="#a3007d",
    accent="#005f87",
    error="#c00000",
    success="#006400",
    foreground="#000000",
    background="#ffffff",
    surface="#ffffff",
    panel="#ffffff",
    text_alpha=1,
)
THEMES = {
    theme.name: theme
    for theme in (TERMINAL, PROJECTOR, *BUILTIN_THEMES.values())
    if theme is TERMINAL or not theme.ansi
}
_ABOUT = {
    TERMINAL.name: "The terminal's own colours.",
    PROJECTOR.name: "Black on white, for a projector.",
}

# Cyan is MAX's and α's, magenta MIN's and β's, red a cut or a mistake, and green the best move.
_LOOKS = {
    Style.PLAIN: "",
    Style.FAINT: "dim",
    Style.STRONG: "bold",
    Style.MAX: "cyan",
    Style.MIN: "magenta",
    Style.CHANCE: "bold",
    Style.CURRENT: "bold reverse",
    Style.SELECTED: "bold reverse underline",
    Style.CUT: "bold reverse red",
    Style.BEST: "bold green",
    Style.ERROR: "bold red",
    Style.KEY: "bold",
    Style.CHOSEN: "green",
    Style.SKIPPED: "red",
    Style.NEW_MAX: "bold reverse cyan",
    Style.NEW_MIN: "bold reverse magenta",
}
for _square in (Style.LIGHT, Style.DARK, Style.LIT):
    for _place, _piece in enumerate(("marking", "bold first", "bold second")):
        _LOOKS[Style(_square + _place)] = f"{_piece} {_square.name}"
# A board brings its own background, so that pieces show on it whatever the terminal's is.
_BOARD_WORDS = ("LIGHT", "DARK", "LIT", "marking", "first", "second")
_ANSI_BOARD = ("on bright_black", "on black", "on blue", "white", "bright_cyan", "bright_magenta")
_DARK_BOARD = ("on #4b505c", "on #262930", "on #2f5680", "#9aa0ac", "#5fd7ff", "#ff87d7")
_LIGHT_BOARD = ("on #f4ecdc", "on #d2bd9a", "on #f3e27c", "#5c4d33", "#005f87", "#a3007d")
# A colour keeps its meaning in every theme, so these go by the theme's lightness alone.
_ON_DARK = {"cyan": "#5fd7ff", "magenta": "#ff87d7", "green": "#87d787", "red": "#ff6b6b"}
_ON_LIGHT = {"cyan": "#005f87", "magenta": "#a3007d", "green": "#006400", "red": "#c00000"}


def about(name: str) -> str:
    return _ABOUT.get(name, "Dark." if THEMES[name].dark else "Light.")


@cache
def ink_styles(name: str, has_colour: bool) -> list[RichStyle]:
    """By Ink."""
    theme, base = THEMES[name], RichStyle()
    words = {} if has_colour else dict.fromkeys(_ON_DARK, "")
    if not theme.ansi:
        colours = theme.to_color_system().generate()
        ink, paper = (Color.parse(colours[key]) for key in ("foreground", "background"))
        base = RichStyle(color=ink.rich_color, bgcolor=paper.rich_color)
        words = {**(_ON_DARK if theme.dark else _ON_LIGHT), "dim": paper.blend(ink, 0.62).hex6}
    board = _ANSI_BOARD if theme.ansi else _DARK_BOARD if theme.dark else _LIGHT_BOARD
    words |= zip(_BOARD_WORDS, board if has_colour else [""] * len(board), strict=True)
    looks = (" ".join(words.get(word, word) for word in _LOOKS[each].split()) for each in Style)
    return [base + RichStyle.parse(look.strip() or "none") for look in looks]
