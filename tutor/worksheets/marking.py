"""Marking a class."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import floor
from typing import NamedTuple

from tutor.system.errors import TutorError
from tutor.system.jobs import parts
from tutor.system.text import listed, printable, shorten
from tutor.worksheets.answer_file import is_backup
from tutor.worksheets.form import require_answers_to
from tutor.worksheets.handed_in import read_form, without_a_heading
from tutor.worksheets.owners import Directory
from tutor.worksheets.roster import Roster
from tutor.worksheets.sheet import Question, Sheet
from tutor.worksheets.submissions import Submission
from tutor.worksheets.task import UNREADABLE, Marked, Typed

NO_FILE = "no answer file"


class Attempt(NamedTuple):
    """A student's answers to one question, and how they were marked."""

    question: Question
    typed: Typed
    marked: Marked

    @property
    def scores(self) -> dict[str, int]:
        """The marks for each part of the question, rounded down so that no mistake is free."""
        return {
            ask: floor(marks * self.marked.shares[ask])
            for ask, marks in self.question.marks.items()
        }

    @property
    def score(self) -> int:
        return sum(self.scores.values())


class Script(NamedTuple):
    sheet: Sheet
    attempts: Sequence[Attempt] = ()
    problem: str = ""  # why it was not marked
    headless: Sequence[int] = ()  # the questions whose headings were not found

    @property
    def score(self) -> int:
        return sum(attempt.score for attempt in self.attempts)

    @property
    def first_error(self) -> str:
        for number, attempt in enumerate(self.attempts, 1):
            if error := attempt.marked.first_error:
                error = error if attempt.typed else "no answers"
                return f"Q{number} {error}" if self.attempts[1:] else error
        return self.problem

    @property
    def doubts(self) -> list[str]:
        """The places where marks may have been lost to the way that an answer was typed."""
        found = [f"Q{number} has no heading" for number in self.headless]
        for number, attempt in enumerate(self.attempts, 1):
            where = f"Q{number} " if self.attempts[1:] else ""
            briefs = (each.brief for each in attempt.marked.slips)
            found += [where + each for each in dict.fromkeys(briefs) if each.endswith(UNREADABLE)]
        return found

    @property
    def diagnosis(self) -> str:
        return " / ".join(
            dict.fromkeys(name for each in self.attempts for name in each.marked.diagnosis)
        )


def mark_text(sheet: Sheet, text: str) -> Script:
    require_answers_to(sheet, text)
    typed = read_form(text, sheet.tasks)
    if not any(typed):
        raise TutorError("no answers found in the file")
    if 1 in (headless := without_a_heading(text, len(typed))):
        raise TutorError("it has no headings, such as Question 2, to tell its answers apart")
    pairs = zip(sheet.questions, typed, strict=True)
    attempts = [Attempt(question, own, question.task.mark(own)) for question, own in pairs]
    return Script(sheet, attempts, headless=headless)


def _called(submission: Submission) -> str:
    return f"'{printable(shorten(str(submission.path), 120))}'"


def _mark_one(sheet: Sheet, files: Sequence[Submission], warn: Callable[[str], None]) -> Script:
    """Mark a student's one file of answers, and warn if there are several.

    A file with no answers, such as a photograph, does not count as a second one. Nor does a backup.
    """
    scripts, useless = [], []
    for file in files:
        try:
            if file.problem:
                raise TutorError(file.problem)
            scripts.append((file, mark_text(sheet, file.text)))
        except TutorError as error:
            useless.append((file, str(error)))
    if any(not is_backup(file.path.name) for file, _ in scripts):
        scripts = [(file, script) for file, script in scripts if not is_backup(file.path.name)]
    if scripts[1:]:
        names = listed([_called(file) for file, _ in scripts[:5]], len(scripts))
        warn(
            f"Warning: {sheet.student} was not marked: {names} each hold answers. Keep one, or "
            "join them."
        )
        return Script(sheet, problem="there are several answer files")
    for file, problem in useless:
        warn(f"Warning: {_called(file)}, from {sheet.student}, was not marked: {problem}")
    if scripts:
        file, script = scripts[0]
        if doubts := script.doubts:
            more = f"; and {len(doubts) - 3} more" if doubts[3:] else ""
            warn(f"Warning: look at {_called(file)}: {'; '.join(doubts[:3])}{more}.")
        return script
    return Script(sheet, problem=useless[-1][1] if useless else NO_FILE)


def mark_class(
    sheets: Sequence[Sheet],
    submissions: Sequence[Submission],
    roster: Roster | None,
    warn: Callable[[str], None],
) -> Iterator[Script]:
    names = {sheet.student: sheet.name for sheet in sheets}
    directory, doubted = Directory(names, roster), set[str]()
    files: Mapping[str, list[Submission]] = defaultdict(list)
    # A folder that holds them all, as when a folder is zipped, is the course's and no student's.
    tops = {each.path.parts[0] for each in submissions}
    shared = len(tops) == 1 and len(submissions) > 2
    for each in submissions:
        owners = directory.owners(each.path.parts[shared:], each.text)
        if owners[1:]:
            warn(
                f"Warning: {_called(each)} names {listed(owners[:5], len(owners))}, and was not "
                "marked. Give it one student's id, in its name and inside."
            )
            doubted.update(owners)
        elif owners and owners[0] in names:
            files[owners[0]].append(each)
        else:
            why = " It is a symbolic link." if each.is_link else ""
            warn(f"Warning: {_called(each)} matches no key, and was not marked.{why}")
    for sheet in parts(sheets):
        if sheet.student in doubted and sheet.student not in files:
            yield Script(sheet, problem="a file names this student and another")
        else:
            yield _mark_one(sheet, files[sheet.student], warn)
