"""The fewest bytes that turn the last screen into the next one."""

from tutor.drawing.canvas import Canvas, Ink
from tutor.tui import palette

_REVERSED = (Ink.CURRENT, Ink.SELECTED, Ink.CUT)
_SHORTEST_SKIP = 4  # moving the cursor costs about this many bytes


class Changes:
    def __init__(self, has_colour: bool) -> None:
        self._sequences = palette.sequences(has_colour)
        self._shown: Canvas | None = None
        self._ink = 0
        self._cursor = (-1, -1)

    def forget(self) -> None:
        """The terminal's contents are unknown: the next screen is sent whole."""
        self._shown = None

    def to(self, canvas: Canvas) -> str:
        out: list[str] = []
        old = self._shown
        if old is None or (old.width, old.height) != (canvas.width, canvas.height):
            out.append("\x1b[m\x1b[2J")
            old, self._ink = Canvas(canvas.width, canvas.height, canvas.glyphs), Ink.PLAIN
        self._cursor = (-1, -1)
        for y in range(canvas.height):
            if canvas.rows[y] != old.rows[y] or canvas.inks[y] != old.inks[y]:
                self._row(out, y, old, canvas)
        if self._ink != Ink.PLAIN:
            self._switch(out, Ink.PLAIN)
        self._shown = canvas
        return "".join(out)

    def _row(self, out: list[str], y: int, old: Canvas, new: Canvas) -> None:
        row, inks = new.rows[y], new.inks[y]
        changed = [
            x
            for x, (cell, ink, old_cell, old_ink) in enumerate(
                zip(row, inks, old.rows[y], old.inks[y], strict=True)
            )
            if cell != old_cell
            or (ink != old_ink and (cell != " " or ink in _REVERSED or old_ink in _REVERSED))
        ]
        blank_from = len(row)
        while blank_from and row[blank_from - 1] == " " and inks[blank_from - 1] not in _REVERSED:
            blank_from -= 1
        for x in changed:
            if self._cursor > (y, x):  # the second half of a wide character
                continue
            x -= row[x] == ""
            if self._cursor != (y, x):
                self._reach(out, y, x, new)
            if x >= blank_from and changed[-1] - x >= _SHORTEST_SKIP - 1:
                if self._ink in _REVERSED:
                    self._switch(out, Ink.PLAIN)
                out.append("\x1b[K")
                return
            self._cell(out, y, x, new)

    def _reach(self, out: list[str], y: int, x: int, new: Canvas) -> None:
        row, column = self._cursor
        if row != y:
            out.append(f"\x1b[{y + 1};{x + 1}H")
        elif x - column >= _SHORTEST_SKIP or not all(
            self._is_cheap(new.rows[y][at], new.inks[y][at]) for at in range(column, x)
        ):
            out.append(f"\x1b[{x - column}C")
        else:
            out += new.rows[y][column:x]
        self._cursor = (y, x)

    def _is_cheap(self, cell: str, ink: int) -> bool:
        return len(cell) == 1 and cell.isascii() and self._suits(cell, ink)

    def _suits(self, cell: str, ink: int) -> bool:
        """Whether the ink now in force draws this cell rightly. A space shows only reversal."""
        if cell == " " and ink not in _REVERSED:
            return self._ink not in _REVERSED
        return ink == self._ink

    def _cell(self, out: list[str], y: int, x: int, new: Canvas) -> None:
        row, ink = new.rows[y], new.inks[y][x]
        if not self._suits(row[x], ink):
            self._switch(out, ink)
        out.append(row[x])
        self._cursor = (y, x + 1 + (x + 1 < len(row) and row[x + 1] == ""))

    def _switch(self, out: list[str], ink: int) -> None:
        out.append(self._sequences[ink])
        self._ink = ink
