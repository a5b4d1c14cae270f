"""The panel under the tree: a box of words, and as many panes beside it as there is room for."""

from tutor.core.frame import Frame
from tutor.core.panels import NumberLine, Phases, Playout, find_panel
from tutor.core.presenter import Explanation
from tutor.core.tree import MIN, NO_NODE
from tutor.explain.games import short_name, standing
from tutor.games.position_tree import PositionTree
from tutor.render.panel_lookup import table_in_use
from tutor.render.terminal import board, boxes, labels, panes
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, measure, width_of
from tutor.render.terminal.number_line import draw_number_line
from tutor.render.terminal.painter import seat_style
from tutor.render.terminal.panes import BOARD, LOG, PASSES, USUAL_WIDTH, WORKING, Sight
from tutor.render.terminal.prose import WIDEST_TEXT, draw_text, text_lines

TAB, PANE = "tab", "pane"  # parts of a Target whose number is a place in `panes_of`
_NARROWEST_TEXT, _USUAL_TEXT, _ROOMY_TEXT = 36, 44, 60


class Panel:
    """It remembers which pane was asked for, and how far each has been scrolled."""

    def __init__(self) -> None:
        self.chosen: str | None = None
        self.scrolls: dict[str, int] = {}
        self.played: int | None = None  # how much of a playout has been shown, if not all
        self.is_board_shown = False  # above, so that its pane need not come first

    def _tabs(self, frame: Frame, width: int) -> tuple[list[str], list[str], str]:
        """The panes that have a box to themselves, those that share the last, and its front one."""
        names = panes.panes_of(frame)
        if self.is_board_shown:
            names = [*names[1:], BOARD]
        count = max(1, min((width - _USUAL_TEXT) // (USUAL_WIDTH + 2), len(names) - 1))
        fixed, tabs = names[: count - 1], names[count - 1 :]
        is_between = frame.current == NO_NODE or frame.shows_result
        is_playing = find_panel(frame.presenter.panels(), Playout) and not self.is_board_shown
        wishes = [
            self.chosen,
            BOARD if is_playing else None,
            PASSES if is_between else None,
            table_in_use(frame.presenter),
        ]
        if frame.shows_result and not frame.tree.is_lazy:
            wishes.append(WORKING)
        wishes += [name for name in tabs if name != PASSES or len(fixed) > 1]
        return fixed, tabs, next(name for name in wishes if name in tabs and name)

    def turn(self, frame: Frame, width: int) -> None:
        _, tabs, front = self._tabs(frame, width)
        self.chosen = tabs[(tabs.index(front) + 1) % len(tabs)]

    def draw(self, canvas: Canvas, frame: Frame, words: Explanation, selected: int) -> None:
        """The words always come first: a pane is dropped before they are cut short, unless it is
        the board, or was asked for."""
        tree = frame.tree
        narrow = board_rows = 0
        if isinstance(tree, PositionTree):
            narrow, _, board_rows = board.size_needed(tree, canvas.glyphs)
        fixed, tabs, front = self._tabs(frame, canvas.width)
        rows = boxes.rows_inside(canvas, board_rows if BOARD in (*fixed, front) else 0)
        widths = {name: panes.least_width(name, frame, canvas.glyphs) for name in [*fixed, front]}

        def text_width() -> int:
            return canvas.width - sum(widths.values())

        def fits() -> bool:
            if text_width() < _NARROWEST_TEXT:
                return False
            return len(text_lines(canvas, words, text_width() - 4, rows, can_join=False)) <= rows

        is_wanted = front in (
            self.chosen,
            find_panel(frame.presenter.panels(), Phases) and table_in_use(frame.presenter),
        ) or (front == PASSES and frame.shows_result)
        kept = {BOARD, front if is_wanted and canvas.width >= 2 * _NARROWEST_TEXT else BOARD}
        for name in reversed(list(widths)):
            if name not in kept and not fits():
                del widths[name]
        if BOARD in widths and not fits():
            widths[BOARD] = narrow + 2
        spare = max(0, text_width() - _USUAL_TEXT)
        spare -= min(spare // 3, _ROOMY_TEXT - _USUAL_TEXT)
        growing = [name for name in widths if name in (WORKING, LOG)] if fixed else []
        for name in growing:
            widths[name] += spare // len(growing)
        if not fits():
            for name in growing:
                widths[name] -= spare // len(growing)
        x = text_width()
        box = boxes.titled(canvas, 0, x, rows, trail(canvas, frame, selected, x - 6))
        draw_words(canvas, box, frame, words, window_of(frame, selected))
        for name, width in widths.items():
            sight = Sight(frame, selected, self.scrolls.get(name, 0), self.played)
            self._draw_pane(canvas, Box(x, 0, width, rows), sight, name, tabs)
            x += width

    def _draw_pane(
        self, canvas: Canvas, box: Box, sight: Sight, name: str, tabs: list[str]
    ) -> None:
        frame, names = sight.frame, panes.panes_of(sight.frame)
        title: Pieces = [(name, Style.STRONG)]
        if isinstance(frame.tree, PositionTree) and name == BOARD and box.width < USUAL_WIDTH:
            title = [(standing(*board.on_show(frame, sight.selected, sight.played)), Style.PLAIN)]
        elif name in tabs:
            start = tabs.index(name)
            while start and len(" ".join(tabs[start - 1 : tabs.index(name) + 2])) + 7 <= box.width:
                start -= 1
            title = []
            for tab in tabs[start:]:
                piece = (f"[{tab}]", Style.CURRENT) if tab == name else (tab, Style.PLAIN)
                x = box.x + 3 + measure(title)
                if x + len(piece[0]) <= box.right - 2:
                    canvas.targets.append(
                        Target(0, range(x, x + len(piece[0])), names.index(tab), TAB)
                    )
                    title += [piece, (" ", Style.PLAIN)]
            del title[-1:]
        inside = boxes.titled(canvas, box.x, box.width, box.height, title)
        columns, number = range(box.x, box.right), names.index(name)
        canvas.targets += [Target(y, columns, number, PANE) for y in range(1, canvas.height)]
        self.scrolls[name] = panes.draw_pane(canvas, inside, sight, name)


def window_of(frame: Frame, selected: int) -> NumberLine | None:
    """The number line is about a step, so a selected node has none."""
    return (
        find_panel(frame.presenter.panels(), NumberLine)
        if frame.started and selected == NO_NODE
        else None
    )


def draw_words(
    canvas: Canvas, box: Box, frame: Frame, words: Explanation, window: NumberLine | None
) -> None:
    """The number line takes what rows the words can spare, earlier working included."""
    width = min(box.width - 2, WIDEST_TEXT)
    for rows in (3, 2, 1) if window else ():
        lines = text_lines(canvas, words, width, box.height - rows, can_join=False)
        is_whole = len(text_lines(canvas, words, width, 99)) - 1 <= box.height - rows
        if window and len(lines) <= box.height - rows and (is_whole or rows == 1):
            rows = min(rows, 2)
            line = Box(box.x + 1, box.bottom - rows, width, rows)
            draw_number_line(canvas, line, frame.tree, window)
            break
    else:
        lines = text_lines(canvas, words, width, box.height)
    draw_text(canvas, box, lines)


def _phases(phases: Phases, room: int) -> Pieces:
    """All of them if there is room; else the one under way."""
    title, names, current = phases
    pieces: Pieces = []
    for number, name in enumerate(names):
        pieces += [
            (" ", Style.PLAIN),
            (f"[{name}]", Style.CURRENT) if number == current else (name, Style.FAINT),
        ]
    if len(title) + 1 + measure(pieces) <= room:
        return [(f"{title}:", Style.STRONG), *pieces]
    return (
        pieces[1:]
        if measure(pieces) <= room + 1
        else [(f"{title}: ", Style.STRONG), pieces[2 * current + 1]]
    )


def trail(canvas: Canvas, frame: Frame, selected: int, room: int) -> Pieces:
    """The way down to the node that the words are about, and who moves there."""
    if selected == NO_NODE and frame.shows_result:
        return [("Result" if frame.is_done else f"Pass {frame.pass_number}", Style.BEST)]
    if selected == NO_NODE and (phases := find_panel(frame.presenter.panels(), Phases)):
        return _phases(phases, room)
    node, label = (frame.current, "") if selected == NO_NODE else (selected, "selected ")
    if node == NO_NODE:
        return []
    tree = frame.tree
    has_a_mover = not frame.move_order.stops_at(node) and not tree.is_leaf(node)
    mover = frame.presenter.node_view(node).mover
    player = f"  {mover.name}" if has_a_mover else ""
    if player and isinstance(tree, PositionTree):
        player = f"  {short_name(tree.game.players[tree.kinds[node] is MIN])} is{player[1:]}"
    names = [labels.short_name(tree, step) for step in tree.lineage(node)[-20:]]
    text = canvas.glyphs.text(" › ".join(names))
    while names[1:] and width_of(text) > room - len(label) - len(player):
        del names[0]
        text = canvas.glyphs.text(" › ".join(["…", *names]))
    return [(label, Style.FAINT), (text, Style.STRONG), (player, seat_style(mover.seat))]
