"""What every algorithm's questions must do, on generated trees and on a teacher's own."""

import html
import json
import re
import shlex
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.support.mutation import mutations
from tests.support.reference import random_tree
from tests.support.sampling import sampled, seed_ranges
from tests.support.students import Right
from tests.support.terminal import run
from tutor.classroom.assignments.answer_book import AnswerBook
from tutor.classroom.assignments.assignment import tree_spec_from
from tutor.classroom.assignments.exercise import document_for_sheet
from tutor.classroom.assignments.feedback import feedback_page
from tutor.classroom.assignments.form import hand_in_text, read_embedded_sheet, sheet_text
from tutor.classroom.assignments.marking import mark_text
from tutor.classroom.assignments.pages import page
from tutor.classroom.assignments.question_spec import GeneratedSpec, QuestionRequest, own_tree_spec
from tutor.classroom.assignments.sheet import Sheet
from tutor.core import catalogue
from tutor.core.options import PRESETS
from tutor.core.settings import Settings
from tutor.formats.options import open_source
from tutor.formats.sources import example_names, load
from tutor.formats.writing import write_text
from tutor.learning.lessons.loader import bundled_lessons as lessons
from tutor.learning.practice.levels import level_for, levels
from tutor.learning.questions.catalogue import GENERATORS, generator, generator_for
from tutor.render.terminal.glyphs import UNICODE
from tutor.system.errors import TutorError

SEARCHES = {
    **{name: ({"algorithm": name}, {}) for name in GENERATORS},
    "bounds": ({"bounds": "-5,5"}, {"branching": [2, 2, 2]}),
    "table": ({"table": True}, {}),
    "window": ({"window": "-3,4"}, {}),
    "deepen": ({"deepen": True}, {}),
    "let": ({}, {"unknown": True}),
    "transform": ({"transform": "u^2"}, {}),
    "a root of each leaf": ({"transform": "sqrt(u)", "algorithm": "minimax"}, {}),
    "transform with chance": ({"transform": "u^3"}, {"chance": True}),
    "letters": ({}, {"unknown": 2}),
    "three letters": ({"convention": "cs188", "order": "right"}, {"unknown": 3, "root": "min"}),
    "only letters": ({}, {"unknown": "all"}),
    "probability": ({}, {"unknown": "probability"}),
    "median": ({}, {"rule": "median"}),
    "rank": ({}, {"rule": "rank=2", "root": "min"}),
    "fixed": ({}, {"rule": "fixed=2"}),
    "negamax in a window": ({"algorithm": "negamax", "window": "-3,4"}, {"root": "min"}),
    "sorted root": ({"algorithm": "minimax", "deepen": True, "reorder": "root"}, {"root": "min"}),
    "depth": ({"depth": 2, "order": "right"}, {"branching": [3, 2, 2]}),
    "chance": ({"convention": "fail-hard"}, {"chance": [1, 3], "levels": 4}),
    "maxn with chance": ({"algorithm": "maxn"}, {"chance": True}),
}
TOO_LARGE = {"tictactoe-mcts", "connect4-endgame", "checkers-endgame", "chess-endgame"}


def with_every_ask(document):
    document_as_set = document_for_sheet(document)
    asks = generator_for(document_as_set.tree, document_as_set.settings).parts_for(document_as_set)
    return Sheet("ada", [own_tree_spec(document, QuestionRequest(asks)).example], title="T")


@cache
def generated_sheets(name):
    options, shape = SEARCHES[name]
    settings = Settings().with_overrides(options)
    tree_spec, demands = tree_spec_from(shape, settings)
    spec = GeneratedSpec(tree_spec, settings, demands, QuestionRequest())
    return [with_every_ask(spec.exercise_for(str(n)).source) for n in range(4)]


def key_text(sheet):
    return hand_in_text(sheet, [exercise.questions.solutions() for exercise in sheet.exercises])


def holds_to_the_contract(sheet, mutants):
    """Check that the key earns full marks, a blank sheet none, and any other text is handled."""
    blank = sheet_text(sheet, False, UNICODE)
    key = key_text(sheet)
    for text in (key, sheet_text(sheet, True, UNICODE)):
        marked_sheet = mark_text(read_embedded_sheet(blank), text)
        assert (marked_sheet.score, marked_sheet.first_error) == (sheet.out_of, ""), text
    untouched = mark_text(sheet, blank)
    assert (untouched.score, untouched.review) == (0, "") and "no answers" in untouched.problem
    assert page(sheet, False)["questions"][0]["svg"].count("#1746a2") == 0 and page(sheet, True)
    Path("sheet.txt").write_text(blank, "utf-8")
    Path("mine.txt").write_text(key, "utf-8")
    book = AnswerBook(Path("sheet.txt"), Path("mine.txt"))
    assert mark_text(sheet, book.text()).score == sheet.out_of and not book.missing()
    for text in damaged_keys(key, mutants):
        check_is_marked_or_held(sheet, text)


