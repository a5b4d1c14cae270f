"""Earlier games in the user's state folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tutor.core.tree import Kind
from tutor.formats.reading import read_text
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.session.match import GAMES, Match
from tutor.session.opponent import SLIPS, Opponent
from tutor.system.consent import Unconfirmed
from tutor.system.errors import TutorError
from tutor.system.text import counted, printable

_MOST_LISTED = 30  # records, finished or not
_QUIET_BY_DEFAULT_SINCE = 3  # a version of the record


class SavedGame(NamedTuple):
    path: Path
    data: dict[str, Any]

    def read(self) -> tuple[Position, Opponent, Kind]:
        problem = f"The saved game {self.path.name} cannot be read here, and was skipped."
        try:
            tree, settings, *_ = read_text(self.data["tree"])
        except Unconfirmed:
            raise
        except TutorError as error:  # its Python file may have changed, or chess may be missing
            raise TutorError(f"{problem} {str(error).splitlines()[0].partition(': ')[2]}") from None
        with suppress(ValueError, TypeError, TutorError):
            opponent, slips = Opponent(settings), self.data.get("slips", "never")
            if isinstance(tree, GameTree) and self.data["version"] < _QUIET_BY_DEFAULT_SINCE:
                opponent = Opponent.for_game(tree.position, settings)
            if seconds := self.data.get("seconds"):
                opponent = opponent.timed(seconds, settings.depth)
            if isinstance(tree, GameTree) and slips in SLIPS:
                return tree.position, opponent._replace(slips=slips), Kind(self.data["you"])
        raise TutorError(problem)

    def resume(self) -> Match:
        return Match(*self.read(), self.path)


def _saved(notices: list[str]) -> Iterator[SavedGame]:
    return (SavedGame(*each) for each in GAMES.newest_first(notices))


def unfinished(notices: list[str]) -> Iterator[tuple[str, str, SavedGame]]:
    """The newest, each with its title and a few words. No Python file is run for this unasked."""
    for game in islice(_saved(notices), _MOST_LISTED):
        try:
            position = game.read()[0]
            if position.game.result(position.state) is None:
                yield position.title, f"After {counted(len(position.moves), 'move')}.", game
        except Unconfirmed:
            title = printable("".join(re.findall("(?m)^title: (.*)", game.data["tree"])[:1]))
            yield title, "It runs a Python file of yours, so you will be asked first.", game
        except TutorError as error:
            notices[:] = notices or [str(error)]


def resume_match(notices: list[str]) -> Match:
    """The newest game that can be read. The first that cannot gives a notice."""
    for game in _saved(notices):
        try:
            return game.resume()
        except Unconfirmed:
            raise
        except TutorError as error:
            notices[:] = notices or [str(error)]
    raise TutorError(" ".join([*notices, "There is no game to resume."]))
