"""Letters, node rules, a random MIN and a transform, as a user meets them on the screen."""

from fractions import Fraction
from itertools import product

import pytest

from tests.support.pilot import (
    has_ended,
    run_tutor,
    screen_lines,
    screen_text,
    screen_words,
    type_text,
)
from tests.support.sampling import sampled
from tutor.core.unknowns import unknown_values
from tutor.explain.comparison import compare
from tutor.formats.options import open_source
from tutor.session import changes
from tutor.system.errors import TutorError

LETTERS = "[[5,A],[B,9]]"


def values(pilot):
    return unknown_values(pilot.app.session.workspace.settings)


def rules(pilot):
    tree = pilot.app.session.workspace.tree
    return {tree.name(node): rule.text(tree) for node, rule in tree.rules.items()}


async def test_moving_one_letter_holds_the_others_and_turns_the_conditions():
    async with run_tutor(LETTERS) as pilot:
        await pilot.press(",", ",", ",")  # B comes first, since A makes no difference at B = 6
        assert values(pilot) == {"A": 1, "B": 3}
        assert "false B ≤ min(5, A) → prunes G (9)" in screen_text(pilot)
        await pilot.press(";", ".", ".")
        assert values(pilot) == {"A": 3, "B": 3}
        assert "true B ≤ min(5, A) → prunes G (9)" in screen_text(pilot)
        await pilot.press("/", "B", "enter", ".")
        assert values(pilot) == {"A": 3, "B": 4}
        assert "false B ≤ min(5, A) → prunes G" in screen_text(pilot)
        await pilot.press("F")
        assert values(pilot) == {}


async def test_a_blank_leaf_can_be_given_values_that_prune_it():
    async with run_tutor("[[?,?],[?,?]]") as pilot:
        await pilot.press("/", "G", "enter", "P")
        assert "These values prune G." in screen_text(pilot)
        assert values(pilot)["F"] <= min(values(pilot)["D"], values(pilot)["E"])


async def test_long_conditions_are_wrapped_and_never_cut_short():
    async with run_tutor("[[V1,V2],[V3,V4],[V5,V6]]") as pilot:
        await pilot.press(";")
        words = " ".join(screen_text(pilot).replace("│", " ").split())
        assert "V3 > min(V1, V2) and V5 > max(min(V1, V2), min(V3, V4)) → prunes nothing" in words
        await pilot.press("tab")
        assert "Best move" in screen_text(pilot)


async def test_a_probability_moves_by_tenths_and_stays_in_range():
    async with run_tutor("max(5, chance(p: 10, 1-p: 2))", let="p=0.8") as pilot:
        await pilot.press(".")
        assert values(pilot) == {"p": Fraction(9, 10)}
        await pilot.press(".", ".")
        assert values(pilot) == {"p": 1}
        await pilot.press("V", "ctrl+u", "2", "enter")
        assert "p must lie from 0 to 1" in screen_text(pilot)
        assert values(pilot) == {"p": 1}


async def test_blanks_become_letters_and_each_leaf_is_pruned_or_says_why_not():
    async with run_tutor("[[?,?],[?,?],[?,?]]") as pilot:
        await pilot.press("Y", "/", "G", "enter", "P")
        assert "G is never pruned. No MIN node above it" in screen_words(pilot)
        for leaf in "HJ":
            await pilot.press("/", leaf, "enter", "P")
            assert f"So {leaf} cannot matter" in screen_words(pilot)
        await pilot.press("u", "u", "u")
        assert "6 leaves need values" in screen_text(pilot)


async def test_letters_and_an_unknown_probability_are_typed_in_the_editor():
    async with run_tutor("[[1,2],chance(3,4)]") as pilot:
        await type_text(pilot, "e=Q\nw\nPp\n")
        tree = pilot.app.session.workspace.tree
        assert sorted(tree.unknowns.values()) == ["Q", "w"]
        assert [tree.probability_text(child) for child in tree.children(2)] == ["p", "1 - p"]


