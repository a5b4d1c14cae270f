"""Text that would change a tree's value is used or refused, and never passed over."""

import re
from textwrap import dedent

import pytest

from tests.support.terminal import run
from tutor.api import solve
from tutor.formats.errors import ExampleTree
from tutor.formats.reading import read_text
from tutor.system.errors import TutorError

LEAVES = ExampleTree.LEAVES
PLAYERS = ExampleTree.PLAYERS
PROBABILITIES = ExampleTree.PROBABILITIES
SQUARE = "[[3, 5], [2, 9]]"


def read_error(text):
    """Return a refusal's first line, and the example that it shows."""
    with pytest.raises(TutorError) as caught:
        read_text(text)
    message, _, example = str(caught.value).partition("is written like this:\n")
    return message.partition("\n")[0], dedent(example)


@pytest.mark.parametrize(
    ("example", "value"),
    [
        (LEAVES, 3),
        (PLAYERS, 5),
        (PROBABILITIES, 4),
        (ExampleTree.EVALUATIONS, 4),
        (ExampleTree.UTILITIES, [3, 3]),
    ],
)
def test_every_example_reads_without_a_note(example, value):
    assert solve(example.text)["value"] == value
    assert not read_text(example.text).notes


def test_an_example_reads_just_as_the_command_prints_it():
    status, _, errors = run("solve", "[(0.5, 3), (0.5, 7)]")
    assert status == 2
    assert solve(errors.partition("like this:\n")[2])["value"] == 4


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("node(node(leaf(2),leaf(10),chance(0.75)),node(leaf(5),leaf(3),chance(0.5)),max)", 1),
        ("(node (leaf 2) (leaf 10) (chance 0.75))", 1),
        ("[(0.5, 3), (0.5, 7)]", 1),
        ("[1,\n [[3, 0.25], [7, 0.75]]]", 2),
        ("(max 1 (chance (0.5 3.5) (0.5 7)))", 1),
        ("max(1, chance(0.25, 3, 0.75, 7))", 1),
        ("max(1, chance(0.6, 2, 10))", 1),
        ("chance(0.3, min(1, 2), min(3, 4))", 1),
        ("chance(3, 7, [0.25, 0.75])", 1),
        ("['chance', [0.2, 0.8], [1, 2], [3, 4]]", 1),
        ("Node(Leaf(2), Leaf(10), Prob(0.6))", 1),
        ("Chance(Outcome(0.25, Leaf(2)), Outcome(0.75, Leaf(10)))", 1),
        ('{"chance": {"0.25": 2, "0.75": 10}}', 1),
        ("R\n  C chance: 0.25 3 0.75 9\n  1", 2),
        ("R chance\n  a 3 0.25\n  b 9 0.75", 1),
        ("R chance\n  3\n  9\n  probabilities: 0.25, 0.75", 1),
        ("ChanceNode(0.3, Leaf(2), Leaf(8))", 1),
        ("Node('chance', [Leaf(2), Leaf(8)], probabilities=[1])", 1),
        ("Node('chance', [Leaf(2), Leaf(8)], weights=[1, 3])", 1),
        ("{'A': [(0.5, 'B'), (0.5, 'C')], 'B': 3, 'C': 7}", 1),
        ("('R', None, [('B', 0.25, [('D', 3, [])]), ('C', 0.75, [('E', 7, [])])])", 1),
        ('{"children": [3, 7],\n "split": [0.25, 0.75]}', 2),
        ('{"children": [3, 7], "probabilities": {"a": 0.25, "b": 0.75}}', 1),
        ('{"type": "chance", "p_left": 0.25, "children": [3, 7]}', 1),
        ('{"type": "chance", "children": [{"value": 3, "weight": 1},\n{"value": 7}]}', 1),
        ('{"children": [{"value": 3, "w": 0.25}, {"value": 7, "w": 0.75}]}', 1),
        (f'{{"tree": {SQUARE}, "probabilities": [0.25, 0.75]}}', 1),
        (f'{{"tree": {SQUARE}, "algorithm": "expectimax"}}', 1),
        (f"import x\ntree = {SQUARE}\nprobs = [[0.5, 0.5], [0.1, 0.9], [0.2, 0.8]]", 3),
        (f"import x\ntree = {SQUARE}\nq = [0.25, 0.75]", 3),
        (f"Expectimax, week 3\n{SQUARE}", 1),
        (f"The left move has prob 0.25\n{SQUARE}", 1),
        (f"expectimax_tree = {SQUARE}", 1),
        ("R\n  B\n    3 (0.4)\n    5 (0.6)", 3),
        ("R\n  B (40%)\n    1\n    2\n  C (60%)\n    3\n    4", 2),
        ("R chance\n  a: 3 (0.4)\n  b: 5 (0.6)", 2),
        ("R chance\n  3 weight=0.4\n  5 weight=0.6", 2),
        ("R\n  B chance 0.3\n    4\n    8\n  1", 2),
        ("R\n  B (chance): 3 (0.4), 5 (0.6)\n  1", 2),
        ("parent,child,value,weight\nR,A,3,0.25\nR,B,7,0.75", 2),
        ("moves(a, [b, c]).\nvalue(b, 3). value(c, 7).\nprob(b, 0.25).", 3),
        ("moves(a, [b, c]). value(b, 3). value(c, 7).\nw(b, 0.25). w(c, 0.75).", 2),
        ("digraph { r -> 3 [weight=0.25]; r -> 7 [weight=0.75] }", 1),
        ("digraph { r [label=chance]; r -> 3 [prob=0.25]; r -> 7 [prob=0.75] }", 1),
        ('digraph { r -> 3 [label="heads 25%"]; r -> 7 [label="tails 75%"] }', 1),
        ("digraph { r -> {1 2 6} [label=0.33] }", 1),
        ('digraph {\nlabel="Circles are chance nodes"; r -> {3 7} }', 2),
        ("graph TD\nr[chance] -->|heads 0.25| a[3]\nr -->|tails 0.75| b[7]", 2),
        ("\\begin{forest} for tree={if level=1{chance}{}} [[[3][5]][[2][9]]]\\end{forest}", 1),
    ],
)
def test_a_probability_that_cannot_be_used_is_refused(text, line):
    message, example = read_error(text)
    assert message.startswith(f"line {line}, column ")
    assert example == PROBABILITIES.text


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("R\n  B (avg)\n    3\n    5\n  2", "'B avg'"),
        ("S (AI)\n  L (AI): 3 9\n  R (human): 1 2", "take turns"),
        ("R\n  Nature: 3 5\n  2", "'Nature'"),
        ("['max', ['nature', 1, 3, 5], 2]", "'nature'"),
        ('{"max": [{"exp": [3, 5]}, 2]}', "'exp'"),
        ("R: [chance_left, 2]\nchance_left: [3, 5]", "'chance_left'"),
        ('{"children": [{"type": "average", "children": [3, 5]}, 2]}', "'average'"),
        ('{"children": [{"player": "nature", "children": [3, 5]}, 2]}', "'nature'"),
        ('{"children": [{"mode": "max", "children": [3, 5]}, 2]}', "'max'"),
        ('{"children": [{"chance": true, "children": [3, 5]}, 2]}', "'chance'"),
        ('{"children": [{"is_random": true, "children": [3, 5]}, 2]}', "'is_random'"),
        ('{"player": 1, "children": [{"player": 1, "children": [3, 5]}, 2]}', "'1'"),
        (f'{{"tree": {SQUARE}, "levels": ["max", "chance"]}}', "each level"),
        (f"Levels: max, max\n{SQUARE}", "each level"),
        (f"import x\ntree = {SQUARE}\nlayers = ['max', 'chance']", "each level"),
        ("import x\nt = {'A': ['B', 2], 'B': [3, 5]}\nchance_nodes = ['B']", "'chance_nodes'"),
        ("MaxNode([AvgNode([Leaf(3), Leaf(5)]), Leaf(2)])", "'AvgNode'"),
        ("Choice(Coin(Tip(3), Tip(5)), Tip(2))", "'Coin'"),
        ("Me(You(You(Tip(3), Tip(5)), Tip(1)), Me(Tip(2), Tip(4)))", "take turns"),
        ("moves(a, [b, 2]). moves(b, [3, 5]). random(b).", "'random'"),
        ("moves(a, [b, 2]). moves(b, [3, 5]). max_nodes([a, b]).", "'max_nodes'"),
        ("digraph { a [shape=triangle]; b [shape=ellipse]; a -> {b 2}; b -> {3 5} }", "'ellipse'"),
        (
            "digraph { a [shape=box]; b [shape=box]; c [shape=oval]; a -> b, c; b -> 3; c -> 5 }",
            "take turns",
        ),
        ("graph TD\na --> b:::dice & c[2]\nb --> d[3] & e[5]", "'dice'"),
        ("\\begin{forest}[A [B, random [3][5]] [2]]\\end{forest}", "'random'"),
    ],
)
def test_a_kind_of_node_that_cannot_be_used_is_refused(text, named):
    message, example = read_error(text)
    assert re.match(r"line \d+, column \d+: ", message) and named in message
    assert example == PLAYERS.text


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("3 5 /* 2 9", "no */"),
        (f"With one more node, [14, 6]\n{SQUARE}", "may be leaves"),
        ("R\n  L: a(3), b(9)\n    4\n  2", "lists leaves"),
        ('{"children": [3], "leaves": [8, 9]}', "'leaves'"),
        ('{"children": [3], "kids": [8, 9]}', "'kids'"),
        ('{"children": [3], "extra": {"value": 9}}', "'extra'"),
        ('{"children": [3], "left": {"value": 9}}', "'left'"),
        ('{"children": [3, {"value": 0, "utility": 9}]}', "two values"),
        ('{"children": [3, {"value": null, "reward": 9}]}', "'reward'"),
        ("import x\nt = join(Node([3, 5]), Leaf(7))", "would have to be run"),
        ("node(leaf(2), leaf(10), depth(20))", "'depth'"),
        ("Node(Edge('a', Node([3, 5])), Edge('b', Leaf(2)))", "'Edge'"),
        ("Node([evaluate(3), evaluate(5)])", "would have to be run"),
        ("RPQ\nR: PQ\nP: WX\nW 6\nX 2", "A line here"),
        ("Node([3, 5], [2, 9])", "already has children"),
        ("Node(Node(Leaf(3), Leaf(5)), 7)", "may be a leaf"),
        ("moves(a, [b, 2]). value(b, 3).\nmoves(a, X) :- more(X).", "rule about 'a'"),
        ("def grow(n):\n    n.children.append(Node(9))\nr = Node([1, 2])\ngrow(r)", "'grow(r)'"),
        ("import networkx\ng.add_edges_from([('a', 1), ('a', 2)])\ng.add_edge('a', 9)", "networkx"),
        ("import networkx\ng.add_node('a', value=4)\ng.add_edge('r', 'a')", "networkx"),
        ("public class T {\n  public static void main(String[] a) {\n  t.add(1);\n}}", "Java"),
        ("function f(t) {\n  return t;\n}\nconsole.log(f([1, 2]));", "JavaScript"),
        ("mindmap\n  root\n    3\n    5", "Mermaid"),
        ("@startmindmap\n* R\n** 3\n** 5\n@endmindmap", "PlantUML"),
        ('<node>\n  <leaf value="3"/>\n  <leaf value="5"/>\n</node>', "XML"),
        ("<Node 'a' (0.0) 2 kids>\n\t<Node 'b' (0.4) 0 kids>\n\t<Node 'c' (0.7) 0 kids>", "value"),
    ],
)
def test_leaves_that_cannot_be_used_are_refused(text, named):
    message, example = read_error(text)
    assert re.match(r"line \d+, column \d+: ", message) and named in message
    assert example == LEAVES.text


