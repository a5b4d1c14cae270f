"""Two runs on one tree, a row each, with what they read in columns."""

from itertools import zip_longest
from typing import NamedTuple

from tutor.core.tree import Tree
from tutor.render.terminal.canvas import Canvas, Style, width_of
from tutor.render.terminal.labels import STAR, short_name

ROWS = 2
_LEFT = 14


class Row(NamedTuple):
    read: list[int] | None  # None where that is not known
    answer: str
    is_wrong: bool = False  # in its answer


def _columns(own: list[int], right: list[int]) -> list[tuple[int | None, int | None]]:
    """The same node stands in the same column, if both runs keep one order."""
    if [node for node in own if node in right] != [node for node in right if node in own]:
        return [*zip_longest(own, right)]
    columns: list[tuple[int | None, int | None]] = []
    own, right = own[::-1], right[::-1]
    while own or right:
        if own and own[-1] not in right:
            columns.append((own.pop(), None))
        elif right[-1] not in own:
            columns.append((None, right.pop()))
        else:
            columns.append((own.pop(), right.pop()))
    return columns


def draw(canvas: Canvas, tree: Tree, own: Row, right: Row) -> None:
    canvas.put(1, 0, f"Your run{f' {STAR}' if own.read else ''}", Style.STRONG)
    canvas.put(1, 1, "Right run", Style.STRONG)
    x = _LEFT
    if own.read is not None and right.read is not None:
        columns = _columns(own.read, right.read)
        names = [["·" if n is None else short_name(tree, n) for n in pair] for pair in columns]
        widths = [1 + max(map(width_of, pair)) for pair in names]
        room = canvas.width - _LEFT - len("reads … …   ") - max(len(own.answer), len(right.answer))
        # Where they do not all fit, the first difference stays in sight.
        first = next((at for at, (one, other) in enumerate(columns) if one != other), 0)
        start = next(
            at for at in range(first + 1) if sum(widths[at : first + 2]) <= room or at == first
        )
        end = max(
            at for at in range(start, len(columns) + 1) if sum(widths[start:at]) <= max(room, 0)
        )
        for y in range(ROWS):
            x = canvas.put(_LEFT, y, "reads … " if start else "reads ", Style.FAINT)
            for at in range(start, end):
                is_same = columns[at][0] == columns[at][1]
                ink = Style.PLAIN if is_same else (Style.ERROR, Style.BEST)[y]
                canvas.put(x, y, names[at][y], Style.FAINT if columns[at][y] is None else ink)
                x += widths[at]
            x = canvas.put(x, y, "…   " if end < len(columns) else "  ", Style.FAINT)
    for y, row in enumerate((own, right)):
        canvas.put(x, y, row.answer, (Style.ERROR, Style.BEST)[y] if own.is_wrong else Style.PLAIN)
