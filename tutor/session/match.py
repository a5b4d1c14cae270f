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
from tutor.system.jobs import Job, Pause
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
        self.notice = ""
        self.thinking = Job(lambda pause: None)
        self._reply: str | None = None
        self._path = GAMES.new_path()
        self._think()

    @property
    def position(self) -> Position:
        return self.tree.position

    @property
    def document(self) -> Document:
        return Document(self.tree, self.settings, self.tree.game.title)

    @property
    def is_over(self) -> bool:
        return self.tree.is_leaf(ROOT)

    @property
    def is_your_turn(self) -> bool:
        return self.tree.kinds[ROOT] is self.you and not self.is_over

    def _think(self) -> None:
        """In the background: the value of each of your moves, or else the search's own move."""
        self.thinking.cancel()
        self.thinking.wait()
        tree, settings, is_your_turn = self.tree, self.settings, self.is_your_turn
        self.values, self._reply = {}, None

        def work(pause: Pause) -> None:
            if is_your_turn:
                for child in tree.children(ROOT):
                    self.values[child] = value_of(tree, settings, child, pause)
            elif line := solve(tree, settings, pause).outcome.line:
                self._reply = tree.move(line[0])

        self.thinking = Job(work).start()

    def _go(self, position: Position) -> None:
        self.tree = GameTree(position)
        self._think()
        try:
            GAMES.write(self._path, {"tree": write_text(self.document), "you": self.you.value})
        except TutorError as error:
            self.notice = f"This game is not being saved. {error}"

    def take_reply(self) -> None:
        """Make the search's move, if it has found one."""
        if self._reply is not None:
            after = self.position.after(self._reply)
            self._searches[after.moves] = self.position, self.settings
            self._go(after)

    def settle(self) -> None:
        """Wait until the search has moved."""
        if not self.is_your_turn:
            self.thinking.wait()
            self.take_reply()

    def play(self, typed: str) -> None:
        if not (self.is_your_turn or self.is_over):
            raise TutorError("It is not your turn yet.")
        self._go(self.position.after(typed))

    def take_back(self) -> None:
        """Undo your last move, and any reply to it."""
        name, _, start, moves, _, _, quick_wins = self.position
        count = 2 if self.tree.kinds[ROOT] is self.you else 1
        if len(moves) < count:
            raise TutorError("You have no move to take back.")
        self._go(set_up(name, start, " ".join(moves[:-count]), quick_wins))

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
                return Document(GameTree(position), settings, self.tree.game.title)
        raise TutorError("The search has made no move here yet.")


def resume_match() -> Match:
    for _, data in GAMES.newest_first([]):
        with suppress(TutorError, ValueError):
            document = read_text(data["tree"])
            if isinstance(document.tree, GameTree):
                return Match(document.tree.position, document.settings, Kind(data["you"]))
    raise TutorError("There is no game to resume.")
