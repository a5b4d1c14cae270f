"""Naming the mistake behind a function's failures on trees, where one can be proved.

Each model is a search with one mistake. Its mistake is named only if it gives the program's own
answer on every tree that was tried: those that the program failed, and those that it passed.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from tutor.codecheck.call_traces import is_close
from tutor.codecheck.cases.trees import TreeCase
from tutor.codecheck.findings import ProgramMistake
from tutor.codecheck.trees.judging import (
    CaseRuns,
    JudgingRules,
    ObservedRun,
    goes_left_to_right,
    has_right_answer,
    has_right_reads,
    has_right_value,
    possible_read_sequences,
    solution_of,
)
from tutor.codecheck.trees.mistake_models import (
    SimulatedRun,
    Simulation,
    mistake_models,
    simulate_correctly,
)
from tutor.core.settings import Settings
from tutor.core.tree import ROOT
from tutor.core.values import INF

_CaseSimulation = Callable[[TreeCase, Settings], SimulatedRun]
_DepthRule = Callable[[TreeCase], int | None]  # the depth that a program really searches to

MIN_FAILURES_FOR_PROOF = 8  # where the proof rests on answers alone, and not on what was read too
_MAX_SHARE_OF_MOVES_ALLOWED = 0.65
_SMALLEST_STAND_IN_FOR_INF = 999

_PLY_RULE = "Return the node's own value when no depth is left, and give each child one ply less."
_ROUND_RULE = (
    "One unit of depth is a move by every agent. It is used up after the last ghost moves."
)
_MOVE_RULE = "Record the move whenever the best value improves, and return that move."
_OFF_BY_ONE_PLY = ProgramMistake("a depth that is off by one", _PLY_RULE)
_OFF_BY_ONE_IN_ROUNDS = _OFF_BY_ONE_PLY._replace(rule=_ROUND_RULE)
DEPTH_OFF_BY_ONE = (_OFF_BY_ONE_PLY, _OFF_BY_ONE_IN_ROUNDS)
BOUND_TAKEN_AS_EXACT = ProgramMistake(
    "taking a bound for an exact value",
    "A later move that seems to tie may really be worse, since its search was cut short. Change "
    "the best move only for a strictly better value.",
)
_EAGER_SUCCESSORS = ProgramMistake(
    "generating successors that are not searched",
    "Generate each one inside the loop, just before it is searched.",
)
# By the rule that is in force.
_USES_OTHER_PRUNE_RULE = {
    "strict": ProgramMistake(
        "cutting on equality",
        "Some books do, but the rule in force here cuts only when v > β or v < α.",
    ),
    "equal": ProgramMistake(
        "not cutting on equality",
        "Some books do not, but the rule in force here cuts when v ≥ β or v ≤ α.",
    ),
}


class MoveComparison(NamedTuple):
    """A program's choice of move in one position, beside a model's."""

    chosen: Sequence[int]
    models_best: Sequence[int]  # the moves that tie for best, as the model sees them
    move_count: int


def model_looseness(comparisons: Sequence[MoveComparison]) -> float:
    """Return how loosely a model accounts for choices that it allows: 0 at best, ∞ if too loosely.

    A model that finds all moves equal would allow anything. So it must predict how each tie is
    broken (first, last or all), or else rule out many moves.
    """
    for tie_break in (slice(1), slice(-1, None), slice(None)):
        if all([*moves.chosen] == [*moves.models_best][tie_break] for moves in comparisons):
            return 0
    allowed_count = sum(len(moves.models_best) for moves in comparisons)
    share_allowed = allowed_count / sum(moves.move_count for moves in comparisons)
    return share_allowed if share_allowed <= _MAX_SHARE_OF_MOVES_ALLOWED else INF


def _depth_mistakes(counts_rounds: bool) -> Iterator[tuple[ProgramMistake, _DepthRule]]:
    """Yield each way to miscount the depth, with the depth in plies that it then searches to."""
    off_by_one = _OFF_BY_ONE_IN_ROUNDS if counts_rounds else _OFF_BY_ONE_PLY
    yield ProgramMistake("ignoring the depth limit", off_by_one.rule), lambda case: None
    yield off_by_one, lambda case: case.depth + 1
    yield off_by_one, lambda case: case.depth - 1
    if counts_rounds:
        yield off_by_one, lambda case: case.depth + len(case.turn_order)
        yield off_by_one, lambda case: max(1, case.depth - len(case.turn_order))
        yield off_by_one, lambda case: case.depth - len(case.turn_order) + 1
        in_moves = ProgramMistake("counting the depth in moves, not in rounds", _ROUND_RULE)
        yield in_moves, lambda case: case.rounds
        yield in_moves, lambda case: case.rounds + 1
        yield in_moves, _depth_counting_ghost_moves


def _depth_counting_ghost_moves(case: TreeCase) -> int:
    """Return the plies that are searched if every ghost's move uses up one unit of depth."""
    ghost_count = len(case.turn_order) - 1
    pacman_moves = math.ceil(case.rounds / ghost_count)
    return case.rounds + pacman_moves


