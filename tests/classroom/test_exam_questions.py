"""Questions on letters, node rules, random play, transforms and an unknown probability.

Their keys are checked against the reference search, and their marking on answers worked by hand.
"""
# A table has one row a line.
# ruff: noqa: E501

import re
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

from tests.support.reference import AlphaBeta, Node, minimax
from tests.support.sampling import sampled, seed_ranges
from tests.support.students import as_reference
from tests.support.terminal import run
from tests.support.typed_conditions import MEANINGS
from tutor.algorithms.unknown.formulas import evaluate, holds
from tutor.classroom.assignments.assignment import find_assignment
from tutor.classroom.assignments.form import sheet_text
from tutor.classroom.assignments.marking import mark_text
from tutor.classroom.assignments.question_spec import QuestionRequest, own_tree_spec
from tutor.classroom.assignments.sheet import Sheet, from_json
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN
from tutor.core.values import parse_value
from tutor.formats.document import Document
from tutor.formats.options import open_source
from tutor.learning.practice.exam import exam_sheet
from tutor.learning.practice.levels import levels
from tutor.learning.practice.rounds import Round
from tutor.render.terminal.glyphs import UNICODE
from tutor.system.errors import TutorError

LETTERS = "[[5, A], [B, 9]]"
GAMBLE = "max(5, chance(p: 11, 1-p: 2))"


def generated(level, seed):
    """Return a practice tree of a level, under a mix of rules that depends on the seed."""
    random = Random(seed)
    settings = Settings(
        prune=random.choice(["equal", "strict"]), order=random.choice(["left", "right"])
    )
    root = random.choice([MAX, MIN])
    return Document(
        levels()[level].generator.practice_tree(level, settings, random, None, root), settings
    )


def searched(document, values):
    """Return the reference's search of a tree, with these values for its letters."""
    root = as_reference(document.tree.with_unknowns_replaced(values))
    return AlphaBeta(root, prune=document.settings.prune, order=document.settings.order)


def path_of(tree, name):
    return next(tuple(tree.path(node)) for node in tree.walk() if tree.name(node) == name)


def happens(label, tree, search):
    """Return whether the event that a question's label names happens in a reference search."""
    word, name = label.split()
    if word == "nothing":
        return search.cuts == 0
    if word == "pruned":
        return path_of(tree, name) not in search.visited
    return path_of(tree, name) == (search.best[()],)


@pytest.mark.parametrize("seeds", seed_ranges(40, quick=6))
def test_conditions_and_counter_examples_agree_with_the_reference(seeds):
    for seed in seeds:
        quiz = Round(generated("letters", seed), "letters")
        document = quiz.document
        tree = document.tree
        formula, *conditions = quiz.questions
        random = Random(seed)
        for _ in range(150):
            pool = [Fraction(random.randint(0, 26), 2) for _ in range(3)]
            values = {letter: random.choice(pool) for letter in tree.letters}
            search = searched(document, values)
            assert evaluate(formula.answer, values) == search.value
            for question in conditions:
                assert holds(question.answer, values) == happens(question.label, tree, search)
        for question in conditions:
            for wrong in question.wrong_predictions:
                said = re.search(
                    r"With (.*) your condition is (\w+)", question.explain(wrong.answer)
                )
                pairs = (pair.split(" = ") for pair in said[1].split(", "))
                values = dict.fromkeys(tree.letters, 0) | {k: parse_value(v) for k, v in pairs}
                is_true = said[2] == "true"
                assert holds(wrong.answer, values) == is_true
                assert happens(question.label, tree, searched(document, values)) != is_true


@pytest.mark.parametrize("seeds", seed_ranges(12, quick=2))
def test_the_leaves_that_can_be_pruned_agree_with_the_reference(seeds):
    for seed in seeds:
        questions = exam_sheet(generated("prunable", seed), "prunable").questions
        document = questions.document
        tree = document.tree
        pruned = set()
        for numbers in product([0, 1], repeat=len(tree.letters)):
            read = searched(document, dict(zip(tree.letters, numbers, strict=True))).read
            pruned |= {leaf for leaf in tree.leaves() if tuple(tree.path(leaf)) not in read}
        assert set().union(*(question.answer for question in questions.questions)) == pruned


