"""A question that takes a line of text, and one that takes yes or no."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from tutor.tui.dialogs.base import Dialog, bind
from tutor.tui.widgets.fields import LabelledField, PathField, TextField
from tutor.tui.widgets.notice import Notice


class PromptDialog(Dialog[str]):
    """Asks for a line of text, on the row above the footer."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("enter", "accept", "OK", "Enter"),
        bind("escape,ctrl+g", "close", "cancel", "Esc"),
    ]

    def __init__(self, question: str, text: str, *, is_path: bool, is_suggestion: bool) -> None:
        """The field starts with `text`. A suggestion is selected, so that typing replaces it."""
        super().__init__()
        self._question = question
        self._field = PathField(text) if is_path else TextField(text)
        self._field.select_on_focus = is_suggestion

    def compose_body(self) -> Iterable[Widget]:
        yield LabelledField(self._question, self._field)

    @property
    def bottom_panel(self) -> Widget | None:
        return self.panel_beneath

    def on_mount(self) -> None:
        if not self._field.select_on_focus:
            self._field.action_end()

    def action_accept(self) -> None:
        self.dismiss(self._field.value.strip())


class ConfirmDialog(Dialog[bool]):
    """Asks a question whose result is True for yes, and None for no."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("y,Y", "accept", "yes"),
        bind("n,N,q,escape,enter", "close", "no"),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question
        self._question_row = Notice("question")

    def compose_body(self) -> Iterable[Widget]:
        yield self._question_row

    def update_view(self) -> None:
        super().update_view()
        self._question_row.show(f"{self._question} (y/n)", panel=self.panel_beneath)

    def action_accept(self) -> None:
        self.dismiss(True)
