"""The layout of an exported figure. Its units are SVG's pixels.

Every node gets the room that it needs at any step. So the blank figure, the solved one and each
step between them have one geometry, and a row of slides keeps its nodes still.
"""

from collections.abc import Iterator, Sequence

from tutor.core.frame import BEFORE_START, Frame, Status
from tutor.core.panels import CallStack, find_panel
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain import phrases
from tutor.explain.games import outcome_text
from tutor.games.position_tree import PositionTree
from tutor.render.figures.annotations import working_by_node
from tutor.render.figures.board_shapes import board_size
from tutor.render.figures.caption import CAPTION_LENGTH, caption_lines, caption_with_sums
from tutor.render.figures.figure import (
    Annotation,
    Figure,
    FigureEdge,
    FigureLine,
    FigureNode,
    PlacedBoard,
)
from tutor.render.figures.layout import FigureLayout, fits_inside_a_node
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.layout import (
    MOST_NODES,
    UNKNOWN_WIDTH,
    Spacing,
    tidy_layout,
    value_width,
)
from tutor.system.text import shorten

MAX_BOARDS = 250  # a game's tree with more nodes than this is drawn without boards
NODE_RADIUS = 16  # half the width and the height of an inner node

_MAX_GROWN_NODES = 40  # about as many are drawn of a tree that the search grows
_MAX_NAME_LENGTH = 40
_CHARACTER_WIDTH = 8
_CAPTION_CHARACTER_WIDTH = 7
_CAPTION_LINE_HEIGHT = 18
_LEAF_HEIGHT = 26
_MARGIN = 14
_SPACING = Spacing(siblings=6, cousins=10)


def _text_width(text: str) -> int:
    return _CHARACTER_WIDTH * width_of(text)


