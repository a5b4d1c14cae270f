"""The layout of a tree on a printed sheet: as wide as the page, with blanks. Units are points."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.tree import ROOT
from tutor.explain import phrases
from tutor.render.figures.board_shapes import board_size
from tutor.render.figures.figure import (
    Figure,
    FigureEdge,
    FigureNode,
    NodeShape,
    PlacedBoard,
    Point,
)
from tutor.render.figures.layout import FigureLayout, fits_inside_a_node
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import VALUE
from tutor.render.terminal.layout import Spacing, tidy_layout

PAGE_WIDTH = 490  # a figure that is wider than this has to be shrunk

# The blanks for α and β are two boxes of this size, side by side under their node.
ALPHA_BLANK = "α"
WINDOW_BOX_WIDTH = 26
WINDOW_BOX_HEIGHT = 17

_CHARACTER_WIDTH = 5.4
_MAX_STRETCH = 3.2  # a small tree is widened towards the page's width by at most this factor
_SPACING = Spacing(siblings=1, cousins=3)


def text_width(text: str) -> int:
    """Return about how wide a text is on a sheet, where a hyphen prints as a wider minus sign."""
    return round(_CHARACTER_WIDTH * width_of(text) + 1.5 * text.count("-"))


def name_offset(shape: NodeShape, width: float) -> Point:
    """Return where a name beside a node ends, measured from the node's centre."""
    if shape is NodeShape.TRIANGLE_UP:  # a triangle leaves room beside its point
        return -13, -9
    if shape is NodeShape.TRIANGLE_DOWN:
        return -13, 9
    return -width / 2 - 3, 0


def sheet_figure(frame: Frame, blanks: Mapping[int, tuple[str, ...]]) -> Figure:
    """Return the figure for a frame from before the search, with these blanks at each node."""
    return _cached_figure(frame, tuple(blanks.items()))


@lru_cache(maxsize=16)  # each tree of a sheet is drawn blank, and then solved
def _cached_figure(frame: Frame, blanks: tuple[tuple[int, tuple[str, ...]], ...]) -> Figure:
    return SheetLayout(frame, dict(blanks)).figure()


