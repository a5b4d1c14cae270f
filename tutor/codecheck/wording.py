"""What `check` prints: words for a learner, or data for a script."""

from textwrap import wrap
from typing import Any

from tutor.codecheck.check import Finding
from tutor.drawing.glyphs import Glyphs
from tutor.export.forms import BLANK, export
from tutor.formats.document import Document
from tutor.formats.reading import read_text


def finding_lines(finding: Finding, path: str, glyphs: Glyphs) -> list[str]:
    fault = finding.fault
    if fault is None and not finding.trees:
        return [f"{finding.function}: not checked, because it is missing or not written yet."]
    if fault is None:
        return [f"{finding.function}: right on all {finding.trees} trees."]
    lines = [f"{finding.function or path}: there is a fault.", ""]
    if case := fault.case:
        call = f"depth = {case.depth} and maximizing = {case.maximizing}"
        tree = read_text(case.text()).tree.with_first_player(case.tree().first_player)
        figure = export(Document(tree, fault.settings), "text", BLANK, glyphs)
        lines += [f"On this tree, with {call}:", "", figure]
    lines += wrap((f"{path}, line {fault.line}: " if fault.line else "") + fault.message, 79)
    if fault.suspect:
        lines += ["", *wrap(f"Likely mistake: {fault.suspect.name}. {fault.suspect.rule}", 79)]
    if fault.command:
        lines += ["", "To see that step in the tutor:", f"  {fault.command}"]
    return lines


def findings_data(findings: list[Finding]) -> dict[str, Any]:
    def data(finding: Finding) -> dict[str, Any]:
        fault, case = finding.fault, finding.fault and finding.fault.case
        details = fault and {
            "message": fault.message,
            "line": fault.line,
            "mistake": fault.suspect and fault.suspect.name,
            "tree": case and case.text(),
            "depth": case and case.depth,
            "maximizing": case and case.maximizing,
            "command": fault.command,
        }
        return {"function": finding.function, "trees": finding.trees, "fault": details}

    return {"ok": not any(each.fault for each in findings), "results": list(map(data, findings))}
