"""A match against the computer: its turns, and the searches behind them.

Two searches take part. The opponent chooses the computer's moves. The coach values every move that
the user could make, and the opponent's best few. `commentary.py` puts its findings into words.
"""

from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from tutor.core import catalogue
from tutor.core.options import WINDOW
from tutor.core.recorder import Recorder, StepBudgetExceeded
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MAX_LEVELS, MIN, Kind
from tutor.explain import coaching
from tutor.formats.document import Document
from tutor.games import is_user_game
from tutor.games.analysis import LOSS
from tutor.games.position import Position, load_position
from tutor.games.tree import GameTree
from tutor.session.opponent import MISTAKE_CHANCES, Opponent
from tutor.session.saved_games import SavedGame, new_game_path, save_game, saved_games
from tutor.session.turn import Turn
from tutor.system.consent import ConsentNeeded, allow
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.system.text import listed

COACH_GAVE_UP = "The coach's search is too large. Set a lower depth."


class _SuspendedGame(NamedTuple):
    """A game that was left in order to play from another position. Undo brings it back."""

    position: Position
    opening: Position
    user_side: Kind
    path: Path


def _side_to_move(position: Position) -> Kind:
    return MAX if position.is_first_players_turn else MIN


class Match:
    """A game between the user and the computer, which is saved after every move.

    The searches run in the background, as the job `thinking`. When that has finished, the front
    end calls `take_reply`.
    """

    def __init__(
        self,
        position: Position,
        opponent: Opponent,
        you: Kind | None = None,
        record: Path | None = None,
    ) -> None:
        """Start a game, or go on with the saved game whose file is `record`.

        By default the user has the side that is to move. Quicker wins always score more, or the
        opponent could put off a win for ever. Raise TutorError if its settings cannot play.
        """
        position = position._replace(quick_wins=True)
        _require_playable(position, opponent.settings)
        self.opponent = opponent
        self.random = Random()
        self.turn = Turn(position, self._coach_settings(position))
        self.you = you or self.mover
        self.problem = ""  # why the game is not being saved
        self.typed_ahead: list[str] = []  # moves that were typed while the opponent was thinking
        self.thinking: Job[Turn | None] = Job(lambda: None)
        self._opening = position
        self._running_search: Recorder | None = None
        self._path = new_game_path()
        self._suspended: list[_SuspendedGame] = []
        if record:
            with suppress(OSError):  # a copy that is still running will write its own file again
                record.rename(self._path)
                self._path.touch()
        self._start_thinking()

    # How the game stands

    @property
    def position(self) -> Position:
        return self.turn.position

    @property
    def settings(self) -> Settings:
        """The settings of the opponent's search."""
        return self.opponent.settings

    @property
    def document(self) -> Document:
        """The game tree from the current position, with the opponent's settings."""
        return Document(GameTree(self.position), self.settings, self.position.title)

    @property
    def mover(self) -> Kind:
        """The side that is to move."""
        return _side_to_move(self.position)

    @property
    def is_over(self) -> bool:
        return not self.turn.moves

    @property
    def is_your_turn(self) -> bool:
        return self.mover is self.you and not self.is_over

    @property
    def is_replying(self) -> bool:
        """Whether the opponent is to move, and its search has neither failed nor been stopped."""
        return not (self.is_your_turn or self.is_over or self.thinking.problem)

    @property
    def after_your_move(self) -> Turn | None:
        """The turn that the user's last move led to, or None if the user has not moved."""
        return self._turn_after_move_by(self.you)

    @property
    def after_opponents_move(self) -> Turn | None:
        """The turn that the opponent's last move led to, or None if it has not moved."""
        return self._turn_after_move_by(self.you.opponent)

    @property
    def after_losing_move(self) -> Turn | None:
        """The turn after the mistake since which the user was lost, once the game has ended."""
        turn = self.after_your_move if self.is_over else None
        while turn and turn.before and turn.before.is_appraised:
            if any(appraisal.outcome != LOSS for appraisal in turn.before.appraised):
                played = coaching.appraisal_of(turn.before.appraised, turn.position.moves[-1])
                return turn if played.outcome == LOSS else None
            turn = turn.before.before
        return None

    @property
    def reply_to_explain(self) -> Turn | None:
        """The turn after the opponent's move whose alternatives the coach lists, if there is one.

        That is its last move; or at the end of a lost game, its answer to the move that lost.
        """
        if after_mistake := self.after_losing_move:
            turn: Turn | None = self.turn
            while turn and turn.before is not after_mistake:
                turn = turn.before
            if turn:
                return turn
        return self.turn if self.turn is self.after_opponents_move else None

    def _turn_after_move_by(self, side: Kind) -> Turn | None:
        """Return the turn that this side's last move led to, or None if it has not moved."""
        turn = self.turn.before if self.mover is side else self.turn
        return turn if turn and turn.before else None

    @property
    def depth_so_far(self) -> int | None:
        """The depth that the opponent's iterative deepening has reached, or None if none has."""
        search = self._running_search
        if search and len(search.passes) > 1:
            return search.final_pass.move_order.depth_limit
        return None

    # Making and undoing moves

    def play(self, label: str) -> None:
        """Make the user's move, or queue it if the opponent is still thinking.

        Raise TutorError if the move is not legal, or if the opponent has failed to move.
        """
        if self.is_replying:
            self.typed_ahead.append(label)
        elif self.is_your_turn or self.is_over:
            self._go_to(self.turn.followed_by(self.position.after(label)))
        else:
            raise TutorError(
                "It is the opponent's turn, but its search has stopped. Set a lower depth."
            )

    def take_reply(self) -> None:
        """Make the opponent's move if it has found one, and then any move that was typed ahead."""
        if not self.is_replying or self.thinking.is_running or self.thinking.problem:
            return
        queued = self.typed_ahead
        self._go_to(self.thinking.result() or self.turn)
        if queued:
            self.play(queued[0])
            self.typed_ahead = queued[1:]

    @property
    def _plies_to_take_back(self) -> int:
        return 2 if self.mover is self.you else 1

    @property
    def can_take_back(self) -> bool:
        return len(self.position.moves) >= self._plies_to_take_back or bool(self._suspended)

    def take_back(self) -> None:
        """Undo the user's last move and any reply to it. Raise TutorError if there is none.

        At a position that was set up, go back to the game that was left for it.
        """
        plies = self._plies_to_take_back
        if len(self.position.moves) < plies:
            self._return_to_suspended_game()
            return
        earlier = self.turn.before
        if earlier and plies == 2:
            earlier = earlier.before
        if earlier:
            self._go_to(earlier)
        else:
            self._go_to_position(self.position.taken_back(plies))

    def _return_to_suspended_game(self) -> None:
        """Go back to the game that was last left for a new position. Raise TutorError if none."""
        if not self._suspended:
            raise TutorError("You have no move to take back.")
        game = self._suspended.pop()
        self._opening = game.opening
        self.you = game.user_side
        self._path = game.path
        self._go_to_position(game.position)

    def restart(self) -> None:
        """Play again from the position at which this game began."""
        self._go_to_position(self._opening)

    def begin_at(self, position: Position) -> None:
        """Start a new game from a position, with the user to move. The old one stays saved."""
        position = position._replace(quick_wins=True)
        self._suspended.append(
            _SuspendedGame(
                position=self.position, opening=self._opening, user_side=self.you, path=self._path
            )
        )
        self._opening = position
        self._path = new_game_path()
        self.you = _side_to_move(position)
        self.opponent = self.opponent.with_table_for(position)
        self._go_to_position(position)

    def swap_sides(self) -> None:
        """Give the user the opponent's side, and the opponent the user's."""
        self.you = self.you.opponent
        self._go_to_position(self.position)

    # Changing the opponent. Each of these takes typed text, and raises TutorError if it is wrong.

    def set_depth(self, text: str) -> None:
        """Make the opponent search to a depth and not for a time; `none` means no limit."""
        if text not in ("none", *map(str, range(1, MAX_LEVELS + 1))):
            raise TutorError(f"The depth is a number from 1 to {MAX_LEVELS}, or none.")
        depth = None if text == "none" else int(text)
        if self.opponent.seconds:
            self.opponent = self.opponent.with_limits(None, depth)
        else:
            self.opponent = self.opponent._replace(settings=self.settings.with_changes(depth=depth))
        self._go_to_position(self.position)

    def set_time(self, text: str) -> None:
        """Make the opponent think for so many seconds a move; `none` means the usual depth."""
        if text == "none":
            self.opponent = self.opponent.with_limits(None, self.position.game.depth)
        else:
            try:
                self.opponent = self.opponent.with_limits(float(text.removesuffix("s")))
            except ValueError:
                raise TutorError(
                    "The time is a number of seconds, such as 2 or 0.5, or none."
                ) from None
        self._go_to_position(self.position)

    def set_algorithm(self, name: str) -> None:
        """Change the opponent's algorithm. With no name, switch between alpha-beta and MCTS."""
        if not name:
            is_default = self.settings.algorithm == catalogue.DEFAULT
            name = catalogue.SAMPLING if is_default else catalogue.DEFAULT
        opponent = self.opponent
        seconds = opponent.seconds
        if seconds:  # each algorithm keeps to a time by settings of its own
            opponent = opponent.with_limits(None, self.settings.depth or self.position.game.depth)
        settings = opponent.settings.with_changes(algorithm=name)
        settings.implementation.validate(GameTree(self.position), settings)
        opponent = opponent._replace(settings=settings).with_table_for(self.position)
        self.opponent = opponent.with_limits(seconds) if seconds else opponent
        self._go_to_position(self.position)

    def set_mistake_rate(self, rate: str) -> None:
        """Make the opponent err `never`, `sometimes` or `always`; with "", the next of those."""
        rates = list(MISTAKE_CHANCES)
        if not rate:
            rate = rates[(rates.index(self.opponent.mistake_rate) + 1) % len(rates)]
        if rate not in rates:
            raise TutorError(f"Choose how often the opponent errs: {listed(rates, joiner='or')}.")
        self.opponent = self.opponent._replace(mistake_rate=rate)
        self._go_to(self.turn)

    # What follows every change

    def _go_to_position(self, position: Position) -> None:
        """Make a position current, forgetting the earlier turns and the coach's findings."""
        self._go_to(Turn(position, self._coach_settings(position)))

    def _go_to(self, turn: Turn) -> None:
        """Make a turn current, start the search that it calls for, and save the game."""
        self.turn = turn
        self.typed_ahead = []
        self._start_thinking()
        self._save()

    def _save(self) -> None:
        """Write the game to its record. A failure is noted in `problem`."""
        try:
            save_game(self._path, self.position, self.opponent, self.you)
            self.problem = ""
        except TutorError as error:
            self.problem = f"This game is not being saved. {error}"

    def _coach_settings(self, position: Position) -> Settings:
        """Return the coach's settings: the opponent's, as far as they can value every move."""
        settings = self.settings
        game = position.game
        if not settings.implementation.is_exact:
            settings = Settings(depth=settings.depth or game.depth)
        elif settings.depth is None and settings.is_on("deepen"):
            settings = settings._replace(depth=game.depth)
        if game.has_captures:
            settings = settings.with_changes(algorithm=catalogue.DEFAULT, quiet_leaves=True)
        return settings

    def _start_thinking(self) -> None:
        """Cancel any search, and start the opponent's if it is to move, or else the coach's."""
        self.thinking.cancel()
        self._running_search = None
        if self.is_your_turn or self.is_over:
            self.thinking = self._coach_job().start()
        else:
            self.thinking = self._opponent_job().start()

    def _opponent_job(self) -> Job[Turn | None]:
        """Return a job that chooses the opponent's move, and gives the turn after it."""
        turn = self.turn
        opponent = self.opponent

        def on_search(search: Recorder) -> None:
            self._running_search = search

        def choose_move() -> Turn | None:
            reply = opponent.reply(turn, self.random, on_search)
            next_turn = turn.followed_by(turn.position.played(reply.move))
            next_turn.opponent_move = reply
            return next_turn

        return Job(choose_move, "The search")

    def _coach_job(self) -> Job[Turn | None]:
        """Return a job that looks into the user's last move, the reply, and the moves from here."""
        turn = self.turn
        after_last_move = self.after_your_move
        after_reply = self.reply_to_explain

        def appraise() -> None:
            try:
                if after_last_move and after_last_move.before:
                    after_last_move.before.appraise()
                if after_reply:
                    after_reply.find_alternatives()
                turn.appraise()
            except StepBudgetExceeded:
                raise TutorError(COACH_GAVE_UP) from None

        return Job(appraise, "The coach")


