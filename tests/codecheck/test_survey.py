"""Programs in the shapes of public ones: a right one is never called faulty."""

import pytest

from tests.support.checking import SURVEY, verdict
from tests.support.sampling import sampled

UNCHECKED = {
    "aima_game_first_many_searches_chance_cutoff",
    "aima_renamed_methods_next_state_pairs",
    "aima_required_depth_game_evaluate",
    "nodes_agent_method_mixed_returns",
    "nodes_expectiminimax_tree_object_undefined_hints",
    "ttt_fragment_undefined_globals",
    "ttt_negamax_returns_result_object",
    "ttt_two_minimax_stub_winner",
    "typed_in_tree_and_leaf_dicts",
}
EXCEPTIONS = {
    # It is wrong only in a game that may give a player two moves running.
    "aima_mancala_trials_at_top_level": "right",
}
VERDICT_BY_FOLDER = {"right": "right", "faulty": "fault"}
PROGRAMS = sorted(SURVEY.glob("*/*.txt"))


@pytest.mark.parametrize("path", sampled(PROGRAMS, every=30), ids=lambda path: path.stem)
def test_verdict(path):
    usual = "unchecked" if path.stem in UNCHECKED else VERDICT_BY_FOLDER[path.parent.name]
    assert verdict(path.read_text("utf-8")) == EXCEPTIONS.get(path.stem, usual)


@pytest.mark.slow
def test_a_fresh_search_of_each_move_is_a_fault_once_a_convention_is_asked_for():
    source = (SURVEY / "right" / "aima_own_argmax_todo_game.txt").read_text("utf-8")
    assert verdict(source, convention="aima3") == "fault"
