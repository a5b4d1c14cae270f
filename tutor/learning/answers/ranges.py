"""The answer type for an unknown's values: `x <= 3`, `2 < x < 5 or x = 7`, `(3, inf)` or `none`."""

from collections.abc import Iterable, Sequence
from functools import partial

from tutor.algorithms.unknown.intervals import intervals_text, sample_value, union
from tutor.core.panels import Interval
from tutor.core.values import INF, Value, is_finite
from tutor.learning.answers.answer_type import AnswerType, NoMatch
from tutor.learning.answers.numbers import is_close, number_in, with_signs_joined
from tutor.learning.answers.tokens import AnswerToken, Phrases, TokenKind, Tokens, text_at, texts

Ranges = tuple[Interval, ...]

EVERYTHING = Interval(-INF, INF, includes_low=False, includes_high=False)

_LETTER = "the letter"  # the one token that stands for the unknown, however it is spelt
_NONE = ("none", "no", "never", "nothing", "∅")
_ALL = ("all", "any", "always", "every")
_FLIPPED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "="}
_SIGNS_IN_WORDS = {
    "≥": ("at least", "not less than", "no less than", "not lower than", "no lower than"),
    "≤": ("at most", "not more than", "no more than", "not greater than", "no greater than"),
    ">": ("more than", "greater than", "larger than", "bigger than", "above"),
    "<": ("less than", "lower than", "smaller than", "below"),
}
_OR_MORE = ("or more", "or greater", "or higher", "or above")
_OR_LESS = ("or less", "or lower", "or below")


def signs_in_words() -> dict[str, str]:
    """Return the sign that each way of wording a comparison means, such as ≤ for `at most`."""
    meanings = {phrase: sign for sign, phrases in _SIGNS_IN_WORDS.items() for phrase in phrases}
    for strict, loose in (("<", "≤"), (">", "≥")):
        meanings |= {f"{phrase} or equal to": loose for phrase in _SIGNS_IN_WORDS[strict]}
    return meanings | {f"is {phrase}": sign for phrase, sign in meanings.items()}


def _operators() -> Phrases[str]:
    """Return the table that turns each way of writing a comparison or a join into one string."""
    meanings = signs_in_words() | {sign: sign for sign in _FLIPPED}
    meanings |= dict.fromkeys(_OR_MORE, "or more") | dict.fromkeys(_OR_LESS, "or less")
    return Phrases(meanings | {"and": "and"})


_OPERATORS = _operators()
_Item = AnswerToken | str  # a string is an operator


def _split(items: Sequence[_Item], operator: str) -> list[list[_Item]]:
    """Return the groups of items that lie between occurrences of an operator."""
    groups: list[list[_Item]] = [[]]
    for item in items:
        if item == operator:
            groups.append([])
        else:
            groups[-1].append(item)
    return groups


def _intersection(first: Interval, second: Interval) -> Interval:
    low, is_open = max((first.low, not first.includes_low), (second.low, not second.includes_low))
    high, has_high = min((first.high, first.includes_high), (second.high, second.includes_high))
    return Interval(low, high, not is_open, has_high)


def _open_at_infinity(interval: Interval) -> Interval:
    """Return the interval without any infinite end included."""
    return interval._replace(
        includes_low=interval.includes_low and is_finite(interval.low),
        includes_high=interval.includes_high and is_finite(interval.high),
    )


def _not_empty(intervals: Iterable[Interval]) -> list[Interval]:
    """Return those of the intervals that hold some finite value."""
    return [
        interval
        for interval in map(_open_at_infinity, intervals)
        if interval.low < interval.high
        or (interval.low == interval.high and interval.includes_low and interval.includes_high)
    ]


def _half_line(sign: str, end: Value) -> Interval:
    """Return the values x for which `x sign end` is true."""
    is_closed = sign in ("≤", "≥", "=")
    low = -INF if sign in ("<", "≤") else end
    high = INF if sign in (">", "≥") else end
    return Interval(low, high, is_closed, is_closed)


def _parse_comparison(items: Sequence[_Item]) -> Interval:
    """Parse one comparison: `x < 3`, `3 > x`, `< 3`, `3 or less` or `2 < x < 5`."""
    match items:
        case [str(sign), AnswerToken() as end] if sign in _FLIPPED:
            return _half_line(sign, number_in(end))
        case [AnswerToken(text=name), str(sign), AnswerToken() as end] if (
            name == _LETTER and sign in _FLIPPED
        ):
            return _half_line(sign, number_in(end))
        case [AnswerToken() as end, str(sign), AnswerToken(text=name)] if (
            name == _LETTER and sign in _FLIPPED
        ):
            return _half_line(_FLIPPED[sign], number_in(end))
        case [*before, AnswerToken() as end, "or more" | "or less" as direction]:
            subject = [item if isinstance(item, str) else item.text for item in before]
            if subject in ([], [_LETTER, "is"], [_LETTER, "="]):
                return _half_line("≥" if direction == "or more" else "≤", number_in(end))
        case [_, str(), AnswerToken(), str(), _]:
            return _intersection(_parse_comparison(items[:3]), _parse_comparison(items[2:]))
    raise NoMatch


