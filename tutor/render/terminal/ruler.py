"""The ruler of an unknown leaf: its ranges along a line, with what each leads to under it."""

from tutor.core.panels import Interval, Ruler
from tutor.core.values import Value, is_finite, show
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.render.terminal.highlights import RANGE

RULER_ROWS = 2
_MIN_RANGE_WIDTH = 13
_HALFWAY_DISTANCE = 4  # in an endless range, a value this far from the one end is drawn halfway


def draw_ruler(canvas: Canvas, y: int, ruler: Ruler) -> None:
    """Draw as many ranges as fit, round the one that holds the unknown's value."""
    glyphs = canvas.glyphs
    width = canvas.width - 2
    current = _current_range(ruler)
    count = max(1, min(len(ruler.intervals), width // _MIN_RANGE_WIDTH))
    first = max(0, min(current - count // 2, len(ruler.intervals) - count))
    boundary_xs = [1 + width * place // count for place in range(count + 1)]
    boundary_spans = [
        _draw_boundary(canvas, x, y, _boundary_text(ruler, index, glyphs))
        for index, x in enumerate(boundary_xs, first)
    ]
    for place, index in enumerate(range(first, first + count)):
        is_current = index == current
        left = boundary_spans[place].stop
        length = boundary_spans[place + 1].start - left
        stroke = glyphs.across[Line.PATH if is_current else Line.PLAIN]
        canvas.fill_row(left, y, stroke, length, Style.PLAIN if is_current else Style.FAINT)
        box = Box(boundary_xs[place], y, boundary_xs[place + 1] - boundary_xs[place], RULER_ROWS)
        captions = (
            text for text in ruler.captions[index] if width_of(glyphs.text(text)) < box.width - 1
        )
        canvas.centre(box, y + 1, next(captions, ""), Style.STRONG if is_current else Style.FAINT)
        canvas.add_target(box, index, RANGE)
        if is_current:
            knob = f"{ruler.letter}={show(ruler.value)}"
            share = _share_along(ruler.intervals[index], ruler.value)
            canvas.put(left + round(share * max(0, length - len(knob))), y, knob, Style.CURRENT)


def _current_range(ruler: Ruler) -> int:
    """Return the index of the range that holds the unknown's value, or of the nearer end."""
    for index, interval in enumerate(ruler.intervals):
        if interval.contains(ruler.value):
            return index
    return len(ruler.intervals) - 1 if ruler.value > 0 else 0


def _share_along(interval: Interval, value: Value) -> float:
    """Return how far along its range a value is drawn, from 0 to 1."""
    low = interval.low
    high = interval.high
    if not is_finite(value):
        return 1.0 if value > 0 else 0.0
    if is_finite(low) and is_finite(high):
        return float((value - low) / (high - low)) if low < high else 0.5
    if is_finite(low):
        return float((value - low) / (value - low + _HALFWAY_DISTANCE))
    if is_finite(high):
        return float(_HALFWAY_DISTANCE / (high - value + _HALFWAY_DISTANCE))
    return 0.5


def _boundary_text(ruler: Ruler, index: int, glyphs: Glyphs) -> str:
    """Return what stands before the range at this index, as `] 5 (`, or after the last range."""
    before = ruler.intervals[index - 1] if index > 0 else None
    after = ruler.intervals[index] if index < len(ruler.intervals) else None
    value = after.low if after else ruler.intervals[-1].high
    if not is_finite(value):
        return glyphs.left if after else glyphs.right
    parts = []
    if before:
        parts.append("]" if before.includes_high else ")")
    parts.append(show(value))
    if after:
        parts.append("[" if after.includes_low else "(")
    return " ".join(parts)


def _draw_boundary(canvas: Canvas, x: int, y: int, text: str) -> range:
    """Write text centred on column x, but within the margins, and return its columns."""
    width = width_of(text)
    start = max(1, min(x - width // 2, canvas.width - 1 - width))
    canvas.put(start, y, text, Style.STRONG)
    return range(start, start + width)
