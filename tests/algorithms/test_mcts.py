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
from tutor.formats.options import open_source
from tutor.formats.sources import load
from tutor.formats.writing import write_text
from tutor.games import NAMES

MIXES = [
    *product(["one", "all", "second-visit"], ["1,0.5,0", "1,0,0", "1,0,-1"], ["1.4", "0", "3"])
]


def counts(tree=None, **options):
    children = solve(tree, algorithm="mcts", **options)["children"]
    return [(child["visits"], Fraction(child["exact_total"])) for child in children]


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
    assert counts(game="tictactoe", iterations=20, rollout="first", **options) == [
        *zip(visits, totals, strict=True)
    ]


@pytest.mark.parametrize(("expand", "rewards", "exploration"), sampled(MIXES, every=4))
def test_against_the_reference(expand, rewards, exploration):
    options = {"expand": expand, "rewards": rewards, "exploration": exploration, "rollout": "first"}
    theirs = float(exploration), rewards.split(","), expand
    for moves, iterations in (("", 150), ("5", 7), ("5 1 9", 200), ("1 5 9 2 8", 60), ("1", 1)):
        assert counts(game="tictactoe", moves=moves, iterations=iterations, **options) == uct(
            TicTacToe(moves), iterations, *theirs
        )
    for seed in range(12):
        random = Random(seed)
        leaves = leaves_of(root := random_tree(random))
        for number, leaf in enumerate(leaves):
            leaf.value = (1, -1)[number] if number < 2 else random.choice([1, 0, -1])
        if leaves[1:]:
            assert counts(json.dumps(root.as_json()), iterations=40, **options) == uct(
                OnTree(root), 40, *theirs
            )


def test_the_figure_of_russell_and_norvig():
    steps = [*trace("aima-mcts")]
    assert [step["node"]["path"] for step in steps if step["kind"] == "select"][-1] == [0, 1, 0]
    (worked,) = solve("aima-mcts", working=True)["working"]
    assert [[each["total"], each["visits"]] for each in worked["path"]] == [
        [37, 101],
        [61, 80],
        [16, 54],
        [28, 36],
        [0, 1],
    ]
    assert [*trace("aima-mcts", exploration=1.5)][1]["node"]["path"] == [2]
    panels = Frame.at(record_trace(*load("aima-mcts")[:2]), 1).presenter.panels()
    (table,) = (panel.contents(None) for panel in table_panels(panels) if panel.name == "Scores")
    assert [float(row[-1]) for row in table.rows] == pytest.approx(
        [1.0975, 1.0501, 1.0877], abs=0.005
    )


def test_a_seed_gives_one_run_everywhere():
    """Python promises the numbers of `random` for a seed, so this is so on any machine."""
    assert [visits for visits, _ in counts("tictactoe-mcts")] == [28, 56, 35, 117, 39, 25]
    assert counts("tictactoe-mcts", seed=2) != counts("tictactoe-mcts")


def test_a_frame_has_the_counts_of_a_run_that_stops_there():
    document = open_source(None, {"game": "connect4", "algorithm": "mcts", "iterations": 300})
    recorded = record_trace(*document[:2])
    for iterations in (1, 9, 120, 299):
        frame = Frame.at(recorded, Frame.at(recorded, 0).iteration_end(iterations))
        shown = [frame.presenter.node_view(child).label for child in frame.move_order.children(0)]
        assert shown == [
            f"{float(total):g}/{visits}"
            for visits, total in counts(game="connect4", iterations=iterations)
        ]


