"""What `check` writes about a class: its CSV, JSON, summary and each student's feedback."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tutor.classroom.gradebooks.csv_text import guarded_table
from tutor.classroom.gradebooks.gradebook import Scores
from tutor.classroom.programs.batch import Result
from tutor.classroom.programs.program_report import (
    command,
    outcome,
    report,
    report_data,
    score_lines,
    wrapped,
)
from tutor.classroom.programs.rubric import RUBRIC, Scheme
from tutor.codecheck.findings import Verdict
from tutor.render.terminal.glyphs import UNICODE
from tutor.system.text import counted, listed

SUMMARY_FILE = "summary.txt"
_COLUMNS = ("id", "file", "verdict", "mistake", "score", "out_of", "detail", "command", "remarks")


def _detail(result: Result) -> str:
    parts = []
    for finding in result.findings:
        if finding.verdict is not Verdict.COVERED and not finding.is_absent:
            if finding.function:
                parts.append(f"{finding.function}: {outcome(finding)}.")
            parts.append(finding.fault.message if finding.fault else finding.reason)
    return " ".join(filter(None, parts))


def _remarks(result: Result) -> str:
    own = [f"{f.function}: {remark}" for f in result.findings for remark in f.remarks]
    return " ".join([*result.grade.remarks, *own, *result.entry.remarks])


def table(results: Sequence[Result], scheme: Scheme, is_for_a_file: bool) -> str:
    rows: list[Sequence[object]] = [_COLUMNS]
    for result in results:
        commands = (command(finding.fault) for finding in result.findings if finding.fault)
        score = result.grade.score
        rows.append(
            [
                result.entry.student,
                result.entry.shown,
                result.verdict.value,
                " / ".join(result.mistakes),
                "" if score is None else score,
                scheme.out_of,
                _detail(result),
                next(commands, ""),
                _remarks(result),
            ]
        )
    return guarded_table(rows, is_for_a_file)


def data(results: Sequence[Result], scheme: Scheme) -> dict[str, Any]:
    programs = [
        {"id": result.entry.student, "file": result.entry.shown, **report_data(result, scheme)}
        for result in results
    ]
    return {"ok": all(program["ok"] for program in programs), "programs": programs}


def scores(results: Sequence[Result], scheme: Scheme) -> Scores:
    by_student = {result.entry.student: result.grade.score for result in results}
    return Scores(by_student, scheme.out_of, "", "no program")


def summary(results: Sequence[Result], scheme: Scheme) -> str:
    counts = Counter(result.verdict for result in results)
    lines = [
        f"{counted(len(results), 'program')}: {counts[Verdict.RIGHT]} right, "
        f"{counts[Verdict.FAULT]} with a fault, {counts[Verdict.UNCHECKED]} could not be checked."
    ]
    mistakes = Counter(name for result in results for name in result.mistakes)
    lines += [f"{count:5}  {name}" for name, count in mistakes.most_common()]
    lines += wrapped(scheme.explanation) + wrapped(RUBRIC)
    grades = {result.entry.student: result.grade for result in results}
    if lacking := [student for student, grade in grades.items() if grade.lacks_a_search]:
        lines += wrapped(f"A required search is missing or unwritten: {listed(lacking)}.")
    if unscored := [student for student, grade in grades.items() if grade.score is None]:
        lines += wrapped(f"No score, so mark these yourself: {listed(unscored)}.")
    return "\n".join(lines)


def feedback_names(students: Iterable[str]) -> dict[str, str]:
    """Return a safe file name for each student. No two are alike, even if case is ignored."""
    names: dict[str, str] = {}
    taken = {SUMMARY_FILE}
    for student in dict.fromkeys(students):
        stem = re.sub(r"^[. ]|[^\w .,'@+-]", "_", student)[:60] or "_"
        name, copies = f"{stem}.txt", 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem} ({copies}).txt"
        taken.add(name.casefold())
        names[student] = name
    return names


def feedback(
    results: Sequence[Result], scheme: Scheme, names: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Yield the file name, from `names`, and the text of each student's report."""
    by_student: dict[str, list[Result]] = {}
    for result in results:
        by_student.setdefault(result.entry.student, []).append(result)
    for student, own in by_student.items():
        parts = ["\n".join(wrapped(student) + score_lines(own[0].grade, scheme))]
        for result in own:
            parts.append("\n".join(wrapped(f"== {result.entry.shown}")))
            parts.append(report(result, UNICODE, offers_show=False))
        yield names[student], "\n\n".join(parts) + "\n"
