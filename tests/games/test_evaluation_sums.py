"""An evaluation is shown as a sum that adds up, in plain mode and on the screen."""

import re
from random import Random

import pytest

from tests.support.positions import GAMES, after_random_moves
from tests.support.terminal import run
from tutor.api import solve
from tutor.core.tree import ROOT
from tutor.explain.games import game_status, position_lines
from tutor.games.position import load_position
from tutor.games.tree import GameTree
from tutor.render.terminal.board_pane import draw_standing, draw_sum, pane_size
from tutor.render.terminal.canvas import Box, Canvas
from tutor.render.terminal.glyphs import ASCII

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def checked_sum(text):
    """Return the value of `2 - 1 = 1`, or of a lone number. A false sum fails the test."""
    terms, _, total = text.replace(" ", "").partition("=")
    assert re.fullmatch(r"-?\d+([+-]\d+)*", terms), text
    value = sum(map(int, re.findall(r"[+-]?\d+", terms)))
    assert not total or int(total) == value, text
    return value


def sum_in(line):
    """Return the sum in a line of plain mode, without the names of its terms."""
    return re.sub(r"\(.*?\)", "", line.partition("evaluation = ")[2]).rstrip(". ")


def positions(kind):
    """Return twelve seeded positions of one of `GAMES`."""
    name, start, max_plies, _ = GAMES[kind]
    return [
        after_random_moves(name, start, seed % (max_plies + 1), Random(seed)) for seed in range(12)
    ]


def value_at_depth_0(position):
    moves = " ".join(position.moves)
    return solve(game=position.name, position=position.start, moves=moves, depth=0)["value"]


@pytest.mark.parametrize("kind", GAMES)
def test_the_sum_in_plain_mode_is_the_value_that_a_search_reads(kind):
    for position in positions(kind):
        line = position_lines(GameTree(position), ROOT)[-1]
        assert checked_sum(sum_in(line)) == value_at_depth_0(position)


@pytest.mark.parametrize("kind", GAMES)
def test_the_sum_on_the_screen_is_the_value_that_a_search_reads(kind):
    for position in positions(kind):
        tree = GameTree(position)
        _, width, height = pane_size(tree, ASCII)
        box = Box(0, 0, width, max(height, 7))
        canvas = Canvas(box.width, box.height + 1, ASCII)
        draw_sum(canvas, box, tree, ROOT)
        draw_standing(canvas, box, tree, ROOT)
        rows = ["".join(row).rstrip() for row in canvas.rows]
        last = next(y for y, row in enumerate(rows) if "evaluation" in row)
        column = [re.search(r"([-+=] )?-?\d+$", row)[0] for row in rows[: last + 1]]
        assert checked_sum(" ".join(column).lstrip("= ")) == value_at_depth_0(position)
        assert any(re.search(rf"{game_status(tree, ROOT)}( |$)", row) for row in rows)


def test_tic_tac_toe_subtracts_the_open_lines_of_o_even_if_there_are_none():
    for cells in ("O.XX..OXO", "X...O....", "XXOO.XXO."):
        for_x, for_o = (
            sum(all(cells[index] != other for index in line) for line in LINES) for other in "OX"
        )
        text = position_lines(GameTree(load_position("tictactoe", cells)), ROOT)[-1]
        assert text.endswith(
            f"evaluation = {for_x} (X's open lines) - {for_o} (O's open lines) = {for_x - for_o}."
        )
    assert for_o == 0


@pytest.mark.parametrize(
    ("start", "text"),
    [
        ("1 2 2", "1 (the XOR is 1, good for Player 1)"),
        ("1 2 3", "-1 (the XOR is 0, good for Player 2)"),
        ("1 1 1, last stick loses", "-1 (the XOR is 1, good for Player 2)"),
        ("21, take at most 3", "1 (with heaps mod 4 the XOR is 1, good for Player 1)"),
    ],
)
def test_nim_gives_the_reason_for_its_one_number(start, text):
    line = position_lines(GameTree(load_position("nim", start)), ROOT)[-1]
    assert line == f"Player 1 to move: evaluation = {text}."


def test_a_users_own_evaluation_is_one_number():
    tree = GameTree(load_position("tictactoe", evaluate=lambda board: -2.5))
    assert position_lines(tree, ROOT)[-1].endswith("evaluation = -2.5 (from your own function).")


def test_the_sums_in_a_lesson_add_up():
    output = " ".join(run("learn", "tables", "--plain", input="show\n" * 12)[1].split())
    sums = re.findall(r"to move: (.*?)\.(?: |$)", output)
    assert sums
    for text in sums:
        assert abs(checked_sum(sum_in(text))) == 1
