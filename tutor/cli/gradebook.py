"""The options with which `mark` and `check` write a class's scores, and the writing itself."""

import os
import sys
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any

import click

from tutor.classroom.gradebooks.gradebook import require_numeric_grades
from tutor.classroom.gradebooks.roster import Roster, read_roster
from tutor.cli.options import CommandFunction, add_options, force_option
from tutor.cli.output import emit
from tutor.cli.output_files import make_redirected_output_private, output_file
from tutor.system.errors import TutorError
from tutor.system.files import user_path, write_file
from tutor.system.folders import require_no_overwrite, require_writable_folder
from tutor.system.text import printable

_SPREADSHEET_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers", ".tsv")
_NON_CSV_SUFFIXES = (*_SPREADSHEET_SUFFIXES, ".json", ".xml", ".html", ".pdf", ".docx", ".zip")

encoding_option = click.option(
    "--encoding", metavar="NAME", help="The roster's encoding if it is not Unicode, such as gbk."
)
id_column_option = click.option(
    "--id-column", metavar="NAME", help="The roster's column of ids, if it is not obvious."
)
_GRADEBOOK_OPTIONS = [
    click.option(
        "--roster", metavar="FILE", help="A gradebook's CSV, to print with the scores filled in."
    ),
    id_column_option,
    encoding_option,
    click.option("--column", metavar="NAME", help="The roster's column to fill, or to add."),
    click.option(
        "--replace-scores", is_flag=True, help="Replace other scores that the column already holds."
    ),
    click.option(
        "-o", "--output", metavar="FILE", help="Write the CSV here, not to standard output."
    ),
    force_option,
]


def gradebook_options(command: CommandFunction) -> CommandFunction:
    """Add --roster and its companions, -o and --force."""
    return add_options(_GRADEBOOK_OPTIONS, command)


def roster_from(options: dict[str, Any], known: Container[str] = ()) -> Roster | None:
    """Read the roster that the scores are to go into, or return None if the options name none.

    `known` holds ids that have been seen elsewhere, which help to find the roster's column of ids.
    """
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
    if Path(options["output"] or "").suffix.lower() in _NON_CSV_SUFFIXES:
        raise TutorError("The marks are written as CSV, which a spreadsheet opens. End -o in .csv.")
    target = output_file(options["output"], options["force"])
    if target is None:
        make_redirected_output_private()
    return target


def feedback_folder(
    options: dict[str, Any], names: Sequence[str], csv_file: Path | None
) -> Path | None:
    """Return the folder that --feedback names, or None if it is not given.

    Raises TutorError if files of these names cannot be written there, or would clash with the CSV.
    """
    if not options["feedback"]:
        return None
    folder = user_path(options["feedback"])
    if not options["force"]:
        require_no_overwrite(folder, names, "--feedback")
    require_writable_folder(folder, names)
    feedback_paths = [folder, *folder.parents, *(folder / name for name in names)]
    if csv_file and os.path.realpath(csv_file) in map(os.path.realpath, feedback_paths):
        raise TutorError(
            f"-o and --feedback would both write {printable(str(csv_file))}. Give -o another name."
        )
    return folder


def write_marks(target: Path | None, table: str) -> None:
    """Write the CSV to a private file, or print it. It is printed if the file fails, too."""
    if target is None:
        _print_csv(table)
        return
    try:
        write_file(target, table, private=True)
    except TutorError as error:
        _print_csv(table)
        raise TutorError(f"{error} The marks are on standard output instead.") from None


def _print_csv(table: str) -> None:
    """Print the CSV. A roster's control characters are removed only if it goes to a terminal."""
    if sys.stdout and sys.stdout.isatty():
        table = "".join(f"{printable(line)}\n" for line in table.splitlines())
    emit(table)
