"""The mistakes that learners make: their names, their habits, and what to say about each."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.algorithms.alphabeta import habits
from tutor.algorithms.alphabeta.habits import Habit
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation
from tutor.explain import phrases
from tutor.explain.phrases import role
from tutor.model.tree import MAX, MIN, ROOT, Kind
from tutor.model.values import show
from tutor.system.text import counted, listed

PLAYERS: tuple[tuple[Kind, ...], ...] = ((MAX, MIN), (MAX,), (MIN,))


class Mistake(NamedTuple):
    name: str
    rule: str  # what is true instead, in any tree
    lesson: str
    explain: Callable[[Situation, Answer], str]  # the same with this tree's numbers
    habits: tuple[Habit, ...]  # the forms that it takes


def _here(s: Situation) -> str:
    return phrases.name(s.tree, s.node)


def _subject(s: Situation) -> str:
    return phrases.subject(s.tree, s.node)


def _values(s: Situation) -> str:
    return listed([show(child.value) for child in s.returned[:6]], len(s.returned))


def cut_test(s: Situation) -> str:
    words = role(s.player)
    sign, verdict = words.relation(s.settings.prune), "true" if s.passes else "false"
    return f"v {sign} {words.other}, and {show(s.v)} {sign} {show(s.limit)} is {verdict}"


def _swapped(s: Situation, given: Answer) -> str:
    words = role(s.player)
    fact = f"{words.name} moves at {_here(s)}"
    if s.ask is Ask.CUT:
        return f"{fact}, so the test is {cut_test(s)}."
    if s.ask is Ask.BOUNDS:
        return f"{fact}, so only {words.own} can change there."
    return f"{fact} and wants the {words.best} value. Take {_values(s)} as written: no sign flips."


def _chased(s: Situation, given: Answer) -> str:
    player = s.tree.first_player
    leaf = habits.dream_leaf(s, s.node) if s.ask is Ask.MOVE else given
    assert not isinstance(leaf, tuple)
    return (
        f"{player.name} would like the {show(leaf)}, but both players choose. {_subject(s)} is "
        f"a {s.player.name} node and weighs only what its children returned: {_values(s)}."
    )


def _pruned_leaf(s: Situation, given: Answer) -> str:
    assert not isinstance(given, tuple)
    return (
        f"The cut skipped {phrases.names(s.tree, s.remaining)}, so the search never saw the "
        f"{show(given)} there. {_subject(s)} has only {_values(s)}."
    )


def _lost_bound(s: Situation, given: Answer) -> str:
    side = int(s.player is MAX)
    if isinstance(given, tuple):
        side = int(given[0] == s.window[0])
    bound, player = s.window[side], (MAX, MIN)[side]
    promises = [*s.above, (s.node, s.v)]
    owner = next((n for n, v in promises if v == bound and s.tree.kinds[n] is player), ROOT)
    user = s.child if s.ask is Ask.WINDOW else s.node
    distance = counted(s.tree.depths[user] - s.tree.depths[owner], "level")
    fact = (
        f"{player.name} is sure of {show(bound)} at {phrases.name(s.tree, owner)}, {distance} up."
    )
    if s.ask is Ask.CUT:
        return f"{fact} That bound counts at {_here(s)} too: the test is {cut_test(s)}."
    here = f"{'αβ'[side]} = {show(bound)} at {phrases.name(s.tree, user)}"
    return f"{fact} That stays true all the way down, so {here} too."


def _not_yet(s: Situation, given: Answer) -> str:
    after = phrases.name(s.tree, s.child)
    return f"After {after}, the test at {_here(s)} is {cut_test(s)}."


def _backwards(s: Situation, given: Answer) -> str:
    return f"At a {s.player.name} node the test is {cut_test(s)}."


def _false_tie(s: Situation, given: Answer) -> str:
    child = next(child for child in s.returned if child.node == given)
    return (
        f"{phrases.subject(s.tree, child.node)} returned {show(child.value)} only as a bound. "
        "The search showed that it cannot beat the earlier move, and no more."
    )


def _window_up(s: Situation, given: Answer) -> str:
    words = role(s.player)
    return (
        f"Only a value comes up from a child, and a {words.name} node changes only {words.own}: "
        f"{_here(s)} weighs v = {show(s.v)} against it, and {words.other} stays {show(s.limit)}."
    )


def _bound_for_value(s: Situation, given: Answer) -> str:
    side = int(given != s.window[0])
    return (
        f"{'αβ'[side]} = {show(s.window[side])} is what {('MAX', 'MIN')[side]} is sure of on the "
        f"way here. What {_here(s)} found among its own children is v = {show(s.v)}."
    )


def _too_soon(s: Situation, given: Answer) -> str:
    early = [child for child in s.returned if s.pick([child.first, child.value]) != child.value]
    child = next((c for c in early if c.first == s.pick(c.first for c in early)), s.returned[-1])
    return (
        f"{show(child.first)} was only v at {phrases.name(s.tree, child.node)} part of the way "
        f"through. It went on to return {show(child.value)}, and {_here(s)} sees only that."
    )


def _from_zero(s: Situation, given: Answer) -> str:
    return (
        f"v starts at {role(s.player).worst}. {_subject(s)} has no move that is worth 0: its "
        f"children so far gave {_values(s)}."
    )


def _nothing_left(s: Situation, given: Answer) -> str:
    return f"The test is {cut_test(s)}. But {_here(s)} has no child left to skip."


BACKWARDS = Mistake(
    "cutting in the wrong direction",
    "MAX cuts when v reaches β from below; MIN cuts when v reaches α from above.",
    "cut",
    _backwards,
    tuple(habits.reverses_the_test(p, finite) for p in PLAYERS for finite in (True, False)),
)
# Where the evidence for two mistakes is equal, the earlier one is named.
MISTAKES = (
    Mistake(
        "calling it a cut after the last child",
        "A cut needs a child left to skip.",
        "cut",
        _nothing_left,
        (habits.cuts_after_the_last_child,),
    ),
    Mistake(
        "starting v at 0",
        "v starts at -∞ for MAX and at ∞ for MIN.",
        "minimax",
        _from_zero,
        tuple(map(habits.starts_at_zero, PLAYERS)),
    ),
    Mistake(
        "taking a bound for an exact value",
        "A later child that returns an equal bound may really be worse.",
        "ties",
        _false_tie,
        (habits.takes_the_last_tie,),
    ),
    Mistake(
        "using the value of a pruned leaf",
        "A node that cuts returns what it had by then. What it skips is never read.",
        "cut",
        _pruned_leaf,
        (habits.uses_a_pruned_leaf(False), habits.uses_a_pruned_leaf(True)),
    ),
    Mistake(
        "handing a child the window -∞, ∞",
        "Only the root starts with -∞ and ∞. A child starts with its parent's α and β.",
        "window",
        _lost_bound,
        (habits.hands_down_nothing,),
    ),
    Mistake(
        "missing a deep cut",
        "α and β are handed down through every MAX and MIN level.",
        "window",
        _lost_bound,
        (habits.hands_down_two_levels, habits.hands_down_one_level),
    ),
    Mistake(
        "a fresh window for each of the root's children",
        "The root hands its bound down to each later child.",
        "window",
        _lost_bound,
        (habits.forgets_the_root,),
    ),
    BACKWARDS,
    Mistake(
        "passing α or β up, or updating the wrong one",
        "Only v travels up. MAX changes only α, and MIN only β.",
        "window",
        _window_up,
        (
            habits.takes_the_childs_window,
            *(habits.updates_the_other_bound(p, t) for p in PLAYERS for t in (True, False)),
        ),
    ),
    Mistake(
        "swapping MAX and MIN, or scoring from the mover's side",
        "MAX takes the largest and MIN the smallest; every value is from MAX's side.",
        "minimax",
        _swapped,
        (
            habits.swaps_choices,
            habits.swaps_everything,
            *map(habits.negates_leaves_under, (MAX, MIN)),
        ),
    ),
    Mistake(
        "chasing the best leaf",
        "The opponent chooses too, so the best leaf may never be reached.",
        "minimax",
        _chased,
        (habits.chases_a_leaf, habits.always_plays_first_player),
    ),
    Mistake(
        "writing α or β where the value belongs",
        "A node returns what it found, not the bound that it was handed.",
        "window",
        _bound_for_value,
        (habits.returns_alpha, habits.returns_beta),
    ),
    Mistake(
        "updating the parent before the child has finished",
        "A parent sees only the value that its child finally returns.",
        "minimax",
        _too_soon,
        (habits.does_not_wait,),
    ),
)
# For a wrong cut on a whole tree, where nothing shows what lay behind it.
MISSED_CUT = Mistake(
    "missing a cut",
    "After each child, MAX tests v against β and MIN tests v against α.",
    "cut",
    _not_yet,
    (),
)
EARLY_CUT = Mistake(
    "cutting too soon",
    "A node cuts only once its v has reached the other player's bound.",
    "cut",
    _not_yet,
    (),
)
