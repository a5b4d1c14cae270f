"""A whole run: its loop, its result, and the minimax values that are shown beside it."""

import time
from fractions import Fraction

from tutor.algorithms.mcts.journal import Journal, journal_of
from tutor.algorithms.mcts.open_tree import OpenEndedTree
from tutor.algorithms.mcts.rewards import MAX_SEAT, owner_seat
from tutor.algorithms.mcts.scores import Scoreboard
from tutor.algorithms.mcts.search import MonteCarloSearch
from tutor.core.counting import CountingRecorder
from tutor.core.recorder import Counts, Recorder, SearchResult
from tutor.core.run import run_search, true_values
from tutor.core.settings import Settings
from tutor.core.tree import NO_NODE, ROOT, Tree
from tutor.core.values import Value, simplify
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

# Work is measured in the moves of playouts.
_WORK_PER_ITERATION = 4  # besides its playout
_WORK_PER_CHECK = 200

# The minimax values are only an aside, so they are given up on if they would take long.
_MOST_NODES_SOLVED = 50_000
_BUDGET_DIVISOR = 100  # each move of a game gets this many times fewer steps than a whole search


def run(recorder: Recorder) -> None:
    """Run MCTS, and leave its journal and its result with the recorder."""
    journal = Journal(recorder.tree, recorder.settings)
    search = MonteCarloSearch(journal)
    recorder.replace_tree(journal.tree)
    if not isinstance(recorder, CountingRecorder):  # a trace shows them from its first step
        journal.minimax_values = minimax_values(journal.tree)
    recorder.algorithm_state[Journal] = journal

    _iterate(search, recorder.deadline)
    visited = [node.id for node in journal.nodes.values() if node.iterations]
    if journal.only_selects:
        visited = [node.id for node in search.select()]
        journal.lone_selection = visited[-1]

    if isinstance(recorder, CountingRecorder):
        recorder.visited = visited
        recorder.evaluated = journal.playout_starts.tolist()
    result = SearchResult(
        value=_mean_for_max(journal),
        line=Scoreboard(journal, len(journal)).most_visited_line(),
        counts=Counts(visited=len(visited), evaluated=len(journal)),
        first_tie=NO_NODE,
        guess_flags=0,
        deeper_hits=0,
    )
    recorder.whole_search.outcome = result
    recorder.outcome = result


def most_tried_moves(recorder: Recorder) -> dict[int, str]:
    """Return the counts of each child of the root that a run visited, the most visited first."""
    journal = journal_of(recorder)
    scoreboard = Scoreboard(journal, len(journal))
    visited = filter(scoreboard.visits, journal.move_order.children(ROOT))
    ranked = sorted(visited, key=scoreboard.visits, reverse=True)
    return {child: scoreboard.counts_text(child) for child in ranked}


def _iterate(search: MonteCarloSearch, deadline: float | None) -> None:
    """Run the planned iterations. A deadline may stop them early, but not before the second."""
    journal = search.journal
    next_check = 0
    for iteration in range(1, journal.planned_iterations + 1):
        search.iterate()
        work = len(journal.playout_moves) + _WORK_PER_ITERATION * iteration
        if work >= next_check:
            next_check = work + _WORK_PER_CHECK
            checkpoint(lambda: len(journal) / journal.planned_iterations)
            if deadline and iteration > 1 and time.monotonic() > deadline:
                return


def _mean_for_max(journal: Journal) -> Value:
    """Return MAX's mean reward over this run's playouts, and over those that were given."""
    tree = journal.tree
    units = sum(result.rewards[MAX_SEAT] for result in journal.results)
    playouts = len(journal)
    holding_max_rewards = [ROOT] if owner_seat(tree, ROOT) == MAX_SEAT else tree.children(ROOT)
    for node in holding_max_rewards:
        given_units, given_visits = journal.counts(node, 0)
        units += given_units
        playouts += given_visits
    return simplify(Fraction(journal.rewards.from_units(units)) / playouts)


def minimax_values(tree: Tree) -> dict[int, Value]:
    """Return the minimax values of the root's children, or none if they cannot be had quickly."""
    try:
        if isinstance(tree, GameTree):
            return {child: _solve_move(tree, child) for child in tree.children(ROOT)}
        if isinstance(tree, OpenEndedTree) or len(tree) > _MOST_NODES_SOLVED:
            return {}
        unknown_values = {leaf: tree.value(leaf) for leaf in tree.unknowns}
        value_of = true_values(tree.stored().with_values(unknown_values), Settings())
        return {child: value_of(child) for child in tree.children(ROOT)}
    except TutorError:
        return {}


def _solve_move(tree: GameTree, child: int) -> Value:
    """Return the minimax value of a child of a game's root. Raise TutorError if it takes long."""
    after_move = GameTree(tree.position.played(tree.last_move(child)))
    recorder = CountingRecorder(after_move, Settings().with_changes(table=True), lists_nodes=False)
    recorder.step_budget = tree.game.step_budget // _BUDGET_DIVISOR
    return tree.value_plies_later(run_search(recorder).result.value, 1)
