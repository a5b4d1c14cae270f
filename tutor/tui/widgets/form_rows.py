"""The rows of a form: a setting's choices side by side, or a field to type it in."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from tutor.render.terminal.canvas import Canvas, Style
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import LabelledField, TextField

_NAME_WIDTH = 15


class FormSetting(NamedTuple):
    """What one row of a form shows and changes."""

    name: str
    choices: Sequence[str]
    help: str
    get: Callable[[], str]
    set: Callable[[str], None]
    choice_help: Mapping[str, str] = {}  # it stands in for `help` while its choice is made
    text_format: str = ""  # such as `LOW,HIGH`, for a setting that is typed and has no choices
    is_shown: Callable[[], bool] = lambda: True


class ChoiceRow(CanvasView, can_focus=True):
    """A setting's name, followed by as many of its choices as fit.

    Textual's `Select` hides the other choices, and needs three keys for a change where this needs
    one. With it, the form of settings took over three times as long to open.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "cycle(-1)", "change", key_display="Left"),
        Binding("right,l,space", "cycle(1)", "change", key_display="Right"),
    ]

    class Chosen(Message):
        """The user has made a choice. The setting has not been changed yet."""

        def __init__(self, setting: FormSetting, choice: str) -> None:
            super().__init__()
            self.setting = setting
            self.choice = choice

    def __init__(self, setting: FormSetting) -> None:
        super().__init__(self._draw_row)
        self.setting = setting
        self._typed_digits = ""
        self._choice_columns: list[tuple[range, str]] = []

    def _choose(self, choice: str) -> None:
        self.post_message(self.Chosen(self.setting, choice))

    def action_cycle(self, direction: int) -> None:
        """Make the next choice (1) or the one before (-1), going round at the ends."""
        self._typed_digits = ""
        choices = self.setting.choices
        current = self.setting.get()
        index = choices.index(current) + direction if current in choices else 0
        self._choose(choices[index % len(choices)])

    def on_key(self, event: events.Key) -> None:
        """Make the choice that a letter starts, or that the digits so far spell."""
        character = event.character or ""
        if not character.isalnum() or character in "hl":
            return
        choices = self.setting.choices
        choice = self._typed_digits + character
        if choice not in choices:
            choice = next((choice for choice in choices if choice.startswith(character)), "")
        if choice:
            self._typed_digits = choice if choice.isdigit() else ""
            self._choose(choice)

    def on_blur(self) -> None:
        self._typed_digits = ""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Make the choice that was clicked."""
        self.ensure_drawn()
        for columns, choice in self._choice_columns:
            if event.x in columns:
                self._choose(choice)

    def _draw_row(self, canvas: Canvas) -> None:
        is_focused = self.screen.focused is self
        if is_focused:
            canvas.put(0, 0, canvas.glyphs.pointer, Style.KEY)
        canvas.put(2, 0, self.setting.name, Style.STRONG if is_focused else Style.PLAIN)
        current = self.setting.get()
        self._choice_columns = []
        x = _NAME_WIDTH
        for choice in _page_of_choices(self.setting.choices, current, canvas.width - x):
            if choice == current:
                end = canvas.put(x, 0, f"[{choice}]", Style.CURRENT if is_focused else Style.STRONG)
            else:
                end = canvas.put(x, 0, f" {choice} ", Style.FAINT)
            self._choice_columns.append((range(x, end), choice))
            x = end + 1


def _page_of_choices(choices: Sequence[str], current: str, width: int) -> Sequence[str]:
    """Split the choices into pages of about this width, and return the current choice's page."""
    full_width = sum(len(choice) + 3 for choice in choices)
    page_size = max(1, width * len(choices) // full_width)
    index = choices.index(current) if current in choices else 0
    start = index - index % page_size
    return choices[start : start + page_size]


class TypedRow(LabelledField):
    """A setting that is typed. It takes effect on Enter, or when the row is left."""

    def __init__(self, setting: FormSetting) -> None:
        field = TextField(
            setting.get(),
            placeholder=f"type {setting.text_format}",
            starts_text=lambda character: character not in "jkq ",
        )
        super().__init__(f" {setting.name:{_NAME_WIDTH - 2}}", field)
        self.setting = setting

    def apply(self) -> None:
        """Set the setting to the text. If that raises TutorError, the text stays to be mended."""
        text = self.field.value.strip()
        if text != self.setting.get():
            self.setting.set(text)
            self.field.value = self.setting.get()

    def on_descendant_focus(self) -> None:
        self.field.select_all()
