"""The level renderer, which draws a tree from the top down like a textbook figure.

A `NodeStyle` says how large a node is and draws it. The styles are in `styles/`, and
`view.choose_style` picks one.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.presenter import Mover
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.edges import EdgePainter
from tutor.render.terminal.layout import TreeLayout
from tutor.render.terminal.painter import NodePainter, Panning, seat_style

LOWERED_ROWS = 2  # how far a lowered leaf hangs below its level
MIN_FIGURE_WIDTH = 80  # columns


class PlacedLevel(NamedTuple):
    """One level of a tree, and the rows of the canvas that it takes."""

    depth: int
    nodes: Sequence[int]  # from the left
    y: int
    node_rows: int
    edge_rows: int  # between its nodes and those of the next level

    @property
    def bottom(self) -> int:
        """The first row under its nodes."""
        return self.y + self.node_rows


class NodeStyle(ABC):
    """One way of drawing nodes, applied to one frame on one canvas.

    A subclass lays the tree out with its own node widths, and implements `node_rows` and
    `draw_node`. The other methods have defaults.
    """

    min_edge_rows: ClassVar[int] = 1
    max_edge_rows: ClassVar[int] = 5
    shows_edge_labels: ClassVar[bool] = True
    has_room_beside_edges: ClassVar[bool] = False  # whether a move can go beside its edge

    def __init__(
        self,
        painter: NodePainter,
        move_order: MoveOrder,
        levels: Sequence[Sequence[int]],
        layout: TreeLayout,
        left: int,
    ) -> None:
        """`left` is the column of the canvas at which the layout begins."""
        self.painter = painter
        self.canvas = painter.canvas
        self.frame = painter.frame
        self.move_order = move_order
        self.levels = levels
        self.layout = layout
        self.left = left

    @abstractmethod
    def node_rows(self, depth: int) -> int:
        """Return how many rows the nodes at this depth take."""

    @abstractmethod
    def draw_node(self, node: int, level: PlacedLevel) -> None:
        """Draw one node of a level."""

    def column(self, node: int) -> int:
        """Return the column of the canvas at which a node's edges meet it."""
        return self.left + self.layout.xs[node]

    def span(self, node: int) -> range | None:
        """Return the columns to which a node's text is confined, or None if it has all it needs."""
        return None

    def stem_top(self, level: PlacedLevel) -> int:
        """Return the row at which the line down from a node of this level begins."""
        return level.bottom

    def edge_rows(self, spare_rows: int) -> int:
        """Return the height of the edges between two levels, given the rows that nodes leave."""
        share = spare_rows // max(len(self.levels) - 1, 1)
        return max(self.min_edge_rows, min(share, self.max_edge_rows))

    def top_margin(self, spare_rows: int) -> int:
        """Return the root's row, given the rows that the nodes and the edges leave."""
        return max(0, spare_rows) // 2

    def place_levels(self) -> list[PlacedLevel]:
        """Return the levels that are in sight, spread over the height of the canvas."""
        heights = [self.node_rows(depth) for depth in range(len(self.levels))]
        spare_rows = self.canvas.height - sum(heights)
        edge_rows = self.edge_rows(spare_rows)
        y = self.top_margin(spare_rows - edge_rows * (len(heights) - 1))
        placed = []
        for depth, nodes in enumerate(self.levels):
            placed.append(PlacedLevel(depth, nodes, y, heights[depth], edge_rows))
            y += heights[depth] + edge_rows
        return placed

    def parents_in_sight(self, level: PlacedLevel) -> Iterable[int]:
        """Return the nodes of a level whose edges may cross the canvas."""
        return level.nodes

    def draw_margin(self, level: PlacedLevel) -> None:
        """Draw what belongs to a whole level, such as who moves there, and the depth limit."""
        write_mover(self.canvas, level.y, self.painter.level_mover(level.nodes))

    def draw_nodes(self, level: PlacedLevel) -> None:
        """Draw a level's nodes. A highlighted one comes last, so that its brackets are on top."""
        for node in sorted(level.nodes, key=self.painter.is_highlighted):
            self.draw_node(node, level)

    def finish(self, levels: Sequence[PlacedLevel]) -> Panning:
        """Draw whatever goes round the finished tree, and return how the view is panned."""
        return Panning()


def draw_levels(style: NodeStyle) -> Panning:
    """Draw a tree level by level in this style, and return how the view is panned."""
    edges = EdgePainter(
        style.painter, style.shows_edge_labels, style.has_room_beside_edges, style.span
    )
    levels = style.place_levels()
    for level in levels:
        style.draw_margin(level)
        _draw_edges_below(level, style, edges)
        style.draw_nodes(level)
    edges.write_notes()
    return style.finish(levels)


def _draw_edges_below(level: PlacedLevel, style: NodeStyle, edges: EdgePainter) -> None:
    if level.depth == len(style.levels) - 1:
        return
    rows = range(level.bottom, level.bottom + level.edge_rows)
    for parent in style.parents_in_sight(level):
        columns = {child: style.column(child) for child in style.move_order.drawn_children(parent)}
        if not columns:
            continue
        edges.draw(parent, style.column(parent), rows, columns, style.stem_top(level))
        for child, x in columns.items():
            if child in style.layout.lowered:
                edges.extend_drop(child, x, range(rows.stop, rows.stop + LOWERED_ROWS))


def write_mover(canvas: Canvas, y: int, mover: Mover | None) -> None:
    """Write the name of a level's mover, if it has one, in the left margin."""
    if mover:
        canvas.put(1, y, mover.name, seat_style(mover.seat))
