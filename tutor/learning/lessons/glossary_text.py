"""The glossary as a learner reads it: each term, under the lesson that explains it."""

from tutor.learning.course.units import course_lessons
from tutor.learning.lessons.glossary import GlossaryEntry, glossary, look_up
from tutor.learning.lessons.loader import summary_of, terms_explained_in


def glossary_lines(first_lesson: str = "") -> list[str]:
    """Return the whole glossary in the order of the course, but with one lesson's terms first."""
    lines = []
    for lesson in sorted(course_lessons(), key=lambda name: name != first_lesson):
        if names := terms_explained_in(lesson):
            entries = [_entry(term) for term in glossary().values() if term.name in names]
            lines += ["", _lesson_heading(lesson), *(f"- {entry}" for entry in entries)]
    return lines[1:]


def term_lines(text: str) -> list[str]:
    """Return a term's meaning, and the lesson that explains it. Raise TutorError if unknown."""
    term = look_up(text)
    lesson = next(name for name in course_lessons() if term.name in terms_explained_in(name))
    return [_entry(term), f"{_lesson_heading(lesson)}."]


def _entry(term: GlossaryEntry) -> str:
    return f"{term.name}: {term.meaning}"


def _lesson_heading(lesson: str) -> str:
    summary = summary_of(lesson)
    return f"Lesson {summary.number}, {summary.title}"
