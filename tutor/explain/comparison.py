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
from tutor.core.run import record_trace, run_search, solve_exhaustively, true_values, validate
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT, Tree
from tutor.core.unknowns import free_letters, letters_text, substitute_unknowns
from tutor.games.ordering import RankedMoveOrder
from tutor.games.unfolding import unfolded
from tutor.system.errors import TutorError
from tutor.system.jobs import in_stages, progress_stage

# The names of the three move orders.
AS_GIVEN = "as given"
BEST_FIRST = "best first"
WORST_FIRST = "worst first"

_MAX_DRAWN_NODES = 400
_STAGE_COUNT = 4  # of the progress bar


class NodesAtDepth(NamedTuple):
    """The nodes that each search visits under one depth limit; None past the step budget.

    The names of the fields are also those in `compare --json`.
    """

    depth: int
    minimax: int | None
    alphabeta: int | None


class Comparison(NamedTuple):
    """The work of several searches of one tree. A count is None if it passed the step budget."""

    settings: Settings  # plain alpha-beta, under the user's conventions
    minimax: Counts | None
    given: Counts | None  # alpha-beta, in each of the three move orders
    best: Counts | None
    worst: Counts | None
    shape: tuple[int, int] | None  # the branching factor b and the depth m, if the tree is uniform
    growth: list[NodesAtDepth]
    variants: dict[Settings, Counts | None]  # with a table, with deepening, and as the user set it
    chosen: Settings  # the user's own settings

    @property
    def minimal_tree_leaves(self) -> int | None:
        """Knuth and Moore's count of the leaves that alpha-beta must read, in a uniform tree."""
        if self.shape is None:
            return None
        branching, levels = self.shape
        return int(branching ** ((levels + 1) // 2) + branching ** (levels // 2) - 1)

    @property
    def best_case(self) -> int | None:
        """Knuth and Moore's count if it really is this tree's best case, or else None.

        It supposes that values are finite, and that equal values cut.
        """
        reads = [counts.evaluated for counts in (self.best, self.given, self.worst) if counts]
        if reads and reads[0] == min(reads) == self.minimal_tree_leaves:
            return self.minimal_tree_leaves
        return None


def compare(tree: Tree, chosen: Settings) -> Comparison:
    """Search a tree with minimax, with alpha-beta in three orders and with its variants.

    Raises TutorError if the chosen settings cannot search the tree.
    """
    validate(tree, chosen)
    require_letter_values(tree, chosen, "Comparing")
    tree, chosen = substitute_unknowns(tree, chosen)
    require_values(tree, chosen.depth)
    settings = _plain_alphabeta(chosen)
    chosen = chosen._replace(extras=tuple(chosen.active_options.items()))
    with progress_stage(0, _STAGE_COUNT):
        given = _count_work(tree, settings)
        variant_settings = _variant_settings(tree, settings, chosen)
        variants = {variant: _count_work(tree, variant) for variant in in_stages(variant_settings)}
    without_minimax = Comparison(
        settings=settings,
        minimax=None,
        given=given,
        best=None,
        worst=None,
        shape=None,
        growth=[],
        variants=variants,
        chosen=chosen,
    )
    try:
        with progress_stage(1, _STAGE_COUNT):
            minimax, value_of = solve_exhaustively(tree, settings)
    except StepBudgetExceeded:  # the best and worst orders need minimax's values
        with progress_stage(3, _STAGE_COUNT):
            return without_minimax._replace(growth=_growth_within_budget(tree, settings))
    with progress_stage(2, _STAGE_COUNT):
        best, worst = [
            _count_work(tree, settings, RankedMoveOrder(tree, settings, value_of, best_first))
            for best_first in in_stages((True, False))
        ]
    with progress_stage(3, _STAGE_COUNT):
        growth = _growth_from_minimax(minimax, settings) if tree.is_lazy else []
    return without_minimax._replace(
        minimax=minimax.result.counts,
        best=best,
        worst=worst,
        shape=_uniform_shape(minimax),
        growth=growth,
    )


def require_letter_values(tree: Tree, settings: Settings, purpose: str) -> None:
    """Raise TutorError if the search can meet a free letter. `purpose` begins the message."""
    free = free_letters(tree, settings)
    if not free:
        return
    met = set()
    for node in MoveOrder(tree, settings).postorder():
        met.add(tree.unknowns.get(node))
        if node in tree.unknown_probabilities:
            met.add(tree.unknown_probabilities[node].letter)
    if needed := [letter for letter in free if letter in met]:
        example = f"{needed[0]}={3 if needed[0] in tree.unknowns.values() else 0.5}"
        raise TutorError(
            f"{purpose} needs a value for {letters_text(needed)}: "
            f"add --let {example}, or press V in the tutor."
        )


def _plain_alphabeta(settings: Settings) -> Settings:
    """Return the settings for alpha-beta without any option that only saves work."""
    return settings.without_speedups()._replace(algorithm=DEFAULT)


def _count_work(
    tree: Tree, settings: Settings, move_order: MoveOrder | None = None
) -> Counts | None:
    """Run a search and return its counts, or None if the step budget cut it short."""
    try:
        recorder = run_search(CountingRecorder(tree, settings, move_order, lists_nodes=False))
    except StepBudgetExceeded:
        return None
    is_complete = not recorder.passes or recorder.passes[-1] == recorder.final_pass
    return recorder.result.counts if is_complete else None


def _variant_settings(tree: Tree, plain: Settings, chosen: Settings) -> list[Settings]:
    """Return the other searches worth comparing with plain alpha-beta on this tree.

    They are a table where a position can be met twice, deepening where it can be done, the two
    together, and the user's own settings if those are something else again.
    """
    variants = []
    for switches in (["table"], ["deepen"], ["table", "deepen"]):
        variant = plain.with_changes(**dict.fromkeys(switches, True))
        with suppress(TutorError):
            validate(tree, variant)
            if tree.is_lazy or "table" not in switches or tree.stored().first_copies:
                variants.append(variant)
    is_plain = chosen.extras == plain.extras and chosen.algorithm in (DEFAULT, EXHAUSTIVE)
    if not is_plain and chosen not in variants:
        variants.append(chosen)
    return variants


def _uniform_shape(minimax: CountingRecorder) -> tuple[int, int] | None:
    """Return the branching factor and depth of the tree that minimax searched, if it is uniform."""
    tree = minimax.tree
    depths = set(map(tree.depths.__getitem__, minimax.evaluated))
    if len(depths) > 1 or depths == {0} or not tree.alternates:
        return None
    widths = {len(minimax.move_order.children(node)) for node in minimax.visited} - {0}
    return (widths.pop(), depths.pop()) if len(widths) == 1 else None


def _count_visits(tree: Tree, settings: Settings) -> int | None:
    """Return how many nodes a search visits, or None if it passes the step budget."""
    counts = _count_work(tree, settings)
    return counts.visited if counts else None


def _growth_from_minimax(minimax: CountingRecorder, settings: Settings) -> list[NodesAtDepth]:
    """Return the nodes visited under each depth limit. Minimax's come from its finished search."""
    tree = minimax.tree
    level_sizes = Counter(map(tree.depths.__getitem__, minimax.visited))
    totals = list(accumulate(level_sizes[depth] for depth in range(len(level_sizes))))
    return [
        NodesAtDepth(depth, totals[depth], _count_visits(tree, settings._replace(depth=depth)))
        for depth in range(1, len(totals))
    ]


def _growth_within_budget(tree: Tree, settings: Settings) -> list[NodesAtDepth]:
    """Return the nodes visited under each depth limit, up to the first too deep for minimax."""
    rows = []
    for depth in count(1):
        limited = settings._replace(depth=depth)
        minimax_visits = _count_visits(tree, limited._replace(algorithm=EXHAUSTIVE))
        rows.append(NodesAtDepth(depth, minimax_visits, _count_visits(tree, limited)))
        if minimax_visits is None:
            break
    return rows


def finished(tree: Tree, settings: Settings) -> dict[str, Frame]:
    """Return the last frame of alpha-beta's search in each move order, by the order's name.

    Each frame has the children in that order. There are none if the tree is too large to draw.
    """
    tree, settings = substitute_unknowns(tree, settings)
    settings = _plain_alphabeta(settings)
    try:
        stored = unfolded(tree, settings, _MAX_DRAWN_NODES, "")
    except TutorError:
        return {}
    if tree.is_lazy:  # a game has been written out just as far as the search goes
        settings = settings._replace(depth=None, extras=())
    if settings.depth is not None:  # what lies below the limit is no part of the work
        stored = _truncate(stored, settings.depth)
    value_of = true_values(stored, settings)
    given_order = MoveOrder(stored, settings)
    move_orders = {AS_GIVEN: given_order}
    for name, best_first in ((BEST_FIRST, True), (WORST_FIRST, False)):
        ranked = RankedMoveOrder(stored, settings, value_of, best_first)
        children = {node: row for node in given_order.postorder() if (row := ranked.children(node))}
        move_orders[name] = MoveOrder(stored, settings, children)
    return {
        name: Frame.last(record_trace(stored, settings, move_order))
        for name, move_order in move_orders.items()
    }


def _truncate(tree: StoredTree, max_depth: int) -> StoredTree:
    """Return a copy of a tree without the nodes that are deeper than `max_depth`."""
    drafts = tree.drafts()
    for node, depth in enumerate(tree.depths):
        if depth >= max_depth:
            drafts[node].children = []
            drafts[node].rule = None
    return StoredTree(drafts[ROOT])
