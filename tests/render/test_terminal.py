"""Drawing a frame as cells: the canvas, the choice of a node style, and the panel."""

import pytest

from tutor.core.frame import Frame
from tutor.core.panels import CallStack, NumberLine, find_panel
from tutor.core.run import record_trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.formats.sources import load
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.large_board import CellValue
from tutor.render.terminal.number_line import draw_number_line
from tutor.render.terminal.panel import StepPanel
from tutor.render.terminal.prose import coloured
from tutor.render.terminal.styles.board import BoardNodeStyle
from tutor.render.terminal.styles.cards import BoxStyle, CardStyle, PosterStyle
from tutor.render.terminal.styles.counts import CountsStyle
from tutor.render.terminal.styles.label import LabelStyle
from tutor.render.terminal.view import choose_style, draw_tree
from tutor.render.terminal.working_pane import draw_working


def frames_of(source, **options):
    document = load(source).with_overrides(options)
    trace = record_trace(document.tree, document.settings)
    return [Frame.at(trace, index) for index in range(len(trace))]


def draw(frame, size, highlights=None, folded=False, glyphs=UNICODE):
    canvas = Canvas(*size, glyphs)
    draw_tree(canvas, frame, highlights or Highlights(), folded)
    return canvas


def panel_title(frame):
    canvas = Canvas(100, 12, UNICODE)
    StepPanel().draw(canvas, frame, frame.presenter.narration(), NO_NODE)
    return canvas.lines()[0]


def test_half_of_a_wide_character_is_never_left_on_a_canvas():
    canvas = Canvas(5, 2, UNICODE)
    canvas.put(0, 0, "漢字")
    canvas.put(1, 0, "x")
    canvas.put(-1, 1, "漢字漢字")
    assert canvas.lines() == [" x字", " 字漢"]


def test_text_is_cut_only_between_words():
    canvas = Canvas(20, 1, UNICODE)
    canvas.write(0, 0, canvas.fitted([("v = ", Style.PLAIN), ("12345", Style.STRONG)], 7))
    assert canvas.lines() == ["v = …"]


STYLES = [
    ("worked-example", (80, 14), False, LabelStyle),
    ("deep-cut", (140, 20), False, BoxStyle),
    ("worked-example", (160, 34), False, CardStyle),
    ("worked-example", (200, 44), True, PosterStyle),
    ("tictactoe-endgame", (160, 34), False, BoardNodeStyle),
    ("aima-mcts", (120, 24), False, CountsStyle),
]


@pytest.mark.parametrize(("source", "size", "is_poster", "style"), STYLES)
def test_each_style_is_chosen_and_its_nodes_can_be_clicked(source, size, is_poster, style):
    frame = frames_of(source)[-1]
    highlights = Highlights(is_poster=is_poster)
    assert type(choose_style(Canvas(*size, UNICODE), frame, highlights, folded=False)) is style
    clickable = {target.number for target in draw(frame, size, highlights).targets}
    assert clickable >= {ROOT, *frame.move_order.drawn_children(ROOT)}
    assert "".join(draw(frame, size, highlights, glyphs=ASCII).lines()).isascii()


def test_a_folded_step_looks_the_same_whichever_steps_were_drawn_before():
    def picture(frame):
        canvas = draw(frame, (80, 7), folded=True)
        return canvas.rows, canvas.styles

    tree = "[[[[3,5],[2,9]],[[0,7],[1,4]]],[[[6,8],[2,3]],[[5,1],[9,0]]]]"
    in_order = [picture(frame) for frame in frames_of(tree, algorithm="alphabeta")]
    for index, expected in enumerate(in_order):
        assert picture(frames_of(tree, algorithm="alphabeta")[index]) == expected


def test_a_growing_tree_can_be_folded_open_at_a_node_without_children():
    frame = frames_of("tictactoe-mcts", iterations=3)[-1]
    child = frame.move_order.children_from_left(ROOT)[0]
    assert any(draw(frame, (80, 12), Highlights(opened=child), folded=True).lines())


def test_a_summary_table_is_in_front_only_while_it_is_in_use():
    for frame in frames_of("deepening"):
        is_between_passes = frame.current == NO_NODE or frame.shows_result
        assert ("[Passes]" in panel_title(frame)) == is_between_passes


def test_the_narration_of_a_cut_and_of_the_result_is_coloured():
    frames = frames_of("worked-example", algorithm="alphabeta")
    lines = [line for frame in frames for line in frame.presenter.narration().working]
    styles = {style for line in lines for _, style in coloured(line)}
    assert styles >= {Style.MAX, Style.MIN, Style.ERROR, Style.BEST}


def test_a_mark_does_not_move_a_narrow_window_on_the_number_line():
    def window_column(mark):
        canvas = Canvas(60, 2, UNICODE)
        window = NumberLine(899, 900, is_closed=False, mark=mark)
        draw_number_line(canvas, Box(0, 0, 60, 2), load("[0, 1000]").tree, window)
        return canvas.lines()[0].index("┣")

    assert window_column(mark=(0, "α")) == window_column(mark=None)


def test_a_move_s_value_is_abbreviated_but_a_number_is_never_cut():
    loses = CellValue("loses", Style.ERROR, ("loss", "L"))
    assert [loses.shortened(width) for width in (7, 5, 3)] == ["loses", "loss", "L"]
    assert [CellValue("+120", Style.PLAIN).shortened(width) for width in (4, 3)] == ["+120", ""]


@pytest.mark.parametrize("source", ["aima-mcts", "worked-example", "[[3,-5],[-2,6]]"])
def test_a_small_tree_fills_a_large_window(source):
    lines = draw(frames_of(source)[0], (200, 37)).lines()
    assert sum(not line.strip() for line in lines) <= 7


@pytest.mark.parametrize(
    ("source", "glyphs", "expected"),
    [
        ("chance", UNICODE, "B = 0.5×3 + 0.5×4 = 3.5"),
        ("chance", ASCII, "B = 0.5*3 + 0.5*4 = 3.5"),
        ("three-players", UNICODE, "A = best of ([1],2,6) and ([0],5,2) = (1,2,6)"),
    ],
)
def test_the_working_pane_shows_a_sum_once_its_node_has_returned(source, glyphs, expected):
    def pane_text(frame):
        canvas = Canvas(50, 20, glyphs)
        call_stack = find_panel(frame.presenter.panels(), CallStack)
        draw_working(canvas, Box(0, 0, 50, 19), frame, call_stack, scroll=0, shows_key=False)
        return "\n".join(canvas.lines())

    frames = frames_of(source)
    assert expected in pane_text(frames[-1])
    assert " = " not in pane_text(frames[2])
