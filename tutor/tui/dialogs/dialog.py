"""What the dialogs share: the notice, the footer, and the way out."""

from collections.abc import Iterable
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widget import Widget

from tutor.tui.host import Result, View
from tutor.tui.widgets.key_bar import KeyBar
from tutor.tui.widgets.notice import Notice


def key(keys: str, action: str, footer: str = "", shown: str | None = None) -> Binding:
    return Binding(keys, action, footer, bool(footer), key_display=shown, priority=True)


class Dialog(View[Result], ModalScreen[Result], inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("dialogs.tcss")

    def __init__(self) -> None:
        super().__init__()
        self._notice = Notice("notice")

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield self._notice
        yield KeyBar(self.place_in_footer)

    def place_in_footer(self, action: str) -> int | None:
        return 0

    def update(self) -> None:
        self._notice.show(self.tutor.notice if self.is_active else "", self.tutor.is_error)

    def action_close(self) -> None:
        self.dismiss(None)
