"""The pane for a game's position: its board, the sum that evaluates it, and who is to move."""

from functools import lru_cache
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.tree import ROOT
from tutor.core.values import show
from tutor.explain.games import evaluation_terms, game_status
from tutor.games.game import Board, BoardStyle
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.board import draw_small_board, small_board_size
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.glyphs import Glyphs

_MIN_SUM_WIDTH = 16
_MIN_FULL_WIDTH = 34
_STANDING_WIDTH = 13  # for ` to move` after a player's name, and the border round that title


class BoardPaneSize(NamedTuple):
    """The space that the pane needs inside its border."""

    board_width: int  # for the board alone
    full_width: int  # with the sum beside it
    rows: int


@lru_cache(maxsize=1)
def pane_size(tree: PositionTree, glyphs: Glyphs) -> BoardPaneSize:
    """Return the space for this game's pane, which is the same at every position."""
    board = tree.board(ROOT)
    width, rows = small_board_size(board, glyphs, is_spaced=True)
    width += 4 if board.row_names else 3
    return BoardPaneSize(
        board_width=max(width, max(map(width_of, tree.game.players)) + _STANDING_WIDTH),
        full_width=max(_MIN_FULL_WIDTH, width + _MIN_SUM_WIDTH + 2),
        rows=rows + 1 if board.column_names else rows,
    )


def draw_board_pane(canvas: Canvas, box: Box, frame: Frame, tree: PositionTree, node: int) -> None:
    """Draw what fits of the position at a node of `tree`, which may be a playout's own tree."""
    size = pane_size(tree, canvas.glyphs)
    is_wide = box.width >= size.full_width
    if size.rows <= box.height:
        picture = Canvas(box.width - 1, box.height, canvas.glyphs)
        _draw_labelled_board(picture, tree.board(node))
        canvas.paste(picture, box.x + 1, box.y)
        # A search that can have no depth limit never uses an evaluation.
        if is_wide and frame.settings.accepts("depth") and tree.reads_evaluations:
            is_unread = frame.move_order.depth_limit is None and not tree.is_leaf(node)
            draw_sum(canvas, box, tree, node, "read only at a depth limit" if is_unread else "")
    if is_wide:
        draw_standing(canvas, box, tree, node)


def _draw_labelled_board(canvas: Canvas, board: Board) -> None:
    """Draw a board with the names of its rows and columns, and brackets round the last move."""
    left = 0
    if board.style is not BoardStyle.HEAPS:  # a heap is always drawn with its name
        for y, name in enumerate(board.row_names):
            canvas.put(0, y, name, Style.FAINT)
        left = 2 if board.row_names else 1
    height = len(board.rows)
    draw_small_board(canvas, Box(left, 0, canvas.width - left, height), board, is_spaced=True)
    canvas.put(left, height, " ".join(board.column_names), Style.FAINT)
    if board.style in (BoardStyle.HEAPS, BoardStyle.TEXT):
        return
    for y, column in board.marked:
        centre = left + 2 * column
        for x, bracket in ((centre - 1, "["), (centre + 1, "]")):
            if y < canvas.height and x < canvas.width:
                canvas.put(x, y, bracket, Style(canvas.styles[y][x]))


def draw_sum(canvas: Canvas, box: Box, tree: PositionTree, node: int, note: str = "") -> None:
    """Write a position's evaluation as a column sum at the right of a box, over a note."""
    rows, remark = _sum_rows(tree, node)
    right = box.right - 1
    left = right - max(_MIN_SUM_WIDTH, *(len(f"{name} {number}") for name, number in rows))
    note_y = box.y + len(rows)
    for y, (name, number) in enumerate(rows, box.y):
        style = Style.STRONG if y == note_y - 1 else Style.FAINT
        canvas.put(left, y, name, style)
        canvas.put(right - len(number), y, number, style)
    if pane_size(tree, canvas.glyphs).rows < box.height:  # who is to move is under the board
        left = max(left, box.x + width_of(game_status(tree, node)) + 2)
    lines = [line for text in (remark, note) if text for line in canvas.wrap(text, right - left)]
    for y, line in zip(range(note_y, box.bottom), lines, strict=False):
        canvas.put(left, y, line, Style.FAINT)


def _sum_rows(tree: PositionTree, node: int) -> tuple[list[tuple[str, str]], str]:
    """Return the evaluation as rows of a name and a number, and a remark to go under them."""
    total = show(tree.score(node))
    if tree.result(node) is not None:
        return [("score", total)], ""
    first, *others = evaluation_terms(tree, node)
    if not others:
        return [("evaluation =", total)], f"({first.name})"
    rows = [(first.name, first.sign.removeprefix("+") + first.size)]
    rows += [(term.name, f"{term.sign} {term.size}") for term in others]
    return [*rows, ("evaluation", f"= {total}")], ""


def draw_standing(canvas: Canvas, box: Box, tree: PositionTree, node: int) -> None:
    """Say who is to move or has won: under the board, or else on the bottom border."""
    board_rows = pane_size(tree, canvas.glyphs).rows
    if board_rows < box.height:
        y = box.y + min(board_rows + 1, box.height - 1)
        canvas.put(box.x + 1, y, game_status(tree, node)[: box.width - 2])
    else:
        canvas.put(box.x + 1, box.bottom, f" {canvas.fit(game_status(tree, node), box.width - 4)} ")
