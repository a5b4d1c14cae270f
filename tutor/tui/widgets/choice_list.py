"""A list of things to choose from, under headings."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tutor.tui.host import Callback, host_of
from tutor.tui.widgets.action_view import ActionView, Handlers

_WIDEST_NAME = 34  # columns


class ListChoice(NamedTuple):
    """One row that can be chosen."""

    name: str
    description: str
    on_choose: Callback
    heading: str = ""  # it is shown above the first of the rows that share it


class ChoiceList(OptionList, ActionView, can_focus=False):
    """Textual's option list, moved by its screen's keys, so that a field can keep the focus."""

    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)
        self._choices: list[ListChoice | None] = []  # None for a heading or a blank row

    def handlers(self) -> Handlers:
        return {
            "previous_row": self.action_cursor_up,
            "next_row": self.action_cursor_down,
            "page_up": self.action_page_up,
            "page_down": self.action_page_down,
            "first_row": self._go_to_top,
            "last_row": self.action_last,
            "choose": self.choose_highlighted,
        }

    def set_choices(self, choices: Sequence[ListChoice], highlighted: int = 0) -> None:
        """Replace the rows, and highlight the choice that has this index."""
        as_shown = host_of(self).glyphs.text
        widths = [cell_len(as_shown(choice.name)) for choice in choices if choice.description]
        name_width = min(_WIDEST_NAME, max(widths, default=0))
        options: list[Option] = []
        self._choices = []
        heading = ""
        for choice in choices:
            if choice.heading != heading:
                heading = choice.heading
                for line in ["", heading] if options else [heading]:
                    options.append(Option(Content(as_shown(line)), disabled=True))
                    self._choices.append(None)
            name = as_shown(choice.name)
            if choice.description:
                name = set_cell_size(name, name_width)
            text = Content.assemble(f"  {name}  ", (as_shown(choice.description), "dim"))
            options.append(Option(text))
            self._choices.append(choice)
        self.set_options(options)
        rows = [row for row, choice in enumerate(self._choices) if choice]
        self.highlighted = rows[min(highlighted, len(rows) - 1)] if rows else None

    @property
    def highlighted_choice(self) -> ListChoice | None:
        return None if self.highlighted is None else self._choices[self.highlighted]

    def choose_highlighted(self) -> None:
        """Call the highlighted row's `on_choose`, if there is such a row."""
        if choice := self.highlighted_choice:
            host_of(self).attempt(choice.on_choose)

    def on_option_list_option_selected(self) -> None:
        self.choose_highlighted()

    def render_line(self, y: int) -> Strip:
        """Return a row. The highlighted one is reversed, with a pointer, to need no colour."""
        strip = super().render_line(y)
        if y + self.scroll_offset.y != self.highlighted:
            return strip
        style = (next(iter(strip)).style or Style()) + Style(reverse=True, bold=True)
        text = host_of(self).glyphs.pointer + strip.text[1:]
        return Strip([Segment(text, style)], strip.cell_length)

    def _go_to_top(self) -> None:
        """Highlight the first choice, and bring its heading into sight too."""
        self.action_first()
        self.scroll_home(animate=False)

    def action_page_up(self) -> None:
        if self.scrollable_content_region:  # with no room, Textual has no lines to count
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]
