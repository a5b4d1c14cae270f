"""Formulas over unknown leaves, such as `min(5, A)`, and conditions on them, such as `B ≤ A`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from tutor.core.values import INF, Value, is_finite, show

_TESTS: Mapping[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
_MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}
_NEGATED = {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}


class Extreme(NamedTuple):
    """The least or the greatest of several formulas."""

    function: str  # `min` or `max`
    parts: tuple[Formula, ...]


Formula: TypeAlias = Value | str | Extreme  # a string is an unknown's letter


class Inequality(NamedTuple):
    """A comparison of two formulas, as in `B ≤ min(5, A)`."""

    left: Formula
    sign: str  # <, ≤, > or ≥
    right: Formula

    def mirrored(self) -> Inequality:
        """Return the same comparison, written from the other side."""
        return Inequality(self.right, _MIRRORED[self.sign], self.left)


class Junction(NamedTuple):
    """Several conditions, of which all or some must hold."""

    word: str  # `and` or `or`
    parts: tuple[Condition, ...]


Condition: TypeAlias = bool | Inequality | Junction


# Building


def neutral_value(function: str) -> Value:
    """Return the value that makes no difference to a `min` or to a `max`."""
    return INF if function == "min" else -INF


def extreme(function: str, formulas: Iterable[Formula]) -> Formula:
    """Return the `min` or the `max` of some formulas, with no needless nesting or infinity."""
    neutral = neutral_value(function)
    parts: list[Formula] = []
    for formula in formulas:
        if formula == -neutral:
            return formula
        if isinstance(formula, Extreme) and formula.function == function:
            parts += formula.parts
        elif formula != neutral:
            parts.append(formula)
    if len(parts) < 2:
        return parts[0] if parts else neutral
    return Extreme(function, tuple(parts))


def junction(word: str, conditions: Iterable[Condition]) -> Condition:
    """Return the conditions joined by `and` or by `or`, with no needless nesting or repetition."""
    neutral = word == "and"
    parts: list[Condition] = []
    for condition in conditions:
        if isinstance(condition, bool):
            if condition != neutral:
                return condition
        elif isinstance(condition, Junction) and condition.word == word:
            parts += condition.parts
        else:
            parts.append(condition)
    parts = list(dict.fromkeys(parts))
    if len(parts) < 2:
        return parts[0] if parts else neutral
    return Junction(word, tuple(parts))


def negation(condition: Condition) -> Condition:
    """Return the condition that holds just when this one does not."""
    if isinstance(condition, bool):
        return not condition
    if isinstance(condition, Inequality):
        return condition._replace(sign=_NEGATED[condition.sign])
    return Junction("or" if condition.word == "and" else "and", (*map(negation, condition.parts),))


def shorter_formulas(formula: Formula) -> Iterator[Formula]:
    """Yield the formula with each of its parts left out in turn, at any depth."""
    if not isinstance(formula, Extreme):
        return
    function, parts = formula
    for place, part in enumerate(parts):
        before = parts[:place]
        after = parts[place + 1 :]
        yield extreme(function, before + after)
        for shorter in shorter_formulas(part):
            yield extreme(function, [*before, shorter, *after])


# Reading


def operands(formula: Formula) -> Iterator[Value | str]:
    """Yield each number and each letter in a formula, from the left."""
    if isinstance(formula, Extreme):
        for part in formula.parts:
            yield from operands(part)
    else:
        yield formula


def comparisons(condition: Condition) -> Iterator[Inequality]:
    """Yield each comparison in a condition, from the left."""
    if isinstance(condition, Inequality):
        yield condition
    elif isinstance(condition, Junction):
        for part in condition.parts:
            yield from comparisons(part)


def operands_in_condition(condition: Condition) -> Iterator[Value | str]:
    """Yield each number and each letter in a condition, from the left."""
    for left, _, right in comparisons(condition):
        yield from operands(left)
        yield from operands(right)


def letters_in(formula: Formula) -> list[str]:
    """Return a formula's letters, each once, from the left."""
    return list(dict.fromkeys(item for item in operands(formula) if isinstance(item, str)))


def letters_in_condition(condition: Condition) -> list[str]:
    """Return a condition's letters, each once, from the left."""
    items = operands_in_condition(condition)
    return list(dict.fromkeys(item for item in items if isinstance(item, str)))


def evaluate(formula: Formula, values: Mapping[str, Value]) -> Value:
    """Return a formula's value when its letters have these values."""
    if isinstance(formula, str):
        return values[formula]
    if isinstance(formula, Extreme):
        choose = min if formula.function == "min" else max
        return choose(evaluate(part, values) for part in formula.parts)
    return formula


def holds(condition: Condition, values: Mapping[str, Value]) -> bool:
    """Return whether a condition is true when its letters have these values."""
    if isinstance(condition, bool):
        return condition
    if isinstance(condition, Inequality):
        left = evaluate(condition.left, values)
        return _TESTS[condition.sign](left, evaluate(condition.right, values))
    test = all if condition.word == "and" else any
    return test(holds(part, values) for part in condition.parts)


# Writing


def with_subject_first(comparison: Inequality) -> Inequality:
    """Return a comparison mirrored if only its right side has a letter, or is just a letter."""
    left, _, right = comparison
    if not letters_in(left) or (isinstance(right, str) and not isinstance(left, str)):
        return comparison.mirrored()
    return comparison


def formula_text(formula: Formula, values: Mapping[str, Value] = {}) -> str:
    """Return a formula as `min(5, A)`, with any of these values in place of their letters."""
    if isinstance(formula, Extreme):
        parts = [formula_text(part, values) for part in formula.parts]
        return f"{formula.function}({', '.join(parts)})"
    if isinstance(formula, str):
        return show(values[formula]) if formula in values else formula
    return show(formula)


def condition_text(condition: Condition, values: Mapping[str, Value] = {}) -> str:
    """Return a condition as `B ≤ min(5, A)`, `always` or `never`, with any values put in."""
    if isinstance(condition, bool):
        return "always" if condition else "never"
    if isinstance(condition, Inequality):
        left = formula_text(condition.left, values)
        return f"{left} {condition.sign} {formula_text(condition.right, values)}"
    parts = [
        f"({condition_text(part, values)})"
        if isinstance(part, Junction)
        else condition_text(part, values)
        for part in condition.parts
    ]
    return f" {condition.word} ".join(parts)


def when_text(condition: Condition) -> str:
    """Return `always`, `never`, or the condition after `when`."""
    text = condition_text(condition)
    return text if isinstance(condition, bool) else f"when {text}"


def values_text(values: Mapping[str, Value]) -> str:
    """Return the values of some letters as `A = 3, B = 4`."""
    return ", ".join(f"{letter} = {show(value)}" for letter, value in values.items())


def formula_code(formula: Formula) -> str:
    """Return a formula in Python's syntax, where ∞ is the number `1e999`."""
    if isinstance(formula, Extreme | str) or is_finite(formula):
        return formula_text(formula)
    return "1e999" if formula > 0 else "-1e999"


def condition_code(condition: Condition) -> str:
    """Return a condition that holds no infinite number in Python's syntax."""
    if isinstance(condition, bool):
        return str(condition)
    return condition_text(condition).replace("≤", "<=").replace("≥", ">=")
