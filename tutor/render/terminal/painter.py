"""The text and the colours of single nodes. Every view of a tree shares them."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from tutor.core.frame import UNVISITED, Frame, Status
from tutor.core.panels import CallStack, CallWorking, find_panel
from tutor.core.presenter import Mover, NodeView
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import show
from tutor.explain.working import history_texts
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import SPACE, Canvas, Pieces, Style, Target, measure
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import VALUE, ExamAnswers, Highlights

VARIABLE_STYLES = {"α": Style.MAX, "β": Style.MIN}
CHANGED_VARIABLE_STYLES = {"α": Style.NEW_MAX, "β": Style.NEW_MIN}
REACHED = (Status.OPEN, Status.FINISHED)
_SEAT_STYLES: dict[int | None, Style] = {0: Style.MAX, 1: Style.MIN}
_HIGHLIGHTED_SEAT_STYLES = {0: Style.NEW_MAX, 1: Style.NEW_MIN}


def seat_style(seat: int | None) -> Style:
    """Return the colour of the player in this seat.

    The other colours have other meanings, so a third player has chance's, and goes by its shape.
    """
    return _SEAT_STYLES.get(seat, Style.CHANCE)


def spans_touch(one: range, other: range) -> bool:
    """Return whether texts in these two ranges of columns would overlap, or have no gap."""
    return bool(one and other) and one.start <= other.stop and other.start <= one.stop


def format_history(
    glyphs: Glyphs, call: CallWorking, variable: str, max_width: int, arrow: str = " → "
) -> Pieces:
    """Return the values that a call's variable has had, as `∞ → 9 → 4`, with the old ones faint.

    To fit `max_width` the earliest values are dropped, but never the last.
    """
    values = history_texts(call.variables[variable])
    if not values:
        return []
    if variable == call.changed:
        style = CHANGED_VARIABLE_STYLES.get(variable, Style.CURRENT)
    else:
        style = VARIABLE_STYLES.get(variable, Style.STRONG)
    latest = (glyphs.text(values[-1]), style)
    earlier = values[-1 - max(max_width, 0) : -1]  # no more than this could ever fit
    for dropped in range(len(earlier) + 1):
        kept = ["…", *earlier[dropped:]] if dropped else earlier
        for separator in (arrow, arrow.strip()):
            text = glyphs.text("".join(value + separator for value in kept))
            pieces = [(text, Style.FAINT), latest]
            if measure(pieces) <= max_width:
                return pieces
    return [latest]


class Panning(NamedTuple):
    """How far a drawn view was panned, and in which directions there is more of the tree."""

    taken: tuple[int, int] = (0, 0)  # the part of the wanted pan that was possible
    is_wide: bool = False
    is_tall: bool = False


class NodePainter:
    """Works out the styled text of the nodes of one frame, and writes it on a canvas."""

    def __init__(
        self, canvas: Canvas, frame: Frame, highlights: Highlights, knows_leaves: bool = False
    ) -> None:
        """Set `knows_leaves` if all the positions of a game that are drawn have been generated."""
        self.canvas = canvas
        self.frame = frame
        self.highlights = highlights
        self.tree = frame.tree
        # The values of leaves and edges are written as this tree has them.
        self.given_tree = frame.tree if highlights.given_tree is None else highlights.given_tree
        self.glyphs = canvas.glyphs
        self.presenter = frame.presenter
        self.exam = highlights.exam
        self.current = frame.current if highlights.asked == NO_NODE else highlights.asked
        self.path = {*self.tree.lineage(self.current), *frame.best_line}
        self.path_style = Style.BEST if frame.shows_result else Style.STRONG
        self._may_generate_leaves = self.tree.is_lazy and not knows_leaves
        self._statuses: dict[int, Status] = {}
        self._views: dict[int, NodeView] = {}

    @cached_property
    def call_stack(self) -> CallStack | None:
        """The calls of the search, or None if it is not a recursive one."""
        return find_panel(self.presenter.panels(), CallStack)

    @property
    def focus(self) -> int:
        """The node that the view must keep in sight."""
        choices = self.highlights.anchor, self.highlights.selected, self.current, ROOT
        return next(node for node in choices if node != NO_NODE)

    def view(self, node: int) -> NodeView:
        """Return what the presenter shows on a node. It is asked only once."""
        if node not in self._views:
            self._views[node] = self.presenter.node_view(node)
        return self._views[node]

    def status(self, node: int) -> Status:
        """Return a node's status, counting as pruned what a learner has cut off in an exam."""
        if node not in self._statuses:
            is_skipped = self.exam is not None and node in self.exam.skipped
            self._statuses[node] = Status.PRUNED if is_skipped else self.frame.status(node)
        return self._statuses[node]

    def is_drawn_as_leaf(self, node: int) -> bool:
        """Return whether a node is a leaf, as far as is known without generating a position."""
        if self._may_generate_leaves and self.frame.state(node) is None:
            return False
        return self.tree.is_leaf(node)

    def is_highlighted(self, node: int) -> bool:
        """Return whether a node is the selected one, or the current one of a running search."""
        if node == self.highlights.selected:
            return True
        return node == self.current and not self.frame.shows_result

    def level_mover(self, nodes: Iterable[int]) -> Mover | None:
        """Return who moves at the inner ones of these nodes, if that is the same at all of them."""
        return labels.common_mover(
            [self.view(node).mover for node in nodes if not self.is_drawn_as_leaf(node)]
        )

    def style(self, node: int) -> Style:
        """Return the style of a node's text: bold on the path, and faint if it is never visited."""
        if node in self.path and self.frame.started:
            return self.path_style
        return Style.FAINT if self.status(node) in UNVISITED else Style.PLAIN

    def name(self, node: int) -> str:
        """Return a node's name as it will be shown. A leaf does not repeat its own letter."""
        return self.glyphs.text(labels.drawn_name(self.tree, node))

    @cached_property
    def _shows_leaf_notes(self) -> bool:
        """Whether leaves have their small print. During a question it might give the answer."""
        is_asking = self.exam is not None or self.highlights.asked != NO_NODE
        return not is_asking and labels.has_leaf_notes(self.given_tree)

    def note(self, node: int) -> str:
        """Return a node's small print, such as `eval 3`, or a leaf's `was 3`."""
        if self.tree.is_leaf(node) and not self._shows_leaf_notes:
            return ""
        return self.view(node).note

    def title(self, node: int, with_name: bool = True) -> Pieces:
        """Return an inner node's shape and its name, after any rule: `▲A` or `median ◆B`."""
        seat = self.view(node).mover.seat
        style = self.style(node)
        is_solid = self.status(node) in REACHED or self.exam is not None
        shape_style = style if style is Style.FAINT else seat_style(seat)
        name = self.name(node) if with_name else ""
        title = [(self.glyphs.shape(seat, is_solid), shape_style), (name, style)]
        if rule := labels.rule_text(self.tree, node):
            return [(self.glyphs.text(f"{rule} "), shape_style), *title]
        return title

    def value(self, node: int, with_parentheses: bool = True) -> Pieces:
        """Return what is known of a node's value. A pruned leaf's may be put in parentheses."""
        if self.is_drawn_as_leaf(node):
            return self._leaf_value(node, with_parentheses)
        if self.exam:
            return self.exam.blanks.get(node, {}).get(VALUE, [])
        text = self.glyphs.tight(self.highlights.masked.get(node, self.view(node).label))
        if not text:
            return []
        style = self.style(node)
        return self._highlight_item(node, text, Style.STRONG if style is Style.PLAIN else style)

    def _leaf_value(self, leaf: int, with_parentheses: bool) -> Pieces:
        shows_counts = self.tree.is_lazy and self.call_stack is None
        counts = self.view(leaf).label if shows_counts else ""
        text = self.glyphs.tight(counts or labels.leaf_text(self.given_tree, leaf))
        if leaf in self.highlights.awaited:
            return [(f"_{text}_" if with_parentheses else text, Style.CURRENT)]
        style = self.style(leaf)
        status = self.status(leaf)
        if status is Status.PRUNED:
            return [(f"({text})" if with_parentheses else text, style)]
        if status is Status.FINISHED and style is Style.PLAIN:
            style = Style.STRONG
        return self._highlight_item(leaf, text, style)

    def _highlight_item(self, node: int, text: str, style: Style) -> Pieces:
        """Return a value as styled text. If it is a tuple, the number that matters stands out."""
        if "," not in text or (seat := self.view(node).highlighted_item) is None:
            return [(text, style)]
        parts = re.split("([(,)])", text)[1:-1]  # the numbers, and the punctuation round them
        index = 2 * seat + 1
        if index >= len(parts):  # the tuple is too short, and the search will say so
            return [(text, style)]
        return [
            ("".join(parts[:index]), style),
            (parts[index], _HIGHLIGHTED_SEAT_STYLES.get(seat, Style.CURRENT)),
            ("".join(parts[index + 1 :]), style),
        ]

    def label(self, node: int, with_parentheses: bool = True, with_name: bool = True) -> Pieces:
        """Return an inner node's shape, name and value on one line; or a leaf's value."""
        value = self.value(node, with_parentheses)
        if self.is_drawn_as_leaf(node):
            return value
        title = self.title(node, with_name)
        if not value:
            return title
        first_text, _ = value[0]
        if first_text.startswith(("<", ">")):  # ASCII's >= takes the cell of the space
            return [*title, *value]
        return [*title, SPACE, *value]

    def label_within(self, node: int, max_width: int) -> Pieces:
        """Return as much of an inner node's label as fits. Its name goes first, and then its shape.

        A value is never cut short: where it has no room, the shape stands alone.
        """
        shape = self.title(node, with_name=False)
        value = self.value(node)
        for pieces in (self.label(node), [*shape, *value], value):
            if pieces and measure(pieces) <= max_width:
                return pieces
        return shape

    def star(self, node: int) -> Pieces:
        """Return a star if a learner's program read this node's value, and otherwise nothing."""
        return [(labels.STAR, Style.STRONG)] if node in self.highlights.starred else []

    def add_brackets(self, node: int, pieces: Pieces) -> Pieces:
        """Return a node's text in { } if it is selected, in [ ] if it is current, or unchanged."""
        if not self.is_highlighted(node) or (self.exam and node in self.exam.blanks):
            return pieces
        text = "".join([text for text, _ in pieces])
        if node == self.highlights.selected:
            return [(f"{{{text}}}", Style.SELECTED)]
        return [(f"[{text}]", Style.CURRENT)]

    def window(self, node: int, with_names: bool = True) -> Pieces:
        """Return a node's variables as `α=4 β=∞`, or without their names as `4,∞`."""
        if self.exam:
            return self._window_blanks(self.exam, node)
        is_open = node in self.frame.stack and not self.frame.shows_result
        if node in self.highlights.windowless or not (is_open or self.highlights.keeps_windows):
            return []
        view = self.view(node)
        separator = (" " if with_names else ",", Style.FAINT)
        pieces = []
        for name, value in view.variables.items():
            text = f"{name}={show(value)}" if with_names else show(value)
            if is_open and name == view.changed_variable:
                style = CHANGED_VARIABLE_STYLES.get(name, Style.CURRENT)
            else:
                style = VARIABLE_STYLES.get(name, Style.PLAIN)
            pieces += [separator, (self.glyphs.tight(text), style)]
        return pieces[1:]

    def _window_blanks(self, exam: ExamAnswers, node: int) -> Pieces:
        """Return an exam's blanks for the variables of a node, each after its name."""
        pieces: Pieces = []
        for name, blank in exam.blanks.get(node, {}).items():
            if name != VALUE:
                text = self.glyphs.tight(f" {name}" if pieces else name)
                pieces += [(text, VARIABLE_STYLES[name]), *blank]
        return pieces

    def write(self, x: int, y: int, pieces: Pieces, node: int = NO_NODE) -> int:
        """Write text that selects `node` when it is clicked, and return the column after it."""
        end = self.canvas.write(x, y, pieces)
        if node != NO_NODE:
            self.canvas.targets.append(Target(y, range(x - 1, end + 1), node))
        return end

    def write_window(self, x: int, y: int, window: Pieces, node: int) -> None:
        """Write a node's variables. In an exam, each variable's blank is a target of its own."""
        width = self.write(x, y, window, node) - x
        if not self.exam:
            return
        names = [name for name in self.exam.blanks[node] if name != VALUE]
        for index, name in enumerate(names):
            start = x + width * index // len(names)
            stop = x + width * (index + 1) // len(names)
            self.canvas.targets.append(Target(y, range(start, stop), node, name))

    def centred_span(self, x: int, width: int) -> range:
        """Return `width` columns centred on x, moved inwards if they would leave the canvas."""
        start = max(0, min(x - width // 2, self.canvas.width - width))
        return range(start, start + width)
