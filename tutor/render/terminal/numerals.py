"""Numbers three rows high, for the back of a room."""

_ROWS = (
    "┏━┓ ┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓╺━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫ ┏┛",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛ • ",
)
_SHAPES = {
    **{
        character: tuple(row[3 * at : 3 * at + 3] for row in _ROWS)
        for at, character in enumerate("0123456789?")
    },
    "-": ("  ", "━╸", "  "),
    ".": (" ", " ", "•"),
    "≥": ("╲ ", "╱ ", "─ "),
    "≤": ("╱ ", "╲ ", "─ "),
}
ROWS, WIDEST = 3, 3


def large(text: str) -> list[str]:
    """Any other character stays small, in the middle row."""
    shapes = [_SHAPES.get(character, (" ", character, " ")) for character in text]
    return ["".join(shape[row] for shape in shapes) for row in range(ROWS)]
