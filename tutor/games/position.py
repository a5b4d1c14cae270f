"""A game's position as people name it: a start, and the moves played since."""

import re
from typing import Any, NamedTuple

from tutor.games import GAMES, rules_of
from tutor.games.game import Game
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_MOVE_NUMBER = re.compile(r"\b\d+\.+(?=\s*[A-Za-z])")  # as in 1. e4


class Position(NamedTuple):
    name: str
    game: Game[Any, Any]
    start: str
    moves: tuple[str, ...]
    state: Any
    last: Any  # the move that led here, or None
    quick_wins: bool = False

    @property
    def title(self) -> str:
        return GAMES[self.name].title

    @property
    def mover(self) -> str:
        return self.game.players[not self.game.is_first_players_turn(self.state)]

    def after(self, typed: str) -> "Position":
        """Play a move, given as a person would type it."""
        game, state = self.game, self.state
        legal = [(move, game.spellings(state, move)) for move in game.moves(state)]
        if not legal:
            raise TutorError(f"{quoted(typed)} cannot be played: the game is over.")
        for same in (str.strip, str.lower):
            found = [each for each in legal if same(typed.replace(" ", "")) in map(same, each[1])]
            if len(found) == 1:
                move, (label, *_) = found[0]
                moves = (*self.moves, label)
                return self._replace(moves=moves, state=game.play(state, move), last=move)
        labels = listed([spellings[0] for _, spellings in legal[:12]], len(legal), "or")
        raise TutorError(
            f"{quoted(typed)} is not a legal move here. {self.mover} can play {labels}."
        )


def set_up(name: str, start: str = "", moves: str = "", quick_wins: bool = False) -> Position:
    game, start = rules_of(name), " ".join(start.split())
    position = Position(name, game, start, (), game.start(start), None, quick_wins)
    for number, typed in enumerate(re.findall(r"[^\s,;]+", _MOVE_NUMBER.sub(" ", moves)), 1):
        try:
            position = position.after(typed)
        except TutorError as error:
            raise TutorError(f"Move {number}: {error}") from None
    return position
