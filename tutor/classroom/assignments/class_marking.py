"""Marks a class: finds each student's file, marks it, and applies the teacher's adjustments."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tutor.classroom.assignments.adjustments import WHOLE_SHEET, Adjustment, Target
from tutor.classroom.assignments.answer_file import is_backup
from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.form import WrongSheetError
from tutor.classroom.assignments.marking import (
    Absence,
    MarkedExercise,
    MarkedSheet,
    mark_text,
    unanswered,
    unmarked,
)
from tutor.classroom.assignments.sheet import Sheet
from tutor.classroom.gradebooks.roster import Roster
from tutor.classroom.owners import StudentDirectory
from tutor.classroom.submissions import Submission
from tutor.core.values import show
from tutor.learning.question import Key
from tutor.learning.result import Outcome
from tutor.system.errors import TutorError
from tutor.system.jobs import in_stages
from tutor.system.text import listed, printable, shorten

Warn = Callable[[str], None]

_MOST_NAMED = 5
_FEWEST_TELLING_ERRORS = 3  # that a classmate's tree must explain, before it is named
_SHARE_THAT_MUST_FIT = 0.9  # of all the answers that are given
_CLASSMATES_TRIED = 3
_NOT_ADJUSTED = "has no score from you, as the other questions have"


def mark_class(
    sheets: Sequence[Sheet], submissions: Sequence[Submission], roster: Roster | None, warn: Warn
) -> list[MarkedSheet]:
    """Return each student's marked sheet, in order. Files that belong to nobody are warned of."""
    files, in_doubt = _files_by_student(sheets, submissions, roster, warn)
    classmates = _Classmates(sheets)
    marked_sheets = []
    for sheet in in_stages(sheets):
        if sheet.student in in_doubt and sheet.student not in files:
            marked = unmarked(
                sheet, "a file names this student and another", in_doubt[sheet.student]
            )
        else:
            marked = _mark_files(sheet, files.get(sheet.student, []), classmates, warn)
        for exercise in marked.exercises:
            if classmate := classmates.whose_tree_fits(exercise):
                exercise.doubts.insert(
                    0, f"fits the tree of {classmate}, and not the student's own"
                )
        marked_sheets.append(marked)
    return marked_sheets


def apply_adjustments(
    marked_sheets: Sequence[MarkedSheet], adjustments: Mapping[Target, Adjustment]
) -> None:
    """Give each sheet the teacher's scores and comments, in place of any that it had."""
    for marked in marked_sheets:
        student = marked.sheet.student
        marked.adjustment = adjustments.get((student, WHOLE_SHEET))
        for exercise in marked.exercises:
            exercise.adjustment = adjustments.get((student, exercise.number))
            _hold_if_changed(marked, exercise)
        # With no file, the teacher is marking by hand, and a question not yet reached is not a 0.
        if marked.problem and marked.is_adjusted:
            for exercise in marked.exercises:
                exercise.doubts = exercise.doubts or [_NOT_ADJUSTED]


def _hold_if_changed(marked: MarkedSheet, exercise: MarkedExercise) -> None:
    """Hold an exercise again, if the teacher's score was for other answers than these."""
    adjustment = exercise.adjustment
    if adjustment is None or adjustment.score is None or not adjustment.checksum:
        return
    if adjustment.checksum != marked.checksum(exercise):
        exercise.adjustment = adjustment._replace(score=None)
        score = show(adjustment.score)
        if marked.absence is Absence.NO_FILE:
            doubt = f"had {score} from you, but there is now no answer file"
        elif marked.absence is Absence.NO_ANSWERS:
            doubt = f"had {score} from you, but the file now has no answers"
        else:
            doubt = f"has changed since you gave it {score}"
        if doubt not in exercise.doubts:
            exercise.doubts.insert(0, doubt)


def _name_of(submission: Submission) -> str:
    """Return a file's path in quotes, short and safe to print."""
    return f"'{printable(shorten(str(submission.path), 120))}'"


def _files_by_student(
    sheets: Sequence[Sheet], submissions: Sequence[Submission], roster: Roster | None, warn: Warn
) -> tuple[dict[str, list[Submission]], dict[str, str]]:
    """Match files to students, and warn of each file that names several students or none.

    Return two tables by student: their own files, and the text of a file that also names another.
    """
    names = {sheet.student: sheet.name for sheet in sheets}
    directory = StudentDirectory(names, roster)
    files = defaultdict(list)
    in_doubt: dict[str, str] = {}
    # A folder that holds them all, as when a folder is zipped, is the course's and no student's.
    tops = {submission.path.parts[0] for submission in submissions}
    start = 1 if len(tops) == 1 and len(submissions) > 2 else 0
    for submission in submissions:
        owners = directory.owners(submission.path.parts[start:], submission.text)
        if len(owners) > 1:
            named = listed(owners[:_MOST_NAMED], len(owners))
            warn(
                f"Warning: {_name_of(submission)} names {named}, "
                "and was not marked. Give it one student's id, in its name and inside."
            )
            in_doubt |= dict.fromkeys(owners, submission.text)
        elif owners and owners[0] in names:
            files[owners[0]].append(submission)
        else:
            why = " It is a symbolic link." if submission.is_link else ""
            warn(f"Warning: {_name_of(submission)} matches no key, and was not marked.{why}")
    return files, in_doubt


