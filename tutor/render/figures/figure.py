"""All that a figure shows, and where, in points. Each format only writes this down."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.core.frame import BEFORE_START, Frame, Status
from tutor.core.tree import CHANCE, MAX, MIN, NO_NODE, ROOT, Kind
from tutor.explain import phrases
from tutor.explain.games import in_a_word, short_name
from tutor.games.game import Board
from tutor.games.position_tree import PositionTree
from tutor.render.figures.board_shapes import board_size
from tutor.render.figures.scribbles import Scribble, room_for, scribbles, working_at
from tutor.render.panel_lookup import call_variables
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Line
from tutor.render.terminal.layout import (
    MOST_NODES,
    UNKNOWN_WIDTH,
    Spacing,
    tidy_layout,
    value_width,
)
from tutor.system.text import shorten

RADIUS = 16  # half a node's width and height
LETTER = 8  # the room for one character
LABEL_SHARE = 0.7  # how far down its edge a move is written
_PITCH = 72
_SHAPES = {1: MIN, None: CHANCE}  # by seat
_MARGIN = 14
_CAPTION_LETTERS = 56
MOST_WITH_BOARDS = 250  # nodes
_MOST_GROWN = 40
_MOST_CASES = 12
_CAPTION_PITCH = 18


class Spot(NamedTuple):
    node: int
    parent: int
    x: int
    y: int
    kind: Kind | None  # None for a leaf
    name: str
    value: str
    value_room: int  # the widest that `value` can be at any step
    note: str  # α and β, or a static evaluation
    edge: str
    line: Line  # of the edge from its parent
    is_cut_off: bool
    is_pruned: bool
    is_current: bool
    board: Board | None  # which then stands in place of its shape
    size: tuple[int, int]  # of its shape or its board
    result: str  # `X wins`, where a game is over

    @property
    def holds_its_name(self) -> bool:
        return width_of(self.name) <= 2 and not self.board

    @property
    def right(self) -> int:
        return self.x + self.size[0] // 2

    @property
    def left(self) -> int:
        return self.x - self.size[0] // 2

    @property
    def top(self) -> int:
        return self.y - self.size[1] // 2

    @property
    def bottom(self) -> int:
        return self.y + self.size[1] // 2

    @property
    def score(self) -> str:
        """What goes under the board of a leaf."""
        return f"{self.value}: {self.result}" if self.result else self.value

    @property
    def cut_share(self) -> float:
        """How far down its edge the cut's mark goes: above the move, if there is one."""
        return 0.36 if self.edge else 0.55

    def _along(self, parent: "Spot", share: float) -> tuple[int, int]:
        top, bottom = parent.bottom, self.top
        return round(parent.x + (self.x - parent.x) * share), round(top + (bottom - top) * share)

    def label_place(self, parent: "Spot") -> tuple[int, int]:
        return self._along(parent, LABEL_SHARE)

    def cut_place(self, parent: "Spot") -> tuple[int, int]:
        return self._along(parent, self.cut_share)


class Figure(NamedTuple):
    spots: list[Spot]
    width: int
    height: int
    levels: list[tuple[str, int]]  # who moves, and at what height
    horizon: int | None  # the height of the depth limit
    caption: list[str]
    working: list[Scribble]

    def caption_lines(self) -> list[tuple[int, str]]:
        """Each with its height."""
        top = self.height - _CAPTION_PITCH * len(self.caption)
        return [(top + _CAPTION_PITCH * row, line) for row, line in enumerate(self.caption)]


def caption(frame: Frame) -> list[str]:
    """What is shown, and last under which rules. A blank figure has only what must be given."""
    settings, outcome, cases = frame.settings, frame.trace.outcome, []
    if not frame.started:
        givens = frame.trace.algorithm.question_premises(settings)
        return [" ".join(givens), settings.describe() if givens else ""]
    facts = [f"Step {frame.index + 1} of {len(frame.trace)}"]
    if frame.pass_number:
        facts[0] += f", in pass {frame.pass_number}"
    if frame.is_done and outcome:
        facts = [f"{label} {fact}" for label, fact in frame.trace.report.answer()[:2]]
        cases = [shorten(line, 2 * _CAPTION_LETTERS) for line in frame.trace.report.other_cases()]
    if len(cases) > _MOST_CASES:
        cases[_MOST_CASES - 1 :] = [f"and {len(cases) - _MOST_CASES + 1} more ranges"]
    is_whole = len(". ".join(facts)) < _CAPTION_LETTERS
    heading = shorten(". ".join(facts if is_whole else facts[:1]) + ".", _CAPTION_LETTERS)
    return [heading, *cases, settings.describe()]


