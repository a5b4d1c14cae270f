"""Work kept in the user's state folder, so that a dropped connection loses nothing."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.treefile import treefile_lines
from tutor.session.workspace import Study
from tutor.system.errors import TutorError, reason
from tutor.system.jobs import give_way
from tutor.system.records import RecordFolder

WORK = RecordFolder("work", "saved work", {"title": str, "step": int, "edited": bool, "tree": str})
_DELAY = 0.3  # seconds; a held key is one write, not thirty
_KEEP_NEWEST, _KEEP_DAYS = 50, 30


class Snapshot(NamedTuple):
    document: Document
    step: int
    is_edited: bool


class SavedWork(NamedTuple):
    path: Path
    title: str
    step: int
    is_edited: bool
    time: float
    text: str

    def document(self) -> Document:
        return read_text(self.text, self.path.name)

    def describe(self) -> str:
        when = time.strftime("%d %b %H:%M", time.localtime(self.time))
        return f"{self.title or 'a tree'}{', edited' * self.is_edited}, {when}"


def saved_work(notices: list[str]) -> Iterator[SavedWork]:
    """Earlier work, newest first."""
    for path, data in WORK.newest_first(notices):
        fields = ("title", "step", "edited", "time", "tree")
        yield SavedWork(path, *(data[field] for field in fields))


def resume(notices: list[str]) -> Study | None:
    for work in saved_work(notices):
        try:
            study = Study(work.document(), max(0, work.step - 1))
        except TutorError:
            notices[:] = notices or [str(WORK.damaged(work.path))]
            continue
        study.is_edited = work.is_edited
        notices.append(f"Resumed {work.describe()}.")
        return study
    notices.append("There is nothing to resume.")
    return None


def _tidy_up() -> None:
    """Forget old positions in trees that exist elsewhere. Edited trees are kept for ever."""
    for path in WORK.paths()[_KEEP_NEWEST:]:
        with suppress(OSError, TutorError):
            is_old = time.time() - path.stat().st_mtime > _KEEP_DAYS * 86400
            if is_old and not WORK.read(path)["edited"]:
                path.unlink()


class Autosaver:
    """Saves a Study a moment after each change, away from the thread that answers keys."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._written = self._latest = self._snapshot()
        self._path, self._opening = WORK.new_path(), study.openings
        self._earlier: list[tuple[Path, Snapshot]] = []
        self._text: tuple[Document | None, str] = (None, "")
        self._problem: str | None = None
        self._has_reported = False
        self._changed = threading.Event()
        self._writing = threading.Lock()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not os.access(self._path.parent, os.W_OK):
                raise PermissionError("The folder is read-only")
        except OSError as error:
            self._problem = f"Cannot use {self._path.parent}: {reason(error)}."
        threading.Thread(target=self._keep_saving, daemon=True).start()

    def _snapshot(self) -> Snapshot:
        study = self._study
        step = study.wanted_step if study.recording.is_running else study.index
        return Snapshot(study.document, step, study.is_edited)

    @property
    def is_saved(self) -> bool:
        return self._latest == self._written

    @property
    def has_unsaved_edits(self) -> bool:
        return self._latest.is_edited and self._latest.document is not self._written.document

    def note_change(self) -> None:
        snapshot = self._snapshot()
        if snapshot == self._latest:
            return
        if self._study.openings != self._opening:
            self._opening = self._study.openings
            if self._latest.is_edited:  # another tree was opened: this one keeps its file
                self._earlier.append((self._path, self._latest))
                self._path = WORK.new_path()
        self._latest = snapshot
        self._changed.set()

    def take_notice(self) -> str | None:
        """Why work is not being saved; given once."""
        if self._problem is None or self._has_reported:
            return None
        self._has_reported = True
        return f"Your work is not being saved for --resume. {self._problem} Press w to save a file."

    def flush(self) -> None:
        with self._writing:
            try:
                path, latest = self._path, self._latest
                while self._earlier:
                    self._write(*self._earlier[0])
                    del self._earlier[0]
                if latest != self._written:
                    self._write(path, latest)
                    self._written = latest
            except TutorError as error:
                self._problem = str(error)

    def _write(self, path: Path, snapshot: Snapshot) -> None:
        document = snapshot.document
        if self._text[0] is not document:
            lines = []
            for number, line in enumerate(treefile_lines(document)):
                lines.append(line + "\n")
                if number % 50 == 49:
                    give_way()
            self._text = document, "".join(lines)
        data = {"title": document.title, "step": snapshot.step + 1, "edited": snapshot.is_edited}
        WORK.write(path, {**data, "tree": self._text[1]})

    def _keep_saving(self) -> None:
        self._changed.wait()
        _tidy_up()
        while self._changed.wait():
            time.sleep(_DELAY)
            self._changed.clear()
            self.flush()
