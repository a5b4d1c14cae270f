"""Node rules and unknown probabilities, in each format that can state them."""

import subprocess
import sys
from fractions import Fraction
from types import SimpleNamespace

import pytest

from tests.support.writers import as_formula
from tutor.core import catalogue
from tutor.core.draft import RuleSpec
from tutor.core.rules.median import MedianRule
from tutor.formats.labels import read_rule
from tutor.formats.literal import Atom
from tutor.formats.probabilities import read_probability
from tutor.formats.reading import read_text
from tutor.formats.sources import load
from tutor.formats.unfinished import finished
from tutor.formats.writing import lost_parts, write_text
from tutor.system.errors import TutorError

HEADER = "minimax-tutor tree 1\n"
# Each has a MAX root, over a node with the rule and the leaves 2, 9 and 4, and a leaf worth 3.
FORMS = [
    "max({}(2, 9, 4), 3)",
    "S(B {}(2 9 4) 3)",
    "S(min {}(2, 9, 4), 3)",
    "[[{}, 2, 9, 4], 3]",
    "[{}(2, 9, 4), 3]",
    "({}(2, 9, 4), 3)",
    "[{}[2, 9, 4], 3]",
    "(max ({} 2 9 4) 3)",
    '["S", ["B", "{}", 2, 9, 4], 3]',
    '{{"children": [{{"rule": "{}", "children": [2, 9, 4]}}, 3]}}',
    '{{"children": [{{"type": "min {}", "children": [2, 9, 4]}}, 3]}}',
    "S\n  B ({})\n    2\n    9\n    4\n  3",
    "S\n  B {}: 2 9 4\n  3",
    "s: [b, 3]\nb ({}): [2, 9, 4]",
    "parent,child,type\ns,b,{}\ns,3,\nb,2,\nb,9,\nb,4,",
    'digraph {{ s -> b; s -> 3; b -> 2; b -> 9; b -> 4; b [label="B {}"] }}',
    'graph TD; s --> b["{}"] & c[3]; b --> d[2] & e[9] & f[4]',
    r"\Tree [.S [.{{B {}}} 2 9 4 ] 3 ]",
    "moves(s, [b, 3]). moves(b, [2, 9, 4]). type(b, '{}').",
    HEADER + "S\n  B {} [2, 9, 4]\n  3",
    HEADER + "S\n  {} [2, 9, 4]\n  3",
    HEADER + "S\n  B min {}\n    2\n    9\n    4\n  3",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("rule", "read"), [("median", "median"), ("rank=2", "rank=2"), ("fixed=1", "fixed#1")]
)
def test_a_rule_is_read_in_each_format(form, rule, read):
    assert as_formula(load(form.format(rule)).tree) == f"max(min {read}(2, 9, 4), 3)"


def test_a_new_rule_needs_only_its_row_in_the_catalogue(monkeypatch):
    middle = type("MiddleRule", (MedianRule,), {"keyword": "middle"})
    monkeypatch.setitem(sys.modules, "middle_rule", SimpleNamespace(RULE=middle))
    monkeypatch.setitem(catalogue.NAMED_RULES, "middle", "middle_rule")
    for form in FORMS:
        document = read_text(form.format("middle"))
        for text in (write_text(document), write_text(document, "json")):
            assert as_formula(read_text(text).tree) == "max(min middle(2, 9, 4), 3)", form


@pytest.mark.slow
def test_no_rule_is_imported_for_a_tree_without_one():
    script = (
        "import sys; from tutor.formats.reading import read_text; read_text('S(X(3, 5), 2)'); "
        "sys.exit(any(name.startswith('tutor.core.rules') for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("min rank=2(3, 5, 9)", "min rank=2(3, 5, 9)"),
        ("rank2(3, 5, 9)", "max rank=2(3, 5, 9)"),
        ("Median(A, B, 3)", "max median(A, B, 3)"),
        ("fixed=E(D=3, E=4)", "max fixed#2(3, 4)"),
        ("max(median([2, 9, 4]), 3)", "max(min median(2, 9, 4), 3)"),
        ("MaxNode([MedianNode([2, 9, 4]), 3])", "max(min median(2, 9, 4), 3)"),
        ("median(median(1, 2), max(3, 4))", "max median(min median(1, 2), max(3, 4))"),
        (f'{HEADER}S fixed="go on"\n  1\n  2 move="go on"', "max fixed#2(1, 2)"),
        (f"{HEADER}S\n  B median [1, 2]\n  B", "max(min median(1, 2), min median(1, 2))"),
        # These are only names.
        ("S(fixed=3, rank=4)", "max(3, 4)"),
        ("['S', ['median', 3], ['rank', 4]]", "max(3, 4)"),
        ("S\n  median: 3\n  rank = 4", "max(3, 4)"),
        (f"{HEADER}median max\n  fixed min [1, 2]\n  median 3", "max(min(1, 2), 3)"),
    ],
)
def test_other_ways_to_write_a_rule_or_a_name_like_one(text, expected):
    assert as_formula(load(text).tree) == expected


def test_typed_text_names_a_rule_or_none():
    assert read_rule(" Median ") == RuleSpec("median")
    assert {read_rule(text) for text in ("rank=2", "rank = 2", "rank 2", "rank2")} == {
        RuleSpec("rank", "2")
    }
    assert read_rule('fixed="go on"') == read_rule("fixed=go on") == RuleSpec("fixed", "go on")
    assert read_rule("rank") == RuleSpec("rank")
    assert [read_rule(text) for text in ("", "min", "ranking", "medians")] == [None] * 4