def damaged_keys(key, count):
    """Yield copies of a key with some answers swapped, and then copies with random damage."""
    lines = key.split("\n")[5:]
    random = Random(key)
    answers = [line.partition(" = ")[2] for line in lines]
    for _ in range(count):
        yield "\n".join(
            f"{line.partition(' = ')[0]} = {random.choice(answers)}"
            if random.random() < 0.4
            else line
            for line in lines
        )
    yield from mutations("\n".join(lines), count)


def check_is_marked_or_held(sheet, text):
    marked_sheet = mark_text(sheet, text)
    if not marked_sheet.is_marked:
        assert (marked_sheet.review or marked_sheet.problem) and not marked_sheet.diagnosis
        assert "<svg" not in feedback_page(marked_sheet)
        return
    assert 0 <= marked_sheet.score <= sheet.out_of
    assert marked_sheet.score == sheet.out_of or marked_sheet.first_error, text
    assert ('class="slip"' in feedback_page(marked_sheet)) == bool(marked_sheet.first_error)
    assert all(misconception.lesson in lessons() for misconception in marked_sheet.misconceptions)


def test_every_wrapper_has_questions_or_becomes_part_of_the_tree():
    assert catalogue.WRAPPERS.keys() - SEARCHES.keys() == {"quiet_leaves"}
    holds_to_the_contract(
        with_every_ask(load("chess-exchange").with_overrides({"quiet_leaves": True})), 3
    )


def test_an_algorithm_that_has_no_questions_is_refused(monkeypatch):
    monkeypatch.delitem(GENERATORS, "negamax")
    generator.cache_clear()
    levels.cache_clear()
    document = load("aima-5-2").with_overrides({"algorithm": "negamax"})
    try:
        with pytest.raises(TutorError, match="no questions on negamax"):
            own_tree_spec(document, QuestionRequest())
        with pytest.raises(TutorError, match="no questions on negamax"):
            level_for(None, document.settings)
    finally:
        levels.cache_clear()


@pytest.mark.parametrize("name", sampled(SEARCHES, every=15))
def test_generated_questions(name):
    for sheet in generated_sheets(name):
        holds_to_the_contract(sheet, 12)
        assert {
            *map(sheet.exercises[0].generator.lesson_for, sheet.exercises[0].marks)
        } <= lessons().keys()


@pytest.mark.parametrize("name", sampled(sorted({*example_names()} - TOO_LARGE), every=5))
def test_any_example_can_be_set(name):
    holds_to_the_contract(with_every_ask(load(name)), 4)


@pytest.mark.parametrize("convention", sampled(PRESETS, every=2))
@pytest.mark.parametrize("chance", [False, True])
@pytest.mark.parametrize("seeds", seed_ranges(25, quick=2))
def test_keys_of_ragged_trees_with_ties_agree_with_the_reference(convention, chance, seeds):
    for seed in seeds:
        tree = random_tree(Random(seed), chance=chance, kind="max")
        if tree.children and tree.kind != "chance":
            document = open_source(json.dumps(tree.as_json()), {"convention": convention})
            asks = ["values", "pruned", "alpha-beta", "best-move"]
            sheet = Sheet("ada", [own_tree_spec(document, QuestionRequest(asks)).example])
            marked_sheet = mark_text(sheet, "\n".join(Right(sheet.exercises[0]).lines()))
            assert (marked_sheet.score, marked_sheet.first_error) == (sheet.out_of, "")
            holds_to_the_contract(with_every_ask(document), 2)


@pytest.mark.parametrize(
    "name", sampled([*SEARCHES, "aima-5-2", "tictactoe-endgame", "shared"], every=9)
)
def test_the_replay_command_opens_the_same_search(name):
    sheet = generated_sheets(name)[0] if name in SEARCHES else with_every_ask(load(name))
    (question,) = sheet.exercises
    text = re.sub(r" = .*", " =", key_text(sheet).split("Question 1")[1], count=1)
    command = html.unescape(
        re.findall(r"<pre>(minimax-tutor .*?)</pre>", feedback_page(mark_text(sheet, text)), re.S)[
            0
        ]
    )
    *arguments, _, step = shlex.split(command)[1:]
    status, output, _ = run(*arguments, "--step", step, "--plain", input="save again.tree\n")
    again = load("again.tree")
    assert status == 0 and f"step {step}/" in output
    assert again.settings == question.document.settings
    assert write_text(again, "list") == write_text(question.document, "list")


def marked(tree, asks, text, **options):
    question = own_tree_spec(open_source(tree, options), QuestionRequest(asks)).example
    return mark_text(Sheet("ada", [question]), text)


@pytest.mark.parametrize(
    "text",
    [
        "A = 3 [3, inf]\nB = 3 (-inf, 3)\nC = 2, alpha = 3, beta = 2",
        "root = 3, α=3, β=∞\nB v=3 alpha=-inf beta=3\nC: ≤2 (α=3 β=∞)".replace("B v", "B: v"),
        "A=3 B=3 C=2\nalpha(A) = 3, beta = inf\nα at B: -oo  β at B: 3\nalpha_C = 3 beta_C = 2",
    ],
)
def test_alpha_and_beta_as_students_type_them(text):
    assert marked("[[3, 5], [2, 9]]", ["values", "alpha-beta"], text).score == 7


