"""What is written on a node and on the edge above it. Every kind of picture uses these."""

from collections.abc import Sequence

from tutor.model.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.model.values import show
from tutor.search.frame import Frame, Status
from tutor.search.steps import OPENING
from tutor.system.text import shorten

_LONGEST_NAME = 14


def short_name(tree: Tree, node: int) -> str:
    return shorten(tree.name(node), _LONGEST_NAME)


def leaf_text(tree: Tree, node: int) -> str:
    value = tree.value(node)
    return "?" if value is None else show(value)


def claim(frame: Frame, node: int) -> str:
    """What is known of an inner node's value: `4`, `≥4`, `v=4` or nothing."""
    state = frame.state(node)
    return "" if state is None or state.event in OPENING else state.claim


def edge_text(tree: Tree, node: int) -> str:
    """The move and the probability on the edge down to a node."""
    if node == ROOT:
        return ""
    words = [shorten(tree.move(node) or "", _LONGEST_NAME)]
    if tree.kinds[tree.parents[node]] is CHANCE:
        words.append(f"p={show(tree.probability(node))}")
    return " ".join(filter(None, words))


def is_cut_off(frame: Frame, node: int) -> bool:
    """Whether this is the top of a skipped subtree."""
    parent = frame.tree.parents[node]
    if parent == NO_NODE or frame.state(parent) is None:
        return False
    return frame.status(node) is Status.PRUNED


def level_name(tree: Tree, level: Sequence[int]) -> str:
    """Who moves on a level, if it is the same at all its inner nodes."""
    kinds = {tree.kinds[node] for node in level if not tree.is_leaf(node)}
    return kinds.pop().name if len(kinds) == 1 else ""


def note(frame: Frame, node: int) -> str:
    return "" if frame.tree.is_leaf(node) else frame.words.note(node)
