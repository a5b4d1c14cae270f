"""The tree in a report must be the tree that the program was given."""

from itertools import islice

import pytest

from tests.support.sampling import sampled
from tutor.codecheck.cases.trees import SupportedTrees, simpler_cases, trial_cases
from tutor.core.move_order import MoveOrder
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MAX, MIN
from tutor.formats.reading import read_text

SUPPORTED_TREES = [
    SupportedTrees(root_is_max=(True, False), has_depth_limits=True),
    SupportedTrees(has_level_leaves=True, branching=2, has_integer_leaves=True),
    SupportedTrees(
        turn_orders=((MAX, MIN, MIN), (MAX, CHANCE, CHANCE)),
        has_depth_limits=True,
        counts_rounds=True,
    ),
    SupportedTrees(
        turn_orders=((MAX, CHANCE, MIN, CHANCE),), has_depth_limits=True, is_weighted=True
    ),
]


def as_searched(tree, limit):
    """Return all that a search to this depth can see of each node."""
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


@pytest.mark.parametrize("trees", sampled(SUPPORTED_TREES, every=4))
def test_a_cases_text_is_read_back_as_the_same_tree(trees):
    for original in trial_cases(trees)[:70]:
        for case in filter(trees.admits, (original, *islice(simpler_cases(original), 25))):
            document = read_text(case.text())
            tree = document.tree if case.maximizing else document.tree.with_first_player(MIN)
            limit = case.depth_limit
            assert as_searched(tree, limit) == as_searched(case.tree(), limit), case.text()
