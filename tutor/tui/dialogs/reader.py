"""A page of text that scrolls."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tutor.render.terminal.canvas import wrap
from tutor.tui.dialogs.base import Dialog, bind, with_title
from tutor.tui.host import layout_size

_BULLET = "- "


def with_hanging_bullets(rows: Iterable[str], width: int) -> Content:
    """Return rows as one text, in which each item of a list wraps to the right of its bullet."""
    lines = []
    for row in rows:
        if row.startswith(_BULLET):
            item = wrap(row.removeprefix(_BULLET), width - len(_BULLET) - 1)  # 1 for a scroll bar
            lines.append(_BULLET + "\n  ".join(item))
        else:
            lines.append(row)
    return Content("\n".join(lines))


class ReaderDialog(Dialog[None]):
    """Shows a long text, such as the help, over the whole window."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up,k", "line_up", "scroll", "Up"),
        bind("down,j", "line_down", "scroll", "Down"),
        bind("space,pagedown", "page_down", "page", "space"),
        bind("pageup,b", "page_up"),
        bind("q,?,i,escape,enter", "close", "close"),
    ]

    def __init__(self, title: str, lay_out: Callable[[int], Content]) -> None:
        """Given a width, `lay_out` returns the text."""
        super().__init__()
        self._lay_out = lay_out
        self._laid_out_width = 0
        self._page = Static(markup=False)
        self._box = with_title(VerticalScroll(self._page), title)

    def compose_body(self) -> Iterable[Widget]:
        yield self._box

    def update_view(self) -> None:
        super().update_view()
        if self._laid_out_width != self.app.size.width:
            self._laid_out_width = self.app.size.width
            self._page.update(self._lay_out(layout_size(self).width - 2))

    def forget_text(self) -> None:
        """Have the text laid out again at the next update, because it has changed."""
        self._laid_out_width = 0

    def action_line_up(self) -> None:
        self._box.scroll_up(animate=False)

    def action_line_down(self) -> None:
        self._box.scroll_down(animate=False)

    def action_page_up(self) -> None:
        self._box.scroll_page_up(animate=False)

    def action_page_down(self) -> None:
        self._box.scroll_page_down(animate=False)
