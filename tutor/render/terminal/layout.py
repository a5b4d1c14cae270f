"""A tidy layout: parents centred over their children, subtrees as close as they can be."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.trace import Trace
from tutor.core.tree import ROOT, Tree
from tutor.core.values import show
from tutor.explain.phrases import evaluation_text
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import width_of
from tutor.render.terminal.glyphs import Glyphs
from tutor.system.jobs import tracked

MOST_NODES = 4_000  # a larger tree is only ever drawn folded
UNKNOWN_WIDTH = len("x=-10")  # so that the tree keeps still as it moves
_LAYOUTS_KEPT = 128  # the sheets of a class share a few shapes, each tried at every spacing
Widths = Sequence[int] | Mapping[int, int]  # by node


class Spacing(NamedTuple):
    siblings: int
    cousins: int
    brackets: int  # room kept on a leaf for the ( ) that mark it as pruned


# From roomy to tight. The last fits sixteen leaves such as -20 into 80 columns.
SPACINGS = (
    *(Spacing(gap, gap + gap // 3 + 1, 2) for gap in (28, 22, 16, 12, 9, 7, 5, 4, 3, 2, 1)),
    Spacing(1, 1, 2),
    Spacing(1, 2, 0),
    Spacing(1, 1, 0),
)


class Layout(NamedTuple):
    xs: Mapping[int, int]  # each node's centre
    width: int
    spacing: Spacing
    lowered: Container[int] = ()  # leaves that hang below their neighbours, to save columns


class _Box(NamedTuple):
    """All that the layout needs to know of a subtree."""

    node: int
    width: int
    is_leaf: bool
    is_lowered: bool
    children: tuple["_Box", ...]


def _boxes(
    move_order: MoveOrder, widths: Widths, lowered: Container[int], node: int = ROOT
) -> _Box:
    if move_order.tree.is_leaf(node):
        return _Box(node, widths[node], True, node in lowered, ())
    children = [
        _boxes(move_order, widths, lowered, child) for child in move_order.drawn_children(node)
    ]
    return _Box(node, widths[node], False, node in lowered, tuple(children))


def tidy(
    move_order: MoveOrder, widths: Widths, spacing: Spacing, lowered: Container[int] = ()
) -> Layout:
    """Lay out a tree by Reingold and Tilford's method, in whole cells."""
    return _tidy(_boxes(move_order, widths, lowered), spacing)._replace(lowered=lowered)


@lru_cache(maxsize=_LAYOUTS_KEPT)
def _tidy(root: _Box, spacing: Spacing) -> Layout:
    offsets: dict[int, int] = {}  # from the parent's centre; each node comes after all below it
    parents: dict[int, int] = {}

    def outline(box: _Box) -> list[tuple[int, int]]:
        """The first and last column that a subtree uses on each level, from its centre."""
        width = box.width + (spacing.brackets if box.is_leaf else 0)
        merged: list[tuple[int, int]] = []
        for child in box.children:
            shape = outline(child)
            shift = max(
                (
                    ours[1] - theirs[0] + 1 + (spacing.cousins if level else spacing.siblings)
                    for level, (ours, theirs) in enumerate(zip(merged, shape, strict=False))
                ),
                default=0,
            )
            if spacing.siblings > 1:  # an even distance puts the parent exactly in the middle
                shift += shift % 2
            offsets[child.node] = shift
            parents[child.node] = box.node
            moved = [
                (merged[level][0] if level < len(merged) else first + shift, last + shift)
                for level, (first, last) in enumerate(shape)
            ]
            merged = moved + merged[len(moved) :]
        children = [child.node for child in box.children]
        centre = offsets[children[-1]] // 2 if children else 0
        if len(children) % 2 and abs(offsets[children[len(children) // 2]] - centre) <= 2:
            centre = offsets[children[len(children) // 2]]  # a straight line beats a tiny kink
        for node in children:
            offsets[node] -= centre
        own = (-(width // 2), (width - 1) // 2)
        if box.is_lowered:  # its line passes through the gap between its neighbours
            return [(1, -1), own]
        return [own, *((first - centre, last - centre) for first, last in merged)]

    shape = outline(root)
    xs = {ROOT: -min(first for first, _ in shape)}
    for node in reversed(offsets):
        xs[node] = xs[parents[node]] + offsets[node]
    return Layout(xs, xs[ROOT] + max(last for _, last in shape) + 1, spacing)


def roomiest(
    move_order: MoveOrder, widths: Widths, room: int, spacings: Sequence[Spacing] = SPACINGS
) -> Layout | None:
    """Return the layout with the most generous spacing that fits, if any does."""
    root = _boxes(move_order, widths, ())
    if _tidy(root, spacings[-1]).width > room:
        return None
    layouts = (_tidy(root, spacing) for spacing in spacings)
    return next(layout for layout in layouts if layout.width <= room)


def staggered(move_order: MoveOrder, widths: Sequence[int], room: int) -> Layout | None:
    """With every second one of the deepest leaves lowered, if that makes the tree fit."""
    tree = move_order.tree.stored()
    deepest = list(tree.levels())[-1]
    if any(labels.edge_text(tree, leaf) for leaf in deepest) or not tree.height:
        return None
    parents = {tree.parents[leaf] for leaf in deepest}
    lowered = {leaf for parent in parents for leaf in move_order.children_from_left(parent)[1::2]}
    root = _boxes(move_order, widths, lowered)
    for gap in (3, 2, 1):
        layout = _tidy(root, Spacing(1, gap, 0))
        if layout.width <= room:
            return layout._replace(lowered=lowered)
    return None


def elbow_room(layout: Layout, level: Sequence[int], tree: Tree, room: int) -> int:
    """How far apart a level's inner nodes are from their neighbours, at the least."""
    gaps = (
        layout.xs[right] - layout.xs[left]
        for left, right in pairwise(level)
        if not (tree.is_leaf(left) and tree.is_leaf(right))
    )
    return min(gaps, default=room)


def value_width(
    trace: Trace, measure: Callable[[str], int], nodes: Iterable[int] | None = None
) -> int:
    """The room that any node's value can need at any step, if only these nodes have values."""
    tree = trace.tree
    values = set(map(tree.value, range(len(tree)) if nodes is None else nodes))
    if tree.has_chance:  # averages are new numbers
        values |= {step.v for step in tracked(trace) if abs(step.v) != float("inf")}
    return max((measure(show(value)) for value in values if value is not None), default=1)


def label_widths(trace: Trace, glyphs: Glyphs) -> list[int]:
    """The widest that each node's writing ever gets, so that nothing moves between steps."""

    def measure(text: str) -> int:
        return width_of(glyphs.tight(text))

    tree, widest = trace.tree, value_width(trace, measure)
    widths = []
    for node in range(len(tree)):
        name = measure(labels.short_name(tree, node))
        if tree.is_leaf(node):
            own = max(measure(labels.leaf_text(tree, node)), min(widest, 3), name)
            own = max(own, UNKNOWN_WIDTH * (node in tree.unknowns))
        else:
            is_simple = all(map(tree.is_leaf, tree.children(node))) and not tree.has_chance
            own = name + 1 + len(" ≥" if is_simple else " v=") + widest
            own = max(own, name + 2 + measure(trace.algorithm.widest_label(trace, node)))
        edge = measure(labels.edge_text(tree, node))
        widths.append(max(own, edge and edge + 2, measure(evaluation_text(tree, node))))
    return widths
