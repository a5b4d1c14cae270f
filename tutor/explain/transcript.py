"""Steps as lines of text."""

from functools import lru_cache

from tutor.core.frame import Frame
from tutor.core.panels import SideTable
from tutor.core.steps import Event
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE
from tutor.explain import phrases


def step_lines(frame: Frame) -> list[str]:
    explanation = frame.words.narration()
    working = explanation.working[-1:] if explanation.continues_working else explanation.working
    place = phrases.path_text(frame.tree, frame.stack)
    if frame.is_done:
        place = f"result of {frame.settings.describe()}"
    elif frame.pass_number:
        place = f"pass {frame.pass_number}  {place}".rstrip()
    heading = f"step {frame.index + 1}/{len(frame.trace)}  {place}"
    return [heading, *(f"  {line}" for line in [*working, explanation.why])]


def table_lines(table: SideTable) -> list[str]:
    """The columns' names and then the rows, aligned."""
    rows = [table.columns, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" ".join(map(str.rjust, row, widths)) for row in rows]


@lru_cache(maxsize=256)
def log_line(trace: Trace, index: int) -> str:
    """One step in a few words."""
    frame = Frame.at(trace, index)
    if frame.current == NO_NODE or frame.shows_result:
        return " · ".join(frame.words.narration().working[:2])
    place = phrases.short_name(frame.tree, frame.current)
    if frame.event is Event.CUT:
        return f"{place} cuts {phrases.node_names(frame.tree, frame.move_order.siblings_after(frame.step.child))}"
    working = frame.words.narration().working
    if frame.event in (Event.TABLE_HIT, Event.TABLE_NO_USE, Event.TABLE_STORE):
        return ", ".join(working)
    if frame.event is Event.LEAF:
        return f"read {working[-1]}"
    return (
        f"enter {place}: {working[0]}" if frame.event is Event.ENTER else f"{place}: {working[-1]}"
    )
