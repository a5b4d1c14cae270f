"""A section's tree on the web page: one SVG for all its steps, and the same in words."""

from collections.abc import Iterable, Iterator
from html import escape

from tutor.classroom.walkthroughs.picture_series import PictureSeries, Piece
from tutor.core.tree import ROOT
from tutor.explain.games import position_lines
from tutor.games.position_tree import PositionTree
from tutor.render.figures.figure import Figure, FigureNode, PlacedBoard, Point
from tutor.render.figures.step_layout import Moment, StepLayout
from tutor.render.figures.svg import FigureColours, SvgPainter
from tutor.render.figures.svg_markup import FADED_BOARD_OPACITY, board_rows, container, element
from tutor.render.terminal.outline import children_text, node_text, outline

# Each colour is a variable of page.css, which has a light and a dark value for it.
_PAINTER = SvgPainter(FigureColours(*(f"var(--{name})" for name in FigureColours._fields)))
_BACKDROP, _EDGES, _BOARDS, _NODES, _ANNOTATIONS = range(5)  # from the back to the front


class BoardLibrary:
    """The boards of a whole page. Each board, row, square and piece is written only once."""

    def __init__(self) -> None:
        self._identifiers: dict[str, str] = {}  # by markup

    def reference(self, placed: PlacedBoard) -> str:
        """Return the link to a board whose centre is at the origin."""
        rows = board_rows(placed._replace(x=0, y=0))
        return self._link(self._uses(self._uses(row) for row in rows))

    def _uses(self, parts: Iterable[str]) -> str:
        """Return elements that show these parts by their links."""
        return "".join(f'<use href="{self._link(part)}"/>' for part in parts)

    def _link(self, markup: str) -> str:
        return "#" + self._identifiers.setdefault(markup, f"b{len(self._identifiers)}")

    def lines(self) -> list[str]:
        """Return the lines of an SVG that defines any boards, and shows nothing."""
        if not self._identifiers:
            return []
        groups = [f'<g id="{name}">{markup}</g>' for markup, name in self._identifiers.items()]
        return ['<svg class="boards" aria-hidden="true"><defs>', *groups, "</defs></svg>"]


class WebTree:
    """Collects the pictures of one section."""

    def __init__(self, layout: StepLayout, boards: BoardLibrary) -> None:
        self._layout = layout
        self._boards = boards
        self._board_links: dict[int, str] = {}  # by a node's number in the figure
        self._drawing = PictureSeries()
        self._words = PictureSeries()

    def add_picture(self, moment: Moment) -> tuple[int, Point]:
        """Add a moment's picture. Return its number, and the point to keep in sight."""
        figure = self._layout.figure(moment)
        self._drawing.add_picture(self._drawn_pieces(figure))
        self._words.add_picture(self._pieces_in_words(moment))
        in_focus = next((node for node in figure.nodes if node.is_current), figure.root)
        return self._drawing.count - 1, (in_focus.x, in_focus.y)

    def drawing(self) -> list[str]:
        """Return the lines of the SVG."""
        width = self._layout.width
        height = self._layout.height
        return container(
            "svg",
            container("g", self._drawing.lines("g"), aria_hidden="true"),
            class_="tree",
            viewBox=f"0 0 {width} {height}",
            style=f"--width:{width}px;--ratio:{width / height:.4f}",
            role="img",
            aria_label="The game tree. It is described under “The tree in words”.",
        )

    def words(self) -> list[str]:
        """Return the lines of HTML that describe the tree to someone who cannot see it."""
        tree = self._layout.tree
        lines = list(self._words.lines("div"))
        if isinstance(tree, PositionTree):
            board = "\n".join(position_lines(tree, ROOT, has_terms=False))
            lines.insert(0, f"<pre>{escape(board)}</pre>")
        return container("div", lines, class_="words")

    def _drawn_pieces(self, figure: Figure) -> Iterator[Piece]:
        yield from _layer(_BACKDROP, _PAINTER.backdrop(figure))
        for node in figure.nodes_below_root:
            yield from _layer(_EDGES, _PAINTER.edge(node.edge, figure.shows_result))
        for node in figure.nodes:
            if node.board:
                yield (_BOARDS,), self._board(node, node.board)
            yield from _layer(_NODES, _PAINTER.node(node))
        for annotation in figure.annotations:
            yield from _layer(_ANNOTATIONS, _PAINTER.annotation(annotation))

    def _board(self, node: FigureNode, board: PlacedBoard) -> str:
        if node.number not in self._board_links:
            self._board_links[node.number] = self._boards.reference(board)
        opacity = FADED_BOARD_OPACITY if node.is_pruned else None
        link = self._board_links[node.number]
        return element("use", href=link, x=board.x, y=board.y, opacity=opacity)

    def _pieces_in_words(self, moment: Moment) -> Iterator[Piece]:
        """Yield a paragraph on each node that has children in the picture, and one on those."""
        frame = moment.frame
        tree = frame.tree
        parents = {tree.parents[node] for node in self._layout.drawn_nodes(moment) if node != ROOT}
        if not parents:
            yield (), element("p", next(outline(frame)))
        for node in parents:
            path = tree.path(node)
            yield (*path, -2), element("p", node_text(frame, node), class_="node")
            yield (*path, -1), element("p", children_text(frame, node))


def _layer(layer: int, elements: Iterator[str]) -> Iterator[Piece]:
    """Yield the elements of one node or edge as pieces, so that they keep their order."""
    for position, markup in enumerate(elements):
        yield (layer, position), markup
