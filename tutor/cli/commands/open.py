"""The `open` command, which also runs when no command is named."""

import os
from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.launch import Launcher
from tutor.cli.options import (
    SEARCH_SECTION,
    names_a_tree,
    open_document,
    read_with_consent,
    screen_options,
    tree_options,
)
from tutor.formats.sources import DEFAULT_EXAMPLE, example
from tutor.session import saved_work
from tutor.session.changes import Change
from tutor.session.library import remember_file
from tutor.session.session import Session
from tutor.session.welcome import INTRODUCTION, Welcome
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import hold_jobs


@click.command("open", cls=SectionedCommand, described_sections=[SEARCH_SECTION])
@click.option("--resume", is_flag=True, help="Bring back the last tree, settings and step.")
@click.option("--step", type=click.IntRange(1), metavar="N", help="Open at this step.")
@click.option(
    "--beside",
    "program_run",
    metavar="RUN",
    help="Show what your program did beside the right search. `check` prints such a RUN: "
    '"read=D,E value=5 move=C".',
)
@screen_options
@tree_options
def open_tutor(resume: bool, step: int | None, program_run: str | None, **options: Any) -> None:
    """Step through the search of TREE. This is what happens with no command."""
    is_named = names_a_tree(options)
    if resume and is_named:
        raise TutorError("--resume brings back its own tree. Leave out either it or the tree.")
    hold_jobs()  # a long recording must not slow the start
    notices: list[str] = []
    workspace = _open_workspace(options, resume, notices)
    beside = None
    if program_run is not None:
        from tutor.codecheck import own_run  # slow to import, and seldom needed

        beside = own_run.compare_runs(workspace.document, program_run)
        workspace.cursor.go(beside.difference.step)
    if step:
        workspace.cursor.go_to_number(str(step))
    if beside:
        workspace.cursor.selected = beside.difference.node
    if resume or beside:
        welcome = Welcome(notices)
    else:
        welcome = Welcome.with_resume_offer(notices, greets=not is_named)
    launcher = Launcher(options, Session(workspace, is_saved=options["tree"] != "-"))
    if options["tree"] and os.path.isfile(user_path(options["tree"])):
        remember_file(options["tree"])
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without it.
        from tutor.plain.explore import ExploreDialogue

        with launcher.plain_console() as console:
            explorer = ExploreDialogue(console, launcher.session, workspace)
            if welcome.is_first_run:
                console.say(INTRODUCTION, "For a course from the start, type learn.")
            console.say(*welcome.lines(explorer), *(beside.lines() if beside else ()))
            explorer.run()
    else:
        welcome.notices.extend(workspace.document.note_lines())  # the screen hides standard error
        launcher.run_full_screen("explore", beside, welcome)


def _open_workspace(options: dict[str, Any], resume: bool, notices: list[str]) -> Workspace:
    """Return the resumed work, the tree that the options name, or else the worked example.

    The options override its settings. Any trouble with saved work is added to `notices`.
    """
    if resume and (workspace := read_with_consent(lambda: saved_work.resume(notices))):
        document = workspace.document.with_overrides(options)
        if document != workspace.document:
            workspace.apply(Change(document, "the options"))
        return workspace
    if names_a_tree(options):
        document = open_document(options)
    else:
        document = example(DEFAULT_EXAMPLE).with_overrides(options)
    return Workspace(document, is_edited=options["tree"] == "-")
