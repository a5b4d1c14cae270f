"""What the traced calls of a learner's search on one tree show about where it went wrong."""

import re
from collections.abc import Sequence

from tutor.codecheck.call_traces import PositionOracle, TracedCall, first_wrong_call, is_close
from tutor.codecheck.cases.trees import TreeCase
from tutor.codecheck.crashes import NO_TERMINAL_TEST, Crash
from tutor.codecheck.findings import ProgramMistake
from tutor.codecheck.results import PartKey, number_at, part_keys
from tutor.codecheck.trees.differences import format_number
from tutor.codecheck.trees.judging import solution_of
from tutor.core.tree import MAX, MIN, ROOT, Tree
from tutor.core.values import show

_MISSING_RETURN = ProgramMistake(
    "a call that returns nothing", "Every path through a search needs a return."
)
_MIXED_RETURNS = ProgramMistake(
    "mixing pairs with bare values",
    "If a search returns a value and a move, it must do so at a leaf too.",
)


def assign_nodes_by_order(calls: Sequence[TracedCall], tree: Tree) -> Sequence[TracedCall]:
    """Give nodes to calls that were handed only an index, taking children from the left.

    Return the calls unchanged unless they then have the shape of the tree.
    """
    placed: list[TracedCall] = []
    callee_counts = [0] * len(calls)
    for call in calls:
        node = ROOT
        if call.caller is not None:
            children = tree.children(placed[call.caller].position)
            if callee_counts[call.caller] == len(children):
                return calls
            node = children[callee_counts[call.caller]]
            callee_counts[call.caller] += 1
        placed.append(call._replace(position=node))
    innermost = (call for call, count in zip(placed, callee_counts, strict=True) if not count)
    return placed if all(tree.is_leaf(call.position) for call in innermost) else calls


def _oracle_for(case: TreeCase) -> PositionOracle:
    tree = case.tree()
    return PositionOracle(
        is_position=lambda node: node is not None and tree.depths[node] <= case.depth,
        is_child=lambda node, parent: tree.parents[node] == parent,
        value=solution_of(case).value_of,
        player_sign=lambda node: {MAX: 1, MIN: -1}.get(case.kind_at(tree.depths[node]), 0),
    )


def _key_of_value(calls: Sequence[TracedCall], oracle: PositionOracle) -> PartKey:
    """Return the part of the results that is most often the true value, or its negative."""

    def match_count(key: PartKey) -> int:
        return sum(
            is_close(number_at(call.result, key), sign * oracle.value(call.position))
            for call in calls
            for sign in (1, -1)
        )

    return max(part_keys(call.result for call in calls), key=match_count)


def first_wrong_value(
    case: TreeCase, calls: Sequence[TracedCall], perspective: str, may_prune: bool
) -> tuple[str, int | None]:
    """Return a sentence on the first wrong value below the root, or "", and the line to blame.

    `perspective` is whose side the values are from: "max", the "mover" at each node, or the "root".
    """
    oracle = _oracle_for(case)
    below_root = [c for c in calls if c.position != ROOT and oracle.is_position(c.position)]
    if not below_root:
        return "", calls[0].line if calls else None
    key = _key_of_value(below_root, oracle)

    def value_for_max(call: TracedCall) -> float | None:
        number = number_at(call.result, key)
        # At the root, a bare number may be a move.
        if number is None or (call.position == ROOT and call.caller is None):
            return None
        if perspective == "max":
            return number
        viewpoint = call.position if perspective == "mover" else ROOT
        return -number if oracle.player_sign(viewpoint) < 0 else number

    wrong = first_wrong_call(calls, oracle, value_for_max, may_prune)
    if wrong is None:
        return "", calls[0].line
    given = value_for_max(wrong) or 0
    caveat = "" if given == number_at(wrong.result, key) else ", both from MAX's side"
    sentence = (
        f"The first wrong value is at {case.tree().name(wrong.position)}, where "
        f"{wrong.return_location} returns {format_number(given)} and the right value is "
        f"{show(oracle.value(wrong.position))}{caveat}."
    )
    return sentence, wrong.line


def cause_of_crash(
    case: TreeCase, calls: Sequence[TracedCall], crash: Crash
) -> ProgramMistake | None:
    """Return the mistake that the calls before a crash show, if they show one."""
    returned = [call for call in calls if call.has_returned]
    unfinished = [call for call in calls if not call.has_returned and call.position is not None]
    if crash.is_from_empty_sequence and unfinished and case.tree().is_leaf(unfinished[-1].position):
        return NO_TERMINAL_TEST
    if crash.kind != "TypeError" or not returned:
        return None
    if crash.is_from_none:
        return _MISSING_RETURN if any(call.result is None for call in returned) else None
    wanted_a_pair = re.search("cannot unpack|not subscriptable", crash.message)
    got_a_number = type(returned[-1].result) in (int, float)
    return _MIXED_RETURNS if wanted_a_pair and got_a_number else None
