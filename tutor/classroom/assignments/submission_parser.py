"""Splits a student's file by its headings, and reads the answers under each.

    heading = ("Question" | "Q" | "Problem" | "Exercise" | "Task" | "Tree") number  |  number "."

`learning/answers/lines.py` reads the lines under one heading.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import dropwhile, product

from tutor.classroom.assignments.exercise import WRITTEN_LABEL, Exercise, TreeExercise
from tutor.classroom.assignments.form import (
    DATA_HEADING,
    DATA_PREFIX,
    QUOTE,
    SIGNATURE,
    exercise_lines,
)
from tutor.classroom.assignments.sheet import Sheet
from tutor.learning.answer_sheet import texts_by_label
from tutor.learning.answers.lines import LONGEST_LINE, ParsedAnswers, read_lines
from tutor.learning.answers.tokens import normalize
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.system.errors import TutorError

MOST_LINES = 5_000  # that are not comments

_HEADING_WORD = r"(?:q|question|problem|exercise|task|tree)[ .]*"
_WORDED = re.compile(rf"(?i)[^\w#>]*{_HEADING_WORD}(\d{{1,3}})(?!\d)[.:)]?")
_NUMBERED = re.compile(r"\s*(\d\d?)(?:[.:)]\s*$|\.?\s*(?=\(?[a-z]\)))")
_MARKDOWN = re.compile(rf"(?i)\s*#+\s*(?:{_HEADING_WORD})?(\d{{1,3}})[.:)]?(?: *[(\[].*)?\s*$")
_MARKS = re.compile(r"[(\[][\d.]+ marks?[)\]]")
_PART_COMMENT = re.compile(r"#\s*(\([a-z]\)) ")
_IDENTITY = re.compile(
    r"(?i)\W*(student( name| id| number)?|(full )?name|date|course|e-?mail) *[=:]"
)
_EMPTY_LABELS = re.compile(r"(?:[\w' ]+ =(?:\s+|$))+")
_WRITTEN_LABEL = re.compile(rf"(?i)\s*{WRITTEN_LABEL} *[=:] ?")


@dataclass
class Section:
    """What a student handed in for one exercise."""

    exercise: Exercise
    has_heading: bool = False
    lines: list[str] = field(default_factory=list)  # as they were typed, with the comments
    parsed: ParsedAnswers = field(default_factory=ParsedAnswers)

    @property
    def is_empty(self) -> bool:
        """Whether the student gave no answer to this exercise."""
        if isinstance(self.exercise, TreeExercise):
            return not self.parsed.responses
        return not self.typed_text()

    @cached_property
    def student_comments(self) -> list[str]:
        """The comment lines that are not the sheet's own, or its key's."""
        comments = [line for line in self.lines if _is_comment(line) and _letters(line)]
        for is_solved, glyphs in product((False, True), (UNICODE, ASCII)):
            if comments:
                supplied = set(map(_letters, exercise_lines(self.exercise, is_solved, glyphs)))
                comments = [line for line in comments if _letters(line) not in supplied]
        return comments

    def typed_text(self) -> str:
        """Return what the student typed, without the sheet's own words and its empty labels."""
        if isinstance(self.exercise, TreeExercise):
            typed = (line.strip() for line in self.lines if not _is_comment(line))
            return "\n".join(line for line in typed if line and not _EMPTY_LABELS.fullmatch(line))
        comments = set(self.student_comments)
        lines = [line for line in self.lines if line in comments or not _is_comment(line)]
        text = "\n".join(
            line.removeprefix(QUOTE) if line != QUOTE.strip() else "" for line in lines
        )
        label = _WRITTEN_LABEL.match(text)
        return text[label.end() if label else 0 :].strip()

    def texts(self) -> dict[str, str]:
        """Return the answers by label, as they would stand on an answer sheet."""
        if isinstance(self.exercise, TreeExercise):
            return texts_by_label(self.exercise.questions, self.parsed.responses)
        text = self.typed_text()
        return {WRITTEN_LABEL: text} if text else {}


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//"))


