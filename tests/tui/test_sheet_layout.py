"""A sheet of 16 leaves is seen whole, and no sheet moves while it is filled in."""

import re
from pathlib import Path
from random import Random

import pytest

from tests.support.sampling import sampled, seed_ranges
from tests.support.screen import Screen
from tests.support.students import form, sheets
from tutor.classroom.assignments.adjustments import AdjustmentsFile
from tutor.classroom.assignments.answer_book import AnswerBook
from tutor.classroom.assignments.form import sheet_text
from tutor.classroom.assignments.marking import mark_text
from tutor.classroom.assignments.review import Review
from tutor.formats.sources import load
from tutor.learning.practice.exam import Exam, exam_sheet
from tutor.learning.sheet_view import sheet_highlights
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.render.terminal.highlights import EDGE, Highlights
from tutor.render.terminal.view import draw_tree

SHAPES = [[2, 2, 2, 2], [4, 4], [2, 8], [8, 2], [2, 2, 4], [4, 2, 2], [2, 4, 2], [16]]
RAGGED = "[[[-13,15,-16],-19,[11,[-12,-10]]],-11,[[-15,18],[[-17,-14],-13],[12,19]],-18]"
NAMED = """minimax-tutor tree 1
Start max
  Left min [3, -12]
  Middle 8
  Right min
    Further max [2, -14]
    End 5
"""
ANSWERS = ["-19", "-inf", "inf", "12", "0"]
TREE_ROWS_AT_80_BY_24 = 17
TREE_ROWS_AT_100_BY_30 = 23


def even_tree(shape):
    if not shape:
        return "-17"
    return f"[{','.join([even_tree(shape[1:])] * shape[0])}]"


def ragged_tree(random, leaves, depth):
    """Return a tree with so many leaves of two digits, and at most this deep."""
    if leaves == 1:
        return str(random.choice([-1, -1, 1]) * random.randint(10, 99))
    count = leaves if depth == 1 else random.randint(2, min(4, leaves))
    cuts = [0, *sorted(random.sample(range(1, leaves), count - 1)), leaves]
    parts = [ragged_tree(random, cuts[n + 1] - cuts[n], depth - 1) for n in range(count)]
    return f"[{','.join(parts)}]"


def assert_whole(canvas, sheet):
    """Check that each blank holds its own answer, and each leaf its value, with nothing over it."""
    shown = {}
    for target in canvas.targets:
        text = "".join(canvas.rows[target.y][max(0, target.columns.start) : target.columns.stop])
        shown[target.number] = f"{shown.get(target.number, '')} {text}"
    picture = "\n".join(canvas.lines())
    for node in sheet.tree.walk():
        assert node in shown, picture
        if sheet.tree.is_leaf(node):
            assert str(sheet.tree.value(node)) in shown[node], picture
    for (node, _), text in sheet.written.items():
        text = re.escape(canvas.glyphs.text(text.replace("inf", "∞")))
        assert re.search(rf"[\[{{] *{text}[\]}}]", shown[node]), picture


def assert_fits(source, size, glyphs):
    sheet = exam_sheet(load(source), "everything")
    for number, key in enumerate(sheet.blanks()):
        sheet.write(key, ANSWERS[number % len(ANSWERS)])
    canvas = Canvas(*size, glyphs)
    highlights = Highlights(exam=sheet_highlights(sheet, None, glyphs))
    panning = draw_tree(canvas, sheet.questions.blank_frame, highlights, folded=False)
    assert not (panning.is_wide or panning.is_tall), "\n".join([source, *canvas.lines()])
    assert_whole(canvas, sheet)


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_sixteen_leaves_in_even_levels_are_whole(shape, glyphs):
    for size in [(80, TREE_ROWS_AT_80_BY_24), (100, TREE_ROWS_AT_100_BY_30), (120, 28), (200, 47)]:
        assert_fits(even_tree(shape), size, glyphs)


@pytest.mark.parametrize("seeds", seed_ranges(200, quick=10))
def test_sixteen_leaves_in_a_ragged_tree_are_whole(seeds):
    for seed in seeds:
        assert_fits(ragged_tree(Random(seed), 16, 5), (80, TREE_ROWS_AT_80_BY_24), UNICODE)
        assert_fits(ragged_tree(Random(seed), 16, 7), (100, TREE_ROWS_AT_100_BY_30), UNICODE)


def open_exam(source, size, level="everything"):
    exam = Exam()
    exam.start(load(source), level)
    return Screen(at=("practise", exam), size=size)


def open_sheet(name, size):
    Path("sheet.txt").write_text(sheet_text(sheets(name, 1)[0], False, UNICODE), "utf-8")
    return Screen(at=("practise", AnswerBook(Path("sheet.txt"), None)), size=size)


def tree_view(screen):
    return screen.app.screen.view.tree_view


def places(screen):
    """Return the tree's region, the cells of each edge, and the cells of each node's blanks."""
    view = tree_view(screen)
    return view.region, {target for target in view.canvas.targets if target.part}


