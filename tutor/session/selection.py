"""Finding a node to select: the next in reading order, the next leaf, or one by its name.

A direction is 1 for forwards and -1 for backwards.
"""

from collections.abc import Callable, Sequence

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT
from tutor.system.errors import TutorError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import quoted

_MOST_GAME_NODES_SEARCHED = 200


def _adjacent_sibling(move_order: MoveOrder, node: int, direction: int) -> int | None:
    """Return the sibling to the right (direction 1) or the left (-1), or None if there is none."""
    siblings = move_order.siblings_from_left(node)
    index = siblings.index(node) + direction
    return siblings[index] if 0 <= index < len(siblings) else None


def next_node(
    move_order: MoveOrder, node: int, direction: int, is_open: Callable[[int], bool] | None = None
) -> int:
    """Return the node after this one in preorder (direction 1), or the node before it (-1).

    With `is_open`, pass over the children of nodes that are not open. At either end of the tree,
    return `node` itself.
    """
    tree = move_order.tree
    is_open = is_open or (lambda parent: bool(move_order.children_from_left(parent)))
    if direction < 0:
        previous = _adjacent_sibling(move_order, node, -1)
        if previous is None:
            return max(tree.parents[node], ROOT)
        while is_open(previous):
            previous = move_order.children_from_left(previous)[-1]
        return previous
    if is_open(node):
        return move_order.children_from_left(node)[0]
    for ancestor in reversed(tree.lineage(node)):
        sibling = _adjacent_sibling(move_order, ancestor, 1)
        if sibling is not None:
            return sibling
    return node


def next_leaf(move_order: MoveOrder, node: int, direction: int) -> int | None:
    """Return the first leaf after a node (direction 1) or before it (-1), or None."""
    while (following := next_node(move_order, node, direction)) != node:
        if move_order.tree.is_leaf(following):
            return following
        node = following
    return None


def next_on_level(tree: StoredTree, node: int, direction: int) -> int | None:
    """Return the next node at the same depth, to the right (1) or the left (-1), or None."""
    neighbour = node + direction  # a stored tree is numbered level by level
    if ROOT <= neighbour < len(tree) and tree.depths[neighbour] == tree.depths[node]:
        return neighbour
    return None


def find_node(frame: Frame, name: str) -> int:
    """Return the node with this name or identifier, ignoring case if none matches exactly.

    In a game, where names repeat, return the one nearest the current node. Raise TutorError if
    there is no such node.
    """
    tree = frame.tree
    wanted = name.strip('"')
    candidates: Sequence[int] = _nearby_nodes(frame) if tree.is_lazy else range(len(tree))
    for normalize in (str, str.lower):
        for node in with_checkpoints(candidates, len(candidates)):
            if normalize(wanted) in map(normalize, (tree.name(node), tree.identifier(node))):
                return node
    raise TutorError(f"No node is called {quoted(name)}.")


def _nearby_nodes(frame: Frame) -> list[int]:
    """Return the nodes of a game tree that the user may be looking at, nearest first."""
    nodes: list[int] = []
    for ancestor in reversed(frame.stack):
        nodes += frame.move_order.children_from_left(ancestor)
    nodes.append(ROOT)
    for level in frame.move_order.levels(_MOST_GAME_NODES_SEARCHED) or []:
        nodes += level
    return nodes
