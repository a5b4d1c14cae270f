"""`transform` applies an expression to every leaf, and says what that changed and why."""

import math
import re
from copy import deepcopy
from fractions import Fraction
from itertools import product

import pytest

from tests.support.mixes import TRANSFORMS
from tests.support.reference import AlphaBeta
from tests.support.samples import MIXES, leaves_of, paths, sample
from tests.support.sampling import seed_ranges
from tutor.algorithms.transform.expression import Expression
from tutor.api import TutorError, solve
from tutor.core import run as search
from tutor.core.settings import Settings
from tutor.explain.json_data import result_data
from tutor.formats.sources import load

GAMBLE = "max(chance(0.9: 2, 0.1: 3), chance(0.9: 1, 0.1: 4))"


@pytest.mark.parametrize("seeds", seed_ranges(900, 90))
def test_the_result_and_the_verdict_agree_with_the_reference(seeds):
    for seed in seeds:
        root, tree, _ = sample(seed)
        options = MIXES[seed % len(MIXES)]
        text = list(TRANSFORMS)[seed // 3 % len(TRANSFORMS)]
        changed = deepcopy(root)
        for leaf in leaves_of(changed):
            leaf.value = TRANSFORMS[text](leaf.value)
        before = AlphaBeta(root, **options)
        after = AlphaBeta(changed, **options)

        counted = search.solve(tree, Settings(**options).with_changes(transform=text))
        data = result_data(counted, with_nodes=True)
        assert counted.result.value == after.value
        assert paths(data["evaluated"]) == after.read
        verdict = data["transform"]
        assert verdict["move_changed"] == (before.best.get(()) != after.best.get(()))
        assert verdict["cuts_changed"] == (before.read != after.read)
        assert verdict["could_change"] or not (verdict["move_changed"] or verdict["cuts_changed"])


@pytest.mark.parametrize(
    ("text", "at_4"),
    [
        ("2*u + 1", 9),
        ("2u+1", 9),
        ("f(x) = x²", 16),
        ("u -> -u^2", -16),
        ("3(u − 1)(u + 1)", 45),
        ("u/3", Fraction(4, 3)),
        ("0.1*u", Fraction(2, 5)),
        ("1e2*u", 400),
        ("2**u", 16),
        ("u^-1", Fraction(1, 4)),
        ("abs(1 - u)", 3),
        ("max(0, min(u, 3))", 3),
    ],
)
def test_arithmetic_is_exact(text, at_4):
    assert Expression(text).at(4) == at_4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sqrt(u)", math.sqrt(5)),
        ("2sqrt(u)", 2 * math.sqrt(5)),
        ("ln(u)", math.log(5)),
        ("log2(u)", math.log2(5)),
        ("log10(u)", math.log10(5)),
        ("e^u", math.exp(5)),
        ("(-u)^(1/3)", -(5 ** (1 / 3))),
    ],
)
def test_roots_logarithms_and_exponentials_are_rounded_and_say_so(text, expected):
    data = solve("[5]", transform=text)
    assert data["value"] == round(expected, 4)
    assert data["transform"]["rounded_to"] == 4


def test_rounding_never_makes_a_tie_or_hides_an_exact_value():
    exact = solve("[4, 9]", transform="sqrt(u)")
    assert (exact["value"], exact["transform"]["rounded_to"]) == (3, None)
    close = solve("[1000000, 1000001]", transform="ln(u)")
    assert close["best_move"]["name"] == "C" and close["transform"]["rounded_to"] > 4


@pytest.mark.parametrize("order", ["left", "right"])
def test_rounding_never_breaks_a_tie_between_averages(order):
    for low, high in product(range(1, 7), repeat=2):
        # The mean of the logarithms of two squares is the logarithm of the roots' product.
        text = f"max(chance({low**2}, {high**2}), {low * high})"
        data = solve(text, transform="ln(u)", order=order)
        assert data["best_move"]["path"] == [0 if order == "left" else 1]


def test_under_chance_only_a_linear_transform_is_sure_to_keep_the_move():
    linear = solve(GAMBLE, transform="10*u - 3")["transform"]
    assert (linear["move_changed"], linear["could_change"]) == (False, False)
    steep = solve(GAMBLE, transform="u^4")["transform"]
    assert (steep["move_changed"], steep["could_change"]) == (True, True)
    assert "is not linear" in steep["reason"] and steep["before"]["value"] == 2.1


def test_a_linear_transform_is_known_as_one_though_it_is_rounded():
    assert not solve(GAMBLE, transform="sqrt(2)*u")["transform"]["could_change"]


def test_a_transformed_tree_is_not_transformed_twice():
    settings = Settings().with_changes(transform="u + 1")
    once = search.record_trace(load("[1, 2]").tree, settings)
    assert search.solve(once.tree, settings).result.value == 3


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os').getcwd()",
        "u.real",
        "open(u)",
        "[u][0]",
        "u if u else 0",
        "lambda: u",
        "not u",
        "u and u",
        "u // 2",
        "u % 2",
        "u, u",
        "min(*u)",
        "1j*u",
        "0x10*u",
        "u + w",
        "u + x",
        "2 +",
        "7",
        "(" * 60 + "u" + ")" * 60,
    ],
)
def test_anything_but_arithmetic_on_one_variable_is_refused(text):
    with pytest.raises(TutorError, match="transform: "):
        solve("[1, 2]", transform=text)


@pytest.mark.parametrize(
    ("tree", "text", "reason"),
    [
        ("[1, 0]", "1/u", "C is 0. At u = 0, 1/u divides by zero"),
        ("[-1, 2]", "sqrt(u)", "takes a root of a negative number"),
        ("[0, 2]", "log(u)", "takes the logarithm"),
        ("[inf, 2]", "u - u", "has no value"),
        ("[9, 2]", "u^u^u^u", "has too many digits"),
        ("[9, 2]", "exp(exp(exp(u)))", "has too many digits"),
        ("[9, 2]", "u^40", "the limit is 30 digits"),
        ("[x, 2]", "u + 1", "needs numbers"),
        ("nim-endgame", "u + 1", "for a tree of numbers"),
    ],
)
def test_a_leaf_with_no_new_value_is_named(tree, text, reason):
    with pytest.raises(TutorError, match=re.escape(reason)):
        solve(tree, transform=text)
