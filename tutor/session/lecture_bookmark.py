"""Keeping a lecture's place, so that it goes on from there if it was cut off.

The place is written as the lecture goes, because a dropped connection may not end the old process
until long after the lecturer has started a new one. Quitting deletes it.
"""

import json
import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.session.lecture import Detour, Lecture, LecturePlace
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.records import RecordFolder

LECTURE_PLACES = RecordFolder(
    "lecture-places",
    "place in a lecture",
    {
        "slide": int,
        "step": int,
        "predicts": bool,
        "is_result_hidden": bool,
        "shows_code": bool,
        "changed_tree": str,  # as in a `.tree` file; empty unless there is a detour
        "changed_step": int,
    },
)
SECONDS_KEPT = 12 * 60 * 60  # after that, it is another day's lecture
_SAVE_DELAY = 0.3  # seconds, so that no key waits for the disk


class LectureBookmark:
    """The stored place of one lecture, which is known by its sources and its slides."""

    def __init__(self, lecture: Lecture, sources: Sequence[str | None]) -> None:
        self.problem = ""  # why the place is not being saved, for as long as that is so
        self._lecture = lecture
        self._path = LECTURE_PLACES.path_for(_identity(lecture, sources))
        self._latest_place = lecture.place
        self._is_written = True
        self._lock = threading.Lock()

    def resume(self) -> bool:
        """Go to the stored place, if there is a recent one, and return whether there was."""
        if not os.path.exists(self._path):
            return False
        try:
            record = LECTURE_PLACES.read(self._path)
            if time.time() - record["time"] > SECONDS_KEPT:
                return False
            place = self._place_in(record)
        except TutorError as error:
            self._lecture.notes.append(str(error))
            return False
        self._lecture.go_to(place._replace(predicts=place.predicts or self._lecture.predicts))
        self._latest_place = self._lecture.place
        return True

    def _place_in(self, record: dict[str, Any]) -> LecturePlace:
        """Return a record's place. Raise TutorError if this lecture has no such place."""
        is_in_lecture = record["slide"] in range(len(self._lecture.slides))
        if not is_in_lecture or min(record["step"], record["changed_step"]) < 0:
            raise LECTURE_PLACES.damaged(self._path)
        detour = None
        if record["changed_tree"]:
            document = read_text(record["changed_tree"], self._path.name)
            detour = Detour(document, record["changed_step"])
        return LecturePlace(
            slide=record["slide"],
            step=record["step"],
            predicts=record["predicts"],
            is_result_hidden=record["is_result_hidden"],
            shows_code=record["shows_code"],
            detour=detour,
        )

    def schedule_save(self) -> None:
        """Have the lecture's place written in a moment, if it has changed."""
        place = self._lecture.place
        if place == self._latest_place:
            return
        self._latest_place = place
        if self._is_written:
            self._is_written = False
            timer = threading.Timer(_SAVE_DELAY, self.flush)
            timer.daemon = True
            timer.start()

    def flush(self) -> None:
        """Write the place now, if it is unwritten. A failure shows in `problem`."""
        with self._lock:
            if self._is_written:
                return
            self._is_written = True
            try:
                LECTURE_PLACES.write(self._path, _record_of(self._latest_place))
                self.problem = ""
            except TutorError as error:
                self.problem = f"Your place in the lecture is not being saved. {error}"

    def forget(self) -> None:
        """Delete the stored place, because the lecture is over."""
        with self._lock, suppress(OSError):
            self._is_written = True
            self._path.unlink()


def _identity(lecture: Lecture, sources: Sequence[str | None]) -> str:
    """Return a text that is the same whenever the same lecture is given, and only then."""
    places = [
        os.path.realpath(user_path(source))
        if source and os.path.exists(user_path(source))
        else source
        for source in sources
    ]
    slides = [
        (slide.title, slide.document.settings.describe(), slide.first_step, slide.last_step)
        for slide in lecture.slides
    ]
    games = [write_text(slide.document) for slide in lecture.slides if slide.document.tree.is_lazy]
    return json.dumps([places, slides, games])


def _record_of(place: LecturePlace) -> dict[str, Any]:
    return {
        "slide": place.slide,
        "step": place.step,
        "predicts": place.predicts,
        "is_result_hidden": place.is_result_hidden,
        "shows_code": place.shows_code,
        "changed_tree": write_text(place.detour.document) if place.detour else "",
        "changed_step": place.detour.step if place.detour else 0,
    }
