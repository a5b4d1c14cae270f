"""A game against the search: the moves so far, the search's replies, and each move's value."""

from contextlib import suppress

from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.games.position import Position, set_up
from tutor.games.tree import GameTree
from tutor.model.tree import MAX_LEVELS, ROOT, Kind
from tutor.model.values import Value
from tutor.search.run import solve, value_of
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.jobs import Job, parts
from tutor.system.records import RecordFolder

GAMES = RecordFolder("games", "saved game", {"tree": str, "you": str})


class Match:
    def __init__(self, position: Position, settings: Settings, you: Kind | None = None) -> None:
        if settings.depth == 0:
            raise TutorError("The search needs a depth of at least 1 to choose a move.")
        self.settings, self._opening = settings, position
        self.tree = GameTree(position)
        self.you = you or self.tree.kinds[ROOT]
        self.values: dict[int, Value] = {}
        self._searches: dict[tuple[str, ...], tuple[Position, Settings]] = {}  # by the moves after
        self.problem = ""  # why the game is not being saved
        self.typed_ahead: list[str] = []
        self.thinking: Job[str | None] = Job(lambda: None)
        self._path = GAMES.new_path()
        self._think()

    @property
    def position(self) -> Position:
        return self.tree.position

    @property
    def document(self) -> Document:
        return Document(self.tree, self.settings, self.position.title)

    @property
    def is_over(self) -> bool:
        return self.tree.is_leaf(ROOT)

    @property
    def is_your_turn(self) -> bool:
        return self.tree.kinds[ROOT] is self.you and not self.is_over

    def _think(self) -> None:
        """In the background: the value of each of your moves, or else the search's own move."""
        self.thinking.cancel()
        tree, settings, is_your_turn = self.tree, self.settings, self.is_your_turn
        values = self.values = {}

        def work() -> str | None:
            if is_your_turn:
                for child in parts(tree.children(ROOT)):
                    values[child] = value_of(tree, settings, child)
                return None
            line = solve(tree, settings).result.line
            return tree.move(line[0]) if line else None

        self.thinking = Job(work, "The search").start()

    def _go(self, position: Position) -> None:
        self.tree, self.typed_ahead = GameTree(position), []
        self._think()
        try:
            GAMES.write(self._path, {"tree": write_text(self.document), "you": self.you.value})
            self.problem = ""
        except TutorError as error:
            self.problem = f"This game is not being saved. {error}"

    @property
    def is_replying(self) -> bool:
        return not (self.is_your_turn or self.is_over or self.thinking.problem)

    def take_reply(self) -> None:
        """Make the search's move if it has found one, and then any move that was typed ahead."""
        if not self.is_replying or self.thinking.is_running:
            return
        after = self.position.after(self.thinking.result() or "")
        self._searches[after.moves] = self.position, self.settings
        waiting = self.typed_ahead
        self._go(after)
        if waiting:
            self.play(waiting[0])
            self.typed_ahead = waiting[1:]

    def play(self, typed: str) -> None:
        if self.is_replying:
            self.typed_ahead.append(typed)
        elif self.is_your_turn or self.is_over:
            self._go(self.position.after(typed))
        else:
            raise TutorError("It is the search's turn, and it has stopped. Set a lower depth.")

    def take_back(self) -> None:
        """Undo your last move, and any reply to it."""
        position, moves = self.position, self.position.moves
        count = 2 if self.tree.kinds[ROOT] is self.you else 1
        if len(moves) < count:
            raise TutorError("You have no move to take back.")
        self._go(
            set_up(position.name, position.start, " ".join(moves[:-count]), position.quick_wins)
        )

    def restart(self) -> None:
        self._go(self._opening._replace(quick_wins=self.position.quick_wins))

    def swap_sides(self) -> None:
        self.you = self.you.opponent
        self._go(self.position)

    def switch_quick_wins(self) -> None:
        self._go(self.position._replace(quick_wins=not self.position.quick_wins))

    def set_depth(self, text: str) -> None:
        if text not in ("none", *map(str, range(1, MAX_LEVELS + 1))):
            raise TutorError(f"The depth is a number from 1 to {MAX_LEVELS}, or none.")
        self.settings = self.settings.changed(depth=None if text == "none" else int(text))
        self._go(self.position)

    def why(self) -> Document:
        """The search behind its last move."""
        moves = self.position.moves
        for played in (moves, moves[:-1]):
            if played in self._searches:
                position, settings = self._searches[played]
                return Document(GameTree(position), settings, self.position.title)
        raise TutorError("The search has made no move here yet.")


def last_game(notices: list[str]) -> tuple[Position, Settings, Kind] | None:
    """The newest game that can be read. The first that cannot gives a notice."""
    for path, data in GAMES.newest_first(notices):
        with suppress(TutorError, ValueError):
            document = read_text(data["tree"])
            if isinstance(document.tree, GameTree):
                return document.tree.position, document.settings, Kind(data["you"])
        notices[:] = notices or [
            f"The saved game {path.name} cannot be read here, and was skipped."
        ]
    return None


def resume_match(notices: list[str]) -> Match:
    if (found := last_game(notices)) is None:
        raise TutorError(" ".join([*notices, "There is no game to resume."]))
    return Match(*found)


def new_match(name: str) -> Match:
    position = set_up(name)
    return Match(position, Settings(depth=position.game.depth))
