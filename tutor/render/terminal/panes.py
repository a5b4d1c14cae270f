"""What can stand beside the panel's words. Each is drawn in the room that it is given."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.tree import NO_NODE
from tutor.explain.phrases import variables_text
from tutor.explain.transcript import log_line
from tutor.games.position_tree import PositionTree
from tutor.render.panel_lookup import call_variables, tables
from tutor.render.terminal import board, boxes, side_table
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.prose import coloured, pointed
from tutor.render.terminal.working_pane import STEP, draw_working

BOARD, PASSES, CODE, WORKING, LOG, STACK = "Board", "Passes", "Code", "Working", "Log", "Stack"
USUAL_WIDTH = 36
_TALLEST = 14  # rows


class Sight(NamedTuple):
    frame: Frame
    selected: int
    scroll: int = 0  # rows away from where the pane would be
    played: int | None = None


def panes_of(frame: Frame) -> list[str]:
    """Those that this search has, in the order in which they get room."""
    board = [BOARD] if isinstance(frame.tree, PositionTree) else []
    rest = [CODE, WORKING, LOG, STACK] if call_variables(frame.presenter) else [CODE, LOG]
    return [*board, *list(tables(frame.presenter)), *rest]


def least_width(pane: str, frame: Frame, glyphs: Glyphs) -> int:
    """With its border."""
    width = 0
    if pane == BOARD and isinstance(frame.tree, PositionTree):
        width = board.size_needed(frame.tree, glyphs)[1] + 2
    elif pane not in _DRAW:
        width = (
            side_table.width_needed(tables(frame.presenter)[pane].contents(_TALLEST), glyphs) + 5
        )
    elif pane == CODE:
        width = max(width_of(glyphs.tight(line)) for line in frame.presenter.listing().lines) + 4
    return max(width, USUAL_WIDTH)


def _code(canvas: Canvas, box: Box, sight: Sight) -> int:
    code = sight.frame.presenter.listing()
    has_heading = len(code.lines) < box.height
    if has_heading:
        canvas.put(box.x + 1, box.y, canvas.fit(canvas.glyphs.tight(code.heading), box.width - 1))
    for number, line in enumerate(code.lines[: box.height]):
        pointed(
            canvas, box, box.y + has_heading + number, line, number == code.current, Style.FAINT
        )
    return 0


def _stack(canvas: Canvas, box: Box, sight: Sight) -> int:
    frame = sight.frame
    if not frame.stack:
        canvas.put(box.x + 1, box.y, "No call is open.", Style.FAINT)
    for y, node in enumerate(frame.stack[-box.height :], box.y):
        facts = (
            frame.tree.name(node),
            frame.presenter.node_view(node).label,
            variables_text(frame.presenter.node_view(node).variables),
        )
        pointed(canvas, box, y, "  ".join(filter(None, facts)), node == frame.current, Style.PLAIN)
    return 0


def log_row(frame: Frame, index: int, glyphs: Glyphs) -> Pieces:
    number = f"{index + 1:>{len(str(len(frame.trace)))}} "
    return [(number, Style.FAINT), *coloured(glyphs.tight(log_line(frame.trace, index)))]


def _log(canvas: Canvas, box: Box, sight: Sight) -> int:
    """It turns half a page at a time, so that most steps add one row and move none."""
    frame, half = sight.frame, max(1, box.height // 2)
    home = max(0, -(-(frame.index + 1 - box.height) // half) * half)
    top = max(0, min(home + sight.scroll, home))
    for y, index in enumerate(range(top, min(top + box.height, frame.index + 1)), box.y):
        if index == frame.index:
            canvas.put(box.x, y, canvas.glyphs.pointer, Style.KEY)
        row = log_row(frame, index, canvas.glyphs)
        canvas.write(box.x + 1, y, canvas.fitted(row, box.width - 1))
        canvas.targets.append(Target(y, range(box.x, box.right), index, STEP))
    if sight.selected == NO_NODE:  # the editor always has a selection, and has no such key
        boxes.footnote(canvas, box, [("H lists every step", Style.FAINT)])
    return top - home


def _board(canvas: Canvas, box: Box, sight: Sight) -> int:
    frame, (tree, node) = sight.frame, board.on_show(sight.frame, sight.selected, sight.played)
    _, wide, rows = board.size_needed(tree, canvas.glyphs)
    if rows <= box.height:
        is_unread = frame.move_order.depth_limit is None and not tree.is_leaf(node)
        note = "read only at a depth limit" if is_unread else ""
        has_terms = box.width >= wide and frame.settings.accepts("depth")
        board.draw_position(canvas, box, tree, node, note if has_terms else None)
    if box.width >= wide:
        board.draw_standing(canvas, box, tree, node)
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
    if name in _DRAW:
        return _DRAW[name](canvas, box, sight)
    side_table.draw(
        canvas, box, tables(sight.frame.presenter)[name].contents(max(1, box.height - 1))
    )
    return 0
