"""What is written on a node and on the edge above it. Every kind of picture uses these."""

from collections.abc import Iterable

from tutor.core.frame import Frame, Status
from tutor.core.presenter import Mover, Presenter
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.core.values import show
from tutor.system.text import shorten

_LONGEST_NAME = 14
STAR = "*"


def short_name(tree: Tree, node: int) -> str:
    return shorten(tree.name(node), _LONGEST_NAME)


def leaf_text(tree: Tree, node: int) -> str:
    """`3`, `(1,2)`, `?`, `x` or `x=3`"""
    value = tree.value(node)
    if value is None:
        return tree.stored().leaf_text(node)
    return f"{tree.unknowns[node]}={show(value)}" if node in tree.unknowns else show(value)


def edge_text(tree: Tree, node: int) -> str:
    """The move and the probability on the edge down to a node."""
    if node == ROOT:
        return ""
    move = tree.move(node)
    text = shorten(move, _LONGEST_NAME) if move else ""
    if tree.kinds[tree.parents[node]] is CHANCE:
        return f"{text} p={show(tree.probability(node))}".lstrip()
    return text


def on_edge(frame: Frame, presenter: Presenter, node: int) -> str:
    """The same, with what the search adds."""
    return f"{edge_text(frame.tree, node)} {presenter.node_view(node).edge_label}".strip()


def is_cut_off(frame: Frame, node: int) -> bool:
    """Whether this is the top of a skipped subtree."""
    parent = frame.tree.parents[node]
    if parent == NO_NODE or frame.state(parent) is None:
        return False
    return frame.status(node) is Status.PRUNED


def level_mover(presenter: Presenter, nodes: Iterable[int]) -> Mover | None:
    """Who moves at these nodes, if it is the same at all."""
    movers = {presenter.node_view(node).mover for node in nodes}
    return movers.pop() if len(movers) == 1 else None


def note(frame: Frame, node: int) -> str:
    return "" if frame.tree.is_leaf(node) else frame.presenter.node_view(node).note
