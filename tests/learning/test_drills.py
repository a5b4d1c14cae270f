"""Drills, the questions that end a lesson, and the limit on a round's length."""

import re
from random import Random

import pytest

from tests.support.followers import Student, right_answer
from tests.support.learners import MISTAKEN, Careful, MissesDeepCuts, generated, kind_of
from tests.support.pilot import run_tutor, screen_text, screen_words, type_text
from tests.support.sampling import sampled
from tests.support.terminal import run
from tests.support.terms import unexplained_terms
from tutor.core.editing import blank_tree, with_random_leaves
from tutor.core.options import PRESETS
from tutor.core.settings import Settings
from tutor.formats.document import Document
from tutor.formats.writing import write_text
from tutor.learning.course.progress import Progress
from tutor.learning.course.syllabus import Syllabus
from tutor.learning.course.units import course_lessons
from tutor.learning.lessons.loader import find_lesson, summary_of
from tutor.learning.practice.drill import Drill
from tutor.learning.practice.drill_questions import Need
from tutor.learning.practice.levels import all_misconceptions, levels
from tutor.learning.practice.rounds import Round, feedback_on
from tutor.learning.practice.skills import SKILLS
from tutor.learning.question import Evidence
from tutor.session.course import closing_questions


def trees_of(quiz):
    return {write_text(quiz.question_set_of(question).document) for question in quiz.questions}


@pytest.mark.parametrize(
    ("skill", "convention"),
    sampled([(skill, convention) for skill in SKILLS for convention in PRESETS], every=9),
)
def test_two_right_drills_master_any_skill(skill, convention):
    Syllabus().with_convention(convention).save()
    for seed in range(2):
        drill = Progress().drill([SKILLS[skill]], Random(seed))
        quiz = drill.round
        assert len(quiz.questions) == len(trees_of(quiz)) and 4 <= len(quiz.questions) <= 5
        assert {question.skill for question in quiz.questions} == {skill}
        answer_rightly(drill)
        assert quiz.summary() == ["No mistakes."]
    assert Progress().skills[skill].is_mastered


def answer_rightly(drill):
    while not drill.round.is_over:
        drill.round.answer(right_answer(drill.round.question))
    drill.save()


@pytest.mark.parametrize("skill", ["cuts", "deep cuts", "chance cuts"])
def test_neither_yes_nor_no_is_always_right(skill):
    for seed in range(3):
        questions = Progress().drill([SKILLS[skill]], Random(seed)).round.questions
        assert {True, False} <= {q.answer for q in questions if isinstance(q.answer, bool)}


@pytest.mark.parametrize("learner", sampled(MISTAKEN, every=5), ids=lambda kind: kind.__name__)
def test_a_drill_provokes_the_learners_own_mistake(learner):
    [mistake] = [known for name, known in all_misconceptions().items() if learner.mistake in name]
    skills = [s for s in SKILLS.values() if any(case.mistake == mistake for case in s.cases)]
    need = Need((skills or [SKILLS["cuts"]])[0], trees=5, cases=[], mistake=mistake)
    quiz = Drill([need], Settings(), Random(0)).round
    provoking = [
        question
        for question in quiz.questions
        if any(wrong.misconception == mistake for wrong in question.wrong_predictions)
    ]
    assert len(provoking) >= 3
    assert any(not q.is_right(q.answer_type.parse(learner(q).typed())) for q in quiz.questions)


def test_a_deep_cut_is_asked_with_its_window_hidden():
    for question in Progress().drill([SKILLS["deep cuts"]], Random(0)).round.questions:
        context = question.context()
        assert "α =" not in context.situation and "has v =" in context.spoken
        assert set(context.before.stack) <= set(context.marks.windowless)


def test_a_cut_that_rests_on_no_tie_is_never_put_down_to_a_convention():
    for seed in range(10):
        round_ = generated("cuts", Settings(), seed)
        while not round_.is_over:
            question = round_.question
            is_plain_cut = kind_of(question) == "cut" and not question.is_a_tie
            result = round_.answer("n" if is_plain_cut else Careful(question).typed())
            assert not result.misconception or result.misconception.evidence != Evidence.CONVENTION


@pytest.mark.parametrize("level", sampled(levels(), every=4))
def test_no_round_has_more_than_20_questions(level):
    assert max(len(generated(level, Settings(), seed).questions) for seed in range(5)) <= 20


