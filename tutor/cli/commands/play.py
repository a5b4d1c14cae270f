"""The `play` command."""

from typing import Any

import click

from tutor.cli.help import SectionedCommand
from tutor.cli.launch import Launcher
from tutor.cli.options import (
    GAMES_SECTION,
    names_a_tree,
    open_document,
    read_with_consent,
    screen_options,
    tree_options,
)
from tutor.formats.document import game_document
from tutor.games import NAMES, is_user_game
from tutor.games.tree import GameTree
from tutor.session.match import Match, resume_match
from tutor.session.opponent import Opponent
from tutor.session.session import Session
from tutor.session.welcome import Welcome
from tutor.system.errors import TutorError
from tutor.system.text import listed

_NO_GAME_NAMED = f"Name a game: --game {listed(NAMES, joiner='or')}."


@click.command(cls=SectionedCommand, described_sections=[GAMES_SECTION])
@click.option("--second", is_flag=True, help="Let the search move first.")
@click.option(
    "--time",
    "seconds",
    type=float,
    metavar="SECONDS",
    help="Let the search think for this long about each move.",
)
@click.option(
    "--slip",
    type=click.Choice(["never", "sometimes", "always"]),
    default="never",
    help="How often the search makes a worse move on purpose.",
)
@click.option("--resume", is_flag=True, help="Go on with the last game.")
@screen_options
@tree_options
def play(resume: bool, **options: Any) -> None:
    """Play a game against the search. With no game named, it asks which.

    The search always prefers a quicker win. In chess and checkers it follows captures past its
    depth limit, unless --no-quiet-leaves is given.
    """

    def start_named_game(name: str) -> Match:
        return _start_match(options | {"game": name})

    notices: list[str] = []
    match = None
    source = options["tree"] or ""
    if resume:
        match = read_with_consent(lambda: resume_match(notices))
    elif (source in NAMES or is_user_game(source)) and not options["game"]:
        match = _start_match(options | {"tree": None, "game": source})
    elif names_a_tree(options):
        match = _start_match(options)
    launcher = Launcher(options, Session())
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without it.
        from tutor.plain.explore import new_match_dialogue
        from tutor.plain.match import ask_for_game

        with launcher.plain_console() as console:
            console.say(*notices)
            if match is None:
                name = ask_for_game(console)
                if not name:
                    raise TutorError(_NO_GAME_NAMED)
                match = start_named_game(name)
            new_match_dialogue(console, launcher.session, match).run()
    else:
        if match and not resume:
            notices += game_document(match.position).note_lines()
        launcher.run_full_screen("play", match, Welcome(notices), start_named_game)


def _start_match(options: dict[str, Any]) -> Match:
    """Return a new match of the game that the options name, against the search that they set.

    Raises TutorError if they name a tree that is not a game.
    """
    # The coach uses --depth whatever the algorithm, so the algorithm must not get to refuse it.
    depth = options["depth"]
    options_without_depth = options | {"depth": None}
    document = open_document(options_without_depth)
    if depth is not None:
        document = document.with_settings(document.settings.with_changes(depth=depth))
    if not isinstance(document.tree, GameTree):
        raise TutorError(_NO_GAME_NAMED)
    position = document.tree.position
    settings = document.settings
    is_solving_depth = settings.depth is not None and settings.depth == position.game.solving_depth
    if depth is None and is_solving_depth:  # that depth is too slow to play against
        settings = settings._replace(depth=position.game.depth)
    defaults = Opponent.for_game(position, settings).settings
    opponent = Opponent(
        defaults.with_overrides(options_without_depth), mistake_rate=options["slip"]
    )
    if options["seconds"] is not None:
        opponent = opponent.with_limits(options["seconds"], depth)
    first_player = document.tree.first_player
    return Match(position, opponent, first_player.opponent if options["second"] else first_player)
