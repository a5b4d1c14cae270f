"""Checking many programs, each in a process of its own, and grading their students."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tutor.classroom.programs.collection import SubmittedProgram
from tutor.classroom.programs.rubric import (
    FindingsByFile,
    FunctionMarks,
    Grade,
    MarkingScheme,
    choose_scheme,
)
from tutor.codecheck.check import CheckOptions, check_program
from tutor.codecheck.findings import Finding, Verdict, program_verdict
from tutor.codecheck.sandbox.process import Interpreter
from tutor.system.errors import TutorError
from tutor.system.jobs import Job, checkpoint

_MAX_CONCURRENT_CHECKS = 4  # the judging itself is done in this one process
_POLL_SECONDS = 0.02

_Checked = tuple[SubmittedProgram, list[Finding]]


class ProgramResult(NamedTuple):
    """The findings on one program, and its student's grade."""

    submitted: SubmittedProgram
    findings: list[Finding]
    grade: Grade  # for all of the student's programs together

    @property
    def verdict(self) -> Verdict:
        """The worst of its functions' verdicts. A required search that is missing is a fault."""
        return Verdict.FAULT if self.grade.lacks_a_search else program_verdict(self.findings)

    @property
    def mistake_names(self) -> list[str]:
        """The name of each known mistake that the program was found to have, without repeats."""
        faults = (finding.fault for finding in self.findings if finding.fault)
        return [*dict.fromkeys(fault.mistake.name for fault in faults if fault.mistake)]


def check_and_grade(
    programs: Sequence[SubmittedProgram],
    python: Interpreter,
    options: CheckOptions,
    function_marks: FunctionMarks,
) -> tuple[list[ProgramResult], MarkingScheme]:
    """Return each program's result, and the scheme by which the scores were given."""
    jobs = [Job(partial(_check_safely, program, python, options)) for program in programs]
    _run_jobs(jobs)
    by_student: dict[str, list[_Checked]] = defaultdict(list)
    for program, job in zip(programs, jobs, strict=True):
        by_student[program.student].append((program, job.result()))
    students = [_without_empty_files(checked) for checked in by_student.values()]
    class_findings = [[findings for _, findings in checked] for checked in students]
    scheme = choose_scheme(class_findings, function_marks)
    results = []
    for checked, files in zip(students, class_findings, strict=True):
        grade = scheme.grade(files)
        for program, findings in checked:
            results.append(ProgramResult(program, _drop_if_found_elsewhere(findings, files), grade))
    return results, scheme


def _without_empty_files(checked: list[_Checked]) -> list[_Checked]:
    """Leave out a student's files with nothing to check, such as tests, unless none is left."""
    with_code = [(program, findings) for program, findings in checked if _has_code(findings)]
    return with_code or checked


def _has_code(findings: Sequence[Finding]) -> bool:
    return not all(
        finding.verdict is Verdict.UNWRITTEN or finding.file_has_no_search for finding in findings
    )


def _drop_if_found_elsewhere(findings: Sequence[Finding], files: FindingsByFile) -> list[Finding]:
    """Leave out each finding that a function is missing, if another of the files has it."""
    found = [finding for file in files for finding in file if finding.is_defined]
    found_names = {name for finding in found for name in finding.requested_names}
    return [
        finding for finding in findings if finding.is_defined or finding.function not in found_names
    ]


def _check_safely(
    submitted: SubmittedProgram, python: Interpreter, options: CheckOptions
) -> list[Finding]:
    """Return the findings on one program. Raises TutorError only if no program can be run."""
    if submitted.program is None:
        return [Finding(None, Verdict.UNCHECKED, submitted.problem)]
    try:
        return check_program(submitted.program, python, options)
    except TutorError:
        raise
    except Exception as error:  # whatever one program does to the checker, the rest go on
        reason = f"`check` itself failed on this program: {error!r:.200}"
        return [Finding(None, Verdict.UNCHECKED, reason)]


def _run_jobs(jobs: Sequence[Job[list[Finding]]]) -> None:
    """Run a few jobs at a time. However this ends, each has cleaned up after itself by then."""
    waiting = [*reversed(jobs)]
    running: list[Job[list[Finding]]] = []
    max_running = min(_MAX_CONCURRENT_CHECKS, os.cpu_count() or 1)

    def share_done() -> float:
        return 1 - (len(waiting) + len(running)) / len(jobs)

    try:
        while waiting or running:
            while waiting and len(running) < max_running:
                running.append(waiting.pop())
                running[-1].start()
            running[0].wait(_POLL_SECONDS)
            running = [job for job in running if job.is_running]
            checkpoint(share_done)
    finally:
        for job in running:
            job.cancel()
        for job in running:
            job.wait()