def test_a_list_says_what_it_loses():
    assert lost_parts(load("max(median(1, 2, 3), 4)"), "list") == ["node rules"]
    assert "probabilities" in lost_parts(load("chance(p: 1, 2)"), "list")


@pytest.mark.parametrize(
    "text",
    [
        "chance(p: 10, 1-p: 2)",
        "chance(p: 10, (1 - p): 2)",
        "chance(p: 10 1−p: 2)",
        "chance(p: 10, 2)",
        "(p: 10, 1 -p: 2)",
        "S(p: D=10, 1-p: E=2)",
        f"{HEADER}S chance\n  10 p=p\n  2 p=1 - p move=lose",
        "S (chance)\n  10 p=p\n  b: 2 (p=1-p)",
        '{"type": "chance", "children": [10, 2], "probabilities": ["p", "1-p"]}',
        '{"type": "chance", "children": [{"value": 10, "p": "p"}, {"value": 2, "p": "1 - p"}]}',
        'digraph { S -> 10 [label="p"]; S -> 2 [label="1-p"] }',
        "graph TD; S[chance] -->|p| a[10]; S -->|lose p=1 - p| b[2]",
    ],
)
def test_an_unknown_probability_is_read_in_each_format(text):
    assert as_formula(load(text).tree) == "chance(p: 10, 1 - p: 2)"


def test_outcomes_on_their_parents_line_may_have_an_unknown_probability():
    tree = load("R\n  S (chance): a=10 p=p, b=2 p=1-p\n  3").tree
    assert as_formula(tree) == "max(chance(p: 10, 1 - p: 2), 3)"


@pytest.mark.parametrize(
    ("text", "slope", "offset"),
    [
        ("p", 1, 0),
        ("p/2", "1/2", 0),
        ("2p", 2, 0),
        ("0.5-p", -1, "1/2"),
        ("(1-p)/2", "-1/2", "1/2"),
        ("(1/3)p + 1/6", "1/3", "1/6"),
        ("1 - 2*(p - 0.25)", -2, "3/2"),
        ("3(1 − p)/4", "-3/4", "3/4"),
        ("-p + 1 - p", -2, 1),
    ],
)
def test_any_linear_expression_is_a_probability(text, slope, offset):
    probability = read_probability(Atom(text, 0))
    assert (probability.slope, probability.offset) == (Fraction(slope), Fraction(offset))


def test_a_letter_before_a_colon_may_still_be_a_name():
    assert as_formula(load("S(p: 3, q: 5)").tree) == "max(3, 5)"
    named = load("chance(p: 3, q: 5)")
    assert as_formula(named.tree) == "chance(3, 5)" and "1-p" in named.notes[0]
    moves = load('digraph { S [label=chance]; S -> 1 [label="H"]; S -> 2 [label="T"] }').tree
    assert (moves.move(1), moves.move(2)) == ("H", "T") and not moves.has_unknowns


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max(rank=4(1, 2, 3), 5)", "column 5: .*from 1 to 3"),
        ("max(rank(1, 2), 5)", "column 5: Write rank=K"),
        ("fixed=Q(1, 2)", "no child called 'Q'"),
        ("median rank=1(1, 2)", "column 8: A node can have only one rule"),
        (f"{HEADER}S medain [1, 2]", "line 2, column 3: .*Did you mean median"),
        (f"{HEADER}S chance median [1, 2]", "line 2, .*chance node"),
        (f"{HEADER}S\n  B median 3", "line 3, .*no children"),
        ('{"rule": "medain", "children": [1, 2]}', "column 10: .*Did you mean median"),
        ("chance(p*p: 1, 2)", "column 8: .*not linear"),
        ("chance(1/p: 1, 2)", "column 8: .*not linear"),
        ("chance(p^2: 1, 2)", "column 8: .*not a probability"),
        ("chance(p/0: 1, 2)", "column 8: .*divides by zero"),
        ("chance(p+q: 1, 2)", "column 8: .*only one letter"),
        ("chance(p/2: 1, q/2: 1, 2)", "column 1: .*only one letter"),
        ("chance(p: 1, p: 2)", "sum to 2p, not 1"),
        ("S (chance)\n  p: 10\n  1-p: 2", "line 2, .*seem to be probabilities"),
        ('{"type": "chance", "children": [{"value": 1, "weight": "p"}, 2]}', "a probability"),
    ],
)
def test_a_rule_or_a_probability_that_makes_no_sense_is_refused(text, message):
    with pytest.raises(TutorError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("[[5, A], [B", "max(min(5, A), min(B))"),
        ("A B 3 9", "max(min(A, B), min(3, 9))"),
        ("max(3, med", "max(3, ?)"),
        ("max(median", "max(min median(?))"),
        ("min rank=3", "min rank=3(?, ?, ?)"),
        ("max(rank=3(min(1, 2), 4", "max(min rank=3(min(1, 2), 4, ?))"),
        ("fixed=E(3", "max fixed#2(3, ?)"),
        ("chance(p: 10", "chance(p: 10, 1 - p: ?)"),
        ("chance(p: 10, 1-", "chance(p: 10, 1 - p: ?)"),
    ],
)
def test_a_half_typed_text_is_finished(typed, expected):
    assert as_formula(read_text(finished(typed)).tree) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[[V1,V2],[V3,V4]]",
        "S(X(5,A),Y(B,9))",
        "max(median(2,A,4),rank=3(1,2,3),fixed=E(D=1,E=2))",
        "max(chance(p: 10, 1-p: 2), 5)",
        "chance(p/2: 1, (1 - p): 2, p/2: 3)",
    ],
)
def test_there_is_a_tree_at_every_key(text):
    for length in range(1, len(text) + 1):
        assert len(read_text(finished(text[:length])).tree) > 1
