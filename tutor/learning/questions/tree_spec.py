"""The kind of tree that each student is to get, and one such tree at random."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil, floor, prod
from random import Random
from typing import NamedTuple, TypeVar

from tutor.core.editing import blank_tree
from tutor.core.options import BOUNDS, WINDOW
from tutor.core.settings import Settings
from tutor.core.stored_tree import Draft, StoredTree
from tutor.core.tree import CHANCE, MAX, ROOT, Kind
from tutor.core.values import Value, is_finite
from tutor.system.errors import TutorError

T = TypeVar("T")

MOST_LEAVES, MOST_LEVELS = 256, 12


class TreeSpec(NamedTuple):
    shape: tuple[int, ...]  # each level's branching, from the root down
    root: Kind = MAX
    chance: tuple[int, ...] = ()  # the levels of chance nodes; the root's is 1
    has_unknown: bool = False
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
        if not all(0 < level <= len(self.shape) for level in self.chance):
            raise TutorError(f"A level of chance is from 1, the root, to {len(self.shape)}.")


def shuffled(random: Random, items: Iterable[T]) -> list[T]:
    """Return the items in a random order.

    Python promises the same numbers in every version for `random()` alone, so only that is used.
    """
    return sorted(items, key=lambda _: random.random())


def one_of(random: Random, items: Sequence[T]) -> T:
    return items[int(random.random() * len(items))]


def weighted_one_of(random: Random, items: Sequence[T], weights: Iterable[float]) -> T:
    """Return one of the items, each as often as its weight says. Only `random()` is used."""
    *ends, total = accumulate(weights)
    return items[bisect_right(ends, random.random() * total)]


def shares_of(random: Random, total: int, count: int) -> list[int]:
    """Return `count` positive whole numbers that add up to `total`."""
    ends = sorted(shuffled(random, range(1, total))[: count - 1])
    return [high - low for low, high in pairwise([0, *ends, total])]


@lru_cache(maxsize=16)
def _without_chance(shape: tuple[int, ...], root: Kind) -> StoredTree:
    return blank_tree(shape).with_first_player(root)


def blank_tree_for(spec: TreeSpec, random: Random) -> StoredTree:
    """Return a tree of this kind with random probabilities, and no values."""
    if not spec.chance:
        return _without_chance(spec.shape, spec.root)

    def grown(level: int) -> Draft:
        if level > len(spec.shape):
            return Draft()
        children = [grown(level + 1) for _ in range(spec.shape[level - 1])]
        if level not in spec.chance:
            return Draft(children)
        whole = 10 if len(children) < 8 else 1_000 if len(children) > 80 else 100
        for child, share in zip(children, shares_of(random, whole, len(children)), strict=True):
            child.probability = Fraction(share, whole)
        return Draft(children, kind=CHANCE)

    return StoredTree(grown(1)).with_first_player(spec.root)


def _values(count: int, settings: Settings, is_small: bool) -> Sequence[Value]:
    """Return enough values for no two of `count` to be equal, as far as any bounds allow."""
    reach = next(each for each in (10 if is_small else 20, 20, 99, 299) if count <= 1.6 * each)
    (low, high), (alpha, beta) = settings.option_range(BOUNDS), settings.option_range(WINDOW)
    middle = next((floor(each) for each in (alpha, beta) if is_finite(each)), 0)
    first = max(low, min(middle - reach, high - 2 * reach))
    last = min(high, first + 2 * reach)
    if floor(last) - ceil(first) < 2:
        return [first + (last - first) * Fraction(step, 10) for step in range(11)]
    return [*range(ceil(first), floor(last) + 1)] * ceil(count / (floor(last) - ceil(first) + 1))


def random_tree(spec: TreeSpec, settings: Settings, random: Random) -> StoredTree:
    tree = blank_tree_for(spec, random)
    nodes = list(range(ROOT + 1, len(tree)))
    if not settings.implementation.needs_inner_evaluations:
        depths_read = (tree.height, settings.depth_limit)
        nodes = [node for node in nodes if tree.depths[node] in depths_read]
    values = [*_values(len(nodes), settings, bool(spec.chance))]
    drawn = shuffled(random, values * ceil(len(nodes) / len(values)))
    return tree.with_values(dict(zip(nodes, drawn, strict=False)))


def with_new_values(tree: StoredTree, settings: Settings, random: Random) -> StoredTree:
    """Return the tree with other leaf values in the same order, so that it is searched alike."""
    leaves = sorted(tree.leaves(), key=lambda leaf: tree.value(leaf) or 0)
    values = shuffled(random, _values(len(leaves), settings, is_small=False))[: len(leaves)]
    return tree.with_values(dict(zip(leaves, sorted(values), strict=True)))
