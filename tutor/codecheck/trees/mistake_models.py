"""Models of known mistakes: what a search with each one would read and return on a tree.

A model is a habit, as in `tutor.learning.questions.alphabeta`. It is asked each decision of the
search, and gives its own answer, or None to follow the rules.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tutor.codecheck.crashes import NO_TERMINAL_TEST
from tutor.codecheck.findings import ProgramMistake
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MAX, MIN, ROOT, Kind, Tree
from tutor.core.values import INF, Value, simplify
from tutor.learning.questions.alphabeta.habits import (
    Habit,
    forgets_the_root,
    never_changes_player,
    swaps_everything,
)
from tutor.learning.questions.alphabeta.imitation import imitate
from tutor.learning.questions.alphabeta.misconceptions import MODELS, PLAYERS
from tutor.learning.questions.alphabeta.situation import (
    Answer,
    Decision,
    FinishedChild,
    Situation,
    Window,
)

_MAX_STARTING_NUMBERS = 8
_SMALLEST_MEANT_AS_INF = 5
_CUT_RULE = "MAX raises only α and cuts when v ≥ β; MIN lowers only β and cuts when v ≤ α."
_START_RULE = "v starts at -∞ for MAX and at ∞ for MIN"


class SimulatedRun(NamedTuple):
    """What a program with some mistake would do on a tree."""

    value: Value
    read: list[int]
    best_moves: list[int]  # those that tie for best, as it sees them


Simulation = Callable[[Tree, Settings], SimulatedRun]
_Habits = Iterator[tuple[ProgramMistake, Habit]]
_Players = tuple[Kind, ...]  # those who have the mistake


def _simulate(habit: Habit, tree: Tree, settings: Settings) -> SimulatedRun:
    def decide(situation: Situation) -> Answer:
        answer = habit(situation)
        return situation.right_answer() if answer is None else answer

    value, read, root = imitate(tree, settings, decide)
    if root is None:
        return SimulatedRun(value, read, [])
    move_values: dict[object, Value] = {child.node: child.value for child in root.returned}
    chosen_value = move_values.get(decide(root._replace(decision=Decision.MOVE)))
    best_moves = [child.node for child in root.returned if child.value == chosen_value]
    return SimulatedRun(value, read, best_moves)


def simulate_correctly(tree: Tree, settings: Settings) -> SimulatedRun:
    """Return the run of a search with no mistake. A move that ties by a bound counts as best."""
    return _simulate(lambda situation: None, tree, settings)


def simulate_fresh_windows(tree: Tree, settings: Settings) -> SimulatedRun:
    """Return the run of an alpha-beta that gives each of the root's moves an open window."""
    return _simulate(forgets_the_root, tree, settings)


def _overrides(
    decision: Decision, players: _Players, answer: Callable[[Situation], Answer]
) -> Habit:
    """Return the habit of making one kind of decision in this way, on these players' turns."""

    def habit(situation: Situation) -> Answer | None:
        if situation.decision is decision and situation.player in players:
            return answer(situation)
        return None

    return habit


def _below_the_root(habit: Habit) -> Habit:
    """Return the habit for every node but the root, which often has a loop of its own."""
    return lambda situation: None if situation.node == ROOT else habit(situation)


def _initial_value(player: Kind) -> Value:
    return -INF if player is MAX else INF


def _mean(values: list[Value]) -> Value:
    return sum(values) / len(values)


def _combines_children(player: Kind, combine: Callable[[list[Value]], Value]) -> Habit:
    """Return the habit of returning this function of the children's values, at one kind of node."""
    return _overrides(
        Decision.RETURN,
        (player,),
        lambda situation: combine([child.value for child in situation.returned]),
    )


def _sees_other_values(revalue: Callable[[FinishedChild], FinishedChild]) -> Habit:
    """Return the habit of choosing rightly among children that are seen with other values."""

    def habit(situation: Situation) -> Answer | None:
        if situation.decision not in (Decision.V, Decision.MOVE):
            return None
        return situation._replace(returned=tuple(map(revalue, situation.returned))).right_answer()

    return habit


def _simulate_without_terminal_test(
    players: _Players, tree: Tree, settings: Settings
) -> SimulatedRun:
    """Simulate a search in which a leaf above the depth limit returns what v started at."""

    def is_missed(node: int) -> bool:
        is_early_leaf = tree.is_leaf(node) and tree.depths[node] != settings.depth
        return is_early_leaf and tree.kinds[node] in players

    def revalue(child: FinishedChild) -> FinishedChild:
        if not is_missed(child.node):
            return child
        return child._replace(value=INF if tree.kinds[child.node] is MIN else -INF)

    simulated = _simulate(_sees_other_values(revalue), tree, settings)
    return simulated._replace(read=[node for node in simulated.read if not is_missed(node)])


