"""Making and changing trees. Each function returns a new tree and leaves the old one alone."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, count
from math import ceil, floor
from operator import mul
from random import Random

from tutor.core.stored_tree import Draft, NodeContent, StoredTree, default_name
from tutor.core.tree import (
    CHANCE,
    MAX,
    MAX_LEVELS,
    MAX_NODES,
    ROOT,
    TOO_MANY_LEVELS,
    TOO_MANY_NODES,
    Kind,
    PlayoutCounts,
)
from tutor.core.values import INF, Value, simplify
from tutor.system.errors import TutorError
from tutor.system.jobs import tracked
from tutor.system.text import printable, quoted

LOWEST_RANDOM, HIGHEST_RANDOM = -20, 20


def blank_tree(shape: Sequence[int]) -> StoredTree:
    """A tree with no values, and with each level's branching from the root down."""
    if len(shape) > MAX_LEVELS:
        raise TutorError(TOO_MANY_LEVELS)
    if sum(accumulate(shape, mul, initial=1)) > MAX_NODES:
        raise TutorError(TOO_MANY_NODES)
    draft = Draft()
    for branching in reversed(shape):
        draft = Draft([draft] * branching)
    return StoredTree(draft)


def _drawer(random: Random, limits: tuple[Value, Value]) -> Callable[[], Value]:
    """Whole numbers from the usual range, as far as the limits allow."""
    low, high = limits
    first = max(low, min(LOWEST_RANDOM, high - HIGHEST_RANDOM))
    last = min(high, max(HIGHEST_RANDOM, low + HIGHEST_RANDOM))
    if ceil(first) >= floor(last):
        return partial(random.choice, [first, last])
    return partial(random.randint, ceil(first), floor(last))


def with_random_leaves(
    tree: StoredTree, random: Random, limits: tuple[Value, Value] = (-INF, INF), players: int = 0
) -> StoredTree:
    """An unknown stays. With `players`, each leaf gets a utility for each of them."""
    leaves = (
        leaf for leaf in tracked(tree.leaves(), tree.leaf_count()) if leaf not in tree.unknowns
    )
    if players:
        draw = _drawer(random, (0, 9))
        return tree.with_values({leaf: tuple(draw() for _ in range(players)) for leaf in leaves})
    draw = _drawer(random, limits)
    return tree.with_values({leaf: draw() for leaf in leaves})


def with_random_evaluations(
    tree: StoredTree, random: Random, limits: tuple[Value, Value] = (-INF, INF)
) -> StoredTree:
    inner = (node for node in tracked(range(1, len(tree)), len(tree)) if not tree.is_leaf(node))
    draw = _drawer(random, limits)
    return tree.with_values({node: draw() for node in inner})


def with_playout_counts(tree: StoredTree, node: int, score: PlayoutCounts | None) -> StoredTree:
    if node in tree.extras and node not in tree.playout_counts:
        raise TutorError(
            f"{tree.name(node)} holds {tree.leaf_text(node)}, so it can have no counts."
        )
    drafts = tree.drafts()
    drafts[node].extra = score
    return StoredTree(drafts[ROOT])


def with_leaves_grouped(tree: StoredTree) -> StoredTree:
    """With each innermost group of leaves as one leaf's utilities; or as it is, unless all the
    groups are of one size and hold nothing but numbers."""
    leaves = [leaf for leaf in tree.leaves() if leaf not in tree.utilities]
    groups = {tree.parents[leaf] for leaf in leaves}
    has_others = len(tree.extras) > len(tree.utilities) or None in map(tree.value, leaves)
    if has_others or leaves in ([], [ROOT]):
        return tree
    size, rest = divmod(len(leaves), len(groups))
    is_even = all(len(tree.children(group)) == size for group in groups)
    labelled = {*tree.given_moves, *tree.given_probabilities}
    if size < 2 or rest or not is_even or not labelled.isdisjoint(leaves):
        return tree
    drafts = tree.drafts()
    for group in groups:
        utilities = tuple(tree.value(leaf) or 0 for leaf in tree.children(group))
        drafts[group].children, drafts[group].value, drafts[group].extra = (), None, utilities
    for node, draft in enumerate(drafts):  # or a ragged tree would skip letters
        draft.name = tree.given_names.get(node)
    made = StoredTree(drafts[ROOT])
    made.ungrouped = tree
    return made


