"""A lesson's screens of words alone, and the parts of the screen that it hides."""

from pathlib import Path

import pytest

from tests.support.pilot import run_tutor, screen_lines, screen_text
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.explain.hiding import ScreenPart
from tutor.learning.lessons.loader import find_lesson
from tutor.session.lesson import LessonProgress

LARGE = (200, 55)


def write_lesson(hidden, tree="[[3, 5], [2, 9]]", at="return F"):
    fact = "{leaves}" if tree.startswith("[") else "its"  # not every search has this one
    parts = str([str(part) for part in hidden])
    Path("mine.toml").write_text(
        f'version = 1\ntitle = "T"\nthink = "?"\nhide = {parts}\n'
        f'[[screen]]\nsay = "Words about {fact} ends."\n'
        f'[[screen]]\ntree = "{tree}"\nat = "{at}"\nsay = "s"\ngoal = {{ at = "end" }}\n'
        f'[[screen]]\nat = "{at}"\nreveal = {parts}\nsay = "s"\ngoal = {{ at = "end" }}\n'
    )
    return LessonProgress(find_lesson("mine.toml"))


@pytest.mark.parametrize(
    ("part", "tree", "at", "text"),
    [
        (ScreenPart.SETTINGS, "tie", "start", "aima4"),
        (ScreenPart.COUNTERS, "tie", "start", "leaves 0/6"),
        (ScreenPart.NARRATION, "tie", "start", "wide open"),
        (ScreenPart.NUMBER_LINE, "tie", "start", "MAX has"),
        (ScreenPart.TABLE, "aima-mcts", "start", "+bonus"),
        (ScreenPart.EVALUATION, "horizon", "start", "eval 8"),
        (ScreenPart.V, "tie", "enter C", "≥1"),
        (ScreenPart.WINDOW, "tie", "enter C", "β ∞"),
    ],
)
async def test_a_part_is_hidden_until_it_is_revealed(part, tree, at, text):
    async with run_tutor(at=("learn", write_lesson([part], tree, at)), size=LARGE) as pilot:
        await pilot.press("enter")
        assert text not in screen_text(pilot)
        await pilot.press("tab", "enter")
        assert text in screen_text(pilot)


async def test_parts_stay_hidden_in_the_editor_after_an_edit_and_in_the_full_text():
    async with run_tutor(at=("learn", write_lesson(ScreenPart)), size=LARGE) as pilot:
        await pilot.press("enter")
        for key in ["i", "escape", "e", "4", "enter", "e", "l", "j", "u", "H"]:
            await pilot.press(key)
            assert not [text for text in ("α", "∞", "aima4") if text in screen_text(pilot)], key


def test_a_hidden_narration_leaves_each_step_in_plain_words():
    write_lesson(ScreenPart)
    output = run("learn", "mine.toml", "--plain", input="\n" * 6)[1]
    assert "Words about 4 ends.\nEnter goes on:" in output
    steps = [line.strip() for line in output.splitlines() if line.startswith("  ")]
    assert steps[:3] == ["F is worth 2.", "C takes note of F.", "C brings its notes up to date."]
    assert steps[3:] == ["C checks whether it can stop.", "C skips G.", "C is worth at most 2."]


@pytest.mark.parametrize(
    "tree",
    sampled(
        ["aima-mcts", "deepening", "shared", "three-players", "negamax", "bounds", "unknown"], 4
    ),
)
def test_every_search_can_be_followed_with_everything_hidden(tree):
    write_lesson(ScreenPart, tree, "start")
    commands = "\nwhy B\ntree\nworking\ncode\nplay 3\nlog\nplay\n"
    status, output, _ = run("learn", "mine.toml", "--plain", input=commands)
    assert status == 0 and "Done." in output


@pytest.mark.parametrize("size", [(56, 16), (80, 24), LARGE])
async def test_words_alone_are_a_card_in_the_middle_with_no_tree_to_act_on(size):
    progress = write_lesson([])
    async with run_tutor(at=("learn", progress), size=size) as pilot:
        lines = screen_lines(pilot)
        row = next(y for y, line in enumerate(lines) if "Words about 4 ends." in line)
        assert abs(row - size[1] // 2) <= 2
        assert "MAX" not in screen_text(pilot) and "step" not in screen_text(pilot)
        await pilot.press("l", "G", "e", "m")
        assert screen_lines(pilot) == lines
        await pilot.press("enter")
        assert progress.number == 1 and screen_lines(pilot) != lines
        await pilot.press("backspace")
        assert screen_lines(pilot) == lines


def test_a_lecture_shows_words_alone_over_the_first_tree():
    write_lesson(ScreenPart)
    status, output, _ = run("present", "mine.toml", "--plain", input="\n")
    assert status == 0 and "A: MAX" in output and "Words about 4 ends." in output
