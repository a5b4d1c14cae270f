"""Finding the copies of a stored tree's shared nodes, which a transposition table takes as one."""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from tutor.core.tree import NO_NODE
from tutor.system.jobs import with_checkpoints

if TYPE_CHECKING:
    from tutor.core.stored_tree import StoredTree


def find_first_copies(tree: StoredTree) -> dict[int, int]:
    """Return the map that `StoredTree.first_copies` describes."""
    named = [node for node in tree.given_names if not tree.is_leaf(node)]
    if len({tree.given_names[node] for node in named}) == len(named):
        return {}
    subtree_ids = _subtree_ids(tree)
    first_by_name_and_subtree: dict[tuple[str, int], int] = {}
    first_copies: dict[int, int] = {}
    for node in with_checkpoints(range(len(tree)), len(tree)):
        if tree.is_leaf(node):
            continue
        parent = tree.parents[node]
        first = node
        if parent in first_copies:
            first = tree.matching_child(first_copies[parent], node)
        elif node in tree.given_names:
            key = (tree.given_names[node], subtree_ids[node])
            first = first_by_name_and_subtree.setdefault(key, node)
        if first != node:
            first_copies[node] = first_copies.get(first, first)
    return first_copies


def _subtree_ids(tree: StoredTree) -> Sequence[int]:
    """Return a number for each node, equal for two nodes just if their subtrees are alike."""
    ids = array("i", [0]) * len(tree)
    id_by_contents: dict[Hashable, int] = {}
    for node in with_checkpoints(reversed(range(len(tree))), len(tree)):
        below = [(ids[child], tree.given_probabilities.get(child)) for child in tree.children(node)]
        kind = tree.kinds[node] if below else None
        rule = _rule_key(tree, node) if node in tree.rules else None
        contents = (kind, rule, tree.value(node), tree.extras.get(node), *below)
        ids[node] = id_by_contents.setdefault(contents, len(id_by_contents))
    return ids


def _rule_key(tree: StoredTree, node: int) -> Hashable:
    """Return a key that is equal for nodes whose rules do the same, whatever their names."""
    rule = tree.rules[node]
    if rule.child != NO_NODE:
        return rule.keyword, tree.children(node).index(rule.child)
    return rule.text(tree), rule.player
