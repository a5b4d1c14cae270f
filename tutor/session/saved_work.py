"""What is kept between runs: every open tree, and a few preferences.

A tree is saved a moment after each change, so that a dropped connection loses nothing. Matches,
lessons and boards keep their own records, in their own modules.
"""

import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.treefile_writer import treefile_lines
from tutor.session.workspace import WorkItem, Workspace
from tutor.system.consent import ConsentNeeded
from tutor.system.errors import TutorError, reason
from tutor.system.jobs import Job
from tutor.system.records import RecordFolder

SAVED_TREES = RecordFolder(
    "work", "saved work", {"title": str, "step": int, "edited": bool, "tree": str}
)
_PREFERENCES = RecordFolder("preferences", "preference", {"choice": str})

_SAVE_DELAY = 0.3  # seconds, so that a held key causes one write and not thirty
_NEWEST_ALWAYS_KEPT = 50
_SECONDS_KEPT = 30 * 24 * 60 * 60


# Preferences: the theme, and a tree that is half typed


def read_preference(name: str) -> str | None:
    """Return the text that is stored under this name, or None if there is none."""
    with suppress(TutorError):
        return str(_PREFERENCES.read(_PREFERENCES.folder / f"{name}.json")["choice"])
    return None


def write_preference(name: str, choice: str) -> None:
    """Store a text under this name for later runs. Raise TutorError if it cannot be written."""
    _PREFERENCES.write(_PREFERENCES.folder / f"{name}.json", {"choice": choice})


# Reading saved trees


class SavedTree(NamedTuple):
    """A tree that was autosaved, in this run or an earlier one."""

    path: Path
    title: str
    step_number: int  # from 1
    is_edited: bool
    saved_at: float  # seconds since the epoch
    text: str  # as in a `.tree` file

    @property
    def step_index(self) -> int:
        return max(0, self.step_number - 1)

    @property
    def uses_python_file(self) -> bool:
        """Whether its game or its evaluation function is in a file of the user's."""
        return bool(re.search(r"(?m)^(?:game|evaluate): .*\.py", self.text))

    def load(self) -> Document:
        """Parse the saved text, and return its document. Raise TutorError if that fails."""
        return read_text(self.text, self.path.name)

    def time_text(self, with_seconds: bool = False) -> str:
        """Return when it was saved, such as `03 Feb 14:05`."""
        pattern = "%d %b %H:%M:%S" if with_seconds else "%d %b %H:%M"
        return time.strftime(pattern, time.localtime(self.saved_at))

    def describe(self) -> str:
        """Return a phrase that identifies it, such as `A tie, edited, 03 Feb 14:05`."""
        title = self.title or "an untitled tree"
        return f"{title}{', edited' if self.is_edited else ''}, {self.time_text()}"


def saved_trees(notices: list[str]) -> Iterator[SavedTree]:
    """Yield every autosaved tree, newest first. A damaged file adds a message to `notices`."""
    for path, data in SAVED_TREES.newest_first(notices):
        yield SavedTree(
            path=path,
            title=data["title"],
            step_number=data["step"],
            is_edited=data["edited"],
            saved_at=data["time"],
            text=data["tree"],
        )


def resume(notices: list[str]) -> Workspace | None:
    """Return a workspace on the newest saved tree that can be read, or None if there is none.

    Add what the user should be told to `notices`. Raise Unconfirmed if the tree needs a Python
    file that the user has not yet agreed to run.
    """
    for saved in saved_trees(notices):
        try:
            workspace = Workspace(saved.load(), saved.step_index, saved.is_edited)
        except ConsentNeeded:
            raise
        except TutorError as error:
            if not notices:
                # The user's Python file may have changed, and then the record is not at fault.
                problem = error if saved.uses_python_file else SAVED_TREES.damaged(saved.path)
                notices.append(str(problem))
            continue
        notices.append(f"Resumed {saved.describe()}.")
        return workspace
    notices.append("There is nothing to resume.")
    return None


def _delete_old_unedited_trees() -> None:
    """Delete old records of trees that exist elsewhere. Edited trees are kept for ever."""
    for path in SAVED_TREES.paths()[_NEWEST_ALWAYS_KEPT:]:
        with suppress(OSError, TutorError):
            is_old = time.time() - path.stat().st_mtime > _SECONDS_KEPT
            if is_old and not SAVED_TREES.read(path)["edited"]:
                path.unlink()


# Saving trees


class _Snapshot(NamedTuple):
    """All that is saved of a workspace."""

    work: WorkItem
    document: Document
    step: int
    is_edited: bool


