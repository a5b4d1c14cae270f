"""Borders: of a node's card, and of the panel's boxes."""

from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, measure
from tutor.render.terminal.glyphs import Line

_FEWEST_CLOSED_ROWS = 9  # a shorter panel gives its bottom border's row to its words


def draw_border(
    canvas: Canvas, box: Box, line: Line = Line.PLAIN, ink: Style = Style.FAINT
) -> None:
    glyphs = canvas.glyphs
    corners = glyphs.heavy_corners if line is Line.PATH else glyphs.corners
    across, sides = glyphs.across[line] * (box.width - 2), range(box.y + 1, box.bottom - 1)
    canvas.put(box.x, box.y, corners[0] + across + corners[1], ink)
    canvas.put(box.x, box.bottom - 1, corners[3] + across + corners[2], ink)
    canvas.fill_column(box.x, sides, glyphs.down[line], ink)
    canvas.fill_column(box.right - 1, sides, glyphs.down[line], ink)


def rows_inside(canvas: Canvas, least: int = 0) -> int:
    """Of a panel's boxes, which are left open at the bottom if they need `least` rows."""
    is_closed = canvas.height >= max(_FEWEST_CLOSED_ROWS, least + 2)
    return canvas.height - 1 - is_closed


def inside(canvas: Canvas) -> Box:
    """The room in a box that fills a panel."""
    return Box(1, 1, canvas.width - 2, rows_inside(canvas))


def titled(canvas: Canvas, x: int, width: int, rows: int, title: Pieces) -> Box:
    """A box of a panel. Returns the room inside it."""
    draw_border(canvas, Box(x, 0, width, rows + 2))
    if title:
        canvas.write(
            x + 2, 0, [(" ", Style.PLAIN), *canvas.fitted(title, width - 5), (" ", Style.PLAIN)]
        )
    return Box(x + 1, 1, width - 2, rows)


def footnote(canvas: Canvas, inside: Box, note: Pieces) -> None:
    """On a box's bottom border, if it has one."""
    note = canvas.fitted(note, inside.width - 4)
    x = inside.right - measure(note) - 3
    canvas.write(x, inside.bottom, [(" ", Style.PLAIN), *note, (" ", Style.PLAIN)])
