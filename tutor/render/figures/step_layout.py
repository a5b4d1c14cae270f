"""Laying out many steps of one pass of a search, so that the tree keeps still between them.

A tree that can be read on a slide is drawn whole. A larger one is folded: each level then shows
only the children of the node above it on the way to the current node.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.panels import CallStack, find_panel
from tutor.core.presenter import NodeView
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import show
from tutor.explain import phrases
from tutor.games.position_tree import PositionTree
from tutor.render.figures.annotations import ROW_HEIGHT, annotation_from, annotation_width
from tutor.render.figures.figure import Annotation, Figure, FigureNode
from tutor.render.figures.marks import StepMarks
from tutor.render.figures.node_layout import (
    CHARACTER_WIDTH,
    MARGIN,
    SPACING,
    NodeLayout,
    Reach,
    text_width,
)
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import Style
from tutor.render.terminal.painter import CHANGED_VARIABLE_STYLES, VARIABLE_STYLES

MOST_NODES_IN_A_PICTURE = 160
_WIDEST_WHOLE_TREE = 2_000  # on a slide, this has values of about 6 points
_MOST_IN_A_ROW = 9  # of a folded tree
_ROOM_FOR_OTHERS = 64  # at each end of a row, to say how many siblings are not shown
_GAP = 5  # between a node and what is written beside it
_FOLD_MARK = "…"


class Moment(NamedTuple):
    """What one picture shows: a frame, and anything that a lecture points at or hides in it."""

    frame: Frame
    pointed_at: int = NO_NODE  # it is highlighted in place of the current node
    masked: Mapping[int, str] = {}  # shown in place of these nodes' values


class SiblingRow(NamedTuple):
    """The children of one node that a folded tree shows, with a count of the rest on each side."""

    nodes: tuple[int, ...]
    before: int = 0
    after: int = 0


def _open_path(moment: Moment) -> list[int]:
    """Return the nodes, from the root down, whose children a folded tree shows."""
    frame = moment.frame
    if moment.pointed_at != NO_NODE and moment.pointed_at not in frame.stack:
        return list(frame.tree.lineage(moment.pointed_at))
    if frame.shows_result or not frame.stack:
        return [ROOT, *frame.best_line]
    return list(frame.stack)


def _row_of_children(move_order: MoveOrder, node: int) -> Sequence[int]:
    """Return the children that a folded tree has room for, even those that a rule rules out."""
    reachable = move_order.reachable_children(node)
    return move_order.children_from_left(node) if reachable else reachable


def folded_rows(moment: Moment, move_order: MoveOrder) -> list[SiblingRow]:
    """Return each level of a folded tree. Siblings come in groups, so they seldom move."""
    path = _open_path(moment)
    rows = [SiblingRow((ROOT,))]
    for depth, node in enumerate(path):
        children = _row_of_children(move_order, node)
        if not children:
            break
        state = moment.frame.state(node)
        if depth + 1 < len(path):
            in_sight = path[depth + 1]
        elif state and state.child != NO_NODE:
            in_sight = state.child
        else:
            in_sight = move_order.children(node)[0]
        place = children.index(in_sight) if in_sight in children else 0
        start = place - place % _MOST_IN_A_ROW
        group = tuple(children[start : start + _MOST_IN_A_ROW])
        rows.append(SiblingRow(group, before=start, after=len(children) - start - len(group)))
    return rows


def layout_for(moments: Sequence[Moment]) -> "StepLayout":
    """Return a layout for these moments, which are all of one pass of one search."""
    last_frame = max((moment.frame for moment in moments), key=lambda frame: frame.index)
    if levels := last_frame.move_order.levels(MOST_NODES_IN_A_PICTURE):
        whole = WholeLayout(last_frame, levels)
        if whole.width <= _WIDEST_WHOLE_TREE:
            return whole
    return FoldedLayout(last_frame, moments)


class StepLayout(NodeLayout, ABC):
    """Draws any of some moments. A node has its α and β on its left, and its value on its right."""

    width: int

    def __init__(self, last_frame: Frame, levels: Sequence[Sequence[int]]) -> None:
        """`last_frame` is the latest to be drawn, since a search may add nodes as it goes."""
        super().__init__(last_frame, last_frame.move_order, levels, with_boards=True)
        self.level_gap += 8
        self.height = self.tree_height - MARGIN // 2
        presenter = last_frame.presenter
        call_stack = find_panel(presenter.panels(), CallStack)
        self._keeps_counts = call_stack is None
        self._has_variables = call_stack is not None and len(call_stack.variables) > 1

    @abstractmethod
    def placed_nodes(self, moment: Moment) -> Mapping[int, FigureNode]:
        """Return the nodes that there is room for at a moment, in their places, from the root."""

    def fold_marks(self, moment: Moment, placed: Mapping[int, FigureNode]) -> Iterator[Annotation]:
        """Yield the marks that show where nodes are left out."""
        yield from ()

    def drawn_nodes(self, moment: Moment) -> Mapping[int, FigureNode]:
        """Return the placed nodes, without those that the search has yet to add."""
        placed = self.placed_nodes(moment)
        move_order = moment.frame.move_order
        if not move_order.is_growing:
            return placed
        drawn = {ROOT: placed[ROOT]}
        for node, figure_node in placed.items():
            parent = self.tree.parents[node]
            if parent in drawn and node in move_order.children(parent):
                drawn[node] = figure_node
        return drawn

    def figure(self, moment: Moment) -> Figure:
        """Return the picture of a moment."""
        frame = moment.frame
        presenter = frame.presenter
        marks = StepMarks(frame, moment.pointed_at)
        drawn = self.drawn_nodes(moment)
        nodes = []
        annotations = list(self.fold_marks(moment, drawn))
        for node, placed in drawn.items():
            view = presenter.node_view(node)
            if node in moment.masked:
                view = view._replace(label=moment.masked[node])
            nodes.append(marks.marked(placed, node, view))
            if view.variables and not placed.is_leaf:
                annotations += self._variables(placed, view, is_open=node in frame.stack)
        deepest_y = max(node.y for node in nodes)
        return Figure(
            nodes=nodes,
            width=self.width,
            height=self.height,
            level_names=[line for line in self.level_lines if line.y <= deepest_y],
            depth_limit_y=self.depth_limit_y,
            annotations=annotations,
            shows_result=frame.shows_result,
        )

    def name(self, node: int) -> str:
        if isinstance(self.tree, PositionTree):
            return labels.name_beside_board(self.tree, node)
        return super().name(node)

    def _variables(self, placed: FigureNode, view: NodeView, is_open: bool) -> Iterator[Annotation]:
        """Yield a node's α and β, one under the other. They are faint once it has returned."""
        right = placed.x - self.node_width // 2 - (2 * _GAP if placed.board else _GAP)
        if not placed.is_name_inside:
            right -= text_width(placed.name)
        first_y = placed.y - (len(view.variables) - 1) * ROW_HEIGHT / 2
        for row, (name, value) in enumerate(view.variables.items()):
            styles = CHANGED_VARIABLE_STYLES if name == view.changed_variable else VARIABLE_STYLES
            text = f"{name}={show(value)}"
            annotation = annotation_from(
                right - annotation_width(text), first_y + row * ROW_HEIGHT, text
            )
            yield annotation._replace(style=styles[name] if is_open else Style.FAINT)

    def reach(self, node: int) -> Reach:
        """Return the room for a node with all that is ever written around it."""
        edge_width = self.edge_width(node)
        if node in self.leaves:
            if self._keeps_counts:  # they go on its edge
                trace = self.frame.trace
                edge_width += text_width(trace.algorithm.widest_label(trace, node)) * 3 // 2
            return Reach.centred(max(self.leaf_width(node), edge_width))
        half_node = self.node_width // 2 + _GAP
        left = half_node
        if not self.is_name_inside(node):
            left += text_width(self.name(node))
        if self._has_variables:
            left += round(annotation_width("α=" + "0" * max(self.value_length, len("-∞") + 1)))
        value = CHARACTER_WIDTH * (self.longest_value(node) + 2)
        note = text_width(phrases.evaluation_text(self.tree, node)) * 3 // 4  # it is small print
        reach = Reach(left, half_node + max(value, note)).covering(self.rule_reach(node))
        return reach.covering(Reach.centred(edge_width))


