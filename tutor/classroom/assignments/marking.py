"""Marks one student's answers.

An exercise is either understood or held for review. It is held when it has lost marks, and some of
its text was not understood; it then has no score and no diagnosis until the teacher gives one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import floor

from tutor.classroom.assignments.adjustments import Adjustment, checksum_of
from tutor.classroom.assignments.exercise import Exercise, TreeExercise
from tutor.classroom.assignments.form import require_answers_to
from tutor.classroom.assignments.sheet import Sheet
from tutor.classroom.assignments.submission_parser import Section, parse_submission
from tutor.learning.grading import grade
from tutor.learning.question import Misconception
from tutor.learning.result import Grading, Outcome
from tutor.system.errors import TutorError
from tutor.system.text import printable, shorten

_LONGEST_QUOTE = 60
_MOST_DOUBTS_LISTED = 3


class Absence(Enum):
    """The reason why a student has no answers at all, which leaves nothing to review."""

    NO_FILE = "no answer file"
    NO_ANSWERS = "no answers found in the file"


@dataclass(eq=False)
class MarkedExercise:
    """A student's answers to one exercise, with their results and any score from the teacher."""

    section: Section
    number: int
    grading: Grading = field(default_factory=lambda: Grading([]))
    doubts: list[str] = field(default_factory=list)  # why a person must look at it
    adjustment: Adjustment | None = None

    @property
    def exercise(self) -> Exercise:
        return self.section.exercise

    @cached_property
    def part_scores(self) -> dict[str, Fraction]:
        """The marks for each part, rounded down so that no error is free."""
        if not isinstance(self.exercise, TreeExercise) or not self.grading.results:
            return {}
        scores = {}
        for part, marks in self.exercise.marks.items():
            unit = Fraction(1, marks.denominator)  # a half, where the part has a half mark
            scores[part] = floor(marks * self.grading.share(part) / unit) * unit
        return scores

    @cached_property
    def automatic_score(self) -> Fraction:
        """The score that the tutor gives, whatever the teacher has decided."""
        return sum(self.part_scores.values(), Fraction(0))

    @property
    def teachers_score(self) -> Fraction | None:
        return self.adjustment.score if self.adjustment else None

    @property
    def is_held(self) -> bool:
        """Whether it has no score until the teacher has looked at it."""
        return bool(self.doubts) and self.teachers_score is None

    @property
    def score(self) -> Fraction | None:
        """The teacher's score, or else the automatic one; or None while it is held."""
        if self.teachers_score is not None:
            return self.teachers_score
        return None if self.doubts else self.automatic_score

    @property
    def has_blanks(self) -> bool:
        """Whether any of its questions was left unanswered."""
        is_blank = (result.outcome is Outcome.BLANK for result in self.grading.results)
        return self.section.is_empty or any(is_blank)

    @property
    def is_diagnosed(self) -> bool:
        """Whether to report the automatic results: all was understood, and the score stands."""
        is_upheld = self.teachers_score in (None, self.automatic_score)
        return bool(self.grading.results) and not self.doubts and is_upheld

    @property
    def doubts_in_brief(self) -> str:
        """The first few reasons why a person must look at it, on one line."""
        reasons = self.doubts[:_MOST_DOUBTS_LISTED]
        if len(self.doubts) > len(reasons):
            reasons.append(f"and {len(self.doubts) - len(reasons)} more")
        return ", ".join(reasons)


