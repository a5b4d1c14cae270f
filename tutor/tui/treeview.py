"""The tree above, a panel below: sharing out the rows, and choosing whole or folded."""

from tutor.drawing.canvas import Box, Canvas
from tutor.drawing.folded import draw_folded
from tutor.drawing.layout import MOST_NODES
from tutor.drawing.painter import Marks
from tutor.drawing.whole import draw_whole, rows_needed
from tutor.games.tree import GameTree
from tutor.model.tree import Tree
from tutor.search.frame import Frame
from tutor.tui.board import size_needed

FOLD_ABOVE = 160  # nodes
_FIXED_ROWS = 4  # header, rule, status and footer


def can_unfold(tree: Tree) -> bool:
    return not tree.grows and len(tree) <= MOST_NODES


def is_folded(tree: Tree, wish: bool | None = None) -> bool:
    return not can_unfold(tree) or (len(tree) > FOLD_ABOVE if wish is None else wish)


def draw_tree(
    canvas: Canvas, frame: Frame, marks: Marks, folded: bool, fewest_panel_rows: int = 7
) -> Box:
    """Draw the tree under the header, and return the room that is left for the panel."""
    rows = canvas.height - _FIXED_ROWS
    if isinstance(frame.tree, GameTree):
        fewest_panel_rows = max(fewest_panel_rows, size_needed(frame.tree)[2])
    fewest = min(fewest_panel_rows, rows - 6)
    wanted = rows - max(fewest, rows // 3)
    if not folded:
        roomy = rows_needed(frame.tree, 4)
        wanted = roomy + 1 if roomy < rows - fewest else rows_needed(frame.tree, 3) + 1
    panel_rows = max(fewest, min(rows - wanted, max(8, rows // 3)))
    picture = Canvas(canvas.width, rows - panel_rows, canvas.glyphs)
    (draw_folded if folded else draw_whole)(picture, frame, marks)
    canvas.paste(picture, 0, 1)
    return Box(0, picture.height + 2, canvas.width, panel_rows)
