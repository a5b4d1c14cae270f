"""An explanation as lines that fit a box, with each player's words in that player's colour."""

import re
from functools import lru_cache
from typing import NamedTuple

from tutor.core.presenter import Explanation
from tutor.explain.phrases import BEST_MOVE, CUT_BECAUSE, CUT_VERDICT, PRUNED
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, width_of
from tutor.render.terminal.highlights import BUTTON

TextLines = list[tuple[str, Style]]  # whole lines, each in one style

MAX_TEXT_WIDTH = 90  # a longer line is hard to read
BLANK_LINE = ("", Style.PLAIN)
_MIN_FIELD_WIDTH = 16  # the columns left for typing, if a question shares its last row
# Each group is named after the Style that it gets.
_KEYWORDS = re.compile(
    r"(?P<MAX>\bMAX\b|α|\balpha\b(?!-))"
    r"|(?P<MIN>\bMIN\b|β|(?<!-)\bbeta\b)"
    rf"|(?P<ERROR>{CUT_VERDICT}|^{PRUNED}\b|\b{CUT_BECAUSE}\b)"
    rf"|(?P<BEST>^{BEST_MOVE}\b.*)"
)


class QuestionLayout(NamedTuple):
    """How a question is set out in a panel."""

    lines: TextLines  # the text above the field
    label: str  # the text before the field, on its row
    field_box: Box  # where that row is
    is_cut_short: bool  # whether some of the text above the question had to be left out


@lru_cache(maxsize=512)
def coloured(text: str, style: Style = Style.PLAIN) -> Pieces:
    """Return text in a style. If that is plain or strong, its keywords get their own colours."""
    pieces: Pieces = []
    start = 0
    if style in (Style.PLAIN, Style.STRONG):
        for keyword in _KEYWORDS.finditer(text):
            pieces.append((text[start : keyword.start()], style))
            pieces.append((keyword[0], Style[str(keyword.lastgroup)]))
            start = keyword.end()
    pieces.append((text[start:], style))
    return [(part, part_style) for part, part_style in pieces if part]


def text_lines(
    canvas: Canvas, explanation: Explanation, width: int, height: int, can_join: bool = True
) -> TextLines:
    """Return an explanation's working and its reason as lines, at most `height` if possible.

    To save rows, the working of earlier steps is dropped. Then, if `can_join`, what is left of the
    working is run together.
    """
    working = [canvas.wrap(line, width) for line in explanation.working]
    why = [line for part in explanation.why.split("\n") for line in canvas.wrap(part, width)]

    def can_be_shortened() -> bool:
        return len(working) > 1 and sum(map(len, working)) + len(why) > height

    while explanation.continues_working and can_be_shortened():
        del working[0]
    if can_join and can_be_shortened():
        working = [canvas.wrap(" · ".join(explanation.working), width)]
    lines = []
    for number, wrapped in enumerate(working, start=1):
        is_old = explanation.continues_working and number < len(working)
        style = Style.PLAIN if is_old else Style.STRONG
        lines += [(line, style) for line in wrapped]
    if lines and len(lines) + len(why) < height:
        lines.append(BLANK_LINE)
    return lines + [(line, Style.PLAIN) for line in why]


def text_width(box: Box) -> int:
    """Return the length of a line of text in this box."""
    return min(box.width - 2, MAX_TEXT_WIDTH)


def lines_in(canvas: Canvas, box: Box, explanation: Explanation) -> TextLines:
    """Return an explanation as lines for this box."""
    return text_lines(canvas, explanation, text_width(box), box.height)


def draw_text(canvas: Canvas, box: Box, lines: TextLines, key: str = "i") -> None:
    """Write lines in a box. If there are too many, the last row says that `key` shows them all."""
    if len(lines) > box.height:
        lines = [*lines[: box.height - 1], (f"… press {key} to read it all", Style.FAINT)]
        canvas.targets.append(Target(box.bottom - 1, range(box.x, box.right), 0, BUTTON, "read"))
    for y, (line, style) in enumerate(lines, box.y):
        canvas.write(box.x + 1, y, coloured(line, style))


def lay_out_question(
    canvas: Canvas, box: Box, lines: TextLines, question: str, label: str
) -> QuestionLayout:
    """Arrange lines of text, a question under them, and the label of a field for the answer.

    The lines are cut short if the question needs their rows.
    """
    label = canvas.glyphs.text(label)
    question_lines = canvas.wrap(question, text_width(box))
    joined = f"{question_lines[-1]} {label}"
    if width_of(joined) + _MIN_FIELD_WIDTH <= box.width:
        label = joined.strip()
        question_lines.pop()
    max_rows = max(0, box.height - len(question_lines) - 1)
    shown = lines[:max_rows]
    if shown and len(lines) > max_rows:
        shown[-1] = ("…", Style.FAINT)
    elif shown and len(lines) < max_rows:
        shown.append(BLANK_LINE)
    shown += [(line, Style.STRONG) for line in question_lines]
    shown = shown[: box.height - 1]
    field_box = Box(box.x, box.y + len(shown), box.width, 1)
    return QuestionLayout(shown, label, field_box, is_cut_short=len(lines) > max_rows)


def draw_list_row(
    canvas: Canvas, box: Box, y: int, text: str, is_current: bool, style: Style = Style.PLAIN
) -> None:
    """Write one row of a list. The current row is bold, and has a pointer before it."""
    if is_current:
        canvas.put(box.x, y, canvas.glyphs.pointer, Style.KEY)
        style = Style.STRONG
    pieces = coloured(canvas.glyphs.tight(text), style)
    canvas.write(box.x + 2, y, canvas.fitted(pieces, box.width - 2))
