"""Checking one program: every search that is in it, each in the way that it wants to be called."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tutor.codecheck.analysis import selection
from tutor.codecheck.analysis.source import Function, Scope, Source
from tutor.codecheck.analysis.vocabulary import parameter_roles
from tutor.codecheck.boards.trial import BoardTrial
from tutor.codecheck.call_strategies import berkeley, tictactoe
from tutor.codecheck.call_strategies import leaf_row as row
from tutor.codecheck.call_strategies.adapter_code import adapter_lines, is_adapter, supplying_lines
from tutor.codecheck.call_strategies.nodes import is_template
from tutor.codecheck.call_strategies.tree_formats import is_stub
from tutor.codecheck.call_strategies.tree_strategy import ALPHABETA, MINIMAX, algorithm_of
from tutor.codecheck.crashes import Crash
from tutor.codecheck.findings import JUDGED, Finding, Verdict
from tutor.codecheck.harness.recursion import functions_in
from tutor.codecheck.sandbox.budget import Budget
from tutor.codecheck.sandbox.process import Candidate, Interpreter, Program
from tutor.codecheck.trees.judging import Standard
from tutor.codecheck.trees.mistake_models import CHECKERS
from tutor.codecheck.trees.probing import best_fit
from tutor.codecheck.trees.trial import TreeTrial
from tutor.core.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed

NO_SEARCH = "No function in it looks like a search."


class Demands(NamedTuple):
    """What the command line asks of every program."""

    standards: Mapping[str, Standard]  # by algorithm
    functions: Mapping[str, Any]
    algorithm: str | None

    @staticmethod
    def of(options: Mapping[str, Any]) -> "Demands":
        if (wanted := options.get("algorithm")) not in (None, MINIMAX, ALPHABETA, "negamax"):
            raise TutorError(f"check has no tests for {wanted}.")
        rule, style = (bool(options.get("convention") or options.get(k)) for k in ("prune", "fail"))
        standards = {
            name: Standard(
                checker,
                Settings().with_overrides({**options, "algorithm": name}),
                *(rule, style, bool(options.get("order"))),
            )
            for name, checker in CHECKERS.items()
        }
        return Demands(standards, {}, wanted)

    def wants(self, scope: Scope) -> bool:
        if self.algorithm == "negamax":
            return scope.negates
        is_named_so = scope.function.name == self.algorithm
        return is_named_so or self.algorithm in (None, algorithm_of(scope, parameter_roles(scope)))


def check(program: Program, python: Interpreter, demands: Demands) -> list[Finding]:
    """Return a finding for each search, in the order of the source."""
    with Candidate(program, python) as candidate:
        loaded = candidate.load()
        if crash := Crash.of(loaded):
            return [Finding(None, Verdict.UNCHECKED, _unloaded(crash, candidate), line=crash.line)]
        source = Source(loaded)
        if demands.functions:
            return _check_named(candidate, source, demands)
        searches = selection.searches_in(source)
        functions = [function for function in searches if demands.wants(source.scope(function))]
        found: dict[Function, Finding] = {}
        for function in functions:
            callers = {f: found[f] for f in found if function in source.scope(f).reach}
            found[function] = _finding(candidate, source.scope(function), callers, demands)
    findings = _in_order(source, found)
    if not demands.algorithm:
        findings += _not_tried(source, functions)
    if searches and not findings:
        reason = f"None of its searches is {demands.algorithm}. Leave out --algorithm."
        return [Finding(None, Verdict.UNWRITTEN, reason)]
    return findings or [Finding(None, Verdict.UNCHECKED, _no_search(source))]


def _no_search(source: Source) -> str:
    recursive = (f.title for f in source.functions if source.scope(f).is_recursive)
    if name := next(recursive, ""):
        return f"{NO_SEARCH} If {name} is one, add --function {name}."
    return f"{NO_SEARCH} Name one with --function, or start from `minimax-tutor template program`."


def _check_named(candidate: Candidate, source: Source, demands: Demands) -> list[Finding]:
    found: dict[Function, Finding] = {}
    missing = []
    for name in demands.functions:
        functions = selection.named(source, name)
        if not functions:
            missing.append(_not_found(source, name))
        for function in functions:
            if function not in found:
                found[function] = _finding(candidate, source.scope(function), {}, demands)
            names = (*found[function].asked_for_as, name)
            found[function] = found[function]._replace(asked_for_as=names)
    return _in_order(source, found) + missing


def _not_found(source: Source, name: str) -> Finding:
    for outer in source.functions:
        if name in (inner.name for inner in functions_in(outer.definition)[1:]):
            return _nested(name, outer)._replace(asked_for_as=(name,))
    if name in source.unset:
        reason = f"It could not be loaded: {source.unset[name]}."
        return Finding(name, Verdict.UNCHECKED, reason, asked_for_as=(name,))
    titles = [function.title for function in source.functions]
    known = f" It has {listed(titles[:8], len(titles))}." if titles else ""
    reason = f"The file has no such function.{did_you_mean(name, titles) or known}"
    return Finding(name, Verdict.UNWRITTEN, reason, asked_for_as=(name,))


def _nested(name: str, outer: Function) -> Finding:
    reason = f"It is defined inside {outer.title}. Move it to the top level."
    return Finding(name, Verdict.UNCHECKED, reason, line=outer.definition.lineno)


def _in_order(source: Source, found: Mapping[Function, Finding]) -> list[Finding]:
    """Complete each finding with its line and its kind, and with a way on if it is unchecked."""
    right = [function for function in found if found[function].verdict is Verdict.RIGHT]
    reached = {helper for function in right for helper in source.scope(function).reach}
    passed = {*right, *(f for f in reached & found.keys() if found[f].verdict is Verdict.COVERED)}
    findings = []
    for function, finding in found.items():
        scope = source.scope(function)
        kind, second_kind = selection.kinds_of(_whole_search(scope, found))
        finding = finding._replace(kind=kind, second_kind=second_kind)
        if finding.verdict is Verdict.RIGHT:
            finding = finding._replace(remarks=(*finding.remarks, *_on_callers(scope, found)))
        if finding.verdict is Verdict.UNCHECKED and finding.is_of_unknown_form:
            finding = _with_a_way_on(scope, finding, [f.title for f in scope.reach if f in passed])
        findings.append(finding._replace(line=function.definition.lineno))
    return sorted(findings, key=lambda finding: finding.line or 0)


def _whole_search(scope: Scope, tried: Iterable[Function]) -> Scope:
    """Return the search of which this function is a helper, or else the function's own scope."""
    for caller in map(scope.source.scope, tried):
        is_a_helper = not scope.is_named or tictactoe.is_cs50(caller)
        if is_a_helper and caller.is_named and scope.function in caller.reach:
            return caller
    return scope


