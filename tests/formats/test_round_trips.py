"""Letters, rules and unknown probabilities survive being saved, converted and exported."""

from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from tests.support.mutation import mutations
from tests.support.sampling import sampled
from tests.support.writers import as_formula
from tutor import api
from tutor.core.draft import Draft, RuleSpec
from tutor.core.linear import UnknownProbability
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, MIN
from tutor.formats.document import Document
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.sources import load
from tutor.formats.writing import lost_parts, write_text
from tutor.render.figures.export import BLANK, SOLVED, export
from tutor.system.errors import TutorError

STORED = Path(__file__).parents[1] / "stored" / "exams"
LETTERS = ["A", "B", "C", "a", "V1", "V2", "x", "X", "Y", "O", "l2", "cost", "rank", "chance"]
NAMES = ["A", "S", "median", "rank", "fixed=2", "go on", "min", "2", "p", "1-p", "x", "é"]
SLOPES = [1, -1, 2, Fraction(1, 2), Fraction(-1, 3)]


def random_draft(random, levels, name_share, is_plain):
    """Return a random subtree. A plain one has letters, but no rules and no chance."""
    name = random.choice(NAMES) if random.random() < name_share else None
    move = random.choice(NAMES) if random.random() < name_share / 2 else None
    if not levels:
        if random.random() < 0.4:
            return Draft(name=name, move=move, extra=random.choice(LETTERS))
        return Draft(value=random.randint(10, 30), name=name, move=move)
    children = [
        random_draft(random, random.randrange(levels), name_share, is_plain)
        for _ in range(random.randint(1, 3))
    ]
    node = Draft(children, name=name, move=move)
    if not is_plain:
        _give_random_type(random, node)
    return node


def _give_random_type(random, node):
    children = node.children
    node.kind = random.choice([MAX, MIN, CHANCE])
    if node.kind is not CHANCE:
        place = str(random.randint(1, len(children)))
        rules = [None, RuleSpec("median"), RuleSpec("rank", place), RuleSpec("fixed", place)]
        names = [child.name for child in children if child.name]
        can_name_a_child = len(set(names)) == len(names)
        node.rule = random.choice(rules if can_name_a_child else rules[:-1])
    elif len(children) > 1:
        unknown = UnknownProbability(random.choice("pq"), random.choice(SLOPES), Fraction(1, 2))
        children[0].probability = unknown
        for child in children[1:]:
            child.probability = (1 - unknown).times(Fraction(1, len(children) - 1))


def random_document(seed):
    random = Random(seed)
    root = random_draft(random, 3, random.choice([0, 0.4]), is_plain=random.random() < 0.4)
    return Document(StoredTree(root))


def facts(tree):
    return as_formula(tree), [(tree.name(node), tree.move(node)) for node in range(len(tree))]


@pytest.mark.parametrize("count", sampled([300, 3000], every=2))
def test_generated_trees_round_trip(count):
    for seed in range(count):
        document = random_document(seed)
        for format_name in ("tree", "json", "list"):
            if not lost_parts(document, format_name):
                text = write_text(document, format_name)
                assert facts(read_text(text).tree) == facts(document.tree), text


@pytest.mark.parametrize("transform", ["2*u + 1", "u^3", "max(u, 0) / (1 + 2)", "-u", "u² − 1"])
def test_a_transform_round_trips(transform):
    document = open_source("[[3, 5], [2, 9]]", {"transform": transform})
    assert read_text(write_text(document)).settings == document.settings
    assert read_text(f"transform: {transform}\n[[3, 5], [2, 9]]").settings == document.settings
    assert "the search settings" in lost_parts(document, "json")


def test_stored_files_open():
    letters = load(str(STORED / "letters.tree"))
    assert as_formula(letters.tree) == "max(min(5, A), min(B, cost))"
    assert api.solve(str(STORED / "letters.tree"), let="B=8")["value"] == 7
    rules = load(str(STORED / "rules.tree"))
    assert as_formula(rules.tree) == (
        "max(min median(2, 9, 4), min rank=2(3, 5, 9), min fixed#2(1, 6), chance(p: 10, 1 - p: 6))"
    )
    assert api.solve(str(STORED / "rules.tree"))["value"] == 7
    assert api.solve(str(STORED / "transform.tree"))["value"] == 19


