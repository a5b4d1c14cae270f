"""Every line and token goes into the tree, is a comment, or is reported."""

import re
from random import Random

import pytest

from tests.formats.test_reading import SAMPLES, as_lists
from tests.support.mutation import mutations
from tests.support.sampling import sampled
from tests.support.writers import WRITERS, random_lists, with_names
from tutor.api import solve
from tutor.formats.reading import read_text
from tutor.formats.sources import read_pasted
from tutor.formats.writing import write_text
from tutor.system.errors import TutorError

TEXTS = {
    **{
        format_name: write(with_names(random_lists(Random(1), 2)))
        for format_name, write in WRITERS.items()
    },
    **{format_name: text for format_name, text in SAMPLES.items() if format_name != "cs188"},
}
STRAY_WORDS = ["7357", "zq7357", "zq 7357", "[7357]", "7357,", "zq: 7357", "#ZQ!,7357"]


def read_or_none(text):
    """Return the document in the text, or None if it gives a clear error."""
    try:
        return read_text(text)
    except TutorError as error:
        assert len(str(error)) > 15 and "\x1b" not in str(error)
        return None


@pytest.mark.parametrize("format_name", sampled(TEXTS, every=4))
def test_nothing_that_is_added_goes_unmentioned(format_name):
    text, random = TEXTS[format_name], Random(format_name)
    usual_notes = [re.sub(r"\d", "", note) for note in read_text(text).notes]
    gaps = [gap.start() for gap in re.finditer(r"\A|\s|\Z|(?<=[,;\[(])", text)]
    for _ in range(150):
        offset, stray_word = random.choice(gaps), random.choice(STRAY_WORDS)
        changed = (
            text[:offset]
            + random.choice([" {} ", "\n{}\n", "\n  {}\n"]).format(stray_word)
            + text[offset:]
        )
        line = changed[: changed.index(stray_word, offset)].rpartition("\n")[2]
        is_comment = (
            "%" in line or "```" in line or (format_name.startswith("lisp") and ";" in line)
        )
        is_comment |= stray_word[0] == "#" and bool(re.search(r"[a-z]\(|[nx]\{|graph|tutor", text))
        is_comment |= bool(re.fullmatch(r"(di)?graph\s*", text[:offset]))  # it names the graph
        if (document := read_or_none(changed)) and not is_comment:
            is_new_note = any(re.sub(r"\d", "", note) not in usual_notes for note in document.notes)
            is_passed_over = any(
                re.search("not run|Only the labels", note) for note in document.notes
            )
            assert "7357" in write_text(document) or is_new_note or is_passed_over, changed


@pytest.mark.parametrize("format_name", sampled(WRITERS, every=4))
def test_a_typing_error_gives_a_tree_or_a_clear_error(format_name):
    documents = list(map(read_or_none, mutations(TEXTS[format_name], 200)))
    assert any(documents) and not all(documents)


@pytest.mark.parametrize(
    "title", sampled(["Homework 3", "Q1: Minimax", "2026 final exam", "CS 188, Fall 2026"], every=2)
)
@pytest.mark.parametrize("format_name", TEXTS)
def test_a_title_changes_nothing_and_is_reported(format_name, title):
    document = read_text(f"{title}\n{TEXTS[format_name]}")
    assert as_lists(document.tree) == as_lists(read_text(TEXTS[format_name]).tree)
    assert f"Line 1, '{title}', is read as a title" in document.notes[0]


