"""Marks as CSV: on their own, or in the roster that is to go back to a gradebook."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.system.text import counted, listed, printable, quoted
from tutor.worksheets.marking import Script
from tutor.worksheets.roster import Roster, file_key, heading_of

_COLUMNS = ("id", "score", "out_of", "first_error", "diagnosis")
_SCORE = "Score"
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,9})?")
# Canvas's importer drops a column whose title holds one of these.
_CANVAS_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)")
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes UTF-8 for Windows-1252


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts with one of these, and may split a row at a `;`."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", cell)


def _as_csv(rows: Iterable[Sequence[object]], delimiter: str = ",", ending: str = "\n") -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return out.getvalue()


def inert_table(rows: Iterable[Sequence[object]], is_for_a_file: bool) -> str:
    safe = ([_inert(printable(c)) if isinstance(c, str) else c for c in row] for row in rows)
    return _BYTE_ORDER_MARK * is_for_a_file + _as_csv(safe)


def marks_table(scripts: Sequence[Script], is_for_a_file: bool) -> str:
    """With a column for each question, where there are several."""
    count = max(len(script.sheet.questions) for script in scripts)
    numbers = range(count if count > 1 else 0)
    rows: list[Sequence[object]] = [[*_COLUMNS, *(f"q{number + 1}" for number in numbers)]]
    for script in scripts:
        scores = [attempt.score for attempt in script.attempts] + [0] * count
        rows.append(
            [
                script.sheet.student,
                script.score,
                script.sheet.out_of,
                script.first_error,
                script.diagnosis,
                *scores[: len(numbers)],
            ]
        )
    return inert_table(rows, is_for_a_file)


class Scores(NamedTuple):
    by_student: Mapping[str, float | None]  # None where there was something, but it was not marked
    out_of: float
    title: str
    lack: str  # what a student has who is not among them
    own_totals: Mapping[str, int] = {}  # where a student's is not `out_of`


def scores_of(scripts: Sequence[Script]) -> Scores:
    found = {each.sheet.student: None if each.problem else each.score for each in scripts}
    totals = {each.sheet.student: each.sheet.out_of for each in scripts}
    return Scores(found, scripts[0].sheet.out_of, scripts[0].sheet.title, "no sheet", totals)


def _own_cell(cell: str) -> str:
    """A number, or the dash that Moodle writes for nothing, must go back as it came."""
    text = "\n".join(map(printable, cell.split("\n")))
    return text if text.strip() == "-" or _NUMBER.fullmatch(text.strip()) else _inert(text)


def _amount(cells: Sequence[str]) -> Fraction | None:
    text = "".join(cells).strip()
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _column_for(roster: Roster, title: str, wanted: str | None) -> tuple[int | None, str]:
    """The place of the column to fill, if it is there; and its header."""
    is_moodles = None not in map(roster.column, ("identifier", "grade"))
    if not (wanted or is_moodles or roster.is_from_canvas):
        names = (
            f"{_SCORE} {number}".removesuffix(" 1") for number in range(1, 2 + len(roster.header))
        )
        return None, next(name for name in names if roster.column(heading_of(name)) is None)
    name = wanted or ("Grade" if is_moodles else title or _SCORE)
    for at, header in enumerate(roster.header):
        if heading_of(name) in map(heading_of, (header, re.sub(r" \(\d+\)$", "", header))):
            return at, header
    is_dropped = roster.is_from_canvas and _CANVAS_TOTALS.search(name)
    return None, name.capitalize() if is_dropped else name


def with_scores(
    roster: Roster, scores: Scores, column: str | None, tell: Callable[[str], None]
) -> str:
    """A student who was not marked keeps what the column held, since a gradebook would take a 0
    for a mark, and a blank for an order to delete one."""
    out_of, ids = scores.out_of, {file_key(student): student for student in scores.by_student}
    marked = {key: s for key in ids if (s := scores.by_student[ids[key]]) is not None}
    place, header = _column_for(roster, scores.title, column)
    rows = [(who, [*map(_own_cell, row)], row is roster.header) for who, row in roster.rows]
    if not roster.header:
        rows.insert(0, ("", ["id"], True))
    # An importer wants the header first; and after a sep= line, Excel ignores the byte order mark.
    del rows[: next(at for at, (_, _, is_header) in enumerate(rows) if is_header)]
    width = max(len(row) for _, row, _ in rows)
    replaced = 0
    at, full = width if place is None else place, None
    maximum = roster.column("maximum grade") if place is not None else None
    for who, row, is_header in rows:
        row += [""] * (max(width, at + 1) - len(row))
        if is_header:
            row[at] = _own_cell(header)
        elif not who and heading_of(row[0]) == "points possible":
            row[at] = row[at] or str(out_of)
            full = _amount(row[at : at + 1])
        elif (key := file_key(who)) in marked:
            full = full if maximum is None else _amount(row[maximum : maximum + 1])
            total = scores.own_totals.get(ids[key], out_of)
            score = marked[key] * (full or total) / Fraction(total)
            text = f"{float(score):.2f}".rstrip("0").rstrip(".")
            replaced += _amount(row[at : at + 1]) not in (None, _amount([text]))
            row[at] = text.replace(".", ",") if roster.delimiter == ";" else text
    scale = (
        f", scaled from {out_of} to its maximum of {float(full):g}"
        if full and full != out_of
        else f", out of {out_of}"
    )
    tell(f"The scores are under {quoted(header)}{scale}.")
    if replaced:
        tell(f"Warning: they take the place of {counted(replaced, 'other score')} in that column.")
    listed_here = {*map(file_key, roster.students)}
    if strays := [f"{ids[key]} ({marked[key]})" for key in marked if key not in listed_here]:
        tell(f"Warning: marked, but not in the roster: {listed(strays)}.")
    if keyless := [who for who in roster.students if file_key(who) not in ids]:
        tell(
            f"Warning: {counted(len(keyless), 'student')} in the roster had {scores.lack}: "
            f"{listed(keyless[:10], len(keyless))}."
        )
    return _BYTE_ORDER_MARK + _as_csv((row for _, row, _ in rows), roster.delimiter, "\r\n")
