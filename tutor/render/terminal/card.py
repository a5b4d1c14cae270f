"""A card of words in the middle of the window, for a page that has no tree."""

from tutor.render.terminal import boxes, prose
from tutor.render.terminal.canvas import SPACE, Box, Canvas, Pieces, Style

_WIDEST = 76  # columns, with the border
_MARGIN = 2  # columns at each side of the text, if the window can spare them


def draw_card(canvas: Canvas, title: Pieces, heading: str, text: str) -> Box:
    """Draw a heading and paragraphs in a titled box that just holds them, and return its inside.

    In a small window the margins go first, and then the blank rows.
    """
    width = min(canvas.width, _WIDEST)
    margin = _MARGIN if width == _WIDEST else 0
    text_width = width - 4 - 2 * margin
    lines = [prose.BLANK_LINE]
    paragraphs = [(heading, Style.STRONG), *((part, Style.PLAIN) for part in text.split("\n"))]
    for paragraph, style in paragraphs:
        lines += [(line, style) for line in canvas.wrap(paragraph, text_width)]
        lines.append(prose.BLANK_LINE)
    most_rows = boxes.rows_inside(canvas)
    if len(lines) > most_rows:
        lines = [line for line in lines if line != prose.BLANK_LINE]
    rows = min(len(lines), most_rows)
    x = (canvas.width - width) // 2
    y = (most_rows - rows) // 2
    boxes.draw_border(canvas, Box(x, y, width, rows + 2))
    canvas.write(x + 2, y, [SPACE, *canvas.fitted(title, width - 5), SPACE])
    inside = Box(x + 1, y + 1, width - 2, rows)
    prose.draw_text(canvas, Box(inside.x + margin, inside.y, text_width + 2, rows), lines)
    return inside
