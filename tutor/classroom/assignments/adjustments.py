"""The teacher's own scores and comments, in `adjustments.csv` among the keys.

`mark --review` writes the file, a teacher may edit it by hand, and every `mark` applies it.
"""

import csv
import io
import os
import re
from binascii import crc32
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from tutor.classroom.assignments.sheet import Sheet
from tutor.classroom.gradebooks.csv_text import as_csv_file, escape_formula, unescape_formula
from tutor.classroom.gradebooks.roster import delimiter_of, file_key, normalize_heading
from tutor.core.values import show
from tutor.system.errors import TutorError
from tutor.system.files import write_file
from tutor.system.locks import folder_lock
from tutor.system.text import did_you_mean, listed, printable, quoted
from tutor.system.text_files import read_file

FILE_NAME = "adjustments.csv"
VERSION = 1
WHOLE_SHEET = 0  # in place of a question's number

_COLUMNS = ("id", "question", "score", "comment")
# A column that `--review` adds. Its header gives the version of the file.
_CHECKSUM = "checksum"
_CHECKSUM_HEADER = re.compile(rf"{_CHECKSUM} v(\d{{1,9}})")
_MOST_BYTES = 16 << 20
_SCORE = re.compile(r"(\d{0,6}(?:[.,]\d{1,6})?)(½)?")

Target = tuple[str, int]  # a student, and a question's number


class Adjustment(NamedTuple):
    """A teacher's own score and comment, for one exercise or a whole sheet."""

    score: Fraction | None  # None leaves the score as it is
    comment: str = ""
    checksum: str = ""  # of the answers that were scored; with none, the score holds for any


