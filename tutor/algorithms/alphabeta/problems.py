"""Equally hard trees, one for each student.

A change to how they are drawn changes sheets that teachers have handed out; a test pins it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from random import Random
from typing import NamedTuple

from tutor.algorithms.alphabeta.generator import has_deep_cut
from tutor.model.editing import blank_tree
from tutor.model.tree import NO_NODE, Kind, Tree
from tutor.search.run import record, solve
from tutor.search.settings import Settings
from tutor.search.tally import Tally
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint
from tutor.system.text import counted

MOST_LEAVES = 100
_SAMPLE = 1_500  # trees tried, to learn what is usual for a shape
_FEWEST_FOUND = 3


class _Work(NamedTuple):
    leaves_read: int
    cuts: int


class DeepCutProblems:
    """All have one shape, and make the search read as many leaves with as many cuts.

    That amount of work is chosen to allow the most varied answers, so that they cannot be passed
    round the room. No two leaves of a tree are equal, so its best move is unique.
    """

    def __init__(
        self, shape: Sequence[int], root: Kind, settings: Settings, leaves_read: int | None = None
    ) -> None:
        _refuse_impossible(shape, leaves_read)
        self._blank, self._settings = blank_tree(shape).with_first_player(root), settings
        moves: dict[_Work, Counter[int]] = defaultdict(Counter)
        skips: dict[_Work, set[tuple[int, ...]]] = defaultdict(set)
        for tally in islice(self._searches("what is usual"), _SAMPLE):
            work = _work(tally)
            if leaves_read in (None, work.leaves_read) and self._is_fit(tally):
                moves[work][tally.result.line[0]] += 1
                skips[work].add(tuple(tally.pruned()))
        usual = {
            work: sorted(move for move, count in found.items() if count >= _FEWEST_FOUND)
            for work, found in sorted(moves.items())
        }
        if not any(usual.values()):
            reads = f" and read {leaves_read} leaves" if leaves_read else ""
            raise TutorError(f"Too few trees of this shape have a deep cut{reads}. Ask for less.")
        self.work = max(usual, key=lambda work: (len(usual[work]), len(skips[work])))
        self.best_moves = usual[self.work]

    def _searches(self, seed: str) -> Iterator[Tally]:
        random, leaves = Random(seed), list(self._blank.leaves())
        values = range(-20, 21) if len(leaves) <= 32 else range(-99, 100)
        while True:
            checkpoint()
            # Python promises the same numbers in every version for `random()` alone.
            shuffled = sorted(values, key=lambda _: random.random())
            tree = self._blank.with_values(dict(zip(leaves, shuffled, strict=False)))
            yield solve(tree, self._settings)

    def _is_fit(self, tally: Tally) -> bool:
        """Fail-hard makes ties of its own, even among different leaves."""
        has_no_tie = tally.result.first_tie == NO_NODE
        return has_no_tie and has_deep_cut(record(tally.tree, self._settings))

    def effort(self) -> str:
        return f"reads {self.work.leaves_read} leaves, with {counted(self.work.cuts, 'cut')}"

    def tree_for(self, secret: str, student: str) -> Tree:
        seed = f"{secret}\n{student}"
        move = self.best_moves[int(Random(f"move\n{seed}").random() * len(self.best_moves))]
        return next(
            tally.tree
            for tally in self._searches(seed)
            if (_work(tally), tally.result.line[0]) == (self.work, move) and self._is_fit(tally)
        )


def _work(tally: Tally) -> _Work:
    return _Work(tally.result.counts.evaluated, tally.result.counts.cuts)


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
