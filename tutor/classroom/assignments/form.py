"""A sheet as text: the form that a student fills in, and what it says of whose it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from textwrap import wrap

from tutor.classroom.assignments.exercise import (
    WRITTEN_LABEL,
    Exercise,
    TreeExercise,
    WrittenExercise,
    heading_of,
    marks_in_words,
)
from tutor.classroom.assignments.sheet import Sheet, as_json, from_json
from tutor.core.unknowns import free_letters
from tutor.learning.question import ALPHA, BETA, Question
from tutor.render.figures.export import text_drawing
from tutor.render.terminal.glyphs import Glyphs
from tutor.render.terminal.highlights import VALUE
from tutor.system.errors import TutorError
from tutor.system.text import printable

VERSION = 2  # version 1 was that of a counted sheet

SIGNATURE = re.compile(r"minimax-tutor form (\d{1,9})(?:, sheet ([0-9a-f]{8}))?")
DATA_PREFIX = "#: "
DATA_HEADING = "# The line below is this sheet, for `minimax-tutor answer`. It holds no answers."
QUOTE = "> "  # before each line of a written answer, so that none can be taken for a heading

_STUDENT = re.compile(
    r"(?im)^[#*\s]{0,9}(?:student|(?:student )?(?:id|number))[* ]{0,3}[=:][* ]{0,3}(.{1,300})$"
)
_TITLE = re.compile(r"(?m)^#? ?Sheet for (.{1,300})$")
_HOW_TO_ANSWER = (
    "Type each answer after its =, and hand in this file. Or run `minimax-tutor answer` on it, to "
    "fill it in on the screen."
)
_WIDTH = 76

Texts = Mapping[str, str]  # one exercise's answers, by label


class WrongSheetError(TutorError):
    """The answers are to a sheet with another code."""

    def __init__(self, code: str) -> None:
        super().__init__("it answers another sheet: of another assignment, seed or student")
        self.code = code


@lru_cache(maxsize=256)  # a class's sheets have the same words
def _as_comment(text: str, indent: str = "") -> Sequence[str]:
    """Return the text as wrapped lines that each begin with `#`."""
    lines = []
    for paragraph in text.split("\n"):
        lines += wrap(printable(paragraph), _WIDTH, subsequent_indent=indent)
    return tuple(f"# {line}" for line in lines)


def _answer_lines(questions: Sequence[Question], texts: Texts) -> Iterator[str]:
    """Yield a line for each question, but one for a node's α and β together."""

    def row_of(question: Question) -> int | str:
        return question.node if question.slot in (ALPHA, BETA) else question.label

    for _, row in groupby(questions, row_of):
        *others, last = [f"{question.label} = {texts.get(question.label, '')}" for question in row]
        yield "".join(f"{entry:<18}  " for entry in others) + last


def _signature(sheet: Sheet) -> list[str]:
    """Return the lines that say which sheet a form answers, and whose it is."""
    return [f"# minimax-tutor form {VERSION}, sheet {sheet.code}", f"student = {sheet.student}"]


def without_signature(text: str) -> str:
    """Return a form without the lines that `_signature` writes, which differ between versions."""
    return re.sub(rf"(?m)^# {SIGNATURE.pattern}$(\nstudent = \S+$)?", "", text)


def hand_in_text(sheet: Sheet, answers: Sequence[Texts]) -> str:
    """Return the file that `answer` writes: the answers alone, under their headings."""
    lines = [*_as_comment(sheet.heading), *_signature(sheet)]
    for number, (exercise, texts) in enumerate(zip(sheet.exercises, answers, strict=True), 1):
        lines += ["", f"Question {number}"]
        if isinstance(exercise, TreeExercise):
            lines += _answer_lines(exercise.questions.questions, texts)
        else:
            lines.append(f"{WRITTEN_LABEL} =")
            lines += [QUOTE + line for line in texts.get(WRITTEN_LABEL, "").splitlines()]
    return "\n".join([*lines, ""])


