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
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input, Label

from tutor.system.files import user_path
from tutor.system.text import listed, printable
from tutor.system.text_files import tidy
from tutor.tui.host import host
from tutor.tui.terminal.driver import character_of

_LONGEST_PASTE = 4_096
_EDITING_KEYS = ("left", "right", "shift+left", "shift+right", "home", "end", "backspace", "delete")


class Field(Input):
    """While it is empty, a key is a command if its screen has one. Once it is not, keys type."""

    class Pasted(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(
        self,
        value: str = "",
        placeholder: str = "",
        starts_text: Callable[[str], bool] = lambda character: False,
        ending_keys: Iterable[str] = (),
        suggester: Suggester | None = None,
    ) -> None:
        super().__init__(
            value, placeholder, suggester=suggester, compact=True, select_on_focus=bool(value)
        )
        self.cursor_blink = False  # nothing is sent while idle
        self.hands_on_pastes = False
        self._starts_text, self._ending_keys = starts_text, frozenset(ending_keys)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        character = character or character_of(key)
        is_text = character is not None and character.isprintable()
        if not self.value:
            return is_text and self._starts_text(character or "")
        return (is_text or key in _EDITING_KEYS) and key not in self._ending_keys

    def take(self) -> str:
        """The text, leaving the field empty."""
        text, self.value = self.value.strip(), ""
        return text

    def on_paste(self, event: events.Paste) -> None:
        """Every line of it, where Textual would keep only the first."""
        event.prevent_default()
        event.stop()
        text = tidy(event.text).strip()
        if self.hands_on_pastes:
            self.post_message(self.Pasted(text))
        elif len(text) > _LONGEST_PASTE:
            host(self).say(f"That is too long for one line: the limit is {_LONGEST_PASTE:,}.", True)
        else:
            self.replace(printable(text), *self.selection)


def _completions(typed: str) -> list[str]:
    if "\0" in typed:
        return []
    whole = os.path.expanduser(typed)
    paths = islice(glob.iglob(f"{glob.escape(whole)}*"), 2_000)
    found = (typed + path[len(whole) :] for path in paths if path.isprintable())
    return sorted(path + "/" if os.path.isdir(user_path(path)) else path for path in found)


class _PathSuggester(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(_completions(value)), None)


class PathField(Field):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "complete", key_display="Tab")
    ]

    def __init__(self, value: str = "") -> None:
        super().__init__(value, suggester=_PathSuggester(use_cache=False, case_sensitive=True))

    def action_complete(self) -> None:
        found = _completions(self.value)
        self.value = os.path.commonprefix(found) or self.value  # noqa: RUF071
        self.action_end()
        if len(found) != 1:
            names = [os.path.basename(path.rstrip("/")) for path in found[:8]]
            host(self).say(listed(names, len(found), "or") or "No file's name begins like that.")


class FieldRow(Horizontal):
    def __init__(self, label: str, field: Field) -> None:
        super().__init__()
        self._label, self._text, self.field = Label(label, markup=False), label, field

    def compose(self) -> ComposeResult:
        yield from (self._label, self.field)

    def on_mount(self) -> None:
        self._label.update(host(self).glyphs.text(self._text))

    def show(self, label: str | None) -> None:
        """With no label there is nothing to type, and the row is hidden."""
        if self.display != (label is not None):
            self.display = label is not None
        if label is None:
            if self.field.has_focus:
                self.screen.set_focus(None)
            return
        if label != self._text:
            self._text = label
            self._label.update(host(self).glyphs.text(label))
        if self.screen.focused is not self.field:
            self.screen.set_focus(self.field)
