"""Which searches a class had to write, and what each student's findings earn."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.codecheck.findings import JUDGED, Criterion, Finding, SearchKind, Verdict
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

RUBRIC = (
    "A search earns 20% of its marks if it runs and searches, 50% if its values and moves are "
    "right too, and 100% if it also prunes rightly and keeps its course's rules."
)
# What a search earns, and why, by the first criterion that it fails.
_SHARES = {
    Criterion.RUNS: (Fraction(0), "it crashes, or does not search"),
    Criterion.ANSWERS: (Fraction(1, 5), "it runs, but a value or a move is wrong"),
    Criterion.PRUNING: (Fraction(1, 2), "its answers are right, but not the nodes that it visits"),
    Criterion.COURSE_RULES: (Fraction(1, 2), "its answers are right, but it breaks a course rule"),
    None: (Fraction(1), ""),
}
_USUAL_TOTAL = 100
_WITHOUT_CODE = (Verdict.UNWRITTEN, Verdict.COVERED)

Functions = Mapping[str, Fraction | None]  # each name that --function gives, with any marks
Files = Sequence[Sequence[Finding]]  # the findings on each of one student's programs


def parse_functions(arguments: Sequence[str]) -> Functions:
    """Read the values of --function NAME[=MARKS]. Raises TutorError for a bad one."""
    functions: dict[str, Fraction | None] = {}
    for argument in arguments:
        name, sign, marks = (part.strip() for part in argument.partition("="))
        is_a_number = re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,2})?", marks) and Fraction(marks) > 0
        if not name or (sign and not is_a_number):
            raise TutorError(
                "--function takes a name, or a name and its marks, such as alphabeta=6 or "
                f"minimax=2.5, not {quoted(argument)}."
            )
        value = Fraction(marks) if sign else None
        if functions.setdefault(name, value) != value:
            raise TutorError(f"--function gives {quoted(name)} twice, with different marks.")
    return functions


def rounded_down(marks: Fraction) -> float:
    """Return the marks to two decimal places, as an int if they are whole."""
    hundredths = math.floor(marks * 100)
    return hundredths // 100 if hundredths % 100 == 0 else hundredths / 100


class Requirement(NamedTuple):
    """A search that earns marks: a function that is named, or else any of one kind."""

    title: str
    marks: Fraction
    kind: SearchKind | None = None

    def met_by(self, findings: Sequence[Finding]) -> list[Finding]:
        written = [finding for finding in findings if finding.verdict not in _WITHOUT_CODE]
        if self.kind is None:
            return [finding for finding in written if self.title in finding.asked_for_as]
        exact = [finding for finding in written if finding.kind is self.kind]
        if any(finding.verdict in JUDGED for finding in exact):
            return exact
        return exact + [finding for finding in written if finding.second_kind is self.kind]

    def first_failure(self, findings: Sequence[Finding]) -> Criterion | None:
        """A search may be several functions, such as one that scores and one that moves."""
        failures = {finding.failed for finding in self.met_by(findings)}
        if self.kind is SearchKind.MINIMAX:
            plain = [finding for finding in findings if finding.kind is self.kind]
            if Criterion.PRUNING not in {finding.failed for finding in plain}:
                failures.discard(Criterion.PRUNING)  # it tried to prune, which was not asked
        return next((criterion for criterion in Criterion if criterion in failures), None)


class Grade(NamedTuple):
    score: float | None  # None where a person must decide
    remarks: tuple[str, ...] = ()  # why it is not full marks
    lacks_a_search: bool = False


class Scheme(NamedTuple):
    """How a class is marked."""

    requirements: Sequence[Requirement]
    out_of: float
    explanation: str

    def grade(self, files: Files) -> Grade:
        findings = [finding for file in files for finding in file]
        if not self.requirements or any(f.verdict is Verdict.UNCHECKED for f in findings):
            return Grade(None)
        total, remarks, lacks_a_search = Fraction(0), [], False
        for required in self.requirements:
            judged = [f for f in files if any(m.verdict in JUDGED for m in required.met_by(f))]
            failures = {required.first_failure(file) for file in judged}
            covered = {f.kind for f in findings if f.verdict is Verdict.COVERED}
            if not required.met_by(findings) and required.kind not in covered:
                share, why, lacks_a_search = Fraction(0), "it is missing or unwritten", True
            elif not failures:
                return Grade(
                    None, (f"No score, since {required.title} could not be called alone.",)
                )
            elif len(failures) > 1:
                return Grade(None, (f"No score, since two files differ in {required.title}.",))
            else:
                share, why = _SHARES[failures.pop()]
            total += share * required.marks
            if why:
                earned, most = rounded_down(share * required.marks), rounded_down(required.marks)
                remarks.append(f"{required.title} earns {earned} of {most}: {why}.")
        for finding in findings:
            if finding.fault and not self._is_marked_down(finding, findings):
                remarks.append(f"The fault in {finding.function} is in nothing that is required.")
        return Grade(rounded_down(total), tuple(remarks), lacks_a_search)

    def _is_marked_down(self, finding: Finding, findings: Sequence[Finding]) -> bool:
        return any(
            finding in required.met_by(findings) and required.first_failure(findings)
            for required in self.requirements
        )


def scheme_for(students: Collection[Files], functions: Functions) -> Scheme:
    """Return the scheme that --function lays down, or else the one that the class's work shows."""
    classwork = [[finding for file in files for finding in file] for files in students]
    return _named_scheme(classwork, functions) if functions else _usual_scheme(classwork)


