"""A lesson being taken: which screen is up, and whether its task is done."""

import os
from contextlib import suppress
from typing import Any

from tutor.core.options import NONE
from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE
from tutor.core.unknowns import unknown_values
from tutor.learning.lessons.facts import Facts
from tutor.learning.lessons.loader import Lesson, Scene, Screen, bundled, holds, read_lesson
from tutor.learning.lessons.question import is_right
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE
from tutor.system.records import RecordFolder

FINISHED = RecordFolder("lessons", "record of a lesson", {"lesson": str})
_PLACES = RecordFolder("lesson-places", "place in a lesson", {"lesson": str, "screen": int}, 2)


def finished_lessons(notices: list[str] | None = None) -> set[str]:
    return {data["lesson"] for _, data in FINISHED.newest_first([] if notices is None else notices)}


def places_reached(notices: list[str]) -> dict[str, int]:
    """The screen, from 0, at which each unfinished lesson was left."""
    return {data["lesson"]: _screen_in(data) for _, data in _PLACES.newest_first(notices)}


def _screen_in(place: dict[str, Any]) -> int:
    """Version 1 counted only the screens with a task, since there were no others."""
    name, number = place["lesson"], int(place["screen"])
    if place["version"] > 1 or not number or name not in bundled():
        return number
    screens = read_lesson(bundled()[name], name).screens
    tasks = [at for at, screen in enumerate(screens) if screen.has_task]
    return tasks[number] if 0 < number < len(tasks) else 0


def next_lesson() -> str:
    done = finished_lessons()
    return next((name for name in bundled() if name not in done), "1")


def _workspace(scene: Scene) -> Workspace:
    workspace = Workspace(scene.document, scene.step or 0)
    workspace.cursor.recording.wait(PATIENCE)
    workspace.cursor.selected = scene.selected
    return workspace


class LessonProgress:
    def __init__(self, lesson: Lesson, from_start: bool = False) -> None:
        self.lesson, self.problem = lesson, ""
        self.notices: list[str] = []
        self._key = lesson.name if lesson.name in bundled() else os.path.abspath(lesson.name)
        reached = 0 if from_start else places_reached(self.notices).get(self._key, 0)
        self._put_up(reached if 0 < reached < len(lesson.screens) else 0)
        if self.number:
            self.notices.append(f"You left this lesson at screen {self.number + 1}.")

    def _put_up(self, number: int) -> None:
        self.number = number
        self.result: Explanation | None = None
        if not self.is_over:
            self.workspace = _workspace(self.screen.start)
            self.opening_step = self.workspace.cursor.index

    def go(self, number: int) -> None:
        """Put up a screen. The one after the last holds the closing question."""
        self._put_up(max(0, min(number, len(self.lesson.screens))))
        place, self.problem = _PLACES.path_for(self._key), ""
        try:
            _PLACES.write(
                place, {"lesson": self._key, "screen": 0 if self.is_over else self.number}
            )
            if self.is_over and self.lesson.name in bundled():
                FINISHED.write(FINISHED.folder / f"{self._key}.json", {"lesson": self._key})
        except TutorError as error:
            self.problem = f"Your place in the lesson is not being saved. {error}"

    @property
    def is_over(self) -> bool:
        return self.number == len(self.lesson.screens)

    @property
    def screen(self) -> Screen:
        return self.lesson.screens[min(self.number, len(self.lesson.screens) - 1)]

    @property
    def is_asking(self) -> bool:
        return bool(self.screen.ask) and not (self.result or self.is_over)

    @property
    def has_task(self) -> bool:
        """Whether there is something to do, or to be shown."""
        return not self.result and bool(
            self.lesson.answer if self.is_over else self.screen.has_task
        )

    @property
    def words(self) -> Explanation:
        if self.is_over:
            return self.result or Explanation(["To think about"], self.lesson.think)
        return self.result or Explanation([], self.screen.told)

    @property
    def has_strayed(self) -> bool:
        """Whether the tree or the settings are no longer those that the task needs."""
        if self.is_over or not self.has_task:
            return False
        scenes = filter(None, [self.screen.start, self.screen.goal])
        return not any(map(self._is_set_up_like, scenes))

    def _is_set_up_like(self, scene: Scene) -> bool:
        """An unknown may be on its way to where it is wanted."""
        ours, theirs = self.workspace.tree, scene.document.tree
        is_same_shape = ours is theirs
        if not (ours.is_lazy or theirs.is_lazy):
            is_same_shape = (ours.parents, ours.kinds) == (theirs.parents, theirs.kinds)
        rules, wanted = (
            each.with_changes(let=NONE)
            for each in (self.workspace.settings, scene.document.settings)
        )
        return is_same_shape and rules == wanted

    def _finish(self, headline: str) -> None:
        document = self.workspace.document if self.screen.goal else self.screen.start.document
        self.result = Explanation([headline], Facts(document).fill(self.screen.then))

    def answer(self, text: str) -> None:
        """Take the answer to the screen's question, or raise TutorError with a hint."""
        if not is_right(self.screen, text):
            raise TutorError(f"Not quite. {self.screen.hint or 'Try again.'}")
        self._finish(f"Right: {self.screen.answer}.")

    def show(self) -> None:
        """Do the task for the learner."""
        if self.is_over:
            self.result = Explanation(["An answer"], self.lesson.answer)
            return
        if self.screen.goal:
            self.workspace = _workspace(self.screen.goal)
        self._finish("Like this." if self.screen.goal else f"The answer is {self.screen.answer}.")

    def check(self) -> bool:
        """Whether the learner has just reached the screen's goal."""
        goal, cursor = self.screen.goal, self.workspace.cursor
        if not goal or self.result or self.is_over or not self._reached(goal):
            return False
        with suppress(TutorError):  # the learner's tree may lack a fact that `then` quotes
            self._finish("Done.")
        if goal.step is not None and cursor.index > goal.step:  # `then` speaks of that very step
            cursor.go(goal.step)
        return self.result is not None

    def _reached(self, goal: Scene) -> bool:
        """What the lesson says next is true of the goal's tree and rules, so they must match."""
        cursor, ours, theirs = self.workspace.cursor, self.workspace.tree, goal.document.tree
        if cursor.problem or not self._is_set_up_like(goal):
            return False
        if unknown_values(self.workspace.settings) != unknown_values(goal.document.settings):
            return False
        if goal.selected not in (NO_NODE, cursor.selected):
            return False
        cursor.recording.wait(PATIENCE)  # a lesson's tree is small
        if cursor.index < min(goal.step or 0, len(cursor.trace) - 1):
            return False
        if self.screen.until:
            with suppress(TutorError):
                return holds(self.screen.until, Facts(self.workspace.document))
        return ours is theirs or all(
            (ours.value(node), ours.utilities.get(node))
            == (theirs.value(node), theirs.utilities.get(node))
            for node in range(len(ours))
        )
