"""The `Figure`: everything that a picture of a tree shows, and where.

Exported figures and the trees on printed sheets are both a `Figure`. On a sheet, nodes may also
have blanks to write in. The origin is the top left corner, and y grows downwards.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from tutor.games.game import Board
from tutor.render.terminal.canvas import Style
from tutor.render.terminal.glyphs import Line

Point = tuple[float, float]  # x and y

# In a figure or a slide that has colours, the name of the colour for each meaning that has one.
COLOUR_NAMES = {
    Style.MAX: "max",
    Style.NEW_MAX: "max",
    Style.MIN: "min",
    Style.NEW_MIN: "min",
    Style.ERROR: "cut",
    Style.BEST: "best",
}


class NodeShape(Enum):
    """The outline of a node."""

    TRIANGLE_UP = auto()  # MAX
    TRIANGLE_DOWN = auto()  # MIN
    CIRCLE = auto()  # a node at which nobody chooses
    DIAMOND = auto()  # a node whose rule combines its children, as a median does
    BOX = auto()  # a leaf
    ROUNDED_BOX = auto()  # on a sheet, an inner node that holds more than a triangle has room for


class FigureEdge(NamedTuple):
    """The line from a node's parent down to the node. The root's has no length."""

    start: Point
    end: Point
    label: str  # the move, and any probability
    label_share: float  # how far along the edge the label goes, from 0 to 1
    cross_share: float  # how far along it the cross goes, if the edge is cut
    line: Line = Line.PLAIN
    is_cut: bool = False

    def point_at(self, share: float) -> Point:
        """Return the point that is this share of the way from the parent to the child."""
        start_x, start_y = self.start
        end_x, end_y = self.end
        return start_x + (end_x - start_x) * share, start_y + (end_y - start_y) * share

    def rounded_point_at(self, share: float) -> Point:
        """Return the same point as `point_at`, in whole units."""
        x, y = self.point_at(share)
        return round(x), round(y)


class PlacedBoard(NamedTuple):
    """A game's position, with the centre and the size of the border around it."""

    board: Board
    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width // 2

    @property
    def right(self) -> float:
        return self.x + self.width // 2

    @property
    def top(self) -> float:
        return self.y - self.height // 2

    @property
    def bottom(self) -> float:
        return self.y + self.height // 2


class FigureNode(NamedTuple):
    """One node, with all that is written on it and around it."""

    number: int  # its index in `Figure.nodes`
    parent: int  # its parent's number, or NO_NODE
    x: float  # of the centre of its shape
    y: float
    shape: NodeShape
    width: float  # of its shape
    height: float
    edge: FigureEdge
    name: str
    is_name_inside: bool  # False if the name goes beside the shape, or under a leaf
    value: str
    note: str  # small print: α and β, an evaluation, or a leaf's `was 3`
    rule: str = ""  # such as `median` or `fixed=E`
    board: PlacedBoard | None = None
    game_result: str = ""  # such as `X wins`, if the game is over here
    is_pruned: bool = False
    is_current: bool = False
    blanks: Sequence[str] = ()  # what a student is to write here: any of α, β and VALUE
    style: Style = Style.PLAIN  # that of whoever moves here, for a figure in colour

    @property
    def is_leaf(self) -> bool:
        """Whether the node is drawn as a leaf. A game may go on beyond it."""
        return self.shape is NodeShape.BOX

    @property
    def note_drop(self) -> int:
        """How much lower a leaf's note goes than its name. Without a name it takes that place."""
        return 13 if self.name else 0

    @property
    def value_with_result(self) -> str:
        """The text under a leaf's board, such as `1: X wins`."""
        return f"{self.value}: {self.game_result}" if self.game_result else self.value


class Annotation(NamedTuple):
    """A word or a number of the working beside a node."""

    x: float  # of its centre
    y: float
    width: float
    text: str
    is_struck: bool = False  # whether it is an old value, and so is struck out
    style: Style = Style.PLAIN

    @property
    def is_bold(self) -> bool:
        return self.style in (Style.STRONG, Style.NEW_MAX, Style.NEW_MIN)


class FigureLine(NamedTuple):
    """A line of text whose height the layout gives: a level's name, or a line of the caption."""

    text: str
    y: float


class Figure(NamedTuple):
    """A tree that has been laid out, and is ready to be written in some format."""

    nodes: Sequence[FigureNode]  # the root is first
    width: float
    height: float
    level_names: Sequence[FigureLine]  # who moves, on the levels where one player does
    depth_limit_y: float | None  # None if the depth limit hides nothing that is drawn
    caption: Sequence[FigureLine] = ()
    annotations: Sequence[Annotation] = ()
    shows_result: bool = False  # if so, the highlighted path is the best line, and not the stack

    @property
    def root(self) -> FigureNode:
        return self.nodes[0]

    @property
    def nodes_below_root(self) -> Sequence[FigureNode]:
        """The nodes whose edges are drawn."""
        return self.nodes[1:]
