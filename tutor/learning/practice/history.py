"""The saved rounds, drills and exams, read as a list of attempts at one tree each."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tutor.learning.practice.levels import levels
from tutor.learning.practice.skills import SKILLS, case_key
from tutor.learning.result import Outcome, Result
from tutor.system.records import RecordFolder

_SHARED_FIELDS = {"level": str, "tree": str, "skills": dict, "over": bool}
# A round of version 1 asked about every test, and kept no mistakes. Before version 3 it had no
# limit on its questions, and kept no cases. Nor did an exam of version 1.
ROUNDS = RecordFolder("practice", "practice round", {**_SHARED_FIELDS, "answers": list}, version=3)
EXAMS = RecordFolder(
    "exams", "exam", {**_SHARED_FIELDS, "written": list, "struck": list}, version=2
)
DRILLS = RecordFolder("drills", "drill", {"lesson": str, "trees": list})
_RECENT_ANSWERS = 20  # that decide which skill is the weakest


class Attempt(NamedTuple):
    """What a learner's answers on one tree showed."""

    kind: RecordFolder
    record: Mapping[str, Any]  # of the whole round, drill or exam
    tree: str  # as in a `.tree` file
    marks: Mapping[str, str]  # by skill: a 1 for each right answer, and a 0 for each error
    mistakes: Sequence[str]  # the name of each error's misconception, where that is known
    cases: Sequence[str] | None  # the keys of the tricky cases passed; None if they were not kept

    @property
    def time(self) -> float:
        """When its record was last saved, in seconds since the epoch."""
        return float(self.record["time"])

    @property
    def level(self) -> str:
        """The level of a round or an exam. A drill has none."""
        return str(self.record.get("level", ""))

    @property
    def lesson(self) -> str:
        """The lesson whose closing question it was, if any."""
        return str(self.record.get("lesson", ""))

    def has_error_in(self, skill: str) -> bool:
        """Return whether any of its answers on a skill was wrong."""
        return "0" in self.marks.get(skill, "")


def evidence_fields(results: Iterable[Result], skills: Container[str]) -> dict[str, Any]:
    """Return the fields of a record that say what the results on one tree show of these skills.

    An answer that follows from an earlier error says nothing of its own skill, and is left out. But
    a cut of the search's that was not made is missed, whatever the reason.
    """
    marks: dict[str, str] = {}
    cases: set[str] = set()
    mistakes = []
    for result in results:
        question = result.question
        if result.misconception:
            mistakes.append(result.misconception.name)
        if question.skill not in skills:
            continue
        skill = SKILLS[question.skill]
        is_missed_cut = result.is_one_cut and question.answer
        if result.outcome is Outcome.RIGHT:
            marks[skill.name] = marks.get(skill.name, "") + "1"
            passed = (case for case in skill.cases if case.is_tested_by(question))
            cases.update(case_key(skill, case) for case in passed)
        elif result.is_error or is_missed_cut:
            marks[skill.name] = marks.get(skill.name, "") + "0"
    return {"skills": marks, "mistakes": mistakes, "cases": sorted(cases)}


def _attempt(kind: RecordFolder, record: Mapping[str, Any], fields: Mapping[str, Any]) -> Attempt:
    """Return the attempt that the fields of one tree describe."""
    cases = fields.get("cases")
    return Attempt(
        kind=kind,
        record=record,
        tree=str(fields["tree"]),
        marks={skill: str(marks) for skill, marks in fields["skills"].items() if marks},
        mistakes=[str(name) for name in fields.get("mistakes", ())],
        cases=None if cases is None else [str(key) for key in cases],
    )


class History:
    """Reads the learner's saved rounds, drills and exams."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._folders_read: set[str] = set()

    def take_notice(self) -> str:
        """Return the notices that the learner has yet to see, as one text, and forget them."""
        notice = "\n".join(dict.fromkeys(self.notices))
        self.notices = []
        return notice

    def records(self, kind: RecordFolder) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Return the saved records of one kind, the newest first, each with its path.

        A damaged file gives a notice only the first time that its folder is read.
        """
        notices = [] if kind.name in self._folders_read else self.notices
        self._folders_read.add(kind.name)
        return kind.newest_first(notices)

    def attempts(self) -> list[Attempt]:
        """Return every attempt at a tree, the newest first."""
        attempts = []
        for kind in (ROUNDS, EXAMS, DRILLS):
            for path, record in self.records(kind):
                trees = record["trees"][::-1] if kind is DRILLS else [record]
                try:
                    attempts += [_attempt(kind, record, fields) for fields in trees]
                except (AttributeError, LookupError, TypeError):
                    self.notices.append(str(kind.damaged(path)))
        return sorted(attempts, key=lambda attempt: -attempt.time)

    def last_level(self) -> str | None:
        """Return the level that was practised most recently, or None."""
        known = (attempt.level for attempt in self.attempts() if attempt.level in levels())
        return next(known, None)

    def weakest(self, level: str) -> str | None:
        """Return the skill of a level with the lowest recent score; or None, if none has errors."""
        attempts = self.attempts()
        shares = {}
        for skill in levels()[level].level.skills:
            marks = recent_marks(attempts, skill, _RECENT_ANSWERS)
            if "0" in marks:
                shares[skill] = marks.count("1") / len(marks)
        return min(shares, key=shares.__getitem__, default=None)


def recent_marks(attempts: Sequence[Attempt], skill: str, count: int) -> str:
    """Return the marks of the last `count` answers on a skill. The attempts are newest first."""
    return "".join(attempt.marks.get(skill, "") for attempt in reversed(attempts))[-count:]
