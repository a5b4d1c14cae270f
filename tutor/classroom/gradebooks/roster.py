"""A class list: CSV as a spreadsheet saves it, or one id a line."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from tutor.classroom.gradebooks.moodle import MoodleColumns, moodle_columns
from tutor.system.errors import TutorError
from tutor.system.text import counted, listed, printable, quoted
from tutor.system.text_files import decode_file, tidy

MOST_STUDENTS = 10_000
_MOST_BYTES = 8 << 20
_HEADER_ROWS = 20  # the header is looked for among so many rows
_MOST_PROBLEMS_LISTED = 20
_ID_HEADER = re.compile(
    r"(sis )?(student|user|login|net|campus|university|org defined|s|u)? ?ids?( number| no)?"
    r"|username|(student|roll|matriculation|candidate) (number|no)"
    r"|matrikel ?(nummer|nr)|mat nr|matr[ií]cul[ae]|matricola|studenten?nummer|studentnummer"
    r"|(num[eé]ro|no|n) (d )?[eé]tudiant|学号|學號|学籍番号|학번"
)
_LONE_HEADER = re.compile(
    r"(student |full )?names?|students?|e ?mail( address)?|login"
    r"|nom|nombre|nome|naam|namen|studierende|[eé]tudiants?|alumnos?|estudiantes?|benutzername"
)
_NAME_HEADERS = ("full name", "student name", "name", "student", "nom", "nombre", "nome", "naam")
_FIRST_NAME_HEADERS = ("first name", "firstname", "given name", "forename", "vorname", "prénom")
_LAST_NAME_HEADERS = ("last name", "lastname", "surname", "family name", "nachname")
_MOODLE_ID = "identifier"
_CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n|\Z)")
_NOT_A_FILE_NAME = re.compile(
    r'[/\\:*?"<>|]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")

Rows = list[tuple[int, list[str]]]  # each with its line number


class Roster(NamedTuple):
    """A class list as it was read: the students' ids, and every row of the file."""

    students: list[str]
    source: str  # where the ids were found, for the teacher to check
    header: list[str]  # empty for a bare list
    rows: list[tuple[str, list[str]]]  # all, as they were written; each after its student, if any
    delimiter: str
    moodle: MoodleColumns | None = None  # if it is Moodle's grading worksheet
    assumed_encoding: str = ""  # if the file is not Unicode, and no encoding was given

    def column(self, *headings: str) -> int | None:
        """Return the index of the first of these headings that the roster has, or None."""
        present = [normalize_heading(cell) for cell in self.header]
        return next((present.index(heading) for heading in headings if heading in present), None)

    def cells(self, column: int | None) -> dict[str, str]:
        """Return each student's cell in a column, by id; or none, if the column is None."""
        if column is None:
            return {}
        return {student: _cell(row, column).strip() for student, row in self.rows if student}

    @property
    def is_from_canvas(self) -> bool:
        return _is_canvas_header(self.header)

    def names(self) -> dict[str, str]:
        """Return the name of each student who has one, by id."""
        full = self.cells(self.moodle.name if self.moodle else self.column(*_NAME_HEADERS))
        first = self.cells(self.column(*_FIRST_NAME_HEADERS))
        last = self.cells(self.column(*_LAST_NAME_HEADERS))
        joined = {
            student: f"{first[student]} {last.get(student, full.get(student, ''))}"
            for student in first
        }
        names = {
            student: printable(tidy(name)).strip()
            for student, name in (joined or full or last).items()
        }
        return {student: name for student, name in names.items() if name != student}

    def notes(self) -> list[str]:
        """Return what was assumed in reading it, for the teacher to check."""
        if not self.assumed_encoding:
            return [self.source]
        cells = [*self.names().values(), *(cell for _, row in self.rows for cell in row)]
        sample = next(cell for cell in cells if not cell.isascii())
        return [
            self.source,
            f"Note: the roster is not Unicode, so it was read as {self.assumed_encoding}, which "
            f"gives {quoted(sample)}. If that is garbled, name its encoding, as in "
            "--encoding windows-1251 or --encoding gbk.",
        ]


