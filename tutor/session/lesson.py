"""A lesson that is being taken: which screen is up, and whether its task is done."""

import os
from contextlib import suppress

from tutor.core.options import NONE
from tutor.core.presenter import Explanation
from tutor.core.settings import Settings
from tutor.core.tree import NO_NODE, Tree
from tutor.core.unknowns import unknown_values
from tutor.explain.hiding import ScreenPart
from tutor.learning.course.syllabus import Syllabus
from tutor.learning.course.units import course_lessons
from tutor.learning.lessons.facts import Facts
from tutor.learning.lessons.loader import (
    Lesson,
    Scene,
    ScreenSpec,
    bundled_lessons,
    conditions_hold,
)
from tutor.learning.lessons.question import counter_example_to, is_right
from tutor.learning.lessons.records import (
    bookmarks,
    finished_lessons,
    save_as_finished,
    save_bookmark,
)
from tutor.learning.questions.catalogue import GENERATORS, generator
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE


def next_lesson() -> str:
    """Return the name of the first unfinished lesson, or `1` if all are finished."""
    finished = finished_lessons([])
    return next((name for name in course_lessons() if name not in finished), "1")


def _open_scene(scene: Scene, hidden: frozenset[ScreenPart]) -> Workspace:
    """Return a workspace with the scene's document, step and selected node."""
    workspace = Workspace(scene.document, scene.step or 0, hidden=hidden)
    workspace.cursor.recording.wait(PATIENCE)
    workspace.cursor.selected = scene.selected
    return workspace


def _have_same_shape(tree: Tree, other: Tree) -> bool:
    """Return whether two trees have the same nodes, with the same players at them."""
    if tree.is_lazy or other.is_lazy:
        return tree is other
    return tree.parents == other.parents and tree.kinds == other.kinds


def _have_same_values(tree: Tree, other: Tree) -> bool:
    """Return whether two trees of the same shape hold the same value at every node."""
    return tree is other or all(
        tree.value(node) == other.value(node)
        and tree.utilities.get(node) == other.utilities.get(node)
        for node in range(len(tree))
    )


def _has_conventions(settings: Settings) -> bool:
    """Return whether courses differ on the rules of a search."""
    return settings.algorithm in GENERATORS and generator(settings.algorithm).has_conventions()


def _convention_notices(lesson: Lesson) -> list[str]:
    """Return a warning, if a lesson's first search that can cut is not under the course's rules."""
    chosen = Syllabus.load([]).convention
    all_settings = (screen.start.document.settings for screen in lesson.screens)
    shown = next(filter(_has_conventions, all_settings), None)
    if shown is None or chosen in (shown.convention, Syllabus().convention):
        return []
    return [f"This lesson begins under {shown.convention}. Your course's rules are {chosen}."]


