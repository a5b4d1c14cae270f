"""Pasting or typing a tree, with a picture of how it is read."""

from collections.abc import Iterable
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import TextArea

from tutor.formats.document import Document
from tutor.formats.sources import read_pasted
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.system.text import printable
from tutor.system.text_files import MAX_BYTES, tidy
from tutor.tui.dialogs.dialog import Dialog, key
from tutor.tui.widgets.preview import Preview

_MOST_EDITED = 20_000  # characters; a text area would freeze on many more
_EXAMPLES = (
    "For example: [[3, 5], [2, 9]], or 3 5 2 9, or 3 5 2 --branching 3, or max(avg(3, 5), "
    "min(x, 9))"
)


class _Text(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # it goes on up to the dialog


class Pasting(Dialog[Document]):
    """It works on terminals that do not mark pastes, too."""

    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "accept_paste", "take this tree", "Enter"),
        key("ctrl+d", "accept", "take this tree", "Ctrl+D"),
        key("escape,ctrl+g", "close", "cancel", "Esc"),
    ]

    def __init__(self, pasted: str) -> None:
        super().__init__()
        self._area = _Text(
            tab_behavior="indent", compact=True, placeholder=_EXAMPLES, highlight_cursor_line=False
        )
        self._area.cursor_blink = False
        self._preview = Preview()
        self._first_paste, self._too_long = pasted, ""
        self._as_pasted: str | None = None

    @property
    def _text(self) -> str:
        return self._too_long or self._area.text

    @property
    def background_job(self) -> Job[Any] | None:
        return self._preview.job

    def body(self) -> Iterable[Widget]:
        for title, widget, name in (
            ("Paste or type a tree", self._area, "typed"),
            ("How it is read", self._preview, "read"),
        ):
            box = Vertical(widget, classes="box", id=name)
            box.border_title = Content(title)
            yield box

    def on_mount(self) -> None:
        if self._first_paste:
            self.call_later(self._paste, self._first_paste)
        elif draft := self.tutor.session.last_draft():
            self._area.text = draft
            self._area.select_all()
            self.tutor.say("This is what you typed last time. Typing replaces it; → keeps it.")

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._paste(event.text)

    def _paste(self, text: str) -> None:
        if len(text) > MAX_BYTES:
            self.tutor.say(
                f"The text is larger than {MAX_BYTES >> 20} MB, which is the limit.", True
            )
            return
        text, area = tidy(text), self._area
        if len(text) > _MOST_EDITED or self._too_long:
            self._too_long = (self._too_long or area.text) + text
            area.read_only = True
            area.text = f"{len(self._too_long):,} characters: too many to show or to edit here."
        else:
            lines = map(printable, text.expandtabs(4).split("\n"))
            area.replace("\n".join(lines), *area.selection, maintain_selection_offset=False)
        self._as_pasted = self._text

    def on_text_area_changed(self) -> None:
        text = self._text
        self.tutor.session.draft = "" if self._too_long else text
        self._preview.show((lambda: read_pasted(text)) if text.strip() else None)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Straight after a paste that can be read, Enter takes it. Otherwise it is a new line."""
        job = self._preview.job
        return action != "accept_paste" or (
            self._text == self._as_pasted and not (job and job.problem)
        )

    def place_in_footer(self, action: str) -> int | None:
        return None if action == "accept" and self.check_action("accept_paste", ()) else 0

    def update(self) -> None:
        super().update()
        self._preview.redraw()

    def action_accept(self) -> None:
        self.tutor.attempt(self._take)

    action_accept_paste = action_accept

    async def _take(self) -> None:
        job, document = self._preview.job, None
        if job:
            if job.problem:
                raise TutorError("This text cannot be read as a tree. Mend it, or press Esc.")
            document = await self.tutor.work("Reading", job.outcome)
        self.tutor.session.draft = ""
        self.dismiss(document)