def _mark_file(sheet: Sheet, file: Submission, classmates: "_Classmates") -> MarkedSheet:
    """Mark one file. If that cannot be done, return a held sheet that gives the reason."""
    if file.problem:
        return unmarked(sheet, file.problem)
    try:
        return mark_text(sheet, file.text)
    except WrongSheetError as error:
        owner = classmates.by_code.get(error.code)
        problem = f"it answers another sheet, that of {owner}" if owner else str(error)
        return unmarked(sheet, problem, file.text)
    except TutorError as error:
        return unmarked(sheet, str(error), file.text)


def _is_a_handout(file: Submission, sheet: Sheet) -> bool:
    """Return whether a file is one of the pictures of the sheet that the student was given."""
    return file.is_printed_sheet or file.path.name == f"{sheet.student}.svg"


class _MarkedFile(NamedTuple):
    """One of a student's files, and the result of marking it alone."""

    file: Submission
    marked: MarkedSheet

    @property
    def has_answers(self) -> bool:
        return not all(exercise.section.is_empty for exercise in self.marked.exercises)

    @property
    def is_backup(self) -> bool:
        return is_backup(self.file.path.name)


def _mark_files(
    sheet: Sheet, files: Sequence[Submission], classmates: "_Classmates", warn: Warn
) -> MarkedSheet:
    """Mark a student's one file of answers, and warn if there are several.

    A file with no answers, such as a photograph, does not count as a second one. Nor does a backup.
    """
    files = [file for file in files if not _is_a_handout(file, sheet)] or files
    attempts = [_MarkedFile(file, _mark_file(sheet, file, classmates)) for file in files]
    answered = [attempt for attempt in attempts if attempt.has_answers]
    answered = [attempt for attempt in answered if not attempt.is_backup] or answered
    if len(answered) > 1:
        return _hold_several_files(sheet, [attempt.file for attempt in answered], warn)
    others = [attempt for attempt in attempts if not attempt.has_answers]
    _warn_of_unmarked_files(others, warn)
    if not answered:
        return _without_answers(sheet, others)
    marked = answered[0].marked
    _hold_blanks_if_any_file_is_unread(marked, others)
    return marked


def _hold_several_files(sheet: Sheet, files: Sequence[Submission], warn: Warn) -> MarkedSheet:
    """Warn that a student has several files of answers, and return a held sheet with their text."""
    first_files = files[:_MOST_NAMED]
    names = listed([_name_of(file) for file in first_files], len(files))
    warn(
        f"Warning: {sheet.student} was not marked: {names} each hold answers. Keep one, or "
        "join them."
    )
    text = "\n".join(f"[{_name_of(file)}]\n{file.text}" for file in first_files)
    return unmarked(sheet, "there are several answer files", text)


def _warn_of_unmarked_files(attempts: Sequence[_MarkedFile], warn: Warn) -> None:
    for file, marked in attempts:
        reason = marked.problem or "no answers were understood in it"
        warn(f"Warning: {_name_of(file)}, from {marked.sheet.student}, was not marked: {reason}")


def _without_answers(sheet: Sheet, attempts: Sequence[_MarkedFile]) -> MarkedSheet:
    """Return the result for a student whose files gave no answers, preferring one that is held."""
    if not attempts:
        return unanswered(sheet, Absence.NO_FILE)
    return next((marked for _, marked in attempts if marked.held), attempts[0].marked)


def _hold_blanks_if_any_file_is_unread(marked: MarkedSheet, others: Sequence[_MarkedFile]) -> None:
    """Hold each exercise that has blanks, if the student's other files may fill them."""
    unread = [other.file for other in others if other.marked.held and not other.is_backup]
    for exercise in marked.exercises:
        if unread and exercise.has_blanks:
            exercise.doubts.append(f"an answer is missing, and may be in {_name_of(unread[0])}")


class _Classmates:
    """Finds the classmate whose sheet some answers belong to."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._sheets = sheets

    @cached_property
    def by_code(self) -> dict[str, str]:
        """Each student's id, by the code of their sheet."""
        return {sheet.code: sheet.student for sheet in self._sheets}

    @cached_property
    def _by_answer(self) -> dict[tuple[int, Key, object], list[int]]:
        """The sheets, by index, whose key has each answer to each question of each exercise."""
        indexes = defaultdict(list)
        for index, sheet in enumerate(self._sheets):
            for number, exercise in enumerate(sheet.exercises, 1):
                if isinstance(exercise, TreeExercise):
                    for question in exercise.questions.questions:
                        indexes[number, question.key, question.answer].append(index)
        return indexes

    def whose_tree_fits(self, marked: MarkedExercise) -> str | None:
        """Return any classmate on whose tree these wrong answers are nearly all right."""
        wrong = [
            result
            for result in marked.grading.results
            if result.outcome in (Outcome.WRONG, Outcome.CARRIED) and not result.is_one_cut
        ]
        if len(wrong) < _FEWEST_TELLING_ERRORS:
            return None
        votes: Counter[int] = Counter()
        for result in wrong:
            votes.update(
                self._by_answer.get((marked.number, result.question.key, result.given), ())
            )
        responses = marked.section.parsed.responses
        for index, count in votes.most_common(_CLASSMATES_TRIED):
            exercise = self._sheets[index].exercises[marked.number - 1]
            assert isinstance(exercise, TreeExercise)
            right = sum(
                question.is_right(response.value)
                for key, question in exercise.questions.by_key.items()
                if (response := responses.get(key)) and not response.problem
            )
            if count >= _FEWEST_TELLING_ERRORS and right >= _SHARE_THAT_MUST_FIT * len(responses):
                return self._sheets[index].student
        return None
