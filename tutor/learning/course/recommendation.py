"""The one thing that a learner should do next, and why.

`recommend` tries the rules of `_Adviser` in turn, and takes the first that applies.
"""

import shlex
from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from tutor.learning.course.mastery import DAY, SkillStatus, State
from tutor.learning.course.progress import Progress, RecentMistake
from tutor.learning.course.units import Unit, course_lessons, unit_of
from tutor.learning.lessons.loader import summary_of
from tutor.learning.practice.exam import MockSheet
from tutor.learning.practice.history import Attempt
from tutor.learning.practice.levels import BASIC_LEVELS, levels
from tutor.learning.practice.skills import SKILLS
from tutor.system.text import counted, listed

_TIMES_FOR_A_LESSON = 2  # that a lesson's mistakes are named, before it is recommended
_FAILURES_FOR_A_LESSON = 4  # in a row, whatever their cause
_NEARLY_PERFECT = 0.85  # the share of a round's answers that leads on to the next level
_FEWEST_ANSWERS = 4  # for practice to show that a level, or a lesson, is known
_RECENT_ANSWERS = 5  # that a reason counts
_MOST_SKILLS = 5  # in one drill


class Activity(Enum):
    """The kinds of thing that can be recommended, each with the arguments that start it."""

    LESSON = "learn"
    DRILL = "practice --drill"
    ROUND = "practice --level"
    MOCK_EXAM = "practice --mock"


class Recommendation(NamedTuple):
    """Something to do, with the reason for it."""

    activity: Activity
    subjects: tuple[str, ...]  # the name of the lesson or the level, or those of the skills
    what: str  # a phrase that follows "Next:"
    reason: str  # a sentence

    @property
    def text(self) -> str:
        """What to do and why, in two sentences."""
        return f"Next: {self.what}. {self.reason}"

    @property
    def command(self) -> str:
        """The command line that starts it."""
        words = ["minimax-tutor", *self.activity.value.split()]
        if self.subjects:
            words.append(",".join(self.subjects))
        return shlex.join(words)


def recommend(progress: Progress) -> Recommendation:
    """Return what the learner should do next."""
    adviser = _Adviser(progress)
    return (
        adviser.go_on_with_mock_exam()
        or adviser.go_on_with_lesson()
        or adviser.relearn()
        or adviser.relearn_after_failures()
        or adviser.move_up_a_level()
        or adviser.drill_a_mistake()
        or adviser.mend_a_failure()
        or adviser.review()
        or adviser.follow_the_units()
        or adviser.sit_mock_exam()
    )


def _lesson(name: str, reason: str) -> Recommendation:
    summary = summary_of(name)
    what = f"lesson {summary.number}, “{summary.title}”"
    return Recommendation(Activity.LESSON, (name,), what, reason)


def _drill(statuses: Sequence[SkillStatus], reason: str, verb: str = "practise") -> Recommendation:
    skills = [status.skill for status in statuses]
    what = f"{verb} {listed([skill.name for skill in skills])}"
    return Recommendation(Activity.DRILL, tuple(skill.flag for skill in skills), what, reason)


def _looked_like(mistake: RecentMistake) -> str:
    """Return a sentence on how often a mistake has been named."""
    how_many = "One" if mistake.times == 1 else str(mistake.times)
    return f"{how_many} of your recent answers looked like {mistake.misconception.name}."


def _missed_lately(status: SkillStatus) -> str:
    """Return a sentence on how many of a skill's last answers were wrong."""
    name = status.skill.name
    missed, asked = status.recent_score(_RECENT_ANSWERS)
    if not missed:  # it was early in a long round
        return f"Your last tree had a mistake in {name}."
    if asked == 1:
        return f"You missed your one question on {name}."
    return f"You missed {missed} of your last {asked} questions on {name}."


def _why_not_mastered(statuses: Sequence[SkillStatus]) -> str:
    """Return a sentence on what these skills lack."""
    is_one = len(statuses) == 1
    if trees := sum(status.trees_needed - status.trees_right for status in statuses):
        need = "It needs" if is_one else "Together they need"
        return f"{need} at least {counted(trees, 'more right answer')} to be mastered."
    cases = sum(len(status.missing_cases) for status in statuses)
    have = "It has" if is_one else "They have"
    return f"{have} {counted(cases, 'tricky case')} left to be mastered."


