"""A tree that its search is growing: as much of it as fits, with the current path always in."""

from collections.abc import Callable, Iterator
from itertools import filterfalse
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.tree import MAX_LEVELS, NO_NODE
from tutor.games.position_tree import PositionTree
from tutor.render.terminal import game_view, labels, layout
from tutor.render.terminal.board import size_needed
from tutor.render.terminal.canvas import Canvas, Pieces, Style, measure, width_of
from tutor.render.terminal.folded import draw_folded
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.layout import Layout, Spacing
from tutor.render.terminal.painter import Painter, Panning, seat_ink
from tutor.system.errors import TutorError

_SPACINGS = [Spacing(gap, gap + (gap > 1), 0) for gap in (14, 8, 5, 3, 2, 1)]
_TALLEST_LEVEL = 6  # rows
_MOST_NODES = 64  # in a figure
Rows = list[Pieces]  # of one node


class _Picture(NamedTuple):
    move_order: MoveOrder
    levels: list[list[int]]
    writing: dict[int, Rows]
    layout: Layout

    @property
    def rows(self) -> list[int]:
        return [max(len(self.writing[node]) for node in level) for level in self.levels]

    def height(self, edge_rows: int) -> int:
        return sum(self.rows) + edge_rows * (len(self.levels) - 1)


def _gutter(frame: Frame) -> int:
    return 8 if frame.tree.has_chance else 5


