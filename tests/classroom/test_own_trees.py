"""Sheets on small trees whose figures and answers are worked out here by hand."""

import re
from math import log, sqrt
from xml.etree import ElementTree

import pytest

from tutor.classroom.assignments.marking import mark_text
from tutor.classroom.assignments.pages import page
from tutor.classroom.assignments.question_spec import QuestionRequest, own_tree_spec
from tutor.classroom.assignments.sheet import Sheet
from tutor.formats.options import open_source

TRIANGLE = re.compile(r"M\S+ (?P<apex>\S+)l\S+ (?P<to_base>\S+)h\S+z")


def sheet_on(source, *asks, **options):
    question = own_tree_spec(open_source(source, options), QuestionRequest(asks)).example
    return Sheet("ada", [question])


def has_full_marks(sheet, answers):
    return mark_text(sheet, answers).score == sheet.out_of


def triangles_from_the_top(svg):
    """Return which way each triangle points. In SVG, y grows downwards."""
    paths = [element.get("d", "") for element in ElementTree.fromstring(svg).iter()]
    triangles = sorted(filter(None, map(TRIANGLE.fullmatch, paths)), key=lambda t: float(t["apex"]))
    return ["up" if float(triangle["to_base"]) > 0 else "down" for triangle in triangles]


@pytest.mark.parametrize("is_solved", [False, True])
@pytest.mark.parametrize(
    ("root", "directions"), [("max", ["up", "down", "down"]), ("min", ["down", "up", "up"])]
)
def test_max_is_printed_pointing_up_and_min_pointing_down(root, directions, is_solved):
    sheet = sheet_on("[[3,5],[2,9]]", "values", root=root)
    (question,) = page(sheet, is_solved)["questions"]
    assert triangles_from_the_top(question["svg"]) == directions


@pytest.mark.parametrize("order", ["left", "right"])
@pytest.mark.parametrize(
    ("tree", "right_words"),
    [
        ("[[7,8],[1,2],[3,4]]", {"left", "first"}),
        ("[[1,2],[7,8],[3,4]]", {"second"}),
        ("[[1,2],[3,4],[7,8]]", {"right", "last"}),
    ],
)
def test_a_move_named_by_its_place_is_the_one_in_that_place(tree, right_words, order):
    sheet = sheet_on(tree, "best-move", order=order)
    words = ["left", "first", "second", "right", "last"]
    accepted = {word for word in words if has_full_marks(sheet, f"best move = {word}")}
    assert accepted == right_words


@pytest.mark.parametrize(
    ("error", "is_right"),
    [(0, True), (0.009, True), (-0.009, True), (0.012, False), (-0.012, False)],
)
def test_an_mcts_score_may_be_out_by_a_hundredth_and_no_more(error, is_right):
    sheet = sheet_on("aima-mcts", "scores")
    counts = [(60, 79), (1, 10), (2, 11)]  # of the root's children, in Russell and Norvig's figure
    scores = [wins / visits + 1.4 * sqrt(log(100) / visits) for wins, visits in counts]
    scores[0] += error
    labels = [item.label for item in sheet.exercises[0].questions.questions]
    answers = "\n".join(
        f"{label} = {score:.4f}" for label, score in zip(labels, scores, strict=True)
    )
    assert has_full_marks(sheet, answers) == is_right


@pytest.mark.parametrize(
    ("skipped", "is_right"), [("F G", True), ("G", True), ("none", True), ("E F G", False)]
)
def test_a_cut_for_reaching_a_bound_costs_no_marks_either_way(skipped, is_right):
    sheet = sheet_on("max(chance(10, 10), min(4, 5))", "pruned", bounds="0,10")
    assert has_full_marks(sheet, f"skipped = {skipped}") == is_right