def test_a_round_on_a_large_tree_has_20_questions_in_order_and_ends_with_the_move():
    tree = with_random_leaves(blank_tree([3, 3, 3, 3]), Random(0))
    questions = Round(Document(tree), "everything").questions
    steps = [question.context().after.index for question in questions]
    assert len(questions) == 20 and steps == sorted(steps) and kind_of(questions[-1]) == "move"
    assert {"window", "bounds", "cut", "return"} <= set(map(kind_of, questions))


def test_a_drill_that_cannot_be_saved_is_printed(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    errors = run("practice", "--drill", "cost", "--plain", input="77\n")[2]
    assert "could not be saved" in errors and "Your answer: 77" in errors


def wrong_answers(question):
    return [question.answer_type.describe(wrong.answer) for wrong in question.wrong_predictions]


@pytest.mark.parametrize("lesson", sampled(course_lessons(), every=6))
def test_the_questions_on_a_lesson_use_only_terms_that_have_been_explained(lesson):
    for seed in range(4):
        quiz = closing_questions(find_lesson(lesson), Random(seed)).round
        assert 3 <= len(quiz.questions) <= 4
        for question in quiz.questions:
            context = question.context()
            texts = [question.prompt, context.situation, context.spoken, *context.hints]
            texts.append(question.explain(question.answer))
            choices = wrong_answers(question) or [right_answer(question)]
            texts.append(feedback_on(quiz.answer(choices[seed % len(choices)])).why)
            for text in texts:
                assert unexplained_terms(lesson, text) == set(), text


@pytest.mark.parametrize("lesson", sampled(course_lessons(), every=19))
def test_in_plain_mode_too(lesson):
    screens = len(find_lesson(lesson).screens)
    output = run("learn", lesson, "--plain", input="show\n" * screens + "\n" + "?\n" * 12)[1]
    questions = output.partition("Questions on the lesson")[2].partition("Score ")[0]
    assert questions and unexplained_terms(lesson, questions) == set(), questions


@pytest.mark.parametrize(
    ("lesson", "size"),
    sampled([(name, size) for name in course_lessons() for size in [(80, 24), (200, 55)]], 38),
)
async def test_on_the_screen_too_and_all_of_it_fits(lesson, size):
    drill = closing_questions(find_lesson(lesson), Random(0))
    async with run_tutor(at=("learn", drill), size=size) as pilot:

        def check():
            text = (
                screen_text(pilot)
                .replace("minimax-tutor", "")
                .replace(summary_of(lesson).title, "")
            )
            assert unexplained_terms(lesson, text) == set(), text
            assert "read it all" not in text and "│ … " not in text, text

        while not drill.round.is_over:
            question = drill.round.question
            assert " ".join(question.prompt.split()) in screen_words(pilot)
            await pilot.press("?")
            check()
            answer = (wrong_answers(question) or [right_answer(question)])[0]
            await type_text(pilot, answer.replace("≤", "<=").replace("≥", ">="))
            if pilot.app.screen.has_typed_text:
                await pilot.press("enter")
            if pilot.app.screen.is_reviewing:
                check()
                await pilot.press("space")
        assert "Next: " in screen_text(pilot)


def test_a_drills_diagnosis_weighs_the_answers_on_all_its_trees():
    drill = Progress().drill([SKILLS["deep cuts"]], Random(0))
    Student(0, MissesDeepCuts).do(drill)
    assert {mistake.name for mistake in drill.round.misconceptions()} == {"missing a deep cut"}


def test_a_drill_on_backing_up_asks_about_a_node_above_the_new_one():
    for seed in range(3):
        questions = Progress().drill([SKILLS["back-up"]], Random(seed)).round.questions
        assert max(visits for _, visits in (question.answer for question in questions)) > 1


def test_plain_mode_lists_the_counts_that_a_question_on_mcts_is_about():
    output = run("practice", "--drill", "selection", "--seed", 15, "--plain", input="?\n" * 15)[1]
    pairs = re.findall(
        r"\nA: MAX, ([\d.]+/\d+)\.(?:(?!The tree).)*?\nA (\S+) has the children", output, re.S
    )
    assert pairs and all(listed == asked for listed, asked in pairs)
