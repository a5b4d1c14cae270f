"""What all dialogs share: the notice, the footer, and the way out."""

from collections.abc import Iterable
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from tutor.tui.host import HostApp, host_of
from tutor.tui.terminal.app import ScreenResult, TerminalScreen
from tutor.tui.widgets.canvas_view import ButtonClicked
from tutor.tui.widgets.key_footer import KeyFooter
from tutor.tui.widgets.notice import Notice

DIALOG_CSS_PATH = Path(__file__).with_name("dialogs.tcss")


def bind(keys: str, action: str, footer: str = "", key_display: str | None = None) -> Binding:
    """Return a binding that comes before the focused widget's. `footer` is its word there."""
    return Binding(keys, action, footer, show=bool(footer), key_display=key_display, priority=True)


def with_title(box: Widget, title: str) -> Widget:
    """Give a widget a border with a title, which is never read as markup, and return it."""
    box.add_class("box")
    box.border_title = Content(title)
    return box


class Dialog(TerminalScreen[ScreenResult], ModalScreen[ScreenResult], inherit_bindings=False):
    """A modal screen. Its result is None if it is closed without an answer."""

    CSS_PATH = DIALOG_CSS_PATH

    def __init__(self) -> None:
        super().__init__()
        self._notice = Notice("notice")

    @property
    def host(self) -> HostApp:
        return host_of(self)

    def compose_body(self) -> Iterable[Widget]:
        """Return the dialog's own widgets, which go above the notice and the footer."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        yield self._notice
        yield KeyFooter(lambda action: 0 if self.is_in_footer(action) else None)

    def is_in_footer(self, action: str) -> bool:
        """Return whether the footer should name the key of this binding's action at present."""
        return True

    @property
    def panel_beneath(self) -> Widget | None:
        """The panel at the foot of the screen that this dialog lies over, if it has one."""
        stack = self.app.screen_stack
        if self not in stack:
            return None
        beneath = stack[stack.index(self) - 1]
        return beneath.bottom_panel if isinstance(beneath, TerminalScreen) else None

    def update_view(self) -> None:
        notice = self.host.notice if self.is_active else ""
        self._notice.show(notice, self.host.is_error, self.bottom_panel)

    async def on_button_clicked(self, message: ButtonClicked) -> None:
        """Run the button's action, which is written as in a binding: `accept`, or `move(1)`."""
        await self.run_action(message.action)

    def action_close(self) -> None:
        self.dismiss(None)
