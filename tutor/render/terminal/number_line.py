"""The window on a number line: what MAX is sure of, what MIN allows, and what lies between."""

from functools import lru_cache

from tutor.core.panels import NumberLine
from tutor.core.tree import Tree
from tutor.core.values import Value, is_finite, show
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.glyphs import Line

_LARGEST_SCANNED = 5_000  # nodes


@lru_cache(maxsize=2)
def _extremes(tree: Tree) -> list[Value]:
    """The scale stays the same for a whole search, so that a window is seen to shrink."""
    nodes = () if tree.is_lazy or len(tree) > _LARGEST_SCANNED else range(len(tree))
    values = [each for each in map(tree.value, nodes) if each is not None and is_finite(each)]
    return [min(values), max(values)] if values else []


def _places(tree: Tree, window: NumberLine, line: range, margin: int) -> list[int]:
    """The columns of its two ends, and of any mark. Values that differ never share one."""
    ends = window.low, window.high, *(window.mark[:1] if window.mark else ())
    known = [*_extremes(tree), *filter(is_finite, ends)]
    first, last = line.start + margin, line.stop - 1 - margin
    spread = max(known) - min(known) if known else 0
    places = [
        (line[0] if value < 0 else line[-1])
        if not is_finite(value)
        else first + round((last - first) * ((value - min(known)) / spread if spread else 0.5))
        for value in ends
    ]
    if window.low != window.high and abs(places[0] - places[1]) < 2:
        left = min(places) - 1
        places[:2] = [left, left + 2] if window.low < window.high else [left + 2, left]
    if window.mark:
        low, high, mark = places
        if window.mark[0] in ends[:2]:
            places[2] = low if window.mark[0] == window.low else high
        elif window.mark[0] < window.low or window.mark[0] > window.high:
            places[2] = min(mark, low - 1) if window.mark[0] < window.low else max(mark, high + 1)
        else:
            places[2] = max(low + 1, min(mark, high - 1))
    return places


def draw_number_line(canvas: Canvas, box: Box, tree: Tree, window: NumberLine) -> None:
    """In one row; or in two, with words under it."""
    glyphs, y, line = canvas.glyphs, box.y, range(box.x, box.right)
    low, high = show(window.low), show(window.high)
    is_shut = window.is_closed or window.low > window.high
    tags = [f"α={low}", f"β={high}"]
    if is_shut:
        tags = [f"MAX ≥ {low}", f"MIN ≤ {high}"]
    if box.height > 1:
        tags = [f"MAX has ≥ {low}", f"MIN allows ≤ {high}"]
    tags = [glyphs.tight(tag) for tag in window.tags or tags]
    margin = max(map(width_of, tags)) + 4 if box.height == 1 else 3
    if 2 * margin + 3 > box.width or sum(map(width_of, tags)) + 2 > box.width:
        return
    at_low, at_high, *at_mark = _places(tree, window, line, margin)
    heavy = "=" if glyphs.is_ascii else glyphs.across[Line.PATH]
    if is_shut:
        canvas.fill_row(box.x, y, heavy, at_high - box.x, Style.MIN)
        canvas.fill_row(at_low, y, heavy, box.right - at_low, Style.MAX)
    else:
        canvas.fill_row(box.x, y, glyphs.across[Line.PLAIN], box.width, Style.FAINT)
        canvas.fill_row(at_low, y, heavy, at_high - at_low, Style.PLAIN)
    canvas.put(line[0], y, glyphs.left, Style.MIN if is_shut else Style.FAINT)
    canvas.put(line[-1], y, glyphs.right, Style.MAX if is_shut else Style.FAINT)
    stops = "[]|" if glyphs.is_ascii else "┣┫╋"
    for x, stop, ink in ((at_low, stops[0], Style.MAX), (at_high, stops[1], Style.MIN)):
        if at_low == at_high:
            canvas.put(x, y, stops[2], Style.ERROR if is_shut else Style.STRONG)
        elif x in line[1:-1]:
            canvas.put(x, y, stop, ink)
    tagged = [(at_low, tags[0], Style.MAX), (at_high, tags[1], Style.MIN)]
    _draw_tags(canvas, box, *(tagged[::-1] if is_shut else tagged))
    if window.mark:
        name, x = window.mark[1], at_mark[0]
        if box.height == 1 and x > at_high:  # clear of the tags, which are on the line
            x = max(x, at_high + width_of(tags[1]) + 3)
        elif box.height == 1 and x < at_low:
            x = min(x, at_low - width_of(tags[0]) - 3)
        canvas.put(x, y, glyphs.tight(name), Style.NEW_MAX if name == "α" else Style.NEW_MIN)


def _draw_tags(
    canvas: Canvas, box: Box, left: tuple[int, str, Style], right: tuple[int, str, Style]
) -> None:
    """Each on the outer side of its end, as near to it as the other allows."""
    pad = " " if box.height == 1 else ""
    texts = [f"{pad}{text}{pad}" for _, text, _ in (left, right)]
    first, second = map(width_of, texts)
    start, stop = box.x + len(pad), box.right - len(pad)
    x = max(start, min(left[0] - first + (not pad), stop - second - first - 2))
    canvas.put(x, box.bottom - 1, texts[0], left[2])
    x = min(stop - second, max(right[0] + len(pad), x + first + (1 if pad else 2)))
    canvas.put(x, box.bottom - 1, texts[1], right[2])
