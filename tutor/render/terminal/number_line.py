"""The window on a number line: what MAX is sure of, what MIN allows, and what lies between."""

from functools import lru_cache
from typing import NamedTuple

from tutor.core.panels import NumberLine
from tutor.core.tree import Tree
from tutor.core.values import Value, is_finite, show
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.painter import CHANGED_VARIABLE_STYLES

_MAX_SCANNED_NODES = 5_000  # in a larger tree, the scale comes from the window alone


class _Columns(NamedTuple):
    """The columns at which the window's ends and its mark are drawn."""

    low: int
    high: int
    mark: int | None


class _Tag(NamedTuple):
    """The label of one end of the window, and that end's column."""

    x: int
    text: str
    style: Style


def draw_number_line(canvas: Canvas, box: Box, tree: Tree, window: NumberLine) -> None:
    """Draw a number line if it fits. Its labels go on it, or under it if the box has two rows."""
    has_one_row = box.height == 1
    low_text, high_text = map(canvas.glyphs.tight, _tag_texts(window, has_one_row))
    low_width = width_of(low_text)
    high_width = width_of(high_text)
    margin = max(low_width, high_width) + 4 if has_one_row else 3
    if 2 * margin + 3 > box.width or low_width + high_width + 2 > box.width:
        return
    columns = _place(tree, window, box, margin)
    _draw_line(canvas, box, columns, _is_empty(window))
    low_tag = _Tag(columns.low, low_text, Style.MAX)
    high_tag = _Tag(columns.high, high_text, Style.MIN)
    if _is_empty(window):
        _draw_tags(canvas, box, left=high_tag, right=low_tag)
    else:
        _draw_tags(canvas, box, left=low_tag, right=high_tag)
    if window.mark and columns.mark is not None:
        _, name = window.mark
        x = columns.mark
        if has_one_row and x > columns.high:  # keep clear of the labels, which are on the line
            x = max(x, columns.high + high_width + 3)
        elif has_one_row and x < columns.low:
            x = min(x, columns.low - low_width - 3)
        style = CHANGED_VARIABLE_STYLES.get(name, Style.NEW_MIN)
        canvas.put(x, box.y, canvas.glyphs.tight(name), style)


def _is_empty(window: NumberLine) -> bool:
    """Return whether no value is left that both players would accept."""
    return window.is_closed or window.low > window.high


def _tag_texts(window: NumberLine, has_one_row: bool) -> tuple[str, str]:
    """Return the labels of the window's low end and high end."""
    if window.tags:
        return window.tags
    low = show(window.low)
    high = show(window.high)
    if not has_one_row:
        return f"MAX has ≥ {low}", f"MIN allows ≤ {high}"
    if _is_empty(window):
        return f"MAX ≥ {low}", f"MIN ≤ {high}"
    return f"α={low}", f"β={high}"


@lru_cache(maxsize=2)
def _extreme_values(tree: Tree) -> list[Value]:
    """Return the least and greatest finite values in a tree, or nothing if it is too large.

    They keep the scale the same for a whole search, so that the window is seen to shrink.
    """
    if tree.is_lazy or len(tree) > _MAX_SCANNED_NODES:
        return []
    values = map(tree.value, range(len(tree)))
    finite = [value for value in values if value is not None and is_finite(value)]
    return [min(finite), max(finite)] if finite else []


def _place(tree: Tree, window: NumberLine, box: Box, margin: int) -> _Columns:
    """Return the columns of the ends and the mark. Values that differ never share a column."""
    mark_value = window.mark[0] if window.mark else None
    values = [*_extreme_values(tree), window.low, window.high, mark_value]
    finite = [value for value in values if value is not None and is_finite(value)]
    least = min(finite, default=0)
    spread = max(finite, default=0) - least

    def column_of(value: Value) -> int:
        if not is_finite(value):
            return box.x if value < 0 else box.right - 1
        share = (value - least) / spread if spread else 0.5
        return box.x + margin + round((box.width - 1 - 2 * margin) * share)

    low = column_of(window.low)
    high = column_of(window.high)
    if window.low != window.high and abs(low - high) < 2:
        middle = min(low, high)
        step = 1 if window.low < window.high else -1
        low = middle - step
        high = middle + step
    if mark_value is None:
        mark = None
    elif mark_value == window.low:
        mark = low
    elif mark_value == window.high:
        mark = high
    elif mark_value < window.low:
        mark = min(column_of(mark_value), low - 1)
    elif mark_value > window.high:
        mark = max(column_of(mark_value), high + 1)
    else:
        mark = max(low + 1, min(column_of(mark_value), high - 1))
    return _Columns(low, high, mark)


def _draw_line(canvas: Canvas, box: Box, columns: _Columns, is_empty: bool) -> None:
    """Draw the line, heavy inside the window; or, if that is empty, on each player's side of it."""
    glyphs = canvas.glyphs
    y = box.y
    low, high, _ = columns
    if is_empty:
        canvas.fill_row(box.x, y, glyphs.heavy_bar, high - box.x, Style.MIN)
        canvas.fill_row(low, y, glyphs.heavy_bar, box.right - low, Style.MAX)
    else:
        canvas.fill_row(box.x, y, glyphs.across[Line.PLAIN], box.width, Style.FAINT)
        canvas.fill_row(low, y, glyphs.heavy_bar, high - low)
    canvas.put(box.x, y, glyphs.left, Style.MIN if is_empty else Style.FAINT)
    canvas.put(box.right - 1, y, glyphs.right, Style.MAX if is_empty else Style.FAINT)
    low_end, high_end, both_ends = "[]|" if glyphs.is_ascii else "┣┫╋"
    if low == high:
        canvas.put(low, y, both_ends, Style.ERROR if is_empty else Style.STRONG)
        return
    for x, end, style in ((low, low_end, Style.MAX), (high, high_end, Style.MIN)):
        if box.x < x < box.right - 1:  # an infinite end is left as an arrow
            canvas.put(x, y, end, style)


def _draw_tags(canvas: Canvas, box: Box, left: _Tag, right: _Tag) -> None:
    """Write each label on the outer side of its end, as near to it as the other label allows."""
    padding = 1 if box.height == 1 else 0  # on the line itself, a label has a space on each side
    spaces = " " * padding
    left_width = width_of(left.text) + 2 * padding
    right_width = width_of(right.text) + 2 * padding
    last_right_x = box.right - padding - right_width
    left_x = min(left.x + 1 - padding, last_right_x - 2) - left_width
    left_x = max(left_x, box.x + padding)
    right_x = max(right.x + padding, left_x + left_width + 2 - padding)
    right_x = min(right_x, last_right_x)
    canvas.put(left_x, box.bottom - 1, f"{spaces}{left.text}{spaces}", left.style)
    canvas.put(right_x, box.bottom - 1, f"{spaces}{right.text}{spaces}", right.style)