def _parse_interval(items: Sequence[_Item]) -> Interval:
    """Parse one interval: `(2, 5]`, `x in [2, 5]`, or comparisons that are joined by `and`."""
    tokens = [item for item in items if isinstance(item, AnswerToken)]
    if texts(tokens[:2]) in ((_LETTER, "in"), (_LETTER, "∈")):
        tokens = tokens[2:]
    match texts(tokens):
        case ("(" | "[" | "]" as opening, _, "," | ";", _, ")" | "]" | "[" as closing):
            return Interval(
                number_in(tokens[1]), number_in(tokens[3]), opening == "[", closing == "]"
            )
    interval = EVERYTHING
    for comparison in _split(items, "and"):
        interval = _intersection(interval, _parse_comparison(comparison))
    return interval


def _alternatives(tokens: Tokens) -> list[list[AnswerToken]]:
    """Split at each `or` that joins two ranges, unlike those in `3 or more` and `or equal to`."""
    groups: list[list[AnswerToken]] = [[]]
    for index, token in enumerate(tokens):
        phrase = " ".join(texts(tokens[index : index + 2]))
        ends_a_range = phrase in (*_OR_MORE, *_OR_LESS) and text_at(tokens, index + 2) in ("", "or")
        if token.text in ("or", "u", "∪") and not (ends_a_range or phrase == "or equal"):
            groups.append([])
        else:
            groups[-1].append(token)
    return groups


def _parse_ranges(letter: str, tokens: Tokens) -> Ranges:
    """Parse a set of values: `none`, `all`, or intervals that are joined by `or`."""
    letter_token = AnswerToken(_LETTER, letter, TokenKind.WORD, 0, 0)
    tokens = Phrases({letter: letter_token}).replace(tokens)
    words = [text for text in texts(tokens) if text not in (_LETTER, "value", "values", "of")]
    if len(words) == 1 and words[0] in (*_NONE, *_ALL):
        return () if words[0] in _NONE else (EVERYTHING,)
    groups = map(_OPERATORS.replace, _alternatives(with_signs_joined(tokens)))
    return tuple(union(_not_empty(_parse_interval(group) for group in groups)))


def clipped(ranges: Iterable[Interval], domain: Interval) -> Ranges:
    """Return the values of these ranges that an unknown can have."""
    return tuple(_not_empty(_intersection(interval, domain) for interval in ranges))


def _are_same(given: Ranges, right: Ranges) -> bool:
    """Return whether two sets of values are the same. An end may be rounded to two decimals."""
    return len(given) == len(right) and all(
        is_close((mine.low, mine.high), (theirs.low, theirs.high))
        and (mine.includes_low, mine.includes_high) == (theirs.includes_low, theirs.includes_high)
        for mine, theirs in zip(given, right, strict=True)
    )


def _show_ranges(letter: str, domain: Interval, ranges: Ranges) -> str:
    """Return a set of values as a learner would type it."""
    if ranges == (domain,):
        return "all"
    return intervals_text(ranges, letter) if ranges else "none"


def ranges_type(letter: str, domain: Interval = EVERYTHING) -> AnswerType:
    """Return the type of a set of values of an unknown. Those outside its `domain` are ignored."""
    examples = f"{letter} <= 3, 2 < {letter} < 5"
    if domain != EVERYTHING:
        examples = f"{letter} <= 1/3, 0.2 < {letter} < 0.5"
    return AnswerType(
        grammar=lambda tokens: clipped(_parse_ranges(letter, tokens), domain),
        show=partial(_show_ranges, letter, domain),
        same=_are_same,
        noun="a range",
        advice=f"Write it like {examples}, none or all. Join two with `or`.",
        words=(letter, "none", "all"),
        is_mention=lambda token: token.is_number or token.text in _FLIPPED,
    )


def complement(ranges: Ranges) -> Ranges:
    """Return the values that are in none of these ranges."""
    lows = [(-INF, False), *((interval.high, not interval.includes_high) for interval in ranges)]
    highs = [*((interval.low, not interval.includes_low) for interval in ranges), (INF, False)]
    gaps = [
        Interval(low, high, has_low, has_high)
        for (low, has_low), (high, has_high) in zip(lows, highs, strict=True)
    ]
    return tuple(_not_empty(gaps))


def counter_example(first: Ranges, second: Ranges) -> Value:
    """Return a value that is in just one of two answers that differ."""
    differences = (
        _intersection(interval, gap)
        for having, lacking in ((first, second), (second, first))
        for interval in having
        for gap in complement(lacking)
    )
    return sample_value(_not_empty(differences)[0])


def with_other_ends(ranges: Ranges, domain: Interval = EVERYTHING) -> list[Ranges]:
    """Return the ranges with open and closed exchanged at the lower ends, the upper, and both.

    The ends of the `domain` are left as they are.
    """

    def at_low(interval: Interval) -> Interval:
        if interval.low == domain.low:
            return interval
        return interval._replace(includes_low=not interval.includes_low)

    def at_high(interval: Interval) -> Interval:
        if interval.high == domain.high:
            return interval
        return interval._replace(includes_high=not interval.includes_high)

    lower = tuple(map(at_low, ranges))
    return [lower, tuple(map(at_high, ranges)), tuple(map(at_high, lower))]
