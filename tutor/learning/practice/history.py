"""What the saved rounds and exams say about a learner: each skill, and the mistakes that recur."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from tutor.learning.practice.levels import all_misconceptions, all_skills, levels
from tutor.learning.question import Misconception
from tutor.learning.result import Outcome, Result
from tutor.system.records import RecordFolder

_SHARED_FIELDS = {"level": str, "tree": str, "skills": dict, "over": bool}
# A round of version 1 asked about every test, and kept no mistakes.
ROUNDS = RecordFolder("practice", "practice round", {**_SHARED_FIELDS, "answers": list}, version=2)
EXAMS = RecordFolder("exams", "exam", {**_SHARED_FIELDS, "written": list, "struck": list})
_RECENT_ANSWERS = 20  # answers that count towards a skill
_RECENT_TREES = 10  # that count towards a mistake
_MOST_RECORDS = 200


def skill_results(results: Iterable[Result], level: str) -> dict[str, str]:
    """Return, for each skill, a string with a 1 for each right answer and a 0 for each error.

    An answer that follows from an earlier error says nothing of its own skill, and is left out. But
    a cut of the search's that was not made is missed, whatever the reason.
    """
    skills = dict.fromkeys(all_skills(), "")
    for result in results:
        skill = result.question.skill
        is_missed_cut = result.is_one_cut and result.question.answer
        if skill not in levels()[level].level.skills:
            continue
        if result.outcome is Outcome.RIGHT:
            skills[skill] += "1"
        elif result.is_error or is_missed_cut:
            skills[skill] += "0"
    return skills


class History:
    """Reads the learner's saved rounds and exams, and sums up their recent answers."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._folders_read: set[str] = set()

    def take_notice(self) -> str:
        """Return the notices that the learner has yet to see, as one text, and forget them."""
        notice = "\n".join(self.notices)
        self.notices = []
        return notice

    def records(self, kind: RecordFolder) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Return the newest saved records of one kind, each with its path.

        A damaged file gives a notice only the first time that its folder is read.
        """
        notices = [] if kind.name in self._folders_read else self.notices
        self._folders_read.add(kind.name)
        return islice(kind.newest_first(notices), _MOST_RECORDS)

    def _newest_first(self) -> list[dict[str, Any]]:
        """Return the saved rounds and exams together, the newest first."""
        records = [data for kind in (ROUNDS, EXAMS) for _, data in self.records(kind)]
        return sorted(records, key=lambda data: -data["time"])

    def last_level(self) -> str | None:
        """Return the level that was practised most recently, or None."""
        known = (data["level"] for data in self._newest_first() if data["level"] in levels())
        return next(known, None)

    def skills(self) -> dict[str, tuple[int, int]]:
        """Return how many of each skill's recent answers were right, and out of how many."""
        recent = dict.fromkeys(all_skills(), "")
        for data in self._newest_first():
            for skill in all_skills():
                recent[skill] = (str(data["skills"].get(skill, "")) + recent[skill])[
                    -_RECENT_ANSWERS:
                ]
        return {
            skill: (answers.count("1"), len(answers))
            for skill, answers in recent.items()
            if answers
        }

    def misconceptions(self) -> list[tuple[Misconception, int]]:
        """Return the misconceptions shown on the last few trees, with counts, commonest first."""
        counts: Counter[str] = Counter()
        for data in self._newest_first()[:_RECENT_TREES]:
            names = data.get("mistakes")
            if isinstance(names, list):
                counts.update(map(str, names))
        known = all_misconceptions()
        return [(known[name], count) for name, count in counts.most_common() if name in known]

    def weakest(self, level: str) -> str | None:
        """Return the skill of a level with the lowest recent score; or None, if none has errors."""
        shares = {
            skill: right / count
            for skill, (right, count) in self.skills().items()
            if skill in levels()[level].level.skills and right < count
        }
        return min(shares, key=shares.__getitem__, default=None)

    def recent_score_lines(self) -> list[str]:
        """Return a line with the recent score in each skill; or no line, if there are none."""
        skills = ", ".join(
            f"{skill} {right}/{count}" for skill, (right, count) in self.skills().items()
        )
        return [f"Recent scores: {skills}."] if skills else []

    def recurring_misconception_lines(self) -> list[str]:
        """Return a line on each of the two commonest recent misconceptions, if they recur."""
        return [
            f"Recurring: {misconception.name}, {count} times. See `learn {misconception.lesson}`."
            for misconception, count in self.misconceptions()[:2]
            if count > 1
        ]
