"""Where a node's α and β come from, and so why a cut is made."""

from typing import NamedTuple

from tutor.algorithms.alphabeta.search import cut_test
from tutor.core.frame import Frame
from tutor.core.node_rules import is_player_node, player_rule
from tutor.core.settings import Settings
from tutor.core.steps import Event, Step
from tutor.core.tree import MAX, NO_NODE, Kind, Tree
from tutor.core.values import Value, show
from tutor.explain.phrases import node_name
from tutor.explain.phrasing import phrasing_for


class Guarantee(NamedTuple):
    """The source of an α or a β: the player at `node` gets `value` by moving to `via`.

    If `via` is NO_NODE, no player earned it. It was then handed down by the chance node `node`;
    or if that is NO_NODE too, it is the starting window or a bound on the leaves.
    """

    node: int
    via: int
    value: Value


def own_bound(step: Step, player: Kind) -> Value:
    """Return the bound that a player raises or lowers: α for MAX, and β for MIN."""
    return step.alpha if player is MAX else step.beta


def passes(settings: Settings, player: Kind, v: Value, limit: Value) -> bool:
    """Return whether v passes a player's cut test. `limit` is β for MAX, and α for MIN."""
    reaches = cut_test(settings)
    return reaches(v, limit) if player is MAX else reaches(limit, v)


def guarantee(frame: Frame, player: Kind) -> Guarantee | None:
    """Return the source of the current node's α (for MAX) or β (for MIN), or None if it is ±∞."""
    for node in reversed(frame.stack):
        state = frame.state(node)
        assert state is not None
        bound = own_bound(state, player)
        if bound != own_bound(frame.first_state(node), player):
            return Guarantee(node, state.best, bound)
        parent = frame.tree.parents[node]
        if parent == NO_NODE or not is_player_node(frame.tree, parent):
            if bound == player_rule(player).start:
                return None
            return Guarantee(parent, NO_NODE, bound)
    return None


def chance_above(tree: Tree, node: int) -> int:
    """Return the nearest node on the way to this one where nobody chooses, or NO_NODE.

    No α or β from above that node comes down past it.
    """
    for ancestor in reversed(tree.lineage(node)):
        if not is_player_node(tree, ancestor):
            return ancestor
    return NO_NODE


def cut_cause(frame: Frame) -> Guarantee | None:
    """Return the guarantee that the current node's cut test compares v with, or None."""
    return guarantee(frame, frame.tree.kinds[frame.current].opponent)


def is_deep_cut(frame: Frame) -> bool:
    """Return whether this step is a cut that the parent's own v would not have been enough for."""
    if frame.event is not Event.CUT or not is_player_node(frame.tree, frame.current):
        return False
    cause = cut_cause(frame)
    if cause is None or cause.via == NO_NODE:
        return False
    player = frame.tree.kinds[frame.current]
    parent = frame.caller_state(frame.current)
    is_enough = passes(frame.settings, player, frame.step.v, parent.v)
    return frame.tree.kinds[parent.node] is player or not is_enough


def _is_bound_on_leaves(frame: Frame, cause: Guarantee, player: Kind) -> bool:
    """Return whether a guarantee is no more than the worst value that any leaf can have."""
    worst_leaf = frame.trace.lowest_leaf if player is MAX else frame.trace.highest_leaf
    return cause.value == worst_leaf


def is_from_starting_window(frame: Frame, cause: Guarantee, player: Kind) -> bool:
    """Return whether a guarantee comes from the window that the root was given."""
    return cause.node == NO_NODE and not _is_bound_on_leaves(frame, cause, player)


def describe_unearned(frame: Frame, cause: Guarantee, player: Kind) -> str:
    """Return a clause on where a bound comes from that no player has earned."""
    value = show(cause.value)
    if _is_bound_on_leaves(frame, cause, player):
        return f"no leaf is {'below' if player is MAX else 'above'} {value}"
    if cause.node == NO_NODE:
        name = phrasing_for(frame.tree, frame).player_name(player)
        return f"the starting window counts {name} as sure of {value}"
    if frame.settings.prune == "equal":
        relation = "more than" if player is MAX else "less than"
    else:
        relation = player_rule(player).at_least
    return f"chance at {node_name(frame.tree, cause.node)} needs {relation} {value} here to matter"


def describe_cause(frame: Frame, cause: Guarantee) -> str:
    """Return the cause of a cut as a clause: `MAX is already sure of 4 at A, by moving to B`."""
    tree = frame.tree
    if cause.via == NO_NODE:
        return describe_unearned(frame, cause, tree.kinds[frame.current].opponent)
    place = node_name(tree, cause.node)
    distance = tree.depths[frame.current] - tree.depths[cause.node]
    if distance > 1:
        place += f", {distance} levels up"
    phrasing = phrasing_for(tree, frame)
    promise = phrasing.sure_of(cause.value, tree.kinds[cause.node], "already")
    return f"{promise} at {place}, by {phrasing.moving_to(cause.via)}"
