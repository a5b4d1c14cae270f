"""Which screen shows each place, and each activity that can be begun in one."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.explore import ExploreScreen

if TYPE_CHECKING:
    from tutor.codecheck.own_run import ComparedRuns
    from tutor.session.match import Match


def first_screen(place: str) -> BaseScreen:
    """Return a new screen of the kind that a place starts with."""
    match place:
        case "explore":
            return ExploreScreen()
        case "learn":
            from tutor.tui.screens.lesson_list import LessonListScreen

            return LessonListScreen()
        case "practise":
            from tutor.tui.screens.practice_list import PracticeListScreen

            return PracticeListScreen()
        case "play":
            from tutor.tui.screens.game_list import GameListScreen

            return GameListScreen()
        case "library":
            from tutor.tui.screens.library import LibraryScreen

            return LibraryScreen()
    raise ValueError(f"There is no place called {place}.")


def activity_screen(place: str, activity: object) -> BaseScreen:
    """Return a new screen for an activity, which goes over its place's first screen."""
    match place:
        case "explore":
            return _explore_activity_screen(activity)
        case "learn":
            return _learn_activity_screen(activity)
        case "practise":
            return _practice_activity_screen(activity)
        case "play":
            from tutor.tui.screens.game import GameScreen

            return GameScreen(cast("Match", activity))
    raise ValueError(f"Nothing can be begun in {place}.")


def _explore_activity_screen(activity: object) -> BaseScreen:
    """Return the screen for a lecture, or for a learner's run beside the right one."""
    from tutor.session.lecture import Lecture

    if isinstance(activity, Lecture):
        from tutor.tui.screens.lecture import LectureScreen

        return LectureScreen(activity)
    from tutor.tui.views.run_comparison import RunComparison

    return ExploreScreen(comparison=RunComparison(cast("ComparedRuns", activity)))


def _learn_activity_screen(activity: object) -> BaseScreen:
    """Return the screen for a lesson, or for the questions that end one."""
    from tutor.session.lesson import LessonProgress
    from tutor.tui.screens.lesson import LessonScreen

    if isinstance(activity, LessonProgress):
        return LessonScreen(activity)
    return _practice_activity_screen(activity)


def _practice_activity_screen(activity: object) -> BaseScreen:
    """Return the screen for a round, a drill, an exam, a student's sheet or a review."""
    from tutor.learning.practice.drill import Drill
    from tutor.learning.practice.exam import Exam
    from tutor.learning.practice.step_practice import StepPractice

    if isinstance(activity, StepPractice | Drill):
        from tutor.tui.screens.practice_round import RoundScreen

        return RoundScreen(activity)
    if isinstance(activity, Exam):
        from tutor.tui.screens.exam import ExamScreen

        return ExamScreen(activity)
    from tutor.classroom.assignments.answer_book import AnswerBook
    from tutor.classroom.assignments.review import Review
    from tutor.tui.screens.answer import screen_for_open_page
    from tutor.tui.screens.review import ReviewScreen

    if isinstance(activity, AnswerBook):
        return screen_for_open_page(activity)
    assert isinstance(activity, Review)
    return ReviewScreen(activity)
