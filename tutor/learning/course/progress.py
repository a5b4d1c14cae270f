"""All that is known of a learner's way through the course, read from what they have stored."""

import time
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from tutor.learning.course.mastery import SkillStatus, State
from tutor.learning.course.syllabus import Syllabus
from tutor.learning.course.units import Unit, course_lessons
from tutor.learning.lessons.loader import summary_of
from tutor.learning.lessons.records import bookmarks, finished_lessons
from tutor.learning.practice.drill import Drill
from tutor.learning.practice.exam import Exam, MockSheet
from tutor.learning.practice.history import Attempt, History
from tutor.learning.practice.levels import all_misconceptions
from tutor.learning.practice.skills import SKILLS, Skill, find_skills
from tutor.learning.question import Misconception
from tutor.learning.questions.rules import other_conventions

PASS_MARK = 0.8  # of each sheet of a mock exam
READY_RULE = (
    "You are ready when every skill of your units is mastered, and each sheet of a mock exam has "
    f"scored {PASS_MARK:.0%} or more."
)

_TREES_TO_DROP_A_MISTAKE = 2


class RecentMistake(NamedTuple):
    """A misconception that has been named lately, on a skill that is not yet mastered."""

    misconception: Misconception
    statuses: Sequence[SkillStatus]  # of the skills in which it shows
    attempts: Sequence[Attempt]  # one for each time that it was named

    @property
    def times(self) -> int:
        return len(self.attempts)

    @property
    def seems_dropped(self) -> bool:
        """Whether each of its skills has since gone well in another sitting, its cases included."""
        for status in self.statuses:
            last_failure = status.recent_failures[0]
            later = [attempt for attempt in status.run if attempt.record is not last_failure.record]
            is_untested = any(case.mistake == self.misconception for case in status.missing_cases)
            if len(later) < _TREES_TO_DROP_A_MISTAKE or is_untested:
                return False
        return True


