"""A question as it is set for a class, from which each student's own exercise is made."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from tutor.classroom.assignments.exercise import (
    Exercise,
    TreeExercise,
    WrittenExercise,
    document_for_sheet,
)
from tutor.classroom.assignments.generator import TreeSampler
from tutor.core.editing import filled_tree
from tutor.core.options import LET, QUIET_LEAVES
from tutor.core.run import validate
from tutor.core.settings import Settings
from tutor.formats.document import Document
from tutor.learning.grading import grade
from tutor.learning.question import BEST_MOVE, PRUNED, SKIPPED_KEY
from tutor.learning.questions.catalogue import generator_for, generator_on
from tutor.learning.questions.generator import QuestionGenerator
from tutor.learning.questions.tree_spec import TreeSpec
from tutor.system.errors import TutorError
from tutor.system.text import counted, did_you_mean, listed, quoted

_MOST_MARKS = 1_000
_HALF = Fraction(1, 2)


class QuestionRequest(NamedTuple):
    """What a teacher wrote of a question, apart from its tree."""

    parts: Sequence[Any] | None = None
    marks: float | Sequence[Any] | None = None  # in all, or for each part
    title: str = ""
    text: str = ""


class QuestionSpec(ABC):
    """One numbered question of an assignment, from which each student's exercise is made."""

    example: Exercise  # the exercise of an imaginary student
    about: str  # what is true of every student's exercise, for the teacher to read
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()

    @abstractmethod
    def exercise_for(self, seed: str) -> Exercise:
        """Return one student's exercise. The same seed gives the same one."""

    def matching(self, earlier: Exercise) -> "QuestionSpec":
        """Return a spec whose exercises have the difficulty and the marks of an earlier one."""
        return FixedSpec(earlier, self.about)


class FixedSpec(QuestionSpec):
    """A question that gives every student the same exercise."""

    def __init__(self, exercise: Exercise, about: str, notes: Sequence[str] = ()) -> None:
        self.example = exercise
        self.about = about
        self.notes = notes

    def exercise_for(self, seed: str) -> Exercise:
        return self.example


class GeneratedSpec(QuestionSpec):
    """A question that gives each student a different tree, all equally hard."""

    example: TreeExercise

    def __init__(
        self,
        spec: TreeSpec,
        settings: Settings,
        demands: Mapping[str, int],
        request: QuestionRequest,
    ) -> None:
        spec.validate()
        if LET in settings.active_options:
            raise TutorError("A generated tree has no unknown to give a value. Leave out let.")
        self.tree_spec = spec
        self._settings = settings
        self._request = request
        generator = generator_of(settings, spec.topic)
        self._trees = TreeSampler(
            generator, spec, settings, _part_names(request.parts or ()), demands
        )
        self.example = _checked_exercise(self._trees.document_for("an example"), request)
        search = settings._replace(algorithm=self.example.document.settings.algorithm)
        self.about = "; ".join(
            filter(None, [search.describe(is_brief=True), self._trees.describe_work()])
        )

    @cached_property
    def warnings(self) -> list[str]:  # type: ignore[override]
        """What the teacher should know, if an answer could be guessed on most sheets."""
        if BEST_MOVE in self.example.marks and self._trees.has_one_best_move:
            return ["every sheet has the same best move. Read more leaves to vary it."]
        if PRUNED in self.example.marks and self._trees.has_a_node_always_skipped:
            return ["one node is skipped on nearly every sheet. A larger shape varies that more."]
        return []

    def exercise_for(self, seed: str) -> TreeExercise:
        document = self._trees.document_for(seed)
        example = self.example
        prepared = example.generator.prepare_sheet(document)
        return TreeExercise(document, example.marks, example.title, example.text, prepared)

    def matching(self, earlier: Exercise) -> QuestionSpec:
        assert isinstance(earlier, TreeExercise)
        work = earlier.generator.survey(earlier.document, list(earlier.marks)).work
        marks = [float(marks) for marks in earlier.marks.values()]
        request = QuestionRequest(list(earlier.marks), marks, earlier.title, earlier.text)
        return GeneratedSpec(self.tree_spec, self._settings, work, request)


def generator_of(settings: Settings, topic: str) -> QuestionGenerator:
    """Return the generator of a search whose trees, on any such topic, are yet to be drawn."""
    if settings.is_on(QUIET_LEAVES):  # it needs a game, and its own error says so
        validate(filled_tree([1], [0]), settings)
    return generator_on([topic] if topic else [], settings)


