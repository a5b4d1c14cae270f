"""Checking one program: every search that is in it, each in the way that it wants to be called."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tutor.codecheck import selection
from tutor.codecheck.boards.trial import BoardTrial
from tutor.codecheck.budget import Budget
from tutor.codecheck.candidate import Candidate, Program
from tutor.codecheck.crashes import TEMPLATE, Crash
from tutor.codecheck.families import berkeley, tictactoe
from tutor.codecheck.families.givens import ALPHABETA, MINIMAX, algorithm_of
from tutor.codecheck.families.node_forms import is_stub
from tutor.codecheck.families.nodes import is_template
from tutor.codecheck.findings import Finding, Verdict
from tutor.codecheck.judge import Standard
from tutor.codecheck.protocol import Checkable
from tutor.codecheck.source import Function, Scope, Source
from tutor.codecheck.tree_fitting import best_fit
from tutor.codecheck.tree_trial import TreeTrial
from tutor.codecheck.vocabulary import parameter_roles
from tutor.search import catalogue
from tutor.search.settings import Settings
from tutor.system.errors import TutorError

_CHECKED = (Verdict.RIGHT, Verdict.FAULT)
NO_SEARCH = f"No search was found in it. Name one with --function. {TEMPLATE}"


class Demands(NamedTuple):
    """What the command line asks of every program."""

    standards: Mapping[str, Standard]  # by algorithm
    functions: Sequence[str] = ()
    algorithm: str | None = None

    @staticmethod
    def of(options: Mapping[str, Any]) -> "Demands":
        if (wanted := options.get("algorithm")) not in (None, MINIMAX, ALPHABETA, "negamax"):
            raise TutorError(f"check has no tests for {wanted}.")
        rule, style = (bool(options.get("convention") or options.get(k)) for k in ("prune", "fail"))
        standards = {
            name: Standard(
                algorithm.checker(),
                Settings().overridden({**options, "algorithm": name}),
                *(rule, style, bool(options.get("order"))),
            )
            for name in catalogue.ALGORITHMS
            if isinstance(algorithm := catalogue.algorithm(name), Checkable)
        }
        return Demands(standards, options.get("functions") or (), wanted)

    def wants(self, scope: Scope) -> bool:
        if self.algorithm == "negamax":
            return scope.negates
        is_named_so = scope.function.name == self.algorithm
        return is_named_so or self.algorithm in (None, algorithm_of(scope, parameter_roles(scope)))


def check(program: Program, demands: Demands) -> list[Finding]:
    """In the order of the source."""
    with Candidate(program) as candidate:
        loaded = candidate.load()
        if crash := Crash.of(loaded):
            return [Finding(None, Verdict.UNCHECKED, _unloaded(crash, candidate), line=crash.line)]
        source = Source(loaded)
        try:
            named = selection.named(source, demands.functions)
        except TutorError as error:
            return [Finding(None, Verdict.UNCHECKED, str(error))]
        searches = [] if named else selection.searches_in(source)
        functions = named or [each for each in searches if demands.wants(source.scope(each))]
        found: dict[Function, Finding] = {}
        for function in functions:
            callers = [found[f] for f in found if function in source.scope(f).reach and not named]
            finding = _finding(candidate, source.scope(function), callers, demands)
            found[function] = finding._replace(line=function.definition.lineno)
    findings = sorted(found.values(), key=lambda each: each.line or 0)
    if not (named or demands.algorithm):
        findings += _not_tried(source, functions)
    if searches and not findings:
        reason = f"None of its searches is {demands.algorithm}. Leave out --algorithm."
        return [Finding(None, Verdict.UNCHECKED, reason)]
    return findings or [Finding(None, Verdict.UNCHECKED, NO_SEARCH)]


def _unloaded(crash: Crash, candidate: Candidate) -> str:
    if crash.kind != "SyntaxError":
        return crash.at_its_line(f"loading it failed ({crash.kind}). Check what it imports.")
    return crash.at_its_line(
        f"there is a syntax error: {crash.words}. Mend it; or if it needs a later Python than "
        f"{candidate.version}, add --python."
    )


def _not_tried(source: Source, tried: Sequence[Function]) -> Iterator[Finding]:
    for name, outer in selection.nested_searches(source, tried):
        reason = f"It is defined inside {outer.title}. Move it to the top level."
        yield Finding(name, Verdict.UNCHECKED, reason, line=outer.definition.lineno)
    if len(tried) == 1 and is_template(source.scope(tried[0])):
        missing = MINIMAX if tried[0].name == ALPHABETA else ALPHABETA
        yield Finding(missing, Verdict.UNWRITTEN, "It is missing.")


def _finding(
    candidate: Candidate, scope: Scope, callers: Sequence[Finding], demands: Demands
) -> Finding:
    title = scope.function.title
    if is_stub(scope.function):
        return Finding(title, Verdict.UNWRITTEN, "It is not written yet.")
    checked = [each for each in callers if each.verdict in _CHECKED]
    right = [each for each in checked if each.verdict is Verdict.RIGHT]
    covered = checked and Finding(
        title, Verdict.COVERED, f"checked as a part of {checked[0].function}"
    )
    # On a board only the move matters, and an agent's helpers count depth in ways of their own.
    is_settled = any(each.family == tictactoe.FAMILY for each in right)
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


def _with_caveats(scope: Scope, finding: Finding) -> Finding:
    remarks, function = [*finding.remarks], scope.function
    if scope.source.is_defined_twice(function):
        remarks.append(
            f"It is defined more than once: this is the one at line {function.definition.lineno}."
        )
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
        if (on_boards := trial.finding()).verdict in _CHECKED or trial.is_recognised:
            return on_boards
    if not (fit := best_fit(Budget.to_fit(candidate), scope)):
        reason = f"None of its parameters seems to take a tree or a board. {TEMPLATE}"
        return on_boards or Finding(scope.function.title, Verdict.UNCHECKED, reason)
    standard = demands.standards[fit.way.algorithm]
    on_trees = TreeTrial(candidate, scope, fit, standard, caller).finding()
    return (
        on_trees
        if on_trees.verdict in _CHECKED or not on_boards or not tictactoe.has_marks(scope)
        else on_boards
    )
