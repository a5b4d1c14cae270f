"""Sharing the room between a game's tree and a large board of its current position."""

from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.games import game_status
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.board import position_in_focus
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.large_board import Overlay, draw_large_board, large_board_width
from tutor.render.terminal.styles.board import GamePlan, NodeFormat, plan_game

_MIN_TREE_WIDTH = 76  # the columns that a large board leaves to a folded tree beside it


class WholeGame(NamedTuple):
    """A game's whole tree, in the format in which it fits."""

    plan: GamePlan
    node_format: NodeFormat


class Arrangement(NamedTuple):
    """How a game is shown in the tree's part of the screen."""

    whole: WholeGame | None  # None if the board style is not used
    board_columns: int = 0  # of a large board beside the tree, with the gap before it

    @property
    def has_small_boards(self) -> bool:
        return self.whole is not None and self.whole.node_format.has_boards

    @property
    def shows_the_board(self) -> bool:
        """Whether the current position is in sight, in the tree or beside it."""
        return self.has_small_boards or self.board_columns > 0


def arrange(
    frame: Frame, highlights: Highlights, is_folded: bool, size: tuple[int, int], glyphs: Glyphs
) -> Arrangement:
    """Decide whether a game's tree is drawn whole, and whether a large board goes beside it.

    A growing tree is never drawn in the board style.
    """
    width, height = size
    tree = frame.tree
    assert isinstance(tree, PositionTree)
    if frame.move_order.is_growing:
        return Arrangement(None, large_board_columns(tree, size))

    def fit_whole(tree_width: int) -> WholeGame | None:
        plan = plan_game(frame, tree_width, glyphs, highlights)
        node_format = plan.best_format(height)
        return WholeGame(plan, node_format) if node_format else None

    alone = Arrangement(None if is_folded else fit_whole(width))
    if alone.has_small_boards:
        return alone
    if not tree.keeps_board_in_sight:
        return Arrangement(None)
    if not alone.whole:
        return Arrangement(None, large_board_columns(tree, size))
    # A whole tree may give up more of its columns, as long as it stays whole.
    for max_columns in (width * 2 // 5, width // 3):
        columns = _columns_with_gap(tree, max_columns, height)
        if columns and (whole := fit_whole(width - columns)):
            return Arrangement(whole, columns)
    return alone


def large_board_columns(tree: PositionTree, size: tuple[int, int]) -> int:
    """Return the columns for a large board beside a folded tree, or 0 if there are too few."""
    width, height = size
    return _columns_with_gap(tree, min(width - _MIN_TREE_WIDTH, width * 2 // 5), height)


def _columns_with_gap(tree: PositionTree, max_columns: int, height: int) -> int:
    """Return the columns of the largest board that fits under its heading, with a gap; or 0."""
    width = large_board_width(tree.board(ROOT), max_columns - 1, height - 1)
    return width + 1 if width else 0


def panel_rows_keeping_boards(
    frame: Frame,
    highlights: Highlights,
    is_folded: bool,
    size: tuple[int, int],
    glyphs: Glyphs,
    choices: range,
) -> int | None:
    """Return the most rows in `choices` that the panel can have without costing the tree boards.

    `size` is what the tree and the panel share. Return None if the tree has no boards anyway.
    """
    width, height = size
    arrangement = arrange(frame, highlights, is_folded, (width, height - choices[0]), glyphs)
    if not (arrangement.whole and arrangement.has_small_boards):
        return None
    plan, node_format = arrangement.whole

    def full_levels(panel_rows: int) -> int:
        return node_format.count_full_levels(len(plan.levels), height - panel_rows)

    return max(rows for rows in choices if full_levels(rows) == full_levels(choices[0]))


def draw_board_beside(canvas: Canvas, columns: int, frame: Frame, highlights: Highlights) -> None:
    """Draw the position that is in focus as a large board, in the canvas's last `columns`."""
    chosen = highlights.asked if highlights.selected == NO_NODE else highlights.selected
    tree, node = position_in_focus(frame, chosen, highlights.played)
    picture = Canvas(columns - 1, canvas.height, canvas.glyphs)
    box = Box(0, 1, picture.width, picture.height - 1)
    name = tree.name(node) if tree is frame.tree else "playout"
    status = game_status(tree, node)
    heading = f"{name} · {status}"
    picture.centre(box, 0, heading if width_of(heading) <= box.width else status, Style.STRONG)
    draw_large_board(picture, box, tree.board(node), Overlay())
    picture.targets.clear()  # its cells are not for clicking
    canvas.paste(picture, canvas.width - columns, 0)
