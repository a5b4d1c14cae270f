"""The size and the height of each node in an exported figure. The units are SVG's pixels.

Every node gets the room that it needs at any step, so that it keeps still from one step to the
next. A subclass decides where the nodes go from left to right.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.games import outcome_text
from tutor.games.position_tree import PositionTree
from tutor.render.figures.board_shapes import board_size
from tutor.render.figures.figure import FigureEdge, FigureLine, FigureNode, PlacedBoard
from tutor.render.figures.layout import FigureLayout, fits_inside_a_node
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.layout import Spacing, tidy_layout, unknown_width, value_width
from tutor.render.terminal.painter import seat_style
from tutor.system.text import shorten

MAX_BOARDS = 250  # a game's figure with more nodes than this is drawn without boards
NODE_RADIUS = 16  # half the width and the height of an inner node
RULE_OFFSET = (21, -19)  # from a node's centre to the start of its rule
CHARACTER_WIDTH = 8
MARGIN = 14
SPACING = Spacing(siblings=6, cousins=10)

_MAX_NAME_LENGTH = 40
_LEAF_HEIGHT = 26


class Reach(NamedTuple):
    """How far a node, with all that belongs to it, extends on each side of its centre."""

    left: int
    right: int

    @staticmethod
    def centred(width: int) -> "Reach":
        """Return the reach of something of this width that is centred on the node."""
        return Reach(width // 2, width - width // 2)

    def covering(self, other: "Reach") -> "Reach":
        """Return the reach that has room for both this one and another."""
        return Reach(max(self.left, other.left), max(self.right, other.right))


def text_width(text: str) -> int:
    """Return about how wide a text is in a figure's usual type."""
    return CHARACTER_WIDTH * width_of(text)


def drawn_leaves(move_order: MoveOrder, nodes: Iterable[int]) -> set[int]:
    """Return those of these nodes that are drawn as leaves."""
    if move_order.is_growing:  # the search may yet add children to the others
        return set(filter(move_order.tree.is_leaf, nodes))
    return {node for node in nodes if not move_order.drawn_children(node)}


