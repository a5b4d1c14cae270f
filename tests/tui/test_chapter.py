"""Unknowns, tuples, bounds and MCTS on the screen."""

import re
from random import Random

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen
from tutor.core.panels import NumberLine
from tutor.formats.options import open_source
from tutor.formats.sources import load
from tutor.render.terminal.canvas import Box, Canvas
from tutor.render.terminal.glyphs import UNICODE
from tutor.render.terminal.number_line import draw_number_line
from tutor.session.lecture import read_lecture
from tutor.session.saved_work import resume

TYPED = ["1,2", "1,2,3", "4,3,2,1", "x", "y", "_", "2/4", "0/0", "9/9", "3", "inf", "-inf,1"]
MOVES = ["up", "down", "left", "right", "right", "A", "D", "K", "u", "e G down down", "e l l l"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "algorithm"),
    [
        *[(name, None) for name in ("three-players", "aima-mcts", "unknown", "bounds", "negamax")],
        ("tie", "mcts"),
        ("chance", "mcts"),
        ("chance", "maxn"),
    ],
)
def test_a_tree_half_edited_can_be_drawn_and_resumed(name, algorithm):
    random, screen = Random(name), Screen(name, algorithm=algorithm)
    for _ in range(25):
        screen.press(f"escape e {random.choice(MOVES)} {random.choice(MOVES)}")
        assert screen.type(f"{random.choice(TYPED)}\n").text.strip()
        if "Editing" in screen.text:
            screen.press("e")
        assert screen.press("down down tab").text.strip()
    screen.close()
    assert Screen(resume([]).document).text.strip()


def test_a_tuple_that_is_too_short_is_named():
    screen = Screen("three-players").press("e right").type("1,2\n")
    assert "Every leaf needs one number for each player" in screen.words


def test_under_mcts_a_slash_is_counts_and_no_score_is_shown_until_they_add_up():
    screen = Screen(algorithm="mcts").press("e up up").type("2/4\n")
    assert screen.workspace.tree.playout_counts == {1: (2, 4)}
    assert "B has counts, but A, above it, has none" in screen.words
    assert "ln" not in screen.press("e down down").text and "%" not in screen.text


def test_a_run_resumes_at_the_same_screen():
    screen = Screen("tictactoe-mcts").press("> . . l l l l")
    left = screen.cursor.frame.presenter.narration()
    screen.close()
    cursor = resume([]).cursor
    cursor.recording.wait(60)
    cursor.go(screen.cursor.index)
    assert cursor.frame.presenter.narration() == left and cursor.frame.iteration == 103


def test_a_class_can_predict_the_selection():
    screen = Screen(at=("explore", read_lecture(["aima-mcts"], {}))).press("b right")
    assert "Which child of A has the top score?" in screen.words and "1.10" not in screen.text
    assert "1.10" in screen.press("right").text


@pytest.mark.parametrize("mark", [-3, 0, 6, 7, 9, 30])
def test_a_mark_on_a_number_line_hides_no_word(mark):
    canvas = Canvas(44, 1, UNICODE)
    window = NumberLine(1, 5, False, ("least 1", "most 5"), (mark, "α"))
    draw_number_line(canvas, Box(0, 0, 44, 1), load("[[0, 10], 1]").tree, window)
    order = ["least 1", "most 5"]
    order.insert(0 if mark < 1 else 2, "α")
    assert re.search(".*".join(order), canvas.lines()[0])


@pytest.mark.parametrize("size", [(56, 16), (80, 24), (150, 50)])
@pytest.mark.parametrize("game", sampled(["nim", "connect4"], every=3))
def test_any_step_of_a_run_can_be_drawn_in_every_pane(game, size):
    document = open_source(None, {"game": game, "algorithm": "mcts", "iterations": 600})
    random, screen = Random(game), Screen(document, size=size)
    for _ in range(20):
        screen.go(random.randrange(len(screen.cursor.trace)))
        keys = random.choice(["l", "h", "tab", "j j", "j enter", "z", "c", "o", "]", "k"])
        assert "MCTS" in screen.press(keys).text


def test_the_other_levels_are_one_row_of_practise():
    assert "What is the score of" in Screen().press("3 j j j enter j j enter").words


def test_help_lists_the_keys_of_the_search_in_hand():
    usual, mcts = (Screen(name).press("?").text for name in ("tie", "aima-mcts"))
    assert "iteration" not in usual and "next iteration" in mcts and "raise the" not in mcts