def checksum_of(text: str) -> str:
    """Return seven letters that stand for a text's words. A spreadsheet would change digits."""
    number = crc32(" ".join(text.split()).encode(errors="replace"))
    return "".join(ascii_lowercase[number // 26**place % 26] for place in range(7))


def parse_score(text: str, out_of: Fraction) -> Fraction | None:
    """Return a typed score, such as `2.5` or `2,5`; or None, if nothing is typed.

    Raise TutorError unless it is a number from 0 to `out_of`.
    """
    text = text.strip()
    if not text:
        return None
    match = _SCORE.fullmatch(text)
    if not match:
        raise TutorError(f"The score {quoted(text)} is not a number from 0 to {show(out_of)}.")
    score = Fraction(match[1].replace(",", ".") or 0)
    if match[2]:
        score += Fraction(1, 2)
    if score > out_of:
        raise TutorError(f"The score {text} is more than the {show(out_of)} that can be earned.")
    return score


class _AdjustmentsTable(NamedTuple):
    """The contents of the adjustments file: its rows as they stand, and what they mean."""

    rows: list[list[str]]  # with the header first, as they are in the file
    delimiter: str
    columns: Mapping[str, int]
    adjustments: dict[Target, Adjustment]
    row_of: dict[Target, int]


class AdjustmentsFile:
    """Reads and updates the `adjustments.csv` of one class set."""

    def __init__(self, keys_folder: Path, sheets: Sequence[Sheet]) -> None:
        self.path = keys_folder / FILE_NAME
        self._sheets = {file_key(sheet.student): sheet for sheet in sheets}

    def read(self) -> dict[Target, Adjustment]:
        """Return every adjustment. Raise TutorError, naming the line, if any is unclear."""
        return self._read_table().adjustments

    def save(self, target: Target, adjustment: Adjustment) -> None:
        """Set one row. The file is read again first, so that any edits by hand are kept."""
        with folder_lock(self.path.parent):
            table = self._read_table()
            if target not in table.row_of:
                table.row_of[target] = len(table.rows)
                table.rows.append([])
            row = table.rows[table.row_of[target]]
            row += [""] * (len(table.rows[0]) - len(row))
            student, number = target
            cells = {
                "id": escape_formula(student),
                "question": "all" if number == WHOLE_SHEET else str(number),
                "score": "" if adjustment.score is None else show(adjustment.score),
                "comment": escape_formula(adjustment.comment),
                _CHECKSUM: adjustment.checksum,
            }
            for column, cell in cells.items():
                row[table.columns[column]] = cell
            write_file(self.path, as_csv_file(table.rows, table.delimiter), private=True)

    def _read_table(self) -> _AdjustmentsTable:
        """Read the file, which may be missing. Raise TutorError, naming the line, for a fault."""
        text = read_file(self.path, _MOST_BYTES) if os.path.lexists(self.path) else ""
        text = re.sub(r"(?i)\Asep=.\n", "\n", text) if text.strip() else ",".join(_COLUMNS)
        delimiter = delimiter_of(text.lstrip().partition("\n")[0])
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
        table = None
        try:
            for row in reader:
                if not any(map(str.strip, row)):
                    continue
                if table is None:
                    table = _empty_table(row, delimiter)
                else:
                    self._add_row(table, row)
        except (TutorError, csv.Error) as error:
            place = f"{printable(str(self.path))}, line {reader.line_num}"
            raise TutorError(f"{place}: {error}") from None
        return table or _empty_table(list(_COLUMNS), ",")

    def _add_row(self, table: _AdjustmentsTable, row: list[str]) -> None:
        """Add one row of the file to the table. Raise TutorError if it is unclear."""
        cells = {
            column: row[index].strip() if index < len(row) else ""
            for column, index in table.columns.items()
        }
        has_spilled = not re.fullmatch("([a-z]{7})?", cells[_CHECKSUM])
        if has_spilled or any(map(str.strip, row[len(table.rows[0]) :])):
            raise TutorError(
                "It has more cells than the header. Put quotes round a score or a comment that "
                f"holds a {quoted(table.delimiter)}."
            )
        sheet = self._sheet_of(unescape_formula(cells["id"]))
        number = _question_number(cells["question"], sheet)
        out_of = sheet.out_of if number == WHOLE_SHEET else sheet.exercises[number - 1].out_of
        target = sheet.student, number
        score = parse_score(cells["score"], out_of)
        adjustment = Adjustment(score, unescape_formula(cells["comment"]), cells[_CHECKSUM])
        if target in table.adjustments:
            raise TutorError(
                f"An earlier line is for this question of {sheet.student} too. Keep one."
            )
        table.adjustments[target] = adjustment
        table.row_of[target] = len(table.rows)
        table.rows.append(row)

    def _sheet_of(self, student: str) -> Sheet:
        """Return the sheet of the student with this id. Raise TutorError if there is none."""
        if file_key(student) in self._sheets:
            return self._sheets[file_key(student)]
        # A spreadsheet drops the zeros at the start of an id.
        padded = [sheet for key, sheet in self._sheets.items() if key.lstrip("0") == student]
        if not student or len(padded) != 1:
            hint = did_you_mean(student, self._sheets, likeness=0.8)
            raise TutorError(f"There is no key for the id {quoted(student)}.{hint}")
        return padded[0]


def _empty_table(header: list[str], delimiter: str) -> _AdjustmentsTable:
    """Return an empty table under this header, with any optional column that it lacks added.

    Raise TutorError if it lacks a column that is needed, or is of a newer version.
    """
    names = [normalize_heading(cell) for cell in header]
    for index, name in enumerate(names):
        if match := _CHECKSUM_HEADER.fullmatch(name):
            if int(match[1]) > VERSION:
                raise TutorError("This file needs a newer minimax-tutor.")
            names[index] = _CHECKSUM
    for name, cell in (("comment", "comment"), (_CHECKSUM, f"{_CHECKSUM} v{VERSION}")):
        if name not in names:
            header = [*header, cell]
            names = [*names, name]
    if missing := [column for column in _COLUMNS if column not in names]:
        raise TutorError(
            f"The first line must be the header {','.join(_COLUMNS)}. It lacks {listed(missing)}."
        )
    columns = {column: names.index(column) for column in (*_COLUMNS, _CHECKSUM)}
    return _AdjustmentsTable(
        rows=[header], delimiter=delimiter, columns=columns, adjustments={}, row_of={}
    )


def _question_number(cell: str, sheet: Sheet) -> int:
    """Return the question's number in a cell, or WHOLE_SHEET. Raise TutorError for any other."""
    count = len(sheet.exercises)
    if cell.lower() in ("all", "total"):
        return 1 if count == 1 else WHOLE_SHEET
    if not cell and count == 1:
        return 1
    match = re.fullmatch(r"(?i)(?:q|question)? *(\d{1,3})", cell)
    if not match or not 0 < int(match[1]) <= count:
        raise TutorError(f"The question is a number from 1 to {count}, or all; not {quoted(cell)}.")
    return int(match[1])