def _on_callers(scope: Scope, found: Mapping[Function, Finding]) -> Iterator[str]:
    """Yield a remark if the program starts this search from a function that was not tried."""
    source = scope.source
    untried = (f for f in source.functions if f not in found and f not in scope.reach)
    callers = [f.title for f in untried if scope.function in source.scope(f).callees]
    if callers:
        yield f"The way that {listed(callers[:3], len(callers))} would call it was not checked."


def _with_a_way_on(scope: Scope, finding: Finding, right_helpers: Sequence[str]) -> Finding:
    if right_helpers:
        helper = right_helpers[0]
        reason = (
            f"It calls {helper}, which is right, but it could not be checked itself. "
            f"{finding.reason} To check {helper} alone, add --function {helper}."
        )
        return finding._replace(reason=reason)
    if is_template(scope):
        advice = "In this form, the search may use only a node's `children`, `is_leaf` and `value`."
        return finding._replace(reason=f"{finding.reason} {advice}")
    adapters = (f for f in scope.source.functions if is_adapter(f) and f != scope.function)
    if any(scope.function in scope.source.scope(adapter).callees for adapter in adapters):
        return finding  # it is connected already
    if finding.family == row.FAMILY:  # which cannot search the template's trees
        return finding._replace(adapter=supplying_lines(scope, finding.unknown_parameters))
    return finding._replace(adapter=adapter_lines(scope))


def _unloaded(crash: Crash, candidate: Candidate) -> str:
    if crash.kind != "SyntaxError":
        return f"It could not be loaded. {crash.interruption or crash.sentence}"
    return crash.at_its_line(
        f"there is a syntax error: {crash.words}. Mend it; or if it needs a later Python than "
        f"{candidate.version}, add --python."
    )