class Progress:
    """A learner's lessons, skills and mock exams, as they stand at one moment."""

    def __init__(self) -> None:
        history = History()
        self.now = time.time()
        self.attempts = history.attempts()  # the newest first
        self.notices = history.notices
        self.syllabus = Syllabus.load(self.notices)
        self.finished = finished_lessons(self.notices)
        self.bookmarks = bookmarks(self.notices)
        settings = self.syllabus.settings
        self.skills = {
            name: SkillStatus(skill, self.attempts, settings) for name, skill in SKILLS.items()
        }

    # Lessons, units and skills

    def screen_reached(self, lesson: str) -> int:
        """Return the index of the screen at which a lesson was left; 0 if it is not half done."""
        return self.bookmarks[lesson].screen if lesson in self.bookmarks else 0

    def taught_in(self, lessons: Sequence[str]) -> list[SkillStatus]:
        """Return the status of each skill that one of these lessons teaches."""
        return [status for status in self.skills.values() if status.skill.lesson in lessons]

    def fed_by(self, lesson: str) -> list[SkillStatus]:
        """Return the status of each skill that a bundled lesson's closing questions are on."""
        return [self.skills[skill.name] for skill in find_skills(summary_of(lesson).skills)]

    @property
    def course_skills(self) -> list[SkillStatus]:
        """The status of each skill of the learner's own units."""
        return [status for unit in self.syllabus.units for status in self.taught_in(unit.lessons)]

    def unit_state(self, unit: Unit) -> State:
        """Return a unit's state, which is that of its skills once any lesson has been begun."""
        state = State.of_all(status.state for status in self.taught_in(unit.lessons))
        is_begun = any(name in self.finished or self.screen_reached(name) for name in unit.lessons)
        return State.LEARNING if state is State.NEW and is_begun else state

    def is_due(self, status: SkillStatus) -> bool:
        """Return whether a mastered skill has come back for review."""
        return status.review_time is not None and status.review_time <= self.now

    def recent_mistakes(self) -> list[RecentMistake]:
        """Return the mistakes that stand in the way of mastery, the commonest first."""
        known = all_misconceptions() | {
            case.mistake.name: case.mistake for skill in SKILLS.values() for case in skill.cases
        }
        for convention, _ in other_conventions(self.syllabus.settings):
            known[convention.name] = convention
        unmastered = [status for status in self.skills.values() if not status.is_mastered]
        failures = {
            id(attempt): attempt for status in unmastered for attempt in status.recent_failures
        }.values()
        names = dict.fromkeys(
            name for attempt in failures for name in attempt.mistakes if name in known
        )
        mistakes = [
            RecentMistake(
                misconception=known[name],
                statuses=_skills_behind(known[name], unmastered),
                attempts=[
                    attempt for attempt in failures for made in attempt.mistakes if made == name
                ],
            )
            for name in names
        ]
        order = course_lessons()
        return sorted(
            mistakes,
            key=lambda mistake: (-mistake.times, order.index(mistake.misconception.lesson)),
        )

    # Mock exams

    def mock_scores(self) -> dict[str, float | None]:
        """Return the last score, from 0 to 1, on each sheet of a mock exam; None if not sat."""
        scores: dict[str, float | None] = dict.fromkeys(self.syllabus.exam_levels)
        for attempt in reversed(self.attempts):
            share = attempt.record.get("share")
            is_mock = MockSheet.from_record(attempt.record) is not None
            if is_mock and attempt.level in scores and isinstance(share, float | int):
                scores[attempt.level] = share
        return scores

    def sheets_to_pass(self) -> list[str]:
        """Return the levels of the mock exam's sheets that have not been passed."""
        return [level for level, share in self.mock_scores().items() if (share or 0) < PASS_MARK]

    @property
    def is_ready(self) -> bool:
        """Whether the learner is ready for an exam on their units, by `READY_RULE`."""
        is_all_mastered = all(status.is_mastered for status in self.course_skills)
        return is_all_mastered and not self.sheets_to_pass()

    def mock_in_progress(self) -> MockSheet | None:
        """Return the sheet to go on with, if the last mock exam was left before its end."""
        for attempt in self.attempts:
            if sheet := MockSheet.from_record(attempt.record):
                if not set(sheet.levels).issubset(self.syllabus.exam_levels):
                    return None
                return sheet.following if attempt.record["over"] else sheet
        return None

    # Starting something

    def mock_exam(self, random: Random) -> Exam:
        """Return the next sheet of a mock exam. A new one leaves out the sheets already passed."""
        first = MockSheet(self.sheets_to_pass() or self.syllabus.exam_levels, 1)
        exam = Exam()
        exam.start_mock(self.mock_in_progress() or first, self.syllabus.settings, random)
        return exam

    def drill(self, skills: Iterable[Skill], random: Random, lesson: str = "") -> Drill:
        """Return a drill on what these skills still need, and on the learner's mistakes in them.

        With `lesson`, it is the few questions that end that lesson.
        """
        mistakes = [] if lesson else self.recent_mistakes()
        needs = []
        for skill in skills:
            status = self.skills[skill.name]
            if status.skill is not skill:  # an introductory form of it, which has its own cases
                status = SkillStatus(skill, [], self.syllabus.settings)
            own = (mistake.misconception for mistake in mistakes if status in mistake.statuses)
            needs.append(status.need(next(own, None)))
        return Drill(needs, self.syllabus.settings, random, lesson)


def _skills_behind(mistake: Misconception, statuses: Sequence[SkillStatus]) -> list[SkillStatus]:
    """Return the skills in which a mistake was made; only those with a case for it, if any has."""
    failed = [
        status
        for status in statuses
        if any(mistake.name in attempt.mistakes for attempt in status.recent_failures)
    ]
    with_a_case = [
        status for status in failed if any(case.mistake == mistake for case in status.skill.cases)
    ]
    return with_a_case or failed
