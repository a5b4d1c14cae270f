"""No term or symbol is anywhere on a lesson's screen before the course has explained it."""

import re

import pytest

from tests.support.pilot import run_tutor, screen_lines, type_text
from tests.support.sampling import sampled
from tests.support.terminal import run
from tests.support.terms import known_before, terms_in, unexplained_terms
from tests.support.walks import WALKS
from tutor.core.frame import Frame
from tutor.explain.transcript import step_lines
from tutor.learning.course.units import course_lessons
from tutor.learning.lessons.glossary import glossary, look_up
from tutor.learning.lessons.loader import (
    bundled_lessons,
    find_lesson,
    summary_of,
    terms_explained_in,
)
from tutor.session.lesson import LessonProgress
from tutor.system.text import to_ascii

SIZES = [(80, 24), (120, 36), (200, 55)]
MOST_STEPS = 70  # of one search; the iterations of a longer one are all alike


class Reader:
    """Follows a lesson, and notes each term that is shown before it has been explained."""

    def __init__(self, name):
        self.known = known_before(name)
        self.title = summary_of(name).title
        self.too_soon = {}

    def learn(self, screen, text):
        """Learn the terms that a screen declares, if this part of its own text holds them."""
        self.known |= terms_in(text) & set(screen.explains)

    def see(self, text, place):
        for exempt in (self.title, "minimax-tutor"):
            text = text.replace(exempt, "")
        for term in terms_in(text) - self.known:
            self.too_soon.setdefault(term, place)

    def check(self):
        if self.too_soon:
            pytest.fail(f"Too soon: {sorted(self.too_soon)}\n{next(iter(self.too_soon.values()))}")


def whole_screen(pilot):
    """Return the screen's rows, and then each column of boxes, so that wrapped terms are whole."""
    lines = screen_lines(pilot)
    cells = [re.split("│+", line) for line in lines if line.lstrip().startswith("│")]
    columns = [" ".join(row[n] for row in cells if len(row) > n) for n in (1, 2)]
    return " | ".join([*lines, *columns])


async def step_to_the_goal(pilot, progress, see):
    """Look at each step on the way to the goal, which one key may jump over; and go back."""
    screen = progress.screen
    if screen.goal.document != screen.start.document:
        return
    cursor = progress.workspace.cursor
    start, selected = cursor.index, cursor.selected
    last = min(screen.goal.step, len(cursor.trace) - 1, start + MOST_STEPS)
    for index in range(start + 1, last):
        cursor.go(index)
        await pilot.press("f12")
        see()
    cursor.go(start)
    cursor.selected = selected


def wrong_answer(screen):
    opposites = {"yes": "no", "no": "yes"}
    if screen.answer in opposites:
        return opposites[screen.answer]
    return re.sub(r"\d+", "77", screen.answer) if re.search(r"\d", screen.answer) else "A"


@pytest.mark.parametrize(
    ("name", "size"), sampled([(name, size) for name in course_lessons() for size in SIZES], 57)
)
async def test_the_screen_shows_no_term_before_it_is_explained(name, size):
    progress = LessonProgress(find_lesson(name))
    reader = Reader(name)
    async with run_tutor(at=("learn", progress), size=size) as pilot:

        def see():
            text = whole_screen(pilot)
            reader.see(text, f"screen {progress.number + 1}:\n" + "\n".join(screen_lines(pilot)))

        for screen, keys in zip(progress.lesson.screens, WALKS[name].split(" | "), strict=True):
            reader.learn(screen, screen.say)
            see()
            await pilot.press("i" if not screen.ask else "f12")
            see()
            if screen.ask:
                await type_text(pilot, wrong_answer(screen) + "\n")
                see()
                await pilot.press("ctrl+u")
                keys = " ".join([*keys[1:], "enter"])
            else:
                await pilot.press("escape")
            if screen.goal:
                await step_to_the_goal(pilot, progress, see)
            for key in keys.split() if screen.has_task else ():
                await pilot.press(key)
                if progress.result:
                    reader.learn(screen, progress.result.why)
                see()
            assert not progress.has_task, f"screen {progress.number + 1}"
            await pilot.press("enter")
        see()
        await pilot.press("tab")
        see()
    reader.check()


