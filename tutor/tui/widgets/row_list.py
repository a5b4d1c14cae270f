"""A list of things to choose, under headings."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tutor.tui.host import host


class Row(NamedTuple):
    name: str
    about: str
    choose: Callable[[], Awaitable[object] | object]
    heading: str = ""


class RowList(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)
        self._rows: list[Row | None] = []

    def fill(self, rows: Sequence[Row], chosen: int = 0) -> None:
        text = host(self).glyphs.text
        width = min(34, max((cell_len(text(row.name)) for row in rows if row.about), default=0))
        options: list[Option] = []
        heading, self._rows = "", []
        for row in rows:
            if row.heading != heading:
                heading = row.heading
                for line in ("", heading) if options else (heading,):
                    options.append(Option(Content(text(line)), disabled=True))
                    self._rows.append(None)
            name = f"  {set_cell_size(text(row.name), width) if row.about else text(row.name)}  "
            options.append(Option(Content.assemble(name, (text(row.about), "dim"))))
            self._rows.append(row)
        self.set_options(options)
        places = [place for place, row in enumerate(self._rows) if row]
        self.highlighted = places[min(chosen, len(places) - 1)] if places else None

    def render_line(self, y: int) -> Strip:
        """The chosen row has a pointer and is reversed, so that it shows without colour."""
        strip = super().render_line(y)
        if y + self.scroll_offset.y != self.highlighted:
            return strip
        look = (next(iter(strip)).style or Style()) + Style(reverse=True, bold=True)
        return Strip([Segment(host(self).glyphs.pointer + strip.text[1:], look)], strip.cell_length)

    def action_page_up(self) -> None:
        if self.scrollable_content_region:  # with no room, Textual has no lines to count
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]

    @property
    def row(self) -> Row | None:
        return None if self.highlighted is None else self._rows[self.highlighted]

    def choose(self) -> Awaitable[object] | object:
        return self.row.choose() if self.row else None

    def on_option_list_option_selected(self) -> None:
        host(self).attempt(self.choose)
