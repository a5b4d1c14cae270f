"""Making a lecture's slides from trees, lessons and folders of them.

Everything is read and checked here, before the lecture starts, so that nothing fails in front of a
class. `session/lecture.py` goes through the slides.
"""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tutor.core.calls import NEVER
from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.core.run import solve
from tutor.core.steps import Event
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE
from tutor.explain.hiding import ScreenPart
from tutor.formats.document import Document
from tutor.formats.options import open_source
from tutor.formats.sources import example_names
from tutor.learning.lessons.facts import Facts
from tutor.learning.lessons.loader import (
    Lesson,
    LessonQuestion,
    Scene,
    ScreenSpec,
    bundled_lessons,
    find_lesson,
)
from tutor.system.consent import ConsentNeeded
from tutor.system.errors import TutorError, reason
from tutor.system.files import user_path
from tutor.system.text import printable

_MOST_FILES = 200  # in one folder
_MOST_NOTES_IN_AN_ERROR = 3
_MOST_STEPS_OF_ITERATIONS = 12  # they are all alike, so a lesson's slide shows only the first few
# A lesson's question may end by naming the keys that answer it, y and n. A class types nothing.
_ANSWER_KEYS = re.compile(r"\(y\b[^()]*\bn\)\Z")


class Slide(NamedTuple):
    """A run of steps of one search. A slide with a caption stays at one step."""

    title: str
    document: Document
    first_step: int = 0
    last_step: int = NEVER  # by default, the end of the search
    caption: Explanation | None = None  # a caption, shown in place of the step's own explanation
    selected: int = NO_NODE
    has_table: bool = False  # whether the caption's lesson has the algorithm's table beside it
    asks: LessonQuestion | None = None  # the question that its caption ends with

    @property
    def is_whole_search(self) -> bool:
        """Whether it has every step of its search, as a tree's slide does."""
        return self.first_step == 0 and self.last_step == NEVER

    @property
    def hidden_parts(self) -> frozenset[ScreenPart]:
        """What a lecture leaves out: the table, where a lesson's question hides that."""
        return frozenset([ScreenPart.TABLE] if self.asks and not self.has_table else [])

    def steps_in(self, trace: Trace) -> range:
        """Return the indexes of its steps in the trace of its search. NEVER stands for the last."""
        last = len(trace) - 1
        return range(min(self.first_step, last), min(self.last_step, last) + 1)


class HiddenResult(NamedTuple):
    """A step with its result hidden, for a class to predict."""

    question: Explanation
    frame: Frame  # the step before, which is drawn in its place
    asked: int  # the node to point at
    masked: dict[int, str]  # shown in place of these nodes' values


def hidden_result_at(frame: Frame) -> HiddenResult | None:
    """Return a step with its result hidden, or None if it has nothing to predict."""
    if not frame.started:
        return None
    if frame.event is Event.RETURN and frame.settings.fail != "hard":
        return None  # the node returns the v that the class has just seen
    presenter = frame.presenter
    question = presenter.question()
    if question is None:
        return None
    return HiddenResult(
        question=question,
        frame=Frame.at(frame.trace, frame.index - 1),
        asked=presenter.question_node(),
        masked={frame.current: "?"} if frame.event in (Event.FOLD, Event.RETURN) else {},
    )


def read_slides(
    sources: Sequence[str | None], options: dict[str, Any], notes: list[str]
) -> list[Slide]:
    """Return the slides of each tree, lesson or folder in turn. None stands for `--game`.

    `options` are the command's, and apply to the trees. Anything that the teacher should be told
    is added to `notes`. Raise TutorError if a source cannot be read or searched.
    """
    slides: list[Slide] = []
    for source in sources:
        if source is not None and os.path.isdir(user_path(source)):
            slides += _folder_slides(source, options, notes)
        else:
            slides += _source_slides(source, options, notes)
    return slides


def _folder_slides(folder: str, options: dict[str, Any], notes: list[str]) -> list[Slide]:
    """Return the slides of a folder's files. A file that cannot be read adds a note instead.

    Raise TutorError if no file can be read.
    """
    slides = []
    for name in _file_names(folder):
        try:
            slides += _source_slides(os.path.join(folder, name), options, notes)
        except ConsentNeeded:
            raise
        except TutorError as error:
            notes.append(f"Left out {printable(name)}: {str(error).splitlines()[0]}")
    if not slides:
        problem = f"{printable(folder)} holds no tree and no lesson."
        raise TutorError("\n".join([problem, *notes[:_MOST_NOTES_IN_AN_ERROR]]))
    return slides


