"""A tree of any size, folded to one open path and the siblings along it.

The lowest levels are drawn with their edges. Where rows run short, the levels above take one
row each, and above those they are only counted.
"""

from collections.abc import Sequence
from itertools import filterfalse
from weakref import WeakKeyDictionary

from tutor.core.frame import Frame, Status
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.games import in_a_word
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.board import draw_small, small_size
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style, Target, measure, width_of
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.labels import edge_text, is_cut_off, level_mover, note
from tutor.render.terminal.painter import Painter, Panning, overlap, seat_ink
from tutor.system.text import counted

_GUTTER = 5
_WIDEST_PITCH = 26
_TALLEST_LEVEL = 7  # rows
_TYPICAL_GAME = 9  # plies
_SMALL_BOARD = 5  # rows
_WIDTH_FOR_SPACED = 82  # columns, from which a board has spaces between its cells
_MORE_WIDTH = 5  # for `12▸` at the end of a row of siblings
# By the row of the screen: what it was drawn for, and how it came out.
_CALLER_ROWS: WeakKeyDictionary[Trace, dict[int, tuple[object, Canvas]]] = WeakKeyDictionary()


def open_path(frame: Frame, marks: Highlights) -> list[int]:
    """The nodes whose children are on show, from the root down."""
    tree = frame.tree
    ends = marks.opened, marks.asked, *frame.best_line[-1:], frame.current, ROOT
    path = tree.lineage(next(node for node in ends if node != NO_NODE))
    if marks.selected not in (NO_NODE, ROOT) and tree.parents[marks.selected] not in path:
        path = tree.lineage(tree.parents[marks.selected])
    is_closed = frame.move_order.stops_at(path[-1]) and path[-1] != marks.opened
    holds_selection = marks.selected != NO_NODE and tree.parents[marks.selected] == path[-1]
    return path[:-1] if tree.is_leaf(path[-1]) or (is_closed and not holds_selection) else path


def draw_folded(canvas: Canvas, frame: Frame, marks: Highlights) -> Panning:
    return _FoldedView(canvas, frame, marks).draw()


