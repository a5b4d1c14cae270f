"""One row of a form: a name, and its options side by side."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from tutor.render.terminal.canvas import Canvas, Style
from tutor.tui.widgets.canvas_view import CanvasView

NAME_WIDTH = 15


class Setting(NamedTuple):
    name: str
    options: Sequence[str]
    about: str
    get: Callable[[], str]
    set: Callable[[str], None]
    remarks: Mapping[str, str] = {}  # each stands in for `about` while its option is chosen
    form: str = ""  # of its text, if it is typed and has no options
    is_shown: Callable[[], bool] = lambda: True


class ChoiceRow(CanvasView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "turn(-1)", show=False),
        Binding("right,l,space", "turn(1)", "change", key_display="Left/Right"),
    ]

    class Chosen(Message):
        def __init__(self, setting: Setting, option: str) -> None:
            super().__init__()
            self.setting, self.option = setting, option

    def __init__(self, setting: Setting) -> None:
        super().__init__(self._draw_row)
        self.setting = setting
        self._digits = ""
        self._places: list[tuple[range, str]] = []

    def _choose(self, option: str) -> None:
        self.post_message(self.Chosen(self.setting, option))

    def action_turn(self, by: int) -> None:
        options, now, self._digits = self.setting.options, self.setting.get(), ""
        self._choose(options[(options.index(now) + by) % len(options) if now in options else 0])

    def on_key(self, event: events.Key) -> None:
        """Digits type a number; a letter picks the option that starts with it."""
        options, key = self.setting.options, event.character or ""
        if not key.isalnum() or key in "hl":
            return
        starts = (option for option in options if option.startswith(key))
        if option := self._digits + key if self._digits + key in options else next(starts, ""):
            self._digits = option if option.isdigit() else ""
            self._choose(option)

    def on_blur(self) -> None:
        self._digits = ""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for columns, option in self._places if self.canvas else ():
            if event.x in columns:
                self._choose(option)

    def _draw_row(self, canvas: Canvas) -> None:
        options, now, is_focused = (
            self.setting.options,
            self.setting.get(),
            self.screen.focused is self,
        )
        canvas.put(0, 0, canvas.glyphs.pointer if is_focused else "", Style.KEY)
        canvas.put(2, 0, self.setting.name, Style.STRONG if is_focused else Style.PLAIN)
        x, self._places = NAME_WIDTH, []
        fitting = max(
            1, (canvas.width - x) * len(options) // sum(len(each) + 3 for each in options)
        )
        page = (options.index(now) if now in options else 0) // fitting * fitting
        for option in options[page : page + fitting]:
            text, ink = f" {option} ", Style.FAINT
            if option == now:
                text, ink = f"[{option}]", Style.CURRENT if is_focused else Style.STRONG
            end = canvas.put(x, 0, text, ink)
            self._places.append((range(x, end), option))
            x = end + 1
