"""A game's position as people name it: a start, and the moves played since."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.core.values import Value
from tutor.games import is_user_game, load_rules
from tutor.games.game import POINTS, GameRules, ScoreUnit
from tutor.games.grid import GridGame
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

if TYPE_CHECKING:
    from tutor.games.user_evaluation import UserEvaluation

_MAX_MOVES_LISTED = 12
# A grid with any of these was pasted from a program, and would not survive on one line of a file.
_PASTED_GRID = r"""[\[("'“‘\n\r]"""


class Position(NamedTuple):
    """A state of a game, with the game's rules, how it was reached and how it is scored."""

    name: str  # the name of a bundled game, or the path of the user's own
    game: GameRules[Any, Any]
    start: str  # the text of the first position; empty for the usual one
    moves: tuple[str, ...]  # the labels of the moves played since
    state: Any
    last: Any  # the move that led here, or None
    quick_wins: bool = False  # whether a quicker win scores higher
    notes: tuple[str, ...] = ()  # what was assumed in reading the start and the moves
    evaluation: UserEvaluation | None = None  # replaces the game's own evaluation
    follows_a_capture: bool = False

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def is_first_players_turn(self) -> bool:
        return self.game.is_first_players_turn(self.state)

    @property
    def mover(self) -> str:
        """The name of the player who is to move."""
        return self.game.players[0 if self.is_first_players_turn else 1]

    @property
    def terms(self) -> Callable[[Any], Mapping[str, Value]]:
        """The function that gives a state's evaluation terms: the user's, or else the game's."""
        return self.evaluation.terms if self.evaluation else self.game.terms

    @property
    def unit(self) -> ScoreUnit:
        """The unit of the evaluation. A user's own is in points, whatever the game."""
        return POINTS if self.evaluation else self.game.unit

    @property
    def runs_users_code(self) -> bool:
        """Whether the rules or the evaluation are the user's own Python."""
        return is_user_game(self.name) or self.evaluation is not None

    def played(self, move: Any) -> Position:
        """Return the position after a legal move, given as one of the game's own move objects."""
        return self._replace(
            moves=(*self.moves, self.game.label(self.state, move)),
            state=self.game.play(self.state, move),
            last=move,
            follows_a_capture=self.game.is_capture(self.state, move),
        )

    def after(self, typed: str, may_play_on: bool = False) -> Position:
        """Return the position after a move, given as a person would type it.

        Raises TutorError if the move is not legal or, unless `may_play_on`, if the game is over.
        """
        legal_moves = self.game.moves(self.state)
        if not legal_moves and not may_play_on:
            raise TutorError(f"{quoted(typed)} cannot be played: the game is over.")
        move = self.game.read_move(self.state, "".join(typed.split()))
        if move is None:
            message = f"{quoted(typed)} is not a legal move here."
            if legal_moves:
                shown = legal_moves[:_MAX_MOVES_LISTED]
                labels = [self.game.label(self.state, legal) for legal in shown]
                message += f" {self.mover} can play {listed(labels, len(legal_moves), 'or')}."
            raise TutorError(message)
        return self.played(move)

    def with_start(self, start: str, moves: str = "") -> Position:
        """Return a position of the same game, scored in the same way, from this start and moves.

        Raises TutorError if either cannot be read.
        """
        game = copy(self.game)  # reading a start may change the rules, as Nim's does
        notes: list[str] = []
        record = game.read_record(moves, notes)
        state = game.start(record.start.strip() or start.strip(), notes)
        if record.start:
            if start.strip() and game.start(start.strip(), []) != state:
                raise TutorError("The moves have a FEN tag, and --position differs. Give just one.")
            start = record.start
        if isinstance(game, GridGame) and re.search(_PASTED_GRID, start):
            start = game.position_text(game.editable_rows(state), game.is_first_players_turn(state))
        start = " ".join(start.split())  # on one line, as a file can hold it
        position = self._replace(
            game=game, start=start, moves=(), state=state, last=None, follows_a_capture=False
        )
        for number, typed in enumerate(record.moves, 1):
            if draw_rule := game.unclaimed_draw(position.state):
                notes.append(f"The moves play on past a draw by {draw_rule}.")
            try:
                position = position.after(typed, may_play_on=bool(draw_rule))
            except TutorError as error:
                raise TutorError(f"Move {number}: {error}") from None
        return position._replace(notes=tuple(dict.fromkeys(notes)))

    def taken_back(self, count: int) -> Position:
        """Return the position before the last `count` moves."""
        return self.with_start(self.start, " ".join(self.moves[:-count]))

    def with_other_player_to_move(self) -> Position:
        """Return the same board with the other player to move.

        Raises TutorError unless it is a grid on which either player could be next.
        """
        advice = ""
        if isinstance(self.game, GridGame):
            if self.moves:
                advice = ' To let O begin, end --position with "O to move".'
            else:
                other_player = self.game.players[1 if self.is_first_players_turn else 0]
                with suppress(TutorError):
                    return self.with_start(f"{self.start} {other_player} to move")
        role = "MAX" if self.is_first_players_turn else "MIN"
        raise TutorError(
            f"In a game the position says who moves: here {self.mover}, who is {role}.{advice}"
        )


def load_position(
    name: object,
    start: str = "",
    moves: str = "",
    quick_wins: bool = False,
    evaluate: str | Callable[..., Any] | None = None,
) -> Position:
    """Load a game, and return its position after playing `moves` from `start`.

    `name` is a bundled game's name, the path of a user's file, or an object with a game's
    functions. `evaluate` is likewise a path or a function. Raises TutorError for bad input, and
    for a file that the user has not allowed to run.
    """
    # The modules for users' code are slow to import, and a bundled game does not need them.
    game: GameRules[Any, Any]
    if isinstance(name, str) and not is_user_game(name):
        name = name.lower()
        game = load_rules(name)
    else:
        from tutor.games.user_game import UserGame

        game = UserGame(name)
    evaluation = None
    if evaluate:
        from tutor.games.user_evaluation import UserEvaluation

        evaluation = UserEvaluation(evaluate, game)
        game.win = evaluation.win_score
    unstarted = Position(
        name=name if isinstance(name, str) else "game.py",
        game=game,
        start="",
        moves=(),
        state=None,
        last=None,
        quick_wins=quick_wins,
        evaluation=evaluation,
    )
    return unstarted.with_start(start, moves)
