"""A sheet's figure as SVG, with any answers in its blanks and any corrections beside them."""

from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tutor.render.figures.figure import Figure, FigureNode, NodeShape
from tutor.render.figures.sheet_layout import (
    ALPHA_BLANK,
    WINDOW_BOX_HEIGHT,
    WINDOW_BOX_WIDTH,
    name_offset,
    text_width,
)
from tutor.render.figures.svg_markup import (
    Attributes,
    board_group,
    board_rectangle,
    container,
    document,
    element,
)
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import EDGE, VALUE

_FONTS = "Libertinus Serif, Times New Roman, Liberation Serif, serif"
_PEN_BLUE = "#1746a2"
_MAX_ANSWER_LENGTH = 16
_MIN_FONT_SIZE = 6.5

_SOLID: Attributes = {"stroke": "black", "stroke_width": 0.8}
_SKIPPED: Attributes = {"stroke": "#888", "stroke_width": 0.8, "stroke_dasharray": "2.5 2"}
_NEVER_PLAYED: Attributes = {"stroke": "#555", "stroke_width": 0.8, "stroke_dasharray": "0.8 2"}
_CHOSEN: Attributes = {"stroke": _PEN_BLUE, "stroke_width": 2.4}


class Correction(NamedTuple):
    """A marker's sign beside an answer, such as a tick, and the colour of them both."""

    sign: str
    colour: str


_UNMARKED = Correction("", _PEN_BLUE)


class FigureAnswers(NamedTuple):
    """What is written on a figure. The key of an answer is its node, and its blank or EDGE."""

    texts: Mapping[tuple[int, str], str]
    struck: Container[int]  # the edges down to these nodes are crossed out
    skipped: Container[int]  # those nodes, and all below them
    best: int  # the child of the root that is chosen, or NO_NODE
    corrections: Mapping[tuple[int, str], Correction]


def as_sheet_svg(figure: Figure, answers: FigureAnswers) -> str:
    """Return an `svg` element on one line, to go in a page."""
    lines = document(_contents(figure, answers), round(figure.width), round(figure.height), _FONTS)
    return "".join(map(str.lstrip, lines))


@lru_cache(maxsize=16_384, typed=True)  # the sheets of a class repeat nearly every text
def _text(x: float, y: float, text: str, size: float, **attributes: object) -> str:
    """Return a text whose middle is at `y`, or nothing if the text is empty."""
    if not text:
        return ""
    baseline = y + 0.33 * size
    return element("text", text, x=f"{x:.1f}", y=f"{baseline:.1f}", font_size=size, **attributes)


def _rectangle(left: float, top: float, width: float, height: float, **attributes: object) -> str:
    return element(
        "rect", x=f"{left:.1f}", y=f"{top:.1f}", width=width, height=height, **attributes
    )


def _with_minus_signs(text: str) -> str:
    return text.replace("-", "−")


def _contents(figure: Figure, answers: FigureAnswers) -> Iterator[str]:
    """Yield everything in the figure, from the back to the front."""
    for name, y in figure.level_names:
        yield _text(0, y, name, 8, text_anchor="start", fill="#444")
    if (limit_y := figure.depth_limit_y) is not None:
        across = f"M0 {limit_y:.1f}H{figure.width:.0f}"
        yield element("path", d=across, stroke="black", stroke_dasharray="1 3")
        yield _text(0, limit_y + 6, "depth limit", 7.5, text_anchor="start")
    for node in figure.nodes_below_root:
        yield from _edge(node, answers)
    for node in figure.nodes:
        stroke = _stroke(node, answers)
        yield from _outline(node, stroke)
        yield _name(node)
        yield _note(node)
        yield from _blanks(node, answers, stroke)


def _stroke(node: FigureNode, answers: FigureAnswers) -> Attributes:
    """Return how the lines of a node and of its edge are drawn."""
    if node.edge.line is Line.NEVER_PLAYED:
        return _NEVER_PLAYED
    return _SKIPPED if node.number in answers.skipped else _SOLID


def _edge(node: FigureNode, answers: FigureAnswers) -> Iterator[str]:
    """Yield the edge down to a node, with its label and whatever has been written on it."""
    edge = node.edge
    x1, y1 = edge.start
    x2, y2 = edge.end
    stroke = _stroke(node, answers)
    if node.number == answers.best:
        stroke = stroke | _CHOSEN
    yield element("path", d=f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}", **stroke)
    if edge.label:
        x, y = edge.point_at(edge.label_share)
        width = text_width(edge.label)
        yield _rectangle(x - width / 2, y - 5, width, 10, fill="white")
        yield _text(x, y, edge.label, 9.5, font_style="italic")
    x, y = edge.point_at(edge.cross_share)
    sign, colour = answers.corrections.get((node.number, EDGE), _UNMARKED)
    if node.number in answers.struck:
        cross = f"M{x - 4:.1f} {y - 4:.1f}l8 8m0 -8l-8 8"
        yield element("path", d=cross, stroke=colour, stroke_width=1.6)
    if sign:
        halo = {"stroke": "white", "stroke_width": 2.5, "paint_order": "stroke"}
        yield _text(x + 6, y, sign, 9, fill=colour, text_anchor="start", **halo)


