"""A question that takes a line, and one that takes yes or no."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Static

from tutor.tui.dialogs.dialog import Dialog, key
from tutor.tui.widgets.fields import Field, FieldRow, PathField


class Prompt(Dialog[str]):
    """A suggested answer is selected, so that typing replaces it."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "accept", "OK", "Enter"),
        key("escape,ctrl+g", "close", "cancel", "Esc"),
    ]

    def __init__(self, question: str, text: str, is_path: bool, is_suggestion: bool) -> None:
        super().__init__()
        self._question, self._field = question, PathField(text) if is_path else Field(text)
        self._field.select_on_focus = is_suggestion

    def body(self) -> Iterable[Widget]:
        yield FieldRow(self._question, self._field)

    def on_mount(self) -> None:
        if not self._field.select_on_focus:
            self._field.action_end()

    def action_accept(self) -> None:
        self.dismiss(self._field.value.strip())


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("y,Y", "accept", "yes"),
        key("n,N,q,escape,enter", "close", "no"),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def body(self) -> Iterable[Widget]:
        yield Static(self.tutor.glyphs.text(f"{self._question} (y/n)"), markup=False, id="question")

    def action_accept(self) -> None:
        self.dismiss(True)
