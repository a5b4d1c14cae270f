"""The `present` command."""

import os
from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.launch import Launcher
from tutor.cli.options import (
    many_trees_options,
    read_with_consent,
    screen_options,
    unescape_negative_row,
)
from tutor.formats.sources import DEFAULT_EXAMPLE
from tutor.session.lecture import read_lecture
from tutor.session.lecture_bookmark import LectureBookmark
from tutor.session.session import Session
from tutor.system.environment import can_move_cursor
from tutor.system.errors import TutorError


@click.command(cls=SectionedCommand)
@click.option(
    "--predict", is_flag=True, help="Hide each result until the class has predicted it, as b does."
)
@click.option(
    "--share",
    metavar="NAME",
    help="Open a live lab, which students on this machine follow with `join NAME`.",
)
@click.option(
    "--listen",
    metavar="HOST:PORT",
    help="With --share: serve other machines too, to those who have the code on your screen. "
    "It is not encrypted.",
)
@click.option(
    "--watch",
    is_flag=True,
    help="With --share, in a second terminal that is not projected: show your running lab's "
    "private table of who is stuck.",
)
@screen_options
@many_trees_options
def present(
    trees: tuple[str, ...],
    predict: bool,
    share: str | None,
    listen: str | None,
    watch: bool,
    **options: Any,
) -> None:
    """Give a lecture, with a clicker's two keys.

    A folder's trees and lessons come in the order of their names. Page Down goes on, Page Up
    goes back, and b hides each result until the class has predicted it. e changes a leaf, a the
    algorithm, and r returns to the lecture. If the connection drops, run the same command again.

    With --share, v asks the class about the next step, x sets a round or an exam, t opens your
    private table of who is stuck, and q ends the lab and saves that table.
    """
    if share is None and (watch or listen is not None):
        raise TutorError(f"{'--watch' if watch else '--listen'} needs --share NAME too.")
    if share is not None and watch:
        from tutor.cli.sharing import watch_table  # only a lab needs it

        is_live = os.isatty(1) and can_move_cursor() and not options["plain"]
        watch_table(share, options["is_ascii"], is_live)
        return
    sources: list[str | None] = [unescape_negative_row(tree) for tree in trees]
    if not sources:
        sources = [None if options["game"] else DEFAULT_EXAMPLE]
    lecture = read_with_consent(lambda: read_lecture(sources, options))
    lecture.predicts = predict
    session = Session()
    launcher = Launcher({**options, "tree": "-" if "-" in trees else None}, session)
    bookmark = LectureBookmark(lecture, sources)
    session.lecture_bookmark = bookmark
    lab = None
    if share is None:
        lecture.was_resumed = bookmark.resume()
    else:
        from tutor.cli.sharing import share_lecture  # only a lab needs it

        lab = share_lecture(lecture, bookmark, share, listen)
        session.lab = lab
    if not launcher.is_plain:
        launcher.run_full_screen("explore", lecture)
        return
    # Each is imported here because the others start sooner without it.
    with launcher.plain_console() as console:
        if lab:
            from tutor.plain.hosting import run_hosted_lab

            run_hosted_lab(console, session, lab)
        else:
            from tutor.plain.lecture import LectureDialogue

            LectureDialogue(console, session, lecture).run()
