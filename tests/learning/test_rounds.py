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
    kind_of,
    play,
)
from tests.support.samples import MIXES, searches
from tests.support.sampling import sampled
from tutor.core.editing import blank_tree, with_random_leaves
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, NO_NODE
from tutor.formats.document import Document
from tutor.formats.sources import load
from tutor.formats.writing import write_text
from tutor.learning.lessons.records import bookmarks
from tutor.learning.practice.levels import BASIC_LEVELS
from tutor.learning.practice.rounds import Round, feedback_on
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.questions.alphabeta.from_trace import situation_at
from tutor.learning.questions.alphabeta.practice_trees import has_deep_cut
from tutor.learning.questions.alphabeta.situation import Decision
from tutor.learning.questions.pruning import cut_limit
from tutor.learning.result import Outcome
from tutor.system.errors import TutorError
from tutor.system.files import state_folder

EVERY = range(10_000)  # question of a level, however many there are


@pytest.mark.parametrize(
    "learner", sampled(MISTAKEN, every=13), ids=lambda learner: learner.__name__
)
def test_a_mistake_made_throughout_is_diagnosed(learner):
    assert diagnosis_rate(learner, range(20)) >= 0.9


@pytest.mark.parametrize("level", sampled(BASIC_LEVELS, every=3))
def test_a_careful_learner_gets_full_marks_under_every_convention(level):
    for seed, mix in enumerate(MIXES):
        round_ = play(Careful, seed, Settings(**mix), level)
        assert {result.outcome for result in round_.results} == {Outcome.RIGHT}
        assert round_.summary() == ["No mistakes."]


def test_a_learner_from_another_course_is_told_so_and_of_nothing_else():
    class Foreign(Careful):
        def __init__(self, question):
            super().__init__(question)
            self.rules = self.rules.with_changes(prune="strict")

    for seed in range(10):
        round_ = play(Foreign, seed)
        named = {misconception.name for misconception in round_.misconceptions()}
        assert named == {"following another convention, strict pruning"}
        assert "--convention" in round_.summary()[-1]


def all_questions(count):
    for _, tree, settings in searches(count):
        if not tree.is_leaf(0) and settings.depth != 0:
            yield from Round(Document(tree, settings), "everything", True, EVERY).questions


def test_the_rules_of_a_situation_give_the_answers_of_the_trace():
    for question in all_questions(200):
        context = question.context()
        decision = Decision(kind_of(question))
        step = context.after.step
        child = step.node if decision is Decision.WINDOW else step.child
        situation = situation_at(decision, context.before, context.node, child)
        if situation.player is not CHANCE:
            assert situation.right_answer() == question.answer


def test_any_answer_on_any_tree_can_be_marked_and_explained():
    random = Random(0)
    for _, tree, settings in searches(80):
        if not tree.is_leaf(0):
            round_ = Round(Document(tree, settings), "everything")
            while not round_.is_over:
                assert all(round_.context.hints)
                ask = kind_of(round_.question)
                number = random.randint(-4, 4)
                typed = {
                    "cut": random.choice("yn"),
                    "move": tree.name(random.choice(tree.children(0))),
                }
                typed |= dict.fromkeys(("window", "bounds"), f"{number} inf")
                mark = round_.answer(typed.get(ask, str(number)))
                assert not mark.is_error or feedback_on(mark).why
            assert round_.summary()


def test_the_hint_for_a_window_stops_at_a_chance_node():
    said = set()
    for question in all_questions(200):
        context = question.context()
        kinds = [
            context.before.tree.kinds[node] for node in context.before.tree.lineage(context.node)
        ]
        if kind_of(question) == "window" and kinds[-1] is not CHANCE:
            said.add((CHANCE in kinds, "any MAX node above" in context.hints[0]))
    assert said == {(True, False), (False, True)}


def at(source, ask, name, level="everything", **options):
    """A round that has come to the last such question at a node."""
    round_ = Round(load(source).with_overrides(options), level, asked=EVERY)
    wanted = [
        q
        for q in round_.questions
        if (kind_of(q), round_.trace.tree.name(q.context().node)) == (ask, name)
    ]
    while round_.question is not wanted[-1]:
        round_.answer(Careful(round_.question).typed())
    return round_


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
    assert mark.outcome is Outcome.WRONG and expected in feedback_on(mark).why


def test_an_answer_that_no_mistake_gives_gets_the_reasoning_and_no_diagnosis():
    why = at("[[3,5],[2,9]]", "return", "B").answer("77").explanation
    assert "min(3, 5)" in why and "looks like" not in why


@pytest.mark.parametrize(
    ("source", "ask", "typed", "expected"),
    [
        ("[[10],[10,0]]", "cut", "n", "strict pruning"),
        ("[[3,5],[2,9]]", "return", "3", "fail-hard"),
    ],
)
def test_another_convention_earns_no_point_and_is_called_that(source, ask, typed, expected):
    result = at(source, ask, "C").answer(typed)
    assert result.is_error and f"following another convention, {expected}" in result.explanation


