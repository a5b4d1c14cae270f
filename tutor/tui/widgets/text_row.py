"""A row of a form whose setting is typed. It takes effect on Enter, or when the row is left."""

from textual import events

from tutor.tui.widgets.choice_row import NAME_WIDTH, Setting
from tutor.tui.widgets.fields import Field, FieldRow


class TextRow(FieldRow):
    def __init__(self, setting: Setting) -> None:
        field = Field(
            setting.get(),
            f"type {setting.form}",
            starts_text=lambda character: character not in "jkq ",
        )
        super().__init__(f" {setting.name:{NAME_WIDTH - 2}}", field)
        self.setting = setting

    def take(self) -> None:
        """Text that is refused stays, to be mended."""
        if self.field.value.strip() != self.setting.get():
            self.setting.set(self.field.value.strip())
            self.field.value = self.setting.get()

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        self.field.select_all()
