"""Which searches a class had to write, and what each student's findings earn."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.codecheck.findings import Criterion, Finding, SearchKind, Verdict
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

FunctionMarks = Mapping[str, Fraction | None]  # each name that --function gives, with any marks
FindingsByFile = Sequence[Sequence[Finding]]  # the findings on each of one student's programs


class _Credit(NamedTuple):
    """The share of its marks that a search earns, and why that is not all of them."""

    share: Fraction
    reason: str = ""


RUBRIC_TEXT = (
    "A search earns 20% of its marks if it runs and searches, 50% if its values and moves are "
    "right too, and 100% if it also prunes correctly and follows its course's rules."
)
_CREDIT_BY_FIRST_FAILURE = {
    Criterion.RUNS: _Credit(Fraction(0), "it crashes, or does not search"),
    Criterion.ANSWERS: _Credit(Fraction(1, 5), "it runs, but a value or a move is wrong"),
    Criterion.PRUNING: _Credit(
        Fraction(1, 2), "its answers are right, but it visits the wrong nodes"
    ),
    Criterion.COURSE_RULES: _Credit(
        Fraction(1, 2), "its answers are right, but it breaks a course rule"
    ),
    None: _Credit(Fraction(1)),
}
_CREDIT_IF_MISSING = _Credit(Fraction(0), "it is missing or unwritten")
_DEFAULT_TOTAL = 100
_MARKS_PATTERN = re.compile(r"[0-9]{1,4}(\.[0-9]{1,2})?")


def parse_function_marks(arguments: Sequence[str]) -> FunctionMarks:
    """Read the values of --function NAME[=MARKS]. Raises TutorError for a bad one."""
    function_marks: dict[str, Fraction | None] = {}
    for argument in arguments:
        name, equals_sign, text = (part.strip() for part in argument.partition("="))
        marks = Fraction(text) if _MARKS_PATTERN.fullmatch(text) else None
        if not name or (equals_sign and not marks):
            raise TutorError(
                "--function takes a name, or a name and its marks, such as alphabeta=6 or "
                f"minimax=2.5, not {quoted(argument)}."
            )
        if function_marks.setdefault(name, marks) != marks:
            raise TutorError(f"--function gives {quoted(name)} twice, with different marks.")
    return function_marks


def _round_down(marks: Fraction) -> float:
    """Return the marks to two decimal places, as an int if they are whole."""
    hundredths = math.floor(marks * 100)
    return hundredths // 100 if hundredths % 100 == 0 else hundredths / 100


def _all_findings(files: FindingsByFile) -> list[Finding]:
    return [finding for file in files for finding in file]


def _attempts(findings: Sequence[Finding]) -> list[Finding]:
    """Return the findings without those on stubs, and on helpers that their callers cover."""
    left_out = (Verdict.UNWRITTEN, Verdict.COVERED)
    return [finding for finding in findings if finding.verdict not in left_out]


def _any_conclusive(findings: Sequence[Finding]) -> bool:
    return any(finding.verdict.is_conclusive for finding in findings)


class RequiredSearch(NamedTuple):
    """A search that earns marks: a function that --function names, or else any of one kind."""

    title: str
    marks: Fraction
    kind: SearchKind | None = None

    def attempts_in(self, findings: Sequence[Finding]) -> list[Finding]:
        """Return the findings on the functions that count as this search."""
        attempts = _attempts(findings)
        if self.kind is None:
            return [finding for finding in attempts if self.title in finding.requested_names]
        of_this_kind = [finding for finding in attempts if finding.kind is self.kind]
        if _any_conclusive(of_this_kind):
            return of_this_kind
        return of_this_kind + [finding for finding in attempts if finding.second_kind is self.kind]

    def is_missing_from(self, findings: Sequence[Finding]) -> bool:
        """Return whether the student did not write this search, even as another's helper."""
        covered = {finding.kind for finding in findings if finding.verdict is Verdict.COVERED}
        return not self.attempts_in(findings) and self.kind not in covered

    def first_failure(self, findings: Sequence[Finding]) -> Criterion | None:
        """Return the first criterion that any of the search's functions fails, or None.

        A search may be several functions, such as one that scores and one that moves.
        """
        failures = {finding.failed_criterion for finding in self.attempts_in(findings)}
        if self.kind is SearchKind.MINIMAX:
            plain_failures = {f.failed_criterion for f in findings if f.kind is SearchKind.MINIMAX}
            if Criterion.PRUNING not in plain_failures:
                failures.discard(Criterion.PRUNING)  # it tried to prune, which was not asked
        return next((criterion for criterion in Criterion if criterion in failures), None)

    def first_failure_in_each(self, files: FindingsByFile) -> set[Criterion | None]:
        """Return the first failure in each file where the search has a verdict; None for a pass."""
        judged_files = (file for file in files if _any_conclusive(self.attempts_in(file)))
        return {self.first_failure(file) for file in judged_files}


class Grade(NamedTuple):
    """One student's score."""

    score: float | None  # None where a person must decide
    remarks: tuple[str, ...] = ()  # why it is not full marks
    lacks_a_search: bool = False


