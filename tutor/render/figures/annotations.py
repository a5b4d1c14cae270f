"""The working beside a node of a figure: each variable's values in a row, the old ones struck."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.panels import CallStack, find_panel
from tutor.core.steps import ONE_STEP_CALL_EVENTS
from tutor.explain.working import OMITTED, history_texts
from tutor.render.figures.figure import Annotation, Point
from tutor.render.terminal.canvas import Style, width_of

ANNOTATION_FONT_SIZE = 12
ROW_HEIGHT = ANNOTATION_FONT_SIZE + 1
_CHARACTER_WIDTH = 7
_WIDTHS_IN_CHARACTERS = {"-": 1.2, **dict.fromkeys("∞≤≥=", 1.5), **dict.fromkeys(" :.", 0.55)}
_GAP = 5  # between the values of a row
_BEFORE_COMPARISON = re.compile(r" (?=[≤≥<>] )")


def annotation_width(text: str) -> float:
    """Return about how wide an annotation is."""
    characters = sum(_WIDTHS_IN_CHARACTERS.get(letter) or width_of(letter) for letter in text)
    return round(_CHARACTER_WIDTH * characters, 1)


def annotation_from(left: float, y: float, text: str, is_struck: bool = False) -> Annotation:
    """Return an annotation that begins at this x."""
    width = annotation_width(text)
    return Annotation(round(left + width / 2, 1), y, width, text, is_struck)


class NodeWorking(NamedTuple):
    """The working at one node. It goes either on both sides of the node, or in one block."""

    rows: list[list[str]]  # each row is a name, and then the values that it has had
    cut_test: str = ""

    @property
    def _cut_lines(self) -> list[str]:
        """The cut test, broken before its comparison to save width."""
        return _BEFORE_COMPARISON.split(self.cut_test, maxsplit=1) if self.cut_test else []

    @property
    def rows_width(self) -> int:
        """The room that the rows need."""
        return round(max(sum(annotation_width(text) + _GAP for text in row) for row in self.rows))

    @property
    def cut_test_width(self) -> int:
        """The room that the cut test needs."""
        return round(max(map(annotation_width, self._cut_lines), default=0))

    def beside_node(self, rows_at: Point, cut_test_at: Point) -> Iterator[Annotation]:
        """Yield the rows, given the middle of their left side, and the cut test from its start."""
        left, middle_y = rows_at
        yield from self._rows_from(left, middle_y - (len(self.rows) - 1) / 2 * ROW_HEIGHT)
        yield from self._cut_test_from(*cut_test_at)

    @property
    def block_rows(self) -> int:
        """The number of rows in the block, with its heading."""
        return 1 + len(self.rows) + len(self._cut_lines)

    def block_width(self, name: str) -> int:
        """Return the room that the block needs, for a node of this name."""
        rows_width = self.rows_width - _GAP // 2  # the layout keeps blocks apart as well
        return max(rows_width, self.cut_test_width, round(annotation_width(f"At {name}")))

    def as_block(self, name: str, start: Point) -> Iterator[Annotation]:
        """Yield the node's name, the rows and the cut test, one under another."""
        left, y = start
        yield annotation_from(left, y, f"At {name}")._replace(style=Style.STRONG)
        yield from self._rows_from(left, y + ROW_HEIGHT)
        yield from self._cut_test_from(left, y + (1 + len(self.rows)) * ROW_HEIGHT)

    def _rows_from(self, left: float, first_y: float) -> Iterator[Annotation]:
        for row_number, row in enumerate(self.rows):
            x = left
            for position, text in enumerate(row):
                is_old_value = 0 < position < len(row) - 1 and text != OMITTED
                yield annotation_from(x, first_y + row_number * ROW_HEIGHT, text, is_old_value)
                x += annotation_width(text) + _GAP

    def _cut_test_from(self, left: float, first_y: float) -> Iterator[Annotation]:
        for line_number, line in enumerate(self._cut_lines):
            yield annotation_from(left, first_y + line_number * ROW_HEIGHT, line)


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
