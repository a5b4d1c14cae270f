"""Borders, round a node's card and round the boxes that a panel is made of."""

from tutor.render.terminal.canvas import SPACE, Box, Canvas, Pieces, Style, Target, measure
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import BUTTON


def draw_border(
    canvas: Canvas, box: Box, line: Line = Line.PLAIN, style: Style = Style.FAINT
) -> None:
    """Draw a border on the outermost cells of a box."""
    glyphs = canvas.glyphs
    corners = glyphs.heavy_corners if line is Line.PATH else glyphs.corners
    top_left, top_right, bottom_right, bottom_left = corners
    across = glyphs.across[line] * (box.width - 2)
    canvas.put(box.x, box.y, top_left + across + top_right, style)
    canvas.put(box.x, box.bottom - 1, bottom_left + across + bottom_right, style)
    side_rows = range(box.y + 1, box.bottom - 1)
    canvas.fill_column(box.x, side_rows, glyphs.down[line], style)
    canvas.fill_column(box.right - 1, side_rows, glyphs.down[line], style)


def rows_inside(canvas: Canvas) -> int:
    """Return the rows inside a box that is as tall as the canvas."""
    return canvas.height - 2


def inside(canvas: Canvas) -> Box:
    """Return the space inside a box that fills the canvas."""
    return Box(1, 1, canvas.width - 2, rows_inside(canvas))


def draw_box(canvas: Canvas, x: int, width: int, rows: int, title: Pieces) -> Box:
    """Draw a titled box from the top of the canvas, with `rows` rows inside; return that space."""
    draw_border(canvas, Box(x, 0, width, rows + 2))
    if title:
        canvas.write(x + 2, 0, [SPACE, *canvas.fitted(title, width - 5), SPACE])
    return Box(x + 1, 1, width - 2, rows)


def draw_footnote(canvas: Canvas, inside: Box, note: Pieces, action: str = "") -> int:
    """Write a note at the right of a box's bottom border, and return the column where it begins.

    If the note names a key, give that key's `action`, and a click on the note performs it too.
    """
    note = canvas.fitted(note, inside.width - 4)
    x = inside.right - measure(note) - 3
    end = canvas.write(x, inside.bottom, [SPACE, *note, SPACE])
    if action:
        canvas.targets.append(Target(inside.bottom, range(x, end), 0, BUTTON, action))
    return x
