"""Every panel is closed at its foot, at any size and under any notice."""

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen

SCREENS = {
    "explore": "",
    "notice": "left",
    "long notice": "/ " + "z " * 28 + "enter escape e 1 , 2 ; 3 , 4 , 5 enter",
    "prompt": ": x enter",
    "export": "x",
    "settings": "s",
    "log": "H c",
    "editor": "e u",
    "folded": "z",
    "game tree": "O t i c t a c t o e - e n d enter",
    "chess tree": "O c h e s s - e x enter",
    "mcts": "O t i c t a c t o e - m c t s enter",
    "lesson": "2 enter enter enter",
    "practice": "p enter enter",
    "exam": "a 3 j j j j j j j j enter enter",
    "exam's question": "a 3 j j j j j j j j enter enter H",
    "game": "4 enter u",
    "set-up": "4 enter z",
}
SIZES = [(80, 24), (56, 16), (100, 20), (120, 36)]


def open_boxes(lines):
    """Return each cell where the side of a box ends in something other than a corner."""
    width = max(map(len, lines))
    rows = [line.ljust(width) for line in lines]
    return [
        (x, y)
        for y, row in enumerate(rows[:-1])
        for x in (0, width - 1)
        if row[x] in "╭╮│├┤" and rows[y + 1][x] not in "│├┤╰╯"
    ]


@pytest.mark.parametrize(
    ("name", "size"), sampled([(name, size) for name in SCREENS for size in SIZES], every=13)
)
def test_no_panel_is_left_open(name, size):
    screen = Screen(size=size).press(SCREENS[name])
    assert "╭" in screen.text and not open_boxes(screen.lines), screen.text


def test_a_notice_follows_its_panel_when_the_window_changes():
    screen = Screen().press("left")
    screen._call(lambda: screen._pilot.resize_terminal(100, 30))
    row = screen.settle().lines[-3]
    assert row.startswith("╰─ That was the first step. ─") and row[99] == "╯"


def test_the_border_costs_a_folded_tree_none_of_its_ten_levels():
    screen = Screen(" ".join(map(str, range(512)))).go_to_step(9)
    assert "▲A" in screen.lines[2] and "above" not in screen.text
    assert "[0]" in screen.lines[12] and "α=-∞ β=∞" in screen.lines[10]
