"""The tidy layout: parents centred over their children, and subtrees as close as they can be.

Every picture of a whole tree, on the screen or in a figure, gets its columns from here.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.trace import Trace
from tutor.core.tree import ROOT, Tree
from tutor.core.values import show
from tutor.render.terminal import labels
from tutor.system.jobs import with_checkpoints

MOST_NODES = 4_000  # a larger tree is only ever drawn folded
_CACHED_LAYOUTS = 128  # the sheets of a class share a few shapes, each tried at every spacing

NodeWidths = Sequence[int] | Mapping[int, int]  # indexed by node
# The first and the last column that a subtree uses on each of its levels, from its root's centre.
_Contour = list[tuple[int, int]]


class Spacing(NamedTuple):
    """The least gaps between neighbours on a level."""

    siblings: int
    cousins: int
    parentheses: int = 0  # room kept on a leaf for the ( ) that show it to be pruned


class TreeLayout(NamedTuple):
    """The horizontal places of a tree's nodes."""

    xs: Mapping[int, int]  # each node's centre
    width: int
    spacing: Spacing
    lowered: Container[int] = ()  # leaves that hang below their neighbours, to save columns


class _Subtree(NamedTuple):
    """All that the layout needs to know of a subtree. It is hashable, so layouts can be cached."""

    node: int
    width: int
    is_leaf: bool
    is_lowered: bool
    children: tuple["_Subtree", ...]
    shift: int  # how far to the right of the node's centre the middle of its width is


def unknown_width(tree: Tree, leaf: int) -> int:
    """Return the room for an unknown leaf, so that the tree keeps still as its value changes."""
    return len(f"{tree.unknowns[leaf]}=-10")


def _measure_subtree(
    move_order: MoveOrder,
    widths: NodeWidths,
    lowered: Container[int] = (),
    shifts: Mapping[int, int] | None = None,
    node: int = ROOT,
) -> _Subtree:
    """Return the shape and the widths of all that is drawn from this node down."""
    shift = shifts[node] if shifts else 0
    if move_order.tree.is_leaf(node):
        return _Subtree(node, widths[node], True, node in lowered, (), shift)
    children = [
        _measure_subtree(move_order, widths, lowered, shifts, child)
        for child in move_order.drawn_children(node)
    ]
    return _Subtree(node, widths[node], False, node in lowered, tuple(children), shift)


def _least_distance(left: _Contour, right: _Contour, spacing: Spacing) -> int:
    """Return how far the right contour must move to the right to keep clear of the left one."""
    distances = (
        left_last - right_first + 1 + (spacing.cousins if level else spacing.siblings)
        for level, ((_, left_last), (right_first, _)) in enumerate(zip(left, right, strict=False))
    )
    distance = max(distances, default=0)
    if spacing.siblings > 1:  # an even distance puts the parent exactly in the middle
        distance += distance % 2
    return distance