@pytest.mark.parametrize("name", sampled(course_lessons(), every=4))
def test_plain_mode_prints_no_term_before_it_is_explained(name):
    lesson = find_lesson(name)
    lines = [f"{wrong_answer(screen)}\nshow" if screen.ask else "show" for screen in lesson.screens]
    output = run("learn", name, "--plain", input="\n".join([*lines, "", ""]))[1]
    opening, *pages = re.split(r"\n\d+ of \d+\n", output)
    reader = Reader(name)
    reader.see(opening, opening)
    for screen, page in zip(lesson.screens, pages, strict=True):
        reader.learn(screen, screen.say)
        reader.see(page.partition(" show\n")[0], page)
        reader.learn(screen, screen.then)
        reader.see(page, page)
    assert lesson.answer in output
    reader.check()


@pytest.mark.parametrize("name", sampled(course_lessons(), every=4))
def test_no_step_that_a_learner_can_go_to_uses_a_term_before_it_is_explained(name):
    progress = LessonProgress(find_lesson(name))
    reader = Reader(name)
    for index, screen in enumerate(progress.lesson.screens):
        reader.learn(screen, screen.say)
        progress.go(index)
        traces = [progress.workspace.cursor.trace] if screen.shows_tree else []
        if screen.goal:
            progress.show_solution()
            traces.append(progress.workspace.cursor.trace)
        for trace in traces:
            for step in {*range(min(len(trace), 2 * MOST_STEPS)), len(trace) - 1}:
                text = "\n".join(step_lines(Frame.at(trace, step)))
                reader.see(text, f"screen {index + 1}: {text}")
        reader.learn(screen, screen.then)
    reader.check()


def test_each_term_is_explained_once_by_a_screen_that_uses_it():
    screens = [screen for name in course_lessons() for screen in find_lesson(name).screens]
    assert sorted(term for screen in screens for term in screen.explains) == sorted(glossary())
    for screen in screens:
        assert set(screen.explains) <= terms_in(f"{screen.say} {screen.then}"), screen.say


@pytest.mark.parametrize("name", course_lessons())
def test_a_meaning_uses_only_earlier_terms_that_its_lesson_may_rely_on(name):
    order = list(glossary())
    for term in terms_explained_in(name):
        meaning = glossary()[term].meaning
        assert terms_in(meaning) - set(order[: order.index(term) + 1]) == set(), term
        assert unexplained_terms(name, meaning) == set(), term


def test_every_symbol_of_the_lessons_and_the_glossary_can_be_written_in_ascii():
    texts = [path.read_text("utf-8") for path in bundled_lessons().values()]
    texts += [f"{term.name} {term.meaning}" for term in glossary().values()]
    assert {letter for letter in "".join(texts) if to_ascii(letter) == "?"} == {"?"}


def test_a_term_is_found_as_whole_words_in_any_case():
    assert terms_in("Windows, and a deep\ncut") == {"window", "cut", "deep cut"}
    assert terms_in("It is called a shortcut. Is N cheap? (y or n)") == set()
    assert unexplained_terms("minimax", "D returns v, and α stays") == {"α"}
    assert unexplained_terms("mcts", "a playout with no cut") == {"cut"}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Window", "window"),
        ("leaves", "leaf"),
        ("alpha", "α"),
        ("n", "n"),
        ("N", "N"),
        ("inf", "∞"),
    ],
)
def test_a_term_is_looked_up_by_any_of_its_forms(typed, name):
    assert look_up(typed).name == name


def test_the_command_line_prints_the_glossary_or_one_term():
    output = run("learn", "--glossary")[1]
    assert all(f"- {term.name}: {term.meaning}" in output for term in glossary().values())
    assert "Lesson 5, Alpha-beta: a first cut" in run("learn", "--glossary", "window")[1]
    status, _, errors = run("learn", "--glossary", "windoe")
    assert status != 0 and "Did you mean window?" in errors


def test_plain_mode_opens_the_glossary_during_a_question():
    output = run("learn", "trees", "--plain", input="\n\nglossary leaf\n4\n")[1]
    assert glossary()["leaf"].meaning in output and "Right: 4." in output


async def test_f6_opens_the_glossary_at_this_lesson_and_keeps_a_typed_answer():
    progress = LessonProgress(find_lesson("window"))
    async with run_tutor(at=("learn", progress)) as pilot:
        await pilot.press("enter", "5")
        assert "F6 glossary" in screen_lines(pilot)[-1]
        await pilot.press("f6")
        assert "Lesson 6" in screen_lines(pilot)[1]
        await pilot.press("escape", "enter")
        assert progress.result
