"""The top row in a live lab: how to join it, or how the student stands in it."""

from tutor.render.terminal.canvas import Canvas, Style, width_of
from tutor.session.lab import LabEnd, LabStatus
from tutor.tui.host import host_of, layout_size
from tutor.tui.widgets.canvas_view import CanvasView


class LabBar(CanvasView):
    """Shows a lab's status, and under that its greeting for a time."""

    def __init__(self, lab: LabEnd) -> None:
        super().__init__(self._draw_bar)
        self.rows = 0
        self._lab = lab
        self._status = LabStatus("")
        self._lines: list[tuple[str, Style]] = []

    def show(self) -> None:
        """Take the rows that are needed, and draw again if anything has changed."""
        app = host_of(self)
        status = self._lab.status()
        width = layout_size(self).width - 2
        blank = Canvas(width, 0, app.glyphs)
        style = Style.ERROR if status.is_warning else Style.KEY
        lines = [(line, style) for line in blank.wrap(status.text, width)]
        if app.shows_greeting and self._lab.greeting:
            lines += [(line, Style.PLAIN) for line in blank.wrap(self._lab.greeting, width)]
        if len(lines) != self.rows:  # only then, because it costs a layout
            self.rows = len(lines)
            self.styles.height = self.rows
        if (status, lines) != (self._status, self._lines):
            self._status = status
            self._lines = lines
            self.redraw()

    def _draw_bar(self, canvas: Canvas) -> None:
        ends = [canvas.put(1, y, line, style) for y, (line, style) in enumerate(self._lines)]
        x = canvas.width - 1 - width_of(canvas.glyphs.text(self._status.aside))
        if ends and ends[0] + 2 <= x:
            canvas.put(x, 0, self._status.aside, Style.STRONG)
