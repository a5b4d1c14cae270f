"""A short list over the screen, to choose one row from."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget

from tutor.tui.dialogs.base import Dialog, bind, with_title
from tutor.tui.widgets.choice_list import ChoiceList, ListChoice


class MenuDialog(Dialog[str]):
    """A menu, whose result is the name of the row that is chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up,k", "list('previous_row')", "move", "Up"),
        bind("down,j,tab", "list('next_row')", "move", "Down"),
        bind("pageup", "list('page_up')"),
        bind("pagedown", "list('page_down')"),
        bind("enter", "list('choose')", "choose", "Enter"),
        bind("escape,q", "close", "close", "Esc"),
    ]

    def __init__(self, title: str, descriptions: Mapping[str, str], highlighted: str) -> None:
        """The keys of `descriptions` name the rows, and `highlighted` is the one to start on."""
        super().__init__()
        self._box_title = title
        self._descriptions = descriptions
        self._first_highlighted = highlighted
        self._list = ChoiceList()

    def compose_body(self) -> Iterable[Widget]:
        yield with_title(Vertical(self._list), self._box_title)

    def on_mount(self) -> None:
        choices = [
            ListChoice(name, description, partial(self._close_with, name))
            for name, description in self._descriptions.items()
        ]
        self._list.set_choices(choices, list(self._descriptions).index(self._first_highlighted))

    def _close_with(self, name: str) -> None:
        self.dismiss(name)

    def action_list(self, name: str) -> None:
        """Perform the list's action that has this name."""
        self._list.handlers()[name]()
