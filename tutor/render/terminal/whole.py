"""The whole tree, top-down like a textbook figure. One that does not fit scrolls."""

from bisect import bisect_left, bisect_right

from tutor.core.frame import Frame, Status
from tutor.core.tree import ROOT
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import Canvas, Pieces, Style, measure, width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.painter import Painter, Panning, overlap, seat_ink
from tutor.render.terminal.plan import plan_for

_TALLEST_LEVEL = 9  # rows


def draw_whole(canvas: Canvas, frame: Frame, marks: Highlights) -> Panning:
    return _WholeView(canvas, frame, marks).draw()


class _WholeView:
    def __init__(self, canvas: Canvas, frame: Frame, marks: Highlights) -> None:
        self.outer, self.frame, self.tree = canvas, frame, frame.tree.stored()
        self.plan = plan_for(frame, canvas.width, canvas.glyphs, marks.paper)
        self.scrolls = self.plan.is_wide or self.plan.rows_needed(3) - 1 > canvas.height
        height = canvas.height - self.scrolls
        self.canvas = Canvas(canvas.width - self.plan.gutter, height, canvas.glyphs)
        self.painter = Painter(self.canvas, frame, marks)
        stretched = (height - self.plan.leaf_rows) // max(self.tree.height, 1)
        self.pitch = max(3, min(stretched, _TALLEST_LEVEL))
        self.left, self.ys = self._left_column(0), self._level_rows(height, 0)
        self._unpanned = self.left, min(self.ys)
        if any(marks.pan):
            self.left, self.ys = (
                self._left_column(marks.pan[0]),
                self._level_rows(height, marks.pan[1]),
            )

    def _left_column(self, pan: int) -> int:
        """It depends on the step alone, and moves half a screen at a time, so seldom."""
        room, total = self.canvas.width, self.plan.layout.width
        if not self.plan.is_wide:
            return (total - room) // 2
        stride = room // 2
        wanted = round((self.plan.layout.xs[self.painter.focus] - room // 2) / stride) * stride
        last = total + 1 - room
        return max(-1, min(max(-1, min(wanted, last)) + pan, last))

    def _level_rows(self, height: int, pan: int) -> dict[int, int]:
        """The row of each level in sight."""
        deepest, spare = self.tree.height, height - self.plan.rows_needed(self.pitch)
        if spare >= 0:
            return {depth: spare // 2 + depth * self.pitch for depth in range(deepest + 1)}
        height = max(height - self.plan.leaf_rows + 2, 2)
        shown = (height - 2) // 3 + 1
        focus = self.tree.depths[self.painter.focus]
        from_root = min(deepest + 1, height // 3 + 1)
        top = 0
        if min(focus + 1, deepest) >= from_root:
            top = min(focus + (shown > 1) - shown + 1, deepest + 1 - shown)
        top = max(0, min(top + pan, deepest + 1 - shown)) if from_root <= deepest else 0
        if top == 0:  # the root's window goes beside it, to save a row
            return {depth: max(0, depth * 3 - 1) for depth in range(from_root)}
        return {top + row: row * 3 for row in range(shown)}

    def x(self, node: int) -> int:
        return self.plan.layout.xs[node] - self.left

    def _near(self, level: list[int], margin: int) -> list[int]:
        """A level's nodes in the view, with `margin` more on each side."""
        x = self.plan.layout.xs.__getitem__
        first = bisect_left(level, self.left, key=x)
        last = bisect_right(level, self.left + self.canvas.width - 1, key=x)
        return level[max(0, first - margin) : last + margin]

    def draw(self) -> Panning:
        for depth, y in self.ys.items():
            if depth == self.frame.move_order.depth_limit and depth < self.tree.height:
                self._horizon(y + 1)
            self._edges(depth, y)
            self._nodes(depth, y)
            if mover := self.plan.movers[depth]:
                self.outer.put(1, y, mover.name, seat_ink(mover.seat))
        self.painter.write_edge_notes()
        self.outer.paste(self.canvas, self.plan.gutter, 0)
        if self.scrolls:
            self._whereabouts()
        left, top = self._unpanned
        return Panning(
            (self.left - left, min(self.ys) - top),
            self.plan.is_wide,
            len(self.ys) <= self.tree.height,
        )

    def _horizon(self, y: int) -> None:
        self.canvas.repeat(0, y, self.canvas.glyphs.horizon, self.canvas.width - 1, Style.FAINT)
        self.outer.put(0, y, "limit", Style.FAINT)

    def _edges(self, depth: int, y: int) -> None:
        if depth == self.tree.height:
            return
        rows = range(y + 1, self.ys.get(depth + 1, y + 3))
        below = self._near(self.plan.levels[depth + 1], 1)
        for parent in dict.fromkeys(self.tree.parents[child] for child in below):
            children = [
                (child, self.x(child)) for child in self.frame.move_order.children_from_left(parent)
            ]
            self.painter.family(parent, self.x(parent), rows, children)
            for child, x in children:
                if child in self.plan.layout.lowered:
                    line = self.painter.line_to(child, self.painter.chosen(parent))
                    stroke, ink = self.canvas.glyphs.down[line], self.painter.line_ink(line)
                    self.canvas.column(x, range(rows.stop, rows.stop + 2), stroke, ink)

    def _nodes(self, depth: int, y: int) -> None:
        painter = self.painter
        on_path = [node for node in painter.path if self.tree.depths[node] == depth]
        label_span, drawn = range(0), []
        for node in on_path:
            if label_span := self._path_node(node, y):
                drawn.append(node)
        nodes = [node for node in self._near(self.plan.levels[depth], 0) if node not in on_path]
        for node in sorted(nodes, key=painter.is_marked):
            pieces, row = self._label(node), self._row_of(node, y)
            start = self.x(node) - measure(pieces) // 2
            is_marked = painter.is_marked(node)
            if is_marked:
                start = painter.span(self.x(node), measure(pieces)).start
            # Part of a number is a wrong number, so a label is drawn whole or not at all.
            taken = (
                label_span if all(self._row_of(each, y) == row for each in on_path) else range(0)
            )
            if is_marked or self._is_free(range(start, start + measure(pieces)), taken):
                painter.write(start, row, pieces, node)
                drawn.insert(0 if is_marked else len(drawn), node)
        self._small_print(drawn, depth, y)

    def _row_of(self, node: int, y: int) -> int:
        return y + 2 if node in self.plan.layout.lowered else y

    def _is_free(self, span: range, taken: range) -> bool:
        clashes = taken and span.start < taken.stop and taken.start < span.stop
        return span.start >= 0 and span.stop <= self.canvas.width and not clashes

    def _label(self, node: int) -> Pieces:
        painter = self.painter
        has_room = self.plan.layout.spacing.brackets > 0 and not painter.is_marked(node)
        pieces = painter.label(node, parentheses=has_room)
        if not self.plan.layout.spacing.brackets and self.tree.is_leaf(node):
            if painter.status(node) is Status.PRUNED and not self.plan.brackets_names:
                pieces = [(pieces[0][0], Style.SKIPPED)]
            if self.plan.layout.lowered and painter.is_marked(node):
                # Brackets would cover the lines of its neighbours.
                return [(pieces[0][0], painter.bracketed(node, pieces)[0][1])]
        return painter.bracketed(node, pieces)

    def _path_node(self, node: int, y: int) -> range:
        """Draw a node of the path, at the edge if it is out of sight; return the room it took."""
        painter, glyphs, x = self.painter, self.canvas.glyphs, self.x(node)
        pieces, y = self._label(node), self._row_of(node, y)
        if x < 0:
            pieces = [(glyphs.left, Style.FAINT), *pieces, (" ", Style.PLAIN)]
        elif x >= self.canvas.width:
            pieces = [(" ", Style.PLAIN), *pieces, (glyphs.right, Style.FAINT)]
        span = painter.span(x, measure(pieces))
        if x not in range(self.canvas.width) and self._covers_a_node(span, node):
            # There it would seem to own that node's edges, so only its arrow is drawn.
            self.canvas.put(
                0 if x < 0 else span.stop - 1,
                y,
                glyphs.left if x < 0 else glyphs.right,
                painter.path_ink,
            )
            return range(0)
        painter.write(span.start, y, pieces, node)
        return span

    def _covers_a_node(self, span: range, node: int) -> bool:
        level = self._near(self.plan.levels[self.tree.depths[node]], 0)
        return any(span.start <= self.x(other) <= span.stop for other in level)

    def _small_print(self, nodes: list[int], depth: int, y: int) -> None:
        """Under each node, the first having first call on the room: α and β, or its detail."""
        painter, is_tight = self.painter, self.plan.is_tight[depth]
        taken: list[range] = []
        for node in nodes:
            is_bare, x = is_tight and node != painter.marks.selected, self.x(node)
            window = [] if self.tree.is_leaf(node) else painter.window(node, is_bare)
            if node == ROOT and self.ys.get(1) == y + 2:
                self._beside_the_root(window, y)
            elif not window:
                self._detail(node, self._row_of(node, y) + 1, taken)
            elif not any(overlap(painter.span(x, measure(window)), each) for each in taken):
                taken.append(painter.span(x, measure(window)))
                painter.write_window(taken[-1].start, y + 1, window, node)
                if is_bare and depth != self.frame.move_order.depth_limit:
                    names = ",".join(painter.presenter.node_view(node).variables)
                    self.outer.put(1, y + 1, self.canvas.glyphs.tight(names), Style.FAINT)

    def _beside_the_root(self, window: Pieces, y: int) -> None:
        span = self.painter.span(self.x(ROOT), measure(self._label(ROOT)) + 2)
        fits = span.stop + 1 + measure(window) <= self.canvas.width
        x = span.stop + 1 if fits else span.start - 1 - measure(window)
        if window:
            self.painter.write_window(x, y, window, ROOT)

    def _detail(self, node: int, y: int, taken: list[range]) -> None:
        """A leaf's name, or a static evaluation."""
        if self.tree.is_leaf(node):
            text = self.canvas.glyphs.text(labels.short_name(self.tree, node))
            if self.plan.brackets_names and self.painter.status(node) is Status.PRUNED:
                text = f"({text})"
        else:
            text = self.canvas.glyphs.text(labels.note(self.frame, node))
        if not text:
            return
        start = self.x(node) - width_of(text) // 2
        span = range(start, start + width_of(text))
        if self._is_free(span, range(0)) and not any(overlap(span, t) for t in taken):
            self.painter.write(start, y, [(text, Style.FAINT), *self.painter.star(node)], node)
            if not self.tree.is_leaf(node):
                taken.append(span)

    def _whereabouts(self) -> None:
        """A scroll bar, and which leaves and levels are in sight."""
        outer, xs, y = self.outer, self.plan.leaf_xs, self.outer.height - 1
        facts = []
        if self.plan.is_wide:
            first = bisect_left(xs, self.left) + 1
            last = bisect_right(xs, self.left + self.canvas.width - 1)
            facts.append(f"leaves {first}–{last} of {len(xs)}")
        if len(self.ys) <= self.tree.height:
            facts.append(f"depth {min(self.ys)}–{max(self.ys)} of {self.tree.height}")
        text = outer.glyphs.text(" · ".join(facts))
        outer.put(outer.width - 1 - len(text), y, text, Style.FAINT)
        if self.plan.is_wide:
            track, total = max(4, outer.width - 48), self.plan.layout.width + 2
            outer.put(1, y, outer.glyphs.left, Style.FAINT)
            outer.repeat(2, y, outer.glyphs.across[Line.SKIPPED], track, Style.FAINT)
            outer.put(2 + track, y, outer.glyphs.right, Style.FAINT)
            start = (self.left + 1) * track // total
            end = -(-(self.left + 1 + self.canvas.width) * track // total)
            outer.repeat(2 + start, y, outer.glyphs.across[Line.PATH], end - start)