def _parent_column(child_columns: Sequence[int]) -> int:
    """Return the column for a parent, given those of its children, of which the first is 0."""
    if not child_columns:
        return 0
    centre = child_columns[-1] // 2
    middle_child = child_columns[len(child_columns) // 2]
    if len(child_columns) % 2 and abs(middle_child - centre) <= 2:
        return middle_child  # a straight line looks better than a tiny kink
    return centre


def _place_children(
    subtree: _Subtree, spacing: Spacing, offsets: dict[int, tuple[int, int]]
) -> _Contour:
    """Place all that is below a subtree's root, and return the subtree's contour.

    Each node is added to `offsets`, after all of its descendants, with its parent and its distance
    from that parent's centre.
    """
    merged: _Contour = []
    columns = []
    for child in subtree.children:
        contour = _place_children(child, spacing, offsets)
        column = _least_distance(merged, contour, spacing)
        columns.append(column)
        widened = [
            (merged[level][0] if level < len(merged) else first + column, last + column)
            for level, (first, last) in enumerate(contour)
        ]
        merged = widened + merged[len(widened) :]
    centre = _parent_column(columns)
    for child, column in zip(subtree.children, columns, strict=True):
        offsets[child.node] = subtree.node, column - centre
    width = subtree.width + (spacing.parentheses if subtree.is_leaf else 0)
    root_span = (subtree.shift - width // 2, subtree.shift + (width - 1) // 2)
    if subtree.is_lowered:  # its line passes through the gap between its neighbours
        return [(1, -1), root_span]
    return [root_span, *((first - centre, last - centre) for first, last in merged)]


@lru_cache(maxsize=_CACHED_LAYOUTS)
def _lay_out(root: _Subtree, spacing: Spacing) -> TreeLayout:
    offsets: dict[int, tuple[int, int]] = {}
    contour = _place_children(root, spacing, offsets)
    xs = {ROOT: -min(first for first, _ in contour)}
    for node, (parent, offset) in reversed(offsets.items()):
        xs[node] = xs[parent] + offset
    return TreeLayout(xs, xs[ROOT] + max(last for _, last in contour) + 1, spacing)


def tidy_layout(
    move_order: MoveOrder,
    widths: NodeWidths,
    spacing: Spacing,
    shifts: Mapping[int, int] | None = None,
) -> TreeLayout:
    """Lay out a tree by Reingold and Tilford's method, in whole cells.

    A node's width is centred on it, unless `shifts` moves that width to the right.
    """
    return _lay_out(_measure_subtree(move_order, widths, shifts=shifts), spacing)


def roomiest_layout(
    move_order: MoveOrder, widths: NodeWidths, max_width: int, spacings: Sequence[Spacing]
) -> TreeLayout | None:
    """Return the layout with the first spacing that fits, or None. They go from roomy to tight."""
    root = _measure_subtree(move_order, widths)
    if _lay_out(root, spacings[-1]).width > max_width:
        return None
    layouts = (_lay_out(root, spacing) for spacing in spacings)
    return next(layout for layout in layouts if layout.width <= max_width)


def staggered_layout(
    move_order: MoveOrder, widths: NodeWidths, max_width: int
) -> TreeLayout | None:
    """Return a layout with every second one of the deepest leaves lowered, if that fits."""
    tree = move_order.tree.stored()
    deepest = list(tree.levels())[-1]
    if any(labels.edge_text(tree, leaf) for leaf in deepest) or not tree.height:
        return None
    parents = {tree.parents[leaf] for leaf in deepest}
    lowered = {leaf for parent in parents for leaf in move_order.children_from_left(parent)[1::2]}
    root = _measure_subtree(move_order, widths, lowered)
    for gap in (3, 2, 1):
        layout = _lay_out(root, Spacing(siblings=1, cousins=gap))
        if layout.width <= max_width:
            return layout._replace(lowered=lowered)
    return None


def share_columns(
    layout: TreeLayout, level: Sequence[int], widths: NodeWidths, margin: int
) -> dict[int, range]:
    """Return the columns that each node of a level may use, with a blank one between neighbours.

    A node has its own width, and half of the room on each side of it. The first and the last
    may also use `margin` columns outside the layout.
    """
    gaps = [-1 - margin]
    for left, right in pairwise(level):
        left_last = layout.xs[left] + (widths[left] - 1) // 2
        right_first = layout.xs[right] - widths[right] // 2
        gaps.append((left_last + right_first) // 2)
    gaps.append(layout.width + margin)
    return {
        node: range(before + 1, after)
        for node, (before, after) in zip(level, pairwise(gaps), strict=True)
    }


def least_inner_distance(layout: TreeLayout, level: Sequence[int], tree: Tree, default: int) -> int:
    """Return the least distance from an inner node of a level to a neighbour, or the default."""
    distances = (
        layout.xs[right] - layout.xs[left]
        for left, right in pairwise(level)
        if not (tree.is_leaf(left) and tree.is_leaf(right))
    )
    return min(distances, default=default)


def value_width(
    trace: Trace, measure: Callable[[str], int], nodes: Iterable[int] | None = None
) -> int:
    """Return the width of the widest value that a node can have at any step.

    If `nodes` is given, the values come from those nodes alone.
    """
    tree = trace.tree
    values = set(map(tree.value, range(len(tree)) if nodes is None else nodes))
    if tree.has_chance:  # averages are new numbers
        values |= {step.v for step in with_checkpoints(trace) if abs(step.v) != float("inf")}
    return max((measure(show(value)) for value in values if value is not None), default=1)
