"""What the tutor needs to know about a game. Two players take turns, and the first is MAX."""

from collections.abc import Container, Sequence
from typing import NamedTuple, Protocol, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")


class Board(NamedTuple):
    rows: Sequence[Sequence[str]]  # one character a cell
    marked: Container[tuple[int, int]]  # the row and column of what the last move changed
    row_names: str = ""
    column_names: str = ""


class Game(Protocol[State, Move]):
    rules: str  # in one line, with how to type a move
    players: tuple[str, str]
    pieces: tuple[str, str]  # each player's characters on the board
    win: int  # the score of a win: far above any evaluation
    depth: int | None  # a depth limit that answers within about a second
    step_budget: int

    def start(self, position: str, notes: list[str]) -> State:
        """The usual start if `position` is empty. Raises TutorError if it cannot be read."""

    def is_first_players_turn(self, state: State) -> bool: ...

    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves, in search order: none if the game is over."""

    def play(self, state: State, move: Move) -> State:
        """The next state. The old one is left as it was."""

    def result(self, state: State) -> int | None:
        """1 if the first player has won, -1 if the second has, 0 for a draw, else None."""

    def terms(self, state: State) -> dict[str, int]:
        """The parts of the evaluation, each from the first player's side."""

    def label(self, state: State, move: Move) -> str: ...

    def split_moves(self, text: str, notes: list[str]) -> list[str]:
        """The moves of a game's record, each as it was typed."""

    def read_move(self, state: State, typed: str) -> Move | None:
        """The legal move that was meant. Raises TutorError if it can say why there is none."""

    def board(self, state: State, last: Move | None) -> Board: ...
