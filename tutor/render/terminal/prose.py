"""An explanation as lines that fit a box, with each player's words in that player's colour."""

import re
from functools import lru_cache

from tutor.core.presenter import Explanation
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, width_of

TextLines = list[tuple[str, Style]]

WIDEST_TEXT = 90  # columns, past which a line is hard to read
_TYPING_ROOM = 16
_COLOURED = re.compile(
    r"(\bMAX\b|α|\balpha\b(?!-))|(\bMIN\b|β|(?<!-)\bbeta\b)"
    r"|(yes: cut|^Pruned\b|\bcut, as\b)|(^Best move\b.*)"
)
_INKS = Style.MAX, Style.MIN, Style.ERROR, Style.BEST


@lru_cache(maxsize=512)
def coloured(text: str, ink: Style = Style.PLAIN) -> Pieces:
    pieces, start = [], 0
    for found in _COLOURED.finditer(text) if ink in (Style.PLAIN, Style.STRONG) else ():
        pieces += [
            (text[start : found.start()], ink),
            (found[0], _INKS[(found.lastindex or 1) - 1]),
        ]
        start = found.end()
    return [piece for piece in [*pieces, (text[start:], ink)] if piece[0]]


def text_lines(
    canvas: Canvas, explanation: Explanation, width: int, height: int, can_join: bool = True
) -> TextLines:
    """The explanation in at most `height` rows if it can be: earlier working gives way first."""
    working = [canvas.wrap(line, width) for line in explanation.working]
    why = [line for part in explanation.why.split("\n") for line in canvas.wrap(part, width)]
    while (
        explanation.continues_working and working[1:] and sum(map(len, working)) + len(why) > height
    ):
        del working[0]
    if can_join and working[1:] and sum(map(len, working)) + len(why) > height:
        working = [canvas.wrap(" · ".join(explanation.working), width)]
    lines = [
        (
            line,
            Style.PLAIN
            if explanation.continues_working and part is not working[-1]
            else Style.STRONG,
        )
        for part in working
        for line in part
    ]
    if lines and len(lines) + len(why) < height:
        lines.append(("", Style.PLAIN))
    return lines + [(line, Style.PLAIN) for line in why]


def lines_in(canvas: Canvas, box: Box, explanation: Explanation) -> TextLines:
    return text_lines(canvas, explanation, min(box.width - 2, WIDEST_TEXT), box.height)


def draw_text(canvas: Canvas, box: Box, lines: TextLines, key: str = "i") -> None:
    if len(lines) > box.height:
        lines = [*lines[: box.height - 1], (f"… press {key} to read it all", Style.FAINT)]
    for y, (line, ink) in enumerate(lines, box.y):
        canvas.write(box.x + 1, y, coloured(line, ink))


def with_question(
    canvas: Canvas, box: Box, lines: TextLines, question: str, label: str
) -> tuple[TextLines, str, Box]:
    """The lines with a question under them; then what stands before the typing, and its row.
    The question is always in sight, even if the lines above it are not."""
    width, label = min(box.width - 2, WIDEST_TEXT), canvas.glyphs.text(label)
    *above, last = canvas.wrap(question, width)
    if width_of(f"{last} {label}") + _TYPING_ROOM <= box.width:
        label = f"{last} {label}".strip()
    else:
        above.append(last)
    room = max(0, box.height - len(above) - 1)
    if len(lines) > room:
        lines = [*lines[: max(0, room - 1)], ("…", Style.FAINT)][:room]
    gap = [("", Style.PLAIN)] * (0 < len(lines) < room)
    lines = [*lines, *gap, *((line, Style.STRONG) for line in above)][: box.height - 1]
    return lines, label, Box(box.x, box.y + len(lines), box.width, 1)


def pointed(canvas: Canvas, box: Box, y: int, line: str, is_current: bool, ink: Style) -> None:
    if is_current:
        canvas.put(box.x, y, canvas.glyphs.pointer, Style.KEY)
    pieces = coloured(canvas.glyphs.tight(line), Style.STRONG if is_current else ink)
    canvas.write(box.x + 2, y, canvas.fitted(pieces, box.width - 2))
