"""Making and changing trees. Each function returns a new tree and leaves the old one alone."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import ceil, floor
from operator import mul
from random import Random

from tutor.core.draft import Draft, NodeContent, RuleSpec, drafts_in_level_order
from tutor.core.linear import Probability, UnknownProbability
from tutor.core.naming import default_name
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import (
    CHANCE,
    MAX,
    MAX_LEVELS,
    MAX_NODES,
    MIN,
    ROOT,
    TOO_MANY_LEVELS,
    TOO_MANY_NODES,
    Kind,
    PlayoutCounts,
)
from tutor.core.values import INF, Value, simplify
from tutor.system.errors import TutorError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import printable, quoted

LOWEST_RANDOM = -20
HIGHEST_RANDOM = 20
_RANDOM_UTILITY_LIMITS = (0, 9)


# Making a tree


def blank_tree(shape: Sequence[int]) -> StoredTree:
    """Return a tree with no values. `shape` gives the children per node, from the root down."""
    if len(shape) > MAX_LEVELS:
        raise TutorError(TOO_MANY_LEVELS)
    level_sizes = accumulate(shape, mul, initial=1)
    if sum(level_sizes) > MAX_NODES:
        raise TutorError(TOO_MANY_NODES)
    draft = Draft()
    for branching in reversed(shape):
        draft = Draft([draft] * branching)
    return StoredTree(draft)


def filled_tree(
    shape: Sequence[int], values: Iterable[Value | NodeContent], root: Kind = MAX
) -> StoredTree:
    """Return a tree of this shape, with these values at its leaves from the left."""
    tree = blank_tree(shape).with_first_player(root)
    return tree.with_values(dict(zip(tree.leaves(), values, strict=False)))


# Changing values


def _value_sampler(random: Random, limits: tuple[Value, Value]) -> Callable[[], Value]:
    """Return a function that draws whole numbers from the usual range, as far as `limits` allow."""
    low, high = limits
    first = max(low, min(LOWEST_RANDOM, high - HIGHEST_RANDOM))
    last = min(high, max(HIGHEST_RANDOM, low + HIGHEST_RANDOM))
    if ceil(first) >= floor(last):
        return partial(random.choice, [first, last])
    return partial(random.randint, ceil(first), floor(last))


def with_random_leaves(
    tree: StoredTree, random: Random, limits: tuple[Value, Value] = (-INF, INF), players: int = 0
) -> StoredTree:
    """Return the tree with a random value at each leaf that is not an unknown.

    If a number of `players` is given, each leaf gets a tuple with a utility for each of them.
    """
    all_leaves = with_checkpoints(tree.leaves(), tree.leaf_count())
    leaves = (leaf for leaf in all_leaves if leaf not in tree.unknowns)
    if players:
        draw = _value_sampler(random, _RANDOM_UTILITY_LIMITS)
        return tree.with_values({leaf: tuple(draw() for _ in range(players)) for leaf in leaves})
    draw = _value_sampler(random, limits)
    return tree.with_values({leaf: draw() for leaf in leaves})


def with_random_evaluations(
    tree: StoredTree, random: Random, limits: tuple[Value, Value] = (-INF, INF)
) -> StoredTree:
    """Return the tree with a random evaluation at each inner node below the root."""
    inner = (
        node for node in with_checkpoints(range(1, len(tree)), len(tree)) if not tree.is_leaf(node)
    )
    draw = _value_sampler(random, limits)
    return tree.with_values({node: draw() for node in inner})


def with_playout_counts(tree: StoredTree, node: int, counts: PlayoutCounts | None) -> StoredTree:
    """Return the tree with these counts of wins and visits at a node, or with none there."""
    if node in tree.extras and node not in tree.playout_counts:
        raise TutorError(
            f"{tree.name(node)} holds {tree.leaf_text(node)}, so it can have no counts."
        )
    drafts = tree.drafts()
    drafts[node].extra = counts
    return StoredTree(drafts[ROOT])


def with_leaves_grouped(tree: StoredTree) -> StoredTree:
    """Return the tree with each innermost group of leaves as one leaf that holds a tuple.

    Return it unchanged unless all the groups are of one size and hold nothing but numbers.
    """
    leaves = [leaf for leaf in tree.leaves() if leaf not in tree.utilities]
    if not _are_even_groups_of_numbers(tree, leaves):
        return tree
    drafts = tree.drafts()
    for group in {tree.parents[leaf] for leaf in leaves}:
        drafts[group].extra = tuple(tree.value(leaf) or 0 for leaf in tree.children(group))
        drafts[group].children = ()
        drafts[group].value = None
    for node, draft in enumerate(drafts):  # or a ragged tree would skip letters
        draft.name = tree.given_names.get(node)
    grouped = StoredTree(drafts[ROOT])
    grouped.ungrouped = tree
    return grouped


def _are_even_groups_of_numbers(tree: StoredTree, leaves: list[int]) -> bool:
    """Return whether these leaves are bare numbers, in whole families of one size above 1."""
    if leaves in ([], [ROOT]) or tree.rules:
        return False
    if len(tree.extras) > len(tree.utilities) or None in map(tree.value, leaves):
        return False
    if not {*tree.given_moves, *tree.given_probabilities}.isdisjoint(leaves):
        return False
    groups = {tree.parents[leaf] for leaf in leaves}
    size, remainder = divmod(len(leaves), len(groups))
    if size < 2 or remainder:
        return False
    return all(len(tree.children(group)) == size for group in groups)


# Changing the shape and the labels


def with_child(tree: StoredTree, node: int) -> StoredTree:
    """Return the tree with a new last child at a node. A leaf hands its value down to it."""
    child = Draft()
    if tree.is_leaf(node):
        child.value = tree.value(node)
        if node not in tree.playout_counts:
            child.extra = tree.extras.get(node)
    return with_more_children(tree, node, [child])


def with_more_children(tree: StoredTree, node: int, children: Sequence[Draft]) -> StoredTree:
    """Return the tree with these children after a node's own. A leaf loses its value."""
    drafts = tree.drafts()
    parent = drafts[node]
    if parent.children and parent.children[0].probability is not None:
        for child in children:
            child.probability = child.probability or 0
    return _attach(drafts[ROOT], parent, kept=parent.children, children=children)


