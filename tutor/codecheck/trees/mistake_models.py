"""Which rules a learner's function may follow, and how it would go with each known mistake."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

from tutor.codecheck.crashes import NO_END_TEST
from tutor.codecheck.protocol import Checker, Guess, Mistake, Suspect
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MAX, MIN, ROOT, Kind, Tree
from tutor.core.values import Value, simplify
from tutor.learning.questions.alphabeta.habits import (
    Habit,
    forgets_the_root,
    never_changes_player,
    swaps_everything,
)
from tutor.learning.questions.alphabeta.imitation import imitate
from tutor.learning.questions.alphabeta.misconceptions import MODELS, PLAYERS
from tutor.learning.questions.alphabeta.situation import (
    OPEN_WINDOW,
    Answer,
    Decision,
    Returned,
    Situation,
    Window,
)

Habits = Iterator[tuple[Mistake, Habit]]
_MOST_NUMBERS, _SMALLEST_INFINITY = 8, 5
_CUT_RULE = "MAX raises only α and cuts when v ≥ β; MIN lowers only β and cuts when v ≤ α."


def _work(habit: Habit, tree: Tree, settings: Settings) -> Guess:
    def answer(situation: Situation) -> Answer:
        given = habit(situation)
        return situation.by_the_rules() if given is None else given

    value, read, root = imitate(tree, settings, answer)
    if root is None:
        return Guess(value, read, [])
    worth = {child.node: child.value for child in root.returned}
    chosen = answer(root._replace(decision=Decision.MOVE))
    return Guess(value, read, [node for node in worth if worth[node] == worth.get(chosen)])  # type: ignore[arg-type]


def _cuts(is_cut: bool, players: tuple[Kind, ...]) -> Habit:
    return lambda s: is_cut if s.decision is Decision.CUT and s.player in players else None


def _keeps_the_last(players: tuple[Kind, ...]) -> Habit:
    return lambda s: (
        s.returned[-1].value if s.decision is Decision.V and s.player in players else None
    )


def _returning(player: Kind, combine: Callable[[list[Value]], Value]) -> Habit:
    def habit(s: Situation) -> Answer | None:
        is_affected = s.decision is Decision.RETURN and s.player is player
        return combine([child.value for child in s.returned]) if is_affected else None

    return habit


def _mean(values: list[Value]) -> Value:
    return sum(values) / len(values)


def _keeps_its_window(players: tuple[Kind, ...]) -> Habit:
    return lambda s: s.window if s.decision is Decision.BOUNDS and s.player in players else None


def _below_the_root(habit: Habit) -> Habit:
    """A root often has a loop of its own."""
    return lambda s: habit(s) if s.node != ROOT else None


def _overwrites_its_bound(players: tuple[Kind, ...]) -> Habit:
    def habit(s: Situation) -> Answer | None:
        if s.decision is not Decision.WINDOW or s.player not in players:
            return None
        return (s.v, s.limit) if s.player is MAX else (s.limit, s.v)

    return habit


def _never_moves_v(players: tuple[Kind, ...]) -> Habit:
    return lambda s: (
        OPEN_WINDOW[s.player is MAX] if s.decision is Decision.V and s.player in players else None
    )


def _revalues(worth: Callable[[Returned], Returned]) -> Habit:
    """Return the habit of choosing rightly among children that are seen with other values."""

    def habit(s: Situation) -> Answer | None:
        seen = s._replace(returned=tuple(map(worth, s.returned)))
        return seen.by_the_rules() if s.decision in (Decision.V, Decision.MOVE) else None

    return habit


def _without_end_test(players: tuple[Kind, ...], tree: Tree, settings: Settings) -> Guess:
    """A leaf above the depth limit has no moves to try, so it returns what v started at."""

    def is_missed(node: int) -> bool:
        is_early = tree.is_leaf(node) and tree.depths[node] != settings.depth
        return is_early and tree.kinds[node] in players

    def worth(child: Returned) -> Returned:
        start = OPEN_WINDOW[tree.kinds[child.node] is MIN]
        return child._replace(value=start) if is_missed(child.node) else child

    guess = _work(_revalues(worth), tree, settings)
    return guess._replace(read=[node for node in guess.read if not is_missed(node)])


def _of_learners() -> Habits:
    """Yield the habits that people also show when they work a tree by hand."""
    for model in MODELS:
        mistake = Mistake(model.misconception.name, model.misconception.rule)
        yield from ((mistake, habit) for habit in model.habits)


def _too_few_cuts() -> Habits:
    never = Mistake("never cutting", _CUT_RULE)
    by_one = never._replace(name="never cutting for one player")
    for players in PLAYERS:
        yield by_one if len(players) == 1 else never, _cuts(False, players)
        yield by_one if len(players) == 1 else never, _keeps_its_window(players)
    rule = "Start from the α and β that were handed down: α = max(α, v), and β = min(β, v)."
    for players in PLAYERS:
        yield Mistake("missing a deep cut", rule), _overwrites_its_bound(players)


def _in_the_loop(has_window: bool) -> Habits:
    first = Mistake("stopping after the first child", "Look for a return inside the loop.")
    if has_window:  # these make the test pass at once, so from outside they look the same
        causes = (
            "by cutting in the wrong direction, by a wrong window, or by updating the wrong one of "
            "α and β"
        )
        first = Mistake(f"{first.name}, by a stray return, {causes}", _CUT_RULE)
    rule = "v starts at -∞ for MAX and at ∞ for MIN, and takes each better child's value."
    start = Mistake("never changing v, as when it starts at the wrong end", rule)
    last = Mistake("keeping the last child's value", "Compare each child with the best so far.")
    for players in PLAYERS:
        yield first, _cuts(True, players)
        yield last, _keeps_the_last(players)
        yield start, _never_moves_v(players)


def _about_turns() -> Habits:
    rule = "Give each child the other player: the opponent chooses too."
    yield Mistake("chasing the best leaf", rule), never_changes_player
    kept = Mistake("never giving the turn back to MAX", rule)
    yield kept, _below_the_root(lambda s: s._replace(player=MIN).by_the_rules())
    yield kept, _below_the_root(_returning(MAX, _mean))
    rule = "After the root's move it is the opponent's turn."
    name = "swapping MAX and MIN below the root, as when the first player has two moves in a row"
    twice = Mistake(name, rule)
    yield twice, _below_the_root(swaps_everything)
    rule = "MAX takes the move with the largest value, and MIN the smallest."
    worst = Mistake("choosing the worst move at the root", rule)
    yield (
        worst,
        lambda s: swaps_everything(s) if s.node == ROOT and s.decision is Decision.MOVE else None,
    )


def _about_chance() -> Habits:
    rule = "A chance node returns the sum of each child's value times its probability."
    ways: dict[str, Callable[[list[Value]], Value]] = {
        "taking the minimum at a chance node": min,
        "taking the maximum at a chance node": max,
        "adding outcomes without weighting them": sum,
        "ignoring the probabilities": _mean,
        "dividing by the wrong number": lambda values: sum(values) / 2,
        "dividing with //": lambda values: math.floor(_mean(values)),
    }
    yield from ((Mistake(name, rule), _returning(CHANCE, way)) for name, way in ways.items())
    rule = "A MIN node chooses: it takes its smallest child."
    yield Mistake("averaging at a MIN node", rule), _returning(MIN, _mean)


def _starts_at(starts: dict[Kind, Value]) -> Habit:
    def habit(s: Situation) -> Answer | None:
        if s.decision is not Decision.V or s.player not in starts:
            return None
        return s.pick([starts[s.player], *(child.value for child in s.returned)])

    return habit


def _rounds_leaves(rounding: Callable[[Value], int]) -> Habit:
    return _revalues(lambda child: child._replace(value=rounding(child.value)))


def _stops_after(count: int) -> Habit:
    return lambda s: True if s.decision is Decision.CUT and len(s.returned) == count else None


def _about_values(numbers: Sequence[float]) -> Habits:
    small = Mistake("a number too small to stand for ∞", "Start from -math.inf and math.inf.")
    finite = Mistake("starting v at a number", "v starts at -∞ for MAX and at ∞ for MIN.")
    for number in (simplify(Fraction(number)) for number in numbers if number):
        yield (small if number <= -_SMALLEST_INFINITY else finite), _starts_at({MAX: number})
        yield (small if number >= _SMALLEST_INFINITY else finite), _starts_at({MIN: number})
        size = max(number, -number)
        yield (small if size >= _SMALLEST_INFINITY else finite), _starts_at({MAX: -size, MIN: size})
    for rounding in (int, round):
        yield Mistake("rounding the values", "A value need not be whole."), _rounds_leaves(rounding)
    skips = Mistake("skipping some children", "A node may have any number of children.")
    yield from ((skips, _stops_after(count)) for count in (2, 3))


def _hands_down(change: Callable[[Value, Value], Window], tests_the_window: bool) -> Habit:
    """Once α exceeds β, it matters whether the cut test is `α ≥ β` or `v ≥ β`."""

    def habit(s: Situation) -> Answer | None:
        alpha, beta = s.window
        if s.decision is Decision.CUT and tests_the_window:
            return alpha >= beta
        return change(alpha, beta) if s.decision is Decision.WINDOW else None

    return habit


def _cuts_backwards(players: tuple[Kind, ...]) -> Habit:
    """MAX tests v ≤ β, or MIN tests v ≥ α."""

    def habit(s: Situation) -> Answer | None:
        if s.decision is not Decision.CUT or s.player not in players:
            return None
        return s._replace(player=s.player.opponent, window=s.window[::-1]).passes

    return habit


def _about_windows() -> Habits:
    for players in PLAYERS:
        yield Mistake("cutting in the wrong direction", _CUT_RULE), _cuts_backwards(players)
    rule = "A child is given α and then β; in negamax, it is given -β and then -α."
    swapped = Mistake("swapping α and β, in the call or in the cut test", f"{rule} {_CUT_RULE}")
    wrong = Mistake("handing down the wrong window", rule)
    for tests_the_window in (False, True):
        yield swapped, _hands_down(lambda alpha, beta: (beta, alpha), tests_the_window)
        yield wrong, _hands_down(lambda alpha, beta: (-beta, -alpha), tests_the_window)
        yield wrong, _hands_down(lambda alpha, beta: (-alpha, -beta), tests_the_window)


class AlphaBetaChecker:
    takes_window = True

    def accepted(
        self, settings: Settings, demands_rule: bool, demands_style: bool
    ) -> list[Settings]:
        rules = [settings.prune] if demands_rule else ["equal", "strict"]
        styles = [settings.fail] if demands_style else ["soft", "hard"]
        allowed = [settings._replace(prune=rule, fail=style) for rule in rules for style in styles]
        # Cutting on equality reads the same leaves in either style.
        return [each for each in allowed if each.prune == "strict" or each.fail == styles[0]]

    def faithful(self, tree: Tree, settings: Settings) -> Guess:
        return _work(lambda situation: None, tree, settings)

    def move_by_move(self, tree: Tree, settings: Settings) -> Guess:
        return _work(forgets_the_root, tree, settings)

    def suspects(self, numbers: Sequence[float]) -> Iterator[Suspect]:
        habits = [
            *(_too_few_cuts() if self.takes_window else ()),
            *_about_chance(),
            *_in_the_loop(self.takes_window),
            *_of_learners(),
            *_about_turns(),
            *_about_values(numbers[:_MOST_NUMBERS]),
            *(_about_windows() if self.takes_window else ()),
        ]
        habits += [(mistake, _below_the_root(habit)) for mistake, habit in habits]
        yield from (Suspect(mistake, partial(_work, habit)) for mistake, habit in habits)
        for players in PLAYERS:
            yield Suspect(NO_END_TEST, partial(_without_end_test, players))


class MinimaxChecker(AlphaBetaChecker):
    takes_window = False

    def accepted(
        self, settings: Settings, demands_rule: bool, demands_style: bool
    ) -> list[Settings]:
        return [settings]


CHECKERS: Mapping[str, Checker] = {"minimax": MinimaxChecker(), "alphabeta": AlphaBetaChecker()}
