"""Puts scores into the roster that is to go back to a gradebook. No other cell is changed."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.classroom.gradebooks.csv_text import as_csv_file, escape_formula
from tutor.classroom.gradebooks.roster import Roster, file_key, normalize_heading
from tutor.system.errors import TutorError
from tutor.system.text import counted, listed, printable, quoted

Score = float | Fraction

_NEW_COLUMN = "Score"
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,9})?")
_NO_SCORE = ("", "-")
# Canvas's importer drops a column whose title holds one of these.
_CANVAS_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)")
_MOST_NAMED = 10


class Scores(NamedTuple):
    """A class's scores for one assignment, as they go into a gradebook."""

    by_student: Mapping[str, Score | None]  # None for a student who has no score yet
    out_of: Score
    title: str
    absence_reason: str  # what a student who is not among them had, such as `no sheet`
    own_totals: Mapping[str, Score] = {}  # where a student's is not `out_of`


def _format_score(score: Score) -> str:
    """Return a score with a decimal point. Moodle in English would read `13,5` as 13."""
    return f"{float(score):.2f}".rstrip("0").rstrip(".")


def _number_in(cell: str) -> Fraction | None:
    """Return the number in a cell, with a decimal point or comma; or None, if it holds none."""
    text = cell.strip()
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def require_numeric_grades(roster: Roster, column: str | None) -> None:
    """Raise TutorError if the scores would go into a column that takes the words of a scale."""
    moodle = roster.moodle
    if moodle and moodle.has_scale and _column_for(roster, "", column)[0] == moodle.grade:
        scale = next(iter(roster.cells(moodle.grade + 1).values())).splitlines()
        raise TutorError(
            f"This Moodle assignment is graded on a scale ({printable(', '.join(scale))}), so it "
            "cannot take a number. In its settings, make the grade type Point, and download the "
            "worksheet again. Or leave out --roster, to see the scores."
        )


def _column_for(roster: Roster, title: str, wanted: str | None) -> tuple[int | None, str]:
    """Return the index of the column to fill, or None if it must be added; and its header."""
    if roster.moodle and not wanted:
        return roster.moodle.grade, roster.header[roster.moodle.grade]
    if not (wanted or roster.is_from_canvas):
        numbered = (f"{_NEW_COLUMN} {number}" for number in range(2, 2 + len(roster.header)))
        free = (
            name
            for name in (_NEW_COLUMN, *numbered)
            if roster.column(normalize_heading(name)) is None
        )
        return None, next(free)
    name = wanted or title or _NEW_COLUMN
    for index, header in enumerate(roster.header):
        without_canvas_number = re.sub(r" \(\d+\)$", "", header)
        if normalize_heading(name) in (
            normalize_heading(header),
            normalize_heading(without_canvas_number),
        ):
            return index, header
    is_dropped = roster.is_from_canvas and _CANVAS_TOTALS.search(name)
    return None, name.capitalize() if is_dropped else name


