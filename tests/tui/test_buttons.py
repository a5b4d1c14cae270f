"""The buttons beside the timeline and in a lesson, and the keys in the footer."""

import re

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen
from tutor.session.lecture import read_lecture


def test_explore_has_the_buttons_and_the_keys_of_a_first_visit():
    timeline, footer = Screen().lines[-2:]
    assert timeline.startswith(" [◀ Back] [Next ▶] [Auto] [Random]  ●─")
    assert footer == " ←→ step  space play  e edit  n new  a algorithm  ^p commands  ? help  q quit"


def test_next_and_back_step_even_while_a_notice_is_shown():
    screen = Screen()
    assert "That was the first step." in screen.click_on("Back").text
    assert "step 3/37" in screen.double_click_on("Next").text
    assert "step 2/37" in screen.click_on("Back").text


def test_autoplay_shows_its_speed_which_the_mouse_changes_and_no_button_moves():
    screen = Screen().press("- -")
    auto, random = screen.find("[Auto]"), screen.find("[Random]")
    assert "playing, 0.25/s" in screen.click(*auto).text
    assert (screen.find("[Stop]"), screen.find("[Random]")) == (auto, random)
    faster = screen.find("[+]")
    assert "playing, 0.5/s" in screen.click(*faster).text and screen.find("[+]") == faster
    assert "playing, 0.25/s" in screen.click_on("[-]").text
    assert "playing" not in screen.click(*auto).text


def test_the_speed_covers_no_button_in_the_smallest_window():
    row = Screen(size=(56, 16)).press("- - space").lines[-2]
    assert re.fullmatch(r" \[◀ Back] \[Next ▶] \[Stop] \[Random] .* 0.25/s \[-] \[\+]", row)


def test_random_leaves_are_undone_by_the_mouse():
    screen = Screen()
    document = screen.workspace.document
    assert screen.click_on("Random").workspace.document is not document
    assert screen.click_on("[Undo]").workspace.document is document
    assert "[Undo]" not in screen.text


@pytest.mark.parametrize("source", ["nim-endgame", "aima-mcts"])
def test_random_is_not_offered_where_it_would_be_refused(source):
    assert "[Next ▶] [Auto]  " in Screen(source).text


def test_a_lecture_has_only_back_and_next():
    screen = Screen(at=("explore", read_lecture(["tie"], {})))
    assert screen.lines[-2].startswith(" [◀ Back] [Next ▶]  ●")
    assert "step 2/" in screen.click_on("Next").text


def test_a_lesson_is_taken_by_its_buttons_and_cannot_be_stepped_while_it_asks():
    screen = Screen().press("L enter").click_on("Next page")
    assert "[◀ Back] [Next ▶] [Auto]  " in screen.text
    assert "3 of 9" in screen.click_on("Next page").text and "[Next ▶]" not in screen.text
    assert "Right: 4" in screen.press("4").click_on("[Answer]").text
    assert "2 of 9" in screen.click_on("Page before").text


def test_a_lesson_shows_an_answer_by_its_button():
    assert "The answer is 4" in Screen().press("L enter enter enter").click_on("Show me").text


def test_each_arrow_in_explores_footer_steps_its_own_way():
    screen = Screen().go_to_step(9)
    assert "step 9/" in screen.click_on("←").text
    assert "step 10/" in screen.click_on("→").text


# The keys that lead to a screen, some joined keys in its footer, and the key that each part names.
JOINED_KEYS = [
    ("s", "Left/Right", {"Left": "left", "Right": "right"}),
    ("s", "Up/Down", {"Up": "up", "Down": "down"}),
    ("A", "Up/Down", {"Up": "up", "Down": "down"}),
    ("?", "Up/Down", {"Up": "up", "Down": "down"}),
    ("H", "Up/Down", {"Up": "up", "Down": "down"}),
    ("2", "↑↓", {"↑": "up", "↓": "down"}),
    ("e", "←↑↓→", {"←": "left", "↑": "up", "↓": "down", "→": "right"}),
    ("4 enter z", "←↑↓→", {"←": "left", "↑": "up", "↓": "down", "→": "right"}),
    ("O u n k n o w n enter", ",/.", {",": "comma", ".": "full_stop"}),
    ("O u n k n o w n enter", "</>", {"<": "less_than_sign", ">": "greater_than_sign"}),
]


@pytest.mark.parametrize(("keys", "joined", "parts"), sampled(JOINED_KEYS, every=4))
def test_each_of_some_joined_keys_presses_itself(keys, joined, parts):
    screen = Screen().press(keys)
    for name, key in parts.items():
        footer = screen.lines[-1]  # a move to another row of a form may change it
        screen.click(footer.index(joined) + joined.index(name), 23)
        assert screen.app.last_key == key
