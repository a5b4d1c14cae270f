"""How the blanks of an exam or a sheet are set out, so that the whole tree fits where it can.

Nothing here depends on what the learner has written, so no node moves while they write.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from tutor.core.frame import BEFORE_START, Frame
from tutor.core.move_order import MoveOrder
from tutor.core.trace import Trace
from tutor.render.terminal import labels, layout
from tutor.render.terminal.canvas import SPACE, Canvas, Pieces, Style, measure, width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import VALUE, ExamAnswers, Highlights
from tutor.render.terminal.layout import Spacing, TreeLayout
from tutor.render.terminal.levels import LOWERED_ROWS
from tutor.render.terminal.painter import VARIABLE_STYLES, NodePainter

MARGIN = 1  # the column on each side of the tree, for the cursor's braces
_TIGHTEST = Spacing(1, 1)
_SPACINGS = (
    *(Spacing(gap, gap + gap // 3 + 1, 2) for gap in (28, 22, 16, 12, 9, 7, 5, 4, 3, 2, 1)),
    Spacing(1, 1, 2),
    Spacing(1, 2),
    _TIGHTEST,
)
_MOST_LEVELS_FITTED = 24  # each costs a few layouts, and a deeper tree must scroll anyway


class Stacking(IntEnum):
    """How the parts of a level's nodes are stacked. Each is narrower and taller than the last."""

    ONE_ROW = 0  # `▲A [4] α[4] β[∞]`, and a leaf as `K=4`
    WINDOW_BELOW = 1  # α and β side by side, under the name and the value
    COLUMN = 2  # α under the value, and β under α
    NAME_ABOVE = 3  # the same, with the name on a row of its own


class Part(NamedTuple):
    """A piece of a node's drawing, and the blank that a click on it selects, if any."""

    pieces: Pieces
    slot: str = ""


def row_width(row: Sequence[Part]) -> int:
    return sum(measure(part.pieces) for part in row)


def stack_blanks(
    stacking: Stacking, title: Pieces, blanks: Mapping[str, Pieces], glyphs: Glyphs
) -> list[list[Part]]:
    """Return the rows of an inner node, which has this title and these blanks."""
    name = Part(title)
    gap = Part([SPACE])
    value = [Part(blanks[VALUE], VALUE)] if VALUE in blanks else []
    window = [
        Part([(glyphs.tight(slot), VARIABLE_STYLES[slot]), *blank], slot)
        for slot, blank in blanks.items()
        if slot != VALUE
    ]
    if not blanks:
        return [[name]]
    if stacking is Stacking.ONE_ROW:
        return [[name, gap, *value, *window]]
    if stacking is Stacking.WINDOW_BELOW:
        first_row = [name, gap, *value] if value else [name]
        return [first_row, window] if window else [first_row]
    if stacking is Stacking.COLUMN and value:
        rows = [[name, *value], *([part] for part in window)]
    else:
        rows = [[part] for part in (*value, *window)]
    # The blanks of a column are lined up by their right ends.
    width = max(map(row_width, rows))
    rows = [[Part([(" " * (width - row_width(row)), Style.PLAIN)]), *row] for row in rows]
    return rows if stacking is Stacking.COLUMN and value else [[name], *rows]


class _Economy(NamedTuple):
    """What a drawing keeps, and what it gives up to save room."""

    pads_leaves: bool = False  # to one width, so that they are evenly spaced
    has_gutter: bool = True  # for the name of each level's mover
    is_terse: bool = False  # the leaves have no names, and the edges only probabilities
    is_staggered: bool = False


_ECONOMIES = (
    _Economy(pads_leaves=True),
    _Economy(),
    _Economy(has_gutter=False),
    _Economy(is_terse=True),
    _Economy(has_gutter=False, is_terse=True),
    _Economy(is_staggered=True),
)