def assert_still_while_filled_in(screen):
    """Fill in every blank, cause messages and show the keypad. Check that nothing ever moves."""
    sheet = screen.app.screen.answer_sheet
    before = places(screen)
    scripts = [f"{ANSWERS[number % len(ANSWERS)]}\n" for number in range(len(sheet.blanks()))]
    for script in ["Z", "max(-19,-17)", "=-17\n", "u", "<=-19\n", "u", *scripts, "\n"]:
        assert places(screen.type(script)) == before, screen.text
    for keys in ["down", "down", "up", "tab", "delete", "u"]:
        assert places(screen.press(keys)) == before, screen.text
    assert "[erase]" not in screen.text
    screen.click(0, 2)
    assert "[erase]" in screen.text and places(screen) == before
    assert_whole(tree_view(screen).canvas, sheet)


@pytest.mark.parametrize(
    ("source", "size"),
    sampled(
        [
            (source, size)
            for source in [even_tree([4, 4]), even_tree([2, 2, 2, 2]), RAGGED, NAMED]
            for size in [(80, 24), (100, 30), (200, 55)]
        ],
        every=12,
    ),
)
def test_an_exam_is_whole_and_keeps_still(source, size):
    assert_still_while_filled_in(open_exam(source, size))


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (100, 30)])
def test_a_sheet_is_whole_and_keeps_still(size):
    assert_still_while_filled_in(open_sheet("alphabeta", size))


@pytest.mark.parametrize(("source", "level"), [("chance", "chance"), ("aspiration", "window")])
def test_the_tree_keeps_still_between_its_blanks_and_the_lines_under_it(source, level):
    screen = open_exam(source, (80, 24), level)
    before = places(screen)
    for key in ["tab"] * 9 + ["up"] * 5:
        assert places(screen.press(key)) == before, screen.text


def test_striking_an_edge_moves_no_node():
    screen = open_exam(even_tree([2, 2, 2, 2]), (80, 24))
    before = places(screen), screen.find("▲E"), screen.find("▼J")
    assert (places(screen.type("xE\n")), screen.find("▲E"), screen.find("▼J")) == before


@pytest.mark.parametrize("shape", sampled([[4, 4, 4], [2] * 7], every=2), ids=str)
def test_a_larger_tree_moves_only_to_bring_the_cursor_into_sight(shape):
    screen = open_exam(even_tree(shape), (80, 24), "everything")
    moves = 0
    for key in ["enter"] * 30 + ["up"] * 6 + ["down", "right"] * 6:
        before = places(screen)
        screen.press(key)
        node = screen.app.screen.cursor[0]
        assert re.search(r"\{.*\}", screen.text), screen.text
        if places(screen) != before:
            moves += 1
            assert not any(old.number == node and old.part != EDGE for old in before[1])
    assert moves


def test_a_larger_tree_stays_where_it_was_dragged():
    screen = open_exam(even_tree([4, 4, 4]), (80, 24))
    start = places(screen)
    dragged = places(screen.drag((70, 2), (30, 2)))
    assert dragged != start
    assert places(screen.click_on("▲J").type("4\n")) == dragged


@pytest.mark.parametrize(
    "open_screen",
    [lambda: open_exam("tie", (80, 24)), lambda: open_sheet("alphabeta", (80, 24))],
    ids=["exam", "sheet"],
)
def test_the_rules_are_behind_a_key_that_the_footer_shows(open_screen):
    screen = open_screen()
    assert "Ties are pruned" not in screen.words
    key = re.search(r"(\S+) rules", screen.lines[-1])[1]
    assert "Ties are pruned" in screen.press(key.lower()).words


@pytest.mark.parametrize("size", sampled([[80, 24], [100, 30], [200, 55]], every=3), ids=str)
def test_the_review_opens_with_each_tree_whole_and_each_bound_legible(size):
    sheet = sheets("alphabeta", 1)[0]
    text = re.sub(r"(?m)^C = .*", "C = <= -13", form(sheet))
    review = Review([mark_text(sheet, text)], AdjustmentsFile(Path(), [sheet]))
    screen = Screen(at=("practise", review), size=tuple(size))
    assert "≤-13" in screen.text
    assert len(review.items) == len(sheet.exercises)
    for exercise in sheet.exercises:
        drawn = {target.number for target in tree_view(screen).canvas.targets if not target.part}
        assert drawn == set(exercise.document.tree.walk()), screen.text
        screen.press("pagedown")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("<= -3", "[≤-3]"), ("max(3, 5) = 5", "[ 5]"), ("4 α=2 β=7", "[ 4]"), ("12345", "[12…]")],
)
def test_a_long_answer_is_shown_by_its_value_or_with_an_ellipsis(typed, shown):
    sheet = exam_sheet(load("[3,5]"), "values")
    sheet.write((0, "value"), typed)
    pieces = sheet_highlights(sheet, None, UNICODE).blanks[0]["value"]
    assert "".join(text for text, _ in pieces).strip() == shown
