"""Letters as unknown leaves: where they are read, where they are refused, and `--letters`."""

import pytest

from tests.support.writers import as_formula
from tutor import api
from tutor.core.unknowns import unknown_values
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.sources import load, read_pasted
from tutor.formats.writing import lost_parts, write_text
from tutor.system.errors import TutorError

EXAM = "max(min(5, A), min(B, 9))"
HEADER = "minimax-tutor tree 1\n"


@pytest.mark.parametrize(
    "text",
    [
        "[[5,A],[B,9]]",
        "((5 A) (B 9))",
        '[[5, "A"], ["B", 9]]',
        "tree = [[5,A],[B,9]]",
        "[max, [min, 5, A], [min, B, 9]]",
        "(S (L 5 A) (R B 9))",
        "max(min(5,A),min(B,9))",
        r"\max\{\min\{5, A\}, \min\{B, 9\}\}",
        "max([5, A], [B, 9])",
        "S(X(5,A),Y(B,9))",
        "S(L(d=5, e=A), R(f=B, g=9))",
        "5 A B 9",
        "5\nA\nB\n9",
        "Leaves: 5, A, B, 9",
        '{"children": [{"children": [5, {"value": "A"}]}, {"children": ["B", 9]}]}',
        "S\n  L\n    d: 5\n    e: A\n  R\n    f = B\n    9",
        "parent,child,value\nS,L,\nS,R,\nL,d,5\nL,e,A\nR,f,B\nR,g,9",
        f"{HEADER}S\n  L [5, A]\n  R\n    F B\n    9",
    ],
)
def test_a_letter_that_can_only_be_a_leaf_is_an_unknown(text):
    document = load(text)
    assert as_formula(document.tree) == EXAM and not document.notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[V1,V2],[V3,V4]]", "max(min(V1, V2), min(V3, V4))"),
        ("[[A,B],[C,D]]", "max(min(A, B), min(C, D))"),
        ("[[A,5],[B,9]]", "max(min(A, 5), min(B, 9))"),
        ("[[a,b],[c,4]]", "max(min(a, b), min(c, 4))"),
        ("[[5,A],[A,9]]", "max(min(5, A), min(A, 9))"),
        ("[[-4,A,5],[-4,8]]", "max(min(-4, A, 5), min(-4, 8))"),
        ("[[A,5],[3,A]]", "max(min(A, 5), min(3, A))"),
        ("[[A,B],[A,C]]", "max(min(A, B), min(A, C))"),
        ("[[A,B],[B,C]]", "max(min(A, B), min(B, C))"),
        ("max(min(A,B),min(A,C))", "max(min(A, B), min(A, C))"),
        ("max{min{A,B},C}", "max(min(A, B), C)"),
        ("A B C D", "max(min(A, B), min(C, D))"),
        ("[[X,3],[Y,2]]", "max(min(x, 3), min(y, 2))"),
        ("[[X,3],[W,2]]", "max(min(X, 3), min(W, 2))"),
        ("[[N,O],[1,2]]", "max(min(N, O), min(1, 2))"),
        ("S(L(A), R(B))", "max(A, B)"),
    ],
)
def test_exam_style_texts(text, expected):
    assert as_formula(load(text).tree) == expected


@pytest.mark.parametrize(
    ("text", "expected", "note", "letters", "with_letters"),
    [
        ("[A, 3, 5]", "max(3, 5)", "--letters A", "A", "max(A, 3, 5)"),
        ("(A 3 5)", "max(3, 5)", "--letters A", "A", "max(A, 3, 5)"),
        ("[[A,B],[B,3]]", "max(3)", "--letters A,B", "A,B", "max(min(A, B), min(B, 3))"),
        ("[A, 3, B]", "max(A, 3, B)", "If it is the root's name", "B", "max(3, B)"),
        ("max(A 5, B)", "max(5, B)", "put a comma", "A,B", "max(A, 5, B)"),
        ("[3, e5]", "max(3, e5)", "e5 is not a number", "e5", "max(3, e5)"),
        ("s: [a, b]", "max(a, b)", "No leaf is given a value", "a,b", "max(a, b)"),
    ],
)
def test_a_text_with_two_meanings_has_a_note_and_letters_settle_it(
    text, expected, note, letters, with_letters
):
    document = read_text(text)
    assert as_formula(document.tree) == expected and note in " ".join(document.notes)
    settled = open_source(text, {"letters": letters})
    assert as_formula(settled.tree) == with_letters and note not in " ".join(settled.notes)


@pytest.mark.parametrize(
    "text",
    [
        "S: [L, R]\nL: [5, A]\nR: [B, 9]",
        '{"S": ["L", "R"], "L": [5, "A"], "R": ["B", 9]}',
        "[(S,L), (S,R), (L,5), (L,A), (R,B), (R,9)]",
        "S: [L, R]\nL: [d, e]\nR: [f, 9]\nd = 5\ne = A\nf = B",
        "S\n  L\n    5\n    A\n  R\n    B\n    9",
        "S\n  L (MIN): 5, A\n  R (MIN): B, 9",
        "S\n  L (MIN): d(5), e(A)\n  R (MIN): f(B), g(9)",
        "digraph { S -> L; S -> R; L -> 5; L -> A; R -> B; R -> 9 }",
        "graph TD; S --> L & R; L --> d[5] & e[A]; R --> f[B] & g[9]",
        r"\Tree [.S [.L 5 A ] [.R B 9 ] ]",
        "moves(s, [l, r]). moves(l, [5, 'A']). moves(r, ['B', 9]).",
        "tree = [[5, A], [B, 9]]\nprint(tree)",
        '{"children": [{"children": [5, {"name": "A"}]}, {"children": [{"name": "B"}, 9]}]}',
        f"{HEADER}S\n  L\n    5\n    A\n  R\n    B\n    9",
    ],
)
def test_a_name_that_may_have_lost_its_line_is_an_unknown_only_when_listed(text):
    with pytest.raises(TutorError, match=r"line \d+, column \d+: .*add --letters A\."):
        read_text(text)
    assert as_formula(read_text(text, letters=["A", "B"]).tree) == EXAM


