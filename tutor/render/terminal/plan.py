"""The measurements of a stored tree's picture that are the same at every step of a pass."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from tutor.core.frame import BEFORE_START, Frame
from tutor.core.move_order import MoveOrder
from tutor.core.trace import Trace
from tutor.core.tree import Tree
from tutor.explain.phrases import evaluation_text
from tutor.render.terminal import labels, layout
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import BlankSize, ExamAnswers
from tutor.render.terminal.layout import Spacing, TreeLayout

MIN_PITCH = 3  # the fewest rows from one level of labels to the next
# These go from roomy to tight. The last fits sixteen leaves such as -20 into 80 columns.
_SPACINGS = (
    *(Spacing(gap, gap + gap // 3 + 1, 2) for gap in (28, 22, 16, 12, 9, 7, 5, 4, 3, 2, 1)),
    Spacing(1, 1, 2),
    Spacing(1, 4, 0),
    Spacing(1, 3, 0),
    Spacing(1, 2, 0),
    Spacing(1, 1, 0),
)
_BRACKET_COLUMNS = 2  # one on each side of the tree, for the brackets of a node at the very edge


class _Squeeze(NamedTuple):
    """One way to keep the leaves in a row when the tree's labels do not fit."""

    widths: list[int]  # indexed by node
    gutter: int = 0
    shows_leaf_names: bool = False
    shows_leaf_notes: bool = False
    bracket_columns: int = _BRACKET_COLUMNS


