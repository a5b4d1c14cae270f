"""The themes, and what each of a canvas's styles looks like in them."""

from functools import cache

from rich.style import Style as RichStyle
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from tutor.render.terminal.canvas import Style
from tutor.system.environment import has_light_background

# This has only the terminal's own colours and background, so it suits light and dark terminals and
# those of 16 colours alike. Blue and yellow are left out: each is unreadable on one of the two.
TERMINAL_THEME = Theme(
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
PROJECTOR_THEME = Theme(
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
# These are offered first. In each, the faint text and all four colours are easy to read.
RECOMMENDED_THEMES = {
    TERMINAL_THEME.name: "The terminal's own colours.",
    PROJECTOR_THEME.name: "Black on white, for a projector.",
    "textual-dark": "Light on black.",
    "textual-light": "Dark on pale grey.",
    "catppuccin-mocha": "Soft colours on dark blue.",
}
_TEXTUAL_THEMES = [theme for theme in BUILTIN_THEMES.values() if not theme.ansi]
_ALL_THEMES = [TERMINAL_THEME, PROJECTOR_THEME, *_TEXTUAL_THEMES]
THEMES = {
    theme.name: theme
    for theme in sorted(_ALL_THEMES, key=lambda theme: theme.name not in RECOMMENDED_THEMES)
}

# Each is one of Rich's style definitions, once a theme's colours are put in. Cyan is MAX's and
# α's, magenta MIN's and β's, red a cut or a mistake, and green the best move.
_DEFINITIONS = {
    Style.PLAIN: "",
    Style.FAINT: "{faint}",
    Style.STRONG: "bold",
    Style.MAX: "{cyan}",
    Style.MIN: "{magenta}",
    Style.CHANCE: "bold",
    Style.CURRENT: "bold reverse",
    Style.SELECTED: "bold reverse underline",
    Style.CUT: "bold reverse {red}",
    Style.BEST: "bold {green}",
    Style.ERROR: "bold {red}",
    Style.KEY: "bold",
    Style.CHOSEN: "{green}",
    Style.SKIPPED: "{red}",
    Style.NEW_MAX: "bold reverse {cyan}",
    Style.NEW_MIN: "bold reverse {magenta}",
}
# Each kind of square has four styles in a row: bare, and under each kind of piece.
_SQUARES = {Style.LIGHT: "{light_square}", Style.DARK: "{dark_square}", Style.LIT: "{lit_square}"}
_PIECES = ("{marking}", "{white_piece}", "{black_piece}", "{hollow_piece}")
_DEFINITIONS |= {
    Style(square + offset): f"{piece} {background}"
    for square, background in _SQUARES.items()
    for offset, piece in enumerate(_PIECES)
}
_DEFINITIONS |= {Style.ON_WHITE: "{on_white}", Style.ON_BLACK: "{on_black}"}

# A chequered board brings its own background, of mid-tones on which both white and black show.
_ANSI_BOARD = {
    "light_square": "on cyan",
    "dark_square": "on bright_black",
    "lit_square": "on magenta",
    "marking": "black",
    "white_piece": "bold bright_white",
    "black_piece": "black",
    "hollow_piece": "bold bright_white",
    "on_white": "black on bright_white",
    "on_black": "bright_white on black",
}
_WOODEN_BOARD = {
    "light_square": "on #b08a5e",
    "dark_square": "on #87603c",
    "lit_square": "on #5f87af",
    "marking": "#000000",
    "white_piece": "bold #ffffff",
    "black_piece": "#000000",
    "hollow_piece": "bold #ffffff",
    "on_white": "#000000 on #ffffff",
    "on_black": "#ffffff on #000000",
}
# Without colour, whatever would come out in the wrong shade is reversed. Text is light on a dark
# background, so there a solid piece looks white, and a hollow one black.
_REVERSED_ON_DARK = ("black_piece", "hollow_piece", "on_white")
_REVERSED_ON_LIGHT = ("white_piece", "on_black")

# A colour keeps its meaning in every theme, so these go by the theme's lightness alone.
_ANSI_COLOURS = {
    "cyan": "cyan",
    "magenta": "magenta",
    "green": "green",
    "red": "red",
}
_COLOURS_ON_DARK = {
    "cyan": "#5fd7ff",
    "magenta": "#ff87d7",
    "green": "#87d787",
    "red": "#ff6b6b",
}
_COLOURS_ON_LIGHT = {
    "cyan": "#005f87",
    "magenta": "#a3007d",
    "green": "#006400",
    "red": "#c00000",
}


def describe_theme(name: str) -> str:
    """Return a few words about a theme, for the lists that offer it."""
    return RECOMMENDED_THEMES.get(name, "Dark." if THEMES[name].dark else "Light.")


@cache
def rich_styles(theme_name: str, has_colour: bool) -> list[RichStyle]:
    """Return what each of a canvas's styles looks like in a theme, indexed by that style."""
    theme = THEMES[theme_name]
    if theme.ansi:
        base = RichStyle()
        faint = "dim"
        colours = _ANSI_COLOURS
    else:
        variables = theme.to_color_system().generate()
        foreground = Color.parse(variables["foreground"])
        background = Color.parse(variables["background"])
        base = RichStyle(color=foreground.rich_color, bgcolor=background.rich_color)
        faint = background.blend(foreground, 0.66).hex6
        colours = _COLOURS_ON_DARK if theme.dark else _COLOURS_ON_LIGHT
    colours = colours | (_ANSI_BOARD if theme.ansi else _WOODEN_BOARD)
    if not has_colour:
        is_dark = theme.dark and not has_light_background()
        reversed_parts = _REVERSED_ON_DARK if is_dark else _REVERSED_ON_LIGHT
        colours = dict.fromkeys(colours, "") | dict.fromkeys(reversed_parts, "reverse")
    definitions = (_DEFINITIONS[style].format(faint=faint, **colours) for style in Style)
    return [base + RichStyle.parse(definition.strip() or "none") for definition in definitions]
