"""Python scripts and notebooks: their classes, and what their searches show."""

import json

import pytest

from tests.formats.test_reading import as_lists
from tests.support.writers import notebook
from tutor.api import solve
from tutor.formats.reading import read_text
from tutor.system.errors import TutorError

SQUARE = [[3, 5], [2, 9]]
TREE = f"tree = {SQUARE}\n"
MINIMAX = """
def search(node, mine):
    if isinstance(node, int):
        return node
    values = [search(child, not mine) for child in node]
    return max(values) if mine else min(values)
"""
AVERAGES = [
    "sum(values) / len(values)",
    "(values[0] + values[1]) / 2",
    "0.3 * values[0] + 0.7 * values[1]",
    "sum(value * 0.5 for value in values)",
    "statistics.mean(values)",
]


def class_source(parameters, name="Spot"):
    """Return the source of a class whose constructor takes these parameters."""
    return f"class {name}:\n    def __init__(self, {parameters}):\n        pass\n"


@pytest.mark.parametrize(
    "text",
    [
        "Branch([Branch([Tip(3), Tip(5)]), Branch([Tip(2), Tip(9)])])",
        "fork(fork(tip(3), tip(5)), fork(tip(2), tip(9)))",
        "Fork(Fork(3, 5), Fork(2, 9))",
        "Root(Reply(End(3), End(5)), Reply(End(2), End(9)))",
        "MaxNode(MinNode(3, 5), MinNode(2, 9))",
        "Maximizer([Minimizer([Score(3), Score(5)]), Minimizer([Score(2), Score(9)])])",
        "Max('A', [Min('B', [3, 5]), Min(children=[End(2), End(9)])])",
        "GameState('A', children=[GameState('B', children=[3, 5]), GameState(children=[2, 9])])",
        "t = Pos(left=Pos(left=Pos(3), right=Pos(5)), right=Pos(left=Pos(2), right=Pos(9)))",
        "a = Spot([Spot(3), Spot(5)])\nb = Spot([Spot(2), Spot(9)])\nroot = Spot([a, b])",
        "print(Solver(Spot([Spot([3, 5]), Spot([2, 9])])).best())",
        f"import x\nSolver({SQUARE})",
        class_source("*options") + "t = Spot(Spot(3, 5), Spot(2, 9))",
        class_source("a, b") + "t = Spot(Spot(3, 5), Spot(2, 9))",
        class_source("options") + class_source("points", "End")
        + "t = Spot([Spot([End(3), End(5)]), Spot([End(2), End(9)])])",
        class_source("board, children") + "t = Spot([0, 0], [Spot([1, 0], [3, 5]), Spot([0, 1], [2, 9])])",
        "class Spot:\n    def __init__(self, value=0):\n        self.value = value\n"
        "        self.left = self.right = None\n"
        "r = Spot(); r.left = Spot(); r.right = Spot()\n"
        "r.left.left = Spot(3); r.left.right = Spot(5); r.right.left = Spot(2); r.right.right = Spot(9)",
    ],
)  # fmt: skip
def test_nested_calls_are_a_tree_whatever_their_classes_are_called(text):
    tree = read_text(text).tree
    assert as_lists(tree) == SQUARE and solve(text)["value"] == 3


def test_a_number_beside_a_child_is_a_leaf_where_the_class_takes_bare_leaves():
    assert as_lists(read_text("Fork(Fork(3, 5), 7)").tree) == [[3, 5], 7]


def test_a_default_kind_counts_where_other_calls_give_their_own():
    script = class_source("children, kind='max'") + "t = Spot([Spot([Spot([1, 4])], 'chance'), 2])"
    assert solve(script)["value"] == 4


def test_a_subclass_gives_its_nodes_their_kind():
    script = class_source("kind, children") + (
        "class Wheel(Spot):\n    def __init__(self, children):\n"
        "        super().__init__('chance', children)\n"
        "t = Spot('max', [Wheel([3, 5]), Wheel([2, 9])])"
    )
    assert solve(script)["value"] == 5.5


