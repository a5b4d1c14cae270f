"""The tree above, a panel below: sharing out the rows, and choosing whole or folded."""

from tutor.drawing.board import size_needed
from tutor.drawing.canvas import Canvas
from tutor.drawing.folded import draw_folded
from tutor.drawing.layout import MOST_NODES
from tutor.drawing.painter import Marks, Panning
from tutor.drawing.whole import draw_whole, rows_needed
from tutor.games.tree import GameTree
from tutor.model.tree import Tree
from tutor.search.frame import Frame

FOLD_ABOVE = 160  # nodes
_FEWEST_TREE_ROWS, _FEWEST_PANEL_ROWS = 6, 6
_FEWEST_DRAWN_ROWS = 4


def can_unfold(tree: Tree) -> bool:
    return not tree.grows and len(tree) <= MOST_NODES


def is_folded(tree: Tree, wish: bool | None = None) -> bool:
    return not can_unfold(tree) or (len(tree) > FOLD_ABOVE if wish is None else wish)


def panel_rows(tree: Tree, folded: bool, rows: int, liked: int = 7) -> int:
    """How many of the rows that the two share go to the panel's words."""
    if isinstance(tree, GameTree):
        liked = max(liked, size_needed(tree)[2])
    fewest = min(liked, rows - _FEWEST_TREE_ROWS)
    wanted = rows - max(fewest, rows // 3)
    if not folded:
        roomy, tight = rows_needed(tree, 4), rows_needed(tree, 3)
        wanted = roomy + 1 if roomy < rows - fewest else tight + 1
        if rows - (tight - 1) >= _FEWEST_PANEL_ROWS:  # a whole tree is worth a shorter panel
            fewest = min(fewest, rows - (tight - 1))
    return max(fewest, min(rows - wanted, max(8, rows // 3)))


def draw_tree(canvas: Canvas, frame: Frame, marks: Marks, folded: bool) -> Panning:
    if canvas.height < _FEWEST_DRAWN_ROWS:
        return Panning()
    return (draw_folded if folded else draw_whole)(canvas, frame, marks)
