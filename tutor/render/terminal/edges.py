"""The lines from a node to its children, with their moves and their cut marks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.core.frame import Status
from tutor.core.tree import NO_NODE
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import Pieces, Style, Target, measure, width_of
from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.render.terminal.highlights import EDGE
from tutor.render.terminal.painter import NodePainter

_LINE_STYLES = {
    Line.NONE: Style.FAINT,
    Line.PLAIN: Style.FAINT,
    Line.PATH: Style.STRONG,
    Line.BEST: Style.BEST,
    Line.CHOSEN: Style.CHOSEN,
    Line.SKIPPED: Style.SKIPPED,
    Line.NEVER_PLAYED: Style.FAINT,
}
_FAINTEST_FIRST = (
    Line.NONE,
    Line.NEVER_PLAYED,
    Line.SKIPPED,
    Line.PLAIN,
    Line.CHOSEN,
    Line.PATH,
    Line.BEST,
)


class _EdgeNote(NamedTuple):
    """An exam's verdict on an edge, and the place where that edge leaves its bar."""

    pieces: Pieces
    x: int
    y: int


class EdgePainter:
    """Draws edges: a stem from the parent, a bar across, and a drop to each child."""

    def __init__(
        self,
        painter: NodePainter,
        shows_labels: bool = True,
        has_room_beside: bool = False,
        span_of: Callable[[int], range | None] = lambda node: None,
    ) -> None:
        """Set `has_room_beside` if children are so far apart that a move fits beside its drop.

        `span_of` gives the columns, if any, to which the label above a child is confined.
        """
        self._span_of = span_of
        self._painter = painter
        self._canvas = painter.canvas
        self._glyphs = painter.glyphs
        self._frame = painter.frame
        self._exam = painter.exam
        self._shows_labels = shows_labels
        self._has_room_beside = has_room_beside
        self._notes: list[_EdgeNote] = []

    def draw(
        self, parent: int, x: int, rows: range, child_columns: Mapping[int, int], stem_top: int
    ) -> None:
        """Draw the edges from a parent at column x to its children.

        The middle one of `rows` holds the bar. The stem begins at row `stem_top`.
        """
        canvas = self._canvas
        vertical = self._glyphs.down
        best_child = self._best_child(parent)
        drops = {
            column: self._line_to(child, best_child) for child, column in child_columns.items()
        }
        stem = _boldest(drops.values())
        bar_y = rows[len(rows) // 2]
        canvas.fill_column(x, range(stem_top, bar_y), vertical[stem], _LINE_STYLES[stem])
        bar_x, bar = _bar(x, stem, tuple(drops.items()), self._glyphs)
        canvas.write(bar_x, bar_y, bar)
        drop_rows = range(bar_y + 1, rows.stop)
        for child, column in child_columns.items():
            line = drops[column]
            canvas.fill_column(column, drop_rows, vertical[line], _LINE_STYLES[line])
            self._draw_label(child, column, bar_y, rows[-1], line)
            if self._exam:
                columns = range(column - 1, column + 2)
                canvas.targets += [Target(y, columns, child, EDGE) for y in range(bar_y, rows.stop)]
                note = self._exam.edge_notes.get(child)
                if note and 0 <= column < canvas.width:
                    self._notes.append(_EdgeNote(note, column, bar_y))

    def extend_drop(self, child: int, x: int, rows: range) -> None:
        """Continue the line down to a child through these rows."""
        line = self._line_to(child, self._best_child(self._frame.tree.parents[child]))
        self._canvas.fill_column(x, rows, self._glyphs.down[line], _LINE_STYLES[line])

    def write_notes(self) -> None:
        """Write an exam's verdicts on the edges. Call this once all else is drawn.

        Each goes whole into a gap near its edge. If there is no gap, only its sign is written.
        """
        for pieces, x, y in self._notes:
            width = measure(pieces)
            above = self._painter.centred_span(x, width).start, y - 1
            for left, row in ((x + 1, y), above, (x - width, y)):
                if self._is_gap(left, row, width):
                    self._canvas.write(left, row, pieces)
                    break
            else:
                # A label on the bar may be a probability, so the sign goes beside it.
                places = (x + side * distance for distance in range(1, 12) for side in (1, -1))
                left = next((place for place in places if self._is_gap(place, y, 1)), x + 1)
                self._canvas.write(left, y, pieces[:1])

    def _is_gap(self, x: int, y: int, width: int) -> bool:
        """Return whether these cells are on the canvas, and hold only spaces and bars."""
        if not 0 <= y < self._canvas.height:
            return False
        cells = self._canvas.rows[y][max(x, 0) : x + width]
        return len(cells) == width and set(cells) <= set(self._glyphs.across)

    def _best_child(self, parent: int) -> int:
        """Return the child that a finished node chose, unless that would give away an answer."""
        if parent in self._painter.highlights.masked:
            return NO_NODE
        return self._frame.best_child(parent)

    def _line_to(self, child: int, best_child: int) -> Line:
        """Return the kind of line for the edge down to a child."""
        if self._exam and child == self._exam.best:
            return Line.BEST
        if child in self._painter.path:
            return Line.BEST if self._frame.shows_result else Line.PATH
        if child == best_child:
            return Line.CHOSEN
        if labels.is_never_played(self._frame, child):
            return Line.NEVER_PLAYED
        return Line.SKIPPED if self._painter.status(child) is Status.PRUNED else Line.PLAIN

    def _has_cut_mark(self, child: int, line: Line) -> bool:
        if self._exam:
            return child in self._exam.struck
        return line is Line.SKIPPED and labels.is_cut_off(self._frame, child)

    def _label_text(self, child: int, x: int) -> str:
        """Return the label of the edge down to column x, or its probability if room is short."""
        if not self._shows_labels:
            return ""
        tree = self._painter.given_tree
        text = self._glyphs.text(labels.full_edge_text(tree, child, self._painter.view(child)))
        span = self._span_of(child)
        if text and span:
            width = width_of(text)
            start = x - width // 2
            if start < span.start or start + width > span.stop:
                return labels.probability_text(tree, child)
        return text

    def _draw_label(self, child: int, x: int, bar_y: int, y: int, line: Line) -> None:
        """Write a child's move on row y, if all of it fits, and its cut mark on the bar."""
        canvas = self._canvas
        text = self._label_text(child, x)
        has_cut_mark = self._has_cut_mark(child, line)
        if not text:
            if has_cut_mark:
                canvas.put(x, bar_y, self._glyphs.cut, Style.CUT)
            return
        is_on_bar = y == bar_y
        if is_on_bar and text.startswith("-("):  # or its minus would pass for part of the bar
            text = f" {text} "
        pieces = [(text, Style.PLAIN if line is Line.PLAIN else _LINE_STYLES[line])]
        is_beside = is_on_bar and self._has_room_beside and x + measure(pieces) < canvas.width
        start = x + 1 if is_beside else x - measure(pieces) // 2
        if has_cut_mark and is_on_bar and not is_beside:
            pieces.insert(0, (self._glyphs.cut, Style.CUT))
            start -= 1
        elif has_cut_mark:
            canvas.put(x, bar_y, self._glyphs.cut, Style.CUT)
        if start >= 0 and start + measure(pieces) <= canvas.width:
            canvas.write(start, y, pieces)


def _boldest(lines: Iterable[Line]) -> Line:
    return max(lines, key=_FAINTEST_FIRST.index)


@lru_cache(maxsize=1024)  # few bars change from one picture to the next
def _bar(
    stem_x: int, stem: Line, drops: Sequence[tuple[int, Line]], glyphs: Glyphs
) -> tuple[int, Pieces]:
    """Return the first column and the text of the bar that joins a stem to its drops.

    Each drop is a column and a kind of line.
    """
    drop_at = dict(drops)
    joints = sorted({stem_x, *drop_at})
    # Segment i lies to the left of joint i. It serves every child beyond it, as seen from the
    # stem, and is drawn as the boldest of their lines.
    segments = [Line.NONE] * (len(joints) + 1)
    stem_index = joints.index(stem_x)
    for index in range(stem_index):
        segments[index + 1] = _boldest([segments[index], drop_at[joints[index]]])
    for index in range(len(joints) - 1, stem_index, -1):
        segments[index] = _boldest([segments[index + 1], drop_at[joints[index]]])
    pieces = []
    for index, x in enumerate(joints):
        up = stem if x == stem_x else Line.NONE
        right = segments[index + 1]
        arms = up, drop_at.get(x, Line.NONE), segments[index], right
        pieces.append((glyphs.junction(*arms), _LINE_STYLES[_boldest(arms)]))
        if right:
            length = joints[index + 1] - x - 1
            pieces.append((glyphs.across[right] * length, _LINE_STYLES[right]))
    return joints[0], pieces
