"""Whether a function's failures on trees are its own, and what lies behind them.

To call a right program faulty is the worst that `check` can do. So a failure that may come from
calling it in a way that its author never meant leaves it unchecked.
"""

import ast
from functools import cached_property
from typing import NamedTuple

from tutor.codecheck.analysis.search_kinds import has_template_form
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.vocabulary import NameRole, names_with_role, parameter_roles
from tutor.codecheck.call_strategies.tree_strategy import CallConfidence, TreeStrategy
from tutor.codecheck.cases.trees import TreeCase
from tutor.codecheck.findings import ProgramFamily, ProgramMistake, Verdict
from tutor.codecheck.harness.call_graph import ORDER_COMPARISONS, functions_in
from tutor.codecheck.trees import suspicious_code
from tutor.codecheck.trees.diagnosis import DEPTH_OFF_BY_ONE, TreeDiagnosis
from tutor.codecheck.trees.failure_patterns import RAGGED_TREE, shared_pattern
from tutor.codecheck.trees.judging import (
    CaseRuns,
    JudgingRules,
    ObservedRun,
    frontier_reads,
    has_right_answer,
    is_right,
)
from tutor.codecheck.trees.mistake_models import simulate_fresh_windows
from tutor.codecheck.trees.probing import TreeProbe

_POSSIBLE_BUILT_IN_DEPTHS = range(2, 5)
_FRESH_WINDOWS = (
    "It searches each of the root's moves with a fresh window, so it prunes less than it could. "
    "To prune more, pass the best value so far down as α."
)
_DEPTH_FROM_ONE = (
    "If its depth starts at 0, it misses the depth limit by one ply. It may be meant to start at "
    "1, so depth limits were not checked."
)


class FairLimitation(NamedTuple):
    """A design choice that accounts for every failure, so that the function counts as right."""

    tree_count: int  # how many trees it may fairly be meant for, and was right on
    remark: str


def has_specified_interface(scope: FunctionScope, strategy: TreeStrategy) -> bool:
    """Return whether the template or a course lays down how the function is called."""
    return has_template_form(scope) or strategy.must_return_move


def _keeps_best_so_far(function: ast.FunctionDef) -> bool:
    """Return whether the function's own body, without nested functions, compares with < or >."""
    nested = {node for inner in functions_in(function)[1:] for node in ast.walk(inner)}
    return any(
        isinstance(node, ast.Compare) and any(isinstance(op, ORDER_COMPARISONS) for op in node.ops)
        for node in ast.walk(function)
        if node not in nested
    )


