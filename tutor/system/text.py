"""Small helpers for the text of messages."""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence

# Control characters, line separators, direction overrides, lone surrogates and non-characters.
_UNSAFE_CHARACTERS = (
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_ASCII_SPELLINGS = str.maketrans(
    {
        "α": "alpha", "β": "beta", "∞": "inf", "≤": "<=", "≥": ">=", "›": ">", "·": "-",
        "◀": "<", "▶": ">",
        "×": "*", "…": "...", "→": "->", "←": "<-", "↑": "^", "↓": "v", "≈": "~", "−": "-",
        "–": "-", "—": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "±": "+/-", "█": "#",
        "⌈": "ceil(", "⌉": ")", "⌊": "floor(", "⌋": ")", "▲": "^", "▼": "v", "●": "o", "╳": "X",
        "√": "sqrt", "▆": "#", "▁": ".", "✓": "+", "✗": "!", "△": "^", "▽": "v", "○": "o",
        "◐": "~", "░": ".",
    }
)  # fmt: skip
_PRONOUNS = frozenset(
    ["i", "me", "you", "he", "him", "she", "her", "it", "we", "us", "they", "them", "this", "that"]
)


def printable(text: str) -> str:
    """Return the text as one line, with any character that could steer a terminal replaced."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE_CHARACTERS, lambda match: " " if match[0].isspace() else "?", text)


def to_ascii(text: str) -> str:
    """Return the text with symbols spelled out, accents dropped, and `?` for other characters."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII_SPELLINGS))
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return unaccented.encode("ascii", "replace").decode()


def shorten(text: str, max_length: int = 30) -> str:
    """Return the text, cut short with an ellipsis if it is longer than `max_length`."""
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def quoted(text: str) -> str:
    """Return some of the user's input for an error message: short, printable and in quotes."""
    return f"'{printable(shorten(text))}'"


def listed(words: Sequence[str], total: int | None = None, joiner: str = "and") -> str:
    """Join words as `A, B and C`, or as `A, B and 7 more` if `total` says that there are more."""
    items = list(words)
    if total is not None and total > len(items):
        items.append(f"{total - len(items):,} more")
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def listed_nodes(names: Sequence[str], total: int) -> str:
    """Join nodes' names so that none reads as a pronoun: `G and H`, but `nodes H and I`."""
    if _PRONOUNS.isdisjoint(map(str.casefold, names)):
        return listed(names, total)
    return f"{'node' if total == 1 else 'nodes'} {listed(names, total)}"


def spaced_names(names: Iterable[str]) -> str:
    """Join names with spaces; or with commas, if some name has a space of its own."""
    names = list(names)
    separator = ", " if any(" " in name for name in names) else " "
    return separator.join(names)


def in_columns(
    rows: Sequence[Sequence[str]],
    gap: int = 3,
    measure: Callable[[str], int] = len,
    widest: int = sys.maxsize,
) -> list[str]:
    """Return rows of cells as lines, with each column lined up on the left.

    A cell that measures more than `widest` is not cut, and pushes along the rest of its own row.
    """
    widths = [min(max(map(measure, column)), widest) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = zip(row, widths, strict=True)
        padded = [cell + " " * (width - measure(cell)) for cell, width in cells]
        lines.append((" " * gap).join(padded).rstrip())
    return lines


def ordinal(number: int) -> str:
    """Return `1st`, `2nd`, `3rd`, `11th` and so on."""
    is_teen = number % 100 in (11, 12, 13)
    ending = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun: `1 node`, `1,200 nodes`. The usual plural adds an s."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """Return the known word most like this one, or "" if none reaches `likeness` (0 to 1)."""
    from difflib import get_close_matches  # slow to import, and needed only after a mistake

    return "".join(get_close_matches(word.lower()[:60], list(known), n=1, cutoff=likeness))


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """Return " Did you mean WORD?", to add to a message, or "" if no known word is close."""
    suggestion = nearest(word, known, likeness)
    return f" Did you mean {suggestion}?" if suggestion else ""


def capitalised(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, it lowers no other."""
    return text[:1].upper() + text[1:]
