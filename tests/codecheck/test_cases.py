"""The tree in a report must be the tree that the program was given."""

from itertools import islice

import pytest

from tests.support.sampling import sampled
from tutor.codecheck.cases import Trees, cases, smaller
from tutor.formats.reading import read_text
from tutor.model.tree import CHANCE, MAX, MIN
from tutor.search.route import Route
from tutor.search.settings import Settings

KINDS = [
    Trees(roots=(True, False), has_limits=True),
    Trees(is_even=True, branching=2, is_whole=True),
    Trees(turns=((MAX, MIN, MIN), (MAX, CHANCE, CHANCE)), has_limits=True, counts_rounds=True),
    Trees(turns=((MAX, CHANCE, MIN, CHANCE),), has_limits=True, is_weighted=True),
]


def as_searched(tree, limit):
    route = Route(tree, Settings(depth=limit))
    return [
        (
            tree.name(node),
            tree.parents[node],
            tree.kinds[node] if route.children(node) else tree.value(node),
            tree.probability(node),
        )
        for node in route.reached()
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
