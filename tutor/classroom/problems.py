"""Equally hard trees, one for each student.

A change to how they are drawn changes sheets that teachers have handed out; a test pins it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from random import Random

from tutor.errors import TutorError
from tutor.search.conventions import Settings
from tutor.search.run import record, solve
from tutor.teaching.generator import has_deep_cut
from tutor.tree import Draft, Kind, Tree

MOST_LEAVES = 100
_SAMPLE = 600  # trees tried, to learn what is usual for a shape
_FEWEST_FOUND = 3


class Problems:
    """All have one shape, and make the search read as many leaves with as many cuts.

    No two leaves of a tree are equal, so its best move is unique and no equality rule matters.
    """

    def __init__(
        self, shape: Sequence[int], root: Kind, order: str, leaves_read: int | None = None
    ) -> None:
        _refuse_impossible(shape, leaves_read)
        draft = Draft()
        for branching in reversed(shape):
            draft = Draft([draft] * branching)
        self._blank = Tree(draft).with_first_player(root)
        self._settings = Settings(order=order)
        tried = islice(self._trees("what is usual"), _SAMPLE * (5 if leaves_read else 1))
        found: Counter[tuple[int, int]] = Counter()
        for tree in tried:
            work = self._work(tree)
            found[work] += leaves_read in (None, work[0]) and self._has_deep_cut(tree)
        if max(found.values()) < _FEWEST_FOUND:
            reads = f" and read {leaves_read} leaves" * bool(leaves_read)
            raise TutorError(f"Too few trees of this shape have a deep cut{reads}. Ask for less.")
        self.leaves_read, self.cuts = max(sorted(found), key=found.__getitem__)

    def _trees(self, seed: str) -> Iterator[Tree]:
        random, leaves = Random(seed), list(self._blank.leaves())
        values = range(-20, 21) if len(leaves) <= 32 else range(-99, 100)
        while True:
            # Python promises the same numbers in every version for `random()` alone.
            shuffled = sorted(values, key=lambda _: random.random())
            yield self._blank.with_values(dict(zip(leaves, shuffled, strict=False)))

    def _work(self, tree: Tree) -> tuple[int, int]:
        counts = solve(tree, self._settings).outcome.counts
        return counts.evaluated, counts.cuts

    def _has_deep_cut(self, tree: Tree) -> bool:
        return has_deep_cut(record(tree, self._settings))

    def tree_for(self, secret: str, student: str) -> Tree:
        wanted = self.leaves_read, self.cuts
        trees = self._trees(f"{secret}\n{student}")
        return next(t for t in trees if self._work(t) == wanted and self._has_deep_cut(t))


def _refuse_impossible(shape: Sequence[int], leaves_read: int | None) -> None:
    leaves = prod(shape)
    if leaves > MOST_LEAVES:
        raise TutorError(f"A sheet holds at most {MOST_LEAVES} leaves. Choose a smaller shape.")
    if len(shape) < 4 or min(shape) < 2:
        raise TutorError("A deep cut needs at least 4 levels, each with 2 or more branches.")
    fewest = prod(shape[::2]) + prod(shape[1::2]) - 1
    if leaves_read is not None and not fewest <= leaves_read < leaves:
        raise TutorError(
            f"With a cut, alpha-beta reads from {fewest} to {leaves - 1} leaves of this shape, "
            f"so it cannot read {leaves_read}."
        )