def with_rules(tree, node=0):
    """Return the reference's form of a tree that has node rules."""
    children = [with_rules(tree, child) for child in tree.children(node)]
    reference = Node(tree.turn_at(node).value, tree.value(node), children)
    if rule := tree.rules.get(node):
        reference.rule = rule.keyword
        if rule.keyword == "fixed":
            reference.argument = tree.children(node).index(rule.child)
        elif rule.keyword == "rank":
            reference.argument = int(rule.argument(tree))
    return reference


@pytest.mark.parametrize("seeds", seed_ranges(40, quick=8))
def test_values_under_node_rules_agree_with_the_reference(seeds):
    for seed in seeds:
        questions = exam_sheet(generated("rules", seed), "rules").questions
        tree = questions.document.tree
        root = with_rules(tree)
        *values, move = questions.questions
        for question in values:
            assert question.answer == minimax(root.at(tree.path(question.node)))
        assert minimax(root.at(tree.path(move.answer))) == minimax(root)


@pytest.mark.parametrize("seeds", seed_ranges(40, quick=8))
def test_random_play_agrees_with_the_reference(seeds):
    for seed in seeds:
        questions = exam_sheet(generated("random", seed), "random").questions
        tree = questions.document.tree
        root = as_reference(tree)
        answers = {question.label: question.answer for question in questions.questions}
        assert answers["root"] == minimax(root)
        for child in root.children:
            child.kind = "chance"
        best = root.at(tree.path(answers["random move"]))
        assert answers["random value"] == minimax(root) == minimax(best)


FUNCTIONS = {
    "2*u + 1": lambda u: 2 * u + 1,
    "10*u": lambda u: 10 * u,
    "u^2": lambda u: u**2,
    "u^3": lambda u: u**3,
    "abs(u)": abs,
    "10 - u": lambda u: 10 - u,
}


@pytest.mark.parametrize("seeds", seed_ranges(60, quick=12))
def test_transforms_agree_with_the_reference(seeds):
    for seed in seeds:
        questions = exam_sheet(generated("transform", seed), "transform").questions
        document = questions.document
        tree = document.tree
        function = FUNCTIONS[document.settings.choice("transform")]
        old = sorted(tree.value(leaf) for leaf in tree.leaves())
        changed = tree.with_values({leaf: function(tree.value(leaf)) for leaf in tree.leaves()})
        before = searched(document, {})
        after = searched(document._replace(tree=changed), {})
        slopes = {Fraction(function(u) - function(old[0]), u - old[0]) for u in old[1:]}
        is_rising = all(function(a) < function(b) for a, b in product(old, old) if a < b)
        expected = {
            "root": after.value,
            "best move": tree.children(0)[after.best[()]],
            "move changes": before.best[()] != after.best[()],
            "cuts change": before.read != after.read,
            "could change": not (is_rising and (len(slopes) == 1 or not tree.has_chance)),
        }
        for question in questions.questions:
            assert question.answer == expected[question.label]
        assert questions.blank_frame.tree.value(len(tree) - 1) == tree.value(len(tree) - 1)


@pytest.mark.parametrize("seeds", seed_ranges(40, quick=6))
def test_the_ranges_of_a_probability_agree_with_the_reference(seeds):
    for seed in seeds:
        questions = exam_sheet(generated("probability", seed), "probability").questions
        document = questions.document
        for p in {Fraction(top, bottom) for bottom in range(1, 12) for top in range(bottom + 1)}:
            search = searched(document, {"p": p})
            for question in questions.in_part("best-move"):
                is_inside = any(interval.contains(p) for interval in question.answer)
                assert is_inside == happens(question.label, document.tree, search)
        (value,) = questions.in_part("value")
        assert value.answer == searched(document, {"p": Fraction(value.label.split()[-1])}).value


def sheet_on(tree, asks, **options):
    return Sheet("ada", [own_tree_spec(open_source(tree, options), QuestionRequest(asks)).example])


