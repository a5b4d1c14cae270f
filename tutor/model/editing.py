"""Making and changing trees. Each function returns a new tree and leaves the old one alone."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, count
from operator import mul
from random import Random

from tutor.model.stored import Draft, StoredTree, letters
from tutor.model.tree import (
    CHANCE,
    MAX,
    MAX_LEVELS,
    MAX_NODES,
    MIN,
    ROOT,
    TOO_MANY_LEVELS,
    TOO_MANY_NODES,
    Kind,
)
from tutor.model.values import Value, simplest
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


def with_random_leaves(tree: StoredTree, random: Random) -> StoredTree:
    return tree.with_values(
        {
            leaf: random.randint(LOWEST_RANDOM, HIGHEST_RANDOM)
            for leaf in tracked(tree.leaves(), tree.leaf_count())
        }
    )


def with_random_evaluations(tree: StoredTree, random: Random) -> StoredTree:
    inner = (node for node in tracked(range(1, len(tree)), len(tree)) if not tree.is_leaf(node))
    return tree.with_values({node: random.randint(LOWEST_RANDOM, HIGHEST_RANDOM) for node in inner})


def randomized(tree: StoredTree, random: Random) -> StoredTree:
    """The same shape with random leaves and a random first player."""
    return with_random_leaves(tree, random).with_first_player(random.choice([MAX, MIN]))


def with_child(tree: StoredTree, node: int) -> StoredTree:
    """Add a last child. A leaf hands its value down to the new child; others get a blank."""
    drafts = tree.drafts()
    taken = {draft.name for draft in drafts}
    parent = drafts[node]
    child = Draft(name=next(name for name in map(letters, count()) if name not in taken))
    if not parent.children:
        child.value, parent.value = parent.value, None
    elif parent.children[0].probability is not None:
        child.probability = 0
    parent.children = [*parent.children, child]
    return StoredTree(drafts[ROOT])


def without(tree: StoredTree, node: int) -> StoredTree:
    """Delete a node and all below it."""
    if node == ROOT:
        raise TutorError("The root cannot be deleted.")
    drafts = tree.drafts()
    parent = drafts[tree.parents[node]]
    parent.children = [child for child in parent.children if child is not drafts[node]]
    if drafts[node].probability is not None:
        _share_out(list(parent.children), 1)
    return StoredTree(drafts[ROOT])


def renamed(tree: StoredTree, node: int, name: str) -> StoredTree:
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


def shifted(tree: StoredTree, node: int, by: int) -> StoredTree:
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


def require_outcome(tree: StoredTree, node: int) -> None:
    if node == ROOT or tree.kinds[tree.parents[node]] is not CHANCE:
        raise TutorError("Only the child of a chance node has a probability.")


def with_probability(tree: StoredTree, node: int, probability: Value) -> StoredTree:
    """Set one outcome's probability. The siblings to its right make up the difference, so
    that a row can be typed from left to right; failing that, all its siblings do."""
    require_outcome(tree, node)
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
        draft.probability = simplest(share * total)
