"""Trying a learner's functions on many trees, and reporting the smallest that goes wrong."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tutor.codecheck.candidate import Candidate, Run
from tutor.codecheck.cases import Case, cases, narrow_cases, smaller
from tutor.codecheck.judge import Divergence, Standard, divergence, is_right
from tutor.codecheck.protocol import Checkable, Checker, LikelyMistake
from tutor.model.values import show
from tutor.search import catalogue
from tutor.search.frame import Frame
from tutor.search.run import record, solve
from tutor.search.settings import Settings
from tutor.system.environment import command_line
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import checkpoint
from tutor.system.text import printable
from tutor.system.text_files import read_file

_MOST_BYTES = 1 << 20
TEMPLATE = '''"""Write either function, or both. Then run: minimax-tutor check THIS_FILE.py

node.children   its children, from left to right
node.is_leaf    whether the game is over there
node.value      a leaf's value, or an inner node's static evaluation; always from MAX's side

depth is how many more plies may be searched. Each function returns the node's value.
"""


def minimax(node, depth, maximizing):
    raise NotImplementedError


def alphabeta(node, depth, alpha, beta, maximizing):
    raise NotImplementedError
'''


class Fault(NamedTuple):
    message: str
    line: int | None = None  # in the learner's file
    case: Case | None = None
    settings: Settings = Settings()
    command: str | None = None
    suspect: LikelyMistake | None = None


class Finding(NamedTuple):
    function: str | None  # None where the file could not be loaded
    trees: int  # 0, with no fault: it is missing or not begun, and was not checked
    fault: Fault | None


def check(path: str, options: Mapping[str, Any]) -> list[Finding]:
    source = read_file(user_path(path), _MOST_BYTES)
    checkers = {
        name: algorithm.checker()
        for name in catalogue.ALGORITHMS
        if isinstance(algorithm := catalogue.algorithm(name), Checkable)
    }
    wanted = [options["algorithm"]] if options.get("algorithm") else list(checkers)
    if wanted[0] not in checkers:
        raise TutorError(f"check has no tests for {wanted[0]}.")
    with Candidate() as candidate:
        defined = candidate.load(path, source)
        if isinstance(defined, Run):
            return [Finding(None, 0, Fault(defined.error, defined.line))]
        names = [name for name in wanted if name in defined]
        if not names:
            raise TutorError(
                f"{printable(path)} defines no function called {' or '.join(wanted)}. "
                "`minimax-tutor check --template` prints a starter file."
            )
        findings: list[Finding] = []
        for name in names:
            if fault := _wrong_parameters(name, checkers[name], defined[name]):
                findings.append(Finding(name, 0, fault))
            elif _is_begun(candidate, name, checkers[name]):
                findings.append(_check(candidate, name, checkers[name], options))
            if candidate.is_spent and findings and findings[-1].fault:
                return findings
        unchecked = [name for name in wanted if name not in (each.function for each in findings)]
        findings = findings or [Finding(unchecked.pop(0), 0, Fault("It is not written yet."))]
        return findings + [Finding(name, 0, None) for name in unchecked]


def _is_begun(candidate: Candidate, name: str, checker: Checker) -> bool:
    lone_leaf = Case((1, ()), 0, True)
    return candidate.call(name, lone_leaf, checker.takes_window).kind != "NotImplementedError"


def _wrong_parameters(name: str, checker: Checker, given: list[str]) -> Fault | None:
    usual = ["node", "depth", *(["alpha", "beta"] if checker.takes_window else []), "maximizing"]
    if any(word in usual and usual.index(word) != at for at, word in enumerate(given)):
        return Fault(f"Its parameters must come in this order: {name}({', '.join(usual)}).")
    return None


def _check(
    candidate: Candidate, name: str, checker: Checker, options: Mapping[str, Any]
) -> Finding:
    settings = Settings().overridden({**options, "algorithm": name})
    demands = (bool(options.get("convention") or options.get(key)) for key in ("prune", "fail"))
    standard = Standard(checker, settings, *demands)
    failed, count = [], 0
    for case in cases():
        checkpoint()
        run, count = candidate.call(name, case, checker.takes_window), count + 1
        if not is_right(standard, case, run):
            failed.append((case, run))
        if run.error or (failed and candidate.is_spent):
            break
    if not failed:
        asks_style = checker.takes_window and standard.demands_style
        return Finding(name, count, _wrong_style(candidate, settings) if asks_style else None)
    case, run = _shrunk(candidate, standard, *(failed[-1] if failed[-1][1].error else failed[0]))
    suspect = None
    if not run.error:
        wrong_values = [each for each in failed if each[1].value != _value(each[0])]
        suspect = checker.likely_mistake(settings, failed, wrong_values)
    found = divergence(standard, case, run)
    fault = Fault(found.words, run.line, case, found.settings, _command(case, found), suspect)
    return Finding(name, count, fault)


def _value(case: Case) -> object:
    return solve(case.tree(), Settings(depth=case.limit)).result.value


def _shrunk(candidate: Candidate, standard: Standard, case: Case, run: Run) -> tuple[Case, Run]:
    options = smaller(case)
    while not candidate.is_spent and (simpler := next(options, None)):
        again = candidate.call(standard.settings.algorithm, simpler, standard.checker.takes_window)
        if again.kind == run.kind and not is_right(standard, simpler, again):
            case, run, options = simpler, again, smaller(simpler)
    return case, run


def _wrong_style(candidate: Candidate, settings: Settings) -> Fault | None:
    for case in narrow_cases():
        whole, run = case.embedded(settings.order), candidate.call(settings.algorithm, case, True)
        trace = record(whole.tree(), settings)
        step = Frame.last(trace).left(
            trace.tree.follow([1, 1] if settings.order == "left" else [0, 0])
        )
        if run.error or run.value != trace[step].v:
            alpha, beta = map(show, case.window)
            words = run.error or (
                f"Called on {case.text()} with α = {alpha} and β = {beta}, it returns "
                f"{run.value:g}; fail-{settings.fail} returns {show(trace[step].v)}."
            )
            return Fault(
                words, run.line, whole, settings, _command(whole, Divergence(settings, step, ""))
            )
    return None


def _command(case: Case, found: Divergence) -> str:
    settings, usual = found.settings._asdict(), Settings()._asdict()
    words = ["minimax-tutor", case.text(), *([] if case.maximizing else ["--root", "min"])]
    for key in settings:
        if settings[key] != usual[key]:
            words += [f"--{key}", str(settings[key])]
    return command_line([*words, "--step", str(found.step + 1)])
