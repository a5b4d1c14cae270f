"""The things that take a single row of a screen: a heading, and a progress bar."""

from collections.abc import Iterator, Sequence

from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.glyphs import Line

_SEPARATOR = " · "
_HEADING_MARGINS = 4  # a column at each end, and two before the facts


def draw_heading(
    canvas: Canvas, title: str, method: str, facts: Sequence[str], brief_method: str = ""
) -> None:
    """Write a title and a method on the left of the first row, and facts on the right.

    Where room is short, the method and the facts give way to the title. It is cut only if it is
    longer than the row.
    """
    glyphs = canvas.glyphs
    title_width = width_of(glyphs.text(title))
    for shown_method, shown_facts in _shorter_headings(method, brief_method or method, facts):
        separator = glyphs.text(_SEPARATOR) if title and shown_method else ""
        method_text = glyphs.text(shown_method)
        facts_text = glyphs.text(_SEPARATOR.join(shown_facts))
        other_width = width_of(separator + method_text + facts_text) + _HEADING_MARGINS
        if title_width + other_width <= canvas.width:
            break
    x = canvas.put(1, 0, canvas.fit(title, canvas.width - 2), Style.STRONG)
    x = canvas.put(x, 0, separator, Style.FAINT)
    canvas.put(x, 0, method_text)
    canvas.put(canvas.width - 1 - width_of(facts_text), 0, facts_text)


def _shorter_headings(
    method: str, brief_method: str, facts: Sequence[str]
) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield a heading's method and facts, with more and more of them left out."""
    yield method, facts
    yield brief_method, facts
    for count in range(len(facts) - 1, 0, -1):
        yield brief_method, facts[:count]
    name, _, _details = brief_method.partition(" (")
    yield name, facts[:1]
    yield "", facts[:1]
    yield name, []
    yield "", []


def draw_progress_bar(canvas: Canvas, box: Box, share: float) -> None:
    """Draw a bar that is filled up to a knob. `share` goes from 0 to 1."""
    glyphs = canvas.glyphs
    filled = round(share * (box.width - 1))
    canvas.fill_row(box.x, box.y, glyphs.across[Line.PLAIN], box.width, Style.FAINT)
    canvas.fill_row(box.x, box.y, glyphs.heavy_bar, filled)
    canvas.put(box.x + filled, box.y, glyphs.knob, Style.STRONG)
