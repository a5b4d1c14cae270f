"""An exported figure as a LaTeX document: a `forest` environment, or plain TikZ if it is large."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tutor.formats.tex_text import to_tex
from tutor.games.game import BoardStyle
from tutor.render.figures.board_shapes import BoardShape, board_shapes
from tutor.render.figures.figure import Figure, FigureEdge, FigureNode, NodeShape, PlacedBoard
from tutor.render.figures.node_layout import RULE_OFFSET
from tutor.render.terminal.canvas import Style
from tutor.render.terminal.glyphs import Line

_POINTS_PER_UNIT = 0.75  # a figure is laid out in pixels
_MAX_SIDE = 14_000  # points: PDF readers allow 14,400, and TeX no dimension above 16,384
_TEXT_WIDTH = 345  # points, in LaTeX's article class
_MAX_FOREST_NODES = 300  # forest is slow, and runs out of TeX's memory at about 2,000 nodes
_MAX_FOREST_LEVELS = 30
_MAX_LAYER_COMMANDS = 3000

_SHAPE_STYLES = {
    NodeShape.TRIANGLE_UP: "max",
    NodeShape.TRIANGLE_DOWN: "min",
    NodeShape.CIRCLE: "chance",
    NodeShape.DIAMOND: "diamond, minimum size=26pt",
    NodeShape.BOX: "leaf",
}
_PREAMBLE = r"""\documentclass[border=4pt]{standalone}
\usepackage{forest}
\usetikzlibrary{shapes.geometric, shapes.misc}
\begin{document}"""
STYLE_DEFINITIONS = r"""  max/.style={regular polygon, regular polygon sides=3, minimum size=32pt},
  min/.style={max, shape border rotate=180},
  chance/.style={circle, minimum size=24pt},
  leaf/.style={minimum height=18pt},
  /tikz/move/.style={fill=white, inner sep=1pt, font=\scriptsize},"""
# pdfTeX has memory for some 2,500 nodes. It frees a picture's once that is written as a PDF form.
_LAYER_DEFINITION = r"""\newenvironment{layer}{\setbox0\hbox\bgroup\begin{tikzpicture}}{%
  \end{tikzpicture}\egroup
  \rlap{\ifdefined\pdfxform\immediate\pdfxform0\pdfrefxform\pdflastxform\else\box0\fi}}%"""
# The picture is drawn into box 0, which is then scaled as it is put on the page.
_OPEN_BOX = r"\setbox0\hbox\bgroup"
_FIT_BOX_TO_LINE = r"\noindent\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\box0}\else\box0\fi"
_NAME_FONT = r"font=\footnotesize"
_RULE_OPTIONS = r"font=\scriptsize, fill=white, anchor=west"
_SMALL_PRINT = r"font=\tiny, anchor=west"


def as_tikz(figure: Figure, shown_width: float | None = None) -> str:
    """Return the text of a LaTeX file.

    The picture is `shown_width` points wide. By default it is shrunk to the line if it is wider.
    """
    return "\n".join([_PREAMBLE, *TikzWriter(figure, shown_width).lines(), r"\end{document}", ""])


def _number_tex(text: str) -> str:
    """Return a text as TeX, with its hyphens as minus signs."""
    return to_tex(text).replace("{-}", "$-$")


def environment(name: str, commands: Iterable[str]) -> list[str]:
    """Return the lines of an environment. Empty commands are left out."""
    lines = [f"  {command}" for command in commands if command]
    return [rf"\begin{{{name}}}", *lines, rf"\end{{{name}}}"]


def _content(node: FigureNode) -> str:
    """Return what is inside a node's shape, in braces. Only a leaf has anything there."""
    return f"{{{_number_tex(node.value)}}}" if node.is_leaf else "{}"


def _shape_options(node: FigureNode) -> str:
    style = _SHAPE_STYLES[node.shape]
    if node.board:  # the board will be drawn over this, and the style lets the tree be read back
        width = f"minimum width={node.board.width * _POINTS_PER_UNIT:g}pt"
        height = f"minimum height={node.board.height * _POINTS_PER_UNIT:g}pt"
        return f"{style}, rectangle, {width}, {height}, text opacity=0"
    if node.is_leaf:
        return f"{style}, minimum width={node.width * _POINTS_PER_UNIT:g}pt"
    return style


