"""What `check` prints about one program: words for a learner, or data for a script."""

from textwrap import wrap
from typing import Any

from tutor.classroom.programs.batch import ProgramResult
from tutor.classroom.programs.collection import SubmittedProgram
from tutor.classroom.programs.rubric import RUBRIC_TEXT, Grade, MarkingScheme
from tutor.codecheck.call_strategies.adapter_code import has_blanks
from tutor.codecheck.cases import boards
from tutor.codecheck.findings import Fault, Finding, Verdict
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.render.figures.export import BLANK, export
from tutor.render.terminal.glyphs import Glyphs
from tutor.system.environment import command_line
from tutor.system.text import counted, listed, printable, shorten

_WIDTH = 79
# The worst comes last, where it stays in sight.
_REPORT_ORDER = (
    Verdict.RIGHT,
    Verdict.COVERED,
    Verdict.UNWRITTEN,
    Verdict.SKIPPED,
    Verdict.UNCHECKED,
    Verdict.FAULT,
)
_NOTEBOOK_LINE_NUMBERS = "Line numbers count through the code cells, as if they were one file."


def wrap_paragraph(text: str, indent: str = "") -> list[str]:
    """Return the text as lines of a report, without characters that could steer a terminal."""
    return wrap(
        printable(text),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )


def describe_verdict(finding: Finding) -> str:
    """Return the words that follow a function's name, such as "right on all 400 trees"."""
    if finding.verdict is Verdict.RIGHT:
        trials = counted(finding.trial_count, finding.trial_noun)
        if finding.is_out_of_time:
            return f"right on {trials}, then out of time"
        return f"right on all {trials}"
    if finding.verdict is Verdict.FAULT:
        return "there is a fault"
    if finding.verdict is Verdict.UNCHECKED:
        return "could not be checked"
    return finding.reason if finding.verdict is Verdict.COVERED else "not checked"


def tutor_command(fault: Fault) -> str:
    """Return the command line that opens the tutor at the fault."""
    return command_line(["minimax-tutor", *fault.tutor_arguments])


def _board_lines(cells: str) -> list[str]:
    """Return a drawing of the board, with its number in each empty cell."""
    labels = [str(number) if cell == "." else cell for number, cell in enumerate(cells, 1)]
    rows = [f"    {'  '.join(labels[start : start + 3])}" for start in (0, 3, 6)]
    if boards.is_over(cells):
        turn = "where the game is over"
    else:
        turn = f"with {boards.mover(cells)} to move"
    return [f"On this board, {turn} (cells are numbered from 1):", "", *rows, ""]


def _figure_lines(fault: Fault, glyphs: Glyphs) -> list[str]:
    """Return a drawing of the board or the tree on which the program goes wrong."""
    if fault.board:
        return _board_lines(fault.board)
    if fault.case is None:
        return []
    tree = read_text(fault.case.text()).tree.with_first_player(fault.case.tree().first_player)
    figure = export(Document(tree, fault.settings), "text", BLANK, glyphs)
    depth = f", with {fault.depth_description}" if fault.depth_description else ""
    return [f"On this tree{depth}:", "", figure]


def _quote_source_line(submitted: SubmittedProgram, number: int | None) -> list[str]:
    """Return a blank line and then this line of the program, or nothing if it has no such line."""
    source_lines = submitted.program.source.split("\n") if submitted.program else []
    if not number or number > len(source_lines):
        return []
    code = source_lines[number - 1].strip()
    return ["", f"{number:6} | {printable(shorten(code, 70))}"] if code else []


def _fault_lines(fault: Fault, submitted: SubmittedProgram, glyphs: Glyphs) -> list[str]:
    lines = ["", *_figure_lines(fault, glyphs)]
    location = f"{submitted.display_path}, line {fault.line}: " if fault.line else ""
    lines += wrap_paragraph(location + fault.message)
    lines += _quote_source_line(submitted, fault.line)
    if mistake := fault.mistake:
        lines += ["", *wrap_paragraph(f"Likely mistake: {mistake.name}. {mistake.rule}")]
    return lines


def _adapter_lines(finding: Finding) -> list[str]:
    """Return the Python that the learner can add to get a verdict, with a sentence before it."""
    instruction = "To get it checked, add these lines to the file"
    if has_blanks(finding.adapter_lines):
        instruction += ", and fill in each `...`"
    code = [printable(f"    {line}".rstrip()) for line in finding.adapter_lines]
    return [*wrap_paragraph(f"{instruction}:", "  "), "", *code]


