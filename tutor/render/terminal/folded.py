"""A tree of any size, folded to one open path and the siblings along it.

The lowest levels are drawn as families: a parent, its edges and its children. Where rows run
short, the levels above take one row each, and above those they are only counted.
"""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tutor.core.frame import Frame, Status
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.games import outcome_text
from tutor.games.position_tree import PositionTree
from tutor.render.terminal import labels
from tutor.render.terminal.board import draw_small_board, small_board_size
from tutor.render.terminal.canvas import (
    SPACE,
    Box,
    Canvas,
    Pieces,
    SavedRow,
    Style,
    measure,
    width_of,
)
from tutor.render.terminal.edges import EdgePainter
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.levels import write_mover
from tutor.render.terminal.painter import NodePainter, Panning, spans_touch
from tutor.system.text import counted

_GUTTER = 5  # the columns on the left for the names of the movers
_WIDE_GUTTER = 8  # for a name such as CHANCE or MEDIAN
_MIN_PITCH = 3  # the rows from a parent to its children, not counting boards
_MAX_PITCH = 7
_MAX_CHILD_WIDTH = 26
_MIN_PAGED_CHILD_WIDTH = 7
_MAX_PAGE = 20  # children
_MORE_MARKER_WIDTH = 5  # for `12▸` at the end of a row of children
_TYPICAL_GAME_DEPTH = 9
_MAX_BOARD_ROWS = 5
_MAX_BOARD_WIDTH = 20
_MIN_WIDTH_FOR_SPACED_BOARDS = 82
_NO_HIGHLIGHTS = Highlights()


class _RowKey(NamedTuple):
    """All that the row of a waiting caller depends on."""

    callee_entry: int  # the step at which the child that it waits for was entered
    width: int
    is_ascii: bool


# For each search, this holds the callers' rows as last drawn, by their row of the screen.
_SAVED_ROWS: WeakKeyDictionary[Trace, dict[int, tuple[_RowKey, SavedRow]]] = WeakKeyDictionary()


def open_path(frame: Frame, highlights: Highlights) -> list[int]:
    """Return the nodes whose children a folded view shows, from the root down."""
    tree = frame.tree
    ends = highlights.opened, highlights.asked, *frame.best_line[-1:], frame.current, ROOT
    path = tree.lineage(next(node for node in ends if node != NO_NODE))
    selected_parent = NO_NODE
    if highlights.selected != NO_NODE:
        selected_parent = tree.parents[highlights.selected]
    if selected_parent != NO_NODE and selected_parent not in path:
        path = tree.lineage(selected_parent)
    last = path[-1]
    if last in (highlights.opened, selected_parent):  # in a growing tree it may be childless
        is_closed = not frame.move_order.children_from_left(last)
    else:
        is_closed = frame.move_order.stops_at(last)
    return path[:-1] if tree.is_leaf(last) or is_closed else path


def draw_folded(canvas: Canvas, frame: Frame, highlights: Highlights) -> Panning:
    """Draw a frame's tree folded, and return how the view is panned."""
    return _FoldedView(canvas, frame, highlights).draw()


