"""The tree on a printed sheet."""

import json
from xml.etree import ElementTree

from tutor.core.tree import NO_NODE, ROOT
from tutor.formats.sources import load
from tutor.render.figures.export import BLANK, frame_at
from tutor.render.figures.export_layout import ExportLayout
from tutor.render.figures.sheet_layout import PAGE_WIDTH, sheet_figure
from tutor.render.figures.sheet_svg import Correction, FigureAnswers, as_sheet_svg
from tutor.render.terminal.highlights import EDGE, VALUE

NO_ANSWERS = FigureAnswers(texts={}, struck=(), skipped=(), best=NO_NODE, corrections={})


def texts_on_sheet(source, answers=NO_ANSWERS):
    figure = sheet_figure(frame_at(load(source), BLANK), {ROOT: ("α", "β", VALUE)})
    svg = ElementTree.fromstring(as_sheet_svg(figure, answers))
    return {element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")}


def test_a_sheet_shows_the_nodes_of_a_blank_figure_across_the_page_with_blanks():
    def contents(figure):
        return [(node.parent, node.shape, node.name, node.value) for node in figure.nodes]

    frame = frame_at(load("chance"), BLANK)
    exported = ExportLayout(frame).figure()
    on_sheet = sheet_figure(frame, {ROOT: (VALUE,)})
    assert contents(on_sheet) == contents(exported)
    assert on_sheet.width == PAGE_WIDTH
    assert [node.number for node in on_sheet.nodes if node.blanks] == [ROOT]
    assert not any(node.blanks for node in exported.nodes)


def test_names_moves_answers_and_corrections_stay_text():
    tree = {"name": "<a>&amp;", "children": [{"move": '"</svg>', "value": 1}, {"value": 2}]}
    answers = NO_ANSWERS._replace(
        texts={(ROOT, VALUE): "<b>", (ROOT, "α"): "]]>&"},
        corrections={(1, EDGE): Correction("<i>", "red")},
    )
    assert {"<a>&amp;", '"</svg>', "<b>", "]]>&", "<i>"} <= texts_on_sheet(
        json.dumps(tree), answers
    )


def test_a_move_that_looks_like_a_probability_is_printed_whole():
    tree = {"children": [{"move": "step=1", "value": 1}, {"move": "step=2", "value": 2}]}
    assert {"step=1", "step=2"} <= texts_on_sheet(json.dumps(tree))
