"""`check`"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import suppress
from textwrap import fill
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.commands.template import starter
from tutor.cli.gradebook import (
    csv_target,
    feedback_folder,
    gradebook_options,
    roster_from,
    write_marks,
)
from tutor.cli.options import ascii_option, json_option, rule_options
from tutor.cli.output import emit, emit_json, say, warn
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.text import counted

if TYPE_CHECKING:
    from tutor.classroom.programs.batch import Result
    from tutor.classroom.programs.collection import Entry
    from tutor.classroom.programs.rubric import Scheme
    from tutor.codecheck.check import Demands


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option(
    "--function",
    "functions",
    metavar="NAME[=MARKS]",
    multiple=True,
    help="Require this search, and check no other. Repeat it for each.",
)
@click.option("--python", metavar="EXE", help="Run it with this Python, for its libraries.")
@click.option("--no-sandbox", is_flag=True, help="Run the code unconfined, with all your rights.")
@click.option("--show", is_flag=True, help="On a fault, open your run beside the right one.")
@click.option("--template", is_flag=True, help="Print a starter file.")
@click.option("--feedback", metavar="DIR", help="Write a report for each student there.")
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
        emit(starter("program"))
        return
    from tutor.classroom.programs.collection import is_a_bundle
    from tutor.codecheck.check import Demands

    if not paths:
        raise TutorError("Name a Python file. `minimax-tutor template program` prints one.")
    is_tabled = any(options[key] for key in ("output", "roster", "column", "id_column"))
    is_a_class = bool(paths[1:] or options["feedback"]) or is_a_bundle(paths[0]) or is_tabled
    if options["show"] and (is_a_class or options["as_json"]):
        raise TutorError("--show needs one file, and its report in words.")
    if options["as_json"] and is_tabled:
        raise TutorError("-o and --roster give CSV. Leave out either them or --json.")
    from tutor.classroom.programs.rubric import parse_functions

    demands = Demands.of(options)._replace(functions=parse_functions(options["functions"]))
    try:
        if is_a_class:
            sys.exit(_check_a_class(paths, demands, options))
        sys.exit(_check_one(paths[0], demands, options))
    except KeyboardInterrupt as stop:  # click would end with 1, which means a fault
        warn("Stopped before there was a verdict.")
        sys.exit(getattr(stop, "exit_status", 130))


def _run(
    entries: Sequence[Entry], demands: Demands, options: dict[str, Any]
) -> tuple[list[Result], Scheme]:
    """Check the programs: confined, unless the user says otherwise."""
    from tutor.classroom.programs.batch import check_all
    from tutor.codecheck.sandbox.process import Interpreter
    from tutor.system.signals import interrupted_once

    python = Interpreter.named(options["python"])
    count = sum(entry.program is not None for entry in entries)
    if options["no_sandbox"]:
        python = python._replace(is_confined=False)
    elif count and (reason := python.why_unconfinable()):
        _ask_to_run_unconfined(reason)
        python = python._replace(is_confined=False)
    if not python.is_confined:
        warn(f"Running {counted(count, 'program')} with no sandbox, and all your rights.")
    with interrupted_once():
        return check_all(entries, python, demands)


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
        if click.confirm("Run it all the same?", err=True):
            return
    raise TutorError("Nothing was run.")


def _check_one(path: str, demands: Demands, options: dict[str, Any]) -> int:
    from tutor.classroom.programs.collection import read_entry
    from tutor.classroom.programs.program_report import report, report_data, score_lines
    from tutor.codecheck.findings import STATUS

    (result,), scheme = _run([read_entry(path)], demands, options)
    is_ascii = options["is_ascii"]
    if options["as_json"]:
        emit_json(report_data(result, scheme))
    else:
        if any(demands.functions.values()) and result.grade.score is not None:
            say("\n".join([*score_lines(result.grade, scheme), ""]), is_ascii)
        glyphs = ASCII if is_ascii or not can_show_unicode() else UNICODE
        say(report(result, glyphs), is_ascii)
    faults = [finding.fault for finding in result.findings if finding.fault]
    if options["show"] and faults:
        from tutor.cli.commands.open import open_tutor

        sys.stdout.flush()
        arguments = [*faults[-1].arguments, *(["--ascii"] if is_ascii else [])]
        open_tutor.main(arguments, standalone_mode=False, windows_expand_args=False)
    return STATUS[result.verdict]


def _check_a_class(paths: Sequence[str], demands: Demands, options: dict[str, Any]) -> int:
    from tutor.classroom.gradebooks.gradebook import with_scores
    from tutor.classroom.gradebooks.roster import file_key
    from tutor.classroom.programs import class_report
    from tutor.classroom.programs.collection import Gathering, read_bundles
    from tutor.codecheck.findings import STATUS, gravest
    from tutor.system.folders import WHOLE_FOLDER, write_folder

    target, handed_in = csv_target(options), read_bundles(paths)
    # The names on the files tell which of a roster's columns holds the ids.
    named = Gathering(handed_in, None, lambda _: None).students() if options["roster"] else ()
    roster = roster_from(options, {file_key(name) for name in named if " " not in name})
    entries = [*Gathering(handed_in, roster, warn).entries()]
    if not entries:
        raise TutorError("There is no Python file there.")
    names = class_report.feedback_names(entry.student for entry in entries)
    folder = feedback_folder(options, [class_report.SUMMARY_FILE, *names.values()], target)
    results, scheme = _run(entries, demands, options)
    if options["as_json"]:
        emit_json(class_report.data(results, scheme))
    elif roster:
        warn("\n".join(roster.notes()))
        scores = class_report.scores(results, scheme)
        write_marks(
            target, with_scores(roster, scores, options["column"], options["replace_scores"], warn)
        )
    else:
        write_marks(target, class_report.table(results, scheme, bool(target)))
    summary = class_report.summary(results, scheme)
    if sys.stdout:
        sys.stdout.flush()  # so that, on a terminal, the summary comes last
    if folder:
        reports = [*class_report.feedback(results, scheme, names)]
        summary_file = (class_report.SUMMARY_FILE, f"{summary}\n")
        write_folder(folder, [*reports, summary_file], private=WHOLE_FOLDER)
        warn(f"Wrote {counted(len(reports), 'report')} in {folder}.")
    warn(summary)
    return STATUS[gravest([result.verdict for result in results])]
