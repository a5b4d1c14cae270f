"""The formats that courses keep trees in."""

from fractions import Fraction
from math import inf
from random import Random

import pytest

from tests.formats.test_reading import SAVED_AS, as_lists
from tests.support.sampling import sampled
from tests.support.writers import WRITERS, random_lists, with_names
from tutor.api import solve
from tutor.formats.reading import read_text
from tutor.formats.sources import load
from tutor.system.errors import TutorError

USUAL = [[14, 6], [8, 11]]


@pytest.mark.parametrize("seeds", sampled([range(6), range(6, 25)], every=2))
@pytest.mark.parametrize("format_name", WRITERS)
def test_generated_trees_are_read_as_they_were_written(format_name, seeds):
    for seed in seeds:
        tree = random_lists(Random(seed), 2 + seed % 2)
        text = WRITERS[format_name](with_names(tree))
        document = read_text(text)
        assert as_lists(document.tree) == tree and document.tree.alternates, text
        assert not document.title


@pytest.mark.parametrize("format_name", WRITERS)
def test_every_format_as_people_save_it(format_name, tmp_path):
    tree = [[14, -6], [8, 11, 0]]
    for saving, save in SAVED_AS.items():
        (tmp_path / "tree").write_bytes(
            save(WRITERS[format_name](with_names(tree)))
            if saving != "windows-1252" or "─" not in WRITERS[format_name](with_names(tree))
            else WRITERS[format_name](with_names(tree)).encode()
        )
        assert as_lists(load("tree").tree) == tree, saving


