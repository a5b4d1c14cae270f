"""What someone with a given misunderstanding would answer. None means: nothing unusual here."""

from collections.abc import Callable, Iterator

from tutor.algorithms.alphabeta.situation import OPEN_WINDOW, Answer, Ask, Returned, Situation
from tutor.model.tree import MAX, Kind
from tutor.model.values import Value, is_finite
from tutor.search.route import Route
from tutor.search.run import value_of

Habit = Callable[[Situation], Answer | None]


def _choose(s: Situation, worth: Callable[[Returned], Value]) -> Answer | None:
    """v, the value returned or the best move, if each child is taken to be worth this."""
    if s.ask not in (Ask.V, Ask.RETURN, Ask.MOVE):
        return None
    seen = tuple(child._replace(value=worth(child)) for child in s.returned)
    return s._replace(ask=Ask.MOVE if s.ask is Ask.MOVE else Ask.V, returned=seen).by_the_rules()


def swaps_choices(s: Situation) -> Answer | None:
    return _choose(s._replace(player=s.player.opponent), lambda child: child.value)


def swaps_everything(s: Situation) -> Answer | None:
    return s._replace(player=s.player.opponent).by_the_rules()


def negates_leaves_under(player: Kind) -> Habit:
    def habit(s: Situation) -> Answer | None:
        if s.player is not player:
            return None
        return _choose(s, lambda child: child.value if child.window else -child.value)

    return habit


def _leaf_values(s: Situation, node: int) -> Iterator[Value]:
    children = Route(s.tree, s.settings).children(node)
    for child in children:
        yield from _leaf_values(s, child)
    if not children and (value := s.tree.value(node)) is not None:
        yield value


def dream_leaf(s: Situation, node: int) -> Value:
    """The leaf under a node that the first player would like best."""
    return s._replace(player=s.tree.first_player).pick(_leaf_values(s, node))


def uses_a_pruned_leaf(takes_the_last: bool) -> Habit:
    """The node's cut is made, and then a leaf that it skipped is counted all the same."""

    def habit(s: Situation) -> Answer | None:
        if s.ask is not Ask.RETURN or not (s.passes and s.remaining):
            return None
        if takes_the_last:
            value = [*_leaf_values(s, s.remaining[-1])][-1]
        else:
            value = s.pick(value_of(s.tree, s.settings, node) for node in s.remaining)
        is_seen = any(value in _leaf_values(s, child.node) for child in s.returned)
        return None if is_seen or not (takes_the_last or s.pick([s.v, value]) == value) else value

    return habit


def hands_down_nothing(s: Situation) -> Answer | None:
    return OPEN_WINDOW if s.ask is Ask.WINDOW else None


def chases_a_leaf(s: Situation) -> Answer | None:
    if s.ask is Ask.RETURN:
        return dream_leaf(s, s.node)
    return _choose(s._replace(player=s.tree.first_player), lambda child: dream_leaf(s, child.node))


def always_plays_first_player(s: Situation) -> Answer | None:
    return _choose(s._replace(player=s.tree.first_player), lambda child: child.value)


def never_changes_player(s: Situation) -> Answer | None:
    return s._replace(player=s.tree.first_player).by_the_rules()


def _remembering(s: Situation, above: tuple[tuple[int, Value], ...]) -> Answer | None:
    """A window or a cut, for someone who knows only these callers' bounds."""
    if s.ask not in (Ask.WINDOW, Ask.CUT):
        return None
    return s._replace(window=s.window_from([*above, (s.node, s.v)])).by_the_rules()


def hands_down_two_levels(s: Situation) -> Answer | None:
    return _remembering(s, s.above[-1:])


def hands_down_one_level(s: Situation) -> Answer | None:
    return _remembering(s, () if s.ask is Ask.WINDOW else s.above[-1:])


def forgets_the_root(s: Situation) -> Answer | None:
    if s.tree.depths[s.node] == 0:
        return s.window_from([]) if s.ask is Ask.WINDOW else None
    return _remembering(s, tuple(each for each in s.above if s.tree.depths[each[0]]))


def reverses_the_test(players: tuple[Kind, ...], needs_a_bound: bool) -> Habit:
    def habit(s: Situation) -> Answer | None:
        if s.ask is not Ask.CUT or s.player not in players or not s.remaining:
            return None
        is_beyond = s.v < s.limit if s.player is MAX else s.v > s.limit
        return is_beyond and (is_finite(s.limit) or not needs_a_bound)

    return habit


def takes_the_last_tie(s: Situation) -> Answer | None:
    return s._replace(returned=s.returned[::-1]).by_the_rules() if s.ask is Ask.MOVE else None


def takes_the_childs_window(s: Situation) -> Answer | None:
    window = s.returned[-1].window if s.ask is Ask.BOUNDS else None
    return s._replace(window=window).by_the_rules() if window else None


def updates_the_other_bound(players: tuple[Kind, ...], tightens: bool = True) -> Habit:
    def habit(s: Situation) -> Answer | None:
        if s.ask is not Ask.BOUNDS or s.player not in players:
            return None
        if tightens:
            return swaps_everything(s)
        other = s.pick([s.limit, s.v])
        return (s.own, other) if s.player is MAX else (other, s.own)

    return habit


def returns_alpha(s: Situation) -> Answer | None:
    return s.window[0] if s.ask is Ask.RETURN else None


def returns_beta(s: Situation) -> Answer | None:
    return s.window[1] if s.ask is Ask.RETURN else None


def does_not_wait(s: Situation) -> Answer | None:
    def glimpse(child: Returned) -> Value:
        return s.pick([child.first, child.value])

    if s.ask is Ask.BOUNDS:
        return s._replace(v=s.pick(map(glimpse, s.returned))).by_the_rules()
    return _choose(s, glimpse)


def starts_at_zero(players: tuple[Kind, ...]) -> Habit:
    def habit(s: Situation) -> Answer | None:
        is_affected = s.player in players and s.ask is not Ask.MOVE
        return _choose(s, lambda child: s.pick([0, child.value])) if is_affected else None

    return habit


def cuts_after_the_last_child(s: Situation) -> Answer | None:
    return s.passes if s.ask is Ask.CUT else None