class _IdColumn(NamedTuple):
    """The ids in a roster, and where they were found."""

    ids: list[tuple[int, str]]  # each with its line
    source: str  # a sentence for the teacher to check
    header_line: int = 0  # 0 if there is no header


def _cell(row: list[str], index: int) -> str:
    """Return a row's cell, or "" if the row is too short to have it."""
    return row[index] if index < len(row) else ""


def file_key(name: str) -> str:
    """Return a form of a name that is the same for names which a file system may confuse."""
    return unicodedata.normalize("NFC", name).casefold()


def normalize_heading(cell: str) -> str:
    """Return a cell's words in lower case and without punctuation, to compare as a heading."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", cell).casefold()))


def delimiter_of(text: str) -> str:
    """Return the delimiter that the most lines hold outside quotes.

    csv.Sniffer is not used, because it fails on title rows.
    """
    lines = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")
    return max("\t;,|", key=lambda mark: sum(mark in line for line in lines))


def _parse_rows(raw: str, delimiter: str) -> tuple[Rows, Rows]:
    """Return the rows with their cells tidied, and the same rows as they were written."""
    text = tidy(raw)
    raw_lines = _LINE.findall(raw)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: Rows = []
    written: Rows = []
    lines = text.split("\n")
    start = 0
    for cells in reader:
        record = lines[start : reader.line_num]
        _validate_quotes(record, start + 1, delimiter, rows)
        exact = next(csv.reader(raw_lines[start : reader.line_num], delimiter=delimiter), [])
        start = reader.line_num
        row = [cell.strip() for cell in cells]
        if any(row) and not row[0].startswith(("# ", "```")):
            rows.append((start, row))
            is_the_same = [tidy(cell).strip() for cell in exact] == row
            written.append((start, exact if is_the_same else row))
    return rows, written


def _validate_quotes(lines: list[str], number: int, delimiter: str, above: Rows) -> None:
    """Raise TutorError if a quote in one record swallows the rows of other students.

    A cell may hold line breaks, but not what were meant as further rows. `lines` are the record's,
    and `number` is that of its first line.
    """
    if len(lines) == 1 and lines[0].count('"') % 2 == 0:
        return
    record = [f"{line}\n" for line in lines]
    try:
        cells = next(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = []
    width = len(above[-1][1]) if above else len(cells)
    holds_rows = len(lines) > 1 and all(
        line.count(delimiter) >= width - 1 for line in lines if line
    )
    if holds_rows or not cells:
        raise TutorError(
            f"line {number}: a quote is opened and not closed on this line, so it would swallow "
            "the students below it. Close it or delete it."
        )


def _id_columns(row: list[str], column: str | None) -> list[int]:
    """Return the indexes of the cells in a row that could be the header of the ids.

    With `column`, they are those that have that heading.
    """
    headings = list(map(normalize_heading, row))
    exact = [
        index
        for index, heading in enumerate(headings)
        if heading == normalize_heading(column or "id")
    ]
    if exact or column:
        return exact
    return [index for index, heading in enumerate(headings) if _ID_HEADER.fullmatch(heading)]


def _column_of_known_ids(
    candidates: list[int], row: list[str], body: Rows, known: Container[str]
) -> list[int] | None:
    """Return the column under `row` that holds the most known ids, whatever its heading.

    `candidates` are the columns whose headings suggest ids, and they win a tie. Return None if the
    known ids do not show that this row is the header.
    """
    if any(file_key(cell) in known for cell in row):
        return None
    counts = Counter(
        index for _, cells in body for index, cell in enumerate(cells) if file_key(cell) in known
    )
    if not counts or not (candidates or _stands_above_known_ids(row, body, known)):
        return None
    most = max(counts.values())
    best = [index for index, count in counts.items() if count == most]
    if max(best) >= len(row):
        return candidates
    return [min(set(best).intersection(candidates) or best)]


def _stands_above_known_ids(row: list[str], body: Rows, known: Container[str]) -> bool:
    """Return whether a row is full, as wide as the next, and has a known id just below it."""
    has_ids_below = any(file_key(cell) in known for _, cells in body[:3] for cell in cells)
    return has_ids_below and all(row) and len(row) == len(body[0][1])


def _id_columns_in_table(rows: Rows, known: Container[str]) -> list[int]:
    """Return the columns that could hold the ids, if the first of these rows is the header.

    Where ids are known, those decide. Otherwise Moodle's Identifier stands in for ID numbers that
    are left empty.
    """
    (_, row), *body = rows
    candidates = _id_columns_by_heading(rows)
    if known and (columns := _column_of_known_ids(candidates, row, body, known)) is not None:
        return columns
    is_empty = not any(_cell(cells, index) for index in candidates for _, cells in body)
    if is_empty and normalize_heading(row[0]) == _MOODLE_ID:
        return [0]
    return candidates


def _id_columns_by_heading(rows: Rows) -> list[int]:
    """Return the columns that the first of these rows heads as ids, or that Moodle keeps ids in."""
    candidates = _id_columns(rows[0][1], None)
    if moodle := _moodle_below(rows):
        return [index for index in candidates if index > 0] or [moodle.id_number or 0]
    return candidates


def _id_columns_in_list(rows: Rows, position: int) -> list[int]:
    """Return [0] if the row at this position is the header of a one-column list, or else [].

    A title may stand above the header, but no id does. A student called Sid is no header.
    """
    cell = rows[position][1][0]
    is_below_ids = any(" " not in cells[0] for _, cells in rows[:position])
    if _heads_a_list(rows[position:]) and not is_below_ids:
        return [0]
    may_be_an_id = position > 0 and (is_below_ids or len(cell) < 8)
    if may_be_an_id and normalize_heading(cell) != "id":
        return []
    return _id_columns_by_heading(rows[position:])


def _is_canvas_header(header: list[str]) -> bool:
    headings = list(map(normalize_heading, header))
    return {"id", "section"} <= set(headings) and headings[0] in ("student", "lastname")


def _is_a_student(row: list[str], header: list[str], id_column: int) -> bool:
    """Return False for a repeated header, and for the rows that Canvas adds."""
    if row == header or normalize_heading(row[0]) == "points possible":
        return False
    headings = {normalize_heading(cell) for cell in row} - {""}
    if headings and all(heading.startswith(("manual posting", "muted")) for heading in headings):
        return False
    return not _is_test_student(row, header, id_column)


def _is_test_student(row: list[str], header: list[str], id_column: int) -> bool:
    """Return whether a row is that of the test student whom Canvas adds to a course."""
    # Canvas names it in the course's language, and gives it a random login.
    if any(map(_CANVAS_TEST_LOGIN.fullmatch, row)) and _is_canvas_header(header):
        return True
    if normalize_heading(row[0]) not in ("student test", "test student"):
        return False
    sis_columns = [
        index for index, cell in enumerate(header) if normalize_heading(cell) == "sis user id"
    ]
    return not all(_cell(row, index) for index in (id_column, *sis_columns))


def _find_ids(rows: Rows, column: str | None, known: Container[str]) -> _IdColumn:
    """Return the ids under the heading `column`, or else in the column that seems to hold them.

    A one-column list needs no header. Raise TutorError if no one column can be chosen.
    """
    wide_lines = [line for line, row in rows if any(row[1:])]
    for position, (line, row) in enumerate(rows[:_HEADER_ROWS]):
        if column:
            candidates = _id_columns(row, column)
        elif wide_lines:
            candidates = _id_columns_in_table(rows[position:], known)
        else:
            candidates = _id_columns_in_list(rows, position)
        if len(candidates) > 1:
            names = listed([quoted(row[index]) for index in candidates], joiner="or")
            raise TutorError(f"line {line}: the ids could be under {names}. Add --id-column.")
        if candidates:
            return _ids_below_header(rows[position:], candidates[0])
    if column:
        raise TutorError(f"there is no column called {quoted(column)}.")
    if wide_lines:
        raise TutorError(
            f"line {wide_lines[0]}: there are several columns and none is called id. "
            "Add a header, or name one with --id-column."
        )
    first = f", starting with {quoted(rows[0][1][0])}" if rows else ""
    ids = [(line, row[0]) for line, row in rows]
    return _IdColumn(ids, f"Read {counted(len(ids), 'student id')}, one on each line{first}.")


def _ids_below_header(rows: Rows, index: int) -> _IdColumn:
    """Return the students' ids in one column, given the rows from the header on."""
    (header_line, header), *body = rows
    ids = [(line, _cell(row, index)) for line, row in body if _is_a_student(row, header, index)]
    place = f", below its heading on line {header_line}" if header_line > 1 else ""
    column = quoted(header[index])
    source = f"Read {counted(len(ids), 'student id')} from the column {column}{place}."
    return _IdColumn(ids, source, header_line)


