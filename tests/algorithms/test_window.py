import json
import re
from math import inf
from random import Random

import pytest

from tests.support.reference import AlphaBeta, minimax, random_tree
from tests.support.samples import MIXES, paths
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.api import TutorError, solve, trace

ENDS = [-inf, -3, -1, 0, 1, 2, 4, inf]
HOLDS = {
    "exact": lambda true, v: true == v,
    "lower": lambda true, v: true >= v,
    "upper": lambda true, v: true <= v,
}


@pytest.mark.parametrize("algorithm", sampled(["alphabeta", "negamax"], every=2))
def test_it_reads_the_references_leaves_and_its_bound_is_true(algorithm):
    checked = 0
    for seed in range(600):
        random, mix = Random(seed), MIXES[seed % len(MIXES)]
        root, window = random_tree(random, chance=seed % 5 == 0), sorted(random.sample(ENDS, 2))
        try:
            found = solve(
                json.dumps(root.as_json()), algorithm=algorithm, window=window, nodes=True, **mix
            )
        except TutorError as error:
            assert algorithm == "negamax" and "take turns" in str(error)
            continue
        checked += 1
        search = AlphaBeta(root, window=window, **mix)
        assert paths(found["evaluated"]) == search.read
        assert float(found["value"]) == pytest.approx(search.value)
        assert HOLDS[found["bound"]](minimax(root), search.value)
        assert found["bound"] == "exact" or not window[0] < search.value < window[1]
        if found["best_move"]:
            promised = "lower" if root.kind == "max" else "upper"
            assert HOLDS[promised](minimax(root.at(found["best_move"]["path"])), search.value)
    assert checked > 200


def test_the_result_says_that_it_is_a_bound():
    low, high = (run("solve", "[[3,5],[2,9]]", "--window", window)[1] for window in ("4,10", "0,2"))
    assert "Value ≤3, only a bound" in low and "Best move" not in low
    assert "Value ≥3, only a bound\nGood enough: B" in high
    assert "Value 3\nBest move: B" in run("solve", "[[3,5],[2,9]]", "--window", "-1,inf")[1]


def test_a_cut_by_the_window_says_so():
    cuts = [step["text"] for step in trace("aspiration") if step["kind"] == "cut"]
    assert len(cuts) == 2 and all("starting window counts MAX as sure of 5" in cut for cut in cuts)


def test_a_bound_of_0_is_no_draw():
    found = solve(game="tictactoe", window="0,50")
    assert (found["value"], found["bound"], found["result"]) == (0, "upper", "a bound")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"window": "3,3"}, "must be below the second"),
        ({"window": "3"}, "Give two numbers"),
        ({"window": "a,b"}, "'a' is not a number"),
        ({"window": "1,2", "algorithm": "minimax"}, "needs the algorithm alphabeta or negamax"),
        ({"window": "1,2", "deepen": True}, "Turn one of them off"),
    ],
)
def test_what_cannot_be_meant_is_refused(options, reason):
    with pytest.raises(TutorError, match=re.escape(reason)):
        solve("deepening", **options)


def test_a_window_is_kept_but_idle_under_minimax():
    assert solve("aspiration", algorithm="minimax")["value"] == 4
    said = run("solve", "minimax-tutor tree 1\nalgorithm: minimax\nwindow: 5,8\nA [1, 2]")
    assert "Value 2\n" in said[1] and "Note: The file's window means nothing to minimax" in said[2]
