"""The coach's box in a game: what happened, the opponent's best moves, advice, and your moves."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from tutor.explain import coaching
from tutor.explain.shortlist import SHORTLIST_LENGTH, Shortlist
from tutor.games.analysis import DRAW, LOSS, WIN, Appraisal
from tutor.render.terminal import boxes
from tutor.render.terminal.buttons import Button, buttons_width, draw_buttons, wrap_buttons
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, measure, width_of
from tutor.render.terminal.highlights import MOVE
from tutor.render.terminal.large_board import CellValue

_MIN_LIST_ROWS = 3  # that the words leave to the list of moves, with its heading
_HISTORY_ROWS = 3  # that the list of moves leaves to the history, if it can use more columns
_COLUMN_GAP = 2
_MAX_TABLE_WIDTH = 48  # in more columns, a score would be far from its move
_MIN_REASON_WIDTH = 12  # in fewer columns, a reason goes under its move
_OUTCOME_STYLES = {WIN: Style.BEST, DRAW: Style.STRONG, LOSS: Style.ERROR}
_OUTCOME_ABBREVIATIONS = {WIN: ("win", "W"), DRAW: ("draw", "D"), LOSS: ("loss", "L")}


class Advice(NamedTuple):
    """What the coach's box shows, from the top."""

    story: Sequence[tuple[str, Style]]  # paragraphs on the last two moves
    shortlist: Shortlist | None  # the opponent's best moves
    can_explain: bool  # whether there is a button to step through a small tree
    can_take_back: bool
    outlook: str
    notes: Sequence[str]  # the first things to go if room is short
    heading: str  # of the list of the user's moves
    labels: Sequence[str]  # of those moves, in the order of the list
    needs_list: bool  # whether the list is the only place to click a move
    appraised: Sequence[Appraisal]  # the moves whose values are shown
    typed: str  # what the player has typed, which highlights the move with that label
    history: Sequence[str]  # the moves so far
    hint: str  # for the bottom border


class _Row(NamedTuple):
    """One row above the list of moves, of text or of buttons."""

    text: Sequence[tuple[str, Style]] = ()
    buttons: Sequence[Button] = ()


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
    box = Box(inside.x + 1, inside.y, inside.width - 2, inside.height)
    rows, is_whole = _rows_that_fit(canvas, advice, box)
    border = inside
    if advice.hint:
        x = boxes.draw_footnote(canvas, border, [(advice.hint, Style.KEY)], "why")
        border = border._replace(width=x + 1 - border.x)
    if not is_whole:
        boxes.draw_footnote(canvas, border, [("i more", Style.KEY)], "read")
    for y, row in enumerate(rows, box.y):
        canvas.write(box.x, y, list(row.text))
        draw_buttons(canvas, box.x, y, row.buttons, box.right)
    y = box.y + len(rows)
    if advice.labels and box.bottom - y >= _MIN_LIST_ROWS:
        canvas.put(box.x, y, canvas.fit(advice.heading, box.width), Style.FAINT)
        y += 1
        y = _draw_moves(canvas, Box(box.x, y, box.width, box.bottom - y), advice) + 1
    _draw_history(canvas, Box(box.x, y, box.width, box.bottom - y), advice.history)


