"""The levels of practice beyond minimax and alpha-beta."""

from collections import Counter
from random import Random

import pytest

from tests.support.samples import MIXES
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.algorithms.unknown.intervals import intervals_text
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN
from tutor.formats.document import Document
from tutor.formats.sources import load
from tutor.learning.answers.ranges import ranges_type
from tutor.learning.lessons.loader import bundled_lessons
from tutor.learning.practice.levels import BASIC_LEVELS, level_for, levels
from tutor.learning.practice.rounds import Round
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.result import Outcome
from tutor.system.errors import TutorError

LEVELS = [level for level in levels() if level not in BASIC_LEVELS]
EXAMPLES = {
    "negamax": "negamax",
    "three-players": "maxn",
    "aima-mcts": "mcts",
    "tictactoe-mcts": "mcts",
    "bounds": "chance",
    "aspiration": "window",
    "unknown": "unknown",
    "letters": "letters",
    "all-letters": "prunable",
    "median": "rules",
    "weak-opponent": "rules",
    "transform": "transform",
    "unknown-probability": "probability",
}


def generated(level, seed):
    settings = Settings(**MIXES[seed % len(MIXES)])
    tree = levels()[level].generator.practice_tree(
        level, settings, Random(seed), None, (MAX, MAX, MIN)[seed % 3]
    )
    return Round(Document(tree, settings), level)


def typed(question, answer):
    return question.answer_type.describe(answer)


@pytest.mark.parametrize("level", sampled(LEVELS, every=3))
def test_the_answer_that_is_shown_is_right_when_typed(level):
    for seed in range(16):
        game = generated(level, seed)
        assert 4 <= len(game.questions) <= 20
        for question in game.questions:
            assert (
                all(question.context().hints)
                and question.explain(question.answer)
                and question.skill in levels()[level].level.skills
            )
            assert game.answer(typed(question, question.answer)).outcome is Outcome.RIGHT
        assert game.summary() == ["No mistakes."]


@pytest.mark.parametrize("level", sampled(LEVELS, every=3))
def test_a_learner_who_keeps_to_one_mistake_is_told_its_name(level):
    for misconception in levels()[level].generator.misconceptions:
        named = Counter()
        for seed in range(6):
            game = generated(level, seed)
            for question in game.questions:
                game.answer(
                    typed(
                        question,
                        next(
                            (
                                wrong
                                for predicted, wrong, *_ in question.predictions
                                if predicted is misconception and wrong != question.answer
                            ),
                            question.answer,
                        ),
                    )
                )
            named.update(game.misconceptions())
        assert named[misconception] and misconception.lesson in bundled_lessons(), (
            misconception.name
        )


@pytest.mark.parametrize(("name", "level"), EXAMPLES.items())
def test_an_example_is_practised_at_its_own_level_and_resumed(name, level):
    document = load(name)
    practice = StepPractice()
    assert level_for(None, document.settings, document.tree) == level
    practice.start(document, level)
    practice.round.answer(typed(practice.round.question, practice.round.question.answer))
    practice.save()
    again = StepPractice()
    assert again.resume() and again.round.score == "1/1"
    assert [question.prompt for question in again.round.questions] == [
        question.prompt for question in practice.round.questions
    ]


@pytest.mark.parametrize(
    ("name", "answers", "said"),
    [
        ("unknown", ["x < 5"], "following another convention, strict pruning"),
        ("unknown", ["x > 5"], "the wrong side"),
        ("non-zero-sum", ["10 5"], "mixing the tuples"),
        ("aima-mcts", ["0.73"], "the wrong logarithm"),
        ("bounds", ["1 1"], "leaving out the unread outcomes"),
        ("aspiration", ["-inf inf"], "ignoring the starting window"),
        ("negamax", ["-1"], "scoring a leaf from MAX's side"),
    ],
)
def test_a_mistake_worked_by_hand_is_named(name, answers, said):
    assert (
        f"This looks like {said}"
        in run("practice", name, "--plain", input="\n".join(answers) + "\n")[1]
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("x<=3", "x ≤ 3"),
        ("3 ≥ X", "x ≤ 3"),
        (">5", "x > 5"),
        ("2 < x =< 7/2", "2 < x ≤ 3.5"),
        ("x > 2 and x < 5", "2 < x < 5"),
        ("[3, inf)", "x ≥ 3"),
        ("x in (-∞, -1]", "x ≤ -1"),
        ("x = 3 or x < 3", "x ≤ 3"),
        ("x>7 or x<1", "x < 1 or x > 7"),
        ("10 or more", "x ≥ 10"),
        ("x is at most 3 or greater than 8", "x ≤ 3 or x > 8"),
        ("x is greater than or equal to 5", "x ≥ 5"),
        ("less than or equal to -2 or x is not less than 4", "x ≤ -2 or x ≥ 4"),
        ("no more than 3", "x ≤ 3"),
        ("never", "no x"),
        ("all x", "any x"),
    ],
)
def test_ranges_as_they_are_typed(text, meant):
    assert intervals_text(ranges_type("x").parse(text), "x") == meant


@pytest.mark.parametrize("letter", ["B", "U", "V1", "V_1"])
def test_a_range_may_be_of_any_letter_in_either_case(letter):
    text = f"{letter} < 1 or 2 < {letter.lower()} <= 5"
    assert intervals_text(ranges_type(letter).parse(text), "x") == "x < 1 or 2 < x ≤ 5"


@pytest.mark.parametrize("text", ["3", "y < 3", "x <", "x < y", "between 2 and 5", ""])
def test_what_is_no_range_costs_nothing(text):
    with pytest.raises(TutorError, match="Write it like x <= 3"):
        ranges_type("x").parse(text)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("x < 5", "Try x = 5. MIN can hold C to 5 or less."),
        ("x <= 6", "Try x = 6. H is searched, as C does not cut: v ≤ α ? 6 ≤ 5 no."),
    ],
)
def test_a_wrong_range_gets_a_value_at_which_it_is_wrong(answer, said):
    assert said in run("practice", "unknown", "--plain", input=f"{answer}\n")[1]


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [("at most", True), ("<= 3", True), ("at most 2", False), ("exactly", False)],
)
def test_the_window_level_asks_what_the_search_proves(answer, is_right):
    game = Round(load("[[3, 5], [2, 9]]").with_overrides({"window": "4,6"}), "window")
    while game.question is not game.questions[-1]:
        game.answer(typed(game.question, game.question.answer))
    assert game.question.prompt.startswith("What does the search prove")
    assert game.answer(answer).is_error != is_right