class SheetPlan(NamedTuple):
    """A tree with blanks, laid out for a canvas of some size."""

    levels: list[list[int]]
    stackings: list[Stacking]  # by depth
    level_rows: list[int]  # by depth
    widths: list[int]  # by node
    layout: TreeLayout
    gutter: int
    is_terse: bool
    is_too_wide: bool

    @property
    def rows_needed(self) -> int:
        """The height of the whole tree, with one row for the edges between two levels."""
        return _total_rows(self.level_rows)


def _total_rows(level_rows: Sequence[int]) -> int:
    return sum(level_rows) + len(level_rows) - 1


class _Planner:
    """Tries ways to stack a tree's blanks, from the clearest to the most compact."""

    def __init__(
        self, frame: Frame, glyphs: Glyphs, slots: Mapping[int, Sequence[str]], blank_width: int
    ) -> None:
        self._tree = tree = frame.tree
        self._move_order = frame.move_order
        self._glyphs = glyphs
        self._painter = NodePainter(Canvas(0, 0, glyphs), frame, Highlights())
        self._slots = slots
        self._blank = [(" " * blank_width, Style.PLAIN)]
        self._levels = frame.move_order.levels(len(tree)) or []
        movers = (
            labels.level_mover(frame.presenter, filterfalse(tree.is_leaf, level))
            for level in self._levels
        )
        self._gutter = max([3, *(len(mover.name) for mover in movers if mover)]) + 2
        self._sizes: dict[tuple[int, Stacking, bool], tuple[int, int]] = {}

    def plan(self, width: int, height: int) -> SheetPlan:
        """Return the first plan that shows the whole tree, or else the best one to scroll."""
        too_tall = None
        for plan in self._plans_within(width, height):
            if plan.rows_needed <= height:
                return plan
            too_tall = too_tall or plan
        return too_tall or self._plan_to_scroll(height)

    def _plans_within(self, width: int, height: int) -> Iterator[SheetPlan]:
        """Yield a plan for each economy with which the tree is narrow enough."""
        narrowest = [Stacking.NAME_ABOVE] * len(self._levels)
        for economy in _ECONOMIES:
            max_width = width - 2 * MARGIN - (self._gutter if economy.has_gutter else 0)
            if self._lay_out(narrowest, economy, max_width) is None:
                continue
            stackings = self._flatten(narrowest, economy, max_width, height)
            tree_layout = self._lay_out(stackings, economy, max_width, _SPACINGS)
            assert tree_layout is not None
            yield self._make_plan(stackings, economy, tree_layout, is_too_wide=False)

    def _plan_to_scroll(self, height: int) -> SheetPlan:
        """Return a narrow plan for a tree that is wider than the canvas in any case."""
        economy = _Economy()
        stackings = [Stacking.COLUMN] * len(self._levels)
        width = layout.tidy_layout(
            self._move_order, self._widths(stackings, economy), _TIGHTEST
        ).width
        stackings = self._flatten(stackings, economy, width, height - 1)
        widths = self._widths(stackings, economy)
        tree_layout = layout.tidy_layout(self._move_order, widths, Spacing(1, 2))
        return self._make_plan(stackings, economy, tree_layout, is_too_wide=True)

    def _flatten(
        self, stackings: list[Stacking], economy: _Economy, max_width: int, height: int
    ) -> list[Stacking]:
        """Return stackings that are as near to WINDOW_BELOW as the width allows.

        If the tree is still too tall, levels then go on one row, from the top down.
        """
        depths = range(min(len(self._levels), _MOST_LEVELS_FITTED))
        for wanted in (Stacking.COLUMN, Stacking.WINDOW_BELOW, Stacking.ONE_ROW):
            for depth in depths:
                is_short_enough = _total_rows(self._level_rows(stackings, economy)) <= height
                if wanted is Stacking.ONE_ROW and is_short_enough:
                    break
                tried = [*stackings[:depth], wanted, *stackings[depth + 1 :]]
                if self._lay_out(tried, economy, max_width):
                    stackings = tried
        return stackings

    def _lay_out(
        self,
        stackings: Sequence[Stacking],
        economy: _Economy,
        max_width: int,
        spacings: Sequence[Spacing] = (_TIGHTEST,),
    ) -> TreeLayout | None:
        """Return the roomiest layout that fits, or None."""
        widths = self._widths(stackings, economy)
        if economy.is_staggered:
            return layout.staggered_layout(self._move_order, widths, max_width)
        return layout.roomiest_layout(self._move_order, widths, max_width, spacings)

    def _make_plan(
        self, stackings: list[Stacking], economy: _Economy, found: TreeLayout, is_too_wide: bool
    ) -> SheetPlan:
        return SheetPlan(
            levels=self._levels,
            stackings=stackings,
            level_rows=self._level_rows(stackings, economy),
            widths=self._widths(stackings, economy),
            layout=found,
            gutter=self._gutter if economy.has_gutter else 0,
            is_terse=economy.is_terse,
            is_too_wide=is_too_wide,
        )

    # Measuring

    def _widths(self, stackings: Sequence[Stacking], economy: _Economy) -> list[int]:
        widths = [0] * len(self._tree)
        for level, stacking in zip(self._levels, stackings, strict=True):
            for node in level:
                widths[node], _ = self._size(node, stacking, economy.is_terse)
        if economy.pads_leaves:
            for level in self._levels:
                leaves = list(filter(self._tree.is_leaf, level))
                widest = max((widths[leaf] for leaf in leaves), default=0)
                for leaf in leaves:
                    widths[leaf] = widest
        return widths

    def _level_rows(self, stackings: Sequence[Stacking], economy: _Economy) -> list[int]:
        level_rows = [
            max(self._size(node, stacking, economy.is_terse)[1] for node in level)
            for level, stacking in zip(self._levels, stackings, strict=True)
        ]
        if economy.is_staggered:
            level_rows[-1] += LOWERED_ROWS
        return level_rows

    def _size(self, node: int, stacking: Stacking, is_terse: bool) -> tuple[int, int]:
        """Return a node's columns, with room for the label of the edge above it, and its rows."""
        key = node, stacking, is_terse
        if key not in self._sizes:
            blanks = dict.fromkeys(self._slots.get(node, ()), self._blank)
            rows = node_rows(self._painter, node, stacking, blanks, is_terse)
            width = max(map(row_width, rows))
            text_of = labels.probability_text if is_terse else labels.edge_text
            if edge := self._glyphs.text(text_of(self._tree, node)):
                width = max(width, width_of(edge) + 2)  # with a cut mark, or a verdict
            self._sizes[key] = width, len(rows)
        return self._sizes[key]


