from random import Random

import pytest

from tests.support.pilot import run_tutor, screen_text, screen_words, type_text
from tests.support.screen import Screen
from tests.support.terminal import Terminal
from tutor.core.settings import Settings
from tutor.formats.sources import load
from tutor.learning.practice.exam import Exam
from tutor.render.terminal.glyphs import ASCII, UNICODE


def worked_example_exam(level="cuts"):
    exam = Exam()
    exam.start(load("worked-example"), level)
    return exam


async def test_a_missed_cut_is_marked_on_the_tree_and_opens_its_step():
    async with run_tutor(at=("practise", worked_example_exam())) as pilot:
        await type_text(pilot, "4\n6\n4\n-3\n7\n-3\n4\nbB\nHy")
        assert "▲A [ 4]✓" in screen_text(pilot)
        assert "✗ missed cut" in screen_text(pilot)
        assert "7}~" in screen_text(pilot)
        await pilot.press("enter")
        assert "-3 ≤ 4 yes: cut" in screen_words(pilot)
        await pilot.press("q")
        assert "Score 8/9" in screen_text(pilot)


def click_on_sheet(screen, exam, node, part):
    targets = screen.app.screen.view.tree_view.canvas.targets
    target = next(t for t in targets if (exam.sheet.tree.name(t.number), t.part) == (node, part))
    screen.click(target.columns[len(target.columns) // 2], target.y + 2)


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 55)])
def test_an_exam_can_be_sat_with_the_mouse_alone(size):
    exam = worked_example_exam()
    screen = Screen(at=("practise", exam), size=size)
    for name, value in zip("DEBFCA", ["4", "6", "4", "-3", "-3", "4"], strict=True):
        click_on_sheet(screen, exam, name, "")
        for key in value:
            screen.click_on(f"[{key}]")
    click_on_sheet(screen, exam, "G", "edge")
    assert "8/8" in screen.click_on("[B]").click_on("[Hand in]").click_on("y yes").text


async def test_what_is_no_number_is_pointed_out_and_cannot_be_handed_in():
    async with run_tutor(at=("practise", worked_example_exam())) as pilot:
        await type_text(pilot, "4z\n")
        assert "For the value of D: '4z' is not a number" in screen_words(pilot)
        await pilot.press("right", "H")
        assert "not a number" in screen_words(pilot)
        assert "Score" not in screen_text(pilot)
        await type_text(pilot, "5")
        assert "{ 5}" in screen_text(pilot)


async def test_infinity_and_bounds_are_typed_in_ascii():
    exam = worked_example_exam("everything")
    paper = exam.sheet
    async with run_tutor(at=("practise", exam)) as pilot:
        await type_text(pilot, "-inf\ni\n<=4")
        assert "α[-∞]" in screen_text(pilot)
        assert "{≤4}" in screen_text(pilot)
        assert [paper.responses()[key].value for key in paper.blanks()[:3]] == [
            -float("inf"),
            float("inf"),
            4,
        ]


@pytest.mark.slow
@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
async def test_every_blank_of_a_generated_paper_is_in_sight_at_80_by_24(glyphs):
    for seed in range(6):
        exam = Exam()
        exam.start_generated("everything", Settings(), str(seed))
        async with run_tutor(glyphs=glyphs, at=("practise", exam)) as pilot:
            if "leaves 1" not in screen_text(pilot):
                assert screen_text(pilot).count("  ]") + 1 == len(exam.sheet.blanks()), screen_text(
                    pilot
                )
            for _ in exam.sheet.blanks():
                assert "  }" in screen_text(pilot), screen_text(pilot)
                await type_text(pilot, "1\n")


def test_a_dropped_link_loses_no_keystroke():
    with Terminal("practice", "tie", "--exam") as terminal:
        terminal.expect("Type the value").send("41").expect("41}").hang_up()
        terminal.process.wait()
    with Terminal("practice", "--exam") as terminal:
        assert terminal.expect("left unfinished").expect("[41]").send("q").status() == 0


def test_practise_shows_skills_and_mistakes_and_leads_to_the_lesson():
    screen = (
        Screen(at=("practise", worked_example_exam()))
        .type("4\n6\n4\n-3\n7\n-3\n4\nbB\nHy")
        .press("f3")
    )
    screen.resize(80, 40)
    assert "1 time missing a cut" in screen.words
    assert "cuts ▁▁▁▁▁▁▁▁▁▁ learning (4 trees and" in screen.words
    assert "Alpha-beta: a first cut" in screen.click_on("1 time").text


@pytest.mark.slow
@pytest.mark.parametrize("name", ["worked-example", "chance", "horizon", "ragged"])
def test_any_keys_and_clicks_leave_a_paper_that_can_be_saved(name):
    exam, random = Exam(), Random(name)
    exam.start(load(name), "everything")
    screen = Screen(at=("practise", exam))
    keys = [*"123-ixxbHy", "enter", "enter", "tab", "up", "down", "left", "right", "backspace"]
    for _ in range(60):
        width, height = random.choice([(80, 24), (56, 16), (140, 44)])
        screen.resize(width, height).press(random.choice(keys))
        screen.click(random.randrange(width), random.randrange(2, height - 1))
    exam.save()
    again = Exam()
    assert exam.is_over or (again.resume() and again.sheet.written == exam.sheet.written)


async def test_the_same_paper_chosen_again_in_practise_is_taken_up():
    async with run_tutor() as pilot:
        await pilot.press("3", *"j" * 8, "enter", "enter", "4", "2")
    async with run_tutor() as pilot:
        await pilot.press("3", *"j" * 9, "enter", "enter")
        assert "left unfinished" in screen_text(pilot)
        assert "[42]" in screen_text(pilot)


async def test_the_title_follows_what_is_left_to_do():
    async with run_tutor(at=("practise", worked_example_exam())) as pilot:
        await type_text(pilot, "4\n6\n4\n-3\n7\n-3\n4\n")
        assert "Which move is best? Press b" in screen_text(pilot)
        await type_text(pilot, "bB\n")
        assert "The value of A: 4 · H hands it in" in screen_text(pilot)
        await pilot.press("5")
        assert "The value of A: 5 (was 4)" in screen_text(pilot)


async def test_the_help_says_which_keys_come_after_marking():
    async with run_tutor(at=("practise", worked_example_exam())) as pilot:
        await pilot.press("?")
        assert "once marked: explain it" in screen_text(pilot)
        assert "once marked: next mistake" in screen_text(pilot)


def test_a_click_on_an_edge_leaves_the_cursor_where_it_was():
    exam = worked_example_exam()
    screen = Screen(at=("practise", exam))
    click_on_sheet(screen, exam, "G", "edge")
    screen.type("4\n")
    assert exam.sheet.struck and exam.sheet.texts()["D"] == "4"


def test_the_latest_answers_stay_in_sight_when_all_do_not_fit():
    exam = Exam()
    exam.start(load("aima-mcts"), "mcts")
    screen = Screen(at=("practise", exam)).type("1.10\n1.05\n1.09\nI\n37/101\n")
    assert "Answer 6 of 7" in screen.text
    assert "= I · root counts = 37/101" in screen.text
