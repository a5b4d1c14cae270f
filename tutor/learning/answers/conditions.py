"""The answer types for a formula, such as `min(5, A)`, and for a condition, such as `B <= A`.

    condition  = part { "and" part }  |  part { "or" part }
    part       = "always" | "never" | "(" condition ")" | "not" part | comparison
    comparison = formula sign formula { sign formula }
    formula    = number | letter | ("min" | "max") "(" formula { "," formula } ")"

Two answers are the same if they agree for all values of the letters. Leaving out any piece of one
could change its meaning, so it is understood whole or not at all.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, floor
from typing import NamedTuple

from tutor.algorithms.unknown.formulas import (
    Condition,
    Formula,
    Inequality,
    Junction,
    condition_text,
    extreme,
    formula_text,
    holds,
    junction,
    letters_in_condition,
    negation,
    operands_in_condition,
    values_text,
)
from tutor.algorithms.unknown.solver import Solver, TooHardError, equal
from tutor.core.unknowns import letters_text
from tutor.core.values import Value, is_finite
from tutor.learning.answers import prose
from tutor.learning.answers.answer_type import AnswerType, NoMatch
from tutor.learning.answers.numbers import number_in, with_signs_joined
from tutor.learning.answers.ranges import signs_in_words
from tutor.learning.answers.tokens import CLOSING, OPENING, RELATIONS, Phrases, Tokens, texts
from tutor.system.errors import TutorError
from tutor.system.text import quoted

_MOST_TOKENS = 400
_DEEPEST_BRACKETS = 20
_SIGNS = (*RELATIONS, "=", "≠")
_OPENING_WORDS = (
    "when",
    "whenever",
    "if",
    "iff",
    "only",
    "exactly",
    "just",
    "for",
    "where",
    "either",
    "i",
    "think",
)
_REASONS = ("because", "since")
_SPELLINGS = {
    "≤": ("< =", "≦", "le", "leq"),
    "≥": ("> =", "≧", "ge", "geq"),
    "=": ("equals", "is equal to"),
    "≠": ("!=", "< >", "/ =", "ne", "neq", "is not equal to"),
    "<": (),
    ">": (),
    "and": ("&", "& &", "∧", "but"),
    "or": ("|", "| |", "∨"),
    ",": (";",),
    ", and": (),
    ", or": (),
    "not": ("!", "¬", "~"),
    "always": ("true", "all", "any", "all values", "any values"),
    "never": ("false", "none", "no values", "impossible"),
    "min": ("minimum",),
    "max": ("maximum",),
    "(": OPENING,
    ")": CLOSING,
}


class _Operand(NamedTuple):
    """A letter or a number in a typed answer."""

    formula: Formula


_Item = _Operand | str  # a string is a sign, a bracket or a word, in its one spelling
_Items = Sequence[_Item]


# From tokens to items


@lru_cache(maxsize=64)
def _vocabulary(letters: tuple[str, ...]) -> Phrases[_Item]:
    """Return the meaning of each sign, word and letter that an answer may use."""
    meanings: dict[str, _Item] = dict(signs_in_words())
    for meaning, others in _SPELLINGS.items():
        meanings |= dict.fromkeys((meaning, *others), meaning.removeprefix(", "))
    for letter in letters:
        with_a_subscript = re.sub(r"(?<=[A-Za-z])(?=\d)", "_", letter)
        meanings |= dict.fromkeys((with_a_subscript, letter), _Operand(letter))
    return Phrases(meanings)


def _without_remarks(letters: Sequence[str], tokens: Tokens) -> Tokens:
    """Return the tokens without an opening such as `when`, and any closing reason or hedge."""
    lower_letters = {letter.lower() for letter in letters}
    while tokens and tokens[0].text in _OPENING_WORDS and tokens[0].text not in lower_letters:
        tokens = tokens[1:]
    for index, token in enumerate(tokens):
        rest = tokens[index:]
        if token.text in _REASONS:
            bearing = prose.bearing_of_reason(rest, lambda _: False, is_list=False)
            if bearing is prose.Bearing.NONE:
                return _without_remarks(letters, tokens[:index])
        elif token.text in (",", ".", "-", "(", "?"):
            is_free_of_letters = lower_letters.isdisjoint(texts(rest))
            if is_free_of_letters and prose.is_only_a_remark(rest):
                return tokens[:index]
    return tokens


def _items(letters: tuple[str, ...], tokens: Tokens) -> list[_Item]:
    """Return what each piece of an answer means. Raise TutorError for one that means nothing."""
    if len(tokens) > _MOST_TOKENS:
        raise TutorError("That is too long to be marked.")
    tokens = with_signs_joined(_without_remarks(letters, tokens))
    _require_no_decimal_comma(tokens)
    items: list[_Item] = []
    for item in _vocabulary(letters).replace(tokens):
        if isinstance(item, _Operand | str):
            items.append(item)
        elif item.is_number:
            items.append(_Operand(number_in(item)))
        elif item.is_word and len(item.text) <= 2:
            known = letters_text(letters)
            raise TutorError(f"{quoted(item.typed)} is not an unknown. Use numbers, and {known}.")
        else:
            raise NoMatch
    return items


def _require_no_decimal_comma(tokens: Tokens) -> None:
    """Raise TutorError for `2,5` outside brackets, which could be one number or two."""
    for before, comma, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        joins_numbers = before.is_number and comma.text == "," and after.is_number
        if joins_numbers and not comma.is_bracketed and before.end + 1 == after.start:
            raise TutorError(
                f"{before.text},{after.text} could be one number or two. Use a decimal point, or "
                "put a space after the comma."
            )


# From items to meanings


def _split(items: _Items, separators: Collection[str]) -> tuple[list[_Items], list[str]]:
    """Split at the separators that are outside all brackets. Return the pieces, and those."""
    pieces: list[list[_Item]] = [[]]
    found: list[str] = []
    depth = 0
    for item in items:
        if item == "(":
            depth += 1
        elif item == ")":
            depth -= 1
        if not 0 <= depth <= _DEEPEST_BRACKETS:
            raise NoMatch
        if depth == 0 and isinstance(item, str) and item in separators:
            found.append(item)
            pieces.append([])
        else:
            pieces[-1].append(item)
    if depth:
        raise TutorError("A bracket is not closed.")
    return list(pieces), found


def _parse_formula(items: _Items) -> Formula:
    match items:
        case [_Operand(formula)]:
            return formula
        case ["min" | "max" as function, "(", *inside, ")"]:
            arguments, _ = _split(inside, [","])
            return extreme(function, [_parse_formula(argument) for argument in arguments])
        case ["(", *inside, ")"]:
            return _parse_formula(inside)
    raise NoMatch


def _compared(left: Formula, sign: str, right: Formula) -> Condition:
    if sign == "=":
        return equal(left, right)
    if sign == "≠":
        return negation(equal(left, right))
    return Inequality(left, sign, right)


def _parse_part(items: _Items) -> Condition:
    """Parse a condition that has no `and` or `or` outside its brackets."""
    match items:
        case ["always" | "never" as word]:
            return word == "always"
        case ["not", *rest]:
            return negation(_parse_part(rest))
    sides, signs = _split(items, _SIGNS)
    if signs:
        neighbours = pairwise(map(_parse_formula, sides))
        links = zip(neighbours, signs, strict=True)
        return junction("and", [_compared(left, sign, right) for (left, right), sign in links])
    match items:
        case ["(", *inside, ")"]:
            return _parse_condition(inside)
    raise NoMatch


def _parse_comparison_of_lists(left: _Items, sign: str, right: _Items) -> Condition:
    """Parse `B <= A, 5` or `A, B > 3`, which says that each on one side compares so with all."""
    sides = [[_parse_formula(piece) for piece in _split(side, [","])[0]] for side in (left, right)]
    return junction("and", [Inequality(first, sign, second) for first, second in product(*sides)])


def _parse_condition(items: _Items) -> Condition:
    """Parse a condition. A comma between comparisons means `and`."""
    parts, joins = _split(items, ["and", "or", ","])
    sides, signs = _split(items, _SIGNS)
    if set(joins) == {","} and len(signs) == 1 and signs[0] in RELATIONS:
        return _parse_comparison_of_lists(sides[0], signs[0], sides[1])
    conditions = [_parse_part(part) for part in parts]
    if "or" in joins and set(joins) != {"or"}:
        raise TutorError("That could be read in two ways. Add brackets, to show what `or` joins.")
    if any(part[0] == "not" and part[1] != "(" for part in parts[:-1]):
        raise TutorError("That could be read in two ways. Put brackets round what `not` denies.")
    return junction("or" if "or" in joins else "and", conditions)


# Comparing


def counter_example(given: Condition, right: Condition) -> Mapping[str, Value] | None:
    """Return values for which just one of two conditions holds, or None if there are none.

    They are whole numbers where that is easy, and are in the order of their letters.
    """
    values = _whole_counter_example(given, right) or Solver().counter_example(given, right)
    if values is None:
        return None
    return {letter: values[letter] for letter in sorted(values, key=lambda key: (len(key), key))}


def describe_counter_example(given: Condition, right: Condition) -> str:
    """Return a sentence with values for which a condition is wrong; nothing if it is right."""
    values = counter_example(given, right)
    if not values:
        return ""
    yours, theirs = ("false", "true") if holds(right, values) else ("true", "false")
    return f"With {values_text(values)} yours is {yours}, but it should be {theirs}."


def differ_only_at_fractions(given: Condition, right: Condition) -> bool:
    """Return whether two conditions are shown to agree for all whole numbers, but not for all."""
    return _whole_counter_example(given, right) is None and not _are_equivalent(given, right)


def _whole_counter_example(given: Condition, right: Condition) -> Mapping[str, Value] | None:
    """Return a counter-example that has no fraction within 1 of any number in the conditions."""
    items = {*operands_in_condition(given), *operands_in_condition(right)}
    numbers = [item for item in items if not isinstance(item, str) and is_finite(item)]
    gaps = sorted({low for number in numbers for low in (ceil(number) - 1, floor(number))})
    outside_the_gaps = [
        junction("or", [Inequality(letter, "≤", low), Inequality(letter, "≥", low + 1)])
        for letter in sorted(item for item in items if isinstance(item, str))
        for low in gaps
    ]
    solver = Solver()
    all_letters = [*letters_in_condition(given), *letters_in_condition(right)]
    for true, false in ((given, right), (right, given)):
        wanted = junction("and", [true, negation(false), *outside_the_gaps])
        if (values := solver.example(wanted, all_letters)) is not None:
            return values
    return None


@lru_cache(maxsize=4096)
def _are_equivalent(first: Condition, second: Condition) -> bool:
    """Return whether two conditions agree for all values. Raise TooHardError if it is not found."""
    return first == second or Solver().counter_example(first, second) is None


def _require_a_verdict(given: Condition, right: Condition) -> None:
    """Raise TooHardError unless two conditions can be shown to agree, or else where they differ."""
    if not _are_equivalent(given, right):
        counter_example(given, right)


def _require_clear_commas(items: _Items, given: Condition, right: Condition) -> None:
    """Raise TutorError for a list such as `B > 5, B > A` that is right only if it lists cases."""
    _, joins = _split(items, ["and", "or", ","])
    if set(joins) != {","} or not isinstance(given, Junction) or _are_equivalent(given, right):
        return
    if _is_same_condition(junction("or", given.parts), right):
        raise TutorError("That could be read in two ways. Join its parts with `and` or with `or`.")


def _is_same_condition(given: Condition, other: Condition) -> bool:
    """Return whether two conditions are shown to agree. The grammar has tried the right answer."""
    try:
        return _are_equivalent(given, other)
    except TooHardError:
        return False


def _is_same_formula(given: Formula, other: Formula) -> bool:
    return given == other or _is_same_condition(equal(given, other), True)


# The types


def condition_type(letters: Sequence[str], right: Condition | None = None) -> AnswerType:
    """Return the type of a condition on these letters.

    An answer that is too hard to compare with the `right` one is not understood.
    """

    def grammar(tokens: Tokens) -> Condition:
        items = _items(tuple(letters), tokens)
        condition = _parse_condition(items)
        if right is not None:
            _require_a_verdict(condition, right)
            _require_clear_commas(items, condition, right)
        return condition

    return AnswerType(
        grammar=grammar,
        show=condition_text,
        same=_is_same_condition,
        noun="a condition",
        advice=f"Write it like {letters[0]} <= min(2, {letters[-1]}), with and, or and brackets; "
        "or write always or never.",
        field_label="condition:",
        words=(*letters, *_OPENING_WORDS, "min", "always", "never", "true", "false"),
        is_read_whole=True,
    )


def formula_type(letters: Sequence[str], right: Formula | None = None) -> AnswerType:
    """Return the type of a formula in these letters. Its working may come first, before an `=`.

    An answer that is too hard to compare with the `right` one is not understood.
    """

    def grammar(tokens: Tokens) -> Formula:
        forms, _ = _split(_items(tuple(letters), tokens), ["="])
        *_, formula = map(_parse_formula, forms)
        if right is not None and formula != right:
            _require_a_verdict(equal(formula, right), True)
        return formula

    return AnswerType(
        grammar=grammar,
        show=formula_text,
        same=_is_same_formula,
        noun="a formula",
        advice=f"Write it with min and max, like max(2, min({letters[0]}, {letters[-1]})).",
        field_label="value:",
        words=(*letters, "min"),
        is_read_whole=True,
    )
