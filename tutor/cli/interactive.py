"""Commands that open the tutor."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

import click

from tutor.cli.options import document_from, names_a_tree, screen_options, tree_options
from tutor.cli.output import warn
from tutor.system.errors import TutorError
from tutor.system.files import state_folder

if TYPE_CHECKING:
    from tutor.session.workspace import Study


def _study(options: dict[str, Any], resume: bool, notices: list[str]) -> Study:
    from tutor.formats.sources import DEFAULT_EXAMPLE, example
    from tutor.session import autosave as saved
    from tutor.session.workspace import Study

    if resume and names_a_tree(options):
        raise TutorError("--resume brings back its own tree. Leave out either it or the tree.")
    if resume and (study := saved.resume(notices)):
        document = study.document.overridden(options)
        if document != study.document:
            study.change(document, "the options")
        return study
    document = (
        document_from(options)
        if names_a_tree(options)
        else example(DEFAULT_EXAMPLE).overridden(options)
    )
    notices += document.notes
    if not resume and (work := next(saved.saved_work(notices), None)):
        notices.append(f"To resume {work.describe()}: press O, or use --resume.")
    elif not resume and not names_a_tree(options) and not os.path.exists(state_folder()):
        notices.append("New to minimax? There are short lessons: press L, or run learn.")
    study = Study(document)
    study.is_edited = options["tree"] == "-"
    return study


@click.command("open")
@click.option("--resume", is_flag=True, help="Bring back the last tree, settings and step.")
@click.option("--step", type=click.IntRange(1), metavar="N", help="Open at this step.")
@screen_options
@tree_options
def open_tutor(resume: bool, step: int | None, **options: Any) -> None:
    """Open the tutor. This is what happens with no command."""
    from tutor.cli.launch import Launcher
    from tutor.session.autosave import Autosaver

    notices: list[str] = []
    study = _study(options, resume, notices)
    if step:
        study.go_to_number(str(step))
    launcher, saver = Launcher(options), Autosaver(study)
    notices += filter(None, [saver.take_notice()])
    tell: Any

    def on_change() -> None:
        saver.note_change()
        if notice := saver.take_notice():
            tell(notice)

    if launcher.is_plain:
        from tutor.plain.dialogue import Dialogue

        console = launcher.console(saver.flush)
        tell = console.say
        console.say(*(re.sub("press ., or ", "", notice) for notice in notices))
        try:
            Dialogue(console, study, on_change).run()
        finally:
            saver.flush()
    else:
        from tutor.tui.workbench import Workbench

        shell = launcher.shell()
        tell = shell.say
        shell.open(Workbench(shell, study))
        shell.say(" ".join(notices))
        launcher.show(shell, on_change, saver.flush)
    _last_words(study, saver.has_unsaved_edits, saver.take_notice())


def _last_words(study: Study, has_unsaved_edits: bool, notice: str | None) -> None:
    from tutor.formats.writing import write_text

    if has_unsaved_edits:
        warn(f"Your tree could not be saved, so here it is:\n\n{write_text(study.document)}")
    elif notice:
        warn(notice.partition(" Press")[0])


COMMANDS = (open_tutor,)
