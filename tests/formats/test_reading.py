from fractions import Fraction
from math import inf

import pytest

from tutor.api import solve
from tutor.formats.reading import read_text
from tutor.formats.sources import load
from tutor.system.errors import TutorError
from tutor.system.text_files import read_file

# A test in Berkeley's layout, with a tree of our own.
CS188 = '''class: "GraphGameTreeTest"
alg: "AlphaBetaAgent"
depth: "1"
# a comment
diagram: """
  # not a comment
"""
num_agents: "2"
start_state: "top"
win_states: "w x"
lose_states: "y z"
successors: """
top Left l
top Right r
l a w
l b x
r a y
r b z
"""
evaluation: """
w 3.0
x 5.0
y 2.0
z 9.0
"""
'''
SAMPLES = {
    "list": "[[3, 5], [2, 9]]",
    "lisp": "((3 5)\n (2 9))",
    "braces": "{{3,5},{2,9}}",
    "named": "['A', ['B', ('D', 3), ('E', 5)], ['C', ('F', 2), ('G', 9)]]",
    "row": "3 5 2 9",
    "column": "3\n5\n2\n9\n",
    "lines": "d=3\nb: [d, 5]\na: [b, c]\nc: [2, 9]\n",
    "dict": "{'A': ['B', 'C'],\n 'B': [3, 5], 'C': [2, 9]}",
    "json": '{"type": "max", "children": [\n{"children": [{"value": 3}, {"value": 5}]},\n'
    '{"name": "R", "move": "go", "children": [{"value": 2}, 9]}]}',
    "cs188": CS188,
    "tree": "minimax-tutor tree 1\ntitle: T\n\nA max\n  B min [3, 5]\n  C min\n    2\n    G 9\n",
}
SAVED_AS = {
    "clean": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-no-mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: f"# café\n{text}".encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "tabs": lambda text: text.replace("  ", "\t").replace(", ", ",\t").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "title": lambda text: f"Homework 3: the tree\n{text}".encode(),
    "curly": lambda text: text.replace("'", "’").replace("[’", "[‘").replace(" ’", " ‘")
    .replace("(’", "(‘").replace("{’", "{‘").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
}  # fmt: skip


def as_lists(tree, node=0):
    """Return a tree's values as nested lists."""
    return [as_lists(tree, child) for child in tree.children(node)] or tree.value(node)


@pytest.mark.parametrize("saving", SAVED_AS)
@pytest.mark.parametrize("format_name", SAMPLES)
def test_every_format_as_people_save_it(format_name, saving, tmp_path):
    (tmp_path / "tree.json").write_bytes(SAVED_AS[saving](SAMPLES[format_name]))
    assert as_lists(load("tree.json").tree) == [[3, 5], [2, 9]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tree = [[3, 5,], [2, 9],];", [[3, 5], [2, 9]]),
        ("int tree[2][2] = {{3, 5}, {2, 9}}; // leaves", [[3, 5], [2, 9]]),
        ("[−3, –5, /* c */ +2]", [-3, -5, 2]),
        ("[inf, -∞, Infinity, -INF]", [inf, -inf, inf, -inf]),
        ('["3", "-0.1", 1e2]', [3, Fraction(-1, 10), 100]),
        ("[[1,5; 2]; [3; 4,25]]", [[1.5, 2], [3, 4.25]]),
        ('{"Children": [{"VALUE": "1"}, {"Value": 2}]}', [1, 2]),
        ("a: [b, b]\nb: [1, 2]", [[1, 2], [1, 2]]),
        ("[[[7]], 1]", [[[7]], 1]),
        ("[?, 1]", [None, 1]),
        ("int values[4] = {3, 5, 2, 9};", [[3, 5], [2, 9]]),
        ("leaf_values = [3, 5, 2, 9]", [[3, 5], [2, 9]]),
        ("root: A\nA: [b, c]\nb = [3, 5]\nc = [2, 9]", [[3, 5], [2, 9]]),
        ("tree = {'A': ['B', 2], 'B': [3, 5]}\nroot = 'A'", [[3, 5], 2]),
        ("root = 'A'\ntree = {'A': ['B', 2], 'B': [3, 5]}", [[3, 5], 2]),
        ('[{"name": "A", "children": [3, 5]}]', [3, 5]),
        ('Title: "Week 3"\n[3, 5]', [3, 5]),
        ("Q1: Minimax\n[3, 5]", [3, 5]),
        ("Q1: Minimax\n3 5", [3, 5]),
        ("Question: 2\n[3, 5]", [3, 5]),
        ('Tree:\n{"children": [3, 5]}', [3, 5]),
        ("top:\n[b, 5]\nb = 3", [3, 5]),
        ('"3,5";"2"', [3.5, 2]),
        ("[−\u00a03, – 5]", [-3, -5]),
        ("'((3 5) 2)", [[3, 5], 2]),
        ("[float('inf'), -float(\"inf\"), float('-inf')]", [inf, -inf, -inf]),
        ("Leaves: 3 5 2 9", [[3, 5], [2, 9]]),
        ("A -> B, C\nB -> 3, 5\nC -> 2, 9", [[3, 5], [2, 9]]),
    ],
)
def test_what_people_paste(text, expected):
    assert as_lists(read_text(text).tree) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(MIN (MAX 3 5) (MAX 2 9))", 5),
        ("['max', ['chance', 3, 5], ['chance', [2, 9]]]", 5.5),
        ("min: [[3,5],[2,9]]", 5),
        ("MIN = [[3,5],[2,9]]", 5),
        ("(max (max 3) (min 5 4))", 4),
        ("Week 3\nroot: min\n[[3,5],[2,9]]", 5),
    ],
)
def test_players_that_the_text_names_are_obeyed(text, value):
    assert solve(text)["value"] == value