def test_a_gambit_file_is_refused_by_name():
    message, example = read_error('EFG 2 R "Entry" { "A" "B" }\n""\n\nt "" 1 "" { 1, 6 }')
    assert "Gambit" in message and example == ExampleTree.UTILITIES.text


@pytest.mark.parametrize(
    "text",
    [
        "a = Node('chance', children=[Node('leaf', value=4), Node('leaf', value=8)],"
        " probabilities=[0.25, 0.75])\nroot = Node('max', children=[a, Leaf(1)])",
        "Node([Leaf(4), Leaf(8)], probs=(1/4, 3/4))",
        "Node('chance', [Leaf(4), Leaf(8)], [Fraction(1, 4), Fraction(3, 4)])",
        "class N:\n    def __init__(self, kids, probs): pass\nt = N([4, 8], [0.25, 0.75])",
        "r = Node('chance', [4, 8])\nr.probabilities = [0.25, 0.75]",
        "max(1, chance(4, 8, p=[0.25, 0.75]))",
        "Max([Chance([Leaf(4), Leaf(8)], [0.25, 0.75]), Leaf(1)])",
        "('chance', [0.25, 0.75], [4, 8])",
        '{"type": "chance", "children": [4, 8], "probabilities": ["25%", "3/4"]}',
        '{"children": [4, 8, 99], "probs": [0.25, 0.75, 0]}',
        "{'R': {'children': ['A', 'B'], 'probs': [0.25, 0.75]}, 'A': 4, 'B': 8}",
        "tree = {'R': ['A', 'B'], 'A': 4, 'B': 8}\nprobs = {'R': [0.25, 0.75]}",
        "import x\ntree = {'R': ['A', 'B'], 'A': 4, 'B': 8}\nprobabilities = {'R': [0.25, 0.75]}",
        "t = {'R': ['A', 'B'], 'A': [4], 'B': [8]}\nk = {'R': 'chance'}\nprob = {'A': .25, 'B': .75}",
        '{"tree": {"R": ["A", "B"], "A": 4, "B": 8}, "probabilities": {"R": [0.25, 0.75]}}',
        "id,children,probabilities\nR,4 8,0.25 0.75",
        "R chance\n  4 probability=0.25\n  8 probability=0.75",
        "graph TD\nr -->|0.25| a[4]\nr -- 75% --> b[8]",
    ],
)
def test_a_list_of_probabilities_is_read(text):
    assert solve(text)["value"] == 7


