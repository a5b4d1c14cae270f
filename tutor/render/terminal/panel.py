"""The panel under the tree: a step's explanation, and as many panes beside it as fit."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.panels import LetterConditions, NumberLine, Phases, Playout, find_panel
from tutor.core.presenter import MOVERS, Explanation
from tutor.core.tree import NO_NODE
from tutor.explain.games import game_status
from tutor.games.position_tree import PositionTree
from tutor.render.terminal import board_pane, boxes, labels
from tutor.render.terminal.board import position_in_focus
from tutor.render.terminal.buttons import (
    Button,
    draw_buttons,
    draw_buttons_at_foot,
    wrap_buttons,
)
from tutor.render.terminal.canvas import (
    SPACE,
    Box,
    Canvas,
    Pieces,
    Style,
    Target,
    measure,
    width_of,
)
from tutor.render.terminal.highlights import PANE, TAB
from tutor.render.terminal.number_line import draw_number_line
from tutor.render.terminal.painter import seat_style
from tutor.render.terminal.panes import BOARD, LOG, MIN_PANE_WIDTH, WORKING, Panes
from tutor.render.terminal.prose import draw_text, text_lines, text_width

# These are widths of the explanation's box.
_MIN_TEXT_WIDTH = 36
_USUAL_TEXT_WIDTH = 44
_ROOMY_TEXT_WIDTH = 60
_UNLIMITED_ROWS = 99
_MAX_PATH_NODES = 20
_NUMBER_LINE_ROWS = 3  # at most, with its labels and a gap


class _PaneChoice(NamedTuple):
    """Which panes go where, by their names."""

    fixed: list[str]  # each of these has a box to itself
    tabs: list[str]  # these share the last box
    front: str  # the tab that is shown

    @property
    def shown(self) -> list[str]:
        return [*self.fixed, self.front]


class StepPanel:
    """Draws the panel, and remembers which tab was chosen and how far each pane is scrolled."""

    def __init__(self) -> None:
        self.chosen: str | None = None
        self.scrolls: dict[str, int] = {}
        self.played: int | None = None  # how many of a playout's moves are shown, if not all
        self.is_board_shown = False  # whether it is in the tree's picture, so needs no pane

    def next_tab(self, frame: Frame, width: int) -> None:
        """Choose the tab after the one that a panel of this width shows."""
        choice = self._choose_panes(Panes(frame), width)
        self.chosen = choice.tabs[(choice.tabs.index(choice.front) + 1) % len(choice.tabs)]

    def draw(
        self,
        canvas: Canvas,
        frame: Frame,
        explanation: Explanation,
        selected: int,
        offers: Sequence[Button] = (),
    ) -> None:
        """Draw the explanation of a step or of the selected node, and the panes beside it.

        Any `offers` are buttons that go under the explanation.
        """
        panes = Panes(frame, selected, self.played)
        choice = self._choose_panes(panes, canvas.width)
        rows = boxes.rows_inside(canvas)
        widths = self._widths_for_conditions(canvas, panes)
        widths = widths or self._pane_widths(canvas, panes, choice, explanation, offers)
        x = canvas.width - sum(widths.values())
        if x:
            box = boxes.draw_box(canvas, 0, x, rows, explanation_title(canvas, panes, x - 6))
            if offers:
                box = _draw_offers(canvas, box, explanation, offers, panes.number_line is not None)
            draw_explanation(canvas, box, frame, explanation, panes.number_line)
        for name, width in widths.items():
            title = _pane_title(canvas, panes, name, choice.tabs, range(x, x + width))
            box = boxes.draw_box(canvas, x, width, rows, title)
            canvas.add_target(Box(x, 1, width, canvas.height - 1), panes.names.index(name), PANE)
            self.scrolls[name] = panes.draw(canvas, box, name, self.scrolls.get(name, 0))
            x += width

    def _choose_panes(self, panes: Panes, width: int) -> _PaneChoice:
        names = panes.names
        if self.is_board_shown:  # its pane goes from the first place to the last
            names = [*names[1:], BOARD]
        box_count = (width - _USUAL_TEXT_WIDTH) // (MIN_PANE_WIDTH + 2)
        fixed_count = max(0, min(box_count, len(names) - 1) - 1)
        tabs = names[fixed_count:]
        wishes = self._wanted_panes(panes)
        # A summary that is not in use is passed over, unless the panel is very wide.
        summaries = [name for name, table in panes.tables.items() if table.is_summary]
        wishes += [name for name in tabs if name not in summaries or fixed_count > 1]
        return _PaneChoice(names[:fixed_count], tabs, next(name for name in wishes if name in tabs))

    def _wanted_panes(self, panes: Panes) -> list[str]:
        """Return the panes that have a reason to be in front, with the best reason first."""
        wanted = [self.chosen] if self.chosen else []
        if find_panel(panes.panels, Playout) and not self.is_board_shown:
            wanted.append(BOARD)
        in_use = [table for table in panes.tables.values() if table.is_in_use]
        wanted += [table.name for table in in_use if table.is_summary]
        wanted += [table.name for table in in_use]
        if panes.frame.shows_result and not panes.frame.tree.is_lazy:
            wanted.append(WORKING)
        return wanted

    def _is_essential(self, panes: Panes, name: str) -> bool:
        """Return whether a pane is worth cutting the explanation short."""
        if name == self.chosen:
            return True
        table = panes.tables.get(name)
        if table is None or not table.is_in_use:
            return False
        if table.is_summary:
            return panes.frame.shows_result
        return find_panel(panes.panels, Phases) is not None  # the table is that phase's working

    def _widths_for_conditions(self, canvas: Canvas, panes: Panes) -> dict[str, int]:
        """Return the width of a table of conditions, if it is what matters now; or else nothing.

        That is so if its tab is chosen, or else at the result. It stands beside the explanation if
        all of it fits there, and otherwise takes the whole of the result's panel.
        """
        if panes.selected != NO_NODE or not find_panel(panes.panels, LetterConditions):
            return {}
        name = next(iter(panes.tables))
        is_chosen = self.chosen == name
        is_in_use = self.chosen is None and panes.tables[name].is_in_use
        if not (is_chosen or is_in_use):
            return {}
        width = min(panes.width_needed(name, canvas.glyphs), canvas.width - _MIN_TEXT_WIDTH)
        if width >= MIN_PANE_WIDTH and (
            panes.wrapped_height(name, width, canvas.glyphs) <= canvas.height
            or not panes.frame.is_done
        ):
            return {name: width}
        return {name: canvas.width}

    def _pane_widths(
        self,
        canvas: Canvas,
        panes: Panes,
        choice: _PaneChoice,
        explanation: Explanation,
        offers: Sequence[Button],
    ) -> dict[str, int]:
        """Return the width of each pane that is drawn, from the left.

        Panes are dropped from the right until the explanation and the offers fit, but never the
        board or an essential pane.
        """

        def text_fits(pane_widths: dict[str, int]) -> bool:
            width = canvas.width - sum(pane_widths.values())
            if width < _MIN_TEXT_WIDTH:
                return False
            rows = boxes.rows_inside(canvas) - len(wrap_buttons(canvas, offers, width - 4))
            return len(text_lines(canvas, explanation, width - 4, rows, can_join=False)) <= rows

        widths = {name: panes.width_needed(name, canvas.glyphs) for name in choice.shown}
        kept = {BOARD}
        if canvas.width >= 2 * _MIN_TEXT_WIDTH and self._is_essential(panes, choice.front):
            kept.add(choice.front)
        for name in reversed(choice.shown):
            if name not in kept and not text_fits(widths):
                del widths[name]
        tree = panes.frame.tree
        if BOARD in widths and isinstance(tree, PositionTree) and not text_fits(widths):
            widths[BOARD] = board_pane.pane_size(tree, canvas.glyphs).board_width + 2
        if not choice.fixed:
            return widths
        widened = _widen_panes(widths, canvas.width)
        return widened if text_fits(widened) else widths


def _widen_panes(widths: dict[str, int], panel_width: int) -> dict[str, int]:
    """Return the widths with most of the spare columns shared by the working and the log."""
    spare = max(0, panel_width - sum(widths.values()) - _USUAL_TEXT_WIDTH)
    spare -= min(spare // 3, _ROOMY_TEXT_WIDTH - _USUAL_TEXT_WIDTH)
    growing = [name for name in widths if name in (WORKING, LOG)]
    return widths | {name: widths[name] + spare // len(growing) for name in growing}


def _pane_title(
    canvas: Canvas, panes: Panes, name: str, tabs: Sequence[str], columns: range
) -> Pieces:
    """Return the title of a pane's box. If that is a row of tabs, make them targets for clicks."""
    if name == BOARD and len(columns) < MIN_PANE_WIDTH:  # there is no room inside to say who moves
        tree, node = position_in_focus(panes.frame, panes.selected, panes.played)
        return [(game_status(tree, node), Style.PLAIN)]
    if name not in tabs:
        return [(name, Style.STRONG)]
    # Begin with as early a tab as still leaves room for the front one and the one after it.
    first = tabs.index(name)
    end = first + 2
    while first > 0 and len(" ".join(tabs[first - 1 : end])) + 7 <= len(columns):
        first -= 1
    title: Pieces = []
    x = columns.start + 3
    for tab in tabs[first:]:
        text = f"[{tab}]" if tab == name else tab
        if x + len(text) <= columns.stop - 2:
            canvas.targets.append(Target(0, range(x, x + len(text)), panes.names.index(tab), TAB))
            title += [SPACE, (text, Style.CURRENT if tab == name else Style.PLAIN)]
            x += len(text) + 1
    return title[1:]


