"""A figure as a TikZ picture in colour, for a Beamer frame.

The document must define `maxcolour`, `mincolour`, `cutcolour`, `bestcolour` and `currentcolour`,
and the commands `defineboard` and `board`.
"""

from collections.abc import Callable, Iterator

from tutor.render.figures.figure import COLOUR_NAMES, Figure, FigureEdge, FigureNode, PlacedBoard
from tutor.render.figures.tikz import STYLE_DEFINITIONS, TikzWriter, environment
from tutor.render.terminal.canvas import Style
from tutor.render.terminal.glyphs import Line

_COLOURS = {style: f"{name}colour" for style, name in COLOUR_NAMES.items()}
_COLOURS[Style.FAINT] = "black!60"


class BoardMacros:
    """The boards of a whole document. Each is written once, however many frames show it."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}  # by each board's `repr`, since a Board is not hashable
        self._pictures: list[str] = []

    def number(self, board: PlacedBoard, draw: Callable[[PlacedBoard], list[str]]) -> int:
        """Return a board's number. `draw` gives the lines of its picture, if it is a new one."""
        centred = board._replace(x=0, y=0)
        key = repr(centred)
        if key not in self._numbers:
            self._pictures.append("\n".join(draw(centred)))
            self._numbers[key] = len(self._pictures)
        return self._numbers[key]

    def definitions(self) -> Iterator[str]:
        """Yield the commands that define the boards. They must come before any frame."""
        for number, picture in enumerate(self._pictures, 1):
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

    def _board_picture(self, board: PlacedBoard) -> list[str]:
        """Return the lines of a picture that has only what is inside a board's border."""
        area = rf"\useasboundingbox {self._outline(board)};"
        return environment("tikzpicture", [area, *super()._inside_board(board, is_faded=False)])

    def _inside_board(self, board: PlacedBoard, is_faded: bool) -> Iterator[str]:
        number = self._boards.number(board, self._board_picture)
        yield rf"\node[inner sep=0pt] at {self._point(board.x, board.y)} {{\board{{{number}}}}};"
        if is_faded:
            yield rf"\fill[white, opacity=0.55] {self._outline(board)};"
