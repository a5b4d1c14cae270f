"""All that a figure shows, and where, in points. Each format only writes this down."""

from typing import NamedTuple

from tutor.drawing import labels
from tutor.drawing.canvas import width_of
from tutor.drawing.glyphs import Line
from tutor.drawing.layout import Spacing, tidy, value_width
from tutor.explain import phrases
from tutor.export.scribbles import Scribble, room_for, scribbles, working_at
from tutor.model.tree import NO_NODE, Kind
from tutor.search.frame import Frame, Status
from tutor.system.text import shorten

RADIUS = 16  # half a node's width and height
LETTER = 8  # the room for one character
LABEL_SHARE = 0.7  # how far down its edge a move is written
_PITCH = 72
_MARGIN = 14
_CAPTION_LETTERS = 56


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

    @property
    def holds_its_name(self) -> bool:
        return width_of(self.name) <= 2

    @property
    def cut_share(self) -> float:
        """How far down its edge the cut's mark goes: above the move, if there is one."""
        return 0.36 if self.edge else 0.55

    def _along(self, parent: "Spot", share: float) -> tuple[int, int]:
        top, bottom = parent.y + RADIUS, self.y - RADIUS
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
    caption: tuple[str, str]
    working: list[Scribble]


def caption(frame: Frame) -> tuple[str, str]:
    """What is shown, and under which rules; nothing, for a blank figure."""
    if not frame.started:
        return "", ""
    settings, outcome = frame.settings, frame.trace.outcome
    facts = [f"Step {frame.index + 1} of {len(frame.trace)}"]
    if frame.pass_number:
        facts[0] += f", in pass {frame.pass_number}"
    if frame.is_done and outcome:
        facts = [f"{label} {fact}" for label, fact in phrases.result_lines(frame.tree, outcome)[:2]]
    return shorten(". ".join(facts) + ".", _CAPTION_LETTERS), settings.describe()


def _room(frame: Frame, node: int, digits: int) -> tuple[int, int]:
    """A node's whole width, and that of its value."""
    tree = frame.tree
    name = LETTER * width_of(shorten(tree.name(node), 40))
    edge = LETTER * width_of(labels.edge_text(tree, node)) * 3 // 2
    if tree.is_leaf(node):
        value = max(2 * RADIUS - 4, LETTER * digits + 6)
        return max(value, name * 7 // 8, edge), value
    value = LETTER * (digits + 2)
    note = LETTER * width_of(phrases.evaluation(tree, node))
    return max(2 * (RADIUS + max(value, note, name)) - value // 2, edge), value


def _name_room(name: str) -> int:
    """Left of an inner node, if it is too long to go inside."""
    return LETTER * width_of(name) * (width_of(name) > 2)


def _working_rooms(frame: Frame) -> list[tuple[int, int]]:
    """Enough for the end as well, so that a row of slides keeps its nodes still."""
    rooms, end = [], Frame.last(frame.trace)
    for node in range(len(frame.tree)):
        now, last = (room_for(working_at(each, node)) for each in (frame, end))
        left = max(now[0], last[0])
        name = _name_room(shorten(frame.tree.name(node), 40))
        rooms.append((left and left + name + RADIUS + 4, max(now[1], last[1])))
    return rooms


def figure(frame: Frame, with_working: bool = False) -> Figure:
    tree, digits = frame.tree.stored(), value_width(frame.trace, width_of)
    rooms = [_room(frame, node, digits) for node in range(len(tree))]
    widths = [whole for whole, _ in rooms]
    beside = _working_rooms(frame) if with_working else []
    for node, (left, right) in enumerate(beside):
        widths[node] = max(widths[node], 2 * left, 2 * (right and right + RADIUS + 6))
    layout = tidy(frame.route, widths, Spacing(6, 10, 0))
    names = [labels.level_name(tree, level) for level in tree.levels()]
    gutter = LETTER * max(3, *map(len, names)) + 2 * _MARGIN
    # The margin on the right holds the window of a node at the edge.
    drawn = gutter + layout.width + 2 * LETTER * digits + _MARGIN
    width = max(drawn, max(_CAPTION_LETTERS, len(frame.settings.describe())) * 7 + 2 * _MARGIN)

    def y(depth: float) -> int:
        return round(_MARGIN + RADIUS + depth * _PITCH)

    on_path = {*frame.stack, *frame.best_line}
    spots = []
    working: list[Scribble] = []
    for node, parent in enumerate(tree.parents):
        is_leaf, status = tree.is_leaf(node), frame.status(node)
        line = Line.SKIPPED if status in (Status.PRUNED, Status.BEYOND) else Line.PLAIN
        if node in on_path:
            line = Line.PATH
        elif parent != NO_NODE and frame.chosen(parent) == node:
            line = Line.CHOSEN
        spot = Spot(
            node,
            parent,
            gutter + (width - drawn) // 2 + layout.xs[node],
            y(tree.depths[node]),
            None if is_leaf else tree.kinds[node],
            shorten(tree.name(node), 40),
            labels.leaf_text(tree, node) if is_leaf else labels.claim(frame, node),
            rooms[node][1],
            (status is Status.OPEN and not with_working and phrases.held(frame.words.held(node)))
            or labels.note(frame, node),
            labels.edge_text(tree, node),
            line,
            labels.is_cut_off(frame, node),
            status is Status.PRUNED,
            node == frame.current and not frame.shows_result,
        )
        spots.append(spot)
        if with_working and (worked := working_at(frame, node)):
            test_at = spot.x + RADIUS + 6, spot.y + (-17 if spot.note else 10)
            working += scribbles(worked, spot.x - beside[node][0], spot.y, test_at)
    limit = frame.route.limit
    horizon = y(limit + 0.4) if limit is not None and limit < tree.height else None
    levels = [(name, y(depth)) for depth, name in enumerate(names) if name]
    return Figure(spots, width, y(tree.height) + 88, levels, horizon, caption(frame), working)