def _tip_to_base(node: FigureNode) -> float:
    """Return how far below a triangle's tip its base is. This is 0 for any other shape."""
    if node.shape is NodeShape.TRIANGLE_UP:
        return node.height
    if node.shape is NodeShape.TRIANGLE_DOWN:
        return -node.height
    return 0


def _text_drop(node: FigureNode) -> float:
    """Return how far below a node's centre its text goes. A triangle has room near its base."""
    return _tip_to_base(node) / 5


def _outline(node: FigureNode, stroke: Attributes) -> Iterator[str]:
    """Yield a node's board and its shape, with any value that the question gives."""
    x = node.x
    y = node.y
    if node.board:
        yield from container("g", board_group(node.board))
        yield element("rect", fill="none", **board_rectangle(node.board), **stroke)
    if node.shape in (NodeShape.BOX, NodeShape.ROUNDED_BOX):
        left = x - node.width / 2
        top = y - node.height / 2
        radius = None if node.is_leaf else 5
        yield _rectangle(left, top, node.width, node.height, rx=radius, fill="white", **stroke)
        yield _text(x, y, _with_minus_signs(node.value), 10.5)
    elif node.shape is NodeShape.CIRCLE:
        centre = {"cx": f"{x:.1f}", "cy": f"{y:.1f}"}
        yield element("circle", **centre, r=node.width / 2, fill="white", **stroke)
    elif node.shape is NodeShape.DIAMOND:
        across = node.width / 2
        down = node.height / 2
        corners = f"M{x:.1f} {y - down:.1f}l{across} {down}l{-across} {down}l{-across} {-down}z"
        yield element("path", d=corners, fill="white", **stroke)
    else:
        drop = _tip_to_base(node)
        corners = f"M{x:.1f} {y - drop / 2:.1f}l{node.width / 2} {drop}h{-node.width}z"
        yield element("path", d=corners, fill="white", **stroke)


def _name(node: FigureNode) -> str:
    if node.is_leaf:
        return _text(node.x, node.y + node.height / 2 + 7, node.name, 8.5)
    if node.is_name_inside:
        return _text(node.x, node.y + _text_drop(node), node.name, 9.5)
    if node.board and not node.height:  # it has no shape, so the name goes beside its board
        right, down = -node.board.width / 2 - 3, -8.0
    else:
        right, down = name_offset(node.shape, node.width)
    return _text(node.x + right, node.y + down, node.name, 9.5, text_anchor="end")


def _note(node: FigureNode) -> str:
    if not node.note:
        return ""
    width = max(node.width, node.board.width) if node.board else node.width
    y = node.y - _text_drop(node) / 2
    return _text(node.x + width / 2, y, _with_minus_signs(node.note), 9, text_anchor="start")


def _blanks(node: FigureNode, answers: FigureAnswers, stroke: Attributes) -> Iterator[str]:
    """Yield a node's blanks with their answers: its value inside it, and α and β under it."""
    for blank in node.blanks:
        key = node.number, blank
        if blank == VALUE:
            is_box = node.shape in (NodeShape.BOX, NodeShape.ROUNDED_BOX)
            room = max(26, node.width - (4 if is_box else 22))
            yield _answer(answers, key, node.x, node.y + _text_drop(node), room, max_size=11)
            continue
        left = node.x - WINDOW_BOX_WIDTH if blank == ALPHA_BLANK else node.x
        top = node.y + node.height / 2
        yield _rectangle(left, top, WINDOW_BOX_WIDTH, WINDOW_BOX_HEIGHT, fill="white", **stroke)
        yield _text(left + 4, top + 4, blank, 7.5, fill="#555")
        x = left + WINDOW_BOX_WIDTH / 2 + 2.5
        y = top + WINDOW_BOX_HEIGHT / 2 + 1
        yield _answer(answers, key, x, y, room=WINDOW_BOX_WIDTH - 7, max_size=9.5)


def _answer(
    answers: FigureAnswers, key: tuple[int, str], x: float, y: float, room: float, max_size: float
) -> str:
    """Return an answer with any correction, in type that is small enough for `room`."""
    sign, colour = answers.corrections.get(key, _UNMARKED)
    text = _with_minus_signs(answers.texts.get(key, "")[:_MAX_ANSWER_LENGTH]) + sign
    if not text:
        return ""
    size_that_fits = 10.5 * room / max(1, text_width(text))
    size = round(max(_MIN_FONT_SIZE, min(max_size, size_that_fits)), 1)
    return _text(x, y, text, size, fill=colour, font_weight="bold")