def _misconceptions() -> _Habits:
    """Yield the habits that people also show when they work a tree by hand."""
    for model in MODELS:
        mistake = ProgramMistake(model.misconception.name, model.misconception.rule)
        for habit in model.habits:
            yield mistake, habit


def _window_without_inherited_bound(situation: Situation) -> Answer:
    if situation.player is MAX:
        return situation.v, situation.limit
    return situation.limit, situation.v


def _missed_cut_mistakes() -> _Habits:
    for players in PLAYERS:
        name = "never cutting for one player" if len(players) == 1 else "never cutting"
        never_cuts = ProgramMistake(name, _CUT_RULE)
        yield never_cuts, _overrides(Decision.CUT, players, lambda situation: False)
        yield never_cuts, _overrides(Decision.BOUNDS, players, lambda situation: situation.window)
    no_deep_cuts = ProgramMistake(
        "missing a deep cut",
        "Start from the α and β that were handed down: α = max(α, v), and β = min(β, v).",
    )
    for players in PLAYERS:
        yield no_deep_cuts, _overrides(Decision.WINDOW, players, _window_without_inherited_bound)


def _loop_mistakes(prunes: bool) -> _Habits:
    if prunes:  # these make the cut test pass at once, so from outside they look the same
        stops_early = ProgramMistake(
            "stopping after the first child, by a stray return, by cutting in the wrong "
            "direction, by a wrong window, or by updating the wrong one of α and β",
            _CUT_RULE,
        )
    else:
        stops_early = ProgramMistake(
            "stopping after the first child", "Look for a return inside the loop."
        )
    keeps_last = ProgramMistake(
        "keeping the last child's value", "Compare each child with the best so far."
    )
    never_changes_v = ProgramMistake(
        "never changing v, as when it starts at the wrong end",
        f"{_START_RULE}, and takes each better child's value.",
    )
    for players in PLAYERS:
        yield stops_early, _overrides(Decision.CUT, players, lambda situation: True)
        yield keeps_last, _overrides(Decision.V, players, _last_childs_value)
        yield never_changes_v, _overrides(Decision.V, players, _opponents_initial_value)


def _last_childs_value(situation: Situation) -> Answer:
    return situation.returned[-1].value


def _opponents_initial_value(situation: Situation) -> Answer:
    return -_initial_value(situation.player)


def _always_minimizes(situation: Situation) -> Answer:
    return situation._replace(player=MIN).right_answer()


def _chooses_worst_move(situation: Situation) -> Answer | None:
    is_final_choice = situation.node == ROOT and situation.decision is Decision.MOVE
    return swaps_everything(situation) if is_final_choice else None


def _turn_mistakes() -> _Habits:
    rule = "Give each child the other player: the opponent chooses too."
    yield ProgramMistake("chasing the best leaf", rule), never_changes_player
    max_never_moves = ProgramMistake("never giving the turn back to MAX", rule)
    yield max_never_moves, _below_the_root(_always_minimizes)
    yield max_never_moves, _below_the_root(_combines_children(MAX, _mean))
    moves_twice = ProgramMistake(
        "swapping MAX and MIN below the root, as when the first player has two moves in a row",
        "After the root's move it is the opponent's turn.",
    )
    yield moves_twice, _below_the_root(swaps_everything)
    worst_move = ProgramMistake(
        "choosing the worst move at the root",
        "MAX takes the move with the largest value, and MIN the smallest.",
    )
    yield worst_move, _chooses_worst_move


def _chance_mistakes() -> _Habits:
    rule = "A chance node returns the sum of each child's value times its probability."
    wrong_averages: dict[str, Callable[[list[Value]], Value]] = {
        "taking the minimum at a chance node": min,
        "taking the maximum at a chance node": max,
        "adding outcomes without weighting them": sum,
        "ignoring the probabilities": _mean,
        "dividing by the wrong number": lambda values: sum(values) / 2,
        "dividing with //": lambda values: math.floor(_mean(values)),
    }
    for name, combine in wrong_averages.items():
        yield ProgramMistake(name, rule), _combines_children(CHANCE, combine)
    averages_at_min = ProgramMistake(
        "averaging at a MIN node", "A MIN node chooses: it takes its smallest child."
    )
    yield averages_at_min, _combines_children(MIN, _mean)


