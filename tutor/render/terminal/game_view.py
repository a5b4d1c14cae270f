"""Choosing how a game's tree is drawn: whole or folded, and where its current board goes."""

from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.games import standing
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.board import on_show, size_needed
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.folded import draw_folded
from tutor.render.terminal.game_tree import Form, Survey, Words, draw_game_tree, survey_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.large_board import Overlay, draw_large, width_wanted
from tutor.render.terminal.painter import Panning

_NARROWEST_TREE = 76  # columns that a large board leaves to the tree beside it


class Arrangement(NamedTuple):
    whole: tuple[Survey, Form] | None
    side: int  # the columns of a large board beside the tree

    @property
    def has_boards(self) -> bool:
        return self.whole is not None and self.whole[1].words is not Words.ALONE

    @property
    def shows_the_board(self) -> bool:
        return self.has_boards or self.side > 0


def arrange(
    frame: Frame, marks: Highlights, folded: bool, size: tuple[int, int], glyphs: Glyphs
) -> Arrangement:
    (width, height), tree = size, frame.tree
    assert isinstance(tree, PositionTree)

    def beside(side: int) -> Arrangement:
        survey = None if folded else survey_of(frame, width - side, glyphs, marks)
        form = survey.best(height) if survey else None
        return Arrangement((survey, form) if survey and form else None, side)

    alone = beside(0)
    if alone.has_boards or not tree.is_lazy:
        return alone if alone.has_boards else Arrangement(None, 0)
    if not alone.whole:
        return beside(side) if (side := side_wanted(tree, size)) else alone
    # A whole tree may give up more of its columns, as long as it stays whole.
    for room in (width * 2 // 5, width // 3):
        board = width_wanted(tree.board(ROOT), room - 1, height - 1)
        if board and (shared := beside(board + 1)).whole:
            return shared
    return alone


def pane_rows(frame: Frame, folded: bool, size: tuple[int, int], glyphs: Glyphs) -> int:
    """What the panel needs for the board, if the tree's part of the screen does not show it."""
    assert isinstance(frame.tree, PositionTree)
    if not frame.tree.is_lazy or arrange(frame, Highlights(), folded, size, glyphs).shows_the_board:
        return 0
    return size_needed(frame.tree, glyphs)[2]


def rows_left(
    frame: Frame,
    marks: Highlights,
    folded: bool,
    size: tuple[int, int],
    glyphs: Glyphs,
    choices: range,
) -> int:
    """For the panel: the most of these that costs the tree no boards; or 0 if it has none."""
    width, rows = size
    found = arrange(frame, marks, folded, (width, rows - choices[0]), glyphs)
    if not (found.whole and found.has_boards):
        return 0
    survey, form = found.whole
    most = form.boarded(len(survey.levels), rows - choices[0])
    return max(n for n in choices if form.boarded(len(survey.levels), rows - n) == most)


def side_wanted(tree: PositionTree, size: tuple[int, int]) -> int:
    """The columns for a large board beside a tree that is folded, if there are enough."""
    board = width_wanted(
        tree.board(ROOT), min(size[0] - _NARROWEST_TREE, size[0] * 2 // 5) - 1, size[1] - 1
    )
    return board and board + 1


def draw_beside(canvas: Canvas, columns: int, frame: Frame, marks: Highlights) -> None:
    chosen = marks.asked if marks.selected == NO_NODE else marks.selected
    tree, node = on_show(frame, chosen, marks.played)
    right = Canvas(columns - 1, canvas.height, canvas.glyphs)
    box, name = Box(0, 1, right.width, right.height - 1), tree.name(node)
    right.centre(
        box,
        0,
        f"{name if tree is frame.tree else 'playout'} · {standing(tree, node)}",
        Style.STRONG,
    )
    draw_large(right, box, tree.board(node), Overlay())
    right.targets = []
    canvas.paste(right, canvas.width - columns, 0)


def draw_game(canvas: Canvas, frame: Frame, marks: Highlights, folded: bool) -> Panning | None:
    """None for a game that is written out and has no room for boards: it is drawn as any tree."""
    found = arrange(frame, marks, folded, (canvas.width, canvas.height), canvas.glyphs)
    tree = frame.tree
    assert isinstance(tree, PositionTree)
    if not (found.whole or tree.is_lazy):
        return None
    left, panning = Canvas(canvas.width - found.side, canvas.height, canvas.glyphs), Panning()
    if found.whole:
        draw_game_tree(left, frame, marks, *found.whole)
    else:
        panning = draw_folded(left, frame, marks)
    canvas.paste(left, 0, 0)
    if found.side:
        draw_beside(canvas, found.side, frame, marks)
    return panning
