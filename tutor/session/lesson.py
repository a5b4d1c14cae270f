"""A lesson being taken: which screen is up, and whether its task is done."""

from contextlib import suppress

from tutor.explain.phrases import Explanation
from tutor.lessons.facts import Facts
from tutor.lessons.loader import Lesson, Scene, Screen, bundled, holds
from tutor.model.tree import NO_NODE
from tutor.model.values import looks_numeric
from tutor.practice.answers import plain_text, read_node, read_value
from tutor.session.workspace import Study
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder

FINISHED = RecordFolder("lessons", "record of a lesson", {"lesson": str})


def finished_lessons() -> set[str]:
    return {data["lesson"] for _, data in FINISHED.newest_first([])}


def _study(scene: Scene) -> Study:
    study = Study(scene.document, scene.step or 0)
    study.selected = scene.selected
    return study


class Course:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.go(0)

    def go(self, number: int) -> None:
        """Put up a screen. The one after the last holds the closing question."""
        self.number = max(0, min(number, len(self.lesson.screens)))
        self.result: Explanation | None = None
        if not self.is_over:
            self.study = _study(self.screen.start)
        elif self.lesson.name in bundled():
            with suppress(TutorError):  # a tick is not worth an interruption
                path = FINISHED.folder / f"{self.lesson.name}.json"
                FINISHED.write(path, {"lesson": self.lesson.name})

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
    def words(self) -> Explanation:
        if self.is_over:
            return Explanation(["To think about"], self.lesson.think)
        stray = "\nThe task needs the tree and settings as they were: u undoes." * self._has_strayed
        return self.result or Explanation([], self.screen.say + stray)

    @property
    def _has_strayed(self) -> bool:
        scenes = filter(None, [self.screen.start, self.screen.goal])
        return not any(map(self._is_set_up_like, scenes))

    def _is_set_up_like(self, scene: Scene) -> bool:
        ours, theirs = self.study.tree, scene.document.tree
        is_same_shape = (ours.parents, ours.kinds) == (theirs.parents, theirs.kinds)
        return is_same_shape and self.study.settings == scene.document.settings

    def _finish(self, headline: str) -> None:
        document = self.study.document if self.screen.goal else self.screen.start.document
        self.result = Explanation([headline], Facts(document).fill(self.screen.then))

    def answer(self, text: str) -> None:
        """Take the answer to the screen's question, or raise TutorError with a hint."""
        right, tree = self.screen.answer, self.screen.start.document.tree
        if looks_numeric(right):
            is_right = read_value(text) == read_value(right)
        else:
            node = read_node(tree, range(len(tree)), text)
            words = [plain_text(text), "" if node is None else plain_text(tree.name(node))]
            words.append({"y": "yes", "n": "no"}.get(words[0], ""))
            is_right = plain_text(right) in filter(None, words)
        if not is_right:
            raise TutorError(f"Not quite. {self.screen.hint or 'Try again.'}")
        self._finish(f"Right: {right}.")

    def show(self) -> None:
        """Do the task for the learner."""
        if self.screen.goal:
            self.study = _study(self.screen.goal)
        self._finish("Like this." if self.screen.goal else f"The answer is {self.screen.answer}.")

    def check(self) -> bool:
        """Whether the learner has just reached the screen's goal."""
        goal, study = self.screen.goal, self.study
        if not goal or self.result or self.is_over or not self._reached(goal):
            return False
        with suppress(TutorError):  # the learner's tree may lack a fact that `then` quotes
            self._finish("Done.")
        if goal.step is not None and study.index > goal.step:  # `then` speaks of that very step
            study.go(goal.step)
        return self.result is not None

    def _reached(self, goal: Scene) -> bool:
        """What the lesson says next is true of the goal's tree and rules, so they must match."""
        study, ours, theirs = self.study, self.study.tree, goal.document.tree
        if study.problem or not self._is_set_up_like(goal):
            return False
        if goal.selected not in (NO_NODE, study.selected):
            return False
        if study.index < min(goal.step or 0, len(study.trace) - 1):
            return False
        if self.screen.until:
            with suppress(TutorError):
                return holds(self.screen.until, Facts(study.document))
        return all(ours.value(node) == theirs.value(node) for node in range(len(ours)))
