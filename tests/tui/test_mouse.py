import re

import pytest

from tests.support.screen import Screen
from tutor.tui.terminal.input_parser import KeyPress, MouseReport

WIDE = " ".join(map(str, range(64)))


def first_leaf(screen):
    return int(re.search(r"leaves (\d+)–", screen.text)[1])


@pytest.mark.parametrize(
    ("text", "expected"), [("▲A", "A is on the call stack"), ("-5", "M has not")]
)
def test_a_click_selects_and_explains_and_changes_nothing(text, expected):
    screen = Screen()
    document = screen.workspace.document
    assert expected in screen.click_on(text).click_on(text).words
    assert screen.workspace.document is document


def test_in_the_editor_a_click_takes_the_value_and_moves_on():
    screen = Screen().press("e 9").click_on("-5")
    assert "Editing leaf M" in screen.text and screen.workspace.tree.value(7) == 9


def test_every_place_and_footer_key_can_be_clicked():
    screen = Screen()
    for place in ("Learn", "Practise", "Play", "Library", "Explore"):
        assert re.search(rf"\[F\d {place}\]", screen.click_on(place).lines[0])
    assert "alpha-beta" in screen.click_on("algorithm").text
    assert "you are X" in screen.click_on("Play").click_on("Tic-tac-toe").text
    assert "O played 5" in screen.click_on("3 draws").text


def test_the_timeline_is_clicked_and_dragged():
    screen = Screen()
    assert "step 37/37" in screen.click(78, 22).text
    assert "step 19/37" in screen.send(MouseReport(0, 36, 22), MouseReport(32, 57, 15)).text
    screen.send(MouseReport(0, 57, 15, is_release=True))
    assert "step 1/37" in screen.drag((40, 22), (0, 22)).text


def test_a_wide_tree_pans_by_drag_and_wheel_and_stays_put_when_clicked():
    screen = Screen(WIDE).go_to_step(6)
    start = first_leaf(screen)
    dragged = first_leaf(screen.drag((70, 4), (10, 4)))
    wheeled = first_leaf(screen.send(*[MouseReport(65, 40, 6)] * 3))
    assert start < dragged < wheeled and "step 7/" in screen.text
    assert first_leaf(screen.click_on(f" {wheeled + 8} ")) == wheeled and "selected" in screen.text
    assert first_leaf(screen.press("l")) == start


def test_a_node_out_of_sight_never_stands_over_anothers_edges():
    screen = Screen(WIDE).press("G")
    for _ in range(30):
        lines = screen.send(MouseReport(64, 40, 6)).lines
        for y in (4, 7, 10):
            if marker := re.search(r"◂[▲▼]\w+ \S+|[▲▼]\w+ \S+▸", lines[y]):
                assert not set(lines[y + 1][marker.start() : marker.end()]) & set("│║┃╎")


def test_a_folded_row_pans_too():
    screen = Screen(str(list(range(500, 800))))
    assert "500" in screen.text and "500" not in screen.press("] ]").text


def test_the_wheel_steps_where_there_is_nothing_to_pan():
    assert "step 3/37" in Screen().send(MouseReport(65, 40, 6), MouseReport(65, 10, 18)).text


def test_a_click_in_a_burst_of_keys_lands_on_the_new_screen():
    screen = Screen(algorithm="alphabeta").press("s")
    click = MouseReport(0, *screen.find("strict"))
    release = click._replace(is_release=True)
    assert screen.send(KeyPress("q"), click, release).workspace.settings.prune == "equal"
    assert screen.send(KeyPress("s"), click, release).workspace.settings.prune == "strict"


def test_the_timeline_keeps_up_with_steps_that_seldom_move_its_knob():
    stepped = Screen(WIDE)
    for index in range(1, 40):
        row = stepped.press("right").lines[-2]
        assert stepped.resize(81, 24).resize(80, 24).lines[-2] == row, index
    assert " ●" not in row
