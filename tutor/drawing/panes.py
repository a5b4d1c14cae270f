"""What can stand beside the panel's words. Each is drawn in the room that it is given."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.drawing import board, boxes, labels
from tutor.drawing.canvas import Box, Canvas, Ink, Pieces, Target, width_of
from tutor.drawing.glyphs import Glyphs
from tutor.drawing.prose import coloured
from tutor.drawing.working_pane import STEP, draw_working
from tutor.explain.games import standing
from tutor.explain.phrases import held
from tutor.explain.transcript import log_line, table_lines
from tutor.games.played import Played
from tutor.model.tree import NO_NODE, ROOT
from tutor.search.frame import Frame

BOARD, PASSES, CODE, WORKING, LOG, STACK = "Board", "Passes", "Code", "Working", "Log", "Stack"
USUAL_WIDTH = 36
_TALLEST = 14  # rows


class Sight(NamedTuple):
    frame: Frame
    selected: int
    scroll: int = 0  # rows away from where the pane would be


def panes_of(frame: Frame) -> list[str]:
    """Those that this search has, in the order in which they get room."""
    board = [BOARD] if isinstance(frame.tree, Played) else []
    return [*board, *frame.words.table_names(), CODE, WORKING, LOG, STACK]


def least_width(pane: str, frame: Frame, glyphs: Glyphs) -> int:
    """With its border."""
    width = 0
    if pane == BOARD and isinstance(frame.tree, Played):
        width = board.size_needed(frame.tree, glyphs)[1] + 2
    elif pane not in _DRAW:
        width = len(table_lines(frame.words.side_table(pane, _TALLEST))[0]) + 5
    elif pane == CODE:
        width = max(width_of(glyphs.tight(line)) for line in frame.words.listing().lines) + 4
    return max(width, USUAL_WIDTH)


def _pointed(canvas: Canvas, box: Box, y: int, line: str, is_current: bool, ink: Ink) -> None:
    if is_current:
        canvas.put(box.x, y, canvas.glyphs.pointer, Ink.KEY)
    pieces = coloured(canvas.glyphs.tight(line), Ink.STRONG if is_current else ink)
    canvas.write(box.x + 2, y, canvas.fitted(pieces, box.width - 2))


def _code(canvas: Canvas, box: Box, sight: Sight) -> int:
    code = sight.frame.words.listing()
    has_heading = len(code.lines) < box.height
    if has_heading:
        canvas.put(box.x + 1, box.y, canvas.fit(canvas.glyphs.tight(code.heading), box.width - 1))
    for number, line in enumerate(code.lines[: box.height]):
        _pointed(canvas, box, box.y + has_heading + number, line, number == code.current, Ink.FAINT)
    return 0


def _stack(canvas: Canvas, box: Box, sight: Sight) -> int:
    frame = sight.frame
    if not frame.stack:
        canvas.put(box.x + 1, box.y, "No call is open.", Ink.FAINT)
    for y, node in enumerate(frame.stack[-box.height :], box.y):
        facts = frame.tree.name(node), labels.claim(frame, node), held(frame.words.held(node))
        _pointed(canvas, box, y, "  ".join(filter(None, facts)), node == frame.current, Ink.PLAIN)
    return 0


def _table(canvas: Canvas, box: Box, sight: Sight, name: str) -> int:
    table = sight.frame.words.side_table(name, max(1, box.height - 1))
    if table.note:
        boxes.footnote(canvas, box, [(table.note, Ink.FAINT)])
    names, *lines = table_lines(table)
    canvas.put(box.x + 2, box.y, names, Ink.FAINT)
    for y, (number, line) in enumerate(list(enumerate(lines))[1 - box.height :], box.y + 1):
        _pointed(canvas, box, y, line, number == table.current, Ink.PLAIN)
    return 0


def log_row(frame: Frame, index: int, glyphs: Glyphs) -> Pieces:
    number = f"{index + 1:>{len(str(len(frame.trace)))}} "
    return [(number, Ink.FAINT), *coloured(glyphs.tight(log_line(frame.trace, index)))]


def _log(canvas: Canvas, box: Box, sight: Sight) -> int:
    """It turns half a page at a time, so that most steps add one row and move none."""
    frame, half = sight.frame, max(1, box.height // 2)
    home = max(0, -(-(frame.index + 1 - box.height) // half) * half)
    top = max(0, min(home + sight.scroll, home))
    for y, index in enumerate(range(top, min(top + box.height, frame.index + 1)), box.y):
        if index == frame.index:
            canvas.put(box.x, y, canvas.glyphs.pointer, Ink.KEY)
        row = log_row(frame, index, canvas.glyphs)
        canvas.write(box.x + 1, y, canvas.fitted(row, box.width - 1))
        canvas.targets.append(Target(y, range(box.x, box.right), index, STEP))
    if sight.selected == NO_NODE:  # the editor always has a selection, and has no such key
        boxes.footnote(canvas, box, [("H lists every step", Ink.FAINT)])
    return top - home


def _board(canvas: Canvas, box: Box, sight: Sight) -> int:
    frame, tree = sight.frame, sight.frame.tree
    node = max(frame.current, ROOT) if sight.selected == NO_NODE else sight.selected
    assert isinstance(tree, Played)
    _, wide, rows = board.size_needed(tree, canvas.glyphs)
    if rows <= box.height:
        is_unread = frame.route.limit is None and not tree.is_leaf(node)
        note = "read only at a depth limit" if is_unread else ""
        board.draw_position(canvas, box, tree, node, note if box.width >= wide else None)
    if box.width >= wide:
        board.draw_standing(canvas, box, tree, standing(tree, node))
    return 0


_DRAW: dict[str, Callable[[Canvas, Box, Sight], int]] = {
    BOARD: _board,
    CODE: _code,
    WORKING: lambda canvas, box, sight: draw_working(
        canvas, box, sight.frame, sight.scroll, sight.selected == NO_NODE
    ),
    LOG: _log,
    STACK: _stack,
}


def draw_pane(canvas: Canvas, box: Box, sight: Sight, name: str) -> int:
    """Returns how much of the scroll it took."""
    return _DRAW[name](canvas, box, sight) if name in _DRAW else _table(canvas, box, sight, name)
