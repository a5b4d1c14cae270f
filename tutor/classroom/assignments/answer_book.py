"""A student's answers to their own sheet, kept in the file that they will hand in."""

import io
import os
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from tutor.classroom.assignments.answer_file import AnswerFile, Answers, loses_an_answer, merge
from tutor.classroom.assignments.exercise import WRITTEN_LABEL, Exercise, TreeExercise
from tutor.classroom.assignments.form import (
    hand_in_text,
    read_embedded_sheet,
    require_answers_to,
    students_named_in,
    without_signature,
)
from tutor.classroom.assignments.sheet import Sheet
from tutor.classroom.assignments.submission_parser import parse_submission
from tutor.classroom.submissions import is_marked_as_plain_text
from tutor.learning.answer_sheet import AnswerSheet
from tutor.system.errors import TutorError
from tutor.system.locks import folder_lock
from tutor.system.text import listed, printable
from tutor.system.text_files import read_file, read_stream

_MOST_BYTES = 4 << 20


class WrittenAnswer:
    """A student's answer in words. It has the methods of `AnswerSheet` that a book needs."""

    def __init__(self, text: str) -> None:
        self.text = text

    def texts(self) -> dict[str, str]:
        """Return the answer under its label, as a file holds it; or nothing, if it is blank."""
        text = self.text.strip()
        return {WRITTEN_LABEL: text} if text else {}

    def with_texts(self, texts: Answers) -> "WrittenAnswer":
        """Return a written answer with the text that `texts` has under its label."""
        return self if texts == self.texts() else WrittenAnswer(texts.get(WRITTEN_LABEL, ""))

    def gaps(self) -> str:
        """Return, in words, what has not been answered; or "", if there is an answer."""
        return "" if self.texts() else "the written answer"


Paper = AnswerSheet | WrittenAnswer  # what is written for one exercise


