"""The pane for an algorithm's own table, with a bar or a curve after each row if it has them."""

from collections.abc import Sequence

from tutor.core.panels import SideTable
from tutor.explain.transcript import table_lines
from tutor.render.terminal import boxes
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of, wrap
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.prose import draw_list_row

_MIN_CHART_WIDTH = 6  # of a bar or a curve
_MIN_TEXT_WIDTH = 12  # of a column that is wrapped
_MARGIN = 2  # columns, for the pointer


def table_width(table: SideTable, glyphs: Glyphs) -> int:
    """Return the columns that a table needs, with room for any bars or curves."""
    width = width_of(_lines(table, glyphs)[0])
    return width + _MIN_CHART_WIDTH if table.bars or table.curves else width


def draw_table(canvas: Canvas, box: Box, table: SideTable) -> None:
    """Draw the last rows of a table that fit, or earlier ones if the current row is earlier."""
    if _is_wrapped(table, box.width, canvas.glyphs):
        _draw_wrapped_table(canvas, box, table)
        return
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


def _is_wrapped(table: SideTable, width: int, glyphs: Glyphs) -> bool:
    """Return whether a table's last column is text that is wrapped to a pane of this width."""
    return has_text_column(table) and _last_column_x(table, glyphs) + _MIN_TEXT_WIDTH <= width


def has_text_column(table: SideTable) -> bool:
    """Return whether a table's last column holds sentences, which it shows by having no name."""
    return bool(table.rows) and len(table.columns) > 1 and not table.columns[-1]


def _last_column_x(table: SideTable, glyphs: Glyphs) -> int:
    """Return how far from the left of its pane a table's last column begins."""
    return _MARGIN + width_of(_first_columns(table, glyphs)[0]) + 1


def _first_columns(table: SideTable, glyphs: Glyphs) -> list[str]:
    """Return each row without its last column, and without the line of column names."""
    rows = [row[:-1] for row in table.rows]
    return _lines(table._replace(columns=table.columns[:-1], rows=rows), glyphs)[1:]


def wrapped_rows(table: SideTable, width: int, glyphs: Glyphs) -> list[list[str]]:
    """Return the lines of each row of a table with a column of text, in a pane of this width."""
    text_width = max(_MIN_TEXT_WIDTH, width - _last_column_x(table, glyphs))
    rows = []
    for start, row in zip(_first_columns(table, glyphs), table.rows, strict=True):
        first, *rest = wrap(glyphs.tight(row[-1]), text_width) or [""]
        rows.append([f"{start} {first}", *(f"{' ' * width_of(start)} {line}" for line in rest)])
    return rows


def _draw_wrapped_table(canvas: Canvas, box: Box, table: SideTable) -> None:
    """Draw as many whole rows as fit, from the first or else from the current one."""
    rows = wrapped_rows(table, box.width, canvas.glyphs)
    first = 0
    if table.current is not None and sum(map(len, rows[: table.current + 1])) > box.height:
        first = table.current
    y = box.y
    shown_count = 0
    for index, lines in enumerate(rows[first:], first):
        if shown_count and y + len(lines) > box.bottom:
            break
        style = Style.STRONG if table.rows[index][0] == "true" else Style.PLAIN
        for number, line in enumerate(lines[: box.height]):
            draw_list_row(canvas, box, y, line, index == table.current and not number, style)
            y += 1
        shown_count += 1
    if shown_count < len(rows):
        boxes.draw_footnote(canvas, box, [(f"T shows all {len(rows)}", Style.FAINT)], "table")
    elif table.note and width_of(table.note) <= box.width - 4:
        boxes.draw_footnote(canvas, box, [(table.note, Style.FAINT)])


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
