"""What the diff sends, checked on an emulated terminal."""

import re

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import ColorSystem
from rich.style import Style

from tests.support.sampling import sampled
from tutor.tui.terminal.cell_diff import CellDiff, CellGrid

WIDTH, HEIGHT = 40, 8
STYLES = [Style.parse(text) for text in ("none", "bold", "red", "reverse", "bold on blue")]
LOOKS = [  # bold, reverse, foreground and background, as pyte names them
    (False, False, "default", "default"),
    (True, False, "default", "default"),
    (False, False, "red", "default"),
    (False, True, "default", "default"),
    (True, False, "default", "blue"),
]
WORDS = [["a"], ["漢", ""], list("max(v, 3)"), list("┌─────┴─────┐"), [" "], [" "] * 7]

words = st.tuples(st.sampled_from(WORDS), st.sampled_from([0, 0, 0, 1, 2, 3, 4]))
rows = st.lists(words, max_size=6)


@st.composite
def screen_sequences(draw):
    """Return screens as rows of words, where each has rows moved, indented or replaced."""
    screens = [draw(st.lists(rows, min_size=HEIGHT, max_size=HEIGHT))]
    places = st.integers(0, HEIGHT - 1)
    for _ in range(5):
        screen = list(screens[-1])
        for _ in range(draw(st.integers(0, 2))):
            del screen[draw(places)]
            screen.insert(draw(places), draw(rows))
        y = draw(places)
        screen[y] = draw(st.lists(words, max_size=1)) + screen[y][draw(st.integers(0, 1)) :]
        screens.append(screen)
    return screens


def grid_of(screen):
    grid = CellGrid([], [], STYLES)
    for row in screen:
        cells, indexes = [], []
        for word, style in row:
            if len(cells) + len(word) <= WIDTH:
                cells += word
                indexes += [style] * len(word)
        grid.rows.append(cells + [" "] * (WIDTH - len(cells)))
        grid.style_indexes.append(indexes + [0] * (WIDTH - len(indexes)))
    return grid


def appearance(character, bold, reverse, foreground, background):
    """Return what can be seen of a cell."""
    if character == " " and not reverse:
        return background
    return character, bold, reverse, foreground, background


def changes_for(diff, screen):
    diff.resize(WIDTH, HEIGHT)
    diff.put_grid(0, 0, grid_of(screen))
    return diff.take_changes()


@pytest.mark.parametrize("is_vt100", sampled([False, True], every=2))
@given(screens=screen_sequences())
def test_the_terminal_ends_up_showing_each_screen(is_vt100, screens):
    terminal = pyte.Screen(WIDTH, HEIGHT)
    stream = pyte.Stream(terminal)
    stream.feed("\x1b[?7l")  # as in the app, long lines do not wrap
    diff = CellDiff(ColorSystem.STANDARD, is_vt100)
    for screen in screens:
        changes = changes_for(diff, screen)
        assert not (is_vt100 and re.search(r"\x1b\[\d*[@GPX]", changes))
        stream.feed(changes.replace("\n", "\r\n"))
        grid = grid_of(screen)
        for y in range(HEIGHT):
            shown = [terminal.buffer[y][x] for x in range(WIDTH)]
            assert [
                appearance(cell.data, cell.bold, cell.reverse, cell.fg, cell.bg) for cell in shown
            ] == [
                appearance(cell, *LOOKS[style])
                for cell, style in zip(grid.rows[y], grid.style_indexes[y], strict=True)
            ]


@pytest.mark.parametrize("move", ["down", "up", "right", "left"])
def test_text_that_only_moves_is_not_sent_again(move):
    indent, edge = ([" "] * 3, 0), (list("┌─────┴─────┐"), 0)
    before = [[], [], [indent, edge], [], [], [], [], []]
    after = {
        "down": [[], *before[:-1]],
        "up": [*before[1:], []],
        "right": [[], [], [indent, indent, edge], *before[3:]],
        "left": [[], [], [edge], *before[3:]],
    }[move]
    diff = CellDiff(ColorSystem.STANDARD, is_vt100=False)
    changes_for(diff, before)
    assert "─" not in changes_for(diff, after)
    assert changes_for(diff, after) == ""
