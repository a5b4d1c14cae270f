"""A short question about a node, with the tree still in reach of the mouse."""

from textual import events
from textual.geometry import Offset

from tutor.tui.dialogs.prompts import PromptDialog


class NodePrompt(PromptDialog):
    """Asks for a line of text. A click on the screen under it accepts the text, as Enter does."""

    def __init__(self, question: str, text: str, *, is_suggestion: bool) -> None:
        super().__init__(question, text, is_path=False, is_suggestion=is_suggestion)
        self.clicked_at: Offset | None = None  # where that click was, if it ended the question

    def on_mouse_down(self, event: events.MouseDown) -> None:
        widget, _ = self.get_widget_at(*event.screen_offset)
        if widget is self:
            self.clicked_at = event.screen_offset
            self.action_accept()
