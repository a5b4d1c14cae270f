"""Numbers three rows high, for the back of a room."""

DIGIT_ROWS = 3
DIGIT_WIDTH = 3
_DIGIT_PICTURES = (
    "┏━┓ ┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓╺━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫ ┏┛",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛ • ",
)
_SHAPES = {
    **{
        character: tuple(row[DIGIT_WIDTH * index :][:DIGIT_WIDTH] for row in _DIGIT_PICTURES)
        for index, character in enumerate("0123456789?")
    },
    "-": ("  ", "━╸", "  "),
    ".": (" ", " ", "•"),
    "≥": ("╲ ", "╱ ", "─ "),
    "≤": ("╱ ", "╲ ", "─ "),
}


def enlarge(text: str) -> list[str]:
    """Return the three rows of a number in large type. Other characters stay small."""
    shapes = [_SHAPES.get(character, (" ", character, " ")) for character in text]
    return ["".join(shape[row] for shape in shapes) for row in range(DIGIT_ROWS)]