def _file_names(folder: str) -> list[str]:
    """Return the names of a folder's files in natural order, without hidden files and backups.

    Raise TutorError if the folder cannot be read, or holds too many files.
    """
    try:
        names = [entry.name for entry in os.scandir(user_path(folder)) if entry.is_file()]
    except OSError as error:
        raise TutorError(f"{printable(folder)}: {reason(error)}.") from None
    names = [name for name in names if not name.startswith(".") and not name.endswith("~")]
    if len(names) > _MOST_FILES:
        raise TutorError(
            f"{printable(folder)} holds {len(names):,} files. The limit is {_MOST_FILES}."
        )
    return sorted(names, key=_natural_sort_key)


def _natural_sort_key(name: str) -> list[tuple[int, str]]:
    """Return a key that sorts the numbers in names by value, so that 2 comes before 10."""
    key = []
    for digits, letters in re.findall(r"([0-9]+)|([^0-9]+)", name.lower()):
        if digits:
            number = digits.lstrip("0")
            key.append((len(number), number))
        else:
            key.append((999, letters))  # after any number that fits in a file's name
    return key


def _source_slides(source: str | None, options: dict[str, Any], notes: list[str]) -> list[Slide]:
    """Return the slides of one lesson, or the single slide of one tree."""
    if source is not None:
        if is_lesson(source):
            return list(_lesson_slides(find_lesson(source)))
        if source in bundled_lessons() and not os.path.isfile(source):
            number = list(bundled_lessons()).index(source) + 1
            notes.append(f"This is the example {source}. The lesson is number {number}.")
    return [_tree_slide(source, options, notes)]


def is_lesson(source: str) -> bool:
    """Return whether a source is a lesson's path, name or number.

    A name that is also a file's or an example's is not taken for a lesson's.
    """
    if source.lower().endswith(".toml"):
        return True
    lessons = bundled_lessons()
    numbers = [str(number) for number in range(1, len(lessons) + 1)]
    is_bundled = source in lessons or source in numbers
    return is_bundled and source not in example_names() and not os.path.isfile(source)


def _tree_slide(source: str | None, options: dict[str, Any], notes: list[str]) -> Slide:
    """Return the slide of a tree's whole search. Raise TutorError if it cannot be searched."""
    document = open_source(source, options)
    tree = document.tree
    settings = document.settings
    settings.implementation_for(tree).validate(tree, settings)
    if not tree.is_lazy and tree.stored().has_blank_leaves:
        solve(tree, settings)  # only the search can tell whether it reads a blank leaf
    notes += document.note_lines()
    title = document.title
    if not title and source and os.path.isfile(user_path(source)):
        title = user_path(source).stem
    return Slide(title, document)


def _lesson_slides(lesson: Lesson) -> Iterator[Slide]:
    """Yield the slides of each screen of a lesson, and then those of its closing question."""
    for screen in lesson.screens:
        yield from _screen_slides(lesson.title, screen)
    last_screen = lesson.screens[-1]
    scene = last_screen.goal or last_screen.start
    yield _captioned_slide(lesson.title, scene, Explanation(["To think about"], lesson.think))
    if lesson.answer:
        yield _captioned_slide(lesson.title, scene, Explanation(["An answer"], lesson.answer))


def _screen_slides(title: str, screen: ScreenSpec) -> Iterator[Slide]:
    """Yield a screen's text, then any steps that lead to its goal, then its task's result."""
    start = screen.start
    if not screen.shows_tree:  # a page of words is too long for one caption
        for paragraph in screen.say.split("\n"):
            yield _captioned_slide(title, start, Explanation([], paragraph))
        return
    end = screen.goal or screen.start
    question = _ANSWER_KEYS.sub("", screen.ask).strip()
    text = "\n\n".join(filter(None, [screen.say, question]))
    has_table = ScreenPart.TABLE not in screen.hidden
    outcome = Facts(end.document).fill(screen.then) if screen.has_task else ""
    asks = None
    if screen.ask:
        asks = LessonQuestion(question, screen.answer, screen.written_answer, screen.say, outcome)
    yield _captioned_slide(title, start, Explanation([], text), has_table)._replace(asks=asks)
    first_step = (start.step or 0) + 1
    last_step = end.step or 0
    if end.document == start.document and first_step <= last_step:
        if Facts(end.document).end.iteration_end(0) is not None:
            last_step = min(last_step, first_step + _MOST_STEPS_OF_ITERATIONS - 1)
        yield Slide(title, end.document, first_step, last_step)
    if screen.has_task:
        answer = [question, f"Answer: {screen.answer}"] if screen.ask else []
        yield _captioned_slide(title, end, Explanation(answer, outcome), has_table)


def _captioned_slide(
    title: str, scene: Scene, caption: Explanation, has_table: bool = False
) -> Slide:
    """Return a slide that stays at a scene's step, with a caption."""
    step = scene.step or 0
    return Slide(
        title=title,
        document=scene.document,
        first_step=step,
        last_step=step,
        caption=caption,
        selected=scene.selected,
        has_table=has_table,
    )