def test_a_line_above_the_tree_is_obeyed_or_else_gets_a_note():
    assert read_text("convention: cs188\n[[10],[10,0]]").settings.preset == "cs188"
    assert "add --root min" in read_text("Exercise for MIN\n[1, 2]").notes[0]


def test_a_lone_word_among_numbers_is_not_taken_for_a_name_silently():
    assert "'n/a' is not a number" in read_text('[["n/a", 5], [2, 9]]').notes[0]
    assert not read_text(SAMPLES["named"]).notes


def test_a_row_takes_its_shape_from_the_branching():
    assert as_lists(read_text("1 2 3 4 5 6 7 8 9", "", (3,)).tree) == [
        [1, 2, 3],
        [4, 5, 6],
        [7, 8, 9],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[3,5],\n [2,9]", r"line 1, column 1: Unbalanced"),
        ("[[3,5],\n [2,9)]", r"line 2, column 6: Unbalanced"),
        ("[3,5]]", r"line 1, column 6: Unbalanced"),
        ("[[3,5],[]]", r"line 1, column 8: .*no children"),
        ("[1, NaN]", r"line 1, column 5: NaN"),
        ("[1, o]", r"line 1, column 5: 'o' is not a number"),
        ("[1,, 2]", r"line 1, column 4: A value is missing"),
        ("a: [b]\nb: [c]\nc: [b]", r"line 3, column 1: There is a cycle: b › c › b"),
        ("a: [1]\nb: [2]", r"line 2, column 1: There are two roots"),
        ("[1] [2]", r"column 5: There are two roots"),
        ("a: [b, c]\nb = 1", r"line 1, column 8: The node 'c' is undefined"),
        ("1 2 3 4 5 6 7 8 9", r"Add --branching 3 or --branching 9"),
        ("1,5 2,5", r"column 2: This comma could"),
        ("[__import__('os')]", r"line 1, column \d+"),
        ("[1e999999]", r"too long"),
        ("", r"empty"),
        ("[3 5; 2 9]", r"column 5: Semicolons do not group"),
        ("[[1,000, 2], [3]]", r"column 4: Write numbers without a comma"),
        ("[[1\u00a0000, 5], 2]", r"column 4: Write numbers without"),
        ("A: B, C\nb: 3, 5", r"line 1, column 4: The node 'B' is undefined"),
        ("root: b\na: [b, 1]\nb: [2]", r"line 1, .*not the root"),
        ("A (MIN): B, C\nB: 3, 5", r"line 1"),
        ("best of 3 and 5", r"column 1: .*A tree is written in brackets"),
        ("convention: mine\n[1, 2]", r"line 1, .*convention must be"),
        ("minimax-tutor tree 2\nA [1]", r"line 1, .*needs a newer minimax-tutor"),
        ("minimax-tutor tree 1\nprune: maybe\nA [1]", r"line 2, .*equal or strict"),
        ("minimax-tutor tree 1\nA chance\n 1 p=0.5\n 2 p=0.4", r"line 2, .*sum to 0.9, not 1"),
        (CS188.replace("r b z", "r b q"), r"line 18, .*'q' is undefined"),
    ],
)
def test_an_error_names_the_cause_and_the_place(text, message):
    with pytest.raises(TutorError, match=message):
        read_text(text)


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "slide").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    with pytest.raises(TutorError, match="slide is a binary file"):
        load("slide")


def test_a_missing_file_suggests_a_near_example():
    with pytest.raises(TutorError, match="Did you mean deep-cut"):
        load("deepcut.tree")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 201 + "1" + "]" * 201, "200 levels"),
        ("[" * 1_000_000, "200 levels"),
        ("[" + "1," * 2_000_000 + "]", "2,000,000 nodes"),
        ("".join(f"n{i}: [n{i + 1}, n{i + 1}]\n" for i in range(60)) + "n60 = 1", "2,000,000"),
    ],
    ids=["levels", "brackets", "nodes", "unfolded"],
)
def test_input_past_a_limit_is_refused(text, message):
    with pytest.raises(TutorError, match=message):
        read_text(text)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(TutorError, match="64 MB"):
        load("large")


def test_a_cs188_test_brings_its_rules():
    tied = solve(CS188.replace("y 2.0", "y 3.0"), nodes=True)
    assert (tied["best_move"]["move"], tied["convention_name"]) == ("Left", "cs188")
    assert sorted(node["name"] for node in tied["visited"]) == ["l", "r", "top", "w", "x", "y", "z"]
    assert [node["name"] for node in solve(CS188, nodes=True)["pruned"]] == ["z"]
    assert solve(CS188.replace("AlphaBeta", "Expectimax"))["value"] == 5.5


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_short_and_odd_text_is_decoded_as_it_was_saved(encoding, tmp_path):
    texts = ["7", "7é\n ", "[–3, ½]", "José\nZoë\n", "max,Ü,ÜR=0\n", "× ± °\n1", "{{{{1}}}}"]
    for text in texts + ["R\n├── −3\n└── ∞", "# 漢字\n[1]"] * (encoding != "cp1252"):
        (tmp_path / "text").write_bytes(text.encode(encoding))
        assert read_file(tmp_path / "text") == text
