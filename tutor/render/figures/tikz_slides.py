"""A figure as a TikZ picture in colour, for a Beamer frame.

The document must define `maxcolour`, `mincolour`, `cutcolour`, `bestcolour` and `currentcolour`,
and the commands `defineboard` and `board`.
"""

from collections.abc import Iterable, Iterator

from tutor.render.figures.figure import Figure, FigureEdge, FigureNode, PlacedBoard
from tutor.render.figures.tikz import STYLE_DEFINITIONS, TikzWriter, environment
from tutor.render.terminal.canvas import Style
from tutor.render.terminal.glyphs import Line

_COLOURS = {
    Style.MAX: "maxcolour",
    Style.NEW_MAX: "maxcolour",
    Style.MIN: "mincolour",
    Style.NEW_MIN: "mincolour",
    Style.FAINT: "black!60",
}


class BoardMacros:
    """The boards of a whole document. Each is written once, however many frames show it."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}  # by the picture that draws each

    def number(self, picture: Iterable[str]) -> int:
        """Return the number of the board that these lines draw."""
        return self._numbers.setdefault("\n".join(picture), len(self._numbers) + 1)

    def definitions(self) -> Iterator[str]:
        """Yield the commands that define the boards. They must come before any frame."""
        for picture, number in self._numbers.items():
            yield f"\\defineboard{{{number}}}{{{picture}}}"


def slide_styles() -> list[str]:
    """Return the lines of a preamble that define the styles of the pictures."""
    return [
        r"\tikzset{tree/.style={draw, thick, font=\normalsize, inner sep=0pt, anchor=center},",
        f"{STYLE_DEFINITIONS}}}",
    ]


def slide_picture(figure: Figure, boards: BoardMacros) -> list[str]:
    """Return the lines of a figure's picture, and add its boards to those of the document."""
    return _SlideWriter(figure, boards).lines()


class _SlideWriter(TikzWriter):
    """Writes plain TikZ, which is much quicker to compile than a forest."""

    cut_colour = "cutcolour"
    current_colour = "currentcolour"

    def __init__(self, figure: Figure, boards: BoardMacros) -> None:
        super().__init__(figure, shown_width=None)
        self._font = r"font=\small"
        self._boards = boards

    def lines(self) -> list[str]:
        commands = [
            self._whole_area(r"\useasboundingbox"),
            *self._nodes_and_edges(),
            *self._overlay(),
        ]
        return environment("tikzpicture", commands)

    def _colour(self, style: Style) -> str:
        return f", {_COLOURS[style]}" if style in _COLOURS else ""

    def _status_options(self, node: FigureNode) -> Iterator[str]:
        if not node.is_leaf and node.style in _COLOURS:
            yield f"draw={_COLOURS[node.style]}"
        yield from super()._status_options(node)

    def _edge_style(self, edge: FigureEdge) -> str:
        style = super()._edge_style(edge)
        if edge.line is Line.CHOSEN or (edge.line is Line.PATH and self._figure.shows_result):
            return f"{style}, draw=bestcolour"
        return style

    def _board(self, node: FigureNode, board: PlacedBoard) -> Iterator[str]:
        if node.is_current:
            yield rf"\draw[currentcolour, line width=12pt] {self._outline(board)};"
        yield from super()._board(node, board)

    def _inside_board(self, board: PlacedBoard, is_faded: bool) -> Iterator[str]:
        centred = board._replace(x=0, y=0)
        commands = super()._inside_board(centred, is_faded=False)
        area = rf"\useasboundingbox {self._outline(centred)};"
        number = self._boards.number(environment("tikzpicture", [area, *commands]))
        yield rf"\node[inner sep=0pt] at {self._point(board.x, board.y)} {{\board{{{number}}}}};"
        if is_faded:
            yield rf"\fill[white, opacity=0.55] {self._outline(board)};"
