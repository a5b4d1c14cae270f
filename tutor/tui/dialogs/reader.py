"""A page of text that scrolls."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tutor.tui.dialogs.dialog import Dialog, key


class Reader(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up,k", "scroll('up')"),
        key("down,j", "scroll('down')", "scroll", "Up/Down"),
        key("space,pagedown", "scroll('page_down')", "page", "space"),
        key("pageup,b", "scroll('page_up')"),
        key("q,?,i,escape,enter", "close", "close"),
    ]

    def __init__(self, title: str, text: Callable[[int], Content]) -> None:
        """`text` lays it out for a width."""
        super().__init__()
        self._text, self._page, self._width = text, Static(markup=False), 0
        self._box = VerticalScroll(self._page, classes="box")
        self._box.border_title = Content(title)

    def body(self) -> Iterable[Widget]:
        yield self._box

    def update(self) -> None:
        super().update()
        if self._width != self.app.size.width:
            self._width = self.app.size.width
            self._page.update(self._text(self._width - 2))

    def action_scroll(self, how: str) -> None:
        getattr(self._box, f"scroll_{how}")(animate=False)
