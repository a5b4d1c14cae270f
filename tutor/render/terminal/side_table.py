"""An algorithm's own table, with a bar or a curve after each row if it has them."""

from collections.abc import Sequence

from tutor.core.panels import SideTable
from tutor.explain.transcript import table_lines
from tutor.render.terminal import boxes
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.prose import pointed

_NARROWEST_PICTURE = 6


def _lines(table: SideTable, glyphs: Glyphs) -> list[str]:
    columns, *rows = ([*map(glyphs.tight, row)] for row in (table.columns, *table.rows))
    return table_lines(table._replace(columns=columns, rows=rows))


def width_needed(table: SideTable, glyphs: Glyphs) -> int:
    return width_of(_lines(table, glyphs)[0]) + (
        _NARROWEST_PICTURE if table.bars or table.curves else 0
    )


def _bar(shares: tuple[float, float], width: int, glyphs: Glyphs) -> Pieces:
    first, whole = round(shares[0] * width), round(sum(shares) * width)
    solid, shaded = "#+" if glyphs.is_ascii else "█░"
    return [(solid * first, Style.PLAIN), (shaded * (whole - first), Style.PLAIN)]


def _curve(shares: Sequence[float], width: int, glyphs: Glyphs) -> str:
    heights = "_.-=*#" if glyphs.is_ascii else "▁▂▃▄▅▆▇█"
    sampled = (shares[((x + 1) * len(shares) - 1) // width] for x in range(width))
    return "".join(heights[round(share * (len(heights) - 1))] for share in sampled)


def draw(canvas: Canvas, box: Box, table: SideTable) -> None:
    """The last rows that fit, or those up to the current one."""
    if table.note:
        boxes.footnote(canvas, box, [(table.note, Style.FAINT)])
    names, *lines = _lines(table, canvas.glyphs)
    canvas.put(box.x + 2, box.y, canvas.fit(names, box.width - 2), Style.FAINT)
    top = max(0, len(lines) - box.height + 1)
    top = top if table.current is None else min(top, table.current)
    x = box.x + 3 + width_of(names)
    room = max(0, box.right - x)
    for y, number in zip(range(box.y + 1, box.bottom), range(top, len(lines)), strict=False):
        is_current = number == table.current
        pointed(canvas, box, y, lines[number], is_current, Style.PLAIN)
        if table.bars:
            canvas.write(x, y, _bar(table.bars[number], room, canvas.glyphs))
        if table.curves:
            curve = _curve(table.curves[number], room, canvas.glyphs)
            canvas.put(x, y, curve, Style.BEST if is_current else Style.PLAIN)
