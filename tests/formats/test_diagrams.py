"""DOT and Mermaid. The DOT parser is compared with Graphviz's own."""

import json
import shutil
import subprocess
from random import Random

import pytest

from tests.formats.test_reading import as_lists
from tests.support.sampling import sampled
from tutor.api import solve
from tutor.formats.readers.dot_syntax import parse_dot
from tutor.formats.reading import read_text
from tutor.system.errors import SourceError, TutorError

SQUARE = [[3, 5], [2, 9]]
DOT_TEXTS = [
    "digraph { a -> b, c; b -> 3, 5; c -> 2, 9 }",
    "digraph { a -> {b c}; b -> {d; e}; c -> 2, 9; d [label=3; color=red]; e [color=red][label=5,] }",
    'DiGraph "my tree" { Node [label=5]; e; NODE [label="\\N"]; a -> b -> 3; b -> e; a -> c -> 2, 9 }',
    'digraph { a:s -> b:p:n; a:"x y" -> c; b -> 3:n, 5; c -> subgraph s { 2 9 } }',
    "digraph { a -> b, c; b -> d, e; c -> 2, 9; d [label=<<b>3</b>>] "
    "e [label=<<table><tr><td>E</td><td>5</td></tr></table>>] }",
    "/* a */ digraph /* b */ g // c\n{\n# 1 -> 2\na -> /* -> 7 */ b, c // -> 8\nb -> 3, 5 c -> 2, 9 }",
    'digraph { "a" + "1" -> b, c; b -> d, 5; c -> 2, 9; d [label="D: " + "3"]; "a\\\n1" [color=red] }',
    "strict graph 1 { a -- b -- 3; a -- b -- 5; a -- c; c -- {2 9} }",
    "digraph { subgraph s { 3 } subgraph s { 5 } a -> b, c; b -> subgraph s {} c -> 2, 9 }",
    'digraph { rankdir=LR; graph [label="T"]; é -> "b \\"1\\"" -> 3, 5; é -> c->2; c->9.0 }',
    "digraph { edge [style=invis]; b -> c; { edge [style=solid]; { a -> b, c; b -> 3, 5; c -> 2, 9 } } }",
]
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


@pytest.mark.parametrize("text", DOT_TEXTS)
def test_all_of_dots_syntax_is_read(text):
    assert as_lists(read_text(text).tree) == SQUARE


def as_we_parse(text):
    """Return the nodes and edges with their `tag` attributes, or None if the text is refused."""
    try:
        (diagram,) = parse_dot(text, 0)
    except SourceError:
        return None
    nodes = {name: attributes.get("tag", "") for name, attributes in diagram.nodes.items()}
    return nodes, sorted(
        (tail, head, attributes.get("tag", "")) for tail, head, attributes in diagram.edges
    )


def as_graphviz_parses(text):
    result = subprocess.run(["dot", "-Tdot_json"], input=text.encode(), capture_output=True)
    if result.returncode:
        return None
    graph = json.loads(result.stdout)
    objects = graph.get("objects", [])
    nodes = {node["name"]: node.get("tag", "") for node in objects[graph["_subgraph_cnt"] :]}
    edges = [
        (objects[edge["tail"]]["name"], objects[edge["head"]]["name"], edge.get("tag", ""))
        for edge in graph.get("edges", [])
    ]
    return nodes, sorted(edges)


def random_statements(random, depth=0):
    def name():
        return random.choice(["a", "b", "c1", '"a"', '"d e"', "-2", ".5", '"c" + "1"', "<f>", "é"])

    def attributes():
        tag = f"tag={name()}"
        return random.choice(
            [f"[{tag}]", f"[x=1; {tag},]", f"[x=1 y=2][{tag}]", f"[/**/{tag}]", "[]"]
        )

    def endpoint():
        if depth < 2 and random.random() < 0.25:
            opening = random.choice(["{", "subgraph {"])
            return f"{opening} {random_statements(random, depth + 1)} }}"
        ports = ["", "", ":n", ":p:sw"]
        return ", ".join(name() + random.choice(ports) for _ in range(random.randint(1, 2)))

    def statement():
        if random.random() < 0.25:
            return random.choice([f"node {attributes()}", f"edge {attributes()}", "x = 1"])
        chain = " -> ".join(endpoint() for _ in range(random.randint(1, 3)))
        return f"{chain} {random.choice(['', attributes()])}"

    ends = [";", "\n", " // -> b\n"]
    return " ".join(statement() + random.choice(ends) for _ in range(random.randint(1, 3)))


