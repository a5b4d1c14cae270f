"""The actions that report on the learner's course, or choose its units.

The course is imported on first use, so that the tutor starts no later for it.
"""

from tutor.session.actions.action import Frontend


def show_progress(frontend: Frontend, _: str) -> None:
    """Show every lesson and skill, the rule for mastery, and what to do next."""
    from tutor.learning.course.progress import Progress
    from tutor.learning.course.report import detail_lines, summary_lines

    progress = Progress()
    lines = [*progress.notices, *summary_lines(progress), "", *detail_lines(progress)]
    frontend.show_text("Your progress", lines)


def choose_units(frontend: Frontend, text: str) -> None:
    """Store the typed units as those of the learner's course. Raise TutorError for a wrong one."""
    from tutor.learning.course.syllabus import Syllabus

    syllabus = Syllabus.load([]).with_units(text.replace(",", " ").split())
    syllabus.save()
    frontend.say(f"Your course covers {syllabus.describe_units()}.")
