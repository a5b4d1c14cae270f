"""Checking one program: every search in it, each in the way that it expects to be called."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tutor.codecheck.analysis import selection
from tutor.codecheck.analysis.search_kinds import (
    ALPHABETA,
    MINIMAX,
    has_template_form,
    is_cs50_minimax,
    reference_algorithm,
    search_kinds,
)
from tutor.codecheck.analysis.source import FunctionScope, LearnerFunction, ProgramSource
from tutor.codecheck.analysis.vocabulary import parameter_roles
from tutor.codecheck.boards.trial import BoardTrial
from tutor.codecheck.call_strategies import adapter_code, tictactoe
from tutor.codecheck.crashes import Crash
from tutor.codecheck.findings import Finding, ProgramFamily, Verdict
from tutor.codecheck.sandbox.budget import CallBudget
from tutor.codecheck.sandbox.process import Interpreter, LearnerProgram, ProgramProcess
from tutor.codecheck.trees.judging import JudgingRules
from tutor.codecheck.trees.probing import find_best_strategy
from tutor.codecheck.trees.trial import TreeTrial
from tutor.core.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed

_NEGAMAX = "negamax"

_Findings = Mapping[LearnerFunction, Finding]


class CheckOptions(NamedTuple):
    """What the command line asks of every program."""

    rules: Mapping[str, JudgingRules]  # by the algorithm that a function is judged as
    algorithm: str | None = None  # check only searches of this kind
    function_names: Sequence[str] = ()  # check only these, and require each

    @staticmethod
    def from_flags(flags: Mapping[str, Any], function_names: Iterable[str] = ()) -> "CheckOptions":
        """Read --algorithm and the rules' flags. Raises TutorError for an unsupported algorithm."""
        algorithm = flags.get("algorithm")
        if algorithm not in (None, MINIMAX, ALPHABETA, _NEGAMAX):
            raise TutorError(
                f"`check` cannot test {algorithm}. It takes minimax, alphabeta or negamax."
            )
        rules = {
            name: JudgingRules(
                settings=Settings().with_overrides({**flags, "algorithm": name}),
                requires_prune_rule=bool(flags.get("convention") or flags.get("prune")),
                requires_fail_style=bool(flags.get("convention") or flags.get("fail")),
                requires_order=bool(flags.get("order")),
            )
            for name in (MINIMAX, ALPHABETA)
        }
        return CheckOptions(rules, algorithm, [*function_names])

    def selects(self, scope: FunctionScope) -> bool:
        """Return whether the function is of the kind that --algorithm names, if it names one."""
        if self.algorithm is None:
            return True
        if self.algorithm == _NEGAMAX:
            return scope.is_negamax
        judged_as = reference_algorithm(scope, parameter_roles(scope))
        return self.algorithm in (scope.function.name, judged_as)


def check_program(
    program: LearnerProgram, python: Interpreter, options: CheckOptions
) -> list[Finding]:
    """Return a finding for each search in the program, in the order of the source.

    Raises TutorError if the child process cannot be started or confined.
    """
    with ProgramProcess(program, python) as process:
        load_reply = process.load()
        if crash := Crash.from_reply(load_reply):
            return [_load_failure(crash, process.python_version)]
        checker = _ProgramChecker(process, ProgramSource(load_reply), options)
        if options.function_names:
            return checker.check_named_functions()
        return checker.check_all_searches()


