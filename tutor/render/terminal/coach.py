"""The coach's box in a game: what the coach says, the moves with their values, and the history."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from tutor.explain import coaching
from tutor.games.analysis import DRAW, LOSS, WIN, Appraisal
from tutor.render.terminal import boxes
from tutor.render.terminal.canvas import Box, Canvas, Style, Target, width_of
from tutor.render.terminal.highlights import MOVE
from tutor.render.terminal.large_board import CellValue
from tutor.render.terminal.prose import BLANK_LINE, TextLines

_MIN_LIST_ROWS = 3  # that the paragraphs leave to the list of moves
_HISTORY_ROWS = 3  # that the list of moves leaves to the history, if it can use more columns
_COLUMN_GAP = 2
_OUTCOME_STYLES = {WIN: Style.BEST, DRAW: Style.STRONG, LOSS: Style.ERROR}
_OUTCOME_ABBREVIATIONS = {WIN: ("win", "W"), DRAW: ("draw", "D"), LOSS: ("loss", "L")}


class Advice(NamedTuple):
    """What the coach's box shows."""

    paragraphs: Sequence[tuple[str, Style]]
    labels: Sequence[str]  # of the moves, in the order of the list
    appraised: Sequence[Appraisal]  # the moves whose values are shown
    typed: str  # what the player has typed, which highlights the move with that label
    history: Sequence[str]  # the moves so far
    hint: str  # for the bottom border


def cell_value(move: Appraisal) -> CellValue:
    """Return a move's value, to be written on the cell of the board where it is played."""
    abbreviations = _OUTCOME_ABBREVIATIONS.get(move.outcome, ())
    return CellValue(coaching.appraisal_word(move), _value_style(move), abbreviations)


def _value_style(move: Appraisal) -> Style:
    if move.outcome in _OUTCOME_STYLES:
        return _OUTCOME_STYLES[move.outcome]
    if move.value > 0:
        return Style.CHOSEN
    return Style.SKIPPED if move.value < 0 else Style.PLAIN


def draw_coach(canvas: Canvas, advice: Advice) -> None:
    """Fill a canvas with the coach's box."""
    inside = boxes.draw_box(canvas, 0, canvas.width, canvas.height - 2, [("Coach", Style.STRONG)])
    if advice.hint:
        boxes.draw_footnote(canvas, inside, [(advice.hint, Style.KEY)])
    box = Box(inside.x + 1, inside.y, inside.width - 2, inside.height)
    max_rows = box.height - _MIN_LIST_ROWS if advice.labels else box.height
    lines = _paragraph_lines(canvas, advice.paragraphs, box.width, max_rows)
    for y, (line, style) in enumerate(lines, box.y):
        canvas.put(box.x, y, line, style)
    y = box.y + len(lines)
    if advice.labels:
        y = _draw_moves(canvas, Box(box.x, y, box.width, box.bottom - y), advice) + 1
    _draw_history(canvas, Box(box.x, y, box.width, box.bottom - y), advice.history)


def _paragraph_lines(
    canvas: Canvas, paragraphs: Sequence[tuple[str, Style]], width: int, max_rows: int
) -> TextLines:
    """Return the paragraphs in at most `max_rows` lines, with blank lines if there is room."""
    wrapped = [[(line, style) for line in canvas.wrap(text, width)] for text, style in paragraphs]
    lines = [line for paragraph in wrapped for line in paragraph]
    if len(lines) + len(wrapped) + 2 <= max_rows:
        return [line for paragraph in wrapped for line in [*paragraph, BLANK_LINE]]
    if len(lines) > max_rows:
        return [*lines[: max_rows - 1], ("… i reads it all", Style.FAINT)]
    if 0 < len(lines) < max_rows:
        lines.append(BLANK_LINE)
    return lines


def _draw_moves(canvas: Canvas, box: Box, advice: Advice) -> int:
    """List the moves down each column in turn, and return the row under them.

    If they do not all fit, show the page that has the typed move.
    """
    labels = advice.labels
    appraisals = {move.label: move for move in advice.appraised}
    label_width = min(max(map(width_of, labels)), box.width // 2 if appraisals else box.width)
    column_width = label_width + _COLUMN_GAP
    if appraisals:
        column_width += 1 + max(width_of(coaching.in_full(move)) for move in appraisals.values())
    column_count = max(1, (box.width + _COLUMN_GAP) // column_width)
    is_paged = len(labels) > column_count * box.height
    if is_paged:
        rows = max(1, box.height - 1)
    else:
        rows = min(len(labels), max(ceil(len(labels) / column_count), box.height - _HISTORY_ROWS))
    page_size = rows * column_count
    first = labels.index(advice.typed) // page_size * page_size if advice.typed in labels else 0
    for index, label in enumerate(labels[first : first + page_size], first):
        column, row = divmod(index - first, rows)
        x = box.x + column * column_width
        y = box.y + row
        style = Style.CURRENT if label == advice.typed else Style.PLAIN
        canvas.put(x, y, canvas.fit(label, label_width), style)
        if move := appraisals.get(label):
            value_x = x + label_width + 1
            value = [(coaching.in_full(move), _value_style(move))]
            canvas.write(value_x, y, canvas.fitted(value, box.right - value_x))
        canvas.targets.append(Target(y, range(x, x + column_width - 1), index, MOVE))
    if not is_paged:
        return box.y + rows
    canvas.put(box.x, box.y + rows, f"Tab goes through all {len(labels)}.", Style.FAINT)
    return box.y + rows + 1


def _draw_history(canvas: Canvas, box: Box, moves: Sequence[str]) -> None:
    """Write the moves so far at the bottom of a box, or as many of the last ones as fit."""
    if not moves or box.height <= 0:
        return
    text = " ".join(moves)
    lines = canvas.wrap(f"So far: {text}", box.width)
    if len(lines) > box.height:
        lines = canvas.wrap(text, box.width - 2)[-box.height :]
        lines[0] = f"… {lines[0]}"
    for y, line in enumerate(lines, box.bottom - len(lines)):
        canvas.put(box.x, y, line, Style.FAINT)
