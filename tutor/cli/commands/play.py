"""`play`"""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.options import (
    GAMES_SECTION,
    names_a_tree,
    open_document,
    read_with_consent,
    screen_options,
    tree_options,
)
from tutor.system.errors import TutorError
from tutor.system.text import listed


@click.command(cls=SectionedCommand, described_sections=[GAMES_SECTION])
@click.option("--second", is_flag=True, help="Let the search move first.")
@click.option(
    "--time", "seconds", type=float, metavar="SECONDS", help="Let it think for this long a move."
)
@click.option(
    "--slip",
    type=click.Choice(["never", "sometimes", "always"]),
    default="never",
    help="How often it makes a worse move on purpose.",
)
@click.option("--resume", is_flag=True, help="Go on with the last game.")
@screen_options
@tree_options
def play(second: bool, resume: bool, seconds: float | None, slip: str, **options: Any) -> None:
    """Play a game against the search. With no game named, it asks which.

    The search always prefers a quicker win. In chess and checkers it has quiet leaves, unless
    --no-quiet-leaves is given.
    """
    from tutor.cli.launch import Launcher
    from tutor.formats.document import game_document
    from tutor.games import NAMES, is_own
    from tutor.games.tree import GameTree
    from tutor.session.match import Match
    from tutor.session.opponent import Opponent
    from tutor.session.saved_games import resume_match
    from tutor.session.session import Session
    from tutor.session.welcome import Welcome

    name_one = TutorError(f"Name a game: --game {listed(NAMES, joiner='or')}.")

    def start(**chosen: str | None) -> Match:
        document = open_document(options | chosen | {"depth": None})
        if options["depth"] is not None:  # the coach has a use for it, whatever the algorithm
            document = document.set_to(document.settings.with_changes(depth=options["depth"]))
        if not isinstance(document.tree, GameTree):
            raise name_one
        position, mover, settings = (
            document.tree.position,
            document.tree.first_player,
            document.settings,
        )
        if options["depth"] is None and settings.depth == position.game.solving_depth is not None:
            settings = settings._replace(depth=position.game.depth)  # that is too slow for a game
        usual = Opponent.for_game(position, settings).settings
        opponent = Opponent(usual.with_overrides(options | {"depth": None}), slips=slip)
        if seconds is not None:
            opponent = opponent.timed(seconds, options["depth"])
        return Match(position, opponent, mover.opponent if second else mover)

    notices: list[str] = []
    match = None
    if resume:
        match = read_with_consent(lambda: resume_match(notices))
    elif (options["tree"] in NAMES or is_own(options["tree"] or "")) and not options["game"]:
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
