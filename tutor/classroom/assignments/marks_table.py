"""A class's marks, as the rows of `mark`'s own CSV and as scores for a gradebook."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.classroom.assignments.marking import MarkedSheet
from tutor.classroom.gradebooks.csv_text import escaped_table
from tutor.classroom.gradebooks.gradebook import Scores
from tutor.core.values import show

_COLUMNS = ("id", "score", "out_of", "first_error", "diagnosis")


def _cell(score: Fraction | None) -> str:
    """Return a score as the text of a cell, which is empty if there is no score."""
    return "" if score is None else show(score)


def marks_table(marked_sheets: Sequence[MarkedSheet], is_for_a_file: bool) -> str:
    """Return CSV with a row for each student, and a column for each of several questions."""
    most = max(len(marked.exercises) for marked in marked_sheets)
    question_columns = [f"q{number}" for number in range(1, most + 1)] if most > 1 else []
    rows = [[*_COLUMNS, *question_columns, "review"]]
    for marked in marked_sheets:
        scores = []
        if marked.teachers_score is None:  # or else they would not add up to it
            scores = [_cell(exercise.score) for exercise in marked.exercises]
        scores += [""] * len(question_columns)
        rows.append(
            [
                marked.sheet.student,
                _cell(marked.score),
                _cell(marked.sheet.out_of),
                marked.first_error,
                marked.diagnosis,
                *scores[: len(question_columns)],
                marked.review,
            ]
        )
    return escaped_table(rows, is_for_a_file)


def scores_of(marked_sheets: Sequence[MarkedSheet]) -> Scores:
    """Return a class's total scores, in the form that goes into a gradebook."""
    first = marked_sheets[0].sheet
    return Scores(
        by_student={
            marked.sheet.student: marked.score if marked.is_marked else None
            for marked in marked_sheets
        },
        out_of=first.out_of,
        title=first.title,
        absence_reason="no sheet",
        own_totals={marked.sheet.student: marked.sheet.out_of for marked in marked_sheets},
    )