def _name_room(name: str) -> int:
    """Left of an inner node, if it is too long to go inside."""
    return LETTER * width_of(name) * (width_of(name) > 2)


class _Draughtsman:
    def __init__(self, frame: Frame, with_working: bool) -> None:
        self.frame, self.tree, self.move_order = (
            frame,
            frame.tree,
            frame.move_order.abridged(_MOST_GROWN),
        )
        self.presenter, self.end = frame.presenter, Frame.last(frame.trace)
        self.with_working = with_working
        self.levels = self.move_order.levels(MOST_NODES) or []
        # A stored tree's numbers are kept, though a pass may draw its nodes in another order.
        drawn = [node for level in self.levels for node in level]
        self.nodes = drawn if self.tree.is_lazy else sorted(drawn)
        self.ends = {node for node in drawn if not self.move_order.drawn_children(node)}
        if frame.move_order.is_growing:  # it may go on from any of them
            self.ends = set(filter(self.tree.is_leaf, self.ends))
        self.digits = value_width(frame.trace, width_of, self.ends if self.tree.is_lazy else None)
        # One room for all, or a blank figure would show which edges the search never takes.
        self.widest_edge = max(
            (self.end.presenter.node_view(node).edge_label for node in drawn), key=len, default=""
        )
        self.boards: dict[int, Board] = {}
        self.size = 2 * RADIUS, 2 * RADIUS
        if isinstance(self.tree, PositionTree) and len(drawn) <= MOST_WITH_BOARDS:
            self.boards = {node: self.tree.board(node) for node in drawn}
            widths, heights = zip(*map(board_size, self.boards.values()), strict=True)
            self.size = max(widths), max(*heights, 2 * RADIUS - 6)

    def _result(self, node: int) -> str:
        tree = self.tree
        is_over = isinstance(tree, PositionTree) and tree.result(node) is not None
        return (
            in_a_word(tree, tree.score(node), True)
            if isinstance(tree, PositionTree) and is_over
            else ""
        )

    def _room(self, node: int) -> tuple[int, int]:
        """A node's whole width, and that of its value."""
        tree, digits = self.tree, self.digits
        name = LETTER * width_of(shorten(tree.name(node), 40))
        on_edge = f"{labels.edge_text(tree, node)} {self.widest_edge}".strip()
        edge = LETTER * width_of(on_edge) * 3 // 2
        trace = self.frame.trace
        widest = (
            labels.leaf_text(tree, node)
            if node in self.ends
            else trace.algorithm.widest_label(trace, node)
        )
        digits = max(
            digits,
            width_of(widest) - 2 * (node not in self.ends),
            UNKNOWN_WIDTH * (node in tree.unknowns),
        )
        if node in self.ends:
            value = max(2 * RADIUS - 4, LETTER * digits + 6)
            board = (
                max(self.size[0], LETTER * (digits + 2 + len(self._result(node))))
                if self.boards
                else 0
            )
            return max(value, name * 7 // 8, edge, board), value
        value = LETTER * (digits + 2)
        note = LETTER * width_of(phrases.evaluation_text(tree, node))
        overlap = -4 if self.boards else value // 2  # beside a board, there is always a name
        return max(self.size[0] + 2 * max(value, note, name) - overlap, edge), value

    def _working_room(self, node: int) -> tuple[int, int]:
        """Enough for the end as well, so that a row of slides keeps its nodes still."""
        now, last = (room_for(working_at(each, node)) for each in (self.frame, self.end))
        left, name = max(now[0], last[0]), _name_room(shorten(self.tree.name(node), 40))
        return left and left + name + self.size[0] // 2 + 4, max(now[1], last[1])

    def _y(self, depth: float) -> int:
        return round(
            _MARGIN
            + self.size[1] // 2
            + depth * (_PITCH - 2 * RADIUS + self.size[1] + 12 * bool(self.boards))
        )

    def _edge(self, node: int) -> str:
        """A leaf's box holds its value, so any counts go above it."""
        has_counts = node in self.ends and not call_variables(self.presenter)
        counts = self.presenter.node_view(node).label if has_counts else ""
        edge = labels.full_edge_text(self.frame.tree, node, self.presenter.node_view(node))
        return " ".join(filter(None, [edge, counts]))

    def _line_to(self, node: int, on_path: set[int]) -> Line:
        if node in on_path:
            return Line.PATH
        if node != ROOT and self.frame.best_child(self.tree.parents[node]) == node:
            return Line.CHOSEN
        return (
            Line.SKIPPED
            if self.frame.status(node) in (Status.PRUNED, Status.BEYOND)
            else Line.PLAIN
        )

    def figure(self, reserved: Sequence[str]) -> Figure:
        frame, tree, nodes = self.frame, self.tree, self.nodes
        rooms = {node: self._room(node) for node in nodes}
        widths = {node: whole for node, (whole, _) in rooms.items()}
        beside = {node: self._working_room(node) for node in nodes if self.with_working}
        for node, (left, right) in beside.items():
            widths[node] = max(
                widths[node], 2 * left, 2 * (right and right + self.size[0] // 2 + 6)
            )
        layout = tidy_layout(self.move_order, widths, Spacing(6, 10, 0))
        names = [self._level_name(level) for level in self.levels]
        gutter = LETTER * max(3, *map(len, names)) + 2 * _MARGIN
        # The margin on the right holds the window of a node at the edge.
        drawn = gutter + layout.width + 2 * LETTER * self.digits + _MARGIN
        lines = caption(frame)
        lines[1:1] = [""] * (len(reserved) - len(lines))
        givens = caption(Frame.at(frame.trace, BEFORE_START))
        wanted = [frame.settings.describe(), *lines, *givens, *reserved]
        letters = max(_CAPTION_LETTERS, *map(len, wanted))
        width = max(drawn, letters * 7 + 2 * _MARGIN)
        numbers = {NO_NODE: NO_NODE, **{node: number for number, node in enumerate(nodes)}}
        on_path, spots, working = {*frame.stack, *frame.best_line}, [], list[Scribble]()
        for node in nodes:
            is_leaf, status = node in self.ends, frame.status(node)
            is_open = status is Status.OPEN and not self.with_working
            spot = Spot(
                numbers[node],
                numbers[tree.parents[node]],
                gutter + (width - drawn) // 2 + layout.xs[node],
                self._y(tree.depths[node]),
                None if is_leaf else _SHAPES.get(self.presenter.node_view(node).mover.seat, MAX),
                shorten(tree.name(node), 40),
                labels.leaf_text(tree, node) if is_leaf else self.presenter.node_view(node).label,
                rooms[node][1],
                (is_open and phrases.variables_text(frame.presenter.node_view(node).variables))
                or ("" if tree.is_leaf(node) else self.presenter.node_view(node).note),
                self._edge(node),
                self._line_to(node, on_path),
                labels.is_cut_off(frame, node),
                status is Status.PRUNED,
                node == frame.current and not frame.shows_result,
                self.boards.get(node),
                self.size,
                self._result(node),
            )
            spots.append(spot)
            if self.with_working and (worked := working_at(frame, node)):
                test_at = spot.right + 6, spot.y + (-17 if spot.note else 10)
                working += scribbles(worked, spot.x - beside[node][0], spot.y, test_at)
        limit, deepest = self.move_order.depth_limit, len(self.levels) - 1
        below = (self._y(limit) + self.size[1] // 2 + 13) if limit is not None else None
        horizon = (
            below
            if limit is not None and limit < deepest and not self.move_order.uses_quiescence
            else None
        )
        levels = [(name, self._y(depth)) for depth, name in enumerate(names) if name]
        height = self._y(deepest) + self.size[1] // 2 + 36 + 16 * bool(self.boards)
        height += _CAPTION_PITCH * len(lines)
        return Figure(spots, width, height, levels, horizon, lines, working)

    def _level_name(self, level: list[int]) -> str:
        mover = labels.level_mover(
            self.presenter, (node for node in level if node not in self.ends)
        )
        name = mover.name if mover else ""
        if name and isinstance(self.tree, PositionTree):
            return f"{short_name(self.tree.game.players[name == 'MIN'])}: {name}"
        return name


def figure(frame: Frame, with_working: bool = False, reserved: Sequence[str] = ()) -> Figure:
    """It leaves room for the caption `reserved`, so that all figures of a search are one size."""
    return _Draughtsman(frame, with_working).figure(reserved)