def test_fail_soft_and_fail_hard_answers_never_both_score():
    for convention, right, other in (("aima4", "2", "3"), ("fail-hard", "3", "2")):
        assert not at("[[3,5],[2,9]]", "return", "C", convention=convention).answer(right).is_error
        assert at("[[3,5],[2,9]]", "return", "C", convention=convention).answer(other).is_error


def test_the_update_that_a_cut_makes_needless_may_be_left_out_as_on_a_sheet():
    result = at("[[3,5],[2,9]]", "bounds", "C").answer("3 inf")
    assert not result.is_error and "Yours counts too" in feedback_on(result).why


def test_a_forgotten_update_is_called_that():
    result = at("[[5,3],[2,9]]", "bounds", "B").answer("-inf 5")
    assert result.misconception.name == "forgetting to update α or β"


def test_tied_best_moves_are_all_accepted():
    assert not any(at("[[3,5],[3,4]]", "move", "A").answer(move).is_error for move in "BC")


@pytest.mark.parametrize("typed", ["-inf ∞", "(−∞, +Infinity)", "b=oo a=-oo", "α = -inf; β = inf"])
def test_a_window_is_easy_to_type(typed):
    assert Round(load("tie"), "everything").answer(typed).outcome is Outcome.RIGHT


@pytest.mark.parametrize("typed", ["", "y", "3", "1 2 3", "a=1"])
def test_text_that_is_no_answer_costs_nothing(typed):
    round_ = Round(load("tie"), "everything")
    with pytest.raises(TutorError):
        round_.answer(typed)
    assert round_.score == "0/0"


def test_the_third_hint_is_the_answer_and_earns_no_point():
    round_ = Round(load("tie"), "values")
    assert round_.context.hints[1] == "min(1, 5)"
    assert round_.hint() is None and round_.hint() is None
    assert feedback_on(round_.hint()).working == ["The answer is 1."] and round_.score == "0/1"


def test_generated_trees_are_worth_doing_and_repeat():
    def generated_document(level, seed):
        return generated(level, Settings(), seed).document

    for seed in range(10):
        assert record_trace(generated_document("values", seed).tree, Settings()).cut_steps
        trace = record_trace(generated_document("everything", seed).tree, Settings())
        assert has_deep_cut(trace) and trace.outcome.first_tie != NO_NODE
    assert (
        write_text(generated_document("cuts", 1))
        == write_text(generated_document("cuts", 1))
        != write_text(generated_document("cuts", 2))
    )


def test_the_next_tree_exercises_the_weakest_skill():
    practice = StepPractice()
    practice.start_generated("everything", Settings(), 1)
    practice.round = play(MissesDeepCuts, 1)
    practice.save()
    later = StepPractice()
    assert later.weakest("cuts") == "deep cuts"
    later.start_generated("cuts", Settings())
    assert any(question.skill == "deep cuts" for question in later.round.questions)


def test_version_1_of_a_round_still_resumes():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v1" / "state", state_folder())
    practice = StepPractice()
    assert {"values": "00", "cuts": "0"} in [attempt.marks for attempt in practice.attempts()]
    assert practice.resume() and practice.round.score == "0/3"
    assert practice.round.question.prompt == "Does A cut here, and skip any children?"


def test_few_cut_questions_are_a_plain_no_and_no_cut_is_left_out():
    for seed in range(20):
        document = Document(with_random_leaves(blank_tree([3, 3, 3]), Random(seed)))
        round_ = Round(document, "cuts", asked=EVERY)
        tests = [question for question in round_.questions if kind_of(question) == "cut"]
        cuts = sum(question.answer for question in tests)
        plain = [question for question in tests if not question.context().after.step.test_passed]
        assert cuts == len(round_.trace.cut_steps) and len(plain) <= 1 + max(2, cuts)
        assert (
            sum(abs(cut_limit(question.context().after)) == float("inf") for question in plain) == 1
        )


def test_version_2_of_a_round_and_of_a_lessons_place_still_resume():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v2" / "state", state_folder())
    practice = StepPractice()
    assert practice.resume() and practice.round.score == "1/2"
    assert bookmarks([])["cut"].screen == 1


@pytest.mark.parametrize(
    ("source", "typed", "is_named"),
    [
        ("[[10,[11,3,15]],1]", "15", True),
        ("[[10,[11,15,3]],1]", "15", True),
        ("[[10,[3,11,3]],1]", "3", False),
    ],
)
def test_a_pruned_leaf_is_blamed_only_for_a_value_that_was_never_read(source, typed, is_named):
    why = at(source, "return", "E").answer(typed).explanation
    assert ("using the value of a pruned leaf" in why) == is_named
