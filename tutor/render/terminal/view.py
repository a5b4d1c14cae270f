"""The tree above, a panel below: sharing out the rows, and choosing whole or folded."""

from tutor.core.frame import Frame
from tutor.core.panels import Ruler, find_panel
from tutor.core.tree import NO_NODE, Tree
from tutor.games.position_tree import PositionTree
from tutor.render.terminal import ruler
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.folded import draw_folded
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.layout import MOST_NODES
from tutor.render.terminal.painter import Panning
from tutor.render.terminal.plan import plan_for
from tutor.render.terminal.whole import draw_whole

FOLD_ABOVE = 160  # nodes
_FEWEST_TREE_ROWS, _FEWEST_PANEL_ROWS = 5, 7
_FEWEST_DRAWN_ROWS = 4
_NARROWEST_FOR_CARDS = 90  # columns: below that, cards would leave the words too little


def can_unfold(tree: Tree) -> bool:
    """A game is whole only where it fits, and that is for `game_view` to say."""
    return tree.is_lazy or len(tree) <= MOST_NODES


def is_folded(tree: Tree, wish: bool | None = None) -> bool:
    is_large = not tree.is_lazy and len(tree) > FOLD_ABOVE
    return not can_unfold(tree) or (is_large if wish is None else wish)


def panel_rows(
    frame: Frame,
    marks: Highlights,
    folded: bool,
    size: tuple[int, int],
    glyphs: Glyphs,
    liked: range,
) -> int:
    """How many of the rows that the two share go to the panel. Inside its border it would like
    the first of `liked`, and has a use for as many as the last."""
    (width, rows), least = size, liked.start
    if frame.move_order.is_growing:
        from tutor.render.terminal import growing

        return growing.panel_rows(frame, size, glyphs, liked)
    if _ruler(frame, marks):
        rows -= ruler.ROWS
    usual = max(least + 2, min(rows // 3 + 1, liked[-1] + 2))
    if isinstance(frame.tree, PositionTree):
        from tutor.render.terminal import game_view

        choices = range(min(least if frame.tree.is_lazy else least + 1, usual), usual + 1)
        if left := game_view.rows_left(frame, marks, folded, size, glyphs, choices):
            return left
        least = max(least, game_view.pane_rows(frame, folded, (width, rows - usual), glyphs))
        usual, folded = max(usual, least + 2), folded or frame.tree.is_lazy
    if not folded:
        plan = plan_for(frame, width, glyphs, marks.paper)
        left = rows - plan.rows_needed(3) - plan.is_wide
        if left + 1 >= min(_FEWEST_PANEL_ROWS, usual):  # a whole tree is worth a shorter panel
            return min(usual, left if left > least else left + 1)
    return min(usual if rows > 24 else least + 1, rows - _FEWEST_TREE_ROWS)


def draw_tree(canvas: Canvas, frame: Frame, marks: Highlights, folded: bool) -> Panning:
    if canvas.height < _FEWEST_DRAWN_ROWS:
        return Panning()
    if not (ranges := _ruler(frame, marks)) or canvas.height < _FEWEST_DRAWN_ROWS + ruler.ROWS:
        return _draw_nodes(canvas, frame, marks, folded)
    above = Canvas(canvas.width, canvas.height - ruler.ROWS, canvas.glyphs)
    panning = _draw_nodes(above, frame, marks, folded)
    canvas.paste(above, 0, 0)
    ruler.draw_ruler(canvas, above.height, ranges)
    return panning


def _ruler(frame: Frame, marks: Highlights) -> Ruler | None:
    """It would give a question away."""
    is_asking = marks.asked != NO_NODE or marks.paper
    return (
        find_panel(frame.presenter.panels(), Ruler)
        if frame.tree.unknowns and not is_asking
        else None
    )


def _draw_nodes(canvas: Canvas, frame: Frame, marks: Highlights, folded: bool) -> Panning:
    if frame.move_order.is_growing:
        from tutor.render.terminal.growing import draw_growing

        return draw_growing(canvas, frame, marks, folded)
    if isinstance(frame.tree, PositionTree):
        from tutor.render.terminal.game_view import draw_game

        if (panning := draw_game(canvas, frame, marks, folded)) is not None:
            return panning
    if not folded and (canvas.width >= _NARROWEST_FOR_CARDS or marks.is_poster):
        from tutor.render.terminal.cards import draw_cards

        if draw_cards(canvas, frame, marks):
            return Panning()
    return (draw_folded if folded else draw_whole)(canvas, frame, marks)