def _moodle_below(rows: Rows) -> MoodleColumns | None:
    """Return the columns of Moodle's grading worksheet, if the first row is the header of one."""
    header, *body = (row for _, row in rows)
    columns = moodle_columns(body)
    return columns if columns and moodle_columns([header]) is None else None


def _heads_a_list(rows: Rows) -> bool:
    """Return whether a one-column list begins with a header.

    That is a known word, or any word that stands above numbers or addresses.
    """

    def is_id(cell: str) -> bool:
        return "@" in cell or 2 * sum(map(str.isdigit, cell)) >= len(cell)

    first, *rest = (row[0] for _, row in rows)
    is_odd_one_out = rest and not re.search(r"[0-9@]", first) and all(map(is_id, rest))
    return bool(is_odd_one_out or _LONE_HEADER.fullmatch(normalize_heading(first)))


def _problem_with_id(name: str) -> str | None:
    """Return why a text cannot be a student's id; or None, if it can."""
    if not name:
        return "there is no id"
    if _ROUNDED.fullmatch(name):
        return f"a spreadsheet has rounded the id {quoted(name)}; format its column as text"
    if _NOT_A_FILE_NAME.search(name) or printable(name) != name or len(name.encode()) > 200:
        return f"the id {quoted(name)} cannot be a file name"
    return None


