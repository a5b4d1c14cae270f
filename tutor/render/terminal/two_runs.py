"""A learner's run over the right one, with the nodes that each read lined up in columns."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from tutor.core.tree import Tree
from tutor.render.terminal.canvas import Canvas, Style, width_of
from tutor.render.terminal.labels import STAR, short_name

ROWS = 2
_TITLE_WIDTH = 14
_DIFFERENCE_STYLES = (Style.ERROR, Style.BEST)  # on the learner's row, and on the right run's

# A node that the learner's run read, over one that the right run read. None is a gap.
_Column = tuple[int | None, int | None]


class Row(NamedTuple):
    """What one run read, and what it answered."""

    read: list[int] | None  # the nodes whose values it read, in order; None if that is not known
    answer: str
    is_wrong: bool = False  # whether its answer is wrong


def draw_two_runs(canvas: Canvas, tree: Tree, own: Row, right: Row) -> None:
    """Draw the learner's run on the first row, and the right run on the second."""
    canvas.put(1, 0, f"Your run {STAR}" if own.read else "Your run", Style.STRONG)
    canvas.put(1, 1, "Right run", Style.STRONG)
    x = _TITLE_WIDTH
    if own.read is not None and right.read is not None:
        answer_width = max(len(own.answer), len(right.answer))
        max_width = canvas.width - _TITLE_WIDTH - len("reads … …   ") - answer_width
        x = _draw_reads(canvas, tree, _align(own.read, right.read), max_width)
    for y, run in enumerate((own, right)):
        canvas.put(x, y, run.answer, _DIFFERENCE_STYLES[y] if own.is_wrong else Style.PLAIN)


def _align(own: list[int], right: list[int]) -> list[_Column]:
    """Return columns in which a node stands over itself, if both runs read in the same order."""
    shared_in_own_order = [node for node in own if node in right]
    shared_in_right_order = [node for node in right if node in own]
    if shared_in_own_order != shared_in_right_order:
        return list(zip_longest(own, right))
    columns: list[_Column] = []
    own_left = own[::-1]  # the next node is the last
    right_left = right[::-1]
    while own_left or right_left:
        if own_left and own_left[-1] not in right_left:
            columns.append((own_left.pop(), None))
        elif right_left[-1] not in own_left:
            columns.append((None, right_left.pop()))
        else:
            columns.append((own_left.pop(), right_left.pop()))
    return columns


def _columns_in_sight(columns: Sequence[_Column], widths: Sequence[int], max_width: int) -> range:
    """Return the columns that fit, starting late enough to show the first difference."""
    differences = (index for index, (own, right) in enumerate(columns) if own != right)
    first_difference = next(differences, 0)
    start = 0
    while start < first_difference and sum(widths[start : first_difference + 2]) > max_width:
        start += 1
    stop = start
    while stop < len(columns) and sum(widths[start : stop + 1]) <= max_width:
        stop += 1
    return range(start, stop)


def _draw_reads(canvas: Canvas, tree: Tree, columns: Sequence[_Column], max_width: int) -> int:
    """Write the names of the nodes that each run read, and return the column after them."""

    def name(node: int | None) -> str:
        return "·" if node is None else short_name(tree, node)

    widths = [1 + max(width_of(name(node)) for node in column) for column in columns]
    in_sight = _columns_in_sight(columns, widths, max_width)
    x = _TITLE_WIDTH
    for y in range(ROWS):
        x = canvas.put(_TITLE_WIDTH, y, "reads … " if in_sight.start else "reads ", Style.FAINT)
        for index in in_sight:
            own, right = columns[index]
            node = columns[index][y]
            style = Style.PLAIN if own == right else _DIFFERENCE_STYLES[y]
            canvas.put(x, y, name(node), Style.FAINT if node is None else style)
            x += widths[index]
        x = canvas.put(x, y, "…   " if in_sight.stop < len(columns) else "  ", Style.FAINT)
    return x
