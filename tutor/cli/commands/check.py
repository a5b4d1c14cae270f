"""The `check` command, which tests one learner's program or scores a class's."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from textwrap import fill
from typing import Any

import click

from tutor.classroom.gradebooks.gradebook import with_scores
from tutor.classroom.gradebooks.roster import file_key
from tutor.classroom.programs import class_report
from tutor.classroom.programs.batch import ProgramResult, check_and_grade
from tutor.classroom.programs.collection import (
    ProgramCollector,
    SubmittedProgram,
    is_folder_or_zip,
    read_path_arguments,
    read_program,
)
from tutor.classroom.programs.program_report import report_json, report_text, score_lines
from tutor.classroom.programs.rubric import MarkingScheme, parse_function_marks
from tutor.cli.commands.template import template_text
from tutor.cli.gradebook import (
    csv_target,
    feedback_folder,
    gradebook_options,
    roster_from,
    write_marks,
)
from tutor.cli.options import ascii_option, json_option, rule_options
from tutor.cli.output import emit, emit_json, say, warn
from tutor.codecheck.check import CheckOptions
from tutor.codecheck.findings import Fault, Verdict, worst_verdict
from tutor.codecheck.sandbox.process import Interpreter
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.folders import WHOLE_FOLDER, write_folder
from tutor.system.signals import Interrupted, interrupted_once
from tutor.system.text import counted

_GRADEBOOK_OPTIONS = ("output", "roster", "column", "id_column")
_STATUS_AFTER_CTRL_C = 130


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option(
    "--function",
    "functions",
    metavar="NAME[=MARKS]",
    multiple=True,
    help="Check only this search, and require it. May be repeated.",
)
@click.option("--python", metavar="EXE", help="Run the code with this Python and its libraries.")
@click.option("--no-sandbox", is_flag=True, help="Run the code unconfined, with all your rights.")
@click.option("--show", is_flag=True, help="On a fault, open your run beside the right one.")
@click.option("--template", is_flag=True, help="Print a starter file.")
@click.option("--feedback", metavar="DIR", help="Write each student's report into this folder.")
@json_option
@ascii_option
@gradebook_options
@rule_options
def check(paths: tuple[str, ...], template: bool, **options: Any) -> None:
    """Test a learner's minimax or alpha-beta.

    One file gets a report. Several files, a folder or a zip get a row of CSV each, with a score.

    Any textbook's rule for cuts is accepted, whatever the defaults below, unless you name one.
    Berkeley's and CS50's projects are held to their own rules.

    On Linux the code is confined, away from your files and the network. Where it cannot be, you
    are asked first.

    Exit status: 0 right, 1 a fault, 2 could not be checked.
    """
    if template:
        emit(template_text("program"))
        return
    if not paths:
        raise TutorError("Name a Python file. `minimax-tutor template program` prints one.")
    wants_csv = any(options[name] for name in _GRADEBOOK_OPTIONS)
    is_a_class = len(paths) > 1 or options["feedback"] or is_folder_or_zip(paths[0]) or wants_csv
    if options["show"] and (is_a_class or options["as_json"]):
        raise TutorError("--show works on a single file, without --json, -o or --feedback.")
    if options["as_json"] and wants_csv:
        raise TutorError("--json cannot be used with -o or --roster, which write CSV.")
    runner = _CheckRunner(options)
    try:
        verdict = _check_class(paths, runner) if is_a_class else _check_file(paths[0], runner)
    except KeyboardInterrupt as stop:  # click would end with 1, which means a fault
        warn("Stopped before there was a verdict.")
        sys.exit(stop.exit_status if isinstance(stop, Interrupted) else _STATUS_AFTER_CTRL_C)
    sys.exit(verdict.exit_status)


class _CheckRunner:
    """Checks programs as the command's options say. Raises TutorError for a bad option."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = options
        self.function_marks = parse_function_marks(options["functions"])
        self._check_options = CheckOptions.from_flags(options, self.function_marks)

    def run(
        self, programs: Sequence[SubmittedProgram]
    ) -> tuple[list[ProgramResult], MarkingScheme]:
        """Return each program's result, and the scheme by which the scores were given."""
        readable_count = sum(submitted.program is not None for submitted in programs)
        python = self._choose_interpreter(readable_count)
        with interrupted_once():
            return check_and_grade(programs, python, self._check_options, self.function_marks)

    def _choose_interpreter(self, program_count: int) -> Interpreter:
        """Return the Python to run the programs with: confined, unless the user says otherwise."""
        python = Interpreter.find(self.options["python"])
        if not self.options["no_sandbox"]:
            reason = python.why_unconfinable() if program_count else ""
            if not reason:
                return python
            _ask_to_run_unconfined(reason)
        warn(f"Running {counted(program_count, 'program')} with no sandbox and all your rights.")
        return python._replace(is_confined=False)


