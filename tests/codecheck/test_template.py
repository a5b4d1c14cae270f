"""Programs in the form of the starter file."""

import json
import shlex
from pathlib import Path

import pytest

from tests.support import planted
from tests.support.checking import MINIMAX, faults, findings_for, verdict
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.api import solve

USUAL = """
from math import inf
def alphabeta(node, depth, alpha, beta, maximizing):
    if depth == 0 or node.is_leaf:
        return node.value
    if maximizing:
        v = -inf
        for child in node.children:
            v = max(v, alphabeta(child, depth - 1, alpha, beta, False))
            alpha = max(alpha, v)
            if v >= beta:
                break
        return v  # max
    v = inf
    for child in node.children:
        v = min(v, alphabeta(child, depth - 1, alpha, beta, True))
        beta = min(beta, v)
        if v <= alpha:
            break
    return v  # min
"""
NEGAMAX = """
def alphabeta(node, depth, alpha, beta, maximizing):
    def search(node, depth, low, high, sign):
        here = sign * node.value
        print("at", here)
        if not depth or not node.children:
            return here
        for child in node.children:
            low = max(low, -search(child, depth - 1, -high, -low, -sign))
            if low >= high:
                return high
        return low
    if maximizing:
        return search(node, depth, alpha, beta, 1)
    return -search(node, depth, -beta, -alpha, -1)
"""


def changed(*pairs, source=USUAL):
    """Return the usual alpha-beta, or another source, with each old text replaced by the new."""
    return planted.changed(source, *pairs)


STRICT = changed(">= beta", "> beta", "<= alpha", "< alpha")
RIGHT = {
    "usual": USUAL,
    "strict": STRICT,
    "mixed": changed(">= beta", "> beta"),
    "returns its own bound": changed("v  # max", "alpha", "v  # min", "beta"),
    "strict, and returns its bound": changed(
        "v  # max", "alpha", "v  # min", "beta", source=STRICT
    ),
    "negamax, fail-hard, prints": NEGAMAX,
    "a large number for infinity": changed("from math import inf", "inf = 1000"),
    "parameters in another order": changed(
        "alpha, beta, maximizing):",
        "maximizing, alpha, beta):",
        "alpha, beta, False",
        "False, alpha, beta",
        "alpha, beta, True",
        "True, alpha, beta",
    ),
    "minimax": MINIMAX,
    "both": MINIMAX + USUAL,
    "copies nodes and writes on them": "from copy import deepcopy\n"
    + changed(
        "(child, depth",
        "(deepcopy(child), depth",
        "return v  # max",
        "node.value = node.best = v; return v",
    ),
}
FRESH_WINDOWS = changed("def alphabeta(node, depth, alpha, beta, maximizing):", """
def alphabeta(node, depth, alpha, beta, maximizing):
    if depth == 0 or node.is_leaf:
        return node.value
    values = [inner(c, depth - 1, -inf, inf, not maximizing) for c in node.children]
    return max(values) if maximizing else min(values)
def inner(node, depth, alpha, beta, maximizing):""", "alphabeta(child", "inner(child")  # fmt: skip
SHARED_WINDOW = """
from math import inf
def alphabeta(node, depth, alpha, beta, maximizing):
    window = [alpha, beta]
    def search(node, depth, maximizing):
        if depth == 0 or node.is_leaf:
            return node.value
        v, pick = (-inf, max) if maximizing else (inf, min)
        for child in node.children:
            v = pick(v, search(child, depth - 1, not maximizing))
            window[not maximizing] = pick(window[not maximizing], v)
            if v >= window[1] if maximizing else v <= window[0]:
                break
        return v
    return search(node, depth, maximizing)
"""
UPDATES_TOO_EARLY = """
from math import inf
def minimax(node, depth, maximizing):
    def values(node, depth, maximizing):
        if depth == 0 or node.is_leaf:
            return [node.value]
        seen = []
        for child in node.children:
            below = values(child, depth - 1, not maximizing)
            seen.append((max if maximizing else min)(seen[-1:] + below))
        return seen
    return values(node, depth, maximizing)[-1]
"""
SWAPS_PLAYERS = changed("max if maximizing else min", "min if maximizing else max", source=MINIMAX)
MISSES_DEEP_CUTS = changed("v = -inf", "v = alpha = -inf", "v = inf", "v = beta = inf")
WRONG = [
    (changed("if maximizing:", "if not maximizing:", "False", "1", "True", "0"), "swapping MAX"),
    (SWAPS_PLAYERS, "swapping"),
    (changed("return node.value", "return node.value * (1 if maximizing else -1)"), "mover's side"),
    (changed("not maximizing", "maximizing", source=MINIMAX), "chasing the best leaf"),
    (MISSES_DEEP_CUTS, "missing a deep cut"),
    (FRESH_WINDOWS, "a fresh window"),
    (changed("v <= alpha", "v > alpha"), "wrong direction"),
    (changed("v <= alpha", "v >= alpha", "v >= beta", "v <= beta"), "wrong direction"),
    (SHARED_WINDOW, "passing α or β up"),
    (changed("alpha = max(alpha, v)", "beta = min(beta, v)"), "updating the wrong one"),
    (changed("v  # max", "alpha", "v  # min", "alpha"), "where the value belongs"),
    (UPDATES_TOO_EARLY, "before the child has finished"),
    (changed("v = -inf", "v = 0", "v = inf", "v = 0"), "starting v at 0"),
    (changed("v = -inf", "v = 0"), "starting v at 0"),
    (changed("v >= beta", "True", "v <= alpha", "True"), "stopping after the first child"),
    (changed("v >= beta", "True"), "stopping after the first child"),
    (changed("break", "pass"), "never cutting"),
    (changed("depth == 0 or ", ""), "ignoring the depth limit"),
    (changed("depth == 0", "depth <= 1", source=MINIMAX), "off by one"),
    (changed("from math import inf", "inf = 100"), "too small to stand for ∞"),
    (changed("node.children", "node.children[:3]"), "skipping some children"),
    (changed("node.value", "int(node.value)"), "rounding"),
]


