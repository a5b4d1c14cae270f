"""The bottom row, which names a screen's main keys."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding

from tutor.render.terminal.canvas import Canvas, Style
from tutor.tui.widgets.canvas_view import CanvasView

_ALWAYS_SHOWN = 3  # the last keys lead to all the others and to the way out
_GAP = 2  # columns between two keys


class KeyFooter(CanvasView):
    """Shows as many of the screen's active bindings as fit. Each can be clicked.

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

    def _shown_bindings(self) -> list[Binding]:
        """Return one active binding for each action that belongs in the footer, in order."""
        bindings: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            binding = active.binding
            if binding.show and self._rank(binding.action) is not None:
                bindings.setdefault(binding.action, binding)
        return sorted(bindings.values(), key=lambda binding: self._rank(binding.action) or 0)

    def _width_of(self, bindings: list[Binding]) -> int:
        """Return the columns that these bindings take, with the margin on their left."""
        labels = (f"{self.app.get_key_display(key)} {key.description}" for key in bindings)
        return 1 + len((" " * _GAP).join(labels))

    def _draw_keys(self, canvas: Canvas) -> None:
        """Draw the keys. Where they do not fit, drop those just before the last three."""
        bindings = self._shown_bindings()
        while len(bindings) > _ALWAYS_SHOWN and self._width_of(bindings) > canvas.width:
            del bindings[-_ALWAYS_SHOWN - 1]
        self._key_columns = []
        x = 1
        for binding in bindings:
            end = canvas.put(x, 0, self.app.get_key_display(binding), Style.KEY)
            end = canvas.put(end, 0, f" {binding.description}")
            self._key_columns.append((range(x, end), binding.key))
            x = end + _GAP

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Press the key that was clicked."""
        self.ensure_drawn()
        for columns, key in self._key_columns:
            if event.x in columns:
                self.app.simulate_key(key)
