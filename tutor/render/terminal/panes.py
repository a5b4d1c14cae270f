"""The panes that can stand beside the panel's explanation: code, log, board and more."""

from functools import cached_property
from math import ceil

from tutor.core.frame import Frame
from tutor.core.panels import CallStack, NumberLine, find_panel, table_panels
from tutor.core.presenter import Listing
from tutor.core.tree import NO_NODE
from tutor.explain.phrases import variables_text
from tutor.explain.transcript import log_line
from tutor.games.position_tree import PositionTree
from tutor.render.terminal import board_pane, boxes, table_pane
from tutor.render.terminal.board import position_in_focus
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import STEP
from tutor.render.terminal.prose import coloured, draw_list_row
from tutor.render.terminal.working_pane import draw_working

# The names of the standard panes. A table's pane has the name that its presenter gives it.
BOARD = "Board"
CODE = "Code"
WORKING = "Working"
LOG = "Log"
STACK = "Stack"

MIN_PANE_WIDTH = 36
_MEASURED_TABLE_ROWS = 14  # a table's width is taken from this many rows


class Panes:
    """The panes of one frame. Each is drawn in whatever box it is given.

    The presenter is asked for its panels only once, because that is slow enough to matter.
    """

    def __init__(self, frame: Frame, selected: int = NO_NODE, played: int | None = None) -> None:
        """`played` is how many of a playout's moves are on the board, if not all of them."""
        self.frame = frame
        self.selected = selected
        self.played = played
        self.presenter = frame.presenter
        self.panels = self.presenter.panels()
        self.tables = {table.name: table for table in table_panels(self.panels)}
        self._call_stack = find_panel(self.panels, CallStack)
        # The earlier a pane is in this list, the sooner it gets a box to itself.
        self.names = [BOARD] if isinstance(frame.tree, PositionTree) else []
        self.names += self.tables
        self.names += [CODE, WORKING, LOG, STACK] if self._call_stack else [CODE, LOG]

    @cached_property
    def _listing(self) -> Listing:
        return self.presenter.listing()

    @property
    def number_line(self) -> NumberLine | None:
        """The step's number line, if it has one. A selected node has none."""
        if not self.frame.started or self.selected != NO_NODE:
            return None
        return find_panel(self.panels, NumberLine)

    def width_needed(self, name: str, glyphs: Glyphs) -> int:
        """Return the columns that a pane needs, with its border."""
        width = 0
        if name == CODE:
            width = max(width_of(glyphs.tight(line)) for line in self._listing.lines) + 4
        elif name in self.tables:
            table = self.tables[name].contents(_MEASURED_TABLE_ROWS)
            width = table_pane.table_width(table, glyphs) + 5
        elif name == BOARD and isinstance(self.frame.tree, PositionTree):
            width = board_pane.pane_size(self.frame.tree, glyphs).full_width + 2
        return max(width, MIN_PANE_WIDTH)

    def wrapped_height(self, name: str, width: int, glyphs: Glyphs) -> int:
        """Return the rows that a table of sentences needs in a pane of this width, with its border.

        For any other pane it is 0, since that is never wrapped.
        """
        if name not in self.tables:
            return 0
        table = self.tables[name].contents(_MEASURED_TABLE_ROWS)
        if not table_pane.has_text_column(table):
            return 0
        return sum(map(len, table_pane.wrapped_rows(table, width - 2, glyphs))) + 2

    def draw(self, canvas: Canvas, box: Box, name: str, scroll: int = 0) -> int:
        """Draw a pane inside its border, and return how much of `scroll` was possible.

        Only the log and the working scroll. A scroll of 0 keeps the current step in sight.
        """
        if name == LOG:
            return self._draw_log(canvas, box, scroll)
        if name == WORKING and self._call_stack:
            shows_key = self.selected == NO_NODE
            return draw_working(canvas, box, self.frame, self._call_stack, scroll, shows_key)
        if name == CODE:
            self._draw_code(canvas, box)
        elif name == STACK:
            self._draw_stack(canvas, box)
        elif name == BOARD:
            tree, node = position_in_focus(self.frame, self.selected, self.played)
            board_pane.draw_board_pane(canvas, box, self.frame, tree, node)
        else:
            table_pane.draw_table(canvas, box, self.tables[name].contents(max(1, box.height - 1)))
        return 0

    def _draw_code(self, canvas: Canvas, box: Box) -> None:
        listing = self._listing
        top = box.y
        if len(listing.lines) < box.height:
            heading = canvas.fit(canvas.glyphs.tight(listing.heading), box.width - 1)
            canvas.put(box.x + 1, top, heading)
            top += 1
        for index, line in enumerate(listing.lines[: box.height]):
            draw_list_row(canvas, box, top + index, line, index == listing.current, Style.FAINT)

    def _draw_stack(self, canvas: Canvas, box: Box) -> None:
        frame = self.frame
        if not frame.stack:
            canvas.put(box.x + 1, box.y, "No call is open.", Style.FAINT)
        for y, node in enumerate(frame.stack[-box.height :], box.y):
            view = self.presenter.node_view(node)
            facts = frame.tree.name(node), view.label, variables_text(view.variables)
            draw_list_row(canvas, box, y, "  ".join(filter(None, facts)), node == frame.current)

    def _draw_log(self, canvas: Canvas, box: Box, scroll: int) -> int:
        """Draw the latest steps. They move half a page at a time, so most steps only add a row."""
        frame = self.frame
        step_count = frame.index + 1
        half_page = max(1, box.height // 2)
        unscrolled_top = max(0, ceil((step_count - box.height) / half_page) * half_page)
        top = max(0, min(unscrolled_top + scroll, unscrolled_top))
        for y, index in enumerate(range(top, min(top + box.height, step_count)), box.y):
            if index == frame.index:
                canvas.put(box.x, y, canvas.glyphs.pointer, Style.KEY)
            row = log_row(frame, index, canvas.glyphs)
            canvas.write(box.x + 1, y, canvas.fitted(row, box.width - 1))
            canvas.targets.append(Target(y, range(box.x, box.right), index, STEP))
        boxes.draw_footnote(canvas, box, [("H lists every step", Style.FAINT)], "log")
        return top - unscrolled_top


def log_row(frame: Frame, index: int, glyphs: Glyphs) -> Pieces:
    """Return the number of the step at this index, and one line about it."""
    digits = len(str(len(frame.trace)))
    text = glyphs.tight(log_line(frame.trace, index))
    return [(f"{index + 1:>{digits}} ", Style.FAINT), *coloured(text)]
