"""A page of rows that are made only as they come into sight: a search may have millions."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.widget import Widget

from tutor.render.terminal import boxes
from tutor.render.terminal.canvas import Canvas, Pieces, Style, measure, wrap
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.prose import coloured
from tutor.session.workspace import nearest_step
from tutor.tui.dialogs.base import Dialog, bind
from tutor.tui.widgets.canvas_view import CanvasView

_WHEEL_ROWS = 3


class PagerDialog(Dialog[int]):
    """Rows that scroll. If it has a cursor, its result is the index of the row that is chosen.

    With Textual's `ScrollView` for the rows, a key took over twice as long.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up,k", "move(-1)", "scroll", "Up"),
        bind("down,j", "move(1)", "scroll", "Down"),
        bind("space,pagedown", "page(1)", "page", "space"),
        bind("pageup,b", "page(-1)"),
        bind("home,g", "end(-1)"),
        bind("end,G", "end(1)"),
        bind("c", "cut(1)", "next cut"),
        bind("C", "cut(-1)"),
        bind("enter", "choose", "go to this step", "Enter"),
        bind("enter", "accept", "step through it", "Enter"),
        bind("q,escape,W,H,t,R", "close", "close"),
    ]

    def __init__(
        self,
        title: str,
        row_count: int,
        make_row: Callable[[int], Pieces],
        cursor: int | None = None,
        cut_rows: Sequence[int] = (),
        has_offer: bool = False,
    ) -> None:
        """`cursor` is the row to start on, or None for no cursor. `c` jumps between `cut_rows`.

        If the text `has_offer` of a search to step through, Enter accepts it, with the result 0.
        """
        super().__init__()
        self._has_offer = has_offer
        self._box_title = title
        self._row_count = row_count
        self._make_row = lru_cache(maxsize=256)(make_row)
        self._cursor = cursor
        self._cut_rows = cut_rows
        self._view = CanvasView(self._draw_rows, id="rows")
        self._top = max(0, (cursor or 0) - self._page_height // 2)

    @property
    def bottom_panel(self) -> Widget:
        return self._view

    @property
    def _page_height(self) -> int:
        """The number of rows in sight: the window's, less the border and the footer."""
        return max(1, self.app.size.height - 3)

    def compose_body(self) -> Iterable[Widget]:
        yield self._view

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether a binding is in force. Enter accepts an offer, or else chooses a row."""
        if action in ("accept", "choose"):
            return self._has_offer == (action == "accept")
        return True

    def is_in_footer(self, action: str) -> bool:
        if action == "choose":
            return self._cursor is not None
        if action == "cut(1)":
            return bool(self._cut_rows)
        return True

    def update_view(self) -> None:
        """Scroll the cursor into sight, keep the page within the rows, and draw it."""
        super().update_view()
        if self._cursor is not None:
            self._top = max(min(self._top, self._cursor), self._cursor - self._page_height + 1)
        self._top = max(0, min(self._top, self._row_count - self._page_height))
        self._view.redraw()

    def _draw_rows(self, canvas: Canvas) -> None:
        title = [(self._box_title, Style.STRONG)]
        box = boxes.draw_box(canvas, 0, canvas.width, canvas.height - 2, title)
        page = range(self._top, min(self._top + box.height, self._row_count))
        for y, index in enumerate(page, box.y):
            pieces = canvas.fitted(self._make_row(index), box.width - 1)
            if index == self._cursor:
                padding = " " * (box.width - 1 - measure(pieces))
                text = "".join(text for text, _ in pieces) + padding
                canvas.put(box.x, y, canvas.glyphs.pointer + text, Style.CURRENT)
            else:
                canvas.write(box.x + 1, y, pieces)
        if len(page) < self._row_count:
            position = f"{page.start + 1:,}–{page.stop:,} of {self._row_count:,}"
            boxes.draw_footnote(canvas, box, [(position, Style.PLAIN)])

    def action_move(self, rows: int) -> None:
        """Move the cursor down by some rows, or scroll if there is no cursor."""
        if self._cursor is None:
            self._top += rows
        else:
            self._cursor = max(0, min(self._cursor + rows, self._row_count - 1))

    def action_page(self, direction: int) -> None:
        """Go a page down (1) or up (-1)."""
        rows = direction * (self._page_height - 1)
        if self._cursor is not None:
            self._top += rows
        self.action_move(rows)

    def action_cut(self, direction: int) -> None:
        """Put the cursor on the next cut (1) or the one before (-1), if there is one."""
        cut = nearest_step(self._cut_rows, self._cursor or 0, direction)
        if cut is not None:
            self._cursor = cut

    def action_end(self, direction: int) -> None:
        """Go to the last row (1) or the first (-1)."""
        self.action_move(direction * self._row_count)

    def action_choose(self) -> None:
        self.dismiss(self._cursor)

    def action_accept(self) -> None:
        self.dismiss(0)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Choose the row that was clicked, if rows can be chosen."""
        row = event.screen_y - 1
        rows_in_sight = min(self._page_height, self._row_count - self._top)
        if self._cursor is not None and 0 <= row < rows_in_sight:
            self.dismiss(self._top + row)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-_WHEEL_ROWS)


def text_pager(
    title: str, lines: Sequence[str], width: int, glyphs: Glyphs, has_offer: bool = False
) -> PagerDialog:
    """Return a pager over lines of text, which are wrapped for a window of this width."""
    rows = [row for line in lines for row in _wrap_line(glyphs.text(line), width - 4)]
    return PagerDialog(title, len(rows), lambda index: coloured(rows[index]), has_offer=has_offer)


def _wrap_line(line: str, width: int) -> list[str]:
    """Wrap a line with a hanging indent. A table's row breaks before its last column, if it can."""
    if len(line) <= width:
        return [line]
    columns, _, last_column = line.rpartition("   ")
    first = columns.rstrip()
    if 0 < len(first) <= width:
        rest = wrap(last_column, width - 2)
    else:
        first, *rest = wrap(line, width - 2)
    return [first, *(f"  {row}" for row in rest)]
