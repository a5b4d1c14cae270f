"""The Textual app: it passes input to the shell, and shows the shell's picture."""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tutor.drawing.canvas import Canvas
from tutor.system.jobs import hold_jobs, release_jobs
from tutor.tui import palette
from tutor.tui.shell import Shell
from tutor.tui.wire import ThriftyApp


class Picture(Widget):
    DEFAULT_CSS = "Picture { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, owner: "TutorApp", has_colour: bool) -> None:
        super().__init__()
        self._owner = owner
        self._looks = palette.styles(has_colour)

    def render_line(self, y: int) -> Strip:
        canvas = self._owner.picture()
        if y >= canvas.height:
            return Strip.blank(self.size.width)
        return Strip([Segment(text, self._looks[ink]) for text, ink in canvas.runs(y)])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._owner.act(lambda shell: shell.click(event.x, event.y))

    def on_mouse_scroll_down(self) -> None:
        self._owner.act(lambda shell: shell.scroll(1))

    def on_mouse_scroll_up(self) -> None:
        self._owner.act(lambda shell: shell.scroll(-1))

    def on_resize(self) -> None:
        self._owner.redraw()


class TutorApp(ThriftyApp, inherit_bindings=False):
    TITLE = "minimax-tutor"
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { overflow: hidden; background: ansi_default; color: ansi_default; }"

    def __init__(
        self, shell: Shell, has_colour: bool = True, on_change: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(has_colour)
        self.shell = shell
        self._on_change = on_change
        self._picture = Picture(self, has_colour)
        self._canvas: Canvas | None = None
        self._is_paint_due = False
        self._alarm: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._picture

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda app: self.redraw())

    def picture(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = self.shell.draw(*self.size)
        return self._canvas

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            is_typed = event.character and event.is_printable and event.key != "space"
            self._press(str(event.character) if is_typed else event.key)
        elif isinstance(event, events.Paste):
            self.act(lambda shell: shell.paste(event.text))
        else:
            await super().on_event(event)

    def _press(self, key: str) -> None:
        if key == "ctrl+z":
            release_jobs()
            self.action_suspend_process()
        elif key == "ctrl+l":
            self.redraw()
        else:
            self.act(lambda shell: shell.press(key))

    def redraw(self) -> None:
        self.changes.forget()
        self._paint_soon()

    def act(self, action: Callable[[Shell], None]) -> None:
        hold_jobs()
        action(self.shell)
        self._on_change()
        if self.shell.is_over:
            release_jobs()
            self.exit()
        else:
            self._paint_soon()

    def _paint_soon(self) -> None:
        # The paint queues behind keys that have already arrived, so a burst costs one picture.
        self._canvas = None
        if not self._is_paint_due:
            self._is_paint_due = True
            self.call_later(self._paint)

    def _paint(self) -> None:
        self._is_paint_due = False
        self.picture()
        if not self.send_changes():
            self._picture.refresh()
        release_jobs()
        if self._alarm:
            self._alarm.stop()
        delay = self.shell.wake_after()
        self._alarm = self.set_timer(delay, lambda: self.act(Shell.wake)) if delay else None
