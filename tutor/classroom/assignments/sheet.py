"""One student's sheet, and its stored form.

It holds no answers: the key is the same sheet, searched.
"""

import json
from binascii import crc32
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.classroom.assignments.exercise import Exercise, TreeExercise, WrittenExercise
from tutor.core.run import solve
from tutor.core.tree import ROOT
from tutor.core.values import to_json
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.learning.question import BEST_MOVE, PRUNED, VALUES
from tutor.learning.questions.depth_first import inner_nodes
from tutor.system.errors import TutorError
from tutor.system.text import printable

VERSION = 2  # version 1 had counted sheets, and no written questions or half marks
VERSION_FIELD = "minimax-tutor sheet"

_MOST_COUNTED_NODES = 1_000


class Sheet(NamedTuple):
    """The exercises that one student is given, and the text around them."""

    student: str
    exercises: Sequence[Exercise]
    name: str = ""
    course: str = ""
    title: str = ""
    instructions: str = ""
    version: int = VERSION  # of the file that it was read from

    @property
    def out_of(self) -> Fraction:
        """The marks that the whole sheet is worth."""
        return sum((exercise.out_of for exercise in self.exercises), Fraction(0))

    @property
    def heading(self) -> str:
        return self.title or f"Sheet for {self.student}"

    @property
    def student_label(self) -> str:
        """The student's name and id, or the id alone."""
        return f"{self.name} ({self.student})" if self.name else self.student

    @property
    def code(self) -> str:
        """A checksum that tells these trees from those of another assignment, seed or student."""
        contents = (
            exercise.tree_text if isinstance(exercise, TreeExercise) else exercise.text
            for exercise in self.exercises
        )
        return f"{crc32(''.join(contents).encode(errors='replace')):08x}"


def _exercise_data(exercise: Exercise) -> dict[str, Any]:
    """Return an exercise as the JSON data that a stored sheet holds."""
    data: dict[str, Any] = {"title": exercise.title, "text": exercise.text}
    if isinstance(exercise, WrittenExercise):
        return data | {"marks": to_json(exercise.out_of)}
    marks = {part: to_json(marks) for part, marks in exercise.marks.items()}
    return data | {"marks": marks, "tree": exercise.tree_text}


def as_json(sheet: Sheet, indent: int | None = None) -> str:
    """Return a sheet's stored form, which holds its trees and no answers."""
    data = {
        VERSION_FIELD: VERSION,
        "student": sheet.student,
        "name": sheet.name,
        "course": sheet.course,
        "title": sheet.title,
        "instructions": sheet.instructions,
        "questions": [_exercise_data(exercise) for exercise in sheet.exercises],
    }
    return json.dumps(data, indent=indent)


def _parse_marks(stored: Any) -> Fraction:
    """Return a stored number of marks. Raise ValueError unless it is positive."""
    marks = Fraction(stored)
    if marks <= 0:
        raise ValueError
    return marks


def _exercise_from_data(data: Mapping[str, Any], is_counted: bool) -> Exercise:
    """Return the exercise that stored data describes. `is_counted` says it is of version 1."""
    title = printable(data["title"])
    text = str(data["text"])
    if "tree" not in data:
        return WrittenExercise(text, _parse_marks(data["marks"]), title)
    source = read_text(data["tree"])
    if is_counted:
        return from_counted_key(source)
    marks = {part: _parse_marks(stored) for part, stored in data["marks"].items()}
    exercise = TreeExercise(source, marks, title, text)
    if not marks or not marks.keys() <= set(exercise.generator.parts_for(exercise.document)):
        raise ValueError
    return exercise


def from_json(text: str) -> Sheet:
    """Return the sheet that `as_json` stored. Raise TutorError if it is damaged, or too new."""
    try:
        data = json.loads(text)
        if data[VERSION_FIELD] > VERSION:
            raise TutorError("This sheet needs a newer minimax-tutor.")
        is_counted = data.get("counted", False)
        first, *others = (
            _exercise_from_data(question, is_counted) for question in data["questions"]
        )
        return Sheet(
            student=printable(data["student"]),
            exercises=[first, *others],
            name=printable(data["name"]),
            course=printable(data["course"]),
            title=printable(data["title"]),
            instructions=str(data["instructions"]),
            version=data[VERSION_FIELD],
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        raise TutorError("This sheet is damaged. Use a fresh copy.") from None


def from_counted_key(document: Document) -> TreeExercise:
    """Migrate a counted sheet of version 1, whose key is a bare tree, to an ordinary question.

    It keeps its names and its total: a mark for each inner node, each cut and the best move.
    """
    tree = document.tree
    settings = document.settings
    if (
        settings.algorithm not in ("minimax", "alphabeta")
        or settings.active_options
        or tree.has_unknowns
        or tree.rules
    ):
        raise TutorError(f"A key that is a bare tree cannot be of {settings.describe()}.")
    is_plain = not (tree.is_lazy or tree.has_chance or tree.is_leaf(ROOT))
    if not is_plain or settings.depth is not None or len(tree) > _MOST_COUNTED_NODES:
        raise TutorError(
            f"A key is a tree of 2 to {_MOST_COUNTED_NODES:,} nodes, with no chance or depth limit."
        )
    search = solve(tree, settings)
    counts = {
        VALUES: len(inner_nodes(search.move_order)),
        PRUNED: search.result.counts.cuts,
        BEST_MOVE: 1,
    }
    marks = {part: Fraction(count) for part, count in counts.items() if count}
    return TreeExercise(document, marks, document=Document(tree, settings))