@pytest.mark.parametrize(
    ("tree", "options", "asks", "text", "score", "diagnosis"),
    [
        (LETTERS, {}, None, "root = max(min(B,9), min(A,5))\npruned G: b<=5, b<=a\nchosen E = min(B,9) > min(5,A)", 7, ""),
        (LETTERS, {}, ["conditions"], "G is pruned when B <= min(5, A)", 4, ""),
        (LETTERS, {}, ["conditions"], "B <= min(5, A)", 4, ""),
        (LETTERS, {}, ["conditions"], "pruned G = B < min(5, A)", 0, "following another convention, strict pruning"),
        (LETTERS, {"prune": "strict"}, ["conditions"], "pruned G = B < min(5, A)", 4, ""),
        (LETTERS, {}, ["conditions"], "pruned G = B >= min(5, A)", 0, "a reversed sign"),
        (LETTERS, {}, ["conditions"], "pruned G = B <= A", 0, "leaving out a leaf that matters"),
        (LETTERS, {}, ["conditions"], "pruned G = B < 6 and B <= A", 2, ""),
        (LETTERS, {}, ["conditions"], "pruned G = B <= 5 and A", None, ""),
        (LETTERS, {}, ["conditions"], "pruned G = B <= 5\nand B <= A", None, ""),
        (LETTERS, {}, ["nothing-pruned"], "nothing pruned = B > 5 or B > A", 2, ""),
        (LETTERS, {}, ["nothing-pruned"], "nothing pruned = B > 5, B > A", None, ""),
        (LETTERS, {}, ["nothing-pruned"], "| nothing pruned | B > 5 or B > A |", 2, ""),
        (LETTERS, {}, ["best-move"], "chosen E = min(B,9) >= min(5,A)", 0, "the wrong sign for a tie"),
        (LETTERS, {}, ["formula"], "root = min(max(5,A), max(B,9))", 0, "exchanging min and max"),
        ("all-letters", {}, None, "under B = none\nunder C = V4\nunder D: v6", 6, ""),
        ("all-letters", {}, None, "under B = V2\nunder C = V4\nunder D = V6", 4, "thinking that any later child can be pruned"),
        ("all-letters", {}, None, "under B = none\nunder C = V4 V6\nunder D = V6", None, ""),
        ("[[?, ?], [?, ?]]", {}, None, "under B = none\nunder C = G", 6, ""),
        ("median", {}, None, "A = 6, B = 4, C = 6, D = 5\nbest move = C", 5, ""),
        ("weak-opponent", {}, None, "A = 7, B = 4, C = 1, D = 7\nbest move = D", 4, "ignoring a node's rule"),
        ("weak-opponent", {}, None, "A = 5, B = 4, C = 5, D = 0\nbest move = C", 4, "ignoring a node's rule"),
        ("[[4, 6], [1, 15]]", {"algorithm": "minimax"}, ["best-move", "random-min"], "best move = B\nrandom value = 8\nrandom move = C", 3, ""),
        ("[[4, 6], [1, 15]]", {"algorithm": "minimax"}, ["random-min"], "random value = 4\nrandom move = B", 0, "expecting the worst of a random opponent"),
        ("transform", {}, None, "root = 40.5\nbest move = bold\nmove changes = yes\ncould change = y", 6, ""),
        ("transform", {}, ["guarantee"], "could change = no", 0, "trusting the order alone under chance"),
        ("[[3, 5], [2, 9]]", {"transform": "sqrt(u)"}, ["value", "changes"], "root = 1.73\nmove changes = no\ncuts change = no", 4, ""),
        (GAMBLE, {}, ["best-move"], "chosen B = p <= 1/3\nchosen C = 1/3 < p <= 1", 4, ""),
        (GAMBLE, {}, ["best-move"], "chosen B = [0, 0.33]\nchosen C = p > .33", 4, ""),
        (GAMBLE, {}, ["best-move"], "chosen B = p < 1/3\nchosen C = p >= 1/3", 0, "giving a tie to the wrong move"),
        (GAMBLE, {}, ["best-move"], "chosen B = p >= 2/3\nchosen C = p < 2/3", 0, "exchanging the two probabilities"),
    ],
)  # fmt: skip
def test_answers_worked_by_hand(tree, options, asks, text, score, diagnosis):
    marked = mark_text(sheet_on(tree, asks, **options), text)
    assert (marked.score, marked.diagnosis) == (score, diagnosis), (
        marked.first_error or marked.review
    )


@pytest.mark.parametrize("start", ["{} = ", "{}: ", ""])
def test_a_condition_in_a_file_means_what_it_does_in_practice(start):
    pruned, nothing_pruned, *_ = MEANINGS
    for part, label, right in (
        ("conditions", "pruned G", pruned),
        ("nothing-pruned", "nothing pruned", nothing_pruned),
    ):
        sheet = sheet_on(LETTERS, [part])
        for meaning, texts in MEANINGS.items():
            for text in texts:
                score = mark_text(sheet, start.format(label) + text).score
                if meaning is right:
                    assert score == sheet.out_of or (score is None and not start), text
                else:
                    assert not score, text


