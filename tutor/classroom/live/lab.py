"""Who has joined a lab, what has been set, and what has been answered."""

import secrets
import time
from collections import Counter
from dataclasses import dataclass, field

from tutor.classroom.live import journal
from tutor.classroom.live.journal import (
    Advanced,
    Answered,
    JournalEvent,
    LabJournal,
    Opened,
    Reported,
    Started,
    Student,
)
from tutor.classroom.live.messages import ActivityKind, ActivityPhase
from tutor.system.errors import TutorError

_CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none looks like another on a projector
_CODE_LENGTH = 6


@dataclass
class ActivityLog:
    """One activity, with each student's latest answers to it."""

    started: Started
    phase: ActivityPhase = ActivityPhase.OPEN
    end_time: float | None = None
    answered: dict[int, Answered] = field(default_factory=dict)  # by the student's number

    @property
    def number(self) -> int:
        return self.started.activity.number

    @property
    def kind(self) -> ActivityKind:
        return self.started.activity.kind


class Lab:
    """The state of a lab, which changes only by an event that is already in its journal.

    One thread at a time may record events. Others may read meanwhile, since a table that changes
    is replaced by a new one.
    """

    def __init__(self, name: str) -> None:
        """Take up the unfinished lab of this name, if there is one. Raise TutorError if damaged."""
        self.name = name
        self.journal = LabJournal(name)
        code = "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(_CODE_LENGTH))
        self.opened = Opened(journal.VERSION, secrets.token_hex(8), code, time.time())
        self.students: dict[int, Student] = {}  # by number
        self.shared_accounts: frozenset[str] = frozenset()  # the owners of more than one seat
        self.activities: list[ActivityLog] = []
        self.reported: Reported | None = None  # the latest
        self.has_unreported_answers = False
        self.problem = ""  # why the journal is not being written
        self.is_resumed = self.read_journal()

    def read_journal(self) -> bool:
        """Apply the events that another process has recorded, and return whether there were any."""
        events = self.journal.read()
        for event in events:
            self._apply(event)
        return bool(events)

    @property
    def latest(self) -> ActivityLog | None:
        """The activity that was begun last."""
        return self.activities[-1] if self.activities else None

    @property
    def date(self) -> str:
        """The day on which it was opened, as in 2026-03-09."""
        return time.strftime("%Y-%m-%d", time.localtime(self.opened.time))

    def record(self, event: JournalEvent) -> None:
        """Write an event to the disk, and then apply it. Raise TutorError if it is not written."""
        try:
            self.journal.append(event)
        except TutorError as error:
            self.problem = f"The lab's answers are not being saved. {error}"
            raise
        self.problem = ""
        self._apply(event)

    def _apply(self, event: JournalEvent) -> None:
        """Change the state by one event. One that depends on a damaged line is passed over."""
        latest = self.latest
        match event:
            case Opened():
                self.opened = event
            case Student():
                self.students = {**self.students, event.number: event}
                seats = Counter(student.owner for student in self.students.values())
                self.shared_accounts = frozenset(owner for owner in seats if seats[owner] > 1)
            case Started():
                self.activities = [*self.activities, ActivityLog(event)]
            case Answered() if latest and latest.number == event.answers.activity:
                latest.answered = {**latest.answered, event.student: event}
                self.has_unreported_answers = True
            case Advanced() if latest:
                latest.end_time = latest.end_time or event.time
                latest.phase = event.phase
            case Reported():
                self.reported = event
                self.has_unreported_answers = False
