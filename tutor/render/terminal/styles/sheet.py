"""The sheet style: a node is its name and its blanks, with no border, stacked to fit the canvas."""

from collections.abc import Sequence
from itertools import filterfalse

from tutor.core.frame import Frame, Status
from tutor.core.tree import NO_NODE
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import SPACE, Canvas, Pieces, Style, Target, width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import ExamAnswers, Highlights
from tutor.render.terminal.levels import LOWERED_ROWS, NodeStyle, PlacedLevel, write_mover
from tutor.render.terminal.painter import NodePainter, Panning, spans_touch
from tutor.render.terminal.sheet_plan import MARGIN, Part, node_rows, plan_sheet, row_width


class SheetStyle(NodeStyle):
    """Draws the tree of an exam or a sheet, on a canvas of its own beside the gutter.

    If the tree does not fit, the pan is measured from its bottom left corner, where a search
    begins to fill it in. The view leaves that place only to bring the cursor's node into sight.
    """

    def __init__(
        self, canvas: Canvas, frame: Frame, highlights: Highlights, exam: ExamAnswers
    ) -> None:
        self._outer = canvas
        self._exam = exam
        self._tree = frame.tree
        self._plan = plan = plan_sheet(frame, exam, (canvas.width, canvas.height), canvas.glyphs)
        self._is_whole = not plan.is_too_wide and plan.rows_needed <= canvas.height
        height = canvas.height if self._is_whole else canvas.height - 1
        inner = Canvas(canvas.width - plan.gutter, height, canvas.glyphs)
        painter = NodePainter(inner, frame, highlights._replace(anchor=NO_NODE))
        super().__init__(painter, frame.move_order, plan.levels, plan.layout, left=0)
        columns, levels = highlights.pan
        self._first_column = self._first_column_in_sight(columns, highlights.is_panned)
        count = len(self.levels)
        self._lowest_top = next(top for top in range(count) if self._depths_from(top).stop == count)
        self._depths = self._depths_in_sight(levels, highlights.is_panned)
        self.left = MARGIN - self._first_column

    def node_rows(self, depth: int) -> int:
        return self._plan.level_rows[depth]

    def stem_top(self, level: PlacedLevel) -> int:
        return level.y + 1  # a node that is as tall as its level is drawn over the stem

    def span(self, node: int) -> range | None:
        return self._columns(node, self.left) if self._plan.is_terse else None

    def _columns(self, node: int, left: int = 0) -> range:
        """Return the columns that are kept for a node, if the layout begins at column `left`."""
        width = self._plan.widths[node]
        start = left + self.layout.xs[node] - width // 2
        return range(start, start + width)

    # Scrolling

    def _first_column_in_sight(self, wanted: int, is_panned: bool) -> int:
        """Return the layout's first column in sight. It is negative if the tree is centred."""
        width = self.canvas.width - 2 * MARGIN
        last = self.layout.width - width
        if last <= 0:
            return last // 2
        first = max(0, min(wanted, last))
        focus = self._columns(self.painter.focus)
        if not is_panned and (focus.start < first or focus.stop > first + width):
            first = max(0, min(self.layout.xs[self.painter.focus] - width // 2, last))
        return first

    def _depths_from(self, top: int) -> range:
        """Return the depths of as many whole levels as fit, from this one down."""
        rows = self.node_rows(top)
        stop = top + 1
        while stop < len(self.levels) and rows + 1 + self.node_rows(stop) <= self.canvas.height:
            rows += 1 + self.node_rows(stop)
            stop += 1
        return range(top, stop)

    def _depths_in_sight(self, pan: int, is_panned: bool) -> range:
        """Return the depths in sight. If they must change, they take in the focus's children."""
        count = len(self.levels)
        view = self._depths_from(max(0, self._lowest_top + min(pan, 0)))
        focus = self._tree.depths[self.painter.focus]
        if is_panned or focus in view:
            return view
        below = min(focus + 1, count - 1)
        views = (self._depths_from(top) for top in range(focus + 1))
        return next((view for view in views if below in view), self._depths_from(focus))

    def place_levels(self) -> list[PlacedLevel]:
        if len(self._depths) == len(self.levels):
            return super().place_levels()
        placed = []
        y = 0
        for depth in self._depths:
            placed.append(PlacedLevel(depth, self.levels[depth], y, self.node_rows(depth), 1))
            y += self.node_rows(depth) + 1
        return placed

    # Nodes

    def draw_margin(self, level: PlacedLevel) -> None:
        if level.depth == self.move_order.depth_limit and level.depth < len(self.levels) - 1:
            y = level.bottom - 1
            self.canvas.fill_row(0, y, self.canvas.glyphs.horizon, self.canvas.width, Style.FAINT)
            self._outer.put(0, y, "limit", Style.FAINT)

    def draw_node(self, node: int, level: PlacedLevel) -> None:
        """Draw a node whole or not at all, because part of a number is a wrong number."""
        columns = self._columns(node, self.left)
        if columns.start < MARGIN or columns.stop > self.canvas.width - MARGIN:
            return
        stacking = self._plan.stackings[level.depth]
        rows = node_rows(self.painter, node, stacking, self._blanks(node), self._plan.is_terse)
        top = level.y + LOWERED_ROWS if node in self.layout.lowered else level.y
        for y, row in enumerate(rows, top):
            x = self.column(node) - row_width(row) // 2
            if y == top and node not in self._exam.slots:
                self._draw_given(node, x, y, row[0].pieces)
            else:
                self._draw_row(node, x, y, row)

    def _draw_row(self, node: int, x: int, y: int, row: Sequence[Part]) -> None:
        for pieces, slot in row:
            end = self.canvas.write(x, y, pieces)
            self.canvas.targets.append(Target(y, range(x, end), node, slot))
            x = end

    def _draw_given(self, node: int, x: int, y: int, pieces: Pieces) -> None:
        """Draw a leaf's value, or a node with no blank. Any brackets go round it, in the gaps."""
        painter = self.painter
        text = "".join(text for text, _ in pieces)
        is_pruned_leaf = self._tree.is_leaf(node) and painter.status(node) is Status.PRUNED
        if node == painter.highlights.selected and self.layout.lowered:
            painter.write(x, y, [(text, Style.SELECTED)], node)  # braces would cover lines
        elif node == painter.highlights.selected:
            painter.write(x - 1, y, [(f"{{{text}}}", Style.SELECTED)], node)
        elif is_pruned_leaf and self.layout.spacing.parentheses:
            painter.write(x - 1, y, [(f"({text})", Style.FAINT)], node)
        elif is_pruned_leaf:
            painter.write(x, y, [(text, Style.SKIPPED)], node)
        else:
            painter.write(x, y, pieces, node)

    def _blanks(self, node: int) -> dict[str, Pieces]:
        """Return a node's blanks. If it is struck out, dashes keep their places."""
        if node in self._exam.blanks:
            return dict(self._exam.blanks[node])
        dashes = self.canvas.glyphs.across[Line.SKIPPED] * (self._exam.blank_width - len("[] "))
        slots = self._exam.slots.get(node, ())
        blanks = {slot: [(f" {dashes}  ", Style.SKIPPED)] for slot in slots}
        if slots and node == self.painter.highlights.selected:
            blanks[slots[-1]] = [(f"{{{dashes}}}", Style.SELECTED), SPACE]
        return blanks

    # What goes round the tree

    def finish(self, levels: Sequence[PlacedLevel]) -> Panning:
        if self._plan.is_terse and self._is_whole:
            self._name_leaves_of_note(levels[-1])
        self._outer.paste(self.canvas, self._plan.gutter, 0)
        for level in levels:
            self._write_mover(level)
        is_tall = len(self._depths) < len(self.levels)
        if not self._is_whole:
            self._draw_position(is_tall)
        return Panning(
            taken=(max(0, self._first_column), self._depths.start - self._lowest_top),
            is_wide=self._plan.is_too_wide,
            is_tall=is_tall,
        )

    def _name_leaves_of_note(self, level: PlacedLevel) -> None:
        """Under leaves that have lost their names, name the cursor's, and any with a mark."""
        exam = self._exam
        leaves = [self.painter.focus] if self.painter.focus in level.nodes else []
        leaves += [leaf for leaf in level.nodes if leaf in exam.edge_notes or leaf in exam.struck]
        taken: list[range] = []
        for leaf in leaves:
            name = self.painter.name(leaf)
            span = self.painter.centred_span(self.column(leaf), width_of(name))
            if not any(spans_touch(span, other) for other in taken):
                taken.append(span)
                self.painter.write(span.start, level.bottom, [(name, Style.FAINT)], leaf)

    def _write_mover(self, level: PlacedLevel) -> None:
        """Write who moves at a level: in the gutter, or without one, if the nodes leave room."""
        inner_nodes = filterfalse(self._tree.is_leaf, level.nodes)
        mover = labels.level_mover(self.frame.presenter, inner_nodes)
        if mover and set(self._outer.rows[level.y][: len(mover.name) + 2]) == {" "}:
            write_mover(self._outer, level.y, mover)

    def _draw_position(self, is_tall: bool) -> None:
        """Say on the last row which leaves and which levels are in sight, and how to see more."""
        facts = []
        keys = []
        if self._plan.is_too_wide:
            spans = sorted(
                (self._columns(leaf, self.left) for leaf in self._tree.leaves()),
                key=lambda span: span.start,
            )
            first = sum(span.start < MARGIN for span in spans) + 1
            last = sum(span.stop <= self.canvas.width - MARGIN for span in spans)
            facts.append(f"leaves {first}–{last} of {len(spans)}")
            keys.append("[ ]")
        if is_tall:
            facts.append(f"depth {self._depths[0]}–{self._depths[-1]} of {len(self.levels) - 1}")
            keys.append("{ }")
        facts.append(f"drag, or press {' '.join(keys)}")
        outer = self._outer
        text = outer.fit(" · ".join(facts), outer.width - 2)
        outer.put(outer.width - 1 - len(text), outer.height - 1, text, Style.STRONG)