def exercise_in_words(sheet: Sheet, index: int) -> list[str]:
    """Return all of an exercise but its tree. The first also has the sheet's instructions."""
    exercise = sheet.exercises[index]
    lines = [sheet.course, sheet.student_label, sheet.instructions] if index == 0 else []
    lines += [
        f"{heading_of(exercise, index + 1)} [{marks_in_words(exercise.out_of)}]",
        exercise.text,
    ]
    if isinstance(exercise, TreeExercise):
        lines.append(exercise.rules)
        for letter, part in exercise.lettered_parts():
            lines.append(_part_heading(exercise, letter, part))
            asked = [question for question in exercise.questions.lines if question.part == part]
            lines += [f"{question.prompt} ({question.label})" for question in asked]
    return [printable(line) for paragraph in lines if paragraph for line in paragraph.split("\n")]


def _part_heading(exercise: TreeExercise, letter: str, part: str) -> str:
    """Return a part's letter, instruction and marks, on one line."""
    instruction = exercise.questions.instructions[part]
    return f"{letter} {instruction} [{marks_in_words(exercise.marks[part])}]"


def exercise_lines(exercise: Exercise, is_solved: bool, glyphs: Glyphs) -> Iterator[str]:
    """Yield what stands under an exercise's heading on the sheet, or on its key."""
    yield from _as_comment(f"{exercise.title}\n{exercise.text}")
    if isinstance(exercise, WrittenExercise):
        yield from _as_comment("Answer in words, on as many lines as you need.")
        yield f"{WRITTEN_LABEL} = "
        return
    questions = exercise.questions
    yield from _as_comment(glyphs.text(exercise.rules))
    yield "#"
    figure = text_drawing(questions.solved_frame if is_solved else questions.blank_frame, glyphs)
    yield from (f"#{line}" for line in "\n".join(figure).rstrip().split("\n"))
    if is_solved and free_letters(questions.document.tree, questions.document.settings):
        yield "# The values of the letters in this picture are only an example."
    texts = questions.solutions() if is_solved else {}
    for letter, part in exercise.lettered_parts():
        yield ""
        yield from _as_comment(glyphs.text(_part_heading(exercise, letter, part)), "    ")
        asked = questions.in_part(part)
        if asked[0].slot == VALUE:
            asked.sort(key=lambda question: question.node)
        if asked[0].slot:
            yield from _answer_lines(asked, texts)
            continue
        for question in asked:
            yield from _as_comment(glyphs.text(question.prompt))
            yield from _answer_lines([question], texts)


def sheet_text(sheet: Sheet, is_solved: bool, glyphs: Glyphs) -> str:
    """Return the text file that a student is given; or if `is_solved`, its key."""
    heading = [sheet.course, f"{sheet.heading} [{marks_in_words(sheet.out_of)}]", sheet.name]
    lines = [*_as_comment("\n".join(heading)), *_signature(sheet), "#"]
    lines += _as_comment(f"{sheet.instructions}\n{_HOW_TO_ANSWER}")
    for number, exercise in enumerate(sheet.exercises, 1):
        lines += ["", "", f"Question {number}  [{marks_in_words(exercise.out_of)}]"]
        lines += exercise_lines(exercise, is_solved, glyphs)
    if not is_solved:
        lines += ["", DATA_HEADING, DATA_PREFIX + as_json(sheet)]
    return "\n".join([*lines, ""])


def read_embedded_sheet(text: str) -> Sheet:
    """Return the sheet that a student's copy holds in its last line, or raise TutorError."""
    data = next((line for line in text.split("\n") if line.startswith(f"{DATA_PREFIX}{{")), None)
    if data is None:
        raise TutorError(
            "It is not a sheet that can be opened: its last line, which begins with #: and holds "
            "the trees, is missing. Use the .txt file that you were given, or type into it."
        )
    return from_json(data.removeprefix(DATA_PREFIX))


def students_named_in(text: str) -> list[str]:
    """Return the ids that a file gives in lines such as `student = 101`, or in its title."""
    names = _STUDENT.findall(text) or _TITLE.findall(text)
    return [name.strip() for name in names]


def require_answers_to(sheet: Sheet, text: str) -> None:
    """Raise TutorError if the text says that it belongs to another sheet, or a newer form."""
    for version, code in SIGNATURE.findall(text):
        if int(version) > VERSION:
            raise TutorError("This form needs a newer minimax-tutor.")
        if code and code != sheet.code:
            raise WrongSheetError(code)