@pytest.mark.parametrize(
    "text",
    [
        "R\n  S: 14 6\n  T: 8, 11",
        "R (depth 0)\n  S (depth 1)\n    14 (depth 2)\n    6 (leaf 2)\n  T\n    value=8 depth=2\n    G: 11 alpha=6 beta=inf",
        "Node(name='R', is_max=True, value=None)\n  Node(name='S')\n    Node(name='a', value=14)\n    Node(name='b', is_max=True, value=6)\n  Node(name='T')\n    Node(value=8)\n    Node(value=11)",
        "Root\n    L--- S\n        L--- 14\n        R--- 6\n    R--- T\n        L--- 8\n        R--- 11",
        "from anytree import Node\nr = Node('R')\ns = Node('S', r)\nt = Node('T', parent=r)\nNode('a', s, value=14)\nNode('b', s, value=6)\nt.add_child(Node('c', t, value=8))\nNode('d', t, value=11)",
        "import networkx as nx\nG.add_edges_from([(1,2),(1,3),(2,4),(2,5),(3,6),(3,7)])\nleaf = {4:14, 5:6, 6:8, 7:11}",
        "parent,child,value\n0 1\n0 2\n1 3 14\n1 4 6\n2 5 8\n2 6 11",
        "digraph { MAX -> MIN [style=invis]; R -> {S T}; S -> {14 6}; T -> {8 11} }",
        "tree(node([node([leaf(14),leaf(6)]),node([leaf(8),leaf(11)])])).",
        "int[][] tree = new int[][] { {14, 6}, {8, 11} };",
        "(define t (list (list 14 6) (list 8 11)))",
        "R\n  S\n    1. 14\n    2. 6\n  T\n    (1) 8\n    2) 11",
        "1 R\n  1.1 S\n    1.1.1 14\n    1.1.2 6\n  1.2 T\n    1.2.1 8\n    1.2.2 11",
        "• R\n\to S\n\t\t§ 14\n\t\t§ 6\n\to T\n\t\t§ 8\n\t\t§ 11",
        "* R\n** S\n*** 14\n*** 6\n** T\n*** 8\n*** 11",
        "{'L': {'l': 14, 'r': 6}, 'R': {'l': 8, 'r': 11}}",
        "{'A': {'B': {'left': 14, 'right': 6}, 'C': {'left': 8, 'right': 11}}}",
        '{"max": [{"min": [14, 6]}, {"min": [8, 11]}]}',
        "edges = [(0,1),(0,2),(1,3),(1,4),(2,5),(2,6)]\nleaf = {3:14, 4:6, 5:8, 6:11}",
        "r = Node()\nr.left, r.right = Node(), Node()\nr.left.left = Node(14); r.left.right = Node(6)\nr.right.left = Node(8); r.right.right = Node(11)",
        r"$\max\{\min\{14, 6\}, \min\left(8, 11\right)\}$",
        "Leaves (left to right): 14, 6, 8, 11",
        "R\n  S [14, 6]\n  T min [8, 11]",
        "R\n  S\n    14 6\n  T\n    8 11",
        "0\n  0\n    14\n    6\n  0\n    8\n    11",
        "Node 1\n  Node 2\n    Leaf 1: 14\n    Leaf 2 (6)\n  Node 3\n    8  # a comment\n    value = 11",
        ".\n├── S\n│   ├── 14\n│   └── 6\n│\n└── T\n    ├── 8\n    └── 11",
        "R,,\n,S,\n,,14\n,,6\n,T,\n,,8\n,,11",
        "Homework\n  R: [S, T]\n  S: [14, 6]\n  T: [8, 11]",
        "Homework\n  [[14, 6],\n   [8, 11]]",
        "Leaves:\n  14\n  6\n  8\n  11",
        "14\n 6\n 8\n11",
        "R: S T\n  S: 14 6\n  T: 8 11",
        "R,S,T\nS,14,6\nT,8,11",
        "| parent | child |\n|---|---|\n| R | S |\n| R | T |\n| S | 14 |\n| S | 6 |\n| T | 8 |\n| T | 11 |",
        ",node,left,right,value\n0,R,S,T,\n1,S,14,6,\n2,T,8,11,",
        "parent,child,value\n1,2,\n1,3,\n2,4,14\n2,5,6\n3,6,8\n3,7,11",
        "{(R,MAX),(S,MIN),(T,MIN)} {(R,S),(R,T),(S,14),(S,6),(T,8),(T,11)}",
        "R --> S\nR --> T\nS → 14\nS → 6\nT -> 8, 11",
        "move(1,2). move(1,3). move(2,4). move(2,5). move(3,6). move(3,7).\n"
        "val(4,14). val(5,6). val(6,8). val(7,11).\nbest(X) :- move(X, _), !.",
        "digraph { r -> {s t}; s -> {14 6}; t -> 8; t -> 11 }",
        "digraph { subgraph x { r -> s:n -> a } s -> b; r -> t -> c; t -> d; x [style=invis]\n"
        'a [label=<<b>14</b>>] b [label="b\\n6"] c [value=8] d [label="d", xlabel="11"] }',
        "\\Tree [ [ 14 6 ].S [ 8 11 ].T ].R",
        "\\Tree [.R \\edge node[left]{a}; [.{S 1} [.14 ] $6$ ] [.\\node[draw]{T}; 8 11 ] ]",
        "\\begin{forest}[R % [1]\n[S [\\textbf{14}] [, phantom] [, label=below:6]] [T [8] [11]]]\\end{forest}",
        "MAX( MIN(14, 6),\n     MIN(8, 11) )",
        "=MAX(MIN(14;6);MIN(8;11))",
        "max([min([14, 6]), min([8, 11])])",
        "[min(14, 6), min(8, 11)]",
        "(None, (None, (14, None, None), (6, None, None)), (None, (8, None, None), (11, None, None)))",
        "Node root = new Node(new Node(new Node(14), new Node(6)), new Node(new Node(8), new Node(11)));",
        "root = Node(0)\nroot.right = Node(0, Node(8), Node(11))\nroot.left = Node(0)\n"
        "root.left.left = Node(14)\nroot.left.right = Node(6)",
        "def main():\n    s, t = Node('s'), Node('t')\n    s.children = [Node(14), Node(6)]\n"
        "    t.add_child(Node(8))\n    t.add_child(Node(11))\n    return GameTree(Node('r', [s, t]))",
        "from dataclasses import dataclass\n@dataclass\nclass State:\n    id: int\n    value: int\n"
        "    children: list\nr = State(1, 0, [State(2, 0, [State(4, 14), State(5, 6)]), State(3, 0, [8, 11])])",
        "class Fig(Game):\n    succs = dict(A=dict(a1='B', a2='C'), B=dict(b1='D', b2='E'),\n"
        "        C=dict(c1='F', c2='G'))\n    utils = dict(D=14, E=6, F=8, G=11)\n    initial = 'A'",
        "import math\nMAX, MIN = 1000, -1000\nif __name__ == '__main__':\n    values = [14, 6, 8, 11]\n"
        "    print(minimax(0, 0, True, values, MIN, MAX))",
        "    tree = [[14, 6], [8, 11]]\n    print(tree)",
        "print(minimax([[14, 6], [8, 11]], True))",
        '{"root": {"left": {"left": 14, "right": 6, "value": null}, "right": [8, 11], "value": null}}',
        "[{'id': 0, 'children': [1, 2]}, {'id': 1, 'children': [14, 6]}, {'id': 2, 'children': [8, 11]}]",
        '{"root": "r", "nodes": {"r": {"children": ["s", "t"]}, "s": [14, 6], "t": [8, 11]}}',
        '{"nodes": [{"id": "r"}, {"id": "s"}, {"id": "t"}], "links": [{"source": "r", "target": "s"},'
        '{"source": "r", "target": "t"}, {"from": "s", "to": 14}, {"from": "s", "to": 6},'
        '{"from": "t", "to": 8}, {"from": "t", "to": 11}]}',
        "((14; 6);\n (8; 11))",
    ],
)
def test_other_ways_to_write_one_tree(text):
    assert as_lists(read_text(text).tree) == USUAL and solve(text)["value"] == 8