class _ProgramChecker:
    """Checks the functions of one loaded program."""

    def __init__(
        self, process: ProgramProcess, source: ProgramSource, options: CheckOptions
    ) -> None:
        self._process = process
        self._source = source
        self._options = options

    def check_all_searches(self) -> list[Finding]:
        """Find the searches and check each, callers first, so that a helper may be covered."""
        source = self._source
        algorithm = self._options.algorithm
        searches = selection.find_searches(source)
        selected = [search for search in searches if self._options.selects(source.scope_of(search))]
        by_function: dict[LearnerFunction, Finding] = {}
        for function in selected:
            callers = {
                caller: finding
                for caller, finding in by_function.items()
                if function in source.scope_of(caller).reachable
            }
            by_function[function] = self._check_function(source.scope_of(function), callers)
        findings = _complete_findings(source, by_function)
        if not algorithm:
            findings += _untried_searches(source, selected)
        if findings:
            return findings
        if searches:
            reason = f"None of its searches is {algorithm}. Leave out --algorithm."
            return [Finding(None, Verdict.UNWRITTEN, reason)]
        return [_no_search_found(source)]

    def check_named_functions(self) -> list[Finding]:
        """Check each function that --function names, by itself, and report any that is missing."""
        by_function: dict[LearnerFunction, Finding] = {}
        missing = []
        for name in self._options.function_names:
            functions = selection.find_by_name(self._source, name)
            if not functions:
                missing.append(
                    _name_not_found(self._source, name)._replace(requested_names=(name,))
                )
            for function in functions:
                finding = by_function.get(function)
                if finding is None:
                    finding = self._check_function(self._source.scope_of(function), callers={})
                names = (*finding.requested_names, name)
                by_function[function] = finding._replace(requested_names=names)
        return _complete_findings(self._source, by_function) + missing

    def _check_function(self, scope: FunctionScope, callers: _Findings) -> Finding:
        """Return the finding on one function, given the findings on those that call it."""
        name = scope.function.qualified_name
        if scope.function.is_stub:
            return Finding(name, Verdict.UNWRITTEN, "It is not written yet.")
        judged_callers = [finding for finding in callers.values() if finding.verdict.is_conclusive]
        if not judged_callers:
            finding = self._run_trials(scope, caller_verdict=None)
            if finding.verdict is Verdict.UNCHECKED and self._is_optional(scope):
                return finding._replace(verdict=Verdict.SKIPPED)
            return finding

        caller = judged_callers[0]
        covered = Finding(name, Verdict.COVERED, f"checked as a part of {caller.function}")
        if _is_only_a_helper(scope) or _is_settled_by_callers(scope, callers):
            return covered
        finding = self._run_trials(scope, caller.verdict)
        callers_mistakes = [other.fault.mistake for other in judged_callers if other.fault]
        fault = finding.fault
        if fault and callers_mistakes and (fault.board or fault.mistake in callers_mistakes):
            return covered.with_remarks("It also fails when called directly, so look here first.")
        return covered if finding.verdict is Verdict.UNCHECKED else finding

    def _is_optional(self, scope: FunctionScope) -> bool:
        """Return whether the function only hands on a search's answer, and was not asked for."""
        return not (
            self._options.function_names
            or selection.is_search(scope)
            or selection.loops_over_a_search(scope)
        )

    def _run_trials(self, scope: FunctionScope, caller_verdict: Verdict | None) -> Finding:
        return _add_source_caveats(scope, self._try_boards_then_trees(scope, caller_verdict))

    def _try_boards_then_trees(
        self, scope: FunctionScope, caller_verdict: Verdict | None
    ) -> Finding:
        """Try the function on boards if it may play tic-tac-toe, and on trees if that is in doubt.

        A game that is not quite tic-tac-toe as we know it may still be played on a tree.
        """
        on_boards = None
        if tictactoe.may_play_tictactoe(scope):
            trial = BoardTrial(self._process, scope)
            on_boards = trial.run()
            if on_boards.verdict.is_conclusive or trial.is_recognised:
                return on_boards
        probe = find_best_strategy(CallBudget.for_probing(self._process), scope)
        if probe is None:
            reason = "None of its parameters seems to take a tree or a board."
            name = scope.function.qualified_name
            return on_boards or Finding(name, Verdict.UNCHECKED, reason, is_of_unknown_form=True)
        rules = self._options.rules[probe.strategy.algorithm]
        on_trees = TreeTrial(self._process, scope, probe, rules, caller_verdict).run()
        if on_trees.verdict.is_conclusive or on_boards is None:
            return on_trees
        return on_boards if tictactoe.mentions_marks_or_board(scope) else on_trees