def _no_score(reason: str) -> Grade:
    return Grade(None, (f"No score, since {reason}.",))


class MarkingScheme(NamedTuple):
    """The searches that a class had to write, with the marks for each."""

    required: Sequence[RequiredSearch]
    out_of: float
    explanation: str  # for the teacher's summary

    def grade(self, files: FindingsByFile) -> Grade:
        """Return the grade that one student's programs earn together."""
        findings = _all_findings(files)
        if not self.required or any(finding.verdict is Verdict.UNCHECKED for finding in findings):
            return Grade(None)
        total = Fraction(0)
        remarks = []
        lacks_a_search = False
        for search in self.required:
            failures = search.first_failure_in_each(files)
            if search.is_missing_from(findings):
                credit = _CREDIT_IF_MISSING
                lacks_a_search = True
            elif not failures:
                return _no_score(f"{search.title} could not be checked by itself")
            elif len(failures) > 1:
                return _no_score(f"two files would earn different marks for {search.title}")
            else:
                credit = _CREDIT_BY_FIRST_FAILURE[failures.pop()]
            earned = credit.share * search.marks
            total += earned
            if credit.reason:
                marks = f"{_round_down(earned)} of {_round_down(search.marks)}"
                remarks.append(f"{search.title} earns {marks}: {credit.reason}.")
        for finding in findings:
            if finding.fault and not self._costs_marks(finding, findings):
                remarks.append(
                    f"The fault in {finding.function} costs no marks: that part is not required."
                )
        return Grade(_round_down(total), tuple(remarks), lacks_a_search)

    def _costs_marks(self, faulty: Finding, findings: Sequence[Finding]) -> bool:
        """Return whether a faulty function is part of a required search that loses marks."""
        return any(
            faulty in search.attempts_in(findings) and search.first_failure(findings)
            for search in self.required
        )


def choose_scheme(
    students: Collection[FindingsByFile], function_marks: FunctionMarks
) -> MarkingScheme:
    """Return the scheme that --function lays down, or else the one that the class's work shows."""
    by_student = [_all_findings(files) for files in students]
    if function_marks:
        return _scheme_from_names(by_student, function_marks)
    return _scheme_from_class_work(by_student)


def _defines_a_function(findings: Sequence[Finding]) -> bool:
    return any(finding.is_defined for finding in findings)


def _scheme_from_names(
    by_student: Sequence[Sequence[Finding]], function_marks: FunctionMarks
) -> MarkingScheme:
    """Require each named function. If nobody has any of them, a name must be wrong: score none."""
    if any(function_marks.values()):
        default_marks = Fraction(1)
    else:
        default_marks = Fraction(_DEFAULT_TOTAL, len(function_marks))
    required = [
        RequiredSearch(name, marks or default_marks) for name, marks in function_marks.items()
    ]
    out_of = _round_down(sum((search.marks for search in required), Fraction(0)))
    if not any(map(_defines_a_function, by_student)):
        names = listed([*function_marks], joiner="or")
        return MarkingScheme([], out_of, f"No program has {names}, so none has a score.")
    descriptions = []
    for search in required:
        count = sum(bool(search.attempts_in(findings)) for findings in by_student)
        descriptions.append(f"{search.title} ({_round_down(search.marks)} marks; {count} wrote it)")
    return MarkingScheme(required, out_of, f"Required: {listed(descriptions)}.")


def _scheme_from_class_work(by_student: Sequence[Sequence[Finding]]) -> MarkingScheme:
    """Require each kind of search that half of the class wrote, or else the commonest kind.

    A student in whose files no function could be found is not counted either way.
    """
    counted_students = [*filter(_defines_a_function, by_student)]
    class_size = len(counted_students)
    writer_counts: Counter[SearchKind | None] = Counter()
    for findings in counted_students:
        writer_counts.update({finding.kind for finding in _attempts(findings)})
    written = [kind for kind in SearchKind if writer_counts[kind]]
    if not written:
        explanation = "No search has been written in any program, so none has a score."
        return MarkingScheme([], _DEFAULT_TOTAL, explanation)
    required_kinds = [kind for kind in written if 2 * writer_counts[kind] >= class_size]
    if not required_kinds:
        required_kinds = [max(written, key=lambda kind: writer_counts[kind])]

    def describe(kinds: Sequence[SearchKind]) -> str:
        return listed(
            [f"{kind.value} ({writer_counts[kind]} of {class_size} wrote it)" for kind in kinds]
        )

    heading = "Required, for equal marks" if len(required_kinds) > 1 else "Required"
    explanation = f"{heading}: {describe(required_kinds)}."
    if optional_kinds := [kind for kind in written if kind not in required_kinds]:
        explanation += f" Not required: {describe(optional_kinds)}."
    explanation += " To choose the searches yourself, add --function NAME=MARKS for each."
    marks = Fraction(_DEFAULT_TOTAL, len(required_kinds))
    required = [RequiredSearch(kind.value, marks, kind) for kind in required_kinds]
    return MarkingScheme(required, _DEFAULT_TOTAL, explanation)
