"""The answer types that are made of numbers.

Any of them may follow its working, as in `min(4, 6) = 4` or `13/37 -> 14/38`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from tutor.core.steps import Bound
from tutor.core.values import Utilities, Value, is_finite, parse_value, show, show_ascii
from tutor.explain import phrases
from tutor.formats.labels import read_score
from tutor.learning.answers.answer_type import AnswerType, NoMatch
from tutor.learning.answers.tokens import (
    CLOSING,
    OPENING,
    RELATIONS,
    AnswerToken,
    Phrases,
    Tokens,
    normalize,
    text_at,
    texts,
    tokenize,
    without_brackets,
)

Window = tuple[Value, Value]

NOT_VISITED = "x"
_HALF_A_HUNDREDTH = Fraction(1, 200)
_A_HUNDREDTH = 0.0101  # with room for the error of a float
_RESULT_SIGNS = ("=", "->", "≈")
_MATH_WORDS = ("min", "max", "sqrt", "ln", "log", "x", "v", "value")
_SEPARATORS = (",", ";")
_BOUND_NAMES = {"α": "α", "a": "α", "β": "β", "b": "β"}
_AT_MOST = ("at most", "≤", "<")
_AT_LEAST = ("at least", "≥", ">")
# These may stand before the number in any answer, as in `at most 4`.
_BOUND_PREFIXES = Phrases(
    {
        **dict.fromkeys((*_AT_MOST, "not more than", "no more than"), Bound.UPPER),
        **dict.fromkeys((*_AT_LEAST, "not less than", "no less than"), Bound.LOWER),
    }
)
_NOT_VISITED_WORDS = Phrases(
    dict.fromkeys(
        (
            *("x", "xx", "xxx", "×", "✗", "-", "--", "/", "na", "n/a", "cut", "cut off"),
            *("prune", "pruned", "skip", "skipped", "unvisited", "never", "never visited"),
            *("not visited", "not reached", "never reached", "not evaluated", "not explored"),
        ),
        None,
    )
)


def is_close(given: Any, right: Any) -> bool:
    """Return whether an answer is right, allowing 0.33 for 1/3 and 0.13 for 0.125."""
    if isinstance(right, tuple):
        return len(given) == len(right) and all(map(is_close, given, right))
    if given == right:
        return True
    if given is None or not isinstance(right, Fraction) or 100 % right.denominator == 0:
        return False
    return bool(right - _HALF_A_HUNDREDTH <= given <= right + _HALF_A_HUNDREDTH)


def with_signs_joined(tokens: Tokens) -> list[AnswerToken]:
    """Join a sign that stands apart to the next number, unless it could be a subtraction."""
    joined: list[AnswerToken] = []
    for token in tokens:
        sign = text_at(joined, len(joined) - 1)
        follows_a_term = len(joined) > 1 and (joined[-2].is_number or joined[-2].text in CLOSING)
        is_unsigned = token.is_number and token.text[0] not in "+-"
        if is_unsigned and sign in ("-", "+") and not follows_a_term:
            token = token._replace(text=sign + token.text, start=joined.pop().start)
        joined.append(token)
    return joined


def number_in(token: AnswerToken) -> Value:
    """Return the number that a token spells. Raise NoMatch if it is not a number."""
    if not token.is_number:
        raise NoMatch
    return parse_value(token.text.replace("oo", "inf"))


def _after_the_working(tokens: Tokens) -> Tokens:
    """Return what follows the last `=` or arrow, if only arithmetic comes before it."""
    start = 0
    for index, token in enumerate(tokens):
        if token.is_bracketed:
            continue
        if token.text in _RESULT_SIGNS:
            start = index + 1
        elif token.is_word or token.text == "#":
            begins_a_clause = text_at(tokens, index - 1) in _SEPARATORS
            if begins_a_clause or token.text not in _MATH_WORDS:
                break
    return with_signs_joined(tokens[start:])


def split_named_bounds(tokens: Tokens) -> tuple[list[AnswerToken], list[tuple[str, AnswerToken]]]:
    """Separate each `α = 4` or `b=inf` from the other tokens. Return those, and the bounds."""
    tokens = with_signs_joined(tokens)
    others: list[AnswerToken] = []
    bounds = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        number_index = index + 2 if text_at(tokens, index + 1) in ("=", ":") else index + 1
        is_name = token.text in _BOUND_NAMES and token.typed not in ("A", "B")
        if is_name and number_index < len(tokens) and tokens[number_index].is_number:
            bounds.append((_BOUND_NAMES[token.text], tokens[number_index]))
            index = number_index + 1
        else:
            others.append(token)
            index += 1
    if bounds:
        others = _without_leftover_punctuation(others)
    return others, bounds


def _without_leftover_punctuation(tokens: list[AnswerToken]) -> list[AnswerToken]:
    """Return the tokens without brackets that hold nothing, or separators at either end."""
    if not any(token.is_bracketed and not token.is_symbol for token in tokens):
        tokens = [token for token in tokens if not token.is_bracketed]
    while tokens and tokens[-1].text in _SEPARATORS:
        tokens = tokens[:-1]
    while tokens and tokens[0].text in _SEPARATORS:
        tokens = tokens[1:]
    return tokens


def number_list(tokens: Tokens) -> list[AnswerToken]:
    """Return the numbers of `1 6`, `1, 6` or `(1; 6)`. Raise NoMatch for anything else."""
    inside = without_brackets(with_signs_joined(tokens))
    numbers = [token for token in inside if token.text not in _SEPARATORS]
    if not all(token.is_number for token in numbers):
        raise NoMatch
    return numbers


def split_trailing_pair(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Separate a final `[3, inf]`, which is not the working of a min or a max, from the rest."""
    pair = tokens[-5:]
    is_pair = (
        len(pair) == 5
        and pair[0].text in OPENING
        and pair[1].is_number
        and pair[2].text in (*_SEPARATORS, "..")
        and pair[3].is_number
        and pair[4].text in CLOSING
    )
    if is_pair and text_at(tokens, len(tokens) - 6) not in _MATH_WORDS:
        return tokens[:-5], [pair[1], pair[3]]
    return tokens, []


