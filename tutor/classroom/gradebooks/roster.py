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
from tutor.system.text import listed, printable, quoted
from tutor.system.text_files import decode_file, tidy

MOST_STUDENTS = 10_000
_MOST_BYTES = 8 << 20
_HEADER_ROWS = 20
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
_NAME_PARTS = (
    ("first name", "firstname", "given name", "forename", "vorname", "prénom"),
    ("last name", "lastname", "surname", "family name", "nachname"),
)
_MOODLE_ID = "identifier"
_CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n|\Z)")
_NOT_A_FILE_NAME = re.compile(
    r'[/\\:*?"<>|]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")

Rows = list[tuple[int, list[str]]]  # each with its line number


class Roster(NamedTuple):
    students: list[str]
    source: str  # where the ids were found, for the teacher to check
    header: list[str]  # empty for a bare list
    rows: list[tuple[str, list[str]]]  # all, as they were written; each after its student, if any
    delimiter: str
    moodle: MoodleColumns | None = None  # if it is Moodle's grading worksheet
    assumed_encoding: str = ""  # if the file is not Unicode, and no encoding was given

    def column(self, *headings: str) -> int | None:
        """The first of these that it has."""
        own = [*map(heading_of, self.header)]
        return next((own.index(each) for each in headings if each in own), None)

    def cells(self, column: int | None) -> dict[str, str]:
        """Return each student's cell in a column."""
        if column is None:
            return {}
        return {who: "".join(row[column : column + 1]).strip() for who, row in self.rows if who}

    @property
    def is_from_canvas(self) -> bool:
        return _is_canvas_header(self.header)

    def names(self) -> dict[str, str]:
        """Return the name of each student who has one, by id."""
        whole = self.cells(self.moodle.name if self.moodle else self.column(*_NAME_HEADERS))
        first, last = (self.cells(self.column(*each)) for each in _NAME_PARTS)
        names = {who: f"{first[who]} {last.get(who, whole.get(who, ''))}" for who in first}
        tidied = {
            who: printable(tidy(name)).strip() for who, name in (names or whole or last).items()
        }
        return {who: name for who, name in tidied.items() if name != who}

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


class _Found(NamedTuple):
    ids: list[tuple[int, str]]  # each with its line
    source: str
    header_line: int = 0


def file_key(name: str) -> str:
    """Equal for names that some file system cannot tell apart."""
    return unicodedata.normalize("NFC", name).casefold()


def heading_of(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", cell).casefold()))


def delimiter_of(text: str) -> str:
    """Return the mark that the most lines hold outside quotes. csv.Sniffer fails on title rows."""
    lines = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")
    return max("\t;,|", key=lambda mark: sum(mark in line for line in lines))


def _rows(raw: str, delimiter: str) -> tuple[Rows, Rows]:
    """Return the rows with their cells tidied, and the same rows as they were written."""
    text, raw_lines = tidy(raw), _LINE.findall(raw)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: Rows = []
    written: Rows = []
    lines, start = text.split("\n"), 0
    for cells in reader:
        record = lines[start : reader.line_num]
        _refuse_an_open_quote(record, start + 1, delimiter, rows)
        exact = next(csv.reader(raw_lines[start : reader.line_num], delimiter=delimiter), [])
        start, row = reader.line_num, [cell.strip() for cell in cells]
        if any(row) and not row[0].startswith(("# ", "```")):
            rows.append((start, row))
            is_the_same = [tidy(cell).strip() for cell in exact] == row
            written.append((start, exact if is_the_same else row))
    return rows, written


def _refuse_an_open_quote(lines: list[str], number: int, delimiter: str, above: Rows) -> None:
    """A cell may hold line breaks, but not what were meant as the rows of other students."""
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
    headings = list(map(heading_of, row))
    exact = [at for at, heading in enumerate(headings) if heading == heading_of(column or "id")]
    if exact or column:
        return exact
    return [at for at, heading in enumerate(headings) if _ID_HEADER.fullmatch(heading)]


def _likeliest(found: list[int], row: list[str], body: Rows, known: Container[str]) -> list[int]:
    """The column that holds the most of the keys' ids, under any header. With no keys, Moodle's
    Identifier stands in for ID numbers that are left empty."""
    if known and not any(file_key(cell) in known for cell in row):
        counts = Counter(
            at for _, cells in body for at, c in enumerate(cells) if file_key(c) in known
        )
        is_next = any(file_key(cell) in known for _, cells in body[:3] for cell in cells)
        if counts and (found or (is_next and all(row) and len(row) == len(body[0][1]))):
            best = [at for at, count in counts.items() if count == max(counts.values())]
            return (
                [min([at for at in best if at in found] or best)] if max(best) < len(row) else found
            )
    is_empty = not any(cell for at in found for _, cells in body for cell in cells[at : at + 1])
    if is_empty and heading_of(row[0]) == _MOODLE_ID:
        return [0]
    return found


def _is_canvas_header(header: list[str]) -> bool:
    headings = list(map(heading_of, header))
    return {"id", "section"} <= set(headings) and headings[0] in ("student", "lastname")


def _is_a_student(row: list[str], header: list[str], at: int) -> bool:
    """Return False for a repeated header, and for the rows that Canvas adds."""
    words = {heading_of(cell) for cell in row} - {""}
    is_a_policy = bool(words) and all(
        each.startswith(("manual posting", "muted")) for each in words
    )
    # Canvas names its test student in the course's language, and gives it a random login.
    is_a_test = any(map(_CANVAS_TEST_LOGIN.fullmatch, row)) and _is_canvas_header(header)
    if heading_of(row[0]) in ("student test", "test student"):
        sis_ids = [i for i, cell in enumerate(header) if heading_of(cell) == "sis user id"]
        is_a_test = is_a_test or not all(any(row[i : i + 1]) for i in (at, *sis_ids))
    return not (
        row == header or heading_of(row[0]) == "points possible" or is_a_policy or is_a_test
    )


def _ids(rows: Rows, column: str | None, known: Container[str]) -> _Found:
    is_list = not any(any(row[1:]) for _, row in rows)
    for number, (line, row) in enumerate(rows[:_HEADER_ROWS]):
        found = _id_columns(row, column)
        if not column and (moodle := _moodle_below(rows[number:])):
            found = [index for index in found if index > 0] or [moodle.id_number or 0]
        if is_list and not column:
            # A title may stand above the header, but no id does. A student called Sid is no header.
            is_below_ids = any(" " not in cells[0] for _, cells in rows[:number])
            if _heads_a_list(rows[number:]) and not is_below_ids:
                found = [0]
            elif number and heading_of(row[0]) != "id" and (is_below_ids or len(row[0]) < 8):
                continue
        if not (column or is_list):
            found = _likeliest(found, row, rows[number + 1 :], known)
        if len(found) > 1:
            names = listed([quoted(row[at]) for at in found], joiner="or")
            raise TutorError(f"line {line}: the ids could be under {names}. Add --id-column.")
        if found:
            at = found[0]
            body = [each for each in rows[number + 1 :] if _is_a_student(each[1], row, at)]
            ids = [(line, "".join(cells[at : at + 1])) for line, cells in body]
            return _Found(
                ids, f"The ids are those under {quoted(row[at])}, below line {line}.", line
            )
    if column:
        raise TutorError(f"there is no column called {quoted(column)}.")
    if not is_list:
        raise TutorError(
            f"line {next(line for line, row in rows if any(row[1:]))}: there are several columns "
            "and none is called id. Add a header, or name one with --id-column."
        )
    first = f", from {quoted(rows[0][1][0])} on" if rows else ""
    ids = [(line, row[0]) for line, row in rows]
    return _Found(ids, f"Each line of the roster is an id{first}.")


def _moodle_below(rows: Rows) -> MoodleColumns | None:
    """Return the columns of Moodle's grading worksheet, if the first row is the header of one."""
    header, *body = (row for _, row in rows)
    columns = moodle_columns(body)
    return columns if columns and moodle_columns([header]) is None else None


def _heads_a_list(rows: Rows) -> bool:
    """Whether the first line is a header: a known word, or any word above numbers or addresses."""

    def is_id(cell: str) -> bool:
        return "@" in cell or 2 * sum(map(str.isdigit, cell)) >= len(cell)

    first, *rest = (row[0] for _, row in rows)
    is_odd_one_out = rest and not re.search(r"[0-9@]", first) and all(map(is_id, rest))
    return bool(is_odd_one_out or _LONE_HEADER.fullmatch(heading_of(first)))


def _problem(name: str) -> str | None:
    if not name:
        return "there is no id"
    if _ROUNDED.fullmatch(name):
        return f"a spreadsheet has rounded the id {quoted(name)}; format its column as text"
    if _NOT_A_FILE_NAME.search(name) or printable(name) != name or len(name.encode()) > 200:
        return f"the id {quoted(name)} cannot be a file name"
    return None


def read_roster(
    path: Path, column: str | None = None, known: Container[str] = (), encoding: str | None = None
) -> Roster:
    """Read a class list. `known` holds the `file_key` of each student who has a sheet."""
    raw, assumed_encoding = decode_file(path, _MOST_BYTES, encoding, "--encoding")
    text, place = tidy(raw), printable(str(path))
    if text.count("\n") > 3 * MOST_STUDENTS:
        raise TutorError(f"{place} is too long: the limit is {MOST_STUDENTS:,} students.")
    try:
        rows, written = _rows(raw, delimiter := delimiter_of(text))
        ids, source, header_line = _ids(rows, column, known)
    except (TutorError, csv.Error) as error:
        raise TutorError(f"{place}, {error}") from None
    if not 0 < len(ids) <= MOST_STUDENTS:
        raise TutorError(f"{place} has {len(ids):,} ids; it needs from 1 to {MOST_STUDENTS:,}.")
    seen: dict[str, int] = {}
    problems = []
    for line, name in ids:
        first = seen.setdefault(file_key(name), line)
        repeat = f"the id {quoted(name)} is a duplicate of line {first}" if first != line else None
        if problem := _problem(name) or repeat:
            problems.append(f"{place}, line {line}: {problem}.")
    if problems:
        more = [f"There are {len(problems) - 20:,} more."] if len(problems) > 20 else []
        more += [f"{source} --id-column chooses others."] if header_line else []
        raise TutorError("\n".join([*problems[:20], *more]))
    students = {line: unicodedata.normalize("NFC", name) for line, name in ids}
    return Roster(
        students=list(students.values()),
        source=source,
        header=dict(written).get(header_line, []),
        rows=[(students.get(line, ""), row) for line, row in written],
        delimiter=delimiter if delimiter in text else ",",
        moodle=_moodle_below([row for row in rows if row[0] >= header_line])
        if header_line
        else None,
        assumed_encoding=assumed_encoding,
    )
