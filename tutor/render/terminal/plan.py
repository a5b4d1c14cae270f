"""All about a whole tree's picture that is the same at every step of a pass."""

from functools import lru_cache
from itertools import filterfalse

from tutor.core.frame import BEFORE_START, Frame
from tutor.core.move_order import MoveOrder
from tutor.core.trace import Trace
from tutor.render.terminal import labels, layout
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import ASCII, UNICODE, Glyphs
from tutor.render.terminal.highlights import Paper
from tutor.render.terminal.layout import SPACINGS, Spacing

# A figure is planned at one width, only to learn the width that it needs.
_label_widths = lru_cache(maxsize=1)(layout.label_widths)


class Plan:
    def __init__(
        self,
        trace: Trace,
        move_order: MoveOrder,
        width: int,
        is_ascii: bool,
        blanks: tuple[int, int],
    ) -> None:
        """`blanks`: the width of an exam's blank, and how many go side by side under a node."""
        self.tree = tree = trace.tree.stored()
        self.glyphs = glyphs = ASCII if is_ascii else UNICODE
        self.move_order, self.levels = move_order, move_order.levels(len(tree)) or []
        presenter = Frame.at(trace, BEFORE_START).presenter
        self.movers = [
            labels.level_mover(presenter, filterfalse(tree.is_leaf, level)) for level in self.levels
        ]
        self.gutter = max(3, *(len(each.name) if each else 0 for each in self.movers)) + 2
        self.widths = list(_label_widths(trace, glyphs))
        self.has_long_labels = any(
            trace.algorithm.widest_label(trace, node) for node in range(len(tree))
        )
        blank, count = self.blanks = blanks
        for node in range(len(tree)) if blank else ():
            if not tree.is_leaf(node):
                label = width_of(labels.short_name(tree, node)) + 2 + blank
                self.widths[node] = max(self.widths[node], label, count * (blank + 2) - 1)
        # One column on each side is for the brackets of a node at the very edge.
        self.room = room = width - self.gutter - 2
        self.layout = (
            layout.roomiest(move_order, self.widths, room)
            or layout.staggered(move_order, self.widths, room)
            or layout.tidy(move_order, self.widths, Spacing(1, 2, 0))
        )
        self.is_wide = self.layout.width > room
        self.leaf_rows = 4 if self.layout.lowered else 2  # with their names
        self.leaf_xs = sorted(self.layout.xs[leaf] for leaf in tree.leaves())
        # Where a pruned leaf's value has no room for its parentheses, its name may have.
        self.brackets_names = not self.layout.spacing.brackets and all(
            width_of(labels.short_name(tree, leaf)) + (2 if self.layout.lowered else 1)
            <= self.widths[leaf]
            for leaf in tree.leaves()
        )
        self.digits = layout.value_width(trace, lambda text: width_of(glyphs.tight(text)))
        window = len("α= β=") + 2 * max(self.digits, len(glyphs.text("∞")))
        # By level: whether α and β must go without their names.
        self.is_tight = [
            not blank and layout.elbow_room(self.layout, level, tree, room) <= window + 1
            for level in self.levels
        ]

    def rows_needed(self, pitch: int) -> int:
        """With `pitch` rows to a level."""
        return self.tree.height * pitch + self.leaf_rows

    def width_needed(self) -> int:
        """The narrowest canvas on which the leaves stand in one row."""
        return layout.tidy(self.move_order, self.widths, SPACINGS[-1]).width + self.gutter + 2


_plan = lru_cache(maxsize=8)(Plan)


def plan_for(frame: Frame, width: int, glyphs: Glyphs, paper: Paper | None = None) -> Plan:
    blanks = (paper.widest, paper.abreast) if paper else (0, 0)
    return _plan(frame.trace, frame.move_order, width, glyphs.is_ascii, blanks)
