"""Practice and exams ask the same questions, and read an answer in the same way."""

import re

import pytest

from tests.support.pilot import paste, run_tutor, screen_text
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.core.settings import Settings
from tutor.formats.sources import load
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.grading import grade
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.levels import levels
from tutor.learning.practice.rounds import Round
from tutor.learning.result import Outcome


def exam_at(level, seed="1"):
    exam = Exam()
    exam.start_generated(level, Settings(), seed)
    return exam


def sit(*arguments, lines):
    typed = "\n".join([*lines, "hand", "y", "q", ""])
    status, output, _ = run("practice", *arguments, "--exam", "--plain", input=typed)
    assert status == 0
    return re.split(r"Score (?=\d+/)", output)[1]


@pytest.mark.parametrize("level", levels())
def test_an_exam_at_any_level_can_be_answered_line_by_line(level):
    solutions = exam_at(level).sheet.questions.solutions()
    lines = [f"{label} = {answer}" for label, answer in solutions.items()]
    report = sit("--level", level, "--seed", "1", lines=lines)
    earned, out_of = report.split()[0].split("/")
    assert earned == out_of and int(out_of) >= 3 and "No mistakes." in report


@pytest.mark.parametrize("level", sampled(list(levels()), every=3))
async def test_an_exam_at_any_level_can_be_filled_in_on_the_screen_and_resumed(level):
    exam = exam_at(level)
    sheet = exam.sheet
    key = AnswerSheet(sheet.questions, sheet.questions.solutions())
    async with run_tutor(at=("practise", exam)) as pilot:
        sheet.struck = set(key.struck)
        sheet.best = key.best
        pilot.app.screen.start_writing()
        while sheet.count_empty():
            await paste(pilot, key.written[pilot.app.screen.cursor])
            if not sheet.count_empty():
                again = Exam()
                assert again.resume()
                assert again.sheet.texts() == sheet.texts()
                await pilot.press("ctrl+d" if pilot.app.screen.is_on_a_line else "H", "y")
            else:
                await pilot.press("enter")
        assert exam.is_over
        assert not exam.grading.errors
        assert f"score {exam.grading.score}" in screen_text(pilot)


@pytest.mark.parametrize("level", sampled(list(levels()), every=3))
def test_a_blank_exam_scores_nothing_and_is_not_told_of_its_own_numbers(level):
    exam = exam_at(level)
    exam.hand_in()
    report = " ".join(exam.report())
    assert exam.grading.score.startswith("0/") and not exam.grading.misconceptions
    assert "your own" not in report.lower() and "Followed through" not in report


@pytest.mark.parametrize("level", levels())
@pytest.mark.parametrize("seed", sampled(["1", "2", "3", "4"], every=4))
def test_working_a_tree_from_the_keys_answers_gives_the_key(level, seed):
    questions = exam_at(level, seed).sheet.questions
    answers = {question.key: question.answer for question in questions.questions}
    for key, reworked in questions.rework(answers).items():
        if key in answers:
            assert reworked.is_right(answers[key]), key
    responses = AnswerSheet(questions, questions.solutions()).responses()
    assert not grade(questions, responses).errors


@pytest.mark.parametrize("typed", ["max(3,4) = 4", "v = 4", "4 - I think", "4.0", "+4", "４"])
def test_a_typed_value_means_the_same_in_practice_and_in_an_exam(typed):
    game = Round(load("[[[3, 4], 9], 1]"), "values")
    assert game.answer(typed).outcome is Outcome.RIGHT
    lines = [f"D = {typed}", "B = min(4, 9) = 4", "A = 4", "best move = B"]
    assert sit("[[[3, 4], 9], 1]", "--level", "values", lines=lines).startswith("4/4")


def test_two_deep_cuts_that_are_missed_count_as_two_missed():
    exam = Exam()
    exam.start(load("[5, [[[3, 9], 8], 7], [[[2, 9], 8], 7]]"), "cuts")
    plain_minimax = Exam()
    plain_minimax.start(exam.document, "values")
    exam.sheet = AnswerSheet(exam.sheet.questions, plain_minimax.sheet.questions.solutions())
    exam.hand_in()
    exam.save()
    assert exam.attempts()[0].marks["deep cuts"] == "00"


def test_an_answer_that_does_not_follow_is_told_both_values():
    report = sit("[[3, 5], [2, 9]]", lines=["B 3", "C 9", "A 2", "skipped = G", "best B"])
    assert "A: wrote 2, but the other answers make it 9 (the key has 3)" in report


def test_fail_hard_values_are_named_though_another_part_is_wrong_too():
    lines = ["B 4", "C 4", "A 4", "skipped = E G", "bound = exactly 4"]
    report = sit("[[3, 5], [2, 9]]", "--window=4,6", "--level=window", lines=lines)
    assert "following another convention, fail-hard" in report


@pytest.mark.parametrize("line", ["D 9", "D 4"])
def test_a_cut_that_is_missing_from_a_nearly_blank_exam_is_not_put_down_to_a_convention(line):
    report = sit("worked-example", "--level=cuts", lines=[line])
    assert "Skipped: none given" in report and "convention" not in report
