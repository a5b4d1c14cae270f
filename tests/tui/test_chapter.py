"""Unknowns, tuples, bounds and MCTS on the screen."""

import re
from random import Random

import pytest

from tests.support.pilot import go_to_step, run_tutor, screen_text, screen_words, type_text
from tests.support.sampling import sampled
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
async def test_a_tree_half_edited_can_be_drawn_and_resumed(name, algorithm):
    random = Random(name)
    async with run_tutor(name, algorithm=algorithm) as pilot:
        for _ in range(25):
            await pilot.press(*f"escape e {random.choice(MOVES)} {random.choice(MOVES)}".split())
            await type_text(pilot, f"{random.choice(TYPED)}\n")
            assert screen_text(pilot).strip()
            if "Editing" in screen_text(pilot):
                await pilot.press("e")
            await pilot.press("down", "down", "tab")
            assert screen_text(pilot).strip()
    async with run_tutor(resume([]).document) as pilot:
        assert screen_text(pilot).strip()


async def test_a_tuple_that_is_too_short_is_named():
    async with run_tutor("three-players") as pilot:
        await pilot.press("e", "right")
        await type_text(pilot, "1,2\n")
        assert "Every leaf needs one number for each player" in screen_words(pilot)


async def test_under_mcts_a_slash_is_counts_and_no_score_is_shown_until_they_add_up():
    async with run_tutor(algorithm="mcts") as pilot:
        workspace = pilot.app.session.workspace
        await pilot.press("e", "up", "up")
        await type_text(pilot, "2/4\n")
        assert workspace.tree.playout_counts == {1: (2, 4)}
        assert "B has counts, but A, above it, has none" in screen_words(pilot)
        await pilot.press("e", "down", "down")
        assert "ln" not in screen_text(pilot)
        assert "%" not in screen_text(pilot)


async def test_a_run_resumes_at_the_same_screen():
    async with run_tutor("tictactoe-mcts") as pilot:
        workspace = pilot.app.session.workspace
        await pilot.press(">", ".", ".", "l", "l", "l", "l")
        left = workspace.cursor.frame.presenter.narration()
        index = workspace.cursor.index
    cursor = resume([]).cursor
    cursor.recording.wait(60)
    cursor.go(index)
    assert cursor.frame.presenter.narration() == left
    assert cursor.frame.iteration == 103


async def test_a_class_can_predict_the_selection():
    async with run_tutor(at=("explore", read_lecture(["aima-mcts"], {}))) as pilot:
        await pilot.press("b", "right")
        assert "Which child of A has the top score?" in screen_words(pilot)
        assert "1.10" not in screen_text(pilot)
        await pilot.press("right")
        assert "1.10" in screen_text(pilot)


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
async def test_any_step_of_a_run_can_be_drawn_in_every_pane(game, size):
    document = open_source(None, {"game": game, "algorithm": "mcts", "iterations": 600})
    random = Random(game)
    async with run_tutor(document, size=size) as pilot:
        workspace = pilot.app.session.workspace
        for _ in range(20):
            await go_to_step(pilot, random.randrange(len(workspace.cursor.trace)))
            keys = random.choice(["l", "h", "tab", "j j", "j enter", "z", "c", "o", "]", "k"])
            await pilot.press(*keys.split())
            assert "MCTS" in screen_text(pilot)


async def test_the_other_levels_are_one_row_of_practise():
    async with run_tutor() as pilot:
        await pilot.press("3", "j", "j", "j", "enter", "j", "j", "enter")
        assert "What is the score of" in screen_words(pilot)


async def test_help_lists_the_keys_of_the_search_in_hand():
    async with run_tutor("tie") as pilot:
        await pilot.press("?")
        usual = screen_text(pilot)
    async with run_tutor("aima-mcts") as pilot:
        await pilot.press("?")
        mcts = screen_text(pilot)
    assert "iteration" not in usual
    assert "next iteration" in mcts
    assert "raise the" not in mcts
