"""Checking many programs, each in a process of its own, and tabling the results."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from tutor.codecheck.candidate import Program
from tutor.codecheck.check import Demands, check
from tutor.codecheck.findings import Finding, Verdict, score_of, verdict_of
from tutor.codecheck.programs import Entry
from tutor.codecheck.wording import command, outcome, report_data
from tutor.system.jobs import Job, checkpoint
from tutor.system.text import counted, listed
from tutor.worksheets.gradebook import Scores, inert_table

OUT_OF = 100
_COLUMNS = ("id", "file", "verdict", "mistake", "score", "out_of", "detail", "command")
_MOST_AT_ONCE = 4  # the judging itself is done in this one process


class Result(NamedTuple):
    entry: Entry
    findings: list[Finding]

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.findings)

    @property
    def mistakes(self) -> list[str]:
        faults = (each.fault for each in self.findings if each.fault)
        return [*dict.fromkeys(each.mistake.name for each in faults if each.mistake)]

    @property
    def detail(self) -> str:
        def words(finding: Finding) -> str:
            head = f"{finding.function}: {outcome(finding)}." if finding.function else ""
            more = finding.fault.message if finding.fault else finding.reason
            return " ".join(filter(None, [head, more]))

        told = (f for f in self.findings if f.verdict is not Verdict.COVERED and not f.is_absent)
        return " ".join(map(words, told))


def _findings(entry: Entry, python: str, demands: Demands) -> list[Finding]:
    if entry.path is None:
        return [Finding(None, Verdict.UNCHECKED, entry.problem)]
    try:
        return check(Program(str(entry.path), entry.source, python, entry.path.parent), demands)
    except Exception as error:  # whatever one program does to the checker, the rest go on
        return [Finding(None, Verdict.UNCHECKED, f"The checker failed on it: {error!r:.200}")]


def check_all(entries: Sequence[Entry], python: str, demands: Demands) -> list[Result]:
    jobs = [Job(partial(_findings, entry, python, demands)) for entry in entries]
    waiting, running = jobs[::-1], list[Job[list[Finding]]]()
    try:
        while waiting or running:
            while waiting and len(running) < min(_MOST_AT_ONCE, os.cpu_count() or 1):
                running.append(waiting.pop().start())
            running[0].wait(0.02)
            running = [job for job in running if job.is_running]
            checkpoint(lambda: 1 - (len(waiting) + len(running)) / len(jobs))  # noqa: B023
    finally:
        for job in running:
            job.cancel()
        for job in running:
            job.wait()
    return [Result(entry, job.result()) for entry, job in zip(entries, jobs, strict=True)]


def table(results: Sequence[Result], is_for_a_file: bool) -> str:
    def row(result: Result) -> list[object]:
        entry, score = result.entry, score_of(result.findings)
        commands = [command(each.fault) for each in result.findings if each.fault]
        cells = [entry.student, entry.shown, result.verdict.value, " / ".join(result.mistakes)]
        return [
            *cells,
            "" if score is None else score,
            OUT_OF,
            result.detail,
            *(commands or [""])[:1],
        ]

    return inert_table([_COLUMNS, *map(row, results)], is_for_a_file)


def data(results: Sequence[Result]) -> dict[str, Any]:
    programs = [
        {"id": each.entry.student, "file": each.entry.shown, **report_data(each.findings)}
        for each in results
    ]
    return {"ok": all(each["ok"] for each in programs), "programs": programs}


def scores(results: Sequence[Result], warn: Callable[[str], None]) -> Scores:
    """For a roster, which has one place for each student."""
    counts = Counter(each.entry.student for each in results)
    if several := [student for student in counts if counts[student] > 1]:
        warn(f"Warning: no score for {listed(several)}, who handed in several programs.")
    found = {each.entry.student: score_of(each.findings) for each in results}
    return Scores({**found, **dict.fromkeys(several)}, OUT_OF, "", "no program")


def summary(results: Sequence[Result]) -> list[str]:
    counts = Counter(each.verdict for each in results)
    lines = [
        f"{counted(len(results), 'program')}: {counts[Verdict.RIGHT]} right, "
        f"{counts[Verdict.FAULT]} with a fault, {counts[Verdict.UNCHECKED]} could not be checked."
    ]
    mistakes = Counter(name for each in results for name in each.mistakes)
    lines += [f"{count:5}  {name}" for name, count in mistakes.most_common()]
    lines.append(
        "A score is the share of trees or boards passed; a search that is a stub counts 0."
    )
    if unscored := [each.entry.student for each in results if score_of(each.findings) is None]:
        names = listed(unscored[:10], len(unscored))
        lines.append(f"No score, since something could not be checked: {names}.")
    return lines