def with_other_children(tree: StoredTree, node: int, children: Sequence[Draft]) -> StoredTree:
    """Return the tree with these children in place of all that is below a node.

    A new child that has no name or move takes those of the child that stood in its place. If there
    are as many children as before, the probabilities stay too, unless new ones are given.
    """
    drafts = tree.drafts()
    parent = drafts[node]
    new_names = {draft.name for draft in drafts_in_level_order(*children)}
    keeps_probabilities = len(children) == len(parent.children) and children[0].probability is None
    for old, new in zip(parent.children, children, strict=False):
        if new.name is None and old.name not in new_names:
            new.name = old.name
            new.has_automatic_name = old.has_automatic_name
        new.move = new.move or old.move
        if keeps_probabilities:
            new.probability = old.probability
    return _attach(drafts[ROOT], parent, kept=(), children=children)


def _attach(
    root: Draft, parent: Draft, kept: Sequence[Draft], children: Sequence[Draft]
) -> StoredTree:
    """Give a draft new children after those that are `kept`, name them, and return the tree."""
    if not parent.children:
        parent.value = None
        if not isinstance(parent.extra, PlayoutCounts):
            parent.extra = None
    if children[0].probability is not None:
        parent.kind = CHANCE
        parent.rule = None
    parent.children = kept
    old_drafts = drafts_in_level_order(root)
    new_drafts = drafts_in_level_order(*children)
    for draft in new_drafts:
        if draft.name:
            _release_name(old_drafts, draft.name)
    _name_the_nameless([*old_drafts, *new_drafts])
    parent.children = [*kept, *children]
    return StoredTree(root)