def _draw_offers(
    canvas: Canvas,
    box: Box,
    explanation: Explanation,
    offers: Sequence[Button],
    has_number_line: bool,
) -> Box:
    """Draw buttons just under the rows that an explanation needs, and return those rows' box.

    If it needs every row, the buttons go in the bottom border.
    """
    offer_rows = len(wrap_buttons(canvas, offers, box.width - 2))
    free_rows = box.height - offer_rows
    needed_rows = len(text_lines(canvas, explanation, text_width(box), free_rows))
    if needed_rows > free_rows:
        draw_buttons(canvas, box.x + 1, box.bottom, offers, box.right)
        return box
    if has_number_line:
        needed_rows += _NUMBER_LINE_ROWS
    elif needed_rows + 1 < free_rows:  # leave a gap, but also the last row, for a long notice
        needed_rows += 1
    used = box._replace(height=min(needed_rows, free_rows) + offer_rows)
    return draw_buttons_at_foot(canvas, used, offers)


def draw_explanation(
    canvas: Canvas, box: Box, frame: Frame, explanation: Explanation, number_line: NumberLine | None
) -> None:
    """Write an explanation in a box, with the number line under it if the text can spare a row."""
    width = text_width(box)
    if number_line:
        # It takes a second row for its labels, and a third for a gap above it, but only if that
        # costs none of the working of earlier steps.
        needed_rows = len(text_lines(canvas, explanation, width, _UNLIMITED_ROWS)) - 1
        most_rows = max(1, min(box.height - needed_rows, _NUMBER_LINE_ROWS))
        for taken_rows in range(most_rows, 0, -1):
            text_rows = box.height - taken_rows
            lines = text_lines(canvas, explanation, width, text_rows, can_join=False)
            if len(lines) <= text_rows:
                rows = min(taken_rows, 2)
                line_box = Box(box.x + 1, box.bottom - rows, width, rows)
                draw_number_line(canvas, line_box, frame.tree, number_line)
                draw_text(canvas, box, lines)
                return
    draw_text(canvas, box, text_lines(canvas, explanation, width, box.height))


