import json
import re
from fractions import Fraction
from math import inf
from random import Random

import pytest

from tests.support.reference import AlphaBeta, minimax, random_tree
from tests.support.samples import MIXES, frames, paths
from tests.support.sampling import seed_ranges
from tutor.api import TutorError, solve, trace
from tutor.core.run import record_trace
from tutor.core.steps import Bound, Event
from tutor.formats.reading import read_text

BOUNDS = [(-4, 4), (-4, 9), (-inf, 4), (-4, inf), (-inf, inf)]


def cases(seeds):
    for seed in seeds:
        root = random_tree(Random(seed), chance=True, kind=["chance", None, None][seed % 3])
        yield root, MIXES[seed % len(MIXES)], BOUNDS[seed % len(BOUNDS)]


@pytest.mark.parametrize(("bounds", "read"), [("none", 8), ("-inf,inf", 7), ("-2,2", 5)])
def test_the_exercise_of_aimacode(bounds, read):
    found = solve("bounds", bounds=bounds)
    assert (found["exact_value"], found["counts"]["evaluated"]) == ("1.5", read)


@pytest.mark.parametrize("seeds", seed_ranges(1200, quick=160))
def test_it_never_changes_the_value_and_reads_the_references_leaves(seeds):
    saved = 0
    for root, mix, bounds in cases(seeds):
        text = json.dumps(root.as_json())
        found, plain = (solve(text, nodes=True, bounds=limits, **mix) for limits in (bounds, None))
        assert Fraction(found["exact_value"]) == minimax(root)
        assert found["best_move"] == plain["best_move"]
        search = AlphaBeta(root, bounds=bounds, **mix)
        assert paths(found["evaluated"]) == search.read
        saved += len(search.read) < plain["counts"]["evaluated"]
    assert saved > len(seeds) / 25


def number(text):
    return float(text.replace("∞", "inf")) if "∞" in text else Fraction(text)


@pytest.mark.parametrize("seeds", seed_ranges(400, quick=30))
def test_every_interval_and_bound_that_is_shown_or_said_is_true(seeds):
    for root, mix, bounds in cases(seeds):
        document = read_text(json.dumps(root.as_json())).with_overrides({"bounds": bounds, **mix})
        tree = document.tree
        true = {tree.name(node): minimax(root.at(tree.path(node))) for node in range(len(tree))}
        for frame in frames(record_trace(*document[:2])):
            step, explanation = frame.step, frame.presenter.narration()
            value = true[tree.name(step.node)]
            assert not step.bound & Bound.LOWER or value >= step.v
            assert not step.bound & Bound.UPPER or value <= step.v
            if found := re.fullmatch(
                r"\[(\S+),(\S+)\]", frame.presenter.node_view(step.node).label
            ):
                assert number(found[1]) <= value <= number(found[2])
            said = f"{explanation.why} {frame.presenter.inspection(frame.index % len(tree)).why}"
            for name, hedge, amount in re.findall(
                r"([A-Z]+) is worth (at least |at most |)([-∞\d/.]*[∞\d])", said
            ):
                is_true = {
                    "at least ": true[name] >= number(amount),
                    "at most ": true[name] <= number(amount),
                }
                assert is_true.get(hedge, true[name] == number(amount)), said
            for name, low, high in re.findall(r"([A-Z]+) lies in \[(\S+), (\S+)\]", said):
                assert number(low) <= true[name] <= number(high)
            if frame.event is Event.TEST and (
                test := re.search(r"\?  (\S+) (\S) (\S+)  (yes|no)", explanation.working[-1])
            ):
                left, right = number(test[1]), number(test[3])
                holds = {
                    "≤": left <= right,
                    "<": left < right,
                    "≥": left >= right,
                    ">": left > right,
                }
                assert holds[test[2]] == (test[4] == "yes"), explanation


def test_the_interval_shrinks_and_the_cut_is_on_its_line():
    steps = [step for step in trace("bounds") if step["node"]["name"] == "C"]
    assert [step["interval"] for step in steps[:2]] == [[-2, 2], [-2, 1]]
    assert {step["line"] for step in steps[2:]} == {"if v+rest×hi ≤ α: return it"}
    assert "Even with 2 for all that is left, C is worth at most 1" in steps[3]["text"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"tree": "bounds", "bounds": "0,2"}, "The leaf N is -1, outside the bounds 0 to 2"),
        (
            {"tree": "horizon", "algorithm": "alphabeta", "bounds": "50,60", "depth": 1},
            "The evaluation at B",
        ),
        ({"tree": "bounds", "table": True}, "Turn one of them off"),
        (
            {"tree": "chance", "bounds": "0,1", "algorithm": "minimax"},
            "needs the algorithm alphabeta",
        ),
        ({"game": "nim", "bounds": "0,1"}, "a game has no chance nodes"),
    ],
)
def test_what_cannot_be_meant_is_refused(options, reason):
    with pytest.raises(TutorError, match=reason):
        solve(**options)


STRICT_AND_HARD = {"bounds": "0,10", "fail": "hard", "prune": "strict"}


def test_a_chance_node_whose_window_is_closed_gives_a_bound_on_the_right_side():
    found = solve("max(5, chance(8, 10))", window="3,5", **STRICT_AND_HARD)
    assert (found["value"], found["bound"]) == (5, "lower")  # the true value is 9


@pytest.mark.parametrize("window", ["3,5", None])
def test_every_step_of_a_closed_window_has_its_words(window):
    tree = "max(2, min(chance(0,0), chance(chance(10,10), 8)))"
    steps = list(trace(tree, window=window, **STRICT_AND_HARD))
    assert all(step["text"] for step in steps)
    assert steps[-1]["v"] == (3 if window else 2)


@pytest.mark.parametrize(
    ("tree", "root", "value"), [("[[10,10],[4,5]]", "max", 10), ("[[0,0],[4,5]]", "min", 0)]
)
def test_a_player_who_reaches_a_bound_stops_with_the_exact_value(tree, root, value):
    found = solve(tree, bounds="0,10", root=root, nodes=True)
    assert paths(found["evaluated"]) == [(0, 0), (0, 1)]
    last = list(trace(tree, bounds="0,10", root=root))[-1]
    assert (last["v"], last["bound"]) == (value, "exact")
    assert "save nothing" not in last["text"]
