import shutil
from pathlib import Path
from random import Random

import pytest

from tests.support.learners import (
    MISTAKEN,
    Careful,
    MissesDeepCuts,
    diagnosis_rate,
    generated,
    play,
)
from tests.support.samples import MIXES, searches
from tests.support.sampling import sampled
from tutor.algorithms.alphabeta.generator import has_deep_cut
from tutor.algorithms.alphabeta.questions import questions
from tutor.formats.document import Document
from tutor.formats.sources import load
from tutor.formats.writing import write_text
from tutor.model.editing import blank_tree, with_random_leaves
from tutor.model.tree import CHANCE, NO_NODE
from tutor.practice.levels import exam_levels
from tutor.practice.progress import Practice
from tutor.practice.protocol import Verdict
from tutor.practice.rounds import Round
from tutor.search.run import record
from tutor.search.settings import Settings
from tutor.session.lesson import places_reached
from tutor.system.errors import TutorError
from tutor.system.files import state_folder


@pytest.mark.parametrize(
    "learner", sampled(MISTAKEN, every=13), ids=lambda learner: learner.__name__
)
def test_a_mistake_made_throughout_is_diagnosed(learner):
    assert diagnosis_rate(learner, range(20)) >= 0.95


@pytest.mark.parametrize("level", sampled(exam_levels(), every=3))
def test_a_careful_learner_gets_full_marks_under_every_convention(level):
    for seed, mix in enumerate(MIXES):
        game = play(Careful, seed, Settings(**mix), level)
        assert {mark.verdict for mark in game.marks} == {Verdict.RIGHT}
        assert game.summary() == ["No mistakes."]


def test_a_learner_from_another_course_is_never_called_wrong():
    class Foreign(Careful):
        def __init__(self, question):
            super().__init__(question)
            self.rules = self.rules.changed(prune="strict")

    for seed in range(10):
        verdicts = {mark.verdict for mark in play(Foreign, seed).marks}
        assert verdicts == {Verdict.RIGHT, Verdict.OTHER_CONVENTION}


def test_the_rules_of_a_situation_give_the_answers_of_the_trace():
    for _, tree, settings in searches(200):
        for question in questions(record(tree, settings)):
            if question.situation.player is not CHANCE:
                assert question.situation.by_the_rules() == question.answer


def test_any_answer_on_any_tree_can_be_marked_and_explained():
    random = Random(0)
    for _, tree, settings in searches(80):
        if not tree.is_leaf(0):
            game = Round(Document(tree, settings), "everything")
            while not game.is_over:
                assert all(game.question.wording.hints())
                ask, number = game.question.situation.ask.value, random.randint(-4, 4)
                typed = {
                    "cut": random.choice("yn"),
                    "move": tree.name(random.choice(tree.children(0))),
                }
                typed |= dict.fromkeys(("window", "bounds"), f"{number} inf")
                mark = game.answer(typed.get(ask, str(number)))
                assert mark.scores or mark.feedback.why
            assert game.summary()


def test_the_hint_for_a_window_stops_at_a_chance_node():
    said = set()
    for _, tree, settings in searches(200):
        for question in questions(record(tree, settings)):
            s = question.situation
            if s.ask.value == "window" and s.player is not CHANCE:
                kinds = [tree.kinds[node] for node in tree.lineage(s.node)]
                said.add((CHANCE in kinds, "any MAX node above" in question.wording.hints()[0]))
    assert said == {(True, False), (False, True)}


def at(source, ask, name, level="everything", **options):
    """A round that has come to the last such question at a node."""
    game = Round(load(source).overridden(options), level)
    wanted = [
        q for q in game.questions if (q.key[0].value, game.trace.tree.name(q.key[1])) == (ask, name)
    ]
    while game.question is not wanted[-1]:
        game.answer(Careful(game.question).typed())
    return game


@pytest.mark.parametrize(
    ("source", "ask", "name", "typed", "expected"),
    [
        ("[[3,5],[2,9]]", "return", "B", "5", "swapping MAX and MIN"),
        ("[[3,5],[2,9]]", "return", "A", "9", "chasing the best leaf"),
        ("[5,[[2,[3,9]]]]", "cut", "F", "n", "missing a deep cut. MAX is sure of 5 at A, 3 levels"),
        ("[[3,5],[2,9]]", "window", "A", "-inf inf", "handing a child the window -∞, ∞"),
        ("[[3,5],[6,9],[1,2]]", "cut", "C", "y", "6 ≤ 3 is false"),
        ("[[1,5],[3,4],[3,2]]", "move", "A", "d", "D is really worth 2"),
        ("[[3,5],[8,1]]", "v", "A", "8", "8 was only v at C"),
        ("[[-3,-5],[-2,-9]]", "return", "A", "0", "starting v at 0"),
        ("[[[1,4],[2,6]]]", "cut", "D", "y", "no child left to skip"),
        ("[[3,5],[2,9]]", "return", "B", "-inf", "where the value belongs"),
    ],
)
def test_a_wrong_answer_is_explained_with_this_trees_numbers(source, ask, name, typed, expected):
    mark = at(source, ask, name).answer(typed)
    assert mark.verdict is Verdict.WRONG and expected in mark.feedback.why