@pytest.mark.parametrize(
    "text",
    [
        f"MIN to move\n{SQUARE}",
        f"First player: MIN\n{SQUARE}",
        f"# MIN moves first\n{SQUARE}",
        f"{SQUARE}  # the root is MIN",
        f"Levels: min, max, min\n{SQUARE}",
        "min0\n  a: 3 5\n  b: 2 9",
        "['minimizer', [3, 5], [2, 9]]",
        "digraph { subgraph min_level { a } a -> b, c; b -> 3, 5; c -> 2, 9 }",
    ],
)
def test_words_that_plainly_give_min_the_root_are_obeyed(text):
    assert solve(text)["value"] == 5
    assert not any("--root" in note for note in read_text(text).notes)


@pytest.mark.parametrize(
    "text",
    [
        f"Minimax and expectimax, question 1\n{SQUARE}",
        f"Do questions 1, 2 and 3\n{SQUARE}",
        f"Q1: Min Max\n{SQUARE}",
        f"{SQUARE} /* the end",
        "[[3, 5],  # MIN to move\n [2, 9]]",
        "R\n  roll: 3 5\n  gamble: 2 9",
        "R\n  Move 1 left: 3\n  Node(id=7, value=2)",
        "R\n  D: value=2, depth=1\n  (0,1): 3",
        "1\n  2\n    4: 3\n    5: 5\n  3\n    6: 2",
        '{"pos": [10, 20], "children": [{"value": 3, "x": 0.2}, {"value": 2, "x": 0.3}]}',
        '{"level": "max", "children": [{"level": "min", "children": [3, 5]}, 2]}',
        '{"player": "X", "children": [{"player": "O", "children": [3, 5]}, 2]}',
        '{"children": [{"value": 3, "eval": 7, "weight": 1}, {"value": null, "score": 2}]}',
        '{"probabilities": [], "is_chance": false, "children": [3, 2]}',
        "digraph { a [shape=box]; a -> b -> 3, 5 [weight=2]; a -> 2 }",
        "moves(a, [b, 2]). moves(b, [3, 5]). depth(b, 1). min_nodes([b]).",
        "max(chance(0.5, 1, 2), 2.5, 3)",
        "R\n  B: 0.5 4\n  C: 0.5 7\n  3",
        'digraph { r [label=chance]; r -> 2 [label="heads 50%"]; r -> 4 [label="tails 50%"] }',
        "S (AI)\n  L (human): 3 9\n  R (human): 1 2",
    ],
)
def test_text_that_cannot_change_the_value_is_not_refused(text):
    assert solve(text)["value"] == 3


