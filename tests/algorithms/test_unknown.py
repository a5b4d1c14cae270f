"""An unknown leaf splits a search into cases, each of which agrees with the reference."""

import json
import re
from fractions import Fraction
from itertools import pairwise
from math import inf
from random import Random

import pytest

from tests.support.reference import AlphaBeta, minimax, random_tree
from tests.support.samples import MIXES, leaves_of, paths
from tests.support.sampling import seed_ranges
from tests.support.terminal import run
from tutor.api import TutorError, solve
from tutor.formats.sources import load
from tutor.formats.writing import write_text

SMALL_STEP = Fraction(1, 1000)


def exact(number):
    """Return the exact value of a number in JSON, which may be rounded or be `"inf"`."""
    return float(number) if isinstance(number, str) else Fraction(number).limit_denominator(10**6)


def covers(case, x):
    low = exact(case["from"])
    high = exact(case["to"])
    return (
        low < x < high
        or (x == low and case["from_included"])
        or (x == high and case["to_included"])
    )


def value_at(case, x):
    """Return the value of a case's formula, such as `(1/3)x - 2`, at x."""
    formula = case["exact_value"].replace(" ", "")
    if "inf" in formula:
        return float(formula)
    if "x" not in formula:
        return Fraction(formula)
    slope, offset = formula.split("x")
    return Fraction(slope.strip("()") or 1) * x + Fraction(offset or 0)


def values_to_try(cases):
    """Return each end of a case, the values just beside it, and the halves around 0."""
    ends = {exact(case[side]) for case in cases for side in ("from", "to")} - {inf, -inf}
    near_ends = {end + step for end in ends for step in (-SMALL_STEP, 0, SMALL_STEP)}
    return near_ends | {Fraction(halves, 2) for halves in range(-11, 12)}


def first_best_child(root, value, order):
    """Return the index of the first child, in search order, that has the root's value."""
    indexes = [index for index, child in enumerate(root.children) if minimax(child) == value]
    return indexes[0] if order == "left" else indexes[-1]


@pytest.mark.parametrize("extra", [{}, {"window": (-1, 2)}, {"bounds": (-4, 4)}], ids=str)
@pytest.mark.parametrize("seeds", seed_ranges(250, quick=32))
def test_the_ranges_agree_with_the_reference_on_and_between_their_ends(extra, seeds):
    for seed in seeds:
        random = Random(seed)
        root = random_tree(random, chance=seed % 3 == 0 or "bounds" in extra)
        unknown_leaves = random.choices(leaves_of(root), k=2 if seed % 4 == 0 else 1)
        check_cases(root, unknown_leaves, MIXES[seed % len(MIXES)], extra)


def check_cases(root, unknown_leaves, mix, extra):
    """Check the cases of a tree against the reference's search, for many values of x."""
    for leaf in unknown_leaves:
        leaf.value = "x"
    cases = solve(json.dumps(root.as_json()), **mix, **extra)["cases"]
    for lower, upper in pairwise(cases):
        assert any(lower[key] != upper[key] for key in ("value", "bound", "best_move", "evaluated"))

    rules = {key: mix[key] for key in ("prune", "fail", "order")}
    has_a_best_move = root.children and root.kind != "chance" and "window" not in extra
    for x in values_to_try(cases):
        if "bounds" in extra and abs(x) > 4:
            continue
        for leaf in unknown_leaves:
            leaf.value = x
        search = AlphaBeta(root, **extra, **rules)
        (case,) = (case for case in cases if covers(case, x))
        assert value_at(case, x) == search.value
        assert paths(case["evaluated"]) == search.read
        if has_a_best_move:
            assert case["best_move"]["path"] == [first_best_child(root, search.value, mix["order"])]


def test_an_end_follows_the_convention():
    assert "x ≤ 3: value 3, best move B, prunes G" in run("solve", "[[3,5],[x,9]]")[1]
    strict = run("solve", "[[3,5],[x,9]]", "--convention", "cs188")[1]
    assert (
        "x < 3: value 3, best move B, prunes G\nx = 3: value 3, best move B, prunes nothing"
        in strict
    )


def test_fields_that_depend_on_the_unknown_are_null():
    result = solve([[3, 5], ["x", 9]], nodes=True)
    assert [case["value"] for case in result["cases"]] == [3, "x", 9]
    assert {result[key] for key in ("value", "best_move", "line", "counts", "evaluated")} == {None}


def test_under_chance_the_value_is_a_formula():
    cases = solve("(max 3 (chance x 2))")["cases"]
    assert [(case["to"], case["value"]) for case in cases] == [(4, 3), ("inf", "0.5x + 1")]


