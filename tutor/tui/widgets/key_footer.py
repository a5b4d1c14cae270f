"""Textual's footer, with as many keys as fit."""

from collections.abc import Callable
from typing import Protocol, cast

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Footer

_ALWAYS_SHOWN = 3  # the last keys lead to all the others and to the way out


class _FooterKey(Protocol):
    """What we read of the widget that Textual makes for each key. Its class is private."""

    action: str
    key_display: str
    description: str


class KeyFooter(Footer):
    """The row that names a screen's main keys. Each can be clicked."""

    def __init__(self, rank: Callable[[str], int | None]) -> None:
        """Given a binding's action, `rank` returns its place in the order, or None to hide it."""
        # The style sheet makes it compact. Textual's own option styles every key a second time.
        super().__init__(show_command_palette=False)
        self._rank = rank
        self._composed_width = 0

    def compose(self) -> ComposeResult:
        """Yield the keys in order. Where they do not fit, drop those just before the last three."""
        ranks: dict[Widget, int] = {}
        for key in super().compose():
            rank = self._rank(cast(_FooterKey, key).action)
            if rank is not None:
                ranks[key] = rank
        keys = sorted(ranks, key=ranks.__getitem__)
        self._composed_width = self.app.size.width
        while len(keys) > _ALWAYS_SHOWN and sum(map(_key_width, keys)) - 1 > self._composed_width:
            del keys[-_ALWAYS_SHOWN - 1]
        yield from keys

    def on_resize(self) -> None:
        if self._composed_width not in (0, self.app.size.width):
            self.refresh(recompose=True)


def _key_width(widget: Widget) -> int:
    """Return the columns that a key takes in the footer, with its description and its margin."""
    key = cast(_FooterKey, widget)
    return len(f"{key.key_display} {key.description}  ")