@pytest.mark.parametrize(
    "line",
    [
        "L (Min): a(3), b(9)",
        "L: a=3, b=9",
        "L: a: 3; b: 9",
        "L min a=3 b=9",
        "L -> a 3, b 9",
        "L (MIN) [a=3, b=9]",
        "L (a=3, b=9)",
        "L: 3 (a), 9 (b)",
        "L: a[3] b[9]",
        "L: a(3) and b(9)",
        "L\n    a(3), b(9)",
    ],
)
def test_named_leaves_may_stand_on_one_line(line):
    tree = read_text(f"S\n  {line}\n  R: p(1), q(2)").tree
    assert list(map(tree.name, range(len(tree)))) == ["S", "L", "R", "a", "b", "p", "q"]
    assert list(map(tree.value, tree.leaves())) == [3, 9, 1, 2]


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        ("S\n  L (Min): a(3), b(9)", ["3", "9"]),
        ("S\n  L (Min): a(3), b(x)\n  R (Min): c(5)", ["3", "x", "5"]),
        ("S (Max): L, R\nL (Min): a(3), b(9)\nR (Min): c(5), d(6)", ["3", "9", "5", "6"]),
    ],
)
def test_leaves_on_their_parents_line_are_its_children(text, leaves):
    tree = read_text(text).tree
    assert [tree.leaf_text(leaf) for leaf in tree.leaves()] == leaves and tree.height == 2