def own_tree_spec(source: Document, request: QuestionRequest) -> FixedSpec:
    """Return the spec of a question that sets the teacher's own tree for every student."""
    exercise = _checked_exercise(source, request)
    notes = [*source.notes, *exercise.document.notes]
    skipped = exercise.questions.by_key.get(SKIPPED_KEY)
    if skipped and not skipped.answer:
        notes.append(
            "Nothing is pruned in this tree, so a student who never prunes gets those marks."
        )
    about = f"{exercise.document.settings.describe(is_brief=True)}; one tree for all"
    return FixedSpec(exercise, about, notes)


def written_spec(request: QuestionRequest) -> FixedSpec:
    """Return the spec of a question that is answered in words. Raise TutorError for bad marks."""
    marks = _as_marks(1 if request.marks is None else request.marks)
    if marks is None:
        raise TutorError(
            f"marks is one number from 0.5 to {_MOST_MARKS:,}, in whole or half marks."
        )
    exercise = WrittenExercise(request.text, marks, request.title)
    return FixedSpec(exercise, "a written answer, for you to mark with `mark --review`")


def _checked_exercise(source: Document, request: QuestionRequest) -> TreeExercise:
    """Return the exercise with its key worked out, so that any fault shows at once."""
    document = document_for_sheet(source)
    generator = generator_for(document.tree, document.settings)
    parts = _requested_parts(generator, document, request)
    marks = _marks_by_part({part: generator.parts[part] for part in parts}, request.marks)
    exercise = TreeExercise(source, marks, request.title, request.text, document)
    grade(exercise.questions, {})
    return exercise


def _part_names(typed: Sequence[Any]) -> list[str]:
    """Return the parts' names as they are stored, such as `best-move` for `Best move`."""
    return ["-".join(str(part).lower().replace("_", " ").split()) for part in typed]


def _requested_parts(
    generator: QuestionGenerator, document: Document, request: QuestionRequest
) -> list[str]:
    """Return the parts that the teacher asked for, or else the usual ones.

    Raise TutorError for a part that cannot be asked of this tree, or is asked twice.
    """
    possible = generator.parts_for(document)
    if not possible:
        raise TutorError("Every answer about this tree would be too long to ask for.")
    if request.parts is None:
        return [part for part in possible if part not in generator.extra_parts] or possible
    parts = _part_names(request.parts)
    for part in parts:
        if part not in possible:
            subject = document.settings.describe(is_brief=True)
            if part in generator.parts:
                subject = "this tree"
            raise TutorError(
                f"{quoted(part)} cannot be asked of {subject}."
                f"{did_you_mean(part, possible)} It can ask {listed(possible)}."
            )
    if not parts or len(set(parts)) < len(parts):
        raise TutorError(f"ask lists each thing once. It can ask {listed(possible)}.")
    return parts


def _as_marks(number: object) -> Fraction | None:
    """Return a number of whole or half marks; or None, if it is not one."""
    if isinstance(number, bool) or not isinstance(number, int | float):
        return None
    if not 0 < number <= _MOST_MARKS or (2 * number) % 1:
        return None
    return Fraction(number)


def _marks_by_part(weights: Mapping[str, int], wanted: Any) -> dict[str, Fraction]:
    """Return each part's marks: as they are listed, shared out from a total, or the usual ones."""
    if isinstance(wanted, int | float):
        total = _as_marks(wanted)
        if total is None or total < _HALF * len(weights):
            raise TutorError(
                f"With {counted(len(weights), 'part')}, marks is from {len(weights) / 2:g} to "
                f"{_MOST_MARKS:,}, in whole or half marks."
            )
        return _shared_out(total, weights)
    marks = [_as_marks(number) for number in (weights.values() if wanted is None else wanted)]
    valid = [number for number in marks if number is not None]
    if len(valid) < len(marks) or len(marks) != len(weights):
        raise TutorError(
            f"marks is one total, or whole or half marks up to {_MOST_MARKS:,} for each of: "
            f"{listed(list(weights))}."
        )
    return dict(zip(weights, valid, strict=True))


def _shared_out(total: Fraction, weights: Mapping[str, int]) -> dict[str, Fraction]:
    """Return a total shared among the parts, as nearly as can be in line with their weights.

    Each part gets a mark, and each further one goes to the part that is furthest below its share.
    Half marks are used only if whole ones cannot make the total.
    """
    unit = Fraction(1) if total.denominator == 1 and total >= len(weights) else _HALF
    units = dict.fromkeys(weights, 1)
    for _ in range(int(total / unit) - len(weights)):
        units[min(units, key=lambda part: (units[part] + 0.5) / weights[part])] += 1
    return {part: count * unit for part, count in units.items()}
