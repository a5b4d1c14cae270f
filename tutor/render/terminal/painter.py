"""Puts single nodes and their edges on a canvas. Every view of a tree shares it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.core.frame import UNVISITED, Frame, Status
from tutor.core.tree import CHANCE, MAX, MIN, NO_NODE, ROOT
from tutor.core.values import show
from tutor.render.panel_lookup import call_variables
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import Canvas, Pieces, Style, Target, measure
from tutor.render.terminal.glyphs import Glyphs, Line
from tutor.render.terminal.highlights import EDGE, VALUE, Highlights

KIND_INKS = {MAX: Style.MAX, MIN: Style.MIN, CHANCE: Style.CHANCE}
_SEAT_INKS = {0: (Style.MAX, Style.NEW_MAX), 1: (Style.MIN, Style.NEW_MIN)}
VARIABLE_INKS = {"α": Style.MAX, "β": Style.MIN}
NEW_INKS = {"α": Style.NEW_MAX, "β": Style.NEW_MIN}
_LINE_INKS = {
    Line.PATH: Style.STRONG,
    Line.BEST: Style.BEST,
    Line.CHOSEN: Style.CHOSEN,
    Line.SKIPPED: Style.SKIPPED,
}


def seat_ink(seat: int | None, is_picked: bool = False) -> Style:
    """Other colours have other meanings, so a third player goes by its shape."""
    return _SEAT_INKS.get(-1 if seat is None else seat, (Style.CHANCE, Style.CURRENT))[is_picked]


class Panning(NamedTuple):
    """How a view came out: how much of the wanted pan it took, and which ways it can go."""

    taken: tuple[int, int] = (0, 0)
    is_wide: bool = False
    is_tall: bool = False


class Painter:
    def __init__(
        self,
        canvas: Canvas,
        frame: Frame,
        marks: Highlights,
        has_room_beside: bool = False,
        knows_leaves: bool = False,
    ) -> None:
        """`has_room_beside`: children are so spaced that a move fits beside its junction.
        `knows_leaves`: all of a game's positions have been made."""
        self._has_room_beside, self._knows_leaves = has_room_beside, knows_leaves
        self.canvas, self.frame, self.marks = canvas, frame, marks
        self.tree, self.glyphs = frame.tree, canvas.glyphs
        self.current = frame.current if marks.asked == NO_NODE else marks.asked
        self.path = {*self.tree.lineage(self.current), *frame.best_line}
        self.path_ink = Style.BEST if frame.shows_result else Style.STRONG
        self.presenter, self.paper = frame.presenter, marks.paper
        self._statuses: dict[int, Status] = {}
        self._edge_notes: list[tuple[Pieces, int, int]] = []

    @property
    def focus(self) -> int:
        """The node that the view must keep in sight."""
        choices = self.marks.anchor, self.marks.selected, self.current, ROOT
        return next(node for node in choices if node != NO_NODE)

    def status(self, node: int) -> Status:
        if node not in self._statuses:
            is_struck = self.paper is not None and node in self.paper.skipped
            self._statuses[node] = Status.PRUNED if is_struck else self.frame.status(node)
        return self._statuses[node]

    def is_drawn_as_leaf(self, node: int) -> bool:
        # Asking an unvisited position whether the game is over would generate it.
        if self.tree.is_lazy and not self._knows_leaves and self.frame.state(node) is None:
            return False
        return self.tree.is_leaf(node)

    def ink(self, node: int) -> Style:
        if node in self.path and self.frame.started:
            return self.path_ink
        return Style.FAINT if self.status(node) in UNVISITED else Style.PLAIN

    def title(self, node: int, named: bool = True) -> Pieces:
        """An inner node's shape and name."""
        seat, ink = self.presenter.node_view(node).mover.seat, self.ink(node)
        is_solid = self.status(node) in (Status.OPEN, Status.FINISHED) or self.paper is not None
        shape = self.glyphs.shape(seat, is_solid)
        name = self.glyphs.text(labels.short_name(self.tree, node)) if named else ""
        return [(shape, Style.FAINT if ink is Style.FAINT else seat_ink(seat)), (name, ink)]

    def value(self, node: int, parentheses: bool = True) -> Pieces:
        ink, tight = self.ink(node), self.glyphs.tight
        if self.is_drawn_as_leaf(node):
            own = (
                self.presenter.node_view(node).label
                if self.tree.is_lazy and not call_variables(self.presenter)
                else ""
            )
            text, status = tight(own or labels.leaf_text(self.tree, node)), self.status(node)
            if status is Status.PRUNED:
                return [(f"({text})" if parentheses else text, ink)]
            return self._picking(
                node,
                text,
                Style.STRONG if status is Status.FINISHED and ink is Style.PLAIN else ink,
            )
        if self.paper:
            return self.paper.blanks.get(node, {}).get(VALUE, [])
        text = tight(self.marks.masked.get(node, self.presenter.node_view(node).label))
        return (
            self._picking(node, text, Style.STRONG if ink is Style.PLAIN else ink) if text else []
        )

    def _picking(self, node: int, text: str, ink: Style) -> Pieces:
        """In a tuple, the number that matters stands out."""
        if "," not in text or (seat := self.presenter.node_view(node).highlighted_item) is None:
            return [(text, ink)]
        parts = re.split("([(,)])", text)[1:-1]
        if (at := 2 * seat + 1) >= len(parts):  # too short: the search will say so
            return [(text, ink)]
        return [
            ("".join(parts[:at]), ink),
            (parts[at], seat_ink(seat, True)),
            ("".join(parts[at + 1 :]), ink),
        ]

    def label(self, node: int, parentheses: bool = True, named: bool = True) -> Pieces:
        """A node's writing, without the brackets of the current or the selected node."""
        value = self.value(node, parentheses)
        if self.is_drawn_as_leaf(node):
            return value
        if not value:
            return self.title(node, named)
        gap = "" if value[0][0][:1] in "<>" else " "  # ASCII's >= takes that cell
        return [*self.title(node, named), (gap, Style.PLAIN), *value]

    def star(self, node: int) -> Pieces:
        return [(labels.STAR, Style.STRONG)] if node in self.marks.starred else []

    def is_marked(self, node: int) -> bool:
        return node == self.marks.selected or (node == self.current and not self.frame.shows_result)

    def bracketed(self, node: int, pieces: Pieces) -> Pieces:
        if not self.is_marked(node) or (self.paper and node in self.paper.blanks):
            return pieces
        text = "".join(text for text, _ in pieces)
        if node == self.marks.selected:
            return [(f"{{{text}}}", Style.SELECTED)]
        return [(f"[{text}]", Style.CURRENT)]

    def window(self, node: int, is_bare: bool = False) -> Pieces:
        """`α=4 β=∞`; or bare, `4,∞`."""
        is_open = node in self.frame.stack and not self.frame.shows_result
        if self.paper:
            parts = self.paper.blanks.get(node, {}).items()
            named = [
                [(self.glyphs.tight(f" {name}"), VARIABLE_INKS[name]), *blank]
                for name, blank in parts
                if name != VALUE
            ]
            pieces = [piece for each in named for piece in each]
            return [(pieces[0][0][1:], pieces[0][1]), *pieces[1:]] if pieces else []
        if node in self.marks.windowless or not (is_open or self.marks.keeps_windows):
            return []
        is_current, pieces = is_open and node == self.frame.current, []
        changed = self.presenter.node_view(node).changed_variable if is_current else ""
        for name, value in self.presenter.node_view(node).variables.items():
            text = self.glyphs.tight(show(value) if is_bare else f"{name}={show(value)}")
            ink = (NEW_INKS if name == changed else VARIABLE_INKS)[name]
            pieces += [("," if is_bare else " ", Style.FAINT), (text, ink)]
        return pieces[1:]

    def write(self, x: int, y: int, pieces: Pieces, node: int = NO_NODE) -> int:
        end = self.canvas.write(x, y, pieces)
        if node != NO_NODE:
            self.canvas.targets.append(Target(y, range(x - 1, end + 1), node))
        return end

    def write_window(self, x: int, y: int, pieces: Pieces, node: int) -> None:
        """On an exam's paper, each of its equal parts can be clicked."""
        width = self.write(x, y, pieces, node) - x
        parts = [name for name in self.paper.blanks[node] if name != VALUE] if self.paper else []
        for number, name in enumerate(parts):
            ends = (x + width * each // len(parts) for each in (number, number + 1))
            self.canvas.targets.append(Target(y, range(*ends), node, name))

    def span(self, x: int, width: int) -> range:
        """The columns of something centred on x, moved inwards if it would cross an edge."""
        start = max(0, min(x - width // 2, self.canvas.width - width))
        return range(start, start + width)

    def line_to(self, child: int, chosen: int) -> Line:
        if self.paper and child == self.paper.best:
            return Line.BEST
        if child in self.path:
            return Line.BEST if self.frame.shows_result else Line.PATH
        if child == chosen:
            return Line.CHOSEN
        return Line.SKIPPED if self.status(child) is Status.PRUNED else Line.PLAIN

    def line_ink(self, line: Line) -> Style:
        return _LINE_INKS.get(line, Style.FAINT)

    def is_cut_off(self, node: int) -> bool:
        return node in self.paper.struck if self.paper else labels.is_cut_off(self.frame, node)

    def chosen(self, parent: int) -> int:
        return NO_NODE if parent in self.marks.masked else self.frame.best_child(parent)

    def family(
        self,
        parent: int,
        x: int,
        rows: range,
        children: Sequence[tuple[int, int]],
        has_moves: bool = True,
    ) -> None:
        """The edges from a parent at column x to its children, given with their columns.

        The middle one of `rows` holds the bar, with the stem above it and the drops below.
        """
        chosen, down = self.chosen(parent), self.glyphs.down
        drops = {at: self.line_to(child, chosen) for child, at in children}
        stem, bar = _boldest(list(drops.values())), rows[len(rows) // 2]
        self.canvas.column(x, range(rows.start, bar), down[stem], self.line_ink(stem))
        self._bar(x, bar, stem, drops)
        for child, at in children:
            line = drops[at]
            self.canvas.column(at, range(bar + 1, rows.stop), down[line], self.line_ink(line))
            self._edge_label(child, at, range(bar, rows.stop), line, has_moves)
            if self.paper:
                reach = range(at - 1, at + 2)
                self.canvas.targets += [Target(y, reach, child, EDGE) for y in rows if y >= bar]
                if (note := self.paper.edge_notes.get(child)) and 0 <= at < self.canvas.width:
                    self._edge_notes.append((note, at, bar))

    def stem(self, parent: int, x: int, rows: range, children: Sequence[int]) -> None:
        """More of the line from a parent down to its family."""
        line = _boldest([self.line_to(child, self.chosen(parent)) for child in children])
        self.canvas.column(x, rows, self.glyphs.down[line], self.line_ink(line))

    def write_edge_notes(self) -> None:
        """Once all else is drawn: each whole, in a gap near its edge; or else its mark alone."""
        canvas = self.canvas
        for note, x, y in self._edge_notes:
            width = measure(note)
            places = (x + 1, y), (self.span(x, width).start, y - 1), (x - width, y)
            for left, row in places:
                cells = (
                    canvas.rows[row][max(left, 0) : left + width]
                    if 0 <= row < canvas.height
                    else []
                )
                if len(cells) == width and set(cells) <= set(self.glyphs.across):
                    self.write(left, row, note)
                    break
            else:
                self.write(x + 1, y, note[:1])

    def _bar(self, x: int, y: int, stem: Line, drops: dict[int, Line]) -> None:
        glyphs = self.glyphs
        for start, length, character, line in _bar_runs(x, stem, tuple(drops.items()), glyphs):
            self.canvas.repeat(start, y, character, length, self.line_ink(line))

    def _edge_label(self, child: int, x: int, rows: range, line: Line, has_move: bool) -> None:
        bar, y = rows[0], rows[-1]
        text = (
            self.glyphs.text(labels.on_edge(self.frame, self.presenter, child)) if has_move else ""
        )
        if not text and line is not Line.SKIPPED and not self.paper:
            return
        if text.startswith("-(") and y == bar:  # or its minus would pass for the line
            text = f" {text} "
        pieces = [(text, self.line_ink(line) if line is not Line.PLAIN else Style.PLAIN)]
        is_beside = y == bar and self._has_room_beside and x + measure(pieces) < self.canvas.width
        if (line is Line.SKIPPED or self.paper) and self.is_cut_off(child):
            if text and y == bar and not is_beside:
                pieces.insert(0, (self.glyphs.cut, Style.CUT))
            else:
                self.canvas.put(x, bar, self.glyphs.cut, Style.CUT)
        start = x + 1 if is_beside else x - measure(pieces) // 2
        if text and start >= 0 and start + measure(pieces) <= self.canvas.width:
            self.write(start, y, pieces)


_BOLDNESS = (Line.NONE, Line.SKIPPED, Line.PLAIN, Line.CHOSEN, Line.PATH, Line.BEST)


def _boldest(lines: Sequence[Line]) -> Line:
    return max(lines, key=_BOLDNESS.index)


@lru_cache(maxsize=1024)  # few bars change from one picture to the next
def _bar_runs(
    x: int, stem: Line, columns: tuple[tuple[int, Line], ...], glyphs: Glyphs
) -> Sequence[tuple[int, int, str, Line]]:
    """Return the bar that joins a stem at x to the drops at `columns`.

    Each run is a first column, a length, a character and the kind of line.
    """
    drops = dict(columns)
    stops = sorted({x, *drops})
    # A stretch of the bar serves every child beyond it, and is drawn as the boldest of them.
    stretches = [Line.NONE] * (len(stops) + 1)
    middle = stops.index(x)
    for at in range(middle):
        stretches[at + 1] = _boldest([stretches[at], drops[stops[at]]])
    for at in range(len(stops) - 1, middle, -1):
        stretches[at] = _boldest([stretches[at + 1], drops[stops[at]]])
    runs = []
    for at, stop in enumerate(stops):
        left, right = stretches[at], stretches[at + 1]
        arms = stem if stop == x else Line.NONE, drops.get(stop, Line.NONE), left, right
        runs.append((stop, 1, glyphs.junction(*arms), _boldest(arms)))
        if right:
            runs.append((stop + 1, stops[at + 1] - stop - 1, glyphs.across[right], right))
    return runs


def overlap(one: range, other: range) -> bool:
    """Whether two stretches of writing would touch."""
    return bool(one and other) and one.start <= other.stop and other.start <= one.stop
