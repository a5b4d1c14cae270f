"""The kind of tree that each student is to get, and one such tree at random."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil, floor, prod
from random import Random
from typing import NamedTuple, TypeVar

from tutor.core.draft import Draft
from tutor.core.editing import blank_tree
from tutor.core.options import BOUNDS, WINDOW
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, ROOT, Kind
from tutor.core.values import Value, is_finite
from tutor.system.errors import TutorError

T = TypeVar("T")

MOST_LEAVES = 256
MOST_LEVELS = 12


class TreeSpec(NamedTuple):
    """The shape of a generated tree, who moves in it, and what its leaves hold."""

    shape: tuple[int, ...]  # each level's branching, from the root down
    root: Kind = MAX
    chance: tuple[int, ...] = ()  # the levels of chance nodes; the root's is 1
    topic: str = ""  # what it has that needs questions of its own: a key of `WRAPPING_GENERATORS`
    letters: int = 0  # how many of its leaves are letters, where it has several
    rule: str = ""  # the node rule of the root's children, such as `rank=2`
    players: int = 0  # where leaves are tuples; 0 for the search's usual number

    def validate(self) -> None:
        """Raise TutorError if no tree of this kind can be set."""
        if not 0 < len(self.shape) <= MOST_LEVELS or prod(self.shape) > MOST_LEAVES:
            raise TutorError(
                f"A generated tree has 1 to {MOST_LEVELS} levels and at most {MOST_LEAVES} leaves. "
                "Choose another shape."
            )
        if prod(self.shape) == 1:
            raise TutorError("A tree of one leaf has nothing to ask. Give it more branches.")
        if self.letters > prod(self.shape):
            raise TutorError(f"This shape has only {prod(self.shape)} leaves for letters.")
        if not all(0 < level <= len(self.shape) for level in self.chance):
            raise TutorError(f"A level of chance is from 1, the root, to {len(self.shape)}.")


def shuffled(random: Random, items: Iterable[T]) -> list[T]:
    """Return the items in a random order.

    Python promises the same numbers in every version for `random()` alone, so only that is used.
    """
    return sorted(items, key=lambda _: random.random())


def one_of(random: Random, items: Sequence[T]) -> T:
    """Return one of the items at random. Only `random()` is used, as in `shuffled`."""
    return items[int(random.random() * len(items))]


def weighted_one_of(random: Random, items: Sequence[T], weights: Iterable[float]) -> T:
    """Return one of the items, each as often as its weight says. Only `random()` is used."""
    *ends, total = accumulate(weights)
    return items[bisect_right(ends, random.random() * total)]


def random_partition(random: Random, total: int, count: int) -> list[int]:
    """Return `count` positive whole numbers that add up to `total`."""
    ends = sorted(shuffled(random, range(1, total))[: count - 1])
    return [high - low for low, high in pairwise([0, *ends, total])]


@lru_cache(maxsize=16)
def _without_chance(shape: tuple[int, ...], root: Kind) -> StoredTree:
    """Return a cached tree of this shape, with no values and no chance nodes."""
    return blank_tree(shape).with_first_player(root)


def _probability_denominator(outcomes: int) -> int:
    """Return the power of ten that the probabilities of so many outcomes are shares of."""
    if outcomes < 8:
        return 10
    return 100 if outcomes <= 80 else 1_000


def blank_tree_for(spec: TreeSpec, random: Random) -> StoredTree:
    """Return a tree of this kind with random probabilities, and no values."""
    if not spec.chance:
        return _without_chance(spec.shape, spec.root)

    def subtree(level: int) -> Draft:
        if level > len(spec.shape):
            return Draft()
        children = [subtree(level + 1) for _ in range(spec.shape[level - 1])]
        if level not in spec.chance:
            return Draft(children)
        whole = _probability_denominator(len(children))
        for child, share in zip(
            children, random_partition(random, whole, len(children)), strict=True
        ):
            child.probability = Fraction(share, whole)
        return Draft(children, kind=CHANCE)

    return StoredTree(subtree(1)).with_first_player(spec.root)


def _value_pool(count: int, settings: Settings, is_small: bool) -> Sequence[Value]:
    """Return values to draw `count` from, with no two equal as far as any bounds allow.

    They lie around the starting window, if there is one. `is_small` keeps them nearer to it.
    """
    reaches = (10 if is_small else 20, 20, 99, 299)
    reach = next(reach for reach in reaches if count <= 1.6 * reach)
    low, high = settings.option_range(BOUNDS)
    middle = next((floor(end) for end in settings.option_range(WINDOW) if is_finite(end)), 0)
    first = max(low, min(middle - reach, high - 2 * reach))
    last = min(high, first + 2 * reach)
    if floor(last) - ceil(first) < 2:
        return [first + (last - first) * Fraction(step, 10) for step in range(11)]
    whole_numbers = list(range(ceil(first), floor(last) + 1))
    return whole_numbers * ceil(count / len(whole_numbers))


def random_tree(spec: TreeSpec, settings: Settings, random: Random) -> StoredTree:
    """Return a tree of this kind, with a random value at each node that the search may read."""
    tree = blank_tree_for(spec, random)
    nodes = list(range(ROOT + 1, len(tree)))
    if not settings.implementation.needs_inner_evaluations:
        depths_read = (tree.height, settings.depth_limit)
        nodes = [node for node in nodes if tree.depths[node] in depths_read]
    values = [*_value_pool(len(nodes), settings, bool(spec.chance))]
    drawn = shuffled(random, values * ceil(len(nodes) / len(values)))
    return tree.with_values(dict(zip(nodes, drawn, strict=False)))


def with_new_values(tree: StoredTree, settings: Settings, random: Random) -> StoredTree:
    """Return the tree with other leaf values in the same order, so that it is searched alike."""
    leaves = sorted(tree.leaves(), key=lambda leaf: tree.value(leaf) or 0)
    values = shuffled(random, _value_pool(len(leaves), settings, is_small=False))[: len(leaves)]
    return tree.with_values(dict(zip(leaves, sorted(values), strict=True)))
