"""The tree's part of the screen: how many rows it gets, and which way it is drawn.

The modules for games, growing trees, cards and sheets are imported where they are needed, because
the first frame of an ordinary tree does without them, and loading them delays it.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.core.frame import Frame
from tutor.core.panels import Ruler, find_panel
from tutor.core.tree import NO_NODE, Tree
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.board_pane import pane_size
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.folded import draw_folded, open_path
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import ExamAnswers, Highlights
from tutor.render.terminal.layout import MOST_NODES
from tutor.render.terminal.levels import NodeStyle, draw_levels
from tutor.render.terminal.painter import Panning
from tutor.render.terminal.plan import plan_tree
from tutor.render.terminal.ruler import RULER_ROWS, draw_ruler
from tutor.render.terminal.styles.label import LabelStyle

if TYPE_CHECKING:
    from tutor.render.terminal.game_view import Arrangement

_FOLD_ABOVE = 160  # nodes
_MIN_TREE_ROWS = 5  # that the panel leaves to the tree
_MIN_DRAWN_ROWS = 4  # in fewer, no tree is drawn
_MIN_PANEL_ROWS = 7  # that a whole tree leaves to the panel
_MAX_SMALL_WINDOW_ROWS = 24
_MIN_WIDTH_FOR_BORDERS = 90  # in fewer columns, bordered nodes would leave the panel too little


def can_unfold(tree: Tree) -> bool:
    """Return whether a tree may be drawn whole. A game always may, if the window has room."""
    return tree.is_lazy or len(tree) <= MOST_NODES


def is_folded(tree: Tree, wish: bool | None = None) -> bool:
    """Return whether to fold a tree. `wish` is the user's choice, if they have made one."""
    if not can_unfold(tree):
        return True
    if wish is not None:
        return wish
    return not tree.is_lazy and len(tree) > _FOLD_ABOVE


# Drawing


def choose_style(
    canvas: Canvas, frame: Frame, highlights: Highlights, folded: bool
) -> NodeStyle | None:
    """Return the largest node style that suits this tree and canvas, or None to fold the tree."""
    if folded:
        return None
    if frame.move_order.is_growing:
        from tutor.render.terminal.styles.counts import fit_counts_style

        return fit_counts_style(canvas, frame, highlights)
    if isinstance(frame.tree, PositionTree):
        from tutor.render.terminal.styles.board import fit_board_style

        style = fit_board_style(canvas, frame, highlights)
        if style or frame.tree.is_lazy:
            return style
    if canvas.width >= _MIN_WIDTH_FOR_BORDERS or highlights.is_poster:
        from tutor.render.terminal.styles.cards import fit_bordered_style

        if style := fit_bordered_style(canvas, frame, highlights):
            return style
    if highlights.exam:
        from tutor.render.terminal.styles.sheet import SheetStyle

        return SheetStyle(canvas, frame, highlights, highlights.exam)
    return LabelStyle(canvas, frame, highlights)


def draw_tree(canvas: Canvas, frame: Frame, highlights: Highlights, folded: bool) -> Panning:
    """Draw a frame's tree, with any ruler under it, and return how the view is panned."""
    if canvas.height < _MIN_DRAWN_ROWS:
        return Panning()
    ruler = _visible_ruler(frame, highlights)
    if ruler is None or canvas.height < _MIN_DRAWN_ROWS + RULER_ROWS:
        return _draw_tree_and_board(canvas, frame, highlights, folded)
    above = Canvas(canvas.width, canvas.height - RULER_ROWS, canvas.glyphs)
    panning = _draw_tree_and_board(above, frame, highlights, folded)
    canvas.paste(above, 0, 0)
    draw_ruler(canvas, above.height, ruler)
    return panning


def _draw_tree_and_board(
    canvas: Canvas, frame: Frame, highlights: Highlights, folded: bool
) -> Panning:
    """Draw the tree, and beside it a game's large board if there is room for one."""
    game = _arrange_game(frame, highlights, folded, (canvas.width, canvas.height), canvas.glyphs)
    if game is None or not game.board_columns:
        return _draw_nodes(canvas, frame, highlights, folded)
    from tutor.render.terminal.game_view import draw_board_beside

    left = Canvas(canvas.width - game.board_columns, canvas.height, canvas.glyphs)
    panning = _draw_nodes(left, frame, highlights, folded)
    canvas.paste(left, 0, 0)
    draw_board_beside(canvas, game.board_columns, frame, highlights)
    return panning


def _draw_nodes(canvas: Canvas, frame: Frame, highlights: Highlights, folded: bool) -> Panning:
    style = choose_style(canvas, frame, highlights, folded)
    return draw_levels(style) if style else draw_folded(canvas, frame, highlights)


def _visible_ruler(frame: Frame, highlights: Highlights) -> Ruler | None:
    """Return the ruler of an unknown, unless it would give away the answer to a question."""
    is_asking = highlights.asked != NO_NODE or highlights.exam
    if is_asking or not frame.tree.has_unknowns:
        return None
    return find_panel(frame.presenter.panels(), Ruler)


def _arrange_game(
    frame: Frame, highlights: Highlights, folded: bool, size: tuple[int, int], glyphs: Glyphs
) -> "Arrangement | None":
    """Return how a game is shown on a canvas of this size, or None if the tree is not a game's."""
    if not isinstance(frame.tree, PositionTree):
        return None
    from tutor.render.terminal.game_view import arrange

    return arrange(frame, highlights, folded, size, glyphs)


