"""MCTS agrees with a reference and with the textbook, and refuses what it cannot search."""

import json
import re
from fractions import Fraction
from itertools import product
from math import log, sqrt
from random import Random

import pytest

from tests.support.chapter import OnTree, TicTacToe, uct
from tests.support.reference import random_tree
from tests.support.samples import frames, leaves_of
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.algorithms.mcts.journal import Phase
from tutor.api import TutorError, solve, trace
from tutor.core.frame import Frame
from tutor.core.panels import Playout, find_panel, table_panels
from tutor.core.run import record_trace
from tutor.core.tree import ROOT
from tutor.formats.options import open_source
from tutor.formats.sources import load
from tutor.formats.writing import write_text
from tutor.games import NAMES

OPTION_MIXES = list(
    product(["one", "all", "second-visit"], ["1,0.5,0", "1,0,0", "1,0,-1"], ["1.4", "0", "3"])
)
EXERCISE_HEADER = "minimax-tutor tree 1\nplayouts: win\n"


def move_counts(tree=None, **options):
    """Return the visits and the total of each of the root's children after a run."""
    children = solve(tree, algorithm="mcts", **options)["children"]
    return [(child["visits"], Fraction(child["exact_total"])) for child in children]


def trace_of(document):
    return record_trace(document.tree, document.settings)


def frames_in_phase(phase):
    """Return the frames of one phase, from 80 iterations on a tic-tac-toe position."""
    recorded = trace_of(load("tictactoe-mcts").with_overrides({"iterations": 80}))
    return [frame for frame in frames(recorded) if frame.event is phase]


def counts_on_show(frame, node):
    """Return the total and the visits in a node's label."""
    total, visits = frame.presenter.node_view(node).label.split("/")
    return float(total), int(visits)


def printed(*arguments):
    """Return what a command writes to its standard output."""
    return run(*arguments)[1]


@pytest.mark.parametrize(
    ("options", "visits", "totals"),
    [
        ({}, [3, 3, 3, 2, 2, 2, 2, 2, 1], [3, 3, 3, 1, 1, 1, 1, 0, 0]),
        (
            {"rewards": (1, 0, 0), "expand": "all"},
            [4, 4, 4, 2, 2, 1, 1, 1, 1],
            [4, 4, 4, 1, 1, 0, 0, 0, 0],
        ),
    ],
)
def test_twenty_iterations_without_randomness(options, visits, totals):
    counts = move_counts(game="tictactoe", iterations=20, rollout="first", **options)
    assert counts == list(zip(visits, totals, strict=True))


@pytest.mark.parametrize(("expand", "rewards", "exploration"), sampled(OPTION_MIXES, every=4))
def test_against_the_reference(expand, rewards, exploration):
    options = {"expand": expand, "rewards": rewards, "exploration": exploration, "rollout": "first"}

    def reference(start, iterations):
        return uct(start, iterations, float(exploration), rewards.split(","), expand)

    for moves, iterations in (("", 150), ("5", 7), ("5 1 9", 200), ("1 5 9 2 8", 60), ("1", 1)):
        counts = move_counts(game="tictactoe", moves=moves, iterations=iterations, **options)
        assert counts == reference(TicTacToe(moves), iterations)
    for seed in range(12):
        random = Random(seed)
        root = random_tree(random)
        leaves = leaves_of(root)
        if len(leaves) < 2:
            continue
        # With a 1 and a -1 among them, each leaf is exactly a win, a draw or a loss.
        leaves[0].value = 1
        leaves[1].value = -1
        for leaf in leaves[2:]:
            leaf.value = random.choice([1, 0, -1])
        counts = move_counts(json.dumps(root.as_json()), iterations=40, **options)
        assert counts == reference(OnTree(root), 40)


def test_the_figure_of_russell_and_norvig():
    selected = [step["node"]["path"] for step in trace("aima-mcts") if step["kind"] == "select"]
    assert selected[-1] == [0, 1, 0]

    (iteration,) = solve("aima-mcts", working=True)["working"]
    path_counts = [(node["total"], node["visits"]) for node in iteration["path"]]
    assert path_counts == [(37, 101), (61, 80), (16, 54), (28, 36), (0, 1)]

    panels = Frame.at(trace_of(load("aima-mcts")), 1).presenter.panels()
    (table,) = (panel.contents(None) for panel in table_panels(panels) if panel.name == "Scores")
    scores = [float(row[-1]) for row in table.rows]
    assert scores == pytest.approx([1.0975, 1.0501, 1.0877], abs=0.005)