def node_rows(
    painter: NodePainter,
    node: int,
    stacking: Stacking,
    blanks: Mapping[str, Pieces],
    is_terse: bool,
) -> list[list[Part]]:
    """Return the rows of any node's drawing. Each is centred under the one before."""
    glyphs = painter.glyphs
    if not painter.tree.is_leaf(node):
        rows = stack_blanks(stacking, painter.title(node), blanks, glyphs)
        if note := painter.note(node):
            rows.append([Part([(glyphs.text(note), Style.FAINT)])])
        return rows
    value = Part(painter.value(node, with_parentheses=False))
    name = painter.name(node)
    if is_terse or not name:
        return [[value]]
    if stacking is Stacking.ONE_ROW:
        return [[Part([(f"{name}=", Style.FAINT), *value.pieces])]]
    return [[value], [Part([(name, Style.FAINT)])]]


@lru_cache(maxsize=8)
def _cached_plan(
    trace: Trace,
    move_order: MoveOrder,
    size: tuple[int, int],
    glyphs: Glyphs,
    slots: tuple[tuple[int, tuple[str, ...]], ...],
    blank_width: int,
) -> SheetPlan:
    return _Planner(Frame.at(trace, BEFORE_START), glyphs, dict(slots), blank_width).plan(*size)


def plan_sheet(frame: Frame, exam: ExamAnswers, size: tuple[int, int], glyphs: Glyphs) -> SheetPlan:
    """Return the plan of a tree with these blanks for a canvas of this size. Plans are cached."""
    slots = tuple(exam.slots.items())
    return _cached_plan(frame.trace, frame.move_order, size, glyphs, slots, exam.blank_width)
