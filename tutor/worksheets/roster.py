"""A class list: CSV as a spreadsheet saves it, or one id a line."""

import csv
import io
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from tutor.system.errors import TutorError
from tutor.system.text import listed, printable, quoted
from tutor.system.text_files import read_file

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
_NOT_A_FILE_NAME = re.compile(
    r'[/\\:*?"<>|]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")

Rows = list[tuple[int, list[str]]]  # each with its line number


class Roster(NamedTuple):
    students: list[str]
    source: str  # where the ids were found, for the teacher to check


def file_key(name: str) -> str:
    """Equal for names that some file system cannot tell apart."""
    return unicodedata.normalize("NFC", name).casefold()


def _heading(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", cell).casefold()))


def _delimiter(text: str) -> str:
    """The mark that the most lines hold outside quotes; csv.Sniffer fails on title rows."""
    lines = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")
    return max("\t;,|", key=lambda mark: sum(mark in line for line in lines))


def _rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: Rows = []
    lines, start = text.split("\n"), 0
    for cells in reader:
        _refuse_an_open_quote(lines[start : reader.line_num], start + 1, delimiter, rows)
        start, row = reader.line_num, [cell.strip() for cell in cells]
        if any(row) and not row[0].startswith(("# ", "```")):
            rows.append((start, row))
    return rows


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
    headings = list(map(_heading, row))
    exact = [at for at, heading in enumerate(headings) if heading == _heading(column or "id")]
    if exact or column:
        return exact
    return [at for at, heading in enumerate(headings) if _ID_HEADER.fullmatch(heading)]


def _ids(text: str, column: str | None) -> tuple[list[tuple[int, str]], str]:
    """The ids with their lines, and words for where they were found."""
    rows = _rows(text, _delimiter(text))
    is_list = not any(any(row[1:]) for _, row in rows)
    for number, (line, row) in enumerate(rows[:_HEADER_ROWS]):
        found = _id_columns(row, column)
        if is_list and not column:
            # A title may stand above the header, but no id does. A student called Sid is no header.
            is_below_ids = any(" " not in cells[0] for _, cells in rows[:number])
            if _heads_a_list(rows[number:]) and not is_below_ids:
                found = [0]
            elif number and _heading(row[0]) != "id" and (is_below_ids or len(row[0]) < 8):
                continue
        if len(found) > 1:
            names = listed([quoted(row[at]) for at in found], joiner="or")
            raise TutorError(f"line {line}: the ids could be under {names}. Add --id-column.")
        if found:
            at = found[0]
            body = [  # without a repeated header, or the row that Canvas adds
                (line, cells)
                for line, cells in rows[number + 1 :]
                if cells != row and _heading(cells[0]) != "points possible"
            ]
            ids = [(line, "".join(cells[at : at + 1])) for line, cells in body]
            return ids, f"The ids are those under {quoted(row[at])}, below line {line}."
    if column:
        raise TutorError(f"there is no column called {quoted(column)}.")
    if not is_list:
        raise TutorError(
            f"line {next(line for line, row in rows if any(row[1:]))}: there are several columns "
            "and none is called id. Add a header, or name one with --id-column."
        )
    first = f", from {quoted(rows[0][1][0])} on" if rows else ""
    return [(line, row[0]) for line, row in rows], f"Each line of the roster is an id{first}."


def _heads_a_list(rows: Rows) -> bool:
    """Whether the first line is a header: a known word, or any word above numbers or addresses."""

    def is_id(cell: str) -> bool:
        return "@" in cell or 2 * sum(map(str.isdigit, cell)) >= len(cell)

    first, *rest = (row[0] for _, row in rows)
    is_odd_one_out = rest and not re.search(r"[0-9@]", first) and all(map(is_id, rest))
    return bool(is_odd_one_out or _LONE_HEADER.fullmatch(_heading(first)))


def _problem(name: str) -> str | None:
    if not name:
        return "there is no id"
    if _ROUNDED.fullmatch(name):
        return f"a spreadsheet has rounded the id {quoted(name)}; format its column as text"
    if _NOT_A_FILE_NAME.search(name) or printable(name) != name or len(name.encode()) > 200:
        return f"the id {quoted(name)} cannot be a file name"
    return None


def read_roster(path: Path, column: str | None = None) -> Roster:
    text, place = read_file(path, _MOST_BYTES), printable(str(path))
    if text.count("\n") > 3 * MOST_STUDENTS:
        raise TutorError(f"{place} is too long: the limit is {MOST_STUDENTS:,} students.")
    try:
        ids, source = _ids(text, column)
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
        raise TutorError("\n".join([*problems[:20], *more]))
    return Roster([unicodedata.normalize("NFC", name) for _, name in ids], source)
