"""A sheet as it is printed, blank or solved. The HTML and the PDF are both made from this."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tutor.classroom.assignments.exercise import Exercise, TreeExercise, heading_of, marks_in_words
from tutor.classroom.assignments.sheet import Sheet
from tutor.learning.answer_sheet import AnswerSheet, with_symbols
from tutor.learning.answers.answer_type import AnswerType
from tutor.learning.question import MOVE, SKIPPED_KEY, Question
from tutor.learning.result import Outcome, Result
from tutor.render.figures.sheet_layout import PAGE_WIDTH, sheet_figure
from tutor.render.figures.sheet_svg import Correction, FigureAnswers, as_sheet_svg
from tutor.render.terminal.highlights import EDGE
from tutor.system.text import printable

Page = dict[str, Any]

_CROSS = Correction("✗", "#c01c28")  # red
SIGNS = {
    Outcome.RIGHT: Correction("✓", "#1a7f37"),  # green
    Outcome.CARRIED: Correction("~", "#9a6700"),  # amber
    Outcome.WRONG: _CROSS,
    Outcome.BLANK: _CROSS,
    Outcome.NOT_UNDERSTOOD: _CROSS,
}
_TALLEST = 440  # points, of a figure
# The height of the box for a written answer, in millimetres.
_BOX_PER_MARK = 15
_SMALLEST_BOX = 35
_LARGEST_BOX = 150


class DrawnFigure(NamedTuple):
    """A tree as an `svg` element, and its size in points."""

    svg: str
    width: float
    height: float


def with_no_break_spaces(text: str) -> str:
    """Return the text with spaces that keep a line from ending in the middle of `v ≤ α`."""
    return re.sub(" ([≤≥<>=]) ", "\u00a0\\1\u00a0", text)


def paragraphs(text: str) -> list[str]:
    """Return each line of the text that is not empty, made safe to print."""
    return [printable(line) for line in text.split("\n") if line]


def figure_of(
    exercise: TreeExercise, texts: Mapping[str, str], results: Sequence[Result] = ()
) -> DrawnFigure:
    """Return the tree with these answers written on it, and with any results beside them."""
    sheet = AnswerSheet(exercise.questions, texts)
    corrections = {}
    for result in results:
        sign, colour = SIGNS[result.outcome]
        if result.place != SKIPPED_KEY:
            corrections[result.place] = Correction(f"{sign} {result.tag}".strip(), colour)
    answers = FigureAnswers(
        texts={key: with_symbols(text).replace(" ", "") for key, text in sheet.written.items()},
        struck=sheet.struck,
        skipped=sheet.skipped,
        best=sheet.best,
        corrections=corrections,
    )
    figure = sheet_figure(exercise.questions.blank_frame, sheet.slots)
    return DrawnFigure(as_sheet_svg(figure, answers), figure.width, figure.height)


def line_questions(exercise: TreeExercise, part: str) -> list[Question]:
    """Return the questions of a part that have a line on paper."""
    return [
        question
        for question in exercise.questions.in_part(part)
        if question.slot in ("", EDGE, MOVE)
    ]


def _needs_a_long_line(answer_type: AnswerType) -> bool:
    """Return whether an answer is a list, a condition or a formula."""
    return answer_type.join is not None or answer_type.is_read_whole


def _exercise_data(exercise: Exercise, number: int, is_solved: bool) -> Page:
    """Return the data from which one exercise is printed, blank or solved."""
    data: Page = {
        "heading": heading_of(exercise, number),
        "marks": marks_in_words(exercise.out_of),
        "text": paragraphs(exercise.text),
    }
    if not isinstance(exercise, TreeExercise):
        height = max(_SMALLEST_BOX, min(int(_BOX_PER_MARK * exercise.out_of), _LARGEST_BOX))
        return data | {"box": 0 if is_solved else height, "parts": []}
    texts = exercise.questions.solutions() if is_solved else {}
    figure = figure_of(exercise, texts)
    return data | {
        "rules": with_no_break_spaces(exercise.rules),
        "svg": figure.svg,
        "share": min(1, _TALLEST * figure.width / figure.height / PAGE_WIDTH),  # of the width
        "shrink": PAGE_WIDTH / figure.width,
        "parts": [
            {
                "letter": letter,
                "wording": exercise.questions.instructions[part],
                "marks": marks_in_words(exercise.marks[part]),
                "lines": [
                    {
                        "prompt": "" if question.slot else question.prompt,
                        "label": question.label,
                        "is_long": _needs_a_long_line(question.answer_type),
                        "answer": texts.get(question.label, ""),
                    }
                    for question in line_questions(exercise, part)
                ],
            }
            for letter, part in exercise.lettered_parts()
        ],
    }


def page(sheet: Sheet, is_solved: bool) -> Page:
    """Return the data from which a sheet is printed, blank or solved, as HTML or as PDF."""
    numbered = enumerate(sheet.exercises, 1)
    return {
        "course": sheet.course,
        "title": sheet.heading + (": solutions" if is_solved else ""),
        "name": sheet.name,
        "student": sheet.student,
        "marks": marks_in_words(sheet.out_of),
        "instructions": [] if is_solved else paragraphs(sheet.instructions),
        "questions": [_exercise_data(exercise, number, is_solved) for number, exercise in numbered],
    }
