"""The recommendation, wherever it is shown, and the first start."""

from random import Random

import pytest

from tests.support.followers import Student, right_answer
from tests.support.learners import MissesDeepCuts
from tests.support.screen import Screen
from tests.support.terminal import Terminal, run
from tutor.formats.sources import load
from tutor.learning.course.mastery import BRIEF_RULE, RULE
from tutor.learning.course.progress import Progress
from tutor.learning.course.recommendation import Activity, recommend
from tutor.learning.course.units import course_lessons
from tutor.learning.lessons.loader import find_lesson, summary_of
from tutor.learning.practice.exam import Exam
from tutor.session.lesson import LessonProgress
from tutor.session.welcome import INTRODUCTION


def test_the_very_first_start_introduces_the_game_and_the_first_key_still_steps():
    with Terminal() as terminal:
        terminal.expect("This tree is a game for two players")
        assert "v = " not in terminal.text
        terminal.send("\x1b[C").expect("step 2/37")
        assert "game for two players" not in terminal.text
        assert terminal.send("q").status() == 0
    with Terminal() as terminal:
        terminal.expect("To go on with your course, press L.")
        assert "game for two players" not in terminal.text
        terminal.send("L").expect("Next: lesson 1")


def test_in_plain_mode_too_only_the_first_start_is_introduced():
    assert [INTRODUCTION in run("--plain")[1] for _ in range(2)] == [True, False]
    assert INTRODUCTION.count(". ") == 1


def test_a_person_in_plain_mode_is_offered_what_is_next():
    with Terminal("practice", "[1, 2]", "--level", "values", "--plain") as terminal:
        terminal.expect("value:").send("2\r").expect("move:").send("C\r")
        terminal.expect("Enter starts it now").send("\r").expect("1 of 9")


@pytest.mark.parametrize("place", ["f2", "f3"])
@pytest.mark.parametrize(("size", "rule"), [((80, 24), BRIEF_RULE), ((200, 55), RULE)])
def test_learn_and_practise_show_the_recommendation_and_the_rule(place, size, rule):
    student = Student(0, MissesDeepCuts)
    for _ in range(6):
        student.follow()
    screen = Screen(size=size).press(place)
    assert "Next: practise" in screen.text and "looked like missing a deep cut." in screen.words
    assert rule in screen.words
    assert "Drill: " in screen.click_on("[Start]").text and "Question 1 of 4" in screen.text


def test_learn_previews_every_lesson():
    screen = Screen(size=(100, 30)).press("f2")
    for name in course_lessons():
        summary = summary_of(name)
        preview = " ".join(line[44:].strip("│ ") for line in screen.lines)
        assert f"{summary.number}. {summary.title}" in preview and summary.about in preview
        assert "MAX" in preview or "P1" in preview or "MIN" in preview, screen.text
        screen.press("down")


def test_units_are_chosen_in_learn_and_one_must_stay():
    screen = Screen().press("f2 u n down n")
    assert "Choose at least one unit" in screen.words
    screen.press("down down y up up n enter")
    assert Progress().syllabus.unit_names == ("mcts",)
    assert "Next: lesson 17" in screen.text and "0 of 4 skills mastered" in screen.text


def test_a_lesson_leads_through_its_questions_to_the_next_lesson():
    lesson = LessonProgress(find_lesson("trees"))
    lesson.go(len(lesson.lesson.screens))
    screen = Screen(at=("learn", lesson)).click_on("[Questions]")
    quiz = screen.app.session.practice.round
    while not quiz.is_over:
        screen.type(right_answer(quiz.question) + "\n")
    assert "Score 3/3" in screen.text and "Next: lesson 2" in screen.text
    assert summary_of("minimax").title in screen.press("enter").text


def test_a_marked_exam_shows_what_is_next():
    exam = Exam()
    exam.start(load("worked-example"), "cuts")
    screen = Screen(at=("practise", exam)).press("H y")
    assert "Next: lesson 2" in screen.text
    assert "questions on values." in screen.press("r").words


def test_a_mock_exam_ends_by_saying_that_the_learner_is_ready():
    student = Student(0)
    while "sheet 2" not in recommend(Progress()).what:
        student.follow()
    assert recommend(Progress()).activity is Activity.MOCK_EXAM
    exam = Progress().mock_exam(Random(0))
    screen = Screen(at=("practise", exam))
    for question in exam.sheet.questions.lines:
        screen.type(right_answer(question) + "\n")
    assert "You are ready for an exam on" in screen.press("y").words
    assert "ready for the exam" in screen.press("escape f2").text