class LessonProgress:
    """A learner's way through one lesson. After the last screen comes the closing question."""

    def __init__(self, lesson: Lesson, from_start: bool = False) -> None:
        """Open the lesson at the screen where it was left, or with `from_start` at the first."""
        self.lesson = lesson
        self.problem = ""  # why the learner's place is not being saved
        self.notices: list[str] = []
        self._key = (
            lesson.name if lesson.name in bundled_lessons() else os.path.abspath(lesson.name)
        )
        bookmark = None if from_start else bookmarks(self.notices).get(self._key)
        index = bookmark.screen if bookmark else 0
        self._open_screen(index if 0 < index < len(lesson.screens) else 0)
        if self.number:
            self.notices.append(f"You left this lesson at screen {self.number + 1}.")
        self.notices += _convention_notices(lesson)

    def _open_screen(self, index: int) -> None:
        """Put up a screen with its task undone. The closing question keeps the last tree."""
        self.number = index
        self.result: Explanation | None = None  # what is said once the task is done
        if not self.is_over:
            self.workspace = _open_scene(self.screen.start, self.screen.hidden)
            self.opening_step = self.workspace.cursor.index

    def go(self, index: int) -> None:
        """Put up the screen with this index, and save the learner's place."""
        self._open_screen(max(0, min(index, len(self.lesson.screens))))
        self.problem = ""
        try:
            save_bookmark(self._key, 0 if self.is_over else self.number)
            if self.is_over and self.lesson.name in bundled_lessons():
                save_as_finished(self._key)
        except TutorError as error:
            self.problem = f"Your place in the lesson is not being saved. {error}"

    @property
    def is_over(self) -> bool:
        """Whether the learner has passed the last screen, and is at the closing question."""
        return self.number == len(self.lesson.screens)

    @property
    def screen(self) -> ScreenSpec:
        """The screen that is up; or the last one, once the lesson is over."""
        return self.lesson.screens[min(self.number, len(self.lesson.screens) - 1)]

    @property
    def is_asking(self) -> bool:
        """Whether the screen is waiting for a typed answer."""
        return bool(self.screen.ask) and not self.result and not self.is_over

    @property
    def has_task(self) -> bool:
        """Whether there is still something for the learner to do, or to be shown."""
        if self.result:
            return False
        return bool(self.lesson.answer) if self.is_over else self.screen.has_task

    @property
    def explanation(self) -> Explanation:
        """What the lesson says now: the screen's text, its result, or the closing question."""
        if self.result:
            return self.result
        if self.is_over:
            return Explanation(["To think about"], self.lesson.think)
        return Explanation([], self.screen.text_with_keys)

    @property
    def has_strayed(self) -> bool:
        """Whether the learner has changed the tree or the settings from those of the task."""
        if self.is_over or not self.has_task:
            return False
        scenes = filter(None, [self.screen.start, self.screen.goal])
        return not any(map(self._has_shape_and_settings_of, scenes))

    def _has_shape_and_settings_of(self, scene: Scene) -> bool:
        """Return whether the learner's tree has the scene's shape, players and settings.

        The values of unknowns are ignored, since one may be on its way to where it is wanted.
        """
        settings = self.workspace.settings.with_changes(let=NONE)
        wanted = scene.document.settings.with_changes(let=NONE)
        return _have_same_shape(self.workspace.tree, scene.document.tree) and settings == wanted

    def _complete_task(self, headline: str) -> None:
        """Set `result` to the headline and the screen's `then` text, with its facts filled in."""
        document = self.workspace.document if self.screen.goal else self.screen.start.document
        self.result = Explanation([headline], Facts(document).fill(self.screen.then))

    def answer(self, text: str) -> None:
        """Take an answer to the screen's question. Raise TutorError, with a hint, if wrong."""
        if not is_right(self.screen, text):
            advice = counter_example_to(self.screen, text) or self.screen.hint or "Try again."
            raise TutorError(f"Not quite. {advice}")
        self._complete_task(f"Right: {self.screen.answer}.")

    def show_solution(self) -> None:
        """Do the screen's task for the learner, or give the answer to its question."""
        if self.is_over:
            self.result = Explanation(["An answer"], self.lesson.answer)
        elif self.screen.goal:
            self.workspace = _open_scene(self.screen.goal, self.screen.hidden)
            self._complete_task("Like this.")
        else:
            self._complete_task(f"The answer is {self.screen.answer}.")

    def check(self) -> bool:
        """Complete the task if the learner has just reached its goal, and return whether so."""
        goal = self.screen.goal
        if not goal or self.result or self.is_over or not self._has_reached(goal):
            return False
        with suppress(TutorError):  # the learner's tree may lack a fact that `then` quotes
            self._complete_task("Done.")
        cursor = self.workspace.cursor
        if goal.step is not None and cursor.index > goal.step:  # `then` speaks of that very step
            cursor.go(goal.step)
        return self.result is not None

    def _has_reached(self, goal: Scene) -> bool:
        """Return whether the learner's workspace meets the goal.

        What the lesson says next is true of the goal's tree and settings, so those must match.
        """
        workspace = self.workspace
        cursor = workspace.cursor
        if cursor.problem or not self._has_shape_and_settings_of(goal):
            return False
        if unknown_values(workspace.settings) != unknown_values(goal.document.settings):
            return False
        if goal.selected not in (NO_NODE, cursor.selected):
            return False
        cursor.recording.wait(PATIENCE)  # a lesson's tree is small
        if cursor.index < min(goal.step or 0, len(cursor.trace) - 1):
            return False
        if self.screen.until:
            with suppress(TutorError):
                return conditions_hold(self.screen.until, Facts(workspace.document))
        return _have_same_values(workspace.tree, goal.document.tree)
