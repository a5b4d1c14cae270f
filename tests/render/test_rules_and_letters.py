"""Pictures of node rules, letters, an unknown probability and transformed leaves."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from tutor.core import catalogue, editing
from tutor.core.draft import RuleSpec
from tutor.core.frame import Frame
from tutor.core.node_rules import CollectingRule
from tutor.core.run import record_trace, unsearched_frame
from tutor.formats.options import open_source
from tutor.render.figures.export import BLANK, SOLVED, export
from tutor.render.figures.figure import NodeShape
from tutor.render.figures.sheet_layout import sheet_figure
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.glyphs import ASCII, UNICODE, Line
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.outline import outline
from tutor.render.terminal.styles.miniature import draw_miniature
from tutor.render.terminal.view import draw_tree

RULES = ["median", "MIN rank=2", "fixed=L"]
UNKNOWN_PROBABILITY = "max(5, chance(p: 10, 1-p: 2))"
# The width, the height, whether it is folded, and whether it is a poster.
VIEWS = [
    (80, 11, 0, 0),
    (56, 9, 0, 0),
    (120, 14, 0, 0),
    (160, 30, 0, 0),
    (80, 11, 1, 0),
    (200, 40, 0, 1),
]


def with_rules():
    document = open_source("[[2,9,4],[7,1,5],[3,8,6]]", {})
    tree = document.tree
    for node, rule in enumerate(
        [RuleSpec("median"), RuleSpec("rank", "2"), RuleSpec("fixed", "L")], 1
    ):
        tree = editing.with_kind(tree, node, rule)
    return document._replace(tree=tree)


def frames(document):
    trace = record_trace(document.tree, document.settings)
    yield unsearched_frame(document.tree, document.settings)
    yield from (Frame.at(trace, index) for index in range(len(trace)))


def drawn(frame, view, glyphs=UNICODE, **highlights):
    width, height, is_folded, is_poster = view
    canvas = Canvas(width, height, glyphs)
    draw_tree(canvas, frame, Highlights(is_poster=bool(is_poster), **highlights), bool(is_folded))
    return "\n".join(canvas.lines())


def texts_in(svg):
    return [
        text.text for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    ]


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII])
@pytest.mark.parametrize("view", VIEWS)
def test_every_rule_is_on_show_at_every_step(view, glyphs):
    for frame in frames(with_rules()):
        picture = drawn(frame, view, glyphs)
        assert all(rule in picture for rule in RULES), picture


def test_a_miniature_an_outline_and_a_sheet_state_the_rules():
    start, *_, last = frames(with_rules())
    miniature = "\n".join(draw_miniature(last, 40, 8, UNICODE).lines())
    assert "median ◆" in miniature
    assert "fixed=L ▼" in miniature
    assert list(outline(start))[1:] == [
        "B: median. 3 children: E = 2, F = 9 and G = 4.",
        "C: MIN rank=2. 3 children: H = 7, I = 1 and J = 5.",
        "D: MIN fixed=L. 3 children: K = 3 (never played), L = 8 and M = 6 (never played).",
    ]
    nodes = sheet_figure(start, {}).nodes
    assert [node.note for node in nodes[1:4]] == RULES
    assert [node.name for node in nodes if node.shape is NodeShape.DIAMOND] == ["B", "C"]
    assert [node.name for node in nodes if node.edge.line is Line.NEVER_PLAYED] == ["K", "M"]


@pytest.mark.parametrize("file_format", ["text", "svg", "tikz", "dot"])
@pytest.mark.parametrize("step", [BLANK, 5, SOLVED])
def test_every_figure_states_the_rules(file_format, step):
    figure = export(with_rules(), file_format, step).replace("{=}", "=")
    assert all(rule in figure for rule in RULES)


class Largest(CollectingRule):
    keyword = function = "largest"
    name = "LARGEST"
    summary = definition = decider = result_noun = "the largest"

    def value_of(self, values):
        return max(values)

    def describe_result(self, values):
        return "it is the largest"


RULE = Largest


def test_a_new_rule_is_drawn_without_a_change_to_any_view(monkeypatch):
    monkeypatch.setitem(catalogue.NAMED_RULES, "largest", __name__)
    document = open_source("[[2,9],[7,1]]", {})
    document = document._replace(tree=editing.with_kind(document.tree, 1, RuleSpec("largest")))
    assert "largest ◆B 9" in export(document, "text", SOLVED)
    assert "largest" in texts_in(export(document, "svg", BLANK))


@pytest.mark.parametrize("view", VIEWS)
def test_an_unknown_probability_is_drawn_before_it_has_a_value(view):
    start, *_, last = frames(open_source(UNKNOWN_PROBABILITY, {"let": "p=0.9"}))
    assert "1 - p" in drawn(start, view, opened=2)
    assert "1 - p (0.1)" in drawn(last, view, opened=2)


def test_a_blank_figure_gives_nothing_away():
    def blank_texts(source, **options):
        return set(texts_in(export(open_source(source, options), "svg", BLANK, with_caption=False)))

    assert blank_texts("[[V1,V2],[V3,V4]]") == {"MAX", "MIN", *"ABC", "V1", "V2", "V3", "V4"}
    assert blank_texts(UNKNOWN_PROBABILITY) == {"MAX", "CHANCE", *"ABCDE52p", "10", "1 - p"}
    assert blank_texts("[3,5]", transform="u*u") == {"MAX", *"ABC35"}
    text = export(open_source("[[V1,V2],[V3,V4]]", {}), "text", BLANK)
    text += export(open_source(UNKNOWN_PROBABILITY, {}), "text", BLANK)
    text += export(open_source("[3,5]", {"transform": "u*u"}), "text", BLANK, with_caption=False)
    assert not re.search(r"=|\(|never|sometimes|was|25", text)


@pytest.mark.parametrize("view", VIEWS[:4])
def test_leaves_have_their_small_print_except_during_a_question(view):
    *_, last = frames(open_source("[[V1,V2],[V3,V4]]", {}))
    picture = drawn(last, view)
    assert (picture.count("never"), picture.count("sometimes")) == (3, 1)
    assert picture.count("V2") == 1
    assert "sometimes" not in drawn(last, view, asked=1)
    *_, last = frames(open_source("[[3,5],[2,9]]", {"transform": "u*u"}))
    assert all(f"was {old}" in drawn(last, view) for old in (3, 5, 2, 9))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_the_figures_compile(tmp_path):
    documents = [
        with_rules(),
        open_source("[[V1,V2],[V3,V4]]", {}),
        open_source(UNKNOWN_PROBABILITY, {}),
    ]
    for document in documents:
        (tmp_path / "figure.tex").write_text(export(document, "tikz", SOLVED), encoding="utf-8")
        command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "figure.tex"]
        assert (
            subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 0
        )
