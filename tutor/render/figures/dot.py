"""An exported figure as Graphviz's DOT.

Every node is pinned in its place, and every text is a node of its own. Left to itself, Graphviz
moves nodes to suit their labels, and may put one node's label beside another node.
"""

from collections.abc import Iterator
from enum import IntEnum
from html import escape

from tutor.games.game import EMPTY, Board, BoardStyle
from tutor.render.figures.annotations import ANNOTATION_FONT_SIZE
from tutor.render.figures.board_shapes import (
    cell_size,
    is_dark_square,
    is_drawn_as_text,
    text_rows,
)
from tutor.render.figures.figure import (
    Annotation,
    Figure,
    FigureNode,
    NodeShape,
    PlacedBoard,
    Point,
)
from tutor.render.figures.node_layout import RULE_OFFSET
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Line

_POINTS_PER_INCH = 72
_SHAPES = {
    NodeShape.TRIANGLE_UP: "shape=triangle",
    NodeShape.TRIANGLE_DOWN: "shape=invtriangle",
    NodeShape.CIRCLE: "shape=circle",
    NodeShape.DIAMOND: "shape=diamond",
    NodeShape.BOX: "shape=box",
}
_FADED = "style=dashed, color=gray40, fontcolor=gray30"
_INVISIBLE_POINT = 'shape=point, style=invis, width=0, label=""'
_NO_OUTLINE = "shape=box, penwidth=0"
_EDGE_STYLES = {
    Line.PLAIN: "penwidth=1",
    Line.CHOSEN: "penwidth=2.2",
    Line.PATH: "penwidth=4",
    Line.SKIPPED: _FADED,
}


class _Side(IntEnum):
    """The side of a point on which a text is written."""

    LEFT = -1
    CENTRE = 0
    RIGHT = 1


def as_dot(figure: Figure, shown_width: float | None = None) -> str:
    """Return the text of a DOT file. `shown_width` is the width to draw it at, in points."""
    statements = "".join(f"  {line};\n" for line in _statements(figure, shown_width) if line)
    return f"digraph tree {{\n{statements}}}\n"


def _statements(figure: Figure, shown_width: float | None) -> Iterator[str]:
    yield "graph [layout=neato, inputscale=72, splines=line, outputorder=edgesfirst]"
    if shown_width:  # Graphviz scales the picture until its width or its height is reached
        yield f'graph [size="{shown_width / _POINTS_PER_INCH:.3f},10000!"]'
    yield 'node [fixedsize=shape, margin=0, fontname="Helvetica", fontsize=12]'
    yield "edge [arrowhead=none, tailport=s, headport=n]"
    yield _pinned("top_left", (0, 0), _INVISIBLE_POINT)
    yield _pinned("bottom_right", (figure.width, figure.height), _INVISIBLE_POINT)
    for node in figure.nodes:
        yield from _node_with_board(node, node.board) if node.board else _node(node)
    for node in figure.nodes_below_root:
        yield from _edge(node)
    for number, annotation in enumerate(figure.annotations):
        yield _annotation(f"working{number}", annotation)
    for name, y in figure.level_names:
        yield _text(f"level{y}", (12, y), name, size=12, side=_Side.RIGHT)
    if (limit_y := figure.depth_limit_y) is not None:
        yield _text("limit", (12, limit_y), "depth limit", size=10, side=_Side.RIGHT)
        yield _pinned("limit_end", (figure.width - 12, limit_y), _INVISIBLE_POINT)
        yield "limit -> limit_end [style=dotted, tailport=e, headport=w]"
    for line, y in figure.caption:
        yield _text(f"caption{y}", (figure.width / 2, y), line, size=11)