def test_a_leaf_that_is_never_read_needs_no_value():
    for tree in ("[[9,14],[4,?,?]]", "[[9,14],[4,x,y]]", "[[9,14],[4,x,?]]"):
        result = solve(tree)
        assert (result["value"], result["counts"]["evaluated"]) == (9, 3)
        if "?" in tree:
            assert ">?<" in run("export", tree, "--blank", "--to", "svg")[1]
    assert ">x<" in run("export", "unknown", "--blank", "--to", "svg")[1]


def test_let_fixes_the_others():
    assert len(solve("[[x,5],[y,9]]", let={"y": 2})["cases"]) == 3
    result = solve("[[x,5],[y,9]]", let="x=1, y=7/2")
    assert result["value"] == 3.5
    assert "cases" not in result
    assert "Value 4\n" in run("solve", "[[x,5],[y,9]]", "--let", "x=4", "--let", "y=1")[1]


def test_a_tie_at_an_end_is_pointed_out():
    assert "At x = 3, B and C tie" in run("solve", "[[3,5],[x,9]]")[1]


def test_tuples_with_an_unknown_get_the_note_on_tuples():
    assert "--algorithm maxn" in run("solve", "[[(1,2),(x,3)],[(6,1),(7,4)]]")[2]


def test_a_formula_may_hold_an_unknown():
    assert run("convert", "--to", "list", "max(min(3, x), 2)")[1] == "[[3, x], 2]\n"


@pytest.mark.parametrize(
    ("tree", "options", "reason"),
    [
        (
            "[[x,5],[y,9]]",
            {"algorithm": "negamax"},
            "Give values to all but one of x and y: add --let x=3, or press V in the tutor.",
        ),
        ("[[3,2x],[2,9]]", {}, "'2x' is not a number"),
        ("[[3,5],[x,?]]", {}, "1 leaf is blank: G. That matters for x > 3."),
        ("[[9,14],[4,?,?]]", {"algorithm": "minimax"}, "2 leaves are blank: G and H."),
        ("[[9,14],[10,?,?]]", {}, "2 leaves are blank: G and H. The search reads G."),
        ("[[3,5],[x,9]]", {"let": "y=1"}, "No leaf is y"),
        ("[[3,5],[x,9]]", {"let": "2x=1"}, "Give a letter a value"),
        ("[[3,5],[x,9]]", {"algorithm": "mcts"}, "add --let x=3"),
    ],
)
def test_what_is_missing_is_named(tree, options, reason):
    with pytest.raises(TutorError, match=re.escape(reason)):
        solve(tree, **options)


@pytest.mark.parametrize(
    "text",
    [
        "[[3,5],[x,9]]",
        "[[3,5],[X,9]]",
        '[[3,5],["x",9]]',
        "((3 5) (x 9))",
        "3 5 x 9",
        "A\n  B\n    3\n    5\n  C\n    x\n    9",
        "A\n  B: 3 5\n  C\n    F: x\n    G: 9",
        "A: [B, C]\nB: [3, 5]\nC: [x, 9]",
        "A: [B, C]\nB: [3, 5]\nC: [F, 9]\nF: x",
        '{"children": [[3, 5], {"children": [{"value": "x"}, {"value": 9}]}]}',
        r"\Tree [.A [.B 3 5 ] [.C $x$ 9 ] ]",
        "minimax-tutor tree 1\nA\n  B [3, 5]\n  C\n    x\n    G 9",
    ],
)
def test_each_form_can_hold_one_and_it_is_written_back(text):
    document = load(text)
    for form in ("tree", "json", "list"):
        assert write_text(load(write_text(document, form)), "list") == "[[3, 5], [x, 9]]\n"


@pytest.mark.parametrize(
    "text",
    [
        "(x (y 3 5) (z 2 9))",
        '[["x","y"],["x","z"],["y",3],["z",2]]',
        '["x", 3, 2]',
        "x: [y, z]\ny: 3\nz: 2",
    ],
)
def test_nodes_that_are_called_x_keep_their_names(text):
    assert solve(text)["value"] == 3
    assert load(text).tree.name(0) == "x"


def test_the_worked_answer_has_a_search_for_each_range():
    output = run("solve", "unknown", "--working")[1]
    assert re.findall(r"For (.*), take x = (.*)\.", output) == [
        ("x ≤ 5", "4"),
        ("5 < x < 6", "5.5"),
        ("6 ≤ x ≤ 7", "6"),
        ("x > 7", "8"),
    ]
