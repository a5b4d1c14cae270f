"""Saving every open tree a moment after each change, so that a dropped connection loses nothing."""

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tutor.formats.document import Document
from tutor.formats.treefile_writer import treefile_lines
from tutor.session.saved_work import WORK, forget_old_positions
from tutor.session.workspace import Work, Workspace
from tutor.system.errors import TutorError, reason
from tutor.system.jobs import Job

_DELAY = 0.3  # seconds; a held key is one write, not thirty


class _Snapshot(NamedTuple):
    work: Work
    document: Document
    step: int
    is_edited: bool


def _snapshot(workspace: Workspace) -> _Snapshot:
    cursor, work = workspace.cursor, workspace.work
    step = cursor.wanted_step if cursor.recording.is_running else cursor.index
    return _Snapshot(work, workspace.document, step, work.is_edited)


class Autosaver:
    def __init__(self) -> None:
        self.problem = ""  # why work is not being saved, for as long as that is so
        self.on_news: Callable[[], None] = lambda: None  # called from another thread
        self._seen: WeakKeyDictionary[Workspace, _Snapshot] = WeakKeyDictionary()
        self._waiting: dict[Work, _Snapshot] = {}  # the latest is last
        self._paths: WeakKeyDictionary[Work, Path] = WeakKeyDictionary()
        self._text: tuple[Document | None, str] = (None, "")
        self._is_awaited = False
        self._changed = threading.Event()
        self._listing, self._writing = threading.Lock(), threading.Lock()
        try:
            WORK.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not os.access(WORK.folder, os.W_OK):
                raise PermissionError("The folder is read-only")
        except OSError as error:
            self.problem = (
                f"Your work is not being saved. Cannot use {WORK.folder}: {reason(error)}."
            )
        self._job = Job(self._keep_saving).start()

    def take_as_saved(self, workspace: Workspace) -> None:
        """As it stands it can be had again, so it is written only once it changes."""
        self._seen[workspace] = _snapshot(workspace)

    def note(self, workspace: Workspace) -> None:
        snapshot = _snapshot(workspace)
        if snapshot != self._seen.get(workspace):
            self._seen[workspace] = snapshot
            with self._listing:
                self._waiting.pop(snapshot.work, None)
                self._waiting[snapshot.work] = snapshot
            self._changed.set()

    def unsaved(self) -> list[Document]:
        """The edited trees that are in no file."""
        with self._listing:
            return [each.document for each in self._waiting.values() if each.is_edited]

    def flush(self) -> None:
        """Save now, for someone who is waiting."""
        self._is_awaited = True
        try:
            self._save_waiting()
        finally:
            self._is_awaited = False

    def _save_waiting(self) -> None:
        with self._writing:
            with self._listing:
                waiting = list(self._waiting.values())
            problems = [problem for snapshot in waiting if (problem := self._write(snapshot))]
            if waiting and (news := "".join(problems[:1])) != self.problem:
                self.problem = news
                self.on_news()

    def _write(self, snapshot: _Snapshot) -> str:
        work, document, step, is_edited = snapshot
        if self._text[0] is not document:
            lines = []
            for line in treefile_lines(document):
                if self._is_awaited and self._waiting.get(work, snapshot).document is not document:
                    return ""  # nobody should wait for a version that is already out of date
                lines.append(f"{line}\n")
            self._text = document, "".join(lines)
        data = {"title": document.title, "step": step + 1, "edited": is_edited}
        try:
            WORK.write(
                self._paths.setdefault(work, WORK.new_path()), {**data, "tree": self._text[1]}
            )
        except TutorError as error:
            return f"Your work is not being saved. {error}"
        with self._listing:
            if self._waiting.get(work) is snapshot:
                del self._waiting[work]
        return ""

    def _keep_saving(self) -> None:
        self._changed.wait()
        forget_old_positions()
        while self._changed.wait():
            time.sleep(_DELAY)
            self._changed.clear()
            self._save_waiting()
