"""An exported figure as SVG: in black and white for print, or in colour."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.render.figures.annotations import ANNOTATION_FONT_SIZE
from tutor.render.figures.figure import (
    COLOUR_NAMES,
    Annotation,
    Figure,
    FigureEdge,
    FigureNode,
    NodeShape,
    PlacedBoard,
)
from tutor.render.figures.node_layout import NODE_RADIUS, RULE_OFFSET
from tutor.render.figures.svg_markup import (
    Attributes,
    board_group,
    board_rectangle,
    container,
    document,
    element,
    text_element,
)
from tutor.render.terminal.canvas import Style, width_of
from tutor.render.terminal.glyphs import Line

FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"
_STROKE_WIDTHS = {Line.PLAIN: 1, Line.SKIPPED: 1, Line.CHOSEN: 2.2, Line.PATH: 4}
_DASHES = "4 3"


class FigureColours(NamedTuple):
    """The colours of a figure. The defaults are for print."""

    ink: str = "black"
    paper: str = "white"
    faint: str = "#555"
    current: str = "#ccc"  # inside the node that the search is at
    max: str = "black"
    min: str = "black"
    cut: str = "black"
    best: str = "black"

    def colour(self, style: Style) -> str:
        """Return the colour of something that has this meaning."""
        if style in COLOUR_NAMES:
            return str(getattr(self, COLOUR_NAMES[style]))
        return self.faint if style is Style.FAINT else self.ink


PRINT = FigureColours()
# These mean what they mean in the terminal.
PROJECTOR = FigureColours(
    current="#ffe9a8", max="#005f87", min="#a3007d", cut="#c00000", best="#006400"
)


def as_svg(
    figure: Figure, title: str, shown_width: float | None = None, colours: FigureColours = PRINT
) -> str:
    """Return the text of an SVG file. `shown_width` is the width to show it at, in points."""
    contents = SvgPainter(colours).contents(figure)
    lines = document(contents, figure.width, figure.height, FONTS, title, shown_width)
    return "\n".join(lines) + "\n"


class SvgPainter:
    """Makes the elements of a figure. Each method yields them from the back to the front."""

    def __init__(self, colours: FigureColours) -> None:
        self._colours = colours

    def contents(self, figure: Figure) -> Iterator[str]:
        """Yield the lines of everything in a figure."""
        yield from self.backdrop(figure)
        for node in figure.nodes_below_root:
            yield from self.edge(node.edge, figure.shows_result)
        for node in figure.nodes:
            board = board_group(node.board, is_faded=node.is_pruned) if node.board else []
            yield from container("g", [*board, *self.node(node)], id=f"n{node.number}")
        for annotation in figure.annotations:
            yield from self.annotation(annotation)
        for line, y in figure.caption:
            yield text_element(figure.width // 2, y, line, font_size=13)

    def backdrop(self, figure: Figure) -> Iterator[str]:
        """Yield the names of the levels, and any line at the depth limit."""
        for name, y in figure.level_names:
            yield text_element(12, y, name, text_anchor="start", font_size=12)
        if (limit_y := figure.depth_limit_y) is not None:
            across = f"M12 {limit_y}H{figure.width - 12}"
            yield element("path", d=across, stroke=self._colours.ink, stroke_dasharray="1 4")
            yield text_element(12, limit_y + 7, "depth limit", text_anchor="start", font_size=10)

    def edge(self, edge: FigureEdge, shows_result: bool) -> Iterator[str]:
        """Yield an edge with its label and its cross. In a result, the path is the best line."""
        colours = self._colours
        x1, y1 = edge.start
        x2, y2 = edge.end
        colour = colours.ink
        if edge.line is Line.SKIPPED:
            colour = colours.faint
        elif edge.line is Line.CHOSEN or (edge.line is Line.PATH and shows_result):
            colour = colours.best
        yield element(
            "line",
            x1=x1,
            y1=y1,
            x2=x2,
            y2=y2,
            stroke_dasharray=_DASHES if edge.line is Line.SKIPPED else None,
            stroke=colour,
            stroke_width=_STROKE_WIDTHS[edge.line],
        )
        if edge.label:
            x, y = edge.rounded_point_at(edge.label_share)
            width = 7 * width_of(edge.label) + 2
            yield element(
                "rect", x=x - width / 2, y=y - 7, width=width, height=14, fill=colours.paper
            )
            yield text_element(x, y - 1, edge.label, font_size=12, font_style="italic")
        if edge.is_cut:
            x, y = edge.rounded_point_at(edge.cross_share)
            cross = f"M{x - 6} {y - 6}l12 12m0 -12l-12 12"
            yield element("path", d=cross, stroke=colours.cut, stroke_width=2.5, class_="cut")

    def node(self, node: FigureNode) -> Iterator[str]:
        """Yield a node's outline and its texts. Any board goes behind these."""
        colours = self._colours
        colour = colours.ink if node.is_leaf else colours.colour(node.style)
        paint: Attributes = {
            "fill": colours.current if node.is_current else colours.paper,
            "stroke": colours.faint if node.is_pruned else colour,
            "stroke_width": 2.5 if node.is_current else 1.3,
            "stroke_dasharray": _DASHES if node.is_pruned else None,
        }
        if node.board:
            return self._around_board(node, node.board, paint)
        return self._leaf(node, paint) if node.is_leaf else self._inner_node(node, paint)

    def annotation(self, annotation: Annotation) -> Iterator[str]:
        """Yield a word of the working, with any stroke through it."""
        x, y, width, text, is_struck, style = annotation
        colour = self._colours.colour(Style.FAINT if is_struck else style)
        yield text_element(
            x,
            y - 1,
            text,
            font_size=ANNOTATION_FONT_SIZE,
            fill=None if colour == self._colours.ink else colour,
            font_weight="bold" if annotation.is_bold else None,
        )
        if is_struck:
            stroke = f"M{x - width / 2 - 1:g} {y + 4:g}l{width + 2:g} -8"
            yield element(
                "path", d=stroke, stroke=self._colours.ink, stroke_width=0.6, class_="struck"
            )

    def _text(self, node: FigureNode, x: float, y: float, text: str, **attributes: object) -> str:
        """Return one of a node's texts, which is faint if the node is pruned."""
        colour = self._colours.faint if node.is_pruned else None
        return text_element(x, y, text, fill=colour, **attributes)

    def _around_board(
        self, node: FigureNode, board: PlacedBoard, paint: Attributes
    ) -> Iterator[str]:
        if node.is_current:
            ring = board._replace(width=board.width + 8, height=board.height + 8)
            colour = self._colours.current
            yield element(
                "rect", **board_rectangle(ring), fill="none", stroke=colour, stroke_width=8
            )
        yield element("rect", **board_rectangle(board), **(paint | {"fill": "none"}))
        if node.is_leaf:
            value = node.value_with_result
            yield self._text(
                node, node.x, board.bottom + 10, value, font_size=12, font_weight="bold"
            )
            yield self._text(node, node.x, board.bottom + 24, node.name, font_size=12)
        else:
            yield self._name_beside(node, board.left)
            yield from self._value_and_note(node, board.right)

    def _leaf(self, leaf: FigureNode, paint: Attributes) -> Iterator[str]:
        left = leaf.x - leaf.width // 2
        top = leaf.y - NODE_RADIUS
        yield element("rect", x=left, y=top, width=leaf.width, height=leaf.height, **paint)
        yield self._text(leaf, leaf.x, leaf.y - 3, leaf.value)
        yield self._text(leaf, leaf.x, leaf.y + 20, leaf.name, font_size=12)
        yield self._text(leaf, leaf.x, leaf.y + 20 + leaf.note_drop, leaf.note, font_size=10)
        if leaf.is_pruned:
            diagonal = f"M{left} {top + leaf.height}L{left + leaf.width} {top}"
            yield element("path", d=diagonal, stroke="#888")

    def _inner_node(self, node: FigureNode, paint: Attributes) -> Iterator[str]:
        x = node.x
        y = node.y
        if node.shape is NodeShape.CIRCLE:
            yield element("circle", cx=x, cy=y, r=NODE_RADIUS, **paint)
            name_y = y
        elif node.shape is NodeShape.DIAMOND:
            half_width = NODE_RADIUS + 3
            corners = f"{x},{y - NODE_RADIUS} {x + half_width},{y} {x},{y + NODE_RADIUS}"
            yield element("polygon", points=f"{corners} {x - half_width},{y}", **paint)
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
            yield self._text(node, x, name_y, node.name, font_size=12)
        else:
            yield self._name_beside(node, x - NODE_RADIUS)
        yield from self._value_and_note(node, x + NODE_RADIUS)
        if node.rule:
            yield from self._rule(node)

    def _rule(self, node: FigureNode) -> Iterator[str]:
        """Yield a node's rule, on a patch of paper that hides any edge behind it."""
        right, down = RULE_OFFSET
        x = node.x + right
        y = node.y + down
        width = 6.5 * width_of(node.rule)
        yield element("rect", x=x, y=y - 5, width=width, height=13, fill=self._colours.paper)
        yield self._text(node, x, y, node.rule, font_size=12, text_anchor="start")

    def _name_beside(self, node: FigureNode, left: float) -> str:
        """Return the name of an inner node whose left side is at `left`."""
        return self._text(node, left - 4, node.y, node.name, font_size=12, text_anchor="end")

    def _value_and_note(self, node: FigureNode, right: float) -> Iterator[str]:
        """Yield the texts beside an inner node whose right side is at `right`."""
        y = node.y
        yield self._text(
            node, right + 4, y - 4, node.value, text_anchor="start", font_weight="bold"
        )
        yield self._text(node, right + 6, y + 9, node.note, text_anchor="start", font_size=10)
