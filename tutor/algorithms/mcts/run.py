"""A whole run: how long it is, what it concludes, and the minimax values to set beside it."""

import time
from contextlib import suppress
from fractions import Fraction

from tutor.algorithms.mcts.given import OpenEnded, as_searched, side_into
from tutor.algorithms.mcts.journal import Journal
from tutor.algorithms.mcts.rewards import MAX_SIDE, Rewards, given_results
from tutor.algorithms.mcts.search import MonteCarloSearch
from tutor.core.counting import CountingRecorder
from tutor.core.recorder import Counts, Recorder, SearchResult
from tutor.core.run import run_search as run_search
from tutor.core.run import true_values
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.core.values import Value, simplify
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

_ON_A_TREE = 100  # iterations
_WORK_PER_CHECK = 200  # moves of playouts
_LARGEST_SOLVED = 50_000  # nodes
_SHARE_OF_BUDGET = 100


def iterations_for(tree: Tree, settings: Settings) -> int:
    usual = tree.game.playouts if isinstance(tree, GameTree) else _ON_A_TREE
    return int(settings.choice("iterations") or len(given_results(settings)) or usual)


def empty_journal(tree: Tree, settings: Settings) -> Journal:
    return Journal(
        as_searched(tree, settings), Rewards(tree, settings), iterations_for(tree, settings)
    )


def run(recorder: Recorder) -> None:
    journal = empty_journal(recorder.tree, recorder.settings)
    search, next_check = MonteCarloSearch(journal, recorder.settings), 0
    recorder.replace_tree(journal.tree)
    if not isinstance(recorder, CountingRecorder):
        journal.exact = minimax_values(journal.tree)
    recorder.algorithm_state[Journal] = journal
    for done in range(journal.planned):
        search.iterate()
        if (work := len(journal.moves) + 4 * done) >= next_check:
            next_check = work + _WORK_PER_CHECK
            checkpoint(lambda: len(journal) / journal.planned)
            if recorder.deadline and time.monotonic() > recorder.deadline and done:
                break
    count = len(journal)
    if isinstance(recorder, CountingRecorder):
        recorder.visited = [node for node, kept in journal.nodes.items() if kept.stamps]
        recorder.evaluated = journal.simulated.tolist()
    line = most_visited_line(journal, count, recorder.settings)
    counts = Counts(sum(bool(kept.stamps) for kept in journal.nodes.values()), count)
    recorder.whole_search.outcome = recorder.outcome = SearchResult(
        mean_for_max(journal), line, counts, NO_NODE, 0, 0
    )


def most_visited(journal: Journal, node: int, iterations: int, settings: Settings) -> int | None:
    """The first of them in search order; None where nobody chooses, or nothing has been tried."""
    tree = journal.tree
    if tree.kinds[node] is CHANCE or journal.counts(node, iterations)[1] == 0:
        return None
    children = tree.children(node)[:: 1 if settings.order == "left" else -1]
    best = max(children, key=lambda child: journal.counts(child, iterations)[1], default=None)
    return best if best is not None and journal.counts(best, iterations)[1] else None


def most_visited_line(journal: Journal, iterations: int, settings: Settings) -> list[int]:
    line = [ROOT]
    while (child := most_visited(journal, line[-1], iterations, settings)) is not None:
        line.append(child)
    return line[1:]


def mean_for_max(journal: Journal) -> Value:
    """Over this run's playouts, and over those that are given as far as they are MAX's."""
    tree = journal.tree
    tops = [ROOT] if side_into(tree, ROOT) == MAX_SIDE else tree.children(ROOT)
    given = [journal.counts(node, 0) for node in tops]
    total = sum(each for each, _ in given) + sum(
        result.rewards[MAX_SIDE] for result in journal.results
    )
    return simplify(
        Fraction(journal.rewards.exact(total)) / (sum(visits for _, visits in given) + len(journal))
    )


def minimax_values(tree: Tree) -> dict[int, Value]:
    """Of the root's children; or nothing, if they cannot be had in a moment."""
    with suppress(TutorError):
        if isinstance(tree, GameTree):
            return {child: _solved(tree, child) for child in tree.children(ROOT)}
        if not isinstance(tree, OpenEnded) and len(tree) <= _LARGEST_SOLVED:
            values = {node: tree.value(node) for node in tree.unknowns}
            value = true_values(tree.stored().with_values(values), Settings())
            return {child: value(child) for child in tree.children(ROOT)}
    return {}


def _solved(tree: GameTree, child: int) -> Value:
    after = GameTree(tree.position.played(tree.last_move(child)))
    recorder = CountingRecorder(after, Settings().with_changes(table=True), lists_nodes=False)
    recorder.step_budget = tree.game.step_budget // _SHARE_OF_BUDGET
    return tree.value_plies_later(run_search(recorder).result.value, 1)
