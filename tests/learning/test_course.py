"""Mastery, recommendations and mock exams, tried by simulated students."""

import json
import os
import shlex
import shutil
import time
from pathlib import Path
from random import Random

import pytest

from tests.support.followers import (
    CORRECTIONS,
    MISTAKEN_STUDENTS,
    Guesser,
    NeverCuts,
    Student,
    trial_of_a_mistake,
)
from tests.support.learners import MISTAKEN, Careful, CutsBackwards, MissesDeepCuts, Swaps
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.core.options import PRESETS
from tutor.core.settings import Settings
from tutor.formats.sources import load
from tutor.learning.course.mastery import DAY, State
from tutor.learning.course.progress import Progress
from tutor.learning.course.recommendation import Activity, recommend
from tutor.learning.course.report import detail_lines, verdict
from tutor.learning.course.syllabus import Syllabus
from tutor.learning.course.units import UNITS, course_lessons
from tutor.learning.lessons.loader import bundled_lessons, summary_of
from tutor.learning.lessons.records import save_as_finished, save_bookmark
from tutor.learning.practice.drill import Drill
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.history import DRILLS, EXAMS, ROUNDS
from tutor.learning.practice.levels import all_misconceptions, levels
from tutor.learning.practice.skills import SKILLS, find_skills
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.questions.alphabeta.misconceptions import FRESH_WINDOW
from tutor.system.files import state_folder

STORED = Path(__file__).parents[1] / "stored"


def by_name(learner):
    return learner.__name__


def practise(level, seed, learner=Careful):
    practice = StepPractice()
    practice.start_generated(level, Settings(), str(seed))
    Student(seed, learner).do(practice)
    return practice


def drill(skill, seed=0, learner=Careful):
    work = Progress().drill([SKILLS[skill]], Random(seed))
    Student(seed, learner).do(work)
    return work


def state_of(skill):
    return Progress().skills[skill].state


def let_days_pass(days):
    for path in state_folder().rglob("*.json"):
        then = path.stat().st_mtime_ns - int(days * DAY * 1e9)
        os.utime(path, ns=(then, then))


# The course's shape


def test_each_lesson_is_in_one_unit_and_ends_with_the_skills_that_it_teaches():
    assert sorted(course_lessons()) == sorted(bundled_lessons())
    for name in course_lessons():
        taught = [skill for skill in SKILLS.values() if skill.lesson == name]
        asked = find_skills(summary_of(name).skills)
        assert asked and {skill.lesson for skill in asked} == {name}
        assert set(taught) <= set(asked)


def test_every_skill_of_a_level_and_every_mistake_has_a_place_in_the_course():
    assert {skill for level in levels().values() for skill in level.level.skills} <= set(SKILLS)
    mistakes = [case.mistake for skill in SKILLS.values() for case in skill.cases]
    mistakes += all_misconceptions().values()
    assert {mistake.lesson for mistake in mistakes} <= set(course_lessons())


# What the simulated students must show


@pytest.mark.parametrize("seed", sampled(range(12), every=12))
def test_a_student_who_is_always_right_is_ready_within_80_questions(seed):
    student = Student(seed)
    assert student.follow_until_ready(most_questions=80)
    lessons = [step.subjects[0] for step in student.followed if step.activity is Activity.LESSON]
    assert lessons == [*UNITS["minimax"].lessons, *UNITS["alphabeta"].lessons]
    assert student.followed[-1].activity is Activity.MOCK_EXAM
    assert all(3 <= len(quiz.questions) <= 5 for quiz in student.quizzes)
    assert verdict(Progress()).startswith("You are ready")


@pytest.mark.slow
@pytest.mark.parametrize("convention", PRESETS)
def test_the_whole_course_can_be_finished_under_every_convention(convention):
    Syllabus().with_units(["all"]).with_convention(convention).save()
    student = Student(convention)
    assert student.follow_until_ready(most_questions=260)
    assert all(status.is_mastered for status in Progress().skills.values())
    for quiz in student.quizzes:
        for question in quiz.questions:
            settings = quiz.question_set_of(question).document.settings
            assert settings.algorithm != "alphabeta" or settings.convention == convention


