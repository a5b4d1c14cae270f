"""The work that minimax does, beside alpha-beta's in the given, best and worst move order."""

from collections import Counter
from contextlib import suppress
from itertools import accumulate, count
from typing import NamedTuple

from tutor.core.catalogue import DEFAULT, EXHAUSTIVE
from tutor.core.counting import CountingRecorder
from tutor.core.depth_first import require_values
from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.recorder import Counts, StepBudgetExceeded
from tutor.core.run import record_trace, run_search, solve_exhaustively, true_values
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT, Tree
from tutor.core.unknowns import substitute_unknowns
from tutor.games.ordering import RankedMoveOrder
from tutor.games.unfolding import unfolded
from tutor.system.errors import TutorError
from tutor.system.jobs import part, parts

MOST_SHOWN = 400  # nodes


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
    helped: dict[Settings, Counts | None]  # with a table or deepening, where the tree allows them
    chosen: Settings

    @property
    def minimal_tree(self) -> int | None:
        """Knuth and Moore's count of the leaves that alpha-beta must read in a uniform tree."""
        if self.shape is None:
            return None
        branching, levels = self.shape
        return int(branching ** -(-levels // 2) + branching ** (levels // 2) - 1)

    @property
    def best_case(self) -> int | None:
        """That count, where it holds: it supposes finite values, and that equal values cut."""
        reads = [counts.evaluated for counts in (self.best, self.given, self.worst) if counts]
        return self.minimal_tree if reads and reads[0] == min(reads) == self.minimal_tree else None


def _counts(tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> Counts | None:
    try:
        tally = run_search(CountingRecorder(tree, settings, move_order, lists_nodes=False))
    except StepBudgetExceeded:
        return None
    return tally.result.counts if tally.passes[-1:] in ([], [tally.final_pass]) else None


def _helps(tree: Tree, settings: Settings, chosen: Settings) -> list[Settings]:
    """A table where a position can be met twice, deepening where it can be done, and the two."""
    found = []
    for switches in (["table"], ["deepen"], ["table", "deepen"]):
        helped = settings.with_changes(**dict.fromkeys(switches, True))
        with suppress(TutorError):
            helped.implementation.validate(tree, helped)
            if tree.is_lazy or "table" not in switches or tree.stored().first_copies:
                found.append(helped)
    return (
        [*found, chosen]
        if (chosen.extras != settings.extras or chosen.algorithm not in (DEFAULT, EXHAUSTIVE))
        and chosen not in found
        else found
    )


def compare(tree: Tree, chosen: Settings) -> Comparison:
    chosen.implementation_for(tree).validate(tree, chosen)
    tree, chosen = substitute_unknowns(tree, chosen)
    require_values(tree, chosen.depth)
    settings = chosen.without_speedups()._replace(algorithm=DEFAULT)
    chosen = chosen._replace(extras=tuple(chosen.active_options.items()))
    with part(0, 4):
        given = _counts(tree, settings)
        own = {each: _counts(tree, each) for each in parts(_helps(tree, settings, chosen))}
    try:
        with part(1, 4):
            full, value = solve_exhaustively(tree, settings)
    except StepBudgetExceeded:
        with part(3, 4):
            growth = _growth(tree, settings, [])
        return Comparison(settings, None, given, None, None, None, growth, own, chosen)
    with part(2, 4):
        best, worst = [
            _counts(tree, settings, RankedMoveOrder(tree, settings, value, best_first))
            for best_first in parts((True, False))
        ]
    levels = Counter(map(tree.depths.__getitem__, full.visited))
    totals = list(accumulate(levels[depth] for depth in range(len(levels))))
    with part(3, 4):
        growth = _growth(tree, settings, totals) if tree.is_lazy else []
    return Comparison(
        settings, full.result.counts, given, best, worst, _shape(full), growth, own, chosen
    )


def finished(tree: Tree, settings: Settings) -> dict[str, Frame]:
    """The last step of the search in each order, with the children in that order; or nothing,
    if the tree is too large to show."""
    tree, settings = substitute_unknowns(tree, settings)
    settings = settings.without_speedups()._replace(algorithm=DEFAULT)
    try:
        stored = unfolded(tree, settings, MOST_SHOWN, "")
    except TutorError:
        return {}
    if tree.is_lazy:  # it is written out to where the search stops
        settings = settings._replace(depth=None, extras=())
    if settings.depth is not None:  # what lies below the limit is no part of the work
        drafts = stored.drafts()
        for node, depth in enumerate(stored.depths):
            drafts[node].children = drafts[node].children if depth < settings.depth else []
        stored = StoredTree(drafts[ROOT])
    value, routes = true_values(stored, settings), {"as given": MoveOrder(stored, settings)}
    for name, best_first in (("best first", True), ("worst first", False)):
        ranked = RankedMoveOrder(stored, settings, value, best_first).children
        orders = {node: row for node in routes["as given"].postorder() if (row := ranked(node))}
        routes[name] = MoveOrder(stored, settings, orders)
    return {
        name: Frame.last(record_trace(stored, settings, move_order))
        for name, move_order in routes.items()
    }


def _shape(full: CountingRecorder) -> tuple[int, int] | None:
    tree = full.tree
    depths = set(map(tree.depths.__getitem__, full.evaluated))
    if len(depths) > 1 or depths == {0} or not tree.alternates:
        return None
    widths = {len(full.move_order.children(node)) for node in full.visited} - {0}
    return (widths.pop(), depths.pop()) if len(widths) == 1 else None


def _growth(tree: Tree, settings: Settings, totals: list[int]) -> list[Growth]:
    """`totals` holds minimax's nodes by depth if it finished; if not, stop where it fails."""
    rows = []
    for depth in range(1, len(totals)) if totals else count(1):
        limited = settings._replace(depth=depth)
        if totals:
            nodes: int | None = totals[depth]
        else:
            full = _counts(tree, limited._replace(algorithm=EXHAUSTIVE))
            nodes = full.visited if full else None
        pruned = _counts(tree, limited)
        rows.append(Growth(depth, nodes, pruned.visited if pruned else None))
        if nodes is None:
            break
    return rows
