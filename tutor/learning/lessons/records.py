"""What is stored of a learner's lessons: which are finished, and where each was left."""

from typing import Any, NamedTuple

from tutor.learning.lessons.loader import bundled_lessons, read_lesson
from tutor.system.records import RecordFolder

_FINISHED = RecordFolder("lessons", "record of a lesson", {"lesson": str})
_BOOKMARKS = RecordFolder(
    "lesson-places", "place in a lesson", {"lesson": str, "screen": int}, version=2
)


class Bookmark(NamedTuple):
    """Where a lesson was left, and when."""

    screen: int  # an index; 0 once the lesson has been finished
    time: float


def finished_lessons(notices: list[str]) -> dict[str, float]:
    """Return the time at which each bundled lesson was last finished, by the lesson's name."""
    return {data["lesson"]: data["time"] for _, data in _FINISHED.newest_first(notices)}


def bookmarks(notices: list[str]) -> dict[str, Bookmark]:
    """Return the bookmark of each lesson that has been begun, by the lesson's name or path."""
    return {
        data["lesson"]: Bookmark(_screen_index(data), data["time"])
        for _, data in _BOOKMARKS.newest_first(notices)
    }


def save_bookmark(lesson: str, screen: int) -> None:
    """Store the index of the screen that a lesson is at. Raise TutorError if that fails."""
    _BOOKMARKS.write(_BOOKMARKS.path_for(lesson), {"lesson": lesson, "screen": screen})


def save_as_finished(lesson: str) -> None:
    """Store that a bundled lesson has been finished. Raise TutorError if that fails."""
    _FINISHED.write(_FINISHED.folder / f"{lesson}.json", {"lesson": lesson})


def _screen_index(bookmark: dict[str, Any]) -> int:
    """Return the index of the screen that a stored bookmark points to.

    Version 1 of the record counts only a bundled lesson's screens that have a task.
    """
    name = bookmark["lesson"]
    index = int(bookmark["screen"])
    if bookmark["version"] > 1 or index == 0 or name not in bundled_lessons():
        return index
    screens = read_lesson(bundled_lessons()[name], name).screens
    task_indexes = [position for position, screen in enumerate(screens) if screen.has_task]
    return task_indexes[index] if 0 < index < len(task_indexes) else 0
