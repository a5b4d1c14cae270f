"""The rule by which a skill is new, learning or mastered, and comes back for review."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property, lru_cache
from itertools import takewhile
from json import dumps, loads

from tutor.core.settings import Settings
from tutor.formats.reading import read_text
from tutor.learning.practice.drill_questions import Need
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.history import EXAMS, Attempt, recent_marks
from tutor.learning.practice.skills import Case, Skill, case_key
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.question import Misconception
from tutor.system.errors import TutorError

DAY = 24 * 60 * 60  # seconds

_FEWEST_TREES = 3
_RECENT_TREES = 10  # among which each mistake costs one more tree
_FIRST_REVIEW = 3  # days
_MOST_REPLAYS = 20  # of old records, for one skill

RULE = (
    f"A skill is mastered after right answers on {_FEWEST_TREES} different trees in a row, "
    "without hints and including each of its tricky cases. It takes one more tree for each of "
    f"your last {_RECENT_TREES} that had a mistake. It comes back for review after "
    f"{_FIRST_REVIEW} days, and then after twice as long each time."
)
BRIEF_RULE = (
    f"A skill is mastered after right answers on {_FEWEST_TREES} or more different trees in a row, "
    "including its tricky cases."
)


class State(Enum):
    """How far a learner has come with a skill or a unit."""

    NEW = "new"
    LEARNING = "learning"
    MASTERED = "mastered"

    @staticmethod
    def of_all(states: Iterable["State"]) -> "State":
        """Return the state that several share, or `LEARNING` if they differ."""
        distinct = set(states)
        return distinct.pop() if len(distinct) == 1 else State.LEARNING


class SkillStatus:
    """A learner's standing in one skill, worked out from their attempts."""

    def __init__(self, skill: Skill, attempts: Sequence[Attempt], settings: Settings) -> None:
        """`attempts` are all of the learner's, the newest first. `settings` has the convention."""
        self.skill = skill
        self._cases = skill.cases_under(settings)
        self.attempts = [attempt for attempt in attempts if skill.name in attempt.marks]
        self.recent_failures = [
            attempt for attempt in self.attempts[:_RECENT_TREES] if attempt.has_error_in(skill.name)
        ]
        # The attempts since the last mistake.
        self.run = list(
            takewhile(lambda attempt: not attempt.has_error_in(skill.name), self.attempts)
        )
        self.trees_needed = _FEWEST_TREES + len(self.recent_failures)
        self.trees_right = min(self.trees_needed, len({attempt.tree for attempt in self.run}))

    @cached_property
    def missing_cases(self) -> list[Case]:
        """The tricky cases that have not been answered rightly since the last mistake."""
        passed = {key for attempt in self.run for key in attempt.cases or ()}
        old_attempts = [attempt for attempt in self.run if attempt.cases is None]
        keys = {case_key(self.skill, case): case for case in self._cases}
        for attempt in old_attempts[:_MOST_REPLAYS]:
            if not passed.issuperset(keys):
                passed.update(_replayed_cases(attempt.kind is EXAMS, dumps(attempt.record)))
        return [case for key, case in keys.items() if key not in passed]

    @property
    def state(self) -> State:
        if not self.attempts:
            return State.NEW
        if self.trees_right < self.trees_needed or self.missing_cases:
            return State.LEARNING
        return State.MASTERED

    @property
    def is_mastered(self) -> bool:
        return self.state is State.MASTERED

    @property
    def has_just_failed(self) -> bool:
        """Whether there was a mistake on the last tree."""
        return bool(self.attempts) and not self.run

    @property
    def share(self) -> float:
        """How much of the way to mastery the learner has come, from 0 to 1."""
        cases_passed = len(self._cases) - len(self.missing_cases)
        return (self.trees_right + cases_passed) / (self.trees_needed + len(self._cases))

    @property
    def review_time(self) -> float | None:
        """When a mastered skill is due for review, in seconds since the epoch; otherwise None."""
        if not self.is_mastered:
            return None
        wait = _FIRST_REVIEW * DAY
        due = float("inf")
        trees = set()
        for attempt in reversed(self.run):
            trees.add(attempt.tree)
            if len(trees) > self.trees_needed and attempt.time >= due:
                wait *= 2
            due = attempt.time + wait
        return due

    def recent_score(self, count: int) -> tuple[int, int]:
        """Return how many of the last `count` answers were wrong, and how many there were."""
        marks = recent_marks(self.attempts, self.skill.name, count)
        return marks.count("0"), len(marks)

    def need(self, mistake: Misconception | None = None) -> Need:
        """Return what a drill should ask to lead to mastery. A mastered skill gets one question."""
        trees = max(1, self.trees_needed - self.trees_right)
        return Need(self.skill, trees, self.missing_cases, mistake)


@lru_cache(maxsize=1024)
def _replayed_cases(is_exam: bool, record_text: str) -> list[str]:
    """Return the cases passed in a round or an exam that was saved before cases were kept."""
    record = loads(record_text)
    practice = Exam() if is_exam else StepPractice()
    try:
        practice.start(read_text(record["tree"]), record["level"], record)
        if isinstance(practice, Exam):
            practice.hand_in()
    except (TutorError, LookupError, TypeError, ValueError):
        return []  # its marks still count
    return list(practice.evidence()["cases"])
