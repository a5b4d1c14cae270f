"""A tree's blank leaves, which want values."""

from collections.abc import Sequence
from random import Random

from tutor.core.options import NONE
from tutor.core.tree import NO_NODE
from tutor.formats.document import Document
from tutor.session.changes import Change, tree_change, with_random_values


def wants_a_value(document: Document, node: int) -> bool:
    """Return whether a node is a blank leaf that should be given a value.

    An unknown is not, nor is a leaf below the depth limit. Where there are counts or given
    playouts, a blank leaf stands for a game that goes on, so none is.
    """
    if document.tree.is_lazy:
        return False
    tree = document.tree.stored()
    if not (NO_NODE < node < len(tree) and tree.is_leaf(node)):
        return False
    if tree.value(node) is not None or node in tree.extras or tree.playout_counts:
        return False
    settings = document.settings
    is_below_limit = settings.depth_limit is not None and tree.depths[node] > settings.depth_limit
    return not is_below_limit and settings.active_options.get("playouts", NONE) == NONE


def blank_leaves(document: Document) -> list[int]:
    """Return the leaves that want values, from the left."""
    if document.tree.is_lazy:
        return []
    return [leaf for leaf in document.tree.leaves() if wants_a_value(document, leaf)]


def fill_at_random(document: Document, leaves: Sequence[int], random: Random) -> Change:
    """Return the change that gives these leaves random values, and keeps the rest of the tree."""
    drawn = with_random_values(document, random)
    contents = {leaf: drawn.extras.get(leaf, drawn.value(leaf)) for leaf in leaves}
    filled = document.tree.stored().with_values(contents)
    return tree_change(document, filled, "the random leaves")._replace(clears_selection=True)
