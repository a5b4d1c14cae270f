"""A learner's progress in words, and as JSON data."""

from collections.abc import Iterable
from datetime import datetime
from math import ceil
from typing import Any

from tutor.learning.course.mastery import DAY, RULE, SkillStatus, State
from tutor.learning.course.progress import PASS_MARK, READY_RULE, Progress
from tutor.learning.course.recommendation import recommend
from tutor.learning.course.units import UNITS, Unit, unit_of
from tutor.learning.lessons.loader import summary_of
from tutor.learning.practice.exam import Exam
from tutor.system.text import counted, listed

RULES = f"{RULE} {READY_RULE}"

_MOST_SKILLS_NAMED = 6


def skill_detail(progress: Progress, status: SkillStatus) -> str:
    """Return a few words on what a skill still needs, or on its review. A new one has none."""
    if status.state is State.NEW:
        return ""
    if status.review_time is not None:
        days = ceil((status.review_time - progress.now) / DAY)
        return "due for review" if progress.is_due(status) else f"review in {counted(days, 'day')}"
    needs = []
    if trees := status.trees_needed - status.trees_right:
        needs.append(counted(trees, "tree"))
    if status.missing_cases:
        needs.append(counted(len(status.missing_cases), "tricky case"))
    return f"{listed(needs)} to go"


def skill_text(progress: Progress, status: SkillStatus) -> str:
    """Return a skill's state with its detail, as in `learning (2 trees to go)`."""
    detail = skill_detail(progress, status)
    return f"{status.state.value} ({detail})" if detail else status.state.value


def skills_line(progress: Progress, names: Iterable[str]) -> str:
    """Return a line on where the learner stands with the skills that they have just practised."""
    names = set(names)
    statuses = [status for name, status in progress.skills.items() if name in names]
    sentences = []
    if mastered := [status.skill.name for status in statuses if status.is_mastered]:
        sentences.append(f"Mastered: {listed(mastered)}.")
    if learning := [status for status in statuses if not status.is_mastered]:
        texts = [status.skill.name for status in learning]
        if len(learning) == 1 and (detail := skill_detail(progress, learning[0])):
            texts[0] += f" ({detail})"
        sentences.append(f"Still learning: {listed(texts)}.")
    return " ".join(sentences)


def unit_text(progress: Progress, unit: Unit) -> str:
    """Return a unit's state, or that it is not chosen, in a word or two."""
    return progress.unit_state(unit).value if unit in progress.syllabus.units else "not chosen"


def lesson_text(progress: Progress, name: str) -> str:
    """Return how far the learner has come in a lesson; or "", if it has not been begun."""
    if screen := progress.screen_reached(name):
        return f"at screen {screen + 1}"
    return "done" if name in progress.finished else ""


def standing(progress: Progress) -> str:
    """Return a few words on how near the learner is to being ready."""
    if progress.is_ready:
        return "ready for the exam"
    mastered = sum(status.is_mastered for status in progress.course_skills)
    return f"{mastered} of {len(progress.course_skills)} skills mastered"


def after_exam_lines(progress: Progress, exam: Exam) -> list[str]:
    """Return the lines on a marked sheet's skills; or after a mock exam, its scores and verdict."""
    if not exam.ends_a_mock_exam:
        return [skills_line(progress, exam.evidence()["skills"])]
    return [f"The mock exam is over. {mock_scores_line(progress)}", verdict(progress)]


def mock_scores_line(progress: Progress) -> str:
    """Return a sentence with the last score on each sheet of a mock exam, or "" if none."""
    scores = [
        f"{share:.0%} on “{level}”"
        for level, share in progress.mock_scores().items()
        if share is not None
    ]
    return f"Your latest scores on the mock exam's sheets: {listed(scores)}." if scores else ""