def _rows_that_fit(canvas: Canvas, advice: Advice, box: Box) -> tuple[list[_Row], bool]:
    """Return the rows that go above the list of moves, and whether they hold all that is said."""

    def paragraph(text: str, style: Style) -> list[_Row]:
        return [_Row([(line, style)]) for line in canvas.wrap(text, box.width)] if text else []

    story = [row for text, style in advice.story for row in paragraph(text, style)]
    outlook = paragraph(advice.outlook, Style.STRONG)
    notes = [row for note in advice.notes for row in paragraph(note, Style.PLAIN)]
    buttons = _button_rows(canvas, advice, ["Step through why", "Step through"], box.width)
    table = []
    if advice.shortlist:
        labels = ["Step through these", "Step through"]
        if len(advice.shortlist.rows) == SHORTLIST_LENGTH:
            labels.insert(0, "Step through these three")
        table = _shortlist_rows(canvas, advice.shortlist, box.width)
        table += _button_rows(canvas, advice, labels, box.width)

    above_list = box.height - _MIN_LIST_ROWS if advice.labels else box.height
    most_rows = above_list if advice.needs_list else box.height
    last = [] if table else buttons
    # Each choice has its rows, how many of them may be drawn, and whether it leaves nothing out.
    choices = [
        (_spaced(story, table, outlook + notes, last), above_list, True),
        (_spaced(story, table, outlook, last), above_list, not notes),
        (story + table + outlook + last, most_rows, not notes),
        (story + (table or outlook) + last, most_rows, False),
        (story + outlook + buttons, above_list, False),
        (story + outlook, above_list, False),
    ]
    for rows, max_rows, is_whole in choices:
        if len(rows) <= max_rows:
            return rows, is_whole
    return [*(story + outlook)[: above_list - 1], _Row([("… i reads it all", Style.FAINT)])], False


def _spaced(*blocks: list[_Row]) -> list[_Row]:
    """Return the rows of some blocks, with a blank row after each block that is not empty."""
    return [row for block in blocks if block for row in [*block, _Row()]]


def _button_rows(canvas: Canvas, advice: Advice, labels: Sequence[str], width: int) -> list[_Row]:
    """Return the buttons. The one for stepping has the first of `labels` that keeps to one row."""
    buttons = [Button("Take back", "take_back")] if advice.can_take_back else []
    if advice.can_explain:
        choices = [[Button(label, "why"), *buttons] for label in labels]
        fitting = (choice for choice in choices if buttons_width(canvas, choice) <= width)
        buttons = next(fitting, choices[-1])
    return [_Row(buttons=row) for row in wrap_buttons(canvas, buttons, width)]


def _shortlist_rows(canvas: Canvas, shortlist: Shortlist, width: int) -> list[_Row]:
    """Return a heading, and for each move its label, its reason and its figures in columns."""
    shown = canvas.glyphs.text
    width = min(width, _MAX_TABLE_WIDTH)
    rows = _shortlist_heading(canvas, shortlist, width)
    label_width = min(
        max(width_of(shown(row.appraisal.label)) for row in shortlist.rows), width // 3
    )
    for row in shortlist.rows:
        reason_width = width - label_width - _COLUMN_GAP - width_of(shown(row.figures)) - 1
        label = canvas.fit(row.appraisal.label, label_width)
        first: Pieces = [
            (label + " " * (label_width + _COLUMN_GAP - width_of(label)), Style.STRONG)
        ]
        indent = " " * (label_width + _COLUMN_GAP)
        if reason_width >= _MIN_REASON_WIDTH and row.reason:
            line, *more_lines = canvas.wrap(row.reason, reason_width)
            first.append((line, Style.PLAIN))
        else:
            more_lines = canvas.wrap(row.reason, width - len(indent)) if row.reason else []
        # These figures are the opponent's, so green and red would say the wrong thing.
        rows.append(_justified(first, (shown(row.figures), Style.STRONG), width))
        rows += [_Row([(indent + line, Style.PLAIN)]) for line in more_lines]
    return rows


def _shortlist_heading(canvas: Canvas, shortlist: Shortlist, width: int) -> list[_Row]:
    """Return the title with the unit at its right; or if they do not fit so, under it."""
    unit = canvas.glyphs.text(shortlist.unit)
    for title in (shortlist.title, shortlist.title.replace(" moves", "")):
        title = canvas.glyphs.text(title)
        if width_of(title) + _COLUMN_GAP + width_of(unit) <= width:
            return [_justified([(title, Style.STRONG)], (unit, Style.FAINT), width)]
    rows = [_Row([(line, Style.STRONG)]) for line in canvas.wrap(shortlist.title, width)]
    return rows + [_justified([], (line, Style.FAINT), width) for line in canvas.wrap(unit, width)]


def _justified(left: Pieces, right: tuple[str, Style], width: int) -> _Row:
    """Return a row with some text at its left, and some at its right."""
    gap = " " * max(0, width - measure([*left, right]))
    return _Row([*left, (gap, Style.PLAIN), right])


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