class TikzWriter:
    """Writes the body of the document for one figure, in black and white."""

    cut_colour = "black"
    current_colour = "black!20"

    def __init__(self, figure: Figure, shown_width: float | None) -> None:
        self._figure = figure
        self._place_box = _FIT_BOX_TO_LINE
        if shown_width:
            self._place_box = rf"\noindent\resizebox{{{shown_width:g}bp}}{{!}}{{\box0}}"
        # A figure that will be shrunk on the page gets larger type, if it has room for that.
        is_wide = figure.width * _POINTS_PER_UNIT > 1.25 * (shown_width or _TEXT_WIDTH)
        self._font = r"font=\large" if is_wide and not figure.root.board else _NAME_FONT
        self._node_options = f"draw, {self._font}, inner sep=0pt, anchor=center"
        longest_side = max(figure.width, figure.height) * _POINTS_PER_UNIT
        self._scale = min(1, round(_MAX_SIDE / longest_side, 4))  # below 1 only for a huge figure
        self._children: dict[int, list[FigureNode]] = defaultdict(list)
        for node in figure.nodes_below_root:
            self._children[node.parent].append(node)

    def lines(self) -> list[str]:
        """Return the picture, as a forest if that package can draw it."""
        if self._suits_forest():
            commands = [*self._forest(), self._whole_area(r"\path"), *self._overlay()]
            return environment("forest", commands)
        return self._layers([*self._nodes_and_edges(), *self._overlay()])

    def _suits_forest(self) -> bool:
        figure = self._figure
        return (
            len(figure.nodes) <= _MAX_FOREST_NODES
            and len({node.y for node in figure.nodes}) <= _MAX_FOREST_LEVELS
            and self._scale == 1
            and figure.root.board is None
        )

    def _point(self, x: float, y: float) -> str:
        """Return a point of the figure as a TikZ coordinate, where y grows upwards."""
        scale = _POINTS_PER_UNIT * self._scale
        return f"({round(x * scale, 3):g}pt, {round(-y * scale, 3):g}pt)"

    def _whole_area(self, command: str) -> str:
        """Return a path command over the whole figure, which fixes the picture's size."""
        corner = self._point(self._figure.width, self._figure.height)
        return f"{command} {self._point(0, 0)} rectangle {corner};"

    def _colour(self, style: Style) -> str:
        """Return the option, after a comma, that colours a text with this meaning; or nothing."""
        return ""

    def _edge_style(self, edge: FigureEdge) -> str:
        if edge.line is Line.PATH:
            return f"line width={2.8 * self._scale:.3g}pt"
        if edge.line is Line.CHOSEN:
            return f"line width={1.4 * self._scale:.3g}pt"
        return "dashed, black!60" if edge.line is Line.SKIPPED else "thin"

    def _edge_nodes(self, edge: FigureEdge) -> str:
        """Return the TikZ nodes that lie on an edge: its label, and the cross of a cut."""
        nodes = []
        if edge.label:
            nodes.append(f"node[pos={edge.label_share}, move]{{{to_tex(edge.label)}}}")
        if edge.is_cut:
            cross = f"cross out, draw={self.cut_colour}, solid, very thick"
            nodes.append(f"node[pos={edge.cross_share}, {cross}]{{}}")
        return " ".join(nodes)

    def _status_options(self, node: FigureNode) -> Iterator[str]:
        """Yield the options that show a node to be pruned, or to be the current one."""
        if node.is_pruned:
            yield "dashed, draw=black!60"
        if node.is_current:
            yield "line width=2pt" if node.board else f"fill={self.current_colour}"

    # The tree as a forest

    def _forest(self) -> Iterator[str]:
        # The scaling is inside the environment, so that it can be pasted into another document.
        yield rf"begin draw/.code={{{_OPEN_BOX}\begin{{tikzpicture}}}},"
        yield rf"end draw/.code={{\end{{tikzpicture}}\egroup{self._place_box}}},"
        yield f"for tree={{{self._node_options},\n    parent anchor=south, child anchor=north}},"
        yield STYLE_DEFINITIONS.lstrip()
        yield from self._subtree(self._figure.root, indent="")

    def _subtree(self, node: FigureNode, indent: str) -> Iterator[str]:
        """Yield a node and all below it, in forest's brackets."""
        place = f"x={node.x * _POINTS_PER_UNIT:g}pt, y={-node.y * _POINTS_PER_UNIT:g}pt"
        options = [
            _content(node),
            _shape_options(node),
            f"before drawing tree={{{place}}}",
            f"edge={{{self._edge_style(node.edge)}}}",
            *self._status_options(node),
        ]
        if edge_nodes := self._edge_nodes(node.edge):
            options.append(f"edge label={{{edge_nodes}}}")
        opening = f"{indent}[{', '.join(options)}"
        children = self._children[node.number]
        if not children:
            yield f"{opening}]"
            return
        yield opening
        for child in children:
            yield from self._subtree(child, f"{indent}  ")
        yield f"{indent}]"

    # The tree in plain TikZ

    def _nodes_and_edges(self) -> Iterator[str]:
        for node in self._figure.nodes:
            options = ", ".join(["tree", _shape_options(node), *self._status_options(node)])
            place = self._point(node.x, node.y)
            yield rf"\node[{options}] (n{node.number}) at {place} {_content(node)};"
        for node in self._figure.nodes_below_root:
            ends = f"(n{node.parent}.south) -- (n{node.number}.north)"
            yield rf"\draw[{self._edge_style(node.edge)}] {ends} {self._edge_nodes(node.edge)};"

    def _scaled_styles(self) -> list[str]:
        scale = self._scale
        dash = f"{3 * scale:.3g}pt"
        return [
            rf"\tikzset{{every node/.style={{scale={scale:g}}},",
            f"  tree/.style={{{self._node_options}}},",
            f"  thin/.style={{line width={0.4 * scale:.3g}pt}}, every picture/.style=thin,",
            f"  very thick/.style={{line width={1.2 * scale:.3g}pt}},",
            f"  dashed/.style={{dash pattern=on {dash} off {dash}}},",
            f"{STYLE_DEFINITIONS}}}%",
        ]

    def _layers(self, commands: list[str]) -> list[str]:
        """Return the commands as pictures of one size, laid over each other, to spare memory."""
        commands = [command for command in commands if command]
        *lower_layers, top_layer = (
            commands[start : start + _MAX_LAYER_COMMANDS]
            for start in range(0, len(commands), _MAX_LAYER_COMMANDS)
        )
        area = self._whole_area(r"\useasboundingbox")
        lines = self._scaled_styles()
        if lower_layers:
            lines.append(_LAYER_DEFINITION)
        lines.append(f"{_OPEN_BOX}%")
        for layer in lower_layers:
            lines += environment("layer", [area, *layer])
            lines[-1] += "%"
        lines += environment("tikzpicture", [area, *top_layer])
        lines[-1] += r"\egroup"
        return [*lines, self._place_box]

    # What is drawn over the tree, so that no text can change a node's size or place

    def _overlay(self) -> Iterator[str]:
        figure = self._figure
        for node in figure.nodes:
            if node.board:
                yield from self._board(node, node.board)
            elif node.is_leaf:
                yield from self._over_leaf(node)
            else:
                yield from self._over_inner_node(node)
        for annotation in figure.annotations:
            weight = r"\bfseries" if annotation.is_bold else ""
            options = rf"font=\small{weight}, inner sep=0.5pt{self._colour(annotation.style)}"
            if annotation.is_struck:
                options += ", strike out, draw"
            place = self._point(annotation.x, annotation.y)
            yield rf"\node[{options}] at {place} {{{_number_tex(annotation.text)}}};"
        for name, y in figure.level_names:
            yield self._text(12, y, to_tex(name), f"{self._font}, anchor=west")
        yield from self._caption()
        if (limit_y := figure.depth_limit_y) is not None:
            ends = f"{self._point(12, limit_y)} -- {self._point(figure.width - 12, limit_y)}"
            yield rf"\draw[dotted] {ends};"
            yield self._text(12, limit_y + 7, "depth limit", _SMALL_PRINT)

    def _text(self, x: float, y: float, tex: str, options: str = "") -> str:
        """Return a TikZ node that shows only some TeX, or nothing if that is empty."""
        return rf"\node[inner sep=0pt, {options}] at {self._point(x, y)} {{{tex}}};" if tex else ""

    def _caption(self) -> Iterator[str]:
        if not self._figure.caption:
            return
        x = self._figure.width / 2
        *results, rules = self._figure.caption
        for line in results:  # here a hyphen is a minus sign, unless it joins two words
            text = re.sub(r"(?<![A-Za-z0-9])\{-\}", "$-$", to_tex(line.text))
            yield self._text(x, line.y, text)
        yield self._text(x, rules.y, to_tex(rules.text))

    def _over_leaf(self, leaf: FigureNode) -> Iterator[str]:
        yield self._text(leaf.x, leaf.y + 23, to_tex(leaf.name), self._font)
        note_y = leaf.y + 24 + leaf.note_drop
        yield self._text(leaf.x, note_y, _number_tex(leaf.note), r"font=\scriptsize")
        if leaf.is_pruned:
            start = self._point(leaf.x - leaf.width / 2, leaf.y + 12)
            end = self._point(leaf.x + leaf.width / 2, leaf.y - 12)
            yield rf"\draw[black!45] {start} -- {end};"

    def _over_inner_node(self, node: FigureNode) -> Iterator[str]:
        name = to_tex(node.name)
        # A character that pdfLaTeX lacks is spelled out as [U+6F22], which does not fit inside.
        if node.is_name_inside and "U+" not in name:
            font = _NAME_FONT if len(node.name) > 1 else self._font
            yield self._text(node.x, node.y, name, font)
        else:
            yield self._name_beside(node, left=node.x - node.width / 2)
        yield from self._value_and_note(node, right=node.x + node.width / 2)
        right, down = RULE_OFFSET
        yield self._text(node.x + right, node.y + down, to_tex(node.rule), _RULE_OPTIONS)

    def _name_beside(self, node: FigureNode, left: float) -> str:
        """Return the name of an inner node whose left side is at `left`."""
        return self._text(left - 4, node.y, to_tex(node.name), f"{_NAME_FONT}, anchor=east")

    def _value_and_note(self, node: FigureNode, right: float) -> Iterator[str]:
        """Yield the texts beside an inner node whose right side is at `right`."""
        yield self._text(right + 4, node.y - 3, _number_tex(node.value), "anchor=west")
        yield self._text(right + 6, node.y + 11, _number_tex(node.note), _SMALL_PRINT)

    def _board(self, node: FigureNode, board: PlacedBoard) -> Iterator[str]:
        """Yield a node's board, with its border and the texts around it."""
        yield from self._inside_board(board, is_faded=node.is_pruned)
        options = ", ".join(self._status_options(node))
        yield rf"\draw[{options}] {self._outline(board)};"
        if node.is_leaf:
            value = _number_tex(node.value_with_result)
            yield self._text(node.x, board.bottom + 10, value, r"font=\small")
            yield self._text(node.x, board.bottom + 25, to_tex(node.name), _NAME_FONT)
        else:
            yield self._name_beside(node, board.left)
            yield from self._value_and_note(node, board.right)

    def _outline(self, board: PlacedBoard) -> str:
        """Return the path around a board."""
        top_left = self._point(board.left, board.top)
        return f"{top_left} rectangle {self._point(board.right, board.bottom)}"

    def _inside_board(self, board: PlacedBoard, is_faded: bool) -> Iterator[str]:
        font = r"\ttfamily" if board.board.style is BoardStyle.TEXT else r"\sffamily"
        for shape in board_shapes(board):
            yield from self._board_shape(shape, font, is_faded)

    def _board_shape(self, shape: BoardShape, font: str, is_faded: bool) -> Iterator[str]:
        fading = ", opacity=0.45" if is_faded else ""
        outline = ", draw" if shape.has_outline else ""
        paint = f"fill=black!{shape.fill}{outline}{fading}"
        centre = self._point(shape.x, shape.y)
        if shape.is_round:
            radius = shape.width / 2 * _POINTS_PER_UNIT * self._scale
            yield rf"\path[{paint}] {centre} circle[radius={radius:.3g}pt];"
        elif shape.fill is not None:
            top_left = self._point(shape.x - shape.width / 2, shape.y - shape.height / 2)
            bottom_right = self._point(shape.x + shape.width / 2, shape.y + shape.height / 2)
            yield rf"\path[{paint}] {top_left} rectangle {bottom_right};"
        if shape.text:
            options = f"font={font}, scale={shape.height / 16:.2g}, {shape.text_colour}{fading}"
            yield rf"\node[{options}] at {centre} {{{to_tex(shape.text).replace(' ', '~')}}};"
