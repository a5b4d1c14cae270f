"""A game's position as people name it: a start, and the moves played since."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from tutor.games import GAMES, rules_of
from tutor.games.game import Game
from tutor.games.grid import GridGame
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted


class Position(NamedTuple):
    name: str
    game: Game[Any, Any]
    start: str
    moves: tuple[str, ...]
    state: Any
    last: Any  # the move that led here, or None
    quick_wins: bool = False
    notes: tuple[str, ...] = ()  # what was assumed in reading it

    @property
    def title(self) -> str:
        return GAMES[self.name].title

    @property
    def mover(self) -> str:
        return self.game.players[not self.game.is_first_players_turn(self.state)]

    def after(self, typed: str) -> "Position":
        """Play a move, given as a person would type it."""
        game, state = self.game, self.state
        if not (legal := game.moves(state)):
            raise TutorError(f"{quoted(typed)} cannot be played: the game is over.")
        move = game.read_move(state, "".join(typed.split()))
        if move is None:
            labels = listed([game.label(state, each) for each in legal[:12]], len(legal), "or")
            raise TutorError(
                f"{quoted(typed)} is not a legal move here. {self.mover} can play {labels}."
            )
        moves = (*self.moves, game.label(state, move))
        return self._replace(moves=moves, state=game.play(state, move), last=move)

    def begun_by_the_other(self) -> "Position":
        """The same marks with the other player to move, where the board leaves that open."""
        is_first = self.game.is_first_players_turn(self.state)
        if isinstance(self.game, GridGame) and not self.moves:
            with suppress(TutorError):
                start = f"{self.start} {self.game.players[is_first]} to move"
                return set_up(self.name, start, "", self.quick_wins)
        advice = (
            ' To let O begin, end --position with "O to move".'
            if self.moves and isinstance(self.game, GridGame)
            else ""
        )
        raise TutorError(
            f"In a game the position says who moves: here {self.mover}, who is "
            f"{'MAX' if is_first else 'MIN'}.{advice}"
        )


def set_up(name: str, start: str = "", moves: str = "", quick_wins: bool = False) -> Position:
    game = rules_of(name)
    notes: list[str] = []
    if tagged := re.search(r'\[FEN +"([^"]*)"\]', moves):
        if start.split() not in ([], tagged[1].split()):
            raise TutorError("The moves have a FEN tag, and --position differs. Give just one.")
        start = tagged[1]
    state = game.start(start.strip(), notes)
    is_list = re.search(r"""[\[("'“‘]""", start)
    # As a file can hold it: on one line, and with no quotes.
    start = (
        game.spelled(state) if is_list and isinstance(game, GridGame) else " ".join(start.split())
    )
    position = Position(name, game, start, (), state, None, quick_wins)
    for number, typed in enumerate(game.split_moves(moves, notes), 1):
        try:
            position = position.after(typed)
        except TutorError as error:
            raise TutorError(f"Move {number}: {error}") from None
    return position._replace(notes=tuple(notes))
