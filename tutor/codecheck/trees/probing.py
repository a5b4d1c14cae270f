"""Finding out, on a few ordinary trees, which call strategy a function expects."""

import ast
from typing import Any, NamedTuple

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import literal_value
from tutor.codecheck.analysis.vocabulary import (
    NameRole,
    member_role,
    names_with_role,
    parameter_roles,
)
from tutor.codecheck.call_strategies import aima, berkeley, leaf_row, nodes
from tutor.codecheck.call_strategies.tree_strategy import CallConfidence, TreeStrategy
from tutor.codecheck.cases.trees import probe_cases
from tutor.codecheck.crashes import Crash
from tutor.codecheck.results import WHOLE_RESULT, PartKey
from tutor.codecheck.sandbox.budget import CallBudget
from tutor.codecheck.trees.judging import has_right_answer
from tutor.codecheck.trees.result_formats import CaseReplies, TreeResultFormat, infer_result_format

_STEPS_PER_PROBE = 1_000_000
_CRASHES_TO_GIVE_UP = 3
# A program of a course's family is tried in no other way.
_COURSE_FAMILIES = (berkeley.strategy_tiers, aima.strategy_tiers)
_GENERAL_FAMILIES = (leaf_row.strategy_tiers, nodes.strategy_tiers)


class TreeProbe(NamedTuple):
    """How a function fared on the probe cases under one strategy."""

    strategy: TreeStrategy
    result_format: TreeResultFormat | None  # None if its results make no sense
    share_right: float
    did_search: bool  # on some case, it read a value and then returned
    did_read: bool  # on some case, it read a value, whether or not it then returned
    activity: int  # how many nodes it read or entered
    crash: Crash | None  # the first

    @property
    def is_confirmed(self) -> bool:
        """Whether the function searched, and was right on every probe."""
        return self.share_right == 1 and self.did_search

    @property
    def is_too_slow(self) -> bool:
        return self.crash is not None and (self.crash.is_out_of_time or self.crash.is_endless_loop)


def _is_node_or_none(part: Any) -> bool:
    return part is None or (isinstance(part, dict) and part.keys() == {"node"})


def _key_of_lost_move(scope: FunctionScope, replies: CaseReplies) -> PartKey | None:
    """Return the place in a returned pair that is meant for a move, but never gets the root's.

    It only ever holds a leaf's None, or a move from further down. Return None if there is none.
    """
    # It may note a move at one depth alone, or take it from a field that only its own nodes fill.
    depth_names = names_with_role(parameter_roles(scope), NameRole.DEPTH)
    tested_depths = [literal_value(n) for name in depth_names for n in scope.compared_with(name)]
    returned = (node for statement in scope.find_all(ast.Return) for node in ast.walk(statement))
    fields = [node.attr for node in returned if isinstance(node, ast.Attribute)]
    may_be_meant = any(depth != 0 for depth in tested_depths) or not all(map(member_role, fields))
    if may_be_meant or not scope.is_recursive:
        return None
    results: list[Any] = [reply.get("result") for _, reply in replies]
    if not all(isinstance(result, list) and len(result) == 2 for result in results):
        return None
    for index in (0, 1):
        if all(_is_node_or_none(result[index]) for result in results):
            return index
    return None


def _collect_replies(budget: CallBudget, strategy: TreeStrategy) -> CaseReplies:
    """Call the function on each probe case, stopping early if it only crashes or is too slow."""
    replies = []
    for case in probe_cases(strategy.trees):
        reply = budget.call(strategy.request_for(case), _STEPS_PER_PROBE)
        replies.append((case, reply))
        is_hopeless = len(replies) == _CRASHES_TO_GIVE_UP and all("crash" in r for _, r in replies)
        if is_hopeless or budget.is_spent or reply.get("steps", 0) >= _STEPS_PER_PROBE:
            break
    return replies


def _choose_result_format(
    scope: FunctionScope, strategy: TreeStrategy, replies: CaseReplies
) -> TreeResultFormat | None:
    """Return the format that the results have, or that a move must have if a course demands one."""
    result_format = infer_result_format(replies, strategy.perspectives)
    if result_format and result_format.move_key is None:
        result_format = result_format._replace(move_key=_key_of_lost_move(scope, replies))
    has_move = result_format is not None and result_format.move_key is not None
    if strategy.must_return_move and (strategy.trees.needs_root_choice or not has_move):
        return TreeResultFormat(value_key=None, move_key=WHOLE_RESULT)
    return result_format


def _probe(budget: CallBudget, scope: FunctionScope, strategy: TreeStrategy) -> TreeProbe:
    case_replies = _collect_replies(budget, strategy)
    replies = [reply for _, reply in case_replies]
    result_format = _choose_result_format(scope, strategy, case_replies)
    right_count = 0
    if result_format:
        right_count = sum(
            has_right_answer(case, result_format.interpret(case, reply))
            for case, reply in case_replies
        )
        if result_format.value_key is None and not strategy.trees.needs_root_choice:
            # How its depth is counted cannot be told from a move alone.
            trees = strategy.trees._replace(needs_root_choice=True, has_depth_limits=False)
            strategy = strategy._replace(trees=trees)
    return TreeProbe(
        strategy=strategy,
        result_format=result_format,
        share_right=right_count / len(replies),
        did_search=any(reply.get("read") and "result" in reply for reply in replies),
        did_read=any(reply.get("read") for reply in replies),
        activity=sum(len(reply.get(key, ())) for reply in replies for key in ("read", "entered")),
        crash=next(filter(None, map(Crash.from_reply, replies)), None),
    )


def _rank(probe: TreeProbe) -> tuple[object, ...]:
    """Return a sort key that is greater for a probe whose strategy is likelier to be the right one.

    Among strategies that all crash, the first has the most to say, unless another got further.
    """
    if probe.did_search:
        return True, probe.share_right, probe.result_format is not None, not probe.crash
    is_broken = probe.is_too_slow or bool(probe.crash and probe.crash.happens_on_any_input)
    is_certain = probe.strategy.confidence is CallConfidence.CERTAIN and probe.activity > 0
    return False, is_broken and probe.did_read, is_broken, is_certain, probe.activity > 3


def find_best_strategy(budget: CallBudget, scope: FunctionScope) -> TreeProbe | None:
    """Try the function's strategies, and return the best probe; or None if it has no strategy.

    A later tier of strategies is tried only if the function searched nothing in an earlier one.
    """
    probes: list[TreeProbe] = []
    for strategy_tiers in (*_COURSE_FAMILIES, *_GENERAL_FAMILIES):
        for tier in strategy_tiers(scope):
            for strategy in tier:
                probe = _probe(budget, scope, strategy)
                probes.append(probe)
                if probe.is_confirmed or budget.is_spent or probe.is_too_slow:
                    return max(probes, key=_rank)
            belongs_to_course = strategy_tiers in _COURSE_FAMILIES and bool(probes)
            if belongs_to_course or any(probe.did_search for probe in probes):
                return max(probes, key=_rank)
    return max(probes, key=_rank, default=None)