@pytest.mark.parametrize("seed", sampled(range(4), every=4))
def test_a_student_who_guesses_is_not_ready(seed):
    assert not Guesser(seed).follow_until_ready(most_questions=300 if seed else 80)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_guessing_at_a_mock_exam_undoes_mastery(seed):
    student = Student(seed)
    while recommend(Progress()).activity is not Activity.MOCK_EXAM:
        student.follow()
    guesser = Guesser(seed)
    while guesser.follow().activity is Activity.MOCK_EXAM:
        pass
    assert not Progress().is_ready


@pytest.mark.parametrize(
    ("learner", "seed"),
    sampled([(learner, seed) for seed in range(2) for learner in MISTAKEN_STUDENTS], every=25),
    ids=lambda value: getattr(value, "__name__", value),
)
def test_a_fixed_mistake_leads_to_its_lesson_and_bars_mastery_until_it_is_dropped(learner, seed):
    trial = trial_of_a_mistake(learner, seed)
    assert trial.rounds_until_sent <= 2
    assert not trial.mastered_with_it
    assert trial.ready_without_it


@pytest.mark.parametrize("learner", [CutsBackwards, NeverCuts], ids=by_name)
@pytest.mark.parametrize("seed", sampled(range(10), every=10))
def test_a_drill_corrects_a_first_diagnosis_that_rested_on_one_answer(learner, seed):
    need = Progress().skills["cuts"].need(FRESH_WINDOW)
    Student(seed, learner).do(Drill([need], Settings(), Random(seed)))
    assert Progress().recent_mistakes()[0].misconception.lesson == "cut"


@pytest.mark.parametrize("seed", sampled(range(10), every=10))
def test_the_questions_on_the_first_cut_catch_a_missed_cut_and_a_reversed_test(seed):
    questions = Progress().drill([SKILLS["cuts"]], Random(seed), lesson="cut").round.questions
    assert any(question.answer is True for question in questions)
    assert any(
        question.answer is False and CutsBackwards(question).typed() == "y"
        for question in questions
    )


@pytest.mark.parametrize("learner", sampled(MISTAKEN, every=7), ids=by_name)
def test_two_whole_rounds_with_one_mistake_lead_to_its_lesson(learner):
    lesson, skill = CORRECTIONS[learner.__name__]
    for seed in range(2):
        practise("everything", seed, learner)
    assert recommend(Progress()).command == f"minimax-tutor learn {lesson}"
    assert state_of(skill) is State.LEARNING


# The rule for mastery


def test_mastery_needs_three_different_trees():
    assert state_of("values") is State.NEW
    for _ in range(4):
        practise("values", seed=1)
    assert state_of("values") is State.LEARNING
    for seed in (2, 3):
        practise("values", seed)
    assert state_of("values") is State.MASTERED


def test_trees_without_the_tricky_cases_are_not_enough():
    for tree in ("[1, 2]", "[3, 4]", "[5, 6]", "[7, 8]"):
        practice = StepPractice()
        practice.start(load(tree), "values")
        Student(0).do(practice)
    status = Progress().skills["values"]
    assert status.state is State.LEARNING and status.trees_right == status.trees_needed
    assert "starting v at 0 at MAX" in [case.name for case in status.missing_cases]


def test_a_mistake_ends_mastery_and_costs_one_more_tree():
    drill("values")
    assert state_of("values") is State.MASTERED
    practise("values", 0, Swaps)
    status = Progress().skills["values"]
    assert (status.state, status.trees_right, status.trees_needed) == (State.LEARNING, 0, 4)
    drill("values", seed=1)
    assert state_of("values") is State.MASTERED


def test_a_right_answer_after_a_hint_keeps_its_point_but_is_no_evidence():
    work = Progress().drill([SKILLS["values"]], Random(0))
    while not work.round.is_over:
        work.round.hint()
        work.round.answer(Careful(work.round.question).typed())
    work.save()
    assert work.round.summary() == ["No mistakes."] and state_of("values") is State.NEW


