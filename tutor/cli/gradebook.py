"""The options with which `mark` and `check` write a class's scores."""

from __future__ import annotations

import os
import sys
from collections.abc import Container, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.options import CommandFunction, add_options, force_option
from tutor.cli.output import emit
from tutor.cli.output_files import make_redirected_output_private, output_file
from tutor.system.errors import TutorError
from tutor.system.files import user_path, write_file
from tutor.system.text import printable

if TYPE_CHECKING:
    from tutor.classroom.gradebooks.roster import Roster

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers", ".tsv")
_OTHER_FORMATS = (*_SPREADSHEETS, ".json", ".xml", ".html", ".pdf", ".docx", ".zip")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The roster's, if it is not Unicode: such as gbk."
)
_OPTIONS = [
    click.option(
        "--roster", metavar="FILE", help="Print this CSV again with the scores, for a gradebook."
    ),
    click.option(
        "--id-column", metavar="NAME", help="The roster's column of ids, if it is not obvious."
    ),
    encoding_option,
    click.option("--column", metavar="NAME", help="The roster's column to fill, or to add."),
    click.option(
        "--replace-scores", is_flag=True, help="Replace other scores that the column already holds."
    ),
    click.option("-o", "--output", metavar="FILE", help="For the CSV. Default: standard output."),
    force_option,
]


def gradebook_options(command: CommandFunction) -> CommandFunction:
    return add_options(_OPTIONS, command)


def roster_from(options: dict[str, Any], known: Container[str] = ()) -> Roster | None:
    """Return the roster that the scores are to go into, if the options name one."""
    from tutor.classroom.gradebooks.gradebook import require_numeric_grades
    from tutor.classroom.gradebooks.roster import read_roster

    if not options["roster"]:
        if any(options[key] for key in ("column", "id_column", "encoding", "replace_scores")):
            raise TutorError(
                "--column, --id-column, --encoding and --replace-scores need --roster."
            )
        return None
    path = user_path(options["roster"])
    roster = read_roster(path, options["id_column"], known, options["encoding"])
    require_numeric_grades(roster, options["column"])
    return roster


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


def feedback_folder(
    options: dict[str, Any], names: Sequence[str], csv_file: Path | None
) -> Path | None:
    """Return the folder that --feedback names, once it is known to take files of these names."""
    from tutor.system.folders import refuse_to_overwrite, require_writable_folder

    if not options["feedback"]:
        return None
    folder = user_path(options["feedback"])
    if not options["force"]:
        refuse_to_overwrite(folder, names, "--feedback")
    require_writable_folder(folder, names)
    needed = [folder, *folder.parents, *(folder / name for name in names)]
    if csv_file and os.path.realpath(csv_file) in map(os.path.realpath, needed):
        raise TutorError(f"--feedback needs {printable(str(csv_file))}. Give -o another name.")
    return folder


def write_marks(target: Path | None, table: str) -> None:
    """Write the CSV to a private file, or print it. It is printed if the file fails, too."""
    if target is None:
        _print(table)
        return
    try:
        write_file(target, table, private=True)
    except TutorError as error:
        _print(table)
        raise TutorError(f"{error} The marks are on standard output instead.") from None


def _print(table: str) -> None:
    """Print the CSV. A roster's cells go back unchanged, so a terminal is spared their controls."""
    if sys.stdout and sys.stdout.isatty():
        table = "".join(f"{printable(line)}\n" for line in table.splitlines())
    emit(table)