class _FoldedView:
    """Draws one frame folded. The tree goes on a canvas of its own, to the right of the gutter."""

    def __init__(self, canvas: Canvas, frame: Frame, highlights: Highlights) -> None:
        self._outer = canvas
        self._frame = frame
        self._tree = frame.tree
        self._highlights = highlights
        self._glyphs = canvas.glyphs
        self._gutter = _WIDE_GUTTER if frame.tree.has_chance or frame.tree.rules else _GUTTER
        self._canvas = Canvas(canvas.width - self._gutter - 1, canvas.height, canvas.glyphs)
        self._painter = NodePainter(self._canvas, frame, highlights)
        self._edges = EdgePainter(self._painter, has_room_beside=True)
        self._has_spaced_boards = self._canvas.width >= _MIN_WIDTH_FOR_SPACED_BOARDS
        self._board_width, self._board_rows = self._board_size()
        self._path = self._path_in_sight(_MIN_PITCH)
        self._pitch = self._choose_pitch()
        self._followed = {*self._path, *frame.best_line, self._painter.current}
        if self._board_rows:
            self._path = self._path_in_sight(_MIN_PITCH + self._board_rows)
        self._panning = Panning()
        self._child_labels: dict[int, Pieces] = {}
        self._small_print: dict[int, list[range]] = {}  # the columns used so far, by row

    def _board_size(self) -> tuple[int, int]:
        """Return the size of a child's board, or zeros unless boards are small and a row fits."""
        if not isinstance(self._tree, PositionTree):
            return 0, 0
        board = self._tree.board(ROOT)
        width, rows = small_board_size(board, self._glyphs, self._has_spaced_boards)
        is_small = rows <= _MAX_BOARD_ROWS and width <= _MAX_BOARD_WIDTH
        return (width, rows) if is_small and rows + 6 <= self._canvas.height else (0, 0)

    def _path_in_sight(self, family_rows: int) -> list[int]:
        """Return the open path, cut short where its end would hide something that matters more."""
        path = open_path(self._frame, self._highlights)
        height = self._canvas.height
        selected = self._highlights.selected
        if selected != NO_NODE:
            if 2 + _MIN_PITCH * len(path) > height:
                return path[: self._tree.depths[selected] + 1]
        elif self._frame.shows_result and self._highlights.opened == NO_NODE:
            return path[: (height - 2) // family_rows]  # the first moves matter most
        return path

    def _choose_pitch(self) -> int:
        """Return the rows from a parent to its children: as many as the deepest path could have."""
        tree = self._tree
        depth = self._frame.settings.depth_limit
        if not depth:
            depth = _TYPICAL_GAME_DEPTH if tree.is_lazy else tree.stored().height
        share = (self._canvas.height - 2) // max(depth, len(self._path), 1) - self._board_rows
        return max(_MIN_PITCH, min(share, _MAX_PITCH))

    def draw(self) -> Panning:
        path = self._path
        board_rows = self._board_rows
        usable_rows = self._canvas.height - 2  # less the top node and the last small print
        # A family takes this many more rows than a level that is drawn in one row.
        family_cost = _MIN_PITCH - 1 + board_rows
        affordable = (usable_rows - len(path) + (1 if board_rows else 0)) // family_cost
        family_count = min(len(path), max(1, affordable))
        ancestors = path[: len(path) - family_count]
        parents = path[len(path) - family_count :]
        spare_rows = usable_rows - (_MIN_PITCH + board_rows) * family_count
        # The whole path is also worth the row of the parent's window, which then goes beside it.
        is_squeezed = bool(ancestors) and len(ancestors) == spare_rows + 2 and not board_rows
        if is_squeezed:
            self._pitch = _MIN_PITCH - 1
            spare_rows += 1
        ancestor_rows = self._place_ancestors(ancestors, spare_rows)
        y = max(ancestor_rows, default=-1) + 1
        if ancestors and not ancestor_rows and spare_rows > 0:
            y = 1  # under the count of the hidden levels
        top = parents[0] if parents else ROOT
        x = self._canvas.width // 2
        spare_rows -= (self._pitch - _MIN_PITCH) * family_count
        if board_rows and not ancestor_rows and spare_rows >= board_rows:
            self._draw_board(top, x, y)
            y += board_rows
        self._draw_sibling_row(top, y, with_window=is_squeezed)
        for parent in parents:
            x = self._draw_family(parent, x, y)
            y += self._pitch + board_rows
        self._draw_ancestors_and_paste(ancestor_rows)
        return self._panning

    # The levels that take one row each

    def _place_ancestors(self, ancestors: list[int], rows: int) -> dict[int, int]:
        """Return the ancestors that fit in `rows`, by their row. Write a count of any others."""
        if len(ancestors) <= rows + 1:  # the whole path is worth the last row's small print
            return dict(enumerate(ancestors))
        if rows <= 0:
            return {}
        hidden = len(ancestors) - (rows - 1)
        self._write_centred(0, [(f"↑ {counted(hidden, 'level')} above", Style.FAINT)])
        return dict(enumerate(ancestors[hidden:], start=1))

    def _draw_ancestors_and_paste(self, ancestor_rows: dict[int, int]) -> None:
        """Draw a row for each ancestor, and copy the whole picture to the outer canvas.

        While a node waits for its child its row cannot change, so such a row is drawn only once.
        """
        saved_rows = _SAVED_ROWS.setdefault(self._frame.trace, {})
        keys = self._row_keys(ancestor_rows)
        unchanged = {y for y, key in keys.items() if y in saved_rows and saved_rows[y][0] == key}
        for y, node in ancestor_rows.items():
            if y not in unchanged:
                self._draw_sibling_row(node, y, with_window=True)
        self._outer.paste(self._canvas, self._gutter, 0)
        for y, key in keys.items():
            if y in unchanged:
                self._outer.restore_row(y, saved_rows[y][1])
            else:
                saved_rows[y] = key, self._outer.save_row(y)

    def _row_keys(self, ancestor_rows: dict[int, int]) -> dict[int, _RowKey]:
        """Return the key of each row that can be saved, which is one that shows a waiting call."""
        frame = self._frame
        if frame.shows_result or frame.move_order.is_growing or self._highlights != _NO_HIGHLIGHTS:
            return {}
        keys = {}
        for y, node in ancestor_rows.items():
            callee_depth = self._tree.depths[node] + 1
            if callee_depth < len(frame.stack):
                callee_entry = frame.entry_index(frame.stack[callee_depth])
                keys[y] = _RowKey(callee_entry, self._outer.width, self._glyphs.is_ascii)
        return keys

    def _draw_sibling_row(self, node: int, y: int, with_window: bool) -> None:
        """Draw a node of the path in the middle of one row, with its siblings to each side."""
        pieces = self._bracketed_label(node)
        if with_window and (window := self._painter.window(node)):
            pieces = [*pieces, ("  ", Style.PLAIN), *window]
        siblings = self._frame.move_order.siblings_from_left(node)
        if len(siblings) > 1:
            bar = (self._glyphs.down[Line.PATH], self._painter.path_style)
            pieces = [bar, SPACE, *pieces, SPACE, bar]
        span = self._write_centred(y, pieces, node)
        index = siblings.index(node)
        self._draw_siblings(siblings[:index][::-1], span.start - 1, y, leftwards=True)
        self._draw_siblings(siblings[index + 1 :], span.stop + 1, y, leftwards=False)
        write_mover(self._outer, y, self._painter.level_mover([node]))

    def _draw_siblings(self, nodes: Sequence[int], x: int, y: int, leftwards: bool) -> None:
        """Draw labels outwards from column x while they fit, and then a count of the rest."""
        for index, node in enumerate(nodes):
            pieces = self._bracketed_label(node)
            if labels.is_cut_off(self._frame, node):
                pieces = [(self._glyphs.cut, Style.CUT), *pieces]
            width = measure(pieces)
            room = x if leftwards else self._canvas.width - x
            kept_for_count = 0 if node == nodes[-1] else len(f"{len(nodes)} more") + 2
            if width + kept_for_count > room:
                count = f"{len(nodes) - index} more"
                if len(count) <= room:
                    self._canvas.put(x - len(count) if leftwards else x, y, count, Style.FAINT)
                return
            self._painter.write(x - width if leftwards else x, y, pieces, node)
            x += -(width + 2) if leftwards else width + 2

    def _write_centred(self, y: int, pieces: Pieces, node: int = NO_NODE) -> range:
        """Write text in the middle of a row, and return its columns."""
        span = self._painter.centred_span(self._canvas.width // 2, measure(pieces))
        self._painter.write(span.start, y, pieces, node)
        return span

    def _bracketed_label(self, node: int) -> Pieces:
        return self._painter.add_brackets(node, self._painter.label(node))

    # The families

    def _draw_family(self, parent: int, x: int, y: int) -> int:
        """Draw the children of a parent at (x, y), and return the column of the one on the path."""
        painter = self._painter
        children = self._frame.move_order.children_from_left(parent)
        page, child_width = self._page_of_children(parent, children)
        margin = _MORE_MARKER_WIDTH if len(page) < len(children) else 0
        span = painter.centred_span(x, len(page) * child_width + 2 * margin)
        first_column = span.start + margin + child_width // 2
        columns = {child: first_column + index * child_width for index, child in enumerate(page)}
        board_y = y + self._pitch
        label_y = board_y + self._board_rows
        self._edges.draw(parent, x, range(y + 1, board_y), columns, stem_top=y + 1)
        if self._pitch >= _MIN_PITCH and (window := painter.window(parent)):
            self._write_small_print(x, y + 1, window)
        for child in sorted(columns, key=painter.is_highlighted):
            self._draw_child(child, columns[child], label_y, child_width)
            if self._board_rows:
                self._draw_board(child, columns[child], board_y)
        before = children.index(page[0])
        self._draw_more_markers(before, len(children) - before - len(page), label_y)
        write_mover(self._outer, label_y, painter.level_mover(page))
        return next((column for child, column in columns.items() if child in self._path), x)

    def _index_in_focus(self, parent: int, children: Sequence[int]) -> int:
        """Return the index of the child that must be in sight."""
        state = self._frame.state(parent)
        latest_child = state.child if state else NO_NODE
        for node in (self._highlights.selected, *self._followed, latest_child):
            if node in children:
                return children.index(node)
        in_search_order = self._frame.move_order.children(parent)
        return children.index(in_search_order[0]) if in_search_order else 0

    def _page_of_children(self, parent: int, children: Sequence[int]) -> tuple[Sequence[int], int]:
        """Return the children round the focus that fit in one row, and the columns for each."""
        width = self._canvas.width
        focus = self._index_in_focus(parent, children)
        near = children[max(0, focus - _MAX_PAGE) : focus + _MAX_PAGE + 1]
        child_width = 3 + max(map(self._child_width, near))
        if len(children) * child_width <= width:
            return children, max(child_width, min(width // len(children), _MAX_CHILD_WIDTH))
        child_width = max(child_width, _MIN_PAGED_CHILD_WIDTH)
        count = min(_MAX_PAGE, max(1, (width - 2 * _MORE_MARKER_WIDTH) // child_width))
        start = focus // count * count
        if not self._panning.is_wide:  # the first row that does not fit takes the pan
            pan_columns, _ = self._highlights.pan
            last_start = max(start, len(children) - count)
            panned = max(0, min(start + round(pan_columns / child_width), last_start))
            self._panning = Panning(taken=((panned - start) * child_width, 0), is_wide=True)
            start = panned
        return children[start : start + count], child_width

    def _child_label(self, node: int) -> Pieces:
        """Return a child's label. In a game it has no name, because the move is on its edge."""
        if node not in self._child_labels:
            tree = self._tree
            has_name = not tree.is_lazy and bool(labels.name_beside_board(tree, node))
            self._child_labels[node] = self._painter.label(node, with_name=has_name)
        return self._child_labels[node]

    def _child_width(self, node: int) -> int:
        """Return the columns that a child needs for its label, its move and its board."""
        return max(
            measure(self._child_label(node)),
            width_of(self._glyphs.text(labels.edge_text(self._tree, node))),
            self._board_width,
            0 if self._tree.is_lazy else len(self._fold_text(node)) - 2,
        )

    def _fold_text(self, node: int) -> str:
        """Return how many nodes are folded under a node, as `14 below`; or else its note.

        In a game it counts those that the search visited.
        """
        if node in self._path or self._painter.is_drawn_as_leaf(node):
            return ""
        count = self._tree.descendant_count(node)
        if count is None and self._painter.status(node) is Status.FINISHED:
            count = self._frame.visited_below(node)
        return f"{count:,} below" if count else self._glyphs.tight(self._painter.note(node))

    def _detail_text(self, node: int) -> str:
        """Return what goes under a child: the size of its fold, a game's result, or its name."""
        tree = self._tree
        if not self._painter.is_drawn_as_leaf(node):
            return self._fold_text(node)
        if isinstance(tree, PositionTree) and tree.result(node) is not None:
            return outcome_text(tree, tree.score(node), True)
        name = self._canvas.fit(labels.name_beside_board(tree, node), 5)
        return f"{name} {self._glyphs.tight(self._painter.note(node))}".strip()

    def _draw_child(self, node: int, x: int, y: int, width: int) -> None:
        """Write a child's label at (x, y), and under it what small print fits in `width`."""
        painter = self._painter
        label = painter.add_brackets(node, self._child_label(node))
        painter.write(painter.centred_span(x, measure(label)).start, y, label, node)
        window = [] if node in self._path else painter.window(node)
        if window and (measure(window) < width - 1 or painter.is_highlighted(node)):
            self._write_small_print(x, y + 1, window)
        elif (detail := self._detail_text(node)) and width_of(detail) < width:
            self._write_small_print(x, y + 1, [(detail, Style.FAINT)])

    def _draw_board(self, node: int, x: int, y: int) -> None:
        """Draw a node's small board, centred on column x."""
        assert isinstance(self._tree, PositionTree)
        box = Box(x - self._board_width // 2, y, self._board_width, self._board_rows)
        is_faded = self._painter.style(node) is Style.FAINT
        board = self._tree.board(node)
        draw_small_board(self._canvas, box, board, self._has_spaced_boards, is_faded)
        self._canvas.add_target(box, node)

    def _write_small_print(self, x: int, y: int, pieces: Pieces) -> None:
        """Write small print centred on x, and erase the whole of any that it would touch."""
        span = self._painter.centred_span(x, measure(pieces))
        used_spans = self._small_print.setdefault(y, [])
        for earlier in used_spans:
            if spans_touch(earlier, span):
                self._canvas.fill_row(earlier.start, y, " ", len(earlier))
        self._canvas.write(span.start, y, pieces)
        used_spans.append(span)

    def _draw_more_markers(self, before: int, after: int, y: int) -> None:
        """Show at the ends of a row how many children are out of sight on each side."""
        if before:
            self._canvas.put(0, y, f"{self._glyphs.left}{before}", Style.FAINT)
        if after:
            text = f"{after}{self._glyphs.right}"
            self._canvas.put(self._canvas.width - len(text), y, text, Style.FAINT)
