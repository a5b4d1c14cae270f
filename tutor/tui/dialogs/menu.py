"""A short list over the screen, to choose one row from."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from tutor.tui.dialogs.dialog import Dialog, key
from tutor.tui.widgets.row_list import Row, RowList


class Menu(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up,k", "move('cursor_up')"),
        key("down,j,tab", "move('cursor_down')", "move", "Up/Down"),
        key("pageup", "move('page_up')"),
        key("pagedown", "move('page_down')"),
        key("enter", "move('select')", "choose", "Enter"),
        key("escape,q", "close", "close", "Esc"),
    ]

    def __init__(self, title: str, choices: Mapping[str, str], chosen: str) -> None:
        super().__init__()
        self._heading, self._choices, self._chosen, self._list = title, choices, chosen, RowList()

    def body(self) -> Iterable[Widget]:
        box = Vertical(self._list, classes="box")
        box.border_title = Content(self._heading)
        yield box

    def on_mount(self) -> None:
        rows = [
            Row(name, about, partial(self._choose, name)) for name, about in self._choices.items()
        ]
        self._list.fill(rows, list(self._choices).index(self._chosen))

    def _choose(self, name: str) -> None:
        self.dismiss(name)

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)
