"""What `check` prints about one program: words for a learner, or data for a script."""

import re
from textwrap import wrap
from typing import Any

from tutor.classroom.programs.batch import Result
from tutor.classroom.programs.collection import Entry
from tutor.classroom.programs.rubric import RUBRIC, Grade, Scheme
from tutor.classroom.submissions import NOTEBOOK
from tutor.codecheck.cases import boards as facts
from tutor.codecheck.findings import Fault, Finding, Verdict
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.render.figures.export import BLANK, export
from tutor.render.terminal.glyphs import Glyphs
from tutor.system.environment import command_line
from tutor.system.text import counted, listed, printable, shorten

_WIDTH = 79
# The gravest comes last, where it stays in sight.
_ORDER = (Verdict.RIGHT, Verdict.COVERED, Verdict.UNWRITTEN, Verdict.SKIPPED, Verdict.UNCHECKED)
_NOTEBOOK_LINES = "Lines are counted through the code cells, from the first cell on."
_ADAPTER = "These lines would connect it to a form that can be checked."


def wrapped(text: str, indent: str = "") -> list[str]:
    return wrap(
        printable(text),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )


def outcome(finding: Finding) -> str:
    trials = counted(finding.trials, finding.noun)
    if finding.verdict is Verdict.RIGHT:
        return (
            f"right on {trials}, then out of time"
            if finding.is_out_of_time
            else f"right on all {trials}"
        )
    return {
        Verdict.FAULT: "there is a fault",
        Verdict.UNCHECKED: "could not be checked",
        Verdict.COVERED: finding.reason,
    }.get(finding.verdict, "not checked")


def command(fault: Fault) -> str:
    return command_line(["minimax-tutor", *fault.arguments])


def _figure(fault: Fault, glyphs: Glyphs) -> list[str]:
    if cells := fault.board:
        shown = [str(at + 1) if cell == "." else cell for at, cell in enumerate(cells)]
        rows = [f"    {'  '.join(shown[at : at + 3])}" for at in (0, 3, 6)]
        turn = (
            "where the game is over"
            if facts.is_over(cells)
            else f"with {facts.mover(cells)} to move"
        )
        return [f"On this board, {turn} (cells are numbered from 1):", "", *rows, ""]
    if not (case := fault.case):
        return []
    tree = read_text(case.text()).tree.with_first_player(case.tree().first_player)
    figure = export(Document(tree, fault.settings), "text", BLANK, glyphs)
    return [f"On this tree{fault.given and ', with '}{fault.given}:", "", figure]


def _quoted_line(entry: Entry, number: int | None) -> list[str]:
    if not (number and entry.program):
        return []
    code = "".join(entry.program.source.split("\n")[number - 1 : number]).strip()
    return ["", f"{number:6} | {printable(shorten(code, 70))}"] if code else []


def _fault_lines(fault: Fault, entry: Entry, glyphs: Glyphs) -> list[str]:
    lines = ["", *_figure(fault, glyphs)]
    place = f"{entry.shown}, line {fault.line}: " if fault.line else ""
    lines += wrapped(place + fault.message)
    lines += _quoted_line(entry, fault.line)
    if fault.mistake:
        lines += ["", *wrapped(f"Likely mistake: {fault.mistake.name}. {fault.mistake.rule}")]
    return lines


def _finding_lines(finding: Finding, entry: Entry, glyphs: Glyphs, offers_show: bool) -> list[str]:
    name = finding.function or entry.shown
    lines = wrapped(f"{name}: {outcome(finding)}.")
    call = f"Called as {finding.call}." if finding.call else ""
    reason = "" if finding.verdict is Verdict.COVERED else finding.reason
    for words in (call, reason, *finding.remarks):
        lines += wrapped(words, "  ")
    if finding.function is None:  # it could not be loaded
        lines += _quoted_line(entry, finding.line)
    if finding.adapter:
        has_blanks = any("..." in line for line in finding.adapter)
        how = "Add them, and fill in each `...`:" if has_blanks else "Add them:"
        lines += [*wrapped(f"{_ADAPTER} {how}", "  "), ""]
        lines += [printable(f"    {line}".rstrip()) for line in finding.adapter]
    if fault := finding.fault:
        lines += _fault_lines(fault, entry, glyphs)
        is_beside = "--beside" in fault.arguments
        what = f"{name} beside the right run" if is_beside else "the right run"
        how = "add --show, or run" if offers_show else "run"
        lines += ["", *wrapped(f"To see {what}, {how}:"), f"  {command(fault)}"]
    return lines


def report(result: Result, glyphs: Glyphs, offers_show: bool = True) -> str:
    ordered = sorted(
        (finding for finding in result.findings if not finding.is_absent),
        key=lambda finding: (*_ORDER, Verdict.FAULT).index(finding.verdict),
    )
    parts = [wrapped(" ".join(result.entry.remarks))]
    parts += [_finding_lines(finding, result.entry, glyphs, offers_show) for finding in ordered]
    text = "\n\n".join("\n".join(lines) for lines in parts if lines)
    if result.entry.shown.lower().endswith(NOTEBOOK) and re.search(r"\bline\s\d", text):
        return f"{_NOTEBOOK_LINES}\n\n{text}"
    return text


def score_lines(grade: Grade, scheme: Scheme) -> list[str]:
    """Return the score, with the reason for each mark that was lost."""
    if grade.score is None:
        return wrapped(" ".join(grade.remarks) or "No score, since it could not all be checked.")
    required = listed([requirement.title for requirement in scheme.requirements])
    lines = wrapped(f"Score: {grade.score} of {scheme.out_of}, for {required}.")
    for remark in grade.remarks:
        lines += wrapped(remark, "  ")
    return lines + (wrapped(RUBRIC, "  ") if grade.score < scheme.out_of else [])


def _fault_data(fault: Fault) -> dict[str, Any]:
    case = fault.case
    return {
        "message": fault.message,
        "line": fault.line,
        "mistake": fault.mistake and fault.mistake.name,
        "tree": case and case.text(),
        "depth": case and case.depth,
        "maximizing": case and case.maximizing,
        "board": facts.spelled(fault.board) if fault.board else None,
        "command": command(fault),
    }


def report_data(result: Result, scheme: Scheme) -> dict[str, Any]:
    results = [
        {
            "function": finding.function,
            "trees": finding.trials,
            "fault": finding.fault and _fault_data(finding.fault),
            "verdict": finding.verdict.value,
            "reason": finding.reason or None,
            "family": finding.family or None,
            "call": finding.call or None,
            "out_of_time": finding.is_out_of_time,
            "remarks": finding.remarks,
            "adapter": "\n".join(finding.adapter) or None,
        }
        for finding in result.findings
    ]
    return {
        "ok": result.verdict is Verdict.RIGHT,
        "verdict": result.verdict.value,
        "score": result.grade.score,
        "out_of": scheme.out_of,
        "required": [requirement.title for requirement in scheme.requirements],
        "remarks": [*result.grade.remarks, *result.entry.remarks],
        "results": results,
    }
