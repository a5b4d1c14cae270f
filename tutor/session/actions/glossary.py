"""The handler that opens the glossary."""

from tutor.session.actions.action import Frontend


def show_glossary(frontend: Frontend, term: str) -> None:
    """Show one term; or all of them, beginning with those of the latest lesson."""
    from tutor.learning.lessons.glossary_text import glossary_lines, term_lines  # a quicker start

    progress = frontend.session.lesson
    lesson = progress.lesson.name if progress else ""
    frontend.show_text("Glossary", term_lines(term) if term else glossary_lines(lesson))
