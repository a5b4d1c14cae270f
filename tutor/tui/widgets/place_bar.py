"""The places, always in sight."""

from textual import events
from textual.message import Message

from tutor.render.terminal.canvas import Canvas, Style
from tutor.session.actions.action import Action
from tutor.session.actions.table import PLACES
from tutor.tui.widgets.canvas_view import CanvasView


class PlaceBar(CanvasView):
    class Chosen(Message):
        def __init__(self, action: Action) -> None:
            super().__init__()
            self.action = action

    def __init__(self, digits_are_typed: bool) -> None:
        super().__init__(self._draw_places)
        self._digits_are_typed, self._place, self._status = digits_are_typed, "", "minimax-tutor"
        self._tabs: list[tuple[range, Action]] = []

    def on_mount(self) -> None:
        self._place = self.app.current_mode

    def show(self, status: str) -> None:
        if status != self._status:
            self._status = status
            self.redraw()

    def _draw_places(self, canvas: Canvas) -> None:
        x, self._tabs = 0, []
        gap = " " if canvas.width > 64 else ""
        for action in PLACES:
            digit, function_key = action.key_names()
            key, name = function_key if self._digits_are_typed else digit, action.help.split(":")[0]
            start = x
            if name.lower() == self._place:
                x = canvas.put(x, 0, f"[{key} {name}]", Style.CURRENT)
            else:
                x = canvas.put(canvas.put(x + 1, 0, key, Style.KEY), 0, f" {name}{gap}")
            self._tabs.append((range(start, x), action))
        if canvas.width - x > len(self._status) + 2:
            canvas.put(canvas.width - 1 - len(self._status), 0, self._status)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for columns, action in self._tabs:
            if event.x in columns:
                self.post_message(self.Chosen(action))
