"""The references in tests/support, checked before the tutor is held to them."""

from fractions import Fraction
from itertools import product
from math import inf
from random import Random

import pytest

from tests.support.chapter import OnTree, TicTacToe, maxn, uct
from tests.support.reference import AlphaBeta, Node, minimax, random_tree

RULES = [
    {"prune": prune, "fail": fail, "order": order}
    for prune, fail, order in product(["equal", "strict"], ["soft", "hard"], ["left", "right"])
]


def tree(nested, *kinds):
    if not isinstance(nested, list):
        return Node(value=nested)
    return Node(kinds[0], children=[tree(child, *kinds[1:]) for child in nested])


def test_maxn_with_three_players():
    # Russell and Norvig, 4th edition, the three-player figure.
    nested = [
        [[[1, 2, 6], [4, 2, 3]], [[6, 1, 2], [7, 4, 1]]],
        [[[5, 1, 1], [0, 5, 2]], [[7, 7, 1], [5, 4, 5]]],
    ]
    assert maxn(nested, 3) == (1, 2, 6)
    assert [maxn(child, 3, mover=1) for child in nested] == [(1, 2, 6), (0, 5, 2)]


def test_maxn_with_two_players():
    # Berkeley CS188, Fall 2018, section 3.
    nested = [[[10, 1], [8, 3], [3, 5]], [[2, 4], [15, 9], [7, 8]], [[6, 5], [5, 10], [4, 12]]]
    assert maxn(nested, 2) == (15, 9)
    assert [maxn(child, 2, mover=1) for child in nested] == [(3, 5), (15, 9), (4, 12)]


@pytest.mark.parametrize(("bounds", "count"), [(None, 8), ((-inf, inf), 7), ((-2, 2), 5)])
def test_bounds_prune_under_chance(bounds, count):
    # aimacode/aima-exercises, the exercise on pruning with chance nodes.
    # The tree is theirs; the value and the counts come from an independent program.
    root = tree([[[2, 2], [1, 2]], [[0, 2], [-1, 0]]], "max", "chance", "min")
    search = AlphaBeta(root, bounds=bounds)
    assert search.value == Fraction(3, 2)
    assert search.read == list(product([0, 1], repeat=3))[:count]


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: "-".join(rules.values()))
def test_windows_and_bounds_agree_with_minimax(rules):
    for seed in range(60):
        random = Random(seed)
        root = random_tree(random, chance=True)
        exact = minimax(root)
        alpha, beta = sorted(random.sample(range(-5, 6), 2))
        for bounds in (-4, 4), (-4, inf), (-inf, 4), (-inf, inf):
            assert AlphaBeta(root, bounds=bounds, **rules).value == exact
            # Outside the window only a bound is promised.
            value = AlphaBeta(root, window=(alpha, beta), bounds=bounds, **rules).value
            assert value == exact or exact <= value <= alpha or beta <= value <= exact


@pytest.mark.parametrize(
    ("rewards", "expand", "visits", "totals"),
    [
        ((1, 0.5, 0), "one", [3, 3, 3, 2, 2, 2, 2, 2, 1], [3, 3, 3, 1, 1, 1, 1, 0, 0]),
        ((1, 0, 0), "all", [4, 4, 4, 2, 2, 1, 1, 1, 1], [4, 4, 4, 1, 1, 0, 0, 0, 0]),
    ],
)
def test_uct_from_the_empty_board(rewards, expand, visits, totals):
    # No course publishes these figures: they come from an independent program.
    assert uct(TicTacToe(), 20, 1.4, rewards, expand) == list(zip(visits, totals, strict=True))


def test_second_visit_simulates_from_a_node_before_adding_its_children():
    # There is no figure for this, so it is worked from the rule, with no exploration.
    game = OnTree(tree([[1, -1], 0], "max", "min"))
    runs = [uct(game, n, 0, (1, 0, -1), "second-visit") for n in range(1, 6)]
    assert runs == [[], [(1, 1), (0, 0)], [(1, 1), (1, 0)], [(2, 2), (1, 0)], [(3, 1), (1, 0)]]


def test_rewards_go_to_the_player_who_moved():
    # O wins at 6. After 3, 7 or 8, first moves give the win to O, X and X in turn.
    game = TicTacToe("1 4 2 5 9")
    assert uct(game, 4, 1.4, (1, 0, -1), "one") == [(1, 1), (1, 1), (1, -1), (1, -1)]
