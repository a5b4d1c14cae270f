"""Moodle's grading worksheet. Its headers are translated, so its columns are found by their shape.

In Moodle's `mod/assign/gradingtable.php` the columns are: the identifier, a word and a number; the
full name and any identity fields, unless marking is blind; the status; the grade; then the maximum
grade, or else the words of a scale with one on each line; whether the grade can be changed; and
dates and feedback.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_IDENTIFIER = re.compile(r"[^\d\s][^\d]*(\d+)")
_MAXIMUM = re.compile(r"\d+(?:[.,]\d+)?")
_FIRST_GRADE_COLUMN = 2
_FEWEST_COLUMNS_AFTER_GRADE = 2


class MoodleColumns(NamedTuple):
    grade: int  # the maximum or the scale is in the next
    has_scale: bool
    name: int | None
    id_number: int | None


def participant_number(identifier: str) -> str | None:
    """Return the number in an identifier such as `Participant 501` or `Teilnehmer/in501`."""
    found = _IDENTIFIER.fullmatch(identifier.strip())
    return found[1] if found else None


def moodle_columns(rows: Sequence[Sequence[str]]) -> MoodleColumns | None:
    """Return the columns of a grading worksheet, given the rows below its header; or None."""
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        return None
    columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=True)]
    words = {identifier.rstrip("0123456789") for identifier in columns[0]}
    is_a_word = len(words) == 1 and (len(min(words)) > 3 or not min(words).isascii())
    if not is_a_word or not all(map(participant_number, columns[0])):
        return None
    for grade in range(_FIRST_GRADE_COLUMN, len(columns) - _FEWEST_COLUMNS_AFTER_GRADE):
        following = columns[grade + 1]
        if len(set(following)) > 1:
            continue
        has_scale = "\n" in following[0] and all(
            g in ("", *following[0].splitlines()) for g in columns[grade]
        )
        has_grades = all(not cell or _MAXIMUM.fullmatch(cell) for cell in columns[grade])
        has_status = all(cell and not _MAXIMUM.fullmatch(cell) for cell in columns[grade - 1])
        if has_status and (has_scale or (has_grades and _MAXIMUM.fullmatch(following[0]))):
            identity = range(2, grade - 1)
            id_number = next((index for index in identity if _holds_ids(columns[index])), None)
            name = 1 if grade > _FIRST_GRADE_COLUMN else None
            return MoodleColumns(grade, has_scale, name, id_number)
    return None


def _holds_ids(cells: Sequence[str]) -> bool:
    """Return whether a column holds a different word for each student, and not an address."""
    filled = [cell for cell in cells if cell]
    are_words = not any(re.search(r"[\s@]", cell) for cell in filled)
    return bool(filled) and are_words and len(set(filled)) == len(filled)