@pytest.mark.parametrize("count", sampled([200, 3000], every=2))
@pytest.mark.parametrize(
    "text",
    [
        "[[5, A], [median, B, 9, V1]]",
        "S(X rank=2(5, A), fixed=E(D=1, E=B), chance((1 - p)/2: 3, p/2: 4, 0.5: C))",
        (STORED / "letters.tree").read_text(),
        (STORED / "rules.tree").read_text(),
    ],
    ids=["list", "formula", "letters", "rules"],
)
def test_damaged_text_gives_a_tree_that_can_be_saved_or_a_clear_error(text, count):
    trees = 0
    for damaged in mutations(text, count):
        try:
            document = read_text(damaged)
        except TutorError as error:
            assert len(str(error)) > 15
            continue
        trees += 1
        assert facts(read_text(write_text(document)).tree) == facts(document.tree), damaged
    assert trees > count / 150


@pytest.mark.parametrize("file_format", ["dot", "tikz"])
@pytest.mark.parametrize("step", [BLANK, SOLVED])
@pytest.mark.parametrize(
    ("text", "let"),
    [
        ("[[5, A], [B, 9]]", None),
        ("letters: X\nS(L(d=A, X), R(B, B, 9))", "A=1,B=2,X=3"),
        ("max(min median(2, A, 4), max rank=2(1, 2, 3), fixed=2(7, 8))", "A=1"),
        ("max(chance(p: 10, 1-p: 2), chance(0.25: 1, 0.75: 3), chance(1, 2))", "p=0.5"),
        ("max(chance(q/3: 10, 2), 5)", None),
        ("minimax-tutor tree 1\nS chance\n  1 p=p move=heads\n  2 p=1-p move=tails", None),
    ],
)
def test_an_exported_figure_reads_back(text, let, step, file_format):
    document = open_source(text, {"let": let})
    again = read_text(export(document, file_format, step)).tree
    assert facts(again)[1] == facts(document.tree)[1]
    assert as_formula(again) == as_formula(document.tree).replace("(1, 2))", "(0.5: 1, 0.5: 2))")


@pytest.mark.parametrize("file_format", ["dot", "tikz"])
@pytest.mark.parametrize("transform", ["u^2", "max(u, 0)/3 - 1"])
def test_a_figure_of_transformed_leaves_reads_back_with_its_transform(transform, file_format):
    document = open_source("[[3, 5], [-2, 1/3, 0, 9]]", {"transform": transform, "order": "right"})
    for step in (0, 3, SOLVED):
        again = read_text(export(document, file_format, step))
        assert facts(again.tree) == facts(document.tree)
        assert again.settings == document.settings and not again.notes


@pytest.mark.parametrize("file_format", ["dot", "tikz"])
def test_what_an_earlier_pass_returned_is_not_taken_for_a_transform(file_format):
    document = open_source("S(L=4(3, 5), R=1(2, 9), 7)", {"deepen": True})
    figures = [export(document, file_format, step) for step in range(8, 20)]
    assert any("was " in figure for figure in figures)
    for figure in figures:
        assert facts(read_text(figure).tree) == facts(document.tree)


@pytest.mark.parametrize("file_format", ["dot", "tikz"])
def test_a_figure_that_would_be_misread_is_refused(file_format):
    transformed = open_source("S(L=4(3, 5), R=1(2, 9))", {"transform": "2*u", "depth": 1})
    with pytest.raises(TutorError, match="transformed evaluations"):
        read_text(export(transformed, file_format, SOLVED))
    figure = export(load("max(median(2, 9, 4), 3)"), file_format, SOLVED)
    without_rule = "\n".join(line for line in figure.split("\n") if "median" not in line)
    with pytest.raises(TutorError, match="rule is missing"):
        read_text(without_rule)
