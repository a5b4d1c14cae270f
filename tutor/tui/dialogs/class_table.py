"""The teacher's private table of a lab's students, which keeps itself up to date."""

from typing import ClassVar

from textual.app import App
from textual.binding import BindingType
from textual.content import Content

from tutor.session.hosted_lab import HostedLab
from tutor.tui.dialogs.base import bind
from tutor.tui.dialogs.prompts import ConfirmDialog
from tutor.tui.dialogs.reader import ReaderDialog

_IDLE_INTERVAL = 1.0  # seconds between looks at the idle times


class ClassTableDialog(ReaderDialog):
    """Lists each student's progress, with those who may need help first."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("t", "close")]

    def __init__(self, lab: HostedLab) -> None:
        super().__init__("Private: the class, with those who may be stuck first", self._table)
        self._lab = lab
        self._lines: list[str] = []

    def on_mount(self) -> None:
        self.set_interval(_IDLE_INTERVAL, self.update_view)

    def update_view(self) -> None:
        lines = self._lab.table_lines(self.host.glyphs.text)
        if lines != self._lines:
            self._lines = lines
            self.forget_text()
        super().update_view()

    def _table(self, width: int) -> Content:
        about, heading, *rows = self._lines
        lines = [Content(about), Content(), Content.styled(heading, "bold"), *map(Content, rows)]
        advice = (
            f"For a second terminal: minimax-tutor present --share {self._lab.lab.name} --watch"
        )
        lines += [Content(), Content.styled(advice, "dim")]
        return Content("\n").join(line.truncate(width - 1, ellipsis=True) for line in lines)


async def show_class_table(app: App[None], lab: HostedLab) -> None:
    """Open the table. The first time, ask before putting names on a projected screen."""
    question = "This shows students' names and marks. Is the projector off or frozen?"
    if lab.has_shown_names or await app.push_screen_wait(ConfirmDialog(question)):
        lab.has_shown_names = True
        app.push_screen(ClassTableDialog(lab))
