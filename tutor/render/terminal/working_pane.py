"""The worked answer so far: a row for each inner node, and one for each cut."""

from bisect import bisect_left

from tutor.core.frame import Frame
from tutor.core.panels import CallWorking
from tutor.core.steps import ONE_STEP_CALL_EVENTS, Event
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain import phrases, working
from tutor.render.panel_lookup import call_stack
from tutor.render.terminal import boxes, labels
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, measure, width_of
from tutor.render.terminal.history import format_history
from tutor.render.terminal.painter import VARIABLE_STYLES, seat_style
from tutor.render.terminal.prose import coloured

STEP = "step"  # the part of a Target whose number is a step's
_MOST_TOTALLED = 2_000  # steps


def _place_in_sight(frame: Frame) -> int:
    """Among the frame's inner calls, that of the node at work; at the end, the first."""
    calls, node = frame.inner_calls, frame.current
    if node == NO_NODE or frame.shows_result:
        return calls.start
    if frame.event in (*ONE_STEP_CALL_EVENTS, Event.TABLE_NO_USE) and node != ROOT:
        node = frame.tree.parents[node]
    return bisect_left(frame.trace.enter_steps, frame.entry_index(node))


def _column_widths(canvas: Canvas, rows: list[CallWorking], room: int) -> dict[str, int]:
    """Room is shared evenly, until a column has all that it needs."""
    needs = {
        name: max(
            1, *(measure(format_history(canvas.glyphs, row, name, room, "→")) for row in rows)
        )
        for name in rows[0].variables
    }
    widths = {}
    for left, name in enumerate(sorted(needs, key=needs.__getitem__), -len(needs)):
        widths[name] = min(needs[name], room // -left - 2) + 2
        room -= widths[name]
    return {name: widths[name] + min(room // len(needs), 4) for name in needs}


def draw_working(canvas: Canvas, box: Box, frame: Frame, scroll: int, names_key: bool) -> int:
    """Returns how much of the scroll it took."""
    calls, tree, glyphs, height = frame.inner_calls, frame.tree, canvas.glyphs, box.height - 1
    if not calls:
        return 0
    home = _place_in_sight(frame)
    place = max(calls.start, min(home + scroll, calls[-1]))
    near = range(max(calls.start, place - height), min(calls.stop, place + height))
    rows = [
        call_stack(frame.presenter).working(working.node_of_call(frame, each), False)
        for each in near
    ]
    names = [canvas.fit(labels.short_name(tree, row.node), 8) for row in rows]
    indent = max(map(width_of, names)) + 2
    widths = _column_widths(canvas, rows, box.width - indent - 1)
    lines: list[tuple[Pieces, int]] = []
    wanted = range(0)
    for each, name, row in zip(near, names, rows, strict=True):
        seat, start = frame.presenter.node_view(row.node).mover.seat, len(lines)
        is_current = each == home and not frame.shows_result
        pieces = [(glyphs.shape(seat), seat_style(seat))]
        pieces += [(name, Style.CURRENT if is_current else Style.PLAIN)]
        column = indent + 1
        for variable, width in widths.items():
            pieces += [(" " * max(1, column - measure(pieces)), Style.PLAIN)]
            pieces += format_history(glyphs, row, variable, width - 2, "→")
            column += width
        lines.append((pieces, frame.entry_index(row.node)))
        if row.cut:
            skipped = phrases.node_names(tree, row.cut.skipped)
            reason = coloured(glyphs.tight(f" {row.cut.test}: skips {skipped}"))
            lines.append(([(f" {glyphs.cut}", Style.ERROR), *reason], row.cut.step))
        if each == place:
            wanted = range(start, len(lines))
    if near.stop == calls.stop and len(frame.trace) <= _MOST_TOTALLED:
        totals = [
            part for line in working.totals(frame) for part in canvas.wrap(line, box.width - 2)
        ]
        if len(lines) + len(totals) <= height or scroll:
            totals = [""] * (len(lines) + len(totals) < height) + totals
            lines += [(coloured(line), -1) for line in totals]
    top = max(0, min(wanted.start, len(lines) - height))
    x = box.x + indent + 2
    for variable, width in widths.items():
        canvas.put(x, box.y, glyphs.tight(variable), VARIABLE_STYLES.get(variable, Style.STRONG))
        x += width
    if calls.stop - near.stop + len(lines) - top > height:
        more = [("↓ more" + ": W shows it all" * names_key, Style.FAINT)]
        if box.bottom < canvas.height:
            boxes.footnote(canvas, box, more)
        else:
            lines[top + height - 1] = more, -1
    elif frame.shows_result and names_key:
        boxes.footnote(canvas, box, [("W gives it in full", Style.FAINT)])
    for y, (pieces, step) in enumerate(lines[top : top + height], box.y + 1):
        canvas.write(box.x + 1, y, canvas.fitted(pieces, box.width - 1))
        if step >= 0:
            canvas.targets.append(Target(y, range(box.x, box.right), step, STEP))
    return place - home
