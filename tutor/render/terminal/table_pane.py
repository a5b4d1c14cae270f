"""The pane for an algorithm's own table, with a bar or a curve after each row if it has them."""

from collections.abc import Sequence

from tutor.core.panels import SideTable
from tutor.explain.transcript import table_lines
from tutor.render.terminal import boxes
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.prose import draw_list_row

_MIN_CHART_WIDTH = 6  # of a bar or a curve


def table_width(table: SideTable, glyphs: Glyphs) -> int:
    """Return the columns that a table needs, with room for any bars or curves."""
    width = width_of(_lines(table, glyphs)[0])
    return width + _MIN_CHART_WIDTH if table.bars or table.curves else width


def draw_table(canvas: Canvas, box: Box, table: SideTable) -> None:
    """Draw the last rows of a table that fit, or earlier ones if the current row is earlier."""
    if table.note:
        boxes.draw_footnote(canvas, box, [(table.note, Style.FAINT)])
    heading, *lines = _lines(table, canvas.glyphs)
    canvas.put(box.x + 2, box.y, canvas.fit(heading, box.width - 2), Style.FAINT)
    row_count = box.height - 1
    first = max(0, len(lines) - row_count)
    if table.current is not None:
        first = min(first, table.current)
    chart_x = box.x + 3 + width_of(heading)
    chart_width = max(0, box.right - chart_x)
    if table.curves and chart_width:
        canvas.put(chart_x, box.y, canvas.fit(table.curves_heading, chart_width), Style.FAINT)
    for y, index in enumerate(range(first, min(first + row_count, len(lines))), box.y + 1):
        is_current = index == table.current
        draw_list_row(canvas, box, y, lines[index], is_current)
        if table.bars:
            canvas.put(chart_x, y, _bar(table.bars[index], chart_width, canvas.glyphs))
        if table.curves:
            curve = _curve(table.curves[index], chart_width, canvas.glyphs)
            canvas.put(chart_x, y, curve, Style.BEST if is_current else Style.PLAIN)


def _lines(table: SideTable, glyphs: Glyphs) -> list[str]:
    """Return the line of column names, followed by a line for each row."""
    columns = [glyphs.tight(name) for name in table.columns]
    rows = [[glyphs.tight(text) for text in row] for row in table.rows]
    return table_lines(table._replace(columns=columns, rows=rows))


def _bar(shares: tuple[float, float], width: int, glyphs: Glyphs) -> str:
    """Return a bar that is solid for the first share of `width`, and shaded for the second."""
    solid, shaded = "#+" if glyphs.is_ascii else "█░"
    solid_length = round(shares[0] * width)
    length = round(sum(shares) * width)
    return solid * solid_length + shaded * (length - solid_length)


def _curve(shares: Sequence[float], width: int, glyphs: Glyphs) -> str:
    """Return a sparkline of numbers from 0 to 1, stretched or squeezed to `width`."""
    heights = "_.-=*#" if glyphs.is_ascii else "▁▂▃▄▅▆▇█"
    samples = (shares[((x + 1) * len(shares) - 1) // width] for x in range(width))
    return "".join(heights[round(share * (len(heights) - 1))] for share in samples)