def _is_only_a_helper(scope: FunctionScope) -> bool:
    """Return whether the function is one player's half of a search, or no search by itself."""
    is_whole_search = scope.has_search_name or scope.is_recursive
    return selection.is_one_player_name(scope.function.name) or not is_whole_search


def _is_settled_by_callers(scope: FunctionScope, callers: _Findings) -> bool:
    """Return whether the findings on its callers leave nothing to learn by trying the function."""
    judged = [finding for finding in callers.values() if finding.verdict.is_conclusive]
    if any(finding.family is ProgramFamily.BERKELEY for finding in judged):
        return True  # an agent's helpers count depth in ways of their own
    plays_right = any(
        finding.family is ProgramFamily.TICTACTOE and finding.verdict is Verdict.RIGHT
        for finding in judged
    )
    # A right move on a board settles its helpers, unless they hold searches it may not have used.
    return plays_right and not (scope.has_search_name and _call_two_kinds(scope.source, callers))


def _call_two_kinds(source: ProgramSource, callers: Iterable[LearnerFunction]) -> bool:
    """Return whether these functions call searches of different kinds, as a menu might."""
    callees = (callee for caller in callers for callee in source.scope_of(caller).reachable)
    scopes = map(source.scope_of, callees)
    return len({search_kinds(scope)[0] for scope in scopes if scope.has_search_name}) > 1


def _add_source_caveats(scope: FunctionScope, finding: Finding) -> Finding:
    """Return the finding with remarks on a repeated definition, an import, or Python 2."""
    source = scope.source
    if source.is_defined_twice(scope.function):
        line = scope.function.definition.lineno
        remark = f"It is defined more than once: this is the one at line {line}."
        finding = finding.with_remarks(remark)._replace(text_cites_a_line=True)
    if source.is_imported(scope.function):
        finding = finding.with_remarks("It is defined in a module that the file imports.")
    if source.is_python_2:
        finding = finding.with_remarks("It is Python 2, and was run as Python 3.")
        if finding.fault and scope.find_all(ast.Div):
            reason = "It failed, but perhaps only because `/` differs in Python 3. Convert it."
            finding = finding._replace(verdict=Verdict.UNCHECKED, reason=reason, fault=None)
    return finding


def _complete_findings(source: ProgramSource, by_function: _Findings) -> list[Finding]:
    """Return the findings in source order, each with its line, its kind and any further advice."""
    right = [f for f, finding in by_function.items() if finding.verdict is Verdict.RIGHT]
    covered = {f for f, finding in by_function.items() if finding.verdict is Verdict.COVERED}
    reached = {helper for function in right for helper in source.scope_of(function).reachable}
    passed = {*right, *(covered & reached)}
    findings = []
    for function, finding in by_function.items():
        scope = source.scope_of(function)
        if finding.verdict is Verdict.RIGHT:
            finding = finding.with_remarks(*_remarks_on_untried_callers(scope, by_function))
        if finding.verdict is Verdict.UNCHECKED and finding.is_of_unknown_form:
            right_helpers = [helper for helper in scope.reachable if helper in passed]
            finding = _add_advice(scope, finding, right_helpers)
        kind, second_kind = search_kinds(_enclosing_search(scope, by_function))
        line = function.definition.lineno
        findings.append(finding._replace(kind=kind, second_kind=second_kind, line=line))
    return sorted(findings, key=lambda finding: finding.line or 0)


def _enclosing_search(scope: FunctionScope, tried: Iterable[LearnerFunction]) -> FunctionScope:
    """Return the search of which this function is a helper, or else the function's own scope."""
    for caller in map(scope.source.scope_of, tried):
        is_helper = not scope.has_search_name or is_cs50_minimax(caller)
        if is_helper and caller.has_search_name and scope.function in caller.reachable:
            return caller
    return scope


