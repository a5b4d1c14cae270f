"""What one step of a search marks on the nodes and the edges of a figure."""

from tutor.core.frame import Frame, Status
from tutor.core.panels import CallStack, find_panel
from tutor.core.presenter import NodeView
from tutor.core.tree import NO_NODE, ROOT
from tutor.render.figures.figure import FigureNode
from tutor.render.terminal import labels
from tutor.render.terminal.glyphs import Line

_CROSS_SHARE_ABOVE_A_LABEL = 0.36


class StepMarks:
    """Gives nodes that have been placed their values and their states at one frame."""

    def __init__(self, frame: Frame, pointed_at: int = NO_NODE) -> None:
        """`pointed_at` is a node to highlight in place of the one that the search is at."""
        self._frame = frame
        self._has_call_stack = find_panel(frame.presenter.panels(), CallStack) is not None
        self._has_leaf_notes = labels.has_leaf_notes(frame.tree)
        self._highlighted_path = {*frame.stack, *frame.best_line}
        self._highlighted_node = pointed_at
        if pointed_at == NO_NODE and not frame.shows_result:
            self._highlighted_node = frame.current

    def marked(self, placed: FigureNode, node: int, view: NodeView) -> FigureNode:
        """Return a placed node as it is at this step. `view` is the presenter's view of it."""
        frame = self._frame
        status = frame.status(node)
        label = self._edge_label(placed, view)
        edge = placed.edge._replace(
            label=label,
            cross_share=_CROSS_SHARE_ABOVE_A_LABEL if label else placed.edge.cross_share,
            line=self._edge_line(node, status),
            is_cut=status is Status.PRUNED and labels.is_cut_off(frame, node),
        )
        return placed._replace(
            edge=edge,
            value=placed.value if placed.is_leaf else view.label,
            note=view.note if self._has_leaf_notes or not frame.tree.is_leaf(node) else "",
            is_pruned=status is Status.PRUNED,
            is_current=node == self._highlighted_node,
        )

    def _edge_label(self, placed: FigureNode, view: NodeView) -> str:
        """Return the text on the edge down to a node.

        A search with no call stack keeps counts in its nodes. A leaf's box is taken by its value,
        so a leaf's counts go on its edge.
        """
        parts = [placed.edge.label, view.edge_label]
        if placed.is_leaf and not self._has_call_stack:
            parts.append(view.label)
        return " ".join(part for part in parts if part)

    def _edge_line(self, node: int, status: Status) -> Line:
        frame = self._frame
        if node in self._highlighted_path:
            return Line.PATH
        if status in (Status.PRUNED, Status.BEYOND):
            return Line.SKIPPED
        has_been_reached = node != ROOT and status is Status.FINISHED
        if has_been_reached and frame.best_child(frame.tree.parents[node]) == node:
            return Line.CHOSEN
        return Line.PLAIN
