"""The panel under the tree: the call stack, the working, the reason, and side panes."""

from collections.abc import Callable

from tutor.drawing import board, chrome, labels
from tutor.drawing.canvas import Box, Canvas, Ink, width_of
from tutor.drawing.glyphs import Line
from tutor.drawing.painter import KIND_INKS
from tutor.explain.games import standing
from tutor.explain.phrases import held
from tutor.explain.transcript import table_lines
from tutor.games.tree import GameTree
from tutor.model.tree import NO_NODE, ROOT
from tutor.search.algorithm import Explanation, SideTable
from tutor.search.frame import Frame

_LISTING_WIDTH = 35
_STACK_WIDTH = 36
_NARROWEST_TEXT = 36

BOARD, TABLE, STACK, CODE = "board", "table", "stack", "code"

TextLines = list[tuple[str, Ink]]


def text_lines(
    canvas: Canvas, explanation: Explanation, width: int, height: int, can_join: bool = True
) -> TextLines:
    """The explanation in at most `height` rows if it can be: earlier working gives way first."""
    working = [canvas.wrap(line, width) for line in explanation.working]
    why = [line for part in explanation.why.split("\n") for line in canvas.wrap(part, width)]
    while explanation.follows_on and working[1:] and sum(map(len, working)) + len(why) > height:
        del working[0]
    if can_join and working[1:] and sum(map(len, working)) + len(why) > height:
        working = [canvas.wrap(" · ".join(explanation.working), width)]
    lines = [
        (line, Ink.PLAIN if explanation.follows_on and part is not working[-1] else Ink.STRONG)
        for part in working
        for line in part
    ]
    if lines and len(lines) + len(why) < height:
        lines.append(("", Ink.PLAIN))
    return lines + [(line, Ink.PLAIN) for line in why]


def draw_text(canvas: Canvas, box: Box, lines: TextLines, key: str = "i") -> None:
    if len(lines) > box.height:
        lines = [*lines[: box.height - 1], (f"… press {key} to read it all", Ink.FAINT)]
    top = box.y + (len(lines) < box.height - 1 and box.height > 8)
    for y, (line, ink) in enumerate(lines, top):
        canvas.put(box.x + 1, y, line, ink)


def column(canvas: Canvas, box: Box, width: int, heading: str) -> tuple[Box, Box]:
    """Split a column off the right of a box; return what is left, and the column."""
    x = box.right - width - 1
    canvas.put(x, box.y - 1, canvas.glyphs.corners[4], Ink.FAINT)
    for y in range(box.y, box.bottom):
        canvas.put(x, y, canvas.glyphs.down[Line.PLAIN], Ink.FAINT)
    canvas.put(x + 2, box.y - 1, f" {canvas.fit(canvas.glyphs.tight(heading), width - 4)} ")
    return box._replace(width=x - box.x), Box(x + 1, box.y, width, box.height)


def _draw_listing(canvas: Canvas, box: Box, frame: Frame) -> Box:
    code = frame.words.listing()
    lines = [canvas.glyphs.tight(line) for line in code.lines]
    width = max(_LISTING_WIDTH, *(width_of(line) + 3 for line in lines))
    rest, room = column(canvas, box, width, code.heading)
    for number, line in enumerate(lines[: room.height]):
        y, is_current = room.y + (room.height > 8) + number, number == code.current
        if is_current:
            canvas.put(room.x + 1, y, canvas.glyphs.pointer, Ink.KEY)
        canvas.put(room.x + 3, y, line, Ink.STRONG if is_current else Ink.FAINT)
    return rest


def _draw_stack(canvas: Canvas, box: Box, frame: Frame) -> Box:
    rest, room = column(canvas, box, _STACK_WIDTH, "call stack")
    top = room.y + (room.height > 8)
    for y, node in enumerate(frame.stack[top - room.bottom :], top):
        state = frame.state(node)
        assert state is not None
        facts = (
            f"{frame.tree.name(node)}  {labels.claim(frame, node)}  {held(frame.words.held(node))}"
        )
        text = canvas.fit(canvas.glyphs.tight(facts), room.width - 2)
        canvas.put(room.x + 1, y, text, Ink.STRONG if node == frame.current else Ink.PLAIN)
    return rest


