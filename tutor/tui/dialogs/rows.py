"""A page of rows, made only as they come into sight: a search may have millions of steps."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.widget import Widget

from tutor.render.terminal import boxes
from tutor.render.terminal.canvas import Canvas, Pieces, Style, measure, wrap
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.prose import coloured
from tutor.session.cursor import step_beside
from tutor.tui.dialogs.dialog import Dialog, key
from tutor.tui.widgets.canvas_view import CanvasView

_WHEEL_ROWS = 3


class Rows(Dialog[int]):
    """With a row to start on, it has a cursor, and answers with the row that is chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("up,k", "move(-1)"),
        key("down,j", "move(1)", "scroll", "Up/Down"),
        key("space,pagedown", "page(1)", "page", "space"),
        key("pageup,b", "page(-1)"),
        key("home,g", "end(-1)"),
        key("end,G", "end(1)"),
        key("c", "stop(1)", "next cut"),
        key("C", "stop(-1)"),
        key("enter", "choose", "go to this step", "Enter"),
        key("q,escape,W,H,t", "close", "close"),
    ]

    def __init__(
        self,
        title: str,
        count: int,
        row: Callable[[int], Pieces],
        start: int | None = None,
        stops: Sequence[int] = (),
    ) -> None:
        super().__init__()
        self._stops = stops
        self._heading, self._count, self._row, self._chosen = title, count, row, start
        self._view = CanvasView(self._draw, id="rows")
        self._top = max(0, (start or 0) - self._height // 2)

    @property
    def _height(self) -> int:
        return max(1, self.app.size.height - 3)

    def body(self) -> Iterable[Widget]:
        yield self._view

    def place_in_footer(self, action: str) -> int | None:
        is_idle = {"choose": self._chosen is None, "stop(1)": not self._stops}
        return None if is_idle.get(action) else 0

    def update(self) -> None:
        super().update()
        if self._chosen is not None:
            self._top = max(min(self._top, self._chosen), self._chosen - self._height + 1)
        self._top = max(0, min(self._top, self._count - self._height))
        self._view.redraw()

    def _draw(self, canvas: Canvas) -> None:
        box = boxes.titled(
            canvas, 0, canvas.width, canvas.height - 2, [(self._heading, Style.STRONG)]
        )
        shown = range(self._top, min(self._top + box.height, self._count))
        for y, number in enumerate(shown, box.y):
            pieces = canvas.fitted(self._row(number), box.width - 1)
            if number == self._chosen:
                text = "".join(text for text, _ in pieces) + " " * (box.width - 1 - measure(pieces))
                canvas.put(box.x, y, canvas.glyphs.pointer + text, Style.CURRENT)
            else:
                canvas.write(box.x + 1, y, pieces)
        if len(shown) < self._count:
            place = f"{shown.start + 1:,}–{shown.stop:,} of {self._count:,}"
            boxes.footnote(canvas, box, [(place, Style.PLAIN)])

    def action_move(self, by: int) -> None:
        if self._chosen is None:
            self._top += by
        else:
            self._chosen = max(0, min(self._chosen + by, self._count - 1))

    def action_page(self, direction: int) -> None:
        if self._chosen is not None:
            self._top += direction * (self._height - 1)
        self.action_move(direction * (self._height - 1))

    def action_stop(self, direction: int) -> None:
        if (stop := step_beside(self._stops, self._chosen or 0, direction)) is not None:
            self._chosen = stop

    def action_end(self, direction: int) -> None:
        self.action_move(direction * self._count)

    def action_choose(self) -> None:
        self.dismiss(self._chosen)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        row = event.screen_y - 1
        if self._chosen is not None and 0 <= row < min(self._height, self._count - self._top):
            self.dismiss(self._top + row)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-_WHEEL_ROWS)


def text_rows(title: str, lines: Sequence[str], width: int, glyphs: Glyphs) -> Rows:
    rows = []
    for line in map(glyphs.text, lines):
        first, rest = line, []
        columns, _, remark = line.rpartition("   ")
        if len(line) > width - 4 and 0 < len(columns.rstrip()) <= width - 4:
            first, rest = columns.rstrip(), wrap(remark, width - 6)
        elif len(line) > width - 4:
            first, *rest = wrap(line, width - 6)
        rows += [first, *(f"  {part}" for part in rest)]
    return Rows(title, len(rows), lambda number: coloured(rows[number]))
