"""Searching each move of a position to find what it is worth, for the coach and the opponent."""

from collections.abc import Hashable, Iterator, Sequence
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
from tutor.games.game import ScoreUnit
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.system.jobs import in_stages

# What a search can find of a move. An estimate rests on evaluations, and so proves nothing.
WIN = "win"
DRAW = "draw"
LOSS = "loss"
ESTIMATE = "estimate"

# Following every capture after every move can take minutes in a sharp position of chess, so the
# coach deepens only while that is cheap. The limits are fractions of the game's step budget.
_FIRST_DEPTH = 2  # depth 1 costs almost as much
_CHEAP_PASS_FRACTION = 1 / 20  # a pass that takes more is the last
_MAX_PASS_FRACTION = 1 / 4  # a pass is given up here
_BEST_MOVES_FRACTION = 1 / 8  # and so is a search for the best few moves


class Appraisal(NamedTuple):
    """A move's worth, from the side of the player who makes it."""

    move: Any
    label: str
    value: Value  # a quicker win is larger
    outcome: str  # WIN, DRAW, LOSS or ESTIMATE
    plies: int  # how many until the win or loss, this move included; otherwise 0
    line: list[str]  # best play, from this move on
    moves: list[Any]  # the same line, as the game's own moves
    unit: ScoreUnit  # in which an estimate is shown
    search: Settings  # the search that found this; its depth includes the move itself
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
        yield from _appraise_with_quiet_leaves(position, settings)
    else:
        yield from _appraise_in_full(position, position.game.moves(position.state), settings)


def best_moves(
    position: Position,
    settings: Settings,
    count: int,
    favourites: Sequence[Any] = (),
    others: Sequence[Any] | None = None,
) -> list[Appraisal]:
    """Return the best `count` moves, best first, each with its exact value under these settings.

    The `favourites` win any tie. They are compared with `others`, which are by default all the
    legal moves. Raise StepBudgetExceeded if that takes too long.
    """
    game = position.game
    if others is None:
        others = game.moves(position.state)
    moves = [*favourites, *(move for move in others if move not in favourites)]
    if settings.depth is None:
        return best_first(list(_appraise_in_full(position, moves, settings)))[:count]
    max_steps = game.step_budget
    if settings.is_on(QUIET_LEAVES):
        max_steps = int(max_steps * _BEST_MOVES_FRACTION)
    by_label, _ = _appraise_at_one_depth(position, moves, settings, max_steps, exact_count=count)
    return best_first(list(by_label.values()))[:count]


def affordable_best_moves(
    position: Position,
    settings: Settings,
    count: int,
    favourites: Sequence[Any] = (),
    others: Sequence[Any] | None = None,
) -> list[Appraisal]:
    """Return what `best_moves` does, from a cheaper search if need be; or at worst, nothing.

    That is one ply shallower, or else it follows no captures.
    """
    attempts = [settings]
    if settings.depth and settings.depth > 1:
        attempts.append(settings._replace(depth=settings.depth - 1))
    if settings.is_on(QUIET_LEAVES):
        attempts.append(settings.with_changes(quiet_leaves=False))
    for attempt in attempts:
        with suppress(StepBudgetExceeded):
            return best_moves(position, attempt, count, favourites, others)
    return []


def _appraise_in_full(
    position: Position, moves: Sequence[Any], settings: Settings
) -> Iterator[Appraisal]:
    """Yield the appraisal of each of these moves, from a search with the widest window."""
    table: dict[Hashable, TableEntry] = {}
    for move in in_stages(moves):
        recorder = _recorder_after(position, move, settings)
        # Only a transient search's entries hold for another tree, so only those are shared.
        if recorder.move_order.tree is not recorder.tree:
            recorder.table = table
        yield _to_appraisal(position, move, settings, run_search(recorder))


def _appraise_with_quiet_leaves(position: Position, settings: Settings) -> list[Appraisal]:
    """Prove what can be proved at the full depth, and follow captures after the other moves.

    If that is beyond the step budget, their estimates are those without quiet leaves.
    """
    without_captures = list(appraisals(position, settings.with_changes(quiet_leaves=False)))
    unproved = [appraisal.move for appraisal in without_captures if appraisal.outcome == ESTIMATE]
    quiet = _appraise_at_affordable_depth(position, unproved, settings)
    return [quiet.get(appraisal.label, appraisal) for appraisal in without_captures]


