"""Where a node's α and β come from, and so why a cut is made."""

from typing import NamedTuple

from tutor.algorithms.alphabeta.search import reaches
from tutor.explain.phrases import name
from tutor.explain.voice import voice_of
from tutor.model.tree import CHANCE, MAX, MIN, NO_NODE, Kind, Tree
from tutor.model.values import Value
from tutor.search.frame import Frame
from tutor.search.settings import Settings
from tutor.search.steps import Event


class Guarantee(NamedTuple):
    """At `node`, its player gets `value` by moving to `via`."""

    node: int
    via: int
    value: Value


def passes(settings: Settings, player: Kind, v: Value, limit: Value) -> bool:
    """The cut test for either player; `limit` is β for MAX and α for MIN."""
    return reaches(settings)(v, limit) if player is MAX else reaches(settings)(limit, v)


def guarantee(frame: Frame, player: Kind) -> Guarantee | None:
    """Which open node, from the current one up, set α (for MAX) or β (for MIN)."""
    node = frame.current
    while node != NO_NODE:
        state, first = frame.state(node), frame.trace[frame.entered(node)]
        assert state is not None
        if player is MAX and state.alpha != first.alpha:
            return Guarantee(node, state.best, state.alpha)
        if player is MIN and state.beta != first.beta:
            return Guarantee(node, state.best, state.beta)
        node = frame.tree.parents[node]
        if node != NO_NODE and frame.tree.kinds[node] is CHANCE:
            break
    return None


def chance_above(tree: Tree, node: int) -> int:
    """The nearest chance node on the way to this one, past which no bound comes; or NO_NODE."""
    return next((n for n in reversed(tree.lineage(node)) if tree.kinds[n] is CHANCE), NO_NODE)


def cut_cause(frame: Frame) -> Guarantee | None:
    """The guarantee that the current node's cut test compares v with."""
    return guarantee(frame, frame.tree.kinds[frame.current].opponent)


def is_deep_cut(frame: Frame) -> bool:
    """Whether this step is a cut that the parent's own v would not have been enough for."""
    if frame.event is not Event.CUT or cut_cause(frame) is None:
        return False
    kind, parent = frame.tree.kinds[frame.current], frame.state(frame.stack[-2])
    assert parent is not None
    is_enough = passes(frame.settings, kind, frame.step.v, parent.v)
    return frame.tree.kinds[parent.node] is kind or not is_enough


def assured(frame: Frame, cause: Guarantee) -> str:
    """`MAX is already sure of 4 at A, by moving to B`"""
    tree, voice, player = frame.tree, voice_of(frame), frame.tree.kinds[cause.node]
    distance = tree.depths[frame.current] - tree.depths[cause.node]
    place = name(tree, cause.node) + (f", {distance} levels up" if distance > 1 else "")
    return (
        f"{voice.sure_of(cause.value, player, 'already ')} at {place}, by {voice.going(cause.via)}"
    )
