"""A teacher's review: going through the exercises that are held, or any other, and scoring them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tutor.classroom.assignments.adjustments import Adjustment, AdjustmentsFile, parse_score
from tutor.classroom.assignments.class_marking import apply_adjustments
from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.marking import MarkedExercise, MarkedSheet
from tutor.classroom.gradebooks.roster import file_key
from tutor.core.values import show
from tutor.learning.question import NODE_SLOTS
from tutor.learning.result import Result
from tutor.system.errors import TutorError
from tutor.system.text import capitalised, counted, listed, printable, quoted

_MOST_NAMED = 4  # students or answers, in one sentence


class ReviewItem(NamedTuple):
    """One student's exercise, as the teacher sees it in a review."""

    sheet: MarkedSheet
    marked: MarkedExercise

    @property
    def title(self) -> str:
        return f"{self.sheet.sheet.student_label} · question {self.marked.number}"

    @property
    def suggested_score(self) -> str:
        """The teacher's earlier score; or else the automatic one, if anything was marked."""
        marked = self.marked
        if marked.teachers_score is not None:
            return show(marked.teachers_score)
        is_scored = marked.grading.results and not marked.section.is_empty
        return show(marked.automatic_score) if is_scored or not marked.doubts else ""

    @property
    def comment(self) -> str:
        """The teacher's comment on this exercise so far; empty if there is none."""
        return self.marked.adjustment.comment if self.marked.adjustment else ""

    def submitted_lines(self) -> list[str]:
        """Return the student's own lines for this exercise; or the whole file, if it has none."""
        section = self.marked.section
        text = section.typed_text()
        if isinstance(section.exercise, TreeExercise) and self.marked.doubts and section.lines:
            text = "\n".join([text, *section.student_comments]).strip()
        if not text and self.marked.doubts:
            typed = self.sheet.text.split("\n")
            text = "\n".join(line for line in typed if line.strip() and not line.startswith("#"))
        return [printable(line) for line in text.split("\n")] if text else ["(nothing)"]

    def doubts(self) -> list[str]:
        """Return why it is held; and any text that was not understood, though it cost nothing."""
        unread = [f"not understood: {quoted(text)}" for text in self.marked.section.parsed.doubts()]
        return self.marked.doubts or unread or list(filter(None, [self.sheet.problem]))

    def readings(self) -> list[tuple[str, bool]]:
        """Return a line on how each part was read, with its marks, and whether it has no error."""
        marked = self.marked
        exercise = self.marked.exercise
        if not isinstance(exercise, TreeExercise):
            return []
        texts = marked.section.texts()
        lines = []
        for part, score in marked.part_scores.items():
            asked = exercise.questions.in_part(part)
            errors = [result for result in marked.grading.in_part(part) if result.is_error]
            marks = f"{show(score)}/{show(exercise.marks[part])}"
            if asked[0].slot in NODE_SLOTS:
                reading = f"{part}: {_in_brief(errors)}"
            else:
                labels = [question.label for question in asked]
                reading = "; ".join(f"{label}: {texts.get(label, 'blank')}" for label in labels)
                if errors:
                    reading += f" (key: {'; '.join(question.solution for question in asked)})"
            lines.append((f"{marks} for {printable(reading)}", not errors))
        return lines

    def full_account(self) -> list[str]:
        """Return the question, the student's text, and how that was read."""
        return [
            *filter(None, [self.marked.exercise.title, *self.marked.exercise.text.split("\n")]),
            "Handed in:",
            *(f"  {line}" for line in self.submitted_lines()),
            "Read as:",
            *(f"  {capitalised(doubt)}" for doubt in self.doubts()),
            *(f"  {line}" for line, _ in self.readings()),
        ]


def _in_brief(errors: Sequence[Result]) -> str:
    """Return one error in words, a slip before a blank, and the others' names; or `all right`."""
    if not errors:
        return "all right"
    first, *others = sorted(errors, key=lambda error: error.is_omission)
    text = first.summary
    if first.is_omission:
        text = f"{first.name} is blank (key: {first.question.solution})"
    if others:
        names = listed([error.name for error in others[:_MOST_NAMED]], len(others))
        text += f". Also wrong or blank: {names}"
    return text