def _starts_v_at(starts: dict[Kind, Value]) -> Habit:
    """Return the habit of starting v at a finite number, for each player in `starts`."""

    def best_including_start(situation: Situation) -> Answer:
        values = [child.value for child in situation.returned]
        return situation.pick([starts[situation.player], *values])

    return _overrides(Decision.V, (*starts,), best_including_start)


def _rounds_values(rounding: Callable[[Value], int]) -> Habit:
    return _sees_other_values(lambda child: child._replace(value=rounding(child.value)))


def _stops_after(child_count: int) -> Habit:
    def habit(situation: Situation) -> Answer | None:
        if situation.decision is Decision.CUT and len(situation.returned) == child_count:
            return True
        return None

    return habit


def _starting_value_mistake(distance: Value) -> ProgramMistake:
    """Return the mistake of starting v this far from 0, measured towards the right infinity."""
    if distance >= _SMALLEST_MEANT_AS_INF:
        return ProgramMistake(
            "a number too small to stand for ∞", "Start from -math.inf and math.inf."
        )
    return ProgramMistake("starting v at a number", f"{_START_RULE}.")


def _value_mistakes(starting_numbers: Sequence[float]) -> _Habits:
    for number in filter(None, starting_numbers):
        start = simplify(Fraction(number))
        size = max(start, -start)
        yield _starting_value_mistake(-start), _starts_v_at({MAX: start})
        yield _starting_value_mistake(start), _starts_v_at({MIN: start})
        yield _starting_value_mistake(size), _starts_v_at({MAX: -size, MIN: size})
    rounds = ProgramMistake("rounding the values", "A value need not be whole.")
    yield rounds, _rounds_values(int)
    yield rounds, _rounds_values(round)
    skips = ProgramMistake("skipping some children", "A node may have any number of children.")
    yield skips, _stops_after(2)
    yield skips, _stops_after(3)


def _passes_window(change: Callable[[Value, Value], Window], cuts_on_window: bool) -> Habit:
    """Return the habit of giving each child a changed window.

    Once α exceeds β, it matters whether the cut test is `α ≥ β` (`cuts_on_window`) or `v ≥ β`.
    """

    def habit(situation: Situation) -> Answer | None:
        alpha, beta = situation.window
        if situation.decision is Decision.CUT and cuts_on_window:
            return alpha >= beta
        return change(alpha, beta) if situation.decision is Decision.WINDOW else None

    return habit


def _reversed_cut_test(situation: Situation) -> Answer:
    """Return whether v ≤ β at a MAX node, or v ≥ α at a MIN node."""
    opponent = situation.player.opponent
    return situation._replace(player=opponent, window=situation.window[::-1]).passes


def _window_mistakes() -> _Habits:
    wrong_direction = ProgramMistake("cutting in the wrong direction", _CUT_RULE)
    for players in PLAYERS:
        yield wrong_direction, _overrides(Decision.CUT, players, _reversed_cut_test)
    rule = "A child is given α and then β; in negamax, it is given -β and then -α."
    swapped = ProgramMistake(
        "swapping α and β, in the call or in the cut test", f"{rule} {_CUT_RULE}"
    )
    wrong_window = ProgramMistake("handing down the wrong window", rule)
    for cuts_on_window in (False, True):
        yield swapped, _passes_window(lambda alpha, beta: (beta, alpha), cuts_on_window)
        yield wrong_window, _passes_window(lambda alpha, beta: (-beta, -alpha), cuts_on_window)
        yield wrong_window, _passes_window(lambda alpha, beta: (-alpha, -beta), cuts_on_window)


def mistake_models(
    starting_numbers: Sequence[float], prunes: bool
) -> Iterator[tuple[ProgramMistake, Simulation]]:
    """Yield each known mistake with a simulation of it, in the order in which to prefer them.

    `starting_numbers` are those in the program's source that v may start from. Mistakes with the
    window are included only if the search `prunes`.
    """
    habits = [*_missed_cut_mistakes()] if prunes else []
    habits += _chance_mistakes()
    habits += _loop_mistakes(prunes)
    habits += _misconceptions()
    habits += _turn_mistakes()
    habits += _value_mistakes(starting_numbers[:_MAX_STARTING_NUMBERS])
    if prunes:
        habits += _window_mistakes()
    for mistake, habit in habits:
        yield mistake, partial(_simulate, habit)
    for mistake, habit in habits:
        yield mistake, partial(_simulate, _below_the_root(habit))
    for players in PLAYERS:
        yield NO_TERMINAL_TEST, partial(_simulate_without_terminal_test, players)
