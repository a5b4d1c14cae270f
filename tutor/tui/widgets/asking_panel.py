"""A panel with a place to type in it, beside the question."""

from collections.abc import Callable

from textual.app import ComposeResult

from tutor.render.terminal.canvas import Box, Canvas
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import Field, FieldRow


class AskingPanel(CanvasView):
    def __init__(self, draw: Callable[[Canvas], None], field: Field) -> None:
        super().__init__(draw, id="panel")
        self.field, self._row = field, FieldRow("", field)
        self._place: Box | None = None

    def compose(self) -> ComposeResult:
        yield self._row

    def ask(self, label: str | None, place: Box | None = None) -> None:
        """With no label, nothing is asked."""
        if place and place != self._place:
            self._place = place
            self._row.styles.offset, self._row.styles.width = (place.x, place.y), place.width
        self._row.show(label)
