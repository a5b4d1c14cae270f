"""A chart of horizontal bars, such as that of a class's answers."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, width_of

_NARROWEST_BAR = 8
_WIDEST_BAR = 40


class Bar(NamedTuple):
    """One row of a chart."""

    label: str
    amount: int
    is_right: bool = False  # if so, it is ticked
    note: str = ""


def at_most(bars: Sequence[Bar], rows: int) -> list[Bar]:
    """Return bars for this many rows. The last takes in any that do not fit."""
    if len(bars) <= rows:
        return list(bars)
    return [*bars[: rows - 1], Bar("other", sum(bar.amount for bar in bars[rows - 1 :]))]


def draw_chart(canvas: Canvas, box: Box, bars: Sequence[Bar], total: int) -> None:
    """Draw a bar on each row of a box, filled to its share of the total. Notes get room first."""
    glyphs = canvas.glyphs
    has_ticks = any(bar.is_right for bar in bars)
    label_width = max(width_of(glyphs.text(bar.label)) for bar in bars)
    amount_width = max(len(str(bar.amount)) for bar in bars)
    note_width = max(width_of(glyphs.text(bar.note)) for bar in bars)
    bar_x = box.x + label_width + (5 if has_ticks else 3)
    room = box.right - bar_x - amount_width - note_width - 5
    bar_width = max(_NARROWEST_BAR, min(room, _WIDEST_BAR))
    for y, bar in enumerate(bars, box.y):
        style = Style.BEST if bar.is_right else Style.PLAIN
        if bar.is_right:
            canvas.put(box.x + 1, y, glyphs.right_mark, style)
        canvas.put(bar_x - label_width - 2, y, bar.label, style)
        filled = _filled_cells(bar.amount, total, bar_width)
        pieces: Pieces = [
            ("█" * filled, style),
            ("░" * (bar_width - filled), Style.FAINT),
            (f"  {bar.amount:>{amount_width}}  ", Style.STRONG),
            (bar.note, Style.PLAIN),
        ]
        canvas.write(bar_x, y, canvas.fitted(pieces, box.right - bar_x - 1))


def _filled_cells(amount: int, total: int, width: int) -> int:
    """Return how much of a bar is filled. It is empty only for none, and full only for all."""
    if amount <= 0:
        return 0
    if amount >= total:
        return width
    return max(1, min(round(width * amount / total), width - 1))