KIDS = '"children": [[14, 6], [8, 11]]'


@pytest.mark.parametrize(
    "text",
    [
        *(f'{{{key}, {KIDS}}}' for key in [
            '"player": "MIN"', '"turn": "min"', '"nodeType": "Minimizer"', '"is_max": false',
            '"isMaximizingPlayer": false', '"to_move": "MIN"', '"maximizing": 0', '"is_min": true',
            '"type": "node", "player": "min"',
        ]),
        '{"root_player": "min", "tree": [[14, 6], [8, 11]]}',
        "player: min\n[[14, 6], [8, 11]]",
        "min(max(14, 6), max(8, 11))",
        "R (MIN)\n  S: 14 6\n  T: 8 11",
        "Node([[14, 6], [8, 11]], is_max=False)",
        "tree = {'R': ['S', 'T'], 'S': [14, 6], 'T': [8, 11]}\nplayers = {'R': 'min'}",
        "min_to_move(r).\nmoves(r, [s, t]).\nmoves(s, [14, 6]).\nmoves(t, [8, 11]).",
        "digraph { r [shape=invtriangle]; node [shape=triangle]; r -> {s t}; node [shape=box];"
        " s -> {14 6}; t -> {8 11} }",
        "\\begin{forest}[$\\bigtriangledown$ [[14][6]] [[8][11]]]\\end{forest}",
        "node,player,children\nR,MIN,S T\nS,,14 6\nT,,8 11",
    ],
)  # fmt: skip
def test_min_moves_first_where_the_text_says_so(text):
    assert solve(text)["value"] == 11


@pytest.mark.parametrize(
    "text",
    [
        "R chance\n  4 p=0.25\n  B: 8 p=75%",
        'digraph { r -> 4 [label="1/4"]; r -> 8 [label=0.75] }',
        "\\begin{forest}[chance [4, edge label={node[left]{$\\frac{1}{4}$}}] "
        "[8, edge label={node{0.75}}]]\\end{forest}",
        "node,parent,type,value,prob\nR,,chance,,\nA,R,,4,0.25\nB,R,,8,0.75",
        "ChanceNode([Leaf(4, p=1/4), Leaf(8, p=3/4)])",
    ],
)
def test_probabilities_are_kept(text):
    assert solve(text)["value"] == 7


