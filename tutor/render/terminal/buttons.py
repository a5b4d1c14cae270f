"""Buttons. A button is one of its screen's actions, drawn in cells that can be clicked.

Draw buttons on any `CanvasView`'s canvas, and a click on one performs its action. On a full screen
that is a row of the table of actions, and in a dialog it is one of Textual's actions.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.render.terminal.canvas import Box, Canvas, Style, Target, width_of
from tutor.render.terminal.highlights import BUTTON

_GAP = 1  # columns between two buttons


class Button(NamedTuple):
    """A label, and the name of the action that a click on it performs."""

    label: str
    action: str
    number: int = 0  # tells apart the buttons that share an action, such as a keypad's
    style: Style = Style.KEY


def buttons_width(canvas: Canvas, buttons: Sequence[Button], gap: int = _GAP) -> int:
    """Return the columns that these buttons take in one row."""
    labels = (f"[{canvas.glyphs.text(button.label)}]" for button in buttons)
    return width_of((" " * gap).join(labels))


def draw_buttons(
    canvas: Canvas, x: int, y: int, buttons: Iterable[Button], right: int, gap: int = _GAP
) -> int:
    """Draw the buttons that fit from (x, y) to just before column `right`.

    Return the column at which another button would begin.
    """
    for button in buttons:
        text = canvas.glyphs.text(f"[{button.label}]")
        if x + width_of(text) > right:
            break
        end = canvas.put(x, y, text, button.style)
        canvas.targets.append(Target(y, range(x, end), button.number, BUTTON, button.action))
        x = end + gap
    return x


def wrap_buttons(canvas: Canvas, buttons: Iterable[Button], width: int) -> list[list[Button]]:
    """Return the buttons in order, broken into rows of at most `width` columns."""
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and buttons_width(canvas, [*rows[-1], button]) <= width:
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def draw_buttons_at_foot(canvas: Canvas, box: Box, buttons: Iterable[Button]) -> Box:
    """Draw buttons on the last rows inside a panel's box, and return the space left above them."""
    rows = wrap_buttons(canvas, buttons, box.width - 2)[: box.height]
    for y, row in enumerate(rows, box.bottom - len(rows)):
        draw_buttons(canvas, box.x + 1, y, row, box.right - 1)
    return box._replace(height=box.height - len(rows))
