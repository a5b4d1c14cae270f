"""A game's position as people name it: a start, and the moves played since."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.core.values import Value
from tutor.games import is_own, rules_of
from tutor.games.game import Game
from tutor.games.grid import GridGame
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

if TYPE_CHECKING:
    from tutor.games.own_evaluation import OwnEvaluation


class Position(NamedTuple):
    name: str  # of a bundled game; or the path of the user's own
    game: Game[Any, Any]
    start: str
    moves: tuple[str, ...]
    state: Any
    last: Any  # the move that led here, or None
    quick_wins: bool = False
    notes: tuple[str, ...] = ()  # what was assumed in reading it
    evaluation: OwnEvaluation | None = None

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def is_first_players_turn(self) -> bool:
        return self.game.is_first_players_turn(self.state)

    @property
    def mover(self) -> str:
        return self.game.players[not self.is_first_players_turn]

    @property
    def terms(self) -> Callable[[Any], Mapping[str, Value]]:
        return self.evaluation.terms if self.evaluation else self.game.terms

    @property
    def runs_users_code(self) -> bool:
        return is_own(self.name) or self.evaluation is not None

    def played(self, move: Any) -> Position:
        moves = (*self.moves, self.game.label(self.state, move))
        return self._replace(moves=moves, state=self.game.play(self.state, move), last=move)

    def after(self, typed: str, may_play_on: bool = False) -> Position:
        """Play a move, given as a person would type it."""
        game, state = self.game, self.state
        if not (legal := game.moves(state)) and not may_play_on:
            raise TutorError(f"{quoted(typed)} cannot be played: the game is over.")
        move = game.read_move(state, "".join(typed.split()))
        if move is None:
            labels = listed([game.label(state, each) for each in legal[:12]], len(legal), "or")
            choices = f" {self.mover} can play {labels}." if labels else ""
            raise TutorError(f"{quoted(typed)} is not a legal move here.{choices}")
        return self.played(move)

    def begun_at(self, start: str, moves: str = "") -> Position:
        """The same game, scored in the same way, from another start."""
        game = copy(self.game)  # a start may set its rules
        notes: list[str] = []
        record = game.read_record(moves, notes)
        state = game.start(record.start.strip() or start.strip(), notes)
        if record.start:
            if start.strip() and game.start(start.strip(), []) != state:
                raise TutorError("The moves have a FEN tag, and --position differs. Give just one.")
            start = record.start
        if isinstance(game, GridGame) and re.search(r"""[\[("'“‘\n\r]""", start):
            start = game.spelled(game.to_set_up(state), game.is_first_players_turn(state))
        start = " ".join(start.split())  # as a file can hold it
        position = self._replace(game=game, start=start, moves=(), state=state, last=None)
        for number, typed in enumerate(record.moves, 1):
            if rule := game.unclaimed_draw(position.state):
                notes.append(f"The moves play on past a draw by {rule}.")
            try:
                position = position.after(typed, may_play_on=bool(rule))
            except TutorError as error:
                raise TutorError(f"Move {number}: {error}") from None
        return position._replace(notes=tuple(dict.fromkeys(notes)))

    def taken_back(self, count: int) -> Position:
        return self.begun_at(self.start, " ".join(self.moves[:-count]))

    def begun_by_the_other(self) -> Position:
        """The same board with the other player to move, where it leaves that open."""
        game, is_first = self.game, self.is_first_players_turn
        if isinstance(game, GridGame) and not self.moves:
            with suppress(TutorError):
                return self.begun_at(f"{self.start} {game.players[is_first]} to move")
        advice = (
            ' To let O begin, end --position with "O to move".'
            if self.moves and isinstance(game, GridGame)
            else ""
        )
        raise TutorError(
            f"In a game the position says who moves: here {self.mover}, who is "
            f"{'MAX' if is_first else 'MIN'}.{advice}"
        )


def set_up(
    name: object,
    start: str = "",
    moves: str = "",
    quick_wins: bool = False,
    evaluate: str | Callable[..., Any] | None = None,
) -> Position:
    """`name` and `evaluate` may be the paths of files that may run, or a program's own objects."""
    game: Game[Any, Any]
    if isinstance(name, str) and not is_own(name):
        game = rules_of(name := name.lower())
    else:
        from tutor.games.own import OwnGame

        game = OwnGame(name)
    evaluation = None
    if evaluate:
        from tutor.games.own_evaluation import OwnEvaluation

        evaluation = OwnEvaluation(evaluate, game)
        game.win = evaluation.win
    name = name if isinstance(name, str) else "game.py"
    return Position(name, game, "", (), None, None, quick_wins, (), evaluation).begun_at(
        start, moves
    )
