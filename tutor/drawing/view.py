"""The tree above, a panel below: sharing out the rows, and choosing whole or folded."""

from tutor.drawing.board import size_needed
from tutor.drawing.canvas import Canvas
from tutor.drawing.cards import draw_cards
from tutor.drawing.folded import draw_folded
from tutor.drawing.glyphs import Glyphs
from tutor.drawing.layout import MOST_NODES
from tutor.drawing.marks import Marks
from tutor.drawing.painter import Panning
from tutor.drawing.plan import plan_for
from tutor.drawing.whole import draw_whole
from tutor.games.tree import GameTree
from tutor.model.tree import Tree
from tutor.search.frame import Frame

FOLD_ABOVE = 160  # nodes
_FEWEST_TREE_ROWS, _FEWEST_PANEL_ROWS = 5, 7
_MOST_PANEL_ROWS = 16
_FEWEST_DRAWN_ROWS = 4


def can_unfold(tree: Tree) -> bool:
    return not tree.grows and len(tree) <= MOST_NODES


def is_folded(tree: Tree, wish: bool | None = None) -> bool:
    return not can_unfold(tree) or (len(tree) > FOLD_ABOVE if wish is None else wish)


def panel_rows(
    frame: Frame, folded: bool, size: tuple[int, int], glyphs: Glyphs, liked: int
) -> int:
    """How many of the rows that the two share go to the panel, which would like `liked` rows
    inside its border."""
    (width, rows), tree = size, frame.tree
    if isinstance(tree, GameTree):
        liked = max(liked, size_needed(tree)[2])
    usual = max(liked + 2, min(rows // 3 + 1, _MOST_PANEL_ROWS))
    if not folded:
        plan = plan_for(frame, width, glyphs)
        left = rows - plan.rows_needed(3) - plan.is_wide
        if left + 1 >= _FEWEST_PANEL_ROWS:  # a whole tree is worth a shorter panel
            return min(usual, left if left > liked else left + 1)
    return min(usual if rows > 24 else liked + 1, rows - _FEWEST_TREE_ROWS)


def draw_tree(canvas: Canvas, frame: Frame, marks: Marks, folded: bool) -> Panning:
    if canvas.height < _FEWEST_DRAWN_ROWS or (not folded and draw_cards(canvas, frame, marks)):
        return Panning()
    return (draw_folded if folded else draw_whole)(canvas, frame, marks)
