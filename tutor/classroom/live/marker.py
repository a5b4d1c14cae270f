"""Marking the answers that reach a lab's host. A student's own score is never taken on trust."""

import time
from collections import Counter
from contextlib import suppress

from tutor.classroom.live.journal import Answered
from tutor.classroom.live.json_lines import encode
from tutor.classroom.live.lab import Lab
from tutor.classroom.live.messages import ActivityKind, ActivityPhase, Answers, LabActivity
from tutor.classroom.live.work import LabWork, open_work
from tutor.system.errors import TutorError

_MOST_BYTES_FROM_A_STUDENT = 5_000_000  # in the journal, so that nobody can fill the disk


class Marker:
    """Checks, marks and records answers. Only the thread that records events may use it."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._work: dict[LabActivity, LabWork] = {}  # for each tree of the latest activity
        self._bytes_recorded: Counter[int] = Counter()  # by student

    def take(self, student: int, activity: LabActivity, answers: Answers) -> None:
        """Record a student's answers to the activity that they were sent, with their marks.

        Answers that are late, or no newer than those on record, are passed over. Raise TutorError,
        with a message for the student, if they cannot be taken.
        """
        log = self._lab.latest
        if log is None or log.phase is not ActivityPhase.OPEN:
            return
        if activity.number != log.number or answers.activity != log.number:
            return
        earlier = log.answered.get(student)
        if answers.revision <= (earlier.answers.revision if earlier else 0):
            return
        if earlier and _takes_back(activity.kind, earlier.answers, answers):
            raise TutorError("An answer cannot be changed once it has been marked.")
        if self._bytes_recorded[student] > _MOST_BYTES_FROM_A_STUDENT:
            raise TutorError("You have sent more than a lab keeps for one student.")
        work = self._work_for(activity)
        work.restore(answers)
        event = Answered(student, answers, work.marks(), time.time())
        try:
            self._lab.record(event)
        except TutorError:  # its message has the teacher's path
            raise TutorError("The teacher's tutor cannot write to its disk.") from None
        self._bytes_recorded[student] += len(encode(event))

    def prepare(self, activity: LabActivity) -> None:
        """Make an activity's questions now, if that has not been done. `take` reports a failure."""
        with suppress(TutorError):
            self._work_for(activity)

    def _work_for(self, activity: LabActivity) -> LabWork:
        """Return the questions of an activity, which are made only once."""
        if activity not in self._work:
            current = {
                key: work for key, work in self._work.items() if key.number == activity.number
            }
            self._work = {**current, activity: open_work(activity)}
        return self._work[activity]


def _takes_back(kind: ActivityKind, earlier: Answers, later: Answers) -> bool:
    """Return whether later answers change something whose mark the student has already seen."""
    if kind is not ActivityKind.ROUND:
        return earlier.is_handed_in
    keeps_answers = tuple(later.texts[: len(earlier.texts)]) == tuple(earlier.texts)
    return not (keeps_answers and set(earlier.hinted) <= set(later.hinted))
