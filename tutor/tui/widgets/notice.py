"""Lines of text that come and go."""

from textual.content import Content
from textual.geometry import Offset, Region
from textual.widget import Widget
from textual.widgets import Static

from tutor.render.terminal.canvas import width_of, wrap
from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.tui.host import host_of, is_too_small

_BORDER_COLUMNS = 6  # on each side of the text: a corner, a piece of the line, and a space


class Notice(Static):
    """A message, which takes no room while it is empty. Its text is never read as markup."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id, markup=False)
        self._shown: tuple[str, bool, Region | None] = ("", False, None)

    def show(self, text: str, is_error: bool = False, panel: Widget | None = None) -> None:
        """Show a message, or hide the notice if the text is empty.

        Given a `panel`, write the message in that widget's bottom border. There it leaves the
        panel closed, and hides none of the buttons under it.
        """
        if not text and not self._shown[0]:
            return
        region = None
        if text and panel is not None and panel.region.area and not is_too_small(self):
            region = panel.region
        if (text, is_error, region) == self._shown:
            return
        self._shown = text, is_error, region
        glyphs = host_of(self).glyphs
        lines = [glyphs.text(line) for line in text.split("\n")]
        if region is None:
            self.update("\n".join(lines))
            self.styles.offset = Offset()
            self.styles.width = None
        else:
            self.update(_in_bottom_border(lines, region, glyphs))
            self.styles.offset = Offset(region.x, region.bottom - self.app.size.height)
            self.styles.width = region.width
        classes = {"-shown": bool(text), "-error": is_error, "-in-border": region is not None}
        self.set_classes(name for name, applies in classes.items() if applies)


def _in_bottom_border(lines: list[str], panel: Region, glyphs: Glyphs) -> Content:
    """Return a panel's bottom border with a text in it. A long text begins in rows above it."""
    width = panel.width - _BORDER_COLUMNS
    rows = [row for line in lines for row in wrap(line, width)][: panel.bottom]
    across = glyphs.across[Line.PLAIN]
    down = glyphs.down[Line.PLAIN]
    top_left, top_right, bottom_right, bottom_left = glyphs.corners
    if len(rows) < panel.height:
        top_left = glyphs.junction(Line.PLAIN, Line.PLAIN, Line.NONE, Line.PLAIN)
        top_right = glyphs.junction(Line.PLAIN, Line.PLAIN, Line.PLAIN, Line.NONE)
    drawn = []
    for number, row in enumerate(rows, start=1):
        if number == len(rows):
            left, fill, right = bottom_left, across, bottom_right
        elif number == 1:
            left, fill, right = top_left, across, top_right
        else:
            left, fill, right = down, " ", down
        rest = fill * (width - width_of(row) + 1)
        drawn.append(Content.assemble((left + fill, "dim"), f" {row} ", (rest + right, "dim")))
    return Content("\n").join(drawn)
