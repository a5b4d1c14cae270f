"""The coach's box: its words, and the moves with their values from the mover's side."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.explain import coaching
from tutor.games.analysis import DRAW, LOSS, WIN, Appraisal
from tutor.render.terminal import boxes
from tutor.render.terminal.canvas import Box, Canvas, Style, Target, width_of

MOVE = "move"  # the part of a Target whose number is a place in `Advice.labels`
_FEWEST_LIST_ROWS = 3
_INKS = {WIN: Style.BEST, DRAW: Style.STRONG, LOSS: Style.ERROR}


class Advice(NamedTuple):
    paragraphs: Sequence[tuple[str, Style]]
    labels: Sequence[str]  # in the order of the list
    appraised: Sequence[Appraisal]
    typed: str
    history: Sequence[str]
    hint: str


def ink_of(move: Appraisal) -> Style:
    guess = Style.CHOSEN if move.value > 0 else Style.SKIPPED if move.value < 0 else Style.PLAIN
    return _INKS.get(move.outcome, guess)


def draw_coach(canvas: Canvas, advice: Advice) -> None:
    box = boxes.titled(canvas, 0, canvas.width, canvas.height - 2, [("Coach", Style.STRONG)])
    if advice.hint:
        boxes.footnote(canvas, box, [(advice.hint, Style.KEY)])
    box = Box(box.x + 1, box.y, box.width - 2, box.height)
    parts = [
        [(line, ink) for line in canvas.wrap(text, box.width)] for text, ink in advice.paragraphs
    ]
    room = box.height - (_FEWEST_LIST_ROWS if advice.labels else 0)
    gap = [("", Style.PLAIN)] if sum(map(len, parts)) + len(parts) + 2 <= room else []
    lines = [line for part in parts for line in [*part, *gap]]
    if len(lines) > room:
        lines = [*lines[: room - 1], ("… i reads it all", Style.FAINT)]
    for y, (line, ink) in enumerate(lines, box.y):
        canvas.put(box.x, y, line, ink)
    y = box.y + len(lines) + (0 < len(lines) < room and not gap)
    y = (
        _draw_moves(canvas, Box(box.x, y, box.width, box.bottom - y), advice)
        if advice.labels
        else y - 1
    )
    history = canvas.wrap(f"So far: {' '.join(advice.history)}", box.width)
    if advice.history and (rows := min(len(history), box.bottom - y - 1)) > 0:
        if rows < len(history):
            history = canvas.wrap(" ".join(advice.history), box.width - 2)[-rows:]
            history[0] = f"… {history[0]}"
        for row, line in enumerate(history, box.bottom - len(history)):
            canvas.put(box.x, row, line, Style.FAINT)


def _draw_moves(canvas: Canvas, box: Box, advice: Advice) -> int:
    """Down each column in turn. Returns the row under them."""
    labels, known = advice.labels, {each.label: each for each in advice.appraised}
    name = min(max(map(width_of, labels)), box.width // 2 if known else box.width)
    words = max((width_of(coaching.in_full(each)) for each in known.values()), default=-1)
    pitch = name + 1 + words + 2
    columns = max(1, (box.width + 2) // pitch)
    has_more = len(labels) > columns * box.height
    rows = (
        max(1, box.height - 1)
        if has_more
        else min(len(labels), max(-(-len(labels) // columns), box.height - 3))
    )
    page = rows * columns
    first = labels.index(advice.typed) // page * page if advice.typed in labels else 0
    for number in range(first, min(first + page, len(labels))):
        column, row = divmod(number - first, rows)
        x, y, label = box.x + column * pitch, box.y + row, labels[number]
        canvas.put(
            x, y, canvas.fit(label, name), Style.CURRENT if label == advice.typed else Style.PLAIN
        )
        if move := known.get(label):
            value = canvas.fitted(
                [(coaching.in_full(move), ink_of(move))], box.right - x - name - 1
            )
            canvas.write(x + name + 1, y, value)
        canvas.targets.append(Target(y, range(x, x + pitch - 1), number, MOVE))
    if has_more:
        canvas.put(box.x, box.y + rows, f"Tab goes through all {len(labels)}.", Style.FAINT)
    return box.y + rows + has_more
