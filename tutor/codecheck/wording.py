"""What `check` prints about one program: words for a learner, or data for a script."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any

from tutor.codecheck.boards import facts
from tutor.codecheck.findings import Fault, Finding, Verdict, score_of, verdict_of
from tutor.drawing.glyphs import Glyphs
from tutor.export.forms import BLANK, export
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.system.environment import command_line
from tutor.system.text import counted, printable

_WIDTH = 79
# The gravest comes last, where it stays in sight.
_ORDER = (Verdict.RIGHT, Verdict.COVERED, Verdict.UNWRITTEN, Verdict.SKIPPED, Verdict.UNCHECKED)


def _wrapped(text: str, indent: str = "") -> list[str]:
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
        return [
            f"On this board, with {facts.mover(cells)} to move (cells are numbered from 1):",
            "",
            *rows,
            "",
        ]
    if not (case := fault.case):
        return []
    tree = read_text(case.text()).tree.with_first_player(case.tree().first_player)
    figure = export(Document(tree, fault.settings), "text", BLANK, glyphs)
    return [f"On this tree{fault.given and ', with '}{fault.given}:", "", figure]


def _fault_lines(fault: Fault, name: str, path: str, glyphs: Glyphs) -> list[str]:
    lines = ["", *_figure(fault, glyphs)]
    lines += _wrapped((f"{path}, line {fault.line}: " if fault.line else "") + fault.message)
    if fault.mistake:
        lines += ["", *_wrapped(f"Likely mistake: {fault.mistake.name}. {fault.mistake.rule}")]
    what = f"{name} beside the right run" if "--beside" in fault.arguments else "the right run"
    return [*lines, "", *_wrapped(f"To see {what}, add --show, or run:"), f"  {command(fault)}"]


def report(findings: Sequence[Finding], path: str, glyphs: Glyphs) -> str:
    def lines(finding: Finding) -> list[str]:
        name = finding.function or path
        found = _wrapped(f"{name}: {outcome(finding)}.")
        call = f"Called as {finding.call}." if finding.call else ""
        reason = "" if finding.verdict is Verdict.COVERED else finding.reason
        for words in (call, reason, *finding.remarks):
            found += _wrapped(words, "  ")
        return found + (_fault_lines(finding.fault, name, path, glyphs) if finding.fault else [])

    ordered = sorted(
        (f for f in findings if not f.is_absent),
        key=lambda each: (*_ORDER, Verdict.FAULT).index(each.verdict),
    )
    return "\n\n".join("\n".join(lines(each)) for each in ordered)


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


def report_data(findings: Sequence[Finding]) -> dict[str, Any]:
    verdict = verdict_of(findings)
    results = [
        {
            "function": each.function,
            "trees": each.trials,
            "fault": each.fault and _fault_data(each.fault),
            "verdict": each.verdict.value,
            "reason": each.reason or None,
            "family": each.family or None,
            "call": each.call or None,
            "out_of_time": each.is_out_of_time,
            "remarks": each.remarks,
        }
        for each in findings
    ]
    ok = verdict is Verdict.RIGHT
    return {"ok": ok, "verdict": verdict.value, "score": score_of(findings), "results": results}