def _bound_in_interval(low: Value, high: Value) -> Value:
    """Return the number that an interval stands for: [-∞, 2] is at most 2, and [3, 3] is 3.

    Textbooks write bounds in this way. Raise NoMatch for any other interval.
    """
    ends = {end for end in (low, high) if is_finite(end)} or {low, high}
    if len(ends) != 1 or low > high:
        raise NoMatch
    return ends.pop()


def _parse_number(tokens: Tokens) -> Value:
    """Parse one number. It may be written as a bound, and have α and β beside it."""
    tokens = _after_the_working(split_named_bounds(tokens)[0])
    tokens, pair = split_trailing_pair(tokens)
    if pair and not tokens:
        return _bound_in_interval(*map(number_in, pair))
    tokens = without_brackets(tokens)
    if text_at(tokens, 0) == "v":
        tokens = tokens[1:]
    if claim := _BOUND_PREFIXES.match(tokens, 0):
        tokens = tokens[claim.end :]
    if len(tokens) == 1:
        return number_in(tokens[0])
    has_decimal_comma = (
        len(tokens) == 3
        and tokens[0].is_number
        and tokens[1].text == ","
        and tokens[2].text.isdecimal()
        and tokens[0].end + 1 == tokens[2].start
    )
    if has_decimal_comma and tokens[0].text.lstrip("+-").isdecimal():
        return parse_value(f"{tokens[0].text}.{tokens[2].text}")
    raise NoMatch


def _parse_node_value(tokens: Tokens) -> Value | None:
    """Parse a node's value. Return None for a word that means "never visited"."""
    inside = without_brackets(tokens)
    match = _NOT_VISITED_WORDS.match(inside, 0)
    if match and match.end == len(inside):
        return None
    return _parse_number(tokens)