class ExportLayout(FigureLayout):
    """Lays out a tree as the search has left it at one step, with a caption."""

    def __init__(
        self, frame: Frame, with_working: bool = False, solved_caption: Sequence[str] = ()
    ) -> None:
        """Room is kept for `solved_caption`, so that all the figures of a search are one size."""
        tree = frame.tree
        self._move_order = frame.move_order.abridged(_MAX_GROWN_NODES)
        levels = self._move_order.levels(MOST_NODES) or []
        nodes = [node for level in levels for node in level]
        leaves = {node for node in nodes if not self._move_order.drawn_children(node)}
        if frame.move_order.is_growing:  # the search may yet add children to the others
            leaves = set(filter(tree.is_leaf, leaves))
        super().__init__(frame, tree, levels, leaves, with_boards=len(nodes) <= MAX_BOARDS)

        # A stored tree's numbers are kept, though a pass may draw its nodes in another order.
        self._nodes = nodes if tree.is_lazy else sorted(nodes)
        self._numbers = {node: number for number, node in enumerate(self._nodes)}
        self._with_working = with_working
        self._solved_caption = solved_caption
        self._has_call_stack = find_panel(frame.presenter.panels(), CallStack) is not None
        self._highlighted_path = {*frame.stack, *frame.best_line}
        self._node_width, self._node_height = self._common_node_size()
        self._value_length = value_width(frame.trace, width_of, leaves if tree.is_lazy else None)

        last_frame = Frame.last(frame.trace)
        self._working = working_by_node(frame, nodes) if with_working else {}
        self._final_working = working_by_node(last_frame, nodes) if with_working else {}
        # Every edge gets this room, or a blank figure would show which the search never takes.
        self._longest_edge_label = max(
            (last_frame.presenter.node_view(node).edge_label for node in nodes), key=len, default=""
        )

    def figure(self) -> Figure:
        widths = {node: self._total_width(node) for node in self._nodes}
        columns = tidy_layout(self._move_order, widths, _SPACING)
        left_margin = _CHARACTER_WIDTH * max(3, *map(len, self.level_names)) + 2 * _MARGIN
        right_margin = 2 * _CHARACTER_WIDTH * self._value_length + _MARGIN  # for an α and a β
        tree_width = left_margin + columns.width + right_margin
        caption = self._padded_caption()
        width = max(tree_width, self._caption_width(caption))
        left = left_margin + (width - tree_width) // 2
        xs = {node: left + x for node, x in columns.xs.items()}
        nodes = [self._figure_node(node, xs) for node in self._nodes]

        room_under_leaves = 52 if self.boards else 36
        caption_y = self._bottom(len(self.levels) - 1) + room_under_leaves
        return Figure(
            nodes=nodes,
            width=width,
            height=caption_y + _CAPTION_LINE_HEIGHT * len(caption),
            level_names=self.placed_level_names([*map(self._y, range(len(self.levels)))]),
            depth_limit_y=self._depth_limit_y(),
            caption=[
                FigureLine(text, caption_y + _CAPTION_LINE_HEIGHT * row)
                for row, text in enumerate(caption)
            ],
            annotations=list(self._annotations(nodes)),
        )

    # What is written

    def _name(self, node: int) -> str:
        return shorten(self.tree.name(node), _MAX_NAME_LENGTH)

    def _game_result(self, node: int) -> str:
        """Return `X wins` or `draw` if a game is over at this node, or else nothing."""
        tree = self.tree
        if isinstance(tree, PositionTree) and tree.result(node) is not None:
            return outcome_text(tree, tree.score(node), is_sure=True)
        return ""

    def _note(self, node: int) -> str:
        """Return a node's small print: its α and β while it is open, or else its view's note."""
        view = self.views[node]
        if view.variables and not self._with_working and self.frame.status(node) is Status.OPEN:
            return phrases.variables_text(view.variables)
        return "" if self.tree.is_leaf(node) else view.note

    def _edge_label(self, node: int) -> str:
        """Return the text on the edge down to a node.

        A search with no call stack keeps counts in its nodes. A leaf's box is taken by its value,
        so a leaf's counts go on its edge.
        """
        view = self.views[node]
        parts = [labels.full_edge_text(self.tree, node, view)]
        if node in self.leaves and not self._has_call_stack:
            parts.append(view.label)
        return " ".join(part for part in parts if part)

    def _edge_line(self, node: int) -> Line:
        if node in self._highlighted_path:
            return Line.PATH
        if node != ROOT and self.frame.best_child(self.tree.parents[node]) == node:
            return Line.CHOSEN
        if self.frame.status(node) in (Status.PRUNED, Status.BEYOND):
            return Line.SKIPPED
        return Line.PLAIN

    def _padded_caption(self) -> list[str]:
        """Return the caption, with empty lines added to make it as long as the solved one."""
        write_caption = caption_with_sums if self._with_working else caption_lines
        *lines, rules = write_caption(self.frame)
        missing = len(self._solved_caption) - len(lines) - 1
        return [*lines, *[""] * missing, rules]

    # Widths

    def _common_node_size(self) -> tuple[int, int]:
        """Return the width and the height that every node gets: a shape's, or any board's."""
        if not self.boards:
            return 2 * NODE_RADIUS, 2 * NODE_RADIUS
        widths, heights = zip(*map(board_size, self.boards.values()), strict=True)
        return max(widths), max(*heights, _LEAF_HEIGHT)

    def _longest_value(self, node: int) -> int:
        """Return the most characters that a node's value has at any step, apart from a ≤ or ≥."""
        trace = self.frame.trace
        if node in self.leaves:
            length = width_of(labels.leaf_text(self.tree, node))
        else:
            length = width_of(trace.algorithm.widest_label(trace, node)) - 2
        if node in self.tree.unknowns:
            length = max(length, UNKNOWN_WIDTH)
        return max(length, self._value_length)

    def _leaf_box_width(self, leaf: int) -> int:
        return max(2 * NODE_RADIUS - 4, _CHARACTER_WIDTH * self._longest_value(leaf) + 6)

    def _leaf_width(self, leaf: int) -> int:
        """Return the room for a leaf, with its name and anything under its board."""
        name_width = _text_width(self._name(leaf)) * 7 // 8  # it is in smaller type
        width = max(self._leaf_box_width(leaf), name_width)
        if not self.boards:
            return width
        text_length = self._longest_value(leaf) + len(": ") + len(self._game_result(leaf))
        return max(width, self._node_width, _CHARACTER_WIDTH * text_length)

    def _inner_node_width(self, node: int) -> int:
        """Return the room for an inner node, with its name on one side and its value opposite."""
        value = _CHARACTER_WIDTH * (self._longest_value(node) + 2)
        note = _text_width(phrases.evaluation_text(self.tree, node))
        width = self._node_width + 2 * max(value, note, _text_width(self._name(node)))
        if self.boards:
            return width + 4
        return width - value // 2  # it may reach into the empty corner beside the next node

    def _working_widths(self, node: int) -> tuple[int, int]:
        """Return how far a node's working reaches left and right of its centre, now or at last."""
        workings = [known[node] for known in (self._working, self._final_working) if node in known]
        if not workings:
            return 0, 0
        name = self._name(node)
        name_width = 0 if fits_inside_a_node(name) else _text_width(name)
        half_node = self._node_width // 2
        left = max(working.left_width for working in workings) + name_width + half_node + 4
        right = max(working.right_width for working in workings) + half_node + 6
        return left, right

    def _total_width(self, node: int) -> int:
        """Return the room for a node with all that belongs to it, measured about its centre."""
        own_width = self._leaf_width(node) if node in self.leaves else self._inner_node_width(node)
        edge_label = f"{labels.edge_text(self.tree, node)} {self._longest_edge_label}".strip()
        edge_width = _text_width(edge_label) * 3 // 2  # edges are closer together than their ends
        return max(own_width, edge_width, 2 * max(self._working_widths(node)))

    def _caption_width(self, caption: Sequence[str]) -> int:
        """Return the room for this caption, and for those of the blank and the solved figure."""
        blank_caption = caption_lines(Frame.at(self.frame.trace, BEFORE_START))
        lines = [self.frame.settings.describe(), *caption, *blank_caption, *self._solved_caption]
        return _CAPTION_CHARACTER_WIDTH * max(CAPTION_LENGTH, *map(len, lines)) + 2 * _MARGIN

    # Places

    def _y(self, depth: int) -> int:
        """Return the y of the centres of a level's nodes."""
        gap = 52 if self.boards else 40
        return _MARGIN + self._node_height // 2 + depth * (self._node_height + gap)

    def _bottom(self, depth: int) -> int:
        return self._y(depth) + self._node_height // 2

    def _depth_limit_y(self) -> int | None:
        limit = self._move_order.depth_limit
        if limit is None or limit >= len(self.levels) - 1 or self._move_order.uses_quiescence:
            return None
        return self._bottom(limit) + 13

    def _edge(self, node: int, xs: dict[int, int]) -> FigureEdge:
        depth = self.tree.depths[node]
        end = xs[node], self._y(depth) - self._node_height // 2
        label = self._edge_label(node)
        return FigureEdge(
            start=end if node == ROOT else (xs[self.tree.parents[node]], self._bottom(depth - 1)),
            end=end,
            label=label,
            label_share=0.7,
            cross_share=0.36 if label else 0.55,
            line=self._edge_line(node),
            is_cut=labels.is_cut_off(self.frame, node),
        )

    def _figure_node(self, node: int, xs: dict[int, int]) -> FigureNode:
        """Return a node in its place. If it has a board, that is drawn instead of its shape."""
        x = xs[node]
        y = self._y(self.tree.depths[node])
        name = self._name(node)
        is_leaf = node in self.leaves
        board = None
        if self.boards:
            board = PlacedBoard(self.boards[node], x, y, self._node_width, self._node_height)
        return FigureNode(
            number=self._numbers[node],
            parent=NO_NODE if node == ROOT else self._numbers[self.tree.parents[node]],
            x=x,
            y=y,
            shape=self.shape(node),
            width=self._leaf_box_width(node) if is_leaf else 2 * NODE_RADIUS,
            height=_LEAF_HEIGHT if is_leaf else 2 * NODE_RADIUS,
            edge=self._edge(node, xs),
            name=name,
            is_name_inside=fits_inside_a_node(name) and not is_leaf and board is None,
            value=labels.leaf_text(self.tree, node) if is_leaf else self.views[node].label,
            note=self._note(node),
            board=board,
            game_result=self._game_result(node),
            is_pruned=self.frame.status(node) is Status.PRUNED,
            is_current=node == self.frame.current and not self.frame.shows_result,
        )

    def _annotations(self, placed_nodes: Sequence[FigureNode]) -> Iterator[Annotation]:
        for node, placed in zip(self._nodes, placed_nodes, strict=True):
            if node not in self._working:
                continue
            reach_left, _ = self._working_widths(node)
            cut_test_y = placed.y - 17 if placed.note else placed.y + 10  # clear of any note
            yield from self._working[node].annotations(
                rows_at=(placed.x - reach_left, placed.y),
                cut_test_at=(placed.x + self._node_width // 2 + 6, cut_test_y),
            )
