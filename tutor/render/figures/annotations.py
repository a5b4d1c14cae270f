"""The working beside a node of a figure: each variable's values in a row, the old ones struck."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.panels import CallStack, find_panel
from tutor.core.steps import ONE_STEP_CALL_EVENTS
from tutor.explain.working import OMITTED, history_texts
from tutor.render.figures.figure import Annotation, Point
from tutor.render.terminal.canvas import width_of

ANNOTATION_FONT_SIZE = 12
_ROW_HEIGHT = ANNOTATION_FONT_SIZE + 1
_CHARACTER_WIDTH = 7
_GAP = 6  # between the values of a row


def _text_width(text: str) -> float:
    characters = width_of(text) + text.count("∞") * 0.6  # ∞ is wider than a digit
    return round(_CHARACTER_WIDTH * characters, 1)


class NodeWorking(NamedTuple):
    """The working at one node. The rows go on its left, and any cut test on its right."""

    rows: list[list[str]]  # each row is a name, and then the values that it has had
    cut_test: str = ""

    @property
    def left_width(self) -> int:
        """The room that the rows need."""
        return round(max(sum(_text_width(text) + _GAP for text in row) for row in self.rows))

    @property
    def right_width(self) -> int:
        """The room that the cut test needs, with its margins."""
        return round(_text_width(self.cut_test)) + 2 * _GAP

    def annotations(self, rows_at: Point, cut_test_at: Point) -> Iterator[Annotation]:
        """Yield the working in its place. Each point is the middle of a left side."""
        left, middle_y = rows_at
        for row_number, row in enumerate(self.rows):
            x = left
            y = middle_y + (row_number - (len(self.rows) - 1) / 2) * _ROW_HEIGHT
            for position, text in enumerate(row):
                is_old_value = 0 < position < len(row) - 1 and text != OMITTED
                yield _annotation_from(x, y, text, is_struck=is_old_value)
                x += _text_width(text) + _GAP
        if self.cut_test:
            yield _annotation_from(*cut_test_at, self.cut_test)


def _annotation_from(left: float, y: float, text: str, is_struck: bool = False) -> Annotation:
    width = _text_width(text)
    return Annotation(round(left + width / 2, 1), y, width, text, is_struck)


def working_by_node(frame: Frame, nodes: Iterable[int]) -> dict[int, NodeWorking]:
    """Return the working so far at those of these nodes that have any."""
    stack = find_panel(frame.presenter.panels(), CallStack)
    return {node: working for node in nodes if (working := _working_at(frame, stack, node))}


def _working_at(frame: Frame, stack: CallStack | None, node: int) -> NodeWorking | None:
    state = frame.state(node)
    if state is None or state.event in ONE_STEP_CALL_EVENTS:
        return None
    if stack is None:
        rows = frame.presenter.annotations(node)
        return NodeWorking(rows) if rows else None
    if not frame.move_order.children(node):  # a root that is a leaf is read, and has no working
        return None
    call = stack.working(node, False)
    rows = [[f"{name}:", *history_texts(history)] for name, history in call.variables.items()]
    return NodeWorking(rows, f"cut: {call.cut.test}" if call.cut else "")
