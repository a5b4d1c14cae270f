"""The layout of one exported figure: the whole tree, any working, and a caption.

The blank figure, the solved one and each step between them have one geometry.
"""

from collections.abc import Iterator, Mapping, Sequence

from tutor.core.frame import BEFORE_START, Frame, Status
from tutor.core.tree import ROOT, Tree
from tutor.explain import phrases
from tutor.render.figures.annotations import ROW_HEIGHT, NodeWorking, working_by_node
from tutor.render.figures.caption import CAPTION_LENGTH, caption_lines, caption_with_sums
from tutor.render.figures.figure import Annotation, Figure, FigureLine, FigureNode
from tutor.render.figures.marks import StepMarks
from tutor.render.figures.node_layout import (
    CHARACTER_WIDTH,
    MARGIN,
    MAX_BOARDS,
    NodeLayout,
    Reach,
    text_width,
)
from tutor.render.terminal import labels
from tutor.render.terminal.layout import MOST_NODES

_MAX_GROWN_NODES = 40  # about as many are drawn of a tree that the search grows
_CAPTION_CHARACTER_WIDTH = 7
_CAPTION_LINE_HEIGHT = 18
_EXTRA_GAP_FOR_WORKING = 14  # between levels


class ExportLayout(NodeLayout):
    """Lays out a tree as the search has left it at one step.

    A node's working goes beside it. The lowest inner nodes are too close together for that, so
    theirs goes under their leaves.
    """

    def __init__(
        self,
        frame: Frame,
        with_working: bool = False,
        solved_caption: Sequence[str] | None = (),
        given_tree: Tree | None = None,
    ) -> None:
        """Room is kept for `solved_caption`, so that all the figures of a search are one size.

        If it is None, the figure has no caption. A blank figure shows the values of any
        `given_tree`, in the room that the frame's own tree needs.
        """
        move_order = frame.move_order.abridged(_MAX_GROWN_NODES)
        levels = move_order.levels(MOST_NODES) or []
        super().__init__(frame, move_order, levels, sum(map(len, levels)) <= MAX_BOARDS)
        self._given_tree = given_tree
        self._with_working = with_working
        self._solved_caption = solved_caption
        self._working: dict[int, NodeWorking] = {}
        self._final_working: dict[int, NodeWorking] = {}
        if with_working:
            self._working = working_by_node(frame, self.nodes)
            self._final_working = working_by_node(Frame.last(frame.trace), self.nodes)
        if self._final_working:
            self.level_gap += _EXTRA_GAP_FOR_WORKING

    def figure(self) -> Figure:
        """Return the finished figure."""
        columns, columns_width = self.tidy_columns({node: self._reach(node) for node in self.nodes})
        if self._final_working:
            left_margin = self.level_names_width + 4
            right_margin = max(self._end_of_values(columns) - columns_width, 0) + 4
        else:
            left_margin = self.level_names_width + MARGIN
            right_margin = 2 * CHARACTER_WIDTH * self.value_length + MARGIN  # for an α and a β
        tree_width = left_margin + columns_width + right_margin
        caption = self._padded_caption()
        width = max(tree_width, self._caption_width(caption))
        left = left_margin + (width - tree_width) // 2
        nodes = self._marked_nodes({node: left + x for node, x in columns.items()})

        caption_y = self.tree_height + self._height_of_working_below()
        return Figure(
            nodes=nodes,
            width=width,
            height=caption_y + _CAPTION_LINE_HEIGHT * len(caption),
            level_names=self.level_lines,
            depth_limit_y=self.depth_limit_y,
            caption=[
                FigureLine(text, caption_y + _CAPTION_LINE_HEIGHT * row)
                for row, text in enumerate(caption)
            ],
            annotations=list(self._annotations(nodes)),
            shows_result=self.frame.shows_result,
        )

    def _marked_nodes(self, xs: Mapping[int, int]) -> list[FigureNode]:
        """Return the nodes at this step. Without the working, an open one notes its α and β."""
        marks = StepMarks(self.frame)
        nodes = []
        for node in self.nodes:
            view = self.views[node]
            marked = marks.marked(self.place(node, xs), node, view)
            if view.variables and not self._with_working and self.frame.status(node) is Status.OPEN:
                marked = marked._replace(note=phrases.variables_text(view.variables))
            if self._given_tree is not None:
                marked = _as_given(marked, self._given_tree, node)
            nodes.append(marked)
        return nodes

    # The caption

    def _padded_caption(self) -> list[str]:
        """Return the caption, with empty lines added to make it as long as the solved one."""
        if self._solved_caption is None:
            return []
        write_caption = caption_with_sums if self._with_working else caption_lines
        *lines, rules = write_caption(self.frame)
        missing = len(self._solved_caption) - len(lines) - 1
        return [*lines, *[""] * missing, rules]

    def _caption_width(self, caption: Sequence[str]) -> int:
        """Return the room for this caption, and for those of the blank and the solved figure."""
        if self._solved_caption is None:
            return 0
        blank_caption = caption_lines(Frame.at(self.frame.trace, BEFORE_START))
        lines = [self.frame.settings.describe(), *caption, *blank_caption, *self._solved_caption]
        return _CAPTION_CHARACTER_WIDTH * max(CAPTION_LENGTH, *map(len, lines)) + 2 * MARGIN

    # Widths

    def _end_of_values(self, xs: Mapping[int, int]) -> int:
        """Return the x at which the rightmost of the inner nodes' values may end."""
        return max(
            xs[node] + self.node_width // 2 + CHARACTER_WIDTH * (self.longest_value(node) + 2)
            for node in self.nodes
            if node not in self.leaves or node == ROOT
        )

    def _reach(self, node: int) -> Reach:
        """Return the room for a node with all that belongs to it."""
        own_width = self.leaf_width(node) if node in self.leaves else self._inner_node_width(node)
        reach = Reach.centred(max(own_width, self.edge_width(node)))
        reach = reach.covering(self.rule_reach(node))
        workings = self._workings(node)
        if not workings:
            return reach
        if self._has_working_below(node):
            block_width = max(working.block_width(self.name(node)) for working in workings)
            return reach.covering(Reach.centred(block_width))
        cut_width = max(working.cut_test_width for working in workings)
        return reach.covering(Reach(self._rows_offset(node), self._cut_test_offset + cut_width))

    def _inner_node_width(self, node: int) -> int:
        """Return the room for an inner node, with its name on one side and its value opposite."""
        value = CHARACTER_WIDTH * (self.longest_value(node) + 2)
        note = text_width(phrases.evaluation_text(self.tree, node))
        width = self.node_width + 2 * max(value, note, text_width(self.name(node)))
        if self.boards:
            return width + 4
        if self._with_working and self._has_working_below(node) and self.is_name_inside(node):
            return width - value  # its neighbour has nothing on its left
        return width - value // 2  # it may reach into the empty corner beside the next node

    # The working

    def _workings(self, node: int) -> list[NodeWorking]:
        """Return a node's working at this step and at the last, for which room is kept."""
        return [known[node] for known in (self._working, self._final_working) if node in known]

    def _has_working_below(self, node: int) -> bool:
        """Return whether a node's working goes under its children, as nothing else is there."""
        is_on_lowest_inner_level = self.tree.depths[node] == len(self.levels) - 2
        if not is_on_lowest_inner_level or self.move_order.is_growing:  # its leaves have working
            return False
        return bool(self.move_order.drawn_children(node)) and not self.boards

    def _height_of_working_below(self) -> int:
        rows = (
            working.block_rows
            for node in self.nodes
            if self._has_working_below(node)
            for working in self._workings(node)
        )
        return max((count * ROW_HEIGHT + MARGIN for count in rows), default=0)

    def _rows_offset(self, node: int) -> int:
        """Return how far left of a node's centre the rows of its working begin."""
        name_width = 0 if self.is_name_inside(node) else text_width(self.name(node))
        rows_width = max(working.rows_width for working in self._workings(node))
        return rows_width + name_width + self.node_width // 2 + 4

    @property
    def _cut_test_offset(self) -> int:
        """How far right of a node's centre its cut test begins."""
        return self.node_width // 2 + 6

    def _annotations(self, placed_nodes: Sequence[FigureNode]) -> Iterator[Annotation]:
        for node, placed in zip(self.nodes, placed_nodes, strict=True):
            working = self._working.get(node)
            if working is None:
                continue
            if self._has_working_below(node):
                width = max(known.block_width(placed.name) for known in self._workings(node))
                yield from working.as_block(placed.name, (placed.x - width / 2, self.tree_height))
                continue
            cut_test_y = placed.y + (23 if placed.note else 10)  # clear of any note
            yield from working.beside_node(
                rows_at=(placed.x - self._rows_offset(node), placed.y),
                cut_test_at=(placed.x + self._cut_test_offset, cut_test_y),
            )


def _as_given(placed: FigureNode, tree: Tree, node: int) -> FigureNode:
    """Return a placed node with only what this tree says of it and of the edge down to it."""
    return placed._replace(
        edge=placed.edge._replace(label=labels.edge_text(tree, node)),
        value=labels.leaf_text(tree, node) if placed.is_leaf else "",
        note=phrases.evaluation_text(tree, node),
    )
