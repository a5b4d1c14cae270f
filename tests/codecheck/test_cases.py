"""The tree in a report must be the tree that the program was given."""

from itertools import islice

import pytest

from tests.support.sampling import sampled
from tutor.codecheck.cases.trees import Trees, cases, smaller
from tutor.core.move_order import MoveOrder
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MAX, MIN
from tutor.formats.reading import read_text

KINDS = [
    Trees(roots=(True, False), has_limits=True),
    Trees(is_even=True, branching=2, is_whole=True),
    Trees(turns=((MAX, MIN, MIN), (MAX, CHANCE, CHANCE)), has_limits=True, counts_rounds=True),
    Trees(turns=((MAX, CHANCE, MIN, CHANCE),), has_limits=True, is_weighted=True),
]


def as_searched(tree, limit):
    move_order = MoveOrder(tree, Settings(depth=limit))
    return [
        (
            tree.name(node),
            tree.parents[node],
            tree.kinds[node] if move_order.children(node) else tree.value(node),
            tree.probability(node),
        )
        for node in move_order.postorder()
    ]


@pytest.mark.parametrize("trees", sampled(KINDS, every=4))
def test_a_cases_text_is_read_back_as_the_same_tree(trees):
    for whole in cases(trees)[:70]:
        for case in filter(trees.admits, (whole, *islice(smaller(whole), 25))):
            document = read_text(case.text())
            tree = document.tree if case.maximizing else document.tree.with_first_player(MIN)
            assert as_searched(tree, case.limit) == as_searched(case.tree(), case.limit), (
                case.text()
            )