class WholeLayout(StepLayout):
    """Draws every node, each in one place."""

    def __init__(self, last_frame: Frame, levels: Sequence[Sequence[int]]) -> None:
        super().__init__(last_frame, levels)
        columns, width = self.tidy_columns({node: self.reach(node) for node in self.nodes})
        left = self.level_names_width + _GAP
        self.width = left + width + MARGIN
        xs = {node: left + x for node, x in columns.items()}
        self._placed = {node: self.place(node, xs) for level in levels for node in level}

    def placed_nodes(self, moment: Moment) -> Mapping[int, FigureNode]:
        return self._placed


class FoldedLayout(StepLayout):
    """Draws the way down to the current node, with the siblings of each node on it."""

    def __init__(self, last_frame: Frame, moments: Sequence[Moment]) -> None:
        every_rows = [folded_rows(moment, last_frame.move_order) for moment in moments]
        levels: list[set[int]] = [set() for _ in range(max(map(len, every_rows)))]
        for rows in every_rows:
            for level, row in zip(levels, rows, strict=False):
                level.update(row.nodes)
        super().__init__(last_frame, [sorted(level) for level in levels])

        self._reaches = [self._common_reach(level) for level in self.levels]
        self._placed: dict[tuple[SiblingRow, ...], Mapping[int, FigureNode]] = {}
        self._margin = 0
        row_widths = []
        for rows in every_rows:
            for depth, row in enumerate(rows):
                row_widths.append(len(row.nodes) * self._pitch(depth))
                if row.before or row.after:
                    self._margin = _ROOM_FOR_OTHERS
        self._left = self.level_names_width + _GAP + self._margin
        self._rows_width = max(row_widths)
        self.width = self._left + self._rows_width + self._margin + MARGIN

    def _common_reach(self, level: Sequence[int]) -> Reach:
        """Return the room that is enough for any node of a level."""
        lefts, rights = zip(*map(self.reach, level), strict=True)
        return Reach(max(lefts), max(rights))

    def _pitch(self, depth: int) -> int:
        """Return the distance between neighbours on a level."""
        return sum(self._reaches[depth]) + SPACING.siblings

    def placed_nodes(self, moment: Moment) -> Mapping[int, FigureNode]:
        rows = tuple(folded_rows(moment, self.move_order))
        if rows not in self._placed:
            self._placed[rows] = self._place_rows(rows)
        return self._placed[rows]

    def _place_rows(self, rows: Sequence[SiblingRow]) -> Mapping[int, FigureNode]:
        """Put each row as nearly under its parent as the picture's sides allow."""
        xs = {NO_NODE: self._left + self._rows_width // 2}
        for depth, row in enumerate(rows):
            pitch = self._pitch(depth)
            least_x = self._left + self._reaches[depth].left
            greatest_x = least_x + self._rows_width - len(row.nodes) * pitch
            under_parent = xs[self.tree.parents[row.nodes[0]]] - (len(row.nodes) - 1) * pitch // 2
            first_x = max(least_x, min(under_parent, greatest_x))
            xs |= {node: first_x + place * pitch for place, node in enumerate(row.nodes)}
        return {node: self.place(node, xs) for node in xs if node != NO_NODE}

    def fold_marks(self, moment: Moment, placed: Mapping[int, FigureNode]) -> Iterator[Annotation]:
        move_order = moment.frame.move_order
        parents = {self.tree.parents[node] for node in placed}
        for node, figure_node in placed.items():
            if node not in parents and move_order.drawn_children(node):
                y = figure_node.y + self.node_height // 2 + 5
                width = annotation_width(_FOLD_MARK)
                yield Annotation(figure_node.x, y, width, _FOLD_MARK, style=Style.FAINT)
        for depth, row in enumerate(folded_rows(moment, self.move_order)):
            if row.before or row.after:
                yield from self._others_beside(row, depth, move_order)

    def _others_beside(
        self, row: SiblingRow, depth: int, move_order: MoveOrder
    ) -> Iterator[Annotation]:
        """Yield how many siblings there are at present beyond each end of a row."""
        parent = self.tree.parents[row.nodes[0]]
        siblings = _row_of_children(self.move_order, parent)
        present = set(_row_of_children(move_order, parent))
        sides = (
            (siblings[: row.before], self._left - self._margin),
            (siblings[row.before + len(row.nodes) :], self._left + self._rows_width + _GAP),
        )
        for others, left in sides:
            if count := len(present.intersection(others)):
                annotation = annotation_from(left, self.y(depth), f"{count:,} more")
                yield annotation._replace(style=Style.FAINT)
