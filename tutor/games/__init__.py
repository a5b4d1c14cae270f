"""Real games, one a file. Each becomes a tree that grows only as the search reaches it."""

from importlib import import_module
from typing import Any, NamedTuple

from tutor.games.game import Game
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed, quoted


class Entry(NamedTuple):
    rules: str  # the class, in the module that has the game's name
    title: str
    about: str


GAMES = {
    "tictactoe": Entry("TicTacToe", "Tic-tac-toe", "Searched to the end: it cannot be beaten."),
    "nim": Entry("Nim", "Nim", "Take sticks from heaps. Whoever takes the last one wins."),
    "connect4": Entry(
        "ConnectFour", "Connect Four", "Four in a line. The search has a depth limit."
    ),
    "chess": Entry("Chess", "Chess", "A shallow search, with a simple evaluation."),
    "checkers": Entry("Checkers", "Checkers", "English draughts, where capturing is forced."),
}
NAMES = tuple(GAMES)
WINS = ("alike", "quicker")  # by whether quick wins are preferred


def is_own(name: str) -> bool:
    return name.lower().endswith(".py")


def rules_of(name: str) -> Game[Any, Any]:
    if name not in GAMES:
        raise TutorError(
            f"The game is {listed([*NAMES, 'your own FILE.py'], joiner='or')}, "
            f"not {quoted(name)}.{did_you_mean(name, NAMES)}"
        )
    try:
        module = import_module(f"tutor.games.{name}")
    except ImportError:
        raise TutorError(
            "Chess needs python-chess, which is the extra `chess`. From a clone, install with "
            "pipx install '.[chess]'; or run pip install chess where the tutor is installed."
        ) from None
    game: Game[Any, Any] = getattr(module, GAMES[name].rules)()
    game.title = GAMES[name].title
    return game
