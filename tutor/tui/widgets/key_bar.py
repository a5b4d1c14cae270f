"""Textual's footer, with as many keys as fit."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Footer


class KeyBar(Footer):
    def __init__(self, place_of: Callable[[str], int | None] = lambda action: 0) -> None:
        """`place_of` orders the keys by their actions, and leaves out those that get None."""
        super().__init__(compact=True, show_command_palette=False)
        self._place_of = place_of
        self._width = 0

    def compose(self) -> ComposeResult:
        """The last three lead to all the rest and to the way out, so they always stay."""
        places = {key: self._place_of(vars(key)["action"]) for key in super().compose()}
        keys = [key for key, place in places.items() if place is not None]
        keys.sort(key=lambda key: places[key] or 0)
        sizes = [len(f"{vars(key)['key_display']} {vars(key)['description']}  ") for key in keys]
        self._width = self.app.size.width
        while len(keys) > 3 and sum(sizes) - 1 > self._width:
            del keys[-4], sizes[-4]
        yield from keys

    def on_resize(self) -> None:
        if self._width not in (0, self.app.size.width):
            self.refresh(recompose=True)
