"""The whole tree, top-down like a textbook figure. One that does not fit scrolls."""

from bisect import bisect_left, bisect_right
from functools import lru_cache

from tutor.drawing import labels
from tutor.drawing.canvas import Canvas, Ink, width_of
from tutor.drawing.glyphs import ASCII, UNICODE, Glyphs, Line
from tutor.drawing.layout import SPACINGS, label_widths, roomiest, tidy
from tutor.drawing.painter import KIND_INKS, Marks, Painter, Panning, Pieces, measure, overlap
from tutor.model.tree import ROOT, Kind, Tree
from tutor.search.frame import Frame, Status
from tutor.search.route import Route
from tutor.search.trace import Trace


class Plan:
    """All about a tree's picture that is the same at every step of a pass."""

    def __init__(self, trace: Trace, route: Route, width: int, is_ascii: bool) -> None:
        tree = trace.tree
        self.levels = [[ROOT]]  # each from the left
        while below := [child for node in self.levels[-1] for child in route.row(node)]:
            self.levels.append(below)
        self.level_names = [labels.level_name(tree, level) for level in self.levels]
        self.gutter = max(3, *map(len, self.level_names)) + 2
        self.widths = label_widths(trace, ASCII if is_ascii else UNICODE)
        # One column on each side is for the brackets of a node at the very edge.
        self.layout = roomiest(route, self.widths, width - self.gutter - 2)
        self.is_wide = self.layout.width > width - self.gutter - 2
        self.leaf_xs = sorted(self.layout.xs[leaf] for leaf in tree.leaves())
        # Where a pruned leaf's value has no room for its parentheses, its name may have.
        self.brackets_names = not self.layout.spacing.brackets and all(
            width_of(labels.short_name(tree, leaf)) < self.widths[leaf] for leaf in tree.leaves()
        )


@lru_cache(maxsize=4)
def plan(trace: Trace, route: Route, width: int, is_ascii: bool) -> Plan:
    return Plan(trace, route, width, is_ascii)


def rows_needed(tree: Tree, pitch: int) -> int:
    """With `pitch` rows to a level, and two for the leaves and their names."""
    return tree.stored().height * pitch + 2


def width_needed(frame: Frame, glyphs: Glyphs) -> int:
    """The narrowest canvas on which the tree does not scroll."""
    narrowest = plan(frame.trace, frame.route, 0, glyphs.is_ascii)
    return tidy(frame.route, narrowest.widths, SPACINGS[-1]).width + narrowest.gutter + 2


def draw_whole(canvas: Canvas, frame: Frame, marks: Marks) -> Panning:
    return _WholeView(canvas, frame, marks).draw()


