"""The top row, with a tab for each of the app's five places."""

from textual import events
from textual.message import Message

from tutor.render.terminal.canvas import Canvas, Style
from tutor.session.actions.action import Action
from tutor.session.actions.table import PLACES
from tutor.tui.widgets.canvas_view import CanvasView

# They are in the order of the table's actions that lead to them.
PLACE_NAMES = ("explore", "learn", "practise", "play", "library")
PLACE_ACTIONS = dict(zip(PLACE_NAMES, PLACES, strict=True))

_WIDEST_WITHOUT_GAPS = 64  # columns


class PlaceBar(CanvasView):
    """The places with their keys, and a short status on the right.

    Textual's `Tabs` mounts a widget for each tab, which made the start 11% longer.
    """

    class Chosen(Message):
        """A place was clicked. The action goes to it."""

        def __init__(self, action: Action) -> None:
            super().__init__()
            self.action = action

    def __init__(self) -> None:
        super().__init__(self._draw_tabs)
        self._keys = {}
        for place, action in PLACE_ACTIONS.items():
            _digit, function_key = action.key_names()  # some screens take digits as values
            self._keys[place] = function_key
        self._current_place = ""
        self._status = "minimax-tutor"
        self._tabs: list[tuple[range, Action]] = []

    def on_mount(self) -> None:
        self._current_place = self.app.current_mode

    def show_status(self, status: str) -> None:
        """Show some text, such as the step's number, at the right end."""
        if status != self._status:
            self._status = status
            self.redraw()

    def _draw_tabs(self, canvas: Canvas) -> None:
        self._tabs = []
        gap = " " if canvas.width > _WIDEST_WITHOUT_GAPS else ""
        x = 0
        for place, key in self._keys.items():
            start = x
            if place == self._current_place:
                x = canvas.put(x, 0, f"[{key} {place.title()}]", Style.CURRENT)
            else:
                x = canvas.put(x + 1, 0, key, Style.KEY)
                x = canvas.put(x, 0, f" {place.title()}{gap}")
            self._tabs.append((range(start, x), PLACE_ACTIONS[place]))
        if canvas.width - x > len(self._status) + 2:
            canvas.put(canvas.width - 1 - len(self._status), 0, self._status)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for columns, action in self._tabs:
            if event.x in columns:
                self.post_message(self.Chosen(action))