def _simulate_on_case(simulation: Simulation, case: TreeCase, settings: Settings) -> SimulatedRun:
    return simulation(case.tree(), settings)


def _simulate_to_depth(depth_rule: _DepthRule, case: TreeCase, settings: Settings) -> SimulatedRun:
    depth = depth_rule(case)
    if depth is not None:
        depth = max(0, depth)
    return simulate_correctly(case.tree(), settings._replace(depth=depth))


def _simulate_in_order(order: str, case: TreeCase, settings: Settings) -> SimulatedRun:
    return simulate_correctly(case.tree(), settings._replace(order=order))


def _simulate_mover_as_max(
    simulation: _CaseSimulation, case: TreeCase, settings: Settings
) -> SimulatedRun:
    """Simulate a program that takes whoever moves first for MAX, which mirrors its mistake."""
    if case.maximizing:
        return simulation(case, settings)
    simulated = simulation(case.mirrored(), settings)
    return simulated._replace(value=-simulated.value)


def _agrees_on_value(run: ObservedRun, simulated: SimulatedRun) -> bool:
    """Return whether the run gave the model's value, or a large number where that is infinite."""
    if not run.must_give_value:
        return True
    value = run.value or 0
    stands_for_inf = abs(value) >= _SMALLEST_STAND_IN_FOR_INF and simulated.value * value == INF
    return is_close(run.value, simulated.value) or stands_for_inf


def _agrees_on_reads(case: TreeCase, run: ObservedRun, simulated: SimulatedRun) -> bool:
    return simulated.read in (run.read, *possible_read_sequences(case, run))


def _returns_the_root_value(case: TreeCase, run: ObservedRun) -> bool:
    """Return whether the whole result is the root's true value, from either player's side."""
    value = solution_of(case).value
    return is_close(run.bare_number, value) or is_close(run.bare_number, -value)