def _ask_to_run_unconfined(reason: str) -> None:
    """Return only if the user agrees. Otherwise raise TutorError."""
    danger = (
        f"The code cannot be confined here: {reason}. It would run with no sandbox, and could "
        "read, change or delete any of your files."
    )
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise TutorError(f"{danger} If you trust it, add --no-sandbox.")
    warn(fill(danger, 79))
    with suppress(click.Abort):
        if click.confirm("Run it anyway?", err=True):
            return
    raise TutorError("Nothing was run.")


def _check_file(path: str, runner: _CheckRunner) -> Verdict:
    """Check one program, print its report, and return its verdict."""
    (result,), scheme = runner.run([read_program(path)])
    is_ascii = runner.options["is_ascii"]
    if runner.options["as_json"]:
        emit_json(report_json(result, scheme))
    else:
        if any(runner.function_marks.values()) and result.grade.score is not None:
            say("\n".join([*score_lines(result.grade, scheme), ""]), is_ascii)
        glyphs = ASCII if is_ascii or not can_show_unicode() else UNICODE
        say(report_text(result, glyphs, suggests_show=True), is_ascii)
    faults = [finding.fault for finding in result.findings if finding.fault]
    if runner.options["show"] and faults:
        _open_tutor_at(faults[-1], is_ascii)
    return result.verdict


def _open_tutor_at(fault: Fault, is_ascii: bool) -> None:
    from tutor.cli.commands.open import open_tutor  # slow to import, and only --show needs it

    sys.stdout.flush()
    arguments = [*fault.tutor_arguments]
    if is_ascii:
        arguments.append("--ascii")
    open_tutor.main(arguments, standalone_mode=False, windows_expand_args=False)


def _check_class(paths: Sequence[str], runner: _CheckRunner) -> Verdict:
    """Check every program under these paths, write the scores, and return the worst verdict."""
    options = runner.options
    csv_path = csv_target(options)
    arguments = read_path_arguments(paths)
    possible_ids = set()
    if options["roster"]:  # the names on the files tell which of its columns holds the ids
        names = ProgramCollector(arguments, roster=None, warn=lambda _: None).students()
        possible_ids = {file_key(name) for name in names if " " not in name}
    roster = roster_from(options, possible_ids)
    programs = [*ProgramCollector(arguments, roster, warn).programs()]
    if not programs:
        raise TutorError("No Python file was found there.")
    file_names = class_report.feedback_file_names(program.student for program in programs)
    folder = feedback_folder(options, [class_report.SUMMARY_FILE, *file_names.values()], csv_path)

    results, scheme = runner.run(programs)
    if options["as_json"]:
        emit_json(class_report.class_json(results, scheme))
    elif roster:
        warn("\n".join(roster.notes()))
        scores = class_report.gradebook_scores(results, scheme)
        gradebook = with_scores(roster, scores, options["column"], options["replace_scores"], warn)
        write_marks(csv_path, gradebook)
    else:
        write_marks(csv_path, class_report.csv_table(results, scheme, is_for_a_file=bool(csv_path)))
    summary = class_report.summary_text(results, scheme)
    if sys.stdout:
        sys.stdout.flush()  # so that, on a terminal, the summary comes last
    if folder:
        reports = [*class_report.feedback_files(results, scheme, file_names)]
        summary_file = (class_report.SUMMARY_FILE, f"{summary}\n")
        write_folder(folder, [*reports, summary_file], private=WHOLE_FOLDER)
        warn(f"Wrote {counted(len(reports), 'report')} in {folder}.")
    warn(summary)
    return worst_verdict([result.verdict for result in results])
