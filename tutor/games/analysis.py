"""What each move of a position is worth, for a coach."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from tutor.core.counting import CountingRecorder
from tutor.core.options import QUIET_LEAVES
from tutor.core.recorder import StepBudgetExceeded
from tutor.core.run import run_search
from tutor.core.settings import Settings
from tutor.core.steps import TableEntry
from tutor.core.tree import ROOT
from tutor.core.values import INF, Value
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.system.jobs import parts

WIN, DRAW, LOSS, ESTIMATE = "win", "draw", "loss", "estimate"

# Following every capture after every move can take minutes in a sharp position of chess, so the
# coach deepens only while that is cheap. The two limits are shares of the game's step budget.
_FIRST_DEPTH = 2  # depth 1 costs almost as much
_CHEAP_PASS = 1 / 20  # a pass that takes more is the last
_LONGEST_PASS = 1 / 4  # a pass is given up here


class Appraisal(NamedTuple):
    """A move's worth, from the side of the player who makes it."""

    move: Any
    label: str
    value: Value  # a quicker win is larger
    outcome: str
    plies: int  # to a win or a loss
    line: list[str]  # best play, from this move on
    search: Settings  # what found this; its depth includes the move itself
    is_upper_bound: bool = False  # whether the move may be worth less than `value`

    @property
    def may_end_sooner(self) -> bool:
        """Whether the search may have missed a quicker way to this win or loss."""
        is_past_the_limit = self.search.depth is not None and self.plies > self.search.depth + 1
        return is_past_the_limit or self.is_upper_bound


def appraisals(position: Position, settings: Settings) -> Iterator[Appraisal]:
    """Yield the appraisal of each legal move, in the game's order.

    Of the settings, only the depth and whatever else changes a value are used.
    """
    if settings.is_on(QUIET_LEAVES) and settings.depth is not None:
        yield from _with_quiet_leaves(position, settings)
        return
    table: dict[Hashable, TableEntry] = {}
    for move in parts(position.game.moves(position.state)):
        tally = _tally_after(position, move, settings)
        if (
            tally.move_order.tree is not tally.tree
        ):  # only then do its entries hold for another tree
            tally.table = table
        yield _appraisal(position, move, settings, run_search(tally))


def _with_quiet_leaves(position: Position, settings: Settings) -> list[Appraisal]:
    """Prove what can be proved at the full depth, and follow captures after the other moves.

    If that is beyond the step budget, their estimates are those without quiet leaves.
    """
    found = list(appraisals(position, settings.with_changes(quiet_leaves=False)))
    unproved = [appraisal.move for appraisal in found if appraisal.outcome == ESTIMATE]
    quiet = _deepest_pass(position, unproved, settings)
    return [quiet.get(appraisal.label, appraisal) for appraisal in found]


def _deepest_pass(position: Position, moves: list[Any], settings: Settings) -> dict[str, Appraisal]:
    """Appraise the moves at the greatest depth that is quick: one depth, so that they compare."""
    assert settings.depth is not None
    budget, first_depth = position.game.step_budget, min(_FIRST_DEPTH, settings.depth)
    found: dict[str, Appraisal] = {}
    with suppress(StepBudgetExceeded):
        for depth in range(first_depth, settings.depth + 1):
            allowed = int(budget * _LONGEST_PASS)
            found, steps = _one_pass(position, moves, settings._replace(depth=depth), allowed)
            if steps > budget * _CHEAP_PASS:
                break
    if not found:
        with suppress(StepBudgetExceeded):
            shallow = settings._replace(depth=first_depth)
            found, _ = _one_pass(position, moves, shallow, budget, allows_bounds=True)
    return found


def _one_pass(
    position: Position,
    moves: list[Any],
    settings: Settings,
    allowed: int,
    allows_bounds: bool = False,
) -> tuple[dict[str, Appraisal], int]:
    """Return the moves' appraisals by label, and the steps that they took together.

    With `allows_bounds`, a move is searched only until it is known to be worse than an earlier
    one, as in alpha-beta. Raises OverBudget if the moves need more steps than are allowed.
    """
    found, steps = {}, 0
    floor: Value = -INF
    for move in parts(moves):
        if steps >= allowed:
            raise StepBudgetExceeded(allowed, has_table=False)
        tally = _tally_after(position, move, settings)
        tally.step_budget = allowed - steps
        alpha, beta = (floor, INF) if position.is_first_players_turn else (-INF, -floor)
        tally.finish(tally.algorithm.new_search(tally).value(ROOT, alpha, beta))
        appraisal = _appraisal(position, move, settings, tally, floor)
        found[appraisal.label] = appraisal
        steps += len(tally)
        if allows_bounds and appraisal.outcome == ESTIMATE:
            floor = max(floor, appraisal.value - 1)  # just below it, so that a tie is exact
    return found, steps


def _tally_after(position: Position, move: Any, settings: Settings) -> CountingRecorder:
    """Return a search, not yet run, of the position that a move leads to."""
    depth = settings.depth and settings.depth - 1
    below = Settings(depth=depth, extras=settings.without_speedups().extras)
    # Under a depth limit, a deeper entry would make one move's value unlike the others'.
    below = below.with_changes(table=depth is None)
    tree = GameTree(position.played(move)._replace(quick_wins=True))
    return CountingRecorder(tree, below, lists_nodes=False)


def _appraisal(
    position: Position, move: Any, settings: Settings, tally: CountingRecorder, floor: Value = -INF
) -> Appraisal:
    """Turn the finished search of the position after a move into that move's appraisal.

    `floor` is the mover's end of the window in which it was searched.
    """
    tree, result = tally.tree, tally.result
    assert isinstance(tree, GameTree)
    value = tree.value_plies_later(result.value, 1)
    own_value = value if position.is_first_players_turn else -value
    is_upper_bound = own_value <= floor
    if tree.winner(value) is not None:
        outcome = WIN if own_value > 0 else LOSS
    else:
        outcome = ESTIMATE if result.guess_flags or is_upper_bound else DRAW
    label = tree.position.moves[-1]
    return Appraisal(
        move=move,
        label=label,
        value=own_value,
        outcome=outcome,
        plies=tree.winning_ply(value) or 0,
        line=[label, *(tree.move(node) or "" for node in result.line)],
        search=settings,
        is_upper_bound=is_upper_bound,
    )


def best_first(found: list[Appraisal]) -> list[Appraisal]:
    return sorted(found, key=lambda appraisal: -appraisal.value)
