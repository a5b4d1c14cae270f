"""An unknown probability splits a search into ranges, each of which agrees with the reference."""

import re
from fractions import Fraction
from random import Random

import pytest

from tests.support.reference import AlphaBeta, Node, random_tree
from tests.support.samples import MIXES, stored_tree
from tests.support.sampling import seed_ranges
from tests.support.terminal import run
from tutor.algorithms.unknown.cases import case_split_of
from tutor.api import TutorError, solve, trace
from tutor.core import run as search
from tutor.core.linear import UnknownProbability
from tutor.core.settings import Settings

P = UnknownProbability("p")
GAMBLE = "max(chance(p: 10, 1-p: 2), 5)"


def highest_gambles(node):
    """Return the chance nodes with several children that have no such node above them."""
    if node.kind == "chance" and len(node.children) > 1:
        return [node]
    return [gamble for child in node.children for gamble in highest_gambles(child)]


def set_probability(gambles, p):
    """Give the first child of each node the probability p, and share the rest equally."""
    for node in gambles:
        others = len(node.children) - 1
        rest = 1 - p
        share = rest.times(Fraction(1, others)) if p is P else Fraction(rest, others)
        node.weights = [p, *[share] * others]


@pytest.mark.parametrize("seeds", seed_ranges(400, 40))
def test_each_range_agrees_with_the_reference(seeds):
    for seed in seeds:
        random = Random(seed)
        root = Node()
        while not (gambles := highest_gambles(root)):
            root = random_tree(random, chance=True)
        options = MIXES[seed % len(MIXES)]
        set_probability(gambles, P)
        tree = stored_tree(root)
        cases = case_split_of(search.solve(tree, Settings(**options))).cases

        ends = {end for case in cases for end in case.interval[:2]}
        near_ends = {end + Fraction(step, 10**6) for end in ends for step in (-1, 0, 1)}
        for p in near_ends | {Fraction(tenths, 10) for tenths in range(11)}:
            covering = [case for case in cases if case.interval.contains(p)]
            assert len(covering) == int(0 <= p <= 1)
            for case in covering:
                set_probability(gambles, p)
                reference = AlphaBeta(root, **options)
                assert case.value_at(p) == reference.value
                assert [tuple(tree.path(leaf)) for leaf in case.evaluated] == reference.read
                assert () not in reference.best or tree.path(case.best) == [reference.best[()]]


def test_the_ranges_are_written_out():
    assert run("solve", GAMBLE)[1].splitlines()[:2] == [
        "0 ≤ p < 0.375: value 5, best move C, prunes nothing",
        "0.375 ≤ p ≤ 1: value 8p + 2, best move B, prunes nothing",
    ]
    assert solve("chance(p: 2, 1-p: 10)")["cases"][0]["exact_value"] == "10 - 8p"


def test_the_worked_answer_derives_each_average_and_gives_the_tie():
    lines = run("solve", "max(chance(p: 12, 1-p: min(-3, 0)), 4)", "--working")[1].splitlines()
    assert "B = p×12 + (1 - p)×(-3) = 15p - 3" in lines
    assert "At p = 7/15, C and B tie, and the one searched first is chosen." in lines


def test_the_range_of_p_keeps_every_probability_possible():
    (case,) = solve("chance(p: 1, 2p: 2, 1-3p: 0)")["cases"]
    assert (case["from"], case["to"], case["exact_value"]) == (0, pytest.approx(1 / 3), "5p")


def test_an_infinite_outcome_counts_only_if_it_can_happen():
    output = run("solve", "max(5, chance(p: inf, 1-p: 2))")[1]
    assert "p = 0: value 5" in output and "0 < p ≤ 1: value ∞" in output
    assert "tie" not in output


def test_a_step_gives_the_probability_and_its_value():
    texts = [step["text"] for step in trace(GAMBLE, let="p=1/4")]
    assert any("has probability 1 - p, which is 0.75 here" in text for text in texts)
    assert solve(GAMBLE, let="p=1/2")["value"] == 6


def test_the_other_searches_take_a_value_for_p():
    assert solve("chance(p: (1,2), 1-p: (3,0))", algorithm="maxn", let="p=0.5")["value"] == [2, 1]
    assert solve(GAMBLE, bounds="0,10", let="p=1")["value"] == 10
    assert solve("chance(p: chance(p: 4, 1-p: 0), 1-p: 0)", let="p=0.5")["value"] == 1


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("chance(p: chance(p: 4, 1-p: 0), 1-p: 0)", {}, "The way down to D meets p twice"),
        ("chance(p: x, 1-p: 0)", {}, "Give values to all but one of p and x: add --let p=0.5"),
        (GAMBLE, {"let": "p=2"}, "p must lie from 0 to 1"),
        (GAMBLE, {"bounds": "0,10"}, "not found with bounds. Give it a value"),
        ("chance(p: 1, 1-p: 0)", {"algorithm": "mcts"}, "add --let p=0.5"),
        ("chance(p: 1, 0.5: 0)", {}, "sum to p + 0.5, not 1"),
        ("chance(p: 1, 1-q: 0)", {}, "only one letter"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(text, options, reason):
    with pytest.raises(TutorError, match=re.escape(reason)):
        solve(text, **options)
