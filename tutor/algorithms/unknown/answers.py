"""Ranges as learners type them: `x <= 3`, `2 < x < 5 or x = 7`, `(3, inf)`, `none` or `all`."""

import re

from tutor.algorithms.unknown.cases import joined, sample
from tutor.model.values import INF, Value, is_finite
from tutor.practice.answers import plain_text, read_value
from tutor.search.words import Stretch
from tutor.system.errors import TutorError
from tutor.system.text import quoted

EVERYTHING = Stretch(-INF, INF, False, False)
_SPELLINGS = {"≤": "<=", "⩽": "<=", "=<": "<=", "≥": ">=", "⩾": ">=", "=>": ">=", "==": "="}
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}
_IN_WORDS = {
    r"(\S+) or (?:more|greater|higher|above)(?=$| or )": r">= \1",
    r"(\S+) or (?:less|lower|below)(?=$| or )": r"<= \1",
    "at least|not? (?:less|lower) than|(?:more|greater) than or equal to": ">=",
    "at most|not? (?:more|greater) than|(?:less|lower) than or equal to": "<=",
    "(?:more|greater) than|above": ">",
    "(?:less|lower) than|below": "<",
}


def _common(one: Stretch, other: Stretch) -> Stretch:
    low, is_open = max((one.low, not one.has_low), (other.low, not other.has_low))
    high, has_high = min((one.high, one.has_high), (other.high, other.has_high))
    return Stretch(low, high, not is_open, has_high)


def _comparison(left: str, sign: str, right: str, letter: str) -> Stretch:
    if right == letter:
        left, sign, right = right, _FLIPPED[sign], left
    if left not in (letter, ""):
        raise ValueError
    end, is_closed = read_value(right), "=" in sign
    return Stretch(-INF if "<" in sign else end, INF if ">" in sign else end, is_closed, is_closed)


def _stretch(text: str, letter: str) -> Stretch:
    if found := re.fullmatch(
        rf"(?:{letter} (?:in|∈) )?([(\[\]])([^,;]+)[,;]([^,;]+)([)\[\]])", text
    ):
        return Stretch(read_value(found[2]), read_value(found[3]), found[1] == "[", found[4] == "]")
    stretch = EVERYTHING
    for chain in text.split(" and "):
        parts = re.split(r" ?(<=|>=|[<>=]) ?", chain)
        if len(parts) not in (3, 5):
            raise ValueError
        for at in range(0, len(parts) - 1, 2):
            stretch = _common(stretch, _comparison(parts[at], parts[at + 1], parts[at + 2], letter))
    return stretch


def _tidied(stretch: Stretch) -> Stretch:
    return stretch._replace(
        has_low=stretch.has_low and is_finite(stretch.low),
        has_high=stretch.has_high and is_finite(stretch.high),
    )


def _is_something(stretch: Stretch) -> bool:
    return stretch.low < stretch.high or (
        stretch.low == stretch.high and stretch.has_low and stretch.has_high
    )


def read_ranges(letter: str, typed: str) -> tuple[Stretch, ...]:
    text = re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], plain_text(typed))
    for words, signs in _IN_WORDS.items():
        text = re.sub(rf"(?:is )?(?:{words})", signs, text)
    if (word := text.removesuffix(f" {letter}")) in (
        "none",
        "no",
        "never",
        "all",
        "any",
        "always",
        "every",
    ):
        return () if word[0] == "n" else (EVERYTHING,)
    try:
        stretches = [
            _tidied(_stretch(each.strip(), letter)) for each in re.split(r" or | u |∪", text)
        ]
    except (ValueError, TutorError):
        raise TutorError(
            f"{quoted(typed)} is not a range. Write it like {letter} <= 3, 2 < {letter} < 5, "
            "none or all."
        ) from None
    return tuple(joined(filter(_is_something, stretches)))


def complement(stretches: tuple[Stretch, ...]) -> tuple[Stretch, ...]:
    lows = [(-INF, False), *((each.high, not each.has_high) for each in stretches)]
    highs = [*((each.low, not each.has_low) for each in stretches), (INF, False)]
    gaps = (
        _tidied(Stretch(low[0], high[0], low[1], high[1]))
        for low, high in zip(lows, highs, strict=True)
    )
    return tuple(filter(_is_something, gaps))


def told_apart_by(one: tuple[Stretch, ...], other: tuple[Stretch, ...]) -> Value:
    """A value that is in just one of two answers that differ."""
    parts = (
        _common(own, lacking)
        for has, lacks in ((one, other), (other, one))
        for own in has
        for lacking in complement(lacks)
    )
    return sample(next(filter(_is_something, parts)))


def with_other_ends(stretches: tuple[Stretch, ...]) -> list[tuple[Stretch, ...]]:
    """With open and closed exchanged at the lower ends, at the upper, and at both."""
    flips = [(True, False), (False, True), (True, True)]
    return [
        tuple(
            _tidied(each._replace(has_low=each.has_low ^ low, has_high=each.has_high ^ high))
            for each in stretches
        )
        for low, high in flips
    ]
