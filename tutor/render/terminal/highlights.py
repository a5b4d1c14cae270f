"""What the person at the keyboard adds to a Frame."""

from collections.abc import Container, Mapping
from types import MappingProxyType
from typing import NamedTuple

from tutor.core.tree import NO_NODE
from tutor.render.terminal.canvas import Pieces

VALUE, EDGE = "value", "edge"  # parts of a node that can be clicked; α and β go by their names


class Paper(NamedTuple):
    """An exam's writing, which is drawn in place of anything that the search knows."""

    blanks: Mapping[int, Mapping[str, Pieces]]  # by node, and then by part
    widest: int  # of a blank, with its mark
    abreast: int  # how many go side by side under a node
    struck: Container[int]  # the edges down to these nodes
    skipped: Container[int]  # those nodes, and all below them
    best: int
    edge_notes: Mapping[int, Pieces]


class Highlights(NamedTuple):
    selected: int = NO_NODE
    opened: int = NO_NODE  # in a folded view, the deepest open node, if not the current one
    masked: Mapping[int, str] = MappingProxyType({})  # shown in place of these nodes' values
    windowless: Container[int] = ()  # nodes whose α and β are not shown
    asked: int = NO_NODE  # the node that a question is about, marked in place of the current one
    pan: tuple[int, int] = (0, 0)  # columns and levels away from where the view would be
    anchor: int = NO_NODE  # the node that the view is placed by, if not the selected or current one
    paper: Paper | None = None
    is_poster: bool = False  # whether to draw for the back of a room
    starred: Container[int] = ()  # the nodes whose values a learner's program read
    keeps_windows: bool = True  # whether a node's α and β stay once it has returned

    played: int | None = None  # how many of a playout's moves are on the board, if not all