def test_a_larger_constant_selects_the_figures_third_move():
    first_selection = list(trace("aima-mcts", exploration=1.5))[1]
    assert first_selection["node"]["path"] == [2]


def test_a_seed_gives_the_same_run_on_any_machine():
    assert [visits for visits, _ in move_counts("tictactoe-mcts")] == [28, 56, 35, 117, 39, 25]
    assert move_counts("tictactoe-mcts", seed=2) != move_counts("tictactoe-mcts")


def test_a_frame_has_the_counts_of_a_run_that_stops_there():
    document = open_source(None, {"game": "connect4", "algorithm": "mcts", "iterations": 300})
    recorded = trace_of(document)
    for iterations in (1, 9, 120, 299):
        frame = Frame.at(recorded, Frame.at(recorded, 0).iteration_end(iterations))
        shown = [counts_on_show(frame, child) for child in frame.move_order.children(ROOT)]
        stopped = move_counts(game="connect4", iterations=iterations)
        assert shown == [(total, visits) for visits, total in stopped]


def test_each_selection_takes_the_top_score_of_the_counts_on_show():
    for frame in frames_in_phase(Phase.SELECT):
        if frame.current == ROOT:
            continue
        parent = frame.tree.parents[frame.current]
        _, parent_visits = counts_on_show(frame, parent)
        scores = {}
        for child in frame.move_order.children(parent):
            total, visits = counts_on_show(frame, child)
            scores[child] = total / visits + 1.4 * sqrt(log(parent_visits) / visits)
        assert frame.current == max(scores, key=scores.get)
        narrated_score = float(frame.presenter.narration().working[1].split()[-1])
        assert narrated_score == pytest.approx(scores[frame.current], abs=0.005)
        assert frame.presenter.question_node() == parent


def test_each_playout_ends_on_the_board_as_it_is_narrated():
    endings = {1: "X wins", 0: "a draw", -1: "O wins"}
    for frame in frames_in_phase(Phase.SIMULATE):
        if playout := find_panel(frame.presenter.panels(), Playout):
            winner = playout.position_after(playout.length).result(ROOT)
        else:
            winner = frame.tree.result(frame.current)
        assert frame.presenter.narration().working[-1] == endings[winner]


@pytest.mark.parametrize(
    "name", ["aima-5-2", "worked-example", "ragged", "chance", "wins-and-losses"]
)
def test_on_a_tree_it_converges_on_the_minimax_move(name):
    result = solve(name, algorithm="mcts", iterations=20_000)
    assert result["best_move"] == solve(name)["best_move"]


def test_it_says_how_leaves_become_rewards():
    output = printed("solve", "[0, 5, 20]", "--algorithm=mcts", "--iterations=3")
    assert "A leaf of 20 is a win for MAX, 0 a loss" in output
    assert "C: 0.25/1" in output


@pytest.mark.parametrize("game", NAMES)
def test_it_runs_on_every_game(game):
    assert sum(visits for visits, _ in move_counts(game=game, iterations=5)) == 5


def test_an_exercise_with_one_player_and_numbers_for_results():
    text = "minimax-tutor tree 1\nS0 max 0/0\n  S1 max 0/0\n  S2 max 0/0"
    options = {"expand": "second-visit", "exploration": 2, "rewards": "20,10,0"}
    assert move_counts(text, playouts="20,10,0,14", **options) == [(2, 20), (2, 24)]


def test_counts_are_written_and_read_back():
    document = load("aima-mcts")
    read_back = load(write_text(document))
    assert read_back.tree.playout_counts == document.tree.playout_counts
    assert read_back.settings == document.settings


def test_a_fraction_at_a_leaf_is_a_value_if_the_root_has_no_counts():
    tree = load("minimax-tutor tree 1\nalgorithm: mcts\nA\n  1/3\n  2/3").tree
    assert tree.value(1) == Fraction(1, 3)


