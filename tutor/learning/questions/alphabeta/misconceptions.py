"""The misconceptions about minimax and alpha-beta, and the answers that each leads to."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tutor.core.node_rules import player_rule
from tutor.core.tree import CHANCE, MAX, MIN, ROOT, Kind
from tutor.core.values import show
from tutor.explain import phrases
from tutor.learning.question import Evidence, Misconception, Prediction
from tutor.learning.questions.alphabeta import habits
from tutor.learning.questions.alphabeta.habits import Habit
from tutor.learning.questions.alphabeta.situation import Answer, Decision, Situation
from tutor.learning.questions.depth_first import chance_predictions
from tutor.learning.questions.pruning import EARLY_CUT, MISSED_CUT, NEVER_CUTTING
from tutor.system.text import counted, listed

PLAYERS: tuple[tuple[Kind, ...], ...] = ((MAX, MIN), (MAX,), (MIN,))

REVERSED_TEST = Misconception(
    "cutting in the wrong direction",
    "MAX cuts when v reaches β from below; MIN cuts when v reaches α from above.",
    "cut",
)
CUT_AFTER_LAST_CHILD = Misconception(
    "calling it a cut after the last child", "A cut needs a child left to skip.", "cut"
)
STARTING_AT_ZERO = Misconception(
    "starting v at 0", "v starts at -∞ for MAX and at ∞ for MIN.", "minimax"
)
BOUND_AS_EXACT = Misconception(
    "taking a bound for an exact value",
    "A later child that returns an equal bound may really be worse.",
    "ties",
)
USING_A_PRUNED_LEAF = Misconception(
    "using the value of a pruned leaf",
    "A node that cuts returns what it had by then. What it skips is never read.",
    "cut",
)
OPEN_WINDOW_FOR_A_CHILD = Misconception(
    "handing a child the window -∞, ∞",
    "Only the root starts with -∞ and ∞. A child starts with its parent's α and β.",
    "window",
)
MISSED_DEEP_CUT = Misconception(
    "missing a deep cut",
    "α and β are handed down through every MAX and MIN level.",
    "window",
)
FRESH_WINDOW = Misconception(
    "a fresh window for each of the root's children",
    "The root hands its bound down to each later child.",
    "window",
)
WRONG_UPDATE = Misconception(
    "passing α or β up, or updating the wrong one",
    "Only v travels up. MAX changes only α, and MIN only β.",
    "window",
)
SWAPPED_PLAYERS = Misconception(
    "swapping MAX and MIN, or scoring from the mover's side",
    "MAX takes the largest and MIN the smallest; every value is from MAX's side.",
    "minimax",
)
CHASING_THE_BEST_LEAF = Misconception(
    "chasing the best leaf",
    "The opponent chooses too, so the best leaf may never be reached.",
    "minimax",
)
BOUND_FOR_VALUE = Misconception(
    "writing α or β where the value belongs",
    "A node returns what it found, not the bound that it was handed.",
    "window",
)
NOT_WAITING = Misconception(
    "updating the parent before the child has finished",
    "A parent sees only the value that its child finally returns.",
    "minimax",
)
FORGOTTEN_UPDATE = Misconception(
    "forgetting to update α or β",
    "After each child, MAX raises α to v if v is larger, and MIN lowers β to v if v is smaller.",
    "window",
    Evidence.PLAIN,
)


class MisconceptionModel(NamedTuple):
    """A misconception, with the habits that act it out and the means to explain it."""

    misconception: Misconception
    explain: Callable[[Situation, Answer], str]  # its rule, with this tree's numbers
    habits: tuple[Habit, ...]  # the forms that it takes


def _node_name(situation: Situation) -> str:
    return phrases.node_name(situation.tree, situation.node)


def _node_as_subject(situation: Situation) -> str:
    return phrases.node_subject(situation.tree, situation.node)


def _returned_values(situation: Situation) -> str:
    """Return a list, in words, of the values that the node's children have returned."""
    returned = situation.returned
    return listed([show(child.value) for child in returned[:6]], len(returned))


def cut_test(situation: Situation) -> str:
    """Return the node's test with its numbers, as in `v ≤ α, and 2 ≤ 3 is true`."""
    player = player_rule(situation.player)
    sign = player.relation(situation.settings.prune)
    comparison = f"{show(situation.v)} {sign} {show(situation.limit)}"
    verdict = "true" if situation.passes else "false"
    return f"v {sign} {player.other_bound}, and {comparison} is {verdict}"


