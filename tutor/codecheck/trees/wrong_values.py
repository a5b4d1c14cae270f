"""What the calls of a learner's search on one tree show about where it went wrong."""

import re
from collections.abc import Sequence

from tutor.codecheck.call_traces import GameFacts, TracedCall, first_wrong_call, keys_of
from tutor.codecheck.cases.trees import Case
from tutor.codecheck.crashes import NO_END_TEST, Crash
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.trees.differences import shown
from tutor.codecheck.trees.judging import is_close, truth_of
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN, ROOT, Tree
from tutor.core.values import show

_NO_RETURN = Mistake("a call that returns nothing", "Every path through a search needs a return.")
_MIXED_RETURNS = Mistake(
    "mixing pairs with bare values",
    "If a search returns a value and a move, it must do so at a leaf too.",
)


def placed_by_order(calls: Sequence[TracedCall], tree: Tree) -> Sequence[TracedCall]:
    """Give nodes to calls that were handed only an index, taking children from the left.

    Return the calls unchanged unless they then have the shape of the tree.
    """
    placed: list[TracedCall] = []
    callees = [0] * len(calls)
    for call in calls:
        node = ROOT
        if call.caller is not None:
            children = tree.children(placed[call.caller].place)
            if callees[call.caller] == len(children):
                return calls
            node = children[callees[call.caller]]
            callees[call.caller] += 1
        placed.append(call._replace(place=node))
    ends = (call for call, count in zip(placed, callees, strict=True) if not count)
    return placed if all(tree.is_leaf(call.place) for call in ends) else calls


def first_wrong_value(
    case: Case, calls: Sequence[TracedCall], side: str, may_prune: bool
) -> tuple[str, int | None]:
    """Return a sentence on the first wrong value below the root, if any, and the line to blame.

    `side` says whose side the values are from: `max`, the `mover` at each node, or the `root`.
    """
    tree = case.tree()
    worth = truth_of(tree, Settings(depth=case.limit)).worth
    game = GameFacts(
        is_place=lambda node: node is not None and tree.depths[node] <= case.depth,
        is_child=lambda node, parent: tree.parents[node] == parent,
        value=worth,
        player=lambda node: {MAX: 1, MIN: -1}.get(case.kind_at(tree.depths[node]), 0),
    )
    below = [call for call in calls if call.place != ROOT and game.is_place(call.place)]
    if not below:
        return "", calls[0].line if calls else None
    key = max(
        keys_of(below),
        key=lambda key: sum(
            is_close(call.number(key), sign * worth(call.place))
            for call in below
            for sign in (1, -1)
        ),
    )

    def value_of(call: TracedCall) -> float | None:
        given = call.number(key)
        # At the root, a bare number may be a move.
        if given is None or (call.place == ROOT and call.caller is None):
            return None
        if side == "max":
            return given
        return given * (game.player(call.place if side == "mover" else ROOT) or 1)

    wrong = first_wrong_call(calls, game, value_of, may_prune)
    if wrong is None:
        return "", calls[0].line
    given = value_of(wrong) or 0
    turned = "" if given == wrong.number(key) else ", both from MAX's side"
    words = (
        f"The first wrong value is at {tree.name(wrong.place)}, where {wrong.origin} returns "
        f"{shown(given)} and the right value is {show(worth(wrong.place))}{turned}."
    )
    return words, wrong.line


def cause_of_crash(case: Case, calls: Sequence[TracedCall], crash: Crash) -> Mistake | None:
    """Return the mistake that the calls before a crash show, if they show one."""
    returned = [call for call in calls if call.result is not ...]
    unfinished = [call for call in calls if call.result is ... and call.place is not None]
    if crash.has_no_values and unfinished and case.tree().is_leaf(unfinished[-1].place):
        return NO_END_TEST
    if crash.kind != "TypeError" or not returned:
        return None
    if crash.uses_none:
        return _NO_RETURN if any(call.result is None for call in returned) else None
    wants_a_pair = re.search("cannot unpack|not subscriptable", crash.words)
    is_bare = type(returned[-1].result) in (int, float)
    return _MIXED_RETURNS if wants_a_pair and is_bare else None
