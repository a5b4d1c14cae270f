"""Conditions and formulas as students type them. Python's own operators say what each means."""

from fractions import Fraction
from itertools import product

import pytest

from tests.support.typed_conditions import MEANINGS
from tutor.algorithms.unknown.formulas import evaluate, holds
from tutor.learning.answers.conditions import (
    condition_type,
    counter_example,
    differ_only_at_fractions,
    formula_type,
)
from tutor.system.errors import TutorError

CONDITION = condition_type(["A", "B"])
FORMULA = formula_type(["A", "B"])
GRID = list(product([-5, -2, 0, 2, Fraction(5, 2), 3, 4, 5, Fraction(11, 2), 6, 9, 10], repeat=2))


@pytest.mark.parametrize(
    ("text", "meaning"), [(text, meaning) for meaning, texts in MEANINGS.items() for text in texts]
)
def test_a_condition_means_what_it_says(text, meaning):
    condition = CONDITION.parse(text)
    assert [holds(condition, {"A": a, "B": b}) for a, b in GRID] == [meaning(*at) for at in GRID]
    assert CONDITION.same(CONDITION.parse(CONDITION.show(condition)), condition)


def test_two_conditions_are_the_same_just_if_they_mean_the_same():
    parsed = [(CONDITION.parse(text), key) for key, texts in MEANINGS.items() for text in texts]
    for (first, meaning), (second, other) in product(parsed, repeat=2):
        assert CONDITION.same(first, second) == (meaning is other)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A < 3 and B < 2 or B > 5", "two ways"),
        ("A < 3, B < 2 or B > 5", "two ways"),
        ("not A < 3 or B < 2", "two ways"),
        ("B <= 2,5", "one number or two"),
        ("B <= min(5, A", "not closed"),
        ("B <= D", "'D' is not an unknown. Use numbers, and A and B"),
        ("B <= 5 (and B <= A)", "not a condition"),
        ("B <= 5 given B <= A", "not a condition"),
        ("B <= 5 and A", "not a condition"),
        ("B <= 5 or A", "not a condition"),
        ("B <= 5, A too", "not a condition"),
        ("B <= 5 because oops I mean 6", "not a condition"),
        ("A < B, 3, B < 9", "not a condition"),
        ("A = 3, 5", "not a condition"),
        ("B <= A + 1", "not a condition"),
        ("B <= min()", "not a condition"),
        ("min(5, A)", "not a condition"),
        ("not", "not a condition"),
        ("", "not a condition"),
        ("(" * 99 + "A < B" + ")" * 99, "not a condition"),
        ("A < B and " * 200 + "A < B", "too long"),
    ],
)
def test_text_that_is_unclear_is_never_given_a_meaning(text, said):
    assert CONDITION.read(text).value is None
    with pytest.raises(TutorError, match=said):
        CONDITION.parse(text)


@pytest.mark.parametrize("text", ["V1 <= V2", "v1 <= v2", "V_1 <= V_2", "V₁ ≤ V₂"])
def test_a_numbered_letter_may_have_a_subscript(text):
    assert condition_type(["V1", "V2"]).parse(text) == ("V1", "≤", "V2")


@pytest.mark.parametrize(
    "text",
    [
        "max(min(5, A), min(B, 9))",
        "MAX{min{9,b}, min{a,5}}",
        "min(max(min(5, A), B), 9)",
        "max(min(5, A), min(B, 9, 10)) = max(min(5, A), min(B, 9))",
    ],
)
def test_a_formula_is_marked_by_its_values(text):
    formula = FORMULA.parse(text)
    assert all(evaluate(formula, {"A": a, "B": b}) == max(min(5, a), min(b, 9)) for a, b in GRID)
    assert FORMULA.same(formula, FORMULA.parse("max(min(5, A), min(B, 9))"))
    assert not FORMULA.same(formula, FORMULA.parse("max(min(5, A), B)"))


@pytest.mark.parametrize(
    ("given", "only_at_fractions"),
    [("B < 6 and B <= A", True), ("B < min(5, A)", False), ("B < 7 and B <= A", False)],
)
def test_a_counter_example_has_a_fraction_only_if_it_must(given, only_at_fractions):
    given, right = CONDITION.parse(given), CONDITION.parse("B <= min(5, A)")
    values = counter_example(given, right)
    assert holds(given, values) != holds(right, values)
    assert differ_only_at_fractions(given, right) == only_at_fractions
    assert any(value % 1 for value in values.values()) == only_at_fractions
