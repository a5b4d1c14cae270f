"""What is stored of a learner's lessons: which are finished, and where each was left.

One old record may now speak of other lessons, so each version has files of its own, and a new
record never overwrites an old one. Where two speak of one lesson, the newer counts.
"""

from typing import Any, NamedTuple

from tutor.system.records import RecordFolder

_FINISHED = RecordFolder("lessons", "record of a lesson", {"lesson": str}, version=2)
_BOOKMARKS = RecordFolder(
    "lesson-places", "place in a lesson", {"lesson": str, "screen": int}, version=3
)

# In version 1 of a finished lesson's record, one lesson covered all of these.
_SPLIT_LESSONS = {"mcts": ("mcts", "backup", "selection")}

# For each screen that versions 1 and 2 of a bookmark knew, the index that it has now.
_NEW_INDEXES = {
    "trees": (1, 2, 3, 4, 5, 6, 7, 8),
    "minimax": (1, 4, 5, 6, 7, 8, 9),
    "cut": (4, 1, 2, 3, 6, 8, 9, 12),
    "window": (2, 3, 5, 7, 8),
    "ties": (2, 3, 4, 5, 6),
    "horizon": (1, 2, 3, 4, 5, 6),
    "chance": (1, 2, 3, 4, 5),
    "tables": (1, 2, 3, 4, 5, 6),
    "unknown": (1, 2, 3, 4, 5),
    "aspiration": (1, 2, 3, 4, 5),
    "players": (1, 2, 3, 4, 5),
    "bounds": (1, 2, 3, 4, 5),
    "negamax": (1, 2, 3, 4, 5),
    "mcts": (4, 2, 3, 8, 8),
}
# Those of the screens that are now in another lesson, by their old lesson and index.
_NEW_LESSONS = {("mcts", 1): "backup", ("mcts", 2): "backup", ("mcts", 3): "selection"}
# Version 1 did not count the first screen of these, which had no task.
_OPENED_WITHOUT_A_TASK = ("trees", "minimax", "cut", "tables")


class Bookmark(NamedTuple):
    """The screen at which a lesson was left, with the time."""

    screen: int  # an index; 0 once the lesson has been finished
    time: float


def finished_lessons(notices: list[str]) -> dict[str, float]:
    """Return the time at which each bundled lesson was last finished, by the lesson's name."""
    times: dict[str, float] = {}
    for _, record in _FINISHED.newest_first(notices):
        name = record["lesson"]
        lessons = _SPLIT_LESSONS.get(name, (name,)) if record["version"] == 1 else (name,)
        for lesson in lessons:
            times.setdefault(lesson, record["time"])
    return times


def bookmarks(notices: list[str]) -> dict[str, Bookmark]:
    """Return the bookmark of each lesson that has been begun, by the lesson's name or path."""
    by_lesson: dict[str, Bookmark] = {}
    for _, record in _BOOKMARKS.newest_first(notices):
        lesson, screen = _place(record)
        by_lesson.setdefault(lesson, Bookmark(screen, record["time"]))
    return by_lesson


def save_bookmark(lesson: str, screen: int) -> None:
    """Store the index of the screen that a lesson is at. Raise TutorError if that fails."""
    path = _BOOKMARKS.path_for(f"{_BOOKMARKS.version} {lesson}")
    _BOOKMARKS.write(path, {"lesson": lesson, "screen": screen})


def save_as_finished(lesson: str) -> None:
    """Store that a bundled lesson has been finished. Raise TutorError if that fails."""
    _FINISHED.write(_FINISHED.folder / f"{lesson}-{_FINISHED.version}.json", {"lesson": lesson})


def _place(bookmark: dict[str, Any]) -> tuple[str, int]:
    """Return the lesson and the index of the screen that a stored bookmark now points to."""
    name: str = bookmark["lesson"]
    index: int = bookmark["screen"]
    if bookmark["version"] >= 3 or index <= 0 or name not in _NEW_INDEXES:
        return name, index
    if bookmark["version"] == 1 and name in _OPENED_WITHOUT_A_TASK:
        index += 1
    if index >= len(_NEW_INDEXES[name]):
        return name, 0
    return _NEW_LESSONS.get((name, index), name), _NEW_INDEXES[name][index]