@pytest.mark.parametrize("word", ["foo", "O", "l2", "I"])
@pytest.mark.parametrize("form", ["[[3, {}], [4, 2]]", "max(min(3, {}), 2)", "[[{}, 3], [4, 2]]"])
def test_a_word_or_a_likely_typo_is_refused_unless_it_is_listed(word, form):
    text = form.format(word)
    with pytest.raises(TutorError, match=f"column {text.index(word) + 1}: .*--letters {word}"):
        read_text(text)
    assert read_text(text, letters=[word]).tree.letters == [word]


@pytest.mark.parametrize(
    ("text", "letters", "message"),
    [
        ("[[5,A],[B,9]]", "A,C", "C is listed as an unknown, but no leaf has that letter"),
        ("[[5,A],[B,9]]", "a", "Did you mean A"),
        ("[[5,3],[2,9]]", "A", "no leaf has that letter"),
        ("S(X(5,A),3)", "X", "column 3: X has children"),
        ("S(A=3, 4)", "A", "column 3: .*that leaf is given a value"),
        ("[[5,A],[B,9]]", "A,min", "'min' cannot be an unknown's letter"),
        ("[[5,A],[B,9]]", "3", "'3' cannot be an unknown's letter"),
        ("[[5,A],[B,9]]", " ", "No letters are listed"),
        ("letters: A, or\n[A, 3]", None, "line 1, column 10: 'or' cannot"),
        (f"{HEADER}letters: Q\nS [1, 2]", None, "line 2, column 10: Q is listed"),
        ("[[1O, 3], [1, 4]]", None, "column 3: '1O' is not a number"),
        ("S(A(3, 5), A)", None, "column 12: Two nodes are called 'A'"),
        ("A 5\nB 9", None, "line 1, .*a title or more leaves"),
    ],
)
def test_letters_that_make_no_sense_are_refused(text, letters, message):
    with pytest.raises(TutorError, match=message):
        open_source(text, {"letters": letters})


def test_every_way_to_list_letters():
    documents = [
        open_source("[A, 3, 5]", {"letters": "A"}),
        open_source("[A, 3, 5]", {"letters": ["A"]}),
        read_text("letters: A\n[A, 3, 5]"),
        read_text(f"{HEADER}letters: A\nS\n  A\n  3\n  5"),
        read_pasted("[A, 3, 5] --letters A --root max"),
        read_pasted("S(A=?, 3, 5) --letters A"),
        read_pasted("A\n3\n5 --letters A --branching 3"),
    ]
    assert {as_formula(document.tree) for document in documents} == {"max(A, 3, 5)"}
    assert api.solve("[A, 3, 5]", letters=["A"], let="A=7")["value"] == 7
    with pytest.raises(TutorError, match="a game has none"):
        open_source(None, {"game": "nim", "letters": "A"})


def test_names_keep_their_meaning():
    named = read_text("[A, [B, 3, 5], [C, x, 9]]")
    assert [named.tree.name(node) for node in range(3)] == ["A", "B", "C"] and not named.notes
    assert as_formula(read_text('[["A", 5], ["B", 9]]').tree) == "max(5, 9)"
    assert as_formula(read_text("[(A,B), (A,C), (B,3), (C,5)]").tree) == "max(3, 5)"
    assert as_formula(read_text("S(X(1, 2), Y, later)").tree) == "max(min(1, 2), ?, ?)"


def test_a_letter_that_is_also_a_name_has_a_note():
    assert "both an unknown and the name" in read_text(f"{HEADER}A\n  B [5, A]\n  3").notes[0]


def test_automatic_names_still_give_way_after_a_tree_is_saved():
    text = write_text(load("[[5,A],[B,9]]"))
    assert text.endswith("\nC max\n  D min [5, A]\n  E min [B, 9]\n")
    tree = read_text(text).tree.with_values({3: "D"})
    assert [node for node in range(len(tree)) if tree.name(node) == "D"] == [3]


def test_let_tells_a_capital_from_a_small_letter():
    document = open_source("[[5,A],[a,9]]", {"let": "A=1,a=2"})
    for text in (write_text(document), "let: A=1,a=2\n[[5,A],[a,9]]"):
        assert unknown_values(read_text(text).settings) == {"A": 1, "a": 2}


def test_a_list_names_its_letters_only_if_it_would_be_misread():
    exam = load("[[5,A],[B,9]]")
    assert write_text(exam, "list") == "[[5, A], [B, 9]]\n" and not lost_parts(exam, "list")
    assert write_text(load("max(A, 3, 5)"), "list") == "letters: A\n[A, 3, 5]\n"
    assert lost_parts(load("S(X(5,A),3)"), "list") == ["names"]