def test_a_fraction_that_is_labelled_as_a_value_is_never_taken_for_a_probability():
    leaves = [{"value": value} for value in (0.25, 3, 0.75, 4)]
    assert solve({"type": "chance", "children": leaves})["value"] == 2
    assert solve({"type": "chance", "children": leaves[:1]})["value"] == 0.25


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("A max\n  B min\n    D 3\n    E 5\n  C min\n    F 2\n    G 9", 3),
        (
            "A max\n  B chance\n    D 6 p=0.5\n    E 8 p=0.5\n  C chance\n    F 1 p=0.5\n    G 9 p=0.5",
            7,
        ),
        ("A (MAX)\n  B (chance): 10 p=0.5, 2 p=0.5\n  C (chance): 4 p=0.25, 5 p=0.75", 6),
        ("A (MAX)\n  B (chance): d(10) p=0.1, e(2) p=0.9\n  C: 1", 2.8),
        ("tree = [[3, 9], [2, 6]]\nMAXIMIZING = False\nprint(minimax(tree, MAXIMIZING))", 6),
    ],
)
def test_ordinary_text_is_read(text, value):
    assert solve(text)["value"] == value


@pytest.mark.parametrize(
    "example", [ExampleTree.LEAVES, ExampleTree.PLAYERS, ExampleTree.PROBABILITIES]
)
def test_an_example_still_reads_if_its_first_line_is_left_out(example):
    assert solve(example.value)["value"] == solve(example.text)["value"]
