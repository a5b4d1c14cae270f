"""The label style: each node is one line, such as `▲A ≥4`. A tree that does not fit scrolls."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from tutor.core.frame import Frame, Status
from tutor.core.tree import ROOT
from tutor.render.terminal.canvas import SPACE, Canvas, Pieces, Style, measure, width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.levels import LOWERED_ROWS, NodeStyle, PlacedLevel
from tutor.render.terminal.painter import NodePainter, Panning, seat_style, spans_touch
from tutor.render.terminal.plan import MIN_PITCH, plan_tree

_POSITION_TEXT_WIDTH = 48  # the columns that the scroll bar leaves for `leaves 1–16 of 64`


class LabelStyle(NodeStyle):
    """Draws a node as one line of text, with its α and β or its name in the row under it.

    The tree goes on a canvas of its own, so that it scrolls without covering the gutter.
    """

    min_edge_rows = MIN_PITCH - 1
    max_edge_rows = 11

    def __init__(self, canvas: Canvas, frame: Frame, highlights: Highlights) -> None:
        self._outer = canvas
        self._tree = frame.tree.stored()
        self._plan = plan = plan_tree(frame, canvas.width, canvas.glyphs, highlights.exam)
        # The root can do with a row less, and so can leaves that have no names under them.
        least_rows = plan.rows_needed() - (1 if plan.shows_leaf_names else 2)
        self._has_scroll_bar = plan.is_too_wide or least_rows > canvas.height
        height = canvas.height - 1 if self._has_scroll_bar else canvas.height
        inner = Canvas(canvas.width - plan.gutter, height, canvas.glyphs)
        painter = NodePainter(inner, frame, highlights)
        super().__init__(painter, frame.move_order, plan.levels, plan.layout, left=0)
        self._pan_columns, self._pan_levels = highlights.pan
        self._first_column = self._first_column_in_sight(self._pan_columns)
        self.left = -self._first_column
        self._margin_texts: dict[int, tuple[int, str, Style]] = {}  # by row, with their columns
        # These are about the level that is being drawn.
        self._path_span = range(0)  # the columns that its node of the path has taken
        self._path_row = 0
        self._drawn_nodes: list[int] = []  # the first has first call on the row below

    def node_rows(self, depth: int) -> int:
        return self._plan.leaf_rows if depth == self._tree.height else 1

    def span(self, node: int) -> range | None:
        span = self._plan.spans.get(node)
        return span and range(self.left + span.start, self.left + span.stop)

    # Scrolling

    def _first_column_in_sight(self, pan: int) -> int:
        """Return the layout's column at the left of the view, when it is panned by `pan` columns.

        Without a pan it depends on the step alone, and moves half a screen at a time, so seldom.
        """
        width = self.canvas.width
        if not self._plan.is_too_wide:
            return (self.layout.width - width) // 2
        stride = width // 2
        wanted = round((self.layout.xs[self.painter.focus] - width // 2) / stride) * stride
        last = self.layout.width + 1 - width
        unpanned = max(-1, min(wanted, last))
        return max(-1, min(unpanned + pan, last))

    def _depths_in_sight(self, pan: int) -> range:
        """Return the depths of the levels that are shown when the view is panned by `pan`."""
        level_count = len(self.levels)
        if self._plan.rows_needed() <= self.canvas.height:
            return range(level_count)
        height = max(self.canvas.height - self._plan.leaf_rows + 2, 2)
        last_level_rows = 2 if self._plan.shows_leaf_names else 1
        count = (height - last_level_rows) // MIN_PITCH + 1
        count_from_root = height // MIN_PITCH + 1  # the root's level is a row shorter
        if count_from_root >= level_count:
            return range(level_count)
        focus = self._tree.depths[self.painter.focus]
        top = 0
        if min(focus + 1, level_count - 1) >= count_from_root:
            deepest_wanted = focus + 1 if count > 1 else focus
            top = min(deepest_wanted - count + 1, level_count - count)
        top = max(0, min(top + pan, level_count - count))
        return range(top, top + count) if top else range(count_from_root)

    def place_levels(self) -> list[PlacedLevel]:
        if self._plan.rows_needed() <= self.canvas.height:
            return super().place_levels()
        depths = self._depths_in_sight(self._pan_levels)
        placed = []
        y = 0
        for depth in depths:
            edge_rows = self.min_edge_rows
            if depth == 0 and len(depths) > 1:  # the root's window goes beside it, to save a row
                edge_rows -= 1
            placed.append(PlacedLevel(depth, self.levels[depth], y, 1, edge_rows))
            y += 1 + edge_rows
        return placed

    def _nodes_in_sight(self, depth: int, margin: int = 0) -> Sequence[int]:
        """Return a level's nodes that are in the view, and `margin` more on each side."""
        nodes = self.levels[depth]
        x_of = self.layout.xs.__getitem__
        first = bisect_left(nodes, self._first_column, key=x_of)
        last = bisect_right(nodes, self._first_column + self.canvas.width - 1, key=x_of)
        return nodes[max(0, first - margin) : last + margin]

    def parents_in_sight(self, level: PlacedLevel) -> Iterable[int]:
        children = self._nodes_in_sight(level.depth + 1, margin=1)
        return dict.fromkeys(self._tree.parents[child] for child in children)

    # Nodes

    def draw_margin(self, level: PlacedLevel) -> None:
        if mover := self._plan.movers[level.depth]:
            self._margin_texts[level.y] = 1, mover.name, seat_style(mover.seat)
        if level.depth == self.move_order.depth_limit and level.depth < self._tree.height:
            horizon = self.canvas.glyphs.horizon
            self.canvas.fill_row(0, level.y + 1, horizon, self.canvas.width - 1, Style.FAINT)
            self._margin_texts[level.y + 1] = 0, "limit", Style.FAINT

    def draw_nodes(self, level: PlacedLevel) -> None:
        """Draw the level's node of the path, then the others in sight, then their small print."""
        self._path_span = range(0)
        self._drawn_nodes = []
        on_path = [node for node in self.painter.path if self._tree.depths[node] == level.depth]
        for node in on_path:
            self._draw_path_node(node, level)
        others = [node for node in self._nodes_in_sight(level.depth) if node not in on_path]
        super().draw_nodes(level._replace(nodes=others))
        self._draw_small_print(level)

    def draw_node(self, node: int, level: PlacedLevel) -> None:
        """Draw a node's label whole or not at all, because part of a number is a wrong number."""
        label = self._label(node)
        width = measure(label)
        y = self._row(node, level)
        if self.painter.is_highlighted(node):
            self.painter.write(self._label_span(node, width).start, y, label, node)
            self._drawn_nodes.insert(0, node)
            return
        start = self._label_start(node, width)
        taken = self._path_span
        covers_path = y == self._path_row and start < taken.stop and taken.start < start + width
        if start >= 0 and start + width <= self.canvas.width and not covers_path:
            self.painter.write(start, y, label, node)
            self._drawn_nodes.append(node)

    def _draw_path_node(self, node: int, level: PlacedLevel) -> None:
        """Draw a node of the path. If it is out of sight, it goes at the side, with an arrow."""
        glyphs = self.canvas.glyphs
        label = self._label(node)
        x = self.column(node)
        y = self._row(node, level)
        if x < 0:
            label = [(glyphs.left, Style.FAINT), *label, SPACE]
        elif x >= self.canvas.width:
            label = [SPACE, *label, (glyphs.right, Style.FAINT)]
        span = self._label_span(node, measure(label))
        if 0 <= x < self.canvas.width or not self._covers_a_node(span, level.depth):
            self.painter.write(span.start, y, label, node)
            self._path_span = span
            self._path_row = y
            self._drawn_nodes.append(node)
        elif x < 0:  # over another node it would seem to own those edges, so draw only its arrow
            self.canvas.put(0, y, glyphs.left, self.painter.path_style)
        else:
            self.canvas.put(span.stop - 1, y, glyphs.right, self.painter.path_style)

    def _label_start(self, node: int, width: int) -> int:
        """Return the first column of a label that is centred on its node, as its span allows."""
        start = self.column(node) - width // 2
        span = self.span(node)
        if span is None or self._tree.is_leaf(node):
            return start
        overhang = 1 if self.painter.is_highlighted(node) else 0  # brackets go in the gaps
        return max(span.start - overhang, min(start, span.stop + overhang - width))

    def _label_span(self, node: int, width: int) -> range:
        """Return the columns of a label that must be in sight.

        In a squeezed tree it stays in its place, because it would cover a neighbour if it moved.
        """
        if not self._plan.spans:
            return self.painter.centred_span(self.column(node), width)
        start = self._label_start(node, width)
        return range(start, start + width)

    def _covers_a_node(self, span: range, depth: int) -> bool:
        columns = map(self.column, self._nodes_in_sight(depth))
        return any(span.start <= x <= span.stop for x in columns)

    def _row(self, node: int, level: PlacedLevel) -> int:
        """Return the row of a node's label."""
        return level.y + LOWERED_ROWS if node in self.layout.lowered else level.y

    def _label(self, node: int) -> Pieces:
        """Return a node's label, with such brackets and parentheses as there is room for."""
        painter = self.painter
        span = self.span(node)
        if span and not self._tree.is_leaf(node):
            return painter.add_brackets(node, painter.label_within(node, len(span)))
        is_tight = not self.layout.spacing.parentheses
        is_highlighted = painter.is_highlighted(node)
        label = painter.label(node, with_parentheses=not (is_tight or is_highlighted))
        if is_tight and self._tree.is_leaf(node):
            text, _ = label[0]
            if painter.status(node) is Status.PRUNED and not self._plan.parenthesizes_names:
                label = [(text, Style.SKIPPED)]
            if self.layout.lowered and is_highlighted:
                # Brackets would cover the lines of its neighbours, so it takes only their style.
                _, style = painter.add_brackets(node, label)[0]
                return [(text, style)]
        return painter.add_brackets(node, label)

    def _draw_small_print(self, level: PlacedLevel) -> None:
        """Write α and β, or else a detail, under each drawn node that still has room for it."""
        painter = self.painter
        is_crowded = self._plan.is_crowded[level.depth]
        taken: list[range] = []
        for node in sorted(self._drawn_nodes, key=self._tree.is_leaf):  # leaves' names give way
            with_names = not is_crowded or node == painter.highlights.selected
            window = [] if self._tree.is_leaf(node) else painter.window(node, with_names)
            if node == ROOT and level.edge_rows < self.min_edge_rows:
                self._draw_window_beside_root(window, level.y)
                continue
            if node in self._plan.leaf_notes:
                self._draw_leaf_note(node, self._row(node, level) + 1)
            if not window:
                self._draw_detail(node, self._row(node, level) + 1, taken)
                continue
            span = painter.centred_span(self.column(node), measure(window))
            if any(spans_touch(span, other) for other in taken):
                continue
            taken.append(span)
            painter.write_window(span.start, level.y + 1, window, node)
            if not with_names and level.depth != self.move_order.depth_limit:
                names = self.canvas.glyphs.tight(",".join(painter.view(node).variables))
                self._margin_texts[level.y + 1] = 1, names, Style.FAINT

    def _draw_window_beside_root(self, window: Pieces, y: int) -> None:
        if not window:
            return
        label_span = self.painter.centred_span(self.column(ROOT), measure(self._label(ROOT)) + 2)
        x = label_span.stop + 1
        if x + measure(window) > self.canvas.width:
            x = label_span.start - 1 - measure(window)
        self.painter.write_window(x, y, window, ROOT)

    def _draw_detail(self, node: int, y: int, taken: list[range]) -> None:
        """Write a node's name or note under it, unless that would touch a `taken` span.

        Text for which the layout has kept no room adds its own span to `taken`.
        """
        is_leaf = self._tree.is_leaf(node)
        if is_leaf:
            text = self._leaf_name(node)
        else:
            text = self.canvas.glyphs.text(self.painter.note(node)) or self._displaced_name(node)
        star = self.painter.star(node)
        if not (text or (is_leaf and star)):
            return
        start = self.column(node) - width_of(text) // 2
        span = range(start, start + width_of(text))
        is_in_sight = span.start >= 0 and span.stop <= self.canvas.width
        if is_in_sight and not any(spans_touch(span, other) for other in taken):
            self.painter.write(start, y, [(text, Style.FAINT), *star], node)
            if not (is_leaf and self._plan.shows_leaf_names):
                taken.append(span)

    def _draw_leaf_note(self, leaf: int, y: int) -> None:
        """Write a leaf's small print on row y, or under it if the leaf's name goes there."""
        text = self.canvas.glyphs.text(self.painter.note(leaf))
        if self.painter.name(leaf):
            y += 1
        start = self.column(leaf) - width_of(text) // 2
        if text and 0 <= start <= self.canvas.width - width_of(text) and y < self.canvas.height:
            self.painter.write(start, y, [(text, Style.PLAIN)], leaf)

    def _leaf_name(self, leaf: int) -> str:
        """Return the name to go under a leaf. Where names are left out, a highlighted one stays."""
        if not (self._plan.shows_leaf_names or self.painter.is_highlighted(leaf)):
            return ""
        name = self.painter.name(leaf)
        if self._plan.parenthesizes_names and self.painter.status(leaf) is Status.PRUNED:
            return f"({name})"
        return name

    def _displaced_name(self, node: int) -> str:
        """Return an inner node's name if its label had no room for it, and otherwise nothing."""
        span = self.span(node)
        if span and measure(self.painter.label(node)) > len(span):
            return self.painter.name(node)
        return ""

    # What goes round the tree

    def finish(self, levels: Sequence[PlacedLevel]) -> Panning:
        self._outer.paste(self.canvas, self._plan.gutter, 0)
        self._write_margin()
        if self._has_scroll_bar:
            self._draw_scroll_position(levels)
        if self._plan.is_too_wide:
            self._draw_scroll_bar()
        columns_panned = self._first_column - self._first_column_in_sight(pan=0)
        levels_panned = levels[0].depth - self._depths_in_sight(pan=0).start
        return Panning(
            taken=(columns_panned, levels_panned),
            is_wide=self._plan.is_too_wide,
            is_tall=len(levels) < len(self.levels),
        )

    def _write_margin(self) -> None:
        """Write the levels' labels. Without a gutter, each needs the tree to have left it room."""
        for y, (x, text, style) in self._margin_texts.items():
            if y < self.canvas.height and (self._plan.gutter or self._is_clear(y, x + len(text))):
                self._outer.put(x, y, text, style)

    def _is_clear(self, y: int, last_column: int) -> bool:
        """Return whether the tree keeps to the right of a column, in a row and the row above."""
        rows = self.canvas.rows[max(y - 1, 0) : y + 1]
        empty = {" ", self.canvas.glyphs.horizon}
        return all(set(row[: last_column + 1]) <= empty for row in rows)

    def _draw_scroll_position(self, levels: Sequence[PlacedLevel]) -> None:
        """Say on the last row which leaves and which levels are in sight."""
        outer = self._outer
        facts = []
        if self._plan.is_too_wide:
            leaf_xs = self._plan.leaf_xs
            first = bisect_left(leaf_xs, self._first_column) + 1
            last = bisect_right(leaf_xs, self._first_column + self.canvas.width - 1)
            facts.append(f"leaves {first}–{last} of {len(leaf_xs)}")
        if len(levels) < len(self.levels):
            facts.append(f"depth {levels[0].depth}–{levels[-1].depth} of {self._tree.height}")
        text = outer.glyphs.text(" · ".join(facts))
        outer.put(outer.width - 1 - len(text), outer.height - 1, text, Style.FAINT)

    def _draw_scroll_bar(self) -> None:
        outer = self._outer
        glyphs = outer.glyphs
        y = outer.height - 1
        track = max(4, outer.width - _POSITION_TEXT_WIDTH)
        outer.put(1, y, glyphs.left, Style.FAINT)
        outer.fill_row(2, y, glyphs.across[Line.SKIPPED], track, Style.FAINT)
        outer.put(2 + track, y, glyphs.right, Style.FAINT)
        total = self.layout.width + 2  # with a column for brackets on each side
        first = self._first_column + 1
        start = first * track // total
        end = ((first + self.canvas.width) * track + total - 1) // total
        outer.fill_row(2 + start, y, glyphs.across[Line.PATH], end - start)