@pytest.mark.parametrize(
    "text",
    ["max(abs(-3), sqrt(4))", "max(random(1, 2, 9), random(3, 4, 5))", "max(neg(3), inv(5))"],
)
def test_a_function_in_a_formula_is_no_class(text):
    with pytest.raises(TutorError, match="would have to be run"):
        read_text(text)


@pytest.mark.parametrize("call", ["", "print(search(tree, True))"])
@pytest.mark.parametrize("average", AVERAGES)
def test_a_script_whose_search_averages_is_refused(average, call):
    with pytest.raises(TutorError, match=r"line 2, .*'search' averages"):
        read_text(MINIMAX.replace("min(values)", average) + TREE + call)


@pytest.mark.parametrize(
    "script",
    [
        "from agents import expectimax\n" + TREE + "expectimax(tree)",
        "def top(n):\n    return max(low(c) for c in n)\n"
        "def low(n):\n    total = 0\n    for c in n:\n        total += top(c)\n"
        "    return total / len(n)\n" + TREE + "top(tree)",
    ],
)
def test_an_averaging_search_is_found_wherever_it_is(script):
    with pytest.raises(TutorError, match="averages"):
        read_text(script)


def test_an_averaging_search_that_is_not_the_one_called_changes_nothing():
    other = MINIMAX.replace("min(values)", AVERAGES[0]).replace("search", "expectimax")
    assert solve(MINIMAX + other + TREE + "search(tree, True)")["value"] == 3


def test_a_search_that_averages_only_at_marked_nodes_suits_a_tree_with_none():
    branch = f"    if node.is_chance:\n        return {AVERAGES[0]}\n    return max"
    assert solve(MINIMAX.replace("    return max", branch) + TREE)["value"] == 3


def test_a_tree_that_names_its_kinds_is_read_beside_an_averaging_search():
    search = MINIMAX.replace("min(values)", AVERAGES[0])
    assert solve(search + "t = ['max', ['chance', 3, 5], 1]")["value"] == 4
    assert solve(search + "t = ['max', ['min', 3, 5], 1]")["value"] == 3


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("search(tree, True)", 3),
        ("search(tree, False)", 5),
        ("minimax(tree, maximizing=False)", 5),
        ("alphabeta(tree, 'min')", 5),
        ("search(tree, True), search(tree, False)", 3),
    ],
)
def test_the_call_of_the_search_says_who_moves_first(call, value):
    assert solve(f"{MINIMAX}{TREE}print({call})")["value"] == value


@pytest.mark.parametrize(
    "text",
    [
        notebook(TREE),
        notebook(
            "!pip install x\n%matplotlib inline", "%%bash\nls -l |", "b = [3, 5]", "[b, [2, 9]]"
        ),
        notebook("%%time\n" + TREE, "len?"),
        json.dumps({"cell_type": "code", "source": TREE}),
        f"In [3]: {TREE}",
        f"%matplotlib inline\n{TREE}",
    ],
)
def test_a_notebook_is_read_as_its_code(text):
    assert as_lists(read_text(text).tree) == SQUARE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (notebook("# é", "a = 1\ntree = [[3, q], 2]"), r"^n.ipynb: cell 3, line 2, column 13: 'q'"),
        (notebook(TREE, "def f(:"), r"cell 3, line 1, .*Python"),
        (notebook(), "no cell of Python"),
        (notebook(TREE)[:-9], r"line \d+, .*Jupyter"),
        ('{"cells": [{"cell_type": "code", "source": 3}]}', "Cell 1"),
    ],
)
def test_a_fault_in_a_notebook_is_given_with_its_cell(text, message):
    with pytest.raises(TutorError, match=message):
        read_text(text, "n.ipynb")


def test_a_note_on_a_notebook_names_cells():
    notes = " ".join(read_text(notebook(TREE, "other = [1, 2]")).notes)
    assert "'tree' (cell 2)" in notes and "'other' (cell 3)" in notes
