"""A class set that is already on disk: adding late students to it, or replacing it."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from tutor.classroom.assignments import adjustments
from tutor.classroom.assignments.assignment import Assignment
from tutor.classroom.assignments.class_set import KEYS, key_files, read_key
from tutor.classroom.assignments.exercise import Exercise, TreeExercise
from tutor.classroom.assignments.question_spec import GeneratedSpec, QuestionSpec
from tutor.classroom.assignments.sheet import VERSION, Sheet
from tutor.system.errors import TutorError, reason
from tutor.system.text import printable


def existing_keys(folder: Path) -> dict[str, Path]:
    """Return the keys of the set in this folder, by student; none, if there is no set."""
    return key_files(folder / KEYS) if (folder / KEYS).is_dir() else {}


def assignment_for_late_students(
    assignment: Assignment, secret: str, folder: Path, keys: Mapping[str, Path]
) -> Assignment:
    """Return the assignment as it must be set, for more sheets that are like those in the folder.

    Raise TutorError if they were made from another assignment, or another seed.
    """
    earlier = min(map(read_key, keys.values()), key=lambda sheet: sheet.version)
    if earlier.version == VERSION:
        is_same = assignment.sheet_for(secret, earlier.student, "").code == earlier.code
    else:  # a seed then gave other trees, so only the kind of question can be compared
        is_same = _has_the_same_questions(assignment, earlier)
    if not is_same:
        raise TutorError(
            f"{printable(str(folder))} holds a set that was made from another assignment or seed. "
            "To add students to it, give the same ones. Or choose another --out; or add --force, "
            "which replaces the whole set."
        )
    specs = assignment.specs
    if earlier.version < VERSION or assignment.sheet_for(secret, "", "").out_of != earlier.out_of:
        pairs = zip(specs, earlier.exercises, strict=True)
        specs = [spec.matching(exercise) for spec, exercise in pairs]
    return assignment._replace(specs=specs, course=assignment.course or earlier.course)


def _has_the_same_questions(assignment: Assignment, sheet: Sheet) -> bool:
    """Return whether a sheet has this assignment's title, and its kinds of question."""
    if (assignment.title, len(assignment.specs)) != (sheet.title, len(sheet.exercises)):
        return False
    return all(map(_is_made_from, assignment.specs, sheet.exercises))


def _is_made_from(spec: QuestionSpec, exercise: Exercise) -> bool:
    """Return whether an exercise has this spec's own tree, or its shape and rules."""
    example = spec.example
    if not (isinstance(example, TreeExercise) and isinstance(exercise, TreeExercise)):
        return False
    if not isinstance(spec, GeneratedSpec):
        return example.tree_text == exercise.tree_text
    ours = example.document
    theirs = exercise.document
    has_the_shape = (ours.tree.parents, ours.tree.kinds) == (theirs.tree.parents, theirs.tree.kinds)
    has_the_rules = ours.settings.describe() == theirs.settings.describe()
    return has_the_shape and has_the_rules


def codes_under_adjustments(folder: Path) -> dict[str, str]:
    """Return each key's code, if the set has adjustments that would not hold for other sheets."""
    codes = {}
    if (folder / KEYS / adjustments.FILE_NAME).exists():
        for student, path in existing_keys(folder).items():
            codes[student] = ""
            with suppress(TutorError):
                codes[student] = read_key(path).code
    return codes


def set_adjustments_aside(folder: Path) -> Path:
    """Rename the adjustments so that `mark` does not apply them, and return their new path."""
    path = folder / KEYS / adjustments.FILE_NAME
    names = (path.with_name(f"{path.name}.old{number or ''}") for number in count())
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise TutorError(
            f"{printable(str(path))} is for the sheets that were replaced, and cannot be renamed: "
            f"{reason(error)}. Move it away before you mark."
        ) from None