def test_a_hint_is_remembered_when_a_round_is_resumed():
    practice = StepPractice()
    practice.start(load("tie"), "values")
    practice.round.hint()
    practice.round.answer("1")
    practice.save()
    resumed = StepPractice()
    assert resumed.resume()
    resumed.round.answer("3")
    assert resumed.evidence()["skills"] == {"values": "1"}


def test_a_mastered_skill_comes_back_after_3_days_and_then_after_6():
    drill("values")
    let_days_pass(2.9)
    assert recommend(Progress()).activity is Activity.LESSON
    let_days_pass(0.2)
    review = recommend(Progress())
    assert review.text == "Next: review values. You last practised it 3 or more days ago."
    assert state_of("values") is State.MASTERED
    Student(1).follow()
    let_days_pass(5.9)
    assert recommend(Progress()).activity is Activity.LESSON
    let_days_pass(0.2)
    assert recommend(Progress()).what == "review values"


def test_mastery_outlasts_hundreds_of_other_records():
    drill("cost")
    let_days_pass(1)
    record = {"level": "values", "tree": "[1, 2]", "skills": {}, "over": True, "answers": []}
    for _ in range(300):
        ROUNDS.write(ROUNDS.new_path(), record)
    assert state_of("cost") is State.MASTERED


# Recommendations


def test_good_rounds_lead_up_the_levels():
    practise("values", 0)
    assert recommend(Progress()).command == "minimax-tutor practice --level cuts"
    Student(0).follow()
    assert recommend(Progress()).command == "minimax-tutor practice --level everything"


def test_a_student_who_knows_it_already_is_not_sent_to_its_lessons():
    practise("values", 0)
    student = Student(0)
    assert student.follow_until_ready(most_questions=120)
    lessons = {step.subjects[0] for step in student.followed if step.activity is Activity.LESSON}
    assert lessons == {"cost", "ordering", "unknown"}  # no round asks about these


def test_a_blank_exam_leads_to_the_first_lesson_that_it_needs():
    exam = Exam()
    exam.start(load("worked-example"), "cuts")
    exam.hand_in()
    exam.save()
    assert recommend(Progress()).command == "minimax-tutor learn minimax"


def test_a_student_who_asks_for_every_answer_is_sent_back_to_the_lesson():
    save_as_finished("cut")
    work = Progress().drill([SKILLS["cuts"]], Random(0))
    while not work.round.is_over:
        work.round.hint()
    work.save()
    assert recommend(Progress()).command == "minimax-tutor learn cut"


def test_a_lesson_that_was_just_left_comes_first_even_outside_the_chosen_units():
    practise("everything", 0, MissesDeepCuts)
    let_days_pass(0.1)
    save_bookmark("mcts", 2)
    recommendation = recommend(Progress())
    assert (recommendation.subjects, recommendation.reason) == (
        ("mcts",),
        "You left it at screen 3.",
    )


@pytest.mark.parametrize("work", [lambda: save_bookmark("mcts", 2), lambda: drill("scores")])
def test_a_unit_is_no_longer_recommended_once_the_course_is_chosen_without_it(work):
    work()
    let_days_pass(0.1)
    assert recommend(Progress()).subjects == ("mcts",)
    run("progress", "--units", "minimax")
    assert recommend(Progress()).subjects == ("trees",)


def test_only_the_chosen_units_are_recommended_and_examined():
    assert run("progress", "--units", "MCTS")[0] == 0
    student = Student(0)
    assert student.follow_until_ready(most_questions=60)
    lessons = [step.subjects[0] for step in student.followed if step.activity is Activity.LESSON]
    assert lessons == list(UNITS["mcts"].lessons)
    assert Progress().mock_scores() == {"mcts": 1}
    run("progress", "--units", "mcts,minimax")
    assert not Progress().is_ready


