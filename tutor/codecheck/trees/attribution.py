"""Whether a function's failures on trees are its own, and what lies behind them.

To call a right program faulty is the worst that `check` can do. So a failure that may come from
calling it in a way that its author never meant is only a doubt.
"""

import ast
from functools import cached_property
from typing import NamedTuple

from tutor.codecheck.analysis.source import Scope
from tutor.codecheck.analysis.vocabulary import depths_among, parameter_roles
from tutor.codecheck.call_strategies import berkeley
from tutor.codecheck.call_strategies.arguments import Trust
from tutor.codecheck.call_strategies.nodes import is_template
from tutor.codecheck.call_strategies.tree_strategy import counts_up
from tutor.codecheck.cases.trees import Case
from tutor.codecheck.findings import Verdict
from tutor.codecheck.harness.recursion import functions_in
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.trees import diagnosis
from tutor.codecheck.trees import failure_patterns as circumstances
from tutor.codecheck.trees import suspicious_code as slips
from tutor.codecheck.trees.judging import Run, Standard, is_answered, is_right, nodes_read
from tutor.codecheck.trees.probing import Fit

_OWN_DEPTHS = range(2, 5)
_MOVE_BY_MOVE = (
    "It searches each of the root's moves with a fresh window, so it prunes less than it could: "
    "hand the best value so far down as α."
)
_OWN_COUNT = "Its depth limit is one ply off if the depth starts at 0, so limits were left out."


class Excuse(NamedTuple):
    trees: int  # that it may fairly be meant for, and was right on
    remark: str


def is_promised(scope: Scope, fit: Fit) -> bool:
    """Whether the template or a course lays down how it is called."""
    return is_template(scope) or fit.way.promises_a_move


class Blame:
    def __init__(
        self,
        scope: Scope,
        fit: Fit,
        standard: Standard,
        runs: diagnosis.Runs,
        failed: diagnosis.Runs,
    ) -> None:
        self._scope, self._fit, self._standard = scope, fit, standard
        self._runs, self._failed = runs, failed
        self._is_sure = fit.way.trust is Trust.SURE
        self._shared = circumstances.shared(scope, [c for c, _ in runs], [c for c, _ in failed])

    @cached_property
    def mistake(self) -> Mistake | None:
        """The mistake that is proved to lie behind the failures, if there is one."""
        numbers = slips.starting_numbers(self._scope)
        evidence = diagnosis.Diagnosis(self._standard, self._runs, self._failed, numbers)
        return evidence.proved_mistake(self._fit.way.trees.counts_rounds)

    def excuse(self) -> Excuse | None:
        scope, shared, cases = self._scope, self._shared, [case for case, _ in self._runs]
        if is_template(scope) or self._fit.way.family == berkeley.FAMILY:
            return None
        if depth := self._own_depth():
            return Excuse(len(cases), f"It always stops at a depth of {depth}.")
        if self._searches_move_by_move():
            return Excuse(len(cases), _MOVE_BY_MOVE)
        if shared and shared.excuse and not (self._is_sure and shared is circumstances.RAGGED):
            return Excuse(sum(not shared.holds(case) for case in cases), shared.excuse)
        # A depth that counts up may as well be meant to start from 1.
        roles, defaults = parameter_roles(scope), scope.function.defaults
        depths = (name for name in depths_among(roles) if name not in defaults)
        is_limited = all(case.limit is not None for case, _ in self._failed)
        is_off = is_limited and self.mistake and self.mistake.name == diagnosis.OFF_BY_ONE
        if is_off and any(counts_up(scope, name) for name in depths):
            return Excuse(sum(case.limit is None for case in cases), _OWN_COUNT)
        return None

    def _searches_move_by_move(self) -> bool:
        """Return whether each of the root's moves gets a fresh window, as aima-python once did.

        That is fair only in a root that keeps no best value so far, and so has none to hand down.
        """
        scope, standard = self._scope, self._standard
        inner = {n for f in functions_in(scope.function.definition)[1:] for n in ast.walk(f)}
        own = {*ast.walk(scope.function.definition)} - inner
        tests = (op for each in own if isinstance(each, ast.Compare) for op in each.ops)
        keeps_a_best = any(isinstance(op, ast.Gt | ast.GtE | ast.Lt | ast.LtE) for op in tests)
        if keeps_a_best or scope.is_recursive:
            return False
        if standard.demands_rule or not standard.checker.takes_window:
            return False

        def is_alike(case: Case, run: Run) -> bool:
            tree, references = case.tree(), standard.references(case)
            reads = ({*standard.checker.move_by_move(tree, each).read} for each in references)
            return is_answered(case, run) and {*nodes_read(tree, case.limit, run.looked)} in reads

        return all(is_alike(*each) for each in self._failed)

    def _own_depth(self) -> int | None:
        """A function that is given no depth may have one written into it."""
        for depth in () if self._fit.way.trees.has_limits else _OWN_DEPTHS:
            runs = ((case._replace(depth=min(depth, case.depth)), run) for case, run in self._runs)
            has_it = any(each in self._scope.literals for each in (depth - 1, depth))
            if has_it and all(is_right(self._standard, *each) for each in runs):
                return depth
        return None

    def _has_evidence(self, run: Run) -> bool:
        """Return whether anything but the failure itself points to the program."""
        scope, family = self._scope, self._fit.way.family
        if not run.crash:
            is_suspect = slips.has_a_wrong_call(scope) or slips.has_an_odd_index(scope, family)
            return is_suspect or self.mistake is not None
        if run.crash.kind == "IndexError":
            return slips.has_an_odd_index(scope, family)
        return run.crash.may_be_a_misfit and slips.mixes_returns(scope)

    def pattern(self) -> str:
        """Return a sentence on what all the failures have in common, if anything stands out."""
        return f"It failed only on trees {self._shared.words}." if self._shared else ""

    def is_its_own(self, case: Case, run: Run, caller: Verdict | None) -> bool:
        """`caller` is the verdict on a function that calls this one, if any has one."""
        fit, is_known = self._fit, self._has_evidence(run)
        if is_answered(case, run) or is_promised(self._scope, fit):
            return True
        if caller is not None:  # which knows how to call it, as we may not
            return is_known and (self._is_sure or caller is Verdict.FAULT)
        if fit.way.trust is Trust.LOOSE:
            return is_known and not run.crash
        if not run.crash:  # its own trees may hold something else in their inner nodes than ours
            return is_known or nodes_read(case.tree(), case.limit, run.looked) == run.looked
        if fit.is_confirmed or (fit.has_read and run.crash.kind == "Endless"):
            return True
        if self._is_sure:
            return is_known or not run.crash.may_be_a_misfit
        return fit.has_read and run.crash.is_of_any_input
