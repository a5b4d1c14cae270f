"""Steps as lines of text."""

from functools import lru_cache

from tutor.explain import phrases
from tutor.model.tree import NO_NODE
from tutor.search.frame import Frame
from tutor.search.steps import Event
from tutor.search.trace import Trace
from tutor.search.words import SideTable


def step_lines(frame: Frame) -> list[str]:
    explanation = frame.words.narration()
    working = explanation.working[-1:] if explanation.follows_on else explanation.working
    place = phrases.trail(frame.tree, frame.stack)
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
    place = phrases.label(frame.tree, frame.current)
    if frame.event is Event.CUT:
        return f"{place} cuts {phrases.names(frame.tree, frame.route.after(frame.step.child))}"
    working = frame.words.narration().working
    if frame.event in (Event.TABLE_HIT, Event.TABLE_NO_USE, Event.TABLE_STORE):
        return ", ".join(working)
    if frame.event is Event.LEAF:
        return f"read {working[-1]}"
    return (
        f"enter {place}: {working[0]}" if frame.event is Event.ENTER else f"{place}: {working[-1]}"
    )
