"""`open`, which is what happens with no command."""

import os
from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    SEARCH_SECTION,
    names_a_tree,
    open_document,
    read_with_consent,
    screen_options,
    tree_options,
)
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.jobs import hold_jobs


@click.command("open", cls=SectionedCommand, described_sections=[SEARCH_SECTION])
@click.option("--resume", is_flag=True, help="Bring back the last tree, settings and step.")
@click.option("--step", type=click.IntRange(1), metavar="N", help="Open at this step.")
@click.option(
    "--beside",
    "run",
    metavar="RUN",
    help='Set a program\'s run beside the right one, as `check` does: "read=D,E value=5 move=C".',
)
@screen_options
@tree_options
def open_tutor(resume: bool, step: int | None, run: str | None, **options: Any) -> None:
    """Open the tutor. This is what happens with no command."""
    from tutor.cli.launch import Launcher
    from tutor.formats.sources import DEFAULT_EXAMPLE, example
    from tutor.session import saved_work
    from tutor.session.changes import Change
    from tutor.session.library import remember_file
    from tutor.session.session import Session
    from tutor.session.welcome import Welcome
    from tutor.session.workspace import Workspace

    is_named, is_piped = names_a_tree(options), options["tree"] == "-"
    if resume and is_named:
        raise TutorError("--resume brings back its own tree. Leave out either it or the tree.")
    hold_jobs()  # a long recording must not slow the start
    notices: list[str] = []
    if resume and (workspace := read_with_consent(lambda: saved_work.resume(notices))):
        if (document := workspace.document.overridden(options)) != workspace.document:
            workspace.apply(Change(document, "the options"))
    else:
        document = (
            open_document(options) if is_named else example(DEFAULT_EXAMPLE).overridden(options)
        )
        workspace = Workspace(document, is_edited=is_piped)
    beside = None
    if run is not None:
        from tutor.codecheck import own_run

        beside = own_run.beside(workspace.document, run)
        workspace.cursor.go(beside.difference.step)
    if step:
        workspace.cursor.go_to_number(str(step))
    if beside:
        workspace.cursor.selected = beside.difference.node
    welcome = (
        Welcome(notices) if resume or beside else Welcome.looking_back(notices, greets=not is_named)
    )
    launcher = Launcher(options, Session(workspace, is_saved=not is_piped))
    if options["tree"] and os.path.isfile(user_path(options["tree"])):
        remember_file(options["tree"])
    if launcher.is_plain:
        from tutor.plain.explore import Explorer

        with launcher.console() as console:
            explorer = Explorer(console, launcher.session, workspace)
            console.say(*welcome.lines(explorer), *(beside.lines() if beside else ()))
            explorer.run()
    else:
        welcome.notices.extend(workspace.document.note_lines())  # the screen hides standard error
        launcher.show("explore", beside, welcome)
