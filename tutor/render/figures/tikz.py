"""A figure as a LaTeX document: a `forest` environment, or plain TikZ if it is large."""

from collections.abc import Iterator

from tutor.core.tree import CHANCE, MAX, MIN
from tutor.formats.tex_text import to_tex
from tutor.games.game import Board, Look
from tutor.render.figures.board_shapes import BLACK, shapes
from tutor.render.figures.figure import LABEL_SHARE, Figure, Spot
from tutor.render.terminal.glyphs import Line

_SCALE = 0.75
_WIDEST = 14_000  # points: PDF readers allow 14,400, and TeX no dimension above 16,384
_MOST_IN_A_FOREST = 300  # it is slow, and runs out of TeX's memory at about 2,000 nodes
_DEEPEST_FOREST = 30
_MOST_IN_A_LAYER = 3000  # commands
_SHAPES = {MAX: "max", MIN: "min", CHANCE: "chance"}
_EDGES = {
    Line.PLAIN: "thin",
    Line.CHOSEN: "line width={chosen:.3g}pt",
    Line.PATH: "line width={path:.3g}pt",
    Line.SKIPPED: "dashed, black!60",
}
_OPENING = r"""\documentclass[border=4pt]{standalone}
\usepackage{forest}
\usetikzlibrary{shapes.geometric, shapes.misc}
\begin{document}"""
_STYLES = r"""  max/.style={regular polygon, regular polygon sides=3, minimum size=32pt},
  min/.style={max, shape border rotate=180},
  chance/.style={circle, minimum size=24pt},
  leaf/.style={minimum height=18pt},
  /tikz/move/.style={fill=white, inner sep=1pt, font=\scriptsize},"""
# pdfTeX has memory for some 2,500 nodes. It frees a picture's once that is written out as a form.
_LAYER = r"""\newenvironment{layer}{\setbox0\hbox\bgroup\begin{tikzpicture}}{%
  \end{tikzpicture}\egroup
  \rlap{\ifdefined\pdfxform\immediate\pdfxform0\pdfrefxform\pdflastxform\else\box0\fi}}%"""
_EVERY_NODE = r"draw, font={}, inner sep=0pt, anchor=center"
_TEXT_WIDTH = 345  # points, in LaTeX's article. A wider figure will shrink, so its type is larger
_INTO_A_BOX = r"\setbox0\hbox\bgroup"
_FITTED = r"\noindent\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\box0}\else\box0\fi"


def _number(text: str) -> str:
    return to_tex(text).replace("{-}", "$-$")


def _on_edge(spot: Spot) -> str:
    nodes = [f"node[pos={LABEL_SHARE}, move]{{{to_tex(spot.edge)}}}"] if spot.edge else []
    if spot.is_cut_off:
        nodes.append(f"node[pos={spot.cut_share}, cross out, draw=black, solid, very thick]{{}}")
    return " ".join(nodes)


def _content(spot: Spot) -> str:
    return f"{{{'' if spot.kind else _number(spot.value)}}}"


def _shape(spot: Spot) -> str:
    if spot.board:  # it is drawn over this
        width, height = (f"{side * _SCALE:g}pt" for side in spot.size)
        kind = _SHAPES[spot.kind] if spot.kind else "leaf"
        return f"{kind}, rectangle, minimum width={width}, minimum height={height}, text opacity=0"
    return (
        _SHAPES[spot.kind] if spot.kind else f"leaf, minimum width={spot.value_room * _SCALE:g}pt"
    )


def _state(spot: Spot) -> Iterator[str]:
    if spot.is_pruned:
        yield "dashed, draw=black!60"
    if spot.is_current:
        yield "line width=2pt" if spot.board else "fill=black!20"


