"""The styles that put a border round each node, where the window has room: box, card and poster."""

from __future__ import annotations

from abc import abstractmethod
from functools import lru_cache
from typing import ClassVar, NamedTuple

from tutor.core.frame import Frame, Status
from tutor.core.steps import ONE_STEP_CALL_EVENTS
from tutor.core.tree import ROOT
from tutor.render.terminal import labels, layout
from tutor.render.terminal.boxes import draw_border
from tutor.render.terminal.canvas import SPACE, Box, Canvas, Pieces, Style, measure, width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.layout import Spacing, TreeLayout
from tutor.render.terminal.levels import NodeStyle, PlacedLevel, write_mover
from tutor.render.terminal.painter import REACHED, VARIABLE_STYLES, NodePainter, format_history
from tutor.render.terminal.plan import TreePlan, plan_tree, rule_width
from tutor.render.terminal.styles import numerals

_SPACINGS = [
    *(Spacing(gap, gap + gap // 3 + 1) for gap in (38, 30, 24, 19, 15, 12, 9, 7, 5, 3, 2, 1)),
    Spacing(1, 1),
    Spacing(0, 1),
]
_BORDER = 2  # the rows or the columns that a border takes


class _Sizes(NamedTuple):
    """A tree laid out in one of these styles. The sizes include the borders."""

    layout: TreeLayout
    widths: list[int]  # indexed by node
    inner_rows: int
    leaf_rows: int


def _variable_width(plan: TreePlan, variable_count: int) -> int:
    """Return the width of the widest value that a variable can hold."""
    return max(plan.value_width, len(plan.glyphs.text("-∞")) if variable_count > 1 else 1)


def _window_width(plan: TreePlan, variable_count: int) -> int:
    """Return the width of `α=4 β=∞` at its widest, or of an exam's blanks for it."""
    if plan.blanks.width:
        return plan.blanks.row_width - 1
    return (variable_count - 1) * (_variable_width(plan, variable_count) + 3) - 1


class BorderedStyle(NodeStyle):
    """What the box, card and poster styles share: a border, with the node's name on it."""

    max_edge_rows = 11
    digit_width: ClassVar[int] = 1
    digit_rows: ClassVar[int] = 1
    parenthesizes_pruned_leaves: ClassVar[bool] = True

    def __init__(self, painter: NodePainter, plan: TreePlan, sizes: _Sizes) -> None:
        left = plan.gutter + 1 + (plan.usable_width - sizes.layout.width) // 2
        super().__init__(painter, plan.move_order, plan.levels, sizes.layout, left)
        self._plan = plan
        self._sizes = sizes

    @staticmethod
    @abstractmethod
    def content_width(plan: TreePlan, node: int, variable_count: int) -> int:
        """Return the columns that an inner node needs inside its border."""

    @staticmethod
    @abstractmethod
    def content_rows(variable_count: int) -> int:
        """Return the rows that an inner node needs inside its border."""

    @staticmethod
    def use_spare_columns(plan: TreePlan, sizes: _Sizes) -> None:
        """Widen nodes in `sizes` where the layout has room, if this style has a use for that."""

    @abstractmethod
    def draw_contents(self, node: int, box: Box) -> None:
        """Draw an inner node's title on its border, and its value and variables inside."""

    @classmethod
    def node_width(cls, plan: TreePlan, node: int, variable_count: int) -> int:
        """Return a node's width with its border. It is odd, so that edges meet the middle."""
        name = width_of(plan.glyphs.text(labels.short_name(plan.tree, node)))
        if plan.tree.is_leaf(node):
            inside = max(name, plan.value_width * cls.digit_width + 2)
            if node in plan.tree.extras:
                inside = max(inside, plan.label_widths[node])
            if labels.is_named_after_its_letter(plan.tree, node):  # brackets go round its value
                inside = max(inside, width_of(labels.leaf_text(plan.tree, node)) + 2)
            if note := plan.leaf_notes.get(node):
                caption = f"{labels.drawn_name(plan.tree, node)} {note}".strip()
                inside = max(inside, width_of(plan.glyphs.text(caption)))
        else:
            title = rule_width(plan.tree, node, plan.glyphs) + name
            inside = max(title + 5, cls.content_width(plan, node, variable_count))
        return _round_up_to_odd(max(inside + _BORDER, plan.label_widths[node]))

    def node_rows(self, depth: int) -> int:
        is_deepest = depth == self._plan.tree.height
        return self._sizes.leaf_rows if is_deepest else self._sizes.inner_rows

    def draw_margin(self, level: PlacedLevel) -> None:
        canvas = self.canvas
        write_mover(canvas, level.y + level.node_rows // 2, self._plan.movers[level.depth])
        if level.depth == self.move_order.depth_limit and level.depth < self._plan.tree.height:
            y = level.bottom - 1 if level.edge_rows == 1 else level.bottom
            canvas.fill_row(0, y, canvas.glyphs.horizon, canvas.width - 1, Style.FAINT)
            canvas.put(0, y, "limit ", Style.FAINT)

    def draw_node(self, node: int, level: PlacedLevel) -> None:
        painter = self.painter
        is_leaf = painter.tree.is_leaf(node)
        width = self._sizes.widths[node]
        height = self._sizes.leaf_rows if is_leaf else self._sizes.inner_rows
        box = Box(self.column(node) - width // 2, level.y, width, height)
        self._draw_border(node, box, is_leaf)
        if is_leaf:
            self._draw_leaf(node, box)
            return
        self.draw_contents(node, box)
        note = painter.note(node)
        if note and width_of(note) + _BORDER <= box.width:
            pieces = [(painter.glyphs.text(note), Style.FAINT), *painter.star(node)]
            self._write_on_border(box, box.bottom - 1, pieces)

    def _draw_leaf(self, leaf: int, box: Box) -> None:
        """Draw a leaf's value inside its border, and its name and small print on the border."""
        painter = self.painter
        value = painter.value(leaf, self.parenthesizes_pruned_leaves)
        caption: Pieces = []
        if name := painter.name(leaf):
            caption = painter.add_brackets(leaf, [(name, Style.FAINT)])
        elif painter.is_highlighted(leaf):  # its letter is its name
            value = painter.add_brackets(leaf, painter.value(leaf, with_parentheses=False))
        caption += painter.star(leaf)
        if note := painter.note(leaf) if leaf in self._plan.leaf_notes else "":
            caption.append((painter.glyphs.text(f" {note}" if name else note), Style.PLAIN))
        self.draw_value(box, value)
        if caption:
            self._write_on_border(box, box.bottom - 1, caption)

    def _draw_border(self, node: int, box: Box, is_leaf: bool) -> None:
        """Draw a node's empty border, joined to the edges above and below it."""
        canvas = self.canvas
        line, style = self._border_look(node)
        canvas.clear(box)
        draw_border(canvas, box, line, style)
        canvas.add_target(box, node)
        x = self.column(node)
        arm = Line.PATH if line is Line.PATH else Line.PLAIN
        if node != ROOT:
            canvas.put(x, box.y, canvas.glyphs.junction(arm, Line.NONE, arm, arm), style)
        if not is_leaf:
            canvas.put(x, box.bottom - 1, canvas.glyphs.junction(Line.NONE, arm, arm, arm), style)

    def _border_look(self, node: int) -> tuple[Line, Style]:
        """Return the kind of line and the style for a node's border."""
        painter = self.painter
        status = painter.status(node)
        if painter.is_highlighted(node):
            return Line.PATH, Style.STRONG
        if status is Status.PRUNED:
            return Line.SKIPPED, Style.SKIPPED
        if self.frame.shows_result and node in painter.path:
            return Line.PLAIN, Style.CHOSEN
        return Line.PLAIN, Style.PLAIN if status in REACHED or painter.exam else Style.FAINT

    def draw_title(self, node: int, box: Box, title: Pieces) -> None:
        """Write a title on a node's top border, in brackets if the node is highlighted."""
        self._write_on_border(box, box.y, self.painter.add_brackets(node, title))

    def draw_value(self, box: Box, value: Pieces) -> None:
        """Write a value at the top of the space inside a border."""
        self.canvas.write(_centred_x(box, value), box.y + 1, value)

    def draw_window(self, node: int, box: Box, window: Pieces) -> None:
        """Write α and β on the last row inside a border, without their names if room is short."""
        if not window:
            return
        if measure(window) > box.width - _BORDER:
            window = self.painter.window(node, with_names=False)
        self.painter.write_window(_centred_x(box, window), box.bottom - 2, window, node)

    def draw_value_and_window(self, node: int, box: Box) -> None:
        """Draw an inner node with its name on the border, and its value and α and β inside."""
        self.draw_title(node, box, self.painter.title(node))
        self.draw_value(box, self.painter.value(node))
        self.draw_window(node, box, self.painter.window(node))

    def _write_on_border(self, box: Box, y: int, pieces: Pieces) -> None:
        if measure(pieces) + 2 + _BORDER <= box.width:
            pieces = [SPACE, *pieces, SPACE]
        self.canvas.write(_centred_x(box, pieces), y, pieces)


class BoxStyle(BorderedStyle):
    """Draws a node with one row inside its border: its α and β, or else its value."""

    @staticmethod
    def content_width(plan: TreePlan, node: int, variable_count: int) -> int:
        return max(plan.label_widths[node] + 2, _window_width(plan, variable_count))

    @staticmethod
    def content_rows(variable_count: int) -> int:
        return 1

    def draw_contents(self, node: int, box: Box) -> None:
        if window := self.painter.window(node):
            self.draw_title(node, box, self.painter.label(node))
            self.draw_window(node, box, window)
        else:
            self.draw_title(node, box, self.painter.title(node))
            self.draw_value(box, self.painter.value(node))


class CardStyle(BorderedStyle):
    """Draws a node with a row for each of its variables, showing the values that it has had."""

    @staticmethod
    def content_width(plan: TreePlan, node: int, variable_count: int) -> int:
        return max(plan.label_widths[node] + 2, 2 * _variable_width(plan, variable_count) + 6)

    @staticmethod
    def content_rows(variable_count: int) -> int:
        return variable_count

    @staticmethod
    def use_spare_columns(plan: TreePlan, sizes: _Sizes) -> None:
        """Widen the cards of each level that has no leaves, so that they hold longer histories."""
        xs = sizes.layout.xs
        margin = (plan.usable_width - sizes.layout.width) // 2
        for level in plan.levels:
            if any(map(plan.tree.is_leaf, level)):
                continue
            to_side = min(xs[level[0]], sizes.layout.width - 1 - xs[level[-1]]) + margin
            apart = layout.least_inner_distance(sizes.layout, level, plan.tree, plan.usable_width)
            width = _round_up_to_odd(min(apart - 3, 2 * to_side - 1, 3 * plan.value_width + 15))
            for node in level:
                sizes.widths[node] = max(sizes.widths[node], width)

    def draw_contents(self, node: int, box: Box) -> None:
        painter = self.painter
        state = self.frame.state(node)
        if painter.call_stack is None or state is None or state.event in ONE_STEP_CALL_EVENTS:
            self.draw_value_and_window(node, box)
            return
        self.draw_title(node, box, painter.label(node))
        working = painter.call_stack.working(node, False)
        window_names = painter.view(node).variables
        value_first = sorted(working.variables, key=lambda name: name in window_names)
        for y, name in enumerate(value_first, box.y + 1):
            style = VARIABLE_STYLES.get(name, Style.PLAIN)
            x = self.canvas.put(box.x + 2, y, painter.glyphs.tight(name), style) + 1
            # A question about a variable hides its history too.
            highlights = painter.highlights
            if node not in (highlights.windowless if name in window_names else highlights.masked):
                history = format_history(painter.glyphs, working, name, box.right - 1 - x)
                self.canvas.write(x, y, history)


class PosterStyle(BorderedStyle):
    """Draws a node's value in large numerals, for the back of a room, with α and β under it."""

    digit_width = numerals.DIGIT_WIDTH
    digit_rows = numerals.DIGIT_ROWS
    parenthesizes_pruned_leaves = False

    @staticmethod
    def content_width(plan: TreePlan, node: int, variable_count: int) -> int:
        value_width = plan.value_width * numerals.DIGIT_WIDTH + 4
        return max(_window_width(plan, variable_count) + 1, value_width)

    @staticmethod
    def content_rows(variable_count: int) -> int:
        return numerals.DIGIT_ROWS + (1 if variable_count > 1 else 0)

    def draw_contents(self, node: int, box: Box) -> None:
        self.draw_value_and_window(node, box)

    def draw_value(self, box: Box, value: Pieces) -> None:
        for text, style in value:
            for y, row in enumerate(numerals.enlarge(text), box.y + 1):
                pieces = [(row, style)]
                self.canvas.write(_centred_x(box, pieces), y, pieces)


def _round_up_to_odd(number: int) -> int:
    return number | 1


def _centred_x(box: Box, pieces: Pieces) -> int:
    """Return the column at which text must begin to be in the middle of a box."""
    return box.x + (box.width - measure(pieces) + 1) // 2


@lru_cache(maxsize=24)
def _fit_sizes(
    style: type[BorderedStyle], plan: TreePlan, variable_count: int, height: int
) -> _Sizes | None:
    """Lay out the whole tree in a style, or return None if it does not fit."""
    tree = plan.tree
    leaf_rows = style.digit_rows + _BORDER
    inner_rows = style.content_rows(variable_count) + _BORDER
    if tree.height * (inner_rows + style.min_edge_rows) + leaf_rows > height:
        return None
    widths = [style.node_width(plan, node, variable_count) for node in range(len(tree))]
    tree_layout = layout.roomiest_layout(plan.move_order, widths, plan.usable_width, _SPACINGS)
    if tree_layout is None:
        return None
    sizes = _Sizes(tree_layout, widths, inner_rows, leaf_rows)
    style.use_spare_columns(plan, sizes)
    return sizes


def fit_bordered_style(canvas: Canvas, frame: Frame, highlights: Highlights) -> NodeStyle | None:
    """Return the largest of poster, card and box in which the whole tree fits, or None."""
    plan = plan_tree(frame, canvas.width, canvas.glyphs, highlights.exam)
    if plan.is_too_wide or plan.spans or not plan.tree.height:
        return None
    styles: list[type[BorderedStyle]] = []
    has_only_numbers = not (plan.has_long_labels or plan.tree.extras)
    if highlights.is_poster and has_only_numbers and not canvas.glyphs.is_ascii:
        styles.append(PosterStyle)
    painter = NodePainter(canvas, frame, highlights)
    variable_count = len(painter.call_stack.variables) if painter.call_stack else 0
    if variable_count and not highlights.exam:
        styles.append(CardStyle)
    styles.append(BoxStyle)
    for style in styles:
        if sizes := _fit_sizes(style, plan, variable_count, canvas.height):
            return style(painter, plan, sizes)
    return None
