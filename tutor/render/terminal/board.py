"""A game's board at one character a cell, and its evaluation."""

from functools import lru_cache
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.panels import Playout, find_panel
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import show
from tutor.explain.games import standing, terms
from tutor.games.game import EMPTY, Board, Cell, Look
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, measure, width_of
from tutor.render.terminal.glyphs import Glyphs

CHEQUERED = (Look.CHESS, Look.CHECKERS)
FIGURINES = str.maketrans("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟")
PLAYER_STYLES = {0: Style.MAX, 1: Style.MIN, None: Style.STRONG}
NEW_INKS = {0: Style.NEW_MAX, 1: Style.NEW_MIN, None: Style.CURRENT}
_TERMS_WIDTH = 16
_LONGEST_HEAP = 12  # a longer one is given as a number


def on_square(board: Board, cell: Cell, is_lit: bool, owner: int | None = None) -> Style:
    square = Style.LIT if is_lit else Style.DARK if sum(cell) % 2 else Style.LIGHT
    return Style(square + (0 if owner is None else 1 + owner))


def symbol(board: Board, cell: Cell, glyphs: Glyphs) -> str:
    piece = board.rows[cell[0]][cell[1]]
    if piece == EMPTY and board.look is not Look.TEXT:
        is_blank = board.look in CHEQUERED and not sum(cell) % 2
        return " " if is_blank else EMPTY if glyphs.is_ascii else "·"
    return piece.translate(FIGURINES) if board.look is Look.CHESS and not glyphs.is_ascii else piece


def _ink(board: Board, cell: Cell) -> Style:
    owner, is_new = board.owner(cell), cell in board.marked
    if board.look in CHEQUERED:
        return on_square(board, cell, is_new, owner)
    if board.rows[cell[0]][cell[1]] in (EMPTY, " "):
        return Style.SKIPPED if is_new and board.look is Look.HEAPS else Style.FAINT
    return (NEW_INKS if is_new else PLAYER_STYLES)[owner]


def small_rows(board: Board, glyphs: Glyphs, is_spaced: bool) -> list[Pieces]:
    rows = []
    for y, cells in enumerate(board.rows):
        row = [(board.row_names[y], Style.FAINT)] if board.look is Look.HEAPS else []
        if row and len(cells) > _LONGEST_HEAP:
            rows.append([*row, (f" {len(cells) - cells.count(EMPTY)}", Style.STRONG)])
            continue
        for x in range(len(cells)):
            row.append((glyphs.text(symbol(board, (y, x), glyphs)), _ink(board, (y, x))))
            if is_spaced and board.look in CHEQUERED:
                row.append((" ", on_square(board, (y, x), (y, x) in board.marked)))
            elif is_spaced and board.look in (Look.GRID, Look.DISCS) and x < len(cells) - 1:
                row.append((" ", Style.PLAIN))
        rows.append(row)
    return rows


def small_board_size(board: Board, glyphs: Glyphs, is_spaced: bool) -> tuple[int, int]:
    if board.look is Look.HEAPS:
        return min(board.width, _LONGEST_HEAP) + 1, len(board.rows)
    return max(map(measure, small_rows(board, glyphs, is_spaced)), default=1), len(board.rows)


def draw_small_board(
    canvas: Canvas, box: Box, board: Board, is_spaced: bool, is_faded: bool
) -> None:
    for y, row in enumerate(small_rows(board, canvas.glyphs, is_spaced)[: box.height], box.y):
        if measure(row) > box.width:
            row = row[: box.width]
        canvas.write(box.x, y, [(text, Style.FAINT) for text, _ in row] if is_faded else row)


def _draw_named(canvas: Canvas, x: int, y: int, board: Board) -> None:
    """With the names of its rows and columns, and brackets round what the last move changed."""
    if board.look is not Look.HEAPS:
        for row, name in enumerate(board.row_names, y):
            canvas.put(x, row, name, Style.FAINT)
        x += 2 if board.row_names else 1
    draw_small_board(canvas, Box(x, y, canvas.width - x, len(board.rows)), board, True, False)
    canvas.put(x, y + len(board.rows), " ".join(board.column_names), Style.FAINT)
    for row, column in board.marked if board.look not in (Look.HEAPS, Look.TEXT) else ():
        for offset, bracket in ((-1, "["), (1, "]")):
            at = x + 2 * column + offset
            if y + row < canvas.height and at < canvas.width:
                canvas.put(at, y + row, bracket, Style(canvas.inks[y + row][at]))


