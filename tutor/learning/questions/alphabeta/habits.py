"""Habits: what a learner with one misunderstanding of minimax or alpha-beta would answer.

A habit is a function from a situation to an answer. It returns None where it makes no difference.
"""

from collections.abc import Callable, Iterator

from tutor.core.move_order import MoveOrder
from tutor.core.run import true_value
from tutor.core.tree import MAX, Kind
from tutor.core.values import Value, is_finite
from tutor.learning.questions.alphabeta.situation import (
    OPEN_WINDOW,
    Answer,
    Decision,
    FinishedChild,
    Situation,
)

Habit = Callable[[Situation], Answer | None]


def _choose_by_worth(
    situation: Situation, worth: Callable[[FinishedChild], Value]
) -> Answer | None:
    """Return v, the node's value or its best move, if each child is taken to have this worth."""
    if situation.decision not in (Decision.V, Decision.RETURN, Decision.MOVE):
        return None
    decision = Decision.MOVE if situation.decision is Decision.MOVE else Decision.V
    children = tuple(child._replace(value=worth(child)) for child in situation.returned)
    return situation._replace(decision=decision, returned=children).right_answer()


def swaps_choices(situation: Situation) -> Answer | None:
    """Answer as a learner who takes the smallest child at MAX, and the largest at MIN."""
    return _choose_by_worth(
        situation._replace(player=situation.player.opponent), lambda child: child.value
    )


def swaps_everything(situation: Situation) -> Answer | None:
    """Answer as a learner who swaps MAX and MIN in every decision, cuts and bounds included."""
    if situation.decision is Decision.RETURN and not situation.fails_hard:
        return None  # v is returned, whoever moves
    return situation._replace(player=situation.player.opponent).right_answer()


def negates_leaves_under(player: Kind) -> Habit:
    """Return the habit of changing the sign of each leaf that is a child of this player's node."""

    def habit(situation: Situation) -> Answer | None:
        if situation.player is not player:
            return None
        return _choose_by_worth(
            situation, lambda child: child.value if child.window else -child.value
        )

    return habit


def _leaf_values(situation: Situation, node: int) -> Iterator[Value]:
    """Yield the values of the leaves under a node, in the order of the search."""
    children = MoveOrder(situation.tree, situation.settings).children(node)
    for child in children:
        yield from _leaf_values(situation, child)
    if not children and (value := situation.tree.value(node)) is not None:
        yield value


def best_leaf_under(situation: Situation, node: int) -> Value:
    """Return the value of the leaf under a node that the first player would like best."""
    return situation._replace(player=situation.tree.first_player).pick(
        _leaf_values(situation, node)
    )


def uses_a_pruned_leaf(takes_the_last: bool) -> Habit:
    """Return the habit of making a cut, and then returning a value that the cut skipped.

    That is the last leaf's if `takes_the_last`, and otherwise the best skipped child's.
    """

    def habit(situation: Situation) -> Answer | None:
        if situation.decision is not Decision.RETURN:
            return None
        if not (situation.passes and situation.remaining):
            return None
        if takes_the_last:
            value = list(_leaf_values(situation, situation.remaining[-1]))[-1]
        else:
            value = situation.pick(
                true_value(situation.tree, situation.settings, node) for node in situation.remaining
            )
            if situation.pick([situation.v, value]) != value:
                return None
        is_seen = any(value in _leaf_values(situation, child.node) for child in situation.returned)
        return None if is_seen else value

    return habit


def hands_down_nothing(situation: Situation) -> Answer | None:
    """Answer as a learner who starts every child with the window -∞, ∞."""
    return OPEN_WINDOW if situation.decision is Decision.WINDOW else None


def values_by_best_leaf(situation: Situation) -> Answer | None:
    """Answer as a learner who values each node at the first player's best leaf under it."""
    if situation.decision is Decision.RETURN:
        return best_leaf_under(situation, situation.node)
    return _choose_by_worth(
        situation._replace(player=situation.tree.first_player),
        lambda child: best_leaf_under(situation, child.node),
    )


def always_plays_first_player(situation: Situation) -> Answer | None:
    """Answer as a learner who chooses among children for the first player, at every node."""
    if situation.decision is Decision.MOVE:
        return None  # the first player does choose at the root
    return _choose_by_worth(
        situation._replace(player=situation.tree.first_player), lambda child: child.value
    )


def never_changes_player(situation: Situation) -> Answer | None:
    """Answer as a learner who takes every node for the first player's, in cuts and bounds too."""
    return situation._replace(player=situation.tree.first_player).right_answer()


