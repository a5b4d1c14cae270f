"""Each bundled tree makes the point that its `about` line states."""

import pytest

from tutor.api import solve, trace
from tutor.core.run import solve_exhaustively
from tutor.formats.sources import example, example_names
from tutor.games import NAMES


def returned_values(source, **options):
    """Return the value and the kind of bound that each inner node returns, by its name."""
    steps = trace(source, **options)
    return {s["node"]["name"]: (s["v"], s["bound"]) for s in steps if s["kind"] == "return"}


def pruned_names(source, **options):
    return [node["name"] for node in solve(source, nodes=True, **options)["pruned"]]


def test_every_example_has_a_title_a_point_and_a_credit():
    assert len(example_names()) >= 8
    for document in map(example, example_names()):
        assert document.title and document.about and document.credit


def test_worked_example():
    values = {name: value for name, (value, _) in returned_values("worked-example").items()}
    assert values == {"D": 4, "E": 6, "F": -3, "G": 7, "B": 4, "C": -3, "A": 4}
    assert solve("worked-example")["algorithm"] == "minimax"
    assert pruned_names("worked-example", algorithm="alphabeta") == ["G"]


def test_the_textbook_abandons_c_after_one_leaf():
    assert pruned_names("aima-5-2") == ["I", "J"]
    assert solve("aima-5-2")["best_move"]["move"] == "a1"


def test_deep_cut():
    (cut,) = (step for step in trace("deep-cut") if step["kind"] == "cut")
    assert len(cut["node"]["path"]) == 3 and cut["alpha"] == 10


def test_tie():
    assert returned_values("tie")["D"] == (3, "upper") and returned_values("tie")["C"] == (
        3,
        "exact",
    )
    assert returned_values("tie", algorithm="minimax")["D"] == (2, "exact")


def test_best_and_worst_order_are_one_tree():
    def unordered(tree, node=0):
        return frozenset(unordered(tree, n) for n in tree.children(node)) or tree.value(node)

    assert unordered(example("best-order").tree) == unordered(example("worst-order").tree)
    assert solve("best-order")["counts"]["evaluated"] == 7
    assert solve("worst-order")["counts"]["evaluated"] == 16


def test_the_horizon_changes_the_best_move():
    moves = [solve("horizon", depth=depth)["best_move"]["move"] for depth in (1, 2, 3)]
    assert moves == ["grab", "grab", "wait"]


def test_chance():
    assert returned_values("chance")["B"] == (3.5, "exact") and returned_values("chance")["C"] == (
        2.5,
        "exact",
    )


def test_alpha_passes_through_two_opponents():
    assert pruned_names("two-ghosts") == ["M", "G"]


def test_ragged_and_infinite_trees_have_several_cuts():
    assert solve("ragged")["counts"]["cuts"] == 3
    assert solve("wins-and-losses")["counts"]["evaluated"] == 7


@pytest.mark.parametrize("game", NAMES)
def test_each_game_has_a_small_endgame_with_one_winning_move(game):
    document = example(f"{game}-endgame")
    tree = document.tree
    minimax, value_of = solve_exhaustively(tree, document.settings)
    assert tree.position.name == game and 10 <= minimax.result.counts.visited <= 30
    assert [tree.winner(value_of(child)) for child in tree.children(0)].count(0) == 1


def test_the_points_of_the_small_games():
    def line(name):
        return " ".join(node["move"] for node in solve(name, quick_wins=True)["line"])

    assert line("tictactoe-endgame")[0] == "5" and solve("tictactoe-endgame")["counts"]["cuts"] == 1
    assert line("nim-endgame").startswith("A1") and line("checkers-endgame") == "8-11 15x8 4x11"
    assert solve("connect4-endgame", moves="7")["result"].startswith("O wins")
    assert solve("chess-endgame", quick_wins=True)["result"] == "White wins in 2 moves"
    assert solve("chess-endgame", moves="g7+")["result"] == "draw"
    for name in ("nim-table", "shared"):
        assert solve(name)["counts"]["table_hits"] == 1
    assert [step["kind"] for step in trace("shared")].count("table_no_use") == 1


def test_the_points_of_the_rest_of_the_chapter():
    assert len(solve("unknown")["cases"]) == 4
    narrow = solve("aspiration")
    wide = solve("aspiration", window="none")
    assert (narrow["value"], narrow["bound"], wide["value"]) == (4, "upper", 4)
    assert narrow["counts"]["evaluated"] < wide["counts"]["evaluated"]
    assert solve("three-players")["value"] == [1, 2, 6]
    assert solve("non-zero-sum")["value"] == [15, 9] and not pruned_names("non-zero-sum")
    assert "G" in pruned_names("bounds") and not pruned_names("bounds", bounds="none")
    assert solve("negamax")["value"] == 4
    assert solve("aima-mcts")["best_move"]["name"] == "B"
    assert solve("tictactoe-mcts")["best_move"]["move"] == "7"


def test_the_points_of_the_exam_questions():
    assert solve("letters")["pruned_when"][3]["condition"] == "B <= min(5, A)"
    leaves = solve("all-letters")["pruned_when"]
    assert [leaf["name"] for leaf in leaves if leaf["pruned"] != "never"] == ["V4", "V6"]
    assert [value for value, _ in returned_values("median").values()] == [4, 6, 5, 6]
    assert [value for value, _ in returned_values("weak-opponent").values()] == [4, 5, 7, 7]
    assert solve("transform")["best_move"]["move"] == "bold"
    assert solve("transform", transform="none")["best_move"]["move"] == "safe"
    assert [case["to"] for case in solve("unknown-probability")["cases"]] == [0.375, 1]
