"""What the tutor needs to know about a game. Two players take turns, and the first is MAX."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from tutor.core.tree import MAX_LEVELS
from tutor.core.values import Value

State = TypeVar("State")
Move = TypeVar("Move")
Cell = tuple[int, int]  # a row from the top, and a column
Rows = Sequence[Sequence[str]]  # one character a cell
EMPTY = "."


class Look(Enum):
    GRID = "marks between lines"
    DISCS = "discs in columns"
    CHECKERS = "discs on chequered squares"
    CHESS = "pieces on chequered squares"
    HEAPS = "rows of sticks"
    TEXT = "as it is written"


class Board(NamedTuple):
    look: Look
    rows: Rows
    marked: Collection[Cell] = ()  # what the last move changed
    row_names: str = ""
    column_names: str = ""
    cell_names: Mapping[Cell, str] = {}
    pieces: tuple[str, str] = ("X", "O")  # each player's characters

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def changed_from(self, before: "Board") -> "Board":
        """With the differences marked, for a game that does not mark its own moves."""
        changed = {
            (y, x)
            for y, (old, new) in enumerate(zip(before.rows, self.rows, strict=False))
            for x, pair in enumerate(zip(old, new, strict=False))
            if pair[0] != pair[1]
        }
        return self._replace(marked=changed)

    def owner(self, cell: Cell) -> int | None:
        """0 where the first player has a piece, and 1 for the second."""
        piece = self.rows[cell[0]][cell[1]]
        return next((side for side in (0, 1) if piece and piece in self.pieces[side]), None)


class Record(NamedTuple):
    """A game as it was written down."""

    moves: list[str]  # each as it was typed
    start: str = ""  # its first position, if it names one


class Game(ABC, Generic[State, Move]):
    title: str
    rules: str  # in one line, with how to type a move
    players: tuple[str, str]
    win: int  # the score of a win: far above any evaluation
    longest = MAX_LEVELS  # plies, so the most that can come off a win's score
    depth: int | None = None  # a depth limit that answers within about a second
    solving_depth: int | None = None  # one that a table and deepening can reach, if deeper
    needs_a_table = False  # to be played to the end at all
    step_budget = 3_000_000
    playouts = 1000  # as many as can be played in about a second
    verb = "play"
    has_captures = False
    has_evaluation = True
    subtracted_terms: Collection[str] = ()  # those written with a minus even when they are 0
    is_steady = True  # whether a position always gives its moves in the same order
    palette = ""  # what a cell can hold, if a position can be set up on the board

    @abstractmethod
    def start(self, position: str, notes: list[str]) -> State:
        """The usual start if `position` is empty. Raises TutorError if it cannot be read."""

    @abstractmethod
    def is_first_players_turn(self, state: State) -> bool: ...

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves, in search order: none if the game is over."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """The next state. The old one is left as it was."""

    @abstractmethod
    def result(self, state: State) -> int | None:
        """1 if the first player has won, -1 if the second has, 0 for a draw, else None."""

    @abstractmethod
    def terms(self, state: State) -> Mapping[str, Value]:
        """Return the numbers that add up to the evaluation, from the first player's side.

        Each is shown beside its name: `2 (X's open lines) - 1 (O's open lines)`.
        """

    def key(self, state: State, plies_left: int | None) -> Hashable:
        """The same for two states only if a search this deep cannot tell them apart."""
        return state

    def is_capture(self, state: State, move: Move) -> bool:
        return False

    def capture_rank(self, state: State, move: Move) -> int:
        """Return how promising a capture is. Past the depth limit, the highest is tried first."""
        return 0

    def is_forced(self, state: State) -> bool:
        """Whether the mover is in check or must capture, and so cannot stand."""
        return False

    def unclaimed_draw(self, state: State) -> str:
        """The rule, if one has ended the game that a record may play on past."""
        return ""

    # Moves, as people write and say them

    @abstractmethod
    def label(self, state: State, move: Move) -> str: ...

    def short_name(self, state: State, move: Move) -> str:
        """For the name of the node that it leads to."""
        return self.label(state, move)

    def spoken(self, state: State, move: Move) -> str:
        """What follows the `verb`."""
        return self.label(state, move)

    @abstractmethod
    def read_record(self, text: str, notes: list[str]) -> Record:
        """Split a list of moves, or a game's record. Raises TutorError if it cannot be read."""

    @abstractmethod
    def read_move(self, state: State, typed: str) -> Move | None:
        """The legal move that was meant. Raises TutorError if it can say why there is none."""

    # The board

    @abstractmethod
    def board(self, state: State, last: Move | None) -> Board: ...

    def for_evaluation(self, state: State) -> object:
        """What a user's own evaluation is given."""
        return [list(row) for row in self.board(state, None).rows]

    def cells(self, state: State, move: Move) -> Sequence[Cell]:
        """Those that a person points at, in turn, to make this move."""
        return ()

    def pointed_at(self, state: State, cell: Cell) -> Cell:
        return cell

    def to_set_up(self, state: State) -> list[list[str]]:
        return [list(row) for row in self.board(state, None).rows]

    def put(self, rows: list[list[str]], cell: Cell, piece: str) -> None:
        rows[cell[0]][cell[1]] = piece

    def spelled(self, rows: Rows, is_first_players_turn: bool) -> str:
        """A position that `start` reads. Only a game with a `palette` is asked."""
        raise NotImplementedError