def panel_rows(frame: Frame, size: tuple[int, int], glyphs: Glyphs, liked: range) -> int:
    """The same at every step."""
    rows = max(liked.start + 2, min(size[1] // 3 + 1, liked[-1] + 2))
    if isinstance(frame.tree, PositionTree) and not side_of(frame, (size[0], size[1] - rows)):
        rows = max(rows, size_needed(frame.tree, glyphs)[2] + 1)
    return min(rows, size[1] - 5)


def side_of(frame: Frame, size: tuple[int, int]) -> int:
    return game_view.side_wanted(frame.tree, size) if isinstance(frame.tree, PositionTree) else 0


def _styles(painter: Painter) -> Iterator[Callable[[int], Rows]]:
    """Ways to write a node, from the widest to the narrowest."""
    tree, presenter, glyphs = painter.tree, painter.presenter, painter.glyphs

    def in_a_row(node: int, named: bool = not tree.is_lazy, shaped: bool = True) -> Rows:
        if tree.is_leaf(node) and not tree.is_lazy:
            name = [(glyphs.text(labels.short_name(tree, node)), Style.FAINT)]
            counts = [(presenter.node_view(node).label, painter.ink(node))]
            return [painter.value(node), counts if presenter.node_view(node).label else name]
        return [
            painter.label(node, named=named)
            if shaped
            else painter.value(node) or painter.title(node, False)
        ]

    def stacked(node: int) -> Rows:
        if tree.is_leaf(node) and not tree.is_lazy:
            return in_a_row(node)
        if not tree.is_lazy:
            return [painter.title(node), painter.value(node)]
        total, slash, visits = presenter.node_view(node).label.partition("/")
        return [[(total, painter.ink(node))], [(slash + visits, painter.ink(node))]]

    yield in_a_row
    if tree.is_lazy:
        yield lambda node: in_a_row(node, shaped=False)
    yield stacked


def _picture(
    painter: Painter, move_order: MoveOrder, levels: list[list[int]], room: tuple[int, int]
) -> _Picture | None:
    tree = painter.tree
    if 2 * len(levels) - 1 > room[1] or max(map(len, levels)) * 2 > room[0]:
        return None
    nodes = [node for level in levels for node in level]
    edges = {node: width_of(painter.glyphs.text(labels.edge_text(tree, node))) for node in nodes}
    longest = max(levels, key=len)
    for style in _styles(painter):
        writing = {node: style(node) for node in longest}
        if sum(1 + max(map(measure, rows)) for rows in writing.values()) > room[0] + 1:
            continue  # a layout costs far more than this
        writing |= {node: style(node) for node in nodes if node not in writing}
        if sum(max(len(writing[node]) for node in level) + 1 for level in levels) > room[1] + 1:
            continue
        widths = {node: max(edges[node] + 1, *map(measure, writing[node])) for node in nodes}
        if found := layout.roomiest(move_order, widths, room[0], _SPACINGS):
            return _Picture(move_order, levels, writing, found)
    return None


def _best_picture(painter: Painter, room: tuple[int, int]) -> _Picture | None:
    """The whole tree; or else fewer and fewer of the families off the path."""
    frame, marks = painter.frame, painter.marks
    kept = [node for node in (marks.selected, marks.asked) if node != NO_NODE]
    ahead, tried = [frame.current, *frame.best_line][-1], []
    if ahead != NO_NODE and 2 * frame.tree.depths[ahead] + 1 > room[1]:  # the path is too tall
        return None
    for most, opened in (
        (room[0] * 3 // 4, ahead),
        (room[0] // 4, ahead),
        (0, ahead),
        (0, NO_NODE),
    ):
        move_order = frame.move_order.abridged(most, kept, opened)
        levels = move_order.levels(room[0] * room[1] // 6)
        if (
            levels
            and levels not in tried
            and (picture := _picture(painter, move_order, levels, room))
        ):
            return picture
        tried.append(levels)
    return None


def _draw(painter: Painter, picture: _Picture, gutter: int) -> None:
    canvas, count = painter.canvas, len(picture.levels)
    left = gutter + 1 + (canvas.width - gutter - 2 - picture.layout.width) // 2
    edge_rows = max(
        1, min((canvas.height - picture.height(0)) // max(count - 1, 3), _TALLEST_LEVEL - 1)
    )
    y = min(1, (canvas.height - picture.height(edge_rows)) // 2)
    for level, rows in zip(picture.levels, picture.rows, strict=True):
        if mover := labels.level_mover(painter.presenter, filterfalse(painter.tree.is_leaf, level)):
            canvas.put(1, y, mover.name, seat_ink(mover.seat))
        for node in sorted(level, key=painter.is_marked):
            x, (first, *rest) = left + picture.layout.xs[node], picture.writing[node]
            if children := picture.move_order.drawn_children(node):
                places = [(child, left + picture.layout.xs[child]) for child in children]
                painter.stem(node, x, range(y + 1, y + rows), children)
                painter.family(node, x, range(y + rows, y + rows + edge_rows), places)
            for row, pieces in enumerate([painter.bracketed(node, first), *rest], y):
                painter.write(x - measure(pieces) // 2, row, pieces, node)
        y += rows + edge_rows


def draw_growing(canvas: Canvas, frame: Frame, marks: Highlights, folded: bool) -> Panning:
    side, panning = side_of(frame, (canvas.width, canvas.height)), Panning()
    left, gutter = Canvas(canvas.width - side, canvas.height, canvas.glyphs), _gutter(frame)
    painter = Painter(left, frame, marks, knows_leaves=True)
    if not folded and (picture := _best_picture(painter, (left.width - gutter - 2, left.height))):
        _draw(painter, picture, gutter)
    else:
        panning = draw_folded(left, frame, marks)
    canvas.paste(left, 0, 0)
    if side:
        game_view.draw_beside(canvas, side, frame, marks)
    return panning


def as_figure(frame: Frame, glyphs: Glyphs) -> Canvas:
    """As wide as it needs to be."""
    gutter, move_order = _gutter(frame), frame.move_order.abridged(_MOST_NODES)
    painter, levels = (
        Painter(Canvas(0, 0, glyphs), frame, Highlights(), knows_leaves=True),
        move_order.levels(layout.MOST_NODES),
    )
    widths = (80 * 2**doublings - gutter - 2 for doublings in range(12) if levels)
    pictures = (
        _picture(painter, move_order, levels or [], (width, 10 * MAX_LEVELS)) for width in widths
    )
    if (picture := next(filter(None, pictures), None)) is None:
        raise TutorError(f"A figure takes a tree of up to {layout.MOST_NODES:,} nodes.")
    canvas = Canvas(max(80, picture.layout.width + gutter + 2), picture.height(2) + 2, glyphs)
    _draw(Painter(canvas, frame, Highlights(), knows_leaves=True), picture, gutter)
    return canvas