def test_a_mock_exam_goes_on_from_its_last_sheet_and_says_what_is_left():
    output = run("practice", "--mock", "--plain", input="hand\ny\n")[1]
    assert "Mock exam, sheet 1 of 2" in output and "Next: sheet 2 of 2" in output
    output = run("practice", "--mock", "--plain", input="hand\ny\n")[1]
    assert "Mock exam, sheet 2 of 2" in output
    assert "You are not ready yet. What is left: master values, best move" in output


def test_an_unfinished_sheet_of_a_mock_exam_is_taken_up():
    run("practice", "--mock", "--plain", input="A 77\n")
    for flags in (["--mock"], ["--exam"]):
        output = run("practice", *flags, "--plain", input="")[1]
        assert "left unfinished" in output and "sheet 1 of 2" in output and "77" in output


def test_a_second_mock_exam_has_only_the_sheets_that_were_not_passed():
    Student(0).do(Progress().mock_exam(Random(0)))
    failed = Progress().mock_exam(Random(0))
    failed.hand_in()
    failed.save()
    assert Progress().mock_exam(Random(1)).mock.levels == ["unknown"]


# Stored progress


@pytest.mark.parametrize("version", ["v1", "v2", "course"])
def test_stored_progress_counts(version):
    shutil.copytree(STORED / version / "state", state_folder())
    progress = Progress()
    assert progress.notices == [] and detail_lines(progress)
    assert progress.skills["values"].state is not State.NEW
    assert progress.skills["cuts"].state is not State.NEW
    assert ("minimax" in progress.finished) == (version == "v1")


def test_the_present_versions_of_the_records_open():
    shutil.copytree(STORED / "course" / "state", state_folder())
    progress = Progress()
    assert {attempt.kind.name for attempt in progress.attempts} == {"practice", "exams", "drills"}
    assert progress.syllabus == Syllabus(("minimax", "alphabeta", "mcts"), "cs188")
    assert progress.mock_scores()["cuts"] == 1
    practice = StepPractice()
    assert practice.resume() and len(practice.round.questions) == 20
    assert practice.round.score == "12/12"


@pytest.mark.parametrize("kind", [ROUNDS, EXAMS], ids=["rounds", "exams"])
def test_records_that_kept_no_cases_can_show_mastery(kind):
    for seed in range(3):
        practice = StepPractice() if kind is ROUNDS else Exam()
        practice.start_generated("values", Settings(), str(seed))
        Student(seed).do(practice)
    for path in kind.paths():
        record = json.loads(path.read_text())
        for newer_field in ("cases", "asked", "hinted", "mock", "share"):
            record.pop(newer_field, None)
        path.write_text(json.dumps({**record, "version": kind.version - 1}))
    assert state_of("values") is State.MASTERED


def test_a_long_round_of_an_earlier_version_resumes_whole():
    practice = StepPractice()
    practice.start(load("[[[1,2],[3,4]],[[5,6],[7,8]]]"), "everything")
    practice.save()
    [path] = ROUNDS.paths()
    record = {**json.loads(path.read_text()), "version": 2, "answers": [None] * 25}
    del record["asked"]
    path.write_text(json.dumps(record))
    resumed = StepPractice()
    assert resumed.resume() and resumed.round.score == "0/25"


@pytest.mark.parametrize(
    ("kind", "record"),
    [
        (DRILLS, {"lesson": "", "trees": [1]}),
        (DRILLS, {"lesson": "", "trees": [{"tree": "", "skills": []}]}),
        (ROUNDS, {"level": "", "tree": "", "skills": {}, "over": True, "answers": [], "cases": 1}),
    ],
)
def test_a_damaged_record_is_named_and_the_rest_still_counts(kind, record):
    drill("values")
    kind.write(kind.folder / "bad.json", record)
    status, output, errors = run("progress")
    assert status == 0 and "values: mastered" in output and "bad.json is damaged" in errors


# The command line