@needs_dot
@pytest.mark.parametrize("text", DOT_TEXTS)
def test_graphviz_finds_the_same_nodes_and_edges(text):
    assert as_we_parse(text) == as_graphviz_parses(text) is not None


@needs_dot
@pytest.mark.parametrize("seed", sampled(range(300), every=15))
def test_graphviz_agrees_on_generated_dot(seed):
    random = Random(seed)
    text = f"{random.choice(['', 'strict'])} digraph {{ {random_statements(random)} }}"
    assert as_we_parse(text) == as_graphviz_parses(text) is not None, text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("digraph {\na -> b [label] }", r"line 2, column 14: .*'=' is needed here, not ']'"),
        ('digraph {\na -> b [label="3] }', r"line 2, column 15: .*quote is never closed"),
        ("digraph {\na -> b [label=<<b>3] }", r"line 2, column 15: .*never closed"),
        ("digraph {\na -> node }", r"line 2, column 6: .*a node is needed here, not 'node'"),
        ("digraph {\na -> 3", r"line 2, column 7: .*'}' is needed at the end"),
        ("graph TD\na --> b[3", r"line 2, .*Mermaid.*ends with ']'"),
        ("graph TD\na -> b[3]", r"line 2, column 3: .*a link such as -->"),
        ("graph TD\na --> b[3] -->", r"line 2, .*a node is needed"),
        ("graph TD\nsubgraph s\na --> b[3]", r"'end' of a subgraph"),
        ("graph TD\na --> b\na --> c[3]", r"line 2, column 7: .*'b' has no children"),
    ],
)
def test_a_fault_is_given_with_its_place(text, message):
    with pytest.raises(TutorError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "graph TD; a-->b; a-->c; b-->3; b-->5; c-->2; c-->9",
        "flowchart LR\na --> b & c\nb --> d([3]) & e[[5]]\nc --- f{{2}} & g>9]",
        "graph\na ==> b -.-> d[(3)]\nb -- go --> e{5}\na -. x .-> c --x f(((2)))\nc -->|y| g[/9/]",
        'graph TD\na-->b-->d["D<br/>3"]\nb-->e("`**5**`")\na-->c\nc-->f["F (2)"]\nc-->g@{ label: "9" }',
        "%%{init: {'theme': 'dark'}}%%\ngraph TD\n%% a --> 7\na --> b & c\nb --> 3 & 5\nc --> 2 & 9\n"
        "classDef cut fill:#f99,stroke:#333;\nclass c cut\nstyle a fill:#fff\nlinkStyle 0 stroke:red\nb ~~~ c",
        "---\ntitle: Week 3\n---\nflowchart TB\na --> b & c\nsubgraph s [Replies]\ndirection LR\n"
        "b --> 3 & 5\nc --> 2 & 9\nend",
        "# Week 3\n\nSolve this.\n\n```mermaid\ngraph TD\na --> b & c\nb --> 3 & 5\nc --> 2 & 9\n```\n\nWhy?",
    ],
)  # fmt: skip
def test_all_of_mermaids_flowchart_syntax_is_read(text):
    assert as_lists(read_text(text).tree) == SQUARE and solve(text)["value"] == 3


@pytest.mark.parametrize(
    "players",
    [
        "a((MIN))",
        "a:::minNode",
        "class a minimizer",
        "a[\\A/]; b[/B\\]; c[/C\\]",
        "a@{ shape: flip-tri }; b@{ shape: tri }; c@{ shape: tri }",
        "subgraph MIN\na\nend",
    ],
)
def test_mermaid_may_say_that_min_moves_first(players):
    assert solve(f"graph TD\na --> b & c\nb --> 3 & 5\nc --> 2 & 9\n{players}")["value"] == 5