def _take_snapshot(workspace: Workspace) -> _Snapshot:
    cursor = workspace.cursor
    return _Snapshot(
        work=workspace.work,
        document=workspace.document,
        step=cursor.wanted_step if cursor.recording.is_running else cursor.index,
        is_edited=workspace.work.is_edited,
    )


class Autosaver:
    """Writes changed workspaces to the state folder, from a background thread."""

    def __init__(self) -> None:
        self.problem = ""  # why work is not being saved, for as long as that is so
        # It is called, perhaps from another thread, whenever `problem` changes.
        self.on_news: Callable[[], None] = lambda: None
        self._latest: WeakKeyDictionary[Workspace, _Snapshot] = WeakKeyDictionary()
        self._pending: dict[WorkItem, _Snapshot] = {}  # the newest is last
        self._paths: WeakKeyDictionary[WorkItem, Path] = WeakKeyDictionary()
        self._cached_document: Document | None = None
        self._cached_text = ""
        self._is_flushing = False
        self._has_changed = threading.Event()
        self._pending_lock = threading.Lock()
        self._write_lock = threading.Lock()
        try:
            SAVED_TREES.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not os.access(SAVED_TREES.folder, os.W_OK):
                raise PermissionError("The folder is read-only")
        except OSError as error:
            self.problem = (
                f"Your work is not being saved. Cannot use {SAVED_TREES.folder}: {reason(error)}."
            )
        self._job = Job(self._save_for_ever).start()

    def mark_as_saved(self, workspace: Workspace) -> None:
        """Leave a workspace unwritten until it changes, because its tree can be opened again."""
        self._latest[workspace] = _take_snapshot(workspace)

    def schedule_save(self, workspace: Workspace) -> None:
        """Have a workspace written in a moment, if it has changed since the last call."""
        snapshot = _take_snapshot(workspace)
        if snapshot == self._latest.get(workspace):
            return
        self._latest[workspace] = snapshot
        with self._pending_lock:
            self._pending.pop(snapshot.work, None)
            self._pending[snapshot.work] = snapshot
        self._has_changed.set()

    def unsaved_documents(self) -> list[Document]:
        """Return the edited documents that have not been written to any file."""
        with self._pending_lock:
            return [snapshot.document for snapshot in self._pending.values() if snapshot.is_edited]

    def flush(self) -> None:
        """Write everything that is pending now, in the calling thread."""
        self._is_flushing = True
        try:
            self._write_pending()
        finally:
            self._is_flushing = False

    def _save_for_ever(self) -> None:
        """Write what is pending a moment after each change. This is the background thread."""
        self._has_changed.wait()
        _delete_old_unedited_trees()
        while self._has_changed.wait():
            time.sleep(_SAVE_DELAY)
            self._has_changed.clear()
            self._write_pending()

    def _write_pending(self) -> None:
        """Try to write every pending snapshot, and set `problem` to the first failure, if any."""
        with self._write_lock:
            with self._pending_lock:
                snapshots = list(self._pending.values())
            problem = ""
            for snapshot in snapshots:
                try:
                    self._write(snapshot)
                except TutorError as error:
                    problem = problem or f"Your work is not being saved. {error}"
            if snapshots and problem != self.problem:
                self.problem = problem
                self.on_news()

    def _write(self, snapshot: _Snapshot) -> None:
        """Write a snapshot to its tree's file. Raise TutorError, leaving it pending, on failure."""
        text = self._serialize(snapshot)
        if text is None:
            return
        record = {
            "title": snapshot.document.title,
            "step": snapshot.step + 1,
            "edited": snapshot.is_edited,
            "tree": text,
        }
        SAVED_TREES.write(self._paths.setdefault(snapshot.work, SAVED_TREES.new_path()), record)
        with self._pending_lock:
            if self._pending.get(snapshot.work) is snapshot:
                del self._pending[snapshot.work]

    def _serialize(self, snapshot: _Snapshot) -> str | None:
        """Return the snapshot's document as the text of a `.tree` file.

        Give up and return None if `flush` is waiting and a newer version is already pending.
        """
        document = snapshot.document
        if self._cached_document is not document:
            lines = []
            for line in treefile_lines(document):
                if self._is_flushing and self._is_out_of_date(snapshot):
                    return None
                lines.append(f"{line}\n")
            self._cached_text = "".join(lines)
            self._cached_document = document
        return self._cached_text

    def _is_out_of_date(self, snapshot: _Snapshot) -> bool:
        """Return whether a newer version of the snapshot's document is waiting to be written."""
        return self._pending.get(snapshot.work, snapshot).document is not snapshot.document
