"""What someone with a given misunderstanding would answer. None means: nothing unusual here."""

from collections.abc import Callable, Iterator

from tutor.core.move_order import MoveOrder
from tutor.core.run import true_value
from tutor.core.tree import MAX, Kind
from tutor.core.values import Value, is_finite
from tutor.learning.questions.alphabeta.situation import (
    OPEN_WINDOW,
    Answer,
    Decision,
    Returned,
    Situation,
)

Habit = Callable[[Situation], Answer | None]


def _choose(situation: Situation, worth: Callable[[Returned], Value]) -> Answer | None:
    """v, the value returned or the best move, if each child is taken to be worth this."""
    if situation.decision not in (Decision.V, Decision.RETURN, Decision.MOVE):
        return None
    seen = tuple(child._replace(value=worth(child)) for child in situation.returned)
    return situation._replace(
        decision=Decision.MOVE if situation.decision is Decision.MOVE else Decision.V, returned=seen
    ).by_the_rules()


def swaps_choices(situation: Situation) -> Answer | None:
    return _choose(situation._replace(player=situation.player.opponent), lambda child: child.value)


def swaps_everything(situation: Situation) -> Answer | None:
    return situation._replace(player=situation.player.opponent).by_the_rules()


def negates_leaves_under(player: Kind) -> Habit:
    def habit(situation: Situation) -> Answer | None:
        if situation.player is not player:
            return None
        return _choose(situation, lambda child: child.value if child.window else -child.value)

    return habit


def _leaf_values(situation: Situation, node: int) -> Iterator[Value]:
    children = MoveOrder(situation.tree, situation.settings).children(node)
    for child in children:
        yield from _leaf_values(situation, child)
    if not children and (value := situation.tree.value(node)) is not None:
        yield value


def dream_leaf(situation: Situation, node: int) -> Value:
    """The leaf under a node that the first player would like best."""
    return situation._replace(player=situation.tree.first_player).pick(
        _leaf_values(situation, node)
    )


def uses_a_pruned_leaf(takes_the_last: bool) -> Habit:
    """The node's cut is made, and then a leaf that it skipped is counted all the same."""

    def habit(situation: Situation) -> Answer | None:
        if situation.decision is not Decision.RETURN or not (
            situation.passes and situation.remaining
        ):
            return None
        if takes_the_last:
            value = [*_leaf_values(situation, situation.remaining[-1])][-1]
        else:
            value = situation.pick(
                true_value(situation.tree, situation.settings, node) for node in situation.remaining
            )
        is_seen = any(value in _leaf_values(situation, child.node) for child in situation.returned)
        return (
            None
            if is_seen or not (takes_the_last or situation.pick([situation.v, value]) == value)
            else value
        )

    return habit


def hands_down_nothing(situation: Situation) -> Answer | None:
    return OPEN_WINDOW if situation.decision is Decision.WINDOW else None


def chases_a_leaf(situation: Situation) -> Answer | None:
    if situation.decision is Decision.RETURN:
        return dream_leaf(situation, situation.node)
    return _choose(
        situation._replace(player=situation.tree.first_player),
        lambda child: dream_leaf(situation, child.node),
    )


def always_plays_first_player(situation: Situation) -> Answer | None:
    return _choose(
        situation._replace(player=situation.tree.first_player), lambda child: child.value
    )


def never_changes_player(situation: Situation) -> Answer | None:
    return situation._replace(player=situation.tree.first_player).by_the_rules()


def _remembering(situation: Situation, above: tuple[tuple[int, Value], ...]) -> Answer | None:
    """A window or a cut, for someone who knows only these callers' bounds."""
    if situation.decision not in (Decision.WINDOW, Decision.CUT):
        return None
    return situation._replace(
        window=situation.window_from([*above, (situation.node, situation.v)])
    ).by_the_rules()


def hands_down_two_levels(situation: Situation) -> Answer | None:
    return _remembering(situation, situation.above[-1:])


def hands_down_one_level(situation: Situation) -> Answer | None:
    return _remembering(
        situation, () if situation.decision is Decision.WINDOW else situation.above[-1:]
    )


def forgets_the_root(situation: Situation) -> Answer | None:
    if situation.tree.depths[situation.node] == 0:
        return situation.window_from([]) if situation.decision is Decision.WINDOW else None
    return _remembering(
        situation, tuple(each for each in situation.above if situation.tree.depths[each[0]])
    )


def reverses_the_test(players: tuple[Kind, ...], needs_a_bound: bool) -> Habit:
    def habit(situation: Situation) -> Answer | None:
        if (
            situation.decision is not Decision.CUT
            or situation.player not in players
            or not situation.remaining
        ):
            return None
        is_beyond = (
            situation.v < situation.limit
            if situation.player is MAX
            else situation.v > situation.limit
        )
        return is_beyond and (is_finite(situation.limit) or not needs_a_bound)

    return habit


def takes_the_last_tie(situation: Situation) -> Answer | None:
    return (
        situation._replace(returned=situation.returned[::-1]).by_the_rules()
        if situation.decision is Decision.MOVE
        else None
    )


def takes_the_childs_window(situation: Situation) -> Answer | None:
    window = situation.returned[-1].window if situation.decision is Decision.BOUNDS else None
    return situation._replace(window=window).by_the_rules() if window else None


def updates_the_other_bound(players: tuple[Kind, ...], tightens: bool = True) -> Habit:
    def habit(situation: Situation) -> Answer | None:
        if situation.decision is not Decision.BOUNDS or situation.player not in players:
            return None
        if tightens:
            return swaps_everything(situation)
        other = situation.pick([situation.limit, situation.v])
        return (situation.own, other) if situation.player is MAX else (other, situation.own)

    return habit


def returns_alpha(situation: Situation) -> Answer | None:
    return situation.window[0] if situation.decision is Decision.RETURN else None


def returns_beta(situation: Situation) -> Answer | None:
    return situation.window[1] if situation.decision is Decision.RETURN else None


def does_not_wait(situation: Situation) -> Answer | None:
    def glimpse(child: Returned) -> Value:
        return situation.pick([child.first, child.value])

    if situation.decision is Decision.BOUNDS:
        return situation._replace(v=situation.pick(map(glimpse, situation.returned))).by_the_rules()
    return _choose(situation, glimpse)


def starts_at_zero(players: tuple[Kind, ...]) -> Habit:
    def habit(situation: Situation) -> Answer | None:
        is_affected = situation.player in players and situation.decision is not Decision.MOVE
        return (
            _choose(situation, lambda child: situation.pick([0, child.value]))
            if is_affected
            else None
        )

    return habit


def cuts_after_the_last_child(situation: Situation) -> Answer | None:
    return situation.passes if situation.decision is Decision.CUT else None