def _label(text: str) -> str:
    """Return a label attribute, with the backslashes and HTML entities that DOT reads escaped."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'label="{escaped}"'


def _size(width: float, height: float) -> str:
    """Return the attributes for a size that is given in points."""
    return f"width={width / _POINTS_PER_INCH:.2f}, height={height / _POINTS_PER_INCH:.2f}"


def _pinned(identifier: str, point: Point, *attributes: str) -> str:
    """Return a DOT node that is fixed at a point."""
    x, y = point
    return f'{identifier} [pos="{x:g},{-y:g}!", {", ".join(attributes)}]'


def _text(
    identifier: str,
    point: Point,
    text: str,
    size: int,
    side: _Side = _Side.CENTRE,
    is_opaque: bool = False,
) -> str:
    """Return a DOT node that shows only a text, or nothing if the text is empty."""
    if not text:
        return ""
    x, y = point
    width = 0.6 * size * width_of(text)
    attributes = [_NO_OUTLINE, _size(width, size), _label(text), f"fontsize={size}"]
    if is_opaque:
        attributes.append("style=filled, fillcolor=white")
    return _pinned(identifier, (x + side * width / 2, y), *attributes)


def _node(node: FigureNode) -> Iterator[str]:
    if node.is_leaf:
        size = _size(node.width, node.height)
        text_inside = node.value
    else:
        size = _size(node.width + 8, node.height + 4)
        text_inside = node.name if node.is_name_inside else ""
    attributes = [_SHAPES[node.shape], size]
    if node.is_pruned:
        attributes.append(_FADED)
    if node.is_current:
        attributes.append("style=filled, fillcolor=gray80")
    yield _pinned(f"n{node.number}", (node.x, node.y), *attributes, _label(text_inside))
    if node.is_leaf:
        yield _text(f"name{node.number}", (node.x, node.y + 23), node.name, size=12)
        yield _text(f"note{node.number}", (node.x, node.y + 23 + node.note_drop), node.note, size=9)
    else:
        yield from _texts_beside(node, left=node.x - node.width / 2, right=node.x + node.width / 2)
        right, down = RULE_OFFSET
        start = node.x + right, node.y + down
        yield _text(f"rule{node.number}", start, node.rule, 11, _Side.RIGHT, is_opaque=True)


def _node_with_board(node: FigureNode, board: PlacedBoard) -> Iterator[str]:
    """Yield a board. It covers a hidden node of the usual shape, so the tree can be read back."""
    centre = node.x, node.y
    size = _size(board.width, board.height)
    label = _label(node.value if node.is_leaf else "")
    hidden = "penwidth=0, fontcolor=white"
    yield _pinned(f"n{node.number}", centre, _SHAPES[node.shape], size, label, hidden)
    attributes = [
        "shape=box",
        size,
        f"penwidth={4 if node.is_current else 0}",
        f"fontsize={12 if cell_size(board.board) > 12 else 9}",
        f"fontcolor={'gray55' if node.is_pruned else 'black'}",
        f"label=<{_board_table(board.board, is_faded=node.is_pruned)}>",
    ]
    yield _pinned(f"board{node.number}", centre, *attributes)
    if node.is_leaf:
        value = node.value_with_result
        yield _text(f"value{node.number}", (node.x, board.bottom + 11), value, size=12)
        yield _text(f"name{node.number}", (node.x, board.bottom + 25), node.name, size=12)
    else:
        yield from _texts_beside(node, board.left, board.right)


def _texts_beside(node: FigureNode, left: float, right: float) -> Iterator[str]:
    """Yield the name, the value and the note of an inner node with these two sides."""
    number = node.number
    if not node.is_name_inside:
        yield _text(f"name{number}", (left - 6, node.y), node.name, size=12, side=_Side.LEFT)
    yield _text(f"value{number}", (right + 6, node.y - 4), node.value, size=14, side=_Side.RIGHT)
    yield _text(f"note{number}", (right + 8, node.y + 10), node.note, size=9, side=_Side.RIGHT)


def _board_table(board: Board, is_faded: bool) -> str:
    """Return a board as a table, in Graphviz's own kind of HTML."""
    border = f'BORDER="1" COLOR="{"gray60" if is_faded else "black"}" BGCOLOR="white"'
    rows = "".join(f"<TR>{cells}</TR>" for cells in _table_rows(board))
    return f'<TABLE {border} CELLBORDER="0" CELLSPACING="0" CELLPADDING="0">{rows}</TABLE>'


def _table_rows(board: Board) -> list[str]:
    """Return the cells of each row of a board's table."""
    if is_drawn_as_text(board):
        lines = text_rows(board)
    elif board.style is BoardStyle.HEAPS:
        heaps = zip(board.row_names, board.rows, strict=True)
        lines = [" ".join([name, *sticks]) for name, sticks in heaps]
    else:
        return [
            "".join(_table_cell(board, row, column) for column in range(len(pieces)))
            for row, pieces in enumerate(board.rows)
        ]
    return [f'<TD ALIGN="LEFT">{escape(line) or " "}</TD>' for line in lines]


def _table_cell(board: Board, row: int, column: int) -> str:
    if (row, column) in board.marked:
        colour = "gray68"
    else:
        colour = "gray85" if is_dark_square(board, row, column) else "white"
    size = f'WIDTH="{cell_size(board)}" HEIGHT="{cell_size(board)}" FIXEDSIZE="TRUE"'
    return f'<TD {size} BGCOLOR="{colour}">{escape(board.rows[row][column].strip(EMPTY))}</TD>'


def _edge(node: FigureNode) -> Iterator[str]:
    """Yield the edge down to a node, with its label and its cross."""
    edge = node.edge
    yield f"n{node.parent} -> n{node.number} [{_EDGE_STYLES[edge.line]}]"
    label_at = edge.rounded_point_at(edge.label_share)
    yield _text(f"move{node.number}", label_at, edge.label, size=11, is_opaque=True)
    if edge.is_cut:
        yield _text(f"cut{node.number}", edge.rounded_point_at(edge.cross_share), "✕", size=20)


def _annotation(identifier: str, annotation: Annotation) -> str:
    if annotation.is_struck:  # the thin spaces make the stroke longer than the text
        label = f"label=<<S>&#8201;{escape(annotation.text)}&#8201;</S>>, fontcolor=gray40"
    else:
        label = _label(annotation.text)
    attributes = [_NO_OUTLINE, "width=0.1, height=0.1", label, f"fontsize={ANNOTATION_FONT_SIZE}"]
    return _pinned(identifier, (annotation.x, annotation.y), *attributes)