class NodeLayout(FigureLayout):
    """Sizes some nodes of a frame's tree, and places them at the columns that it is given."""

    def __init__(
        self,
        frame: Frame,
        move_order: MoveOrder,
        levels: Sequence[Sequence[int]],
        with_boards: bool,
    ) -> None:
        tree = frame.tree
        nodes = [node for level in levels for node in level]
        super().__init__(frame, tree, levels, drawn_leaves(move_order, nodes), with_boards)
        self.move_order = move_order
        # A stored tree's numbers are kept, though a pass may draw its nodes in another order.
        self.nodes = nodes if tree.is_lazy else sorted(nodes)
        self.node_width, self.node_height = self._common_node_size()
        self.level_gap = 52 if self.boards else 40
        self.value_length = value_width(
            frame.trace, width_of, self.leaves if tree.is_lazy else None
        )
        self._numbers = {node: number for number, node in enumerate(self.nodes)}
        # Every leaf gets this room, or a blank figure would show which can be pruned.
        notes = labels.final_leaf_notes(frame.trace).values()
        self._leaf_note_width = max(map(text_width, notes), default=0) * 3 // 4
        # Every edge gets this room, or a blank figure would show which the search never takes.
        last_presenter = Frame.last(frame.trace).presenter
        self._longest_edge_label = max(
            (last_presenter.node_view(node).edge_label for node in nodes), key=len, default=""
        )

    # What is written whatever the step

    def name(self, node: int) -> str:
        if labels.is_named_after_its_letter(self.tree, node):
            return ""
        return shorten(self.tree.name(node), _MAX_NAME_LENGTH)

    def is_name_inside(self, node: int) -> bool:
        """Return whether a node's name goes inside its shape, and not beside it or under it."""
        return fits_inside_a_node(self.name(node)) and node not in self.leaves and not self.boards

    def _game_result(self, node: int) -> str:
        """Return `X wins` or `draw` if a game is over at this node, or else nothing."""
        tree = self.tree
        if isinstance(tree, PositionTree) and tree.result(node) is not None:
            return outcome_text(tree, tree.score(node), is_sure=True)
        return ""

    # Widths

    def _common_node_size(self) -> tuple[int, int]:
        """Return the width and the height that every node gets: a shape's, or any board's."""
        if not self.boards:
            return 2 * NODE_RADIUS, 2 * NODE_RADIUS
        widths, heights = zip(*map(board_size, self.boards.values()), strict=True)
        return max(widths), max(*heights, _LEAF_HEIGHT)

    def longest_value(self, node: int) -> int:
        """Return the most characters that a node's value has at any step, apart from a ≤ or ≥."""
        trace = self.frame.trace
        if node in self.leaves:
            length = width_of(labels.leaf_text(self.tree, node))
            if not self.tree.is_lazy and (original := self.tree.stored().untransformed):
                length = max(length, width_of(labels.leaf_text(original, node)))
        else:
            length = width_of(trace.algorithm.widest_label(trace, node)) - 2
        if node in self.tree.unknowns:
            length = max(length, unknown_width(self.tree, node))
        return max(length, self.value_length)

    def _leaf_box_width(self, leaf: int) -> int:
        return max(2 * NODE_RADIUS - 4, CHARACTER_WIDTH * self.longest_value(leaf) + 6)

    def leaf_width(self, leaf: int) -> int:
        """Return the room for a leaf, with its name and anything under its board."""
        name_width = text_width(self.name(leaf)) * 7 // 8  # it is in smaller type
        width = max(self._leaf_box_width(leaf), name_width, self._leaf_note_width)
        if not self.boards:
            return width
        text_length = self.longest_value(leaf) + len(": ") + len(self._game_result(leaf))
        return max(width, self.node_width, CHARACTER_WIDTH * text_length)

    def rule_reach(self, node: int) -> Reach:
        """Return the room for a node's rule, which is written above it and to the right."""
        rule = labels.rule_text(self.tree, node)
        return Reach(0, RULE_OFFSET[0] + text_width(rule) * 7 // 8 if rule else 0)

    def edge_width(self, node: int) -> int:
        """Return the room that a node needs for the label on the edge down to it."""
        label = f"{labels.edge_text(self.tree, node)} {self._longest_edge_label}".strip()
        return text_width(label) * 3 // 2  # edges are closer together than their ends

    @property
    def level_names_width(self) -> int:
        """The room for the names of the levels, with the figure's left margin."""
        return MARGIN + CHARACTER_WIDTH * max(3, *map(len, self.level_names))

    def tidy_columns(self, reaches: Mapping[int, Reach]) -> tuple[Mapping[int, int], int]:
        """Return the x of each node in a drawing of the whole tree, and that drawing's width."""
        widths = {node: left + right for node, (left, right) in reaches.items()}
        shifts = {node: widths[node] // 2 - reach.left for node, reach in reaches.items()}
        layout = tidy_layout(self.move_order, widths, SPACING, shifts)
        return layout.xs, layout.width

    # Heights

    def y(self, depth: int) -> int:
        """Return the y of the centres of a level's nodes."""
        return MARGIN + self.node_height // 2 + depth * (self.node_height + self.level_gap)

    def bottom(self, depth: int) -> int:
        """Return the y of the bottoms of a level's nodes."""
        return self.y(depth) + self.node_height // 2

    @property
    def tree_height(self) -> int:
        """The y at which the tree ends, with all that is written under its leaves."""
        return self.bottom(len(self.levels) - 1) + (52 if self.boards else 36)

    @property
    def level_lines(self) -> list[FigureLine]:
        """The names of the levels, each at its height."""
        return self.placed_level_names([self.y(depth) for depth in range(len(self.levels))])

    @property
    def depth_limit_y(self) -> int | None:
        """The y of the line that marks the depth limit, or None if nothing is drawn below it."""
        limit = self.move_order.depth_limit
        if limit is None or limit >= len(self.levels) - 1 or self.move_order.uses_quiescence:
            return None
        return self.bottom(limit) + 13

    # Placing a node

    def place(self, node: int, xs: Mapping[int, int]) -> FigureNode:
        """Return a node in its place, without anything that the search writes on it.

        `xs` has its column and its parent's. If it has a board, that is drawn instead of its shape.
        """
        depth = self.tree.depths[node]
        parent = self.tree.parents[node]
        x = xs[node]
        y = self.y(depth)
        top = x, y - self.node_height // 2
        is_leaf = node in self.leaves
        board = None
        if self.boards:
            board = PlacedBoard(self.boards[node], x, y, self.node_width, self.node_height)
        return FigureNode(
            number=self._numbers[node],
            parent=NO_NODE if node == ROOT else self._numbers[parent],
            x=x,
            y=y,
            shape=self.shape(node),
            width=self._leaf_box_width(node) if is_leaf else 2 * NODE_RADIUS,
            height=_LEAF_HEIGHT if is_leaf else 2 * NODE_RADIUS,
            edge=FigureEdge(
                start=top if node == ROOT else (xs[parent], self.bottom(depth - 1)),
                end=top,
                label=labels.edge_text(self.tree, node),
                label_share=0.7,
                cross_share=0.55,
            ),
            name=self.name(node),
            is_name_inside=self.is_name_inside(node),
            value=labels.leaf_text(self.tree, node) if is_leaf else "",
            note="",
            rule=labels.rule_text(self.tree, node),
            board=board,
            game_result=self._game_result(node),
            style=seat_style(self.views[node].mover.seat),
        )
