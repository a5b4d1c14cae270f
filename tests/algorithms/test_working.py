"""The worked answer, against the reference's record of every α, β and v."""

import json
from itertools import groupby
from random import Random

import pytest

from tests.support.equations import check_sum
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


def sums_of(source, **options):
    return [row["sum"] for row in api.solve(source, working=True, **options)["working"]]


GAMBLE = "minimax-tutor tree 1\n\nA\n  B chance\n    p=0.9 2\n    p=0.1 3\n  C min [4, 2]\n"
SUMS = [
    (GAMBLE, {}, ["A = max(2.1, 2) = 2.1", "B = 0.9×2 + 0.1×3 = 2.1", "C = min(4, 2) = 2"]),
    ("[[3,5],[2,9]]", {}, ["A = max(3, ≤2) = 3", "C = min(2, …) ≤ 2"]),
    ("[[3,5],[2,9]]", {"fail": "hard"}, ["C = min(2, …) ≤ 2; fail-hard returns 3"]),
    ("[[3,5],[9,2]]", {"fail": "hard"}, ["C = min(9, 2) = 2; fail-hard returns 3"]),
    ("[[3,5],[2,9]]", {"algorithm": "negamax"}, ["C = max(-(2), …) ≥ -2"]),
    ("[[3,5],[x,9]]", {"let": "x=4"}, ["C = min(4, 9) = 4"]),
    ("bounds", {}, ["C ≤ 0.5×0 + 0.5×2 = 1, as what is unread is at most 2"]),
    ("three-players", {}, ["D = best of (1, 2, [6]) and (4, 2, [3]) = (1, 2, 6)"]),
]


@pytest.mark.parametrize(("source", "options", "expected"), SUMS)
def test_each_node_has_its_sum(source, options, expected):
    assert set(expected) <= set(sums_of(source, **options))


def test_the_sums_go_from_the_leaves_up_and_have_an_ascii_spelling():
    for flags, line in (([], "B = 0.5×3 + 0.5×4 = 3.5"), (["--ascii"], "B = 0.5*3 + 0.5*4 = 3.5")):
        output = run("solve", "chance", "--working", *flags)[1]
        assert f"D = min(3, 5) = 3\nE = min(4, 6) = 4\n{line}\n" in output


def test_a_very_wide_sum_keeps_the_term_that_decides_it():
    (line,) = sums_of([*range(100), 500, *range(100)])
    assert line == f"A = max({', '.join(map(str, range(23)))}, 500, …) = 500"


@pytest.mark.parametrize("file_format", ["text", "svg", "dot"])
def test_an_export_of_the_working_has_the_sums_so_far(file_format):
    arguments = "export", "worked-example", "--working", "--to", file_format
    assert "A = max(4, -3) = 4" in run(*arguments)[1]
    early = run(*arguments, "--step", 10)[1]
    assert "D = max(-1, 4) = 4" in early
    assert "A = max" not in early


@pytest.mark.parametrize(
    "line",
    [
        "B = min(4, 2) = 4",
        "B = min(4, …) = 4",
        "B = max(≤4, 2) ≥ 4",
        "B = max(-(≤4), 2) = 2",
        "B = 0.9×2 + 0.1×3 = 2.2",
        "B = best of ([1], 2) and ([4], 0) = (1, 2)",
    ],
)
def test_the_checker_refuses_a_sum_that_is_false_or_unproven(line):
    with pytest.raises(AssertionError):
        check_sum(line)


def test_minimax_has_only_v():
    rows = api.solve([[3, 5], [9, 2]], algorithm="minimax", working=True)["working"]
    assert [(row["alpha"], row["v"]) for row in rows] == [([], [3]), ([], [3]), ([], [9, 2])]


def test_deepening_has_the_working_of_each_pass():
    rows = api.solve("deepening", working=True)["working"]
    assert [row["pass"] for row in rows if row["path"] == []] == [1, 2, 3]
