"""Finding out, on a few ordinary trees, how a function wants to be called."""

import ast
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tutor.codecheck.analysis.source import Scope, literal
from tutor.codecheck.analysis.vocabulary import depths_among, member_role, parameter_roles
from tutor.codecheck.call_strategies import aima, berkeley, nodes
from tutor.codecheck.call_strategies import leaf_row as row
from tutor.codecheck.call_strategies.arguments import Trust
from tutor.codecheck.call_strategies.tree_strategy import TreeWay
from tutor.codecheck.cases.trees import Case, probes
from tutor.codecheck.crashes import Crash
from tutor.codecheck.sandbox.budget import Budget
from tutor.codecheck.sandbox.process import Data
from tutor.codecheck.trees.judging import is_answered
from tutor.codecheck.trees.result_formats import (
    WHOLE,
    Key,
    Reading,
    Replies,
    may_be_a_node,
    reading_of,
)

_STEPS_A_PROBE = 1_000_000
_CRASHES_TO_GIVE_UP = 3
# A program of a course's family is tried in no other way.
_FAMILIES: tuple[tuple[Callable[[Scope], Iterable[list[TreeWay]]], bool], ...] = (
    (berkeley.ways, True),
    (aima.ways, True),
    (row.ways, False),
    (nodes.ways, False),
)


class Fit(NamedTuple):
    way: TreeWay
    reading: Reading | None  # of what it returns, if that makes any sense
    share_right: float
    explores: bool  # whether it was seen to search what it was given
    crash: Crash | None  # the first
    looks: int
    has_read: bool  # a value, whether or not it then returned

    @property
    def is_confirmed(self) -> bool:
        return self.share_right == 1 and self.explores

    @property
    def is_too_slow(self) -> bool:
        return self.crash is not None and self.crash.kind in ("Overtime", "Endless")


def request(way: TreeWay, case: Case) -> Data:
    return {**way.calling.request(case), **case.request(), "form": way.form}


def _drops_its_move(scope: Scope, replies: Replies) -> Key | None:
    """The place in a pair that only ever holds a leaf's None, or a move from further down."""
    depths = depths_among(parameter_roles(scope))
    ends = [literal(each) for name in depths for each in scope.compared_with(name)]
    # It may note a move at one depth alone, or take it from a field that only its own nodes fill.
    returned = (part for each in scope.all(ast.Return) for part in ast.walk(each))
    fields = [each.attr for each in returned if isinstance(each, ast.Attribute)]
    is_noted = any(end != 0 for end in ends) or not all(map(member_role, fields))
    if is_noted or not scope.is_recursive:
        return None
    pairs = [each for _, reply in replies if isinstance(each := reply.get("result"), list)]
    places = (at for at in (0, 1) if all(len(p) == 2 and may_be_a_node(p[at]) for p in pairs))
    return next(places, None) if len(pairs) == len(replies) else None


def _fit(budget: Budget, scope: Scope, way: TreeWay) -> Fit:
    replies: list[tuple[Case, Data]] = []
    for case in probes(way.trees):
        replies.append((case, budget.call(request(way, case), _STEPS_A_PROBE)))
        is_hopeless = len(replies) == _CRASHES_TO_GIVE_UP and all("crash" in r for _, r in replies)
        if is_hopeless or budget.is_spent or replies[-1][1].get("steps", 0) >= _STEPS_A_PROBE:
            break
    crash = next(filter(None, (Crash.of(reply) for _, reply in replies)), None)
    reading = reading_of(replies, way.sides)
    if reading and reading.move is None:
        reading = reading._replace(move=_drops_its_move(scope, replies))
    if way.promises_a_move and (way.trees.wants_a_choice or not reading or reading.move is None):
        reading = Reading(None, move=WHOLE)
    right = sum(is_answered(c, reading.run(c, reply)) for c, reply in replies) if reading else 0
    explores = any(reply.get("looked") and "result" in reply for _, reply in replies)
    has_read = any(reply.get("looked") for _, reply in replies)
    looks = sum(
        len(reply.get("looked", ())) + len(reply.get("entered", ())) for _, reply in replies
    )
    if reading and reading.value is None and not way.trees.wants_a_choice:
        # How its depth is counted cannot be told from a move alone.
        way = way._replace(trees=way.trees._replace(wants_a_choice=True, has_limits=False))
    return Fit(way, reading, right / len(replies), explores, crash, looks, has_read)


def _merit(fit: Fit) -> tuple[object, ...]:
    """Among ways that all crash, the first has the most to say, unless another got further."""
    if not fit.explores:
        is_broken = fit.is_too_slow or bool(fit.crash and fit.crash.is_of_any_input)
        is_sure = fit.way.trust is Trust.SURE and fit.looks > 0
        return False, is_broken and fit.has_read, is_broken, is_sure, fit.looks > 3
    return True, fit.share_right, fit.reading is not None, not fit.crash


def best_fit(budget: Budget, scope: Scope) -> Fit | None:
    """A later tier of ways is tried only if the function searched nothing in an earlier one."""
    fits: list[Fit] = []
    for ways, is_final in _FAMILIES:
        for tier in ways(scope):
            for way in tier:
                fits.append(fit := _fit(budget, scope, way))
                if fit.is_confirmed or budget.is_spent or fit.is_too_slow:
                    return max(fits, key=_merit)
            if any(fit.explores for fit in fits) or (is_final and fits):
                return max(fits, key=_merit)
    return max(fits, key=_merit, default=None)
