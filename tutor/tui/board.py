"""A game's board and its evaluation, in a column of the panel."""

from tutor.drawing.canvas import Box, Canvas, Ink
from tutor.explain.games import board_lines, terms
from tutor.games.tree import GameTree

_TERMS_WIDTH = 16


def draw_board(canvas: Canvas, x: int, y: int, tree: GameTree, node: int) -> None:
    board, (firsts, seconds) = tree.board(node), tree.game.pieces
    indent = bool(board.row_names)
    for row, line in enumerate(board_lines(board)):
        canvas.put(x, y + row, line, Ink.FAINT)
    for row, cells in enumerate(board.rows):
        for column, cell in enumerate(cells):
            at = x + indent + 1 + 2 * column
            if (row, column) in board.marked:
                canvas.put(at, y + row, cell, Ink.CURRENT)
            elif cell in firsts or cell in seconds:
                canvas.put(at, y + row, cell, Ink.MAX if cell in firsts else Ink.MIN)
            elif cell == "|":
                canvas.put(at, y + row, cell, Ink.STRONG)


def size_needed(tree: GameTree) -> tuple[int, int]:
    """The columns and rows of the board with its terms beside it."""
    lines = board_lines(tree.board(0))
    return max(35, max(map(len, lines)) + _TERMS_WIDTH + 3), len(lines)


def draw_position(canvas: Canvas, box: Box, tree: GameTree, node: int) -> None:
    room = Canvas(box.width, box.height, canvas.glyphs)
    lines = board_lines(tree.board(node))
    top = int(len(lines) < box.height)
    draw_board(room, 1, top, tree, node)
    facts, right = terms(tree, node), box.width - 1
    left = right - max(_TERMS_WIDTH, *(len(f"{name} {value}") for name, value in facts))
    for y, (name, value) in enumerate(facts, top):
        ink = Ink.STRONG if y == top + len(facts) - 1 else Ink.FAINT
        room.put(left, y, name, ink)
        room.put(right - len(str(value)), y, str(value), ink)
    canvas.paste(room, box.x, box.y)
