"""A lecture: trees and lessons as one line of steps, to go along with two keys."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.core.run import solve
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE
from tutor.formats.document import Document
from tutor.formats.options import open_source
from tutor.formats.sources import example_names
from tutor.learning.lessons.facts import Facts
from tutor.learning.lessons.loader import Lesson, Scene, bundled, find_lesson
from tutor.render.terminal.highlights import Highlights
from tutor.session.cursor import LAST_STEP
from tutor.session.workspace import Workspace
from tutor.system.consent import Unconfirmed
from tutor.system.errors import TutorError, reason
from tutor.system.files import user_path
from tutor.system.text import printable

_STEPS_OF_A_RUN = 11
MOST_FILES = 200


class Slide(NamedTuple):
    title: str
    document: Document
    first: int = 0
    last: int = LAST_STEP
    words: Explanation | None = None  # in place of each step's own
    selected: int = NO_NODE


def _lesson_slides(lesson: Lesson) -> Iterator[Slide]:
    """Each task is done by the next click, and a search is walked through step by step."""

    def still(scene: Scene, working: list[str], why: str) -> Slide:
        step, words = scene.step or 0, Explanation(working, why)
        return Slide(lesson.title, scene.document, step, step, words, scene.selected)

    for screen in lesson.screens:
        start, end = screen.start, screen.goal or screen.start
        question = screen.ask.removesuffix("(y or n)").strip()
        yield still(start, [], "\n\n".join(filter(None, [screen.say, question])))
        if end.document == start.document and (start.step or 0) < (end.step or 0):
            first, last = (start.step or 0) + 1, end.step or 0
            if end.document.settings.implementation.grows_a_tree:  # its iterations are all alike
                last = min(last, first + _STEPS_OF_A_RUN)
            yield Slide(lesson.title, end.document, first, last)
        if screen.has_task:
            answer = [question, f"Answer: {screen.answer}"] * bool(screen.ask)
            yield still(end, answer, Facts(end.document).fill(screen.then))
    yield still(end, ["To think about"], lesson.think)
    if lesson.answer:
        yield still(end, ["An answer"], lesson.answer)


def _slides_of(source: str | None, options: dict[str, Any], notes: list[str]) -> list[Slide]:
    if source is not None:
        names = {*bundled(), *map(str, range(1, len(bundled()) + 1))} - {*example_names()}
        if source.lower().endswith(".toml") or (source in names and not os.path.isfile(source)):
            return [*_lesson_slides(find_lesson(source))]
        if source in bundled() and not os.path.isfile(source):
            number = list(bundled()).index(source) + 1
            notes.append(f"This is the example {source}. For the lesson, use: present {number}")
    document = open_source(source, options)
    tree, settings, *_ = document
    settings.implementation_for(tree).validate(tree, settings)
    if not tree.is_lazy and tree.stored().has_blank_leaves:
        solve(tree, settings)  # only the search can tell whether it reads one
    notes += document.note_lines()
    is_file = source is not None and os.path.isfile(user_path(source))
    return [
        Slide(document.title or (user_path(source).stem if source and is_file else ""), document)
    ]


def _in_natural_order(name: str) -> list[tuple[int, str]]:
    """So that 2 comes before 10."""
    parts = re.findall(r"[0-9]+|[^0-9]+", name.lower())
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if part[0] in "0123456789" else (999, part)
        for part in parts
    ]


def _folder_slides(folder: str, options: dict[str, Any], notes: list[str]) -> list[Slide]:
    try:
        names = [each.name for each in os.scandir(user_path(folder)) if each.is_file()]
    except OSError as error:
        raise TutorError(f"{printable(folder)}: {reason(error)}.") from None
    names = sorted(
        (name for name in names if name[0] != "." and name[-1] != "~"), key=_in_natural_order
    )
    if len(names) > MOST_FILES:
        raise TutorError(
            f"{printable(folder)} holds {len(names):,} files. The limit is {MOST_FILES}."
        )
    slides = []
    for name in names:
        try:
            slides += _slides_of(os.path.join(folder, name), options, notes)
        except Unconfirmed:
            raise
        except TutorError as error:
            notes.append(f"Left out {printable(name)}: {str(error).splitlines()[0]}")
    if not slides:
        raise TutorError(
            "\n".join([f"{printable(folder)} holds no tree and no lesson.", *notes[:3]])
        )
    return slides


def read_lecture(sources: Sequence[str | None], options: dict[str, Any]) -> "Lecture":
    """Everything is read now, so that nothing fails in front of a class."""
    slides: list[Slide] = []
    notes: list[str] = []
    for source in sources:
        if source is not None and os.path.isdir(user_path(source)):
            slides += _folder_slides(source, options, notes)
        else:
            slides += _slides_of(source, options, notes)
    return Lecture(slides, notes)


class Lecture:
    def __init__(self, slides: list[Slide], notes: list[str]) -> None:
        self.slides, self.notes = slides, notes
        self.predicts = False
        self._hidden: int | None = None  # the step whose result has not been shown yet
        self.workspace = Workspace(slides[0].document, slides[0].first)
        self.turn_to(0)

    @property
    def slide(self) -> Slide:
        return self.slides[self.number]

    def turn_to(self, number: int, is_from_the_end: bool = False) -> None:
        if not 0 <= number < len(self.slides):
            raise TutorError(
                "That was the first step." if number < 0 else "That was the last step."
            )
        self.number, self._hidden = number, None
        step = self.slide.last if is_from_the_end else self.slide.first
        if self.slide.document is not self.workspace.document:
            self.workspace.cursor.recording.cancel()
            self.workspace = Workspace(self.slide.document, step)
        cursor = self.workspace.cursor
        cursor.wanted_step, cursor.selected = step, self.slide.selected

    @property
    def question(self) -> Explanation | None:
        """What the class is being asked, if this step's result is hidden."""
        cursor = self.workspace.cursor
        if self._hidden != cursor.index:
            return None
        # Unless it fails hard, a node returns the v that the class has just seen.
        is_known = cursor.frame.event is Event.RETURN and self.workspace.settings.fail != "hard"
        return None if is_known else cursor.frame.presenter.question()

    def shown(self) -> tuple[Frame, Highlights]:
        """A hidden step has the picture of the step before."""
        cursor = self.workspace.cursor
        frame, marks = cursor.frame, Highlights(cursor.selected, cursor.opened, is_poster=True)
        if not self.question:
            return frame, marks
        masked = {frame.current: "?"} if frame.event in (Event.FOLD, Event.RETURN) else {}
        asked = frame.stack[-2] if frame.event is Event.SELECT else frame.current
        return Frame.at(frame.trace, frame.index - 1), marks._replace(asked=asked, masked=masked)

    def words(self) -> Explanation:
        cursor = self.workspace.cursor
        return self.question or self.slide.words or cursor.explanation(cursor.frame)

    def forward(self) -> None:
        cursor = self.workspace.cursor
        if self.question:
            self._hidden = None
            return
        is_all_shown = not cursor.recording.is_running and cursor.index == len(cursor.trace) - 1
        if is_all_shown or cursor.index >= self.slide.last:
            self.turn_to(self.number + 1)
        else:
            cursor.step(1)
        if self.predicts and not self.slide.words:
            self._hidden = self.workspace.cursor.index

    def back(self) -> None:
        cursor, self._hidden = self.workspace.cursor, None
        if self.slide.words or cursor.index <= self.slide.first:
            self.turn_to(self.number - 1, is_from_the_end=True)
        else:
            cursor.step(-1)

    def switch_predicting(self) -> str:
        self.predicts, self._hidden = not self.predicts, None
        if self.predicts:
            return "Each result is now hidden at first, for the class to predict."
        return "Results are no longer hidden."
