"""The records of matches: writing one, and listing and reading those that were written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tutor.core.settings import Settings
from tutor.core.tree import Kind
from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.session.opponent import MISTAKE_CHANCES, Opponent
from tutor.system.consent import ConsentNeeded
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder
from tutor.system.text import counted, printable

# Version 1 has no `seconds` and no `slips`. Before version 3 the opponent had no quiet leaves by
# default, so only since then does a record without them mean that they were turned off.
_SAVED_GAMES = RecordFolder("games", "saved game", {"tree": str, "you": str}, version=3)
_QUIET_BY_DEFAULT_SINCE_VERSION = 3
_MOST_RECORDS_LISTED = 30  # finished or not


def new_game_path() -> Path:
    """Return a path for a game's record, which no other game has."""
    return _SAVED_GAMES.new_path()


def save_game(path: Path, position: Position, opponent: Opponent, user_side: Kind) -> None:
    """Write a game's record. Raise TutorError if that fails."""
    record = {
        "tree": write_text(Document(GameTree(position), opponent.settings, position.title)),
        "you": user_side.value,
        "seconds": opponent.seconds,
        "slips": opponent.mistake_rate,
    }
    _SAVED_GAMES.write(path, record)


class SavedGame(NamedTuple):
    """The record of a match, which has not yet been parsed."""

    path: Path
    data: dict[str, Any]

    def parse(self) -> tuple[Position, Opponent, Kind]:
        """Return the saved position, the opponent, and the user's side.

        Raise Unconfirmed if the game is in a Python file that the user has not agreed to run, and
        TutorError if the record cannot be read.
        """
        problem = f"The saved game {self.path.name} cannot be read here, and was skipped"
        try:
            document = read_text(self.data["tree"])
        except ConsentNeeded:
            raise
        except TutorError as error:  # its Python file may have changed, or chess may be missing
            raise TutorError(f"{problem}: {str(error).splitlines()[0]}") from None
        if isinstance(document.tree, GameTree):
            position = document.tree.position
            with suppress(ValueError, TypeError, TutorError):
                return position, self._opponent(position, document.settings), Kind(self.data["you"])
        raise TutorError(f"{problem}.")

    def _opponent(self, position: Position, settings: Settings) -> Opponent:
        """Return the saved opponent. Raise ValueError, TypeError or TutorError if it is damaged."""
        opponent = Opponent(settings)
        if self.data["version"] < _QUIET_BY_DEFAULT_SINCE_VERSION:
            opponent = Opponent.for_game(position, settings)
        if seconds := self.data.get("seconds"):
            opponent = opponent.with_limits(seconds, settings.depth)
        rate = self.data.get("slips", "never")
        if rate not in MISTAKE_CHANCES:
            raise ValueError(rate)
        return opponent._replace(mistake_rate=rate)

    def title(self) -> str:
        """Return the title in the saved text, which is found without running any Python file."""
        title_line = re.search("(?m)^title: (.*)", self.data["tree"])
        return printable(title_line[1]) if title_line else ""


def saved_games(notices: list[str]) -> Iterator[SavedGame]:
    """Yield every saved game, newest first."""
    for path, data in _SAVED_GAMES.newest_first(notices):
        yield SavedGame(path, data)


def unfinished_games(notices: list[str]) -> Iterator[tuple[str, str, SavedGame]]:
    """Yield the title, a description and the record of each recent game that has not ended.

    No Python file is run for this unless the user has agreed to it. The first record that cannot
    be read adds a message to `notices`.
    """
    for game in islice(saved_games(notices), _MOST_RECORDS_LISTED):
        try:
            position, _opponent, _user_side = game.parse()
            if position.game.result(position.state) is None:
                yield position.title, f"After {counted(len(position.moves), 'move')}.", game
        except ConsentNeeded:
            yield game.title(), "It runs a Python file of yours, so you will be asked first.", game
        except TutorError as error:
            if not notices:
                notices.append(str(error))