class TreeDiagnosis:
    """Compares a function's runs with models of known mistakes."""

    def __init__(
        self,
        rules: JudgingRules,
        runs: CaseRuns,
        failures: CaseRuns,
        *,
        starting_numbers: Sequence[float],
        counts_rounds: bool,
    ) -> None:
        """`starting_numbers` are those in the program's source that a value may start from."""
        self._rules = rules
        self._failures = failures
        self._starting_numbers = starting_numbers
        self._counts_rounds = counts_rounds
        self._wrong_answers = [
            (case, run) for case, run in failures if not has_right_answer(case, run)
        ]
        # Failures come first, as they soon refute most models. At depth 0 nothing is decided.
        self._runs = [(case, run) for case, run in dict([*failures, *runs]).items() if case.depth]

    def proved_mistake(self) -> ProgramMistake | None:
        """Return the first mistake that accounts for every run, or None."""
        failures = self._failures
        if any(run.crash for _, run in failures) or not any(case.depth for case, _ in failures):
            return None
        # No model has successors, so none can account for a run that fails by those alone.
        fails_by_successors = [
            has_right_answer(case, run) and has_right_reads(self._rules, case, run)
            for case, run in failures
        ]
        if any(fails_by_successors):
            return _EAGER_SUCCESSORS if all(fails_by_successors) else None
        if len(self._wrong_answers) < MIN_FAILURES_FOR_PROOF:
            return self._first_matching_model(compare_reads=True)
        # Many mistakes give the same answers, and only their reads tell them apart. So those are
        # compared too, unless the program takes children in an order that no model has.
        has_usual_order = all(goes_left_to_right(case, run) for case, run in self._runs)
        return self._mistake_in_move_alone() or self._first_matching_model(has_usual_order)

    def _first_matching_model(self, compare_reads: bool) -> ProgramMistake | None:
        has_min_roots = not all(case.maximizing for case, _ in self._runs)
        for mistake, simulation in self._models():
            variants = [simulation]
            if has_min_roots:
                variants.append(partial(_simulate_mover_as_max, simulation))
            for variant, prune in product(variants, ("equal", "strict")):
                settings = self._rules.settings._replace(prune=prune)
                if self._matches_every_run(variant, settings, compare_reads):
                    return mistake
        return None

    def _models(self) -> Iterator[tuple[ProgramMistake, _CaseSimulation]]:
        """Yield each mistake with its model. Where two explain the same, the earlier is named."""
        rules = self._rules
        correct = partial(_simulate_on_case, simulate_correctly)
        if rules.checks_pruning and self._wrong_answers:
            yield BOUND_TAKEN_AS_EXACT, correct
        elif rules.checks_pruning:
            if rules.requires_prune_rule:
                yield _USES_OTHER_PRUNE_RULE[rules.settings.prune], correct
            other_order = "right" if rules.settings.order == "left" else "left"
            wrong_order = ProgramMistake(
                f"searching from the {other_order}",
                f"The rule in force here takes children from the {rules.settings.order}.",
            )
            yield wrong_order, partial(_simulate_in_order, other_order)
        for mistake, depth_rule in _depth_mistakes(self._counts_rounds):
            yield mistake, partial(_simulate_to_depth, depth_rule)
        for mistake, simulation in mistake_models(self._starting_numbers, rules.checks_pruning):
            yield mistake, partial(_simulate_on_case, simulation)

    def _matches_every_run(
        self, simulation: _CaseSimulation, settings: Settings, compare_reads: bool
    ) -> bool:
        """Return whether the model gives the program's value and move on every tree."""
        starting_sizes = (0, INF, *map(abs, self._starting_numbers))
        comparisons = []
        sometimes_lacks_move = False
        changes_some_value = False
        for case, run in self._runs:
            simulated = simulation(case, settings._replace(depth=case.depth))
            if not self._agrees(case, run, simulated, compare_reads):
                return False
            if simulated.value != solution_of(case).value:
                changes_some_value = True
            if not (run.must_give_move and simulated.best_moves and has_right_value(case, run)):
                continue
            if run.move is None:  # as happens when no child improves on where v started
                sometimes_lacks_move = True
                if abs(simulated.value) not in starting_sizes:
                    return False
            elif run.move in simulated.best_moves:
                move_count = len(case.root.children)
                comparisons.append(MoveComparison([run.move], simulated.best_moves, move_count))
            else:
                return False
        explains_missing_moves = changes_some_value or not sometimes_lacks_move
        return model_looseness(comparisons) < INF and explains_missing_moves

    @staticmethod
    def _agrees(
        case: TreeCase, run: ObservedRun, simulated: SimulatedRun, compare_reads: bool
    ) -> bool:
        """Return whether the model matches one run in everything but which move is chosen."""
        if run.move is not None and not simulated.best_moves:
            return False
        if not _agrees_on_value(run, simulated):
            return False
        return not compare_reads or _agrees_on_reads(case, run, simulated)

    def _mistake_in_move_alone(self) -> ProgramMistake | None:
        """Return the mistake of a function whose values are right, but which ignores them."""
        if not all(has_right_value(case, run) for case, run in self._wrong_answers):
            return None
        runs = [(case, run) for case, run in self._runs if run.must_give_move]
        for word, index in (("last", -1), ("first", 0)):
            if all(run.move == case.tree().children(ROOT)[index] for case, run in runs):
                return ProgramMistake(f"returning the {word} move, not the best", _MOVE_RULE)
        if all(_returns_the_root_value(case, run) for case, run in runs):
            return ProgramMistake("returning the value, not the move", _MOVE_RULE)
        return None