class FailureAttribution:
    """Weighs a function's failures: are they its fault, a fair limitation, or our wrong call?"""

    def __init__(
        self,
        scope: FunctionScope,
        probe: TreeProbe,
        rules: JudgingRules,
        runs: CaseRuns,
        failures: CaseRuns,
    ) -> None:
        self._scope = scope
        self._probe = probe
        self._strategy = probe.strategy
        self._rules = rules
        self._runs = runs
        self._failures = failures
        self._cases = [case for case, _ in runs]
        self._is_call_certain = probe.strategy.confidence is CallConfidence.CERTAIN
        self._pattern = shared_pattern(scope, self._cases, [case for case, _ in failures])

    @cached_property
    def mistake(self) -> ProgramMistake | None:
        """The mistake that is proved to lie behind the failures, if there is one."""
        diagnosis = TreeDiagnosis(
            self._rules,
            self._runs,
            self._failures,
            starting_numbers=suspicious_code.starting_numbers(self._scope),
            counts_rounds=self._strategy.trees.counts_rounds,
        )
        return diagnosis.proved_mistake()

    def fair_limitation(self) -> FairLimitation | None:
        """Return the limitation that accounts for the failures, if the author may have meant it."""
        if has_template_form(self._scope) or self._strategy.family is ProgramFamily.BERKELEY:
            return None
        cases = self._cases
        if depth := self._built_in_depth():
            return FairLimitation(len(cases), f"It always stops at a depth of {depth}.")
        if self._gives_each_move_a_fresh_window():
            return FairLimitation(len(cases), _FRESH_WINDOWS)
        pattern = self._pattern
        must_handle_pattern = self._is_call_certain and pattern is RAGGED_TREE
        if pattern and pattern.limitation and not must_handle_pattern:
            tree_count = sum(not pattern.matches(case) for case in cases)
            return FairLimitation(tree_count, pattern.limitation)
        if self._may_count_depth_from_one():
            return FairLimitation(sum(case.depth_limit is None for case in cases), _DEPTH_FROM_ONE)
        return None

    def _may_count_depth_from_one(self) -> bool:
        """Return whether a depth that counts up is off by one, as it is if meant to start at 1."""
        if any(case.depth_limit is None for case, _ in self._failures):
            return False
        scope = self._scope
        depth_names = names_with_role(parameter_roles(scope), NameRole.DEPTH)
        return self.mistake in DEPTH_OFF_BY_ONE and any(
            scope.counts_up(name) for name in depth_names if name not in scope.function.defaults
        )

    def _gives_each_move_a_fresh_window(self) -> bool:
        """Return whether each of the root's moves gets a fresh window, as aima-python once did.

        That is fair only in a root that keeps no best value so far, and so has none to hand down.
        """
        if _keeps_best_so_far(self._scope.function.definition) or self._scope.is_recursive:
            return False
        if self._rules.requires_prune_rule or not self._rules.checks_pruning:
            return False

        def matches(case: TreeCase, run: ObservedRun) -> bool:
            tree = case.tree()
            read = {*frontier_reads(tree, case.depth_limit, run.read)}
            return has_right_answer(case, run) and any(
                read == {*simulate_fresh_windows(tree, settings).read}
                for settings in self._rules.accepted_settings(case)
            )

        return all(matches(case, run) for case, run in self._failures)

    def _built_in_depth(self) -> int | None:
        """Return the depth limit that is written into a function which is given none, if any."""
        if self._strategy.trees.has_depth_limits:
            return None
        literals = self._scope.literals
        for depth in _POSSIBLE_BUILT_IN_DEPTHS:
            if (depth - 1 in literals or depth in literals) and all(
                is_right(self._rules, case._replace(depth=min(depth, case.depth)), run)
                for case, run in self._runs
            ):
                return depth
        return None

    def _has_wrong_child_index(self) -> bool:
        is_leaf_row = self._strategy.family is ProgramFamily.LEAF_ROW
        return is_leaf_row and suspicious_code.has_wrong_child_index(self._scope)

    def _has_other_evidence(self, run: ObservedRun) -> bool:
        """Return whether anything but the failure itself points to the program."""
        if not run.crash:
            return (
                suspicious_code.has_wrong_recursive_call(self._scope)
                or self._has_wrong_child_index()
                or self.mistake is not None
            )
        if run.crash.kind == "IndexError":
            return self._has_wrong_child_index()
        mixes_results = suspicious_code.mixes_pairs_and_values(self._scope)
        return run.crash.may_be_format_mismatch and mixes_results

    def describe_pattern(self) -> str:
        """Return a sentence on what all the failures share, or "" if nothing stands out."""
        return f"It failed only on trees {self._pattern.description}." if self._pattern else ""

    def is_programs_fault(
        self, case: TreeCase, run: ObservedRun, caller_verdict: Verdict | None
    ) -> bool:
        """Return whether this failure is surely the program's own, and not due to our call.

        `caller_verdict` is the verdict on a function that calls this one, if any has one.
        """
        if has_right_answer(case, run) or has_specified_interface(self._scope, self._strategy):
            return True
        has_evidence = self._has_other_evidence(run)
        if caller_verdict is not None:  # the caller knows how to call it, as we may not
            return has_evidence and (self._is_call_certain or caller_verdict is Verdict.FAULT)
        if self._strategy.confidence is CallConfidence.GUESSED:
            return has_evidence and not run.crash
        if not run.crash:  # its own trees may hold something else in their inner nodes than ours
            only_read_frontier = frontier_reads(case.tree(), case.depth_limit, run.read) == run.read
            return has_evidence or only_read_frontier
        if self._probe.is_confirmed or (self._probe.did_read and run.crash.is_endless_loop):
            return True
        if self._is_call_certain:
            return has_evidence or not run.crash.may_be_format_mismatch
        return self._probe.did_read and run.crash.happens_on_any_input
