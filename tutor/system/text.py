"""Small helpers for words that reach a person."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Control characters, line separators, direction overrides, lone surrogates and non-characters.
_UNSAFE = (
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_SPELLED = str.maketrans(
    {
        "α": "alpha", "β": "beta", "∞": "inf", "≤": "<=", "≥": ">=", "›": ">", "·": "-",
        "×": "*", "…": "...", "→": "->", "←": "<-", "↑": "^", "↓": "v", "≈": "~", "−": "-",
        "–": "-", "—": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "±": "+/-", "█": "#",
        "⌈": "ceil(", "⌉": ")", "⌊": "floor(", "⌋": ")", "▲": "^", "▼": "v", "●": "o", "╳": "X",
        "√": "sqrt", "▆": "#", "▁": ".", "✓": "+", "✗": "!",
    }
)  # fmt: skip
_PRONOUNS = frozenset(
    ["i", "me", "you", "he", "him", "she", "her", "it", "we", "us", "they", "them", "this", "that"]
)


def printable(text: str) -> str:
    """One line of text that cannot steer a terminal."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: " " if found[0].isspace() else "?", text)


def to_ascii(text: str) -> str:
    """Spell symbols out, drop accents, and put `?` for what is left."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_SPELLED))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "replace").decode()


def shorten(text: str, most: int = 30) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str) -> str:
    """A piece of the user's input, fit for an error message."""
    return f"'{printable(shorten(text))}'"


def listed(words: Sequence[str], total: int | None = None, joiner: str = "and") -> str:
    """`A, B and C`; where `total` says there are more, `A, B and 7 more`."""
    parts = list(words)
    if total is not None and total > len(parts):
        parts.append(f"{total - len(parts):,} more")
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} {joiner} {parts[-1]}"


def in_a_sentence(names: Sequence[str], total: int) -> str:
    """Nodes' names, listed so that none reads as a pronoun: `G and H`, but `nodes H and I`."""
    if _PRONOUNS.isdisjoint(map(str.casefold, names)):
        return listed(names, total)
    return f"{'node' if total == 1 else 'nodes'} {listed(names, total)}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    from difflib import get_close_matches

    return "".join(get_close_matches(word.lower()[:60], list(known), n=1, cutoff=likeness))


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence that suggests the nearest known word, or nothing."""
    near = nearest(word, known, likeness)
    return f" Did you mean {near}?" if near else ""


def capitalised(words: str) -> str:
    """Only the first letter changes, so names keep their case."""
    return words[:1].upper() + words[1:]
