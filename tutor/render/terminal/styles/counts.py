"""The counts style, for a tree that its search is growing. The current path is always drawn."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.tree import MAX_LEVELS, NO_NODE
from tutor.render.terminal import labels, layout
from tutor.render.terminal.canvas import Canvas, Pieces, Style, measure, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.layout import Spacing, TreeLayout
from tutor.render.terminal.levels import MIN_FIGURE_WIDTH, NodeStyle, PlacedLevel, draw_levels
from tutor.render.terminal.painter import NodePainter
from tutor.system.errors import TutorError

_SPACINGS = [*(Spacing(gap, gap + 1) for gap in (26, 19, 14, 8, 5, 3, 2)), Spacing(1, 1)]
_MAX_FIGURE_NODES = 64
_FIGURE_EDGE_ROWS = 2

_NodeText = list[Pieces]  # the rows of one node


class _GrownTree(NamedTuple):
    """The part of a growing tree that is drawn, with the text and the place of each node."""

    move_order: MoveOrder
    levels: list[list[int]]
    texts: dict[int, _NodeText]
    level_rows: list[int]  # the height of each level's tallest node
    layout: TreeLayout


class CountsStyle(NodeStyle):
    """Draws a node as its wins and visits, in the widest format with which the tree fits."""

    max_edge_rows = 10

    def __init__(self, painter: NodePainter, grown: _GrownTree) -> None:
        gutter = _gutter_width(painter.frame)
        left = gutter + 1 + (painter.canvas.width - gutter - 2 - grown.layout.width) // 2
        super().__init__(painter, grown.move_order, grown.levels, grown.layout, left)
        self._grown = grown

    def node_rows(self, depth: int) -> int:
        return self._grown.level_rows[depth]

    def edge_rows(self, spare_rows: int) -> int:
        """Return the height of the edges, leaving room for a young tree to reach four levels."""
        share = spare_rows // max(len(self.levels) - 1, 3)
        return max(self.min_edge_rows, min(share, self.max_edge_rows))

    def top_margin(self, spare_rows: int) -> int:
        """Return a row at the top, so that the root keeps still while the tree grows."""
        return min(1, spare_rows // 2)

    def stem_top(self, level: PlacedLevel) -> int:
        return level.y + 1  # a node may have fewer rows than its level

    def draw_node(self, node: int, level: PlacedLevel) -> None:
        first, *rest = self._grown.texts[node]
        x = self.column(node)
        for y, pieces in enumerate([self.painter.add_brackets(node, first), *rest], level.y):
            self.painter.write(x - measure(pieces) // 2, y, pieces, node)


def _gutter_width(frame: Frame) -> int:
    """Return the columns on the left that hold the names of the movers."""
    return 8 if frame.tree.has_chance else 5


def _stored_leaf_text(painter: NodePainter, leaf: int) -> _NodeText:
    """Return a leaf's value, over its counts, or over its name until it has counts."""
    if counts := painter.view(leaf).label:
        return [painter.value(leaf), [(counts, painter.style(leaf))]]
    return [painter.value(leaf), [(painter.name(leaf), Style.FAINT)]]


def _stored_node_in_one_row(painter: NodePainter, node: int) -> _NodeText:
    """Return `▲A 3/5`, or a leaf's two rows."""
    if painter.tree.is_leaf(node):
        return _stored_leaf_text(painter, node)
    return [painter.label(node)]


def _stored_node_in_two_rows(painter: NodePainter, node: int) -> _NodeText:
    """Return `▲A` over `3/5`, or a leaf's two rows."""
    if painter.tree.is_leaf(node):
        return _stored_leaf_text(painter, node)
    return [painter.title(node), painter.value(node)]


def _position_with_shape(painter: NodePainter, node: int) -> _NodeText:
    """Return `▲ 3/5`."""
    return [painter.label(node, with_name=False)]


def _position_in_one_row(painter: NodePainter, node: int) -> _NodeText:
    """Return `3/5`, or the node's shape until it has counts."""
    return [painter.value(node) or painter.title(node, with_name=False)]


def _position_in_two_rows(painter: NodePainter, node: int) -> _NodeText:
    """Return `3` over `/5`."""
    total, slash, visits = painter.view(node).label.partition("/")
    style = painter.style(node)
    return [[(total, style)], [(slash + visits, style)]]


