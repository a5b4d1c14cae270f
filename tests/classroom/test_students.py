"""Simulated students on each bundled assignment."""

from statistics import mean

import pytest

from tests.support.reference import AlphaBeta
from tests.support.sampling import sampled
from tests.support.students import (
    MakesOneError,
    NeverPrunes,
    Right,
    StrikesAllButTheFirst,
    StrikesEverything,
    as_reference,
    form,
    sheets,
)
from tutor.classroom.assignments.assignment import bundled_assignments
from tutor.classroom.assignments.marking import mark_text

CLASS = 25


@pytest.mark.parametrize("name", sampled(bundled_assignments(), every=4))
def test_a_right_student_has_full_marks_and_an_error_in_any_question_costs_one(name):
    for sheet in sheets(name, CLASS):
        marked_sheet = mark_text(sheet, form(sheet))
        assert (marked_sheet.score, marked_sheet.first_error, marked_sheet.diagnosis) == (
            sheet.out_of,
            "",
            "",
        )
        for number in range(len(sheet.exercises)):
            text = form(sheet, MakesOneError, only=number)
            marked_sheet = mark_text(sheet, text)
            assert marked_sheet.score == sheet.out_of - 1, (marked_sheet.first_error, text)
            assert marked_sheet.first_error.startswith(f"Q{number + 1} ")


@pytest.mark.slow
@pytest.mark.parametrize("convention", sampled(["cs188", "aima3", "fail-hard"], every=3))
def test_a_right_student_under_another_courses_rules(convention):
    for sheet in sheets("alphabeta", 8, convention=convention, order="right"):
        assert mark_text(sheet, form(sheet)).score == sheet.out_of


@pytest.mark.parametrize(
    "student", sampled([NeverPrunes, StrikesEverything, StrikesAllButTheFirst], every=3)
)
def test_alpha_beta_cannot_be_passed_without_pruning_well(student):
    for sheet in sheets("alphabeta", CLASS):
        marked_sheet = mark_text(sheet, form(sheet, student))
        assert marked_sheet.score < sheet.out_of / 2
        assert student is not StrikesEverything or "direction" not in marked_sheet.diagnosis
        assert student is not NeverPrunes or marked_sheet.diagnosis == "never cutting"


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_assignments())
def test_a_neighbours_answers_earn_little(name):
    first, *others = sheets(name, CLASS)
    lines = [Right(question).lines() for question in first.exercises]
    copied = "\n".join(
        f"Q{number}\n" + "\n".join(answers) for number, answers in enumerate(lines, 1)
    )
    scripts = [mark_text(sheet, copied) for sheet in others]
    earned = [
        sum(marked.automatic_score for marked in marked_sheet.exercises) for marked_sheet in scripts
    ]
    assert mean(earned) / first.out_of < 0.4


def test_a_small_word_is_not_the_leaf_of_that_name():
    for sheet in sheets("alphabeta", 6):
        assert sheet.exercises[2].document.tree.name(45) == "AT"
        for text in (f"{form(sheet)} as an earlier value is at least as good", form(sheet).lower()):
            assert mark_text(sheet, text).score == sheet.out_of


@pytest.mark.slow
def test_alpha_betas_trees_are_equally_hard_and_lose_whole_subtrees():
    for questions in zip(*(sheet.exercises for sheet in sheets("alphabeta", CLASS)), strict=True):
        roots = [as_reference(question.document.tree) for question in questions]
        searches = [*map(AlphaBeta, roots)]
        assert len({(len(search.read), search.cuts) for search in searches}) == 1
        assert len({question.tree_text for question in questions}) == CLASS
        for root, search in zip(roots, searches, strict=True):
            assert any(root.at(top).children for tops in search.skipped.values() for top in tops)
            assert search.returned == AlphaBeta(root, "strict").returned
