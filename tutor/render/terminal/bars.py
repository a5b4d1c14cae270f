"""The things that take a single row of a screen: a heading, a progress bar, a row of buttons."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.render.terminal.canvas import Box, Canvas, Style, Target, width_of
from tutor.render.terminal.glyphs import Line

_SEPARATOR = " · "
_TITLE_BEFORE_METHOD = 12  # the method is shortened to keep this many characters of the title
_TITLE_BEFORE_FACTS = 10  # facts are dropped to keep this many columns of the title
_MIN_TITLE_WIDTH = 4  # in fewer columns, the title is left out
_MIN_WIDTH_FOR_SPACED_BUTTONS = 71


class Button(NamedTuple):
    """A button, for someone who has only the mouse. `part` and `number` go into its Target."""

    label: str
    part: str
    number: int = 0
    style: Style = Style.PLAIN


def draw_heading(
    canvas: Canvas, title: str, method: str, facts: Sequence[str], brief_method: str = ""
) -> None:
    """Write a title and a method on the left of the first row, and facts on the right.

    Where room is short, `brief_method` replaces the method, then the title is cut short, and then
    facts are dropped from the end. The method and the first fact are always shown.
    """
    glyphs = canvas.glyphs
    other_width = width_of(_SEPARATOR.join([title[:_TITLE_BEFORE_METHOD], *facts])) + 4
    if brief_method and width_of(method) + other_width > canvas.width:
        method = brief_method
    method = glyphs.text(method)
    separator = _SEPARATOR if method else ""
    while True:
        facts_text = glyphs.text(_SEPARATOR.join(facts))
        title_width = canvas.width - 4 - width_of(facts_text) - width_of(method) - len(separator)
        if len(facts) <= 1 or title_width >= min(_TITLE_BEFORE_FACTS, width_of(title)):
            break
        facts = facts[:-1]
    x = 1
    if title and title_width >= _MIN_TITLE_WIDTH:
        x = canvas.put(x, 0, canvas.fit(title, title_width), Style.STRONG)
        x = canvas.put(x, 0, separator, Style.FAINT)
    facts_x = canvas.width - 1 - width_of(facts_text)
    canvas.put(x, 0, canvas.fit(method, facts_x - 2 - x))
    canvas.put(facts_x, 0, facts_text)


def draw_progress_bar(canvas: Canvas, box: Box, share: float) -> None:
    """Draw a bar that is filled up to a knob. `share` goes from 0 to 1."""
    glyphs = canvas.glyphs
    filled = round(share * (box.width - 1))
    canvas.fill_row(box.x, box.y, glyphs.across[Line.PLAIN], box.width, Style.FAINT)
    canvas.fill_row(box.x, box.y, glyphs.heavy_bar, filled)
    canvas.put(box.x + filled, box.y, glyphs.knob, Style.STRONG)


def draw_buttons(canvas: Canvas, box: Box, x: int, y: int, buttons: Iterable[Button]) -> int:
    """Draw as many buttons as fit from (x, y) to the box's edge, and return the next column."""
    gap = 1 if box.width >= _MIN_WIDTH_FOR_SPACED_BUTTONS else 0
    for button in buttons:
        label = canvas.glyphs.text(button.label)
        if x + width_of(label) + 2 > box.right:
            break
        end = canvas.write(x, y, [("[", Style.FAINT), (label, button.style), ("]", Style.FAINT)])
        canvas.targets.append(Target(y, range(x, end), button.number, button.part))
        x = end + gap
    return x