def test_totals_that_are_all_one_players_are_remarked_on():
    text = EXERCISE_HEADER + "A 9/10\n  B 7/7\n  C 2/3"
    assert "look as if all were one player's" in printed("solve", text)
    assert "look as if" not in printed("solve", "aima-mcts")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"game": "chess", "iterations": 250_001}, "from 1 to 250,000, which is the limit"),
        ({"game": "nim", "iterations": 0}, "from 1 to 250,000"),
        ({"game": "nim", "depth": 2}, "depth means nothing to mcts"),
        ({"game": "nim", "table": True}, "table means nothing to mcts"),
        ({"game": "nim", "rewards": "0,0.5,1"}, "A win comes first"),
        ({"game": "nim", "exploration": -1}, "from 0 to"),
        ({"game": "nim", "algorithm": "alphabeta", "seed": 4}, "It needs the algorithm mcts"),
        ({"tree": "aima-mcts", "iterations": 2}, "Iteration 102 needs a playout's result"),
        ({"tree": "aima-mcts", "playouts": "none", "iterations": 1}, "give the next results"),
        ({"tree": "0/0(0/0, 0/0)"}, "give the next results"),
        ({"tree": "aima-mcts", "algorithm": "minimax"}, "are for the algorithm mcts"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, reason):
    with pytest.raises(TutorError, match=re.escape(reason)):
        solve(**{"algorithm": "mcts", **options})


@pytest.mark.parametrize(
    ("outline", "reason"),
    [
        ("A 1/3\n  B 2/2\n  C 0/2", "A has 3 visits, but its children have 4"),
        ("A 1/3\n  B 3/2", "B has 3 from 2 visits"),
        ("A\n  B wins=1 visits=2", "B has counts, but A, above it, has none"),
    ],
)
def test_counts_that_no_run_could_give_are_refused(outline, reason):
    with pytest.raises(TutorError, match=re.escape(reason)):
        solve(EXERCISE_HEADER + outline, algorithm="mcts")


def test_compare_plays_it_against_alpha_beta():
    output = printed("compare", "--game=tictactoe", "--algorithm=mcts", "--iterations=10", "--json")
    contest = json.loads(output)
    assert len(contest["games"]) == 10
    assert contest["wins"] == 0
    assert contest["losses"] > 0
    for game in contest["games"]:
        end = TicTacToe(" ".join(game["moves"]))
        assert not end.after()
        for_mcts = end.winner if game["mcts"] == "max" else -end.winner
        assert game["outcome"] == {1: "win", 0: "draw", -1: "loss"}[for_mcts]


def test_compare_on_a_tree_sets_the_games_beside_the_minimax_value():
    output = printed("compare", "aima-5-2", "--algorithm=mcts", "--games=2")
    assert "The minimax value is 3." in output


def random_counts(random, levels):
    """Return a node with counts that add up, as (wins, visits, children)."""
    children = [
        random_counts(random, levels - 1) for _ in range(random.randint(2, 3) * bool(levels))
    ]
    visits = sum(child[1] for child in children) + random.randint(1, 9)
    return random.randint(0, visits), visits, children


def counts_text(node):
    wins, visits, children = node
    return f"{wins}/{visits}" + (f"({','.join(map(counts_text, children))})" if children else "")


@pytest.mark.parametrize("seed", range(20))
def test_a_selection_needs_no_playouts_result(seed):
    node = root = random_counts(Random(seed), levels=1 + seed % 3)
    path = []
    while node[2]:
        scores = [wins / n + 1.4 * sqrt(log(node[1]) / n) for wins, n, _ in node[2]]
        path.append(scores.index(max(scores)))
        node = node[2][path[-1]]

    text = counts_text(root)
    result = solve(text)
    assert result["selection"][-1]["path"] == path
    assert result["iterations"] == 0
    assert [(child["total"], child["visits"]) for child in result["children"]] == [
        child[:2] for child in root[2]
    ]
    kinds = [step["kind"] for step in trace(text)]
    assert kinds == ["start", *["select"] * len(path), "done"]
    with_a_result = solve(text, playouts="win", working=True)
    assert with_a_result["working"][0]["selected"]["path"] == path


def test_the_textbooks_selection_is_given_without_its_playout():
    output = printed("solve", "aima-mcts", "--playouts", "none", "--working")
    assert "Selected: B, then F, then I" in output
    assert "Back up" not in output
    steps = printed("trace", "aima-mcts", "--playouts", "none")
    assert "It has no children in the tree yet, so selection stops." in steps
