"""The bottom row, which names a screen's main keys."""

from collections.abc import Callable
from itertools import groupby

from textual import events
from textual.binding import Binding

from tutor.render.terminal.canvas import Canvas, Style
from tutor.tui.widgets.canvas_view import CanvasView

_ALWAYS_SHOWN = 3  # the last entries lead to all the others and to the way out
_GAP = 2  # columns between two entries

_Entry = list[Binding]  # neighbours that have one description, such as left and right


class KeyFooter(CanvasView):
    """Shows as many of the screen's active bindings as fit. Each key can be clicked.

    Neighbours with the same description are joined, as in `←→ step` or `Up/Down move`.

    Textual's `Footer` makes and styles a widget for every key, which made the start 12% longer.
    """

    DRAWS_IN_A_TINY_WINDOW = True  # so that a dialog still shows its way out

    def __init__(self, rank: Callable[[str], int | None]) -> None:
        """Given a binding's action, `rank` returns its place in the order, or None to hide it."""
        super().__init__(self._draw_keys)
        self._rank = rank
        self._key_columns: list[tuple[range, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(
            self, lambda screen: self.redraw(), immediate=True
        )

    def _entries(self) -> list[_Entry]:
        """Return one active binding for each action that belongs in the footer, as entries."""
        bindings: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            binding = active.binding
            if binding.show and self._rank(binding.action) is not None:
                bindings.setdefault(binding.action, binding)
        in_order = sorted(bindings.values(), key=lambda binding: self._rank(binding.action) or 0)
        return [list(entry) for _, entry in groupby(in_order, lambda binding: binding.description)]

    def _key_names(self, entry: _Entry) -> list[str]:
        """Return the name of each of an entry's keys, with any separator after it."""
        *others, last = map(self.app.get_key_display, entry)
        separator = "/" if last.isascii() else ""  # arrows need none
        return [*(name + separator for name in others), last]

    def _width_of(self, entries: list[_Entry]) -> int:
        """Return the columns that these entries take, with the margin on their left."""
        labels = (f"{''.join(self._key_names(entry))} {entry[0].description}" for entry in entries)
        return 1 + len((" " * _GAP).join(labels))

    def _draw_keys(self, canvas: Canvas) -> None:
        """Draw the entries. Where they do not fit, drop those just before the last three."""
        entries = self._entries()
        while len(entries) > _ALWAYS_SHOWN and self._width_of(entries) > canvas.width:
            del entries[-_ALWAYS_SHOWN - 1]
        self._key_columns = []
        x = 1
        for entry in entries:
            start = x - 1  # one arrow is a small target, so the first key has the space before it
            for binding, name in zip(entry, self._key_names(entry), strict=True):
                x = canvas.put(x, 0, name, Style.KEY)
                if binding is entry[-1]:
                    x = canvas.put(x, 0, f" {binding.description}")
                self._key_columns.append((range(start, x), binding.key))
                start = x
            x += _GAP

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Press the key that was clicked. A description stands for the last key before it."""
        self.ensure_drawn()
        for columns, key in self._key_columns:
            if event.x in columns:
                self.app.simulate_key(key)