def verdict(progress: Progress) -> str:
    """Return the sentences that say that the learner is ready, or else what is left."""
    if progress.is_ready:
        return f"You are ready for an exam on {progress.syllabus.describe_units()}."
    left = []
    unmastered = [status.skill.name for status in progress.course_skills if not status.is_mastered]
    if len(unmastered) > _MOST_SKILLS_NAMED + 1:  # "1 more" would save no room
        left.append(f"master {listed(unmastered[:_MOST_SKILLS_NAMED], len(unmastered))}")
    elif unmastered:
        left.append(f"master {listed(unmastered)}")
    scores = progress.mock_scores()
    sheets = progress.sheets_to_pass()
    if any(share is not None for share in scores.values()) and sheets:
        noun = "sheet" if len(sheets) == 1 else "sheets"
        names = listed([f"“{sheet}”" for sheet in sheets])
        left.append(f"score {PASS_MARK:.0%} on the mock exam's {noun} {names}")
    elif sheets:
        left.append("pass a mock exam")
    return f"You are not ready yet. What is left: {'; '.join(left)}."


def next_lines(progress: Progress) -> list[str]:
    """Return the lines that recommend what to do next, and give its command."""
    recommendation = recommend(progress)
    return [recommendation.text, f"To start it: {recommendation.command}"]


def summary_lines(progress: Progress) -> list[str]:
    """Return the rules, whether the learner is ready by them, and what to do next."""
    lines = [RULES, "", verdict(progress)]
    if not progress.attempts:
        lines.append("If you know the subject already, `practice --mock` shows where you stand.")
    return [*lines, *next_lines(progress)]


def detail_lines(progress: Progress) -> list[str]:
    """Return the state of each lesson and skill, unit by unit, and the recent mistakes."""
    lines = []
    for unit in UNITS.values():
        lines.append(f"{unit.title} ({unit.name}): {unit_text(progress, unit)}")
        if unit not in progress.syllabus.units and progress.unit_state(unit) is State.NEW:
            continue
        for name in unit.lessons:
            summary = summary_of(name)
            state = lesson_text(progress, name) or "not begun"
            lines.append(f"  Lesson {summary.number}, {summary.title}: {state}")
            for status in progress.taught_in([name]):
                lines.append(f"    {status.skill.name}: {skill_text(progress, status)}")
                if status.attempts:
                    lines += [
                        f"      a drill will test for {case.name}" for case in status.missing_cases
                    ]
    lines += ["", f"Your course's convention: {progress.syllabus.convention}."]
    if scores := mock_scores_line(progress):
        lines.append(scores)
    for mistake in progress.recent_mistakes():
        times = counted(mistake.times, "time")
        lines.append(f"Recent mistake: {mistake.misconception.name}, {times}.")
    return lines


def _date(seconds: float | None) -> str | None:
    """Return the local date of a time, as in 2027-01-31."""
    return None if seconds is None else datetime.fromtimestamp(seconds).date().isoformat()


def report_data(progress: Progress) -> dict[str, Any]:
    """Return the whole of a learner's progress, for `progress --json`."""
    recommendation = recommend(progress)
    return {
        "ready": progress.is_ready,
        "next": {
            "kind": recommendation.activity.name.lower(),
            "what": recommendation.what,
            "reason": recommendation.reason,
            "command": recommendation.command,
        },
        "convention": progress.syllabus.convention,
        "units": [
            {
                "name": unit.name,
                "title": unit.title,
                "chosen": unit in progress.syllabus.units,
                "state": progress.unit_state(unit).value,
                "lessons": [
                    {"name": name, "finished": name in progress.finished} for name in unit.lessons
                ],
            }
            for unit in UNITS.values()
        ],
        "skills": [
            {
                "name": name,
                "state": status.state.value,
                "unit": unit_of(status.skill.lesson).name,
                "lesson": status.skill.lesson,
                "trees_right": status.trees_right,
                "trees_needed": status.trees_needed,
                "cases_left": [case.name for case in status.missing_cases],
                "review_on": _date(status.review_time),
            }
            for name, status in progress.skills.items()
        ],
        "mock_exam": progress.mock_scores(),
    }
