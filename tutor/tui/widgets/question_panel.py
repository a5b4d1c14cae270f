"""A panel with a field to type an answer in."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from tutor.learning.result import Outcome
from tutor.render.terminal.buttons import Button, buttons_width
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.prose import QuestionLayout
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import LabelledField, TextField

VERDICTS = {
    Outcome.RIGHT: ("right", Style.BEST),
    Outcome.WRONG: ("not quite", Style.ERROR),
    Outcome.BLANK: ("the answer", Style.STRONG),
}
CHOOSE = "choose"  # the action of a button that gives one of a few answers


def choice_buttons(canvas: Canvas, box: Box, choices: Sequence[str]) -> list[Button]:
    """Return a button for each choice; or none, if they do not all fit along a box's border."""
    buttons = [Button(text, CHOOSE, index) for index, text in enumerate(choices)]
    if buttons_width(canvas, buttons) > box.width - 2:
        return []  # some of them alone would look like a hint
    return buttons


class QuestionPanel(CanvasView):
    """A canvas with a labelled field laid over one of its rows."""

    def __init__(self, draw: Callable[[Canvas], None], field: TextField) -> None:
        super().__init__(draw, id="panel")
        self.field = field
        self._row = LabelledField("", field)
        self._field_box: Box | None = None

    def compose(self) -> ComposeResult:
        yield self._row

    def show_field(self, layout: QuestionLayout) -> None:
        """Show the field where a question's layout puts it, and give it the focus."""
        box = layout.field_box
        if box != self._field_box:
            self._field_box = box
            self._row.styles.offset = box.x, box.y
            self._row.styles.width = box.width
        self._row.show(layout.label)

    def hide_field(self) -> None:
        self._row.hide()