def _require_playable(position: Position, settings: Settings) -> None:
    """Raise TutorError unless a search with these settings can choose each move of the game."""
    if settings.depth == 0:
        raise TutorError("The search needs a depth of at least 1 to choose a move.")
    settings.implementation.validate(GameTree(position), settings)
    if unsuitable := settings.active_options.keys() & {WINDOW, "playouts"}:
        raise TutorError(
            f"The {min(unsuitable)} option cannot be used when playing a game. Leave it out."
        )


def new_match(name: str) -> Match:
    """Return a match against the usual opponent, of a bundled game or of one in a Python file.

    The user has named that file, so it is run without asking.
    """
    position = load_position(allow(name) if is_user_game(name) else name)
    return Match(position, Opponent.for_game(position, Settings(depth=position.game.depth)))


def resume(game: SavedGame) -> Match:
    """Return a saved match, going on from where it was left. Raise as `SavedGame.parse` does."""
    position, opponent, user_side = game.parse()
    return Match(position, opponent, user_side, record=game.path)


def resume_match(notices: list[str]) -> Match:
    """Return the newest saved match that can be read. Raise TutorError if there is none.

    The first record that cannot be read adds a message to `notices`.
    """
    for game in saved_games(notices):
        try:
            return resume(game)
        except ConsentNeeded:
            raise
        except TutorError as error:
            if not notices:
                notices.append(str(error))
    raise TutorError(" ".join([*notices, "There is no game to resume."]))