class _FoldedView:
    def __init__(self, canvas: Canvas, frame: Frame, marks: Highlights) -> None:
        self.outer, self.frame, self.tree = canvas, frame, frame.tree
        self.gutter = _GUTTER + 3 if self.tree.has_chance else _GUTTER
        self.canvas = Canvas(canvas.width - self.gutter - 1, canvas.height, canvas.glyphs)
        self.painter = Painter(self.canvas, frame, marks, has_room_beside=True)
        self.path = open_path(frame, marks)
        if marks.selected != NO_NODE and 2 + 3 * len(self.path) > canvas.height:
            self.path = self.path[: self.tree.depths[marks.selected] + 1]
        if frame.shows_result and (marks.selected, marks.opened) == (NO_NODE, NO_NODE):
            self.path = self.path[: (canvas.height - 2) // 3]  # the first moves matter most
        deepest = frame.settings.depth_limit or (
            _TYPICAL_GAME if self.tree.is_lazy else self.tree.stored().height
        )
        self.board = self._board_size()
        stretched = (canvas.height - 2) // max(deepest, len(self.path), 1) - self.board[1]
        self.pitch = max(3, min(stretched, _TALLEST_LEVEL))
        self.followed = {*self.path, *frame.best_line, self.painter.current}
        self.panning = Panning()
        self._details: dict[int, list[range]] = {}  # the small print so far, by row

    def _board_size(self) -> tuple[int, int]:
        """A game's children have boards if those are small, and one row of them fits."""
        if not isinstance(self.tree, PositionTree):
            return 0, 0
        self.is_spaced = self.canvas.width >= _WIDTH_FOR_SPACED
        width, rows = small_size(self.tree.board(ROOT), self.canvas.glyphs, self.is_spaced)
        is_small = rows <= _SMALL_BOARD and width <= 4 * _SMALL_BOARD
        return (width, rows) if is_small and rows + 6 <= self.canvas.height else (0, 0)

    def draw(self) -> Panning:
        path, height, rows = self.path, self.canvas.height, self.board[1]
        if (
            self.frame.shows_result
            and rows
            and self.painter.marks.selected == self.painter.marks.opened == NO_NODE
        ):
            path = self.path = path[: (height - 2) // (3 + rows)]
        families = min(len(path), max(1, (height - 2 - len(path) + bool(rows)) // (2 + rows)))
        above, drawn = path[: len(path) - families], path[len(path) - families :]
        room, y = height - 2 - (3 + rows) * families, 0
        if len(above) == room + 1:  # the whole path is worth the last row's small print
            room += 1
        if len(above) > room:
            hidden, above = len(above) - max(room - 1, 0), above[len(above) - room + 1 :]
            if room > 0:
                self._centred(0, [(f"↑ {counted(hidden, 'level')} above", Style.FAINT)])
                y = 1
        for node in above:
            self._caller_row(node, y)
            y += 1
        top = drawn[0] if drawn else ROOT
        if rows and not above and room - (self.pitch - 3) * families >= rows:
            self._draw_board(top, self.canvas.width // 2, y)
            y += rows
        x = self._row(top, y, with_window=False)
        for parent in drawn:
            x = self._family(parent, x, y)
            y += self.pitch + rows
        self.outer.paste(self.canvas, self.gutter, 0)
        return self.panning

    def _draw_board(self, node: int, x: int, y: int) -> None:
        assert isinstance(self.tree, PositionTree)
        box, is_faded = (
            Box(x - self.board[0] // 2, y, *self.board),
            self.painter.ink(node) is Style.FAINT,
        )
        draw_small(self.canvas, box, self.tree.board(node), self.is_spaced, is_faded)
        columns = range(box.x, box.right)
        self.canvas.targets += [Target(row, columns, node) for row in range(y, box.bottom)]

    def _centred(self, y: int, pieces: Pieces, node: int = NO_NODE) -> range:
        span = self.painter.span(self.canvas.width // 2, measure(pieces))
        self.painter.write(span.start, y, pieces, node)
        return span

    def _name_level(self, nodes: list[int], y: int) -> None:
        inner = filterfalse(self.painter.is_drawn_as_leaf, nodes)
        if mover := level_mover(self.painter.presenter, inner):
            self.outer.put(1, y, mover.name, seat_ink(mover.seat))

    def _label(self, node: int, named: bool = True) -> Pieces:
        return self.painter.bracketed(node, self.painter.label(node, named=named))

    def _caller_row(self, node: int, y: int) -> None:
        """While a node waits for its child, its row cannot change, so it is drawn once."""
        frame, canvas, depth = self.frame, self.canvas, self.tree.depths[node]
        is_waiting = node in frame.stack[:-1] and not frame.shows_result
        if not is_waiting or self.painter.marks != Highlights() or frame.move_order.is_growing:
            self._row(node, y, with_window=True)
            return
        key = frame.entry_index(frame.stack[depth + 1]), canvas.width, canvas.glyphs.is_ascii
        rows = _CALLER_ROWS.setdefault(frame.trace, {})
        if y in rows and rows[y][0] == key:
            canvas.paste(rows[y][1], 0, y)
            self._name_level([node], y)
        else:
            self._row(node, y, with_window=True)
            rows[y] = key, canvas.row(y)

    def _row(self, node: int, y: int, with_window: bool) -> int:
        """A node of the path in the middle of one row, with its siblings to each side."""
        painter, glyphs = self.painter, self.canvas.glyphs
        pieces = self._label(node)
        if with_window and (window := painter.window(node)):
            pieces += [("  ", Style.PLAIN), *window]
        siblings = self.frame.move_order.siblings_from_left(node)
        if len(siblings) > 1:
            bar = (glyphs.down[2], painter.path_ink)
            pieces = [bar, (" ", Style.PLAIN), *pieces, (" ", Style.PLAIN), bar]
        span = self._centred(y, pieces, node)
        place = siblings.index(node)
        self._flank(siblings[:place][::-1], span.start - 1, y, -1)
        self._flank(siblings[place + 1 :], span.stop + 1, y, 1)
        self._name_level([node], y)
        return self.canvas.width // 2

    def _flank(self, nodes: Sequence[int], edge: int, y: int, direction: int) -> None:
        for number, node in enumerate(nodes):
            pieces = self._label(node)
            if is_cut_off(self.frame, node):
                pieces.insert(0, (self.canvas.glyphs.cut, Style.CUT))
            room = edge if direction < 0 else self.canvas.width - edge
            spare = 0 if node == nodes[-1] else len(f"{len(nodes)} more") + 2
            is_last = measure(pieces) + spare > room
            if is_last:
                pieces, node = [(f"{len(nodes) - number} more", Style.FAINT)], NO_NODE
            if measure(pieces) <= room:
                self.painter.write(
                    edge - measure(pieces) if direction < 0 else edge, y, pieces, node
                )
            if is_last:
                return
            edge += direction * (measure(pieces) + 2)

    def _page(self, parent: int) -> tuple[Sequence[int], int]:
        """The children that fit on a row, which include the one that matters, and their pitch."""
        children, tree = self.frame.move_order.children_from_left(parent), self.tree
        state = self.frame.state(parent)
        wanted = (self.painter.marks.selected, *self.followed, state.child if state else NO_NODE)
        first = self.frame.move_order.children(parent)[:1] or children[:1]
        focus = children.index(next((node for node in wanted if node in children), first[0]))
        near = children[max(0, focus - 20) : focus + 21]
        needed = 3 + max(
            max(
                measure(self.painter.label(node, named=not tree.is_lazy)),
                width_of(self.canvas.glyphs.text(edge_text(tree, node))),
                self.board[0],
                0 if tree.is_lazy else len(self._size(node)) - 2,
            )
            for node in near
        )
        if len(children) * needed <= self.canvas.width:
            return children, max(needed, min(self.canvas.width // len(children), _WIDEST_PITCH))
        count = min(20, max(1, (self.canvas.width - 2 * _MORE_WIDTH) // max(needed, 7)))
        start, pitch = focus // count * count, max(needed, 7)
        if not self.panning.is_wide:  # the first row that does not fit takes the pan
            last = max(start, len(children) - count)
            panned = max(0, min(start + round(self.painter.marks.pan[0] / pitch), last))
            self.panning, start = Panning(((panned - start) * pitch, 0), True), panned
        return children[start : start + count], pitch

    def _size(self, node: int) -> str:
        """A fold's nodes, or for a game those that the search visited; failing that, its note."""
        if node in self.path or self.painter.is_drawn_as_leaf(node):
            return ""
        size = self.tree.descendant_count(node)
        if size is None and self.painter.status(node) is Status.FINISHED:
            size = self.frame.visited_below(node)
        return f"{size:,} below" if size else self.canvas.glyphs.tight(note(self.frame, node))

    def _family(self, parent: int, x: int, y: int) -> int:
        """Draw a node's children; return the column of the one that the path goes through."""
        painter, children = self.painter, self.frame.move_order.children_from_left(parent)
        (shown, pitch), below = self._page(parent), y + self.pitch + self.board[1]
        margin = _MORE_WIDTH if len(shown) < len(children) else 0
        width = len(shown) * pitch
        start = painter.span(x, width + 2 * margin).start + margin + pitch // 2
        columns = {child: start + number * pitch for number, child in enumerate(shown)}
        painter.family(parent, x, range(y + 1, y + self.pitch), list(columns.items()))
        if window := painter.window(parent):
            self._detail(x, y + 1, window)
        for child in sorted(columns, key=painter.is_marked):
            self._child(child, columns[child], below, pitch)
            if self.board[1]:
                self._draw_board(child, columns[child], y + self.pitch)
        before = children.index(shown[0])
        self._more(before, len(children) - before - len(shown), below)
        self._name_level(list(shown), below)
        return next((column for child, column in columns.items() if child in self.path), x)

    def _child(self, node: int, x: int, y: int, room: int) -> None:
        painter = self.painter
        pieces = self._label(node, named=not self.tree.is_lazy)  # a game's name is on the edge
        painter.write(painter.span(x, measure(pieces)).start, y, pieces, node)
        detail = self._size(node)
        if painter.is_drawn_as_leaf(node):
            detail = self.canvas.fit(self.tree.name(node), 5)
            if isinstance(self.tree, PositionTree) and self.tree.result(node) is not None:
                detail = in_a_word(self.tree, self.tree.score(node), is_sure=True)
        window = [] if node in self.path else painter.window(node)
        if window and (measure(window) < room - 1 or painter.is_marked(node)):
            self._detail(x, y + 1, window)
        elif detail and width_of(detail) < room:
            self._detail(x, y + 1, [(detail, Style.FAINT)])

    def _detail(self, x: int, y: int, pieces: Pieces) -> None:
        """Small print, in place of all of any that it would touch."""
        span, row = self.painter.span(x, measure(pieces)), self._details.setdefault(y, [])
        for earlier in row:
            if overlap(earlier, span):
                self.canvas.repeat(earlier.start, y, " ", len(earlier))
        self.canvas.write(span.start, y, pieces)
        row.append(span)

    def _more(self, before: int, after: int, y: int) -> None:
        glyphs = self.canvas.glyphs
        if before:
            self.canvas.put(0, y, f"{glyphs.left}{before}", Style.FAINT)
        if after:
            text = f"{after}{glyphs.right}"
            self.canvas.put(self.canvas.width - len(text), y, text, Style.FAINT)
