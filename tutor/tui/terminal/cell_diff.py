"""The fewest bytes that turn the last screen into the next one. Textual repaints whole rows."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.style import Style
from textual.strip import Strip

from tutor.render.terminal.canvas import cells

_SHORTEST_SKIP = 4  # moving the cursor costs about this many bytes


class _Look(NamedTuple):
    sequence: str  # switches to it from any other
    blank: str  # the part of it that shows on a space


_PLAIN = _Look("\x1b[m", "")
_Row = tuple[list[str], list[_Look]]


@lru_cache(maxsize=1024)
def _look(style: Style | None, colours: ColorSystem | None) -> _Look:
    if style is None:
        return _PLAIN
    switches = {"1": style.bold, "2": style.dim, "3": style.italic}
    on_a_space = {"4": style.underline, "7": style.reverse, "9": style.strike}
    ink, paper = (
        ";".join(colour.downgrade(colours).get_ansi_codes(is_ink))
        if colours and colour and not colour.is_default
        else ""
        for colour, is_ink in ((style.color, True), (style.bgcolor, False))
    )
    shown = [code for code, is_on in on_a_space.items() if is_on]
    codes = [*(code for code, is_on in switches.items() if is_on), *shown, ink, paper]
    if not any(codes):
        return _PLAIN
    sequence = f"\x1b[0;{';'.join(filter(None, codes))}m"
    return _Look(sequence, sequence if shown else paper)


class CellDiff:
    def __init__(self, colours: ColorSystem | None) -> None:
        self.colours = colours
        self._size = (0, 0)
        self._wanted: list[_Row] = []
        self._shown: list[_Row] | None = None
        self._last_put: dict[int, Strip] = {}
        self._touched: set[int] = set()
        self._look = _PLAIN
        self._cursor = (-1, -1)

    def _blank_rows(self) -> list[_Row]:
        width, height = self._size
        return [([" "] * width, [_PLAIN] * width) for _ in range(height)]

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self._size:
            self._size, self._last_put = (width, height), {}
            self._wanted = self._blank_rows()
            self.forget()

    def forget(self) -> None:
        """The terminal's contents are unknown: the next screen is sent whole."""
        self._shown = None

    def put(self, x: int, y: int, strip: Strip) -> None:
        width, height = self._size
        if y >= height or x >= width or (not x and self._last_put.get(y) is strip):
            return
        self._last_put[y] = Strip([]) if x else strip
        texts: list[str] = []
        looks: list[_Look] = []
        for text, style, _ in strip:
            pieces = cells(text)
            texts += pieces
            looks += [_look(style, self.colours)] * len(pieces)
        size = min(strip.cell_length, width - x)
        if (short := size - len(texts)) > 0:  # Textual and the terminal may measure emoji otherwise
            texts += [" "] * short
            looks += [_PLAIN] * short
        row, row_looks = self._wanted[y]
        row[x : x + size], row_looks[x : x + size] = texts[:size], looks[:size]
        self._touched.add(y)

    def take(self) -> str:
        """What to send, so that the terminal shows all that has been put."""
        out: list[str] = []
        if self._shown is None:
            out.append("\x1b[m\x1b[2J")
            self._shown, self._look = self._blank_rows(), _PLAIN
            self._touched = set(range(self._size[1]))
        self._cursor = (-1, -1)
        for y in sorted(self._touched):
            row, looks = wanted = self._wanted[y]
            if wanted != self._shown[y]:
                self._row(out, y, self._shown[y], wanted)
                self._shown[y] = row[:], looks[:]
        self._touched.clear()
        if self._look != _PLAIN:
            self._switch(out, _PLAIN)
        return "".join(out)

    def _row(self, out: list[str], y: int, old: _Row, new: _Row) -> None:
        row, looks = new
        changed = [
            x
            for x, (cell, look, was, old_look) in enumerate(zip(*new, *old, strict=True))
            if cell != was
            or (
                look is not old_look
                and (look.blank != old_look.blank if cell == " " else look != old_look)
            )
        ]
        blank_from = len(row)
        while blank_from and row[blank_from - 1] == " " and not looks[blank_from - 1].blank:
            blank_from -= 1
        for x in changed:
            if self._cursor > (y, x):  # the second half of a wide character
                continue
            if x and row[x] == "":
                x -= 1
            if self._cursor != (y, x):
                self._reach(out, y, x, new)
            if x >= blank_from and changed[-1] - x >= _SHORTEST_SKIP - 1:
                if self._look.blank:
                    self._switch(out, _PLAIN)
                out.append("\x1b[K")
                return
            if not self._suits(row[x], looks[x]):
                self._switch(out, looks[x])
            out.append(row[x] or " ")
            self._cursor = (y, x + 2 if row[x + 1 : x + 2] == [""] else x + 1)

    def _reach(self, out: list[str], y: int, x: int, new: _Row) -> None:
        (row, looks), (at_y, at_x) = new, self._cursor
        if at_y != y:
            out.append(f"\x1b[{y + 1};{x + 1}H")
        elif x - at_x < _SHORTEST_SKIP and all(
            len(row[at]) == 1 and row[at].isascii() and self._suits(row[at], looks[at])
            for at in range(at_x, x)
        ):
            out += row[at_x:x]
        else:
            out.append(f"\x1b[{x - at_x}C")
        self._cursor = (y, x)

    def _suits(self, cell: str, look: _Look) -> bool:
        """Whether the look now in force draws this cell rightly."""
        return look.blank == self._look.blank if cell == " " else look == self._look

    def _switch(self, out: list[str], look: _Look) -> None:
        out.append(look.sequence)
        self._look = look