@pytest.mark.parametrize("style", sampled(RIGHT, every=6))
def test_right_code_passes_in_any_style(style):
    found = {(finding.trial_count, finding.verdict.value) for finding in findings_for(RIGHT[style])}
    assert found - {(0, "unwritten")} == {(400, "right")}


@pytest.mark.parametrize(
    ("source", "mistake"), sampled(WRONG, every=8), ids=[mistake for _, mistake in WRONG]
)
def test_a_mistake_is_caught_shrunk_and_named(source, mistake):
    (fault,) = faults(source)
    assert fault.mistake and mistake in fault.mistake.name
    assert len(fault.case.tree()) <= 9


@pytest.mark.parametrize(
    ("source", "convention", "passes"),
    sampled([
        (USUAL, "aima4", True), (STRICT, "cs188", True), (NEGAMAX, "fail-hard", True),
        (USUAL, "cs188", False), (STRICT, "aima4", False),
        (USUAL, "fail-hard", False), (NEGAMAX, "aima3", False),
    ], every=7),
)  # fmt: skip
def test_a_convention_that_is_asked_for_is_required(source, convention, passes):
    assert verdict(source, convention=convention) == ("right" if passes else "fault")


def test_strict_pruning_alone_may_be_asked_for_in_either_style():
    assert not faults(RIGHT["strict, and returns its bound"], prune="strict")


@pytest.mark.slow
@pytest.mark.parametrize("order", ["[::-1]", ".__class__(sorted(node.children, key=worth))"])
def test_an_order_of_its_own_is_right_unless_one_is_asked_for(order):
    source = "def worth(n): return n.value\n" + changed(
        "in node.children", f"in node.children{order}"
    )
    finding = findings_for(source)[0]
    assert finding.verdict.value == "right" and "order of its own" in finding.remarks[0]
    assert verdict(source, order="left") == "fault"


def test_parameters_that_its_own_calls_get_out_of_order_are_a_fault():
    assert faults(changed("alpha, beta, maximizing):", "maximizing, alpha, beta):"))


def test_the_printed_command_opens_the_tutor_at_the_missed_cut():
    Path("mine.py").write_text(MISSES_DEEP_CUTS)
    status, output, _ = run("check", "mine.py")
    assert status == 1 and "should be pruned" in " ".join(output.split())
    assert "deep cut skips" in run(*shlex.split(output.splitlines()[-1])[1:], "--plain")[1]


def test_json_gives_a_tree_on_which_the_code_really_fails():
    Path("mine.py").write_text(SWAPS_PLAYERS)
    report = json.loads(run("check", "mine.py", "--json")[1])
    fault = report["results"][0]["fault"]
    assert (
        not report["ok"] and f"right value is {solve(fault['tree'])['value']}" in fault["message"]
    )


def test_the_released_json_fields_are_all_there():
    Path("mine.py").write_text(SWAPS_PLAYERS)
    faulty, missing = json.loads(run("check", "mine.py", "--json")[1])["results"]
    assert (faulty["function"], faulty["trees"]) == ("minimax", 400)
    assert {"message", "line", "mistake", "tree", "depth", "maximizing", "command"} < {
        *faulty["fault"]
    }
    assert (missing["function"], missing["trees"], missing["fault"]) == ("alphabeta", 0, None)


def test_the_template_cannot_be_checked_until_a_function_is_written():
    template = run("check", "--template")[1]
    assert template == run("template", "program")[1] and verdict(template) == "unchecked"
    half = template.replace("def minimax", "def unused") + MINIMAX
    found = {(finding.function, finding.verdict.value) for finding in findings_for(half)}
    assert found == {("minimax", "right"), ("alphabeta", "unwritten")} and verdict(half) == "right"


@pytest.mark.slow
def test_algorithm_picks_one_of_the_two():
    source = MINIMAX + changed("break", "pass")
    assert verdict(source, algorithm="minimax") == "right"
    (finding,) = findings_for(source, algorithm="alphabeta")
    assert finding.function == "alphabeta"
