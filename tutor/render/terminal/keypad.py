"""Rows of buttons, for someone who has only the mouse."""

from collections.abc import Iterable
from typing import NamedTuple

from tutor.render.terminal.canvas import Box, Canvas, Style, Target, width_of


class Button(NamedTuple):
    label: str
    part: str  # of its Target
    number: int = 0
    ink: Style = Style.PLAIN


def draw_buttons(canvas: Canvas, box: Box, x: int, y: int, buttons: Iterable[Button]) -> int:
    """As many as fit on the row. Returns the column after them."""
    for label, part, number, ink in buttons:
        label = canvas.glyphs.text(label)
        if x + width_of(label) + 2 > box.right:
            break
        end = canvas.write(x, y, [("[", Style.FAINT), (label, ink), ("]", Style.FAINT)])
        canvas.targets.append(Target(y, range(x, end), number, part))
        x = end + (box.width > 70)
    return x
