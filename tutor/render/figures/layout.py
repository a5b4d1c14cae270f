"""What all layouts of a `Figure` share.

`ExportLayout` makes a figure as narrow as it can be, to be scaled by whoever uses it. `StepLayout`
does so for a run of steps. `SheetLayout` spreads one across a page, with room to write in.
"""

from collections.abc import Collection, Sequence

from tutor.core.frame import Frame
from tutor.core.node_rules import RULE_SEAT
from tutor.core.tree import Tree
from tutor.games.game import Board
from tutor.games.position_tree import PositionTree
from tutor.render.figures.figure import FigureLine, NodeShape
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import width_of

_LONGEST_NAME_INSIDE = 2  # characters


def fits_inside_a_node(name: str) -> bool:
    """Return whether a name is short enough to go inside a triangle or a circle."""
    return width_of(name) <= _LONGEST_NAME_INSIDE


class FigureLayout:
    """Decides the size and the place of everything in a figure of one frame."""

    def __init__(
        self,
        frame: Frame,
        tree: Tree,
        levels: Sequence[Sequence[int]],
        leaves: Collection[int],
        with_boards: bool = True,
    ) -> None:
        """`levels` has the nodes of `tree` to draw, and `leaves` those to draw as leaves."""
        self.frame = frame
        self.tree = tree
        self.levels = levels
        self.leaves = leaves
        self.views = {node: frame.presenter.node_view(node) for level in levels for node in level}
        self.level_names = [self._level_name(level) for level in levels]
        self.boards: dict[int, Board] = {}
        if with_boards and isinstance(tree, PositionTree):
            self.boards = {node: tree.board(node) for node in self.views}

    def shape(self, node: int) -> NodeShape:
        """Return a node's outline, which shows who moves there."""
        if node in self.leaves:
            return NodeShape.BOX
        seat = self.views[node].mover.seat
        if seat is None:
            return NodeShape.CIRCLE
        if seat == RULE_SEAT:
            return NodeShape.DIAMOND
        return NodeShape.TRIANGLE_DOWN if seat == 1 else NodeShape.TRIANGLE_UP

    def placed_level_names(self, ys: Sequence[float]) -> list[FigureLine]:
        """Return the names of the levels that have one, given the y of every level."""
        return [FigureLine(name, y) for name, y in zip(self.level_names, ys, strict=True) if name]

    def _level_name(self, level: Sequence[int]) -> str:
        """Return who moves on a level, such as `MAX` or `X: MAX`, or nothing if that varies."""
        movers = (self.views[node].mover for node in level if node not in self.leaves)
        mover = labels.common_mover(movers)
        if mover is None:
            return ""
        if isinstance(self.tree, PositionTree):
            return f"{labels.player_name(self.tree, mover)}: {mover.name}"
        return mover.name
