"""What the tutor needs to know about a game. Two players take turns, and the first is MAX."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from tutor.core.tree import MAX_LEVELS
from tutor.core.values import Value, show, simplify

State = TypeVar("State")
Move = TypeVar("Move")
Cell = tuple[int, int]  # a row from the top, and a column from the left
Rows = Sequence[Sequence[str]]  # one character for each cell
EMPTY = "."


def short_player_name(player: str) -> str:
    """Return a player's name for a narrow place: `P1` for `Player 1`."""
    return player.replace("Player ", "P")


class BoardStyle(Enum):
    """The style in which the renderers draw a board."""

    GRID = "marks between lines"
    DISCS = "discs in columns"
    CHECKERS = "discs on chequered squares"
    CHESS = "pieces on chequered squares"
    HEAPS = "rows of sticks"
    TEXT = "as it is written"


class Board(NamedTuple):
    """A position as it is drawn: its cells, their names, and which of them to highlight."""

    style: BoardStyle
    rows: Rows
    marked: Collection[Cell] = ()  # the cells that the last move changed
    row_names: str = ""  # one character for each row
    column_names: str = ""  # one character for each column
    cell_names: Mapping[Cell, str] = {}
    pieces: tuple[str, str] = ("X", "O")  # the characters of each player's pieces

    @property
    def width(self) -> int:
        """The number of cells in the longest row."""
        return max(map(len, self.rows), default=0)

    def changed_from(self, before: "Board") -> "Board":
        """Return this board with the cells highlighted in which it differs from an earlier one."""
        changed_cells = {
            (y, x)
            for y, (old_row, new_row) in enumerate(zip(before.rows, self.rows, strict=False))
            for x, (old, new) in enumerate(zip(old_row, new_row, strict=False))
            if old != new
        }
        return self._replace(marked=changed_cells)

    def owner(self, cell: Cell) -> int | None:
        """Return 0 if the first player has a piece on the cell, 1 if the second has, or None."""
        y, x = cell
        piece = self.rows[y][x]
        return next((side for side in (0, 1) if piece and piece in self.pieces[side]), None)


class Piece(NamedTuple):
    """A kind of piece that can be captured."""

    name: str
    plural: str
    value: int  # in the evaluation
    is_unique: bool = False  # whether each side starts with just one


class ScoreUnit(NamedTuple):
    """What the coach counts an evaluation in."""

    name: str
    plural: str
    size: int = 1  # how much of the evaluation makes one of them

    def amount(self, value: Value) -> Value:
        """Return an evaluation in this unit, exactly."""
        if self.size == 1:
            return value
        from fractions import Fraction  # slow to import, and only the coach needs it

        return simplify(Fraction(value) / self.size)

    def number(self, value: Value) -> str:
        """Return an evaluation in this unit with its sign: `+3`, or in hundredths `-8.75`."""
        text = show(value) if self.size == 1 else f"{float(self.amount(value)):.2f}"
        return f"+{text}" if value > 0 else text

    def noun_for(self, count: Value) -> str:
        """Return the singular or the plural, whichever follows this count."""
        return self.name if count in (1, -1) else self.plural


POINTS = ScoreUnit("point", "points")


class GameRecord(NamedTuple):
    """A game as it was written down."""

    moves: list[str]  # each as it was typed
    start: str = ""  # the first position, if the record gives one


