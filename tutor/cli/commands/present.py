"""`present`"""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    many_trees_options,
    read_with_consent,
    screen_options,
    unescape_negative_row,
)
from tutor.formats.sources import DEFAULT_EXAMPLE


@click.command(cls=SectionedCommand)
@click.option("--predict", is_flag=True, help="Begin with each result hidden at first.")
@screen_options
@many_trees_options
def present(trees: tuple[str, ...], **options: Any) -> None:
    """Give a lecture, with a clicker's two keys.

    A folder's trees and lessons come in the order of their names. Page Down goes on, Page Up
    goes back, and b hides each result until the class has predicted it.
    """
    from tutor.cli.launch import Launcher
    from tutor.session.lecture import read_lecture
    from tutor.session.session import Session

    unnamed = None if options["game"] else DEFAULT_EXAMPLE
    talk = read_with_consent(
        lambda: read_lecture([*map(unescape_negative_row, trees)] if trees else [unnamed], options)
    )
    talk.predicts = options["predict"]
    launcher = Launcher({**options, "tree": "-" if "-" in trees else None}, Session())
    if launcher.is_plain:
        from tutor.plain.lecture import Lecturer

        with launcher.console() as console:
            Lecturer(console, launcher.session, talk).run()
    else:
        launcher.show("explore", talk)
