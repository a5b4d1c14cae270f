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
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_FIRST_GRADE_COLUMN = 2
_FEWEST_COLUMNS_AFTER_GRADE = 2


class MoodleColumns(NamedTuple):
    """The indexes of the columns that matter in Moodle's grading worksheet."""

    grade: int  # the maximum or the scale is in the next
    has_scale: bool
    name: int | None
    id_number: int | None


def participant_number(identifier: str) -> str | None:
    """Return the number in an identifier such as `Participant 501` or `Teilnehmer/in501`."""
    match = _IDENTIFIER.fullmatch(identifier.strip())
    return match[1] if match else None


def moodle_columns(rows: Sequence[Sequence[str]]) -> MoodleColumns | None:
    """Return the columns of a grading worksheet, given the rows below its header; or None."""
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        return None
    columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=True)]
    if not _holds_identifiers(columns[0]):
        return None
    for grade in range(_FIRST_GRADE_COLUMN, len(columns) - _FEWEST_COLUMNS_AFTER_GRADE):
        statuses, grades, maximums = columns[grade - 1 : grade + 2]
        if len(set(maximums)) > 1 or not _holds_statuses(statuses):
            continue
        has_scale = _is_on_a_scale(grades, maximums[0])
        if has_scale or _is_in_points(grades, maximums[0]):
            identity = range(2, grade - 1)
            return MoodleColumns(
                grade=grade,
                has_scale=has_scale,
                name=1 if grade > _FIRST_GRADE_COLUMN else None,
                id_number=next((index for index in identity if _holds_ids(columns[index])), None),
            )
    return None


def _holds_identifiers(cells: Sequence[str]) -> bool:
    """Return whether every cell is the same word and then a number, as in `Participant 501`."""
    words = {cell.rstrip("0123456789") for cell in cells}
    if len(words) != 1:
        return False
    word = words.pop()
    is_a_word = len(word) > 3 or not word.isascii()
    return is_a_word and all(map(participant_number, cells))


def _holds_statuses(cells: Sequence[str]) -> bool:
    """Return whether every cell holds some text that is not a number."""
    return all(cell and not _NUMBER.fullmatch(cell) for cell in cells)


def _is_on_a_scale(grades: Sequence[str], scale: str) -> bool:
    """Return whether `scale` has several lines, and every grade is one of them or is empty."""
    return "\n" in scale and set(grades) <= {"", *scale.splitlines()}


def _is_in_points(grades: Sequence[str], maximum: str) -> bool:
    """Return whether `maximum` is a number, and every grade is a number or is empty."""
    numbers = [maximum, *filter(None, grades)]
    return all(map(_NUMBER.fullmatch, numbers))


def _holds_ids(cells: Sequence[str]) -> bool:
    """Return whether a column holds a different word for each student, and not an address."""
    filled = [cell for cell in cells if cell]
    are_words = not any(re.search(r"[\s@]", cell) for cell in filled)
    return bool(filled) and are_words and len(set(filled)) == len(filled)