def explanation_title(canvas: Canvas, panes: Panes, max_width: int) -> Pieces:
    """Return the title of the explanation's box, which is usually the path down to its node."""
    frame = panes.frame
    if panes.selected != NO_NODE:
        return _path_title(canvas, panes, panes.selected, max_width, prefix="selected ")
    if not frame.started:
        return [("Before the search", Style.STRONG)]
    if frame.shows_result:
        return [("Result" if frame.is_done else f"Pass {frame.pass_number}", Style.BEST)]
    if phases := find_panel(panes.panels, Phases):
        return _phases_title(phases, max_width)
    if frame.current == NO_NODE:
        return []
    return _path_title(canvas, panes, frame.current, max_width)


def _phases_title(phases: Phases, max_width: int) -> Pieces:
    """Return the title and all the phases; or the phases alone; or the title and this phase."""
    current = (f"[{phases.names[phases.current]}]", Style.CURRENT)
    names: Pieces = []
    for index, name in enumerate(phases.names):
        names += [SPACE, current if index == phases.current else (name, Style.FAINT)]
    titled = [(f"{phases.title}:", Style.STRONG), *names]
    for pieces in (titled, names[1:]):
        if measure(pieces) <= max_width:
            return pieces
    return [(f"{phases.title}: ", Style.STRONG), current]


def _path_title(
    canvas: Canvas, panes: Panes, node: int, max_width: int, prefix: str = ""
) -> Pieces:
    """Return as much of the path down to a node as fits, and who moves there."""
    tree = panes.frame.tree
    mover = panes.presenter.node_view(node).mover
    if panes.frame.move_order.stops_at(node) or tree.is_leaf(node):
        mover_text = ""
    elif isinstance(tree, PositionTree):
        mover_text = f"  {labels.player_name(tree, MOVERS[tree.kinds[node]])} is {mover.name}"
    else:
        mover_text = f"  {mover.name}"
    names = [labels.short_name(tree, above) for above in tree.lineage(node)[-_MAX_PATH_NODES:]]
    path = canvas.glyphs.text(" › ".join(names))
    while len(names) > 1 and len(prefix) + width_of(path) + len(mover_text) > max_width:
        del names[0]
        path = canvas.glyphs.text(" › ".join(["…", *names]))
    return [(prefix, Style.FAINT), (path, Style.STRONG), (mover_text, seat_style(mover.seat))]