class SheetLayout(FigureLayout):
    """Lays out a question's whole tree, with only what the question gives."""

    def __init__(self, frame: Frame, blanks: Mapping[int, Sequence[str]]) -> None:
        tree = frame.tree.stored()
        super().__init__(frame, tree, list(tree.levels()), set(tree.leaves()))
        self._nodes = range(len(tree))
        self._blanks = blanks
        self._has_windows = any(ALPHA_BLANK in names for names in blanks.values())
        # These lists are indexed by node.
        self._given_values = [self._given_value(node) for node in self._nodes]
        self._shapes = [self.shape(node) for node in self._nodes]
        self._leaf_width = max(
            17, *(text_width(self._given_values[leaf]) + 5 for leaf in tree.leaves())
        )
        self._sizes = [self._shape_size(node) for node in self._nodes]
        self._board_sizes = [
            board_size(self.boards[node]) if self.boards else (0, 0) for node in self._nodes
        ]

    def figure(self) -> Figure:
        width, xs = self._spread_across_the_page()
        ys = self._level_ys(width)
        return Figure(
            nodes=[self._figure_node(node, xs, ys) for node in self._nodes],
            width=width,
            height=ys[-1] + 25,
            level_names=self.placed_level_names(ys),
            depth_limit_y=self._depth_limit_y(ys),
        )

    # What is drawn

    def shape(self, node: int) -> NodeShape:
        holds_more = self._given_values[node] or self.tree.utilities or self.boards
        if holds_more and node not in self.leaves:
            return NodeShape.ROUNDED_BOX
        return super().shape(node)

    def _given_value(self, node: int) -> str:
        """Return what the question puts in a node: its counts, a leaf's value, or nothing."""
        if node in self.tree.playout_counts:
            return str(self.tree.playout_counts[node])
        return labels.leaf_text(self.tree, node) if node in self.leaves else ""

    def _given_note(self, node: int) -> str:
        """Return what the question writes beside a node: its rule, and its evaluation."""
        facts = labels.rule_text(self.tree, node), phrases.evaluation_text(self.tree, node)
        return ", ".join(filter(None, facts))

    def _asks_for_value(self, node: int) -> bool:
        return VALUE in self._blanks.get(node, ())

    def _is_name_inside(self, node: int) -> bool:
        is_box = self._shapes[node] in (NodeShape.BOX, NodeShape.ROUNDED_BOX)
        if is_box or self._asks_for_value(node):
            return False
        return fits_inside_a_node(self.tree.name(node))

    # Sizes

    def _shape_size(self, node: int) -> tuple[int, int]:
        """Return the width and the height of a node's shape. It is larger if it is written in."""
        if self.tree.playout_counts:
            return max(self._leaf_width, text_width(self._given_values[node]) + 9), 19
        if node in self.leaves:
            return self._leaf_width, 18
        if self.tree.utilities:
            return self._leaf_width + 22, 23
        is_written_in = self._asks_for_value(node)
        if self.boards:  # the shape hangs under the board
            return (30, 18) if is_written_in else (0, 0)
        if self._shapes[node] is NodeShape.CIRCLE:
            return (36, 36) if is_written_in else (23, 23)
        if self._shapes[node] is NodeShape.DIAMOND:
            return (48, 37) if is_written_in else (30, 28)
        return (48, 37) if is_written_in else (30, 25)

    def _total_width(self, node: int) -> int:
        """Return the room for a node with all that belongs to it, measured about its centre."""
        shape_width, _ = self._sizes[node]
        board_width, _ = self._board_sizes[node]
        name_width = text_width(labels.short_name(self.tree, node))
        widths = [shape_width, board_width, text_width(labels.edge_text(self.tree, node)) + 4]
        if node in self.leaves:
            return max(name_width, *widths)
        if not self._is_name_inside(node):
            name_end, _ = name_offset(self._shapes[node], shape_width)
            widths.append(round(2 * (name_width - name_end)))
        if note := self._given_note(node):
            widths.append(round(2 * (shape_width / 2 + text_width(note) * 0.85)))
        if self._has_windows:
            widths.append(2 * WINDOW_BOX_WIDTH + 5)
        return max(widths)

    def _balanced_widths(self) -> list[int]:
        """Return each node's room, with the inner nodes of a level as wide as the widest of them.

        Otherwise the tree would lean away from a long evaluation.
        """
        widths = [self._total_width(node) for node in self._nodes]
        for level in self.levels:
            inner_nodes = [node for node in level if node not in self.leaves]
            widest = max((widths[node] for node in inner_nodes), default=0)
            for node in inner_nodes:
                widths[node] = widest
        return widths

    # Places

    def _spread_across_the_page(self) -> tuple[float, dict[int, float]]:
        """Return the figure's width, and the x of each node."""
        whole_tree = MoveOrder(self.tree, self.frame.settings._replace(depth=None))
        columns = tidy_layout(whole_tree, self._balanced_widths(), _SPACING)
        left_margin = max(map(text_width, self.level_names)) + 10
        first_x = min(columns.xs.values())
        span = max(columns.xs.values()) - first_x  # between the outermost centres
        overhang = columns.width - span  # beyond them
        room = PAGE_WIDTH - left_margin - overhang - 2
        stretch = max(1, min(_MAX_STRETCH, room / max(1, span)))
        tree_width = overhang + span * stretch
        width = max(PAGE_WIDTH, left_margin + tree_width + 2)
        left = left_margin + (width - left_margin - tree_width) / 2 + first_x
        return width, {node: left + (x - first_x) * stretch for node, x in columns.xs.items()}

    def _level_ys(self, figure_width: float) -> list[float]:
        """Return the y of the centres of each level's shapes."""
        has_edge_labels = any(labels.edge_text(self.tree, node) for node in self._nodes)
        usual_gap = 40 if has_edge_labels else 24
        # A figure that will be shrunk gets larger gaps, so that its edges do not lie flat.
        gap = usual_gap * min(2.5, figure_width / PAGE_WIDTH) ** 1.5
        window_height = WINDOW_BOX_HEIGHT if self._has_windows else 0
        ys = []
        y = 3.0
        for level in self.levels:
            shape_height = max(self._sizes[node][1] for node in level)
            y += max(self._board_sizes[node][1] for node in level)
            ys.append(y + shape_height / 2)
            y += shape_height + window_height + gap
        return ys

    def _top(self, node: int, ys: Sequence[float]) -> float:
        """Return the y of the top of a node's shape, or of the board above it."""
        _, shape_height = self._sizes[node]
        _, board_height = self._board_sizes[node]
        return ys[self.tree.depths[node]] - shape_height / 2 - board_height

    def _bottom(self, node: int, ys: Sequence[float]) -> float:
        """Return the y of the bottom of a node's shape, or of the blanks under it."""
        _, shape_height = self._sizes[node]
        window_height = WINDOW_BOX_HEIGHT if ALPHA_BLANK in self._blanks.get(node, ()) else 0
        return ys[self.tree.depths[node]] + shape_height / 2 + window_height

    def _depth_limit_y(self, ys: Sequence[float]) -> float | None:
        limit = self.frame.settings.depth_limit
        if limit is None or limit >= len(self.levels) - 1:
            return None
        return max(self._bottom(node, ys) for node in self.levels[limit]) + 5

    def _edge(self, node: int, xs: Mapping[int, float], ys: Sequence[float]) -> FigureEdge:
        parent = self.tree.parents[node]
        end = xs[node], self._top(node, ys)
        label = labels.edge_text(self.tree, node, probability_prefix="")
        return FigureEdge(
            start=end if node == ROOT else (xs[parent], self._bottom(parent, ys)),
            end=end,
            label=label,
            label_share=0.72,
            cross_share=0.4 if label else 0.55,
            line=Line.NEVER_PLAYED if labels.is_never_played(self.frame, node) else Line.PLAIN,
        )

    def _figure_node(self, node: int, xs: Mapping[int, float], ys: Sequence[float]) -> FigureNode:
        """Return a node in its place. If it has a board, that is drawn above its shape."""
        width, height = self._sizes[node]
        board = None
        if self.boards:
            board_width, board_height = self._board_sizes[node]
            y = round(self._top(node, ys) + board_height / 2)
            board = PlacedBoard(self.boards[node], round(xs[node]), y, board_width, board_height)
        return FigureNode(
            number=node,
            parent=self.tree.parents[node],
            x=xs[node],
            y=ys[self.tree.depths[node]],
            shape=self._shapes[node],
            width=width,
            height=height,
            edge=self._edge(node, xs, ys),
            name=labels.drawn_name(self.tree, node),
            is_name_inside=self._is_name_inside(node),
            value=self._given_values[node],
            note="" if self.tree.playout_counts else self._given_note(node),
            board=board,
            blanks=self._blanks.get(node, ()),
        )
