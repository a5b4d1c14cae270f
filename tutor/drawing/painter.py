"""Puts single nodes and their edges on a canvas. The whole and the folded view share it."""

from collections.abc import Container, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tutor.drawing import labels
from tutor.drawing.canvas import Canvas, Ink, Target, width_of
from tutor.drawing.glyphs import Line
from tutor.explain.phrases import held
from tutor.model.tree import CHANCE, MAX, MIN, NO_NODE, ROOT
from tutor.search.frame import Frame, Status

KIND_INKS = {MAX: Ink.MAX, MIN: Ink.MIN, CHANCE: Ink.CHANCE}

Pieces = list[tuple[str, Ink]]


class Marks(NamedTuple):
    """What the person at the keyboard adds to a Frame."""

    selected: int = NO_NODE
    opened: int = NO_NODE  # in a folded view, the deepest open node, if not the current one
    masked: Mapping[int, str] = MappingProxyType({})  # shown in place of these nodes' values
    windowless: Container[int] = ()  # nodes whose α and β are not shown
    asked: int = NO_NODE  # the node that a question is about, marked in place of the current one
    pan: tuple[int, int] = (0, 0)  # columns and levels away from where the view would be
    anchor: int = NO_NODE  # the node that the view is placed by, if not the selected or current one


class Panning(NamedTuple):
    """How a view came out: how much of the wanted pan it took, and which ways it can go."""

    taken: tuple[int, int] = (0, 0)
    is_wide: bool = False
    is_tall: bool = False


def measure(pieces: Pieces) -> int:
    return sum(width_of(text) for text, _ in pieces)