class _Gradebook:
    """A roster's rows, as they are filled in."""

    def __init__(self, roster: Roster, scores: Scores, column: str | None) -> None:
        self._roster = roster
        self._scores = scores
        index, self.header = _column_for(roster, scores.title, column)
        # An importer wants the header first. After a sep= line, Excel ignores the byte order mark.
        start = next(
            (position for position, (_, row) in enumerate(roster.rows) if row is roster.header), 0
        )
        self._rows = [(student, list(row)) for student, row in roster.rows[start:]]
        if not roster.header:
            self._rows.insert(0, ("", ["id"]))
        width = max(len(row) for _, row in self._rows)
        self._index = width if index is None else index
        for _, row in self._rows:
            row += [""] * (max(width, self._index + 1) - len(row))
        if index is None:
            self._rows[0][1][self._index] = escape_formula(printable(self.header))
        self.maximum: Fraction | None = None
        self.excused: list[str] = []
        self.differing: list[str] = []

    def fill(self, marked: Mapping[str, tuple[Score, Score]], replaces_scores: bool) -> None:
        """Enter the scores. `marked` has each score and its total, by the student's `file_key`."""
        moodle = self._roster.moodle
        index = self._index
        for student, row in self._rows[1:]:
            if not student and normalize_heading(row[0]) == "points possible":
                row[index] = row[index] or _format_score(self._scores.out_of)
                self.maximum = _number_in(row[index])
            if not student or file_key(student) not in marked:
                continue
            if moodle and index == moodle.grade:
                self.maximum = _number_in(row[index + 1])
            score, total = marked[file_key(student)]
            text = _format_score(
                Fraction(score) * Fraction(self.maximum or total) / Fraction(total)
            )
            self._enter(student, row, text, replaces_scores)

    def _enter(self, student: str, row: list[str], score: str, replaces_scores: bool) -> None:
        """Put a score in a student's row, or note why the cell keeps what it has."""
        existing = row[self._index].strip()
        if existing in _NO_SCORE:
            row[self._index] = score
        elif _number_in(existing) is None:
            self.excused.append(f"{student} ({printable(existing)}, not {score})")
        elif _number_in(existing) != _number_in(score):
            self.differing.append(f"{student} (it had {existing}, and ours is {score})")
            if replaces_scores:
                row[self._index] = score

    def as_csv(self) -> str:
        return as_csv_file((row for _, row in self._rows), self._roster.delimiter)


def _first_few(items: Sequence[str]) -> str:
    """Return the first few items as a list in words, with a count of the rest."""
    return listed(items[:_MOST_NAMED], len(items))


def with_scores(
    roster: Roster,
    scores: Scores,
    column: str | None,
    replaces_scores: bool,
    tell: Callable[[str], None],
) -> str:
    """Return the roster as CSV with the scores in it, and `tell` what the teacher should know.

    A student with no score keeps what the column held, since a gradebook would take a 0 for a mark,
    and a blank for an order to delete one. A cell with a word such as EX is never changed, and one
    with another score only if `replaces_scores`.
    """
    marked = {
        file_key(student): (score, scores.own_totals.get(student, scores.out_of))
        for student, score in scores.by_student.items()
        if score is not None
    }
    gradebook = _Gradebook(roster, scores, column)
    gradebook.fill(marked, replaces_scores)
    _report_cells(gradebook, scores, replaces_scores, tell)
    _report_unmatched_students(roster, scores, tell)
    return gradebook.as_csv()


def _report_cells(
    gradebook: _Gradebook, scores: Scores, replaces_scores: bool, tell: Callable[[str], None]
) -> None:
    """Tell which column has the scores, on what scale, and which cells already held something."""
    scale = f"out of {_format_score(scores.out_of)}"
    if gradebook.maximum and gradebook.maximum != scores.out_of:
        maximum = _format_score(gradebook.maximum)
        scale = f"scaled from {_format_score(scores.out_of)} to its maximum of {maximum}"
    tell(f"The scores are under {quoted(gradebook.header)}, {scale}.")
    if gradebook.excused:
        cells = _first_few(gradebook.excused)
        tell(f"Warning: a cell that holds no number is left as it was: {cells}.")
    others = counted(len(gradebook.differing), "other score")
    if gradebook.differing and replaces_scores:
        tell(f"The new scores replaced {others}: {_first_few(gradebook.differing)}.")
    elif gradebook.differing:
        tell(
            f"Warning: the column keeps {others}: {_first_few(gradebook.differing)}. "
            "Add --replace-scores to overwrite such scores."
        )


def _report_unmatched_students(roster: Roster, scores: Scores, tell: Callable[[str], None]) -> None:
    """Warn of students who have a score but no row, and of those with a row but no work."""
    in_roster = set(map(file_key, roster.students))
    strays = [
        f"{student} ({_format_score(score)})"
        for student, score in scores.by_student.items()
        if score is not None and file_key(student) not in in_roster
    ]
    if strays:
        tell(f"Warning: marked, but not in the roster: {listed(strays)}.")
    known = set(map(file_key, scores.by_student))
    if lacking := [student for student in roster.students if file_key(student) not in known]:
        tell(
            f"Warning: {counted(len(lacking), 'student')} in the roster had "
            f"{scores.absence_reason}: {_first_few(lacking)}."
        )
