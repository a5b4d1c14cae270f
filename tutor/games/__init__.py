"""Real games, and the trees that grow from them only as far as a search reaches.

Read `game.py` first: it says what a game's rules must provide. Each bundled game has a module of
its own name, whose `RULES` is its class, and a row in `GAMES` below.
"""

from importlib import import_module
from typing import Any, NamedTuple

from tutor.games.game import GameRules
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed, quoted


class GameInfo(NamedTuple):
    """What a menu shows of a bundled game, without importing its rules."""

    title: str
    about: str


GAMES = {
    "tictactoe": GameInfo("Tic-tac-toe", "Searched to the end: it cannot be beaten."),
    "nim": GameInfo("Nim", "Take sticks from heaps. Whoever takes the last one wins."),
    "connect4": GameInfo("Connect Four", "Four in a line. The search has a depth limit."),
    "chess": GameInfo("Chess", "A shallow search, with a simple evaluation."),
    "checkers": GameInfo("Checkers", "English draughts, where capturing is forced."),
}
NAMES = tuple(GAMES)
WINS = ("alike", "quicker")  # the choices for how wins are scored, indexed by `quick_wins`


def is_user_game(name: str) -> bool:
    """Return whether a game's name is the path of a user's Python file."""
    return name.lower().endswith(".py")


def load_rules(name: str) -> GameRules[Any, Any]:
    """Return a new instance of a bundled game's rules.

    Raises TutorError if there is no such game, or if it is chess and python-chess is missing.
    """
    if name not in GAMES:
        raise TutorError(
            f"The game must be {listed([*NAMES, 'your own FILE.py'], joiner='or')}, "
            f"not {quoted(name)}.{did_you_mean(name, NAMES)}"
        )
    try:
        module = import_module(f"tutor.games.{name}")
    except ImportError:
        raise TutorError(
            "Chess needs the package python-chess. From a clone, install the tutor with "
            "pipx install '.[chess]'; or run pip install chess where the tutor is installed."
        ) from None
    game: GameRules[Any, Any] = module.RULES()
    game.title = GAMES[name].title
    return game