class Review:
    """The exercises that a teacher is going through, and the one that is on show."""

    def __init__(self, marked_sheets: Sequence[MarkedSheet], file: AdjustmentsFile) -> None:
        self._sheets = marked_sheets
        self.file = file
        # One question is marked for the whole class before the next, as a person would.
        held = [ReviewItem(sheet, marked) for sheet in marked_sheets for marked in sheet.held]
        self.items = sorted(held, key=lambda item: item.marked.number)
        self.began_with_none_held = not self.items
        if not self.items:
            self.items = [
                ReviewItem(sheet, marked) for sheet in marked_sheets for marked in sheet.exercises
            ]
        self.index = 0
        self._saved = 0

    @property
    def item(self) -> ReviewItem:
        return self.items[self.index]

    def progress(self) -> str:
        """Return how many sheets are marked, and how many are still to review."""
        held = sum(bool(sheet.held) for sheet in self._sheets)
        marked = sum(sheet.is_marked for sheet in self._sheets)
        return f"{marked} marked, {held} to review"

    def move(self, by: int) -> None:
        """Go so many items on, or back. Raise TutorError at either end."""
        if not 0 <= self.index + by < len(self.items):
            raise TutorError(f"This is the {'last' if by > 0 else 'first'} one.")
        self.index += by

    def advance(self) -> bool:
        """Go to the next item, or else to the first that is held. Return False if there is none."""
        if self.index + 1 < len(self.items):
            self.index += 1
            return True
        for index, item in enumerate(self.items):
            if item.marked in item.sheet.held:
                self.index = index
                return True
        return False

    def open(self, text: str) -> None:
        """Go to any student's exercise, given an id or a name, and perhaps a question's number."""
        numbered = re.fullmatch(r"(?i)(.+?)[ ,]+(?:q|question)? *(\d{1,3})", text.strip())
        who = text.strip()
        number = 1
        if numbered and not self._sheets_of(who):
            who = numbered[1]
            number = int(numbered[2])
        sheets = self._sheets_of(who)
        if len(sheets) != 1:
            names = listed(
                [sheet.sheet.student_label for sheet in sheets[:_MOST_NAMED]], len(sheets), "or"
            )
            raise TutorError(
                f"That could be {names}." if sheets else f"No student is {quoted(who)}."
            )
        sheet = sheets[0]
        if not 0 < number <= len(sheet.exercises):
            raise TutorError(f"The sheet has {counted(len(sheet.exercises), 'question')}.")
        wanted = sheet.exercises[number - 1]
        places = [index for index, item in enumerate(self.items) if item.marked is wanted]
        if places:
            self.index = places[0]
        else:
            self.items.insert(self.index, ReviewItem(sheet, wanted))

    def _sheets_of(self, who: str) -> list[MarkedSheet]:
        """Return the sheet with this id; or else all those whose student's name holds this text."""
        wanted = file_key(who)
        by_id = [marked for marked in self._sheets if file_key(marked.sheet.student) == wanted]
        return by_id or [marked for marked in self._sheets if wanted in file_key(marked.sheet.name)]

    def decide(self, score: str, comment: str) -> None:
        """Save a score for the current exercise, with any comment for the student."""
        parsed = parse_score(score, self.item.marked.exercise.out_of)
        if parsed is None:
            raise TutorError(f"Type a score from 0 to {show(self.item.marked.exercise.out_of)}.")
        checksum = self.item.sheet.checksum(self.item.marked)
        self._save(Adjustment(parsed, comment.strip(), checksum))

    def keep_comment(self, comment: str) -> None:
        """Save a comment as it is typed, and leave the score as it is."""
        if comment.strip() != self.item.comment:
            sheet, marked = self.item
            stored = self.file.read().get((sheet.sheet.student, marked.number), Adjustment(None))
            self._save(stored._replace(comment=comment.strip()))

    def _save(self, adjustment: Adjustment) -> None:
        """Write an adjustment for the current exercise, and apply the file to every sheet."""
        sheet, marked = self.item
        self.file.save((sheet.sheet.student, marked.number), adjustment)
        self._saved += 1
        apply_adjustments(self._sheets, self.file.read())
        # Where the teacher has begun to mark by hand, the other questions are now held.
        held = [ReviewItem(sheet, exercise) for exercise in sheet.held]
        newly_held = [item for item in held if item not in self.items]
        self.items[self.index + 1 : self.index + 1] = newly_held

    def exit_message(self) -> str:
        """Return the line to print when the teacher leaves the review."""
        return f"Your decisions are in {self.file.path}." if self._saved else "Nothing was changed."
