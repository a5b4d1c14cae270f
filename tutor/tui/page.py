"""A page is one thing that the screen can show, with its keys. Pages know nothing of Textual."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from tutor.drawing.canvas import Canvas, Target

if TYPE_CHECKING:
    from tutor.tui.shell import Shell

_KEY_NAMES = {"right": "→", "left": "←", "up": "↑", "down": "↓", "escape": "Esc"}
_KEY_NAMES |= {"pageup": "PgUp", "pagedown": "PgDn", "space": "space"}


class Key(NamedTuple):
    """One binding. The footer, the help screen and the docs are all made from these."""

    keys: str  # separated by spaces: characters, or names such as `right` and `ctrl+c`
    action: str  # the page's method is do_<action>
    help: str
    footer: str = ""  # neighbours with the same word share one place in the footer

    def names(self, is_ascii: bool = False) -> list[str]:
        return [key_name(key, is_ascii) for key in self.keys.split()]


def key_name(key: str, is_ascii: bool = False) -> str:
    if len(key) == 1:
        return key
    if key in _KEY_NAMES and (_KEY_NAMES[key].isascii() or not is_ascii):
        return _KEY_NAMES[key]
    return key.title()


class Page:
    KEYS: tuple[Key, ...] = ()
    covers_screen = True  # a dialog does not: it is drawn over the page under it
    uses_status_row = False  # for typing, so that messages go above it

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def keys(self) -> Iterable[Key]:
        return self.KEYS

    def press(self, key: str) -> None:
        binding = next((binding for binding in self.keys() if key in binding.keys.split()), None)
        if binding:
            getattr(self, f"do_{binding.action}")()
        else:
            self.unbound(key)

    def unbound(self, key: str) -> None:
        """A key that is not in KEYS."""

    def paste(self, text: str) -> None:
        """Text that the terminal marked as pasted."""

    def click(self, target: Target) -> None:
        if target.kind == "key":
            self.press(str(target.value))

    def scroll(self, direction: int) -> None:
        self.press("down" if direction > 0 else "up")

    def wake_after(self) -> float | None:
        """Seconds until `wake` is due, or None while nothing changes by itself."""
        return None

    def wake(self) -> None:
        """Time has passed."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def do_close(self) -> None:
        self.shell.close(self)