def test_each_selection_takes_the_top_score_of_the_counts_on_show():
    recorded = record_trace(*load("tictactoe-mcts").with_overrides({"iterations": 80})[:2])
    for frame in frames(recorded):
        if frame.event is Phase.SELECT and frame.current:
            parent = frame.tree.parents[frame.current]
            above, scores = int(frame.presenter.node_view(parent).label.split("/")[1]), {}
            for child in frame.move_order.children(parent):
                total, visits = map(float, frame.presenter.node_view(child).label.split("/"))
                scores[child] = total / visits + 1.4 * sqrt(log(above) / visits)
            told = frame.presenter.narration()
            assert frame.current == max(scores, key=scores.get)
            assert float(told.working[1].split()[-1]) == pytest.approx(
                scores[frame.current], abs=0.005
            )
        if frame.event is Phase.SIMULATE:
            playout = find_panel(frame.presenter.panels(), Playout)
            end = playout.position_after(playout.length) if playout else frame.tree
            assert {1: "X wins", 0: "a draw", -1: "O wins"}[
                end.result(0 if playout else frame.current)
            ] == frame.presenter.narration().working[-1]


@pytest.mark.parametrize(
    "name", ["aima-5-2", "worked-example", "ragged", "chance", "wins-and-losses"]
)
def test_on_a_tree_it_comes_to_the_move_of_minimax(name):
    found = solve(name, algorithm="mcts", iterations=20_000)
    assert found["best_move"] == solve(name)["best_move"]


def test_it_says_how_leaves_become_rewards():
    said = run("solve", "[0, 5, 20]", "--algorithm=mcts", "--iterations=3")[1]
    assert "A leaf of 20 is a win for MAX, 0 a loss" in said and "C: 0.25/1" in said


@pytest.mark.parametrize("game", NAMES)
def test_it_runs_on_every_game(game):
    assert sum(visits for visits, _ in counts(game=game, iterations=5)) == 5


def test_one_player_with_numbers_for_results():
    """A question in which nobody opposes, and the playouts give 20, 10, 0 and 14."""
    text = "minimax-tutor tree 1\nS0 max 0/0\n  S1 max 0/0\n  S2 max 0/0"
    options = {"expand": "second-visit", "exploration": 2, "rewards": "20,10,0"}
    assert counts(text, playouts="20,10,0,14", **options) == [(2, 20), (2, 24)]


def test_counts_are_written_and_read_back():
    document = load("aima-mcts")
    again = load(write_text(document))
    assert (again.tree.playout_counts, again.settings) == (
        document.tree.playout_counts,
        document.settings,
    )
    assert load("minimax-tutor tree 1\nalgorithm: mcts\nA\n  1/3\n  2/3").tree.value(1) == Fraction(
        1, 3
    )


def test_totals_that_are_all_one_players_are_remarked_on():
    text = "minimax-tutor tree 1\nplayouts: win\nA 9/10\n  B 7/7\n  C 2/3"
    assert "look as if all were one player's" in run("solve", text)[1]
    assert "look as if" not in run("solve", "aima-mcts")[1]


PAPER = "minimax-tutor tree 1\nplayouts: win\n"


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
        ({"tree": "aima-mcts", "playouts": "none"}, "give the next results"),
        ({"tree": "aima-mcts", "algorithm": "minimax"}, "are for the algorithm mcts"),
        ({"tree": PAPER + "A 1/3\n  B 2/2\n  C 0/2"}, "A has 3 visits, but its children have 4"),
        ({"tree": PAPER + "A 1/3\n  B 3/2"}, "B has 3 from 2 visits"),
        ({"tree": PAPER + "A\n  B wins=1 visits=2"}, "B has counts, but A, above it, has none"),
    ],
)
def test_what_cannot_be_meant_is_refused(options, reason):
    with pytest.raises(TutorError, match=re.escape(reason)):
        solve(**{"algorithm": "mcts", **options})


def test_compare_plays_it_against_alpha_beta():
    found = json.loads(
        run("compare", "--game=tictactoe", "--algorithm=mcts", "--iterations=10", "--json")[1]
    )
    assert found["wins"] == 0 < found["losses"] and len(found["games"]) == 10
    for game in found["games"]:
        end = TicTacToe(" ".join(game["moves"]))
        own = end.winner * (1 if game["mcts"] == "max" else -1)
        assert not end.after() and game["outcome"] == ["draw", "win", "loss"][own]
    assert (
        "The minimax value is 3." in run("compare", "aima-5-2", "--algorithm=mcts", "--games=2")[1]
    )
