"""Text fields: Textual's own, made to share the keyboard with commands, or to complete a path."""

import glob
import os
from collections.abc import Callable, Iterable
from itertools import islice
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.suggester import Suggester
from textual.widgets import Input, Label

from tutor.system.files import user_path
from tutor.system.text import listed, printable
from tutor.system.text_files import tidy
from tutor.tui.host import host_of
from tutor.tui.terminal.driver import punctuation_for_key

LONGEST_PASTE = 4_096  # characters
_MOST_COMPLETIONS = 2_000
_MOST_LISTED_COMPLETIONS = 8
_EDITING_KEYS = ("left", "right", "shift+left", "shift+right", "home", "end", "backspace", "delete")


class TextField(Input):
    """A one-line field. While it is empty, a key runs its screen's command, if there is one."""

    def __init__(
        self,
        value: str = "",
        placeholder: str = "",
        starts_text: Callable[[str], bool] = lambda character: False,
        command_keys: Iterable[str] = (),
        suggester: Suggester | None = None,
    ) -> None:
        """Make a field.

        `starts_text` says which characters are typed even in an empty field. `command_keys` are
        the keys that remain commands even after some text.
        """
        super().__init__(
            value, placeholder, suggester=suggester, compact=True, select_on_focus=bool(value)
        )
        self.cursor_blink = False  # so that nothing is sent while idle
        self._starts_text = starts_text
        self._command_keys = frozenset(command_keys)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Return whether a key edits the text, and so does not run the screen's command."""
        character = character or punctuation_for_key(key)
        is_text = character is not None and character.isprintable()
        if not self.value:
            return is_text and self._starts_text(character or "")
        return (is_text or key in _EDITING_KEYS) and key not in self._command_keys

    def take_text(self) -> str:
        """Empty the field, and return the text that it held, without spaces around it."""
        text = self.value.strip()
        self.value = ""
        return text

    def on_paste(self, event: events.Paste) -> None:
        """Take every line of a paste, where Textual would keep only the first."""
        event.prevent_default()
        event.stop()
        self.insert_paste(tidy(event.text).strip())

    def insert_paste(self, text: str) -> None:
        """Put pasted text in place of the selection, unless it is too long."""
        if len(text) > LONGEST_PASTE:
            message = f"That is too long for one line: the limit is {LONGEST_PASTE:,}."
            host_of(self).say(message, is_error=True)
        else:
            self.replace(printable(text), *self.selection)


def _complete_path(typed: str) -> list[str]:
    """Return the paths that begin with the typed text, in order. A folder's ends in a slash."""
    if "\0" in typed:
        return []
    expanded = os.path.expanduser(typed)
    completions = []
    for path in islice(glob.iglob(f"{glob.escape(expanded)}*"), _MOST_COMPLETIONS):
        if path.isprintable():
            completion = typed + path[len(expanded) :]
            if os.path.isdir(user_path(completion)):
                completion += "/"
            completions.append(completion)
    return sorted(completions)


class _PathSuggester(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        """Return the first path that begins with the typed text, or None."""
        return next(iter(_complete_path(value)), None)


class PathField(TextField):
    """A field for a file's path, which Tab completes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "complete", key_display="Tab")
    ]

    def __init__(self, value: str = "") -> None:
        super().__init__(value, suggester=_PathSuggester(use_cache=False, case_sensitive=True))

    def action_complete(self) -> None:
        """Complete the path as far as is certain, and list the files if there is not just one."""
        paths = _complete_path(self.value)
        self.value = os.path.commonprefix(paths) or self.value  # noqa: RUF071
        self.action_end()
        if not paths:
            host_of(self).say("No file's name begins like that.")
        elif len(paths) > 1:
            first_paths = paths[:_MOST_LISTED_COMPLETIONS]
            names = [os.path.basename(path.rstrip("/")) for path in first_paths]
            host_of(self).say(listed(names, len(paths), "or"))


class LabelledField(Horizontal):
    """One row: a label, and a field after it."""

    def __init__(self, label: str, field: TextField, id: str | None = None) -> None:
        super().__init__(id=id)
        self.field = field
        self._label = Label(label, markup=False)
        self._label_text = label

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.field

    def on_mount(self) -> None:
        self._label.update(host_of(self).glyphs.text(self._label_text))

    def show(self, label: str) -> None:
        """Show the row with this label, and give its field the focus."""
        if not self.display:
            self.display = True
        if label != self._label_text:
            self._label_text = label
            self._label.update(host_of(self).glyphs.text(label))
        if self.screen.focused is not self.field:
            self.screen.set_focus(self.field)

    def hide(self) -> None:
        """Hide the row, and take the focus from its field."""
        if self.display:
            self.display = False
        if self.field.has_focus:
            self.screen.set_focus(None)
