"""`check`"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.commands.template import starter
from tutor.cli.gradebook import csv_target, gradebook_options, roster_from, write_marks
from tutor.cli.options import ascii_option, json_option, rule_options
from tutor.cli.output import emit, emit_json, say, warn
from tutor.drawing.glyphs import ASCII, UNICODE
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import counted

if TYPE_CHECKING:
    from tutor.codecheck.check import Demands


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option(
    "--function", "functions", metavar="NAME", multiple=True, help="Check only this function."
)
@click.option("--python", metavar="EXE", help="Run it with this Python, for its libraries.")
@click.option("--show", is_flag=True, help="On a fault, open your run beside the right one.")
@click.option("--template", is_flag=True, help="Print a starter file.")
@json_option
@ascii_option
@gradebook_options
@rule_options
def check(paths: tuple[str, ...], template: bool, **options: Any) -> None:
    """Test a learner's minimax or alpha-beta. It runs the code: this is no sandbox.

    One file gets a report. Several files, a folder or a zip get a row of CSV each.

    Exit status: 0 right, 1 a fault, 2 could not be checked.
    """
    if template:
        emit(starter("program"))
        return
    from tutor.codecheck.candidate import interpreter
    from tutor.codecheck.check import Demands
    from tutor.codecheck.programs import is_a_bundle

    if not paths:
        raise TutorError("Name a Python file. `minimax-tutor template program` prints one.")
    is_tabled = any(options[key] for key in ("output", "roster", "column", "id_column"))
    is_a_class = bool(paths[1:]) or is_a_bundle(paths[0]) or is_tabled
    if options["show"] and (is_a_class or options["as_json"]):
        raise TutorError("--show needs one file, and its report in words.")
    if options["as_json"] and is_tabled:
        raise TutorError("-o and --roster give CSV. Leave out either them or --json.")
    demands, python = Demands.of(options), interpreter(options["python"])
    try:
        if is_a_class:
            sys.exit(_check_a_class(paths, python, demands, options))
        sys.exit(_check_one(paths[0], python, demands, options))
    except KeyboardInterrupt:  # click would end with 1, which means a fault
        warn("Stopped before there was a verdict.")
        sys.exit(130)


def _check_one(path: str, python: str, demands: Demands, options: dict[str, Any]) -> int:
    from tutor.codecheck.candidate import Program
    from tutor.codecheck.check import check
    from tutor.codecheck.findings import STATUS, verdict_of
    from tutor.codecheck.programs import read_program
    from tutor.codecheck.wording import report, report_data

    findings = check(Program(str(user_path(path)), read_program(path), python), demands)
    is_ascii = options["is_ascii"]
    if options["as_json"]:
        emit_json(report_data(findings))
    else:
        glyphs = ASCII if is_ascii or not can_show_unicode() else UNICODE
        say(report(findings, path, glyphs), is_ascii)
    if options["show"] and (faults := [each.fault for each in findings if each.fault]):
        from tutor.cli.commands.open import open_tutor

        sys.stdout.flush()
        arguments = [*faults[-1].arguments, *(["--ascii"] if is_ascii else [])]
        open_tutor.main(arguments, standalone_mode=False, windows_expand_args=False)
    return STATUS[verdict_of(findings)]


def _check_a_class(
    paths: Sequence[str], python: str, demands: Demands, options: dict[str, Any]
) -> int:
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from tutor.codecheck import classroom
    from tutor.codecheck.findings import STATUS, gravest
    from tutor.codecheck.programs import Gathering, read_bundles
    from tutor.worksheets.gradebook import with_scores
    from tutor.worksheets.roster import file_key

    target, handed_in = csv_target(options), read_bundles(paths)
    # The names on the files tell which of a roster's columns holds the ids.
    named = Gathering(handed_in, None, lambda _: None).students() if options["roster"] else ()
    roster = roster_from(options, {file_key(each) for each in named if " " not in each})
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if not (entries := [*Gathering(handed_in, roster, warn).entries(Path(scratch))]):
            raise TutorError("There is no Python file there.")
        warn(f"Running {counted(len(entries), 'program')} with all your rights: it is no sandbox.")
        results = classroom.check_all(entries, python, demands)
    if options["as_json"]:
        emit_json(classroom.data(results))
    else:
        if roster:
            warn(roster.source)
            table = with_scores(roster, classroom.scores(results, warn), options["column"], warn)
        else:
            table = classroom.table(results, bool(target))
        write_marks(target, table)
    warn("\n".join(classroom.summary(results)))
    return STATUS[gravest([each.verdict for each in results])]
