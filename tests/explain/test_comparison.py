"""Comparing the work of minimax with that of alpha-beta in three move orders."""

import json
from math import prod
from random import Random

import pytest

from tests.support.samples import MIXES, searches
from tests.support.terminal import run
from tutor.core.editing import blank_tree, with_random_leaves
from tutor.core.run import solve
from tutor.core.settings import Settings
from tutor.explain.comparison import compare, finished
from tutor.explain.comparison_text import chart, skipped_leaves
from tutor.formats.reading import read_text
from tutor.games.ordering import reordered
from tutor.games.position import load_position
from tutor.games.tree import GameTree


@pytest.mark.parametrize(("b", "m", "best"), [(2, 4, 7), (3, 3, 11), (3, 4, 17), (5, 1, 5)])
def test_the_best_order_reads_the_best_case(b, m, best):
    comparison = compare(with_random_leaves(blank_tree([b] * m), Random(m)), Settings())
    assert comparison.best.evaluated == comparison.best_case == best
    assert comparison.minimax.evaluated == b**m


def test_reordering_the_tree_gives_the_work_that_was_foretold():
    for _, tree, settings in searches(100):
        comparison = compare(tree, settings)
        for best_first, counts in ((True, comparison.best), (False, comparison.worst)):
            outcome = solve(reordered(tree, settings, best_first), comparison.settings).outcome
            assert (outcome.counts, outcome.value) == (counts, solve(tree, settings).outcome.value)


def test_a_ragged_tree_has_no_formula():
    assert json.loads(run("compare", "ragged", "--json")[1])["best_case"] is None


def test_a_game_shows_its_growth_by_depth():
    growth = json.loads(run("compare", "--game", "connect4", "--depth", 3, "--json")[1])["growth"]
    assert [row["minimax"] for row in growth] == [1 + 7, 8 + 49, 57 + 343]


def test_what_passes_the_budget_is_said_and_the_rest_is_shown():
    tree = GameTree(load_position("connect4"))
    tree.step_budget = 20_000
    comparison = compare(tree, Settings(depth=5))
    assert comparison.minimax is None and comparison.given and comparison.growth[3].minimax == 2801
    assert "past the step budget" in "\n".join(chart(comparison, ""))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["[[1,1,1],[1,1,1],[1,1,1]]", "--convention", "cs188"], "strict pruning does not cut"),
        (["[[inf,inf],[3,4]]"], "fewer where it meets ∞"),
    ],
)
def test_the_formula_is_not_called_the_best_case_where_it_does_not_hold(arguments, reason):
    output = run("compare", *arguments)[1]
    assert reason in output and "Best case" not in output
    assert json.loads(run("compare", *arguments, "--json")[1])["best_case"] is None


def test_the_best_case_or_the_reason_against_it_agrees_with_the_table():
    random = Random(0)
    kinds_seen = set()
    for mix in MIXES * 25:
        shape = [random.randint(2, 3)] * random.randint(1, 3)
        leaves = random.choices(["0", "1", "2", "inf", "-inf"], [5, 5, 5, 1, 1], k=prod(shape))
        comparison = compare(
            read_text(" ".join(leaves), branching=tuple(shape)).tree, Settings(**mix)
        )
        reads = [
            counts.evaluated for counts in (comparison.best, comparison.given, comparison.worst)
        ]
        last = chart(comparison, "")[-1]
        if "strict" in last:
            assert mix["prune"] == "strict" and len(set(leaves)) < len(leaves)
        elif "∞" in last:
            assert {"inf", "-inf"} & set(leaves) and min(reads) < comparison.minimal_tree_leaves
        else:
            assert comparison.best_case == reads[0] == min(reads)
        kinds_seen.add(("strict" in last, "∞" in last))
    assert len(kinds_seen) == 3


def test_each_tree_that_is_shown_does_the_work_in_its_row():
    for _, tree, settings in searches(100):
        comparison = compare(tree, settings)
        final_frames = finished(tree, comparison.settings).values()
        for counts, frame in zip(
            (comparison.given, comparison.best, comparison.worst), final_frames, strict=True
        ):
            assert frame.trace.result.counts == counts
            assert len(skipped_leaves(frame)) == comparison.minimax.evaluated - counts.evaluated


def test_the_trees_are_drawn_with_their_skipped_leaves_marked():
    output = run("compare", "worked-example")[1]
    assert "as given: skips 2" in output and "best first: skips 3" in output
    assert any(line.split()[:8] == [*"HIJKLM╳╳"] for line in output.splitlines())
    assert "too large to draw" in run("compare", "--game", "connect4", "--depth", 4)[1]
