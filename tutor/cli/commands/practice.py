"""`practice`"""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    names_a_tree,
    open_document,
    screen_options,
    search_options_without_seed,
    source_options,
)
from tutor.cli.output import say
from tutor.core.settings import Settings
from tutor.core.tree import Kind
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.session import PracticeSession
from tutor.learning.practice.step_practice import StepPractice
from tutor.system.errors import TutorError


def _begin(
    practice: PracticeSession, level: str | None, seed: str | None, resume: bool, **options: Any
) -> None:
    from tutor.core.catalogue import setting_keys
    from tutor.learning.practice.levels import level_for, levels

    is_chosen = any(options.get(key) not in (None, ()) for key in (*setting_keys(), "root"))
    if resume or not (level or seed or is_chosen or names_a_tree(options)):
        if practice.resume():
            return
        if resume:
            practice.notices.append(f"There is no unfinished {practice.NOUN}.")
    if names_a_tree(options):
        document = open_document(options)
        if seed and document.settings.accepts("seed"):
            document = document.overridden({"seed": seed})
        practice.start(document, level_for(level, document.settings, document.tree))
        return
    if options["depth"] is not None:
        raise TutorError("A generated tree has no evaluations, so --depth needs a TREE.")
    if level and not options["algorithm"]:
        options["algorithm"] = levels()[level_for(level, Settings())].algorithm
    settings = Settings().with_overrides(options)
    if not (level or seed or options["algorithm"] or settings.extras):
        level = practice.last_level()
    root = Kind(options["root"] or "max")
    practice.start_generated(level_for(level, settings), settings, seed and seed.strip(), root)


@click.command(cls=SectionedCommand)
@click.option("--exam", is_flag=True, help="Fill in a blank tree and hand it in.")
@click.option(
    "--level",
    metavar="LEVEL",
    help="values, cuts or everything (1, 2 or 3); or negamax, maxn, mcts, chance, "
    "window or unknown.",
)
@click.option("--seed", metavar="S", help="The same seed gives the same tree.")
@click.option("--resume", is_flag=True, help="Take up the last one, as a bare `practice` does.")
@screen_options
@search_options_without_seed
@source_options
def practice(exam: bool, **options: Any) -> None:
    """Predict each step, or sit an exam, and learn what went wrong."""
    from tutor.cli.launch import Launcher
    from tutor.session.session import Session
    from tutor.session.workspace import Workspace

    is_exam_waiting = not exam and not StepPractice().unfinished() and Exam().unfinished()
    session = Exam() if exam or (options["resume"] and is_exam_waiting) else StepPractice()
    _begin(session, **options)
    if is_exam_waiting and isinstance(session, StepPractice):
        session.notices.append("You have an unfinished exam too: practice --exam takes it up.")
    own = Workspace(session.document) if names_a_tree(options) else None
    launcher = Launcher(options, Session(own))
    if launcher.is_plain:
        from tutor.plain.exam import Examiner
        from tutor.plain.practice import Quizzer

        with launcher.console() as console:
            if isinstance(session, Exam):
                Examiner(console, launcher.session, session).run()
            else:
                Quizzer(console, launcher.session, session).run()
    else:
        session.notices += session.document.note_lines()
        launcher.show("practise", session)
        say((launcher.session.practice or session).parting_words(), launcher.is_ascii)