def test_progress_gives_scripts_the_skills_and_a_command_that_starts_what_is_next():
    def report():
        return json.loads(run("progress", "--json")[1])

    assert {skill["state"] for skill in report()["skills"]} == {"new"}
    assert report()["ready"] is False
    student = Student(0)
    openings = {
        "lesson": "Type `why B`",
        "drill": "Drill: ",
        "mock_exam": "Mock exam, sheet",
    }
    kinds = set()
    while not report()["ready"]:
        upcoming = report()["next"]
        assert upcoming["reason"] in run("progress")[1]
        if upcoming["kind"] not in kinds:
            program, *arguments = shlex.split(upcoming["command"])
            status, output, _ = run(*arguments, "--plain", input="")
            assert (program, status) == ("minimax-tutor", 0) and openings[
                upcoming["kind"]
            ] in output
        kinds.add(upcoming["kind"])
        student.follow()
    assert kinds == set(openings)
    states = {skill["name"]: skill["state"] for skill in report()["skills"]}
    assert (states["deep cuts"], states["scores"]) == ("mastered", "new")
    review = next(skill["review_on"] for skill in report()["skills"] if skill["name"] == "ties")
    assert review == time.strftime("%Y-%m-%d", time.localtime(time.time() + 3 * DAY))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("progress --units minmax", "Did you mean minimax?"),
        ("progress --units ,", "Choose at least one unit"),
        ("progress --units mcts --convention mine", "The convention is aima4"),
        ("practice --drill deep-cut", "Did you mean deep-cuts?"),
        ("practice --drill ,", "is not a skill"),
        ("practice --drill cuts tie", "--drill chooses its own trees"),
        ("practice --mock --level cuts", "--mock chooses its own trees"),
    ],
)
def test_a_wrong_choice_is_refused_and_changes_nothing(arguments, message):
    status, _, errors = run(*arguments.split())
    assert status == 2 and message in errors
    assert Progress().syllabus == Syllabus()


def test_the_courses_convention_holds_for_generated_rounds_unless_one_is_given():
    run("progress", "--convention", "cs188")
    assert "(cs188)" in run("practice", "--level", "cuts", "--plain")[1]
    assert "(aima3)" in run("practice", "--level", "cuts", "--convention", "aima3", "--plain")[1]


def test_a_lesson_in_plain_mode_ends_with_questions_and_what_is_next():
    lines = ["show"] * 20 + ["?"] * 9
    output = run("learn", "cost", "--plain", input="\n".join(lines) + "\n")[1]
    assert "Questions on the lesson" in output and "Score 0/3" in output
    assert output.endswith("To start it: minimax-tutor practice --drill cost\n")


def test_a_teachers_lesson_may_end_with_questions_on_known_skills():
    lesson = 'version=1\ntitle="T"\nthink="?"\nskills=["{}"]\n[[screen]]\ntree="tie"\nsay="s"'
    Path("mine.toml").write_text(lesson.format("deep cuts"))
    assert "Question 1 of 3" in run("learn", "mine.toml", "--plain", input="\n")[1]
    Path("mine.toml").write_text(lesson.format("deep"))
    status, _, errors = run("learn", "mine.toml", "--plain")
    assert status == 2 and "mine.toml: 'deep' is not a skill" in errors


def test_a_lesson_says_when_it_is_not_under_the_courses_convention():
    warning = "This lesson begins under aima4. Your course's rules are cs188."
    run("progress", "--convention", "cs188")
    assert warning in run("learn", "unknown", "--plain")[1]
    assert warning not in run("learn", "minimax", "--plain")[1]


def test_plain_mode_does_not_narrate_the_answer_to_a_lessons_question():
    output = run("learn", "negamax", "--plain", input="show\n" * 5)[1]
    last_screen = output.partition("6 of 6")[2]
    assert "What does alpha-beta prune?" in last_screen and "Pruned K" not in last_screen


def test_a_mistake_that_a_drill_has_since_cleared_is_no_longer_the_reason():
    save_as_finished("window")
    drill("deep cuts", 0, MissesDeepCuts)
    drill("deep cuts", 1, MissesDeepCuts)
    assert "looked like missing a deep cut" in recommend(Progress()).reason
    drill("deep cuts", 2)
    assert "looked like" not in recommend(Progress()).reason