class BoardPaneSize(NamedTuple):
    narrow: int
    wide: int
    rows: int


@lru_cache(maxsize=1)
def size_needed(tree: PositionTree, glyphs: Glyphs) -> BoardPaneSize:
    """The columns of the board alone, the columns with its terms beside it, and its rows."""
    board = tree.board(ROOT)
    width, height = small_board_size(board, glyphs, True)
    width += 4 if board.row_names else 3
    narrow = max(max(map(width_of, tree.game.players)) + 13, width)
    return BoardPaneSize(
        narrow, max(34, width + _TERMS_WIDTH + 2), height + bool(board.column_names)
    )


def draw_position(
    canvas: Canvas, box: Box, tree: PositionTree, node: int, note: str | None
) -> None:
    """With no `note`, the board alone; else its terms too, with the note under them."""
    picture = Canvas(box.width - 1, box.height, canvas.glyphs)
    _draw_named(picture, 0, 0, tree.board(node))
    canvas.paste(picture, box.x + 1, box.y)
    if note is None:
        return
    rows, remark = _sum_rows(tree, node)
    right = box.right - 1
    left = right - max(_TERMS_WIDTH, *(len(f"{name} {number}") for name, number in rows))
    for y, (name, number) in enumerate(rows, box.y):
        ink = Style.STRONG if y == box.y + len(rows) - 1 else Style.FAINT
        canvas.put(left, y, name, ink)
        canvas.put(right - len(number), y, number, ink)
    if size_needed(tree, canvas.glyphs)[2] < box.height:  # who is to move is under the board
        left = max(left, box.x + width_of(standing(tree, node)) + 2)
    lines = [line for text in (remark, note) if text for line in canvas.wrap(text, right - left)]
    for y, line in enumerate(lines, box.y + len(rows)):
        if y < box.bottom:
            canvas.put(left, y, line, Style.FAINT)


def _sum_rows(tree: PositionTree, node: int) -> tuple[list[tuple[str, str]], str]:
    """Return the evaluation as a column sum of names and numbers, and a remark to go under it."""
    total = show(tree.score(node))
    if tree.result(node) is not None:
        return [("score", total)], ""
    first, *others = terms(tree, node)
    if not others:
        return [("evaluation =", total)], f"({first.name})"
    rows = [(first.name, first.sign.removeprefix("+") + first.size)]
    rows += [(term.name, f"{term.sign} {term.size}") for term in others]
    return [*rows, ("evaluation", f"= {total}")], ""


def draw_standing(canvas: Canvas, box: Box, tree: PositionTree, node: int) -> None:
    """Say who is to move: under the board if there is a row for it, or else under its terms."""
    words = standing(tree, node)
    rows = size_needed(tree, canvas.glyphs)[2]
    if rows < box.height:
        canvas.put(box.x + 1, box.y + min(rows + 1, box.height - 1), words[: box.width - 2])
    elif box.bottom < canvas.height:
        canvas.put(box.x + 1, box.bottom, f" {canvas.fit(words, box.width - 4)} ")
    else:
        words = words.partition(" by ")[0]
        canvas.put(box.right - 1 - len(words), box.bottom - 1, words)


def on_show(frame: Frame, chosen: int, played: int | None = None) -> tuple[PositionTree, int]:
    """The position to draw: a chosen node's, a playout's after so many moves, or the step's."""
    assert isinstance(frame.tree, PositionTree)
    if chosen == NO_NODE and (playout := find_panel(frame.presenter.panels(), Playout)):
        position = playout.position_after(playout.length if played is None else played)
        assert isinstance(position, PositionTree)
        return position, ROOT
    return frame.tree, max(frame.current, ROOT) if chosen == NO_NODE else chosen