def _not_tried(source: Source, tried: Sequence[Function]) -> Iterator[Finding]:
    for name, outer in selection.nested_searches(source, tried):
        yield _nested(name, outer)
    if len(tried) == 1 and is_template(source.scope(tried[0])):
        missing = MINIMAX if tried[0].name == ALPHABETA else ALPHABETA
        yield Finding(missing, Verdict.UNWRITTEN, "It is missing.")


def _finding(
    candidate: Candidate, scope: Scope, callers: Mapping[Function, Finding], demands: Demands
) -> Finding:
    title = scope.function.title
    if is_stub(scope.function):
        return Finding(title, Verdict.UNWRITTEN, "It is not written yet.")
    checked = [each for each in callers.values() if each.verdict in JUDGED]
    right = [each for each in checked if each.verdict is Verdict.RIGHT]
    covered = checked and Finding(
        title, Verdict.COVERED, f"checked as a part of {checked[0].function}"
    )
    # A right move on a board settles its helpers, unless they hold searches it may not have used.
    is_settled = any(each.family == tictactoe.FAMILY for each in right)
    is_settled = is_settled and not (scope.is_named and _reach_two_kinds(scope.source, callers))
    # An agent's helpers count depth in ways of their own.
    is_settled |= any(each.family == berkeley.FAMILY for each in checked)
    is_a_helper = selection.names_a_half(scope.function.name) or not (
        scope.is_named or scope.is_recursive
    )
    if covered and (is_settled or is_a_helper):
        return covered
    finding = _with_caveats(
        scope, _tried(candidate, scope, demands, checked[0].verdict if checked else None)
    )
    mistakes = [each.fault.mistake for each in checked if each.fault]
    fault = finding.fault
    if covered and fault and mistakes and (fault.board or fault.mistake in mistakes):
        return covered._replace(remarks=("It goes wrong by itself too, so look here first.",))
    if finding.verdict is not Verdict.UNCHECKED:
        return finding
    if covered:
        return covered
    is_optional = not (
        demands.functions or selection.is_search(scope) or selection.weighs_moves(scope)
    )
    return finding._replace(verdict=Verdict.SKIPPED) if is_optional else finding


def _reach_two_kinds(source: Source, callers: Iterable[Function]) -> bool:
    """Return whether these functions call searches of different kinds, as a menu might."""
    reached = (source.scope(f) for caller in callers for f in source.scope(caller).reach)
    return len({selection.kinds_of(scope)[0] for scope in reached if scope.is_named}) > 1


def _with_caveats(scope: Scope, finding: Finding) -> Finding:
    remarks, function = [*finding.remarks], scope.function
    if scope.source.is_defined_twice(function):
        remarks.append(
            f"It is defined more than once: this is the one at line {function.definition.lineno}."
        )
    if scope.source.is_imported(function):
        remarks.append("It is defined in a module that the file imports.")
    if scope.source.is_python_2:
        remarks.append("It is Python 2, and was run as Python 3.")
        if finding.fault and any(isinstance(node, ast.Div) for node in scope.nodes):
            reason = "It went wrong, but `/` means something else in Python 3. Convert it."
            finding = finding._replace(verdict=Verdict.UNCHECKED, reason=reason, fault=None)
    return finding._replace(remarks=tuple(remarks))


def _tried(candidate: Candidate, scope: Scope, demands: Demands, caller: Verdict | None) -> Finding:
    """A game that is not quite tic-tac-toe as we know it may still be played on a tree."""
    on_boards = None
    if tictactoe.is_likely(scope):
        trial = BoardTrial(candidate, scope, demands.standards[ALPHABETA])
        if (on_boards := trial.finding()).verdict in JUDGED or trial.is_recognised:
            return on_boards
    if not (fit := best_fit(Budget.to_fit(candidate), scope)):
        reason = "None of its parameters seems to take a tree or a board."
        title = scope.function.title
        return on_boards or Finding(title, Verdict.UNCHECKED, reason, is_of_unknown_form=True)
    standard = demands.standards[fit.way.algorithm]
    on_trees = TreeTrial(candidate, scope, fit, standard, caller).finding()
    return (
        on_trees
        if on_trees.verdict in JUDGED or not on_boards or not tictactoe.has_marks(scope)
        else on_boards
    )
