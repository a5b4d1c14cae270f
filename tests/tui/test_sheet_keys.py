"""On a sheet and in an exam, no key loses an answer unseen, or gives one that was not meant."""

import re
import string
from pathlib import Path

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen
from tests.support.students import sheets
from tutor.classroom.assignments.answer_book import AnswerBook
from tutor.classroom.assignments.form import sheet_text
from tutor.formats.sources import load
from tutor.learning.practice.exam import Exam
from tutor.render.terminal.glyphs import UNICODE
from tutor.tui.terminal.input_parser import KeyPress


def open_exam(source="[[[[1,2],[3,4]],[[5,6],[7,8]]],[[[1,2],[3,4]],[[5,6],[7,8]]]]"):
    exam = Exam()
    exam.start(load(source), "everything")
    return Screen(at=("practise", exam))


def open_sheet():
    Path("sheet.txt").write_text(sheet_text(sheets("alphabeta", 1)[0], False, UNICODE), "utf-8")
    return Screen(at=("practise", AnswerBook(Path("sheet.txt"), None)))


@pytest.fixture(params=[open_exam, open_sheet])
def screen(request):
    """A tree of four levels of pairs, with the cursor on α at H, which holds 7."""
    return request.param().press("7 enter shift+tab")


def answers(screen):
    """Return the texts in the blanks, the names of the struck nodes, and that of the best move."""
    sheet = screen.app.screen.answer_sheet
    best = "" if sheet.lacks_a_move else sheet.tree.name(sheet.best)
    return list(sheet.written.values()), sorted(map(sheet.tree.name, sheet.struck)), best


@pytest.mark.parametrize(
    ("keys", "struck", "best"),
    sampled(
        [
            ("b C enter", [], "C"),
            ("b c enter", [], "C"),
            ("b B enter", [], "B"),
            ("up up b C enter", [], "C"),  # the cursor is on B
            ("up up b enter", [], "B"),
            ("b C escape", [], ""),
            ("b H enter escape", [], ""),
            ("x L enter", ["L"], ""),
            ("x H enter", ["H"], ""),
            ("x X enter", ["X"], ""),
            ("x q enter", ["Q"], ""),
            ("x K , space A E enter", ["AE", "K"], ""),
            ("x K enter x K enter", [], ""),
            ("x K space A enter escape", [], ""),  # the root has no edge, so neither is struck
            ("x 5 enter escape", [], ""),
        ],
        every=7,
    ),
)
def test_a_name_after_b_or_x_is_a_nodes_name(screen, keys, struck, best):
    assert answers(screen.press(keys)) == (["7"], struck, best)


@pytest.mark.slow
def test_no_character_but_a_digit_replaces_a_value(screen):
    for character in string.ascii_letters + string.punctuation:
        if character in "quU":  # these quit, undo and redo
            continue
        screen.send(KeyPress(character))
        if screen.app.screen.is_modal:
            screen.press("escape")
        assert answers(screen) == (["7"], [], ""), character
        if screen.app.screen.view.is_typing:
            assert "{  7}" not in screen.text
            screen.press("backspace")
        assert "7}" in screen.text, character


@pytest.mark.parametrize(
    ("keys", "said", "text"),
    sampled(
        [
            ("C", "'C' begins no number. Press b to name the best move", "7"),
            ("5 enter", "α at H was 7, and is now 5. Press u to undo.", "5"),
            ("5", "α at H: 5 (was 7)", "5"),
            ("i n f right", "was 7, and is now inf", "inf"),
            ("m right", "It is still 7.", "7"),
            ("5 z enter", "It is still 7.", "7"),
            ("m a x ( 3 , space 5 ) = 5 enter", "is now max(3, 5)=5", "max(3, 5)=5"),
            ("delete", "α at H was 7, and is now empty.", None),
            ("5 enter u", "Undid the change to α at H.", "7"),
            ("delete u", "Undid", "7"),
            ("backspace u", "Undid", "7"),
            ("5 enter u U", "Redid the change to α at H.", "5"),
        ],
        every=6,
    ),
)
def test_a_change_to_a_value_is_announced_and_can_be_undone(screen, keys, said, text):
    assert said in re.sub(" ─+┤ ╰─", "", screen.press(keys).words)  # a long notice has two rows
    assert answers(screen)[0] == ([text] if text else [])


def test_undo_takes_back_a_stroke_and_a_move(screen):
    assert answers(screen.press("b C enter x D enter")) == (["7"], ["D"], "C")
    assert answers(screen.press("u")) == (["7"], [], "C")
    assert answers(screen.press("u")) == (["7"], [], "")


def test_the_file_keeps_the_old_value_until_the_new_one_is_a_number():
    screen = open_sheet().press("7 enter shift+tab -")
    assert "alpha H = 7" in Path("s0-answers.txt").read_text()
    screen.press("3")
    assert "alpha H = -3" in Path("s0-answers.txt").read_text()


def test_the_name_h_alone_does_not_hand_in_a_full_exam():
    screen = open_exam("[3,5]").type("5\ni\n5\nbC\nH")
    assert "Hand it in with no edge struck out?" in screen.text
    assert "Score" not in screen.press("enter").text


def test_a_name_that_two_positions_share_is_refused():
    screen = open_exam("tictactoe-endgame")
    sheet = screen.app.screen.answer_sheet
    names = [sheet.tree.name(node) for node in sheet.nodes]
    cursor_name = sheet.tree.name(screen.app.screen.cursor[0])
    shared = next(name for name in names if names.count(name) > 1 and name != cursor_name)
    assert "Several nodes are called" in screen.press("x").type(f"{shared}\n").words
    assert not sheet.struck