def _explain_swapped_players(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who swapped MAX and MIN, who moves at this node."""
    player = player_rule(situation.player)
    fact = f"{player.name} moves at {_node_name(situation)}"
    if situation.decision is Decision.CUT:
        return f"{fact}, so the test is {cut_test(situation)}."
    if situation.decision is Decision.BOUNDS:
        return f"{fact}, so only {player.own_bound} can change there."
    return (
        f"{fact} and wants the {player.best} value. "
        f"Take {_returned_values(situation)} as written: no sign flips."
    )


def _explain_chased_leaf(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who went for the best leaf, that both players choose."""
    leaf = given
    if situation.decision is Decision.MOVE:
        leaf = habits.best_leaf_under(situation, situation.node)
    assert not isinstance(leaf, tuple)
    return (
        f"{situation.tree.first_player.name} would like the {show(leaf)}, but both players choose. "
        f"{_node_as_subject(situation)} is a {situation.player.name} node and weighs only what its "
        f"children returned: {_returned_values(situation)}."
    )


def _explain_pruned_leaf(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who used a skipped leaf's value, that the search never saw it."""
    assert not isinstance(given, tuple)
    skipped = phrases.node_names(situation.tree, situation.remaining)
    return (
        f"The cut skipped {skipped}, so the search never saw the {show(given)} there. "
        f"{_node_as_subject(situation)} has only {_returned_values(situation)}."
    )


def _explain_lost_bound(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who did not hand a bound down, which node above it comes from."""
    tree = situation.tree
    is_beta = situation.player is MAX
    if isinstance(given, tuple):
        is_beta = given[0] == situation.window[0]
    name, player = ("β", MIN) if is_beta else ("α", MAX)
    bound = situation.window[1] if is_beta else situation.window[0]
    promises = [*situation.callers, (situation.node, situation.v)]
    owner = next((node for node, v in promises if v == bound and tree.kinds[node] is player), ROOT)
    user = situation.child if situation.decision is Decision.WINDOW else situation.node
    distance = counted(tree.depths[user] - tree.depths[owner], "level")
    source = phrases.node_name(tree, owner)
    fact = f"{player.name} is sure of {show(bound)} at {source}, {distance} up."
    if situation.decision is Decision.CUT:
        test = cut_test(situation)
        return f"{fact} That bound counts at {_node_name(situation)} too: the test is {test}."
    here = f"{name} = {show(bound)} at {phrases.node_name(tree, user)}"
    return f"{fact} That stays true all the way down, so {here} too."


def _explain_reversed_test(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who reversed the cut test, which way round it goes here."""
    return f"At a {situation.player.name} node the test is {cut_test(situation)}."


def _explain_false_tie(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who chose a later move that seems to tie, that it gave a bound."""
    child = next(child for child in situation.returned if child.node == given)
    move = phrases.node_subject(situation.tree, child.node)
    return (
        f"{move} returned {show(child.value)} only as a bound. "
        "The search showed that it cannot beat the earlier move, and no more."
    )


def _explain_wrong_update(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who changed the wrong bound, that only a value comes up."""
    player = player_rule(situation.player)
    return (
        f"Only a value comes up from a child, and a {player.name} node changes only "
        f"{player.own_bound}: {_node_name(situation)} weighs v = {show(situation.v)} against it, "
        f"and {player.other_bound} stays {show(situation.limit)}."
    )


def _explain_bound_for_value(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who wrote α or β as a node's value, how the two differ."""
    alpha, beta = situation.window
    bound = f"α = {show(alpha)} is what MAX" if given == alpha else f"β = {show(beta)} is what MIN"
    return (
        f"{bound} is sure of on the way here. "
        f"What {_node_name(situation)} found among its own children is v = {show(situation.v)}."
    )


def _explain_unfinished_child(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who used a child's unfinished v, what that child really returned."""
    pick = situation.pick
    misleading = [
        child for child in situation.returned if pick([child.first, child.value]) != child.value
    ]
    culprit = situation.returned[-1]
    if misleading:
        most_tempting = pick(child.first for child in misleading)
        culprit = next(child for child in misleading if child.first == most_tempting)
    name = phrases.node_name(situation.tree, culprit.node)
    return (
        f"{show(culprit.first)} was only v at {name} part of the way through. "
        f"It went on to return {show(culprit.value)}, and {_node_name(situation)} sees only that."
    )


def _explain_start_at_zero(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who started v at 0, where it really starts."""
    return (
        f"v starts at {player_rule(situation.player).worst}. {_node_as_subject(situation)} "
        f"has no move that is worth 0: its children so far gave {_returned_values(situation)}."
    )


def _explain_nothing_left(situation: Situation, given: Answer) -> str:
    """Explain, to a learner who cut after the last child, that there is nothing to skip."""
    return (
        f"The test is {cut_test(situation)}. But {_node_name(situation)} has no child left to skip."
    )


BACKWARDS = MisconceptionModel(
    REVERSED_TEST,
    _explain_reversed_test,
    tuple(
        habits.reverses_the_test(players, needs_a_bound)
        for players in PLAYERS
        for needs_a_bound in (True, False)
    ),
)
# Where the evidence for two misconceptions is equal, the earlier one is named.
MODELS = (
    MisconceptionModel(
        CUT_AFTER_LAST_CHILD,
        _explain_nothing_left,
        (habits.cuts_after_the_last_child,),
    ),
    MisconceptionModel(
        STARTING_AT_ZERO,
        _explain_start_at_zero,
        tuple(map(habits.starts_at_zero, PLAYERS)),
    ),
    MisconceptionModel(
        BOUND_AS_EXACT,
        _explain_false_tie,
        (habits.takes_the_last_tie,),
    ),
    MisconceptionModel(
        USING_A_PRUNED_LEAF,
        _explain_pruned_leaf,
        (habits.uses_a_pruned_leaf(False), habits.uses_a_pruned_leaf(True)),
    ),
    MisconceptionModel(
        OPEN_WINDOW_FOR_A_CHILD,
        _explain_lost_bound,
        (habits.hands_down_nothing,),
    ),
    MisconceptionModel(
        MISSED_DEEP_CUT,
        _explain_lost_bound,
        (habits.hands_down_two_levels, habits.hands_down_one_level),
    ),
    MisconceptionModel(
        FRESH_WINDOW,
        _explain_lost_bound,
        (habits.forgets_the_root,),
    ),
    BACKWARDS,
    MisconceptionModel(
        WRONG_UPDATE,
        _explain_wrong_update,
        (
            habits.takes_the_childs_window,
            *(
                habits.updates_the_other_bound(players, tightens)
                for players in PLAYERS
                for tightens in (True, False)
            ),
        ),
    ),
    MisconceptionModel(
        SWAPPED_PLAYERS,
        _explain_swapped_players,
        (
            habits.swaps_choices,
            habits.swaps_everything,
            *map(habits.negates_leaves_under, (MAX, MIN)),
        ),
    ),
    MisconceptionModel(
        CHASING_THE_BEST_LEAF,
        _explain_chased_leaf,
        (habits.values_by_best_leaf, habits.always_plays_first_player),
    ),
    MisconceptionModel(
        BOUND_FOR_VALUE,
        _explain_bound_for_value,
        (habits.returns_alpha, habits.returns_beta),
    ),
    MisconceptionModel(
        NOT_WAITING,
        _explain_unfinished_child,
        (habits.does_not_wait,),
    ),
)


def predictions(situation: Situation) -> Iterator[Prediction]:
    """Yield the answer that each misconception gives in this situation."""
    if situation.player is CHANCE:
        if situation.decision is Decision.RETURN:
            yield from chance_predictions([child.value for child in situation.returned])
        return
    if situation.decision is Decision.BOUNDS:
        yield Prediction(FORGOTTEN_UPDATE, situation.window)
    if situation.decision is Decision.CUT and situation.remaining:
        yield Prediction(MISSED_CUT, False)
        yield Prediction(EARLY_CUT, True)
        yield Prediction(NEVER_CUTTING, False)
    for model in MODELS:
        for habit in model.habits:
            if (answer := habit(situation)) is not None:
                yield Prediction(
                    model.misconception,
                    answer,
                    habit=habit,
                    topic=situation.decision,
                    explain=partial(model.explain, situation, answer),
                    is_telling=_is_telling(model, situation, answer),
                )


def _is_telling(model: MisconceptionModel, situation: Situation, answer: Answer) -> bool:
    """Return False for an answer that comes more simply from leaving something undone."""
    if situation.decision is Decision.BOUNDS:
        return answer != situation.window
    return model is not BACKWARDS or answer is True  # a reversed test makes false cuts too