class _WholeView:
    def __init__(self, canvas: Canvas, frame: Frame, marks: Marks) -> None:
        self.outer, self.frame, self.tree = canvas, frame, frame.tree.stored()
        self.plan = plan(frame.trace, frame.route, canvas.width, canvas.glyphs.is_ascii)
        self.scrolls = self.plan.is_wide or rows_needed(self.tree, 3) - 1 > canvas.height
        height = canvas.height - self.scrolls
        self.canvas = Canvas(canvas.width - self.plan.gutter, height, canvas.glyphs)
        self.painter = Painter(self.canvas, frame, marks)
        self.pitch = 4 if rows_needed(self.tree, 4) <= height else 3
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
        deepest, spare = self.tree.height, height - rows_needed(self.tree, self.pitch)
        if spare >= 0:
            return {depth: spare // 2 + depth * self.pitch for depth in range(deepest + 1)}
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
            if depth == self.frame.route.limit and depth < self.tree.height:
                self._horizon(y + 1)
            self._edges(depth, y)
            self._nodes(depth, y)
            if name := self.plan.level_names[depth]:
                self.outer.put(1, y, name, KIND_INKS[Kind[name]])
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
        self.canvas.repeat(0, y, self.canvas.glyphs.horizon, self.canvas.width - 1, Ink.FAINT)
        self.outer.put(0, y, "limit", Ink.FAINT)

    def _edges(self, depth: int, y: int) -> None:
        if depth == self.tree.height:
            return
        rows = range(y + 1, self.ys.get(depth + 1, y + 3))
        below = self._near(self.plan.levels[depth + 1], 1)
        for parent in dict.fromkeys(self.tree.parents[child] for child in below):
            children = [(child, self.x(child)) for child in self.frame.route.row(parent)]
            self.painter.family(parent, self.x(parent), rows, children)

    def _nodes(self, depth: int, y: int) -> None:
        painter = self.painter
        on_path = [node for node in painter.path if self.tree.depths[node] == depth]
        label_span = window_span = range(0)
        for node in on_path:
            label_span, window_span = self._path_node(node, y)
        nodes = [node for node in self._near(self.plan.levels[depth], 0) if node not in on_path]
        for node in sorted(nodes, key=painter.is_marked):
            pieces = self._label(node)
            start = self.x(node) - measure(pieces) // 2
            is_marked = painter.is_marked(node)
            if is_marked:
                start = painter.span(self.x(node), measure(pieces)).start
            # Part of a number is a wrong number, so a label is drawn whole or not at all.
            if is_marked or self._is_free(range(start, start + measure(pieces)), label_span):
                painter.write(start, y, pieces, node)
                self._detail(node, y + 1, window_span)

    def _is_free(self, span: range, taken: range) -> bool:
        clashes = taken and span.start < taken.stop and taken.start < span.stop
        return span.start >= 0 and span.stop <= self.canvas.width and not clashes

    def _label(self, node: int) -> Pieces:
        painter = self.painter
        has_room = self.plan.layout.spacing.brackets > 0 and not painter.is_marked(node)
        return painter.bracketed(node, painter.label(node, parentheses=has_room))

    def _path_node(self, node: int, y: int) -> tuple[range, range]:
        """Draw a node of the path, at the edge if it is out of sight; return the room it took."""
        painter, glyphs, x = self.painter, self.canvas.glyphs, self.x(node)
        pieces, window = self._label(node), painter.window(node)
        if x < 0:
            pieces = [(glyphs.left, Ink.FAINT), *pieces, (" ", Ink.PLAIN)]
        elif x >= self.canvas.width:
            pieces = [(" ", Ink.PLAIN), *pieces, (glyphs.right, Ink.FAINT)]
        span = painter.span(x, measure(pieces))
        if x not in range(self.canvas.width) and self._covers_a_node(span, node):
            # There it would seem to own that node's edges, so only its arrow is drawn.
            self.canvas.put(
                0 if x < 0 else span.stop - 1,
                y,
                glyphs.left if x < 0 else glyphs.right,
                painter.path_ink,
            )
            return range(0), range(0)
        painter.write(span.start, y, pieces, node)
        if not window:
            self._detail(node, y + 1, range(0))
            return span, range(0)
        below = painter.span(x, width_of(window))
        if node == ROOT and self.ys.get(1) == y + 2:
            fits = span.stop + 2 + len(below) <= self.canvas.width
            self.canvas.put(span.stop + 2 if fits else span.start - 2 - len(below), y, window)
        else:
            self.canvas.put(below.start, y + 1, window)
        return span, below

    def _covers_a_node(self, span: range, node: int) -> bool:
        level = self._near(self.plan.levels[self.tree.depths[node]], 0)
        return any(span.start <= self.x(other) <= span.stop for other in level)

    def _detail(self, node: int, y: int, taken: range) -> None:
        """The small print under a node: a leaf's name, or a static evaluation."""
        if self.tree.is_leaf(node):
            text = self.canvas.glyphs.text(labels.short_name(self.tree, node))
            if self.plan.brackets_names and self.painter.status(node) is Status.PRUNED:
                text = f"({text})"
        else:
            text = self.canvas.glyphs.text(labels.note(self.frame, node))
        if node == ROOT and self.ys.get(1) == y + 1:
            return
        start = self.x(node) - width_of(text) // 2
        span = range(start, start + width_of(text))
        if text and self._is_free(span, range(0)) and not overlap(span, taken):
            self.canvas.put(start, y, text, Ink.FAINT)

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
        outer.put(outer.width - 1 - len(text), y, text, Ink.FAINT)
        if self.plan.is_wide:
            track, total = max(4, outer.width - 48), self.plan.layout.width + 2
            outer.put(1, y, outer.glyphs.left, Ink.FAINT)
            outer.repeat(2, y, outer.glyphs.across[Line.SKIPPED], track, Ink.FAINT)
            outer.put(2 + track, y, outer.glyphs.right, Ink.FAINT)
            start = (self.left + 1) * track // total
            end = -(-(self.left + 1 + self.canvas.width) * track // total)
            outer.repeat(2 + start, y, outer.glyphs.across[Line.PATH], end - start)
