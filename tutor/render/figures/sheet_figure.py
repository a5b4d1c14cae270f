"""A tree for a printed sheet: as wide as the page, with room to write in. Units are points."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain import phrases
from tutor.explain.games import short_name
from tutor.games.position_tree import PositionTree
from tutor.render.figures.board_shapes import board_size
from tutor.render.figures.svg import add_board, blank_svg, markup
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.highlights import EDGE, VALUE
from tutor.render.terminal.layout import Spacing, tidy_layout

PAGE_WIDTH = 490
PEN, RED, GREEN, AMBER = "#1746a2", "#c01c28", "#1a7f37", "#9a6700"
_FONTS = "Libertinus Serif, Times New Roman, Liberation Serif, serif"
_FADED = "#888"
_LETTER = 5.4
_BOX = 26, 17  # for α, and for β
_MOST_STRETCH = 3.2


class Writing(NamedTuple):
    blanks: Mapping[int, Sequence[str]]  # each node's parts
    texts: Mapping[tuple[int, str], str]
    struck: Container[int]  # the edges down to these nodes
    skipped: Container[int]  # those nodes, and all below them
    best: int = NO_NODE
    verdicts: Mapping[tuple[int, str], tuple[str, str]] = MappingProxyType({})  # a sign, a colour


class SheetFigure(NamedTuple):
    svg: str
    width: float  # past PAGE_WIDTH, it has to be shrunk
    height: float


def _room(text: str) -> int:
    return round(_LETTER * width_of(text) + 1.5 * text.count("-"))


def _add(svg: list[str], tag: str, **attributes: object) -> None:
    svg.append(markup(tag, "", **attributes))


def _write(svg: list[str], x: float, y: float, text: str, size: float, **look: object) -> None:
    """Centred on y."""
    if text:
        svg.append(_text_element(x, y, text, size, **look))


@lru_cache(maxsize=16_384)
def _text_element(x: float, y: float, text: str, size: float, **look: object) -> str:
    place = {"x": f"{x:.1f}", "y": f"{y + 0.33 * size:.1f}"}
    return markup("text", text, **place, font_size=size, **look)


def _number(text: str) -> str:
    return text.replace("-", "−")


class _Draughtsman:
    """Lays a tree out once, and draws it with any writing in its blanks."""

    def __init__(self, frame: Frame, blanks: Mapping[int, Sequence[str]]) -> None:
        self.tree = tree = frame.tree.stored()
        self.blanks = blanks
        self.presenter = frame.presenter
        self.move_order = MoveOrder(tree, frame.settings._replace(depth=None))
        self.limit = frame.settings.depth_limit
        self.levels = [*tree.levels()]
        self.has_windows = any("α" in parts for parts in blanks.values())
        self.boards = (
            {n: tree.board(n) for n in range(len(tree))} if isinstance(tree, PositionTree) else {}
        )
        self.givens = [self._given(node) for node in range(len(tree))]
        self.leaf_width = max(17, *(_room(self.givens[leaf]) + 5 for leaf in tree.leaves()))
        self.sizes = [*map(self._size, range(len(tree)))]
        self.level_names = [self._level_name(level) for level in self.levels]
        self.width, self.height = self._lay_out(max(map(_room, self.level_names)) + 10)

    def _given(self, node: int) -> str:
        """What the question puts in a node."""
        if node in self.tree.playout_counts:
            return str(self.tree.playout_counts[node])
        return labels.leaf_text(self.tree, node) if self.tree.is_leaf(node) else ""

    def _is_blank(self, node: int) -> bool:
        return VALUE in self.blanks.get(node, ())

    def _is_a_box(self, node: int) -> bool:
        return bool(self.givens[node] or self.tree.utilities or self.boards)

    def _size(self, node: int) -> tuple[int, int]:
        if self.tree.playout_counts:
            return max(self.leaf_width, _room(self.givens[node]) + 9), 19
        if self.tree.is_leaf(node):
            return self.leaf_width, 18
        if self.tree.utilities:
            return self.leaf_width + 22, 23
        if self.boards:
            return (30, 18) if self._is_blank(node) else (0, 0)
        if self.presenter.node_view(node).mover.seat is None:
            return (36, 36) if self._is_blank(node) else (23, 23)
        return (48, 37) if self._is_blank(node) else (30, 25)

    def _holds_its_name(self, node: int) -> bool:
        is_free = not (self._is_blank(node) or self._is_a_box(node))
        return is_free and width_of(self.tree.name(node)) <= 2

    def _name_place(self, node: int) -> tuple[float, float]:
        """Where it ends, from the node's centre. A triangle leaves room in its own corner."""
        seat = self.presenter.node_view(node).mover.seat
        if self._is_a_box(node) or seat is None:
            return -self.sizes[node][0] / 2 - 3, 0
        return -13, 9 if seat else -9

    def _board_size(self, node: int) -> tuple[int, int]:
        return board_size(self.boards[node]) if self.boards else (0, 0)

    def _width(self, node: int) -> int:
        tree, width = self.tree, self.sizes[node][0]
        name = _room(labels.short_name(tree, node))
        least = max(width, self._board_size(node)[0], _room(labels.edge_text(tree, node)) + 4)
        if tree.is_leaf(node):
            return max(least, name)
        left = 0 if self._holds_its_name(node) else name - self._name_place(node)[0]
        note = phrases.evaluation_text(tree, node)
        right = width / 2 + _room(note) * 0.85 if note else 0
        return round(max(least, 2 * left, 2 * right, (2 * _BOX[0] + 5) * self.has_windows))

    def _level_name(self, level: Sequence[int]) -> str:
        tree = self.tree
        nodes = (node for node in level if not tree.is_leaf(node))
        name = mover.name if (mover := labels.level_mover(self.presenter, nodes)) else ""
        if name and isinstance(tree, PositionTree):
            return f"{short_name(tree.game.players[name == 'MIN'])}: {name}"
        return name

    def _lay_out(self, gutter: int) -> tuple[float, float]:
        tree = self.tree
        widths = [*map(self._width, range(len(tree)))]
        for level in self.levels:  # or the tree would lean away from a long evaluation
            inner = [node for node in level if not tree.is_leaf(node)]
            widest = max((widths[node] for node in inner), default=0)
            for node in inner:
                widths[node] = widest
        layout = tidy_layout(self.move_order, widths, Spacing(1, 3, 0))
        first, last = min(layout.xs.values()), max(layout.xs.values())
        ends = layout.width - (last - first)
        stretch = max(
            1, min(_MOST_STRETCH, (PAGE_WIDTH - gutter - ends - 2) / max(1, last - first))
        )
        used = ends + (last - first) * stretch
        width = max(PAGE_WIDTH, gutter + used + 2)
        left = gutter + (width - gutter - used) / 2 + first
        self.xs = {node: left + (x - first) * stretch for node, x in layout.xs.items()}
        has_labels = any(labels.edge_text(tree, node) for node in range(len(tree)))
        gap = (40 if has_labels else 24) * min(2.5, width / PAGE_WIDTH) ** 1.5
        self.ys, y = list[float](), 3.0
        for level in self.levels:
            height = max(self.sizes[node][1] for node in level)
            y += max(self._board_size(node)[1] for node in level)
            self.ys.append(y + height / 2)
            y += height + _BOX[1] * self.has_windows + gap
        return width, self.ys[-1] + 25

    def _top(self, node: int) -> float:
        return self.ys[self.tree.depths[node]] - self.sizes[node][1] / 2 - self._board_size(node)[1]

    def _bottom(self, node: int) -> float:
        below = _BOX[1] * ("α" in self.blanks.get(node, ()))
        return self.ys[self.tree.depths[node]] + self.sizes[node][1] / 2 + below

    def _look(self, node: int) -> dict[str, object]:
        is_skipped = node in self.writing.skipped
        return {
            "stroke": _FADED if is_skipped else "black",
            "stroke_width": 0.8,
            "stroke_dasharray": "2.5 2" if is_skipped else None,
        }

    def _edge(self, svg: list[str], node: int) -> None:
        parent, writing = self.tree.parents[node], self.writing
        (x1, y1), (x2, y2) = (
            (self.xs[parent], self._bottom(parent)),
            (self.xs[node], self._top(node)),
        )
        look = self._look(node) | (
            {"stroke": PEN, "stroke_width": 2.4} if node == writing.best else {}
        )
        _add(svg, "path", d=f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}", **look)
        if text := labels.edge_text(self.tree, node).replace("p=", ""):
            x, y, room = x1 + 0.72 * (x2 - x1), y1 + 0.72 * (y2 - y1), _room(text)
            _add(
                svg,
                "rect",
                x=f"{x - room / 2:.1f}",
                y=f"{y - 5:.1f}",
                width=room,
                height=10,
                fill="white",
            )
            _write(svg, x, y, text, 9.5, font_style="italic")
        share = 0.4 if text else 0.55
        x, y = x1 + share * (x2 - x1), y1 + share * (y2 - y1)
        sign, colour = writing.verdicts.get((node, EDGE), ("", PEN))
        if node in writing.struck:
            _add(
                svg,
                "path",
                d=f"M{x - 4:.1f} {y - 4:.1f}l8 8m0 -8l-8 8",
                stroke=colour,
                stroke_width=1.6,
            )
        if sign:
            halo = {"stroke": "white", "stroke_width": 2.5, "paint_order": "stroke"}
            _write(svg, x + 6, y, sign, 9, fill=colour, text_anchor="start", **halo)

    def _answer(
        self, svg: list[str], blank: tuple[int, str], x: float, y: float, size: float
    ) -> None:
        sign, colour = self.writing.verdicts.get(blank, ("", PEN))
        text = _number(self.writing.texts.get(blank, "")[:16]) + sign
        if not text:
            return
        room = (
            _BOX[0] - 7
            if blank[1] != VALUE
            else max(26, self.sizes[blank[0]][0] - 22 + 18 * self._is_a_box(blank[0]))
        )
        size = round(max(6.5, min(size, 10.5 * room / max(1, _room(text)))), 1)
        _write(svg, x, y, text, size, fill=colour, font_weight="bold")

    def _node(self, svg: list[str], node: int) -> None:
        tree, look, (width, height) = self.tree, self._look(node), self.sizes[node]
        x, y, seat = (
            self.xs[node],
            self.ys[tree.depths[node]],
            self.presenter.node_view(node).mover.seat,
        )
        name, lean = labels.short_name(tree, node), 0.0
        if self.boards:
            size = self._board_size(node)
            centre = round(x), round(self._top(node) + size[1] / 2)
            group = Element("g")
            border = add_board(group, self.boards[node], centre, size, False)
            svg.append(tostring(group, encoding="unicode"))
            _add(svg, "rect", fill="none", **border, **look)
        if self._is_a_box(node):
            corner = {"x": f"{x - width / 2:.1f}", "y": f"{y - height / 2:.1f}"}
            rounding = None if tree.is_leaf(node) else 5
            _add(
                svg, "rect", **corner, width=width, height=height, rx=rounding, fill="white", **look
            )
            _write(svg, x, y, _number(self.givens[node]), 10.5)
        elif seat is None:
            _add(svg, "circle", cx=f"{x:.1f}", cy=f"{y:.1f}", r=width / 2, fill="white", **look)
        else:
            down = -height if seat else height
            corners = f"M{x:.1f} {y - down / 2:.1f}l{width / 2} {down}h{-width}z"
            _add(svg, "path", d=corners, fill="white", **look)
            lean = down / 5
        if tree.is_leaf(node):
            _write(svg, x, y + height / 2 + 7, name, 8.5)
        elif self._holds_its_name(node):
            _write(svg, x, y + lean, name, 9.5)
        else:
            beside, above = self._name_place(node)
            level = y + above if height else y - 8
            beside = beside if height else -self._board_size(node)[0] / 2 - 3
            _write(svg, x + beside, level, name, 9.5, text_anchor="end")
        note = _number(phrases.evaluation_text(tree, node)) if not tree.playout_counts else ""
        if note:
            right = x + max(width, self._board_size(node)[0]) / 2
            _write(svg, right, y - lean / 2, note, 9, text_anchor="start")
        for part in self.blanks.get(node, ()):
            if part == VALUE:
                self._answer(svg, (node, part), x, y + lean, 11)
                continue
            left, top = x - _BOX[0] * (part == "α"), y + height / 2
            corner = {"x": f"{left:.1f}", "y": f"{top:.1f}"}
            _add(svg, "rect", **corner, width=_BOX[0], height=_BOX[1], fill="white", **look)
            _write(svg, left + 4, top + 4, part, 7.5, fill="#555")
            self._answer(svg, (node, part), left + _BOX[0] / 2 + 2.5, top + _BOX[1] / 2 + 1, 9.5)

    def figure(self, writing: Writing) -> SheetFigure:
        self.writing = writing
        width, height = self.width, self.height
        blank = blank_svg(round(width), round(height), "", None)
        blank.set("font-family", _FONTS)
        svg = [tostring(blank, encoding="unicode").removesuffix("</svg>")]
        for name, y in zip(self.level_names, self.ys, strict=True):
            _write(svg, 0, y, name, 8, text_anchor="start", fill="#444")
        if self.limit is not None and self.limit < len(self.levels) - 1:
            y = max(map(self._bottom, self.levels[self.limit])) + 5
            _add(svg, "path", d=f"M0 {y:.1f}H{width:.0f}", stroke="black", stroke_dasharray="1 3")
            _write(svg, 0, y + 6, "depth limit", 7.5, text_anchor="start")
        for node in range(ROOT + 1, len(self.tree)):
            self._edge(svg, node)
        for node in range(len(self.tree)):
            self._node(svg, node)
        return SheetFigure("".join([*svg, "</svg>"]), width, height)


def sheet_figure(frame: Frame, writing: Writing) -> SheetFigure:
    """`frame` is one from before the search."""
    return _draughtsman(frame, tuple(writing.blanks.items())).figure(writing)


@lru_cache(maxsize=16)  # each tree of a sheet is drawn blank, and then solved
def _draughtsman(frame: Frame, blanks: tuple[tuple[int, Sequence[str]], ...]) -> _Draughtsman:
    return _Draughtsman(frame, dict(blanks))
