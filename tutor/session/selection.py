"""Finding a node: the next in reading order, the next leaf, or one by its name."""

from collections.abc import Callable

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.tree import ROOT
from tutor.system.errors import TutorError
from tutor.system.jobs import tracked
from tutor.system.text import quoted


def _sibling(move_order: MoveOrder, node: int, direction: int) -> int | None:
    row = move_order.siblings_from_left(node)
    place = row.index(node) + direction
    return row[place] if 0 <= place < len(row) else None


def next_node(
    move_order: MoveOrder, node: int, direction: int, is_open: Callable[[int], bool] | None = None
) -> int:
    """In reading order, going only into open nodes. At either end it is `node` itself."""
    tree = move_order.tree
    is_open = is_open or (lambda node: bool(move_order.children_from_left(node)))
    if direction < 0:
        if (before := _sibling(move_order, node, -1)) is None:
            return max(tree.parents[node], ROOT)
        while is_open(before):
            before = move_order.children_from_left(before)[-1]
        return before
    if is_open(node):
        return move_order.children_from_left(node)[0]
    later = (_sibling(move_order, above, 1) for above in reversed(tree.lineage(node)))
    return next((found for found in later if found is not None), node)


def next_leaf(move_order: MoveOrder, node: int, direction: int) -> int | None:
    while (following := next_node(move_order, node, direction)) != node:
        if move_order.tree.is_leaf(node := following):
            return node
    return None


def node_called(frame: Frame, name: str) -> int:
    """In a game, where names repeat, it is the one nearest the current node."""
    tree, wanted = frame.tree, name.strip('"')
    near = [
        child
        for node in reversed(frame.stack)
        for child in frame.move_order.children_from_left(node)
    ]
    shown = (
        [node for level in frame.move_order.levels(200) or [] for node in level]
        if tree.is_lazy
        else []
    )
    nodes = [*near, ROOT, *shown] if tree.is_lazy else range(len(tree))
    for same in (str, str.lower):
        for node in tracked(nodes, len(nodes)):
            if same(tree.name(node)) == same(wanted):
                return node
    raise TutorError(f"No node is called {quoted(name)}.")
