"""Where a node's α and β come from, and so why a cut is made."""

from typing import NamedTuple

from tutor.algorithms.alphabeta.search import reaches
from tutor.core.frame import Frame
from tutor.core.settings import Settings
from tutor.core.steps import Event
from tutor.core.tree import CHANCE, MAX, NO_NODE, Kind, Tree
from tutor.core.values import INF, Value, show
from tutor.explain.phrases import node_name
from tutor.explain.phrasing import phrasing_for


class Guarantee(NamedTuple):
    """At `node`, its player gets `value` by moving to `via`. With no `via` it was handed down: by a
    chance node, or with no `node` as the starting window or a bound on the leaves."""

    node: int
    via: int
    value: Value


def passes(settings: Settings, player: Kind, v: Value, limit: Value) -> bool:
    """The cut test for either player; `limit` is β for MAX and α for MIN."""
    return reaches(settings)(v, limit) if player is MAX else reaches(settings)(limit, v)


def guarantee(frame: Frame, player: Kind) -> Guarantee | None:
    """Which open node, from the current one up, set α (for MAX) or β (for MIN)."""
    for node in reversed(frame.stack):
        state, first = frame.state(node), frame.trace[frame.entry_index(node)]
        assert state is not None
        now, handed = (state.alpha, first.alpha) if player is MAX else (state.beta, first.beta)
        if now != handed:
            return Guarantee(node, state.best, now)
        parent = frame.tree.parents[node]
        if parent == NO_NODE or frame.tree.kinds[parent] is CHANCE:
            return (
                Guarantee(parent, NO_NODE, now) if now != (-INF if player is MAX else INF) else None
            )
    return None


def chance_above(tree: Tree, node: int) -> int:
    """The nearest chance node on the way to this one, past which no bound comes; or NO_NODE."""
    return next((n for n in reversed(tree.lineage(node)) if tree.kinds[n] is CHANCE), NO_NODE)


def cut_cause(frame: Frame) -> Guarantee | None:
    """The guarantee that the current node's cut test compares v with."""
    return guarantee(frame, frame.tree.kinds[frame.current].opponent)


def is_deep_cut(frame: Frame) -> bool:
    """Whether this step is a cut that the parent's own v would not have been enough for."""
    cause = cut_cause(frame) if frame.event is Event.CUT else None
    if cause is None or cause.via == NO_NODE or frame.tree.kinds[frame.current] is CHANCE:
        return False
    kind, parent = frame.tree.kinds[frame.current], frame.state(frame.stack[-2])
    assert parent is not None
    is_enough = passes(frame.settings, kind, frame.step.v, parent.v)
    return frame.tree.kinds[parent.node] is kind or not is_enough


BY_THE_WINDOW = "the starting window counts"


def handed(frame: Frame, cause: Guarantee, player: Kind) -> str:
    """Where a bound comes from that no player has earned."""
    value, is_max = show(cause.value), player is MAX
    if cause.value == (frame.trace.lowest_leaf if is_max else frame.trace.highest_leaf):
        return f"no leaf is {'below' if is_max else 'above'} {value}"
    if cause.node == NO_NODE:
        return f"{BY_THE_WINDOW} {phrasing_for(frame).player(player)} as sure of {value}"
    needs = (
        ("more than", "less than") if frame.settings.prune == "equal" else ("at least", "at most")
    )
    return f"chance at {node_name(frame.tree, cause.node)} needs {needs[not is_max]} {value} here to matter"


def assured(frame: Frame, cause: Guarantee) -> str:
    """`MAX is already sure of 4 at A, by moving to B`"""
    if cause.via == NO_NODE:
        return handed(frame, cause, frame.tree.kinds[frame.current].opponent)
    tree, voice, player = frame.tree, phrasing_for(frame), frame.tree.kinds[cause.node]
    distance = tree.depths[frame.current] - tree.depths[cause.node]
    place = node_name(tree, cause.node) + (f", {distance} levels up" if distance > 1 else "")
    return (
        f"{voice.sure_of(cause.value, player, 'already ')} at {place}, by {voice.going(cause.via)}"
    )