class _Picture:
    def __init__(self, figure: Figure, width: float | None) -> None:
        self._figure = figure
        self._sized = rf"\noindent\resizebox{{{width:g}bp}}{{!}}{{\box0}}" if width else _FITTED
        is_wide = figure.width * _SCALE > 1.25 * (width or _TEXT_WIDTH)
        self._font = r"\large" if is_wide and not figure.spots[0].board else r"\footnotesize"
        self._every_node = _EVERY_NODE.format(self._font)
        self._shrink = min(1, round(_WIDEST / (max(figure.width, figure.height) * _SCALE), 4))
        self._children: dict[int, list[Spot]] = {}
        for spot in figure.spots[1:]:
            self._children.setdefault(spot.parent, []).append(spot)

    def lines(self) -> Iterator[str]:
        spots = self._figure.spots
        is_deep = len({spot.y for spot in spots}) > _DEEPEST_FOREST
        if len(spots) > _MOST_IN_A_FOREST or is_deep or self._shrink < 1 or spots[0].board:
            body = self._layers([*self._nodes_and_lines(), *self._over_the_tree()])
        else:
            body = self._in(
                "forest", [*self._forest(), self._area(r"\path"), *self._over_the_tree()]
            )
        yield from (_OPENING, *body, r"\end{document}", "")

    def _in(self, environment: str, commands: list[str]) -> list[str]:
        lines = [f"  {command}" for command in commands if command]
        return [rf"\begin{{{environment}}}", *lines, rf"\end{{{environment}}}"]

    def _layers(self, commands: list[str]) -> list[str]:
        """Pictures of one size, laid over each other."""
        commands, shrink = [command for command in commands if command], self._shrink
        thin, dash = f"{0.4 * shrink:.3g}pt", f"{3 * shrink:.3g}pt"
        lines = [
            rf"\tikzset{{every node/.style={{scale={shrink:g}}},",
            f"  tree/.style={{{self._every_node}}},",
            f"  thin/.style={{line width={thin}}}, every picture/.style=thin,",
            f"  very thick/.style={{line width={1.2 * shrink:.3g}pt}},",
            f"  dashed/.style={{dash pattern=on {dash} off {dash}}},",
            f"{_STYLES}}}%",
        ]
        *under, top = range(0, len(commands), _MOST_IN_A_LAYER)
        area = self._area(r"\useasboundingbox")
        if under:
            lines.append(_LAYER)
        lines.append(f"{_INTO_A_BOX}%")
        for start in under:
            lines += self._in("layer", [area, *commands[start : start + _MOST_IN_A_LAYER]])
            lines[-1] += "%"
        lines += self._in("tikzpicture", [area, *commands[top:]])
        return [*lines[:-1], rf"{lines[-1]}\egroup", self._sized]

    def _area(self, command: str) -> str:
        corner = self._point(self._figure.width, self._figure.height)
        return f"{command} {self._point(0, 0)} rectangle {corner};"

    def _line(self, spot: Spot) -> str:
        return _EDGES[spot.line].format(chosen=1.4 * self._shrink, path=2.8 * self._shrink)

    def _point(self, x: float, y: float) -> str:
        scale = _SCALE * self._shrink
        return f"({round(x * scale, 3):g}pt, {round(-y * scale, 3):g}pt)"

    def _forest(self) -> Iterator[str]:
        # Inside the environment, so that it still fits when it is pasted into another document.
        yield rf"begin draw/.code={{{_INTO_A_BOX}\begin{{tikzpicture}}}},"
        yield rf"end draw/.code={{\end{{tikzpicture}}\egroup{self._sized}}},"
        yield f"for tree={{{self._every_node},\n    parent anchor=south, child anchor=north}},"
        yield _STYLES.lstrip()
        yield from self._branch(self._figure.spots[0], 0)

    def _branch(self, spot: Spot, depth: int) -> Iterator[str]:
        place = f"before drawing tree={{x={spot.x * _SCALE:g}pt, y={-spot.y * _SCALE:g}pt}}"
        options = [
            _content(spot),
            _shape(spot),
            place,
            f"edge={{{self._line(spot)}}}",
            *_state(spot),
        ]
        if on_edge := _on_edge(spot):
            options.append(f"edge label={{{on_edge}}}")
        children = self._children.get(spot.node, [])
        yield f"{'  ' * depth}[{', '.join(options)}" + ("" if children else "]")
        for child in children:
            yield from self._branch(child, depth + 1)
        if children:
            yield f"{'  ' * depth}]"

    def _nodes_and_lines(self) -> Iterator[str]:
        for spot in self._figure.spots:
            options, place = (
                ", ".join(["tree", _shape(spot), *_state(spot)]),
                self._point(spot.x, spot.y),
            )
            yield rf"\node[{options}] (n{spot.node}) at {place} {_content(spot)};"
        for spot in self._figure.spots[1:]:
            ends = f"(n{spot.parent}.south) -- (n{spot.node}.north)"
            yield rf"\draw[{self._line(spot)}] {ends} {_on_edge(spot)};"

    def _writing(self, x: float, y: float, text: str, options: str) -> str:
        return (
            f"\\node[inner sep=0pt, {options}] at {self._point(x, y)} {{{text}}};" if text else ""
        )

    def _words(self, spot: Spot) -> Iterator[str]:
        """Written over the picture, so that no text can change a node's size or place."""
        x, y, small, writing = spot.x, spot.y, f"font={self._font}", self._writing
        if spot.board:
            yield from self._board(spot, spot.board)
            return
        if spot.kind is None:
            yield writing(x, y + 23, to_tex(spot.name), small)
            if spot.is_pruned:
                half = spot.value_room / 2
                ends = self._point(x - half, y + 12), self._point(x + half, y - 12)
                yield f"\\draw[black!45] {' -- '.join(ends)};"
            return
        tight = r"font=\footnotesize"
        if spot.holds_its_name and "U+" not in to_tex(spot.name):
            yield writing(x, y, to_tex(spot.name), tight if spot.name[1:] else small)
        else:
            yield writing(x - 20, y, to_tex(spot.name), f"{tight}, anchor=east")
        yield writing(x + 20, y - 3, _number(spot.value), "anchor=west")
        yield writing(x + 22, y + 11, _number(spot.note), r"font=\tiny, anchor=west")

    def _board(self, spot: Spot, board: Board) -> Iterator[str]:
        faded, writing = ", opacity=0.45" if spot.is_pruned else "", self._writing
        for x, y, width, height, fill, is_round, has_edge, text in shapes(
            board, spot.x, spot.y, spot.size
        ):
            paint = f"fill=black!{fill}{', draw' if has_edge else ''}{faded}"
            if is_round:
                radius = width / 2 * _SCALE * self._shrink
                yield rf"\path[{paint}] {self._point(x, y)} circle[radius={radius:.3g}pt];"
            elif fill is not None:
                corners = (
                    self._point(x + way * width / 2, y + way * height / 2) for way in (-1, 1)
                )
                yield rf"\path[{paint}] {' rectangle '.join(corners)};"
            if text:
                font = r"\ttfamily" if board.look is Look.TEXT else r"\sffamily"
                ink, words = "white" if fill == BLACK else "black", to_tex(text).replace(" ", "~")
                style = f"font={font}, scale={height / 16:.2g}, {ink}{faded}"
                yield rf"\node[{style}] at {self._point(x, y)} {{{words}}};"
        frame = self._point(spot.left, spot.top), self._point(spot.right, spot.bottom)
        yield rf"\draw[{', '.join(_state(spot))}] {' rectangle '.join(frame)};"
        if spot.kind is None:
            yield writing(spot.x, spot.bottom + 10, _number(spot.score), r"font=\small")
            yield writing(spot.x, spot.bottom + 25, to_tex(spot.name), r"font=\footnotesize")
            return
        yield writing(spot.left - 4, spot.y, to_tex(spot.name), r"font=\footnotesize, anchor=east")
        yield writing(spot.right + 4, spot.y - 3, _number(spot.value), "anchor=west")
        yield writing(spot.right + 6, spot.y + 11, _number(spot.note), r"font=\tiny, anchor=west")

    def _over_the_tree(self) -> Iterator[str]:
        figure, writing = self._figure, self._writing
        width = figure.width
        for spot in figure.spots:
            yield from self._words(spot)
        for each in figure.working:
            options = r"font=\scriptsize, inner sep=0.5pt" + ", strike out, draw" * each.is_struck
            yield f"\\node[{options}] at {self._point(each.x, each.y)} {{{_number(each.text)}}};"
        for name, y in figure.levels:
            yield writing(12, y, to_tex(name), f"font={self._font}, anchor=west")
        *results, (bottom, rules) = figure.caption_lines()
        for y, line in results:
            yield writing(width / 2, y, to_tex(line).replace(" {-}", " $-$"), "")
        yield writing(width / 2, bottom, to_tex(rules), "")
        if horizon := figure.horizon:
            ends = self._point(12, horizon), self._point(width - 12, horizon)
            yield f"\\draw[dotted] {' -- '.join(ends)};"
            yield writing(12, horizon + 7, "depth limit", r"font=\tiny, anchor=west")


def as_tikz(figure: Figure, width: float | None = None) -> str:
    return "\n".join(_Picture(figure, width).lines())
