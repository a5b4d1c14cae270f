"""The `learn` command."""

from typing import Any

import click

from tutor.cli.launch import Launcher
from tutor.cli.options import allow_option, read_with_consent, screen_options
from tutor.cli.output import say, warn
from tutor.learning.lessons.glossary_text import glossary_lines, term_lines
from tutor.learning.lessons.loader import bundled_lessons, find_lesson, summary_of
from tutor.session.lesson import LessonProgress, next_lesson
from tutor.session.session import Session


@click.command()
@click.argument("lesson", required=False)
@click.option("--list", "as_list", is_flag=True, help="Print the lessons, one a line.")
@click.option("--glossary", is_flag=True, help="Print the course's terms, or only the one named.")
@click.option("--restart", is_flag=True, help="Begin at the first screen, not where you left it.")
@allow_option
@screen_options
def learn(lesson: str | None, as_list: bool, glossary: bool, restart: bool, **options: Any) -> None:
    """Take a five-minute lesson. LESSON is its number, name or path."""
    if glossary:
        for line in term_lines(lesson) if lesson else glossary_lines():
            say(line, options["is_ascii"])
        return
    if as_list:
        for number, name in enumerate(bundled_lessons(), 1):
            say(f"{number:<2} {name:12} {summary_of(name).title}", options["is_ascii"])
        return
    progress = None
    if lesson is not None:
        progress = LessonProgress(read_with_consent(lambda: find_lesson(lesson)), restart)
    launcher = Launcher(options, Session())
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without it.
        from tutor.plain.explore import run_work

        if progress is None:
            progress = LessonProgress(find_lesson(next_lesson()), restart)
            warn("This is your next lesson. `minimax-tutor learn --list` lists them all.")
        with launcher.plain_console() as console:
            run_work(console, launcher.session, progress)
    else:
        launcher.run_full_screen("learn", progress)
