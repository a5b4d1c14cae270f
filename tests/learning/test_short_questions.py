"""The short questions that end the lessons which have no level of practice."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from random import Random

import pytest

from tests.support import reference
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN, ROOT
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.learning.answers.answer_type import Response
from tutor.learning.grading import grade
from tutor.learning.questions import depth_first
from tutor.learning.questions.generator import shown_misconceptions
from tutor.learning.questions.short import minimax, ordering, playouts, table
from tutor.learning.result import Outcome
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.glyphs import UNICODE
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.outline import outline
from tutor.render.terminal.view import draw_tree
from tutor.system.text import to_ascii

SEEDS = range(60)
TREE_SIZE = 80, 14  # what an 80x24 window leaves above a panel of 7 rows
CONVENTIONS = [
    Settings(prune=prune, update=update, fail=fail)
    for prune, update, fail in product(("equal", "strict"), ("before", "after"), ("soft", "hard"))
]
# Each maker's skill, lesson and misconceptions.
MAKERS = {
    minimax.turn_questions: ("values", "trees", {minimax.WRONG_PLAYER}),
    minimax.cost_questions: (
        "cost",
        "cost",
        {minimax.MULTIPLYING_B_BY_M, minimax.KEEPING_THE_WHOLE_TREE},
    ),
    minimax.depth_limit_questions: (
        "depth limits",
        "horizon",
        {minimax.LOOKING_PAST_THE_LIMIT, minimax.EVALUATING_TOO_SOON},
    ),
    minimax.average_questions: (
        "averages",
        "chance",
        {depth_first.UNWEIGHTED, depth_first.CHOOSING_AT_CHANCE},
    ),
    ordering.ordering_questions: (
        "ordering",
        "ordering",
        {ordering.LARGEST_FIRST, ordering.IGNORING_THE_ORDER},
    ),
    table.table_questions: ("tables", "tables", {table.TRUSTING_ANY_ENTRY, table.IGNORING_BOUNDS}),
    playouts.playout_questions: (
        "playouts",
        "mcts",
        {playouts.MOST_WINS, playouts.DIVIDING_BY_ALL_PLAYOUTS},
    ),
}
every_maker = pytest.mark.parametrize("maker", MAKERS, ids=lambda maker: maker.__name__)
every_convention = pytest.mark.parametrize(
    "settings", CONVENTIONS, ids=lambda settings: settings.convention
)


@cache
def sets_of(maker, settings=CONVENTIONS[0]):
    return [maker(Random(seed), settings) for seed in SEEDS]


def questions_of(maker):
    return [question for made in sets_of(maker) for question in made.questions]


def reference_tree(tree):
    """Return a tree as the reference holds it. Nodes of one name are one object."""
    by_name = {}

    def convert(node):
        children = tree.children(node)
        converted = reference.Node(
            tree.kinds[node].value, tree.value(node), [convert(child) for child in children]
        )
        if converted.kind == "chance":
            converted.weights = [tree.probability(child) for child in children]
        return by_name.setdefault(tree.name(node), converted)

    return convert(ROOT)


def words_of(question):
    context = question.context()
    return [context.situation, question.prompt, *context.hints, question.explain(None)]


def picture(frame, highlights, size=TREE_SIZE):
    canvas = Canvas(*size, UNICODE)
    panning = draw_tree(canvas, frame, highlights, False)
    assert not panning.is_wide
    assert not panning.is_tall
    return "\n".join(canvas.lines())


def wrong_answers(question):
    answers = defaultdict(list)
    for prediction in question.predictions:
        if not question.is_right(prediction.answer):
            answers[prediction.misconception].append(prediction.answer)
    return answers


def graded(made, question, answer):
    """Type an answer to one question that is asked alone, and return its result."""
    text = question.answer_type.show(answer)
    response = Response(text, question.answer_type.parse(text))
    return grade(replace(made, questions=[question]), {question.key: response}).results[0]


# What holds for every maker


@every_maker
def test_a_set_is_stepwise_and_its_tree_can_be_saved(maker):
    skill, _, _ = MAKERS[maker]
    for made in sets_of(maker):
        assert made.is_stepwise
        assert made.trace.settings == made.document.settings
        assert len(made.by_key) == len(made.questions) > 0
        assert {question.skill for question in made.questions} == {skill}
        text = write_text(made.document)
        assert write_text(read_text(text)) == text


@every_maker
def test_a_seed_gives_the_same_tree_under_every_convention(maker):
    for seed in range(5):
        trees = [maker(Random(seed), settings).document.tree for settings in CONVENTIONS]
        assert all(reference_tree(tree) == reference_tree(trees[0]) for tree in trees)


@every_maker
def test_each_misconception_is_provoked_and_named(maker):
    _, lesson, misconceptions = MAKERS[maker]
    assert {misconception.lesson for misconception in misconceptions} == {lesson}
    for settings in CONVENTIONS[:2]:
        made_sets = sets_of(maker, settings)
        asked = [(made, question) for made in made_sets for question in made.questions]
        assert shown_misconceptions(question for _, question in asked) == misconceptions
        for made, question in asked:
            assert graded(made, question, question.answer).outcome is Outcome.RIGHT
            for misconception, answers in wrong_answers(question).items():
                for answer in answers:
                    assert graded(made, question, answer).misconception == misconception


@every_maker
def test_no_one_answer_or_place_usually_works(maker):
    answers = defaultdict(Counter)
    for made in sets_of(maker):
        tree = made.document.tree
        for question in made.questions:
            answer = question.answer
            if question.answer_type.field_label == "move:":
                answer = tree.siblings(answer).index(answer)
            answers[question.label][answer] += 1
    for counts in answers.values():
        assert max(counts.values()) < 0.65 * counts.total()


@every_maker
def test_the_tree_is_whole_in_a_small_window(maker):
    for question in questions_of(maker)[:30]:
        context = question.context()
        for frame, marks in (
            (context.before, context.marks or Highlights(asked=context.node)),
            (context.after, Highlights()),
        ):
            names = set(re.findall("[A-Z]+", picture(frame, marks)))
            assert names >= set(map(frame.tree.name, frame.tree.walk()))


@every_maker
def test_the_search_has_not_reached_the_node_that_is_asked_about(maker):
    for question in questions_of(maker):
        context = question.context()
        if maker is table.table_questions:
            assert context.before.state(context.node) is None
        else:
            assert context.before.index == BEFORE_START


@every_maker
def test_every_equation_is_true_and_can_be_written_in_ascii(maker):
    term = r"(?:(?:min|max)\([-\d, ]+\)|\(?-?[\d.]+\)?)"
    equation = re.compile(rf"({term}(?: ?[×/+] ?{term})*) = (-?\d+(?:\.\d+)?)")
    checked = 0
    for question in questions_of(maker):
        for text in words_of(question):
            assert to_ascii(text).count("?") == text.count("?")
            for left, right in equation.findall(text):
                value = eval(left.replace("×", "*"))
                assert value == pytest.approx(float(right)), text
                checked += 1
    assert checked or maker is minimax.turn_questions


@pytest.mark.parametrize(
    ("maker", "untaught"),
    [
        (minimax.turn_questions, r"value|\bv\b|return|child|minimax"),
        (playouts.playout_questions, r"score|bonus|\b[un]\b|reward|back.?up"),
    ],
)
def test_a_first_lesson_has_no_untaught_words(maker, untaught):
    for question in questions_of(maker)[:10]:
        context = question.context()
        texts = [*words_of(question), question.answer_type.field_label, question.answer_type.advice]
        for misconception in wrong_answers(question):
            texts += [misconception.name, misconception.rule]
        for frame, size in product((context.before, context.after), (TREE_SIZE, (200, 41))):
            texts.append(picture(frame, Highlights(), size))
        assert not re.search(untaught, "\n".join(texts), re.IGNORECASE)


# Each maker's answers


def test_the_score_is_the_movers_choice_among_wins_and_losses():
    players = set()
    for made in sets_of(minimax.turn_questions):
        root = reference_tree(made.document.tree)
        scores = [leaf.value for leaf in root.children]
        (question,) = made.questions
        assert min(scores) < 0 < max(scores)
        assert question.answer == reference.minimax(root)
        assert question.prompt.startswith(root.kind.upper())
        (wrong,) = wrong_answers(question)[minimax.WRONG_PLAYER]
        assert {wrong, question.answer} == {min(scores), max(scores)}
        players.add(root.kind)
    assert players == {"max", "min"}


def test_the_costs_are_those_of_searching_the_deeper_tree():
    for made in sets_of(minimax.cost_questions)[:20]:
        leaves, calls = made.questions
        moves, levels = map(int, re.findall(r"[bm] = (\d+)", leaves.context().situation))
        assert moves == len(made.document.tree.children(ROOT))
        deeper = reference.Node(value=0)
        for _ in range(levels):
            deeper = reference.Node(children=[deeper] * moves)
        search = reference.AlphaBeta(deeper, prune=None)
        assert leaves.answer == len(search.read)
        assert calls.answer == max(map(len, search.visited)) + 1
        assert wrong_answers(leaves) == {minimax.MULTIPLYING_B_BY_M: [moves * levels]}
        assert wrong_answers(calls) == {
            minimax.KEEPING_THE_WHOLE_TREE: [len(search.visited), len(search.read)]
        }


def test_each_depth_gives_its_own_value_and_move():
    for made in sets_of(minimax.depth_limit_questions):
        tree = made.document.tree
        root = reference_tree(tree)
        value, move = made.questions
        searches = [reference.AlphaBeta(root, prune=None, depth=depth) for depth in (1, 2, 3)]
        values = [search.returned[tuple(tree.path(value.node))] for search in searches]
        moves = [tree.children(ROOT)[search.best[()]] for search in searches]
        for question, (too_soon, right, too_late) in ((value, values), (move, moves)):
            assert question.answer == right
            assert wrong_answers(question) == {
                minimax.EVALUATING_TOO_SOON: [too_soon],
                minimax.LOOKING_PAST_THE_LIMIT: [too_late],
            }
        for index, child in enumerate(tree.children(ROOT)):
            assert f"{tree.name(child)} = {searches[1].returned[index,]}" in move.explain(None)


def test_an_average_is_weighted_and_whole():
    for made in sets_of(minimax.average_questions):
        root = reference_tree(made.document.tree)
        for question, gamble in zip(made.questions, root.children, strict=True):
            assert question.answer == reference.minimax(gamble) == int(question.answer)
            assert len(set(gamble.weights)) > 1
            assert sum(map(len, wrong_answers(question).values())) == 4


def fewest_leaves(root, rules, orders):
    """Return the fewest leaves that are read in any order that keeps to these given ones."""
    choose = min if root.kind == "max" else max
    best_replies = {}
    for index, move in enumerate(root.children):
        values = [leaf.value for leaf in move.children]
        first = values.index(choose(values))
        best_replies[index,] = [first, *(other for other in range(len(values)) if other != first)]
    return min(
        len(reference.AlphaBeta(root, **rules, orders={(): order, **best_replies, **orders}).read)
        for order in map(list, permutations(range(len(root.children))))
    )


@every_convention
def test_only_the_right_first_move_reads_the_fewest_leaves(settings):
    rules = settings.convention_rules
    for made in sets_of(ordering.ordering_questions, settings)[:20]:
        tree = made.document.tree
        root = reference_tree(tree)
        *firsts, count = made.questions
        assert count.answer == fewest_leaves(root, rules, {})
        as_drawn = len(reference.AlphaBeta(root, **rules).read)
        assert wrong_answers(count) == {ordering.IGNORING_THE_ORDER: [as_drawn]}
        assert {tree.kinds[question.node] for question in firsts} == {MAX, MIN}
        for question in firsts:
            path = tuple(tree.path(question.node))
            children = tree.children(question.node)
            cheapest = {
                children[order[0]]
                for order in map(list, permutations(range(len(children))))
                if fewest_leaves(root, rules, {path: order}) == count.answer
            }
            assert cheapest == {question.answer}
            assert bool(wrong_answers(question)) == (tree.kinds[question.node] is MIN)
            for child, node in zip(children, root.at(path).children, strict=True):
                assert f"{tree.name(child)} = {reference.minimax(node)}" in question.explain(None)


@every_convention
def test_a_look_up_goes_as_in_the_reference(settings):
    cases = set()
    for made in sets_of(table.table_questions, settings):
        tree = made.document.tree
        search = reference.AlphaBeta(reference_tree(tree), **settings.convention_rules, table={})
        ((path, entry),) = search.found.items()
        hit, *returns = made.questions
        assert tuple(tree.path(hit.node)) == path
        assert hit.answer == (path in search.hits)
        claim, number = "exactly", entry.least
        if entry.least != entry.most:
            is_lower = tree.kinds[hit.node] is MAX
            claim, number = ("at least", entry.least) if is_lower else ("at most", entry.most)
        alpha, beta = search.handed[path]
        situation = hit.context().situation
        assert f"says {claim} {number}." in situation
        assert f"α = {alpha}, β = {beta}." in situation
        is_disputed = hit.answer and claim != "exactly" and settings.fail == "hard"
        assert len(returns) == (0 if is_disputed else 1)
        for question in returns:
            assert question.answer == search.returned[path]
            assert wrong_answers(question).keys() == wrong_answers(hit).keys()
        cases.add((claim, hit.answer))
    assert cases == {("exactly", True), *product(("at least", "at most"), (True, False))}


def test_a_mean_is_wins_over_visits_as_the_outline_gives_them():
    for made in sets_of(playouts.playout_questions):
        tree = made.document.tree
        mean, best = made.questions
        text = " ".join(outline(Frame.at(made.trace, BEFORE_START)))
        counts = {
            name: (int(wins), int(visits))
            for name, wins, visits in re.findall(r"(\w) \((\d+)/(\d+)\)", text)
        }
        means = {name: Fraction(*pair) for name, pair in counts.items()}
        assert len(means) == 3
        assert mean.answer == means[tree.name(mean.node)]
        assert mean.is_right(mean.answer_type.parse(f"{float(mean.answer):.2f}"))
        (diluted,) = wrong_answers(mean)[playouts.DIVIDING_BY_ALL_PLAYOUTS]
        assert not mean.is_right(round(diluted, 2))
        assert tree.name(best.answer) == max(means, key=means.get)
        (most_wins,) = wrong_answers(best)[playouts.MOST_WINS]
        assert tree.name(most_wins) == max(counts, key=counts.get)
