"""The working beside a node of a figure: each variable's values in a row, the old ones struck."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.steps import ONE_STEP_CALL_EVENTS
from tutor.explain.working import written
from tutor.render.panel_lookup import call_stack, call_variables
from tutor.render.terminal.canvas import width_of

SIZE = 12  # points
_LETTER, _GAP = 7, 6


class Scribble(NamedTuple):
    x: float  # of its middle
    y: float
    text: str
    is_struck: bool = False

    @property
    def width(self) -> float:
        return _width(self.text)


def _width(text: str) -> float:
    return round(_LETTER * (width_of(text) + text.count("∞") * 0.6), 1)


class Jotting(NamedTuple):
    rows: list[list[str]]  # each a name, and its values in turn
    reason: str = ""  # for a cut


def working_at(frame: Frame, node: int) -> Jotting | None:
    if (state := frame.state(node)) is None or state.event in ONE_STEP_CALL_EVENTS:
        return None
    if not call_variables(frame.presenter):
        return Jotting(rows) if (rows := frame.presenter.annotations(node)) else None
    if not frame.move_order.children(node):  # a root that is a leaf is read, and has no working
        return None
    worked = call_stack(frame.presenter).working(node, False)
    rows = [[f"{name}:", *written(values)] for name, values in worked.variables.items()]
    return Jotting(rows, f"cut: {worked.cut.test}" if worked.cut else "")


def room_for(worked: Jotting | None) -> tuple[int, int]:
    """The width of the variables, which go left of the node; and of a cut's test, on its right."""
    if worked is None:
        return 0, 0
    widths = (sum(_width(text) + _GAP for text in row) for row in worked.rows)
    return round(max(widths)), round(_width(worked.reason)) + 2 * _GAP


def scribbles(
    worked: Jotting, left: float, y: float, test_at: tuple[float, float]
) -> Iterator[Scribble]:
    rows = worked.rows
    for number, row in enumerate(rows):
        x, level = left, y + (number - (len(rows) - 1) / 2) * (SIZE + 1)
        for place, text in enumerate(row):
            is_old = 0 < place < len(row) - 1 and text != "…"
            yield Scribble(round(x + _width(text) / 2, 1), level, text, is_old)
            x += _width(text) + _GAP
    if reason := worked.reason:
        yield Scribble(round(test_at[0] + _width(reason) / 2, 1), test_at[1], reason)
