"""A game against the search: the moves so far, the search's replies, and the coach's findings."""

from contextlib import suppress
from pathlib import Path
from random import Random

from tutor.core import catalogue
from tutor.core.options import WINDOW
from tutor.core.recorder import Recorder, StepBudgetExceeded
from tutor.core.settings import Settings
from tutor.core.tree import MAX, MAX_LEVELS, MIN, Kind
from tutor.formats.document import Document
from tutor.formats.writing import write_text
from tutor.games import is_own
from tutor.games.position import Position, set_up
from tutor.games.tree import GameTree
from tutor.session.opponent import SLIPS, Opponent
from tutor.session.turn import Turn
from tutor.system.consent import allow
from tutor.system.errors import TutorError
from tutor.system.jobs import Job
from tutor.system.records import RecordFolder
from tutor.system.text import listed

# Version 1 had no `seconds` and no `slips`. Before version 3 the opponent had no quiet leaves by
# default, so only since then does a record without them mean that they were turned off.
GAMES = RecordFolder("games", "saved game", {"tree": str, "you": str}, version=3)


class Match:
    def __init__(
        self,
        position: Position,
        opponent: Opponent,
        you: Kind | None = None,
        record: Path | None = None,
    ) -> None:
        """Start a game, or go on with the saved game whose file is `record`.

        Quicker wins always score more, or the opponent could put off a win for ever.
        """
        position = position._replace(quick_wins=True)
        settings = opponent.settings
        if settings.depth == 0:
            raise TutorError("The search needs a depth of at least 1 to choose a move.")
        settings.implementation.validate(GameTree(position), settings)
        if given := settings.active_options.keys() & {WINDOW, "playouts"}:
            raise TutorError(
                f"{min(given)} is for one search, and not for each move of a game. Leave it out."
            )
        self.opponent, self._opening, self.random = opponent, position, Random()
        self.turn = Turn(position, self._coach(position))
        self.you = you or self.mover
        self.problem = ""  # why the game is not being saved
        self.typed_ahead: list[str] = []
        self.thinking: Job[Turn | None] = Job(lambda: None)
        self._search: Recorder | None = None
        self._path = GAMES.new_path()
        self._set_aside: list[tuple[Turn, Position, Kind, Path]] = []  # by setting up a position
        if record:
            with suppress(OSError):  # a copy that is still running will write its own file again
                record.rename(self._path)
                self._path.touch()
        self._think()

    @property
    def position(self) -> Position:
        return self.turn.position

    @property
    def settings(self) -> Settings:
        return self.opponent.settings

    @property
    def document(self) -> Document:
        return Document(GameTree(self.position), self.settings, self.position.title)

    @property
    def mover(self) -> Kind:
        return MAX if self.position.is_first_players_turn else MIN

    @property
    def is_over(self) -> bool:
        return not self.turn.moves

    @property
    def is_your_turn(self) -> bool:
        return self.mover is self.you and not self.is_over

    @property
    def is_replying(self) -> bool:
        return not (self.is_your_turn or self.is_over or self.thinking.problem)

    def _coach(self, position: Position) -> Settings:
        """Return the coach's settings: the opponent's, as far as they can value every move."""
        settings, game = self.settings, position.game
        if settings.implementation.grows_a_tree:  # it only estimates
            settings = Settings(depth=settings.depth or game.depth)
        elif settings.depth is None and settings.is_on("deepen"):
            settings = settings._replace(depth=game.depth)
        if game.has_captures:
            settings = settings.with_changes(algorithm=catalogue.DEFAULT, quiet_leaves=True)
        return settings

    def _think(self) -> None:
        """In the background: the search's move, or else the coach's view of your last and next."""
        self.thinking.cancel()
        turn, yours, opponent = self.turn, self.after_your_move, self.opponent
        is_its_turn, self._search = not (self.is_your_turn or self.is_over), None

        def watch(search: Recorder) -> None:
            self._search = search

        def work() -> Turn | None:
            if is_its_turn:
                return opponent.reply(turn, self.random, watch)
            try:
                for each in filter(None, [yours and yours.before, turn]):
                    each.appraise()
            except StepBudgetExceeded:
                raise TutorError("The coach cannot see to the end. Set a lower depth.") from None
            return None

        self.thinking = Job(work, "The search" if is_its_turn else "The coach").start()

    def _go(self, turn: Turn) -> None:
        self.turn, self.typed_ahead = turn, []
        self._think()
        try:
            opponent = {"seconds": self.opponent.seconds, "slips": self.opponent.slips}
            GAMES.write(
                self._path, {"tree": write_text(self.document), "you": self.you.value, **opponent}
            )
            self.problem = ""
        except TutorError as error:
            self.problem = f"This game is not being saved. {error}"

    def _go_afresh(self, position: Position) -> None:
        self._go(Turn(position, self._coach(position)))

    def take_reply(self) -> None:
        """Make the search's move if it has found one, and then any move that was typed ahead."""
        if not self.is_replying or self.thinking.is_running or self.thinking.problem:
            return
        waiting = self.typed_ahead
        self._go(self.thinking.result() or self.turn)
        if waiting:
            self.play(waiting[0])
            self.typed_ahead = waiting[1:]

    def play(self, typed: str) -> None:
        if self.is_replying:
            self.typed_ahead.append(typed)
        elif self.is_your_turn or self.is_over:
            self._go(self.turn.after(self.position.after(typed)))
        else:
            raise TutorError("It is the search's turn, and it has stopped. Set a lower depth.")

    def take_back(self) -> None:
        """Undo your last move, and any reply to it; or before any, the setting up."""
        count = 2 if self.mover is self.you else 1
        if len(self.position.moves) < count:
            if not self._set_aside:
                raise TutorError("You have no move to take back.")
            turn, self._opening, self.you, self._path = self._set_aside.pop()
            self._go_afresh(turn.position)
            return
        earlier = self.turn.before if count == 1 else self.turn.before and self.turn.before.before
        if earlier:
            self._go(earlier)
        else:
            self._go_afresh(self.position.taken_back(count))

    def restart(self) -> None:
        self._go_afresh(self._opening)

    def begin_at(self, position: Position) -> None:
        """A new game, in which you move first. The old one keeps its record."""
        position = position._replace(quick_wins=True)
        self._set_aside.append((self.turn, self._opening, self.you, self._path))
        self._opening, self._path = position, GAMES.new_path()
        self.you = MAX if position.is_first_players_turn else MIN
        self.opponent = self.opponent.with_table_for(position)
        self._go_afresh(position)

    def swap_sides(self) -> None:
        self.you = self.you.opponent
        self._go_afresh(self.position)

    def set_depth(self, text: str) -> None:
        if text not in ("none", *map(str, range(1, MAX_LEVELS + 1))):
            raise TutorError(f"The depth is a number from 1 to {MAX_LEVELS}, or none.")
        depth, opponent = None if text == "none" else int(text), self.opponent
        fixed = opponent._replace(settings=self.settings.with_changes(depth=depth))
        self.opponent = opponent.timed(None, depth) if opponent.seconds else fixed
        self._go_afresh(self.position)

    def set_time(self, text: str) -> None:
        if text == "none":
            self.opponent = self.opponent.timed(None, self.position.game.depth)
        else:
            try:
                self.opponent = self.opponent.timed(float(text.removesuffix("s")))
            except ValueError:
                raise TutorError(
                    "The time is a number of seconds, such as 2 or 0.5, or none."
                ) from None
        self._go_afresh(self.position)

    def set_algorithm(self, name: str) -> None:
        """With no name, it changes between alpha-beta and MCTS."""
        is_usual = self.settings.algorithm == catalogue.DEFAULT
        old = (
            self.opponent.timed(None, self.settings.depth or self.position.game.depth)
            if self.opponent.seconds
            else self.opponent
        )
        settings = old.settings.with_changes(
            algorithm=name or (catalogue.SAMPLING if is_usual else catalogue.DEFAULT)
        )
        settings.implementation.validate(GameTree(self.position), settings)
        opponent = old._replace(settings=settings).with_table_for(self.position)
        self.opponent = opponent.timed(self.opponent.seconds) if self.opponent.seconds else opponent
        self._go_afresh(self.position)

    def set_slips(self, word: str) -> None:
        """With no word, the next choice in turn."""
        words = list(SLIPS)
        word = word or words[(words.index(self.opponent.slips) + 1) % len(words)]
        if word not in SLIPS:
            raise TutorError(f"It slips {listed(words, joiner='or')}.")
        self.opponent = self.opponent._replace(slips=word)
        self._go(self.turn)

    def _after_a_move_of(self, player: Kind) -> Turn | None:
        turn = self.turn.before if self.mover is player else self.turn
        return turn if turn and turn.before else None

    @property
    def after_your_move(self) -> Turn | None:
        return self._after_a_move_of(self.you)

    @property
    def after_its_move(self) -> Turn | None:
        return self._after_a_move_of(self.you.opponent)

    @property
    def depth_so_far(self) -> int | None:
        """Of the search that is deepening now."""
        return (
            self._search.final_pass.move_order.depth_limit
            if self._search and self._search.passes[1:]
            else None
        )


def new_match(name: str) -> Match:
    position = set_up(allow(name) if is_own(name) else name)
    return Match(position, Opponent.for_game(position, Settings(depth=position.game.depth)))
