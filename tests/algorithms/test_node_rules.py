"""Nodes that follow a rule: `median`, `rank=K`, `fixed=CHILD`, and any that is added."""

import re
from fractions import Fraction
from random import Random

import pytest

from tests.support.equations import FUNCTIONS, check_search
from tests.support.mixes import all_nodes
from tests.support.reference import AlphaBeta, add_random_rules, minimax, random_tree
from tests.support.samples import MIXES, frames, paths, stored_tree
from tests.support.sampling import seed_ranges
from tutor.api import TutorError, solve, trace
from tutor.core import catalogue, editing
from tutor.core import run as search
from tutor.core.draft import RuleSpec
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN
from tutor.explain.json_data import result_data
from tutor.formats.sources import load


def tree_with_rules(seed):
    random = Random(seed)
    root = random_tree(random, chance=True)
    add_random_rules(root, random)
    return root


@pytest.mark.parametrize("seeds", seed_ranges(800, 80))
def test_the_search_agrees_with_the_reference(seeds):
    for seed in seeds:
        root = tree_with_rules(seed)
        options = MIXES[seed % len(MIXES)]
        counted = search.solve(stored_tree(root), Settings(**options))
        assert counted.result.value == minimax(root)
        data = result_data(counted, with_nodes=True)
        assert paths(data["evaluated"]) == AlphaBeta(root, **options).read


def test_swapping_the_players_and_editing_keep_each_rule():
    for seed in range(60):
        root = tree_with_rules(seed)
        tree = stored_tree(root)
        swapped = tree.with_first_player(tree.first_player.opponent)
        renamed = editing.with_name(swapped, len(tree) - 1, "last")
        for node in all_nodes(root):
            node.kind = {"max": "min", "min": "max"}.get(node.kind, node.kind)
        assert search.solve(renamed, Settings()).result.value == minimax(root)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("median(2, 9, 4)", 4),
        ("median(2, 9, 4, 5)", 4.5),
        ("median(inf, -inf, 3)", 3),
        ("median(inf, 3)", "inf"),
        ("rank=2(2, 9, 4, 5)", 5),
        ("max(rank=2(2, 9, 4, 5))", 4),
        ("max(fixed=D(2, 9, 4))", 9),
    ],
)
def test_each_rule_gives_its_value(text, value):
    assert solve(text)["value"] == solve(text, algorithm="minimax")["value"] == value


def test_a_rule_takes_its_players_turn():
    tree = load("[[[1, 2], [3, 4]]]").tree
    ruled = editing.with_level_kind(tree, 1, RuleSpec("median"))
    assert [ruled.turn_at(node) for node in range(3)] == [MAX, MIN, MAX]
    assert search.solve(ruled, Settings()).result.value == 3


def test_alpha_passes_a_fixed_move_but_not_a_median():
    assert solve("max(5, fixed=D(min(1, 7), 0))", nodes=True)["counts"]["cuts"] == 1
    assert solve("max(5, median(min(1, 7), 0, 0))")["counts"]["cuts"] == 0
    texts = [step["text"] for step in trace("max(5, median(min(1, 7), 0, 0))")]
    assert any("A median needs exact values, so the window opens wide" in text for text in texts)


def test_a_median_has_no_v_until_its_last_child():
    steps = [step for step in trace("median(2, 9, 4)") if step["kind"] in ("enter", "fold")]
    assert [step["v"] for step in steps] == [None, None, None, 4]
    assert solve("median(2, 9, 4)", working=True)["working"][0]["v"] == [4]


def test_a_fixed_move_follows_its_child_and_holds_on_to_it():
    tree = load("fixed=C(2, 9, 4)").tree
    for edited in (editing.with_node_moved(tree, 2, 1), editing.with_name(tree, 2, "go")):
        assert search.solve(edited, Settings()).result.value == 9
    with pytest.raises(TutorError, match="A has the rule fixed=C"):
        editing.without_node(tree, 2)


def test_an_unknown_under_a_median_gets_ranges():
    cases = solve("median(2, x, 4, 10)")["cases"]
    assert [case["exact_value"] for case in cases] == ["3", "0.5x + 2", "7"]


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("rank=4(1, 2, 3)", {}, "its rank must be a whole number from 1 to 3"),
        ("fixed=Z(1, 2)", {}, "no child called 'Z'. Its children are B and C"),
        ("fixed=2(2, 9)", {}, "could mean the 2nd child, or the one worth 2"),
        ("median(inf, -inf)", {}, "A has no value. The middle two are -∞ and ∞"),
        ("median(1, 2, 3)", {"algorithm": "negamax"}, "A has the rule median, which negamax"),
        ("fixed=B(1, 0)", {"algorithm": "mcts"}, "A has the rule fixed=B"),
        ("median(1, 2, 3)", {"bounds": "0,9"}, "bounds 0,9) cannot follow"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(text, options, reason):
    with pytest.raises(TutorError, match=re.escape(reason)):
        solve(text, **options)


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_a_new_rule_needs_only_a_module_and_a_row(monkeypatch, algorithm):
    monkeypatch.setitem(catalogue.NAMED_RULES, "midrange", "tests.support.midrange_rule")
    monkeypatch.setitem(
        FUNCTIONS, "midrange", lambda *values: Fraction(min(values) + max(values), 2)
    )
    document = load("max(midrange(2, 9, 4), midrange(1, 3, 7))")
    document = document.with_overrides({"algorithm": algorithm})
    recorded = search.record_trace(document.tree, document.settings)
    working = [line for frame in frames(recorded) for line in frame.presenter.narration().working]
    assert "return midrange(2, 9, 4) = 5.5" in working
    assert check_search(recorded) > 0