@pytest.mark.parametrize(
    ("tree", "options", "asks", "text", "score", "diagnosis"),
    [
        # Russell and Norvig's figures: a pruned tree, and one iteration of MCTS.
        ("aima-5-2", {}, ["pruned", "best-move"], "pruned: I J\nbest move: a1", 7, ""),
        ("aima-mcts", {}, None, "B 1.1\nC 1.05\nD 1.09\npath A B F I\nroot 37/101\nchild 61/80\nlast 28/36", 5, ""),
        ("aima-mcts", {}, ["scores"], "B .76\nC .1\nD .18", 0, "leaving out the bonus"),
        ("chance", {}, ["values"], "A 7, B 3.5, C 7, D 3".replace(",", "\n") + "\nE 4\nF 16\nG -2", 3, "not weighting the outcomes"),
        ("[[10], [10, 0]]", {}, ["pruned"], "skipped = none", 0, "following another convention, strict pruning"),
        ("[[10], [10, 0]]", {"prune": "strict"}, ["pruned"], "skipped = none", 6, ""),
        ("[[3, 5], [2, 9]]", {}, None, "(a) A = 3\nB = 3\nC = 2\n(b) G\nc) B", 11, ""),
        *(("[[3, 5], [2, 9]]", {"bounds": "0,10", "root": "max"}, ["value"], text, 1, "") for text in ["root = 3", "a) 3"]),
        ("[[3, 5], [2, 9]]", {}, ["ordering"], "order = 3, 5, 2, 9\nread = 3", 2, ""),
        ("[[3, 5], [2, 9]]", {}, ["ordering"], "order = E D G F\nread = 4", 1, "ordering every level for one player"),
        ("[[3, 5], [2, 9]]", {"algorithm": "negamax"}, ["values"], "A = 3\nB = -3\nC = -2", 4, ""),
        ("[[3, 5], [2, 9]]", {"algorithm": "negamax"}, ["values"], "A = 3\nB = -3\nC = 2", 2, "forgetting the minus"),
        ("[[3, 5], [2, 9]]", {"window": "4,6"}, ["pruned", "bound"], "skipped = E G\nbound = at most", 5, ""),
        ("[[3, 5], [x, 9]]", {}, ["ranges"], "pruned G = (-inf, 3]", 2, ""),
        ("[[3, 5], [x, 9]]", {}, ["ranges"], "pruned G: x < 3", 0, "following another convention, strict pruning"),
        ("[[3, 5], [x, 9]]", {}, ["best-move"], "chosen C: when x >= 3", 0, "an end open or closed wrongly"),
        ("shared", {}, ["hits"], "hits = 1, leaves read = 7", 2, ""),
    ],
)  # fmt: skip
def test_known_answers_and_mistakes(tree, options, asks, text, score, diagnosis):
    marked_sheet = marked(tree, asks, text, **options)
    assert (marked_sheet.score, marked_sheet.diagnosis) == (score, diagnosis), (
        marked_sheet.first_error
    )


@pytest.mark.parametrize("text", ["[2, 7]", "between 2 and 7", "2 <= A <= 7", "2-7", "from 2 to 7"])
def test_an_interval_as_students_type_it(text):
    tree = "minimax-tutor tree 1\n\nA chance\n  4 p=0.5\n  0 p=0.5"
    assert marked(tree, ["intervals"], f"interval A = {text}", bounds="0,10").score == 3


def test_a_pass_may_have_its_value_in_brackets():
    sheet = generated_sheets("deepen")[0]
    text = re.sub(r"= (\S+) by (\w+)", r"= \2 (\1)", key_text(sheet))
    assert "(" in text and mark_text(sheet, text).score == sheet.out_of


def test_an_ordering_is_worked_and_replayed_on_the_reordered_tree():
    page = feedback_page(marked("[[9, 2], [5, 3]]", ["ordering"], "order = D E F G\nread = 4"))
    command = html.unescape(re.search(r"<pre>(minimax-tutor .*?)</pre>", page, re.S)[1])
    assert write_text(load(shlex.split(command)[1]), "list").strip() == "[[3, 5], [2, 9]]"


def test_a_node_that_should_have_been_skipped_is_told_so():
    text = "A=5 B=5 C=2 D=5 E=9 F=2 G=0 skipped=none"
    errors = marked("[[[3, 5], [6, 9]], [[1, 2], [0, -1]]]", None, text).exercises[0].grading.errors
    assert "G: wrote 0, should be skipped" in [error.summary for error in errors]


def test_a_long_decimal_may_be_rounded_to_two_places():
    tree = "minimax-tutor tree 1\n\nA chance\n  1 p=0.125\n  0 p=0.875"
    assert [
        marked(tree, None, f"A = {a}", algorithm="minimax").score for a in ("1/8", 0.13, 0.14)
    ] == [4, 4, 0]
