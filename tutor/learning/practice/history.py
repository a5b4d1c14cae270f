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
_RECENT = 20  # answers that count towards a skill
_RECENT_TREES = 10  # that count towards a mistake
_MOST_RECORDS = 200


def tally(results: Iterable[Result], level: str) -> dict[str, str]:
    """Return, for each skill, a 1 for each right answer and a 0 for each error.

    An answer that follows from an earlier error says nothing of its own skill, and is left out.
    But a cut of the search's that was not made is missed, whatever the reason.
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
    def __init__(self) -> None:
        self.notices: list[str] = []
        self._has_looked: set[str] = set()

    def take_notice(self) -> str:
        notice, self.notices = "\n".join(self.notices), []
        return notice

    def records(self, kind: RecordFolder) -> Iterator[tuple[Path, dict[str, Any]]]:
        notices = [] if kind.name in self._has_looked else self.notices
        self._has_looked.add(kind.name)
        return islice(kind.newest_first(notices), _MOST_RECORDS)

    def _newest_first(self) -> list[dict[str, Any]]:
        found = [data for kind in (ROUNDS, EXAMS) for _, data in self.records(kind)]
        return sorted(found, key=lambda data: -data["time"])

    def last_level(self) -> str | None:
        known = (data["level"] for data in self._newest_first() if data["level"] in levels())
        return next(known, None)

    def skills(self) -> dict[str, tuple[int, int]]:
        """Return how many of each skill's recent answers were right, and out of how many."""
        recent = dict.fromkeys(all_skills(), "")
        for data in self._newest_first():
            for skill in all_skills():
                recent[skill] = (str(data["skills"].get(skill, "")) + recent[skill])[-_RECENT:]
        return {skill: (marks.count("1"), len(marks)) for skill, marks in recent.items() if marks}

    def misconceptions(self) -> list[tuple[Misconception, int]]:
        """Return those of the last few trees, the commonest first, each with its count."""
        lists = [data.get("mistakes") for data in self._newest_first()[:_RECENT_TREES]]
        counts = Counter(str(name) for each in lists if isinstance(each, list) for name in each)
        known = all_misconceptions()
        return [(known[name], count) for name, count in counts.most_common() if name in known]

    def weakest(self, level: str) -> str | None:
        shares = {
            skill: right / count
            for skill, (right, count) in self.skills().items()
            if skill in levels()[level].level.skills and right < count
        }
        return min(shares, key=shares.__getitem__, default=None)

    def lately(self) -> list[str]:
        skills = ", ".join(f"{skill} {a}/{b}" for skill, (a, b) in self.skills().items())
        return [f"Lately: {skills}."] if skills else []

    def recurring(self) -> list[str]:
        return [
            f"Recurring: {mistake.name}, {count} times. See `learn {mistake.lesson}`."
            for mistake, count in self.misconceptions()[:2]
            if count > 1
        ]