class AnswerBook:
    """The answers on the screen, kept in step with their file.

    An editor, or a second copy of `answer`, may change the file at any time. Each save first
    merges those changes in. Whatever the merged file cannot hold goes to a backup beside it.
    """

    def __init__(self, sheet_path: Path, path: Path | None, may_overwrite: bool = False) -> None:
        """Open a sheet, with the answers in `path` if it exists, or else any in the sheet."""
        text = read_file(sheet_path, _MOST_BYTES)
        try:
            self.sheet: Sheet = read_embedded_sheet(text)
        except TutorError as error:
            raise TutorError(f"{printable(str(sheet_path))}: {error}") from None
        if path and not is_marked_as_plain_text(path.name):
            raise TutorError(f"`mark` would not read {printable(path.name)}. End -o in .txt.")
        self.path = path or self._usual_path(may_overwrite)
        self.problem = ""  # why the answers are not being saved
        self.notice = ""  # what the student has yet to be told about the file
        if os.path.exists(self.path) and os.path.samefile(self.path, sheet_path):
            raise TutorError("The answers would overwrite the sheet. Give -o another name.")
        self._file = AnswerFile(self.path)
        with folder_lock(self.path.parent):
            earlier = self._earlier_work(may_overwrite)
            self.pages = self._pages_from(earlier or text)
            self._answers_in_file = self._answers()
            self._file_has_extras = False  # text that writing the answers again would drop
            self._is_file_fit_to_hand_in = False  # it is there, and holds this sheet's form
            if earlier:
                self._file.reload()
                self._file_has_extras = not _same_words(earlier, self.text())
            self._write()
        unfinished = (index for index, page in enumerate(self.pages) if page.gaps())
        self.number = next(unfinished, 0)  # the index of the exercise that is on show
        self._opened = {self.number}  # the exercises that have been on show, by index

    def _usual_path(self, may_overwrite: bool) -> Path:
        """Return the path for the answers when none is given: `ID-answers.txt`.

        If that is taken, as by last week's answers, the sheet's code is added to the name.
        """
        stem = f"{Path(self.sheet.student).name}-answers"
        first = Path(f"{stem}.txt")
        second = Path(f"{stem}-{self.sheet.code[:4]}.txt")
        is_taken = not may_overwrite and self._answers_in(first) is None
        return second if is_taken or os.path.exists(second) else first

    def _answers_in(self, path: Path) -> str | None:
        """Return the file's text, or None if it holds anything but answers to this sheet."""
        try:
            text = read_file(path, _MOST_BYTES) if os.path.isfile(path) else ""
            self._require_own_answers(text)
        except TutorError:
            return None
        return text

    def _require_own_answers(self, text: str) -> None:
        """Raise TutorError unless the text is blank, or is this student's answers to this sheet."""
        require_answers_to(self.sheet, text)
        parse_submission(text, self.sheet)  # which refuses a file that is far too long
        if text.strip() and students_named_in(text) != [self.sheet.student]:
            raise TutorError("These are not this student's answers.")

    def _earlier_work(self, may_overwrite: bool) -> str:
        """Return the text of the answers that are already in the file, or "".

        Raise TutorError if the file holds something else, unless it may be overwritten.
        """
        if (text := self._answers_in(self.path)) is None and not may_overwrite:
            raise TutorError(
                f"{printable(str(self.path))} exists, and does not hold answers to this sheet. "
                "Choose another file with -o, or add --force to overwrite it."
            )
        if not text:
            return ""
        self.notice = "These are the answers that you left."
        return text

    def _pages_from(self, text: str) -> list[Paper]:
        """Return what a form's text has written for each exercise."""
        return [
            AnswerSheet(section.exercise.questions, section.texts())
            if isinstance(section.exercise, TreeExercise)
            else WrittenAnswer(section.typed_text())
            for section in parse_submission(text, self.sheet)
        ]

    @property
    def current_answer(self) -> Paper:
        """What is written for the exercise that is on show."""
        return self.pages[self.number]

    @property
    def exercise(self) -> Exercise:
        """The exercise that is on show."""
        return self.sheet.exercises[self.number]

    def turn_page(self, by: int) -> None:
        """Go so many exercises on, or back. Raise TutorError at either end."""
        if not 0 <= self.number + by < len(self.pages):
            raise TutorError(f"This is the {'last' if by > 0 else 'first'} question.")
        self.number += by
        self._opened.add(self.number)

    def _answers(self) -> list[Answers]:
        return [page.texts() for page in self.pages]

    def text(self) -> str:
        """Return the text of the file to hand in, with the answers as they stand."""
        return hand_in_text(self.sheet, self._answers())

    def take_notice(self) -> str:
        """Return what the student should be told about the file, once."""
        notice = self.notice
        self.notice = ""
        return notice

    def save(self) -> None:
        """Merge in any outside changes, and write the file. A failure is noted in `problem`."""
        try:
            with folder_lock(self.path.parent):
                self._merge_outside_changes()
                if self._answers() != self._answers_in_file or not self._is_file_fit_to_hand_in:
                    self._write()
            self.problem = ""
        except TutorError as error:
            self.problem = f"Your answers are not being saved. {error}"

    def _write(self) -> None:
        """Write the answers, after backing up any text in the file that they would replace."""
        if self._file_has_extras:
            backup = self._file.back_up(self._file.contents)
            self._file_has_extras = False
            self.notice = f"The file had been changed elsewhere. That version is saved in {backup}."
        self._file.write(self.text())
        self._answers_in_file = self._answers()
        self._is_file_fit_to_hand_in = True

    def _merge_outside_changes(self) -> None:
        """Take in any changes that another program has made to the file.

        If that replaces an answer on the screen, the answers from before go to a backup.
        """
        contents_before = self._file.contents
        if not self._file.reload():
            return
        text = self._own_text_in_file()
        theirs: list[Answers] = [page.texts() for page in self._pages_from(text)]
        ours = self._answers()
        pages = self._pages_merged_with(theirs)
        merged = [page.texts() for page in pages]
        if merged != ours:
            self.notice = "The file had been changed elsewhere, and those changes are here now."
        if any(map(loses_an_answer, ours, merged)):
            try:
                backup = self._file.back_up(self.text())
            except TutorError:
                self._file.contents = contents_before  # so that the next save merges again
                raise
            self.notice += f" Your answers from before are in {backup}."
        self.pages = pages
        self._answers_in_file = theirs
        self._is_file_fit_to_hand_in = bool(text.strip())
        has_remarks = not _same_words(text, hand_in_text(self.sheet, theirs))
        self._file_has_extras = bool(self._file.contents.strip()) and (
            has_remarks or any(map(loses_an_answer, theirs, merged))
        )

    def _own_text_in_file(self) -> str:
        """Return the file's text, or nothing if it no longer holds answers to this sheet."""
        try:
            text = read_stream(io.BytesIO(self._file.contents), str(self.path), _MOST_BYTES)
            self._require_own_answers(text)
        except TutorError:
            return ""
        return text

    def _pages_merged_with(self, theirs: Sequence[Answers]) -> list[Paper]:
        """Return each exercise's answers, with the changes that the file has merged in."""
        may_erase = self._file.was_written_by_the_tutor()
        return [
            page.with_texts(merge(base, page.texts(), answers, they_may_erase=may_erase))
            for page, base, answers in zip(self.pages, self._answers_in_file, theirs, strict=True)
        ]

    def _subject(self, index: int) -> str:
        """Return an exercise's name, to begin a sentence."""
        return f"Question {index + 1}" if len(self.pages) > 1 else "The sheet"

    def missing(self) -> str:
        """Return a sentence on what has not been answered; or "", if everything has."""
        gaps = {index: gap for index, page in enumerate(self.pages) if (gap := page.gaps())}
        if len(gaps) > 1:
            return f"Questions {listed([str(index + 1) for index in gaps])} still have blanks."
        return "".join(f"{self._subject(index)} still lacks {gap}." for index, gap in gaps.items())

    def validate(self) -> None:
        """If an answer could not be marked, turn to it and raise TutorError."""
        for number, page in enumerate(self.pages):
            if isinstance(page, AnswerSheet) and (unreadable := page.unreadable()):
                self.number = number
                page.validate(unreadable[0])

    async def finish(self, confirm: Callable[[str], Awaitable[bool]]) -> bool:
        """Ask the student about any gaps, save the answers, and return whether they are done.

        A tree with no edge struck out stays blank, unless they say that nothing is pruned. They
        are not asked that about an exercise that they have neither opened nor answered.
        """
        for index, page in enumerate(self.pages):
            if not (isinstance(page, AnswerSheet) and page.lacks_only_pruning):
                continue
            if index in self._opened or page.texts():
                page.says_nothing_is_skipped = await confirm(
                    f"{self._subject(index)} has no edge struck out. "
                    "Is your answer that nothing is pruned?"
                )
        missing = self.missing()
        is_done = not missing or await confirm(f"{missing} Finish anyway?")
        self.save()
        return is_done

    def exit_message(self) -> str:
        """Return the lines to print when the student leaves: what to hand in, and any gaps."""
        if self.problem:
            return "Copy the answers above into a file, and hand that in."
        lines = [f"Your answers are in {self.path}. That is the file to hand in."]
        if missing := self.missing():
            lines.append(f"{missing} Run the same command to go on.")
        if backups := [str(path) for path in self._file.backups]:
            lines.append(f"It was also changed elsewhere. Other versions: {listed(backups)}.")
        return "\n".join(lines)


def _same_words(first: str, second: str) -> bool:
    """Return whether two forms say the same, apart from spacing, letter case and signature."""
    words = [without_signature(text).casefold().split() for text in (first, second)]
    return words[0] == words[1]