def with_child(tree: StoredTree, node: int) -> StoredTree:
    """Add a last child. A leaf hands its value down to the new child; others get a blank."""
    drafts = tree.drafts()
    taken = {draft.name for draft in drafts}
    parent = drafts[node]
    child = Draft(name=next(name for name in map(default_name, count()) if name not in taken))
    if not parent.children:
        child.value, parent.value = parent.value, None
        if not isinstance(parent.extra, PlayoutCounts):
            child.extra, parent.extra = parent.extra, None
    elif parent.children[0].probability is not None:
        child.probability = 0
    parent.children = [*parent.children, child]
    return StoredTree(drafts[ROOT])


def without_node(tree: StoredTree, node: int) -> StoredTree:
    """Delete a node and all below it."""
    if node == ROOT:
        raise TutorError("The root cannot be deleted.")
    drafts = tree.drafts()
    parent = drafts[tree.parents[node]]
    parent.children = [child for child in parent.children if child is not drafts[node]]
    if drafts[node].probability is not None:
        _share_out(list(parent.children), 1)
    return StoredTree(drafts[ROOT])


def with_name(tree: StoredTree, node: int, name: str) -> StoredTree:
    name = printable(name).strip()
    drafts = tree.drafts()
    if any(draft.name == name for draft in drafts if draft is not drafts[node]):
        raise TutorError(f"Another node is already called {quoted(name)}.")
    drafts[node].name = name
    return StoredTree(drafts[ROOT])


def with_move(tree: StoredTree, node: int, move: str) -> StoredTree:
    if node == ROOT:
        raise TutorError("No move leads to the root.")
    drafts = tree.drafts()
    drafts[node].move = move.strip()
    return StoredTree(drafts[ROOT])


def with_node_moved(tree: StoredTree, node: int, by: int) -> StoredTree:
    """Swap a node with its neighbour on the left (-1) or the right (1)."""
    if node + by not in tree.siblings(node):
        side = "left" if by < 0 else "right"
        raise TutorError(f"{tree.name(node)} has no sibling on its {side}.")
    drafts = tree.drafts()
    swap = {node: node + by, node + by: node}
    drafts[tree.parents[node]].children = [drafts[swap.get(n, n)] for n in tree.siblings(node)]
    return StoredTree(drafts[ROOT])


def with_kind(tree: StoredTree, node: int, kind: Kind) -> StoredTree:
    if tree.is_leaf(node):
        raise TutorError(f"{tree.name(node)} is a leaf: nobody moves there.")
    drafts = tree.drafts()
    drafts[node].kind = kind
    if kind is not CHANCE:
        for child in drafts[node].children:
            child.probability = None
    return StoredTree(drafts[ROOT])


def require_chance_child(tree: StoredTree, node: int) -> None:
    if node == ROOT or tree.kinds[tree.parents[node]] is not CHANCE:
        raise TutorError("Only the child of a chance node has a probability.")


def with_probability(tree: StoredTree, node: int, probability: Value) -> StoredTree:
    """Set one outcome's probability. The siblings to its right make up the difference, so
    that a row can be typed from left to right; failing that, all its siblings do."""
    require_chance_child(tree, node)
    if not 0 <= probability <= 1:
        raise TutorError("A probability lies between 0 and 1.")
    drafts = tree.drafts()
    siblings = tree.siblings(node)
    for sibling in siblings:
        drafts[sibling].probability = tree.probability(sibling)
    drafts[node].probability = probability
    before, after = drafts[siblings.start : node], drafts[node + 1 : siblings.stop]
    rest = 1 - probability - sum(draft.probability or 0 for draft in before)
    if after and rest >= 0:
        _share_out(after, rest)
    else:
        _share_out(before + after, 1 - probability)
    return StoredTree(drafts[ROOT])


def _share_out(drafts: list[Draft], total: Value) -> None:
    """Scale these probabilities so that they sum to `total`."""
    old_total = Fraction(sum(draft.probability or 0 for draft in drafts))
    for draft in drafts:
        share = (draft.probability or 0) / old_total if old_total else Fraction(1, len(drafts))
        draft.probability = simplify(share * total)


def filled_tree(
    shape: Sequence[int], values: Iterable[Value | NodeContent], root: Kind = MAX
) -> StoredTree:
    """A tree of this shape, with these at its leaves from the left."""
    tree = blank_tree(shape).with_first_player(root)
    return tree.with_values(dict(zip(tree.leaves(), values, strict=False)))
