"""The options with which `mark` and `check` write a class's scores."""

from __future__ import annotations

import os
from collections.abc import Container
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.options import Command, force_option, with_options
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import printable

if TYPE_CHECKING:
    from tutor.worksheets.roster import Roster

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
    """Asked before the work begins, so that none is done in vain."""
    target = None if options["output"] in (None, "-") else user_path(options["output"])
    if target and target.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise TutorError("The marks are written as CSV, which a spreadsheet opens. End -o in .csv.")
    if target and os.path.isfile(target) and not options["force"]:
        raise TutorError(f"{printable(str(target))} exists. Add --force to overwrite it.")
    return target
