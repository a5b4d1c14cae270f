from random import Random

import pytest

from tests.support.chapter import maxn
from tests.support.terminal import run
from tutor.api import TutorError, solve, trace
from tutor.formats.sources import load
from tutor.formats.writing import write_text

BERKELEY = "[[(10,1),(8,3),(3,5)],[(2,4),(15,9),(7,8)],[(6,5),(5,10),(4,12)]]"
AIMA = [
    [[[1, 2, 6], [4, 2, 3]], [[6, 1, 2], [7, 4, 1]]],
    [[[5, 1, 1], [0, 5, 2]], [[7, 7, 1], [5, 4, 5]]],
]


@pytest.mark.parametrize(
    ("sources", "root", "children"),
    [
        ((AIMA, "three-players"), [1, 2, 6], [[1, 2, 6], [0, 5, 2]]),
        ((BERKELEY, "non-zero-sum"), [15, 9], [[3, 5], [15, 9], [4, 12]]),
    ],
    ids=["Russell and Norvig", "Berkeley CS188"],
)
def test_published_answers(sources, root, children):
    for source in sources:
        found = solve(source, algorithm="maxn", working=True)
        assert found["value"] == root
        assert [row["returns"] for row in found["working"] if len(row["path"]) == 1] == children


def nested(random, players, levels):
    if not levels or (levels < 3 and random.random() < 0.2):
        return [random.randint(-2, 3) for _ in range(players)]
    return [nested(random, players, levels - 1) for _ in range(random.randint(1, 3))]


def test_against_the_reference_with_ties_and_ragged_trees():
    for seed in range(400):
        players = 2 + seed % 3
        tree = nested(Random(seed), players, 4)
        assert tuple(solve(tree, algorithm="maxn")["value"]) == maxn(tree, players)
        assert tuple(solve(tree, algorithm="maxn", root="min")["value"]) == maxn(tree, players, 1)


def test_the_note_points_here_and_goes_once_it_is_followed():
    status, said, note = run("solve", BERKELEY)
    assert "Value 6" in said and "--algorithm maxn" in note
    assert run("solve", BERKELEY, "--algorithm", "maxn")[::2] == (status, "")


def test_a_tie_is_said_and_the_first_child_has_it():
    tree = "[[(1,5),(9,5)],(4,0)]"
    assert [solve(tree, algorithm="maxn", order=order)["value"] for order in ("left", "right")] == [
        [4, 0],
        [9, 5],
    ]
    assert (
        "tie at B: D and E are equally good for player 2"
        in run("solve", tree, "--algorithm=maxn")[1]
    )


def test_the_movers_number_is_picked_out_and_nothing_is_pruned():
    steps = [*trace("non-zero-sum")]
    assert any(step["working"][0] == "(15, [9]) > (2, [4]) ?  yes" for step in steps)
    assert "one player's gain need not be another's loss" in steps[-1]["text"]


def test_chance_averages_each_players_number():
    assert solve("(max (chance (1 5) (4 0)) (2 9))", algorithm="maxn")["exact_value"] == [
        "2.5",
        "2.5",
    ]


@pytest.mark.parametrize("form", ["tree", "json", "list"])
def test_tuples_are_written_and_read_back(form):
    document = load("three-players")
    again = load(write_text(document, form))
    again = again.with_overrides({"algorithm": "maxn"}) if form == "list" else again
    assert again.tree.utilities == document.tree.utilities and again.settings.algorithm == "maxn"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"tree": "[(1,2),(3,4,5)]"}, "not all of one size"),
        ({"tree": "[(1,2),3]"}, "each leaf is a tuple"),
        ({"tree": BERKELEY, "depth": 1}, "depth means nothing to maxn"),
        ({"game": "nim"}, "zero-sum"),
        ({"tree": write_text(load("three-players")), "algorithm": "alphabeta"}, "must be maxn"),
        ({"tree": "three-players", "algorithm": "alphabeta"}, "must be maxn"),
    ],
)
def test_what_cannot_be_meant_is_refused(options, reason):
    with pytest.raises(TutorError, match=reason):
        solve(**{"algorithm": "maxn", **options})