_TextFormat = Callable[[NodePainter, int], _NodeText]
# Each list goes from the widest format to the narrowest.
_STORED_FORMATS: list[_TextFormat] = [_stored_node_in_one_row, _stored_node_in_two_rows]
_GAME_FORMATS: list[_TextFormat] = [
    _position_with_shape,
    _position_in_one_row,
    _position_in_two_rows,
]


def _text_width(text: _NodeText) -> int:
    return max(map(measure, text))


def _node_width(painter: NodePainter, node: int, text: _NodeText) -> int:
    """Return the columns for a node's text, and for the move on the edge above it."""
    move = painter.glyphs.text(labels.edge_text(painter.tree, node))
    return max(width_of(move) + 1, _text_width(text))


def _fit_levels(
    painter: NodePainter, move_order: MoveOrder, levels: list[list[int]], width: int, height: int
) -> _GrownTree | None:
    """Lay out these levels in the widest format that fits, or return None if none does."""
    longest_level = max(levels, key=len)
    if 2 * len(levels) - 1 > height or 2 * len(longest_level) > width:
        return None
    nodes = [node for level in levels for node in level]
    for text_format in _GAME_FORMATS if painter.tree.is_lazy else _STORED_FORMATS:
        texts = {node: text_format(painter, node) for node in longest_level}
        if sum(map(_text_width, texts.values())) + len(texts) - 1 > width:
            continue  # a layout costs far more than this test
        texts |= {node: text_format(painter, node) for node in nodes if node not in texts}
        level_rows = [max(len(texts[node]) for node in level) for level in levels]
        if sum(level_rows) + len(levels) - 1 > height:
            continue
        widths = {node: _node_width(painter, node, texts[node]) for node in nodes}
        if tree_layout := layout.roomiest_layout(move_order, widths, width, _SPACINGS):
            return _GrownTree(move_order, levels, texts, level_rows, tree_layout)
    return None


def fit_counts_style(canvas: Canvas, frame: Frame, highlights: Highlights) -> NodeStyle | None:
    """Return the counts style with as much of the tree as fits, or None if its path does not.

    The whole tree is tried first, and then fewer and fewer of the nodes that are off the path.
    """
    width = canvas.width - _gutter_width(frame) - 2
    height = canvas.height
    path_end = frame.best_line[-1] if frame.best_line else frame.current
    if path_end != NO_NODE and 2 * frame.tree.depths[path_end] + 1 > height:
        return None
    painter = NodePainter(canvas, frame, highlights, knows_leaves=True)
    kept = [node for node in (highlights.selected, highlights.asked) if node != NO_NODE]
    attempts = (width * 3 // 4, path_end), (width // 4, path_end), (0, path_end), (0, NO_NODE)
    tried = []
    for max_nodes, opened in attempts:
        move_order = frame.move_order.abridged(max_nodes, kept, opened)
        levels = move_order.levels(width * height // 6)
        if not levels or levels in tried:
            continue
        if grown := _fit_levels(painter, move_order, levels, width, height):
            return CountsStyle(painter, grown)
        tried.append(levels)
    return None


def draw_counts_figure(frame: Frame, glyphs: Glyphs) -> Canvas:
    """Return a picture of a growing tree, on a canvas that is as wide as it needs to be.

    Raises TutorError if the tree has too many nodes.
    """
    margins = _gutter_width(frame) + 2
    move_order = frame.move_order.abridged(_MAX_FIGURE_NODES)
    measurer = NodePainter(Canvas(0, 0, glyphs), frame, Highlights(), knows_leaves=True)
    if levels := move_order.levels(layout.MOST_NODES):
        for doublings in range(12):
            max_width = MIN_FIGURE_WIDTH * 2**doublings - margins
            if grown := _fit_levels(measurer, move_order, levels, max_width, 10 * MAX_LEVELS):
                width = max(MIN_FIGURE_WIDTH, grown.layout.width + margins)
                height = sum(grown.level_rows) + _FIGURE_EDGE_ROWS * (len(levels) - 1) + 2
                canvas = Canvas(width, height, glyphs)
                painter = NodePainter(canvas, frame, Highlights(), knows_leaves=True)
                draw_levels(CountsStyle(painter, grown))
                return canvas
    raise TutorError(f"A figure takes a tree of up to {layout.MOST_NODES:,} nodes.")