def _with_only_these_callers(
    situation: Situation, above: tuple[tuple[int, Value], ...]
) -> Answer | None:
    """Return a window or a cut, for a learner who knows only these callers' values of v."""
    if situation.decision not in (Decision.WINDOW, Decision.CUT):
        return None
    return situation._replace(
        window=situation.window_from([*above, (situation.node, situation.v)])
    ).right_answer()


def hands_down_two_levels(situation: Situation) -> Answer | None:
    """Answer as a learner whose bounds go down two levels, and no further."""
    return _with_only_these_callers(situation, situation.callers[-1:])


def hands_down_one_level(situation: Situation) -> Answer | None:
    """Answer as a learner whose bounds reach only a node's own children."""
    return _with_only_these_callers(
        situation, () if situation.decision is Decision.WINDOW else situation.callers[-1:]
    )


def forgets_the_root(situation: Situation) -> Answer | None:
    """Answer as a learner who never hands the root's own bound down."""
    depths = situation.tree.depths
    if depths[situation.node] == 0:
        return OPEN_WINDOW if situation.decision is Decision.WINDOW else None
    below_the_root = tuple((node, v) for node, v in situation.callers if depths[node] > 0)
    return _with_only_these_callers(situation, below_the_root)


def reverses_the_test(players: tuple[Kind, ...], needs_a_bound: bool) -> Habit:
    """Return the habit of cutting when v has not reached the bound, at these players' nodes.

    If `needs_a_bound`, it makes no cut against an infinite one.
    """

    def habit(situation: Situation) -> Answer | None:
        if situation.decision is not Decision.CUT:
            return None
        if situation.player not in players or not situation.remaining:
            return None
        if needs_a_bound and not is_finite(situation.limit):
            return False
        if situation.player is MAX:
            return situation.v < situation.limit
        return situation.v > situation.limit

    return habit


def takes_the_last_tie(situation: Situation) -> Answer | None:
    """Answer as a learner who plays the last of the moves that returned the best value."""
    if situation.decision is not Decision.MOVE:
        return None
    return situation._replace(returned=situation.returned[::-1]).best_child()


def takes_the_childs_window(situation: Situation) -> Answer | None:
    """Answer as a learner who passes a child's last α and β up to its parent."""
    window = situation.returned[-1].window if situation.decision is Decision.BOUNDS else None
    return situation._replace(window=window).right_answer() if window else None


def updates_the_other_bound(players: tuple[Kind, ...], tightens: bool = True) -> Habit:
    """Return the habit of updating β at MAX or α at MIN, at these players' nodes.

    If `tightens`, that bound moves as its own player would move it. Otherwise it moves the other
    way.
    """

    def habit(situation: Situation) -> Answer | None:
        if situation.decision is not Decision.BOUNDS or situation.player not in players:
            return None
        if tightens:
            return swaps_everything(situation)
        other = situation.pick([situation.limit, situation.v])
        return (
            (situation.own_bound, other)
            if situation.player is MAX
            else (other, situation.own_bound)
        )

    return habit


def _can_return_a_bound(situation: Situation) -> bool:
    """Return whether the decision is a value to return, at a node that has an α and a β."""
    return situation.decision is Decision.RETURN and situation.has_window


def returns_alpha(situation: Situation) -> Answer | None:
    """Answer as a learner who writes α where a node's value belongs."""
    return situation.window[0] if _can_return_a_bound(situation) else None


def returns_beta(situation: Situation) -> Answer | None:
    """Answer as a learner who writes β where a node's value belongs."""
    return situation.window[1] if _can_return_a_bound(situation) else None


def does_not_wait(situation: Situation) -> Answer | None:
    """Answer as a learner who lets a parent use its child's v before that child has finished."""

    def glimpse(child: FinishedChild) -> Value:
        return situation.pick([child.first, child.value])

    if situation.decision is Decision.BOUNDS:
        return situation._replace(v=situation.pick(map(glimpse, situation.returned))).right_answer()
    return _choose_by_worth(situation, glimpse)


def starts_at_zero(players: tuple[Kind, ...]) -> Habit:
    """Return the habit of starting v at 0, and not at an infinity, at these players' nodes."""

    def habit(situation: Situation) -> Answer | None:
        if situation.player not in players or situation.decision is Decision.MOVE:
            return None
        return _choose_by_worth(situation, lambda child: situation.pick([0, child.value]))

    return habit


def cuts_after_the_last_child(situation: Situation) -> Answer | None:
    """Answer as a learner who calls any true test a cut, even with no child left to skip."""
    return situation.passes if situation.decision is Decision.CUT else None
