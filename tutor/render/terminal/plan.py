"""The measurements of a stored tree's picture that are the same at every step of a pass."""

from functools import lru_cache
from itertools import filterfalse

from tutor.core.frame import BEFORE_START, Frame
from tutor.core.move_order import MoveOrder
from tutor.core.trace import Trace
from tutor.explain.phrases import evaluation_text
from tutor.render.terminal import labels, layout
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import BlankSize, ExamAnswers
from tutor.render.terminal.layout import Spacing

MIN_PITCH = 3  # the fewest rows from one level of labels to the next
# These go from roomy to tight. The last fits sixteen leaves such as -20 into 80 columns.
_SPACINGS = (
    *(Spacing(gap, gap + gap // 3 + 1, 2) for gap in (28, 22, 16, 12, 9, 7, 5, 4, 3, 2, 1)),
    Spacing(1, 1, 2),
    Spacing(1, 2, 0),
    Spacing(1, 1, 0),
)


@lru_cache(maxsize=1)  # a figure is planned at one width, only to learn the width that it needs
def _label_widths(trace: Trace, glyphs: Glyphs) -> tuple[list[int], int]:
    """Return the greatest width of each node's label at any step, and that of any value.

    With that much room, nothing moves between steps.
    """

    def shown_width(text: str) -> int:
        return width_of(glyphs.tight(text))

    tree = trace.tree
    value_width = layout.value_width(trace, shown_width)
    widths = []
    for node in range(len(tree)):
        name = shown_width(labels.short_name(tree, node))
        if tree.is_leaf(node):
            width = max(shown_width(labels.leaf_text(tree, node)), min(value_width, 3), name)
            if node in tree.unknowns:
                width = max(width, layout.UNKNOWN_WIDTH)
        else:
            is_simple = all(map(tree.is_leaf, tree.children(node))) and not tree.has_chance
            width = name + 1 + len(" ≥" if is_simple else " v=") + value_width
            width = max(width, name + 2 + shown_width(trace.algorithm.widest_label(trace, node)))
        if edge := shown_width(labels.edge_text(tree, node)):
            width = max(width, edge + 2)
        widths.append(max(width, shown_width(evaluation_text(tree, node))))
    return widths, value_width


class TreePlan:
    """A stored tree laid out with one-line labels for a canvas of some width.

    Cards take their least sizes from it too.
    """

    def __init__(
        self, trace: Trace, move_order: MoveOrder, width: int, glyphs: Glyphs, blanks: BlankSize
    ) -> None:
        self.tree = tree = trace.tree.stored()
        self.glyphs = glyphs
        self.move_order = move_order
        self.blanks = blanks
        self.levels = move_order.levels(len(tree)) or []
        presenter = Frame.at(trace, BEFORE_START).presenter
        self.movers = [
            labels.level_mover(presenter, filterfalse(tree.is_leaf, level)) for level in self.levels
        ]
        # The gutter, on the left, holds the name of each level's mover.
        self.gutter = max([3, *(len(mover.name) for mover in self.movers if mover)]) + 2
        # One column on each side is for the brackets of a node at the very edge.
        self.usable_width = width - self.gutter - 2
        label_widths, self.value_width = _label_widths(trace, glyphs)
        self.label_widths = self._widen_for_blanks(label_widths)
        self.has_long_labels = any(
            trace.algorithm.widest_label(trace, node) for node in range(len(tree))
        )
        self.layout = (
            layout.roomiest_layout(move_order, self.label_widths, self.usable_width, _SPACINGS)
            or layout.staggered_layout(move_order, self.label_widths, self.usable_width)
            or layout.tidy_layout(move_order, self.label_widths, Spacing(1, 2))
        )
        self.is_too_wide = self.layout.width > self.usable_width
        self.leaf_rows = 4 if self.layout.lowered else 2  # with their names
        self.leaf_xs = sorted(self.layout.xs[leaf] for leaf in tree.leaves())
        # Where a pruned leaf's value has no room for its parentheses, its name may have.
        self.parenthesizes_names = not self.layout.spacing.parentheses and self._names_have_room()
        # For each level, this says whether the values of α and β must go without their names.
        self.is_crowded = [self._is_crowded(level) for level in self.levels]

    def _widen_for_blanks(self, label_widths: list[int]) -> list[int]:
        """Return a copy of the widths in which each inner node has room for an exam's blanks."""
        widths = label_widths.copy()
        if self.blanks.width:
            for node in filterfalse(self.tree.is_leaf, range(len(self.tree))):
                label = width_of(labels.short_name(self.tree, node)) + 2 + self.blanks.width
                widths[node] = max(widths[node], label, self.blanks.row_width - 1)
        return widths

    def _names_have_room(self) -> bool:
        """Return whether every leaf has room for parentheses round its name."""
        extra = 2 if self.layout.lowered else 1
        return all(
            width_of(labels.short_name(self.tree, leaf)) + extra <= self.label_widths[leaf]
            for leaf in self.tree.leaves()
        )

    def _is_crowded(self, level: list[int]) -> bool:
        """Return whether a level's nodes are too close for `α=4 β=∞` to go under each."""
        if self.blanks.width:
            return False
        window_width = len("α= β=") + 2 * max(self.value_width, len(self.glyphs.text("∞")))
        distance = layout.least_inner_distance(self.layout, level, self.tree, self.usable_width)
        return distance <= window_width + 1

    def rows_needed(self, pitch: int = MIN_PITCH) -> int:
        """Return the height of the whole tree, with `pitch` rows from one level to the next."""
        return self.tree.height * pitch + self.leaf_rows

    def width_needed(self) -> int:
        """Return the width of the narrowest canvas on which the leaves stand in one row."""
        tightest = layout.tidy_layout(self.move_order, self.label_widths, _SPACINGS[-1])
        return tightest.width + self.gutter + 2


_cached_plan = lru_cache(maxsize=8)(TreePlan)


def plan_tree(
    frame: Frame, width: int, glyphs: Glyphs, exam: ExamAnswers | None = None
) -> TreePlan:
    """Return the plan of this frame's tree for a canvas of this width. Recent plans are cached."""
    return _cached_plan(frame.trace, frame.move_order, width, glyphs, BlankSize.of(exam))
