"""Every screen survives a window that is too small for it, and is whole once it grows again."""

from pathlib import Path

import pytest

from tests.support.pilot import run_tutor, screen_words
from tests.support.sampling import with_quick
from tests.support.screen import Screen
from tests.support.students import sheets
from tutor.classroom.assignments.answer_book import AnswerBook
from tutor.classroom.assignments.form import sheet_text
from tutor.core.settings import Settings
from tutor.learning.lessons.loader import find_lesson
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.levels import levels
from tutor.learning.practice.step_practice import StepPractice
from tutor.render.terminal.glyphs import UNICODE
from tutor.session.lecture import read_lecture
from tutor.session.lesson import LessonProgress
from tutor.session.match import new_match


def practising(kind, level, size):
    practice = kind()
    practice.start_generated(level, Settings(), seed="1")
    return Screen(at=("practise", practice), size=size)


def answering(size):
    Path("sheet.txt").write_text(sheet_text(sheets("exam", 1)[0], False, UNICODE), "utf-8")
    return Screen(at=("practise", AnswerBook(Path("sheet.txt"), None)), size=size)


SCREENS = {
    "explore": lambda size: Screen(size=size),
    "editor": lambda size: Screen(size=size).press("e"),
    "mcts": lambda size: Screen("aima-mcts", size=size),
    "unknown": lambda size: Screen("unknown", size=size),
    "deepening": lambda size: Screen("deepening", size=size),
    "game tree": lambda size: Screen("game: nim\nposition: 1 2", size=size),
    "set-up": lambda size: Screen("game: nim\nposition: 1 2", size=size).press("e"),
    "lessons": lambda size: Screen(size=size).press("f2"),
    "levels": lambda size: Screen(size=size).press("f3"),
    "games": lambda size: Screen(size=size).press("f4"),
    "library": lambda size: Screen(size=size).press("f5"),
    "lesson": lambda size: Screen(at=("learn", LessonProgress(find_lesson("1"))), size=size),
    "lecture": lambda size: Screen(at=("explore", read_lecture(["tie", "1"], {})), size=size),
    "game": lambda size: Screen(at=("play", new_match("nim")), size=size),
    "exam": lambda size: practising(Exam, "everything", size),
    "answer": answering,
    **{
        f"practice {level}": lambda size, level=level: practising(StepPractice, level, size)
        for level in levels()
    },
}
SIZES = [(3, 24), (80, 2)]
CASES = [(name, size) for name in SCREENS for size in SIZES]
QUICK = [("practice cuts", (3, 24))]


def assert_recovers(screen):
    screen.resize(80, 24)
    assert not screen.is_over and "too small" not in screen.text


@pytest.mark.parametrize(("name", "size"), with_quick(CASES, lambda _, case: case in QUICK))
def test_a_screen_can_start_in_a_tiny_window(name, size):
    assert_recovers(SCREENS[name](size).press("pagedown tab 1 enter enter"))


@pytest.mark.slow
@pytest.mark.parametrize("name", SCREENS)
def test_every_key_works_in_a_tiny_window(name):
    screen = SCREENS[name]((80, 24)).resize(1, 1)
    page = screen.app.screen
    for action in page.actions:
        leaves_the_page = action.name.startswith("to_") or action.name in ("close", "done")
        if not action.keys or leaves_the_page or "ctrl+c" in action.keys or "ctrl+z" in action.keys:
            continue
        if action.name == "clear_field" and not page.has(action):
            continue  # with nothing typed, its key leaves the page
        screen.press(action.keys.split()[0])
        assert len(screen.lines) == 1
        if screen.app.screen is not page:
            screen.press("down escape")
        if screen.app.screen is not page:
            break
    assert_recovers(screen)


async def test_a_lecture_on_minimax_says_that_there_is_no_cut():
    async with run_tutor(at=("explore", read_lecture(["tie"], {"algorithm": "minimax"}))) as pilot:
        await pilot.press("c")
        assert pilot.app.is_error
        assert "Minimax never cuts. Press a to change the algorithm" in screen_words(pilot)
