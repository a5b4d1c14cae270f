"""An exported figure as SVG, in black and white."""

from collections.abc import Iterator

from tutor.render.figures.annotations import ANNOTATION_FONT_SIZE
from tutor.render.figures.export_layout import NODE_RADIUS
from tutor.render.figures.figure import (
    Annotation,
    Figure,
    FigureEdge,
    FigureNode,
    NodeShape,
    PlacedBoard,
)
from tutor.render.figures.svg_markup import (
    Attributes,
    board_group,
    board_rectangle,
    container,
    document,
    element,
    text_element,
)
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Line

_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"
_STROKE_WIDTHS = {Line.PLAIN: 1, Line.SKIPPED: 1, Line.CHOSEN: 2.2, Line.PATH: 4}
_DASHES = "4 3"
_GREY = "#555"


def as_svg(figure: Figure, title: str, shown_width: float | None = None) -> str:
    """Return the text of an SVG file. `shown_width` is the width to show it at, in points."""
    lines = document(_contents(figure), figure.width, figure.height, _FONTS, title, shown_width)
    return "\n".join(lines) + "\n"


def _contents(figure: Figure) -> Iterator[str]:
    """Yield everything in the figure, from the back to the front."""
    for name, y in figure.level_names:
        yield text_element(12, y, name, text_anchor="start", font_size=12)
    if (limit_y := figure.depth_limit_y) is not None:
        across = f"M12 {limit_y}H{figure.width - 12}"
        yield element("path", d=across, stroke="black", stroke_dasharray="1 4")
        yield text_element(12, limit_y + 7, "depth limit", text_anchor="start", font_size=10)
    for node in figure.nodes_below_root:
        yield from _edge(node.edge)
    for node in figure.nodes:
        text_colour = _GREY if node.is_pruned else None
        yield from container("g", _node(node), id=f"n{node.number}", fill=text_colour)
    for annotation in figure.annotations:
        yield from _annotation(annotation)
    for line, y in figure.caption:
        yield text_element(figure.width // 2, y, line, font_size=13)


def _edge(edge: FigureEdge) -> Iterator[str]:
    x1, y1 = edge.start
    x2, y2 = edge.end
    is_skipped = edge.line is Line.SKIPPED
    yield element(
        "line",
        x1=x1,
        y1=y1,
        x2=x2,
        y2=y2,
        stroke_dasharray=_DASHES if is_skipped else None,
        stroke=_GREY if is_skipped else "black",
        stroke_width=_STROKE_WIDTHS[edge.line],
    )
    if edge.label:
        x, y = edge.rounded_point_at(edge.label_share)
        width = 7 * width_of(edge.label) + 2
        yield element("rect", x=x - width / 2, y=y - 7, width=width, height=14, fill="white")
        yield text_element(x, y - 1, edge.label, font_size=12, font_style="italic")
    if edge.is_cut:
        x, y = edge.rounded_point_at(edge.cross_share)
        cross = f"M{x - 6} {y - 6}l12 12m0 -12l-12 12"
        yield element("path", d=cross, stroke="black", stroke_width=2.5, class_="cut")


def _node(node: FigureNode) -> Iterator[str]:
    paint: Attributes = {
        "fill": "#ccc" if node.is_current else "white",
        "stroke": _GREY if node.is_pruned else "black",
        "stroke_width": 2.5 if node.is_current else 1.3,
        "stroke_dasharray": _DASHES if node.is_pruned else None,
    }
    if node.board:
        return _node_with_board(node, node.board, paint)
    return _leaf(node, paint) if node.is_leaf else _inner_node(node, paint)


def _node_with_board(node: FigureNode, board: PlacedBoard, paint: Attributes) -> Iterator[str]:
    yield from board_group(board, is_faded=node.is_pruned)
    yield element("rect", **board_rectangle(board), **(paint | {"fill": "none"}))
    if node.is_leaf:
        value = node.value_with_result
        yield text_element(node.x, board.bottom + 10, value, font_size=12, font_weight="bold")
        yield text_element(node.x, board.bottom + 24, node.name, font_size=12)
    else:
        yield text_element(board.left - 4, node.y, node.name, font_size=12, text_anchor="end")
        yield from _value_and_note(node, board.right)


def _leaf(leaf: FigureNode, paint: Attributes) -> Iterator[str]:
    left = leaf.x - leaf.width // 2
    top = leaf.y - NODE_RADIUS
    yield element("rect", x=left, y=top, width=leaf.width, height=leaf.height, **paint)
    yield text_element(leaf.x, leaf.y - 3, leaf.value)
    yield text_element(leaf.x, leaf.y + 20, leaf.name, font_size=12)
    if leaf.is_pruned:
        diagonal = f"M{left} {top + leaf.height}L{left + leaf.width} {top}"
        yield element("path", d=diagonal, stroke="#888")


def _inner_node(node: FigureNode, paint: Attributes) -> Iterator[str]:
    x = node.x
    y = node.y
    if node.shape is NodeShape.CIRCLE:
        yield element("circle", cx=x, cy=y, r=NODE_RADIUS, **paint)
        name_y = y
    else:
        towards_base = 1 if node.shape is NodeShape.TRIANGLE_UP else -1
        tip_y = y - towards_base * NODE_RADIUS
        base_y = y + towards_base * NODE_RADIUS
        half_base = NODE_RADIUS + 3
        corners = f"{x},{tip_y} {x - half_base},{base_y} {x + half_base},{base_y}"
        yield element("polygon", points=corners, **paint)
        name_y = y + towards_base * 6
    if node.is_name_inside:
        yield text_element(x, name_y, node.name, font_size=12)
    else:
        yield text_element(x - NODE_RADIUS - 4, y, node.name, font_size=12, text_anchor="end")
    yield from _value_and_note(node, x + NODE_RADIUS)


def _value_and_note(node: FigureNode, right: float) -> Iterator[str]:
    """Yield the texts beside an inner node whose right side is at `right`."""
    yield text_element(right + 4, node.y - 4, node.value, text_anchor="start", font_weight="bold")
    yield text_element(right + 6, node.y + 9, node.note, text_anchor="start", font_size=10)


def _annotation(annotation: Annotation) -> Iterator[str]:
    x, y, width, text, is_struck = annotation
    colour = _GREY if is_struck else None
    yield text_element(x, y - 1, text, font_size=ANNOTATION_FONT_SIZE, fill=colour)
    if is_struck:
        stroke = f"M{x - width / 2 - 1:g} {y + 4:g}l{width + 2:g} -8"
        yield element("path", d=stroke, stroke="black", stroke_width=0.6, class_="struck")