@pytest.mark.parametrize(
    ("text", "value", "note", "followed", "meant"),
    [
        ("[11, 4, 7, 16, 2, 9, 20, 1]", 20, "add --branching 2,", "{} --branching 2", 11),
        ("leaf_nodes = [5, 12, 9, 3, 14, 2]", 14, "--branching 3,2.", "{} --branching 3,2", 5),
        ("11 4 7 16 2 9 20 1", 11, "--branching 8 for one move", "{} --branching 8", 20),
        ("R\n  3\n  5\n  2\n  9", 9, "add --branching 2.", "{} --branching 2", 3),
        ("3 5 1 4\n2 9 6 7", 7, "add --branching 2,4.", "{} --branching 2,4", 2),
        ("1 6\n-9 4 -1 12 3 0", 4, "If line 1 is a header", "-9 4 -1 12 3 0 --branching 6", 12),
        ("(((14)(6))((8)(11)))", 8, "as in [[14, 6], [8, 11]]", "[[14, 6], [8, 11]]", 8),
        ("(A 0 (B 0 14 6) (C 0 8 11))", 0, "None in its place", "(A None (B None 14 6) (C None 8 11))", 8),
        ("[9, [[9, [14, 6]], [9, [8, 11]]]]", 9, "None in its", "[None, [[None, [14, 6]], [None, [8, 11]]]]", 8),
        ('[{"children": [3, 5]}, {"children": [2]}]', 3, "several trees", '{"children": [3, 5]}', 5),
        ("[['A', 3, 5], ['A', 2, 9]]", 3, "several trees", "['A', 3, 5]", 5),
        ("[[(4, 1), (2, 6)], [(7, 3), (5, 2)]]", 5, "utilities", "[[4, 2], [7, 5]]", 5),
        ("{'A': ['B', 'C'], 'B': (4, 1), 'C': (2, 6)}", 2, "utilities", "[4, 2]", 4),
        ("3,5;1.200;-2;9", 1.2, "write 1200", "3,5;1200;-2;9", 3.5),
        ("[1,200, 5]", 200, "write 1200", "[1200, 5]", 1200),
        ("7 12 8 9   2 4 16 20", 9, "--branching 2,4.", "{} --branching 2,4", 7),
        ("1\t3\n2\t5\n3\t2\n4\t9", 3, "first column only numbers", "3\n5\n2\n9", 3),
        ("R\n  a: 0,5\n  b: 1,5", 1, "write 2.5", "R\n  a: 0.5\n  b: 1.5", 1.5),
        ("R\n  S\n    1 200\n  T\n    900", 900, "1200", "R\n  S\n    1200\n  T\n    900", 1200),
        ("MAX\n  3 5\n  2 9", 9, "a name and a colon", "MAX\n  B: 3 5\n  C: 2 9", 3),
        ("[0, [0, 3, 5], [0, 2, 9]]", 0, "own value, delete it", "[[3, 5], [2, 9]]", 3),
        ("(3 (3 3 5) (2 2 9))", 3, "own value, delete it", "((3 5) (2 9))", 3),
        ("chance(0.5, 1, 0)", 0.5, "probabilities", "B chance\n  1 p=0.75\n  0 p=0.25", 0.75),
        ("[[1, 0.5], [0, 0.5]]", 0.5, "probabilities", "B chance\n  1 p=0.5\n  0 p=0.5", 0.5),
        ("[[0.4, 0.7], [0.6, 0.9]]", 0.6, "probabilities", "B chance\n  0.7 p=0.4\n  0.9 p=0.6", 0.82),
        ("# I think that MIN goes first\n[3, 5]", 5, "add --root min", "{} --root min", 3),
        ("Me(You(Tip(3), Tip(5)), You(Tip(2), Tip(9)))", 3, "add --root min", "{} --root min", 5),
        ("R\n  max_gain\n    3\n    5\n  2", 3, "name only", "R\n  max_gain max\n    3\n    5\n  2", 5),
        ("# expectimax\n[[3, 5], 1]", 3, "[chance, 3, 5]", "[[chance, 3, 5], 1]", 4),
        ("Opponent\n  B: 3\n  C: 5", 5, "add --root min", "{} --root min", 3),
        ("[[0,1,0],[0,2,3],[1,3,4],[1,4,5]]", 1, "parent,child,value", "parent,child,value\n0,1,0\n0,2,3\n1,3,4\n1,4,5", 4),
        ('{"player": 2, "children": [3, 5]}', 5, "add --root min", "{} --root min", 3),
        ("import x\na = [[1, 2], [3, 4]]\nb = [[9], 5]", 3, "'b' (line 3)", "b = [[9], 5]", 9),
    ],
)  # fmt: skip
def test_a_second_meaning_gets_a_note_whose_advice_works(text, value, note, followed, meant):
    assert solve(text)["value"] == value and note in " ".join(read_text(text).notes)
    assert solve(write_text(read_pasted(followed.replace("{}", text))))["value"] == meant


@pytest.mark.parametrize(
    "text",
    ["# MAX first, then MIN\n[[3, 5],  # a MIN node\n [2, 9]]", "[5, [1, 2, 3], [7, 5, 9]]",
     "[[3,5],[2,9]]", "((3, 5), (2, 9))", "[2,[2,2]]", "[5,[[2,[3,9]]]]", "[[10],[10,0]]", "[1,2,3]",
     "[[100,200], [300,400]]", "[[3,5], #MIN\n[2,9]] #TODO", *map(SAMPLES.get, ["named", "lines", "json"])],
)  # fmt: skip
def test_plain_text_gets_no_note(text):
    assert not read_text(text).notes


@pytest.mark.parametrize(
    "text", ["2 2\n3 5 2 9", "8\n1\n2\n3\n4\n5\n6\n7\n8", "3 12 8\n2 4\n14 5 2 1"]
)
def test_an_error_advises_no_shape_that_would_hide_a_header(text):
    with pytest.raises(TutorError, match="header") as error:
        read_text(text)
    assert not re.search(r"--branching \d", str(error.value))


def test_branching_by_level():
    for branching in ("3,2,2", [3, 2, 2], "3x2x2"):
        assert solve("5 12 9 3 14 2 6 1 10 8 7 13", branching=branching)["value"] == 10
    with pytest.raises(TutorError, match="needs 6 leaves, but there are 4"):
        solve("1 2 3 4", branching="3,2")
    with pytest.raises(TutorError, match="a list like 3,2,2"):
        solve("1 2 3 4", branching="two")
    assert solve("(min 3 5 2 9)", branching=2)["value"] == 5
    assert "--branching is ignored" in read_text(SAMPLES["tree"], "", (2,)).notes[0]


def test_advice_that_was_followed_is_not_given_again():
    assert not read_pasted("# I think that MIN goes first\n[3, 5] --root min").notes
    assert not read_pasted("3,12,8\n2,4,6\n14,5,2 --branching 3,3").notes


@pytest.mark.parametrize(
    "text",
    [
        "[[1, 0.5], [0, 0.5]]",
        "[(4, 1), (2, 6)]",
        "[[0, 1], [0, 2], [1, 3], [1, 4]]",
        "R\n  a: 0,5\n  b: 1,5",
    ],
)
def test_a_note_on_groups_of_leaves_goes_when_they_become_utilities(text):
    assert read_pasted(text).notes
    assert not read_pasted(f"{text} --algorithm maxn").notes