def _command_lines(fault: Fault, function_name: str, suggests_show: bool) -> list[str]:
    """Return the command that opens the tutor at the fault, with a sentence before it."""
    has_own_run = "--beside" in fault.tutor_arguments
    subject = f"{function_name} beside the right run" if has_own_run else "the right run"
    action = "add --show, or run" if suggests_show else "run"
    return ["", *wrap_paragraph(f"To see {subject}, {action}:"), f"  {tutor_command(fault)}"]


def _finding_lines(
    finding: Finding, submitted: SubmittedProgram, glyphs: Glyphs, suggests_show: bool
) -> list[str]:
    name = finding.function or submitted.display_path
    lines = wrap_paragraph(f"{name}: {describe_verdict(finding)}.")
    if finding.call_description:
        lines += wrap_paragraph(f"Called as {finding.call_description}.", "  ")
    if finding.verdict is not Verdict.COVERED:  # whose reason is in its first line
        lines += wrap_paragraph(finding.reason, "  ")
    for remark in finding.remarks:
        lines += wrap_paragraph(remark, "  ")
    if finding.function is None:  # the file could not be loaded
        lines += _quote_source_line(submitted, finding.line)
    if finding.adapter_lines:
        lines += _adapter_lines(finding)
    if finding.fault:
        lines += _fault_lines(finding.fault, submitted, glyphs)
        lines += _command_lines(finding.fault, name, suggests_show)
    return lines


def report_text(result: ProgramResult, glyphs: Glyphs, *, suggests_show: bool) -> str:
    """Return the report on one program. With `suggests_show`, a fault mentions --show."""
    submitted = result.submitted
    findings = [finding for finding in result.findings if not finding.is_omitted_template_function]
    findings.sort(key=lambda finding: _REPORT_ORDER.index(finding.verdict))
    sections = []
    if submitted.is_notebook and any(finding.cites_a_line for finding in findings):
        sections.append([_NOTEBOOK_LINE_NUMBERS])
    if submitted.remarks:
        sections.append(wrap_paragraph(" ".join(submitted.remarks)))
    sections += [_finding_lines(finding, submitted, glyphs, suggests_show) for finding in findings]
    return "\n\n".join("\n".join(lines) for lines in sections)


def score_lines(grade: Grade, scheme: MarkingScheme) -> list[str]:
    """Return the score, with the reason for each mark that was lost."""
    if grade.score is None:
        reason = " ".join(grade.remarks) or "No score, since some code could not be checked."
        return wrap_paragraph(reason)
    required = listed([search.title for search in scheme.required])
    lines = wrap_paragraph(f"Score: {grade.score} of {scheme.out_of}, for {required}.")
    for remark in grade.remarks:
        lines += wrap_paragraph(remark, "  ")
    if grade.score < scheme.out_of:
        lines += wrap_paragraph(RUBRIC_TEXT, "  ")
    return lines


def _fault_json(fault: Fault) -> dict[str, Any]:
    case = fault.case
    return {
        "message": fault.message,
        "line": fault.line,
        "mistake": fault.mistake.name if fault.mistake else None,
        "tree": case.text() if case else None,
        "depth": case.depth if case else None,
        "maximizing": case.maximizing if case else None,
        "board": boards.as_rows(fault.board) if fault.board else None,
        "command": tutor_command(fault),
    }


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "function": finding.function,
        "trees": finding.trial_count,
        "fault": _fault_json(finding.fault) if finding.fault else None,
        "verdict": finding.verdict.value,
        "reason": finding.reason or None,
        "family": finding.family.value if finding.family else None,
        "call": finding.call_description or None,
        "out_of_time": finding.is_out_of_time,
        "remarks": finding.remarks,
        "adapter": "\n".join(finding.adapter_lines) or None,
    }


def report_json(result: ProgramResult, scheme: MarkingScheme) -> dict[str, Any]:
    """Return the report on one program as the data that --json prints."""
    return {
        "ok": result.verdict is Verdict.RIGHT,
        "verdict": result.verdict.value,
        "score": result.grade.score,
        "out_of": scheme.out_of,
        "required": [search.title for search in scheme.required],
        "remarks": [*result.grade.remarks, *result.submitted.remarks],
        "results": [_finding_json(finding) for finding in result.findings],
    }
