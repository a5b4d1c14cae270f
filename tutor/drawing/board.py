"""A game's board and its evaluation."""

from tutor.drawing.canvas import Box, Canvas, Ink
from tutor.drawing.glyphs import Line
from tutor.explain.games import board_lines, terms
from tutor.games.game import Board
from tutor.games.tree import GameTree
from tutor.model.tree import ROOT

_TERMS_WIDTH = 16


def _ink(tree: GameTree, board: Board, row: int, column: int) -> Ink:
    cell, (firsts, seconds) = board.rows[row][column], tree.game.pieces
    if (row, column) in board.marked:
        return Ink.CURRENT
    inks = {**dict.fromkeys(firsts, Ink.MAX), **dict.fromkeys(seconds, Ink.MIN), "|": Ink.STRONG}
    return inks.get(cell, Ink.FAINT)


def _draw_small(canvas: Canvas, x: int, y: int, tree: GameTree, node: int) -> None:
    board = tree.board(node)
    for row, line in enumerate(board_lines(board)):
        canvas.put(x, y + row, line, Ink.FAINT)
    x += 2 if board.row_names else 1
    for row, cells in enumerate(board.rows):
        for column, cell in enumerate(cells):
            canvas.put(x + 2 * column, y + row, cell, _ink(tree, board, row, column))


def draw_large(canvas: Canvas, box: Box, tree: GameTree) -> int:
    """The root's board, as spread out as the box allows. Returns the row under it."""
    board, glyphs = tree.board(ROOT), canvas.glyphs
    lines, columns = board_lines(board), max(map(len, board.rows))
    if 4 * columns + 2 > box.width:
        _draw_small(
            canvas, box.x + max(0, box.width - max(map(len, lines))) // 2, box.y, tree, ROOT
        )
        return box.y + len(lines)
    pitch = 2 if 2 * len(board.rows) <= box.height else 1
    left = box.x + (box.width - 4 * columns) // 2 + (3 if board.row_names else 2)
    has_grid = pitch == 2 and not (board.row_names or board.column_names)
    rule = glyphs.junction(*[Line.PLAIN] * 4).join([glyphs.across[Line.PLAIN] * 3] * columns)
    y = box.y
    for row, cells in enumerate(board.rows):
        y = box.y + row * pitch
        canvas.put(left - 3, y, board.row_names[row : row + 1], Ink.FAINT)
        if has_grid:
            canvas.put(left - 1, y, glyphs.down[Line.PLAIN].join(["   "] * columns), Ink.FAINT)
            if row:
                canvas.put(left - 1, y - 1, rule, Ink.FAINT)
        for column, cell in enumerate(cells):
            text = f"[{cell}]" if (row, column) in board.marked else f" {cell} "
            canvas.put(left - 1 + 4 * column, y, text, _ink(tree, board, row, column))
    canvas.put(left, y + 1, "   ".join(board.column_names), Ink.FAINT)
    return y + 1 + bool(board.column_names)


def size_needed(tree: GameTree) -> tuple[int, int, int]:
    """The columns of the board alone, the columns with its terms beside it, and its rows."""
    lines = board_lines(tree.board(ROOT))
    width = max(map(len, lines)) + 1
    return (
        max(max(map(len, tree.game.players)) + 13, width),
        max(34, width + _TERMS_WIDTH + 2),
        len(lines),
    )


def draw_position(canvas: Canvas, box: Box, tree: GameTree, node: int, note: str | None) -> None:
    """With no `note`, the board alone; else its terms too, with the note under them."""
    top = box.y
    _draw_small(canvas, box.x + 1, top, tree, node)
    if note is None:
        return
    facts, right = terms(tree, node), box.right - 1
    left = right - max(_TERMS_WIDTH, *(len(f"{name} {value}") for name, value in facts))
    for y, (name, value) in enumerate(facts, top):
        ink = Ink.STRONG if y == top + len(facts) - 1 else Ink.FAINT
        canvas.put(left, y, name, ink)
        canvas.put(right - len(str(value)), y, str(value), ink)
    for y, line in enumerate(canvas.wrap(note, right - left), top + len(facts)):
        if y < box.bottom:
            canvas.put(left, y, line, Ink.FAINT)


def draw_standing(canvas: Canvas, box: Box, tree: GameTree, standing: str) -> None:
    """Under the board if there is a row for it, or else under its terms."""
    rows = size_needed(tree)[2]
    if rows < box.height:
        canvas.put(box.x + 1, box.y + min(rows + 1, box.height - 1), standing[: box.width - 2])
    elif box.bottom < canvas.height:
        canvas.put(box.x + 1, box.bottom, f" {canvas.fit(standing, box.width - 4)} ")
    else:
        canvas.put(box.right - 1 - len(standing), box.bottom - 1, standing)
