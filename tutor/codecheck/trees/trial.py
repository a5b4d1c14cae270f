"""Trying a function on many trees, and finding the smallest on which it goes wrong."""

from collections.abc import Iterator, Sequence

from tutor.codecheck.analysis.search_kinds import has_template_form
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.vocabulary import NameRole, parameters_named_for
from tutor.codecheck.call_strategies.tree_strategy import CallConfidence
from tutor.codecheck.call_traces import TracedCall, traced_calls
from tutor.codecheck.cases.trees import (
    CASE_COUNT,
    CASES_FOR_A_VERDICT,
    TreeCase,
    narrow_window_cases,
    simpler_cases,
    trial_cases,
)
from tutor.codecheck.crashes import CALL_WAS_A_GUESS, Crash
from tutor.codecheck.findings import Criterion, Fault, Finding, ProgramFamily, Verdict
from tutor.codecheck.results import WHOLE_RESULT
from tutor.codecheck.sandbox.budget import CallBudget
from tutor.codecheck.sandbox.process import ProgramProcess
from tutor.codecheck.trees.attribution import FailureAttribution, has_specified_interface
from tutor.codecheck.trees.faults import describe_fault, fail_style_fault
from tutor.codecheck.trees.judging import (
    JudgingRules,
    ObservedRun,
    goes_left_to_right,
    has_right_answer,
    is_right,
)
from tutor.codecheck.trees.probing import TreeProbe
from tutor.codecheck.trees.result_formats import TreeResultFormat
from tutor.codecheck.trees.wrong_values import (
    assign_nodes_by_order,
    cause_of_crash,
    first_wrong_value,
)
from tutor.core.tree import ROOT
from tutor.system.text import counted, listed

_STEPS_FOR_TRIAL = 40_000_000
_STEPS_PER_TREE = 4_000_000
_STEPS_FOR_SHRINKING = 5_000_000

_READS_NOTHING = "It read no value of the tree that it was given."
_OWN_ORDER = "It searches children in an order of its own. That is accepted without --order."
_PRUNING_NOT_CHECKED = "Only its answers were checked here, not what it prunes."
_PAUSES_COUNTED = "Its calls of sleep() were skipped, but counted against its time."
_MOVE_NOT_CHECKED = (
    "Only the value was checked: nothing else that it returns could be read as a move."
)
_BERKELEY_RULES = (
    "Berkeley's project requires moves in their given order, no cut on equality, and no successor "
    "generated unless it is searched."
)