def claimed_bound(text: str) -> Bound | None:
    """Return the kind of bound that an answer such as `<= 2` begins by claiming."""
    match = _BOUND_PREFIXES.match(tokenize(normalize(text)), 0)
    return match.meaning if match else None


def _parse_numbers(count: int, tokens: Tokens) -> Utilities:
    """Parse exactly `count` numbers, which may follow their working."""
    numbers = number_list(_after_the_working(tokens))
    if len(numbers) != count:
        raise NoMatch
    return tuple(map(number_in, numbers))


def _parse_interval(tokens: Tokens) -> Utilities:
    """Parse an interval: `[2, 7]`, `2 to 7`, `between 2 and 7` or `2 ≤ A ≤ 7`."""
    tokens = _after_the_working(tokens)
    if text_at(tokens, 0) in ("between", "from"):
        tokens = tokens[1:]
    inside = without_brackets(tokens)
    between = texts(inside[1:-1])
    is_chain = len(between) == 3 and {between[0], between[2]} <= {"<", "≤"}
    if is_chain or between in (("to",), ("and",), ("-",), ("..",)):
        return number_in(inside[0]), number_in(inside[-1])
    return _parse_numbers(2, tokens)


def _parse_window(current: Window | None, tokens: Tokens) -> Utilities:
    """Parse α and β, in order or by name. One that is not named is taken from `current`."""
    others, named = split_named_bounds([token._replace(typed=token.text) for token in tokens])
    if not named:
        return _parse_numbers(2, tokens)
    bounds = dict(zip("αβ", current or (), strict=False))
    bounds |= {name: number_in(number) for name, number in named}
    is_repeated = len(dict(named)) < len(named)
    if is_repeated or len(bounds) < 2 or set(texts(others)) - {"and", *_SEPARATORS}:
        raise NoMatch
    return bounds["α"], bounds["β"]


def _parse_counts(tokens: Tokens) -> tuple[Value, int]:
    """Parse an MCTS node's reward and visits, such as `27/35`."""
    tokens = without_brackets(_after_the_working(tokens))
    if texts(tokens[1:2]) not in ((), ("/",), (",",)) or len(tokens) not in (1, 3):
        raise NoMatch
    text = "".join(texts(tokens)).replace(",", ".")
    if "/" not in text or not tokens[0].is_number:
        raise NoMatch
    score = read_score(text)
    return score.total, score.visits


def _is_within_a_hundredth(given: Value, right: Value) -> bool:
    return abs(float(given) - float(right)) <= _A_HUNDREDTH


def _in_decimals(value: Value) -> str:
    """Return a value as text, with two decimals if it would otherwise be a fraction."""
    return f"{float(value):.2f}" if "/" in show_ascii(value) else show_ascii(value)


NUMBER = AnswerType(
    grammar=_parse_number,
    show=show_ascii,
    display=phrases.exact_and_decimal,
    same=is_close,
    noun="a number",
    advice="Write it like 3, -2.5 or inf.",
    field_label="value:",
    words=("min", "max", "inf"),
)
NODE_VALUE = replace(
    NUMBER,
    grammar=_parse_node_value,
    show=lambda value: NOT_VISITED if value is None else show_ascii(value),
    display=None,
)
SCORE = replace(
    NUMBER,
    grammar=lambda tokens: float(_parse_number(tokens)),
    show="{:.2f}".format,
    display=None,
    same=_is_within_a_hundredth,
    field_label="number:",
)
INTERVAL = AnswerType(
    grammar=_parse_interval,
    show=lambda ends: f"[{show_ascii(ends[0])}, {show_ascii(ends[1])}]",
    display=lambda ends: f"[{show(ends[0])}, {show(ends[1])}]",
    same=is_close,
    noun="an interval",
    advice="Give the least and then the most, such as [-1, 2.5].",
    field_label="least most =",
)
COUNTS = AnswerType(
    grammar=_parse_counts,
    show=lambda counts: f"{_in_decimals(counts[0])}/{counts[1]}",
    same=lambda given, right: given[1] == right[1] and _is_within_a_hundredth(given[0], right[0]),
    noun="counts",
    advice="Write the reward and then the whole visits, like 27/35.",
    field_label="reward/visits =",
)


