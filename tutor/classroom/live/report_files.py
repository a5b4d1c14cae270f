"""Writing a lab's table and its summary, without ever replacing a file of the teacher's."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from tutor.classroom.live import report
from tutor.classroom.live.journal import Reported
from tutor.classroom.live.lab import Lab
from tutor.system.errors import TutorError
from tutor.system.files import write_file


def summary_path(table: Path) -> Path:
    """Return the path of the summary that goes with a table."""
    return table.with_name(f"{table.stem}-summary.txt")


def write_report(lab: Lab) -> Path:
    """Write the table and the summary, for the teacher alone to read. Return the table's path.

    They replace those that were written when the lab was paused, if those are untouched. Otherwise
    they go in the current folder, or failing that beside the journal. Raise TutorError if they can
    be written nowhere.
    """
    try:
        earlier = lab.reported
        if earlier and _digest(Path(earlier.path)) == earlier.digest:
            return _write_at(lab, Path(earlier.path))
        return _write_at(lab, _unused_path(lab, Path.cwd()))
    except (TutorError, OSError):
        return _write_at(lab, _unused_path(lab, lab.journal.path.parent))


def _digest(table: Path) -> str | None:
    """Return a hash of a table and its summary, or None if they cannot be read."""
    try:
        return hashlib.sha256(table.read_bytes() + summary_path(table).read_bytes()).hexdigest()
    except OSError:
        return None


def _unused_path(lab: Lab, folder: Path) -> Path:
    """Return a path for the table, at which neither it nor its summary would replace anything."""
    table = folder / f"{lab.name}-{lab.date}.csv"
    number = 1
    while os.path.lexists(table) or os.path.lexists(summary_path(table)):
        number += 1
        table = folder / f"{lab.name}-{lab.date}-{number}.csv"
    return table


def _write_at(lab: Lab, table: Path) -> Path:
    write_file(table, report.csv_text(lab, time.time()), private=True)
    write_file(summary_path(table), "\n".join([*report.summary_lines(lab), ""]), private=True)
    with suppress(TutorError):  # any later report will then have another name
        lab.record(Reported(str(table), _digest(table) or ""))
    return table