def _remarks_on_untried_callers(scope: FunctionScope, by_function: _Findings) -> Iterator[str]:
    """Yield a remark if the program starts this search from a function that was not tried."""
    callers = [
        function.qualified_name
        for function in scope.source.functions
        if function not in by_function
        and function not in scope.reachable
        and scope.function in scope.source.scope_of(function).callees
    ]
    if callers:
        yield f"It is also called from {listed(callers[:3], len(callers))}. That was not checked."


def _add_advice(
    scope: FunctionScope, finding: Finding, right_helpers: Sequence[LearnerFunction]
) -> Finding:
    """Return the finding on a function that could not be called, with a way to get it checked."""
    if right_helpers:
        helper = right_helpers[0].qualified_name
        reason = (
            f"It calls {helper}, which is right, but it could not be checked itself. "
            f"{finding.reason} To check {helper} alone, add --function {helper}."
        )
        return finding._replace(reason=reason)
    if has_template_form(scope):
        advice = "A search like the template's may use only `children`, `is_leaf` and `value`."
        return finding._replace(reason=f"{finding.reason} {advice}")
    for other in filter(adapter_code.is_adapter, scope.source.functions):
        if other != scope.function and scope.function in scope.source.scope_of(other).callees:
            return finding  # it has an adapter already
    if finding.family is ProgramFamily.LEAF_ROW:  # which cannot search the template's trees
        lines = adapter_code.parameter_adapter(scope, finding.unknown_parameters)
    else:
        lines = adapter_code.template_adapter(scope)
    return finding._replace(adapter_lines=lines)


def _load_failure(crash: Crash, python_version: str) -> Finding:
    if crash.kind != "SyntaxError":
        reason = f"It could not be loaded. {crash.interruption or crash.sentence}"
        return Finding(None, Verdict.UNCHECKED, reason, line=crash.line)
    reason = crash.with_line(
        f"there is a syntax error: {crash.message}. Fix it, or add --python if it needs a later "
        f"Python than {python_version}."
    )
    has_line = bool(crash.line)
    return Finding(None, Verdict.UNCHECKED, reason, line=crash.line, text_cites_a_line=has_line)


def _no_search_found(source: ProgramSource) -> Finding:
    advice = "Name one with --function, or start from `minimax-tutor template program`."
    for function in source.functions:
        if source.scope_of(function).is_recursive:
            name = function.qualified_name
            advice = f"If {name} is one, add --function {name}."
            break
    reason = f"No function in it looks like a search. {advice}"
    return Finding(None, Verdict.UNCHECKED, reason, file_has_no_search=True)


def _name_not_found(source: ProgramSource, name: str) -> Finding:
    """Return the finding for a name from --function that cannot be called, saying why."""
    for outer in source.functions:
        if name in outer.nested_function_names:
            return _nested_search(name, outer)
    if name in source.unset_reasons:
        reason = f"It could not be loaded: {source.unset_reasons[name]}."
        return Finding(name, Verdict.UNCHECKED, reason, text_cites_a_line=True)
    names = [function.qualified_name for function in source.functions]
    hint = did_you_mean(name, names)
    if names and not hint:
        hint = f" It has {listed(names[:8], len(names))}."
    return Finding(name, Verdict.UNWRITTEN, f"The file has no such function.{hint}")


def _nested_search(name: str, outer: LearnerFunction) -> Finding:
    reason = f"It is defined inside {outer.qualified_name}. Move it to the top level."
    return Finding(name, Verdict.UNCHECKED, reason, line=outer.definition.lineno)


def _untried_searches(source: ProgramSource, tried: Sequence[LearnerFunction]) -> Iterator[Finding]:
    """Yield a finding for each nested search, and for a template's function that is left out."""
    for name, outer in selection.find_nested_searches(source, tried):
        yield _nested_search(name, outer)
    if len(tried) == 1 and has_template_form(source.scope_of(tried[0])):
        missing = MINIMAX if tried[0].name == ALPHABETA else ALPHABETA
        yield Finding(missing, Verdict.UNWRITTEN, "It is missing.")
