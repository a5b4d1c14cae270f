"""A form with one setting on each row: for the search, a new tree or a figure."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget

from tutor.tui.dialogs.base import Dialog, bind, with_title
from tutor.tui.widgets.form_rows import ChoiceRow, FormSetting, TypedRow
from tutor.tui.widgets.notice import Notice

_OTHER_ROWS = 3  # the border, and the line of help


class FormDialog(Dialog[bool]):
    """A form whose changes take effect at once, with the tree in sight. Enter's result is True."""

    AUTO_FOCUS = "ChoiceRow"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up,k,shift+tab", "move(-1)", "move", "Up"),
        bind("down,j,tab", "move(1)", "move", "Down"),
        bind("enter", "accept", "done", "Enter"),
        bind("escape,q", "close", "close", "Esc"),
    ]

    def __init__(self, title: str, settings: Sequence[FormSetting]) -> None:
        super().__init__()
        self._rows = [
            TypedRow(setting) if setting.text_format else ChoiceRow(setting) for setting in settings
        ]
        self._help = Notice("about")
        rows = VerticalScroll(*self._rows, can_focus=False)
        self._box = with_title(Vertical(rows, self._help), title)

    def compose_body(self) -> Iterable[Widget]:
        self._show_rows_that_apply()
        yield self._box

    @property
    def bottom_panel(self) -> Widget:
        return self._box

    def _show_rows_that_apply(self) -> None:
        """Hide the settings that do not apply, and fit the box to the others.

        The box is at least as tall as any panel beneath, so that it takes that panel's place.
        """
        for row in self._rows:
            row.display = row.setting.is_shown()
        height = sum(row.display for row in self._rows) + _OTHER_ROWS
        if panel := self.panel_beneath:
            height = max(height, panel.outer_size.height)
        self._box.styles.height = height

    def update_view(self) -> None:
        super().update_view()
        self._show_rows_that_apply()
        for row in self._rows:
            if isinstance(row, ChoiceRow):
                row.redraw()
            if self.focused in (row, *row.children):
                setting = row.setting
                self._help.show(setting.choice_help.get(setting.get(), setting.help))

    def _leave_row(self, then: Callable[[], object]) -> None:
        """Apply the text in the focused row and, unless that is refused, call `then`."""

        def apply_and_go_on() -> None:
            for row in self._rows:
                if isinstance(row, TypedRow) and row.field.has_focus:
                    row.apply()
            then()

        self.host.attempt(apply_and_go_on)

    def action_move(self, direction: int) -> None:
        """Go to the next row (1) or the one before (-1)."""
        self._leave_row(self.focus_next if direction > 0 else self.focus_previous)

    def action_accept(self) -> None:
        self._leave_row(partial(self.dismiss, True))

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_choice_row_chosen(self, message: ChoiceRow.Chosen) -> None:
        self.host.attempt(lambda: message.setting.set(message.choice))


def dict_setting(
    values: dict[str, str], name: str, choices: Sequence[str], help: str
) -> FormSetting:
    """Return a setting that only changes `values[name]`, to be read once its form is accepted."""
    return FormSetting(
        name, choices, help, get=lambda: values[name], set=partial(values.__setitem__, name)
    )
