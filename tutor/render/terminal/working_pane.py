"""The pane for the worked answer so far: a row for each inner node, with its cut and its sum."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.panels import CallStack, CallWorking, Cut
from tutor.core.steps import ONE_STEP_CALL_EVENTS, Event
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain import phrases, working
from tutor.render.terminal import boxes, labels
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, measure, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import STEP
from tutor.render.terminal.painter import VARIABLE_STYLES, format_history, seat_style
from tutor.render.terminal.prose import coloured

_MAX_STEPS_FOR_TOTALS = 2_000  # totals read the whole pass, which would slow a longer search
_MAX_NAME_WIDTH = 8
_COLUMN_GAP = 2
_MAX_EXTRA_GAP = 4
_MOST_TERMS = 6  # in a sum
_SUM_INDENT = "   "
_TUPLE = re.compile(r"(?<![a-z])\([^()]*\)")  # brackets that do not follow a function's name


class _WorkingLine(NamedTuple):
    pieces: Pieces
    step: int | None = None  # the step that a click on the line goes to


def draw_working(
    canvas: Canvas, box: Box, frame: Frame, call_stack: CallStack, scroll: int, shows_key: bool
) -> int:
    """Draw the working round the current call, and return how much of `scroll` was possible.

    `scroll` counts calls. With `shows_key`, a footnote names the key for the whole working.
    """
    calls = frame.inner_calls
    if not calls:
        return 0
    height = box.height - 1  # under the names of the variables
    current = _current_call(frame)
    focus = max(calls.start, min(current + scroll, calls[-1]))
    near = range(max(calls.start, focus - height), min(calls.stop, focus + height))
    rows = [call_stack.working(working.node_of_call(frame, call), False) for call in near]
    table = _WorkingTable(canvas, frame, rows, box.width)
    lines: list[_WorkingLine] = []
    focus_line = 0
    for call, row in zip(near, rows, strict=True):
        if call == focus:
            focus_line = len(lines)
        is_current = call == current and not frame.shows_result
        equation = call_stack.equation(row.node, _MOST_TERMS) if row.returned else ""
        lines += table.call_lines(row, equation, is_current)
    if near.stop == calls.stop and len(frame.trace) <= _MAX_STEPS_FOR_TOTALS:
        lines += _total_lines(canvas, frame, box.width - 2, height - len(lines), scroll != 0)
    top = max(0, min(focus_line, len(lines) - height))
    later_calls = calls.stop - near.stop
    if len(lines) - top + later_calls > height:
        more = [("↓ more: W shows it all" if shows_key else "↓ more", Style.FAINT)]
        boxes.draw_footnote(canvas, box, more, "working")
    elif frame.shows_result and shows_key:
        boxes.draw_footnote(canvas, box, [("W gives it in full", Style.FAINT)], "working")
    table.draw_heading(box)
    _draw_lines(canvas, box, lines[top : top + height])
    return focus - current


def _current_call(frame: Frame) -> int:
    """Return which of the frame's inner calls is at work; or the first, once the pass is over."""
    node = frame.current
    if node == NO_NODE or frame.shows_result:
        return frame.inner_calls.start
    has_no_row = frame.event in (*ONE_STEP_CALL_EVENTS, Event.TABLE_NO_USE)
    if has_no_row and node != ROOT:
        node = frame.tree.parents[node]
    return bisect_left(frame.trace.enter_steps, frame.entry_index(node))


