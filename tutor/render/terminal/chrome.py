"""The single rows around a tree: its heading, and a bar of progress."""

from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.glyphs import Line


def header(canvas: Canvas, title: str, method: str, facts: list[str], brief: str = "") -> None:
    """The first fact and the method always show; the title, then other facts, give way. Before
    that, the method takes its `brief` form."""
    rest = width_of(" · ".join([title[:12], *facts])) + 4
    method = canvas.glyphs.text(
        brief if brief and width_of(method) + rest > canvas.width else method
    )
    while True:
        right = canvas.glyphs.text(" · ".join(facts))
        room = canvas.width - 4 - width_of(right) - width_of(method) - (3 if method else 0)
        if len(facts) <= 1 or room >= min(10, width_of(title)):
            break
        facts = facts[:-1]
    x = 1
    if title and room >= 4:
        x = canvas.put(x, 0, canvas.fit(title, room), Style.STRONG)
        x = canvas.put(x, 0, " · " if method else "", Style.FAINT)
    canvas.put(x, 0, canvas.fit(method, canvas.width - 3 - width_of(right) - x))
    canvas.put(canvas.width - 1 - width_of(right), 0, right)


def bar(canvas: Canvas, box: Box, share: float) -> None:
    filled = round(share * (box.width - 1))
    canvas.fill_row(box.x, box.y, canvas.glyphs.across[Line.PLAIN], box.width, Style.FAINT)
    stroke = "=" if canvas.glyphs.is_ascii else canvas.glyphs.across[Line.PATH]
    canvas.fill_row(box.x, box.y, stroke, filled)
    canvas.put(box.x + filled, box.y, canvas.glyphs.knob, Style.STRONG)