@dataclass(eq=False)
class MarkedSheet:
    """All of one student's marked exercises, or the reason why none could be marked."""

    sheet: Sheet
    exercises: Sequence[MarkedExercise]
    problem: str = ""  # why no file could be marked
    text: str = ""  # all that was handed in, as far as it is text
    adjustment: Adjustment | None = None  # of the whole sheet
    absence: Absence | None = None  # set if the problem is only that there are no answers

    @property
    def teachers_score(self) -> Fraction | None:
        return self.adjustment.score if self.adjustment else None

    @property
    def held(self) -> list[MarkedExercise]:
        """The exercises that wait for the teacher. A score for the whole sheet leaves none."""
        if self.teachers_score is not None:
            return []
        return [marked for marked in self.exercises if marked.is_held]

    @property
    def score(self) -> Fraction | None:
        """The total; or None while any exercise is held."""
        if self.teachers_score is not None:
            return self.teachers_score
        if self.held:
            return None
        return sum((marked.score or Fraction(0) for marked in self.exercises), Fraction(0))

    @property
    def is_adjusted(self) -> bool:
        """Whether the teacher has given any of its scores."""
        scores = [self.teachers_score, *(marked.teachers_score for marked in self.exercises)]
        return any(score is not None for score in scores)

    @property
    def is_marked(self) -> bool:
        """Whether it has a score for a gradebook, which a student who handed in nothing has not."""
        return self.score is not None and (self.is_adjusted or not self.problem)

    @property
    def diagnosed(self) -> list[MarkedExercise]:
        """The exercises whose automatic results can be reported."""
        if self.held or self.teachers_score is not None:
            return []
        return [marked for marked in self.exercises if marked.is_diagnosed]

    def checksum(self, marked: MarkedExercise) -> str:
        """Return a checksum of what was handed in for an exercise, as the review shows it."""
        section = marked.section
        if self.problem:
            return checksum_of(f"{self.problem} {self.text}")
        return checksum_of(" ".join([section.typed_text(), *section.student_comments]))

    def _numbered(self, marked: MarkedExercise, text: str) -> str:
        """Return the text after the exercise's number, as in `Q2 ...`, if there are several."""
        return f"Q{marked.number} {text}" if len(self.exercises) > 1 else text

    @property
    def review(self) -> str:
        """The reason why a person must look at this sheet; empty if nobody need."""
        if self.held and self.problem and self.absence is None:
            return self.problem
        return "; ".join(self._numbered(marked, marked.doubts_in_brief) for marked in self.held)

    @property
    def first_error(self) -> str:
        """The summary of the sheet's first error, or else why it was not marked; or empty."""
        for marked in self.diagnosed:
            if error := marked.grading.first_error:
                text = "no answers" if marked.section.is_empty else error.summary
                return self._numbered(marked, text)
        return "" if self.is_adjusted else self.problem

    @property
    def misconceptions(self) -> list[Misconception]:
        """The misconceptions that were diagnosed in any exercise, each once."""
        named = chain.from_iterable(marked.grading.misconceptions for marked in self.diagnosed)
        return list(dict.fromkeys(named))

    @property
    def diagnosis(self) -> str:
        """The names of the sheet's misconceptions, on one line."""
        return " / ".join(
            dict.fromkeys(misconception.name for misconception in self.misconceptions)
        )


def _blank_exercises(sheet: Sheet) -> list[MarkedExercise]:
    """Return each of a sheet's exercises, with no answers and no results."""
    return [
        MarkedExercise(Section(exercise), number)
        for number, exercise in enumerate(sheet.exercises, 1)
    ]


def unanswered(sheet: Sheet, absence: Absence, text: str = "") -> MarkedSheet:
    """Return the marked sheet of a student who handed in no answers. It is not held."""
    exercises = _blank_exercises(sheet)
    return MarkedSheet(sheet, exercises, problem=absence.value, text=text, absence=absence)


def unmarked(sheet: Sheet, problem: str, text: str = "") -> MarkedSheet:
    """Return a sheet whose file could not be marked. It is held, since there may be answers."""
    exercises = _blank_exercises(sheet)
    for marked in exercises:
        marked.doubts.append(problem)
    return MarkedSheet(sheet, exercises, problem=problem, text=text)


def mark_text(sheet: Sheet, text: str) -> MarkedSheet:
    """Mark a student's file. Raise TutorError if it cannot be answers to this sheet."""
    require_answers_to(sheet, text)
    sections = parse_submission(text, sheet)
    has_headings = any(section.has_heading for section in sections)
    if len(sections) > 1 and not has_headings and sections[0].typed_text():
        raise TutorError("it has no headings, such as Question 2, to tell its answers apart")

    exercises = []
    for number, section in enumerate(sections, 1):
        grading = Grading([])
        if isinstance(section.exercise, TreeExercise):
            grading = grade(section.exercise.questions, section.parsed.responses)
        marked = MarkedExercise(section, number, grading)
        exercises.append(marked)
        if marked.automatic_score < marked.exercise.out_of:
            marked.doubts = list(dict.fromkeys(_doubts(marked, sections)))
    if all(marked.section.is_empty and not marked.doubts for marked in exercises):
        return unanswered(sheet, Absence.NO_ANSWERS, text)
    return MarkedSheet(sheet, exercises, text=text)


def _quoted(text: str) -> str:
    """Return a student's text in quotes, short and safe to print."""
    return f"'{printable(shorten(text, _LONGEST_QUOTE))}'"


def _doubts(marked: MarkedExercise, sections: Sequence[Section]) -> Iterator[str]:
    """Yield each reason to think that marks were lost by the way that an answer was typed."""
    section = marked.section
    parsed = marked.section.parsed
    if not isinstance(section.exercise, TreeExercise) and not section.is_empty:
        yield "written answer"
        return
    yield from (f"not understood: {_quoted(text)}" for text in parsed.doubts())
    yield from map(printable, parsed.assumptions)
    if marked.has_blanks:
        for text in (*parsed.passed_over, *section.student_comments):
            yield f"an answer is missing, and may be in {_quoted(text)}"
    if section.is_empty and not section.has_heading and any(map(_has_loose_ends, sections)):
        yield "has no heading, and may be answered under another"


def _has_loose_ends(section: Section) -> bool:
    """Return whether a section holds text that could be the answers to another exercise."""
    parsed = section.parsed
    if not isinstance(section.exercise, TreeExercise):
        return not section.is_empty
    return bool(parsed.doubts() or parsed.assumptions or parsed.passed_over)
