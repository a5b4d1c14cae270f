"""The `present` command."""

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


@click.command(cls=SectionedCommand)
@click.option(
    "--predict", is_flag=True, help="Hide each result until the class has predicted it, as b does."
)
@screen_options
@many_trees_options
def present(trees: tuple[str, ...], predict: bool, **options: Any) -> None:
    """Give a lecture, with a clicker's two keys.

    A folder's trees and lessons come in the order of their names. Page Down goes on, Page Up
    goes back, and b hides each result until the class has predicted it. e changes a leaf, a the
    algorithm, and r returns to the lecture. If the connection drops, run the same command again.
    """
    sources: list[str | None] = [unescape_negative_row(tree) for tree in trees]
    if not sources:
        sources = [None if options["game"] else DEFAULT_EXAMPLE]
    lecture = read_with_consent(lambda: read_lecture(sources, options))
    lecture.predicts = predict
    session = Session()
    session.lecture_bookmark = LectureBookmark(lecture, sources)
    lecture.was_resumed = session.lecture_bookmark.resume()
    launcher = Launcher({**options, "tree": "-" if "-" in trees else None}, session)
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without it.
        from tutor.plain.lecture import LectureDialogue

        with launcher.plain_console() as console:
            LectureDialogue(console, launcher.session, lecture).run()
    else:
        launcher.run_full_screen("explore", lecture)
