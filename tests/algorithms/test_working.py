"""The worked answer, against the reference's record of every α, β and v."""

import json
from itertools import groupby
from random import Random

import pytest

from tests.support.reference import AlphaBeta, minimax, random_tree
from tests.support.samples import MIXES
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor import api


def changes(values):
    return [float(value) for value, _ in groupby(values) if value is not None]


@pytest.mark.parametrize("mix", sampled(MIXES, every=5), ids=lambda mix: "-".join(mix.values()))
def test_the_json_agrees_with_the_reference(mix):
    cuts = 0
    for seed in range(60):
        root, depth = random_tree(Random(seed), chance=seed % 3 == 0), [None, None, 2, 3][seed % 4]
        search = AlphaBeta(root, **mix, depth=depth)
        rows = api.solve(json.dumps(root.as_json()), **mix, depth=depth, working=True)["working"]
        assert [tuple(row["path"]) for row in rows] == [
            p for p in search.visited if p in search.held
        ]
        for row in rows:
            path = tuple(row["path"])
            for name, values in zip(
                ("alpha", "beta", "v"), zip(*search.held[path], strict=True), strict=True
            ):
                assert [*map(float, row[name])] == changes(values), (seed, row)
            assert float(row["returns"]) == float(search.returned[path])
            skipped = [tuple(node["path"]) for node in row["cut"]["skipped"]] if row["cut"] else []
            assert skipped == search.skipped.get(path, [])
            truth, v = minimax(root.at(path), depth and depth - len(path)), search.returned[path]
            holds = {"exact": truth == v, "lower": truth >= v, "upper": truth <= v, "none": True}
            assert holds[row["bound"]]
            cuts += bool(skipped)
    assert cuts > 20


def test_the_text_is_what_a_student_would_hand_in():
    output = run("solve", "worked-example", "--algorithm", "alphabeta", "--working")[1]
    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert "D MAX -∞ → -1 → 4 ∞ -1 → 4 4" in lines
    assert "C MIN 4 ∞ → -3 -3 ≤-3 cut, as v = -3 ≤ α = 4: skips G" in lines
    assert "Read 6 leaves: H I J K L M" in lines and "Pruned: G (with N and O)" in lines


def test_minimax_has_only_v():
    rows = api.solve([[3, 5], [9, 2]], algorithm="minimax", working=True)["working"]
    assert [(row["alpha"], row["v"]) for row in rows] == [([], [3]), ([], [3]), ([], [9, 2])]


def test_deepening_has_the_working_of_each_pass():
    rows = api.solve("deepening", working=True)["working"]
    assert [row["pass"] for row in rows if row["path"] == []] == [1, 2, 3]
