"""Steps as lines of text."""

from functools import lru_cache

from tutor.core.frame import Frame
from tutor.core.panels import SideTable
from tutor.core.steps import Event
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE
from tutor.explain import phrases


def step_lines(frame: Frame) -> list[str]:
    """Return one step as `trace` prints it: a heading, what is new in the working, and why."""
    presenter = frame.presenter
    narration = presenter.narration()
    place = phrases.path_text(frame.tree, frame.stack)
    if frame.is_done:
        place = " of ".join(filter(None, ["result", presenter.settings_text()]))
    elif frame.pass_number:
        place = f"pass {frame.pass_number}  {place}".rstrip()
    heading = f"step {frame.index + 1}/{len(frame.trace)}  {place}"
    return [heading, *(f"  {line}" for line in [*narration.new_working, narration.why])]


def table_lines(table: SideTable) -> list[str]:
    """Return a table as aligned lines of text, with the columns' names first."""
    rows = [table.columns, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" ".join(map(str.rjust, row, widths)) for row in rows]


@lru_cache(maxsize=256)
def log_line(trace: Trace, index: int) -> str:
    """Return one step in a few words, for the log."""
    frame = Frame.at(trace, index)
    if frame.current == NO_NODE or frame.shows_result:
        return " · ".join(frame.presenter.narration().working[:2])
    name = phrases.short_name(frame.tree, frame.current)
    if frame.event is Event.CUT:
        skipped = frame.move_order.siblings_after(frame.step.child)
        return f"{name} cuts {phrases.node_names(frame.tree, skipped)}"
    narration = frame.presenter.narration()
    working = narration.working
    if not working:
        return narration.why
    match frame.event:
        case Event.TABLE_HIT | Event.TABLE_NO_USE | Event.TABLE_STORE:
            return ", ".join(working)
        case Event.LEAF:
            return f"read {working[-1]}"
        case Event.ENTER:
            return f"enter {name}: {working[0]}"
        case _:
            return f"{name}: {working[-1]}"
