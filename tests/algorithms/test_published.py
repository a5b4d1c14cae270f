"""Answers that others have published. The trees and figures are theirs, as credited."""

from math import inf

import pytest

from tutor.api import solve
from tutor.formats.sources import load

PUBLISHED = {
    "Russell and Norvig, figure 5.2": ([[3, 12, 8], [2, 4, 6], [14, 5, 2]], {"best_move": 0}),
    "Wikipedia, Alpha-beta pruning": (
        [[[[5, 6], [7, 4, 5]], [[3]]], [[[6], [6, 9]], [[7]]], [[[5]], [[9, 8], [6]]]],
        {"value": 6},
    ),
    "MIT 6.034, lab 3, GAME1": (
        [[7, 11, 3, 10], [4, 9, 14, 8], [5, 2, 12, 16], [15, 6, 1, 3]],
        {"value": 4, "line": [1, 0], "count": 13},
    ),
    "MIT 6.034, lab 3, equality": (
        [[[[3, 17], [2, 12]], [[15], [25, 0]]], [[[2, 5], [3]], [[2, 14]]]],
        {"value": 3, "line": [0, 0, 0, 0], "count": 6},
    ),
    "MIT 6.034, lab 3, deep cutoff": (
        [10, [20, [1, [4, 2]]]],
        {"value": 10, "line": [0], "count": 4},
    ),
    "GeeksforGeeks": (
        [[[3, 5], [6, 9]], [[1, 2], [0, -1]]],
        {"value": 5, "leaves": [0, 1, 2, 4, 5]},
    ),
    "TheAlgorithms/Python": ([[[90, 23], [6, 33]], [[21, 65], [123, 34423]]], {"value": 65}),
    "The cheapshot chess engine": (
        [[[[10, inf], [5]], [[3]]], [[[-inf, 4], [5]], [[-7, -5]]]],
        {"value": 3, "leaves": [0, 1, 2, 3, 4, 6, 7]},
    ),
}


@pytest.mark.parametrize("source", PUBLISHED)
def test_a_published_answer_is_reproduced(source):
    nested, expected = PUBLISHED[source]
    result, tree = solve(nested, nodes=True), load(str(nested)).tree
    leaves = [tree.path(leaf) for leaf in tree.leaves()]
    found = {
        "value": result["value"],
        "best_move": result["best_move"]["path"][0],
        "line": result["line"][-1]["path"],
        "count": result["counts"]["evaluated"],
        "leaves": [leaves.index(node["path"]) for node in result["evaluated"]],
    }
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("tree", "options", "value", "move", "pruned"),
    [
        ([[3, 5], [2, 9]], {}, 3, 0, [[1, 1]]),
        ([5, [[2, [3, 9]]]], {}, 5, 0, [[1, 0, 1, 1]]),
        ([[3, 5], [6, 9], [1, 2]], {}, 6, 1, [[2, 1]]),
        ([[1, 5], [3, 4], [3, 2]], {}, 3, 1, [[2, 1]]),
        ([[10], [10, 0]], {}, 10, 0, [[1, 1]]),
        ([[10], [10, 0]], {"prune": "strict"}, 10, 0, []),
        ([[-3, -5], [-2, -9]], {}, -5, 0, []),
        ([[[1, 4], [2, 6]]], {}, 4, 0, []),
    ],
)
def test_trees_on_which_learners_go_wrong(tree, options, value, move, pruned):
    result = solve(tree, nodes=True, **options)
    assert (result["value"], result["best_move"]["path"]) == (value, [move])
    assert [node["path"] for node in result["pruned"]] == pruned
    assert result["counts"]["cuts"] == len(pruned)
