"""The work that minimax does, beside alpha-beta's in the given, best and worst move order."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, count
from typing import NamedTuple

from tutor.model.editing import ranked
from tutor.model.tree import Tree
from tutor.search.recorder import Counts, OverBudget
from tutor.search.run import run, solve
from tutor.search.settings import Settings
from tutor.search.tally import Valuer
from tutor.system.jobs import Pause


class Growth(NamedTuple):
    """Nodes visited under one depth limit; None where that passes the step budget."""

    depth: int
    minimax: int | None
    alphabeta: int | None


class Comparison(NamedTuple):
    settings: Settings
    minimax: Counts | None
    given: Counts | None
    best: Counts | None
    worst: Counts | None
    shape: tuple[int, int] | None  # b and m, where the tree is uniform
    growth: list[Growth]

    @property
    def best_case(self) -> int | None:
        """Knuth and Moore's count of the leaves that alpha-beta must read."""
        if self.shape is None:
            return None
        branching, levels = self.shape
        return int(branching ** -(-levels // 2) + branching ** (levels // 2) - 1)


def _in_order(settings: Settings, full: Valuer, best_first: bool) -> Settings:
    """Settings that visit children by their true values, so that no tree need be rebuilt."""

    class Ordered(Settings):
        def children(self, tree: Tree, node: int) -> Sequence[int]:
            return ranked(tree, settings, node, full.value_of, best_first)

        def after(self, tree: Tree, child: int) -> Sequence[int]:
            siblings = self.children(tree, tree.parents[child])
            return siblings[siblings.index(child) + 1 :]

    return Ordered(*settings)


def _counts(tree: Tree, settings: Settings, pause: Pause) -> Counts | None:
    try:
        return solve(tree, settings, pause).outcome.counts
    except OverBudget:
        return None


def compare(tree: Tree, settings: Settings, pause: Pause = lambda: None) -> Comparison:
    settings = settings._replace(algorithm="alphabeta")
    given, full = _counts(tree, settings, pause), Valuer(tree, settings)
    full.pause = pause
    try:
        run(full)
    except OverBudget:
        growth = _growth(tree, settings, [], pause)
        return Comparison(settings, None, given, None, None, None, growth)
    best, worst = (_counts(tree, _in_order(settings, full, o), pause) for o in (True, False))
    levels = Counter(map(tree.depths.__getitem__, full.visited))
    totals = list(accumulate(levels[depth] for depth in range(len(levels))))
    growth = _growth(tree, settings, totals, pause) if tree.grows else []
    return Comparison(settings, full.outcome.counts, given, best, worst, _shape(full), growth)


def _shape(full: Valuer) -> tuple[int, int] | None:
    tree = full.tree
    depths = set(map(tree.depths.__getitem__, full.evaluated))
    if len(depths) > 1 or depths == {0} or not tree.alternates:
        return None
    widths = {len(full.settings.children(tree, node)) for node in full.visited} - {0}
    return (widths.pop(), depths.pop()) if len(widths) == 1 else None


def _growth(tree: Tree, settings: Settings, totals: list[int], pause: Pause) -> list[Growth]:
    """`totals` holds minimax's nodes by depth if it finished; if not, stop where it fails."""
    rows = []
    for depth in range(1, len(totals)) if totals else count(1):
        limited = settings._replace(depth=depth)
        if totals:
            nodes: int | None = totals[depth]
        else:
            full = _counts(tree, limited._replace(algorithm="minimax"), pause)
            nodes = full.visited if full else None
        pruned = _counts(tree, limited, pause)
        rows.append(Growth(depth, nodes, pruned.visited if pruned else None))
        if nodes is None:
            break
    return rows