def _validate_ids(column: _IdColumn, place: str) -> None:
    """Raise TutorError if there are no ids or too many, or if any is unusable or repeated."""
    if not 0 < len(column.ids) <= MOST_STUDENTS:
        raise TutorError(
            f"{place} has {len(column.ids):,} ids; it needs from 1 to {MOST_STUDENTS:,}."
        )
    first_lines: dict[str, int] = {}
    problems = []
    for line, name in column.ids:
        first_line = first_lines.setdefault(file_key(name), line)
        problem = _problem_with_id(name)
        if not problem and first_line != line:
            problem = f"the id {quoted(name)} is a duplicate of line {first_line}"
        if problem:
            problems.append(f"{place}, line {line}: {problem}.")
    if not problems:
        return
    lines = problems[:_MOST_PROBLEMS_LISTED]
    if len(problems) > len(lines):
        lines.append(f"There are {len(problems) - len(lines):,} more.")
    if column.header_line:
        lines.append(f"{column.source} To use another column, add --id-column.")
    raise TutorError("\n".join(lines))


def read_roster(
    path: Path, column: str | None = None, known: Container[str] = (), encoding: str | None = None
) -> Roster:
    """Read a class list. Raise TutorError, naming the line, if its ids are unclear.

    `column` is the heading of the ids. `known` holds the `file_key` of each student with a sheet.
    """
    raw, assumed_encoding = decode_file(path, _MOST_BYTES, encoding, "--encoding")
    text = tidy(raw)
    place = printable(str(path))
    if text.count("\n") > 3 * MOST_STUDENTS:
        raise TutorError(f"{place} is too long: the limit is {MOST_STUDENTS:,} students.")
    delimiter = delimiter_of(text)
    try:
        rows, written = _parse_rows(raw, delimiter)
        id_column = _find_ids(rows, column, known)
    except (TutorError, csv.Error) as error:
        raise TutorError(f"{place}, {error}") from None
    _validate_ids(id_column, place)

    students = {line: unicodedata.normalize("NFC", name) for line, name in id_column.ids}
    moodle = None
    if id_column.header_line:
        moodle = _moodle_below([(line, row) for line, row in rows if line >= id_column.header_line])
    return Roster(
        students=list(students.values()),
        source=id_column.source,
        header=dict(written).get(id_column.header_line, []),
        rows=[(students.get(line, ""), row) for line, row in written],
        delimiter=delimiter if delimiter in text else ",",
        moodle=moodle,
        assumed_encoding=assumed_encoding,
    )