def _draw_trail(canvas: Canvas, box: Box, frame: Frame, node: int, label: str) -> None:
    """On the rule above the panel: the way down to a node, and who moves there."""
    if node == NO_NODE:
        return
    tree = frame.tree
    has_a_mover = tree.depths[node] != frame.route.limit and not tree.is_leaf(node)
    player = f"  {tree.kinds[node].name}" if has_a_mover else ""
    names = [labels.short_name(tree, step) for step in tree.lineage(node)[-20:]]
    room = box.width - 5 - len(label) - len(player)
    trail = canvas.glyphs.text(" › ".join(names))
    while names[1:] and width_of(trail) > room:
        del names[0]
        trail = canvas.glyphs.text(" › ".join(["…", *names]))
    x = canvas.put(box.x + 1, box.y - 1, f" {label} ", Ink.FAINT)
    x = canvas.put(x, box.y - 1, trail, Ink.STRONG)
    x = canvas.put(x, box.y - 1, player, KIND_INKS[tree.kinds[node]])
    canvas.put(x, box.y - 1, " ")


def _table_width(table: SideTable) -> int:
    return max(28, len(table_lines(table)[0]) + 4)


def _draw_table(canvas: Canvas, box: Box, table: SideTable) -> Box:
    names, *lines = table_lines(table)
    rest, room = column(canvas, box, _table_width(table), table.heading)
    top = room.y + (room.height > 8)
    canvas.put(room.x + 3, top, names, Ink.FAINT)
    shown = list(enumerate(lines))[top + 1 - room.bottom :]
    for y, (number, line) in enumerate(shown, top + 1):
        if number == table.current:
            canvas.put(room.x + 1, y, canvas.glyphs.pointer, Ink.KEY)
        canvas.put(
            room.x + 3,
            y,
            canvas.glyphs.tight(line),
            Ink.STRONG if number == table.current else Ink.PLAIN,
        )
    return rest


def side_panes(frame: Frame) -> list[str]:
    """Those that this search has, in the order in which they get room."""
    panes = [BOARD] if frame.tree.grows else []
    if frame.words.side_table():  # between passes, the table is the news
        is_between = frame.current == NO_NODE or frame.shows_result
        panes.insert(0 if is_between else len(panes), TABLE)
    return [*panes, CODE, STACK]


def draw_panel(
    canvas: Canvas, frame: Frame, explanation: Explanation, selected: int, first: str | None
) -> None:
    """The words always come first: a side pane is dropped before they are cut short, unless it is
    the board, or the `first` that was asked for."""
    box = body(canvas)

    def fits(width: int) -> bool:
        if box.width - width - 1 < _NARROWEST_TEXT:
            return False
        lines = text_lines(canvas, explanation, box.width - width - 3, box.height, can_join=False)
        return len(lines) <= box.height

    for pane in sorted(side_panes(frame), key=lambda pane: pane != first):
        is_wanted = pane == first and canvas.width >= 2 * _NARROWEST_TEXT
        if pane == BOARD and (box.width == canvas.width or fits(_STACK_WIDTH)):
            box = _draw_board(canvas, box, frame, selected, fits)
        elif pane == TABLE and (table := frame.words.side_table()):
            is_the_answer = frame.shows_result and box.width == canvas.width >= 2 * _NARROWEST_TEXT
            if is_wanted or is_the_answer or fits(_table_width(table)):
                box = _draw_table(canvas, box, table)
        elif pane == CODE and (is_wanted or fits(_LISTING_WIDTH + 1)):
            box = _draw_listing(canvas, box, frame)
        elif pane == STACK and (
            is_wanted or (box.width < canvas.width and fits(_STACK_WIDTH + 12))
        ):
            box = _draw_stack(canvas, box, frame)
    if selected != NO_NODE:
        _draw_trail(canvas, box, frame, selected, "selected")
    elif frame.shows_result:
        canvas.put(1, 0, " Result " if frame.is_done else f" Pass {frame.pass_number} ", Ink.BEST)
    else:
        _draw_trail(canvas, box, frame, frame.current, "stack")
    draw_text(canvas, box, text_lines(canvas, explanation, min(box.width - 2, 90), box.height))


def _draw_board(
    canvas: Canvas, box: Box, frame: Frame, selected: int, fits: Callable[[int], bool]
) -> Box:
    tree, node = frame.tree, max(frame.current, ROOT) if selected == NO_NODE else selected
    assert isinstance(tree, GameTree)
    narrow, wide, rows = board.size_needed(tree)
    if rows > box.height:
        return box
    width = wide if fits(wide) else narrow
    box, room = column(canvas, box, width, standing(tree, node))
    note = "unused: no limit" if frame.route.limit is None and not tree.is_leaf(node) else ""
    board.draw_position(canvas, room, tree, node, note if width == wide else None)
    return box


def body(canvas: Canvas) -> Box:
    """Rule off a panel's top row, and return the room under it."""
    chrome.rule(canvas, 0)
    return Box(0, 1, canvas.width, canvas.height - 1)
