"""A Line API widget that shows whatever is drawn on a Canvas."""

from collections.abc import Callable
from functools import cached_property
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tutor.render.terminal.canvas import Canvas, Style, Target
from tutor.render.terminal.highlights import BUTTON
from tutor.system.errors import TutorError
from tutor.tui.host import host_of, is_too_small
from tutor.tui.terminal.cell_diff import CellGrid
from tutor.tui.themes import rich_styles


class ButtonClicked(Message):
    """A button on a canvas was clicked. Its screen performs the action, if no widget stops this."""

    def __init__(self, action: str, number: int) -> None:
        super().__init__()
        self.action = action
        self.number = number


class CanvasView(Widget):
    """Shows the picture that a function draws on a canvas of the widget's size."""

    DRAWS_IN_A_TINY_WINDOW: ClassVar[bool] = False  # most pictures need the minimum size

    def __init__(self, draw: Callable[[Canvas], None], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._canvas: Canvas | None = None
        # For each row, the strip that was made last, after what it was made from.
        self._strip_cache: dict[int, tuple[tuple[object, ...], Strip]] = {}

    def redraw(self) -> None:
        """Have the picture drawn again when it is next needed, so a burst of keys draws once."""
        self._canvas = None
        host_of(self).repaint(self, self._cell_grid)

    @cached_property
    def _screen(self) -> Screen[object]:
        """This widget's screen. Textual searches for it at each asking, which slows every step."""
        return self.screen

    @property
    def canvas(self) -> Canvas:
        """The picture, which is drawn first if it is out of date."""
        return self.ensure_drawn()

    def ensure_drawn(self) -> Canvas:
        """Draw the picture if it is out of date, and return it."""
        width, height = self.outer_size
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            glyphs = host_of(self).glyphs
            self._canvas = Canvas(width, height, glyphs)
            if width and height and (self.DRAWS_IN_A_TINY_WINDOW or not is_too_small(self._screen)):
                try:
                    self._draw(self._canvas)
                except TutorError as error:  # a user's own game may fail at any position
                    self._canvas = Canvas(width, height, glyphs)
                    _draw_error(self._canvas, str(error))
        return self._canvas

    def target_at(self, event: events.MouseEvent, *parts: str) -> Target | None:
        """Return the topmost target under the mouse, or None. Any `parts` limit it to those."""
        x, y = event.screen_offset - self.region.offset
        for target in self.canvas.targets_at(x, y):
            if not parts or target.part in parts:
                return target
        return None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Post the button under the mouse, if there is one."""
        if button := self.target_at(event, BUTTON):
            event.stop()
            self.post_message(ButtonClicked(button.action, button.number))

    def _rich_styles(self) -> list[RichStyle]:
        app = host_of(self)
        return rich_styles(app.theme, app.has_colour)

    def _cell_grid(self) -> CellGrid:
        canvas = self.canvas
        return CellGrid(canvas.rows, canvas.styles, self._rich_styles())

    def render_line(self, y: int) -> Strip:
        return self._strips(range(y, y + 1))[0]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return part of the picture without Textual's styling and filters: a canvas needs none."""
        strips = self._strips(crop.line_range)
        if crop.column_span == (0, self.outer_size.width):
            return strips
        return [strip.crop(*crop.column_span) for strip in strips]

    def _strips(self, rows: range) -> list[Strip]:
        """Return rows of the picture as Textual's strips, reusing those that have not changed."""
        canvas = self.canvas
        styles = self._rich_styles()
        strips = []
        for y in rows:
            if y >= canvas.height:
                strips.append(Strip.blank(canvas.width, styles[Style.PLAIN]))
                continue
            source = styles, canvas.rows[y], canvas.styles[y]
            cached_source, strip = self._strip_cache.get(y, (None, None))
            if strip is None or cached_source != source:
                segments = [Segment(text, styles[style]) for text, style in canvas.runs(y)]
                strip = Strip(segments, canvas.width)
                self._strip_cache[y] = source, strip
            strips.append(strip)
        return strips


def _draw_error(canvas: Canvas, message: str) -> None:
    width = max(canvas.width - 2, 1)
    rows = [row for line in message.split("\n") for row in canvas.wrap(line, width)]
    for y, row in enumerate(rows):
        canvas.put(1, y, row, Style.ERROR)