def _appraise_at_affordable_depth(
    position: Position, moves: list[Any], settings: Settings
) -> dict[str, Appraisal]:
    """Return the moves' appraisals, by label, at the greatest depth that is quick.

    All are at one depth, so that they compare. There are none if even the least is too slow.
    """
    assert settings.depth is not None
    budget = position.game.step_budget
    first_depth = min(_FIRST_DEPTH, settings.depth)
    max_steps = int(budget * _MAX_PASS_FRACTION)
    by_label: dict[str, Appraisal] = {}
    with suppress(StepBudgetExceeded):
        for depth in range(first_depth, settings.depth + 1):
            limited = settings._replace(depth=depth)
            by_label, steps = _appraise_at_one_depth(position, moves, limited, max_steps)
            if steps > budget * _CHEAP_PASS_FRACTION:
                break
    if not by_label:
        with suppress(StepBudgetExceeded):
            shallow = settings._replace(depth=first_depth)
            by_label, _ = _appraise_at_one_depth(position, moves, shallow, budget, exact_count=1)
    return by_label


def _appraise_at_one_depth(
    position: Position,
    moves: list[Any],
    settings: Settings,
    max_steps: int,
    exact_count: int | None = None,
) -> tuple[dict[str, Appraisal], int]:
    """Return the moves' appraisals by label, and the steps that they took together.

    With `exact_count`, a move is searched only until it is known to be worse than that many earlier
    ones, as in alpha-beta. Raises StepBudgetExceeded if the moves need more steps than `max_steps`.
    """
    by_label = {}
    steps = 0
    floor: Value = -INF
    estimates: list[Value] = []  # of those that are exact
    for move in in_stages(moves):
        if steps >= max_steps:
            raise StepBudgetExceeded(max_steps, has_table=False)
        recorder = _recorder_after(position, move, settings)
        recorder.step_budget = max_steps - steps
        alpha, beta = (floor, INF) if position.is_first_players_turn else (-INF, -floor)
        recorder.finish(recorder.algorithm.new_search(recorder).value(ROOT, alpha, beta))
        appraisal = _to_appraisal(position, move, settings, recorder, floor)
        by_label[appraisal.label] = appraisal
        steps += len(recorder)
        if appraisal.outcome == ESTIMATE and not appraisal.is_upper_bound:
            estimates.append(appraisal.value)
        if exact_count and len(estimates) >= exact_count:
            floor = sorted(estimates)[-exact_count] - 1  # just below it, so that a tie is exact
    return by_label, steps


def _recorder_after(position: Position, move: Any, settings: Settings) -> CountingRecorder:
    """Return a search, not yet run, of the position that a move leads to."""
    depth = settings.depth - 1 if settings.depth else settings.depth
    child_settings = Settings(depth=depth, extras=settings.without_speedups().extras)
    # Under a depth limit, a deeper entry would make one move's value unlike the others'.
    child_settings = child_settings.with_changes(table=depth is None)
    tree = GameTree(position.played(move)._replace(quick_wins=True))
    return CountingRecorder(tree, child_settings, lists_nodes=False)


def _to_appraisal(
    position: Position,
    move: Any,
    settings: Settings,
    recorder: CountingRecorder,
    floor: Value = -INF,
) -> Appraisal:
    """Turn the finished search of the position after a move into that move's appraisal.

    `floor` is the mover's end of the window in which it was searched.
    """
    tree = recorder.tree
    result = recorder.result
    assert isinstance(tree, GameTree)
    value = tree.value_plies_later(result.value, 1)
    movers_value = value if position.is_first_players_turn else -value
    is_upper_bound = movers_value <= floor
    if tree.winner(value) is not None:
        outcome = WIN if movers_value > 0 else LOSS
    else:
        outcome = ESTIMATE if result.guess_flags or is_upper_bound else DRAW
    label = tree.position.moves[-1]
    line = [node for node in result.line if not tree.is_stand_pat(node)]
    return Appraisal(
        move=move,
        label=label,
        value=movers_value,
        outcome=outcome,
        plies=tree.winning_ply(value) or 0,
        line=[label, *(tree.move(node) or "" for node in line)],
        moves=[move, *map(tree.last_move, line)],
        unit=position.unit,
        search=settings,
        is_upper_bound=is_upper_bound,
    )


def best_first(moves: list[Appraisal]) -> list[Appraisal]:
    """Return the appraisals from the mover's best to worst. Equal ones keep their order."""
    return sorted(moves, key=lambda appraisal: -appraisal.value)
