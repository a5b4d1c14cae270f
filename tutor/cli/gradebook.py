"""The options with which `mark` and `check` write a class's scores."""

from __future__ import annotations

from collections.abc import Container
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.options import Command, force_option, with_options
from tutor.cli.output import emit
from tutor.cli.output_files import make_redirected_output_private, output_file
from tutor.system.errors import TutorError
from tutor.system.files import user_path, write_file

if TYPE_CHECKING:
    from tutor.worksheets.roster import Roster

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers", ".tsv")
_OTHER_FORMATS = (*_SPREADSHEETS, ".json", ".xml", ".html", ".pdf", ".docx", ".zip")
_OPTIONS = [
    click.option(
        "--roster", metavar="FILE", help="Print this CSV again with the scores, for a gradebook."
    ),
    click.option(
        "--id-column", metavar="NAME", help="The roster's column of ids, if it is not obvious."
    ),
    click.option("--column", metavar="NAME", help="The roster's column to fill, or to add."),
    click.option("-o", "--output", metavar="FILE", help="For the CSV. Default: standard output."),
    force_option,
]


def gradebook_options(command: Command) -> Command:
    return with_options(_OPTIONS, command)


def roster_from(options: dict[str, Any], known: Container[str] = ()) -> Roster | None:
    from tutor.worksheets.roster import read_roster

    if options["roster"]:
        return read_roster(user_path(options["roster"]), options["id_column"], known)
    if options["column"] or options["id_column"]:
        raise TutorError("--column and --id-column need --roster.")
    return None


def csv_target(options: dict[str, Any]) -> Path | None:
    """Return the file for the marks, or None for standard output.

    Call it before the work begins and before anything is printed.
    """
    if Path(options["output"] or "").suffix.lower() in _OTHER_FORMATS:
        raise TutorError("The marks are written as CSV, which a spreadsheet opens. End -o in .csv.")
    target = output_file(options["output"], options["force"])
    if target is None:
        make_redirected_output_private()
    return target


def write_marks(target: Path | None, table: str) -> None:
    """Write the CSV to a private file, or print it. It is printed if the file fails, too."""
    if target is None:
        emit(table)
        return
    try:
        write_file(target, table, private=True)
    except TutorError as error:
        emit(table)
        raise TutorError(f"{error} The marks are on standard output instead.") from None
