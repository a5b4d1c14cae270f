"""The whole tree with a card for each node, where a window has the room."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from tutor.core.frame import Frame, Status
from tutor.core.steps import ONE_STEP_CALL_EVENTS
from tutor.core.tree import ROOT
from tutor.render.panel_lookup import call_stack, call_variables
from tutor.render.terminal import labels, layout, numerals
from tutor.render.terminal.boxes import outline
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, measure, width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.history import history
from tutor.render.terminal.layout import Layout, Spacing
from tutor.render.terminal.painter import VARIABLE_INKS, Painter, seat_ink
from tutor.render.terminal.plan import Plan, plan_for

_SPACINGS = [Spacing(gap, gap + gap // 3 + 1, 0) for gap in (30, 24, 19, 15, 12, 9, 7, 5, 3, 2, 1)]
_SPACINGS += [Spacing(1, 1, 0), Spacing(0, 1, 0)]
_MOST_EDGE_ROWS = 6


class Size(Enum):
    POSTER = "large numerals, with α and β under them"
    CARD = "a row for each variable, with its history"
    BOX = "one row"


class Cards(NamedTuple):
    size: Size
    layout: Layout
    widths: list[int]
    inner_rows: int  # of a card, with its border
    leaf_rows: int
    edge_rows: int


def _least_widths(plan: Plan, size: Size, variables: int) -> list[int]:
    tree, widths, (blank, count) = plan.tree, [], plan.blanks
    digits = max(plan.digits, len(plan.glyphs.text("-∞")) if variables > 1 else 1)
    window = count * (blank + 2) - 1 if blank else (variables - 1) * (digits + 3) - 1
    for node in range(len(tree)):
        name = width_of(plan.glyphs.text(labels.short_name(tree, node)))
        if tree.is_leaf(node):
            inside = max(name, plan.digits * (numerals.WIDEST if size is Size.POSTER else 1) + 2)
            inside = max(inside, plan.widths[node] if node in tree.extras else 0)
        elif size is Size.POSTER:
            inside = max(name + 5, window + 1, plan.digits * numerals.WIDEST + 4)
        elif size is Size.CARD:
            inside = max(name + 5, plan.widths[node] + 2, 2 * digits + 6)
        else:
            inside = max(name + 5, plan.widths[node] + 2, window)
        widths.append(max(inside + 2, plan.widths[node]) | 1)
    return widths


@lru_cache(maxsize=8)
def _fitting(plan: Plan, sizes: tuple[Size, ...], variables: int, height: int) -> Cards | None:
    tree = plan.tree
    for size in sizes:
        leaf = 2 + (numerals.ROWS if size is Size.POSTER else 1)
        rows = {Size.POSTER: leaf + (variables > 1), Size.CARD: 2 + variables, Size.BOX: 3}[size]
        edge_rows = min((height - leaf) // tree.height - rows, _MOST_EDGE_ROWS)
        widths = _least_widths(plan, size, variables)
        found = (
            layout.roomiest(plan.move_order, widths, plan.room, _SPACINGS)
            if edge_rows > 0
            else None
        )
        if found is None:
            continue
        for level in plan.levels if size is Size.CARD else ():
            if not any(map(tree.is_leaf, level)):  # spare columns go to longer histories
                spare = (plan.room - found.width) // 2
                edge = min(found.xs[level[0]], found.width - 1 - found.xs[level[-1]]) + spare
                room = min(layout.elbow_room(found, level, tree, plan.room) - 3, 2 * edge - 1)
                for node in level:
                    widths[node] = max(widths[node], min(room, 3 * plan.digits + 15) | 1)
        return Cards(size, found, widths, rows, leaf, edge_rows)
    return None


def draw_cards(canvas: Canvas, frame: Frame, marks: Highlights) -> bool:
    """Draw the largest cards with which the whole tree fits, if any do."""
    plan = plan_for(frame, canvas.width, canvas.glyphs, marks.paper)
    sizes: tuple[Size, ...] = (Size.BOX,) if marks.paper else (Size.CARD, Size.BOX)
    if marks.is_poster and not (canvas.glyphs.is_ascii or plan.has_long_labels or plan.tree.extras):
        sizes = Size.POSTER, *sizes
    if plan.is_wide or not plan.tree.height:
        return False
    if cards := _fitting(plan, sizes, len(call_variables(frame.presenter)), canvas.height):
        _CardView(canvas, frame, marks, plan, cards).draw()
    return cards is not None


class _CardView:
    def __init__(
        self, canvas: Canvas, frame: Frame, marks: Highlights, plan: Plan, cards: Cards
    ) -> None:
        self.canvas, self.frame, self.plan, self.cards = canvas, frame, plan, cards
        self.tree, self.painter = plan.tree, Painter(canvas, frame, marks)
        self.left = plan.gutter + 1 + (plan.room - cards.layout.width) // 2

    def x(self, node: int) -> int:
        return self.left + self.cards.layout.xs[node]

    def draw(self) -> None:
        cards, canvas = self.cards, self.canvas
        pitch = cards.inner_rows + cards.edge_rows
        top = (canvas.height - self.tree.height * pitch - cards.leaf_rows) // 2
        for depth, level in enumerate(self.plan.levels):
            y = top + depth * pitch
            if mover := self.plan.movers[depth]:
                canvas.put(1, y + cards.inner_rows // 2, mover.name, seat_ink(mover.seat))
            if depth == self.frame.move_order.depth_limit and depth < self.tree.height:
                row = y + cards.inner_rows - (cards.edge_rows == 1)
                canvas.repeat(0, row, canvas.glyphs.horizon, canvas.width - 1, Style.FAINT)
                canvas.put(0, row, "limit ", Style.FAINT)
            for node in level:
                self._card(node, y)
        self.painter.write_edge_notes()

    def _card(self, node: int, y: int) -> None:
        canvas, painter, cards = self.canvas, self.painter, self.cards
        is_leaf, x, width = self.tree.is_leaf(node), self.x(node), cards.widths[node]
        box = Box(x - width // 2, y, width, cards.leaf_rows if is_leaf else cards.inner_rows)
        line, ink = self._border(node)
        canvas.clear(box)
        outline(canvas, box, line, ink)
        columns = range(box.x, box.right)
        canvas.targets += [Target(row, columns, node) for row in range(box.y, box.bottom)]
        side = Line.PATH if line is Line.PATH else Line.PLAIN
        if node != ROOT:
            canvas.put(x, y, canvas.glyphs.junction(side, Line.NONE, side, side), ink)
        if is_leaf:
            self._value(box, painter.value(node, parentheses=cards.size is not Size.POSTER))
            name = [(canvas.glyphs.text(labels.short_name(self.tree, node)), Style.FAINT)]
            self._on_border(box, box.bottom - 1, painter.bracketed(node, name) + painter.star(node))
            return
        children = [
            (child, self.x(child)) for child in self.frame.move_order.children_from_left(node)
        ]
        painter.family(node, x, range(box.bottom, box.bottom + cards.edge_rows), children)
        canvas.put(x, box.bottom - 1, canvas.glyphs.junction(Line.NONE, side, side, side), ink)
        self._inside(node, box)

    def _border(self, node: int) -> tuple[Line, Style]:
        painter, status = self.painter, self.painter.status(node)
        if painter.is_marked(node):
            return Line.PATH, Style.STRONG
        if status is Status.PRUNED:
            return Line.SKIPPED, Style.SKIPPED
        if self.frame.shows_result and node in painter.path:
            return Line.PLAIN, Style.CHOSEN
        is_reached = status in (Status.OPEN, Status.FINISHED)
        return Line.PLAIN, Style.PLAIN if is_reached or painter.paper else Style.FAINT

    def _on_border(self, box: Box, y: int, pieces: Pieces) -> None:
        if measure(pieces) + 4 <= box.width:
            pieces = [(" ", Style.PLAIN), *pieces, (" ", Style.PLAIN)]
        self._centred(box, y, pieces)

    def _centred(self, box: Box, y: int, pieces: Pieces) -> None:
        self.canvas.write(box.x + (box.width - measure(pieces) + 1) // 2, y, pieces)

    def _value(self, box: Box, pieces: Pieces) -> None:
        if self.cards.size is not Size.POSTER:
            self._centred(box, box.y + 1, pieces)
            return
        for text, ink in pieces:
            for y, row in enumerate(numerals.large(text), box.y + 1):
                self._centred(box, y, [(row, ink)])

    def _inside(self, node: int, box: Box) -> None:
        painter, size, state = self.painter, self.cards.size, self.frame.state(node)
        window, note = painter.window(node), labels.note(self.frame, node)
        has_rows = (
            size is Size.CARD and state is not None and state.event not in ONE_STEP_CALL_EVENTS
        )
        is_titled = has_rows or (size is Size.BOX and bool(window))
        title = painter.label(node) if is_titled else painter.title(node)
        self._on_border(box, box.y, painter.bracketed(node, title))
        if has_rows:
            self._rows(node, box)
        elif not is_titled:
            self._value(box, painter.value(node))
        if window and not has_rows:
            if measure(window) > box.width - 2:
                window = painter.window(node, is_bare=True)
            x = box.x + (box.width - measure(window) + 1) // 2
            painter.write_window(x, box.bottom - 2, window, node)
        if note and width_of(note) + 2 <= box.width:
            pieces = [(self.canvas.glyphs.text(note), Style.FAINT), *painter.star(node)]
            self._on_border(box, box.bottom - 1, pieces)

    def _rows(self, node: int, box: Box) -> None:
        """A question about a variable hides its history too."""
        painter, glyphs, row = (
            self.painter,
            self.canvas.glyphs,
            call_stack(self.painter.presenter).working(node, False),
        )
        held, marks = painter.presenter.node_view(node).variables, painter.marks
        for y, name in enumerate(sorted(row.variables, key=held.__contains__), box.y + 1):
            ink = VARIABLE_INKS.get(name, Style.PLAIN)
            x = self.canvas.put(box.x + 2, y, glyphs.tight(name), ink) + 1
            if node not in (marks.windowless if name in held else marks.masked):
                self.canvas.write(x, y, history(glyphs, row, name, box.right - 1 - x))