def test_an_answer_that_no_mistake_gives_gets_the_reasoning_and_no_diagnosis():
    why = at("[[3,5],[2,9]]", "return", "B").answer("77").feedback.why
    assert "min(3, 5)" in why and "looks like" not in why


@pytest.mark.parametrize(
    ("source", "ask", "typed", "expected"),
    [
        ("[[10],[10,0]]", "cut", "n", "strict pruning"),
        ("[[3,5],[2,9]]", "return", "3", "fail-hard"),
        ("[[3,5],[2,9]]", "bounds", "3 inf", "updating after"),
    ],
)
def test_another_convention_is_called_that(source, ask, typed, expected):
    mark = at(source, ask, "C").answer(typed)
    assert mark.scores and expected in mark.feedback.working[0]


def test_tied_best_moves_are_all_accepted():
    assert all(at("[[3,5],[3,4]]", "move", "A").answer(move).scores for move in "BC")


@pytest.mark.parametrize("typed", ["-inf ∞", "(−∞, +Infinity)", "b=oo a=-oo", "α = -inf; β = inf"])
def test_a_window_is_easy_to_type(typed):
    assert Round(load("tie"), "everything").answer(typed).verdict is Verdict.RIGHT


@pytest.mark.parametrize("typed", ["", "y", "3", "1 2 3", "a=1"])
def test_a_slip_costs_nothing(typed):
    game = Round(load("tie"), "everything")
    with pytest.raises(TutorError):
        game.answer(typed)
    assert game.score == "0/0"


def test_the_third_hint_is_the_answer_and_earns_no_point():
    game = Round(load("tie"), "values")
    assert game.question.wording.hints()[1] == "min(1, 5)"
    assert game.hint() is None and game.hint() is None
    assert game.hint().feedback.working == ["The answer is 1."] and game.score == "0/1"


def test_generated_trees_are_worth_doing_and_repeat():
    def made(level, seed):
        return generated(level, Settings(), seed).document

    for seed in range(10):
        assert record(made("values", seed).tree, Settings()).cut_steps
        trace = record(made("everything", seed).tree, Settings())
        assert has_deep_cut(trace) and trace.outcome.first_tie != NO_NODE
    assert write_text(made("cuts", 1)) == write_text(made("cuts", 1)) != write_text(made("cuts", 2))


def test_the_next_tree_exercises_the_weakest_skill():
    practice = Practice()
    practice.start_generated("everything", Settings(), 1)
    practice.round = play(MissesDeepCuts, 1)
    practice.save()
    later = Practice()
    assert later.weakest("cuts") == "deep cuts"
    later.start_generated("cuts", Settings())
    assert any(question.skill == "deep cuts" for question in later.round.questions)


def test_version_1_of_a_round_still_resumes():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v1" / "state", state_folder())
    practice = Practice()
    assert practice.skills() == {"values": (0, 2), "cuts": (0, 1)}
    assert practice.resume() and practice.round.score == "0/3"
    assert practice.round.question.wording.asking() == "Does A cut here, and skip any children?"


def test_few_cut_questions_are_a_plain_no_and_no_cut_is_left_out():
    for seed in range(20):
        document = Document(with_random_leaves(blank_tree([3, 3, 3]), Random(seed)))
        game = Round(document, "cuts")
        tests = [each for each in game.questions if each.situation.ask.value == "cut"]
        cuts = sum(each.answer for each in tests)
        plain = [each for each in tests if not each.after.step.passed]
        assert cuts == len(game.trace.cut_steps) and len(plain) <= 1 + max(2, cuts)
        assert sum(abs(each.situation.limit) == float("inf") for each in plain) == 1


def test_version_2_of_a_round_and_of_a_lessons_place_still_resume():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v2" / "state", state_folder())
    practice = Practice()
    assert practice.resume() and practice.round.score == "1/2"
    assert places_reached([]) == {"cut": 1}


@pytest.mark.parametrize(
    ("source", "typed", "is_named"),
    [
        ("[[10,[11,3,15]],1]", "15", True),
        ("[[10,[11,15,3]],1]", "15", True),
        ("[[10,[3,11,3]],1]", "3", False),
    ],
)
def test_a_pruned_leaf_is_blamed_only_for_a_value_that_was_never_read(source, typed, is_named):
    why = at(source, "return", "E").answer(typed).feedback.why
    assert ("using the value of a pruned leaf" in why) == is_named
