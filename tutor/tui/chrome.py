"""The parts around any page: header, progress bar, message, footer and dialog boxes."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from tutor.drawing.canvas import Box, Canvas, Ink, Target, width_of
from tutor.drawing.glyphs import Line
from tutor.tui.page import Key


def header(canvas: Canvas, title: str, method: str, facts: list[str]) -> None:
    """The first fact and the method always show; the title, then other facts, give way."""
    method = canvas.glyphs.text(method)
    while True:
        right = canvas.glyphs.text(" · ".join(facts))
        room = canvas.width - 4 - width_of(right) - width_of(method) - 3 * bool(method)
        if len(facts) <= 1 or room >= min(10, width_of(title)):
            break
        facts = facts[:-1]
    x = 1
    if title and room >= 4:
        x = canvas.put(x, 0, canvas.fit(title, room), Ink.STRONG)
        x = canvas.put(x, 0, " · " if method else "", Ink.FAINT)
    canvas.put(x, 0, canvas.fit(method, canvas.width - 3 - width_of(right) - x))
    canvas.put(canvas.width - 1 - width_of(right), 0, right)


def bar(canvas: Canvas, box: Box, share: float) -> None:
    filled = round(share * (box.width - 1))
    canvas.repeat(box.x, box.y, canvas.glyphs.across[Line.PLAIN], box.width, Ink.FAINT)
    stroke = "=" if canvas.glyphs.is_ascii else canvas.glyphs.across[Line.PATH]
    canvas.repeat(box.x, box.y, stroke, filled, Ink.MAX)
    canvas.put(box.x + filled, box.y, canvas.glyphs.knob, Ink.MAX)


def message(canvas: Canvas, text: str, ink: Ink, last_row: int) -> None:
    """A message ends on `last_row`, and grows upwards if it is long."""
    lines = []
    for line in text.split("\n"):
        is_excerpt = line.startswith("  ")
        width = canvas.width - 2
        lines += [canvas.fit(line, width)] if is_excerpt else canvas.wrap(line, width)
    lines = lines[: last_row - 1]
    top = last_row + 1 - len(lines)
    canvas.clear(Box(0, top, canvas.width, len(lines)))
    if len(lines) > 1:
        rule(canvas, top - 1)
    for y, line in enumerate(lines, top):
        canvas.put(1, y, line, ink)


def rule(canvas: Canvas, y: int) -> None:
    canvas.repeat(0, y, canvas.glyphs.across[Line.PLAIN], canvas.width, Ink.FAINT)


@lru_cache(maxsize=16)
def _footer_entries(
    keys: tuple[Key, ...], is_ascii: bool, width: int
) -> list[tuple[str, str, str]]:
    """As many keys as fit; the last two, which lead to help and the way out, always do."""
    entries = []
    for word, group in groupby((key for key in keys if key.footer), lambda key: key.footer):
        bindings = list(group)
        names = [binding.names(is_ascii)[0] for binding in bindings]
        joiner = "/" if any(name.isascii() for name in names) else ""
        entries.append((joiner.join(names), word, bindings[-1].keys.split()[0]))
    while len(entries) > 2 and sum(len(a) + len(b) + 3 for a, b, _ in entries) > width:
        del entries[-3]
    return entries


def footer(canvas: Canvas, keys: Iterable[Key]) -> None:
    x, y = 1, canvas.height - 1
    canvas.clear(Box(0, y, canvas.width, 1))
    for name, word, key in _footer_entries(tuple(keys), canvas.glyphs.is_ascii, canvas.width):
        end = canvas.put(canvas.put(x, y, name, Ink.KEY) + 1, y, word)
        canvas.targets.append(Target(y, range(x, end), "key", key))
        x = end + 2


def dialog(canvas: Canvas, title: str, width: int, height: int, top: int | None = None) -> Box:
    """Draw a titled box above the status row, and return the room inside it."""
    width, height = min(width + 4, canvas.width), min(height + 2, canvas.height - 3)
    y = max(1, (canvas.height - 1 - height) // 2) if top is None else max(1, top)
    box = Box((canvas.width - width) // 2, y, width, height)
    glyphs = canvas.glyphs
    canvas.clear(Box(0, box.y, canvas.width, box.height))
    for y, left, right in ((box.y, 0, 1), (box.bottom - 1, 3, 2)):
        edge = glyphs.corners[left] + glyphs.across[Line.PLAIN] * (width - 2)
        canvas.put(box.x, y, edge + glyphs.corners[right])
    for y in range(box.y + 1, box.bottom - 1):
        canvas.put(box.x, y, glyphs.down[Line.PLAIN])
        canvas.put(box.right - 1, y, glyphs.down[Line.PLAIN])
    canvas.put(box.x + 2, box.y, f" {canvas.fit(title, width - 6)} ", Ink.STRONG)
    return Box(box.x + 2, box.y + 1, width - 4, height - 2)
