"""The file of all that has happened in a lab. It is only ever added to, a line at a time."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tutor.classroom.live.json_lines import MalformedError, decode, encode, parse
from tutor.classroom.live.messages import ActivityPhase, Answers, LabActivity
from tutor.classroom.live.work import Marks
from tutor.system.errors import TutorError, reason
from tutor.system.files import PRIVATE_FILE, PRIVATE_FOLDER, state_folder
from tutor.system.text import printable

VERSION = 1


class Opened(NamedTuple):
    """The first line."""

    version: int
    lab_id: str
    code: str
    time: float


class Student(NamedTuple):
    """Someone has joined; or, with a number that is known, has given their name."""

    number: int  # from 1
    owner: str  # who may take this seat: a user's number, or the hash of a key
    account: str  # empty for a student who came over the network
    name: str
    time: float

    @property
    def label(self) -> str:
        """What the table calls them. A typed name can never pass for an account."""
        return f"{self.name} ({self.account or 'by code'})" if self.name else self.account


class Started(NamedTuple):
    """The teacher has begun an activity."""

    activity: LabActivity
    title: str  # a poll's question, or the kind and the level
    time: float
    seed: str = ""  # if each student has a tree of their own
    details: str = ""  # for the summary: a poll's tree, step and answer


class Answered(NamedTuple):
    """A student's answers to an activity have changed."""

    student: int
    answers: Answers
    marks: Marks
    time: float


class Advanced(NamedTuple):
    """The teacher has revealed or closed the latest activity."""

    phase: ActivityPhase
    time: float


class Reported(NamedTuple):
    """The table and the summary have been written."""

    path: str  # of the table
    digest: str  # of both files, to tell whether the teacher has since changed them


JournalEvent = Opened | Student | Started | Answered | Advanced | Reported
_EVENTS: tuple[type[JournalEvent], ...] = (Opened, Student, Started, Answered, Advanced, Reported)


class LabJournal:
    """The journal of the unfinished lab that has some name, in the teacher's state folder."""

    def __init__(self, lab_name: str) -> None:
        self.path = state_folder() / "labs" / f"{lab_name}.jsonl"
        self.damaged_lines = 0
        self._bytes_read = 0
        self._may_end_mid_line = False

    @property
    def seconds_unused(self) -> float:
        """The time since it was last written to."""
        return time.time() - self.path.stat().st_mtime

    def read(self) -> list[JournalEvent]:
        """Return the events that it has not returned before. Damaged lines are counted and skipped.

        Raise TutorError if it cannot be read, or if a later version wrote it.
        """
        try:
            with self.path.open("rb") as file:
                file.seek(self._bytes_read)
                *lines, unfinished_line = file.read().split(b"\n")
        except FileNotFoundError:
            return []
        except OSError as error:
            raise TutorError(f"Cannot read {printable(str(self.path))}: {reason(error)}.") from None
        self._may_end_mid_line = bool(unfinished_line)  # that line was never acknowledged
        self._bytes_read += sum(len(line) + 1 for line in lines)
        events = []
        for line in filter(None, lines):
            try:
                if parse(line).get("version", VERSION) != VERSION:
                    raise TutorError(
                        f"{printable(str(self.path))} is from another version of the tutor. "
                        "Resume the lab with that version, or choose another name."
                    )
                events.append(decode(line, _EVENTS))
            except MalformedError:
                self.damaged_lines += 1
        return events

    def append(self, event: JournalEvent) -> None:
        """Add an event, and return once it is on the disk. Raise TutorError if that fails."""
        line = b"\n" + encode(event) if self._may_end_mid_line else encode(event)
        self._may_end_mid_line = True
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=PRIVATE_FOLDER)
            with open(self.path, "ab", opener=_open_privately) as file:
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise TutorError(
                f"Cannot write {printable(str(self.path))}: {reason(error)}."
            ) from None
        self._may_end_mid_line = False

    def put_away(self) -> None:
        """Keep the file under another name, so that the next lab of this name starts afresh."""
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        finished = self.path.parent / "finished"
        with suppress(OSError):
            finished.mkdir(exist_ok=True, mode=PRIVATE_FOLDER)
            self.path.rename(finished / f"{self.path.stem}-{stamp}.jsonl")


def _open_privately(path: str | Path, flags: int) -> int:
    return os.open(path, flags, PRIVATE_FILE)