def test_numbers_keep_their_sign_and_their_exact_value():
    tree = read_text("max(min(−3, ∞), min(0.1, -float('inf'), -math.inf, 1/3, 1_000))").tree
    assert as_lists(tree) == [[-3, inf], [Fraction(1, 10), -inf, -inf, Fraction(1, 3), 1000]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("   r\n  / \\\n s   t\n/ \\ / \\\n1 2 3 4", r"line 2, .*a drawing"),
        ("      A\n   B     C\n  3 5   2 9", r"line 1, .*a drawing"),
        ("   A\n ┌─┴─┐\n 3   5", r"line 2, .*a drawing"),
        ("   A\n +-+-+\n |   |\n 3   5", r"line 2, .*a drawing"),
        ("3,5,2,9,#DIV/0!,1,4,7", r"column 9: '#DIV/0!' is a spreadsheet's error"),
        ("3\n#N/A\n5", r"line 2, .*spreadsheet's error"),
        ("#WERT!;3\n5;6", r"line 1, .*spreadsheet's error"),
        ("3,5,####,2", r"column 5: .*spreadsheet's error"),
        ("parent,child,value\nA,B,#REF!\nA,C,2", r"line 2, .*spreadsheet's error"),
        ("R\n  #VALUE!\n  3\n  5", r"line 2, .*spreadsheet's error"),
        ("7//2 3", r"column 2: '/' is not expected"),
        ("R\n  S\n  T\n    3", r"line 2, .*'S' has no children"),
        ("R\n    3\n  5\n    7", r"line 3, .*not indented like"),
        ("R chance\n  3 (0.4)\n  5 (0.6)", r"line 2, .*p="),
        ("R chance\n  0.4: 3\n  0.6: 5", r"line 2, .*p="),
        ("max, , R=0\nmin, R, S=0, T=0", r"line 1, .*parent,child,value"),
        ("A,B,0.5\nA,C,0.5\nB,3\nB,4\nC,1", r"line 1, .*parent,child,value"),
        ('parent,child\nA,"B\nA,3', r"line 2, .*CSV"),
        ("parent,child\nA,B,3\nA,C", r"line 2, .*no header"),
        ("edge(a, b).\nedge(a, c)\nvalue(b, 1).", r"line 2, .*full stop"),
        ("move(a, left, b).", r"3 arguments"),
        ("digraph {\na -> b;\nb -> ;\n}", r"line 3, .*DOT"),
        ("digraph {\na -> b\na -> 3 }", r"line 2, .*'b' has no children"),
        ("digraph { a -> b -> a }", r"cycle"),
        ("digraph { a -> 3 } a -> 5", r"column 20: .*DOT"),
        ("digraph " + "{" * 400 + "a" + "}" * 400, r"nested more than"),
        ("\\begin{forest}\n[A [3] [5]\n\\end{forest}", r"line 3, .*Unbalanced"),
        ("\\begin{forest}\n[A [3]] [5]\n\\end{forest}", r"line 2, .*two roots"),
        ("\\Tree [.A 3 o ]", r"column 13: .*'o' has no children"),
        ("\\begin{tikzpicture}\n\\node (a) {3};\n\\end{tikzpicture}", r"no forest"),
        (
            "import random\ntree = [[random.randint(1, 9), 2], [3, 4]]",
            r"line 2, column 10: .*be run",
        ),
        ("import x\ntree = [[1, 2]]\nfor i in x:\n    tree.append([i])", r"line 3, .*be run"),
        ("import x\ntree = [[1, 2], [3, 4]]\ntree.reverse()", r"line 3, .*be run"),
        ("import x\nroot = Node(0, [Node(1)])\ninsert(root, 5)", r"line 3, .*be run"),
        ("def f(:\n    pass\ntree = Node(1)", r"line 1, .*Python"),
        ("import os\nprint('é', os.name)", r"No tree is written out"),
        ("é = Node('é', [Node(1), Node(x)])", r"column 30: 'x' has not been given"),
        ("Node(0, [Node(1, 5), Node(2, 6)])", r"two arguments that could be its value"),
        ("a = Node(0)\na.children = [a, Node(1)]", r"cycle"),
        ("import x\na = [1, 1]\n" + "a = [a, a]\n" * 80, r"2,000,000 nodes"),
        ("import x\n" + "# comment\n" * 500_000, r"larger than 4 MB"),
        ('{"player": "min", "is_max": true, "children": [1]}', r"disagrees"),
        ("3,12,8\n2,4,6\n14,5,2", r"several ways.*--branching 3,3"),
        ("name: A\nchildren:\n  - name: B\n    value: 3", r"This is YAML"),
        (
            "#include <cstdio>\nint main() {\n  int t[2][2] = {{3,5},{2,9}};\n}",
            r"This is a C or C.. program",
        ),
        ("3\n3\n5\n6\n9\n1\n2\n0\n-1", r"first line is the depth"),
        ("3 12 8 | 2 4 6", r"Bars do not group"),
        ("| | b1 | b2 |\n|---|---|---|\n| a1 | 3 | 5 |", r"Bars do not group"),
        ("## B\n- 3\n- 5\n## C\n- 2\n- 9", r"'-' is not a number"),
        ('[Event "Endgame"]\n\n1. e4 *', r"--game chess --moves"),
    ],
    ids=lambda text: text[:40],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, message):
    with pytest.raises(TutorError, match=message):
        read_text(text)


def test_a_script_is_never_run(tmp_path):
    read_text(f"open({str(tmp_path / 'ran')!r}, 'w')\ntree = Node([1, 2])")
    assert not (tmp_path / "ran").exists()


def test_a_dash_is_a_minus_sign_where_other_lines_have_none():
    assert as_lists(read_text("R\n|S\n||-3\n||5\n|T\n||-2\n||-9").tree) == [[-3, 5], [-2, -9]]
    assert as_lists(read_text("R\n  -3\n  -inf").tree) == [-3, -inf]
    for branch in ("|-", "|--"):
        text = f"R\n  S\n    {branch}3\n    {branch}-5\n  T\n    {branch}2\n    {branch}9"
        assert as_lists(read_text(text).tree) == [[3, -5], [2, 9]]
    assert "minus sign" in read_text("R\n| S\n| |-3\n| |-5\n| T\n| |-2").notes[0]