@pytest.mark.parametrize(
    ("tree", "stated", "secret"),
    [
        (LETTERS, "Each letter stands for any finite number, whole or not.", r"A ?= ?\d"),
        ("weak-opponent", "MIN's move at D is known: it always goes to J.", r"D ?= ?7"),
        ("transform", "Replace each leaf's value u by u^2.", r"\b81\b"),
        (GAMBLE, "p can be any number from 0 to 1", r"p \(\d"),
    ],
)
def test_a_sheet_states_its_rules_and_shows_nothing_that_was_searched(tree, stated, secret):
    text = sheet_text(sheet_on(tree, None), False, UNICODE).partition("# The line below")[0]
    assert stated in " ".join(text.replace("#", " ").split())
    assert not re.search(secret, text.partition("Question 1")[2])


@pytest.mark.parametrize(
    ("tree", "options", "said"),
    [
        ("median", {"algorithm": "negamax"}, "cannot follow"),
        ("median", {"transform": "2*u"}, "one thing at a time"),
        ("max(3, median(x, 2, 5))", {}, "one thing at a time"),
        (LETTERS, {"window": "0,9"}, "one thing at a time"),
        (LETTERS, {"algorithm": "negamax"}, "are for plain minimax and alpha-beta"),
        ("max(A, chance(B, 3))", {}, "trees where players choose"),
        ("max(2, chance(2, 3))", {"transform": "sqrt(u)"}, "have to be rounded"),
        ("[[3, 5], [2, 9]]", {"transform": "u^2", "algorithm": "negamax"}, "minimax and alphabeta"),
    ],
)
def test_a_mix_that_has_no_questions_is_refused(tree, options, said):
    with pytest.raises(TutorError, match=said):
        sheet_on(tree, None, **options)


OWN_LEVELS = {
    LETTERS: {"letters", "prunable"},
    "weak-opponent": {"rules"},
    "transform": {"transform"},
    GAMBLE: {"probability"},
}


# Max^n and MCTS take no transform, so it is turned off for them, as a window is.
@pytest.mark.parametrize(
    ("tree", "level"),
    [
        (tree, level)
        for tree, level in product(OWN_LEVELS, levels())
        if (tree, level) not in [("transform", "maxn"), ("transform", "mcts")]
    ],
)
@pytest.mark.parametrize("flags", sampled(["--plain", "--plain --exam"], every=2))
def test_any_other_level_of_practice_refuses_the_tree(tree, level, flags):
    status, _, errors = run("practice", tree, "--level", level, *flags.split(), input="q\n")
    assert (status == 0) == (level in OWN_LEVELS[tree]), errors


def test_a_stored_key_with_each_of_these_questions_is_still_marked():
    folder = Path(__file__).parents[1] / "stored" / "letters"
    sheet = from_json((folder / "keys" / "ada.json").read_text("utf-8"))
    marked = mark_text(sheet, (folder / "ada-answers.txt").read_text("utf-8"))
    assert marked.score == sheet.out_of == 34


def assignment_of(question):
    Path("mine.toml").write_text(f'version = 1\ntitle = "T"\n[[question]]\n{question}')
    return find_assignment("mine.toml", {})


@pytest.mark.parametrize(
    "question",
    sampled(
        [
            'rule = "median"',
            "unknown = 2",
            'unknown = "all"',
            'unknown = "probability"',
            'transform = "u^2"',
        ],
        every=5,
    ),
)
def test_generated_sheets_have_varied_answers(question):
    assignment = assignment_of(question)
    exercises = [assignment.sheet_for("secret", f"s{n}", "").exercises[0] for n in range(20)]
    assert len({str(exercise.questions.solutions()) for exercise in exercises}) >= 10
    assert len({len(exercise.questions.questions) for exercise in exercises}) == 1


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ('rule = "medain"', "Did you mean median"),
        ('rule = "rank=7"', "rank must be a whole number from 1 to 3"),
        ('rule = "median"\nunknown = true', "one thing at a time"),
        ('rule = "median"\ntree = "tie"', "its own tree"),
        ('unknown = true\nalgorithm = "mcts"', "for minimax, alphabeta and negamax"),
        ("unknown = 99", "a number of letters up to 8"),
        ("unknown = 5\nlevels = 2", "only 4 leaves"),
        ("unknown = 2\nchance = true", "trees where players choose"),
        ('unknown = "probability"\nbranching = 3', "two outcomes each"),
    ],
)
def test_a_faulty_question_is_refused_with_the_cause(question, said):
    with pytest.raises(TutorError, match=said):
        assignment_of(question)
