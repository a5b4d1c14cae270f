"""Playing a game, and comparing the searches."""

from typing import Any

import click

from tutor.cli.options import (
    ascii_option,
    document_from,
    json_option,
    screen_options,
    tree_options,
)
from tutor.cli.output import emit_json, say
from tutor.games import NAMES
from tutor.system.errors import TutorError
from tutor.system.text import listed


@click.command()
@click.option("--second", is_flag=True, help="Let the search move first.")
@click.option("--resume", is_flag=True, help="Go on with the last game.")
@screen_options
@tree_options
def play(second: bool, resume: bool, **options: Any) -> None:
    """Play a game against the search."""
    from tutor.cli.launch import Launcher
    from tutor.games.tree import GameTree
    from tutor.session.match import Match, resume_match

    if options["tree"] in NAMES and not options["game"]:
        options |= {"tree": None, "game": options["tree"]}
    if resume:
        match = resume_match()
    else:
        document = document_from(options) if options["game"] or options["tree"] else None
        if not document or not isinstance(document.tree, GameTree):
            raise TutorError(f"Name a game: --game {listed(NAMES, joiner='or')}.")
        mover = document.tree.first_player
        match = Match(
            document.tree.position, document.settings, mover.opponent if second else mover
        )
    launcher = Launcher(options)
    if launcher.is_plain:
        from tutor.plain.play import run_match

        run_match(launcher.console(), match)
    else:
        from tutor.tui.play import PlayPage

        shell = launcher.shell()
        shell.open(PlayPage(shell, match))
        launcher.show(shell)


@click.command()
@json_option
@ascii_option
@tree_options
def compare(as_json: bool, is_ascii: bool, **options: Any) -> None:
    """Compare the work of minimax and of alpha-beta in three orders."""
    from tutor.explain.chart import chart, chart_data
    from tutor.search import comparison

    document = document_from(options)
    found = comparison.compare(document.tree, document.settings)
    if as_json:
        emit_json(chart_data(found))
    else:
        say("\n".join(chart(found, document.title)), is_ascii)


COMMANDS = (play, compare)
