"""A script is either understood or held for review: it never gets a quiet wrong mark."""

from fractions import Fraction
from random import Random

import pytest

from tests.support.sampling import sampled
from tests.support.students import MakesOneError, form, sheets
from tests.support.untidy import REMARKS, STRANGE_REMARKS, untidy_form
from tutor.classroom.assignments.assignment import bundled_assignments
from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.marking import mark_text
from tutor.classroom.assignments.sheet import Sheet
from tutor.formats.sources import load

CLASS = 40


@pytest.mark.parametrize("name", sampled(bundled_assignments(), every=2))
def test_an_untidy_right_student_has_full_marks_or_is_held_and_few_are_held(name):
    random = Random(name)
    scores = []
    for sheet in sheets(name, CLASS):
        text = untidy_form(sheet, random)
        scores.append(mark_text(sheet, text).score)
        assert scores[-1] in (sheet.out_of, None), text
    assert scores.count(None) < 0.05 * CLASS


@pytest.mark.parametrize("name", sampled(bundled_assignments(), every=2))
def test_two_errors_cost_the_same_however_untidily_they_are_typed(name):
    random = Random(name)
    held = 0
    for sheet in sheets(name, CLASS):
        slipped = random.sample(range(len(sheet.exercises)), 2)
        text = untidy_form(sheet, random, dict.fromkeys(slipped, MakesOneError))
        score = mark_text(sheet, text).score
        assert score in (sheet.out_of - 2, None), text
        held += score is None
    assert held < 0.05 * CLASS


@pytest.mark.parametrize("name", sampled(bundled_assignments(), every=4))
def test_a_remark_that_is_not_understood_never_costs_a_mark_unseen(name):
    random = Random(name)
    for sheet in sheets(name, CLASS):
        text = untidy_form(sheet, random, remarks=[*REMARKS, *STRANGE_REMARKS])
        marked = mark_text(sheet, text)
        assert marked.score in (sheet.out_of, None), text
        assert (marked.score is None) == bool(marked.review)
        assert (marked.first_error, marked.diagnosis) == ("", "")


def retyped(name, change):
    """Return the marked sheet of a right student, whose lines `change` is given by question."""
    [sheet] = sheets(name, 1)
    sections = [section.split("\n")[1:] for section in form(sheet).split("\nQuestion ")[1:]]
    sections = [dict(line.split(" = ", 1) for line in lines) for lines in sections]
    typed = [change(number, answers) for number, answers in enumerate(sections, 1)]
    text = "\n".join(f"Question {number}\n{lines}" for number, lines in enumerate(typed, 1))
    return mark_text(sheet, text)


def plainly(answers):
    return "\n".join(f"{label} = {answer}" for label, answer in answers.items())


@pytest.mark.parametrize(
    "remark", [" because v <= alpha", " - I think", " (I think)", ", I think", " as v ≥ β"]
)
def test_a_word_in_a_remark_is_not_the_leaf_of_that_name(remark):
    def change(_, answers):
        return plainly(answers | {"skipped": answers["skipped"] + remark})

    assert retyped("alphabeta", change).score == 20


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("H, I probably", 1),
        ("H and I are skipped", 1),
        ("H I - I think", 1),
        ("H, I think", 0),
        ("F H, I found that hard", None),
    ],
)
def test_node_i_is_told_from_the_pronoun_or_else_the_answer_is_held(typed, score):
    exercise = TreeExercise(load("[[3, 5], [2, 9, 9, 9]]"), {"pruned": Fraction(1)})
    assert exercise.questions.solutions() == {"skipped": "G H I"}
    marked = mark_text(Sheet("ada", [exercise]), f"skipped = G {typed}")
    assert marked.score == score


@pytest.mark.parametrize("line", ["{}", "We prune {}.", "{} are skipped"])
def test_a_bare_answer_under_a_question_of_one_part_is_its_answer(line):
    def change(number, answers):
        return plainly(answers) if number == 1 else line.format(answers["skipped"])

    assert retyped("alphabeta", change).score == 20


@pytest.mark.parametrize("row", ["| {} | {} | {} | {} |", "{}\t{}\t{}\t{}", "{}   {}   {}   {}"])
def test_a_table_is_read(row):
    def change(number, answers):
        if number > 1:
            return plainly(answers)
        nodes = [label for label in answers if label.isupper()]
        rows = [("node", "value", "alpha", "beta")]
        rows += [(n, answers[n], answers[f"alpha {n}"], answers[f"beta {n}"]) for n in nodes]
        rest = {label: answers[label] for label in ("skipped", "best move")}
        return "\n".join([*(row.format(*cells) for cells in rows), plainly(rest)])

    assert retyped("alphabeta", change).score == 20


@pytest.mark.parametrize("pair", ["{} = ({}, {})", "{}: [{}, {}]", "{}: α = {}, β = {}"])
def test_a_pair_under_its_part_is_not_a_nodes_value(pair):
    def change(number, answers):
        if number > 1:
            return plainly(answers)
        nodes = [label for label in answers if label.isupper()]
        visited = [node for node in nodes if answers[node] != "x"]
        pairs = [pair.format(n, answers[f"alpha {n}"], answers[f"beta {n}"]) for n in visited]
        values = plainly({node: answers[node] for node in nodes})
        rest = f"(c) {answers['skipped']}\n(d) {answers['best move']}"
        return "\n".join(["(a)", values, "(b)", *pairs, rest])

    assert retyped("alphabeta", change).score == 20


def test_words_before_a_range_and_counts_before_an_arrow_are_read():
    def change(_, answers):
        for label, answer in answers.items():
            if label.endswith("counts"):
                answers[label] = f"13/37 -> {answer}"
            elif "x" in answer and label.startswith(("pruned", "best")):
                answers[label] = f"when {answer}"
        return plainly(answers)

    marked = retyped("exam", change)
    assert "= when " in marked.text and marked.score == marked.sheet.out_of


@pytest.mark.parametrize("typed", ["-i", "minus something", "4 or 5"])
def test_a_value_that_is_not_understood_is_held(typed):
    def change(number, answers):
        return plainly(answers | {"alpha H": typed} if number == 1 else answers)

    marked = retyped("alphabeta", change)
    assert (marked.score, marked.diagnosis) == (None, "") and typed.lstrip("-") in marked.review


@pytest.mark.parametrize(
    "typed",
    [
        "99 (sorry, I mean {})",
        "99 (should be {})",
        "99 # {}",
        "{} (sorry, I mean 99)",
        "{} # correction: 99",
        "{} (no, actually the other one)",
    ],
)
def test_an_answer_that_is_taken_back_is_held(typed):
    def change(number, answers):
        return plainly(answers | {"A": typed.format(answers["A"])} if number == 1 else answers)

    assert retyped("alphabeta", change).score is None
