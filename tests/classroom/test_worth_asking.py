"""Generated questions are worth asking of every student."""

from collections import Counter

import pytest

from tests.support.reference import AlphaBeta
from tests.support.students import Right, as_reference, assignment, paths, sheets


@pytest.mark.slow
def test_a_tree_to_reorder_is_never_in_order_and_reordering_it_saves_leaves():
    for sheet in sheets("exam", 60):
        student = Right(sheet.exercises[1])
        best = student.ordering()
        assert best["order"] != student.names(student.leaves)
        assert best["leaves read"] < len(student.search().read)


def test_no_node_is_unvisited_on_nearly_every_sheet():
    class_sheets = sheets("alphabeta", 100)
    for exercises in zip(*(sheet.exercises for sheet in class_sheets), strict=True):
        unvisited = Counter()
        for exercise in exercises:
            root = as_reference(exercise.document.tree)
            unvisited.update(set(paths(root)) - set(AlphaBeta(root).visited))
        assert max(unvisited.values()) <= 85


@pytest.mark.slow
def test_one_seed_gives_other_trees_in_another_assignment():
    # The first question of both has the same shape, rules and number of cuts.
    first, second = (
        {sheet.exercises[0].tree_text for sheet in sheets(name, 30)}
        for name in ("alphabeta", "exam")
    )
    assert len(first) == 30 and first.isdisjoint(second)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["minimax", "alphabeta", "chance", "exam"])
def test_no_bundled_question_draws_a_warning(name):
    assert [spec.warnings for spec in assignment(name).specs if spec.warnings] == []