def _release_name(drafts: Sequence[Draft], name: str) -> None:
    """Take a name from any draft that has it. Raise TutorError unless it is an automatic one."""
    for draft in drafts:
        if draft.name == name:
            if not draft.has_automatic_name:
                raise TutorError(
                    f"Another node is already called {quoted(name)}. Rename that one first."
                )
            draft.name = None


def _name_the_nameless(drafts: Sequence[Draft]) -> None:
    """Give each draft that has no name the automatic one for its place, or the next free one."""
    taken = {draft.name for draft in drafts}
    number = 0
    for place, draft in enumerate(drafts):
        if not draft.name:
            number = max(number, place)
            while default_name(number) in taken:
                number += 1
            draft.name = default_name(number)
            draft.has_automatic_name = True
            taken.add(draft.name)


def without_node(tree: StoredTree, node: int) -> StoredTree:
    """Return the tree without a node and all below it."""
    if node == ROOT:
        raise TutorError("The root cannot be deleted.")
    drafts = tree.drafts()
    parent = drafts[tree.parents[node]]
    parent.children = [child for child in parent.children if child is not drafts[node]]
    if not parent.children:
        parent.rule = None
    if drafts[node].probability is not None:
        _scale_probabilities(list(parent.children), 1)
    return StoredTree(drafts[ROOT])


def with_name(tree: StoredTree, node: int, name: str) -> StoredTree:
    """Return the tree with a node renamed.

    If another node has that name automatically, it gets a new one. Raise TutorError if it has the
    name otherwise.
    """
    name = printable(name).strip()
    drafts = tree.drafts()
    drafts[node].name = None
    if name:
        _release_name(drafts, name)
    drafts[node].name = name
    drafts[node].has_automatic_name = False
    _name_the_nameless(drafts)
    return StoredTree(drafts[ROOT])


def with_move(tree: StoredTree, node: int, move: str) -> StoredTree:
    """Return the tree with a new label on the move that leads to a node."""
    if node == ROOT:
        raise TutorError("No move leads to the root.")
    drafts = tree.drafts()
    drafts[node].move = move.strip()
    return StoredTree(drafts[ROOT])


def with_node_moved(tree: StoredTree, node: int, by: int) -> StoredTree:
    """Return the tree with a node swapped with its sibling on the left (-1) or the right (1)."""
    if node + by not in tree.siblings(node):
        side = "left" if by < 0 else "right"
        raise TutorError(f"{tree.name(node)} has no sibling on its {side}.")
    drafts = tree.drafts()
    swap = {node: node + by, node + by: node}
    new_order = [swap.get(sibling, sibling) for sibling in tree.siblings(node)]
    drafts[tree.parents[node]].children = [drafts[sibling] for sibling in new_order]
    return StoredTree(drafts[ROOT])


def with_kind(tree: StoredTree, node: int, kind: Kind | RuleSpec) -> StoredTree:
    """Return the tree with an inner node made MAX, MIN or chance, or given a rule."""
    if tree.is_leaf(node):
        raise TutorError(f"{tree.name(node)} is a leaf: nobody moves there.")
    drafts = tree.drafts()
    _set_kind(drafts[node], kind)
    return StoredTree(drafts[ROOT])


def with_level_kind(tree: StoredTree, depth: int, kind: Kind | RuleSpec) -> StoredTree:
    """Return the tree with every inner node at this depth made MAX, MIN or chance, or given a rule.

    Below that level, players who were simply taking turns go on taking turns from it.
    """
    if depth >= tree.height:
        raise TutorError("That level has only leaves: nobody moves there.")
    drafts = tree.drafts()
    turns = [MAX]  # whose turn it is at each node, if the players alternate
    for node, draft in enumerate(with_checkpoints(drafts)):
        old_kind = tree.turn_at(node)
        turns += [turns[node] if old_kind is CHANCE else old_kind.opponent] * len(draft.children)
        if tree.depths[node] == depth and (draft.children or node in tree.playout_counts):
            _set_kind(draft, kind)
        elif tree.depths[node] > depth and old_kind is turns[node]:
            draft.kind = None
    return StoredTree(drafts[ROOT])


