"""A short question about a node, asked beside it, with the tree still in reach of the mouse."""

from collections.abc import Callable, Iterable

from textual import events
from textual.containers import Container
from textual.geometry import Offset, Region
from textual.widget import Widget

from tutor.render.terminal.canvas import width_of
from tutor.tui.dialogs.base import with_title
from tutor.tui.dialogs.prompts import PromptDialog

_NARROWEST = 22  # columns
_TITLE_MARGINS = 6  # columns
_HEIGHT = 3  # the field and its border


class NodePrompt(PromptDialog):
    """Asks for a line of text. A click on the screen under it accepts the text, as Enter does."""

    def __init__(
        self, question: str, text: str, locate_node: Callable[[], Region], *, is_suggestion: bool
    ) -> None:
        """`locate_node` returns where on the screen the node is drawn at present."""
        super().__init__(question, text, is_path=False, is_suggestion=is_suggestion)
        self.clicked_at: Offset | None = None  # where that click was, if it ended the question
        self._locate_node = locate_node
        self._box = with_title(Container(self._field), question)

    def compose_body(self) -> Iterable[Widget]:
        yield self._box

    def update_view(self) -> None:
        """Put the box just above the node, so that its level stays in sight; or else below it."""
        super().update_view()
        node = self._locate_node()
        window = self.app.size
        width = min(max(_NARROWEST, width_of(self._question) + _TITLE_MARGINS), window.width)
        x = max(0, min(node.x + (node.width - width) // 2, window.width - width))
        y = node.y - _HEIGHT if node.y >= _HEIGHT else node.bottom
        self._box.styles.width = width
        self._box.styles.height = _HEIGHT
        self._box.styles.offset = Offset(x, y)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        widget, _ = self.get_widget_at(*event.screen_offset)
        if widget is self:
            self.clicked_at = event.screen_offset
            self.action_accept()
