"""Pasting or typing a tree, with a picture of how it is read."""

from collections.abc import Iterable
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import TextArea

from tutor.formats.document import Document
from tutor.formats.sources import read_pasted
from tutor.session.session import PASTE_DRAFT
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.system.text import printable
from tutor.system.text_files import MAX_BYTES, tidy
from tutor.tui.dialogs.base import Dialog, bind, with_title
from tutor.tui.widgets.tree_preview import TreePreview

_LONGEST_EDITABLE = 20_000  # characters; a text area would freeze on many more
_EXAMPLES = (
    "For example: [[3, 5], [2, 9]], or S(X(3, 5), Y(2, 9)), or an indented outline, or a whole "
    "script"
)


class _TreeTextArea(TextArea):
    """A text area that leaves pastes to its dialog."""

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()


class PasteDialog(Dialog[Document]):
    """Takes a tree's text, even on a terminal that does not mark pastes, and reads it."""

    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("enter", "accept_paste", "take this tree", "Enter"),
        bind("ctrl+d", "accept", "take this tree", "Ctrl+D"),
        bind("escape,ctrl+g", "close", "cancel", "Esc"),
    ]

    def __init__(self, first_paste: str) -> None:
        """`first_paste` is the text whose pasting opened the dialog, or else it is empty."""
        super().__init__()
        self._area = _TreeTextArea(
            tab_behavior="indent", compact=True, placeholder=_EXAMPLES, highlight_cursor_line=False
        )
        self._area.cursor_blink = False
        self._preview = TreePreview()
        self._first_paste = first_paste
        self._overlong_text = ""  # the text, if it is too long for the text area
        self._text_after_paste: str | None = None

    @property
    def _text(self) -> str:
        return self._overlong_text or self._area.text

    @property
    def background_job(self) -> Job[Any] | None:
        return self._preview.job

    def compose_body(self) -> Iterable[Widget]:
        yield with_title(Vertical(self._area, id="typed"), "Paste or type a tree")
        yield with_title(Vertical(self._preview, id="read"), "How it is read")

    def on_mount(self) -> None:
        """Start with the paste that opened the dialog, or else with the last unfinished text."""
        if self._first_paste:
            self.call_later(self._insert_paste, self._first_paste)
        elif draft := self.host.session.last_draft(PASTE_DRAFT):
            self._area.text = draft
            self._area.select_all()
            self.host.say("This is what you typed last time. Typing replaces it; → keeps it.")

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._insert_paste(event.text)

    def _insert_paste(self, text: str) -> None:
        """Put pasted text in the text area; or keep it aside, if it is too long to edit."""
        if len(text) > MAX_BYTES:
            message = f"The text is larger than {MAX_BYTES >> 20} MB, which is the limit."
            self.host.say(message, is_error=True)
            return
        text = tidy(text)
        area = self._area
        if len(text) > _LONGEST_EDITABLE or self._overlong_text:
            self._overlong_text = self._text + text
            area.read_only = True
            area.text = f"{len(self._text):,} characters: too many to show or to edit here."
        else:
            lines = map(printable, text.expandtabs(4).split("\n"))
            area.replace("\n".join(lines), *area.selection, maintain_selection_offset=False)
        self._text_after_paste = self._text

    def on_text_area_changed(self) -> None:
        """Keep the text as a draft, and start to read it for the preview."""
        text = self._text
        self.host.session.drafts[PASTE_DRAFT] = "" if self._overlong_text else text
        if text.strip():
            self._preview.show(lambda: read_pasted(text))
        else:
            self._preview.show(None)
        self.refresh_bindings()

    @property
    def _enter_accepts(self) -> bool:
        """Whether Enter takes the tree. It does only straight after a paste that can be read."""
        job = self._preview.job
        is_unreadable = job is not None and bool(job.problem)
        return self._text == self._text_after_paste and not is_unreadable

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether a binding is in force. While Enter's is not, Enter starts a new line."""
        return action != "accept_paste" or self._enter_accepts

    def is_in_footer(self, action: str) -> bool:
        return action != "accept" or not self._enter_accepts

    def update_view(self) -> None:
        super().update_view()
        self._preview.redraw()

    def action_accept(self) -> None:
        self.host.attempt(self._close_with_document)

    def action_accept_paste(self) -> None:
        self.action_accept()

    async def _close_with_document(self) -> None:
        """Wait for the text to be read, and close. Raise TutorError if it cannot be read."""
        document = None
        if job := self._preview.job:
            if job.problem:
                raise TutorError("This text cannot be read as a tree. Mend it, or press Esc.")
            document = await self.host.run_job("Reading", job.outcome)
        self.host.session.drafts[PASTE_DRAFT] = ""
        self.dismiss(document)