def _set_kind(draft: Draft, kind: Kind | RuleSpec) -> None:
    """Give a draft a kind or a rule. Unless that is chance, its children lose their probabilities.

    A rule is followed on the turn of the node's player. A chance node takes the next turn for it.
    """
    if isinstance(kind, RuleSpec):
        draft.rule = kind
        if draft.kind is CHANCE:
            draft.kind = None
    else:
        draft.rule = None
        draft.kind = kind
    if kind is not CHANCE:
        for child in draft.children:
            child.probability = None


def without_rules(tree: StoredTree, nodes: Iterable[int]) -> StoredTree:
    """Return the tree with each of these nodes left to its player."""
    drafts = tree.drafts()
    for node in nodes:
        drafts[node].rule = None
    return StoredTree(drafts[ROOT])


def with_random_opponent(tree: StoredTree) -> StoredTree:
    """Return the tree with each of MIN's free choices made by chance, all moves being as likely."""
    drafts = tree.drafts()
    for node, draft in enumerate(with_checkpoints(drafts)):
        if draft.children and tree.kinds[node] is MIN and node not in tree.rules:
            draft.kind = CHANCE
    return StoredTree(drafts[ROOT])


def require_chance_child(tree: StoredTree, node: int) -> None:
    """Raise TutorError unless the node is a child of a chance node."""
    if node == ROOT or tree.kinds[tree.parents[node]] is not CHANCE:
        raise TutorError("Only the child of a chance node has a probability.")


def with_probability(tree: StoredTree, node: int, probability: Probability) -> StoredTree:
    """Return the tree with a new probability for a chance node's child.

    The siblings to its right make up the difference, so that a row can be typed from left to
    right. If they cannot, all its siblings do.
    """
    require_chance_child(tree, node)
    if not (isinstance(probability, UnknownProbability) or 0 <= probability <= 1):
        raise TutorError("A probability lies between 0 and 1.")
    drafts = tree.drafts()
    siblings = tree.siblings(node)
    for sibling in siblings:
        if drafts[sibling].probability is None:
            drafts[sibling].probability = tree.probability(sibling)
    drafts[node].probability = probability
    before = drafts[siblings.start : node]
    after = drafts[node + 1 : siblings.stop]
    rest = 1 - sum((draft.probability or 0 for draft in before), probability)
    if after and (isinstance(rest, UnknownProbability) or rest >= 0):
        _scale_probabilities(after, rest)
    else:
        _scale_probabilities(before + after, 1 - probability)
    return StoredTree(drafts[ROOT])


def _has_unknown_probability(drafts: Sequence[Draft]) -> bool:
    return any(isinstance(draft.probability, UnknownProbability) for draft in drafts)


def _known_probabilities(drafts: Sequence[Draft]) -> list[Value]:
    """Return these drafts' probabilities, with 0 for any that is missing or unknown."""
    return [
        0 if isinstance(draft.probability, UnknownProbability) else draft.probability or 0
        for draft in drafts
    ]


def _scale_probabilities(drafts: list[Draft], total: Probability) -> None:
    """Scale these drafts' probabilities so that they sum to `total`.

    If one of them is unknown, or all are 0, they get equal shares.
    """
    weights = _known_probabilities(drafts)
    if _has_unknown_probability(drafts) or not any(weights):
        weights = [1] * len(drafts)
    for draft, weight in zip(drafts, weights, strict=True):
        share = Fraction(weight) / Fraction(sum(weights))
        if isinstance(total, UnknownProbability):
            draft.probability = total.times(share)
        else:
            draft.probability = simplify(share * total)
