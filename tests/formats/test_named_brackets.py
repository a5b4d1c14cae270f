"""Trees with names before their brackets, both whole and half typed."""

from random import Random

import pytest

from tests.support.reference import minimax, random_tree
from tutor.api import TutorError, solve
from tutor.core.values import parse_value
from tutor.formats.reading import read_text
from tutor.formats.unfinished import finished
from tutor.formats.writing import write_text


def outline(text):
    """Return the tree that a text is read as, in the `.tree` format but on one line."""
    nodes = write_text(read_text(text), "tree").split("\n\n")[1]
    return " | ".join(line.strip() for line in nodes.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        "S(X(3,12,8),Y(2,4))",
        "S(X(3 12 8) Y(2 4))",
        "S (X (3, 12, 8), Y (2, 4),)",
        "S[X[3,12,8],Y[2,4]]",
        "max S(X min(3,12,8), Y(2,4))",
        "S(X(D=3,E=12,F=8),Y(G: 2, H 4))",
        "S(X(D(3),E(12),F(8)),Y(G(2),H(4)))",
        "S(  # week 3\n  X(3, 12, 8),\n  Y(2, 4)\n)\n",
    ],
)
def test_ways_to_write_a_named_tree(text):
    assert outline(text) == "S max | X min [3, 12, 8] | Y min [2, 4]"
    assert not read_text(text).notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("chance(0.9: 2, 0.1: 3)", "A chance | 2 p=0.9 | 3 p=0.1"),
        ("((90%: 2, 3), 4)", "A max | B chance | 2 p=0.9 | 3 p=0.1 | 4"),
        ("min S(X(3,x),4)", "S min | X max | 3 | E x | 4"),
        ("S(X=4(1,2),Y)", "S max | X min eval=4 [1, 2] | Y ?"),
        ("S(D(3,5),7)", "S max | D min | B 3 | C 5 | A 7"),
        ("x(y(1;2,5);z(3;4))", "x max | y min [1, 2.5] | z min [3, 4]"),
        ("S 4/10 (A 5/7, B)", "S max wins=4 visits=10 | A min wins=5 visits=7 | B ?"),
    ],
)
def test_kinds_probabilities_evaluations_and_counts(text, expected):
    assert outline(text) == expected


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("S(X(3,4),Y(2))", "is written Y=2"),
        ("((0.9 2, 0.1 3), 4)", "If they are probabilities"),
        ("S(A 1/2, B 1/3)", "write the root's wins and visits too"),
    ],
)
def test_a_second_meaning_gets_a_note(text, note):
    assert note in " ".join(read_text(text).notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S(X(3,4),Y(5,6)", "column 2: Unbalanced brackets"),
        ("S(X(3,4)),Y(5,6)", "column 10: The root's brackets close before this"),
        ("S(X(3,,4))", "column 7: A value is missing"),
        ("S(X(3,12a),4)", "column 7: '12a' is not a number"),
        ("S(X(3,4),X(5,6))", "no two may be the same"),
        ("S(X(1,5 2,5))", "decimal point"),
        ("S(X=3 (1,2))", "delete the space"),
        ("S(X(),3)", "no children and no value"),
        ("S(0.5: 1, 0.4: 2)", "sum to 0.9"),
        ("S(min(0.5: 1, 0.5: 2), 3)", "not a chance node"),
        ("S(chance(0.25,3,0.75,7),2)", "seem to be probabilities"),
        ("".join(f"n{level}(" for level in range(300)), "levels"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(TutorError, match=message):
        read_text(text)


def written(node, names):
    """Return a reference's tree with its kinds, names and probabilities before its brackets."""
    if not node.children:
        return str(node.value)
    label = f"{node.kind} n{next(names)}"
    children = [written(child, names) for child in node.children]
    if node.kind == "chance":
        children = [f"{p}: {child}" for p, child in zip(node.shares(), children, strict=True)]
    return f"{label}({', '.join(children)})"


@pytest.mark.parametrize("seed", range(30))
def test_generated_trees_have_the_references_value(seed):
    root = random_tree(Random(seed), chance=True)
    result = solve(f"top({written(root, iter(range(10_000)))}, -inf)", algorithm="minimax")
    assert parse_value(result["exact_value"]) == minimax(root)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("S", "S(?)"),
        ("S(X(3 12 8) Y(2 ", "S(X(3 12 8) Y(2 ?))"),
        ("S(X(3,-", "S(X(3,?))"),
        ("(3 5) (2 9", "((3 5) (2 9))"),
        ("4, (3 5)", "(4, (3 5))"),
        ("[[3, 5], [", "[[3, 5], [?]]"),
        ("(chance", "(chance(?))"),
        ("chance(0.9: 2", "chance(0.9: 2, ?)"),
        ("chance(0.9: 2, 0.1:", "chance(0.9: 2, 0.1:?)"),
        ('{"value": 3', '{"value": 3'),
    ],
)
def test_a_half_typed_tree_is_finished_with_blanks(typed, expected):
    assert finished(typed) == expected


@pytest.mark.parametrize(
    "text",
    [
        "S(X(3,-12,8),Y(2,Z(4,0.5)),7)",
        "((3 5) (2 9) 4)",
        "(0.9: 2, 0.1: 3), (0.5: X(1,2), 0.5: 4)",
        "[[3, 5], [2, 9]]",
    ],
)
def test_every_beginning_of_a_tree_can_be_drawn(text):
    leaf_counts = [
        read_text(finished(text[:length])).tree.leaf_count() for length in range(1, len(text) + 1)
    ]
    assert leaf_counts[-1] == max(leaf_counts) > 3


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[min(1, 2), 4]", 4),
        ("(min(5, 6), [4, 9])", 5),
        ("[chance(0.25: 8, 0.75: 4), 4]", 5),
        ("max([1, 2], chance(0.25: 8, 0.75: 4))", 5),
    ],
)
def test_a_formula_in_a_list_is_one_of_its_children(text, value):
    assert solve(text)["value"] == value
