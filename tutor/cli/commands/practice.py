"""The `practice` command."""

from random import Random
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
from tutor.core.options import CONVENTION_OPTIONS
from tutor.core.settings import Settings
from tutor.core.tree import Kind
from tutor.learning.course.progress import Progress
from tutor.learning.course.syllabus import Syllabus
from tutor.learning.practice.drill import Drill
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.levels import level_for, levels
from tutor.learning.practice.session import PracticeSession
from tutor.learning.practice.skills import find_skills
from tutor.learning.practice.step_practice import StepPractice
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError


@click.command(cls=SectionedCommand)
@click.option("--exam", is_flag=True, help="Fill in a blank tree and hand it in.")
@click.option("--mock", is_flag=True, help="Sit a mock exam on the units of your course.")
@click.option(
    "--drill",
    metavar="SKILL,...",
    help="About five questions on these skills, each on a new tree. `progress` lists the skills.",
)
@click.option(
    "--level",
    metavar="LEVEL",
    help="What to practise: values, cuts or everything (or 1, 2 or 3); or negamax, maxn, mcts, "
    "chance, window, unknown, letters, prunable, rules, random, transform or probability.",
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
def practice(
    exam: bool,
    mock: bool,
    drill: str | None,
    level: str | None,
    seed: str | None,
    resume: bool,
    **options: Any,
) -> None:
    """Predict each step, or sit an exam, and learn what went wrong."""
    if mock or drill is not None:
        has_others = level or resume or _has_search_options(options) or names_a_tree(options)
        if has_others or (drill is not None and (mock or exam)):
            raise TutorError(
                f"{'--mock' if mock else '--drill'} chooses its own trees, so give it alone, or "
                "with --seed. Write a skill as one word, such as deep-cuts. For another "
                "convention, run: minimax-tutor progress --convention NAME"
            )
        _run_practice(_from_the_course(drill, seed), options)
        return
    is_only_exam_unfinished = not exam and not StepPractice().unfinished() and Exam().unfinished()
    activity = Exam() if exam or (resume and is_only_exam_unfinished) else StepPractice()
    _resume_or_start(activity, level, seed, resume, options)
    if is_only_exam_unfinished and isinstance(activity, StepPractice):
        activity.notices.append("You have an unfinished exam too: practice --exam takes it up.")
    _run_practice(activity, options)


def _from_the_course(skill_names: str | None, seed: str | None) -> Drill | Exam:
    """Return a drill on the named skills; or with None, the next sheet of a mock exam."""
    progress = Progress()
    random = Random(seed.strip() if seed else None)
    if skill_names is None:
        return progress.mock_exam(random)
    return progress.drill(find_skills(skill_names.split(",")), random)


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
    settings = _course_settings(options).with_overrides(options)
    if not (level or seed or options["algorithm"] or settings.extras):
        level = activity.last_level()
    if seed:
        seed = seed.strip()
    root = Kind(options["root"] or "max")
    activity.start_generated(level_for(level, settings), settings, seed, root)


def _course_settings(options: dict[str, Any]) -> Settings:
    """Return the convention of the learner's course, unless the options change any part of one."""
    if any(options.get(option.key) for option in CONVENTION_OPTIONS):
        return Settings()
    return Syllabus.load([]).settings


def _run_practice(activity: Drill | Exam | StepPractice, options: dict[str, Any]) -> None:
    """Ask the questions, on the full screen or line by line."""
    document = None if isinstance(activity, Drill) else activity.document
    workspace = Workspace(document) if document and names_a_tree(options) else None
    launcher = Launcher(options, Session(workspace))
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without it.
        from tutor.plain.explore import run_work

        with launcher.plain_console() as console:
            run_work(console, launcher.session, activity)
    else:
        if document:
            activity.notices += document.note_lines()
        launcher.run_full_screen("practise", activity)
        say((launcher.session.practice or activity).exit_message(), launcher.is_ascii)