def _letters(line: str) -> str:
    """Return a line's letters and digits, which an editor or a text box leaves as they are."""
    return "".join(re.findall(r"[^\W_]", normalize(line)))


def parse_submission(text: str, sheet: Sheet) -> list[Section]:
    """Return a section for each exercise. Raise TutorError if the text is far too long."""
    lines = [
        line
        for line in text.split("\n")
        if line != DATA_HEADING and not line.startswith(DATA_PREFIX)
    ]
    if sum(bool(line.strip()) and not _is_comment(line) for line in lines) > MOST_LINES:
        raise TutorError(f"it has more than {MOST_LINES:,} lines, which is the limit")
    lines, strays = _without_the_counted_figure(lines)
    sections = [Section(exercise) for exercise in sheet.exercises]
    preamble = _split_by_headings(lines, sections)
    if sections[0].has_heading:
        strays += [line for line in preamble if not _is_of_the_cover(line, sheet)]
    else:
        sections[0].lines = list(dropwhile(lambda line: _is_of_the_cover(line, sheet), preamble))

    for section in sections:
        if isinstance(section.exercise, TreeExercise):
            section.parsed = read_lines(_lines_to_read(section, sheet), section.exercise.questions)
        section.parsed.passed_over += strays
    return sections


def _without_the_counted_figure(lines: list[str]) -> tuple[list[str], list[str]]:
    """Drop what stands above the first line of a form of version 1, whose figure is no comment.

    Return the other lines, and any of the dropped ones that may hold an answer.
    """
    for index, line in enumerate(lines):
        match = SIGNATURE.search(line[:LONGEST_LINE])
        if match and match[1] == "1":
            strays = [above for above in lines[:index] if "=" in above and not _is_comment(above)]
            return lines[index:], strays
    return lines, []


def _split_by_headings(lines: Sequence[str], sections: Sequence[Section]) -> list[str]:
    """Put each line in the section of the heading above it. Return those that have none above."""
    plain = [normalize(line[:LONGEST_LINE]) for line in lines]
    # A comment or a list may look like a heading, so only the plainest kind that is used counts.
    styles = (style for style in (_WORDED, _MARKDOWN) if any(map(style.match, plain)))
    style = next(styles, _NUMBERED)
    preamble: list[str] = []
    current: Section | None = None
    for line, normal in zip(lines, plain, strict=True):
        heading = style.match(normal)
        if heading and 0 < int(heading[1]) <= len(sections):
            section = sections[int(heading[1]) - 1]
            rest = _MARKS.sub("", normal[heading.end() :]).strip(" -.:")
            rest = rest.removeprefix(normalize(section.exercise.title)).strip()
            is_in_prose = current is not None and not isinstance(current.exercise, TreeExercise)
            if not (is_in_prose and rest):
                current = section
                current.has_heading = True
                line = rest
        (current.lines if current else preamble).append(line)
    return preamble


def _is_of_the_cover(line: str, sheet: Sheet) -> bool:
    """Return whether a line above the first heading is a comment, or says whose sheet it is."""
    if not line.strip() or _is_comment(line) or _IDENTITY.match(line):
        return True
    text = re.sub(r"(?i)^\W*id\b\W*", "", normalize(line).strip())
    return text in map(
        normalize, (sheet.student, sheet.name, sheet.student_label, sheet.heading, sheet.course)
    )


def _lines_to_read(section: Section, sheet: Sheet) -> Iterator[str]:
    """Yield a section's answers, its parts' letters, and the student's comments below answers."""
    student_comments = cache(lambda: set(section.student_comments))  # finding them draws the sheet
    is_below_an_answer = False
    for line in section.lines:
        if not _is_comment(line):
            is_below_an_answer = bool(line.strip())
            if not (_IDENTITY.match(line) or line.strip() in (sheet.name, sheet.student_label)):
                yield line
        elif part := _PART_COMMENT.match(line.lstrip()):
            is_below_an_answer = False
            yield part[1]
        elif is_below_an_answer and line in student_comments():
            yield line