class TreeTrial:
    """Runs one function on every case, with the strategy that did best when probed."""

    def __init__(
        self,
        process: ProgramProcess,
        scope: FunctionScope,
        probe: TreeProbe,
        rules: JudgingRules,
        caller_verdict: Verdict | None,
    ) -> None:
        """`caller_verdict` is the verdict on a function that calls this one, if any has one."""
        strategy = probe.strategy
        self._process = process
        self._scope = scope
        self._probe = probe
        self._strategy = strategy
        self._rules = rules.for_berkeley() if strategy.family is ProgramFamily.BERKELEY else rules
        self._caller_verdict = caller_verdict
        self._is_specified = has_specified_interface(scope, strategy)
        self._budget = CallBudget(process, _STEPS_FOR_TRIAL)
        self._runs: list[tuple[TreeCase, ObservedRun]] = []
        self._failures: list[tuple[TreeCase, ObservedRun]] = []
        call_description = strategy.plan.describe()
        if probe.result_format:
            self._result_format = probe.result_format
            call_description += f", to get {probe.result_format.describe()}"
        else:
            # Where it only ever crashed, the form of its answer is unknown, so none is judged.
            self._result_format = TreeResultFormat(None if probe.crash else WHOLE_RESULT)
        self._base_finding = Finding(
            scope.function.qualified_name,
            Verdict.RIGHT,
            family=strategy.family,
            call_description=call_description,
        )

    def run(self) -> Finding:
        """Try the function, and return the finding on it."""
        if finding := self._finding_from_probe_alone():
            return finding
        interruption = self._run_all_cases()
        did_anything = any(run.read or run.crash for _, run in self._runs)
        if self._runs and not (self._is_specified or did_anything):
            return self._doubtful_finding(_READS_NOTHING)
        if self._failures:
            return self._finding_for_failures()
        if interruption:
            return interruption.as_finding(self._base_finding, self._scope.source)
        return self._passing_finding(len(self._runs))

    def _finding_from_probe_alone(self) -> Finding | None:
        """Return an unchecked finding if the probe shows that a full trial would prove nothing."""
        probe = self._probe
        crash = probe.crash
        source = self._scope.source
        is_call_certain = self._strategy.confidence is CallConfidence.CERTAIN
        if not probe.did_search:
            if crash and crash.outside_cause(source):
                return crash.as_finding(self._base_finding, source)
            if not is_call_certain:
                if not crash:
                    return self._doubtful_finding(_READS_NOTHING)
                if not (crash.happens_on_any_input or crash.is_endless_loop):
                    return self._doubtful_finding(
                        crash.with_line(f"it {crash.phrase}."), crash.line
                    )
                if not probe.did_read:
                    return crash.as_finding(self._base_finding, source)
        if not (self._is_specified or probe.result_format or crash):
            return self._doubtful_finding("It returned neither a value nor a move.")
        return None

    def _doubtful_finding(self, observation: str, cited_line: int | None = None) -> Finding:
        """Return an unchecked finding for a failure that may come from calling it wrongly."""
        arguments = self._strategy.plan.arguments
        unknown = [name for name, argument in arguments.items() if argument.is_placeholder]
        reason = f"{observation} {CALL_WAS_A_GUESS}"
        if unknown:
            names = listed([f"`{name}`" for name in unknown])
            reason = f"`check` does not know what to pass as {names}. {reason}"
        finding = self._base_finding.as_unchecked(
            reason, is_of_unknown_form=True, cites_a_line=bool(cited_line)
        )
        return finding._replace(unknown_parameters=unknown)

    def _run_case(self, case: TreeCase) -> ObservedRun:
        reply = self._budget.call(self._strategy.request_for(case), _STEPS_PER_TREE)
        return self._result_format.interpret(case, reply)

    def _run_all_cases(self) -> Crash | None:
        """Try each case. If a crash with an outside cause other than time ends that, return it."""
        for case in trial_cases(self._strategy.trees):
            run = self._run_case(case)
            if run.crash and run.crash.is_out_of_time:
                break
            if run.crash and run.crash.outside_cause(self._scope.source):
                return run.crash
            self._runs.append((case, run))
            if not is_right(self._rules, case, run):
                self._failures.append((case, run))
            if self._budget.is_spent or (run.crash and run.crash.is_endless_loop):
                break
        return None

    def _passing_finding(self, tree_count: int, *remarks: str) -> Finding:
        """Return the finding on a function that was right on this many trees.

        It is unchecked if they are too few, and has a fault if its fail style is the wrong one.
        """
        is_out_of_time = len(self._runs) < CASE_COUNT
        finding = self._base_finding._replace(trial_count=tree_count, is_out_of_time=is_out_of_time)
        finding = finding.with_remarks(*self._strategy.remarks, *remarks, *self._caveats())
        if is_out_of_time and "sleep" in self._scope.called_names:
            finding = finding.with_remarks(_PAUSES_COUNTED)
        if is_out_of_time and tree_count < CASES_FOR_A_VERDICT:
            return finding.as_unchecked(
                f"It was right on {counted(tree_count, 'tree')}, then ran out of time. A verdict "
                f"needs {CASES_FOR_A_VERDICT}. Take any pause or slow work out of the search."
            )
        rules = self._rules
        if rules.requires_fail_style and rules.checks_pruning and has_template_form(self._scope):
            for case in narrow_window_cases():
                if fault := fail_style_fault(rules.settings, case, self._run_case(case)):
                    return finding.with_fault(fault, Criterion.COURSE_RULES)
        return finding

    def _caveats(self) -> Iterator[str]:
        """Yield remarks on what was not checked, and on an unusual order of moves."""
        result_format = self._result_format
        if result_format.move_key is None and result_format.value_key != WHOLE_RESULT:
            yield _MOVE_NOT_CHECKED
        if not self._rules.checks_pruning:
            if parameters_named_for(self._scope, NameRole.ALPHA):
                yield _PRUNING_NOT_CHECKED
        elif not self._failures:
            in_given_order = self._rules._replace(requires_order=True)
            runs = self._runs[:CASES_FOR_A_VERDICT]
            if not all(is_right(in_given_order, case, run) for case, run in runs):
                yield _OWN_ORDER

    def _finding_for_failures(self) -> Finding:
        attribution = FailureAttribution(
            self._scope, self._probe, self._rules, self._runs, self._failures
        )
        if limitation := attribution.fair_limitation():
            return self._passing_finding(limitation.tree_count, limitation.remark)
        case, run = self._smallest_failure()
        fault = describe_fault(self._rules, case, run, self._result_format.perspective)
        if not attribution.is_programs_fault(case, run, self._caller_verdict):
            if run.crash and run.crash.happens_on_any_input:
                return run.crash.as_finding(self._base_finding, self._scope.source)
            at_line = f", at line {fault.line}" if fault.line else ""
            observation = f"On the tree {case.text()}{at_line}: {fault.message}"
            return self._doubtful_finding(observation, fault.line)
        fault = fault._replace(
            mistake=attribution.mistake, depth_description=self._describe_depth(case)
        )
        fault = self._add_traced_detail(fault, case, run)
        if not fault.mistake:
            fault = fault.with_sentence(attribution.describe_pattern())
        criterion = self._first_failed_criterion()
        finding = self._base_finding._replace(trial_count=len(self._runs))
        if self._rules.counts_successors and criterion is Criterion.PRUNING:
            finding = finding.with_remarks(_BERKELEY_RULES)
        return finding.with_fault(fault, criterion)

    def _first_failed_criterion(self) -> Criterion:
        searched_count = sum(bool({*run.read} - {ROOT}) and not run.crash for _, run in self._runs)
        if 2 * searched_count < len(self._runs):
            return Criterion.RUNS
        if not all(has_right_answer(case, run) for case, run in self._failures):
            return Criterion.ANSWERS
        return Criterion.PRUNING

    def _add_traced_detail(self, fault: Fault, case: TreeCase, run: ObservedRun) -> Fault:
        """Return the fault with what the program's own calls on this tree show about its cause."""
        if has_right_answer(case, run):
            return fault
        if run.crash and run.crash.mistake:
            return fault._replace(mistake=run.crash.mistake)
        request = {**self._strategy.request_for(case), "trace": True}
        calls: Sequence[TracedCall] = traced_calls(self._budget.call(request, _STEPS_PER_TREE))
        if run.crash:
            return fault._replace(mistake=cause_of_crash(case, calls, run.crash))
        if goes_left_to_right(case, run) and all(call.position is None for call in calls):
            calls = assign_nodes_by_order(calls, case.tree())
        if self._scope.is_negamax:
            perspective = "mover"
        elif self._strategy.tree_format.get("perspective") == "named_player":
            perspective = "root"
        else:
            perspective = "max"
        has_alpha = bool(parameters_named_for(self._scope, NameRole.ALPHA))
        may_prune = self._rules.checks_pruning or has_alpha
        sentence, line = first_wrong_value(case, calls, perspective, may_prune)
        return fault.with_sentence(sentence)._replace(line=line)

    def _describe_depth(self, case: TreeCase) -> str:
        """Return the case's depth in the program's own terms, or "" if it takes no depth limit."""
        trees = self._strategy.trees
        if trees.counts_rounds:
            return f"self.depth = {case.rounds} and {counted(len(case.turn_order) - 1, 'ghost')}"
        return f"a depth of {case.depth}" if trees.has_depth_limits else ""

    def _smallest_failure(self) -> tuple[TreeCase, ObservedRun]:
        """Shrink the most telling failure for as long as the function fails in the same way."""
        case, run = min(self._failures, key=_reporting_order)
        self._budget = CallBudget(self._process, _STEPS_FOR_SHRINKING)
        candidates = simpler_cases(case)
        while not self._budget.is_spent and (simpler := next(candidates, None)):
            if not self._strategy.trees.admits(simpler):
                continue
            simpler_run = self._run_case(simpler)
            is_alike = _symptom(simpler, simpler_run) == _symptom(case, run)
            if is_alike and not is_right(self._rules, simpler, simpler_run):
                case = simpler
                run = simpler_run
                candidates = simpler_cases(simpler)
        return case, run


def _reporting_order(failure: tuple[TreeCase, ObservedRun]) -> tuple[bool, bool]:
    """Return a sort key that puts an illegal move first, then a wrong answer, then a wrong read."""
    case, run = failure
    return not (run.crash and run.crash.is_illegal_move), has_right_answer(case, run)


def _symptom(case: TreeCase, run: ObservedRun) -> object:
    """Return a value that is equal for two runs that go wrong in the same way."""
    if not run.crash:
        return has_right_answer(case, run)
    return "illegal move" if run.crash.is_illegal_move else run.crash.kind
