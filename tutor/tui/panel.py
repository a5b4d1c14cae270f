"""The panel under the tree: the call stack, the working, the reason and the listing."""

from tutor.drawing import labels
from tutor.drawing.canvas import Box, Canvas, Ink, width_of
from tutor.drawing.glyphs import Line
from tutor.drawing.painter import KIND_INKS
from tutor.explain.games import standing
from tutor.explain.listing import listing
from tutor.explain.phrases import Explanation
from tutor.games.tree import GameTree
from tutor.model.tree import NO_NODE, ROOT
from tutor.search.frame import Frame
from tutor.tui import board, chrome
from tutor.tui.dialogs import Reader, Styled
from tutor.tui.shell import Shell

LISTING_WIDTH = 35
_STACK_WIDTH = 36
_NARROWEST_TEXT = 36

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


def read_in_full(shell: Shell, explanation: Explanation) -> None:
    def lines(canvas: Canvas) -> list[Styled]:
        return [[line] for line in text_lines(canvas, explanation, canvas.width - 2, 10**6)]

    shell.open(Reader(shell, "The panel in full", lines))


def column(canvas: Canvas, box: Box, width: int, heading: str) -> tuple[Box, Box]:
    """Split a column off the right of a box; return what is left, and the column."""
    x = box.right - width - 1
    canvas.put(x, box.y - 1, canvas.glyphs.corners[4], Ink.FAINT)
    for y in range(box.y, box.bottom):
        canvas.put(x, y, canvas.glyphs.down[Line.PLAIN], Ink.FAINT)
    canvas.put(x + 2, box.y - 1, f" {canvas.fit(canvas.glyphs.tight(heading), width - 4)} ")
    return box._replace(width=x - box.x), Box(x + 1, box.y, width, box.height)


def draw_listing(canvas: Canvas, box: Box, frame: Frame) -> Box:
    code = listing(frame)
    lines = [canvas.glyphs.tight(line) for line in code.lines]
    width = max(LISTING_WIDTH, *(width_of(line) + 3 for line in lines))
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
            f"{frame.tree.name(node)}  {labels.claim(frame, node)}  {labels.window(frame, node)}"
        )
        text = canvas.fit(canvas.glyphs.tight(facts), room.width - 2)
        canvas.put(room.x + 1, y, text, Ink.STRONG if node == frame.current else Ink.PLAIN)
    return rest


def draw_trail(canvas: Canvas, box: Box, frame: Frame, node: int, label: str) -> None:
    """On the rule above the panel: the way down to a node, and who moves there."""
    if node == NO_NODE:
        return
    tree = frame.tree
    has_a_mover = tree.depths[node] != frame.settings.depth and not tree.is_leaf(node)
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


def draw_panel(
    canvas: Canvas, box: Box, frame: Frame, explanation: Explanation, selected: int = NO_NODE
) -> None:
    """The words always come first: a column beside them is dropped before they are cut short."""
    chrome.rule(canvas, box.y - 1)

    def fits(width: int) -> bool:
        lines = text_lines(canvas, explanation, max(width - 2, 2), box.height, can_join=False)
        return width >= _NARROWEST_TEXT and len(lines) <= box.height

    if isinstance(frame.tree, GameTree):  # the board goes before the listing and the stack
        node = max(frame.current, ROOT) if selected == NO_NODE else selected
        narrow, wide, rows = board.size_needed(frame.tree)
        width = wide if fits(box.width - wide - 1) else narrow
        if rows <= box.height:
            box, room = column(canvas, box, width, standing(frame.tree, node))
            is_unused = frame.settings.depth is None and not frame.tree.is_leaf(node)
            note = "unused: no limit" * is_unused if width == wide else None
            board.draw_position(canvas, room, frame.tree, node, note)
    if box.width >= 50 + LISTING_WIDTH + _STACK_WIDTH:
        box = _draw_stack(canvas, box, frame)
    if fits(box.width - LISTING_WIDTH - 2):
        box = draw_listing(canvas, box, frame)
    if selected == NO_NODE:
        draw_trail(canvas, box, frame, NO_NODE if frame.is_done else frame.current, "stack")
    else:
        draw_trail(canvas, box, frame, selected, "selected")
    if frame.is_done and selected == NO_NODE:
        canvas.put(box.x + 1, box.y - 1, " Result ", Ink.BEST)
    draw_text(canvas, box, text_lines(canvas, explanation, min(box.width - 2, 90), box.height))