class _WorkingTable:
    """The columns for some calls: one for their nodes' names, and one for each variable."""

    def __init__(
        self, canvas: Canvas, frame: Frame, rows: Sequence[CallWorking], width: int
    ) -> None:
        self._canvas = canvas
        self._frame = frame
        self._presenter = frame.presenter
        self._width = width - 1
        name_width = width // 2 if frame.tree.is_game else _MAX_NAME_WIDTH
        self._names = {
            row.node: canvas.fit(labels.short_name(frame.tree, row.node), name_width)
            for row in rows
        }
        self._indent = max(map(width_of, self._names.values())) + 3  # with a shape and a gap
        available = width - self._indent
        wanted = {
            variable: max(1, *(measure(self._history(row, variable, available)) for row in rows))
            for variable in rows[0].variables
        }
        self._widths = _share_columns(wanted, available)

    def _history(self, row: CallWorking, variable: str, max_width: int) -> Pieces:
        return format_history(self._canvas.glyphs, row, variable, max_width, arrow="→")

    def draw_heading(self, box: Box) -> None:
        """Write each variable's name over its column."""
        x = box.x + 1 + self._indent
        for variable, width in self._widths.items():
            style = VARIABLE_STYLES.get(variable, Style.STRONG)
            self._canvas.put(x, box.y, self._canvas.glyphs.tight(variable), style)
            x += width

    def call_lines(self, row: CallWorking, equation: str, is_current: bool) -> list[_WorkingLine]:
        """Return a call's row and any cut. Its sum goes beside the row, or else under it."""
        first = self._call_line(row, is_current)
        rest = [_cut_line(self._frame, row.cut, self._canvas.glyphs)] if row.cut else []
        if not equation:
            return [first, *rest]
        # A tuple loses its spaces, as it does on the tree, so that no line ends inside it.
        text = self._canvas.glyphs.text(
            _TUPLE.sub(lambda match: match[0].replace(", ", ","), equation)
        )
        column = self._indent + sum(self._widths.values())
        if column + width_of(text) <= self._width:
            padding = " " * (column - measure(first.pieces))
            beside = [*first.pieces, (padding + text, Style.PLAIN)]
            return [first._replace(pieces=beside), *rest]
        step = self._frame.return_index(row.node)
        for line in self._canvas.wrap(text, self._width - len(_SUM_INDENT)):
            rest.append(_WorkingLine([(_SUM_INDENT + line, Style.PLAIN)], step))
        return [first, *rest]

    def _call_line(self, row: CallWorking, is_current: bool) -> _WorkingLine:
        """Return a call's node, followed by the values that each of its variables has had."""
        seat = self._presenter.node_view(row.node).mover.seat
        pieces = [
            (self._canvas.glyphs.shape(seat), seat_style(seat)),
            (self._names[row.node], Style.CURRENT if is_current else Style.PLAIN),
        ]
        column = self._indent
        for variable, width in self._widths.items():
            pieces.append((" " * max(1, column - measure(pieces)), Style.PLAIN))
            pieces += self._history(row, variable, width - _COLUMN_GAP)
            column += width
        return _WorkingLine(pieces, self._frame.entry_index(row.node))


def _share_columns(wanted: Mapping[str, int], available: int) -> dict[str, int]:
    """Return each column's width with its gap. A column gets an even share, or all it wants."""
    widths: dict[str, int] = {}
    for name in sorted(wanted, key=wanted.__getitem__):
        share = available // (len(wanted) - len(widths))
        widths[name] = min(wanted[name] + _COLUMN_GAP, share)
        available -= widths[name]
    extra_gap = min(available // len(wanted), _MAX_EXTRA_GAP)
    return {name: widths[name] + extra_gap for name in wanted}


def _cut_line(frame: Frame, cut: Cut, glyphs: Glyphs) -> _WorkingLine:
    skipped = phrases.node_names(frame.tree, cut.skipped)
    reason = coloured(glyphs.tight(f" {cut.test}: skips {skipped}"))
    return _WorkingLine([(f" {glyphs.cut}", Style.ERROR), *reason], cut.step)


def _total_lines(
    canvas: Canvas, frame: Frame, width: int, spare_rows: int, is_scrolled: bool
) -> list[_WorkingLine]:
    """Return the lists of what was read and pruned, if they fit or the pane has been scrolled."""
    texts = [line for total in working.totals(frame) for line in canvas.wrap(total, width)]
    if len(texts) > spare_rows and not is_scrolled:
        return []
    if len(texts) < spare_rows:
        texts.insert(0, "")
    return [_WorkingLine(coloured(text)) for text in texts]


def _draw_lines(canvas: Canvas, box: Box, lines: Sequence[_WorkingLine]) -> None:
    for y, line in enumerate(lines, box.y + 1):
        canvas.write(box.x + 1, y, canvas.fitted(line.pieces, box.width - 1))
        if line.step is not None:
            canvas.targets.append(Target(y, range(box.x, box.right), line.step, STEP))