class Painter:
    def __init__(
        self, canvas: Canvas, frame: Frame, marks: Marks, has_room_beside: bool = False
    ) -> None:
        """`has_room_beside`: children are so spaced that a move fits beside its junction."""
        self._has_room_beside = has_room_beside
        self.canvas, self.frame, self.marks = canvas, frame, marks
        self.tree, self.glyphs = frame.tree, canvas.glyphs
        self.current = frame.current if marks.asked == NO_NODE else marks.asked
        self.path = {*self.tree.lineage(self.current), *frame.best_line}
        self.path_ink = Ink.BEST if frame.shows_result else Ink.STRONG
        self._words = frame.words
        self._statuses: dict[int, Status] = {}

    @property
    def focus(self) -> int:
        """The node that the view must keep in sight."""
        choices = self.marks.anchor, self.marks.selected, self.current, ROOT
        return next(node for node in choices if node != NO_NODE)

    def status(self, node: int) -> Status:
        if node not in self._statuses:
            self._statuses[node] = self.frame.status(node)
        return self._statuses[node]

    def is_drawn_as_leaf(self, node: int) -> bool:
        # Asking an unvisited position whether the game is over would generate it.
        if self.tree.grows and self.frame.state(node) is None:
            return False
        return self.tree.is_leaf(node)

    def label(self, node: int, parentheses: bool = True, named: bool = True) -> Pieces:
        """A node's writing, without the brackets of the current or the selected node."""
        status, tight = self.status(node), self.glyphs.tight
        is_reached = status in (Status.OPEN, Status.FINISHED)
        ink = Ink.PLAIN if status in (Status.FINISHED, Status.WAITING) else Ink.FAINT
        if node in self.path and self.frame.started:
            ink = self.path_ink
        if self.is_drawn_as_leaf(node):
            text = tight(labels.leaf_text(self.tree, node))
            if status is Status.PRUNED and parentheses:
                text = f"({text})"
            return [(text, Ink.STRONG if is_reached and ink is Ink.PLAIN else ink)]
        kind = self.tree.kinds[node]
        shape = (self.glyphs.reached if is_reached else self.glyphs.unreached)[kind]
        name = self.glyphs.text(labels.short_name(self.tree, node)) if named else ""
        value = tight(self.marks.masked.get(node, labels.claim(self.frame, node)))
        shape_ink = Ink.FAINT if ink is Ink.FAINT else KIND_INKS[kind]
        return [(shape, shape_ink), (f"{name} {value}".rstrip(), ink)]

    def is_marked(self, node: int) -> bool:
        return node == self.marks.selected or (node == self.current and not self.frame.shows_result)

    def bracketed(self, node: int, pieces: Pieces) -> Pieces:
        if not self.is_marked(node):
            return pieces
        text = "".join(text for text, _ in pieces)
        if node == self.marks.selected:
            return [(f"{{{text}}}", Ink.SELECTED)]
        return [(f"[{text}]", Ink.CURRENT)]

    def window(self, node: int) -> str:
        is_hidden = node in self.marks.windowless
        return (
            ""
            if is_hidden
            else self.glyphs.tight(held(self._words.held(node)))
            if node in self.frame.stack
            else ""
        )

    def write(self, x: int, y: int, pieces: Pieces, node: int = NO_NODE) -> int:
        start = x
        for text, ink in pieces:
            x = self.canvas.put(x, y, text, ink)
        if node != NO_NODE:
            self.canvas.targets.append(Target(y, range(start - 1, x + 1), node))
        return x

    def span(self, x: int, width: int) -> range:
        """The columns of something centred on x, moved inwards if it would cross an edge."""
        start = max(0, min(x - width // 2, self.canvas.width - width))
        return range(start, start + width)

    def line_to(self, child: int, chosen: int) -> Line:
        if child in self.path:
            return Line.PATH
        if child == chosen:
            return Line.CHOSEN
        return Line.SKIPPED if self.status(child) in (Status.PRUNED, Status.BEYOND) else Line.PLAIN

    def line_ink(self, line: Line) -> Ink:
        return {Line.PATH: self.path_ink, Line.CHOSEN: Ink.PLAIN}.get(line, Ink.FAINT)

    def family(self, parent: int, x: int, rows: range, children: Sequence[tuple[int, int]]) -> None:
        """The edges from a parent at column x to its children, given with their columns.

        Of `rows`, the first holds the stem, the second the bar, and any third the drops.
        """
        chosen = self.frame.chosen(parent)
        drops = {at: self.line_to(child, chosen) for child, at in children}
        stem = _boldest(list(drops.values()))
        bar = rows[1] if len(rows) > 1 else rows[0]
        if len(rows) > 1:
            self.canvas.put(x, rows[0], self.glyphs.down[stem], self.line_ink(stem))
        self._bar(x, bar, stem, drops)
        for child, at in children:
            if len(rows) > 2:
                self.canvas.put(at, rows[2], self.glyphs.down[drops[at]], self.line_ink(drops[at]))
            self._edge_label(child, at, bar, rows[-1], drops[at])

    def _bar(self, x: int, y: int, stem: Line, drops: dict[int, Line]) -> None:
        stops = sorted({x, *drops})
        # A stretch of the bar serves every child beyond it, and is drawn as the boldest of them.
        stretches = [Line.NONE] * (len(stops) + 1)
        middle = stops.index(x)
        for at in range(middle):
            stretches[at + 1] = _boldest([stretches[at], drops[stops[at]]])
        for at in range(len(stops) - 1, middle, -1):
            stretches[at] = _boldest([stretches[at + 1], drops[stops[at]]])
        for at, stop in enumerate(stops):
            left, right = stretches[at], stretches[at + 1]
            arms = stem if stop == x else Line.NONE, drops.get(stop, Line.NONE), left, right
            if 0 <= stop < self.canvas.width:
                ink = self.line_ink(_boldest(arms))
                self.canvas.repeat(stop, y, self.glyphs.junction(*arms), 1, ink)
            if right:
                length = stops[at + 1] - stop - 1
                self.canvas.repeat(
                    stop + 1, y, self.glyphs.across[right], length, self.line_ink(right)
                )

    def _edge_label(self, child: int, x: int, bar: int, y: int, line: Line) -> None:
        text = self.glyphs.text(labels.edge_text(self.tree, child))
        pieces = [(text, self.line_ink(line) if line is not Line.PLAIN else Ink.PLAIN)]
        is_beside = y == bar and self._has_room_beside and x + measure(pieces) < self.canvas.width
        if line is Line.SKIPPED and labels.is_cut_off(self.frame, child):
            if text and y == bar and not is_beside:
                pieces.insert(0, (self.glyphs.cut, Ink.CUT))
            else:
                self.canvas.put(x, bar, self.glyphs.cut, Ink.CUT)
        start = x + 1 if is_beside else x - measure(pieces) // 2
        if text and start >= 0 and start + measure(pieces) <= self.canvas.width:
            self.write(start, y, pieces)


_BOLDNESS = (Line.NONE, Line.SKIPPED, Line.PLAIN, Line.CHOSEN, Line.PATH)


def _boldest(lines: Sequence[Line]) -> Line:
    return max(lines, key=_BOLDNESS.index)


def overlap(one: range, other: range) -> bool:
    """Whether two stretches of writing would touch."""
    return bool(one and other) and one.start <= other.stop and other.start <= one.stop
