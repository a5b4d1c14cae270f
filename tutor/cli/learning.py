"""Practice and lessons."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from tutor.cli.options import document_from, names_a_tree, screen_options, tree_options
from tutor.cli.output import say, warn
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.practice.progress import Practice


def _practice(level: str | None, seed: str | None, resume: bool, **options: Any) -> Practice:
    from tutor.algorithms.alphabeta.questions import level_for
    from tutor.model.tree import Kind
    from tutor.practice.progress import Practice
    from tutor.search.settings import OPTIONS, Settings

    practice = Practice()
    is_chosen = any(options[key] is not None for key in (*OPTIONS, "root"))
    if resume or not (level or seed or is_chosen or names_a_tree(options)):
        if practice.resume():
            return practice
        practice.notices += ["There is no unfinished round."] * resume
    if names_a_tree(options):
        document = document_from(options)
        practice.start(document, level_for(level, document.settings))
        return practice
    if options["depth"] is not None:
        raise TutorError("A generated tree has no evaluations, so --depth needs a TREE.")
    settings = Settings().overridden(options)
    if not (level or seed or options["algorithm"]):
        level = practice.last_level()
    root = Kind(options["root"] or "max")
    practice.start_generated(level_for(level, settings), settings, seed and seed.strip(), root)
    return practice


@click.command()
@click.option("--level", metavar="LEVEL", help="values, cuts or everything; or 1, 2 or 3.")
@click.option("--seed", metavar="S", help="The same seed gives the same tree.")
@click.option("--resume", is_flag=True, help="Take up the last round, as a bare `practice` does.")
@screen_options
@tree_options
def practice(**options: Any) -> None:
    """Predict each step, and learn what went wrong."""
    from tutor.cli.launch import Launcher

    rounds, launcher = _practice(**options), Launcher(options)
    if launcher.is_plain:
        from tutor.plain.practice import run_round

        run_round(launcher.console(), rounds)
    else:
        from tutor.tui.practice import PracticePage

        shell = launcher.shell()
        shell.open(PracticePage(shell, rounds))
        launcher.show(shell)
        say(f"Score {rounds.round.score}", launcher.is_ascii)


@click.command()
@click.argument("lesson", required=False)
@click.option("--list", "as_list", is_flag=True, help="Print the lessons, one a line.")
@screen_options
def learn(lesson: str | None, as_list: bool, **options: Any) -> None:
    """Take a five-minute lesson, by its number, name or path."""
    from tutor.cli.launch import Launcher
    from tutor.lessons.loader import bundled, find_lesson, title_of
    from tutor.session.lesson import Course, finished_lessons

    if as_list:
        for number, (name, path) in enumerate(bundled().items(), 1):
            say(f"{number:<2} {name:12} {title_of(path)}", options["is_ascii"])
        return
    chosen, launcher = None if lesson is None else find_lesson(lesson), Launcher(options)
    if launcher.is_plain:
        from tutor.plain.lesson import run_lesson

        if chosen is None:
            done = finished_lessons()
            chosen = find_lesson(next((name for name in bundled() if name not in done), "1"))
            warn("This is your next lesson. `minimax-tutor learn --list` lists them all.")
        run_lesson(launcher.console(), Course(chosen))
    else:
        from tutor.tui.lesson import LessonPage, lesson_menu

        shell = launcher.shell()
        shell.open(LessonPage(shell, Course(chosen)) if chosen else lesson_menu(shell))
        launcher.show(shell)


COMMANDS = (practice, learn)
