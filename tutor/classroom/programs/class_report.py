"""What `check` writes about a class: its CSV, JSON, summary and each student's feedback."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tutor.classroom.gradebooks.csv_text import escaped_table
from tutor.classroom.gradebooks.gradebook import Scores
from tutor.classroom.programs.batch import ProgramResult
from tutor.classroom.programs.program_report import (
    describe_verdict,
    report_json,
    report_text,
    score_lines,
    tutor_command,
    wrap_paragraph,
)
from tutor.classroom.programs.rubric import RUBRIC_TEXT, MarkingScheme
from tutor.codecheck.findings import Verdict
from tutor.render.terminal.glyphs import UNICODE
from tutor.system.text import counted, listed

SUMMARY_FILE = "summary.txt"
_COLUMNS = ("id", "file", "verdict", "mistake", "score", "out_of", "detail", "command", "remarks")


def _detail_cell(result: ProgramResult) -> str:
    """Return each function's verdict, followed by its fault or the reason that it has none."""
    sentences = []
    for finding in result.findings:
        if finding.verdict is Verdict.COVERED or finding.is_omitted_template_function:
            continue
        if finding.function:
            sentences.append(f"{finding.function}: {describe_verdict(finding)}.")
        sentences.append(finding.fault.message if finding.fault else finding.reason)
    return " ".join(filter(None, sentences))


def _remarks_cell(result: ProgramResult) -> str:
    """Return the remarks on the score, on each function and on the file."""
    on_functions = [
        f"{finding.function}: {remark}" for finding in result.findings for remark in finding.remarks
    ]
    return " ".join([*result.grade.remarks, *on_functions, *result.submitted.remarks])


def csv_table(results: Sequence[ProgramResult], scheme: MarkingScheme, is_for_a_file: bool) -> str:
    """Return the results as CSV, with a row for each program."""
    rows: list[Sequence[object]] = [_COLUMNS]
    for result in results:
        commands = (tutor_command(finding.fault) for finding in result.findings if finding.fault)
        score = result.grade.score
        rows.append(
            [
                result.submitted.student,
                result.submitted.display_path,
                result.verdict.value,
                " / ".join(result.mistake_names),
                "" if score is None else score,
                scheme.out_of,
                _detail_cell(result),
                next(commands, ""),
                _remarks_cell(result),
            ]
        )
    return escaped_table(rows, is_for_a_file)


def class_json(results: Sequence[ProgramResult], scheme: MarkingScheme) -> dict[str, Any]:
    """Return the results as the data that --json prints."""
    programs = [
        {
            "id": result.submitted.student,
            "file": result.submitted.display_path,
            **report_json(result, scheme),
        }
        for result in results
    ]
    return {"ok": all(program["ok"] for program in programs), "programs": programs}


def gradebook_scores(results: Sequence[ProgramResult], scheme: MarkingScheme) -> Scores:
    """Return each student's score, to be written into a roster."""
    by_student = {result.submitted.student: result.grade.score for result in results}
    return Scores(by_student, scheme.out_of, "", "no program")


def summary_text(results: Sequence[ProgramResult], scheme: MarkingScheme) -> str:
    """Return the teacher's summary: verdicts, common mistakes, the scheme and whom to look at."""
    counts = Counter(result.verdict for result in results)
    lines = [
        f"{counted(len(results), 'program')}: {counts[Verdict.RIGHT]} right, "
        f"{counts[Verdict.FAULT]} with a fault, {counts[Verdict.UNCHECKED]} could not be checked."
    ]
    mistakes = Counter(name for result in results for name in result.mistake_names)
    lines += [f"{count:5}  {name}" for name, count in mistakes.most_common()]
    lines += wrap_paragraph(scheme.explanation) + wrap_paragraph(RUBRIC_TEXT)
    grades = {result.submitted.student: result.grade for result in results}
    if lacking := [student for student, grade in grades.items() if grade.lacks_a_search]:
        lines += wrap_paragraph(f"A required search is missing or unwritten: {listed(lacking)}.")
    if unscored := [student for student, grade in grades.items() if grade.score is None]:
        lines += wrap_paragraph(f"No score was given, so mark these yourself: {listed(unscored)}.")
    return "\n".join(lines)


def feedback_file_names(students: Iterable[str]) -> dict[str, str]:
    """Return a safe file name for each student. No two are alike, even if case is ignored."""
    file_names: dict[str, str] = {}
    taken = {SUMMARY_FILE}
    for student in dict.fromkeys(students):
        stem = re.sub(r"^[. ]|[^\w .,'@+-]", "_", student)[:60] or "_"
        name = f"{stem}.txt"
        copy_number = 1
        while name.casefold() in taken:
            copy_number += 1
            name = f"{stem} ({copy_number}).txt"
        taken.add(name.casefold())
        file_names[student] = name
    return file_names


def feedback_files(
    results: Sequence[ProgramResult], scheme: MarkingScheme, file_names: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Yield the file name and the text of each student's report."""
    by_student: dict[str, list[ProgramResult]] = {}
    for result in results:
        by_student.setdefault(result.submitted.student, []).append(result)
    for student, own_results in by_student.items():
        heading = wrap_paragraph(student) + score_lines(own_results[0].grade, scheme)
        sections = ["\n".join(heading)]
        for result in own_results:
            sections.append("\n".join(wrap_paragraph(f"== {result.submitted.display_path}")))
            sections.append(report_text(result, UNICODE, suggests_show=False))
        yield file_names[student], "\n\n".join(sections) + "\n"
