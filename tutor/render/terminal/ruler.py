"""The ranges of an unknown along a number line, with what each leads to under it."""

from tutor.core.panels import Interval, Ruler
from tutor.core.values import Value, is_finite, show
from tutor.render.terminal.canvas import Box, Canvas, Style, Target, width_of
from tutor.render.terminal.glyphs import Glyphs, Line

RULER_ROWS = 2
RANGE = "range"  # the part of a Target whose number is a place among the stretches
_NARROWEST = 13  # columns of a range


def _share(stretch: Interval, at: Value) -> float:
    """How far along it the unknown stands. The line is not to scale."""
    if not is_finite(at):
        return float(at > 0)
    if is_finite(stretch.low) and is_finite(stretch.high):
        return (
            float((at - stretch.low) / (stretch.high - stretch.low))
            if stretch.low < stretch.high
            else 0.5
        )
    if is_finite(stretch.low):
        return float((at - stretch.low) / (at - stretch.low + 4))
    return float(4 / (stretch.high - at + 4)) if is_finite(stretch.high) else 0.5


def _joint(ruler: Ruler, number: int, glyphs: Glyphs) -> str:
    """Where one range ends and this one begins: `] 5 (`."""
    before, after = (
        ruler.intervals[n] if 0 <= n < len(ruler.intervals) else None for n in (number - 1, number)
    )
    end = after.low if after else ruler.intervals[-1].high
    if not is_finite(end):
        return glyphs.left if after else glyphs.right
    close = ")]"[before.includes_high] if before else ""
    return f"{close} {show(end)} {'(['[after.includes_low] if after else ''}".strip()


def draw_ruler(canvas: Canvas, y: int, ruler: Ruler) -> None:
    """As many as fit, around the one that holds the unknown."""
    glyphs, total = canvas.glyphs, len(ruler.intervals)
    here = next(
        (n for n, each in enumerate(ruler.intervals) if each.contains(ruler.value)),
        total - 1 if ruler.value > 0 else 0,
    )
    count = max(1, min(total, (canvas.width - 2) // _NARROWEST))
    first = max(0, min(here - count // 2, total - count))
    edges = [1 + (canvas.width - 2) * n // count for n in range(count + 1)]
    joints = [_joint(ruler, number, glyphs) for number in range(first, first + count + 1)]
    starts = [
        max(1, min(x - width_of(text) // 2, canvas.width - 1 - width_of(text)))
        for x, text in zip(edges, joints, strict=True)
    ]
    for x, text in zip(starts, joints, strict=True):
        canvas.put(x, y, text, Style.STRONG)
    for place, number in enumerate(range(first, first + count)):
        left, right = starts[place] + width_of(joints[place]), starts[place + 1]
        is_here, box = (
            number == here,
            Box(edges[place], y, edges[place + 1] - edges[place], RULER_ROWS),
        )
        stroke = glyphs.across[Line.PATH if is_here else Line.PLAIN]
        canvas.fill_row(left, y, stroke, right - left, Style.PLAIN if is_here else Style.FAINT)
        captions = (
            each for each in ruler.captions[number] if width_of(glyphs.text(each)) < box.width - 1
        )
        canvas.centre(box, y + 1, next(captions, ""), Style.STRONG if is_here else Style.FAINT)
        canvas.targets += [
            Target(row, range(box.x, box.right), number, RANGE) for row in (y, y + 1)
        ]
        if is_here:
            knob = f"{ruler.letter}={show(ruler.value)}"
            x = left + round(
                _share(ruler.intervals[number], ruler.value) * max(0, right - left - len(knob))
            )
            canvas.put(x, y, knob, Style.CURRENT)