async def test_a_rule_is_chosen_kept_through_edits_and_taken_away():
    async with run_tutor("[[3,5],[2,9]]") as pilot:
        await pilot.press("e", "up", "F", "down", "down", "down", "down", "enter")
        assert rules(pilot) == {"B": "fixed=E"}
        await pilot.press("down", "right", "D")
        assert "Change that first" in screen_text(pilot)
        await pilot.press("<", "up", "F", "down", "down", "down", "enter")
        await type_text(pilot, "rank=7\n")
        assert "from 1 to 2" in screen_text(pilot)
        await pilot.press("escape")
        assert rules(pilot) == {"B": "fixed=E"}
        await pilot.press("K")
        assert rules(pilot) == {}
        assert "a MIN node" in screen_text(pilot)


async def test_a_new_tree_takes_a_rule_for_a_level():
    async with run_tutor() as pilot:
        await type_text(pilot, "n(1 2 9)(4 5 6)")
        await pilot.press("up", "right", "r", "enter", "enter", "G")
        assert rules(pilot) == {"B": "median", "C": "median"}
        assert "Value 5" in screen_text(pilot)


async def test_the_tree_with_a_random_min_is_stepped_through_and_undone():
    async with run_tutor("[[3,4],[0,20]]") as pilot:
        await pilot.press("R", "q", "G")
        assert "Value 3" in screen_text(pilot)
        await pilot.press("R", "enter", "G")
        assert "Value 10" in screen_text(pilot)
        await pilot.press("u")
        assert "Value 3" in screen_text(pilot)


async def test_a_transform_shows_the_old_values_and_its_verdict():
    async with run_tutor("[[3,5],[2,9]]") as pilot:
        await pilot.press("s", "up")
        await type_text(pilot, "0-u\n")
        await pilot.press("escape", "G")
        assert "was 9" in screen_text(pilot)
        assert "does not keep the leaves in order" in screen_words(pilot)


@pytest.mark.parametrize("source", [LETTERS, "max(5, chance(p: 10, 1-p: 2))"])
def test_comparing_and_reordering_ask_for_the_values_of_letters(source):
    document = open_source(source, {})
    with pytest.raises(TutorError, match="Comparing needs a value for"):
        compare(document.tree, document.settings)
    with pytest.raises(TutorError, match="Reordering needs a value for"):
        changes.sort_moves(document, best_first=True)


def test_reordering_keeps_every_child_of_a_node_with_a_rule():
    tree = changes.sort_moves(open_source("weak-opponent", {}), best_first=True).document.tree
    assert "".join(tree.name(node) for node in range(len(tree))) == "ADCBJKGHIEF"
    assert tree.rules[1].text(tree) == "fixed=J"


EXAMPLES = ["letters", "all-letters", "median", "weak-opponent", "transform", "unknown-probability"]
ALGORITHMS = ["minimax", "alphabeta", "negamax", "maxn", "mcts"]
KEYS = "G j j P ; . > T q F R q t q tab tab z k z m u K b r W q e up F enter K u L u e x escape u"


@pytest.mark.parametrize(
    ("source", "algorithm"), sampled(list(product(EXAMPLES, ALGORITHMS)), every=7)
)
async def test_no_search_and_no_key_breaks_the_screen(source, algorithm):
    async with run_tutor(source) as pilot:
        workspace = pilot.app.session.workspace
        if workspace.tree.rules and algorithm not in ("minimax", "alphabeta"):
            with pytest.raises(TutorError, match="cannot follow"):
                changes.with_setting(workspace.document, "algorithm", algorithm)
            return
        workspace.apply(changes.with_setting(workspace.document, "algorithm", algorithm))
        for key in KEYS.split():
            if key not in ("q", "escape") or pilot.app.screen.is_modal:
                await pilot.press(key)
                assert len(screen_lines(pilot)) == 24
                assert not has_ended(pilot.app), key