def rule_width(tree: Tree, node: int, glyphs: Glyphs) -> int:
    """Return the columns that a node's rule takes before its shape, or 0 if it has no rule."""
    rule = labels.rule_text(tree, node)
    return width_of(glyphs.text(rule)) + 1 if rule else 0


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
                width = max(width, layout.unknown_width(tree, node))
        else:
            is_simple = all(map(tree.is_leaf, tree.children(node))) and not tree.has_chance
            width = name + 1 + len(" ≥" if is_simple else " v=") + value_width
            width = max(width, name + 2 + shown_width(trace.algorithm.widest_label(trace, node)))
            width += rule_width(tree, node, glyphs)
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
        self._full_gutter = max([3, *(len(mover.name) for mover in self.movers if mover)]) + 2
        self.gutter = self._full_gutter
        self.usable_width = width - self.gutter - _BRACKET_COLUMNS
        label_widths, self.value_width = _label_widths(trace, glyphs)
        self.label_widths = self._widen_for_blanks(label_widths)
        self.leaf_notes = labels.final_leaf_notes(trace)  # those that there is room for
        # They all get the same room, or a blank figure would show which leaves can be pruned.
        note_width = max(map(self._shown_width, self.leaf_notes.values()), default=0)
        for leaf in self.leaf_notes:
            self.label_widths[leaf] = max(self.label_widths[leaf], note_width)
        self.has_long_labels = any(
            trace.algorithm.widest_label(trace, node) for node in range(len(tree))
        )
        self.shows_leaf_names = True
        # In a squeezed tree, these are the columns of the layout that each node's text may use.
        self.spans: dict[int, range] = {}
        self.layout = (
            layout.roomiest_layout(move_order, self.label_widths, self.usable_width, _SPACINGS)
            or self._squeeze(width)
            or self._stagger(width)
            or layout.tidy_layout(move_order, self.label_widths, Spacing(1, 2))
        )
        self.is_too_wide = self.layout.width > self.usable_width
        self.leaf_rows = 4 if self.layout.lowered else 2  # with their names
        if any(labels.drawn_name(tree, leaf) for leaf in self.leaf_notes):
            self.leaf_rows += 1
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

    def _squeeze(self, width: int) -> TreeLayout | None:
        """Return a layout that fits by leaving things out, and record what it leaves out.

        Returns None if not even the numbers that the tree was given would fit.
        """
        if any(2 * len(level) - 1 > width for level in self.levels):
            return None  # a layout costs far more than this test
        least = [self._least_width(node) for node in range(len(self.tree))]
        if layout.tidy_layout(self.move_order, least, _SPACINGS[-1]).width > width:
            return None
        for squeeze in self._squeezes(least):
            usable_width = width - squeeze.gutter - squeeze.bracket_columns
            found = layout.roomiest_layout(self.move_order, squeeze.widths, usable_width, _SPACINGS)
            if found:
                self.gutter = squeeze.gutter
                self.usable_width = usable_width
                self.shows_leaf_names = squeeze.shows_leaf_names
                if not squeeze.shows_leaf_notes:
                    self.leaf_notes = {}
                margin = (usable_width - found.width) // 2
                for level in self.levels:
                    self.spans |= layout.share_columns(found, level, squeeze.widths, margin)
                return found
        return None

    def _squeezes(self, least: list[int]) -> Iterator[_Squeeze]:
        """Yield ever narrower ways to draw the tree, down to each node's `least` width.

        First the leaves lose their padding, then their small print, and then their names. Then the
        gutter goes, and then the labels of inner nodes shrink.
        """
        tree = self.tree
        named = self.label_widths.copy()
        nameless = self.label_widths.copy()
        for leaf in tree.leaves():
            named[leaf] = max(least[leaf], self._shown_width(labels.short_name(tree, leaf)))
            nameless[leaf] = least[leaf]
        if self.leaf_notes:
            noted = named.copy()
            for leaf, note in self.leaf_notes.items():
                noted[leaf] = max(named[leaf], self._shown_width(note))
            yield _Squeeze(noted, self.gutter, shows_leaf_names=True, shows_leaf_notes=True)
            yield _Squeeze(noted, shows_leaf_names=True, shows_leaf_notes=True)
        yield _Squeeze(named, self.gutter, shows_leaf_names=True)
        yield _Squeeze(nameless, self.gutter)
        for most in range(max(nameless), 0, -1):
            pairs = zip(least, nameless, strict=True)
            yield _Squeeze([max(needed, min(wanted, most)) for needed, wanted in pairs])
        yield _Squeeze(least, bracket_columns=0)

    def _least_width(self, node: int) -> int:
        """Return the columns for what a node cannot do without: its given numbers and its rule."""
        tree = self.tree
        if tree.is_leaf(node):
            width = self._shown_width(labels.leaf_text(tree, node))
            if node in tree.unknowns:
                width = max(width, layout.unknown_width(tree, node))
        else:
            width = max(1, self._shown_width(evaluation_text(tree, node)))
            if node in tree.rules:
                width = max(width, rule_width(tree, node, self.glyphs) + 2 + self.value_width)
        return max(width, len(labels.probability_text(tree, node)))

    def _stagger(self, width: int) -> TreeLayout | None:
        """Return a layout with the leaves in two rows, if their values cannot stand in one."""
        row_width = -1
        for leaf in self.tree.leaves():
            row_width += self._shown_width(labels.leaf_text(self.tree, leaf)) + 1
            if row_width > width:
                return layout.staggered_layout(
                    self.move_order, self.label_widths, self.usable_width
                )
        return None

    def _shown_width(self, text: str) -> int:
        return width_of(self.glyphs.tight(text))

    def _names_have_room(self) -> bool:
        """Return whether every leaf has room for parentheses round its name."""
        if self.spans:
            return False
        extra = 2 if self.layout.lowered else 1
        return all(
            0 < width_of(labels.drawn_name(self.tree, leaf)) <= self.label_widths[leaf] - extra
            for leaf in self.tree.leaves()
        )

    def _is_crowded(self, level: list[int]) -> bool:
        """Return whether a level's nodes are too close for `α=4 β=∞` to go under each."""
        window_width = len("α= β=") + 2 * max(self.value_width, len(self.glyphs.text("∞")))
        distance = layout.least_inner_distance(self.layout, level, self.tree, self.usable_width)
        return distance <= window_width + 1

    def rows_needed(self, pitch: int = MIN_PITCH) -> int:
        """Return the height of the whole tree, with `pitch` rows from one level to the next."""
        return self.tree.height * pitch + self.leaf_rows

    def width_needed(self) -> int:
        """Return the width of the narrowest canvas on which nothing is left out."""
        tightest = layout.tidy_layout(self.move_order, self.label_widths, _SPACINGS[-1])
        return tightest.width + self._full_gutter + _BRACKET_COLUMNS


_cached_plan = lru_cache(maxsize=8)(TreePlan)


def plan_tree(
    frame: Frame, width: int, glyphs: Glyphs, exam: ExamAnswers | None = None
) -> TreePlan:
    """Return the plan of this frame's tree for a canvas of this width. Recent plans are cached."""
    return _cached_plan(frame.trace, frame.move_order, width, glyphs, BlankSize.of(exam))