def _share_right(attempt: Attempt) -> tuple[int, int]:
    """Return how many of the answers on a tree were right, and how many there were."""
    marks = "".join(attempt.marks.values())
    return marks.count("1"), len(marks)


class _Adviser:
    """The rules for what to do next. Each returns None if it does not apply."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        # At most one of these two is not None: it is what the learner did last.
        self._last_attempt = next(iter(progress.attempts), None)
        self._last_lesson = None
        self._last_time = self._last_attempt.time if self._last_attempt else 0.0
        for name, bookmark in progress.bookmarks.items():
            if name in course_lessons() and bookmark.time > self._last_time:
                self._last_attempt = None
                self._last_lesson = name
                self._last_time = bookmark.time

    @cached_property
    def _units(self) -> list[Unit]:
        """The units to work on: the one that the learner is in, and then those of their course.

        The learner has left a unit if they have since chosen a course without it.
        """
        chosen = self._progress.syllabus.units
        lessons = [self._last_lesson] if self._last_lesson else []
        if self._last_attempt:
            asked = self._last_attempt.marks
            lessons = [skill.lesson for skill in SKILLS.values() if skill.name in asked]
        if not lessons:
            return chosen
        current = unit_of(lessons[-1])
        if current not in chosen and self._progress.syllabus.time_saved > self._last_time:
            return chosen
        return [current, *(unit for unit in chosen if unit != current)]

    @cached_property
    def _statuses(self) -> list[SkillStatus]:
        """The status of each skill of those units."""
        return [status for unit in self._units for status in self._progress.taught_in(unit.lessons)]

    @cached_property
    def _mistakes(self) -> list[RecentMistake]:
        """The mistakes that are still being made in those skills, the commonest first."""
        return [
            mistake
            for mistake in self._progress.recent_mistakes()
            if any(status in self._statuses for status in mistake.statuses)
            and not mistake.seems_dropped
        ]

    def _can_practise(self, status: SkillStatus) -> bool:
        """Return whether a skill's lesson is finished, or practice has gone well without it."""
        if status.skill.lesson in self._progress.finished:
            return True
        missed, _ = status.recent_score(_RECENT_ANSWERS)
        practised = [attempt for attempt in status.attempts if not attempt.lesson]
        answers = sum(len(marks) for attempt in practised for marks in attempt.marks.values())
        return missed <= 1 and answers >= _FEWEST_ANSWERS

    def go_on_with_mock_exam(self) -> Recommendation | None:
        """Recommend the rest of a mock exam that the learner is in the middle of."""
        sheet = self._progress.mock_in_progress()
        if not (sheet and self._last_attempt and MockSheet.from_record(self._last_attempt.record)):
            return None
        what = f"{sheet.describe()} of your mock exam"
        return Recommendation(Activity.MOCK_EXAM, (), what, "The exam is not over yet.")

    def go_on_with_lesson(self) -> Recommendation | None:
        """Recommend the lesson that the learner has just left half done."""
        lesson = self._last_lesson
        if lesson is None or unit_of(lesson) not in self._units:
            return None
        screen = self._progress.screen_reached(lesson)
        return _lesson(lesson, f"You left it at screen {screen + 1}.") if screen else None

    def relearn(self) -> Recommendation | None:
        """Recommend a lesson whose mistakes keep coming back since it was last taken.

        The questions that end a lesson are too few to show that, so they lead to a drill first.
        """
        for mistake in self._mistakes:
            lesson = mistake.misconception.lesson
            since = [
                attempt
                for other in self._mistakes
                for attempt in other.attempts
                if other.misconception.lesson == lesson
                and attempt.time >= self._progress.finished.get(lesson, 0)
            ]
            if len(since) >= _TIMES_FOR_A_LESSON and any(not attempt.lesson for attempt in since):
                return _lesson(lesson, _looked_like(mistake))
        return None

    def relearn_after_failures(self) -> Recommendation | None:
        """Recommend the lesson of a skill that has gone wrong on each of its last few trees."""
        for status in self._statuses:
            lesson = status.skill.lesson
            last = status.attempts[:_FAILURES_FOR_A_LESSON]
            failures = [
                attempt
                for attempt in last
                if attempt.has_error_in(status.skill.name)
                and not attempt.lesson
                and attempt.time >= self._progress.finished.get(lesson, 0)
            ]
            if len(failures) == _FAILURES_FOR_A_LESSON:
                reason = (
                    f"Your last {len(failures)} trees each had a mistake in {status.skill.name}."
                )
                return _lesson(lesson, reason)
        return None

    def move_up_a_level(self) -> Recommendation | None:
        """Recommend the next level, after a round or an exam that was nearly perfect."""
        attempt = self._last_attempt
        if not attempt or attempt.level not in BASIC_LEVELS[:-1] or not attempt.record["over"]:
            return None
        right, asked = _share_right(attempt)
        is_good = asked >= _FEWEST_ANSWERS and right >= _NEARLY_PERFECT * asked
        if not is_good or MockSheet.from_record(attempt.record):
            return None
        level = BASIC_LEVELS[BASIC_LEVELS.index(attempt.level) + 1]
        added = set(levels()[level].level.skills) - set(levels()[attempt.level].level.skills)
        unmastered = {
            status.skill.name for status in self._progress.course_skills if not status.is_mastered
        }
        if not added & unmastered:
            return None
        how_many = "Every answer" if right == asked else "Nearly every answer"
        reason = f"{how_many} at the level “{attempt.level}” was right."
        return Recommendation(Activity.ROUND, (level,), f"the next level, “{level}”", reason)

    def drill_a_mistake(self) -> Recommendation | None:
        """Recommend a drill on the commonest of the mistakes that have been named."""
        for mistake in self._mistakes:
            if statuses := list(filter(self._can_practise, mistake.statuses)):
                return _drill(statuses[:_MOST_SKILLS], _looked_like(mistake))
        return None

    def mend_a_failure(self) -> Recommendation | None:
        """Recommend work on the earliest skill that went wrong on its last tree.

        That is a drill, or the skill's lesson if the learner is struggling without it.
        """
        for status in self._progress.skills.values():
            if status not in self._statuses or not status.has_just_failed:
                continue
            if self._can_practise(status):
                return _drill([status], _missed_lately(status))
            if not status.attempts[0].lesson:
                return _lesson(status.skill.lesson, _missed_lately(status))
        return None

    def review(self) -> Recommendation | None:
        """Recommend a drill on the mastered skills that have waited longest for their review."""
        progress = self._progress
        due = [status for status in progress.course_skills if progress.is_due(status)]
        if not due:
            return None
        due = sorted(due, key=lambda status: status.review_time or 0)[:_MOST_SKILLS]
        days = int((progress.now - max(status.attempts[0].time for status in due)) / DAY)
        them = "it" if len(due) == 1 else "them"
        return _drill(due, f"You last practised {them} {days} or more days ago.", "review")

    def follow_the_units(self) -> Recommendation | None:
        """Recommend a unit's next lesson; or after its last, a drill on what is not mastered."""
        for unit in self._units:
            for name in unit.lessons:
                if self._needs_lesson(name):
                    return _lesson(name, self._why_lesson(unit, name))
            statuses = self._progress.taught_in(unit.lessons)
            if unmastered := [status for status in statuses if not status.is_mastered]:
                unmastered = unmastered[:_MOST_SKILLS]
                return _drill(unmastered, _why_not_mastered(unmastered))
        return None

    def _needs_lesson(self, name: str) -> bool:
        """Return whether a lesson is unfinished, and practice has not shown that it is known."""
        if name in self._progress.finished:
            return False
        statuses = self._progress.fed_by(name)
        return not all(status.attempts and self._can_practise(status) for status in statuses)

    def _why_lesson(self, unit: Unit, name: str) -> str:
        """Return why the next lesson of a unit is the one to take."""
        if screen := self._progress.screen_reached(name):
            return f"You left it at screen {screen + 1}."
        if name == course_lessons()[0]:
            return "It starts from nothing."
        if name == unit.lessons[0] and self._progress.unit_state(unit) is State.NEW:
            return f"It begins the unit “{unit.title}”."
        return f"It comes next in the unit “{unit.title}”."

    def sit_mock_exam(self) -> Recommendation:
        """Recommend a mock exam. It is all that is left once every skill is mastered."""
        progress = self._progress
        if progress.is_ready:
            reason = "You are ready; this only keeps you in practice."
            return Recommendation(Activity.MOCK_EXAM, (), "another mock exam", reason)
        reason = "Every skill of your units is mastered, so this is all that is left."
        return Recommendation(Activity.MOCK_EXAM, (), "a mock exam", reason)