class GameRules(ABC, Generic[State, Move]):
    """A game's rules, its evaluation, its notation and its board.

    A state is whatever the game finds convenient, and is never changed once it has been made.
    """

    title: str
    rules: str  # one line for a player, which also says how to type a move
    players: tuple[str, str]
    win: int  # the score of a win, which is far above any evaluation
    longest = MAX_LEVELS  # the plies in the longest game, so the most that comes off a win's score
    depth: int | None = None  # a depth limit that answers within about a second
    solving_depth: int | None = None  # a greater one that a table and deepening can reach
    needs_a_table = False  # whether a search to the end is too slow without a transposition table
    step_budget = 3_000_000  # a search that takes more steps is stopped
    playouts = 1000  # as many random games as can be played in about a second
    verb = "play"  # what one does with a move, as in "play e4" or "take the centre"
    unit = POINTS  # of its evaluation
    goal = "a win"  # what a move can threaten, block, allow or miss
    blocking_verb = "blocks"
    has_captures = False
    has_evaluation = True
    letters_note = ""  # a sentence for a player whose board has letters for pieces
    subtracted_terms: Collection[str] = ()  # terms that are written with a minus even when 0
    is_steady = True  # whether a position always gives its moves in the same order
    palette = ""  # what a cell can hold in the board editor; empty if the game has no editor

    @abstractmethod
    def start(self, position: str, notes: list[str]) -> State:
        """Return the state that `position` describes, or the usual start if that is empty.

        Anything that had to be assumed is added to `notes`. Raises TutorError if it cannot be read.
        """

    @abstractmethod
    def is_first_players_turn(self, state: State) -> bool: ...

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """Return the legal moves in search order. There are none if the game is over."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """Return the state after a move, leaving the old state as it was."""

    @abstractmethod
    def result(self, state: State) -> int | None:
        """Return 1 if the first player has won, -1 if the second has, 0 for a draw, else None."""

    @abstractmethod
    def terms(self, state: State) -> Mapping[str, Value]:
        """Return the numbers that add up to the evaluation, from the first player's side.

        Each is shown beside its name: `2 (X's open lines) - 1 (O's open lines)`.
        """

    def key(self, state: State, plies_left: int | None) -> Hashable:
        """Return the state's key in a transposition table.

        Two states may share a key only if a search of `plies_left` plies cannot tell them apart.
        """
        return state

    def is_capture(self, state: State, move: Move) -> bool:
        return False

    def capture_rank(self, state: State, move: Move) -> int:
        """Return how promising a capture is. Past the depth limit, the highest is tried first."""
        return 0

    def is_forced(self, state: State) -> bool:
        """Return whether the player to move is in check or must capture, so cannot stand pat."""
        return False

    def unclaimed_draw(self, state: State) -> str:
        """Return the name of the rule by which a draw could be claimed here, or "" if none.

        Such a draw ends a search, but the record of a real game may play on past it.
        """
        return ""

    # Moves, as people write and say them

    @abstractmethod
    def label(self, state: State, move: Move) -> str:
        """Return a move in the game's notation, as one word that `read_move` accepts."""

    def short_name(self, state: State, move: Move) -> str:
        """Return how a move appears in a node's identifier: `O5` in `2:O5`."""
        return self.label(state, move)

    def node_name(self, state: State, move: Move) -> str:
        """Return the name of the node that a move leads to: `O's centre`, `White's Nf3`."""
        mover = self.players[0 if self.is_first_players_turn(state) else 1]
        words = self.move_in_words(state, move).removeprefix("the ")
        return f"{short_player_name(mover)}'s {words}"

    def move_in_words(self, state: State, move: Move) -> str:
        """Return the words for a move that follow the game's `verb`: `the centre`, `column 4`."""
        return self.label(state, move)

    def move_as_subject(self, state: State, move: Move) -> str:
        """Return the words for a move as a sentence's subject: `the centre`, `taking 2 from A`."""
        return self.move_in_words(state, move)

    def explained_label(self, state: State, move: Move) -> str:
        """Return a move's label, with its meaning where that is not plain: `5, the centre`."""
        return self.label(state, move)

    @abstractmethod
    def read_record(self, text: str, notes: list[str]) -> GameRecord:
        """Split a list of moves, or a game's record. Raises TutorError if it cannot be read."""

    @abstractmethod
    def read_move(self, state: State, typed: str) -> Move | None:
        """Return the legal move that the text means, or None if there is none.

        Raises TutorError instead when it can say why there is none.
        """

    # What a move does, for the coach. Each description is words that follow the move's name.

    def describe_ending(self, state: State, move: Move) -> str:
        """Return how a move ends the game: `gives mate`."""
        return "ends the game"

    def describe_move(self, state: State, move: Move) -> str:
        """Return a fact about a move that wins and threatens nothing, or "": `castles`."""
        return ""

    def with_turn_passed(self, state: State) -> State | None:
        """Return the same board with the other player to move, which shows that player's threats.

        Return None if that makes no sense in this game, or in this state.
        """
        return None

    def captured_pieces(self, state: State, move: Move) -> Sequence[Piece]:
        return ()

    def capturer(self, state: State, move: Move) -> str:
        """Return the subject for a sentence about a capture, as in `the knight takes it`."""
        return self.label(state, move)

    def is_promotion(self, state: State, move: Move) -> bool:
        """Return whether a move turns a piece into one of another kind."""
        return False

    # The board

    @abstractmethod
    def board(self, state: State, last_move: Move | None) -> Board:
        """Return the board to draw, with the move that led to it highlighted."""

    def evaluation_input(self, state: State) -> object:
        """Return the copy of the position that is passed to a user's own evaluation function."""
        return [list(row) for row in self.board(state, None).rows]

    def cells(self, state: State, move: Move) -> Sequence[Cell]:
        """Return the cells that a person points at, in turn, to make this move."""
        return ()

    def cell_to_select(self, state: State, cell: Cell) -> Cell:
        """Return the cell that is selected when a person points at this one."""
        return cell

    # The board editor

    def editable_rows(self, state: State) -> list[list[str]]:
        """Return the position as rows of cells that the board editor may change."""
        return [list(row) for row in self.board(state, None).rows]

    def put(self, rows: list[list[str]], cell: Cell, piece: str) -> None:
        """Put a piece, or EMPTY, on a cell. Raises TutorError if it cannot go there."""
        y, x = cell
        rows[y][x] = piece

    def position_text(self, rows: Rows, is_first_players_turn: bool) -> str:
        """Return the editor's rows as a position that `start` reads.

        Only a game that has a board editor needs this.
        """
        raise NotImplementedError
