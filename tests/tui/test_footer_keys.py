"""Wherever a question is asked, each key in the footer does what the footer says."""

import re
from pathlib import Path

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen
from tests.support.students import sheets
from tutor.classroom.assignments.answer_book import AnswerBook
from tutor.classroom.assignments.form import sheet_text
from tutor.core.settings import Settings
from tutor.formats.sources import load
from tutor.learning.answers.numbers import YES_OR_NO
from tutor.learning.lessons.loader import bundled_lessons, find_lesson
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.levels import levels
from tutor.learning.practice.step_practice import StepPractice
from tutor.render.terminal.glyphs import UNICODE
from tutor.session.lesson import LessonProgress

WIDE = (140, 36)  # so that the footer leaves out no key
KEYS = {
    "←": "left",
    "→": "right",
    "↑": "up",
    "↓": "down",
    "Enter": "enter",
    "Tab": "tab",
    "Esc": "escape",
    "PgUp": "pageup",
    "PgDn": "pagedown",
    "Backspace": "backspace",
}


def footer_keys(screen):
    """Return the name of each key that the footer shows, with its word."""
    found = []
    for entry in screen.lines[-1].strip().split("  "):
        shown, word = entry.split(" ", 1)
        for key in re.findall(r"[←→↑↓]|[^/←→↑↓]+", shown):
            name = key.lower() if re.fullmatch(r"F\d", key) else re.sub(r"^\^", "ctrl+", key)
            found.append((KEYS.get(key, name), word))
    return found


def assert_footer_is_true(screen):
    """Press each of the footer's keys, and check which action it starts. None is carried out."""
    page = screen.app.screen
    handlers = page.all_handlers
    started = []
    page.all_handlers = {
        action.name: lambda name=action.name: started.append(name) for action in page.actions
    }
    for key, word in footer_keys(screen):
        names = {action.name for action in page.actions if action.footer == word}
        if word == "back":
            names.add("close")
        if word == "answer" and not page.has_typed_text:
            continue  # there is nothing to give
        started.clear()
        before = screen.text
        screen.press(key)
        assert len(started) == 1 and started[0] in names, f"{key} is not {word} on\n{before}"
    page.all_handlers = handlers


def check_each(screen, keys):
    """Check the footer after each of these keys."""
    for key in keys.split():
        assert_footer_is_true(screen.press(key))


@pytest.mark.parametrize("level", sampled(list(levels())[1:], every=99))
def test_in_practice(level):
    practice = StepPractice()
    practice.start_generated(level, Settings(), "1")
    screen = Screen(at=("practise", practice), size=WIDE)
    page = screen.app.screen
    this_round = practice.round
    while not page.is_over:
        is_checked = len(this_round.results) < 6
        if is_checked:
            assert_footer_is_true(screen)
        if page.is_reviewing:
            screen.press("enter")
        elif this_round.question.answer_type is YES_OR_NO and not this_round.hints_given:
            screen.press("n" if this_round.question.answer else "y")
        else:
            if is_checked:
                check_each(screen, "9 escape")
            screen.press("?")
    assert_footer_is_true(screen)


def test_in_practice_where_a_move_is_called_as_a_key_is():
    practice = StepPractice()
    practice.start(load('{"S": {"L": 1, "Q": 2}}'), "values")
    check_each(Screen(at=("practise", practice), size=WIDE), "2 enter")


@pytest.mark.parametrize("level", sampled(["chance", "everything", "mcts", "window"], every=4))
def test_in_an_exam(level):
    exam = Exam()
    exam.start_generated(level, Settings(), "1")
    screen = Screen(at=("practise", exam), size=WIDE)
    check_each(screen, "f12 4 backspace tab down down down - backspace up up up up")
    screen.press("ctrl+d y" if screen.app.screen.is_on_a_line else "H y")
    assert exam.is_over
    check_each(screen, "f12 tab down")


@pytest.mark.parametrize("name", sampled(["exam", "alphabeta", "chance"], every=3))
def test_on_a_sheet(name):
    sheet = sheets(name, 1)[0]
    Path("sheet.txt").write_text(sheet_text(sheet, False, UNICODE), "utf-8")
    screen = Screen(at=("practise", AnswerBook(Path("sheet.txt"), None)), size=WIDE)
    for _ in sheet.exercises[1:]:  # with no key between, which would bring the footer up to date
        screen.press("pagedown")
        assert ("b best" in screen.lines[-1]) == (
            bool(screen.app.screen.answer_sheet.moves) and not screen.app.screen.is_on_a_line
        )
    for _ in sheet.exercises:
        check_each(screen, "f12 m a backspace backspace down")
        screen.press("pageup")


@pytest.mark.parametrize("name", sampled(list(bundled_lessons()), every=99))
def test_in_a_lesson(name):
    progress = LessonProgress(find_lesson(name))
    screen = Screen(at=("learn", progress), size=WIDE)
    for _ in progress.lesson.screens:
        assert_footer_is_true(screen)
        if progress.is_asking:
            check_each(screen, "9 escape")
        if progress.has_task:
            assert "Enter go on" not in screen.lines[-1]
            check_each(screen, "tab")
        number = progress.number
        assert "Enter go on" in screen.lines[-1]
        screen.press("enter")
        assert progress.number == number + 1
    assert_footer_is_true(screen)
