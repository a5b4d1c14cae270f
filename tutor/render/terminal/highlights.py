"""What is drawn on a tree besides its frame: the selection, a question, an exam's answers."""

from collections.abc import Container, Mapping
from types import MappingProxyType
from typing import NamedTuple

from tutor.core.tree import NO_NODE, Tree
from tutor.render.terminal.canvas import Pieces

# The parts of a node that can be clicked or answered. α and β go by their own names.
VALUE = "value"
EDGE = "edge"

# The other things that can be clicked. Each comment says what the number of its Target is.
STEP = "step"  # the index of a step
RANGE = "range"  # an index into a ruler's intervals
TAB = "tab"  # an index into `Panes.names`
PANE = "pane"  # the same
MOVE = "move"  # an index into the coach's `Advice.labels`
CELL = "cell"  # a cell of a board, which `large_board.cell_of` decodes
BUTTON = "button"  # the button's own number; the Target also names its action


class ExamAnswers(NamedTuple):
    """A learner's answers in an exam, which are drawn in place of all that the search knows."""

    blanks: Mapping[int, Mapping[str, Pieces]]  # by node, and then by part
    slots: Mapping[int, tuple[str, ...]]  # the parts that each node has, even if it is struck out
    blank_width: int  # with its tick or cross
    blanks_per_row: int  # how many go side by side under a node
    struck: Container[int]  # the learner has cut the edges down to these nodes
    skipped: Container[int]  # those nodes, and all below them
    best: int  # the child of the root that the learner chose
    edge_notes: Mapping[int, Pieces]  # verdicts, by the node below the edge


class Highlights(NamedTuple):
    """What a screen wants shown, hidden or kept in sight when it draws a frame."""

    selected: int = NO_NODE
    opened: int = NO_NODE  # in a folded view, the deepest open node, if not the current one
    masked: Mapping[int, str] = MappingProxyType({})  # shown in place of these nodes' values
    windowless: Container[int] = ()  # nodes whose α and β are not shown
    asked: int = NO_NODE  # the node that a question is about, marked in place of the current one
    pan: tuple[int, int] = (0, 0)  # columns and levels away from where the view would be
    anchor: int = NO_NODE  # the node that the view is placed by, if not the selected or current one
    is_panned: bool = False  # whether the user has panned since the cursor last did anything
    exam: ExamAnswers | None = None
    is_poster: bool = False  # whether to draw for the back of a room
    starred: Container[int] = ()  # the nodes whose values a learner's program read
    keeps_windows: bool = True  # whether a node's α and β stay once it has returned
    played: int | None = None  # how many of a playout's moves are on the board, if not all
    awaited: Container[int] = ()  # the blank leaves that are marked as wanting values
    given_tree: Tree | None = None  # the same tree without values that the search picked or made


class BlankSize(NamedTuple):
    """The room that an exam's blanks need. Both numbers are 0 if there is no exam."""

    width: int = 0
    per_row: int = 0  # how many go side by side under a node

    @staticmethod
    def of(exam: ExamAnswers | None) -> "BlankSize":
        """Return the size of this exam's blanks."""
        return BlankSize(exam.blank_width, exam.blanks_per_row) if exam else BlankSize()

    @property
    def row_width(self) -> int:
        """The width of the blanks under a node, each with its name and a space."""
        return self.per_row * (self.width + 2)
