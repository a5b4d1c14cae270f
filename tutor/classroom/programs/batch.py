"""Checking many programs, each in a process of its own, and grading their students."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tutor.classroom.programs.collection import Entry
from tutor.classroom.programs.rubric import Files, Grade, Scheme, scheme_for
from tutor.codecheck.check import NO_SEARCH, Demands, check
from tutor.codecheck.findings import Finding, Verdict, verdict_of
from tutor.codecheck.sandbox.process import Interpreter
from tutor.system.errors import TutorError
from tutor.system.jobs import Job, checkpoint

_MOST_AT_ONCE = 4  # the judging itself is done in this one process


class Result(NamedTuple):
    entry: Entry
    findings: list[Finding]
    grade: Grade  # its student's, for all of their programs together

    @property
    def verdict(self) -> Verdict:
        return Verdict.FAULT if self.grade.lacks_a_search else verdict_of(self.findings)

    @property
    def mistakes(self) -> list[str]:
        faults = (finding.fault for finding in self.findings if finding.fault)
        return [*dict.fromkeys(fault.mistake.name for fault in faults if fault.mistake)]


def check_all(
    entries: Sequence[Entry], python: Interpreter, demands: Demands
) -> tuple[list[Result], Scheme]:
    """Return each program's result, and the scheme by which the scores were given."""
    jobs = [Job(partial(_findings, entry, python, demands)) for entry in entries]
    _run_all(jobs)
    by_student: dict[str, list[tuple[Entry, list[Finding]]]] = defaultdict(list)
    for entry, job in zip(entries, jobs, strict=True):
        by_student[entry.student].append((entry, job.result()))
    for student, checked in by_student.items():
        # A file with nothing to check, such as a student's own tests, is no second program.
        by_student[student] = [pair for pair in checked if not _is_empty(pair[1])] or checked
    files = {who: [findings for _, findings in checked] for who, checked in by_student.items()}
    scheme = scheme_for(files.values(), demands.functions)
    results = []
    for student, checked in by_student.items():
        grade = scheme.grade(files[student])
        for entry, findings in checked:
            results.append(Result(entry, _not_elsewhere(findings, files[student]), grade))
    return results, scheme


def _not_elsewhere(findings: Sequence[Finding], files: Files) -> list[Finding]:
    """Leave out each finding that a function is missing, if another of the files has it."""
    present = {name for file in files for f in file if f.kind for name in f.asked_for_as}
    return [f for f in findings if f.kind or f.function not in present]


def _is_empty(findings: Sequence[Finding]) -> bool:
    return all(f.verdict is Verdict.UNWRITTEN or NO_SEARCH in f.reason for f in findings)


def _findings(entry: Entry, python: Interpreter, demands: Demands) -> list[Finding]:
    if entry.program is None:
        return [Finding(None, Verdict.UNCHECKED, entry.problem)]
    try:
        return check(entry.program, python, demands)
    except TutorError:  # no program can be run
        raise
    except Exception as error:  # whatever one program does to the checker, the rest go on
        return [Finding(None, Verdict.UNCHECKED, f"The checker failed on it: {error!r:.200}")]


def _run_all(jobs: Sequence[Job[list[Finding]]]) -> None:
    """Run a few at a time. However this ends, each has cleaned up after itself by then."""
    waiting = [*reversed(jobs)]
    running: list[Job[list[Finding]]] = []
    try:
        while waiting or running:
            while waiting and len(running) < min(_MOST_AT_ONCE, os.cpu_count() or 1):
                running.append(waiting.pop())
                running[-1].start()
            running[0].wait(0.02)
            running = [job for job in running if job.is_running]
            checkpoint(lambda: 1 - (len(waiting) + len(running)) / len(jobs))  # noqa: B023
    finally:
        for job in running:
            job.cancel()
        for job in running:
            job.wait()
