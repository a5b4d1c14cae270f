"""The `practice` command."""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.launch import Launcher
from tutor.cli.options import (
    names_a_tree,
    open_document,
    screen_options,
    search_options_without_seed,
    source_options,
)
from tutor.cli.output import say
from tutor.core.catalogue import setting_keys
from tutor.core.settings import Settings
from tutor.core.tree import Kind
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.levels import level_for, levels
from tutor.learning.practice.session import PracticeSession
from tutor.learning.practice.step_practice import StepPractice
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError


@click.command(cls=SectionedCommand)
@click.option("--exam", is_flag=True, help="Fill in a blank tree and hand it in.")
@click.option(
    "--level",
    metavar="LEVEL",
    help="What to practise: values, cuts or everything (or 1, 2 or 3); or negamax, maxn, mcts, "
    "chance, window or unknown.",
)
@click.option("--seed", metavar="S", help="The same seed gives the same tree.")
@click.option(
    "--resume",
    is_flag=True,
    help="Go on with your unfinished practice, as `practice` with no options does.",
)
@screen_options
@search_options_without_seed
@source_options
def practice(exam: bool, level: str | None, seed: str | None, resume: bool, **options: Any) -> None:
    """Predict each step, or sit an exam, and learn what went wrong."""
    is_only_exam_unfinished = not exam and not StepPractice().unfinished() and Exam().unfinished()
    activity = Exam() if exam or (resume and is_only_exam_unfinished) else StepPractice()
    _resume_or_start(activity, level, seed, resume, options)
    if is_only_exam_unfinished and isinstance(activity, StepPractice):
        activity.notices.append("You have an unfinished exam too: practice --exam takes it up.")
    _run_practice(activity, options)


def _resume_or_start(
    activity: PracticeSession,
    level: str | None,
    seed: str | None,
    resume: bool,
    options: dict[str, Any],
) -> None:
    """Resume unfinished work if there is any, unless the options ask for a new tree."""
    wants_new_tree = level or seed or _has_search_options(options) or names_a_tree(options)
    if (resume or not wants_new_tree) and activity.resume():
        return
    if resume:
        activity.notices.append(f"There is no unfinished {activity.NOUN}.")
    if names_a_tree(options):
        _start_on_named_tree(activity, level, seed, options)
    else:
        _start_on_generated_tree(activity, level, seed, options)


def _has_search_options(options: dict[str, Any]) -> bool:
    """Return whether the command line sets any search option, or --root."""
    return any(options.get(key) not in (None, ()) for key in (*setting_keys(), "root"))


def _start_on_named_tree(
    activity: PracticeSession, level: str | None, seed: str | None, options: dict[str, Any]
) -> None:
    """Start the practice or exam on the tree or game that the options name."""
    document = open_document(options)
    if seed and document.settings.accepts("seed"):
        document = document.with_overrides({"seed": seed})
    activity.start(document, level_for(level, document.settings, document.tree))


def _start_on_generated_tree(
    activity: PracticeSession, level: str | None, seed: str | None, options: dict[str, Any]
) -> None:
    """Start the practice or exam on a new tree: at the last level, unless another is implied."""
    if options["depth"] is not None:
        raise TutorError("A generated tree has no evaluations, so --depth needs a TREE.")
    if level and not options["algorithm"]:
        options = options | {"algorithm": levels()[level_for(level, Settings())].algorithm}
    settings = Settings().with_overrides(options)
    if not (level or seed or options["algorithm"] or settings.extras):
        level = activity.last_level()
    if seed:
        seed = seed.strip()
    root = Kind(options["root"] or "max")
    activity.start_generated(level_for(level, settings), settings, seed, root)


def _run_practice(activity: Exam | StepPractice, options: dict[str, Any]) -> None:
    """Ask the questions, on the full screen or line by line."""
    workspace = Workspace(activity.document) if names_a_tree(options) else None
    launcher = Launcher(options, Session(workspace))
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without it.
        from tutor.plain.exam import ExamDialogue
        from tutor.plain.practice import PracticeDialogue

        with launcher.plain_console() as console:
            if isinstance(activity, Exam):
                ExamDialogue(console, launcher.session, activity).run()
            else:
                PracticeDialogue(console, launcher.session, activity).run()
    else:
        activity.notices += activity.document.note_lines()
        launcher.run_full_screen("practise", activity)
        say((launcher.session.practice or activity).exit_message(), launcher.is_ascii)