def window_type(current: Window | None = None) -> AnswerType:
    """Return the type of a pair α, β. If only one is named, the other is taken from `current`."""
    return AnswerType(
        grammar=partial(_parse_window, current),
        show=lambda window: " ".join(map(show_ascii, window)),
        display=lambda window: phrases.window_text(*window),
        same=is_close,
        noun="a window",
        advice="Type α and then β, such as: -inf 4",
        field_label="α β (such as -inf 4):",
        words=("alpha", "beta", "inf"),
    )


def tuple_type(players: int, named: Mapping[str, Utilities] | None = None) -> AnswerType:
    """Return the type of a tuple of utilities. Those in `named` may be given by that name."""
    names = Phrases(named or {})

    def grammar(tokens: Tokens) -> Utilities:
        if (match := names.match(tokens, 0)) and match.end == len(tokens):
            return match.meaning
        return _parse_numbers(players, tokens)

    return AnswerType(
        grammar=grammar,
        show=show_ascii,
        display=lambda numbers: f"({', '.join(map(show, numbers))})",
        same=is_close,
        noun=f"{players} numbers",
        advice="Give one for each player.",
    )


def choice_type(spellings: Mapping[Any, Sequence[str]], noun: str, advice: str) -> AnswerType:
    """Return the type of one of a few fixed answers. Each is shown by its first spelling."""
    meanings = {
        phrase: value for value, alternatives in spellings.items() for phrase in alternatives
    }
    table = Phrases(meanings)

    def grammar(tokens: Tokens) -> Any:
        match = table.match(tokens, 0)
        if not match or match.end < len(tokens):
            raise NoMatch
        return match.meaning

    return AnswerType(
        grammar=grammar,
        show=lambda value: spellings[value][0],
        noun=noun,
        advice=advice,
        words=list(meanings),
        choices=[alternatives[0] for alternatives in spellings.values()],
        is_mention=lambda token: token.text not in RELATIONS and bool(table.match([token], 0)),
    )


YES_OR_NO = replace(
    choice_type(
        {True: ("yes", "y", "true", "cut", "a cut"), False: ("no", "n", "false", "no cut")},
        "yes or no",
        "Type y or n.",
    ),
    field_label="y or n:",
    words=(),
)
_KIND_OF_BOUND = choice_type(
    {
        Bound.EXACT: ("exactly", "exact", "=", "e", "equal"),
        Bound.LOWER: (*_AT_LEAST, "lower", "lower bound", "least", "fail high"),
        Bound.UPPER: (*_AT_MOST, "upper", "upper bound", "most", "fail low"),
    },
    "a kind of bound",
    "Type exactly, at least or at most.",
)


class Claim(NamedTuple):
    """A statement about a true value, such as `at most 4`. The number may be left out."""

    bound: Bound
    number: Value | None = None

    def agrees_with(self, other: "Claim") -> bool:
        """Return whether two claims have the same kind of bound, and no different numbers."""
        if self.number is None or other.number is None:
            return self.bound is other.bound
        return self.bound is other.bound and is_close(self.number, other.number)

    def __str__(self) -> str:
        bound = _KIND_OF_BOUND.show(self.bound)
        return bound if self.number is None else f"{bound} {show_ascii(self.number)}"


def _parse_claim(tokens: Tokens) -> Claim:
    """Parse a claim about a true value, such as `at most 4`, `upper bound` or `exactly that`."""
    tokens = with_signs_joined(tokens)
    if len(tokens) > 1 and tokens[-1].is_number:
        return Claim(_KIND_OF_BOUND.grammar(tokens[:-1]), number_in(tokens[-1]))
    if len(tokens) > 1 and tokens[-1].text == "that":
        tokens = tokens[:-1]
    return Claim(_KIND_OF_BOUND.grammar(tokens))


CLAIM = replace(_KIND_OF_BOUND, grammar=_parse_claim, show=str, same=Claim.agrees_with)
