"""A picture of a whole tree in characters, on a canvas that is as large as the tree needs."""

from tutor.core.frame import Frame
from tutor.core.tree import Tree
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.canvas import Canvas
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.levels import MIN_FIGURE_WIDTH, draw_levels
from tutor.render.terminal.plan import plan_tree
from tutor.render.terminal.styles.board import draw_board_figure
from tutor.render.terminal.styles.counts import draw_counts_figure
from tutor.render.terminal.styles.label import LabelStyle

_PITCH = 4  # the rows from one level of labels to the next


def draw_text_figure(
    frame: Frame,
    glyphs: Glyphs,
    with_working: bool,
    max_boards: int,
    given_tree: Tree | None = None,
) -> Canvas:
    """Return a picture of a frame's whole tree.

    With `with_working`, a node keeps its α and β after it has returned. A game of more than
    `max_boards` nodes is drawn without boards. A blank figure shows any `given_tree`'s values.
    """
    if frame.move_order.is_growing:
        return draw_counts_figure(frame, glyphs)
    highlights = Highlights(keeps_windows=with_working, given_tree=given_tree)
    if isinstance(frame.tree, PositionTree):
        return draw_board_figure(frame, glyphs, highlights, max_boards)
    width = max(MIN_FIGURE_WIDTH, plan_tree(frame, MIN_FIGURE_WIDTH, glyphs).width_needed())
    canvas = Canvas(width, plan_tree(frame, width, glyphs).rows_needed(_PITCH), glyphs)
    draw_levels(LabelStyle(canvas, frame, highlights))
    return canvas
