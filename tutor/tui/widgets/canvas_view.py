"""A Line API widget that shows whatever is drawn on a Canvas."""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tutor.render.terminal.canvas import Canvas, Style, Target
from tutor.system.errors import TutorError
from tutor.tui.host import host, is_too_small
from tutor.tui.themes import ink_styles


class CanvasView(Widget):
    def __init__(self, draw: Callable[[Canvas], None], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._canvas: Canvas | None = None
        self._rows: dict[int, tuple[tuple[object, ...], Strip]] = {}

    def redraw(self) -> None:
        """Drawing waits until the picture is needed, so a burst of keys costs one."""
        self._canvas = None
        host(self).repaint(self)

    @property
    def canvas(self) -> Canvas:
        width, height = self.outer_size
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            self._canvas = Canvas(width, height, host(self).glyphs)
            if width and height and not is_too_small(self):
                try:
                    self._draw(self._canvas)
                except TutorError as error:  # a user's own game may fail at any position
                    self._canvas = canvas = Canvas(width, height, host(self).glyphs)
                    lines = (
                        part
                        for line in str(error).split("\n")
                        for part in canvas.wrap(line, max(width - 2, 1))
                    )
                    for y, line in enumerate(lines):
                        canvas.put(1, y, line, Style.ERROR)
        return self._canvas

    def target_at(self, event: events.MouseEvent, *parts: str) -> Target | None:
        """What is under the pointer; with `parts`, the first that is one of those."""
        x, y = event.screen_offset - self.region.offset
        found = (each for each in self.canvas.targets_at(x, y) if not parts or each.part in parts)
        return next(found, None)

    def render_line(self, y: int) -> Strip:
        return self._strips(range(y, y + 1))[0]

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border and is safe to send, so Textual's styling is skipped."""
        strips = self._strips(crop.line_range)
        if crop.column_span == (0, self.outer_size.width):
            return strips
        return [strip.crop(*crop.column_span) for strip in strips]

    def _strips(self, rows: range) -> list[Strip]:
        canvas, app, strips = self.canvas, host(self), []
        styles = ink_styles(app.theme, app.has_colour)
        for y in rows:
            if y >= canvas.height:
                strips.append(Strip.blank(canvas.width, styles[0]))
                continue
            content = styles, canvas.rows[y], canvas.inks[y]
            known = self._rows.get(y)
            if known is None or known[0] != content:
                segments = [Segment(text, styles[ink]) for text, ink in canvas.runs(y)]
                known = self._rows[y] = content, Strip(segments, canvas.width)
            strips.append(known[1])
        return strips