def _named_scheme(classwork: Files, functions: Functions) -> Scheme:
    has_marks = any(functions.values())
    usual = Fraction(1) if has_marks else Fraction(_USUAL_TOTAL, len(functions))
    requirements = [Requirement(name, marks or usual) for name, marks in functions.items()]
    out_of = rounded_down(sum((required.marks for required in requirements), Fraction(0)))
    if not any(finding.kind for findings in classwork for finding in findings):
        explanation = f"No program has {listed([*functions], joiner='or')}, so none has a score."
        return Scheme([], out_of, explanation)
    parts = []
    for required in requirements:
        count = sum(bool(required.met_by(findings)) for findings in classwork)
        parts.append(f"{required.title} ({rounded_down(required.marks)} marks; {count} wrote it)")
    return Scheme(requirements, out_of, f"Required: {listed(parts)}.")


def _usual_scheme(classwork: Files) -> Scheme:
    """Require each kind that half of the class wrote; or the commonest, if there is none.

    A student in whose files no function could be found is not counted either way.
    """
    known = [findings for findings in classwork if any(finding.kind for finding in findings)]
    counts = Counter(
        kind
        for findings in known
        for kind in {finding.kind for finding in findings if finding.verdict not in _WITHOUT_CODE}
    )
    written = [kind for kind in SearchKind if counts[kind]]
    if not written:
        return Scheme([], _USUAL_TOTAL, "No written search was found, so none is required.")
    kinds = [kind for kind in written if 2 * counts[kind] >= len(known)]
    kinds = kinds or [max(written, key=counts.__getitem__)]

    def with_counts(chosen: Sequence[SearchKind]) -> str:
        return listed(
            [f"{kind.value} ({counts[kind]} of {len(known)} wrote it)" for kind in chosen]
        )

    marks = Fraction(_USUAL_TOTAL, len(kinds))
    explanation = f"Required{', for equal marks' if kinds[1:] else ''}: {with_counts(kinds)}."
    if others := [kind for kind in written if kind not in kinds]:
        explanation += f" Not required: {with_counts(others)}."
    explanation += " To choose for yourself, add --function NAME=MARKS for each."
    return Scheme([Requirement(k.value, marks, k) for k in kinds], _USUAL_TOTAL, explanation)
