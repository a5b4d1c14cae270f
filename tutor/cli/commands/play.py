"""`play`"""

from typing import Any

import click

from tutor.cli.options import (
    document_from,
    names_a_tree,
    screen_options,
    tree_options,
)
from tutor.system.errors import TutorError
from tutor.system.text import listed


@click.command()
@click.option("--second", is_flag=True, help="Let the search move first.")
@click.option("--resume", is_flag=True, help="Go on with the last game.")
@screen_options
@tree_options
def play(second: bool, resume: bool, **options: Any) -> None:
    """Play a game against the search. With no game named, it asks which."""
    from tutor.cli.launch import Launcher
    from tutor.formats.document import game_document
    from tutor.games import NAMES
    from tutor.games.tree import GameTree
    from tutor.session.match import Match, resume_match
    from tutor.session.session import Session
    from tutor.session.welcome import Welcome

    name_one = TutorError(f"Name a game: --game {listed(NAMES, joiner='or')}.")

    def start(**chosen: str | None) -> Match:
        document = document_from(options | chosen)
        if not isinstance(document.tree, GameTree):
            raise name_one
        mover = document.tree.first_player
        return Match(document.tree.position, document.settings, mover.opponent if second else mover)

    notices: list[str] = []
    match = None
    if resume:
        match = resume_match(notices)
    elif options["tree"] in NAMES and not options["game"]:
        match = start(tree=None, game=options["tree"])
    elif names_a_tree(options):
        match = start()
    launcher = Launcher(options, Session())
    if not launcher.is_plain:
        if match and not resume:
            notices += game_document(match.position).note_lines()
        launcher.show("play", match, Welcome(notices), lambda name: start(game=name))
        return
    from tutor.plain.play import Player, choose_game

    with launcher.console() as console:
        console.say(*notices)
        if match is None:
            if not (name := choose_game(console)):
                raise name_one
            match = start(game=name)
        Player(console, launcher.session, match).run()
