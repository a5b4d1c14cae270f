"""Finding a node: the next in reading order, the next leaf, or one by its name."""

from collections.abc import Callable

from tutor.model.tree import ROOT
from tutor.search.frame import Frame
from tutor.search.route import Route
from tutor.system.errors import TutorError
from tutor.system.jobs import tracked
from tutor.system.text import quoted


def _sibling(route: Route, node: int, direction: int) -> int | None:
    row = route.row_of(node)
    place = row.index(node) + direction
    return row[place] if 0 <= place < len(row) else None


def next_node(
    route: Route, node: int, direction: int, is_open: Callable[[int], bool] | None = None
) -> int:
    """In reading order, going only into open nodes. At either end it is `node` itself."""
    tree = route.tree
    is_open = is_open or (lambda node: bool(route.row(node)))
    if direction < 0:
        if (before := _sibling(route, node, -1)) is None:
            return max(tree.parents[node], ROOT)
        while is_open(before):
            before = route.row(before)[-1]
        return before
    if is_open(node):
        return route.row(node)[0]
    later = (_sibling(route, above, 1) for above in reversed(tree.lineage(node)))
    return next((found for found in later if found is not None), node)


def next_leaf(route: Route, node: int, direction: int) -> int | None:
    while (following := next_node(route, node, direction)) != node:
        if route.tree.is_leaf(node := following):
            return node
    return None


def node_called(frame: Frame, name: str) -> int:
    """In a game, where names repeat, it is the one nearest the current node."""
    tree, wanted = frame.tree, name.strip('"')
    near = [child for node in reversed(frame.stack) for child in frame.route.row(node)]
    shown = (
        [node for level in frame.route.levels(200) or [] for node in level] if tree.grows else []
    )
    nodes = [*near, ROOT, *shown] if tree.grows else range(len(tree))
    for same in (str, str.lower):
        for node in tracked(nodes, len(nodes)):
            if same(tree.name(node)) == same(wanted):
                return node
    raise TutorError(f"No node is called {quoted(name)}.")