# What `draw_tree` shows on a canvas of some size


def shows_board(
    frame: Frame, highlights: Highlights, folded: bool, size: tuple[int, int], glyphs: Glyphs
) -> bool:
    """Return whether a game's current position is drawn, in the tree or beside it."""
    game = _arrange_game(frame, highlights, folded, size, glyphs)
    return game is not None and game.shows_the_board


def is_too_large_to_unfold(
    frame: Frame, highlights: Highlights, size: tuple[int, int], glyphs: Glyphs
) -> bool:
    """Return whether a game's tree is drawn folded, whatever is wished, because it does not fit."""
    if frame.move_order.is_growing or not frame.tree.is_lazy:
        return False
    game = _arrange_game(frame, highlights, False, size, glyphs)
    return game is not None and game.whole is None


def open_nodes(
    frame: Frame, highlights: Highlights, folded: bool, size: tuple[int, int], glyphs: Glyphs
) -> Sequence[int] | None:
    """Return the nodes whose children are drawn, or None if the selection can go anywhere."""
    if frame.move_order.is_growing:  # its view opens wherever the selection goes
        return None
    game = _arrange_game(frame, highlights, folded, size, glyphs)
    if game and game.whole:
        nodes = (node for level in game.whole.plan.levels for node in level)
        return [node for node in nodes if frame.move_order.drawn_children(node)]
    return open_path(frame, highlights) if folded or frame.tree.is_lazy else None


# Sharing the rows with the panel


def panel_rows(
    frame: Frame,
    highlights: Highlights,
    folded: bool,
    size: tuple[int, int],
    glyphs: Glyphs,
    useful_rows: range,
) -> int:
    """Return how many rows go to the panel, of the `size` that it shares with the tree.

    Inside its border the panel would like the first of `useful_rows`, and can use the last.
    """
    width, height = size
    if frame.move_order.is_growing:
        return _panel_rows_under_growing_tree(frame, size, glyphs, useful_rows)
    if highlights.exam:
        return _panel_rows_under_sheet(frame, highlights.exam, size, glyphs, useful_rows)
    if _visible_ruler(frame, highlights):
        height -= RULER_ROWS
    wanted = useful_rows.start  # inside the border
    usual = _usual_panel_rows(height, useful_rows)  # with the border
    tree = frame.tree
    if isinstance(tree, PositionTree):
        from tutor.render.terminal.game_view import panel_rows_keeping_boards

        choices = range(wanted if tree.is_lazy else wanted + 1, usual + 1)
        if rows := panel_rows_keeping_boards(frame, highlights, folded, size, glyphs, choices):
            return rows
        tree_size = width, height - usual
        has_board = shows_board(frame, Highlights(), folded, tree_size, glyphs)
        if tree.keeps_board_in_sight and not has_board:
            wanted = max(wanted, pane_size(tree, glyphs).rows)
            usual = max(usual, wanted + 2)
    if not folded and not tree.is_lazy:
        plan = plan_tree(frame, width, glyphs, highlights.exam)
        scroll_bar_rows = 1 if plan.is_too_wide else 0
        spare = height - plan.rows_needed() - scroll_bar_rows
        # A whole tree is worth a shorter panel. It can do with one row less than it would like.
        if spare + 1 >= min(_MIN_PANEL_ROWS, usual):
            return min(usual, spare if spare > wanted else spare + 1)
    rows = usual if height > _MAX_SMALL_WINDOW_ROWS else wanted + 2
    return min(rows, height - _MIN_TREE_ROWS)


def _usual_panel_rows(height: int, useful_rows: range) -> int:
    """Return about a third of the height, kept within what the panel and its border can use."""
    return max(useful_rows.start + 2, min(height // 3 + 1, useful_rows[-1] + 2))


def _panel_rows_under_sheet(
    frame: Frame, exam: ExamAnswers, size: tuple[int, int], glyphs: Glyphs, useful_rows: range
) -> int:
    """Return a height for the panel that leaves a tree with blanks whole, if any height does."""
    from tutor.render.terminal.sheet_plan import plan_sheet

    width, height = size
    least = min(useful_rows.start + 2, height - _MIN_TREE_ROWS)
    most = min(useful_rows[-1] + 2, height * 3 // 7)
    plan = plan_sheet(frame, exam, (width, height - least), glyphs)
    rows_under = 1 if plan.is_too_wide or plan.is_terse else 0  # for the position, or a few names
    return max(least, min(most, height - plan.rows_needed - rows_under))


def _panel_rows_under_growing_tree(
    frame: Frame, size: tuple[int, int], glyphs: Glyphs, useful_rows: range
) -> int:
    """Return a height for the panel that stays the same however much the tree grows."""
    width, height = size
    rows = _usual_panel_rows(height, useful_rows)
    tree_size = width, height - rows
    if isinstance(frame.tree, PositionTree) and not shows_board(
        frame, Highlights(), False, tree_size, glyphs
    ):
        rows = max(rows, pane_size(frame.tree, glyphs).rows + 2)
    return min(rows, height - _MIN_TREE_ROWS)
